/* layout.c - markvm layout: from what the user names to the classes that are meant. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "interpreter/classfile/utf.h"
#include "tools/command/layout/columns.h"
#include "tools/command/layout/skeletons.h"
#include "tools/command/layout/tables.h"
#include "tools/command/subcommands.h"
#include "tools/command/support/arguments.h"
#include "vm/launch/class_path.h"
#include "vm/run/exit.h"
#include "vm/start.h"

const char layout_help[] =
    "  Foo.j, Foo.class        that class\n"
    "  Foo.java                every concrete class in it\n"
    "  java.util.HashMap.Node  a class of the JDK or of -cp; java.lang and java.util may be left out\n"
    "  'byte[5]'               an array of that length\n"
    "  app.jar, a folder       a census of its classes\n"
    "  java.base               a census of that module of the JDK\n"
    "After a file, name classes to see those alone: markvm layout app.jar org.example.Node\n"
    "  --header=NAME,...       these headers, and not markvm's own four side by side\n"
    "  --like=JVM,...          as jdk8, jdk17, jdk21, jdk25 or lilliput lays it out\n"
    "  -XX:-UseCompressedOops, -XX:-UseCompressedClassPointers, -XX:ObjectAlignmentInBytes=N,\n"
    "  -XX:+UseCompactObjectHeaders, -XX:-RestrictContended   as in HotSpot\n"
    "  -cp PATH, --jdk=DIR     where superclasses come from, as for running a program\n"
    "  --encoding=NAME, --source N, --enable-preview   how Foo.java is compiled\n";

static Formats formats;
static Strings file_classes; /* Those in the file that was named. */

/* A dot may stand for the $ of a nested class. */
static Symbol find_in_package(const char *package, const char *typed)
{
    SCOPED_TEXT(name);
    text_add(&name, package);
    modified_utf8_from_utf8(&name, bytes_of(typed));
    for (char *dot; (dot = strchr(name.chars, '.')) != NULL;)
        *dot = '/';
    while (descriptor_is_class_name(name.chars) && *name.chars != '[') {
        if (skeleton_exists(symbol(name.chars)))
            return symbol(name.chars);
        if (strchr(name.chars, '/') == NULL)
            break;
        *strrchr(name.chars, '/') = '$';
    }
    return NULL;
}

/* "Node" may mean the file's one pkg/Tree$Node. */
static Symbol find_by_last_name(const char *typed)
{
    Symbol found = NULL;
    for (size_t i = 0; i < file_classes.count; i++) {
        const char *name = file_classes.items[i];
        size_t before = strlen(name) - strlen(typed);
        if (!ends_with(name, typed) || before == 0 || strchr("/$", name[before - 1]) == NULL)
            continue;
        if (found != NULL)
            return NULL;
        found = symbol(name);
    }
    return found;
}

static Symbol find_class(const char *typed)
{
    Symbol name = find_in_package("", typed);
    name = name ? name : find_by_last_name(typed);
    name = name ? name : find_in_package("java/lang/", typed);
    return name ? name : find_in_package("java/util/", typed);
}

static bool show_class(Symbol name, bool even_abstract, Text *error)
{
    static bool has_shown;
    const Class *class = skeleton_load(name, error);
    if (class == NULL || (!even_abstract && !class_is_concrete(class)))
        return class != NULL;
    if (class_is_interface(class)) {
        descriptor_print_class_name(error, name);
        text_add(error, " is an interface, so no object has its layout");
        return false;
    }
    fputs(has_shown ? "\n" : "", stdout);
    has_shown = true;
    print_layout(class, 0, &formats);
    return true;
}

static bool add_element_type(Text *descriptor, const char *typed)
{
    char letter = descriptor_primitive_letter(typed);
    if (letter != 0 && letter != 'V') {
        text_add_char(descriptor, letter);
        return true;
    }
    Symbol name = find_class(typed);
    if (name != NULL)
        text_printf(descriptor, "L%s;", name);
    return name != NULL;
}

/* "int[]", "byte[5]", "String[2][]" */
static bool show_array(const char *typed, Text *error)
{
    SCOPED_TEXT(base);
    SCOPED_TEXT(element);
    const char *digits = strchr(typed, '[') + 1, *rest = digits + strspn(digits, "0123456789");
    text_append(&base, typed, (size_t)(digits - 1 - typed));
    unsigned long long length = strtoull(digits, NULL, 10);
    for (; starts_with(rest, "][]"); rest += 2)
        text_add_char(&element, '[');
    if (strcmp(rest, "]") != 0 || length > INT32_MAX)
        text_printf(error, "%s: expected an array such as byte[5], of at most %d elements", typed, INT32_MAX);
    else if (!add_element_type(&element, text_chars(&base)))
        text_printf(error, "%s: no such type", text_chars(&base));
    else
        print_layout(skeleton_array(element.chars), (int32_t)length, &formats);
    return error->length == 0;
}

static bool show_named(const char *typed, Text *error)
{
    if (strchr(typed, '[') != NULL)
        return show_array(typed, error);
    Symbol name = find_class(typed);
    if (name != NULL)
        return show_class(name, true, error);
    SCOPED_STRINGS(names);
    skeletons_list_module(typed, &names);
    if (names.count == 0)
        text_printf(error, *typed == '-' ? "%s: options go before the class" : "%s: no such file, class or module",
                    typed);
    return names.count > 0 && print_census(typed, &names, &formats);
}

typedef enum { TARGET_NAME, TARGET_CLASS_FILE, TARGET_SOURCE, TARGET_COLLECTION } Target;

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static Target target_of(const char *typed)
{
    if (program_names_file(typed, ".j") || program_names_file(typed, ".class"))
        return TARGET_CLASS_FILE;
    if (program_names_file(typed, ".java"))
        return TARGET_SOURCE;
    return options.program_is_jar || program_names_file(typed, ".jar") || is_folder(typed) ? TARGET_COLLECTION
                                                                                           : TARGET_NAME;
}

/* Sets up the class path and the library, and fills in `file_classes`. */
static bool open_target(Target target, Program *program, Text *error)
{
    const char *typed = options.program;
    if (target == TARGET_NAME || target == TARGET_COLLECTION) {
        if (target == TARGET_COLLECTION)
            class_path_add(typed);
        class_path_add_all(options_class_path_or("."));
    } else if (!program_locate(program, error)) {
        return false;
    }
    if (target == TARGET_SOURCE || is_folder(typed))
        skeletons_list_folder(class_path.items[0], &file_classes);
    else if (target == TARGET_COLLECTION && !skeletons_list_jar(typed, &file_classes, error))
        return false;
    const Library *library = vm_choose_library(program, error);
    if (library != NULL)
        skeletons_start(library);
    return library != NULL;
}

static bool show_all(Text *error)
{
    Program program = {0};
    Target target = target_of(options.program);
    bool is_good = open_target(target, &program, error);
    if (is_good && target == TARGET_NAME)
        is_good = show_named(options.program, error);
    for (size_t i = 0; is_good && i < options.arguments.count; i++)
        is_good = show_named(options.arguments.items[i], error);
    if (!is_good || target == TARGET_NAME || options.arguments.count > 0)
        return is_good;
    if (target == TARGET_COLLECTION)
        return print_census(options.program, &file_classes, &formats);
    if (target == TARGET_CLASS_FILE || file_classes.count <= 1)
        return show_class(program.main_class, true, error);
    for (size_t i = 0; is_good && i < file_classes.count; i++)
        is_good = show_class(symbol(file_classes.items[i]), false, error);
    return is_good;
}

/* Nothing runs, so only those options matter that say where classes are or how to compile them, and the flags of
 * HotSpot's. */
static bool are_all_of_use(const Strings *vm_options)
{
    static const char *const useful[] = {"-cp=",        "-classpath=", "--class-path=",   "-jar", "--jdk=", "-XX:",
                                         "--encoding=", "--source=",   "--enable-preview"};
    for (size_t i = 0; i < vm_options->count; i++) {
        bool is_useful = false;
        for (size_t j = 0; j < COUNT_OF(useful); j++)
            is_useful |= starts_with(vm_options->items[i], useful[j]);
        if (!is_useful) {
            complain("%s: layout takes only --like, --header, -XX: flags, -cp, -jar, --jdk and options for compiling",
                     vm_options->items[i]);
            return false;
        }
    }
    return true;
}

int subcommand_layout(int count, char *const words[])
{
    ColumnChoice choice = {0};
    const OwnOption own[] = {{"--header=", &choice.headers},
                             {"--like=", &choice.presets},
                             {"-XX:-UseCompressedOops", &choice.wide_references},
                             {"-XX:-UseCompressedClassPointers", &choice.wide_classes},
                             {"-XX:ObjectAlignmentInBytes=", &choice.alignment},
                             {0}};
    Arguments arguments = arguments_split(count, words, own);
    if (arguments.program.count == 0) {
        complain("no class was given; try markvm layout --help");
        return EXIT_USAGE;
    }
    if (!are_all_of_use(&arguments.options) || !columns_choose(&choice, &arguments.options, &formats) ||
        !arguments_configure(&arguments.options, &arguments.program))
        return EXIT_USAGE;
    SCOPED_TEXT(error);
    bool is_good = show_all(&error);
    if (error.length > 0)
        complain("%s", error.chars);
    return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}
