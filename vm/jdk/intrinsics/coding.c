/* coding.c - bypasses that turn text from one form into another: Latin-1, UTF-16, ASCII and UTF-8. */
#include "interpreter/link/build.h"
#include "runtime/support/unicode.h"
#include "vm/jdk/intrinsics/bypass.h"

enum { LAST_ASCII = 0x7f };

/* UTF-16 comes in a char[] or in a string's byte[]. */
static int elements_per_char(Slot array) { return 2 / object_shape(array.ref)->element_size; }

static uint16_t *chars_in(Slot array, int64_t start, int64_t count)
{
    return array.ref && elements_per_char(array) == 2 ? utf16_range(array, start, count)
                                                      : range(array, start, count, 2);
}

static void announce_chars(AccessKind kind, Slot array, int64_t start, int64_t count)
{
    announce(kind, array, start * elements_per_char(array), count * elements_per_char(array));
}

/* (bytes, start, chars, start, count) */
BYPASS(widen)
{
    int32_t count = arguments[4].i;
    const uint8_t *bytes = range(arguments[0], arguments[1].i, count, 1);
    uint16_t *chars = chars_in(arguments[2], arguments[3].i, count);
    if (bytes == NULL || chars == NULL)
        return false;
    for (int32_t i = 0; i < count; i++)
        chars[i] = bytes[i];
    announce(ACCESS_READ, arguments[0], arguments[1].i, count);
    announce_chars(ACCESS_WRITE, arguments[2], arguments[3].i, count);
    return true;
}

/* (chars, start, bytes, start, count) -> how many were copied before the first above `last` */
static bool narrow(const Slot *arguments, uint16_t last, bool may_stop_early, Slot *result)
{
    int32_t count = arguments[4].i;
    const uint16_t *chars = chars_in(arguments[0], arguments[1].i, count);
    uint8_t *bytes = range(arguments[2], arguments[3].i, count, 1);
    if (chars == NULL || bytes == NULL)
        return false;
    int64_t fitting = FIRST_INDEX_WHERE(i, count, chars[i] > last);
    if (fitting < count && !may_stop_early)
        return false;
    for (int64_t i = 0; i < fitting; i++)
        bytes[i] = (uint8_t)chars[i];
    announce_chars(ACCESS_READ, arguments[0], arguments[1].i, fitting + (fitting < count));
    announce(ACCESS_WRITE, arguments[2], arguments[3].i, fitting);
    return answer(result, fitting);
}

/* The JDK's versions differ on what this returns if a character does not fit. */
BYPASS(narrow_to_latin1) { return narrow(arguments, UINT8_MAX, false, result); }

BYPASS(narrow_to_ascii) { return narrow(arguments, LAST_ASCII, true, result); }

/* (UTF-16 bytes, start, end, chars, start) */
BYPASS(copy_chars)
{
    int64_t count = (int64_t)arguments[2].i - arguments[1].i;
    const uint16_t *from = utf16_range(arguments[0], arguments[1].i, count);
    uint16_t *to = range(arguments[3], arguments[4].i, count, 2);
    if (from == NULL || to == NULL)
        return false;
    memcpy(to, from, 2 * (size_t)count);
    announce_chars(ACCESS_READ, arguments[0], arguments[1].i, count);
    announce(ACCESS_WRITE, arguments[3], arguments[4].i, count);
    return true;
}

static int64_t leading_ascii(const uint8_t *bytes, int64_t count)
{
    return FIRST_INDEX_WHERE(i, count, bytes[i] > LAST_ASCII);
}

/* (bytes, start, count) -> how many of them are ASCII before the first that is not */
BYPASS(count_ascii)
{
    const uint8_t *bytes = range(arguments[0], arguments[1].i, arguments[2].i, 1);
    return bytes && answer(result, leading_ascii(bytes, arguments[2].i));
}

BYPASS(has_non_ascii) { return count_ascii(arguments, result) && answer(result, result->i < arguments[2].i); }

/* (bytes, start, end, UTF-16 bytes, start, whether to replace what is broken) -> the end of the UTF-16.
 * No character takes more chars than it took bytes. The library has its own rules for broken text. */
BYPASS(decode_utf8)
{
    int64_t size = (int64_t)arguments[2].i - arguments[1].i, count = 0;
    const uint8_t *bytes = range(arguments[0], arguments[1].i, size, 1);
    uint16_t *chars = utf16_range(arguments[3], arguments[4].i, size);
    if (bytes == NULL || chars == NULL)
        return false;
    for (const uint8_t *at = bytes, *end = bytes + size; at < end;) {
        CodePoint character = *at;
        at += character <= LAST_ASCII ? 1 : unicode_read_utf8(at, end, &character);
        if (character == REPLACEMENT_CHARACTER)
            return false;
        count += (int64_t)unicode_write_utf16(character, chars + count);
    }
    announce(ACCESS_READ, arguments[0], arguments[1].i, size);
    return answer(result, arguments[4].i + count);
}

/* Writes a string's bytes as UTF-8 to `out`, or if that is NULL only measures them. Half of a surrogate pair becomes
 * a question mark, and `*first_broken` is the index of the first such char, if it was negative before. */
static size_t write_utf8(Ref bytes, int coder, uint8_t *out, int32_t *first_broken)
{
    const uint8_t *latin1 = ARRAY_ELEMENTS(uint8_t, bytes);
    const uint16_t *utf16 = (const uint16_t *)latin1;
    size_t size = 0;
    for (size_t at = 0, count = (size_t)array_length(bytes) >> coder; at < count;) {
        CodePoint character = coder == CODER_LATIN1 ? latin1[at] : utf16[at];
        size_t taken = character <= UINT8_MAX ? 1 : unicode_read_utf16(utf16 + at, count - at, &character);
        if (taken == 0) {
            *first_broken = *first_broken < 0 ? (int32_t)at : *first_broken;
            character = '?';
            taken = 1;
        }
        uint8_t unwanted[4], *place = out ? out + size : unwanted;
        *place = (uint8_t)character;
        size += character <= LAST_ASCII ? 1 : unicode_write_utf8(character, place);
        at += taken;
    }
    return size;
}

static Ref new_bytes(Thread *self, size_t size)
{
    return array_new(self, class_primitive_array('B'), (int32_t)smaller(size, INT32_MAX));
}

/* (coder, a string's bytes, whether to replace what is broken). This one allocates, so it is a native. It makes the
 * same arrays as the bytecode: one with room for the worst case, and then one that fits. */
NATIVE(encode_utf8)
{
    Handle text = &arguments[1].ref;
    int coder = arguments[0].i;
    int32_t length = array_length(*text) >> coder, first_broken = -1;
    if (coder == CODER_LATIN1 && leading_ascii(ARRAY_ELEMENTS(uint8_t, *text), length) == length)
        return slot_ref(object_clone(self, text));
    size_t room = (size_t)length * (coder == CODER_LATIN1 ? 2 : 3);
    HANDLE(roomy, new_bytes(self, room <= INT32_MAX ? room : write_utf8(*text, coder, NULL, &first_broken)));
    if (*roomy == 0)
        return SLOT_VOID;
    size_t size = write_utf8(*text, coder, ARRAY_ELEMENTS(uint8_t, *roomy), &first_broken);
    if (first_broken >= 0 && !arguments[2].i)
        return jdk_call(self, LANG(String), "throwUnmappable", "(I)V", first_broken);
    if (size == (size_t)array_length(*roomy))
        return slot_ref(*roomy);
    Ref fitting = new_bytes(self, size);
    if (fitting != 0)
        memcpy(ARRAY_ELEMENTS(uint8_t, fitting), ARRAY_ELEMENTS(uint8_t, *roomy), size);
    return slot_ref(fitting);
}

const NativeBinding jdk_coding_natives[] = {
    {LANG(StringLatin1), "inflate([BI[CII)V", .bypass = widen},
    {LANG(StringLatin1), "inflate([BI[BII)V", .bypass = widen},
    {LANG(StringUTF16), "compress([CI[BII)I", .bypass = narrow_to_latin1},
    {LANG(StringUTF16), "compress([BI[BII)I", .bypass = narrow_to_latin1},
    {LANG(StringUTF16), "getChars([BII[CI)V", .bypass = copy_chars},
    {LANG(StringCoding), "implEncodeAsciiArray([CI[BII)I", .bypass = narrow_to_ascii},
    {LANG(StringCoding), "countPositives([BII)I", .bypass = count_ascii},
    {LANG(StringCoding), "hasNegatives([BII)Z", .bypass = has_non_ascii},
    {LANG(String), "decodeUTF8_UTF16([BII[BIZ)I", .bypass = decode_utf8},
    {LANG(String), "encodeUTF8(B[BZ)[B", encode_utf8},
    {0},
};
