/* arrays.c - bypasses for Arrays.hashCode. */
#include "interpreter/link/content_hash.h"
#include "vm/jdk/intrinsics/bypass.h"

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

#define ARRAYS "java/util/Arrays"

const NativeBinding jdk_arrays_natives[] = {
    {ARRAYS, "hashCode([B)I", .bypass = hash_bytes},
    {ARRAYS, "hashCode([C)I", .bypass = hash_chars},
    {ARRAYS, "hashCode([S)I", .bypass = hash_shorts},
    {ARRAYS, "hashCode([I)I", .bypass = hash_ints},
    {0},
};
