/* class_loader.c - the natives of ClassLoader: defining classes, and finding those that are defined. */
#include <stdlib.h>

#include "interpreter/execute/frames.h"
#include "interpreter/execute/initialise.h"
#include "interpreter/link/resolve.h"
#include "interpreter/link/verify.h"
#include "vm/jdk/io/platform.h"
#include "vm/jdk/lang/find_class.h"
#include "vm/jdk/lang/modules.h"
#include "vm/jdk/reflect/values.h"
#include "vm/jdk/support.h"
#include "vm/options/options.h"
#include "vm/support/string_list.h"

enum { JOINS_NEST = 1, IS_HIDDEN = 2, IS_STRONG = 4 }; /* The flags of defineClass0. */

static Symbol internal_name(Ref string) { return string ? descriptor_internal_name(string_to_symbol(string)) : NULL; }

/* Whether the bytes now being defined were written by the library: a lambda, a lambda form, a proxy or an accessor. */
static bool library_is_generating(const Thread *self)
{
    static const char *const couriers[] = {LANG(ClassLoader), LANG(System$), "jdk/internal/misc/Unsafe",
                                           "java/lang/invoke/MethodHandles$Lookup", NULL};
    static const char *const generators[] = {"java/lang/invoke/InnerClassLambdaMetafactory",
                                             "java/lang/invoke/InvokerBytecodeGenerator",
                                             "java/lang/invoke/ClassSpecializer",
                                             "java/lang/invoke/StringConcatFactory",
                                             "java/lang/invoke/MethodHandleImpl$BindCaller",
                                             "java/lang/invoke/MethodHandleProxies",
                                             "java/lang/runtime/",
                                             "java/lang/reflect/Proxy$",
                                             "jdk/internal/reflect/ClassDefiner",
                                             NULL};
    FOR_EACH_FRAME(frame, self)
        if (!is_boot_class_among(frame.method->owner, couriers))
            return is_boot_class_among(frame.method->owner, generators);
    return false;
}

/* The platform's loader and the application's read the image's other modules by themselves. */
static bool comes_from_image(const Loader *loader, Ref location)
{
    return location != 0 && loader_is_built_in(loader) && starts_with(string_to_symbol(location), "jrt:/");
}

/* The source's bytes are still the caller's, and may be in the heap. */
static Class *define(Thread *self, ClassSource source, Handle protection_domain)
{
    if (source.bytes.start == NULL)
        return NULL;
    source.bytes.start = memory_copy(source.bytes.start, source.bytes.length);
    source.is_library |= source.loader == &boot_loader || library_is_generating(self);
    Class *class = class_define(self, source);
    if (class == NULL || class_mirror(self, class) == 0)
        return NULL;
    jdk_set(class->mirror, "protectionDomain", slot_ref(*protection_domain));
    return class;
}

/* `range` is an array, an offset and a length. Absent on failure. */
static Bytes bytes_in_array(Thread *self, const Slot *range)
{
    int32_t offset = range[1].i, length = range[2].i;
    if (range[0].ref == 0)
        fail_null(self);
    else if (offset < 0 || length < 0 || length > array_length(range[0].ref) - offset)
        fail(self, LANG(ArrayIndexOutOfBoundsException), "Array region %d..%lld out of bounds for length %d", offset,
             (long long)offset + length, array_length(range[0].ref));
    else
        return (Bytes){ARRAY_ELEMENTS(uint8_t, range[0].ref) + offset, (size_t)length};
    return (Bytes){0};
}

/* (loader, name, bytes, offset, length, protection domain, location) */
static Slot define_for_loader(Thread *self, Slot *arguments, Bytes bytes)
{
    ClassSource source = {bytes, jdk_loader(arguments[0].ref), internal_name(arguments[1].ref)};
    source.is_library = comes_from_image(source.loader, arguments[6].ref);
    return reflect_class(self, define(self, source, &arguments[5].ref));
}

NATIVE(define_from_array) { return define_for_loader(self, arguments, bytes_in_array(self, arguments + 2)); }

NATIVE(define_from_direct_buffer)
{
    const uint8_t *start = jdk_get(arguments[2].ref, "address").pointer;
    return define_for_loader(self, arguments, (Bytes){start + arguments[3].i, (size_t)arguments[4].i});
}

/* (unsafe, name, bytes, offset, length, loader, protection domain) */
NATIVE(define_for_unsafe)
{
    ClassSource source = {bytes_in_array(self, arguments + 2), jdk_loader(arguments[5].ref),
                          internal_name(arguments[1].ref)};
    return reflect_class(self, define(self, source, &arguments[6].ref));
}

/* (loader, lookup class, name, bytes, offset, length, protection domain, initialise, flags, class data) */
NATIVE(define_for_lookup)
{
    int flags = arguments[8].i;
    Class *nest_host = flags & JOINS_NEST ? class_nest_host(self, class_of_mirror(arguments[1].ref)) : NULL;
    if (has_failed(self))
        return SLOT_VOID;
    ClassSource source = {bytes_in_array(self, arguments + 3), jdk_loader(arguments[0].ref),
                          internal_name(arguments[2].ref), .is_hidden = flags & IS_HIDDEN, .nest_host = nest_host};
    if (source.is_hidden && !(flags & IS_STRONG)) /* It has a group of its own, and its mirror stands for that. */
        source.group = root_group_new();
    Class *class = define(self, source, &arguments[6].ref);
    if (class == NULL)
        return SLOT_VOID;
    HANDLE(mirror, *class->mirror);
    if (source.group != NULL)
        *source.group->anchor = *mirror;
    jdk_set(class->mirror, "classData", arguments[9]);
    bool is_ready = arguments[7].i ? class_initialise(self, class) : class_verify(self, class);
    return slot_ref(is_ready ? *mirror : 0);
}

/* NULL unless it could name a class that is not an array. */
static Symbol plain_name(Ref string)
{
    Symbol name = internal_name(string);
    return name != NULL && name[0] != '[' && descriptor_is_class_name(name) ? name : NULL;
}

NATIVE(find_boot_class)
{
    Symbol name = plain_name(arguments[0].ref);
    return reflect_class(self, name ? class_load_if_exists(self, &boot_loader, name) : NULL);
}

/* Each loadClass starts here, so this is where one that the program calls gets to see the image and the folders. */
NATIVE(find_loaded_class)
{
    Loader *loader = jdk_loader(arguments[0].ref);
    Symbol name = plain_name(arguments[1].ref);
    if (name == NULL)
        return SLOT_VOID;
    Class *class = loader_find_loaded(loader, name);
    return reflect_class(self, class ? class : jdk_find_without_library(self, loader, name));
}

static Ref folder_url(Thread *self, const Class *class)
{
    char *path = realpath(class->origin, NULL);
    if (path == NULL)
        return 0;
    for (const char *part = class->name; part != NULL && strrchr(path, '/') != NULL; part = strchr(part + 1, '/'))
        *strrchr(path, '/') = '\0';
    HANDLE(folder, string_from_utf8(self, *path ? path : "/"));
    free(path);
    HANDLE(file, jdk_new(self, "java/io/File", "(Ljava/lang/String;)V", folder));
    HANDLE(uri, jdk_call(self, "java/io/File", "toURI", "()Ljava/net/URI;", file).ref);
    return jdk_call(self, "java/net/URI", "toURL", "()Ljava/net/URL;", uri).ref;
}

static Ref module_url(Thread *self, const Class *class)
{
    SCOPED_TEXT(text);
    text_printf(&text, "jrt:/%s", module_of(class)->name);
    HANDLE(string, string_from_utf8(self, text.chars));
    return jdk_new(self, "java/net/URL", "(Ljava/lang/String;)V", string);
}

static Slot domain_at(Thread *self, const Class *class, Ref location)
{
    HANDLE(url, location);
    HANDLE(source,
           jdk_new(self, "java/security/CodeSource", "(Ljava/net/URL;[Ljava/security/CodeSigner;)V", url, NULL));
    return jdk_call(self, "java/security/SecureClassLoader", "getProtectionDomain",
                    "(Ljava/security/CodeSource;)Ljava/security/ProtectionDomain;", class->loader->object, source);
}

/* A class that the VM read from a folder or the image gets its domain only if somebody asks. A lambda has its host's.
 */
NATIVE(get_protection_domain)
{
    Class *class = class_of_mirror(arguments[0].ref);
    if (class->is_generated)
        class = class->nest_host;
    if (class_mirror(self, class) == 0)
        return SLOT_VOID;
    Slot domain = jdk_get(*class->mirror, "protectionDomain");
    if (domain.ref != 0)
        return domain;
    if (class->origin != NULL && loader_is_built_in(class->loader))
        return domain_at(self, class, folder_url(self, class));
    if (loader_is_built_in(class->loader) && module_is_in_image(module_of(class)))
        return domain_at(self, class, module_url(self, class));
    if (jdk.version < 25)
        return jdk_call(self, LANG(Class), "protectionDomain", "()Ljava/security/ProtectionDomain;", class->mirror);
    const Class *holder = jdk_class(self, LANG(Class$Holder));
    return holder ? jdk_get_static(holder, "allPermDomain") : SLOT_VOID;
}

NATIVE(recorded_protection_domain) { return jdk_get(arguments[0].ref, "protectionDomain"); }

/* Sets two fields: the names of the rules for classes or for packages, and whether each enables. */
static void put_assertion_rules(Thread *self, Handle directives, bool of_packages)
{
    SCOPED_STRINGS(names);
    SCOPED_TEXT(flags);
    for (size_t i = 0; i < options.assertion_rules.count; i++) {
        const AssertionRule *rule = &options.assertion_rules.items[i];
        if (rule->is_package == of_packages) {
            strings_add_copy(&names, rule->name);
            text_add_char(&flags, (char)rule->enables);
        }
    }
    Class *booleans = has_failed(self) ? NULL : class_load_library(self, "[Z");
    HANDLE(flag_array, booleans ? array_new(self, booleans, (int32_t)flags.length) : 0);
    Ref name_array = has_failed(self) ? 0 : platform_string_array(self, &names);
    if (has_failed(self))
        return;
    memcpy(ARRAY_ELEMENTS(char, *flag_array), text_chars(&flags), flags.length);
    jdk_set(directives, of_packages ? "packages" : "classes", slot_ref(name_array));
    jdk_set(directives, of_packages ? "packageEnabled" : "classEnabled", slot_ref(*flag_array));
}

NATIVE(assertion_directives)
{
    HANDLE(directives, jdk_new(self, LANG(AssertionStatusDirectives), "()V"));
    put_assertion_rules(self, directives, false);
    put_assertion_rules(self, directives, true);
    if (!has_failed(self))
        jdk_set(directives, "deflt", slot_int(options.enables_assertions));
    return slot_ref(*directives);
}

const NativeBinding jdk_class_loader_natives[] = {
    {LANG(ClassLoader), "registerNatives", native_nothing},
    {LANG(ClassLoader), "defineClass0", define_for_lookup},
    {LANG(ClassLoader), "defineClass1", define_from_array},
    {LANG(ClassLoader), "defineClass2", define_from_direct_buffer},
    {LANG(ClassLoader), "findBootstrapClass", find_boot_class},
    {LANG(ClassLoader), "findLoadedClass0", find_loaded_class},
    {LANG(ClassLoader), "retrieveDirectives", assertion_directives},
    {LANG(Class), "getProtectionDomain()Ljava/security/ProtectionDomain;", get_protection_domain},
    {LANG(Class), "getProtectionDomain0", recorded_protection_domain},
    {"jdk/internal/misc/Unsafe", "defineClass0", define_for_unsafe},
    {0},
};
