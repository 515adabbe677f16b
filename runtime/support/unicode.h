/* unicode.h - single characters in UTF-8 and UTF-16, and what kind each is. utf8proc has the tables. */
#pragma once

#include "runtime/support/text.h"

typedef uint32_t CodePoint;

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* Reads the character at `at`, which is before `end`, and returns its length in bytes.
 * A broken sequence counts as one REPLACEMENT_CHARACTER. */
size_t unicode_read_utf8(const uint8_t *at, const uint8_t *end, CodePoint *character);
size_t unicode_write_utf8(CodePoint character, uint8_t *bytes); /* Returns its length, which is at most 4. */
void unicode_add_utf8(Text *out, CodePoint character);
const uint8_t *unicode_find_broken_utf8(Bytes text); /* NULL if all of it is UTF-8. */

/* These return the number of units, 1 or 2, or else 0: for half a surrogate pair, or a number that is no character. */
size_t unicode_read_utf16(const uint16_t *units, size_t count, CodePoint *character);
size_t unicode_write_utf16(CodePoint character, uint16_t units[2]);

/* Appends `text` in another encoding, with a ? for each character that cannot be converted.
 * False if the system does not know one of the encodings. */
bool unicode_convert(Text *out, const char *to, const char *text, const char *from);

bool unicode_is_space(CodePoint character);
bool unicode_is_control(CodePoint character); /* The line and paragraph separators count too. */
bool unicode_is_quotation_mark(CodePoint character);
bool unicode_is_visible_letter_or_digit(CodePoint character);
int unicode_digit_value(CodePoint character); /* 0 to 9, in any script, or -1. */
int unicode_width(CodePoint character);       /* In a terminal's cells, or -1 for a control character. */
