/* isa-l.h - what markvm takes from ISA-L, for a browser. That library is machine code, so zlib stands in for it. */
#pragma once

#include <stdint.h>
#include <zlib.h>

#define crc32_gzip_refl crc32_z
#define isal_adler32 adler32_z

/* zlib has no CRC32C. This is its definition: long division by a polynomial, a bit at a time. */
static inline uint32_t crc32_iscsi(const uint8_t *bytes, int count, uint32_t remainder)
{
    const uint32_t polynomial = 0x82f63b78;
    for (int i = 0; i < count; i++) {
        remainder ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? polynomial : 0);
    }
    return remainder;
}
