/* options.h - what the command line asks for. It is filled in once, before the VM starts, and then only read. */
#pragma once

#include "gc/heap.h"
#include "runtime/schedule/script.h"
#include "runtime/support/resources.h"
#include "runtime/support/text.h"
#include "vm/options/heap_size.h"
#include "vm/options/log.h"
#include "vm/options/presets.h"
#include "vm/options/values.h"

typedef VECTOR(const char *) Strings;

typedef enum { FROM_COMMAND, FROM_VARIABLE } OptionOrigin;
typedef enum { STATS_NONE, STATS_TEXT, STATS_JSON } StatsFormat;

/* -ea:pkg.Class, or -ea:pkg... for a package and those within it. The unnamed package is "". */
typedef struct {
    const char *name;
    bool is_package, enables;
} AssertionRule;

typedef struct {
    RuntimeSettings runtime; /* The header, the locking, the hash mode, the biasing policy and the seed. */
    ModelRequest model;      /* What `runtime` was chosen from. Its `like` is the preset in effect. */
    HeapSettings heap;
    HeapShares heap_shares;
    Strings generation_words; /* The options that mean nothing without generations. */
    ResourceSettings resources;
    size_t stack_bytes;
    unsigned stress_interval; /* 0 without --gcStress. */
    bool stresses_boot;
    bool has_plan;        /* --schedule */
    const char *schedule; /* Its value, as typed. */
    RunPlan plan;

    unsigned trace_topics; /* A set of Topics; 0 without --trace. */
    bool watches_library;  /* --watchLibrary: show the library's objects too, from the start of its boot. */
    bool finds_races;
    StatsFormat stats;
    LogSettings log;
    const char *record_path, *report_path; /* Or NULL. */

    const char *jdk;        /* A folder, "none", or NULL to look for one. */
    const char *class_path; /* As typed, or NULL. class_path.h has the one in effect. */
    Strings properties;     /* Each "name=value" or "name", as it follows -D. */
    Strings opens;          /* Each "module/package=target", as it follows --add-opens. */
    Strings exports;        /* The same, for --add-exports. */
    Strings modules;        /* Each list that follows --add-modules. */
    Strings native_libraries;
    bool enables_assertions, enables_system_assertions;
    VECTOR(AssertionRule) assertion_rules;
    bool ignores_finalizers;
    const char *encoding; /* Of .java files, or NULL. */
    int source_version;   /* Of Java, to compile them for. 0 for the JDK's own. */
    bool enables_preview;
    bool ignores_explicit_gc, exits_when_out_of_memory, prints_flags;

    Strings idle_words; /* The options that change nothing here. */
    bool ignores_unknown_flags;
    OptionOrigin origin; /* Of the option that is being read. */

    Strings words;       /* The options, as typed, those of the environment included. */
    const char *program; /* As typed. */
    bool program_is_jar;
    Strings arguments;

    /* For a tool, such as the debugger, to set before it runs the program. See Host. */
    void (*on_bytecode)(Thread *self);
    void (*on_ready)(void); /* On the main thread, once the main class is loaded. It may still change `plan`. */
} Options;

extern Options options;

bool options_rule_out_jdk(void); /* --jdk=none */

/* Parsing is a reset, any number of reads, and then the settling of defaults. command_line.h puts them in order.
 * Words are copied. Each function returns false, with a line in `error` for each wrong option. */
void options_reset(void);
bool options_read(const Strings *words, OptionOrigin from, size_t *used,
                  Text *error); /* Up to one that is no option. */
bool options_read_command(const Strings *words,
                          Text *error); /* Options, and then PROGRAM, if any, and its arguments. */
bool options_settle(Text *error);

/* All of that, for these words alone: no variable or @FILE is read. */
bool options_parse(int count, char *const words[], Text *error);

void options_print_help(Text *out);
/* That of -cp, or else of the variable CLASSPATH, or else `otherwise`. */
const char *options_class_path_or(const char *otherwise);

bool options_ask_to_watch(void); /* With --trace, --stats, --record or --report. */

/* For subcommands, which mix options of their own with these. */
bool option_is_peculiar(const char *word);     /* One that java lacks, such as --trace. */
bool option_takes_next_word(const char *word); /* As -cp does. */
