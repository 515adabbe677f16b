/* model.c - the options for the header, the hash and the locks. */
#include "vm/options/setters/setters.h"

#include <limits.h>

#include "runtime/hash/generator.h"

NUMBER_SETTER(set_hash_mode, runtime.hash_mode, 0, HASH_MODE_COUNT - 1)
NUMBER_SETTER(set_bulk_rebias, runtime.bulk_rebias, 0, INT_MAX)
NUMBER_SETTER(set_bulk_revoke, runtime.bulk_revoke, 0, INT_MAX)
NUMBER_SETTER(set_bias_decay, runtime.bias_decay_ms, 0, INT_MAX)
NUMBER_SETTER(set_bias_delay, runtime.bias_delay_ms, 0, INT_MAX)

bool set_header(const char *value, Text *error)
{
    const char *names[HEADER_FORMAT_COUNT];
    for (int i = 0; i < HEADER_FORMAT_COUNT; i++)
        names[i] = header_formats[i].name;
    options.model.format = header_format_named(value);
    options.model.flags[FLAG_COMPACT_HEADERS].word = NULL; /* The later one wins. */
    return option_read_choice(value, names, HEADER_FORMAT_COUNT, error) >= 0;
}

bool set_locking(const char *value, Text *error)
{
    const char *names[LOCKING_COUNT];
    for (Locking locking = 0; locking < LOCKING_COUNT; locking++)
        names[locking] = locking_name(locking);
    options.model.locking = option_read_choice(value, names, LOCKING_COUNT, error);
    for (ModelFlag earlier = FLAG_BIASED_LOCKING; earlier <= FLAG_LOCKING_MODE; earlier++)
        options.model.flags[earlier].word = NULL;
    return options.model.locking >= 0;
}

bool set_like(const char *value, Text *error)
{
    const char *names[PRESET_COUNT];
    for (int i = 0; i < PRESET_COUNT; i++)
        names[i] = presets[i].name;
    int choice = option_read_choice(value, names, PRESET_COUNT, error);
    options.model.like = choice >= 0 ? &presets[choice] : NULL;
    return choice >= 0;
}

#define MODEL_FLAG_SETTER(name, flag, most)                                            \
    bool name(const char *value, Text *error)                                          \
    {                                                                                  \
        uint64_t number;                                                               \
        bool is_good = option_read_number(value, 0, most, &number, error);             \
        options.model.flags[flag].word = options.words.items[options.words.count - 1]; \
        options.model.flags[flag].value = (int)number;                                 \
        return is_good;                                                                \
    }
MODEL_FLAG_SETTER(set_biased_locking, FLAG_BIASED_LOCKING, 1)
MODEL_FLAG_SETTER(set_heavy_monitors, FLAG_HEAVY_MONITORS, 1)
MODEL_FLAG_SETTER(set_locking_mode, FLAG_LOCKING_MODE, 2)
MODEL_FLAG_SETTER(set_monitor_table, FLAG_MONITOR_TABLE, 1)
MODEL_FLAG_SETTER(set_compact_headers, FLAG_COMPACT_HEADERS, 1)
SETTER(set_contended, options.model.ignores_contended = strcmp(value, "off") == 0)
SETTER(set_contended_restriction, options.model.pads_any_class = strcmp(value, "off") == 0)

bool set_contended_padding(const char *value, Text *error)
{
    uint64_t bytes;
    if (!option_read_number(value, 0, 8192, &bytes, error))
        return false;
    options.model.contended_padding = (int)bytes;
    if (bytes % 8 != 0)
        text_add(error, "expected a multiple of 8");
    return bytes % 8 == 0;
}

/* For the flags whose other values `markvm layout` reads for itself. */
bool require_usual_sizes(const char *value, Text *error)
{
    bool is_usual = strcmp(value, "on") == 0 || strcmp(value, "8") == 0;
    if (!is_usual)
        text_printf(error,
                    "a run always has compressed pointers and aligns to 8; to see what this would do to a class, "
                    "try markvm layout %s CLASS",
                    options.words.items[options.words.count - 1]);
    return is_usual;
}
