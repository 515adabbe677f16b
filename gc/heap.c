/* heap.c - what happens around every collection, whichever collector does it. */
#include "gc/heap.h"

#include "gc/close_gaps.h"
#include "gc/pages.h"
#include "gc/references.h"
#include "gc/soft.h"
#include "gc/verify.h"
#include "runtime/support/system.h"
#include "runtime/thread/safepoint.h"

enum { LARGE_PAGE = 2 * MEGABYTE, STRESS_COLLECTIONS_PER_FULL_ONE = 8 };

static HeapSettings settings;
static const Collector *collector;
static _Atomic uint64_t collections;
static uint64_t full_collections;
static int64_t pause_nanos;
static Collection latest;

const Collector *heap_collector(void) { return collector; }

const Collection *heap_latest_collection(void) { return &latest; }
uint64_t heap_collection_count(void) { return collections; }

uint64_t heap_end_address(void)
{
    const Space *last = &collector->spaces[collector->space_count - 1];
    return last->address + last->extent;
}

bool heap_start(HeapSettings chosen)
{
    settings = chosen;
    collector = settings.collector;
    soft_start(settings.soft);
    collector->lay_out(&settings);
    if (!HAS_WIDE_POINTERS)
        heap_close_gaps(&settings);
    bool is_addressable = heap_end_address() <= object_place(UINT32_MAX);
    char *reserved = is_addressable ? system_reserve(heap_end_address() + 2 * LARGE_PAGE) : NULL;
    if (reserved == NULL)
        return false;
    heap_base = (char *)align_up((uintptr_t)reserved, LARGE_PAGE); /* Some systems give such pages unasked. */
    return collector->start == NULL || collector->start(heap_end_address());
}

HeapUsage heap_usage(void)
{
    HeapUsage usage = {.collections = collections, .full_collections = full_collections, .pause_nanos = pause_nanos};
    FOR_EACH_SPACE(space, collector) {
        if (!space->is_to_space) {
            usage.used += space->used;
            usage.capacity += space->capacity;
            usage.max += space->max;
        }
    }
    return usage;
}

Ref heap_next_object(Ref object)
{
    assert(world_is_stopped());
    const char *from = object ? object_bytes(object) + object_size(object) : heap_base;
    FOR_EACH_SPACE(space, collector) {
        Ref next = space_first_object_from(space, from);
        if (next != 0)
            return next;
    }
    return 0;
}

static void collect(Collection collection)
{
    assert(world_is_stopped());
    int64_t start = system_monotonic_nanos();
    collections++;
    latest = collection;
    EMIT(TOPIC_GC, .action = EVENT_GC_BEGIN, .cause = collection.cause, .thread = collection.thread,
         .used = heap_usage().used);
    /* The threads' allocation buffers lie in a space that is about to be emptied. */
    FOR_EACH_THREAD(thread)
        thread->buffer_top = thread->buffer_end = thread->buffer_limit = NULL;

    collector->collect(&latest);

    soft_note_collection(&latest, heap_usage().used, heap_usage().max);
    if (settings.verify)
        heap_verify(collector, &settings.client);
    latest.pause_nanos = system_monotonic_nanos() - start;
    pause_nanos += latest.pause_nanos;
    full_collections += !latest.is_young;
    EMIT(TOPIC_GC, .action = EVENT_GC_END, .cause = collection.cause, .thread = collection.thread,
         .used = heap_usage().used);
}

void heap_collect(Thread *self)
{
    world_stop(self);
    collect((Collection){.thread = self, .cause = CAUSE_REQUESTED});
    world_resume();
}

static bool young_collection_may_do(size_t wanted)
{
    return collector->young_collection_may_do != NULL && collector->young_collection_may_do(wanted);
}

bool heap_collect_young(Thread *self)
{
    world_stop(self);
    bool may_do = young_collection_may_do(0);
    if (may_do)
        collect((Collection){.thread = self, .cause = CAUSE_REQUESTED, .is_young = true});
    world_resume();
    return may_do;
}

void heap_collect_for_stress(Thread *self)
{
    world_stop(self);
    bool is_young = (collections + 1) % STRESS_COLLECTIONS_PER_FULL_ONE != 0 && young_collection_may_do(0);
    collect((Collection){.thread = self, .cause = CAUSE_STRESS, .is_young = is_young});
    world_resume();
}

typedef struct {
    size_t least, most, size;
    Space *space;
    char *start;
} Claim;

static bool try_claim(const Thread *self, Claim *claim)
{
    claim->size = claim->most;
    claim->space = collector->space_for(claim->least, &claim->size);
    if (claim->space == NULL)
        return false;
    size_t limit = claim->space->capacity - claim->space->held_back + (self->may_use_reserve ? HEAP_RESERVE_BYTES : 0);
    claim->start = space_claim(claim->space, limit, claim->least, &claim->size);
    return claim->start != NULL;
}

/* The claim is made before the world resumes, or other threads could take all that the collection has freed. */
static bool collect_and_claim(Thread *self, Claim *claim)
{
    Collection collection = {.thread = self, .cause = CAUSE_HEAP_FULL, .wanted = claim->least};
    world_stop(self);
    bool has_room = try_claim(self, claim); /* Another thread may have collected while we waited. */
    if (!has_room && young_collection_may_do(claim->least)) {
        collect((Collection){.thread = self, .cause = CAUSE_HEAP_FULL, .wanted = claim->least, .is_young = true});
        has_room = try_claim(self, claim);
        if (latest.promotion_failed)
            collection.cause = CAUSE_PROMOTION_FAILED;
    }
    if (!has_room) {
        collect(collection);
        has_room = try_claim(self, claim);
    }
    if (!has_room && references_kept_soft_ones()) {
        collection.clears_soft_references = true;
        collect(collection);
        has_room = try_claim(self, claim);
    }
    world_resume();
    return has_room;
}

char *heap_claim(Thread *self, size_t least, size_t *size)
{
    Claim claim = {.least = least, .most = *size};
    if (!try_claim(self, &claim) && (claim.space == NULL || !collect_and_claim(self, &claim)))
        return NULL;
    if (claim.size <= PAGES_MOST_PREPARED_BYTES)
        pages_prepare(claim.space, claim.start, claim.size);
    space_zero(claim.space, claim.start, claim.size);
    *size = claim.size;
    return claim.start;
}
