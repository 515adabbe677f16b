#include "vm/options/table.h"
#include "runtime/event.h"

#include <limits.h>

#include "runtime/hash/generator.h"
#include "vm/watch/topics.h"

#define NUMBER_SETTER(name, field, least, most)                                \
    static bool name(const char *value, Text *error)                           \
    {                                                                          \
        uint64_t number;                                                       \
        bool is_good = option_read_number(value, least, most, &number, error); \
        options.field = (__typeof__(options.field))number;                     \
        return is_good;                                                        \
    }
NUMBER_SETTER(set_hash_mode, runtime.hash_mode, 0, HASH_MODE_COUNT - 1)
NUMBER_SETTER(set_bulk_rebias, runtime.bulk_rebias, 0, INT_MAX)
NUMBER_SETTER(set_bulk_revoke, runtime.bulk_revoke, 0, INT_MAX)
NUMBER_SETTER(set_bias_decay, runtime.bias_decay_ms, 0, INT_MAX)
NUMBER_SETTER(set_bias_delay, runtime.bias_delay_ms, 0, INT_MAX)
NUMBER_SETTER(set_soft_policy, heap.soft.millis_per_free_megabyte, 0, INT_MAX)
NUMBER_SETTER(set_source_version, source_version, 7, 99)
NUMBER_SETTER(set_stress_interval, stress_interval, 1, INT_MAX)

#define SETTER(name, statement)                      \
    static bool name(const char *value, Text *error) \
    {                                                \
        statement;                                   \
        return true;                                 \
    }
SETTER(set_nothing, )
SETTER(set_jdk, options.jdk = value)
SETTER(set_class_path, options.class_path = value)
SETTER(set_encoding, options.encoding = value)
SETTER(enable_preview, options.enables_preview = true)
SETTER(set_jar, options.program_is_jar = true)
SETTER(add_opens, VECTOR_PUSH(&options.opens, value))
SETTER(add_exports, VECTOR_PUSH(&options.exports, value))
SETTER(add_modules, VECTOR_PUSH(&options.modules, value))
SETTER(set_container_support, options.resources.ignores_container = strcmp(value, "off") == 0)
SETTER(set_ignoring_unknown, options.ignores_unknown_flags = strcmp(value, "on") == 0)
SETTER(set_idle, VECTOR_PUSH(&options.idle_words, options.words.items[options.words.count - 1]))
SETTER(add_native_library, VECTOR_PUSH(&options.native_libraries, value))
SETTER(enable_assertions, options.enables_assertions = true)
SETTER(disable_assertions, options.enables_assertions = false)
SETTER(ignore_finalizers, options.ignores_finalizers = true)
SETTER(set_stress_boot, options.stresses_boot = true)
SETTER(set_verify_heap, options.heap.verify = true)
SETTER(set_watch_library, options.watches_library = true)
SETTER(set_record, options.record_path = value)
SETTER(set_report, options.report_path = value)

SETTER(set_system_assertions, options.enables_system_assertions = strcmp(value, "on") == 0)
SETTER(set_explicit_gc_ban, options.ignores_explicit_gc = strcmp(value, "on") == 0)
SETTER(set_exit_when_full, options.exits_when_out_of_memory = strcmp(value, "on") == 0)
SETTER(set_printing_flags, options.prints_flags = strcmp(value, "on") == 0)
SETTER(trace_locks, options.trace_topics |= strcmp(value, "on") == 0 ? TOPIC_LOCK : 0)

/* The value is the reason, or NULL for the form of a switch that asks for nothing. */
static bool refuse_if_on(const char *value, Text *error)
{
    text_add(error, value ? value : "");
    return value == NULL;
}

static bool refuse_modules(const char *value, Text *error)
{
    return refuse_if_on("programs run from the class path here; use -cp", error);
}

static bool refuse_native_agent(const char *value, Text *error)
{
    return refuse_if_on("markvm loads no agents; to step through a program, use markvm debug", error);
}

/* IntelliJ adds its own to each line that it prints, only to be able to stop the program. */
static bool set_agent(const char *value, Text *error)
{
    return strstr(value, "idea_rt.jar") != NULL ? set_idle(value, error)
                                                : refuse_if_on("markvm loads no agents", error);
}

static void add_assertion_rule(const char *value, bool enables)
{
    bool is_package = ends_with(value, "...");
    const char *name = memory_copy(value, strlen(value) - (is_package ? strlen("...") : 0));
    VECTOR_PUSH(&options.assertion_rules, (AssertionRule){name, is_package, enables});
}
SETTER(enable_some_assertions, add_assertion_rule(value, true))
SETTER(disable_some_assertions, add_assertion_rule(value, false))

static bool add_property(const char *value, Text *error)
{
    const char *class_path = after_start(value, "java.class.path=");
    if (class_path != NULL)
        options.class_path = class_path;
    else
        VECTOR_PUSH(&options.properties, value);
    return true;
}

static bool set_header(const char *value, Text *error)
{
    const char *names[HEADER_FORMAT_COUNT];
    for (int i = 0; i < HEADER_FORMAT_COUNT; i++)
        names[i] = header_formats[i].name;
    options.model.format = header_format_named(value);
    options.model.flags[FLAG_COMPACT_HEADERS].word = NULL; /* The later one wins. */
    return option_read_choice(value, names, HEADER_FORMAT_COUNT, error) >= 0;
}

static bool set_locking(const char *value, Text *error)
{
    const char *names[LOCKING_COUNT];
    for (Locking locking = 0; locking < LOCKING_COUNT; locking++)
        names[locking] = locking_name(locking);
    options.model.locking = option_read_choice(value, names, LOCKING_COUNT, error);
    for (ModelFlag earlier = FLAG_BIASED_LOCKING; earlier <= FLAG_LOCKING_MODE; earlier++)
        options.model.flags[earlier].word = NULL;
    return options.model.locking >= 0;
}

static bool set_like(const char *value, Text *error)
{
    const char *names[PRESET_COUNT];
    for (int i = 0; i < PRESET_COUNT; i++)
        names[i] = presets[i].name;
    int choice = option_read_choice(value, names, PRESET_COUNT, error);
    options.model.like = choice >= 0 ? &presets[choice] : NULL;
    return choice >= 0;
}

#define MODEL_FLAG_SETTER(name, flag, most)                                            \
    static bool name(const char *value, Text *error)                                   \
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

static bool set_contended_padding(const char *value, Text *error)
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
static bool require_usual_sizes(const char *value, Text *error)
{
    bool is_usual = strcmp(value, "on") == 0 || strcmp(value, "8") == 0;
    if (!is_usual)
        text_printf(error,
                    "a run always has compressed pointers and aligns to 8; to see what this would do to a class, "
                    "try markvm layout %s CLASS",
                    options.words.items[options.words.count - 1]);
    return is_usual;
}

static bool set_stats(const char *value, Text *error)
{
    static const char *const names[] = {"text", "json"};
    int choice = value ? option_read_choice(value, names, COUNT_OF(names), error) : 0;
    options.stats = (StatsFormat)(STATS_TEXT + choice);
    return choice >= 0;
}

static bool set_races(const char *value, Text *error)
{
    options.finds_races = options.runtime.seeded = true;
    return true;
}

static bool set_seed(const char *value, Text *error)
{
    options.runtime.seeded = true;
    return option_read_number(value, 0, UINT64_MAX, &options.runtime.seed, error);
}

static bool set_schedule(const char *value, Text *error)
{
    options.runtime.seeded = options.has_plan = true;
    return script_parse(value, &options.plan.script, error);
}

static bool set_stress(const char *value, Text *error) { return set_stress_interval(value ? value : "1", error); }

static bool set_trace(const char *value, Text *error)
{
    bool is_known = topics_parse(value, &options.trace_topics, error);
    options.runtime.seeded |= (options.trace_topics & (TOPIC_FIELD | TOPIC_SWITCH)) != 0;
    return is_known;
}

static bool set_log(const char *value, Text *error)
{
    LogRequest request = {0};
    if (!log_parse(&options.log, value, &request, error))
        return false;
    options.trace_topics |= request.trace_topics;
    return !request.is_partly_idle || set_idle(NULL, error);
}

#define PRINT_SETTER(name, flag) SETTER(name, options.log.print.flag = strcmp(value, "on") == 0)
PRINT_SETTER(set_verbose_gc, is_verbose)
PRINT_SETTER(set_print_gc, collections)
PRINT_SETTER(set_print_details, details)
PRINT_SETTER(set_print_ages, ages)
PRINT_SETTER(set_print_heap, heap)
PRINT_SETTER(set_print_time_stamps, time_stamps)
PRINT_SETTER(set_print_date_stamps, date_stamps)
SETTER(set_print_path, options.log.print.path = value)

/* A variable is set for every JVM on the machine, and may ask for more than this one can address. */
static bool read_heap_size(const char *value, size_t *size, Text *error)
{
    size_t most = options.origin == FROM_VARIABLE ? LARGEST_SIZE : HEAP_LARGEST_MAX_BYTES;
    bool is_good = option_read_size(value, HEAP_SMALLEST_BYTES, most, size, error);
    if (*size > HEAP_LARGEST_MAX_BYTES)
        *size = HEAP_LARGEST_MAX_BYTES;
    return is_good;
}

static bool set_max_heap(const char *value, Text *error)
{
    return read_heap_size(value, &options.heap.max_bytes, error);
}

static bool set_initial_heap(const char *value, Text *error)
{
    return read_heap_size(value, &options.heap.initial_bytes, error);
}

static bool set_collector(const char *value, Text *error)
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
    static bool name(const char *value, Text *error)                           \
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

static bool set_young_size(const char *value, Text *error)
{
    return option_read_size(value, KILOBYTES(64), HEAP_LARGEST_MAX_BYTES, &options.heap.generations.young_bytes, error);
}

static bool set_pretenure_size(const char *value, Text *error)
{
    return option_read_size(value, 0, LARGEST_SIZE, &tune_generations()->pretenure_bytes, error);
}

static bool set_stack(const char *value, Text *error)
{
    return option_read_size(value, KILOBYTES(64), MEGABYTES(1024), &options.stack_bytes, error);
}

static bool set_stack_kilobytes(const char *value, Text *error)
{
    uint64_t kilobytes;
    bool is_good = option_read_number(value, 64, 1 << 20, &kilobytes, error);
    options.stack_bytes = KILOBYTES(kilobytes);
    return is_good;
}

static bool set_memory(const char *value, Text *error)
{
    size_t size;
    bool is_good = option_read_size(value, MEGABYTES(1), LARGEST_SIZE, &size, error);
    options.resources.memory = size;
    return is_good;
}

/* The library enforces this limit itself. */
static bool set_direct_memory(const char *value, Text *error)
{
    size_t size;
    if (!option_read_size(value, 0, LARGEST_SIZE, &size, error))
        return false;
    Text property = {0};
    text_printf(&property, "sun.nio.MaxDirectMemorySize=%zu", size);
    return add_property(property.chars, error);
}

/* 0 and -1 leave the count to the system. */
static bool set_processors(const char *value, Text *error)
{
    uint64_t count = 0;
    bool is_good = strcmp(value, "-1") == 0 || option_read_number(value, 0, INT_MAX, &count, error);
    options.resources.processors = (uint32_t)count;
    return is_good;
}

#define PERCENT_SETTER(name, field)                                           \
    static bool name(const char *value, Text *error)                          \
    {                                                                         \
        return option_read_percent(value, &options.heap_shares.field, error); \
    }
PERCENT_SETTER(set_max_percent, max)
PERCENT_SETTER(set_small_max_percent, small_max)
PERCENT_SETTER(set_initial_percent, initial)

#define HASH_MODE_HELP(mode, number, name, description) "\n" #number " " name

const Option option_table[] = {
    {"--like", "=JVM", set_like,
     "jdk8, jdk17, jdk21, jdk25 or lilliput: as that JVM does it.\n"
     "No JDK ships the default mix. Other options override this",
     .heading = "Object model"},
    {"--header", "=NAME", set_header, "compact (the default), classic, classic32, tiny, jdk25 or jdk25-compact"},
    {"--hashCode", "=0..6", set_hash_mode, "how an identity hash is made:" HASH_MODES(HASH_MODE_HELP)},
    {"--locking", "=KIND", set_locking, "the cheapest lock: biased (the default), thin, lightweight or inflated"},
    {"--bulkRebias", "=20", set_bulk_rebias, "revocations in one class that start a new epoch"},
    {"--bulkRevoke", "=40", set_bulk_revoke, "revocations in one class that end its biasing"},
    {"--biasDecay", "=25000", set_bias_decay, "milliseconds after which the count starts again"},
    {"--biasDelay", "=0", set_bias_delay, "milliseconds before biasing starts"},

    {"--trace", "[=TOPICS]", set_trace, "lock,hash,gc (default) thread,hold,new,move,bytecode,field,switch",
     .heading = "Watching"},
    {"--stats", "[=json]", set_stats, "print totals at the end"},
    {"--record", "=FILE", set_record, "write the events as JSON Lines"},
    {"--report", "=FILE", set_report, "write an HTML page that replays the run"},
    {"-Xlog:", "gc*", set_log, "log collections as HotSpot does; also -verbose:gc, -XX:+PrintGCDetails"},
    {"--watchLibrary", "", set_watch_library, "show the class library's own objects too"},
    {"--seed", "=N", set_seed, "run one thread at a time, the same way every time"},
    {"--schedule", "=MOVES", set_schedule, "the same, with the switches that explore has found"},
    {"--races", "", set_races, "report data races; implies --seed=0 unless there is another"},

    {"-cp", " PATH", set_class_path, "folders and jars to find classes in, parted by colons", .heading = "Classes",
     .may_be_empty = true},
    {"-jar", "", set_jar, "PROGRAM is a jar, whatever its name"},
    {"--jdk", "=DIR|none", set_jdk, "the class library; by default JAVA_HOME, then java on the PATH"},
    {"--encoding", "=NAME", set_encoding, "how .java files were saved, such as GBK (UTF-8)"},
    {"--source", " N", set_source_version, "compile a source file as Java N"},
    {"--enable-preview", "", enable_preview, "allow the JDK's preview features"},
    {"--nativeLib", "=LIB", add_native_library, "bind static native methods to this library's C functions"},
    {"-D", "NAME=VALUE", add_property, "set a system property"},
    {"-ea", "", enable_assertions, "enable assertions"},
    {"--finalization=disabled", "", ignore_finalizers, "never run finalizers"},
    {"--add-opens", " M/P=TARGET", add_opens, "open a package of the JDK to reflection and to bytecode"},
    {"--add-exports", " M/P=TARGET", add_exports, "let the program use a package that the JDK does not export"},

    {"--gc", "=KIND", set_collector, "semispace (the default), or generational as HotSpot's Serial collector",
     .heading = "Memory"},
    {"-Xmx", "SIZE", set_max_heap, "the largest heap, all spaces together (4g, or half the memory)"},
    {"-Xms", "SIZE", set_initial_heap, "the first heap (16m)"},
    {"-Xmn", "SIZE", set_young_size, "the young generation (up to a third of the heap); implies --gc=generational"},
    {"-Xss", "SIZE", set_stack, "each thread's stack (2m)"},
    {"--gcStress", "[=N]", set_stress, "collect at every Nth allocation, from main on"},
    {"--gcStressBoot", "", set_stress_boot, "the same, while the library boots too"},
    {"--verifyHeap", "", set_verify_heap, "check the heap at each collection"},

    {"--release", " N", set_source_version},
    {"-encoding", " NAME", set_encoding},
    {"-classpath", " PATH", set_class_path, .may_be_empty = true},
    {"--class-path", " PATH", set_class_path, .may_be_empty = true},
    {"-enableassertions", "", enable_assertions},
    {"-da", "", disable_assertions},
    {"-disableassertions", "", disable_assertions},
    {"-ea:", "NAME", enable_some_assertions},
    {"-enableassertions:", "NAME", enable_some_assertions},
    {"-da:", "NAME", disable_some_assertions},
    {"-disableassertions:", "NAME", disable_some_assertions},
    {"-Xlog", "", set_log, .implied = ""},
    {"-Xloggc:", "FILE", set_print_path},
    {"-verbose:gc", "", set_verbose_gc, .implied = "on"},
    {"-Xint", "", set_nothing},
    {"--add-modules", " M,...", add_modules},
    {"-server", "", set_idle},
    {"-esa", "", set_system_assertions, .implied = "on"},
    {"-enablesystemassertions", "", set_system_assertions, .implied = "on"},
    {"-dsa", "", set_system_assertions, .implied = "off"},
    {"-disablesystemassertions", "", set_system_assertions, .implied = "off"},
    {"-javaagent:", "JAR", set_agent},
    {"-agentlib:", "NAME", refuse_native_agent},
    {"-agentpath:", "FILE", refuse_native_agent},
    {"--module-path", " PATH", refuse_modules},
    {"-p", " PATH", refuse_modules},
    {"--module", " NAME", refuse_modules},
    {"-m", " NAME", refuse_modules},
    {"-Xcomp", "", set_idle},
    {"-Xbatch", "", set_idle},
    {"-d64", "", set_idle},
    {"-noverify", "", set_idle},
    {"-Xverify:", "MODE", set_idle},
    {"-Xnoclassgc", "", set_idle},
    {"-verbose:class", "", set_idle},
    {"-client", "", set_idle},
    {"-Xmixed", "", set_idle},
    {"-Xshare:", "MODE", set_idle},
    {"--enable-native-access", " M,...", set_nothing},

#define FLAG(name, value, setter) {"-XX:" #name, "=" value, setter},
#define SWITCH(name, setter, on, off) \
    {"-XX:+" #name, "", setter, .implied = (on)}, {"-XX:-" #name, "", setter, .implied = (off)},
#define IDLE_FLAG(name) FLAG(name, "VALUE", set_idle)
#define IDLE_SWITCH(name) SWITCH(name, set_idle, "on", "off")
#include "vm/options/hotspot_flags.def"
    {0},
};

void options_print_help(Text *out)
{
    enum { HELP_COLUMN = 28 };
    FOR_EACH_OPTION(option) {
        if (option->heading != NULL)
            text_printf(out, "\n%s:\n", option->heading);
        if (option->help == NULL)
            continue;
        text_printf(out, "  %s%-*s", option->name, HELP_COLUMN - 2 - (int)strlen(option->name), option->value);
        for (const char *c = option->help; *c != '\0'; c++)
            text_printf(out, "%c%*s", *c, *c == '\n' ? HELP_COLUMN : 0, "");
        text_add_char(out, '\n');
    }
}
