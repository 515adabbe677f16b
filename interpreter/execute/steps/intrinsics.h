/* intrinsics.h - steps that do the work of a small library method. The library decides which (Method.intrinsic).
 * b, c and d are the arguments, and a receiver is never null. SLOW makes the real call, which throws what it must. */
#pragma once

#include "interpreter/execute/steps/arithmetic.h"
#include "interpreter/link/strings.h"

COMPUTE_DOUBLE(step_dsqrt, sqrt(B.d))
COMPUTE_DOUBLE(step_dabs, fabs(B.d))
COMPUTE(step_iabs, slot_int(B.i < 0 ? (int32_t)-B.bits : B.i))
COMPUTE(step_imin, slot_int(B.i < C.i ? B.i : C.i))
COMPUTE(step_imax, slot_int(B.i > C.i ? B.i : C.i))
COMPUTE(step_leading_zeros, slot_int(B.i ? __builtin_clz((unsigned)B.i) : 32))
COMPUTE(step_trailing_zeros, slot_int(B.i ? __builtin_ctz((unsigned)B.i) : 32))
COMPUTE(step_lleading_zeros, slot_int(B.j ? __builtin_clzll(B.bits) : 64))
COMPUTE(step_ltrailing_zeros, slot_int(B.j ? __builtin_ctzll(B.bits) : 64))
COMPUTE(step_bit_count, slot_int(__builtin_popcount((unsigned)B.i)))
COMPUTE(step_lbit_count, slot_int(__builtin_popcountll(B.bits)))
COMPUTE(step_reverse_bytes, slot_int((int32_t)__builtin_bswap32((uint32_t)B.i)))
COMPUTE(step_lreverse_bytes, slot_long((int64_t)__builtin_bswap64(B.bits)))
COMPUTE(step_current_thread, slot_ref(execution_of(self)->java_thread))

/* A string whose constructor has not finished has no bytes yet. */
STEP(step_string_length)
{
    if (UNLIKELY(string_bytes(B.ref) == 0))
        return SLOW;
    return RESULT(slot_int(string_length(B.ref)));
}

STEP(step_string_char_at)
{
    Ref bytes = string_bytes(B.ref);
    int coder = string_coder(B.ref);
    uint32_t index = (uint32_t)C.i;
    if (UNLIKELY(bytes == 0 || index >= *(uint32_t *)BODY(bytes) >> coder))
        return SLOW;
    const char *first = BODY(bytes) + sizeof(int32_t);
    return RESULT(
        slot_int(LIKELY(coder == CODER_LATIN1) ? ((const uint8_t *)first)[index] : ((const uint16_t *)first)[index]));
}

/* (bytes, index, ...): a char of a string that is kept as UTF-16. */
#define UTF16(name, access)                                                      \
    STEP(name)                                                                   \
    {                                                                            \
        if (UNLIKELY((uint32_t)C.i >= *(uint32_t *)BODY(B.ref) / 2))             \
            return SLOW;                                                         \
        char *place = BODY(B.ref) + sizeof(int32_t) + (size_t)2 * (uint32_t)C.i; \
        return access;                                                           \
    }

UTF16(step_utf16_get, INT_RESULT(LOAD(uint16_t, place)))
UTF16(step_utf16_put, THEN_NEXT(STORE(uint16_t, place, D.i)))

STEP(step_get_class)
{
    Ref mirror = *(_Atomic Ref *)class_with_id(CLASS_ID(B.ref))->mirror;
    if (UNLIKELY(mirror == 0))
        return SLOW;
    return RESULT(slot_ref(mirror));
}

/* (mirror, object). The real call teaches the class's table an answer that it lacks. */
STEP(step_is_instance)
{
    const ClassEntry *tested = C.ref != 0 ? class_table_find(&class_of_mirror(B.ref)->subtypes, CLASS_ID(C.ref)) : NULL;
    return tested != NULL || C.ref == 0 ? INT_RESULT(tested != NULL && tested->answer != NULL) : SLOW;
}

/* (index, length, ...) -> index */
STEP(step_check_index)
{
    if (UNLIKELY(B.i < 0 || B.i >= C.i))
        return SLOW;
    return RESULT(B);
}
