/* content_hash.h - the hash that String.hashCode and Arrays.hashCode share: for each element, hash = 31 * hash + it. */
#pragma once

#include <stdint.h>

/* For elements of any integer type. Four steps are taken as one, so that fewer of the products wait for each other. */
#define CONTENT_HASH(start, elements, count)                                                                           \
    ({                                                                                                                 \
        uint32_t sum = (start);                                                                                        \
        __auto_type next = (elements);                                                                                 \
        int32_t left = (count);                                                                                        \
        for (; left >= 4; left -= 4, next += 4)                                                                        \
            sum = 31u * 31 * 31 * 31 * sum + (31u * 31 * 31 * next[0] + 31u * 31 * next[1] + 31u * next[2] + next[3]); \
        for (; left > 0; left--, next++)                                                                               \
            sum = 31 * sum + *next;                                                                                    \
        (int32_t) sum;                                                                                                 \
    })
