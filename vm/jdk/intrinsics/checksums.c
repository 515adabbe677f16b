/* checksums.c - the checksums of java.util.zip, on ISA-L, which uses the processor's instructions for them. */
#include <isa-l.h>

#include "vm/jdk/intrinsics/bypass.h"

/* The natives take the sum so far, and then one byte, (array, offset, length) or (address, offset, length). */
#define CHECKSUM(name, add)                                                                                       \
    NATIVE(name##_of_byte)                                                                                        \
    {                                                                                                             \
        return slot_int((int32_t)add((uint32_t)arguments[0].i, &(uint8_t){(uint8_t)arguments[1].i}, 1));          \
    }                                                                                                             \
    static Slot name##_from(const uint8_t *base, const Slot *arguments)                                           \
    {                                                                                                             \
        return slot_int((int32_t)add((uint32_t)arguments[0].i, base + arguments[2].i, (uint64_t)arguments[3].i)); \
    }                                                                                                             \
    NATIVE(name##_of_array) { return name##_from(ARRAY_ELEMENTS(uint8_t, arguments[1].ref), arguments); }         \
    NATIVE(name##_of_memory) { return name##_from(arguments[1].pointer, arguments); }

CHECKSUM(crc, crc32_gzip_refl)
CHECKSUM(adler, isal_adler32)

/* CRC32C is written in Java. Its methods take (the sum so far, array or address, start, end). */
BYPASS(crc32c_of_array)
{
    int64_t count = (int64_t)arguments[3].i - arguments[2].i;
    uint8_t *bytes = range(arguments[1], arguments[2].i, count, 1);
    if (bytes == NULL)
        return false;
    announce(ACCESS_READ, arguments[1], arguments[2].i, count);
    return answer(result, crc32_iscsi(bytes, (int)count, (uint32_t)arguments[0].i));
}

BYPASS(crc32c_of_memory)
{
    uint8_t *bytes = (uint8_t *)arguments[1].pointer + arguments[2].i;
    return answer(result, crc32_iscsi(bytes, arguments[3].i - arguments[2].i, (uint32_t)arguments[0].i));
}

const NativeBinding jdk_checksum_natives[] = {
    {"java/util/zip/CRC32", "update", crc_of_byte},
    {"java/util/zip/CRC32", "updateBytes0", crc_of_array},
    {"java/util/zip/CRC32", "updateByteBuffer0", crc_of_memory},
    {"java/util/zip/Adler32", "update", adler_of_byte},
    {"java/util/zip/Adler32", "updateBytes", adler_of_array},
    {"java/util/zip/Adler32", "updateByteBuffer", adler_of_memory},
    {"java/util/zip/CRC32C", "updateBytes(I[BII)I", .bypass = crc32c_of_array},
    {"java/util/zip/CRC32C", "updateDirectByteBuffer(IJII)I", .bypass = crc32c_of_memory},
    {0},
};
