#include "interpreter/translate/binding.h"

#include "interpreter/link/finalizers.h"
#include "interpreter/link/resolve.h"
#include "interpreter/link/select.h"

static const Binding UNBOUND = {.op = OP_resolve};

static Binding refuse(const char **objection, const char *why)
{
    if (objection != NULL)
        *objection = why;
    return UNBOUND;
}

static Op static_op(const Field *field, bool stores)
{
    unsigned size = type_size(field->descriptor[0]);
    if (field->access & ACC_VOLATILE || size < 4)
        return stores ? OP_put_static_any : OP_get_static_any;
    if (size == 4)
        return stores ? OP_put_static_4 : OP_get_static_4;
    return stores ? OP_put_static_8 : OP_get_static_8;
}

static Op instance_op(const Field *field, bool stores)
{
    char type = field->descriptor[0];
    if (stores && type_is_reference(type))
        return field->access & ACC_VOLATILE ? OP_put_volatile_reference : OP_put_reference;
    if (field->access & ACC_VOLATILE && stores)
        return OP_put_any;
    if (field->access & ACC_VOLATILE)
        return type_size(type) == 4 ? OP_get_volatile_4 : OP_get_any;
    switch (type) {
    case 'Z': return stores ? OP_put_boolean : OP_get_byte;
    case 'B': return stores ? OP_put_1 : OP_get_byte;
    case 'C': return stores ? OP_put_2 : OP_get_char;
    case 'S': return stores ? OP_put_2 : OP_get_short;
    case 'J': return stores ? OP_put_8 : OP_get_8;
    case 'D': return stores ? OP_put_double : OP_get_double;
    default: return stores ? OP_put_4 : OP_get_4;
    }
}

static Binding bind_field(Opcode opcode, const Field *field, const char **objection)
{
    bool is_static = opcode == BC_getstatic || opcode == BC_putstatic;
    bool stores = opcode_sets_field(opcode);
    if (is_static != (field->address != NULL))
        return refuse(objection, is_static ? "Expected static field" : "Expected non-static field");
    if (is_static)
        return (Binding){static_op(field, stores), {.pointer = field->address}, field->owner};
    return (Binding){instance_op(field, stores), {.pointer = heap_base + field->offset}, NULL};
}

static Binding bind_call(const Method *caller, const Bytecode *bytecode, Method *method, const char **objection)
{
    const Class *from = caller->owner;
    if ((bytecode->opcode == BC_invokestatic) != method_is_static(method))
        return refuse(objection, method_is_static(method) ? "Expecting non-static method" : "Expected static method");
    if (bytecode->opcode == BC_invokestatic)
        return (Binding){OP_call_0, {.pointer = method}, method->owner};
    Class *named = resolved(from, constant_member(&from->file, bytecode->index).owner_index);
    if (bytecode->opcode == BC_invokespecial) {
        method = select_special(from, named, method);
        return method ? (Binding){OP_call_0, {.pointer = finalizers_redirect_call(caller, method)}, NULL}
                      : refuse(objection, "Conflicting default methods for");
    }
    if (bytecode->opcode == BC_invokeinterface && !from->is_library)
        method = select_through_interface(named, method);
    return (Binding){OP_virtual_1, {.pointer = method}, NULL};
}

static Binding bind_constant(const Class *from, uint16_t index, void *answer)
{
    ConstantTag tag = constant_tag(&from->file, index);
    if (tag == CONSTANT_CLASS) {
        Handle mirror = ((Class *)answer)->mirror;
        return *(_Atomic Ref *)mirror ? (Binding){OP_get_static_4, {.pointer = mirror}, NULL} : UNBOUND;
    }
    bool is_wide = tag == CONSTANT_DYNAMIC && type_size(constant_member(&from->file, index).descriptor[0]) == 8;
    return (Binding){is_wide ? OP_get_static_8 : OP_get_static_4, {.pointer = answer}, NULL};
}

static Binding bind_class(Opcode opcode, Class *class)
{
    Slot k = {.pointer = class};
    switch (opcode) {
    case BC_new: return class->access & (ACC_ABSTRACT | ACC_INTERFACE) ? UNBOUND : (Binding){OP_new, k, class};
    case BC_anewarray:
        return class->array_class ? (Binding){OP_newarray, {.pointer = class->array_class}, NULL} : UNBOUND;
    case BC_multianewarray: return (Binding){OP_multianewarray, k, NULL};
    case BC_checkcast: return (Binding){OP_checkcast, k, NULL};
    default: return (Binding){OP_instanceof, k, NULL};
    }
}

static Binding bind_call_site(const Method *method, const Bytecode *bytecode)
{
    CodeInfo code = method_info_code(&method->owner->file, method->info);
    Method *target = resolved_call_site(method->owner, code.bytecode.start + bytecode->bci);
    return target ? (Binding){OP_call_0, {.pointer = target}, NULL} : UNBOUND;
}

Binding binding_of(const Method *method, const Bytecode *bytecode, const char **objection)
{
    if (bytecode->opcode == BC_invokedynamic)
        return bind_call_site(method, bytecode);
    const Class *from = method->owner;
    void *answer = resolved(from, bytecode->index);
    if (answer == NULL)
        return UNBOUND;
    switch (opcode_table[bytecode->opcode].operands) {
    case OPERANDS_FIELD: {
        const Field *field = answer;
        bool stores = opcode_sets_field(bytecode->opcode);
        return stores && !field_may_be_set_by(field, method) ? UNBOUND : bind_field(bytecode->opcode, field, objection);
    }
    case OPERANDS_METHOD:
    case OPERANDS_INTERFACE_METHOD: return bind_call(method, bytecode, answer, objection);
    case OPERANDS_SMALL_CONSTANT: return bind_constant(from, bytecode->index, answer);
    default: return bind_class(bytecode->opcode, answer);
    }
}

Op call_op(Op family, int argument_count)
{
    static const Op direct[] = {OP_call_0, OP_call_1, OP_call_2, OP_call_3, OP_call_4, OP_call_5, OP_call_6};
    static const Op virtual[] = {[1] = OP_virtual_1, OP_virtual_2, OP_virtual_3,
                                 OP_virtual_4,       OP_virtual_5, OP_virtual_6};
    if ((size_t)argument_count >= COUNT_OF(direct))
        return family == OP_virtual_1 ? OP_virtual_many : OP_call_many;
    return (family == OP_virtual_1 ? virtual : direct)[argument_count];
}
