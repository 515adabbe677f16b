/* explore.c - markvm explore: searches a program's schedules for bugs. This file reads its options. */
#include <stdlib.h>

#include "interpreter/execute/fault.h"
#include "runtime/support/system.h"
#include "tools/command/explore/output.h"
#include "tools/command/explore/tell.h"
#include "tools/command/explore/trials.h"
#include "tools/command/subcommands.h"
#include "vm/markvm.h"
#include "vm/run/exit.h"

const char explore_help[] =
    "  --expect=FILE    what the program should print; any other output is a finding\n"
    "  --first          stop at the first finding\n"
    "  --json           print the result as one JSON object\n"
    "  --seeds=N|A..B   try schedules 1 to N, or A to B (as many as take two cores about five seconds)\n"
    "  --jobs=N         runs at a time (one for each processor)\n"
    "  --timeout=S      a run is endless after about that many seconds of work, counted in bytecodes (10)\n"
    "  --all            list every finding, and not only the first ten\n"
    "Other options go to each run, and each run is given all of the standard input.\n"
    "The exit status is 0 if nothing was found, 1 if something was, and 2 if the program could not be run.\n";

enum { MOST_SEEDS = 1000000000, MOST_JOBS = 256, MOST_SECONDS = 1000000 };
enum { USUAL_SECONDS = 10, USUAL_FINDINGS = 10, USUAL_VARIANTS = 3 };
enum { REAL_SECONDS_FOR_EACH = 6 }; /* The real clock stops only a run that waits for the outside world. */
enum { EXIT_FOUND = 1, EXIT_CANNOT_EXPLORE = 2 };

static SearchSettings settings = {.first_seed = 1};
static TrialSettings trials;
static SearchResult result;
static bool has_searched;

static bool read_seeds(const char *value)
{
    if (value == NULL || strstr(value, "..") == NULL)
        return arguments_read_count("--seeds", value, MOST_SEEDS, &settings.seed_count);
    uint64_t first, last;
    if (arguments_is_range(value, &first, &last) && first <= last && last - first < MOST_SEEDS) {
        settings.first_seed = first;
        settings.seed_count = last - first + 1;
        return true;
    }
    complain("--seeds=%s: expected a rising range of at most %d seeds, such as 100..199", value, MOST_SEEDS);
    return false;
}

static bool suits_exploring(void)
{
    if (options.has_plan || (options.runtime.seeded && !options.finds_races))
        complain("explore chooses the seeds and the schedules: give it --seeds=N or --seeds=A..B");
    else if (options.record_path != NULL || options.report_path != NULL || options.stats != STATS_NONE)
        complain("--record, --report and --stats are for one run: add them to the command that replays it");
    else
        return true;
    return false;
}

/* As a replay will be, so that the two are alike. */
static bool configure_as_replay(const Arguments *arguments)
{
    SCOPED_STRINGS(plain);
    strings_add_copy(&plain, "--schedule=plain");
    strings_add_copy(&trials.words, "--races");
    strings_add_all(&trials.words, &arguments->options);
    strings_add_all(&trials.words, &arguments->program);
    return arguments_configure(&plain, &trials.words);
}

static bool read_expected(const char *path)
{
    static Text expected;
    if (path == NULL || !output_read_expected(path, &expected))
        return path == NULL;
    judge_expect(text_bytes(&expected), path, FINDING_OUTPUT);
    settings.has_expected_output = true;
    trials.kept_bytes = 2 * expected.length; /* With room for other line ends. */
    return true;
}

/* Each job's heap is the same on any machine, so it is the jobs that must fit the memory. */
static uint64_t usual_jobs(void)
{
    return larger(1, smaller((size_t)system_processor_count(), (size_t)(system_memory() / options.heap.max_bytes)));
}

static void run_search(void)
{
    result = search(settings);
    has_searched = true;
    vm_exit(this_thread, EXIT_SUCCESS);
}

static void on_ready(void) { trials_serve(trials, run_search); }

int subcommand_explore(int count, char *const words[])
{
    const char *seeds = NULL, *jobs = NULL, *timeout = NULL, *all = NULL, *expect = NULL, *first = NULL, *json = NULL;
    OwnOption own[] = {{"--seeds=", &seeds},   {"--jobs=", &jobs},  {"--timeout=", &timeout}, {"--all", &all},
                       {"--expect=", &expect}, {"--first", &first}, {"--json", &json},        {0}};
    Arguments arguments = arguments_split(count, words, own);
    uint64_t seconds = USUAL_SECONDS;
    if (!read_seeds(seeds) || !arguments_read_count("--jobs", jobs, MOST_JOBS, &trials.jobs) ||
        !arguments_read_count("--timeout", timeout, MOST_SECONDS, &seconds) ||
        !arguments_configure(&arguments.options, &arguments.program) || !suits_exploring() ||
        !configure_as_replay(&arguments) || !read_expected(expect))
        return EXIT_CANNOT_EXPLORE;
    trials.jobs = trials.jobs != 0 ? trials.jobs : usual_jobs();
    trials.seconds_each = seconds * REAL_SECONDS_FOR_EACH;
    settings.limit = seconds * WORK_PER_SECOND;
    settings.stops_at_first = first != NULL;
    settings.listed_variants = json ? 0 : all ? SIZE_MAX : USUAL_VARIANTS;
    options.on_ready = on_ready;
    markvm_run();
    if (!has_searched) /* The program could not be loaded. */
        return EXIT_CANNOT_EXPLORE;
    if (json != NULL)
        tell_as_json(&result, &arguments);
    else
        tell_as_text(&result, &arguments, all ? SIZE_MAX : USUAL_FINDINGS, settings.listed_variants);
    return result.was_interrupted ? EXIT_INTERRUPTED : result.fault_count > 0 ? EXIT_FOUND : EXIT_SUCCESS;
}
