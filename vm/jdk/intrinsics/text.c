/* text.c - bypasses that compare, hash and search strings. A string's bytes are Latin-1 or UTF-16. */
#include "interpreter/link/content_hash.h"
#include "vm/jdk/intrinsics/bypass.h"

/* (bytes, other bytes) */
BYPASS(equal_bytes)
{
    int32_t length = length_of(arguments[0]);
    const void *a = range(arguments[0], 0, length, 1), *b = range(arguments[1], 0, 0, 1);
    return a && b && answer(result, length == length_of(arguments[1]) && memcmp(a, b, (size_t)length) == 0);
}

/* These three take (bytes, other bytes, length, other length). */
static size_t shared_length(const Slot *arguments) { return smaller((size_t)arguments[2].i, (size_t)arguments[3].i); }

BYPASS(compare_latin1)
{
    const uint8_t *a = range(arguments[0], 0, arguments[2].i, 1), *b = range(arguments[1], 0, arguments[3].i, 1);
    if (a == NULL || b == NULL)
        return false;
    size_t shared = shared_length(arguments), at = first_difference(a, b, shared);
    return answer(result, at < shared ? a[at] - b[at] : arguments[2].i - arguments[3].i);
}

BYPASS(compare_utf16)
{
    const uint16_t *a = utf16_range(arguments[0], 0, arguments[2].i), *b = utf16_range(arguments[1], 0, arguments[3].i);
    if (a == NULL || b == NULL)
        return false;
    size_t shared = shared_length(arguments), at = first_difference(a, b, 2 * shared) / 2;
    return answer(result, at < shared ? a[at] - b[at] : arguments[2].i - arguments[3].i);
}

BYPASS(compare_latin1_to_utf16)
{
    const uint8_t *a = range(arguments[0], 0, arguments[2].i, 1);
    const uint16_t *b = utf16_range(arguments[1], 0, arguments[3].i);
    if (a == NULL || b == NULL)
        return false;
    size_t shared = shared_length(arguments), at = 0;
    while (at < shared && a[at] == b[at])
        at++;
    return answer(result, at < shared ? a[at] - b[at] : arguments[2].i - arguments[3].i);
}

/* (bytes) */
BYPASS(hash_latin1)
{
    int32_t length = length_of(arguments[0]);
    const uint8_t *chars = range(arguments[0], 0, length, 1);
    return chars && answer(result, CONTENT_HASH(0, chars, length));
}

BYPASS(hash_utf16)
{
    int32_t length = length_of(arguments[0]) / 2;
    const uint16_t *chars = utf16_range(arguments[0], 0, length);
    return chars && answer(result, CONTENT_HASH(0, chars, length));
}

/* (bytes, character, start, end) */
BYPASS(find_latin1_char)
{
    int64_t start = arguments[2].i, count = arguments[3].i - start;
    const char *bytes = range(arguments[0], start, count, 1);
    if (bytes == NULL || (uint32_t)arguments[1].i > UINT8_MAX)
        return false;
    const char *found = memchr(bytes, arguments[1].i, (size_t)count);
    return answer(result, found ? start + (found - bytes) : -1);
}

BYPASS(find_utf16_char)
{
    int64_t start = arguments[2].i, count = arguments[3].i - start;
    const uint16_t *chars = utf16_range(arguments[0], start, count), wanted = (uint16_t)arguments[1].i;
    if (chars == NULL || wanted != arguments[1].i)
        return false;
    int64_t at = FIRST_INDEX_WHERE(i, count, chars[i] == wanted);
    return answer(result, at < count ? start + at : -1);
}

/* The rest take (bytes, length, wanted bytes, their length, start). */
BYPASS(find_latin1)
{
    int64_t start = arguments[4].i, count = arguments[1].i - start;
    const char *bytes = range(arguments[0], start, count, 1), *wanted = range(arguments[2], 0, arguments[3].i, 1);
    if (bytes == NULL || wanted == NULL || arguments[3].i == 0)
        return false;
    const char *found = memmem(bytes, (size_t)count, wanted, (size_t)arguments[3].i);
    return answer(result, found ? start + (found - bytes) : -1);
}

/* memmem knows only bytes. On the rare occasion that it finds them starting in the middle of a char, this declines. */
static bool find_in_utf16(const Slot *arguments, const uint16_t *wanted, Slot *result)
{
    int64_t start = arguments[4].i, count = arguments[1].i - start;
    const char *bytes = (const char *)utf16_range(arguments[0], start, count);
    if (bytes == NULL || wanted == NULL || arguments[3].i == 0)
        return false;
    const char *found = memmem(bytes, 2 * (size_t)count, wanted, 2 * (size_t)arguments[3].i);
    if (found == NULL)
        return answer(result, -1);
    return (found - bytes) % 2 == 0 && answer(result, start + (found - bytes) / 2);
}

BYPASS(find_utf16) { return find_in_utf16(arguments, utf16_range(arguments[2], 0, arguments[3].i), result); }

BYPASS(find_latin1_in_utf16)
{
    enum { LONGEST = 256 };
    uint16_t widened[LONGEST];
    const uint8_t *wanted = range(arguments[2], 0, arguments[3].i, 1);
    if (wanted == NULL || arguments[3].i > LONGEST)
        return false;
    for (int32_t i = 0; i < arguments[3].i; i++)
        widened[i] = wanted[i];
    return find_in_utf16(arguments, widened, result);
}

const NativeBinding jdk_text_natives[] = {
    {LANG(StringLatin1), "equals([B[B)Z", .bypass = equal_bytes},
    {LANG(StringLatin1), "compareTo([B[BII)I", .bypass = compare_latin1},
    {LANG(StringLatin1), "compareToUTF16Values([B[BII)I", .bypass = compare_latin1_to_utf16},
    {LANG(StringLatin1), "hashCode([B)I", .bypass = hash_latin1},
    {LANG(StringLatin1), "indexOfChar([BIII)I", .bypass = find_latin1_char},
    {LANG(StringLatin1), "indexOf([BI[BII)I", .bypass = find_latin1},
    {LANG(StringUTF16), "compareValues([B[BII)I", .bypass = compare_utf16},
    {LANG(StringUTF16), "hashCode([B)I", .bypass = hash_utf16},
    {LANG(StringUTF16), "indexOfChar([BIII)I", .bypass = find_utf16_char},
    {LANG(StringUTF16), "indexOfUnsafe([BI[BII)I", .bypass = find_utf16},
    {LANG(StringUTF16), "indexOfLatin1Unsafe([BI[BII)I", .bypass = find_latin1_in_utf16},
    {0},
};
