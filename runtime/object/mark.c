/* mark.c - the header formats, one row each. docs/object-model.md draws them. */
#include "runtime/object/mark.h"

#include <string.h>

#define COMMON                                                                        \
    .lock = BITS(0, 1), .age = BITS(3, 6), .layout.reference_bytes = REFERENCE_BYTES, \
    .layout.alignment = OBJECT_ALIGNMENT
#define BIAS_BITS(epoch_from) .biased = BITS(2, 2), .epoch = BITS(epoch_from, (epoch_from) + 1)
#define NUMBER_BITS(lowest, highest) .owner = BITS(lowest, highest), .monitor = BITS(lowest, highest)
#define DISPLACING .locks_displace = true, .monitors_displace = true

/* clang-format off */
const HeaderFormat header_formats[HEADER_FORMAT_COUNT] = {
    [HEADER_COMPACT] = {
        "compact", .bytes = 8, .mark_bytes = 8, .hash_home = HASH_IN_HIDDEN_FIELD, .default_hash_mode = 6,
        COMMON, BIAS_BITS(7), .hash_control = BITS(11, 12), NUMBER_BITS(13, 41),
        .class_id = BITS(42, 63)},
    [HEADER_CLASSIC] = {
        "classic", .bytes = 12, .mark_bytes = 8, DISPLACING, .hash_home = HASH_IN_MARK, .default_hash_mode = 5,
        COMMON, BIAS_BITS(8), .hash = BITS(8, 38), NUMBER_BITS(10, 63), .class_id = BITS(64, 95)},
    [HEADER_CLASSIC32] = {
        "classic32", .bytes = 8, .mark_bytes = 4, DISPLACING, .hash_home = HASH_IN_MARK, .default_hash_mode = 5,
        COMMON, BIAS_BITS(7), .hash = BITS(7, 31), NUMBER_BITS(9, 31), .class_id = BITS(32, 63)},
    [HEADER_TINY] = {
        "tiny", .bytes = 4, .mark_bytes = 4, .hash_home = HASH_IN_HIDDEN_FIELD, .default_hash_mode = 6,
        COMMON, BIAS_BITS(7), .hash_control = BITS(9, 10), NUMBER_BITS(11, 15),
        .class_id = BITS(16, 31)},
    /* Made for lightweight locks (runtime/lock/lightweight/), so with no bias and no owner. */
    [HEADER_JDK25] = {
        "jdk25", .bytes = 12, .mark_bytes = 8, .monitors_displace = true, .hash_home = HASH_IN_MARK,
        .default_hash_mode = 5, .layout.order = FIELDS_AS_JDK25,
        COMMON, .hash = BITS(11, 41), .monitor = BITS(12, 63), .class_id = BITS(64, 95)},
    [HEADER_JDK25_COMPACT] = {
        "jdk25-compact", .bytes = 8, .mark_bytes = 8, .hash_home = HASH_IN_MARK,
        .default_hash_mode = 5, .layout.order = FIELDS_AS_JDK25,
        COMMON, .hash = BITS(11, 41), .class_id = BITS(42, 63)},
};
/* clang-format on */

HeaderFormat header;
struct HeaderMasks header_masks;

const HeaderFormat *header_format_named(const char *name)
{
    for (int i = 0; i < HEADER_FORMAT_COUNT; i++)
        if (strcmp(header_formats[i].name, name) == 0)
            return &header_formats[i];
    return NULL;
}

void header_select(const HeaderFormat *format)
{
    header = *format;
    header_masks = (struct HeaderMasks){
        .mark = header.mark_bytes == 8 ? UINT64_MAX : UINT32_MAX,
        .bias = bits_mask(header.lock) | bits_mask(header.biased) | bits_mask(header.epoch) | bits_mask(header.owner),
        .owner = bits_mask(header.owner),
        .monitor = bits_mask(header.monitor),
        .hashed = mark_set((Mark){0}, header.hash_control, HASH_HASHED).bits,
        .expanded = mark_set((Mark){0}, header.hash_control, HASH_EXPANDED ^ HASH_HASHED).bits,
        .class_shift = header.class_id.shift % 32,
        .below_class = (1U << header.class_id.shift % 32) - 1,
    };
}

const char *mark_state_name(MarkState state)
{
    static const char *const names[] = {"biasable", "biased", "unlocked", "thin", "inflated", "forwarded"};
    return names[state];
}

const char *hash_state_name(HashState state)
{
    switch (state) {
    case HASH_NONE: return "unhashed";
    case HASH_HASHED: return "hashed";
    default: return "expanded";
    }
}
