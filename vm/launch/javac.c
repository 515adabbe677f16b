#include "vm/launch/javac.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/support/system.h"
#include "vm/jdk/home.h"
#include "vm/jdk/io/platform.h"
#include "vm/launch/cache.h"
#include "vm/options/command_line.h"
#include "vm/support/embedded.h"
#include "vm/support/files.h"

enum { STATUS_OF_CRASH = 4 }; /* javac's. Some processors reach into it, and so can cause one. */

const char *javac_markvm;

static void write_inspect_class(const char *workplace)
{
    SCOPED_TEXT(path);
    text_printf(&path, "%s/own/markvm/Inspect.class", workplace);
    cache_write(path.chars, embedded_assemble("markvm/Inspect", embedded_source("markvm/Inspect")));
}

/* The words that start a VM with javac on it. read_progress needs its messages in English. */
static void add_launcher(const JavacSetting *setting, const char *markvm, Strings *words)
{
    if (markvm != NULL) {
        strings_add_copy(words, markvm);
        strings_add_printf(words, "--jdk=%s", jdk.home);
        strings_add_printf(words, "--class-path=%s/own", setting->workplace); /* And not the user's CLASSPATH. */
        strings_add_copy(words, "-Xms128m"); /* A small file then needs no collection. */
    } else {
        strings_add_printf(words, "%s/bin/javac", jdk.home);
        strings_add_copy(words, "-J-XX:TieredStopAtLevel=1"); /* It starts sooner so. */
        strings_add_copy(words, "-J-XX:+UseSerialGC");
    }
    strings_add_printf(words, "%s-Duser.language=en", markvm ? "" : "-J");
    strings_add_printf(words, "%s-Dfile.encoding=UTF-8", markvm ? "" : "-J");
    if (markvm != NULL)
        strings_add_copy(words, JAVAC_MAIN_CLASS);
}

static void add_arguments(const JavacSetting *setting, const Copies *copies, const char *source_path, Strings *words)
{
    static const char *const fixed[] = {
        "-verbose",              /* For read_progress. */
        "-XDignore.symbol.file", /* Reading headers through sun.misc.Unsafe is expected. */
        "-Xlint:-options",
        "-Xprefer:source",
        "-encoding",
        "UTF-8",
    };
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        strings_add_copy(words, fixed[i]);
    if (setting->spells_out_types)
        strings_add_copy(words, "-XDdiags.formatterOptions=-simpleNames");
    if (setting->skips_processors)
        strings_add_copy(words, "-proc:none");
    else if (jdk.version >= 21) /* 17 looks for annotation processors unasked. */
        strings_add_copy(words, "-proc:full");
    strings_add_printf(words, "--source-path=%s", source_path);
    strings_add_printf(words, "--class-path=%s/own:%s", setting->workplace, setting->class_path);
    strings_add_all(words, setting->flags);
    strings_add_copy(words, "-d");
    strings_add_printf(words, "%s/classes", setting->workplace);
    for (size_t i = 0; i < copies->count; i++)
        strings_add_copy(words, copies->items[i].path.chars);
}

/* Options in the environment are meant for the program, or for another javac. And in the "C" locale javac could open no
 * file with an accent in its path. */
static void build_environment(Strings *variables)
{
    bool is_utf8 = strcmp(platform_locale()->encoding, "UTF-8") == 0;
    for (char **entry = environ; *entry != NULL; entry++)
        if (!command_line_is_variable(*entry) && !starts_with(*entry, "JDK_JAVAC_OPTIONS=") &&
            !(is_utf8 && starts_with(*entry, "LC_ALL=")))
            strings_add_copy(variables, *entry);
    if (is_utf8)
        strings_add_copy(variables, "LC_ALL=C.UTF-8");
    VECTOR_PUSH(variables, NULL);
}

/* Returns an errno value, or 0 with the wait status in `*status`. The program's input is left alone. */
static int spawn_and_wait(const Strings *words, const char *log, int *status)
{
    SCOPED_STRINGS(variables);
    build_environment(&variables);
    return system_run(words->items, variables.items, log, status);
}

/* What -verbose says of annotation processors. */
static bool read_round(JavacOutcome *outcome, const char *line)
{
    outcome->has_run_processors |= strcmp(line, "Round 1:") == 0;
    static const char *const starts[] = {"Round ",
                                         "\tinput files: ", "\tannotations: ", "\tlast round: ", "Processor "};
    for (size_t i = 0; outcome->has_run_processors && i < COUNT_OF(starts); i++)
        if (starts_with(line, starts[i]))
            return true;
    return false;
}

/* Any other line of -verbose, such as [loading /x/y.jar(/p/A.class)]. It may change the line. */
static bool read_progress(JavacOutcome *outcome, char *line)
{
    if (line[0] != '[' || !ends_with(line, "]"))
        return false;
    line[strlen(line) - 1] = '\0';
    const char *loaded = after_start(line, "[loading "), *written = after_start(line, "[wrote ");
    if (loaded != NULL && ends_with(line, ")") && strstr(line, "(/") != NULL)
        *strstr(line, "(/") = '\0';
    if (loaded != NULL && !strings_contain(&outcome->loaded, loaded) && access(loaded, F_OK) == 0)
        strings_add_copy(&outcome->loaded, loaded);
    if (written != NULL)
        strings_add_copy(&outcome->written, written);
    return true;
}

/* A complaint about the program would start with the name of a file. */
static bool blames_processor(const char *line)
{
    return starts_with(line, "An annotation processor threw") ||
           (starts_with(line, "error: ") && strcasestr(line, "processor") != NULL);
}

/* Returns an errno value, or 0 with the outcome. */
static int run_on(const char *markvm, const JavacSetting *setting, const Strings *arguments, JavacOutcome *outcome)
{
    SCOPED_TEXT(path);
    text_printf(&path, "%s/classes", setting->workplace);
    cache_remove(path.chars);
    cache_make_folder(path.chars);
    SCOPED_STRINGS(words);
    add_launcher(setting, markvm, &words);
    strings_add_all(&words, arguments);
    VECTOR_PUSH(&words, NULL);
    text_add(&path, ".log");
    int status, cause = spawn_and_wait(&words, path.chars, &status);
    if (cause != 0)
        return cause;
    javac_outcome_free(outcome);
    SCOPED_TEXT(log);
    file_read(path.chars, &log);
    for (char *rest = log.chars, *line; (line = strsep(&rest, "\n")) != NULL && (rest != NULL || *line != '\0');)
        if (!read_round(outcome, line) && !read_progress(outcome, line))
            strings_add_copy(&outcome->messages, line);
    outcome->has_succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    outcome->has_broken_processor = WIFEXITED(status) && WEXITSTATUS(status) == STATUS_OF_CRASH;
    for (size_t i = 0; !outcome->has_succeeded && i < outcome->messages.count; i++)
        outcome->has_broken_processor |= blames_processor(outcome->messages.items[i]);
    return 0;
}

bool javac_run(const JavacSetting *setting, const Copies *copies, const char *source_path, JavacOutcome *outcome,
               Text *error)
{
    if (!image_has_package(&jdk.image, "jdk.compiler/com.sun.tools.javac")) {
        text_printf(error, "%s has no javac; a .java file needs a whole JDK", jdk.home);
        return false;
    }
    write_inspect_class(setting->workplace);
    SCOPED_STRINGS(arguments);
    add_arguments(setting, copies, source_path, &arguments);
    int cause = run_on(javac_markvm, setting, &arguments, outcome);
    if (cause != 0)
        text_printf(error, "cannot start javac: %s", strerror(cause));
    /* A processor may need what markvm lacks, such as a native library. Where there is a bin/javac, that has a try. */
    else if (javac_markvm != NULL && outcome->has_broken_processor && !setting->skips_processors)
        run_on(NULL, setting, &arguments, outcome);
    return cause == 0;
}

void javac_outcome_free(JavacOutcome *outcome)
{
    strings_free(&outcome->messages);
    strings_free(&outcome->loaded);
    strings_free(&outcome->written);
    *outcome = (JavacOutcome){0};
}
