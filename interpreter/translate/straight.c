#include "interpreter/link/access.h"
#include "interpreter/link/build.h"
#include "interpreter/link/resolve.h"
#include "interpreter/translate/translator.h"
#include "runtime/lock/lightweight/lightweight.h"
#include "runtime/lock/lock.h"

static void store_local(Translator *t, int local)
{
    int slot = t->scope->local_slots[local];
    if (!peek(t, 0)->is_constant && peek(t, 0)->slot == slot && peek(t, 0)->kind == t->values[slot].kind) {
        pop(t); /* It is there already. */
        return;
    }
    settle_readers(t, slot, 1);
    pop_into(t, slot);
}

static void increment_local(Translator *t, int local, int32_t amount)
{
    int slot = t->scope->local_slots[local];
    settle_readers(t, slot, 0);
    emit(t, OP_iadd_k, slot, slot)->k = slot_int(amount);
}

/* The op and its k. A `resolve` gets the operands that the real op will need. */
static Binding bind(const Translator *t, const Bytecode *bytecode)
{
    Binding binding = binding_of(t->scope->method, bytecode, NULL);
    return binding_is_lasting(binding) ? binding : (Binding){OP_resolve};
}

static void translate_ldc(Translator *t, const Bytecode *bytecode)
{
    const ClassFile *file = &t->scope->method->owner->file;
    static const Kind number_kinds[] = {KIND_INT, KIND_FLOAT, KIND_LONG, KIND_DOUBLE};
    ConstantTag tag = constant_tag(file, bytecode->index);
    if (tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE) {
        push_constant(t, number_kinds[tag - CONSTANT_INTEGER], (Slot){constant_bits(file, bytecode->index)});
        return;
    }
    bool is_dynamic = tag == CONSTANT_DYNAMIC;
    Kind kind = is_dynamic ? descriptor_kind(constant_member(file, bytecode->index).descriptor) : KIND_REFERENCE;
    Binding binding = bind(t, bytecode);
    emit_result(t, binding.op, kind, 0, 0)->k = binding.k;
    peek(t, 0)->facts.is_non_null = !is_dynamic;
}

static void translate_field(Translator *t, const Bytecode *bytecode)
{
    Symbol descriptor = constant_member(&t->scope->method->owner->file, bytecode->index).descriptor;
    Binding binding = bind(t, bytecode);
    bool stores = opcode_sets_field(bytecode->opcode);
    bool has_object = bytecode->opcode == BC_getfield || bytecode->opcode == BC_putfield;
    int value = stores ? pop_slot(t) : 0;
    int object = has_object ? pop_slot(t) : 0;
    Instruction *access = emit(t, binding.op, stores ? value : t->top, object);
    access->c = (uint8_t)descriptor[0];
    access->k = binding.k;
    if (has_object)
        learn_non_null(t, object);
    if (!stores)
        push_result(t, descriptor_kind(descriptor));
}

static Binding bind_primitive_array(const Bytecode *newarray)
{
    return (Binding){OP_newarray, {.pointer = class_primitive_array(bytecode_array_letter(newarray->value))}};
}

static void translate_allocation(Translator *t, const Bytecode *bytecode)
{
    Binding binding = bytecode->opcode == BC_newarray ? bind_primitive_array(bytecode) : bind(t, bytecode);
    int lengths = 0;
    if (bytecode->opcode == BC_multianewarray) {
        settle_stack(t, 0);
        lengths = t->top -= bytecode->value;
    } else if (bytecode->opcode != BC_new) {
        lengths = pop_slot(t);
    }
    emit_result(t, binding.op, KIND_REFERENCE, lengths, bytecode->value)->k = binding.k;
    peek(t, 0)->facts = binding.op == OP_resolve ? (Facts){.is_non_null = true} : facts_about(binding.k.pointer);
}

static void translate_checkcast(Translator *t, const Bytecode *bytecode)
{
    Binding binding = bind(t, bytecode);
    Class *class = binding.k.pointer;
    if (class != NULL && (peek(t, 0)->is_constant || is_surely_instance(facts_of(t, *peek(t, 0)), class)))
        return;
    if (peek(t, 0)->is_constant)
        settle(t, t->top - 1);
    emit(t, binding.op, 0, peek(t, 0)->slot)->k = binding.k;
    if (class != NULL)
        learn_instance(t, peek(t, 0)->slot, class);
}

static void translate_instanceof(Translator *t, const Bytecode *bytecode)
{
    Binding binding = bind(t, bytecode);
    emit_result(t, binding.op, KIND_INT, pop_slot(t), 0)->k = binding.k;
}

/* `dup; istore x` is `istore x; iload x`, in which the value can be computed straight into x. The real store then finds
 * nothing to do. */
static void translate_shuffle(Translator *t, const Bytecode *bytecode)
{
    Bytecode next;
    bool copies_top = bytecode->opcode == (kind_slots(peek(t, 0)->kind) == 2 ? BC_dup2 : BC_dup);
    if (copies_top && decode_next(t, bytecode, &next) && next.opcode >= BC_istore && next.opcode <= BC_astore) {
        store_local(t, next.index);
        push(t, t->values[t->scope->local_slots[next.index]]);
    }
    shuffle_stack(t, bytecode->opcode);
}

Op choose_lock_op(const Translator *t, Op quick, Op lightweight, Op watched)
{
    if (t->mode == MODE_ONE_BY_ONE || runtime.seeded)
        return watched;
    return lock_has_quick_cases() ? quick : lightweight_has_quick_cases() ? lightweight : watched;
}

static void emit_lock_op(Translator *t, Op op) { emit(t, op, 0, pop_slot(t))->c = t->region->stack_base; }

void translate_monitorenter(Translator *t)
{
    emit_lock_op(t, choose_lock_op(t, OP_monitorenter, OP_monitorenter_lightweight, OP_monitorenter_watched));
}

static void translate_monitorexit(Translator *t)
{
    emit_lock_op(t, choose_lock_op(t, OP_monitorexit, OP_monitorexit_lightweight, OP_monitorexit_watched));
}

static void translate_small_constant(Translator *t, const Bytecode *bytecode)
{
    Opcode opcode = bytecode->opcode;
    if (opcode == BC_aconst_null)
        push_constant(t, KIND_REFERENCE, slot_ref(0));
    else if (opcode <= BC_iconst_5)
        push_constant(t, KIND_INT, slot_int((int)opcode - BC_iconst_0));
    else if (opcode <= BC_lconst_1)
        push_constant(t, KIND_LONG, slot_long(opcode - BC_lconst_0));
    else if (opcode <= BC_fconst_2)
        push_constant(t, KIND_FLOAT, slot_float((float)(opcode - BC_fconst_0)));
    else if (opcode <= BC_dconst_1)
        push_constant(t, KIND_DOUBLE, slot_double(opcode - BC_dconst_0));
    else
        push_constant(t, KIND_INT, slot_int(bytecode->value));
}

static bool accesses_variable(Opcode opcode)
{
    return (opcode >= BC_iaload && opcode <= BC_saload) || (opcode >= BC_iastore && opcode <= BC_sastore) ||
           (opcode >= BC_getstatic && opcode <= BC_putfield);
}

/* With no constant left to put in a slot, the bytecode becomes just the one instruction after this. */
static void announce_access(Translator *t, const Bytecode *bytecode)
{
    for (int slot = t->scope->stack_base; slot < t->top; slot++)
        if (t->values[slot].is_constant)
            settle(t, slot);
    emit(t, OP_access, bytecode->opcode, bytecode->index);
}

void translate_straight(Translator *t, const Bytecode *bytecode)
{
    Opcode opcode = bytecode->opcode;
    if (t->mode == MODE_ONE_BY_ONE && accesses_are_wanted() && accesses_variable(opcode))
        announce_access(t, bytecode);
    switch (opcode) {
    case BC_nop: break;
    case BC_aconst_null ... BC_sipush: translate_small_constant(t, bytecode); break;
    case BC_ldc: translate_ldc(t, bytecode); break;
    case BC_iload ... BC_aload: push(t, t->values[t->scope->local_slots[bytecode->index]]); break;
    case BC_istore ... BC_astore: store_local(t, bytecode->index); break;
    case BC_iinc: increment_local(t, bytecode->index, bytecode->value); break;
    case BC_pop ... BC_swap: translate_shuffle(t, bytecode); break;
    case BC_getstatic ... BC_putfield: translate_field(t, bytecode); break;
    case BC_new ... BC_anewarray:
    case BC_multianewarray: translate_allocation(t, bytecode); break;
    case BC_checkcast: translate_checkcast(t, bytecode); break;
    case BC_instanceof: translate_instanceof(t, bytecode); break;
    case BC_monitorenter: translate_monitorenter(t); break;
    case BC_monitorexit: translate_monitorexit(t); break;
    default: translate_direct(t, opcode); break;
    }
}
