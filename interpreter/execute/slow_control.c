/* The slow paths of steps/control.h. */
#include "interpreter/execute/slow_paths.h"

#include "interpreter/execute/frames.h"
#include "interpreter/execute/invoke.h"
#include "interpreter/execute/steps/control.h"
#include "interpreter/link/failure.h"
#include "interpreter/link/host.h"
#include "interpreter/link/objects.h"
#include "interpreter/translate/binding.h"
#include "interpreter/translate/translate.h"
#include "runtime/lock/lock.h"
#include "runtime/schedule/schedule.h"
#include "runtime/thread/safepoint.h"

SLOW_PATH(slow_poll)
{
    safepoint_poll(self);
    return AGAIN;
}

SLOW_PATH(slow_warm)
{
    Instruction *optimised = translate_warm(site_of(pc)->region->method, pc->k.pointer);
    return optimised ? (Position){optimised, frame} : ONWARD;
}

SLOW_PATH(slow_tick)
{
    schedule_tick(self, pc->a);
    return ONWARD;
}

SLOW_PATH(slow_announce)
{
    schedule_tick(self, pc->a);
    if (host.on_bytecode != NULL)
        host.on_bytecode(self);
    EMIT(TOPIC_BYTECODE, .action = EVENT_BYTECODE, .thread = self);
    return ONWARD;
}

SLOW_PATH(slow_main_ends)
{
    host.before_main_ends(self);
    return ONWARD;
}

/* The result is in slot `b` if `a` is set, and is otherwise the constant. */
SLOW_PATH(slow_returning)
{
    EMIT(TOPIC_RETURN, .action = EVENT_RETURN, .thread = self, .value = (uint32_t)(pc->a ? frame[pc->b] : pc->k).i);
    return ONWARD;
}

static Position return_from(Slot *frame, Slot result)
{
    Step back = return_value(NULL, frame, NULL, 0, NULL, 0, 0, PLAIN, false, result);
    return (Position){back.pc, back.frame};
}

static Slot call_synchronized_native(Thread *self, const Method *method, Slot *frame, uint32_t number)
{
    lock_enter(self, method_is_static(method) ? method->owner->mirror : &frame[0].ref, number);
    Slot result = method->native(self, frame);
    lock_exit_all(self, number);
    return result;
}

SLOW_PATH(slow_native)
{
    const Method *method = pc->k.pointer;
    Slot result =
        UNLIKELY(method->access & ACC_SYNCHRONIZED)
            ? call_synchronized_native(self, method, frame, frame_number(self, frame, site_of(pc)->region->stack_base))
            : method->native(self, frame);
    object_publish(); /* A native may have filled in a string or a clone, as a constructor would. */
    return has_failed(self) ? FAILED : return_from(frame, result);
}

bool bypass_tries(Thread *self, Instruction *pc, Slot *frame)
{
    execution_of(self)->instruction = pc; /* For whoever watches its accesses. */
    execution_of(self)->frame = frame;
    return ((const Method *)pc->k.pointer)->bypass(frame, &frame[pc->a]);
}

SLOW_PATH(slow_forward)
{
    ForwardingMethod *forwarder = pc->k.pointer;
    Method *target = forwarder->forward(self, &forwarder->method, frame);
    return target ? (Position){method_entry(target), frame} : FAILED;
}

SLOW_PATH(slow_reject)
{
    const Method *method = pc->k.pointer;
    SCOPED_TEXT(name);
    method_print(&name, method);
    if (method->access & ACC_ABSTRACT)
        fail(self, LANG(AbstractMethodError), "'%s'", name.chars);
    else
        fail(self, LANG(VerifyError), "'%s' is unsound, or needs more than %d locals and stack slots together",
             name.chars, MOST_FRAME_SLOTS - SCRATCH_SLOTS);
    return FAILED;
}

static bool has_room_to_call(Thread *self, const Slot *head)
{
    safepoint_poll(self);
    return (uintptr_t)head < self->stack_limit || fail(self, LANG(StackOverflowError), NULL);
}

SLOW_PATH(slow_check_depth) { return has_room_to_call(self, &frame[pc->a]) ? ONWARD : FAILED; }

/* Serves every call op, and a `resolve` that is standing in for one. */
SLOW_PATH(slow_call)
{
    if (!has_room_to_call(self, &frame[pc->a]))
        return FAILED;
    Op op = site_of(pc)->op;
    bool is_virtual = op >= OP_virtual_1 && op <= OP_virtual_many;
    bool is_long = call_is_long(op);
    Method *method = is_long ? ((LongCall *)pc->k.pointer)->method.pointer : pc->k.pointer;
    Method *target = is_virtual ? select_for_receiver(self, frame[pc->b].ref, method) : method;
    if (target == NULL)
        return FAILED;
    Slot *callee = push_frame(pc, frame, NULL, 0, self, 0, 0, PLAIN, false, method->argument_count, is_long);
    return (Position){method_entry(target), callee};
}

/* Makes the call from C, since the op's `a` may be any slot, and so is no place for the callee's frame. */
SLOW_PATH(slow_intrinsic)
{
    enum { MOST_ARGUMENTS = 5 };
    bool is_long = call_is_long(site_of(pc)->op);
    const LongCall *long_call = pc->k.pointer;
    Method *method = is_long ? long_call->method.pointer : pc->k.pointer;
    if (site_of(pc)->region->method == method) /* The call has been made: go on past the `return`, to the bytecode. */
        return (Position){pc + 2, frame};
    const uint16_t *slots = is_long ? long_call->slots : (const uint16_t[MOST_ARGUMENTS]){pc->b, pc->c, pc->d};
    Slot arguments[MOST_ARGUMENTS];
    for (int i = 0; i < method->argument_count; i++)
        arguments[i] = frame[slots[i]];
    Slot result = invoke(self, method, arguments);
    if (has_failed(self))
        return FAILED;
    if (descriptor_result(method->descriptor)[0] != 'V')
        frame[pc->a] = result;
    return ONWARD;
}

SLOW_PATH(slow_athrow)
{
    if (frame[pc->b].ref == 0)
        fail_null(self);
    else
        fail_with(self, frame[pc->b].ref);
    return FAILED;
}

SLOW_PATH(slow_divide_by_zero)
{
    fail(self, LANG(ArithmeticException), "/ by zero");
    return FAILED;
}
