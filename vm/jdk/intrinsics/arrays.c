/* arrays.c - bypasses for java.util.Arrays. */
#include "interpreter/link/content_hash.h"
#include "vm/jdk/intrinsics/bypass.h"
#include "vm/jdk/lang/raw_access.h"

/* (array, offset, other array, offset, count, log2 of the element size) -> the index, or ~0 for "none left to try" */
BYPASS(find_mismatch)
{
    if (arguments[0].ref == 0 || arguments[2].ref == 0 || arguments[4].i < 0)
        return false;
    int shift = arguments[5].i;
    size_t size = (size_t)arguments[4].i << shift;
    size_t at = first_difference(object_bytes(arguments[0].ref) + arguments[1].j,
                                 object_bytes(arguments[2].ref) + arguments[3].j, size);
    if (accesses_are_announced()) {
        int64_t compared = (int64_t)smaller(((at >> shift) + 1) << shift, size);
        raw_access_report_read(this_thread, arguments[0].ref, arguments[1].j, compared);
        raw_access_report_read(this_thread, arguments[2].ref, arguments[3].j, compared);
    }
    return answer(result, at < size ? (int64_t)(at >> shift) : ~0);
}

/* (array) */
#define HASH(name, type)                                                     \
    BYPASS(hash_##name)                                                      \
    {                                                                        \
        int32_t count = length_of(arguments[0]);                             \
        const type *elements = range(arguments[0], 0, count, sizeof(type));  \
        announce(ACCESS_READ, arguments[0], 0, count);                       \
        return elements && answer(result, CONTENT_HASH(1, elements, count)); \
    }

HASH(bytes, int8_t)
HASH(chars, uint16_t)
HASH(shorts, int16_t)
HASH(ints, int32_t)

/* (array, start, end, value), and (array, value) */
#define FILL(name, type)                                                                             \
    BYPASS(fill_range_##name)                                                                        \
    {                                                                                                \
        int64_t count = (int64_t)arguments[2].i - arguments[1].i;                                    \
        type *elements = range(arguments[0], arguments[1].i, count, sizeof(type));                   \
        type value = (type)arguments[3].bits;                                                        \
        if (elements == NULL)                                                                        \
            return false;                                                                            \
        for (int64_t i = 0; i < count; i++)                                                          \
            elements[i] = value;                                                                     \
        announce(ACCESS_WRITE, arguments[0], arguments[1].i, count);                                 \
        return true;                                                                                 \
    }                                                                                                \
    BYPASS(fill_##name)                                                                              \
    {                                                                                                \
        Slot whole[] = {arguments[0], slot_int(0), slot_int(length_of(arguments[0])), arguments[1]}; \
        return fill_range_##name(whole, result);                                                     \
    }

FILL(1, uint8_t)
FILL(2, uint16_t)
FILL(4, uint32_t)
FILL(8, uint64_t)

#define ARRAYS "java/util/Arrays"

/* clang-format off */
#define FILL_ROWS(letter, size)                                   \
    {ARRAYS, "fill([" letter letter ")V", .bypass = fill_##size}, \
    {ARRAYS, "fill([" letter "II" letter ")V", .bypass = fill_range_##size}
/* clang-format on */

const NativeBinding jdk_arrays_natives[] = {
    {"jdk/internal/util/ArraysSupport", "vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)I",
     .bypass = find_mismatch},
    {ARRAYS, "hashCode([B)I", .bypass = hash_bytes},
    {ARRAYS, "hashCode([C)I", .bypass = hash_chars},
    {ARRAYS, "hashCode([S)I", .bypass = hash_shorts},
    {ARRAYS, "hashCode([I)I", .bypass = hash_ints},
    FILL_ROWS("Z", 1),
    FILL_ROWS("B", 1),
    FILL_ROWS("C", 2),
    FILL_ROWS("S", 2),
    FILL_ROWS("I", 4),
    FILL_ROWS("F", 4),
    FILL_ROWS("J", 8),
    FILL_ROWS("D", 8),
    {0},
};
