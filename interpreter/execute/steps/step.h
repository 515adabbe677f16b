/* step.h - the vocabulary in which each op's meaning is written, once, as a *step*.
 *
 * A step is a small inline function. It reads its operands (A, B, C, K), does the op's common case, and answers with
 * what comes next: the following instruction (NEXT, RESULT), another one (GO_TO), or the op's slow path (SLOW).
 * It does not jump there itself. That is why handlers.c can put one step in a handler, or several in a row.
 *
 * Invariant: a step never blocks, collects or throws, so a Ref is good throughout it. One that answers SLOW has
 * changed nothing, so its slow path can start afresh. */
#pragma once

#include "interpreter/translate/body.h"

typedef struct {
    enum { GOES_ON, GOES_TO, GOES_SLOW } outcome;
    uint64_t latest;
    double latest_double, earlier_double;
    Instruction *pc; /* This and the frame: for GOES_TO only. */
    Slot *frame;
} Step;

/* `variant` and `needs_barrier` (gc/store.h) are constants wherever a step is inlined. */
#define STEP_PARAMETERS HANDLER_PARAMETERS, Variant variant, bool needs_barrier
#define HANDLER_ARGUMENTS(at, in_frame) at, in_frame, heap, latest, self, latest_double, earlier_double
#define STEP_ARGUMENTS HANDLER_ARGUMENTS(pc, frame), variant, needs_barrier
#define STEP(name) ALWAYS_INLINE Step name(STEP_PARAMETERS)
/* For an op whose slow path does all the work. */
#define ALWAYS_SLOW(name) \
    STEP(name) { return SLOW; }

/* The operands: the slots that the instruction names, and its constant. The variant says which of them are to be had
 * from a machine register instead (translate/registers.h). */
#define OPERAND(slot, source)                                        \
    ((source) == FROM_LATEST           ? (Slot){latest}              \
     : (source) == FROM_LATEST_DOUBLE  ? slot_double(latest_double)  \
     : (source) == FROM_EARLIER_DOUBLE ? slot_double(earlier_double) \
                                       : frame[slot])
#define A OPERAND(pc->a, SOURCE_IN(variant, DIGIT_OF_A))
#define B OPERAND(pc->b, SOURCE_IN(variant, DIGIT_OF_B))
#define C OPERAND(pc->c, SOURCE_IN(variant, DIGIT_OF_C))
#define D frame[pc->d]
#define K pc->k

/* The answers. */
#define NEXT ((Step){GOES_ON, latest, latest_double, earlier_double})
#define THEN_NEXT(effect) (effect, NEXT)
#define RESULT(value) give_result(STEP_ARGUMENTS, value)
#define DOUBLE_RESULT(value) give_double(STEP_ARGUMENTS, value)
#define GO_TO(instruction, in_frame) ((Step){GOES_TO, latest, latest_double, earlier_double, instruction, in_frame})
#define SLOW ((Step){GOES_SLOW})

ALWAYS_INLINE Step give_result(STEP_PARAMETERS, Slot value)
{
    if (!(variant & UNSTORED))
        frame[pc->a] = value;
    return (Step){GOES_ON, value.bits, latest_double, earlier_double};
}

ALWAYS_INLINE Step give_double(STEP_PARAMETERS, double value)
{
    if (!(variant & UNSTORED))
        frame[pc->a].d = value;
    return (Step){GOES_ON, latest, value, latest_double};
}

/* Where an object's header ends. The heap's first page is all zeros, so null has class 0 and length 0. */
#define BODY(ref) (heap + object_place(ref))
#define CLASS_ID(ref) class_id_before(BODY(ref))
/* Quicker than comparing ids: the header's last four bytes may differ from the Shape's only below the class's bits. */
#define IS_OF_CLASS(ref, class_word) ((LOAD(uint32_t, BODY(ref) - 4) ^ (class_word)) <= header_masks.below_class)

/* A program may race on its own fields. Relaxed atomics make that defined in C, and cost nothing. */
#define LOAD(type, address) atomic_load_explicit((const _Atomic type *)(address), memory_order_relaxed)
#define STORE(type, address, value) \
    atomic_store_explicit((_Atomic type *)(address), (type)(value), memory_order_relaxed)

/* GCC takes an atomic double through an integer register, which is slow. Java lets a plain double tear (JLS 17.7). */
#if THREAD_SANITIZER
#define LOAD_DOUBLE(address) LOAD(double, address)
#define STORE_DOUBLE(address, value) STORE(double, address, value)
#else
#define LOAD_DOUBLE(address) (*(const volatile double *)(address))
#define STORE_DOUBLE(address, value) (*(volatile double *)(address) = (value))
#endif

/* True if the thread should stop, or if `frame` lies past the end of its stack. */
#define MUST_POLL(frame) UNLIKELY((uintptr_t)(frame) >= atomic_load_explicit(&self->poll_limit, memory_order_relaxed))
