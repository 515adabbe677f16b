/* control.h - the steps that jump, call and return. Every jump and call polls, so no loop can put off a safepoint. */
#pragma once

#include "interpreter/execute/steps/step.h"
#include "interpreter/link/access.h"
#include "runtime/schedule/schedule.h"

#define JUMP_TO(target) (MUST_POLL(0) ? SLOW : GO_TO(target, frame))
#define JUMP JUMP_TO(jump_target(pc))

STEP(step_goto) { return JUMP; }

/* The hint keeps a fused handler's fall-through straight. It says nothing about the program. */
#define BRANCHES(name, opposite, condition)                  \
    STEP(name) { return UNLIKELY(condition) ? JUMP : NEXT; } \
    STEP(opposite) { return UNLIKELY(!(condition)) ? JUMP : NEXT; }

BRANCHES(step_if_eq, step_if_ne, A.i == B.i)
BRANCHES(step_if_lt, step_if_ge, A.i < B.i)
BRANCHES(step_if_eq_k, step_if_ne_k, A.i == K.i)
BRANCHES(step_if_lt_k, step_if_ge_k, A.i < K.i)
BRANCHES(step_if_leq, step_if_lne, A.j == B.j)
BRANCHES(step_if_llt, step_if_lge, A.j < B.j)
BRANCHES(step_if_leq_k, step_if_lne_k, A.j == K.j)
BRANCHES(step_if_llt_k, step_if_lge_k, A.j < K.j)
BRANCHES(step_if_feq, step_if_fne, A.f == B.f)
BRANCHES(step_if_flt, step_if_not_flt, A.f < B.f)
BRANCHES(step_if_fle, step_if_not_fle, A.f <= B.f)
BRANCHES(step_if_deq, step_if_dne, A.d == B.d)
BRANCHES(step_if_dlt, step_if_not_dlt, A.d < B.d)
BRANCHES(step_if_dle, step_if_not_dle, A.d <= B.d)

/* `jump` holds the lowest key. */
STEP(step_tableswitch)
{
    const SwitchTable *table = K.pointer;
    uint32_t index = (uint32_t)A.i - (uint32_t)pc->jump;
    return JUMP_TO(table->targets[index < (uint32_t)table->count ? index : (uint32_t)table->count]);
}

STEP(step_lookupswitch)
{
    const SwitchTable *table = K.pointer;
    int32_t key = A.i;
    int32_t low = 0;
    for (int32_t left = table->count; left > 1; left -= left / 2)
        low += table->keys[low + left / 2] <= key ? left / 2 : 0;
    return JUMP_TO(table->targets[table->count > 0 && table->keys[low] == key ? low : table->count]);
}

STEP(step_guard_class) { return LIKELY(IS_OF_CLASS(A.ref, K.ref)) ? NEXT : GO_TO(jump_target(pc), frame); }

/* The arguments move up past the frame's head, so they are copied last first. `count` is a constant where it can be. */
ALWAYS_INLINE Slot *push_frame(STEP_PARAMETERS, int count, bool is_long)
{
    Slot *callee = frame + pc->a + FRAME_HEAD_SLOTS;
    if (is_long) {
        const uint16_t *slots = ((const LongCall *)K.pointer)->slots;
#pragma GCC unroll 6
        for (int i = count - 1; i >= 0; i--)
            callee[i] = frame[slots[i]];
    } else {
        if (count > 2)
            callee[2] = D;
        if (count > 1)
            callee[1] = C;
        if (count > 0)
            callee[0] = B;
    }
    callee[CALLER_FRAME].pointer = frame;
    callee[RETURN_ADDRESS].pointer = pc + 1;
    return callee;
}

ALWAYS_INLINE Step call(STEP_PARAMETERS, int count, bool is_long, bool is_virtual)
{
    const Method *method = is_long ? ((const LongCall *)K.pointer)->method.pointer : K.pointer;
    if (is_virtual) {
        const ClassEntry *selected = LIKELY(B.ref != 0) ? class_table_find(&method->overrides, CLASS_ID(B.ref)) : NULL;
        if (selected == NULL)
            return SLOW;
        method = selected->answer;
    }
    if (MUST_POLL(frame + pc->a))
        return SLOW;
    Instruction *entry = atomic_load_explicit(&method->entry, memory_order_acquire);
    return GO_TO(entry, push_frame(STEP_ARGUMENTS, count, is_long));
}

#define CALLS(direct, virtual, count, is_long)                           \
    STEP(direct) { return call(STEP_ARGUMENTS, count, is_long, false); } \
    STEP(virtual) { return call(STEP_ARGUMENTS, count, is_long, true); }

STEP(step_call_0) { return call(STEP_ARGUMENTS, 0, false, false); }
CALLS(step_call_1, step_virtual_1, 1, false)
CALLS(step_call_2, step_virtual_2, 2, false)
CALLS(step_call_3, step_virtual_3, 3, false)
CALLS(step_call_4, step_virtual_4, 4, true)
CALLS(step_call_5, step_virtual_5, 5, true)
CALLS(step_call_6, step_virtual_6, 6, true)
CALLS(step_call_many, step_virtual_many, ((const LongCall *)K.pointer)->count, true)

STEP(step_return_void) { return GO_TO(frame[RETURN_ADDRESS].pointer, frame[CALLER_FRAME].pointer); }

/* The result replaces the return address, which lies in the slot where the caller expects it. */
ALWAYS_INLINE Step return_value(STEP_PARAMETERS, Slot result)
{
    latest = result.bits;
    Step back = GO_TO(frame[RETURN_ADDRESS].pointer, frame[CALLER_FRAME].pointer);
    frame[RESULT_SLOT] = result;
    return back;
}

STEP(step_return) { return return_value(STEP_ARGUMENTS, B); }
STEP(step_return_k) { return return_value(STEP_ARGUMENTS, K); }

/* It leaves its result in slot a. It is out of line since the build takes any call through a pointer, in a handler,
 * for a jump gone wrong. */
bool bypass_tries(Thread *self, Instruction *pc, Slot *frame);

STEP(step_bypass) { return bypass_tries(self, pc, frame) ? return_value(STEP_ARGUMENTS, A) : NEXT; }

STEP(step_count)
{
    BlockProfile *block = K.pointer;
    count_up(&block->count);
    int32_t patience = LOAD(int32_t, &block->body->patience);
    if (UNLIKELY(patience < 0))
        return SLOW;
    STORE(int32_t, &block->body->patience, patience - 1);
    return NEXT;
}

STEP(step_note_receiver)
{
    if (B.ref == 0)
        return NEXT;
    Receivers *seen = K.pointer;
    int i = 0;
    while (i < NOTED_RECEIVERS && LOAD(uint32_t, &seen->class_ids[i]) != CLASS_ID(B.ref)) {
        if (LOAD(uint32_t, &seen->class_ids[i]) == 0)
            STORE(uint32_t, &seen->class_ids[i], CLASS_ID(B.ref));
        else
            i++;
    }
    count_up(&seen->counts[i]);
    return NEXT;
}

STEP(step_tick) { return LIKELY(schedule_try_tick(pc->a)) ? NEXT : SLOW; }
STEP(step_check_depth) { return MUST_POLL(frame + pc->a) ? SLOW : NEXT; }
STEP(step_access) { return access_watch.has_begun ? SLOW : NEXT; }

ALWAYS_SLOW(step_resolve)
ALWAYS_SLOW(step_announce)
ALWAYS_SLOW(step_main_ends)
ALWAYS_SLOW(step_returning)
ALWAYS_SLOW(step_native)
ALWAYS_SLOW(step_forward)
ALWAYS_SLOW(step_reject)
ALWAYS_SLOW(step_athrow)
