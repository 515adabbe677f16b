#include "tools/command/explore/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/schedule/splitmix.h"
#include "runtime/support/system.h"
#include "tools/command/explore/shrink.h"
#include "tools/command/explore/trials.h"
#include "tools/command/support/progress.h"
#include "tools/command/support/table.h"

#define SEARCH_BUDGET (UINT64_C(12) * WORK_PER_SECOND)
#define SHRINK_BUDGET (UINT64_C(3) * WORK_PER_SECOND)

enum {
    LARGEST_ROUND = 128,
    LEAST_SCHEDULES = 8, /* Even of a program that is slow, if it ends. */
    SUSPECT_WORK = 3 * 1000 * 1000,
    SUSPECT_FACTOR = 20,
    LATEST_START_NANOS = 1000000,
};

static SearchSettings settings;
static SearchResult result;
static uint64_t spent, longest_ended;
static bool has_met_real_clock;
static int64_t start_nanos;

/* The round that is running. What it learns is kept back until it is over, since its trials start at any time. */
static RunPlan plans[LARGEST_ROUND];
static uint64_t schedules_before;
static VECTOR(SiteFacts) site_news;
static VECTOR(uint32_t) racing_lines;

/* A run that takes far longer than any that ended is stopped early. If it is reported, it gets the full limit first. */
static uint64_t limit_now(void)
{
    uint64_t suspect = SUSPECT_WORK + SUSPECT_FACTOR * longest_ended;
    return longest_ended != 0 && suspect < settings.limit ? suspect : settings.limit;
}

static void show_progress(void)
{
    char note[80];
    snprintf(note, sizeof note, "%" PRIu64 " schedule%s%s", result.schedules, plural(result.schedules),
             findings_fault_count() > 0 ? ", and something is wrong" : "");
    if (settings.seed_count != 0)
        progress_show("exploring", result.schedules, settings.seed_count, note, start_nanos);
    else
        progress_show("exploring", spent, SEARCH_BUDGET, note, start_nanos);
}

static void note_course(const Run *run)
{
    const TrialCourse *course = &run->outcome.course;
    result.schedules++;
    result.had_choice |= course->had_choice;
    for (MoveKind kind = 0; kind < MOVE_KIND_COUNT; kind++)
        result.move_counts[kind] += script_count(&course->script, kind) > 0;
    spent += course->work + WORK_OF_STARTING;
    has_met_real_clock |= run->was_too_slow;
    if (run_outcome_first(&run->outcome, INCIDENT_ENDLESS) == NULL && course->work > longest_ended)
        longest_ended = course->work;
    for (size_t i = 0; i < course->sites.count; i++)
        VECTOR_PUSH(&site_news, course->sites.items[i]);
}

static void on_end(uint64_t index, const Run *run)
{
    note_course(run);
    Symptoms symptoms = judge(run);
    if (result.schedules == 1 && !settings.has_expected_output && run->status == 0) {
        const Text *output = &run->out.head;
        Bytes kept = {memory_copy(text_chars(output), output->length), output->length};
        if (output->length == run->out.length)
            judge_expect(kept, "the first schedule", FINDING_VARIANT);
    }
    for (Symptom *symptom = symptoms.items; symptom < symptoms.items + symptoms.count; symptom++) {
        for (size_t i = 0; symptom->kind == FINDING_RACE && i < symptom->places.count; i++)
            VECTOR_PUSH(&racing_lines, site_line_key(symptom->places.items[i]));
        findings_note(witness_new(symptom, run, schedules_before + index + 1, plans[index].script.limit));
    }
    symptoms_free(&symptoms);
    show_progress();
}

static int by_key(const void *left, const void *right)
{
    const SiteFacts *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a->line > b->line) - (a->line < b->line);
}

static void learn_from_round(void)
{
    if (site_news.count > 0)
        qsort(site_news.items, site_news.count, sizeof(SiteFacts), by_key);
    for (size_t i = 0; i < site_news.count; i++)
        sites_learn(site_news.items[i]);
    for (size_t i = 0; i < racing_lines.count; i++)
        sites_learn_race(racing_lines.items[i]);
    site_news.count = racing_lines.count = 0;
}

/* Seed 1 is the plain schedule. */
static RunPlan plan_for(uint64_t seed)
{
    RunPlan plan = {.script.limit = limit_now(), .seed = seed == 1 ? 0 : seed};
    uint64_t chance = ~seed;
    if (plan.seed != 0 && splitmix_next(&chance) % 2 == 0)
        VECTOR_PUSH(&plan.script.moves,
                    (Move){MOVE_CLOCK, .value = 1 + (uint32_t)(splitmix_next(&chance) % LATEST_START_NANOS)});
    return plan;
}

/* Rounds start small, since the first runs teach the most. 0 when the search is over. */
static size_t size_of_next_round(void)
{
    uint64_t done = result.schedules, left;
    if (result.was_interrupted || has_met_real_clock || (settings.stops_at_first && findings_fault_count() > 0))
        return 0;
    if (settings.seed_count != 0)
        left = settings.seed_count - done;
    else if (done == 0)
        left = 1;
    else if (!result.had_choice && done >= LEAST_SCHEDULES)
        left = 0;
    else
        left = spent < SEARCH_BUDGET ? (SEARCH_BUDGET - spent) / (spent / done) : 0;
    if (settings.seed_count == 0 && longest_ended != 0 && done + left < LEAST_SCHEDULES)
        left = LEAST_SCHEDULES - done;
    return (size_t)smaller(left, smaller(done == 0 ? 1 : done + done % 2, LARGEST_ROUND));
}

static void run_round(size_t size)
{
    schedules_before = result.schedules;
    for (size_t i = 0; i < size; i++)
        plans[i] = plan_for(settings.first_seed + schedules_before + i);
    result.was_interrupted = !trials_run(plans, size, on_end);
    for (size_t i = 0; i < size; i++)
        script_free(&plans[i].script);
    learn_from_round();
}

static void keep_only_first(Findings *findings)
{
    for (size_t i = 1; i < findings->count; i++)
        if (findings->items[i].best.symptom.kind != FINDING_VARIANT &&
            findings->items[i].first_number < findings->items[0].first_number)
            findings->items[0] = findings->items[i];
    findings->count = 1;
}

static bool is_real(Finding *finding)
{
    Witness *witness = &finding->best;
    return witness->symptom.kind != FINDING_TIMEOUT || witness->script.limit == 0 ||
           witness->script.limit == settings.limit ||
           (!result.was_interrupted && stays_endless(witness, settings.limit));
}

static void conclude(void)
{
    Findings all = findings_conclude();
    if (settings.stops_at_first && findings_fault_count() > 0)
        keep_only_first(&all);
    size_t faults = 0;
    while (faults < all.count && all.items[faults].best.symptom.kind != FINDING_VARIANT)
        faults++;
    size_t shrunk = faults > 0 ? faults : smaller(all.count, settings.listed_variants);
    for (size_t i = 0; i < all.count; i++) {
        if (i < shrunk && !result.was_interrupted && !has_met_real_clock) {
            progress_show("shortening", i, shrunk, "the replays", start_nanos);
            result.was_interrupted = !shrink(&all.items[i].best, SHRINK_BUDGET / shrunk, limit_now());
        }
        if (is_real(&all.items[i])) {
            VECTOR_PUSH(&result.findings, all.items[i]);
            result.fault_count += i < faults;
        }
    }
    free(all.items);
}

SearchResult search(SearchSettings wanted)
{
    settings = wanted;
    start_nanos = system_monotonic_nanos();
    for (size_t size; (size = size_of_next_round()) > 0;)
        run_round(size);
    conclude();
    progress_clear();
    return result;
}
