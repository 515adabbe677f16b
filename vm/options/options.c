#include "vm/options/options.h"

#include <stdlib.h>

Options options;

void options_reset(void)
{
    options = (Options){.runtime = runtime_defaults(&header_formats[HEADER_COMPACT]), .stack_bytes = MEGABYTES(2)};
    options.runtime.bias_delay_ms = options.runtime.hash_mode = NOT_GIVEN;
    options.model.locking = options.model.contended_padding = NOT_GIVEN;
    options.heap.generations = DEFAULT_GENERATION_SETTINGS;
    options.heap.soft = DEFAULT_SOFT_SETTINGS;
}

static void settle_collector(void)
{
    const Strings *tuning = &options.generation_words;
    bool is_tuned = tuning->count > 0 || options.heap.generations.young_bytes != 0;
    if (options.heap.collector == NULL)
        options.heap.collector = is_tuned || options.model.like ? &generational_collector : &semispace_collector;
    for (size_t i = 0; options.heap.collector == &semispace_collector && i < tuning->count; i++)
        VECTOR_PUSH(&options.idle_words, tuning->items[i]);
}

bool options_settle(Text *error)
{
    if (!model_settle(&options.model, &options.runtime, error))
        return false;
    settle_collector();
    if (options.stresses_boot && options.stress_interval == 0)
        options.stress_interval = 1;
    if (options.model.like != NULL)
        options.log.release = options.model.like->release;
    resources_configure(options.resources);
    if (options.has_plan && options.heap.max_bytes == 0 && options.heap_shares.max == 0)
        heap_size_choose_for_trial(&options.heap);
    heap_size_choose(&options.heap, options.heap_shares);
    if (options.heap.initial_bytes > options.heap.max_bytes)
        text_add(error, "-Xms is larger than -Xmx");
    return options.heap.initial_bytes <= options.heap.max_bytes;
}

bool options_ask_to_watch(void)
{
    return options.trace_topics != 0 || options.stats != STATS_NONE || options.record_path || options.report_path;
}

const char *options_class_path_or(const char *otherwise)
{
    const char *given = options.class_path ? options.class_path : getenv("CLASSPATH");
    return given ? given : otherwise;
}

bool options_rule_out_jdk(void) { return options.jdk != NULL && strcmp(options.jdk, "none") == 0; }
