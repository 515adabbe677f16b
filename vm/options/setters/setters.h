/* setters.h - the functions that take an option's value into `options`. The table (../table.c) says which has which. */
#pragma once

#include "vm/options/options.h"

/* On failure it adds the cause to `error`, where the option already stands. `value` is NULL if it was left out. */
typedef bool Setter(const char *value, Text *error);

/* model.c */
Setter set_hash_mode, set_bulk_rebias, set_bulk_revoke, set_bias_decay, set_bias_delay, set_header, set_locking,
    set_like, set_biased_locking, set_heavy_monitors, set_locking_mode, set_monitor_table, set_compact_headers,
    set_contended, set_contended_restriction, set_contended_padding, require_usual_sizes;

/* watching.c */
Setter set_watch_library, set_record, set_report, set_printing_flags, trace_locks, set_stats, set_races, set_seed,
    set_schedule, set_trace, set_log, set_verbose_gc, set_print_gc, set_print_details, set_print_ages, set_print_heap,
    set_print_time_stamps, set_print_date_stamps, set_print_path;

/* program.c */
Setter set_source_version, set_jdk, set_class_path, set_encoding, enable_preview, set_jar, add_opens, add_exports,
    add_modules, add_native_library, enable_assertions, disable_assertions, ignore_finalizers, set_system_assertions,
    enable_some_assertions, disable_some_assertions, add_property;

/* resources.c */
Setter set_soft_policy, set_stress_interval, set_container_support, set_stress_boot, set_verify_heap,
    set_explicit_gc_ban, set_exit_when_full, set_stress, set_max_heap, set_initial_heap, set_collector, set_new_ratio,
    set_survivor_ratio, set_tenuring_threshold, set_target_survivor, set_young_size, set_pretenure_size, set_stack,
    set_stack_kilobytes, set_memory, set_direct_memory, set_processors, set_max_percent, set_small_max_percent,
    set_initial_percent;

/* unsupported.c */
Setter set_nothing, set_ignoring_unknown, set_idle, refuse_if_on, refuse_modules, refuse_native_agent, set_agent;

#define SETTER(name, statement)               \
    bool name(const char *value, Text *error) \
    {                                         \
        statement;                            \
        return true;                          \
    }

#define NUMBER_SETTER(name, field, least, most)                                \
    bool name(const char *value, Text *error)                                  \
    {                                                                          \
        uint64_t number;                                                       \
        bool is_good = option_read_number(value, least, most, &number, error); \
        options.field = (__typeof__(options.field))number;                     \
        return is_good;                                                        \
    }
