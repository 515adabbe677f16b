#include "interpreter/link/loader.h"

#include <inttypes.h>

#include "interpreter/link/build.h"
#include "interpreter/link/failure.h"
#include "interpreter/link/host.h"
#include "interpreter/link/modules.h"

/* The classes that this thread is in the middle of defining, innermost first. */
typedef struct Defining {
    const Class *class;
    const struct Defining *outer;
} Defining;
static _Thread_local const Defining *defining;

Class *class_load_if_exists(Thread *self, Loader *loader, Symbol name)
{
    if (name[0] == '[') {
        Symbol element_name = descriptor_class_name(name + 1);
        Class *element = element_name ? class_load_if_exists(self, loader, element_name) : class_primitive(name[1]);
        return element ? class_array_of(self, element) : NULL;
    }
    Class *class = loader_find_loaded(loader, name);
    if (class != NULL || !native_stack_has_room(self))
        return class;
    class = host.find_class(self, loader, name);
    return class != NULL && class->name == name ? loader_record(self, loader, class) : NULL;
}

Class *class_load(Thread *self, Loader *loader, Symbol name)
{
    Class *class = class_load_if_exists(self, loader, name);
    if (class != NULL || has_failed(self))
        return class;
    SCOPED_TEXT(message);
    text_add(&message, name);
    host.explain_missing(&message, name);
    return fail(self, LANG(NoClassDefFoundError), "%s", message.chars);
}

Class *class_load_type(Thread *self, Loader *loader, const char *descriptor)
{
    Symbol name = descriptor_class_name(descriptor);
    return name ? class_load(self, loader, name) : class_primitive(descriptor[0]);
}

static bool is_permitted(const Class *class, const Class *super)
{
    bool is_sealed = attribute_find(&super->file, super->file.attributes, "PermittedSubclasses").start != NULL;
    return !is_sealed ||
           (classes_share_module(class, super) && (class->access & ACC_PUBLIC || class_same_package(class, super)) &&
            classfile_lists_class(&super->file, "PermittedSubclasses", class->name));
}

static bool may_inherit(Thread *self, const Class *class, const Class *super, bool as_interface)
{
    SCOPED_TEXT(dotted);
    descriptor_print_class_name(&dotted, class->name);
    const char *error = LANG(IncompatibleClassChangeError), *heir = dotted.chars, *name = class_name(super);
    if (as_interface && !class_is_interface(super))
        return fail(self, error, "class %s can not implement %s, because it is not an interface", heir, name);
    if (!as_interface && class_is_interface(super))
        return fail(self, error, "class %s has interface %s as super class", heir, name);
    if (super->access & ACC_FINAL)
        return fail(self, error, "class %s cannot inherit from final class %s", heir, name);
    if (!class->is_library && !is_permitted(class, super))
        return fail(self, error, "class %s cannot %s %s", heir,
                    as_interface ? "implement sealed interface" : "inherit from sealed class", name);
    return true;
}

static Class *load_supertype(Thread *self, const Class *class, Symbol name, bool as_interface)
{
    for (const Defining *open = defining; open != NULL; open = open->outer)
        if (open->class->name == name && open->class->loader == class->loader)
            return fail(self, LANG(ClassCircularityError), "%s", name);
    Class *super = class_load(self, class->loader, name);
    if (super == NULL || !may_inherit(self, class, super, as_interface))
        return NULL;
    if (!class->is_library && !(super->access & ACC_PUBLIC) && !class_same_package(class, super))
        return fail(self, LANG(IllegalAccessError), "class %s cannot access its supertype %s", class->name,
                    super->name);
    const char *preamble = as_interface ? "superinterface check failed: " : "superclass access check failed: ";
    return class->is_library || modules_check_access(self, class, super, preamble) ? super : NULL;
}

static bool load_supertypes(Thread *self, Class *class)
{
    Defining current = {class, defining};
    defining = &current;
    if (class->file.super_name != NULL)
        class->super = load_supertype(self, class, class->file.super_name, false);
    class->interfaces = NEW(Class *, class->file.interface_count);
    for (; class->interface_count < class->file.interface_count && !has_failed(self); class->interface_count++)
        class->interfaces[class->interface_count] =
            load_supertype(self, class, class->file.interfaces[class->interface_count], true);
    defining = current.outer;
    return !has_failed(self);
}

static bool parse(Thread *self, ClassFile *file, const ClassSource *source)
{
    SCOPED_TEXT(error);
    const char *where = source->origin ? source->origin : source->name ? source->name : "a class file";
    int version = classfile_major_version(source->bytes);
    if (host.newest_class_version != 0 && version > host.newest_class_version && version <= CLASSFILE_NEWEST_VERSION)
        return fail(self, LANG(UnsupportedClassVersionError),
                    "%s is compiled for Java %d, but the JDK in use is %d; name a newer one with --jdk=DIR", where,
                    version - CLASSFILE_VERSION_OF_JAVA_0, host.newest_class_version - CLASSFILE_VERSION_OF_JAVA_0);
    ClassFileStatus status = classfile_parse(file, source->bytes, source->is_library, &error);
    if (status != CLASSFILE_OK)
        return fail(self, status == CLASSFILE_MALFORMED ? LANG(ClassFormatError) : LANG(UnsupportedClassVersionError),
                    "%s: %s", where, text_chars(&error));
    if (source->name != NULL && source->name != file->name && !source->is_hidden)
        fail(self, LANG(NoClassDefFoundError), "%s (wrong name: %s)", source->origin ? where : source->name,
             file->name);
    else if (file->access & ACC_MODULE)
        fail(self, LANG(NoClassDefFoundError), "%s describes a module, not a class", where);
    else if (!source->is_library && starts_with(file->name, "java/"))
        fail(self, LANG(SecurityException), "%s: the package of %s is the library's own", where, file->name);
    if (has_failed(self))
        classfile_free(file);
    return !has_failed(self);
}

/* No class file can spell a name with a dot, so nothing that goes by names takes a hidden class for its namesake.
 * The number stands where HotSpot shows an address. */
static Symbol hidden_name(Symbol given)
{
    static _Atomic uint64_t hidden_classes;
    SCOPED_TEXT(name);
    text_printf(&name, "%s.0x%016" PRIx64, given, ++hidden_classes);
    return symbol(name.chars);
}

Class *class_define(Thread *self, ClassSource source)
{
    ClassFile file = {0};
    if (!parse(self, &file, &source))
        return NULL;
    /* A class that fails from here on is not freed: it may have a number already. */
    Class *class = NEW(Class, 1);
    *class = (Class){.shape.group = source.group ? source.group : source.loader->group,
                     .is_library = source.is_library,
                     .is_hidden = source.is_hidden,
                     .is_generated = source.is_generated,
                     .access = file.access,
                     .name = source.is_hidden ? hidden_name(source.name ? source.name : file.name) : file.name,
                     .origin = source.origin ? symbol(source.origin) : NULL,
                     .loader = source.loader,
                     .file = file,
                     .nest_host = source.nest_host};
    if (!load_supertypes(self, class) || !class_build(self, class))
        return NULL;
    if (source.nest_host != NULL)
        root_group_depend_on(class->shape.group, source.nest_host->shape.group);
    Class *winner = source.is_hidden ? class : loader_record(self, source.loader, class);
    if (winner != NULL && winner != class && !source.shares_winner)
        return fail(self, LANG(LinkageError), "attempted duplicate class definition for %s", class_name(class));
    return winner;
}

bool classes_start(Thread *self)
{
    known.constructor = symbol("<init>");
    known.initialiser = symbol("<clinit>");
    known.finalizer = symbol("finalize");
    known.no_arguments = symbol("()V");
    const char *const names[] = {LANG(Object), LANG(Cloneable), "java/io/Serializable", LANG(String), LANG(Class)};
    Class **const classes[] = {&known.object, &known.cloneable, &known.serializable, &known.string, &known.mirror};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *classes[i] = class_load_library(self, names[i]);
        if (*classes[i] == NULL)
            return false;
    }
    known.string_value = class_declared_field(known.string, symbol("value"), NULL)->offset;
    known.string_coder = class_declared_field(known.string, symbol("coder"), NULL)->offset;
    known.string_hash = class_declared_field(known.string, symbol("hash"), NULL)->offset;
    known.mirror_class = class_declared_field(known.mirror, symbol("(class)"), NULL)->offset;
    shape_make_stand_for_group(&known.mirror->shape);
    class_build_primitives(self);
    return true;
}
