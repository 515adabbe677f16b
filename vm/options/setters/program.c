/* program.c - the options for the program: its classes, its properties and its assertions. */
#include "vm/options/setters/setters.h"

NUMBER_SETTER(set_source_version, source_version, 7, 99)
SETTER(set_jdk, options.jdk = value)
SETTER(set_class_path, options.class_path = value)
SETTER(set_encoding, options.encoding = value)
SETTER(enable_preview, options.enables_preview = true)
SETTER(set_jar, options.program_is_jar = true)
SETTER(add_opens, VECTOR_PUSH(&options.opens, value))
SETTER(add_exports, VECTOR_PUSH(&options.exports, value))
SETTER(add_modules, VECTOR_PUSH(&options.modules, value))
SETTER(add_native_library, VECTOR_PUSH(&options.native_libraries, value))
SETTER(enable_assertions, options.enables_assertions = true)
SETTER(disable_assertions, options.enables_assertions = false)
SETTER(ignore_finalizers, options.ignores_finalizers = true)
SETTER(set_system_assertions, options.enables_system_assertions = strcmp(value, "on") == 0)

static void add_assertion_rule(const char *value, bool enables)
{
    bool is_package = ends_with(value, "...");
    const char *name = memory_copy(value, strlen(value) - (is_package ? strlen("...") : 0));
    VECTOR_PUSH(&options.assertion_rules, (AssertionRule){name, is_package, enables});
}

SETTER(enable_some_assertions, add_assertion_rule(value, true))
SETTER(disable_some_assertions, add_assertion_rule(value, false))

bool add_property(const char *value, Text *error)
{
    const char *class_path = after_start(value, "java.class.path=");
    if (class_path != NULL)
        options.class_path = class_path;
    else
        VECTOR_PUSH(&options.properties, value);
    return true;
}
