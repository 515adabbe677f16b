/* handlers.c - the interpreter's own handlers, with a second way to get from one to the next.
 *
 * When Chromium calls through a pointer, it fetches the callee's module from a table, and the callee needs that before
 * it can read any memory. So each handler waits for a chain of loads that starts in the one before. A `switch` of
 * direct calls has no such chain, and is much the quicker there. In Firefox it is much the slower. */
#include "interpreter/translate/code.h"

static bool uses_switch;
__attribute__((noinline)) static void switch_to_handler(HANDLER_PARAMETERS);

#define DISPATCH(next, in_frame)                                            \
    do {                                                                    \
        if (uses_switch)                                                    \
            TAIL_CALL switch_to_handler(HANDLER_ARGUMENTS(next, in_frame)); \
        TAIL_CALL handler_of(next)(HANDLER_ARGUMENTS(next, in_frame));      \
    } while (false)

#include "interpreter/execute/handlers.c" /* NOLINT(bugprone-suspicious-include): the handlers are static. */

enum {
    NO_CASE, /* For the twins that run the write barrier, and for what other files put into an instruction. */
#define OP(op, slots, step, slow_path) CASE_OF_##op,
#include "interpreter/translate/ops.def"
#undef OP
#define FUSION(name, steps) CASE_OF_##name,
#include FUSIONS
#undef FUSION
    CASE_COUNT
};

/* In WebAssembly a pointer to a function is its place in a list, which here has a few thousand entries. */
static uint16_t cases[UINT16_MAX + 1];
static uint16_t *case_of(Handler handler) { return &cases[(uint16_t)(uintptr_t)handler]; }

/* tools/web/vm/worker.js calls this in Chromium, before the VM starts. */
void host_dispatch_by_switch(void)
{
    for (int i = 0; i < CASE_COUNT - 1; i++)
        *case_of(i < OP_COUNT ? single_handlers[i] : fused_handlers[i - OP_COUNT]) = (uint16_t)(i + 1);
    uses_switch = true;
}

static void switch_to_handler(HANDLER_PARAMETERS)
{
    Handler handler = handler_of(pc);
    switch (*case_of(handler)) {
#define CASE(name)       \
    case CASE_OF_##name: \
        TAIL_CALL run_##name(HANDLER_ARGUMENTS(pc, frame));
#define OP(op, slots, step, slow_path) CASE(op)
#include "interpreter/translate/ops.def"
#define FUSION(name, steps) CASE(name)
#include FUSIONS
    default: TAIL_CALL handler(HANDLER_ARGUMENTS(pc, frame));
    }
}
