#include "vm/watch/stats.h"
#include "vm/jdk/ballast.h"

#include <inttypes.h>
#include <stdlib.h>

#include "gc/heap.h"
#include "runtime/support/system.h"
#include "vm/watch/show/json.h"
#include "vm/watch/show/spaces.h"
#include "vm/watch/story/ages.h"
#include "vm/watch/story/story.h"

enum { STATS_VERSION = 1 };

static const Cause revocation_causes[] = {CAUSE_CONTENTION, CAUSE_HASHING,     CAUSE_WAITING,          CAUSE_NOTIFYING,
                                          CAUSE_HOLDS_LOCK, CAUSE_BULK_REVOKE, CAUSE_UNBIASABLE_CLASS, CAUSE_LOCKING};
static const Cause inflation_causes[] = {CAUSE_CONTENTION,     CAUSE_HASHING,  CAUSE_WAITING,
                                         CAUSE_NOTIFYING,      CAUSE_LOCKING,  CAUSE_LOCK_STACK_FULL,
                                         CAUSE_BURIED_REENTRY, CAUSE_UNLOCKING};

typedef struct {
    uint64_t count;
    int64_t nanos;
} Pauses;

static struct {
    uint64_t events[EVENT_ACTION_COUNT];
    uint64_t revocations[EVENT_CAUSE_COUNT], inflations[EVENT_CAUSE_COUNT];
    uint64_t never_biased, hashed_thin_locks, lack_gap, grown, used_gap, object_bytes, heap_bytes;
    uint64_t live_bytes, peak_live_bytes, surviving_bytes, live_object_bytes;
    uint64_t kept_bytes, promoted_bytes, failed_promotions, promoted, promoted_object_bytes;
    Pauses young, full;
    VECTOR(uint32_t) hashes;
} counts;

static int64_t start_nanos;
static int64_t start_pause_nanos;

static void count_hash(const Event *hash)
{
    VECTOR_PUSH(&counts.hashes, (uint32_t)hash->hash);
    if (header.hash_home == HASH_IN_MARK)
        return;
    const Shape *shape = object_shape(hash->object);
    size_t size = object_plain_size(hash->object, shape);
    counts.lack_gap += layout_expanded_size(size, object_hash_offset(hash->object, shape)) > size;
}

static void count_survivor(const Event *move)
{
    counts.surviving_bytes += move->size;
    if (event_is_promotion(move)) {
        counts.promoted++;
        counts.promoted_object_bytes += move->size;
    }
    if (move_expands(move))
        ++*(move->size > move->old_size ? &counts.grown : &counts.used_gap);
}

/* A young collection keeps every old object, dead or not, so only a full one knows what is live. */
static void count_collection(const Event *end)
{
    const Collection *collection = heap_latest_collection();
    Pauses *pauses = collection->is_young ? &counts.young : &counts.full;
    pauses->count++;
    pauses->nanos += collection->pause_nanos;
    counts.kept_bytes = end->used;
    counts.promoted_bytes += collection->promoted_bytes;
    counts.failed_promotions += collection->promotion_failed;
    if (!collection->is_young) {
        counts.live_bytes = end->used - ballast_bytes();
        counts.peak_live_bytes = larger(counts.peak_live_bytes, counts.live_bytes);
        counts.live_object_bytes = counts.surviving_bytes;
    }
    counts.surviving_bytes = 0;
}

static void on_event(const Event *event, Subject *subject)
{
    if (event->action == EVENT_REVOKE && mark_state(event->before) == MARK_BIASABLE) {
        counts.never_biased++;
        return;
    }
    counts.events[event->action]++;
    switch (event->action) {
    case EVENT_ALLOCATE: counts.object_bytes += event->size; break;
    case EVENT_REVOKE: counts.revocations[event->cause]++; break;
    case EVENT_INFLATE: counts.inflations[event->cause]++; break;
    case EVENT_THIN_LOCK: counts.hashed_thin_locks += mark_hash_state(event->before) != HASH_NONE; break;
    case EVENT_HASH: count_hash(event); break;
    case EVENT_MOVE:
    case EVENT_STAY: count_survivor(event); break;
    case EVENT_GC_END: count_collection(event); break;
    default: break;
    }
}

/* The library's allocations too. The heap's own count goes by whole buffers. */
static void count_allocation(void *context, const Event *event) { counts.heap_bytes += event->size; }

void stats_start(void)
{
    events_listen(TOPIC_ALLOCATION, count_allocation, NULL);
    start_nanos = system_monotonic_nanos();
    story_add_watcher((Watcher){TOPIC_ALLOCATION | TOPIC_LOCK | TOPIC_HASH | TOPIC_GC | TOPIC_MOVE, on_event});
}

void stats_begin(void)
{
    start_nanos = system_monotonic_nanos();
    start_pause_nanos = heap_usage().pause_nanos;
    counts.heap_bytes = 0;
}

/* By one byte after another, lowest first. There may be millions, and qsort is several times slower. */
static void sort_hashes(uint32_t *hashes, size_t count)
{
    uint32_t *spare = NEW(uint32_t, count);
    for (unsigned shift = 0; shift < 32; shift += 8) {
        size_t starts[UINT8_MAX + 2] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(uint8_t)(hashes[i] >> shift) + 1]++;
        for (size_t byte = 1; byte < COUNT_OF(starts); byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[(uint8_t)(hashes[i] >> shift)]++] = hashes[i];
        memcpy(hashes, spare, count * sizeof *hashes);
    }
    free(spare);
}

/* The objects that were given a hash that another already had. */
static uint64_t count_collisions(void)
{
    if (counts.hashes.count == 0)
        return 0;
    sort_hashes(counts.hashes.items, counts.hashes.count);
    uint64_t collisions = 0;
    for (size_t i = 1; i < counts.hashes.count; i++)
        collisions += counts.hashes.items[i] == counts.hashes.items[i - 1];
    return collisions;
}

/* One list serves both forms. */
typedef struct {
    const char *key, *label; /* With no key, a heading. */
    double value;
    int places;
    const uint64_t *by_cause;
    const Cause *causes;
    size_t cause_count;
    bool is_only_in_json; /* It says nothing in this run, but a tool expects every key. */
} Figure;

static void each_figure(Text *out, void (*print)(Text *out, const Figure *figure))
{
    double elapsed = (double)(system_monotonic_nanos() - start_nanos);
    const uint64_t *events = counts.events;
    double objects = (double)subjects_count();
    bool has_one_generation = !spaces_are_generations();
    bool is_live_unknown = !has_one_generation && counts.full.count == 0;
    const Figure figures[] = {
        {NULL, "Run"},
        {"time_ms", "time (ms)", elapsed / NANOS_PER_MILLI, 3},
        {"gc_ms", "time collecting (ms)", (double)(heap_usage().pause_nanos - start_pause_nanos) / NANOS_PER_MILLI, 3},
        {"young_gc_ms", "  in young collections", (double)counts.young.nanos / NANOS_PER_MILLI, 3,
         .is_only_in_json = has_one_generation},
        {"full_gc_ms", "  in full collections", (double)counts.full.nanos / NANOS_PER_MILLI, 3,
         .is_only_in_json = has_one_generation},
        {NULL, "Heap"},
        {"heap_bytes", "bytes allocated", counts.heap_bytes},
        {"collections", "collections", events[EVENT_GC_END]},
        {"young_collections", "  young", counts.young.count, .is_only_in_json = has_one_generation},
        {"full_collections", "  full", counts.full.count, .is_only_in_json = has_one_generation},
        {"promoted_bytes", "bytes promoted", counts.promoted_bytes, .is_only_in_json = has_one_generation},
        {"failed_promotions", "failed promotions", counts.failed_promotions, .is_only_in_json = has_one_generation},
        {"kept_bytes", "bytes kept by the last collection", counts.kept_bytes, .is_only_in_json = has_one_generation},
        {"live_bytes", has_one_generation ? "bytes live at the last" : "bytes live at the last full one",
         counts.live_bytes, .is_only_in_json = is_live_unknown},
        {"peak_live_bytes", has_one_generation ? "most bytes live" : "most bytes live at a full one",
         counts.peak_live_bytes, .is_only_in_json = is_live_unknown},
        {NULL, "Objects"},
        {"objects", "objects watched", objects},
        {"object_bytes", "bytes allocated", counts.object_bytes},
        {"live_object_bytes",
         has_one_generation ? "bytes live at the last collection" : "bytes live at the last full one",
         counts.live_object_bytes, .is_only_in_json = is_live_unknown},
        {"moved", "moves", events[EVENT_MOVE]},
        {"stayed", "survivals without a move", events[EVENT_STAY], .is_only_in_json = has_one_generation},
        {"promoted", "promotions", counts.promoted, .is_only_in_json = has_one_generation},
        {"promoted_object_bytes", "bytes promoted", counts.promoted_object_bytes,
         .is_only_in_json = has_one_generation},
        {NULL, "Locks"},
        {"biases", "biases", events[EVENT_BIAS]},
        {"revocations", "revocations", events[EVENT_REVOKE], 0, counts.revocations, revocation_causes,
         COUNT_OF(revocation_causes)},
        {"made_unbiasable", "made unbiasable before any bias", counts.never_biased},
        {"bulk_rebiases", "bulk rebiases", events[EVENT_BULK_REBIAS]},
        {"bulk_revocations", "bulk revocations", events[EVENT_BULK_REVOKE]},
        {"thin_locks", "thin locks", events[EVENT_THIN_LOCK]},
        {"hashed_thin_locks", "thin locks on hashed objects", counts.hashed_thin_locks},
        {"inflations", "inflations", events[EVENT_INFLATE], 0, counts.inflations, inflation_causes,
         COUNT_OF(inflation_causes)},
        {"deflations", "deflations", events[EVENT_DEFLATE]},
        {NULL, "Hashes"},
        {"hashes", "hashes", events[EVENT_HASH]},
        {"hashed_percent", "objects hashed (%)", objects > 0 ? 100 * (double)events[EVENT_HASH] / objects : 0, 2},
        {"collisions", "collisions", count_collisions()},
        {"lack_gap", "had no gap for the hash", counts.lack_gap},
        {"grown", "grew to hold the hash", counts.grown},
        {"used_gap", "put the hash in a gap", counts.used_gap},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        print(out, &figures[i]);
}

static void print_as_text(Text *out, const Figure *figure)
{
    if (figure->is_only_in_json)
        return;
    if (figure->key == NULL)
        text_printf(out, "%s\n", figure->label);
    else
        text_printf(out, "  %-34s %14.*f\n", figure->label, figure->places, figure->value);
    for (const Cause *cause = figure->causes; cause != NULL && cause < figure->causes + figure->cause_count; cause++)
        if (figure->by_cause[*cause] != 0)
            text_printf(out, "    %-32s %14" PRIu64 "\n", event_cause_name(*cause), figure->by_cause[*cause]);
}

static void print_as_json(Text *out, const Figure *figure)
{
    if (figure->key != NULL)
        json_decimal(out, figure->key, figure->value, figure->places);
    if (figure->causes == NULL)
        return;
    SCOPED_TEXT(key);
    text_printf(&key, "%s_by_cause", figure->key);
    json_open(out, key.chars, '{');
    for (size_t i = 0; i < figure->cause_count; i++)
        json_integer(out, event_cause_name(figure->causes[i]), figure->by_cause[figure->causes[i]]);
    json_close(out, '}');
}

void stats_print(Text *out)
{
    text_printf(out, "markvm --header=%s --locking=%s --hashCode=%d\n", header.name, locking_name(runtime.locking),
                runtime.hash_mode);
    each_figure(out, print_as_text);
}

void stats_print_json(Text *out)
{
    json_open(out, NULL, '{');
    json_string(out, "format", "markvm-stats");
    json_integer(out, "version", STATS_VERSION);
    json_string(out, "header", header.name);
    json_string(out, "locking", locking_name(runtime.locking));
    json_integer(out, "hash_mode", (uint64_t)runtime.hash_mode);
    each_figure(out, print_as_json);
    text_add(out, "}\n");
}
