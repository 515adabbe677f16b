/* unsupported.c - the options for what markvm lacks, and so passes over or refuses. */
#include "vm/options/setters/setters.h"

SETTER(set_nothing, )
SETTER(set_ignoring_unknown, options.ignores_unknown_flags = strcmp(value, "on") == 0)
SETTER(set_idle, VECTOR_PUSH(&options.idle_words, options.words.items[options.words.count - 1]))

/* The value is the reason, or NULL for the form of a switch that asks for nothing. */
bool refuse_if_on(const char *value, Text *error)
{
    text_add(error, value ? value : "");
    return value == NULL;
}

bool refuse_modules(const char *value, Text *error)
{
    return refuse_if_on("programs run from the class path here; use -cp", error);
}

bool refuse_native_agent(const char *value, Text *error)
{
    return refuse_if_on("markvm loads no agents; to step through a program, use markvm debug", error);
}

/* IntelliJ adds its own to each line that it prints, only to be able to stop the program. */
bool set_agent(const char *value, Text *error)
{
    return strstr(value, "idea_rt.jar") != NULL ? set_idle(value, error)
                                                : refuse_if_on("markvm loads no agents", error);
}
