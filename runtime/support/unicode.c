#include "runtime/support/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <utf8proc.h>
#include <wchar.h>

enum { HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00, SURROGATE_BITS = 10, FIRST_PAIRED = 0x10000 };

size_t unicode_read_utf8(const uint8_t *at, const uint8_t *end, CodePoint *character)
{
    int32_t found;
    utf8proc_ssize_t length = utf8proc_iterate(at, end - at, &found);
    *character = length > 0 ? (CodePoint)found : REPLACEMENT_CHARACTER;
    if (length > 0)
        return (size_t)length;
    /* A sequence that is cut short must not swallow the character after it. */
    size_t promised = *at < 0xc2 ? 1 : (size_t)utf8proc_utf8class[*at], taken = 1;
    while (taken < promised && at + taken < end && (at[taken] & 0xc0) == 0x80)
        taken++;
    return taken;
}

size_t unicode_write_utf8(CodePoint character, uint8_t *bytes)
{
    return (size_t)utf8proc_encode_char((int32_t)character, bytes);
}

void unicode_add_utf8(Text *out, CodePoint character)
{
    uint8_t bytes[4];
    text_append(out, bytes, unicode_write_utf8(character, bytes));
}

const uint8_t *unicode_find_broken_utf8(Bytes text)
{
    for (size_t at = 0; at < text.length;) {
        int32_t ignored;
        utf8proc_ssize_t length =
            text.start[at] < 0x80 ? 1 : utf8proc_iterate(text.start + at, text.length - at, &ignored);
        if (length < 0)
            return text.start + at;
        at += (size_t)length;
    }
    return NULL;
}

static bool is_among(CodePoint unit, CodePoint surrogates) { return unit - surrogates < 1u << SURROGATE_BITS; }

size_t unicode_read_utf16(const uint16_t *units, size_t count, CodePoint *character)
{
    *character = units[0];
    if (!is_among(units[0], HIGH_SURROGATES))
        return is_among(units[0], LOW_SURROGATES) ? 0 : 1;
    if (count < 2 || !is_among(units[1], LOW_SURROGATES))
        return 0;
    *character = FIRST_PAIRED + ((units[0] - HIGH_SURROGATES) << SURROGATE_BITS) + (units[1] - LOW_SURROGATES);
    return 2;
}

size_t unicode_write_utf16(CodePoint character, uint16_t units[2])
{
    if (character < FIRST_PAIRED) {
        units[0] = (uint16_t)character;
        return is_among(character, HIGH_SURROGATES) || is_among(character, LOW_SURROGATES) ? 0 : 1;
    }
    units[0] = (uint16_t)(HIGH_SURROGATES + ((character - FIRST_PAIRED) >> SURROGATE_BITS));
    units[1] = (uint16_t)(LOW_SURROGATES + character % (1u << SURROGATE_BITS));
    return utf8proc_codepoint_valid((int32_t)character) ? 2 : 0;
}

bool unicode_convert(Text *out, const char *to, const char *text, const char *from)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *at = (char *)text, *end = at + strlen(text);
    for (bool is_done = false; !is_done;) {
        char block[256], *top = block;
        is_done = at == end; /* One more call, with no input, gives what the converter has held back. */
        size_t result = iconv(converter, is_done ? NULL : &at, &(size_t){end - at}, &top, &(size_t){sizeof block});
        bool is_stuck = result == (size_t)-1 && errno != E2BIG;
        text_append(out, block, (size_t)(top - block));
        if (is_stuck && !is_done) {
            text_add_char(out, '?');
            at += strcmp(from, "UTF-8") == 0 ? unicode_read_utf8((uint8_t *)at, (uint8_t *)end, &(CodePoint){0}) : 1;
        }
    }
    iconv_close(converter);
    return true;
}

static utf8proc_category_t category_of(CodePoint character) { return utf8proc_category((int32_t)character); }

static bool separates_lines(CodePoint character)
{
    return category_of(character) == UTF8PROC_CATEGORY_ZL || category_of(character) == UTF8PROC_CATEGORY_ZP;
}

bool unicode_is_space(CodePoint character)
{
    enum { NEXT_LINE = 0x85 };
    return category_of(character) == UTF8PROC_CATEGORY_ZS || separates_lines(character) || character == NEXT_LINE ||
           (character >= '\t' && character <= '\r');
}

bool unicode_is_control(CodePoint character)
{
    return category_of(character) == UTF8PROC_CATEGORY_CC || separates_lines(character);
}

/* utf8proc lacks this property. */
bool unicode_is_quotation_mark(CodePoint character)
{
    return character != 0 &&
           wcschr(L"\"'«»‘’‚‛“”„‟‹›⹂「」『』〝〞〟﹁﹂﹃﹄＂＇｢｣",
                  (wchar_t)character) != NULL;
}

bool unicode_is_visible_letter_or_digit(CodePoint character)
{
    utf8proc_category_t category = category_of(character);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    return (is_letter || category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_NL) &&
           !utf8proc_get_property((int32_t)character)->ignorable;
}

/* Unicode promises that each script's digits stand in a row, from zero to nine. */
int unicode_digit_value(CodePoint character)
{
    CodePoint before = character;
    while (category_of(before) == UTF8PROC_CATEGORY_ND)
        before--;
    return before == character ? -1 : (int)(character - before - 1) % 10;
}

int unicode_width(CodePoint character)
{
    if (category_of(character) == UTF8PROC_CATEGORY_MC) /* A mark that stands beside its letter, not on it. */
        return 1;
    return unicode_is_control(character) ? -1 : utf8proc_charwidth((int32_t)character);
}
