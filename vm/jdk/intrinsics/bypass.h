/* bypass.h - quicker ways to do what a few hot methods of the library do in bytecode.
 *
 * A *bypass* takes only the ordinary case. Given anything else it declines, and the bytecode runs and throws.
 * It never collects. Once it has succeeded, it announces what it did to arrays that may be the program's own. */
#pragma once

#include "interpreter/execute/fault.h"
#include "interpreter/link/access.h"
#include "vm/jdk/support.h"

/* The elements [start, start + count), or NULL if the array has no such range. */
static inline void *range(Slot array, int64_t start, int64_t count, size_t element_size)
{
    if (array.ref == 0 || start < 0 || count < 0 || start + count > array_length(array.ref))
        return NULL;
    return object_bytes(array.ref) + layout_array_base(&header, (unsigned)element_size) + (size_t)start * element_size;
}

/* The same for a byte[] that holds UTF-16, counting in chars. */
static inline uint16_t *utf16_range(Slot bytes, int64_t start, int64_t count)
{
    return range(bytes, 2 * start, 2 * count, 1);
}

static inline int32_t length_of(Slot array) { return array.ref ? array_length(array.ref) : 0; }

static inline bool answer(Slot *result, int64_t value)
{
    *result = slot_int((int32_t)value);
    return true;
}

static inline void announce(AccessKind kind, Slot array, int64_t start, int64_t count)
{
    if (accesses_are_announced() && count > 0) {
        Access run = access_to_elements(array.ref, (int32_t)start, (int32_t)count, kind);
        access_report(this_thread, &run);
    }
}

/* `size` if there is none. */
static inline size_t first_difference(const void *one, const void *other, size_t size)
{
    enum {
        STRIDE = 256
    }; /* memcmp is the quickest at passing over what is equal, but does not say where it stopped. */
    const uint8_t *a = one, *b = other;
    size_t at = 0;
    while (at + STRIDE <= size && memcmp(a + at, b + at, STRIDE) == 0)
        at += STRIDE;
    while (at + sizeof(uint64_t) <= size && memcmp(a + at, b + at, sizeof(uint64_t)) == 0)
        at += sizeof(uint64_t);
    while (at < size && a[at] == b[at])
        at++;
    return at;
}

/* The least `i` below `count` for which `test` holds, or else `count`. A loop that may stop anywhere takes one element
 * at a time. So this first tests whole blocks, which the compiler does with vector instructions. */
#define FIRST_INDEX_WHERE(i, count, test)                    \
    ({                                                       \
        enum { BLOCK = 32 };                                 \
        int64_t first = 0;                                   \
        for (; first + BLOCK <= (count); first += BLOCK) {   \
            uint8_t any = 0;                                 \
            for (int64_t i = first; i < first + BLOCK; i++)  \
                any |= (test) ? UINT8_MAX : 0;               \
            if (any)                                         \
                break;                                       \
        }                                                    \
        for (int64_t i = first; i < (count) && !(test); i++) \
            first++;                                         \
        first;                                               \
    })
