/* handle_natives.c - MethodHandleNatives: resolving a MemberName, and reading what it names. */
#include "interpreter/execute/frames.h"
#include "interpreter/link/select.h"
#include "interpreter/link/verify.h"
#include "vm/jdk/address.h"
#include "vm/jdk/invoke/forwarders.h"
#include "vm/jdk/invoke/member_name.h"
#include "vm/jdk/reflect/members.h"
#include "vm/jdk/reflect/metadata.h"
#include "vm/jdk/reflect/values.h"

enum { KIND_SHIFT = 24, KIND_MASK = 0xf }; /* Where MemberName.flags holds the ReferenceKind. */

static void settle(Thread *self, Handle member, Class *owner, void *target, int flags, ReferenceKind kind)
{
    Slot mirror = reflect_class(self, class_verify(self, owner) ? owner : NULL);
    if (has_failed(self))
        return;
    jdk_set(member, "clazz", mirror);
    jdk_set(member, "flags", slot_int(flags | (int)kind << KIND_SHIFT));
    jdk_set(member, "(target)", slot_pointer(target));
}

static void settle_field(Thread *self, Handle member, Field *field, bool is_setter)
{
    int flags = IS_FIELD | (field->access & FIELD_MODIFIERS) | (field_is_trusted_final(field) ? IS_TRUSTED_FINAL : 0);
    ReferenceKind getter = field->access & ACC_STATIC ? REF_GET_STATIC : REF_GET_FIELD;
    settle(self, member, field->owner, field, flags, is_setter ? getter + (REF_PUT_FIELD - REF_GET_FIELD) : getter);
}

/* `named` is the class in which the search began. A call that can reach one method only is made special. */
static void settle_method(Thread *self, Handle member, Method *method, Class *named, bool may_dispatch)
{
    bool is_constructor = method->name == known.constructor;
    int flags = (is_constructor ? IS_CONSTRUCTOR : IS_METHOD) | (method->access & METHOD_MODIFIERS);
    if (method_has_annotation(method, "Ljdk/internal/reflect/CallerSensitive;"))
        flags |= IS_CALLER_SENSITIVE;
    if (method_is_static(method))
        settle(self, member, method->owner, method, flags, REF_INVOKE_STATIC);
    else if (!may_dispatch || is_constructor || method_is_final(method))
        settle(self, member, method->owner, method, flags, REF_INVOKE_SPECIAL);
    else if (!class_is_interface(method->owner))
        settle(self, member, method->owner, method, flags, REF_INVOKE_VIRTUAL);
    else if (class_is_interface(named))
        settle(self, member, method->owner, method, flags, REF_INVOKE_INTERFACE);
    else
        settle(self, member, named, method, flags, REF_INVOKE_VIRTUAL);
}

/* From a Field, a Method or a Constructor. The library deals with a signature-polymorphic method by itself. */
NATIVE(init)
{
    Ref reflected = arguments[1].ref;
    Method *method = strcmp(class_of(reflected)->name, REFLECT(Field)) == 0 ? NULL : reflected_method(reflected);
    if (method == NULL)
        settle_field(self, &arguments[0].ref, reflected_field(reflected), false);
    else if (polymorphic_method(method->owner, method->name) == NULL)
        settle_method(self, &arguments[0].ref, method, method->owner, true);
    return SLOT_VOID;
}

/* `type` is a Class, a MethodType or a descriptor. */
static Symbol descriptor_of(Ref type)
{
    if (class_of(type) == known.string)
        return string_to_symbol(type);
    SCOPED_TEXT(text);
    if (class_of(type) != known.mirror) {
        Ref parameters = jdk_get(type, "ptypes").ref;
        text_add_char(&text, '(');
        for (int32_t i = 0; i < array_length(parameters); i++)
            class_print_descriptor(&text, class_of_mirror(ARRAY_ELEMENTS(Ref, parameters)[i]));
        text_add_char(&text, ')');
        type = jdk_get(type, "rtype").ref;
    }
    class_print_descriptor(&text, class_of_mirror(type));
    return symbol(text.chars);
}

static Method *find_method(Thread *self, Class *named, Symbol name, Symbol descriptor, ReferenceKind kind)
{
    const Method *polymorphic = polymorphic_method(named, name);
    Method *method = polymorphic ? forwarder_for_primitive(polymorphic, descriptor) : NULL;
    if (method == NULL && name != known.initialiser)
        method = name == known.constructor ? class_declared_method(named, name, descriptor)
                                           : class_find_method(named, name, descriptor);
    bool lacks_body = method != NULL && kind == REF_INVOKE_SPECIAL && method->access & ACC_ABSTRACT;
    if (method != NULL && method_is_static(method) == (kind == REF_INVOKE_STATIC) && !lacks_body)
        return method;
    SCOPED_TEXT(shown);
    descriptor_print_method(&shown, named->name, name, descriptor);
    if (method == NULL || lacks_body)
        return fail(self, lacks_body ? LANG(AbstractMethodError) : LANG(NoSuchMethodError), "'%s'", shown.chars);
    return fail(self, LANG(IncompatibleClassChangeError), "%s method '%s'",
                kind == REF_INVOKE_STATIC ? "Expected static" : "Expecting non-static", shown.chars);
}

/* The library's Lookup checks access afterwards. */
static void resolve_member(Thread *self, Handle member)
{
    Class *named = class_of_mirror(jdk_get(*member, "clazz").ref);
    Symbol name = string_to_symbol(jdk_get(*member, "name").ref);
    Symbol descriptor = descriptor_of(jdk_get(*member, "type").ref);
    int flags = jdk_get(*member, "flags").i;
    ReferenceKind kind = flags >> KIND_SHIFT & KIND_MASK;
    if (flags & IS_FIELD) {
        Field *field = class_find_field(named, name, descriptor);
        if (field == NULL || field->info == NULL)
            fail(self, LANG(NoSuchFieldError), "%s", name);
        else
            settle_field(self, member, field, kind >= REF_PUT_FIELD);
        return;
    }
    Method *method = find_method(self, named, name, descriptor, kind);
    if (method != NULL)
        settle_method(self, member, method, named, kind == REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE);
}

NATIVE(resolve)
{
    bool is_speculative = arguments[3].i;
    if (member_name_target(arguments[0].ref) == NULL)
        resolve_member(self, &arguments[0].ref);
    if (!has_failed(self))
        return arguments[0];
    if (is_speculative)
        failure_forgive(self);
    return SLOT_VOID;
}

/* Fills in the name and the type of a MemberName that the VM made. */
NATIVE(expand)
{
    Handle member = &arguments[0].ref;
    const Method *method = jdk_get(*member, "flags").i & IS_FIELD ? NULL : member_name_target(*member);
    if (method != NULL && jdk_get(*member, "name").ref == 0)
        jdk_set(member, "name", reflect_name(self, method->name));
    if (method != NULL && jdk_get(*member, "type").ref == 0)
        jdk_set(member, "type", reflect_name(self, method->descriptor));
    return SLOT_VOID;
}

NATIVE(field_offset) { return slot_long(unsafe_field_offset(member_name_target(arguments[0].ref))); }
NATIVE(static_field_base) { return jdk_get(arguments[0].ref, "clazz"); }

/* No code depends on a call site's target: each call reads it. */
NATIVE(set_call_site_target)
{
    jdk_set(&arguments[0].ref, "target", arguments[1]);
    return SLOT_VOID;
}

NATIVE(refuse_reflective_call)
{
    fail(self, LANG(UnsupportedOperationException), "MethodHandle.%s cannot be invoked reflectively",
         running_native(self)->name);
    return SLOT_VOID;
}

const NativeBinding jdk_handle_natives[] = {
    {INVOKE(MethodHandleNatives), "registerNatives", native_nothing},
    {INVOKE(MethodHandleNatives), "clearCallSiteContext", native_nothing},
    {INVOKE(MethodHandleNatives), "init", init},
    {INVOKE(MethodHandleNatives), "resolve", resolve},
    {INVOKE(MethodHandleNatives), "expand", expand},
    {INVOKE(MethodHandleNatives), "objectFieldOffset", field_offset},
    {INVOKE(MethodHandleNatives), "staticFieldOffset", field_offset},
    {INVOKE(MethodHandleNatives), "staticFieldBase", static_field_base},
    {INVOKE(MethodHandleNatives), "setCallSiteTargetNormal", set_call_site_target},
    {INVOKE(MethodHandleNatives), "setCallSiteTargetVolatile", set_call_site_target},
    {INVOKE(MethodHandle), "invoke", refuse_reflective_call},
    {INVOKE(MethodHandle), "invokeExact", refuse_reflective_call},
    /* A handle that is called often would get a class of its own, which only a compiler gains by. */
    {INVOKE(Invokers), "checkCustomized(Ljava/lang/invoke/MethodHandle;)V", native_nothing},
    /* Under -esa the library checks HotSpot's constants and vtable indexes, and there are none of those here. */
    {INVOKE(MethodHandleNatives), "getNamedCon", native_nothing},
    {INVOKE(MemberName), "vminfoIsConsistent()Z", native_true},
    {0},
};
