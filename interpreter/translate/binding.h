/* binding.h - which op a bytecode becomes once its constant is resolved.
 * The translator asks first. If it is too early, it leaves a `resolve`, which resolves and asks again when it runs. */
#pragma once

#include "interpreter/classfile/bytecode.h"
#include "interpreter/translate/code.h"

typedef struct {
    Op op;                /* OP_resolve if the constant is not resolved. For a call, OP_call_0 or OP_virtual_1. */
    Slot k;               /* For a call, the Method. */
    Class *must_be_ready; /* The binding holds for every thread only once this class is initialised. */
} Binding;

/* Resolves nothing. A member of the wrong sort gives OP_resolve too, and then `*objection`, if given, says why. */
Binding binding_of(const Method *method, const Bytecode *bytecode, const char **objection);

static inline bool binding_is_lasting(Binding binding)
{
    return binding.op != OP_resolve &&
           (binding.must_be_ready == NULL || binding.must_be_ready->state == CLASS_INITIALISED);
}

/* The call op of that family for so many arguments. */
Op call_op(Op family, int argument_count);
/* Whether k points to a LongCall. The raw puts and swaps are the only intrinsics with so many arguments. */
static inline bool call_is_long(Op op)
{
    return (op >= OP_call_4 && op <= OP_call_many) || (op >= OP_virtual_4 && op <= OP_virtual_many) ||
           op >= OP_raw_put_1;
}
