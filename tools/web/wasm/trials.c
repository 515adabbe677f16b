/* trials.c - tools/command/explore/trials.h in a browser, which cannot fork.
 *
 * Each trial is a fresh VM that is started as a replay would be. What a forked copy would have inherited besides, it
 * reads from a file, the *briefing*: its seed, the known sites, and the lines to warm up with. */
#include "tools/command/explore/trials.h"

#include <stdio.h>
#include <stdlib.h>

#include "interpreter/execute/fault.h"
#include "runtime/support/system.h"
#include "tools/command/support/batch.h"
#include "vm/options/options.h"
#include "vm/search/warm_up.h"
#include "vm/start.h"

#define BRIEFING "/cache/briefing"

/* The sites' facts follow it, and then the lines, each with a zero byte at its end. */
typedef struct {
    uint64_t seed;
    size_t site_count;
    bool is_warm;
} BriefingHead;

static TrialSettings settings;
static bool has_run_one;
static Strings warming_lines;
static const RunPlan *batch_plans;
static void (*tell_end)(uint64_t index, const Run *run);
static Bytes briefing;

static void write_briefing(uint64_t seed)
{
    FILE *file = fopen(BRIEFING, "w");
    if (file == NULL)
        fatal("cannot brief another run");
    fwrite(&(BriefingHead){seed, site_count(), has_run_one}, sizeof(BriefingHead), 1, file);
    for (size_t i = 0; i < site_count(); i++)
        fwrite(&site_at(i)->facts, sizeof(SiteFacts), 1, file);
    for (size_t i = 0; i < warming_lines.count; i++)
        fwrite(warming_lines.items[i], strlen(warming_lines.items[i]) + 1, 1, file);
    if (fclose(file) != 0)
        fatal("cannot brief another run");
}

static void follow_briefing(void)
{
    const BriefingHead *head = (const BriefingHead *)briefing.start;
    const SiteFacts *facts = (const SiteFacts *)(head + 1);
    const char *end = (const char *)briefing.start + briefing.length;
    options.plan.seed = head->seed;
    for (size_t i = 0; i < head->site_count; i++)
        sites_learn(facts[i]);
    for (const char *line = (const char *)(facts + head->site_count); line < end; line += strlen(line) + 1)
        strings_add_copy(&warming_lines, line);
    if (head->is_warm)
        warm_up(this_thread, &warming_lines);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): see posix.c. */
__typeof__(vm_start) __real_vm_start, __wrap_vm_start;

bool __wrap_vm_start(Text *error)
{
    if (system_map_file(BRIEFING, &briefing))
        options.on_ready = follow_briefing;
    return __real_vm_start(error);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* This VM runs no trial. It has booted only to show that the program can be loaded. */
void trials_serve(TrialSettings wanted, void (*search)(void))
{
    settings = wanted;
    search();
}

static void describe(uint64_t index, Strings *words)
{
    SCOPED_TEXT(script);
    script_print(&script, &batch_plans[index].script);
    strings_add_printf(words, "--schedule=%s", script.chars);
    strings_add_all(words, &settings.words);
    write_briefing(batch_plans[index].seed);
}

static void hear_end(uint64_t index, const Run *run)
{
    if (!has_run_one)
        strings_add_all(&warming_lines, &run->outcome.course.used);
    has_run_one = true;
    tell_end(index, run);
}

bool trials_run(const RunPlan *plans, size_t count, void (*on_end)(uint64_t index, const Run *run))
{
    batch_plans = plans;
    tell_end = on_end;
    return batch_run(&(Batch){NULL, count, settings.jobs, settings.seconds_each, describe, hear_end,
                              .kept_bytes = settings.kept_bytes});
}
