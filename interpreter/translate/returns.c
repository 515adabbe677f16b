#include "interpreter/link/host.h"
#include "interpreter/translate/translator.h"

/* A method that returns a small type narrows the int that it is given. The library gives none that needs it. */
static bool must_narrow(const Method *method)
{
    return !method->owner->is_library && descriptor_result(method->descriptor)[0] != 'I';
}

bool returns_plainly(const Scope *scope, Kind result)
{
    return !(scope->method->access & ACC_SYNCHRONIZED) && !scope->flow.uses_monitors &&
           !(result == KIND_INT && must_narrow(scope->method));
}

static void narrow_result(Translator *t)
{
    char type = descriptor_result(t->scope->method->descriptor)[0];
    if (!must_narrow(t->scope->method) || (peek(t, 0)->is_constant && peek(t, 0)->value.bits <= 1))
        return;
    if (type == 'B' || type == 'S')
        emit_result(t, type == 'B' ? OP_i2b : OP_i2s, KIND_INT, pop_slot(t), 0);
    else
        emit_result(t, OP_iand_k, KIND_INT, pop_slot(t), 0)->k = slot_int(type == 'Z' ? 1 : UINT16_MAX);
}

static void emit_unlocking(Translator *t)
{
    const Scope *scope = t->scope;
    bool is_synchronized = scope->method->access & ACC_SYNCHRONIZED;
    if (!is_synchronized && !scope->flow.uses_monitors)
        return;
    Op op = OP_check_unlocked;
    if (is_synchronized) /* Only the slow path checks that the other locks are balanced. */
        op = scope->flow.uses_monitors
                 ? OP_unlock_method_watched
                 : choose_lock_op(t, OP_unlock_method, OP_unlock_method_lightweight, OP_unlock_method_watched);
    emit(t, op, 0, 0)->c = t->region->stack_base;
}

void arrive_at(Translator *t, Continuation *continuation, bool has_result)
{
    Facts facts = has_result ? facts_of(t, *peek(t, 0)) : (Facts){0};
    continuation->result = continuation->arrivals++ == 0 ? facts : facts_in_common(facts, continuation->result);
    if (has_result)
        pop_into(t, continuation->result_slot);
    emit_jump(t, OP_goto, 0, 0, &continuation->label);
}

static void return_to_continuation(Translator *t, bool has_result)
{
    Continuation *continuation = t->scope->continuation;
    if (!has_result || !peek(t, 0)->is_constant || continuation->deciding_scope == NULL) {
        arrive_at(t, continuation, has_result);
        return;
    }
    const Block *decided = pop(t).value.i ? continuation->if_not_zero : continuation->if_zero;
    emit_jump(t, OP_goto, 0, 0, block_label(t, continuation->deciding_scope, decided));
}

/* A processor that reorders stores must finish a constructor's before the object is published (JLS 17.5). */
static bool needs_final_field_fence(const Method *method)
{
#if defined(__x86_64__)
    return false;
#else
    return method->name == known.constructor && method->owner->field_count > 0;
#endif
}

void translate_return(Translator *t, const Bytecode *bytecode)
{
    bool has_result = bytecode->opcode != BC_return;
    if (bytecode->opcode == BC_ireturn)
        narrow_result(t);
    if (needs_final_field_fence(t->scope->method))
        emit(t, OP_fence, 0, 0);
    if (host.before_main_ends != NULL && method_is_called_main(t->scope->method) && !has_result)
        emit(t, OP_main_ends, 0, 0);
    if (t->scope->method->announces_return) {
        bool is_in_slot = has_result && !peek(t, 0)->is_constant;
        Instruction *announcement = emit(t, OP_returning, is_in_slot, is_in_slot ? peek(t, 0)->slot : 0);
        announcement->k = has_result && !is_in_slot ? peek(t, 0)->value : SLOT_VOID;
    }
    emit_unlocking(t);
    if (t->scope->continuation != NULL)
        return_to_continuation(t, has_result);
    else if (!has_result)
        emit(t, OP_return_void, 0, 0);
    else if (peek(t, 0)->is_constant)
        emit(t, OP_return_k, 0, 0)->k = pop(t).value;
    else
        emit(t, OP_return, 0, pop(t).slot);
}
