/* resources.c - the options for the heap, the collector, stacks and processors. */
#include "vm/options/setters/setters.h"

#include <limits.h>

NUMBER_SETTER(set_soft_policy, heap.soft.millis_per_free_megabyte, 0, INT_MAX)
NUMBER_SETTER(set_stress_interval, stress_interval, 1, INT_MAX)
SETTER(set_container_support, options.resources.ignores_container = strcmp(value, "off") == 0)
SETTER(set_stress_boot, options.stresses_boot = true)
SETTER(set_verify_heap, options.heap.verify = true)
SETTER(set_explicit_gc_ban, options.ignores_explicit_gc = strcmp(value, "on") == 0)
SETTER(set_exit_when_full, options.exits_when_out_of_memory = strcmp(value, "on") == 0)

bool set_stress(const char *value, Text *error) { return set_stress_interval(value ? value : "1", error); }

/* A variable is set for every JVM on the machine, and may ask for more than this one can address. */
static bool read_heap_size(const char *value, size_t *size, Text *error)
{
    size_t most = options.origin == FROM_VARIABLE ? LARGEST_SIZE : HEAP_LARGEST_MAX_BYTES;
    bool is_good = option_read_size(value, HEAP_SMALLEST_BYTES, most, size, error);
    if (*size > HEAP_LARGEST_MAX_BYTES)
        *size = HEAP_LARGEST_MAX_BYTES;
    return is_good;
}

bool set_max_heap(const char *value, Text *error) { return read_heap_size(value, &options.heap.max_bytes, error); }

bool set_initial_heap(const char *value, Text *error)
{
    return read_heap_size(value, &options.heap.initial_bytes, error);
}

bool set_collector(const char *value, Text *error)
{
    const Collector *const collectors[] = {&semispace_collector, &generational_collector};
    const char *names[] = {collectors[0]->name, collectors[1]->name};
    int choice = option_read_choice(value, names, COUNT_OF(names), error);
    options.heap.collector = choice >= 0 ? collectors[choice] : NULL;
    return choice >= 0;
}

/* Options that tune the generations ask for that collector, unless --gc names another. */
static GenerationSettings *tune_generations(void)
{
    VECTOR_PUSH(&options.generation_words, options.words.items[options.words.count - 1]);
    return &options.heap.generations;
}

#define GENERATION_SETTER(name, field, least, most)                            \
    bool name(const char *value, Text *error)                                  \
    {                                                                          \
        uint64_t number;                                                       \
        bool is_good = option_read_number(value, least, most, &number, error); \
        tune_generations()->field = (unsigned)number;                          \
        return is_good;                                                        \
    }
GENERATION_SETTER(set_new_ratio, new_ratio, 1, INT_MAX)
GENERATION_SETTER(set_survivor_ratio, survivor_ratio, 1, INT_MAX)
GENERATION_SETTER(set_tenuring_threshold, max_tenuring_threshold, 0, MARK_OLDEST_AGE + 1) /* 16: only by overflow. */
GENERATION_SETTER(set_target_survivor, target_survivor_percent, 0, 100)

bool set_young_size(const char *value, Text *error)
{
    return option_read_size(value, KILOBYTES(64), HEAP_LARGEST_MAX_BYTES, &options.heap.generations.young_bytes, error);
}

bool set_pretenure_size(const char *value, Text *error)
{
    return option_read_size(value, 0, LARGEST_SIZE, &tune_generations()->pretenure_bytes, error);
}

bool set_stack(const char *value, Text *error)
{
    return option_read_size(value, KILOBYTES(64), MEGABYTES(1024), &options.stack_bytes, error);
}

bool set_stack_kilobytes(const char *value, Text *error)
{
    uint64_t kilobytes;
    bool is_good = option_read_number(value, 64, 1 << 20, &kilobytes, error);
    options.stack_bytes = KILOBYTES(kilobytes);
    return is_good;
}

bool set_memory(const char *value, Text *error)
{
    size_t size;
    bool is_good = option_read_size(value, MEGABYTES(1), LARGEST_SIZE, &size, error);
    options.resources.memory = size;
    return is_good;
}

/* The library enforces this limit itself. */
bool set_direct_memory(const char *value, Text *error)
{
    size_t size;
    if (!option_read_size(value, 0, LARGEST_SIZE, &size, error))
        return false;
    Text property = {0};
    text_printf(&property, "sun.nio.MaxDirectMemorySize=%zu", size);
    return add_property(property.chars, error);
}

/* 0 and -1 leave the count to the system. */
bool set_processors(const char *value, Text *error)
{
    uint64_t count = 0;
    bool is_good = strcmp(value, "-1") == 0 || option_read_number(value, 0, INT_MAX, &count, error);
    options.resources.processors = (uint32_t)count;
    return is_good;
}

#define PERCENT_SETTER(name, field) \
    bool name(const char *value, Text *error) { return option_read_percent(value, &options.heap_shares.field, error); }
PERCENT_SETTER(set_max_percent, max)
PERCENT_SETTER(set_small_max_percent, small_max)
PERCENT_SETTER(set_initial_percent, initial)
