/* handlers.c - the interpreter's loop, which is no loop.
 *
 * A *handler* is the function that runs an instruction. It ends by calling the next instruction's handler, and since
 * that is the last thing it does, the compiler makes the call a jump (a tail call). The parameters stay in registers,
 * and each handler's own jump gives the processor a place to learn what usually follows.
 *
 * Macros make one handler of each row of ops.def, and one of each run of ops in fusions.def. For monitorenter, less
 * what the compiler folds away:
 *
 *     static void run_OP_monitorenter(Instruction *pc, Slot *frame, ...)
 *     {
 *         Step step = step_monitorenter(pc, frame, ...);
 *         if (step.outcome == GOES_SLOW)
 *             return via_slow_monitorenter(pc, frame, ...);
 *         pc++;
 *         return pc->run(pc, frame, ...);
 *     }
 *
 * The tail calls must be jumps, so this file is always optimised, and no handler takes the address of a local. */
#include "interpreter/execute/handlers.h"

#include "interpreter/execute/slow_paths.h"
#include "interpreter/execute/steps/hash.h"
#include "interpreter/execute/steps/intrinsics.h"
#include "interpreter/execute/steps/lightweight_locks.h"
#include "interpreter/execute/steps/locks.h"
#include "interpreter/execute/steps/memory.h"
#include "interpreter/execute/steps/objects.h"
#include "interpreter/execute/steps/references.h"

#if __has_attribute(musttail)
#define TAIL_CALL __attribute__((musttail)) return
#else
#define TAIL_CALL return
#endif

ALWAYS_INLINE Handler handler_of(Instruction *pc) { return atomic_load_explicit(&pc->run, memory_order_acquire); }

#ifndef DISPATCH /* The build for browsers has its own. */
#define DISPATCH(next, in_frame) TAIL_CALL handler_of(next)(HANDLER_ARGUMENTS(next, in_frame))
#endif

/* The way into each slow path and back: save the position, call it, and go on where it says or at a catch block.
 * Meanwhile `latest` lies in its slot, where the slow path and the collector look for it. */
#define X(name)                                                          \
    __attribute__((noinline)) static void via_##name(HANDLER_PARAMETERS) \
    {                                                                    \
        execution_of(self)->instruction = pc;                            \
        execution_of(self)->frame = frame;                               \
        if (site_of(pc)->latest_slot != NO_SLOT)                         \
            frame[site_of(pc)->latest_slot].bits = latest;               \
        Position next = name(self, pc, frame);                           \
        if (UNLIKELY(next.pc == NULL))                                   \
            next = unwind(self);                                         \
        if (site_of(next.pc)->latest_slot != NO_SLOT)                    \
            latest = next.frame[site_of(next.pc)->latest_slot].bits;     \
        DISPATCH(next.pc, next.frame);                                   \
    }
SLOW_PATHS(X)
#undef X

__attribute__((noinline)) static void via_slow_resolve(HANDLER_PARAMETERS)
{
    execution_of(self)->instruction = pc;
    execution_of(self)->frame = frame;
    Op op = slow_resolve(self, pc);
    if (op != OP_resolve)
        TAIL_CALL handlers.single[op](HANDLER_ARGUMENTS(pc, frame));
    Position next = unwind(self);
    DISPATCH(next.pc, next.frame);
}

static void via_no_slow_path(HANDLER_PARAMETERS) { __builtin_unreachable(); }

#define OP(op, slots, step, slow_path) static const Handler slow_path_of_##op = via_##slow_path;
#include "interpreter/translate/ops.def"
#undef OP

#ifdef MARKVM_COUNT_OPS
#define COUNT(outcome) op_counts_note(pc, (outcome) == GOES_ON)
#else
#define COUNT(outcome)
#endif

/* A fusion makes the same accesses as its steps, so ThreadSanitizer is spared the long compilation. */
#if defined(MARKVM_COUNT_OPS) || THREAD_SANITIZER
#define FUSIONS "/dev/null"
#else
#define FUSIONS "interpreter/execute/fusions.def"
#endif

/* Does one step, and leaves the handler unless the next instruction follows. */
#define RUN(op, its_step, variant)                                                  \
    {                                                                               \
        Step step = its_step(HANDLER_ARGUMENTS(pc, frame), variant, needs_barrier); \
        COUNT(step.outcome);                                                        \
        if (step.outcome == GOES_SLOW)                                              \
            TAIL_CALL slow_path_of_##op(HANDLER_ARGUMENTS(pc, frame));              \
        latest = step.latest;                                                       \
        latest_double = step.latest_double;                                         \
        earlier_double = step.earlier_double;                                       \
        if (step.outcome == GOES_TO)                                                \
            DISPATCH(step.pc, step.frame);                                          \
        pc++;                                                                       \
    }

/* Each handler has a twin that runs the write barrier. The tables below name only the twins that store a reference,
 * and the compiler drops the rest. */
#define ONE_HANDLER(function, with_barrier, steps) \
    static void function(HANDLER_PARAMETERS)       \
    {                                              \
        const bool needs_barrier = with_barrier;   \
        steps DISPATCH(pc, frame);                 \
    }
#define HANDLER(name, steps) ONE_HANDLER(run_##name, false, steps) ONE_HANDLER(run_with_barrier_##name, true, steps)
#define STORES_REFERENCE(op) ((op) == OP_put_reference || (op) == OP_aastore)

#define OP(op, slots, step, slow_path) HANDLER(op, RUN(op, step, PLAIN))
#include "interpreter/translate/ops.def"
#undef OP

/* A fusion's row lists its steps as X(op, variant) X(op, variant) ... It leaves off the prefixes, so a search for
 * an op's full name is not drowned in fusions. */
#define X(op, variant) RUN(OP_##op, step_##op, variant)
#define FUSION(name, steps) HANDLER(name, steps)
#include FUSIONS
#undef FUSION
#undef X

static const Handler single_handlers[] = {
#define OP(op, slots, step, slow_path) run_##op,
#include "interpreter/translate/ops.def"
#undef OP
};

static const Handler single_handlers_with_barrier[] = {
#define OP(op, slots, step, slow_path) STORES_REFERENCE(op) ? run_with_barrier_##op : run_##op,
#include "interpreter/translate/ops.def"
#undef OP
};

static const Fusion fusions[] = {
#define X(op, variant) OP_AND_VARIANT(OP_##op, variant),
#define FUSION(name, steps) {{steps}},
#include FUSIONS
#undef FUSION
#undef X
};

static const Handler fused_handlers[] = {
#define FUSION(name, steps) run_##name,
#include FUSIONS
#undef FUSION
};

static const Handler fused_handlers_with_barrier[] = {
#define X(op, variant) || STORES_REFERENCE(OP_##op)
#define FUSION(name, steps) (false steps) ? run_with_barrier_##name : run_##name,
#include FUSIONS
#undef FUSION
#undef X
};

HandlerSet handlers_for(bool needs_barrier)
{
    return (HandlerSet){.single = needs_barrier ? single_handlers_with_barrier : single_handlers,
                        .fused = needs_barrier ? fused_handlers_with_barrier : fused_handlers,
                        .fusions = fusions,
                        .fusion_count = COUNT_OF(fusions)};
}
