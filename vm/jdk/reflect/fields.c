/* fields.c - Field.get and Field.set, once the library has checked access. JDK 25 goes through a chain of method
 * handles for each, so these bypass the ordinary case. */
#include "vm/jdk/intrinsics/bypass.h"
#include "vm/jdk/reflect/members.h"
#include "vm/jdk/reflect/values.h"

#define ACCESSOR(kind) "jdk/internal/reflect/MethodHandle" kind "FieldAccessorImpl"

/* The java.lang.reflect.Field. */
static Ref subject_of(Ref accessor)
{
    return JDK_FIELD(Ref, accessor, "jdk/internal/reflect/FieldAccessorImpl", "field");
}

/* NULL if the bytecode must run: to throw, to wait for the class to be initialised, or to announce the access. */
static void *address_of(const Field *field, Ref object)
{
    if (accesses_are_announced())
        return NULL;
    if (field->access & ACC_STATIC)
        return field->owner->state == CLASS_INITIALISED ? field->address : NULL;
    return is_instance(object, field->owner) ? object_bytes(object) + field->offset : NULL;
}

/* (accessor, object) */
BYPASS(get_field)
{
    const Field *field = reflected_field(subject_of(arguments[0].ref));
    const void *address = address_of(field, arguments[1].ref);
    if (address != NULL)
        *result = slot_load(address, field->descriptor[0]);
    return address != NULL;
}

/* (accessor, object, value). One that may not write has no setter. */
BYPASS(set_field)
{
    const Field *field = reflected_field(subject_of(arguments[0].ref));
    void *address = address_of(field, arguments[1].ref);
    if (address == NULL || JDK_FIELD(Ref, arguments[0].ref, ACCESSOR(""), "setter") == 0)
        return false;
    slot_store(address, field->descriptor[0], arguments[2],
               field->access & ACC_VOLATILE ? memory_order_seq_cst : memory_order_release);
    return true;
}

BYPASS(set_reference)
{
    Class *type = class_of_mirror(JDK_FIELD(Ref, subject_of(arguments[0].ref), REFLECT(Field), "type"));
    return (arguments[2].ref == 0 || is_instance(arguments[2].ref, type)) && set_field(arguments, result);
}

/* clang-format off */
#define PRIMITIVE_ROWS(kind, name, letter)                                                \
    {ACCESSOR(kind), "get" name "(Ljava/lang/Object;)" letter, .bypass = get_field},      \
    {ACCESSOR(kind), "set" name "(Ljava/lang/Object;" letter ")V", .bypass = set_field}
/* clang-format on */

const NativeBinding jdk_field_natives[] = {
    {ACCESSOR("Object"), "get(Ljava/lang/Object;)Ljava/lang/Object;", .bypass = get_field},
    {ACCESSOR("Object"), "set(Ljava/lang/Object;Ljava/lang/Object;)V", .bypass = set_reference},
    PRIMITIVE_ROWS("Boolean", "Boolean", "Z"),
    PRIMITIVE_ROWS("Byte", "Byte", "B"),
    PRIMITIVE_ROWS("Character", "Char", "C"),
    PRIMITIVE_ROWS("Short", "Short", "S"),
    PRIMITIVE_ROWS("Integer", "Int", "I"),
    PRIMITIVE_ROWS("Float", "Float", "F"),
    PRIMITIVE_ROWS("Long", "Long", "J"),
    PRIMITIVE_ROWS("Double", "Double", "D"),
    {0},
};
