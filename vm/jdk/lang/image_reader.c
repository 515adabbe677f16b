/* image_reader.c - help for the library's own reader of the image, through which javac lists the JDK's packages. */
#include "vm/jdk/support.h"

/* (reader, offset). The bytecode makes two passes over a direct buffer, with a call for each byte. */
NATIVE(get_string)
{
    Ref strings = JDK_FIELD(Ref, arguments[0].ref, "jdk/internal/jimage/BasicImageReader", "strings");
    int32_t offset = arguments[1].i, limit = JDK_FIELD(int32_t, strings, "java/nio/Buffer", "limit");
    if (offset < 0 || offset >= limit)
        return (Slot){.pointer = fail(self, LANG(IndexOutOfBoundsException), "offset")};
    const uint8_t *start = JDK_FIELD(const uint8_t *, strings, "java/nio/Buffer", "address") + offset;
    const uint8_t *end = memchr(start, '\0', (size_t)(limit - offset));
    if (end == NULL)
        return (Slot){.pointer =
                          fail(self, LANG(InternalError), "No terminating zero byte for modified UTF-8 byte sequence")};
    return slot_ref(string_from_modified_utf8(self, (Bytes){start, (size_t)(end - start)}));
}

const NativeBinding jdk_image_reader_natives[] = {
    {"jdk/internal/jimage/BasicImageReader", "getString(I)Ljava/lang/String;", get_string},
    {0},
};
