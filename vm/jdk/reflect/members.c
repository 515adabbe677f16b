#include "vm/jdk/reflect/members.h"

#include "interpreter/classfile/cursor.h"
#include "interpreter/link/verify.h"
#include "vm/jdk/reflect/metadata.h"
#include "vm/jdk/reflect/values.h"
#include "vm/jdk/support.h"

#define ANNOTATIONS "RuntimeVisibleAnnotations"
#define TYPE_ANNOTATIONS "RuntimeVisibleTypeAnnotations"

Field *reflected_field(Ref field)
{
    const Class *owner = class_of_mirror(JDK_FIELD(Ref, field, REFLECT(Field), "clazz"));
    return &owner->fields[JDK_FIELD(int32_t, field, REFLECT(Field), "slot")];
}

static bool is_method(Ref executable)
{
    static Symbol _Atomic method_class;
    if (method_class == NULL)
        method_class = symbol(REFLECT(Method));
    return class_of(executable)->name == method_class;
}

/* Each of the two classes declares these fields for itself. */
#define EXECUTABLE_FIELD(type, executable, field)                                \
    (is_method(executable) ? JDK_FIELD(type, executable, REFLECT(Method), field) \
                           : JDK_FIELD(type, executable, REFLECT(Constructor), field))

Method *reflected_method(Ref executable)
{
    const Class *owner = class_of_mirror(EXECUTABLE_FIELD(Ref, executable, "clazz"));
    return &owner->methods[EXECUTABLE_FIELD(int32_t, executable, "slot")];
}

Ref reflected_parameter_types(Ref executable) { return EXECUTABLE_FIELD(Ref, executable, "parameterTypes"); }

/* For what most members lack. */
static void set_if_present(Handle member, const char *field, Slot value)
{
    if (value.ref != 0)
        jdk_set(member, field, value);
}

/* Sets what fields, methods, constructors and record components all have. */
static Ref new_member(Thread *self, const Class *kind, Class *owner, Attributes attributes)
{
    HANDLE(member, kind ? object_new(self, kind) : 0);
    if (*member == 0)
        return 0;
    jdk_set(member, "clazz", reflect_class(self, owner));
    set_if_present(member, "signature", reflect_signature(self, owner, attributes));
    set_if_present(member, "annotations", reflect_attribute(self, owner, attributes, ANNOTATIONS));
    return has_failed(self) ? 0 : *member;
}

static Slot new_field(Thread *self, const Field *field)
{
    HANDLE(object, new_member(self, JDK_CLASS(self, REFLECT(Field)), field->owner, field->info->attributes));
    if (*object == 0)
        return SLOT_VOID;
    jdk_set(object, "slot", slot_long(field - field->owner->fields));
    jdk_set(object, "modifiers", slot_int(field->access & FIELD_MODIFIERS));
    jdk_set(object, "trustedFinal", slot_int(field_is_trusted_final(field)));
    jdk_set(object, "name", reflect_name(self, field->name));
    jdk_set(object, "type", reflect_type(self, field->owner, field->descriptor));
    return slot_ref(*object);
}

static Bytes method_attribute(const Method *method, const char *name)
{
    return attribute_find(&method->owner->file, method->info->attributes, name);
}

static Slot exception_types(Thread *self, const Method *method)
{
    Bytes list = method_attribute(method, "Exceptions");
    SCOPED_CLASSES(types);
    for (size_t at = 2; at < list.length && !has_failed(self); at += 2)
        VECTOR_PUSH(&types, class_load(self, method->owner->loader,
                                       constant_symbol(&method->owner->file, read_u16(list.start + at))));
    return reflect_classes(self, types.items, types.count);
}

static Slot new_executable(Thread *self, const Method *method)
{
    Class *owner = method->owner;
    Attributes attributes = method->info->attributes;
    bool is_constructor = method->name == known.constructor;
    const Class *kind = is_constructor ? JDK_CLASS(self, REFLECT(Constructor)) : JDK_CLASS(self, REFLECT(Method));
    HANDLE(object, new_member(self, kind, owner, attributes));
    if (*object == 0)
        return SLOT_VOID;
    jdk_set(object, "slot", slot_long(method - owner->methods));
    jdk_set(object, "modifiers", slot_int(method->info->access & METHOD_MODIFIERS));
    jdk_set(object, "parameterTypes", reflect_parameter_types(self, owner, method->descriptor));
    jdk_set(object, "exceptionTypes", exception_types(self, method));
    set_if_present(object, "parameterAnnotations",
                   reflect_attribute(self, owner, attributes, "RuntimeVisibleParameterAnnotations"));
    if (!is_constructor) {
        jdk_set(object, "name", reflect_name(self, method->name));
        jdk_set(object, "returnType", reflect_type(self, owner, descriptor_result(method->descriptor)));
        set_if_present(object, "annotationDefault", reflect_attribute(self, owner, attributes, "AnnotationDefault"));
    }
    return slot_ref(*object);
}

static bool is_listed(const Class *owner, uint16_t access, bool only_public)
{
    return (!only_public || access & ACC_PUBLIC) && !(owner->is_generated && access & ACC_STATIC);
}

static bool lists_field(const Field *field, bool only_public)
{
    return field->info != NULL && is_listed(field->owner, field->access, only_public);
}

NATIVE(get_declared_fields)
{
    Class *class = THIS_CLASS;
    size_t count = 0;
    for (int i = 0; i < class->field_count; i++)
        count += lists_field(&class->fields[i], arguments[1].i);
    HANDLE(array, class_verify(self, class) ? reflect_new_array(self, REFLECT(Field), count) : 0);
    for (size_t i = 0, next = 0; next < count && !has_failed(self); i++)
        if (lists_field(&class->fields[i], arguments[1].i))
            element_set(array, next++, new_field(self, &class->fields[i]));
    return slot_ref(*array);
}

static bool lists_method(const Method *method, bool only_public, bool constructors)
{
    return method->name != known.initialiser && (method->name == known.constructor) == constructors &&
           is_listed(method->owner, method->access, only_public);
}

static Slot declared_executables(Thread *self, Class *class, bool only_public, bool constructors)
{
    size_t count = 0;
    for (int i = 0; i < class->method_count; i++)
        count += lists_method(&class->methods[i], only_public, constructors);
    const char *kind = constructors ? REFLECT(Constructor) : REFLECT(Method);
    HANDLE(array, class_verify(self, class) ? reflect_new_array(self, kind, count) : 0);
    for (size_t i = 0, next = 0; next < count && !has_failed(self); i++)
        if (lists_method(&class->methods[i], only_public, constructors))
            element_set(array, next++, new_executable(self, &class->methods[i]));
    return slot_ref(*array);
}

NATIVE(get_declared_methods) { return declared_executables(self, THIS_CLASS, arguments[1].i, false); }
NATIVE(get_declared_constructors) { return declared_executables(self, THIS_CLASS, arguments[1].i, true); }

static const Method *find_accessor(const Class *record, Symbol name, Symbol type)
{
    for (const Method *method = record->methods; method < record->methods + record->method_count; method++)
        if (method->name == name && starts_with(method->descriptor, "()") && strcmp(method->descriptor + 2, type) == 0)
            return method;
    return NULL;
}

static Slot next_record_component(Thread *self, Class *record, Cursor *cursor)
{
    Symbol name = constant_symbol(&record->file, cursor_u16(cursor));
    Symbol descriptor = constant_symbol(&record->file, cursor_u16(cursor));
    Attributes attributes = cursor_attributes(cursor);
    HANDLE(object, new_member(self, JDK_CLASS(self, REFLECT(RecordComponent)), record, attributes));
    if (*object == 0)
        return SLOT_VOID;
    const Method *accessor = find_accessor(record, name, descriptor);
    HANDLE(method, accessor ? new_executable(self, accessor).ref : 0);
    jdk_set(object, "accessor", slot_ref(*method));
    jdk_set(object, "name", *method ? jdk_get(*method, "name") : reflect_name(self, name));
    jdk_set(object, "type", *method ? jdk_get(*method, "returnType") : reflect_type(self, record, descriptor));
    set_if_present(object, "typeAnnotations", reflect_attribute(self, record, attributes, TYPE_ANNOTATIONS));
    return slot_ref(*object);
}

NATIVE(get_record_components)
{
    Cursor cursor = cursor_over(class_attribute(THIS_CLASS, "Record"));
    size_t count = cursor_u16(&cursor);
    HANDLE(array, class_is_record(THIS_CLASS) ? reflect_new_array(self, REFLECT(RecordComponent), count) : 0);
    for (size_t i = 0; *array != 0 && i < count && !has_failed(self); i++)
        element_set(array, i, next_record_component(self, THIS_CLASS, &cursor));
    return slot_ref(*array);
}

static Slot next_parameter(Thread *self, Handle executable, int index, Cursor *cursor)
{
    const ClassFile *file = &reflected_method(*executable)->owner->file;
    uint16_t name_index = cursor_u16(cursor);
    uint16_t modifiers = cursor_u16(cursor);
    if (name_index != 0 && constant_tag(file, name_index) != CONSTANT_UTF8)
        return (Slot){.pointer = fail(self, LANG(IllegalArgumentException), "Wrong type at constant pool index")};
    HANDLE(name, reflect_name(self, name_index ? constant_symbol(file, name_index) : NULL).ref);
    return slot_ref(jdk_new(self, REFLECT(Parameter), "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V", name,
                            modifiers, executable, index));
}

NATIVE(get_parameters)
{
    Cursor cursor = cursor_over(method_attribute(reflected_method(arguments[0].ref), "MethodParameters"));
    uint8_t count = cursor_u8(&cursor);
    HANDLE(array, cursor.overrun ? 0 : reflect_new_array(self, REFLECT(Parameter), count));
    for (uint8_t i = 0; i < count && !has_failed(self); i++)
        element_set(array, i, next_parameter(self, &arguments[0].ref, i, &cursor));
    return slot_ref(*array);
}

NATIVE(get_method_type_annotations)
{
    const Method *method = reflected_method(arguments[0].ref);
    return reflect_attribute(self, method->owner, method->info->attributes, TYPE_ANNOTATIONS);
}

NATIVE(get_field_type_annotations)
{
    const Field *field = reflected_field(arguments[0].ref);
    return reflect_attribute(self, field->owner, field->info->attributes, TYPE_ANNOTATIONS);
}

const NativeBinding jdk_member_natives[] = {
    {LANG(Class), "getDeclaredFields0", get_declared_fields},
    {LANG(Class), "getDeclaredMethods0", get_declared_methods},
    {LANG(Class), "getDeclaredConstructors0", get_declared_constructors},
    {LANG(Class), "getRecordComponents0", get_record_components},
    {REFLECT(Executable), "getParameters0", get_parameters},
    {REFLECT(Executable), "getTypeAnnotationBytes0", get_method_type_annotations},
    {REFLECT(Field), "getTypeAnnotationBytes0", get_field_type_annotations},
    {0},
};
