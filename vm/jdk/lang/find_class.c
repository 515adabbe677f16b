#include "vm/jdk/lang/find_class.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "interpreter/execute/exception.h"
#include "vm/jdk/lang/modules.h"
#include "vm/jdk/support.h"
#include "vm/launch/class_path.h"
#include "vm/support/embedded.h"

bool loader_is_built_in(const Loader *loader)
{
    return jdk_loader_object(loader) != 0 && jdk_is_built_in_loader(*loader->object);
}

static bool is_application_loader(const Loader *loader)
{
    return loader_is_built_in(loader) &&
           strcmp(class_of(*loader->object)->name, BUILT_IN_LOADERS "AppClassLoader") == 0;
}

static bool loader_has_module(const Loader *loader, const char *name)
{
    return loader == &boot_loader ? module_is_boot(name) : module_named(loader, symbol(name)) != NULL;
}

/* ClassLoader.defineClass does this last, for Package.getPackages. */
static void note_package(Thread *self, const Class *class)
{
    SCOPED_TEXT(package);
    text_append(&package, class_name(class), (size_t)(strrchr(class->name, '/') - class->name));
    HANDLE(name, string_from_utf8(self, package.chars));
    jdk_call(self, LANG(ClassLoader), "getNamedPackage",
             "(Ljava/lang/String;Ljava/lang/Module;)Ljava/lang/NamedPackage;", class->loader->object, name,
             module_of(class)->object);
}

/* The boot loader has no other way. The platform's and the application's have their own, in Java, which is slower. */
static Class *find_in_image(Thread *self, Loader *loader, Symbol name)
{
    ImageResource found = image_find_class(&jdk.image, name);
    if (found.bytes.start != NULL && !loader_has_module(loader, found.module)) {
        image_discard(found);
        return NULL;
    }
    found = image_copy(&jdk.image, found);
    if (found.problem != NULL)
        return fail(self, LANG(ClassFormatError), "%s: %s %s", name, jdk.image.path, found.problem);
    if (found.bytes.start == NULL)
        return NULL;
    Class *class =
        class_define(self, (ClassSource){found.bytes, loader, name, .is_library = true, .shares_winner = true});
    if (class != NULL && loader != &boot_loader)
        note_package(self, class);
    return has_failed(self) ? NULL : class;
}

static bool is_in_image(Symbol name)
{
    ImageResource found = image_find_class(&jdk.image, name);
    image_discard(found);
    return found.bytes.start != NULL;
}

/* If so, only the library can tell which file a name means. */
static bool some_jar_precedes_a_folder(void)
{
    bool has_seen_jar = false;
    for (size_t i = 0; i < class_path.count; i++) {
        struct stat status;
        if (stat(class_path.items[i], &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && has_seen_jar)
            return true;
        has_seen_jar |= S_ISREG(status.st_mode);
    }
    return false;
}

static bool folders_come_first(void)
{
    static _Atomic enum { UNKNOWN, YES, NO } answer;
    if (answer == UNKNOWN)
        answer = some_jar_precedes_a_folder() ? NO : YES;
    return answer == YES;
}

Class *jdk_find_without_library(Thread *self, Loader *loader, Symbol name)
{
    if (!loader_is_built_in(loader))
        return NULL;
    if (is_in_image(name))
        return find_in_image(self, loader, name);
    return is_application_loader(loader) && folders_come_first() ? class_path_define(self, loader, name) : NULL;
}

static bool is_class_not_found(Ref throwable)
{
    Class *not_found = loader_find_loaded(&boot_loader, symbol(LANG(ClassNotFoundException)));
    return not_found != NULL && is_instance(throwable, not_found);
}

/* JVMS 5.3: a loader's ClassNotFoundException becomes the cause of a NoClassDefFoundError. */
static void wrap_class_not_found(Thread *self, Symbol name, Handle cause)
{
    HANDLE(message, string_from_symbol(self, name));
    HANDLE(error, jdk_new(self, LANG(NoClassDefFoundError), "(Ljava/lang/String;)V", message));
    if (*error == 0)
        return;
    jdk_set(error, "cause", slot_ref(*cause));
    fail_with(self, *error);
}

static void unwrap_class_not_found(Thread *self, Symbol name)
{
    Ref error = execution_of(self)->exception;
    if (error == 0 || class_of(error)->name != symbol(LANG(NoClassDefFoundError)))
        return;
    while (name[0] == '[')
        name = descriptor_class_name(name + 1);
    Ref cause = jdk_get(error, "cause").ref, message = jdk_get(error, "detailMessage").ref;
    if (is_class_not_found(cause) && message != 0 && string_to_symbol(message) == name)
        fail_with(self, cause);
}

static Class *ask_loader(Thread *self, Loader *loader, Symbol name)
{
    SCOPED_TEXT(dotted);
    descriptor_print_class_name(&dotted, name);
    HANDLE(string, string_from_modified_utf8(self, text_bytes(&dotted)));
    Slot mirror =
        jdk_call(self, LANG(ClassLoader), "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", loader->object, string);
    if (!is_class_not_found(execution_of(self)->exception))
        return mirror.ref ? class_of_mirror(mirror.ref) : NULL;
    HANDLE(not_found, exception_take(self));
    bool may_be_assembly = is_application_loader(loader) && !folders_come_first();
    Class *class = may_be_assembly ? class_path_define(self, loader, name) : NULL;
    if (class == NULL && !has_failed(self))
        wrap_class_not_found(self, name, not_found);
    return class;
}

Class *jdk_find_class(Thread *self, Loader *loader, Symbol name)
{
    if (loader == &boot_loader)
        return starts_with(name, "markvm/") ? embedded_define(self, name) : find_in_image(self, loader, name);
    module_note_unnamed(loader);
    Class *class = loader_is_built_in(loader) ? class_load_if_exists(self, &boot_loader, name) : NULL;
    if (class == NULL && !has_failed(self))
        class = jdk_find_without_library(self, loader, name);
    return class != NULL || has_failed(self) ? class : ask_loader(self, loader, name);
}

Class *jdk_class_for_name(Thread *self, Loader *loader, Symbol name)
{
    Class *class = class_load_if_exists(self, loader, name);
    if (has_failed(self))
        unwrap_class_not_found(self, name);
    else if (class == NULL)
        fail(self, LANG(ClassNotFoundException), "%s", name);
    return class;
}
