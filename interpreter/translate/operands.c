#include "interpreter/flow/shuffle.h"
#include "interpreter/translate/translator.h"

static void set_reference_bit(Translator *t, int slot, bool is_reference)
{
    uint64_t bit = UINT64_C(1) << slot % 64;
    t->references[slot / 64] = is_reference ? t->references[slot / 64] | bit : t->references[slot / 64] & ~bit;
    if (is_reference && slot >= t->highest)
        t->highest = slot + 1;
}

static bool is_lazy(const Translator *t, int slot)
{
    return t->values[slot].is_constant || t->values[slot].slot != slot;
}

void define_slot(Translator *t, int slot, Kind kind)
{
    t->values[slot] = (Operand){.kind = (uint8_t)kind, .slot = (uint16_t)slot};
    set_reference_bit(t, slot, kind == KIND_REFERENCE);
}

void push(Translator *t, Operand value)
{
    t->values[t->top] = value;
    set_reference_bit(t, t->top, value.kind == KIND_REFERENCE && !is_lazy(t, t->top));
    t->top++;
}

void push_constant(Translator *t, Kind kind, Slot value)
{
    push(t, (Operand){.kind = (uint8_t)kind, .is_constant = true, .value = value});
}

void push_slot(Translator *t, Kind kind) { define_slot(t, t->top++, kind); }

void push_result(Translator *t, Kind kind)
{
    push_slot(t, kind);
    t->may_retarget = true;
}

Instruction *emit_result(Translator *t, Op op, Kind kind, int b, int c)
{
    Instruction *instruction = emit(t, op, t->top, b);
    instruction->c = (uint16_t)c;
    push_result(t, kind);
    return instruction;
}

static void copy_to(Translator *t, int slot, Operand value)
{
    Facts facts = facts_of(t, value);
    if (value.is_constant)
        emit(t, value.kind == KIND_DOUBLE ? OP_constant_double : OP_constant, slot, 0)->k = value.value;
    else if (value.slot != slot)
        emit(t, value.kind == KIND_DOUBLE ? OP_move_double : OP_move, slot, value.slot);
    define_slot(t, slot, value.kind);
    t->values[slot].facts = facts;
}

void settle(Translator *t, int slot)
{
    if (is_lazy(t, slot))
        copy_to(t, slot, t->values[slot]);
}

void settle_stack(Translator *t, int values_to_leave)
{
    for (int slot = t->scope->stack_base; slot < t->top - values_to_leave; slot++)
        settle(t, slot);
}

void settle_readers(Translator *t, int slot, int values_to_leave)
{
    for (int reader = t->scope->stack_base; reader < t->top - values_to_leave; reader++)
        if (!t->values[reader].is_constant && t->values[reader].slot == slot)
            settle(t, reader);
}

int pop_slot(Translator *t)
{
    if (peek(t, 0)->is_constant)
        settle(t, t->top - 1);
    return pop(t).slot;
}

void pop_into(Translator *t, int slot)
{
    bool was_just_computed = t->may_retarget && !is_lazy(t, t->top - 1) && last_instruction(t)->a == t->top - 1;
    Operand value = pop(t);
    if (was_just_computed) {
        last_instruction(t)->a = value.slot = (uint16_t)slot;
        t->values[slot].facts = value.facts;
        set_reference_bit(t, t->top, false);
        t->may_retarget = false;
    }
    copy_to(t, slot, value);
}

/* A value that the shuffle takes from a slot goes to its lowest new place, and any copy above names that one. */
void shuffle_stack(Translator *t, Opcode opcode)
{
    uint8_t kinds[SHUFFLE_MOST_TAKEN];
    int depth = t->top - t->scope->stack_base < SHUFFLE_MOST_TAKEN ? t->top - t->scope->stack_base : SHUFFLE_MOST_TAKEN;
    for (int i = 0; i < depth; i++)
        kinds[i] = peek(t, depth - 1 - i)->kind;
    Shuffle shuffle;
    shuffle_for(opcode, kinds, depth, &shuffle);

    int first = t->top -= shuffle.taken;
    Operand taken[SHUFFLE_MOST_TAKEN];
    memcpy(taken, &t->values[first], (size_t)shuffle.taken * sizeof *taken);
    int homes[SHUFFLE_MOST_TAKEN] = {-1, -1, -1, -1}; /* The new place of each slot taken, if it has one. */
    int moves = 0;
    for (const char *digit = shuffle.pushed; *digit != '\0'; digit++) {
        Operand value = taken[*digit - '0'];
        value.facts = value.slot >= first && !value.is_constant ? taken[value.slot - first].facts : (Facts){0};
        if (!value.is_constant && value.slot >= first) {
            int *home = &homes[value.slot - first];
            if (*home < 0) {
                *home = t->top;
                moves += *home != value.slot;
            }
            value.slot = (uint16_t)*home;
        }
        push(t, value);
    }

    /* Two moves may be in each other's way, so they go by the free slots above. */
    for (int i = 0; moves > 1 && i < shuffle.taken; i++)
        if (homes[i] >= 0 && homes[i] != first + i)
            emit(t, OP_move, t->top + i, first + i);
    for (int i = 0; i < shuffle.taken; i++)
        if (homes[i] >= 0 && homes[i] != first + i)
            emit(t, OP_move, homes[i], moves > 1 ? t->top + i : first + i);
}

void forget_popped(Translator *t)
{
    while (t->highest > t->top)
        set_reference_bit(t, --t->highest, false);
}

static size_t reference_bytes(int slots) { return ((size_t)slots / 64 + 1) * sizeof(uint64_t); }

Checkpoint checkpoint_take(Translator *t)
{
    forget_popped(t);
    Checkpoint checkpoint = {ARENA_NEW(&t->arena, Operand, (size_t)t->top),
                             arena_new(&t->arena, 1, reference_bytes(t->top)), t->top};
    memcpy(checkpoint.values, t->values, (size_t)t->top * sizeof(Operand));
    memcpy(checkpoint.references, t->references, reference_bytes(t->top));
    return checkpoint;
}

void checkpoint_restore(Translator *t, const Checkpoint *checkpoint)
{
    t->top = checkpoint->top;
    forget_popped(t);
    t->highest = t->top;
    memcpy(t->values, checkpoint->values, (size_t)t->top * sizeof(Operand));
    memcpy(t->references, checkpoint->references, reference_bytes(t->top));
    t->may_retarget = false;
}
