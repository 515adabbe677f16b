/* slow_paths.h - what an op does when its step cannot finish: resolve, allocate, block or throw.
 *
 * Rare work is kept out of the steps so that handlers stay small and need save no registers. A *slow path* is an
 * ordinary function. The thread's position is saved before it starts, so it may collect, or walk the stack.
 *
 * It returns where to go on: ONWARD if it has done the op's work, AGAIN if it has only cleared the way for the step,
 * or FAILED, and then the exception is thrown at this instruction. ops.def says which op has which slow path. */
#pragma once

#include "interpreter/execute/unwind.h"

/* clang-format off */
#define SLOW_PATHS(X) \
    X(slow_warm) X(slow_announce) X(slow_native) X(slow_forward) X(slow_reject) X(slow_poll) \
    X(slow_call) X(slow_athrow) X(slow_divide_by_zero) X(slow_null_pointer) X(slow_bad_index) X(slow_aastore) \
    X(slow_new) X(slow_newarray) X(slow_multianewarray) X(slow_type_test) X(slow_checkcast) X(slow_monitorenter) \
    X(slow_monitorexit) X(slow_unlock_method) X(slow_identityhashcode) X(slow_main_ends) X(slow_access) \
    X(slow_returning) X(slow_check_receiver) X(slow_tick) X(slow_intrinsic) X(slow_check_depth)
/* clang-format on */

#define SLOW_PATH(name) Position name(Thread *self, Instruction *pc, Slot *frame)
#define X(name) SLOW_PATH(name);
SLOW_PATHS(X)
#undef X

#define AGAIN ((Position){pc, frame})
#define ONWARD ((Position){pc + 1, frame})
#define FAILED ((Position){NULL, NULL})

/* Resolves the instruction's constant and returns the op to run on it now; OP_resolve if that fails. The instruction
 * keeps that op for good, unless a class is still being initialised and other threads must wait for it. */
Op slow_resolve(Thread *self, Instruction *pc);
