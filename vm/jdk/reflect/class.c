/* class.c - the natives of java.lang.Class that find a class or describe it. */
#include "interpreter/execute/initialise.h"
#include "interpreter/link/build.h"
#include "interpreter/translate/code.h"
#include "vm/jdk/lang/find_class.h"
#include "vm/jdk/reflect/metadata.h"
#include "vm/jdk/reflect/values.h"
#include "vm/jdk/support.h"
#include "vm/options/assertions.h"
#include "vm/options/options.h"

/* NULL if `dotted` could be no class's name. */
static Symbol internal_name(const char *dotted)
{
    Symbol name = descriptor_internal_name(dotted);
    return strchr(dotted, '/') == NULL && descriptor_is_class_name(name) ? name : NULL;
}

NATIVE(for_name)
{
    if (!require_object(self, arguments[0].ref))
        return SLOT_VOID;
    Symbol dotted = string_to_symbol(arguments[0].ref), name = internal_name(dotted);
    Class *class = name ? jdk_class_for_name(self, jdk_loader(arguments[2].ref), name)
                        : fail(self, LANG(ClassNotFoundException), "%s", dotted);
    if (class != NULL && arguments[1].i)
        class_initialise(self, class);
    return reflect_class(self, class);
}

NATIVE(get_primitive_class)
{
    Symbol name = string_to_symbol(arguments[0].ref);
    Class *class = class_primitive(descriptor_primitive_letter(name));
    return reflect_class(self, class ? class : fail(self, LANG(ClassNotFoundException), "%s", name));
}

NATIVE(init_class_name)
{
    Slot name = reflect_name(self, class_name(THIS_CLASS));
    reference_store(&JDK_FIELD(Ref, arguments[0].ref, LANG(Class), "name"), name.ref);
    return name;
}

NATIVE(is_assignable_from)
{
    if (!require_object(self, arguments[1].ref))
        return SLOT_VOID;
    return slot_int(class_is_subtype(class_of_mirror(arguments[1].ref), THIS_CLASS));
}

NATIVE(has_instance) { return slot_int(is_instance(arguments[1].ref, THIS_CLASS)); }
NATIVE(is_array) { return slot_int(THIS_CLASS->element != NULL); }
NATIVE(is_interface) { return slot_int(class_is_interface(THIS_CLASS)); }
NATIVE(is_primitive) { return slot_int(THIS_CLASS->primitive != 0); }
NATIVE(is_hidden) { return slot_int(THIS_CLASS->is_hidden); }
NATIVE(is_record) { return slot_int(class_is_record(THIS_CLASS)); }
NATIVE(get_modifiers) { return slot_int(class_source_modifiers(THIS_CLASS)); }
NATIVE(get_access_flags) { return slot_int(THIS_CLASS->element ? 0 : THIS_CLASS->access); }
NATIVE(get_superclass) { return reflect_class(self, class_is_interface(THIS_CLASS) ? NULL : THIS_CLASS->super); }
NATIVE(get_interfaces) { return reflect_classes(self, THIS_CLASS->interfaces, (size_t)THIS_CLASS->interface_count); }
NATIVE(get_signature) { return reflect_signature(self, THIS_CLASS, THIS_CLASS->file.attributes); }
NATIVE(wants_assertions)
{
    return slot_int(assertions_are_enabled(class_name(THIS_CLASS), THIS_CLASS->loader == &boot_loader));
}

NATIVE(get_file_version)
{
    const ClassFile *file = THIS_CLASS->primitive ? &known.object->file : &THIS_CLASS->file;
    return slot_int((int32_t)((uint32_t)file->minor_version << 16 | file->major_version));
}

NATIVE(get_annotations)
{
    return reflect_attribute(self, THIS_CLASS, THIS_CLASS->file.attributes, "RuntimeVisibleAnnotations");
}

NATIVE(get_type_annotations)
{
    return reflect_attribute(self, THIS_CLASS, THIS_CLASS->file.attributes, "RuntimeVisibleTypeAnnotations");
}

NATIVE(get_signers) { return jdk_get(arguments[0].ref, "(signers)"); }

NATIVE(set_signers)
{
    jdk_set(&arguments[0].ref, "(signers)", arguments[1]);
    return SLOT_VOID;
}

const NativeBinding jdk_class_natives[] = {
    {LANG(Class), "registerNatives", native_nothing},
    {LANG(Class), "forName0", for_name},
    {LANG(Class), "getPrimitiveClass", get_primitive_class},
    {LANG(Class), "initClassName", init_class_name},
    {LANG(Class), "isAssignableFrom", is_assignable_from},
    {LANG(Class), "isInstance", has_instance, OP_is_instance},
    {LANG(Class), "isArray", is_array},
    {LANG(Class), "isInterface", is_interface},
    {LANG(Class), "isPrimitive", is_primitive},
    {LANG(Class), "isHidden", is_hidden},
    {LANG(Class), "isRecord0", is_record},
    {LANG(Class), "getModifiers", get_modifiers},
    {LANG(Class), "getClassAccessFlagsRaw0", get_access_flags},
    {LANG(Class), "getSuperclass", get_superclass},
    {LANG(Class), "getInterfaces0", get_interfaces},
    {LANG(Class), "getGenericSignature0", get_signature},
    {LANG(Class), "desiredAssertionStatus0", wants_assertions},
    {LANG(Class), "getClassFileVersion0", get_file_version},
    {LANG(Class), "getRawAnnotations", get_annotations},
    {LANG(Class), "getRawTypeAnnotations", get_type_annotations},
    {LANG(Class), "getSigners", get_signers},
    {LANG(Class), "setSigners", set_signers},
    {"jdk/internal/reflect/Reflection", "getClassAccessFlags", get_access_flags},
    {0},
};
