/* watching.c - the options for traces, logs, records and seeds. */
#include "vm/options/setters/setters.h"

#include "runtime/event.h"
#include "vm/watch/topics.h"

SETTER(set_watch_library, options.watches_library = true)
SETTER(set_record, options.record_path = value)
SETTER(set_report, options.report_path = value)
SETTER(set_printing_flags, options.prints_flags = strcmp(value, "on") == 0)
SETTER(trace_locks, options.trace_topics |= strcmp(value, "on") == 0 ? TOPIC_LOCK : 0)

bool set_stats(const char *value, Text *error)
{
    static const char *const names[] = {"text", "json"};
    int choice = value ? option_read_choice(value, names, COUNT_OF(names), error) : 0;
    options.stats = (StatsFormat)(STATS_TEXT + choice);
    return choice >= 0;
}

bool set_races(const char *value, Text *error)
{
    options.finds_races = options.runtime.seeded = true;
    return true;
}

bool set_seed(const char *value, Text *error)
{
    options.runtime.seeded = true;
    return option_read_number(value, 0, UINT64_MAX, &options.runtime.seed, error);
}

bool set_schedule(const char *value, Text *error)
{
    options.runtime.seeded = options.has_plan = true;
    options.schedule = copy_string(value);
    return script_parse(value, &options.plan.script, error);
}

bool set_trace(const char *value, Text *error)
{
    bool is_known = topics_parse(value, &options.trace_topics, error);
    options.runtime.seeded |= (options.trace_topics & (TOPIC_FIELD | TOPIC_SWITCH)) != 0;
    return is_known;
}

bool set_log(const char *value, Text *error)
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
