/* memory.h - intrinsics for a library's raw access to memory, on which its atomics and its buffers rest.
 * Their arguments are (any receiver, an object, an offset, values...). With no object, the offset is an address. */
#pragma once

#include "interpreter/execute/fault.h"
#include "interpreter/execute/steps/step.h"

#define HIGHEST_ADDRESS (UINT64_MAX >> 8)

/* NULL if the offset is neither a place in the object nor an address. The native method then decides: it may be wrong,
 * or stand for a static field. An address may still fault, and the exception needs the thread's position. */
ALWAYS_INLINE void *raw_place(STEP_PARAMETERS, Slot object, Slot offset)
{
    if (LIKELY(object.ref != 0))
        return LIKELY(offset.bits <= UINT32_MAX) ? object_bytes(object.ref) + offset.bits : NULL;
    execution_of(self)->instruction = pc;
    execution_of(self)->frame = frame;
    atomic_signal_fence(memory_order_seq_cst);
    return offset.bits < NEVER_MAPPED_BYTES || offset.bits > HIGHEST_ADDRESS ? NULL : offset.pointer;
}

#define ARGUMENT(index) frame[((const LongCall *)K.pointer)->slots[index]]
#define IS_ALIGNED(place) ((uintptr_t)(place) % sizeof *(place) == 0)

/* An aligned read is ordered as a volatile one, which it may be. An unaligned one never is. */
#define RAW_GET(name, type, make)                                                                                  \
    STEP(name)                                                                                                     \
    {                                                                                                              \
        const type *place = raw_place(STEP_ARGUMENTS, C, D);                                                       \
        if (place == NULL)                                                                                         \
            return SLOW;                                                                                           \
        if (IS_ALIGNED(place))                                                                                     \
            return RESULT(make(*(const _Atomic type *)place));                                                     \
        return RESULT(make(((const struct __attribute__((packed)) { type value; } *)(const void *)place)->value)); \
    }

RAW_GET(step_raw_get_byte, int8_t, slot_int)
RAW_GET(step_raw_get_char, uint16_t, slot_int)
RAW_GET(step_raw_get_short, int16_t, slot_int)
RAW_GET(step_raw_get_4, int32_t, slot_int)
RAW_GET(step_raw_get_8, int64_t, slot_long)

/* (..., value). Only for a write that is not volatile. */
#define RAW_PUT(name, type)                                                                         \
    STEP(name)                                                                                      \
    {                                                                                               \
        type *place = raw_place(STEP_ARGUMENTS, ARGUMENT(1), ARGUMENT(2));                          \
        if (place == NULL)                                                                          \
            return SLOW;                                                                            \
        if (IS_ALIGNED(place))                                                                      \
            atomic_store_explicit((_Atomic type *)place, (type)ARGUMENT(3).bits, WORD_STORE_ORDER); \
        else                                                                                        \
            memcpy((char *)place, &ARGUMENT(3), sizeof(type));                                      \
        return NEXT;                                                                                \
    }

RAW_PUT(step_raw_put_1, int8_t)
RAW_PUT(step_raw_put_2, int16_t)
RAW_PUT(step_raw_put_4, int32_t)
RAW_PUT(step_raw_put_8, int64_t)

/* (..., expected, wanted) -> whether it was as expected */
#define RAW_SWAP(name, type, member)                                                                          \
    STEP(name)                                                                                                \
    {                                                                                                         \
        type *place = raw_place(STEP_ARGUMENTS, ARGUMENT(1), ARGUMENT(2));                                    \
        if (place == NULL || !IS_ALIGNED(place))                                                              \
            return SLOW;                                                                                      \
        return RESULT(slot_int(__sync_bool_compare_and_swap(place, ARGUMENT(3).member, ARGUMENT(4).member))); \
    }

RAW_SWAP(step_raw_swap_4, int32_t, i)
RAW_SWAP(step_raw_swap_8, int64_t, j)
