/* zip.c - Inflater and Deflater, on zlib. It neither blocks nor collects, so it works on the arrays where they are. */
#include <stdlib.h>
#include <zlib.h>

#include "interpreter/classfile/utf.h"
#include "interpreter/execute/frames.h"
#include "vm/jdk/io/calls.h"

#define ZIP(name) "java/util/zip/" #name

/* The natives come in variants, which take each run of bytes as (byte[], offset, length) or as (address, length).
 * This reads their parameters in order. */
typedef struct {
    const Slot *next;
    const char *type;
} Parameters;

typedef struct {
    uint8_t *start;
    uInt length;
} Span;

static Slot next_parameter(Parameters *parameters)
{
    parameters->type = descriptor_skip(parameters->type);
    return *parameters->next++;
}

static Parameters parameters_of(const Thread *self, const Slot *arguments)
{
    const Method *method = running_native(self);
    return (Parameters){arguments + !method_is_static(method), method->descriptor + 1};
}

static Span next_span(Parameters *parameters)
{
    bool is_array = *parameters->type == '[';
    Slot base = next_parameter(parameters);
    uint8_t *start = is_array ? ARRAY_ELEMENTS(uint8_t, base.ref) + next_parameter(parameters).i : base.pointer;
    return (Span){start, (uInt)next_parameter(parameters).i};
}

/* Passes a stream on to Java, or fails as `status` says. */
static Slot started(Thread *self, z_stream *stream, int status)
{
    if (status == Z_OK)
        return slot_pointer(stream);
    free(stream);
    fail(self, status == Z_MEM_ERROR ? LANG(OutOfMemoryError) : LANG(IllegalArgumentException), NULL);
    return SLOT_VOID;
}

static int window_bits(bool is_raw) { return is_raw ? -MAX_WBITS : MAX_WBITS; }

NATIVE(inflater_start)
{
    z_stream *stream = NEW(z_stream, 1);
    return started(self, stream, inflateInit2(stream, window_bits(INT(0))));
}

NATIVE(deflater_start)
{
    enum { USUAL_MEMORY_LEVEL = 8 };
    z_stream *stream = NEW(z_stream, 1);
    return started(self, stream,
                   deflateInit2(stream, INT(0), Z_DEFLATED, window_bits(INT(2)), USUAL_MEMORY_LEVEL, INT(1)));
}

NATIVE(inflater_reset) { return slot_int(inflateReset(POINTER(0))); }

NATIVE(deflater_reset) { return slot_int(deflateReset(POINTER(0))); }

NATIVE(inflater_end)
{
    inflateEnd(POINTER(0));
    free(POINTER(0));
    return SLOT_VOID;
}

NATIVE(deflater_end)
{
    deflateEnd(POINTER(0));
    free(POINTER(0));
    return SLOT_VOID;
}

NATIVE(checksum_so_far) { return slot_int((int32_t)((z_stream *)POINTER(0))->adler); }

static Slot set_dictionary(Thread *self, Slot *arguments, int (*set)(z_stream *, const Bytef *, uInt))
{
    Parameters parameters = parameters_of(self, arguments);
    z_stream *stream = next_parameter(&parameters).pointer;
    Span dictionary = next_span(&parameters);
    if (set(stream, dictionary.start, dictionary.length) != Z_OK)
        fail(self, LANG(IllegalArgumentException), stream->msg ? "%s" : NULL, stream->msg);
    return SLOT_VOID;
}

NATIVE(inflater_dictionary) { return set_dictionary(self, arguments, inflateSetDictionary); }

NATIVE(deflater_dictionary) { return set_dictionary(self, arguments, deflateSetDictionary); }

typedef struct {
    z_stream *stream;
    Span input, output;
} Round;

static Round begin_round(Parameters *parameters)
{
    Round round = {next_parameter(parameters).pointer};
    round.input = next_span(parameters);
    round.output = next_span(parameters);
    round.stream->next_in = round.input.start;
    round.stream->avail_in = round.input.length;
    round.stream->next_out = round.output.start;
    round.stream->avail_out = round.output.length;
    return round;
}

static uint64_t bytes_read(Round round) { return round.input.length - round.stream->avail_in; }
static uint64_t bytes_written(Round round) { return round.output.length - round.stream->avail_out; }

/* Java takes the outcome as one long: 31 bits for each count, then two flags. */
static Slot end_round(Round round, int status, bool needs_more)
{
    uint64_t is_finished = status == Z_STREAM_END;
    return (Slot){bytes_read(round) | bytes_written(round) << 31 | is_finished << 62 | (uint64_t)needs_more << 63};
}

NATIVE(inflate_round)
{
    Parameters parameters = parameters_of(self, arguments);
    Round round = begin_round(&parameters);
    int status = inflate(round.stream, Z_SYNC_FLUSH);
    if (status == Z_DATA_ERROR) {
        jdk_set(&arguments[0].ref, "inputConsumed", (Slot){bytes_read(round)});
        jdk_set(&arguments[0].ref, "outputConsumed", (Slot){bytes_written(round)});
        fail(self, ZIP(DataFormatException), round.stream->msg ? "%s" : NULL, round.stream->msg);
    } else if (status == Z_MEM_ERROR) {
        fail(self, LANG(OutOfMemoryError), NULL);
    }
    return end_round(round, status, status == Z_NEED_DICT);
}

/* A change of settings takes the place of a round: bit 0 asks for it, two bits give the strategy, the rest the level.
 */
NATIVE(deflate_round)
{
    Parameters parameters = parameters_of(self, arguments);
    Round round = begin_round(&parameters);
    int flush = next_parameter(&parameters).i;
    int change = next_parameter(&parameters).i;
    int status = change & 1 ? deflateParams(round.stream, change >> 3, change >> 1 & 3) : deflate(round.stream, flush);
    if (status == Z_STREAM_ERROR)
        fail(self, LANG(InternalError), "the deflater is in a state that zlib does not allow");
    return end_round(round, status, (change & 1) && status == Z_BUF_ERROR);
}

/* Refills the buffer of the library's manifest reader. Unlike the library's own method it passes over a byte order
 * mark, so that the library takes every manifest that the launcher does. */
NATIVE(fill_manifest_buffer)
{
    Handle reader = &arguments[0].ref;
    HANDLE(source, jdk_get(*reader, "in").ref);
    HANDLE(buffer, jdk_get(*reader, "buf").ref);
    bool is_first = jdk_get(*reader, "count").i == 0;
    int32_t count = jdk_call(self, IO(InputStream), "read", "([B)I", source, buffer).i;
    Bytes text = {ARRAY_ELEMENTS(uint8_t, *buffer), count > 0 ? (size_t)count : 0};
    jdk_set(reader, "count", (Slot){text.length});
    jdk_set(reader, "pos", (Slot){is_first ? text.length - utf8_without_mark(text).length : 0});
    return SLOT_VOID;
}

const NativeBinding jdk_zip_natives[] = {
    {ZIP(Inflater), "init", inflater_start},
    {ZIP(Inflater), "reset", inflater_reset},
    {ZIP(Inflater), "end", inflater_end},
    {ZIP(Inflater), "getAdler", checksum_so_far},
    {ZIP(Inflater), "setDictionary", inflater_dictionary},
    {ZIP(Inflater), "setDictionaryBuffer", inflater_dictionary},
    {ZIP(Inflater), "inflateBytesBytes", inflate_round},
    {ZIP(Inflater), "inflateBytesBuffer", inflate_round},
    {ZIP(Inflater), "inflateBufferBytes", inflate_round},
    {ZIP(Inflater), "inflateBufferBuffer", inflate_round},

    {ZIP(Deflater), "init", deflater_start},
    {ZIP(Deflater), "reset", deflater_reset},
    {ZIP(Deflater), "end", deflater_end},
    {ZIP(Deflater), "getAdler", checksum_so_far},
    {ZIP(Deflater), "setDictionary", deflater_dictionary},
    {ZIP(Deflater), "setDictionaryBuffer", deflater_dictionary},
    {ZIP(Deflater), "deflateBytesBytes", deflate_round},
    {ZIP(Deflater), "deflateBytesBuffer", deflate_round},
    {ZIP(Deflater), "deflateBufferBytes", deflate_round},
    {ZIP(Deflater), "deflateBufferBuffer", deflate_round},

    {"java/util/jar/Manifest$FastInputStream", "fill()V", fill_manifest_buffer},
    {0},
};
