/* generations.c - the policy: how large each space is, where an object is born, and which kind of collection is due. */
#include "gc/generational/generations.h"

#include "gc/generational/cards.h"
#include "gc/generational/compact.h"
#include "gc/generational/live_map.h"
#include "gc/generational/young.h"
#include "runtime/hash/unmoved.h"
#include "runtime/lock/inflate.h"
#include "runtime/lock/monitor_table.h"

enum { OLD, EDEN, SURVIVOR_0, SURVIVOR_1 };
enum {
    GROWTH_STEP_BYTES = 2 * MEGABYTE, /* These four are for steer_young_growth. */
    USUAL_GROWTH_BYTES = 16 * MEGABYTE,
    MOST_GROWTH_BYTES = 64 * MEGABYTE,
    EDEN_BYTES_PER_FEW_SURVIVORS = 32,
    OLD_BYTES_PER_YOUNG_BYTE = 32, /* A program that keeps much gets a larger young generation still. */
    MONITORS_PER_THREAD = 1024,
};

static const HeapSettings *settings;
static Space spaces[] = {
    [OLD] = {.name = "old", .keeps_objects_in_place = true},
    [EDEN] = {.name = "eden"},
    [SURVIVOR_0] = {.name = "survivor 0"},
    [SURVIVOR_1] = {.name = "survivor 1", .is_to_space = true},
};
static Generations heap = {&spaces[OLD], &spaces[EDEN], &spaces[SURVIVOR_0], &spaces[SURVIVOR_1]};

static size_t young_max, old_max;
static size_t young_growth;
static size_t usually_promoted; /* By one young collection: an average that rises at once and falls slowly. */
static unsigned tenuring_threshold;

/* Down to HotSpot's 64 KB, or in a young generation that is too small for that, to 4 KB. */
static uint64_t rounded(uint64_t bytes, uint64_t young)
{
    size_t unit = young < MEGABYTE ? 4 << 10 : 64 << 10;
    return bytes / unit * unit;
}

static uint64_t survivor_share(uint64_t young)
{
    return rounded(young / (settings->generations.survivor_ratio + 2), young);
}

static uint64_t eden_share(uint64_t young) { return young - 2 * survivor_share(young); }

static uint64_t young_share(uint64_t heap_bytes)
{
    size_t given = settings->generations.young_bytes;
    uint64_t young = given ? given : heap_bytes / (settings->generations.new_ratio + 1);
    return rounded(young, young);
}

/* All of -Xmx but the empty survivor space. */
static size_t usable_bytes(void) { return settings->max_bytes - survivor_share(young_max); }

static size_t minus(size_t a, size_t b) { return a > b ? a - b : 0; }

/* A full collection puts every survivor in the old generation, even if they are more than its share. It then borrows
 * from the young generation, which is empty, so that the whole of -Xmx can fill. */
static void size_young_spaces(void)
{
    size_t borrowed = minus(heap.old->capacity, old_max);
    heap.old->max = old_max + borrowed;
    heap.eden->max = minus(eden_share(young_max), minus(borrowed, survivor_share(young_max)));
    heap.from->max = minus(survivor_share(young_max), borrowed);
    heap.to->max = survivor_share(young_max);

    size_t roomy = align_up(young_growth + heap.old->used / OLD_BYTES_PER_YOUNG_BYTE, MEGABYTE);
    size_t young = smaller(larger(young_share(settings->initial_bytes), roomy), young_max);
    heap.eden->capacity = smaller(eden_share(young), heap.eden->max);
    heap.from->capacity = smaller(larger(survivor_share(young), heap.from->used), heap.from->max);
    heap.to->capacity = survivor_share(young);
}

/* The next full collection comes when the old generation has grown by two thirds, as in HotSpot, or by one eden. */
static void size_old_space(size_t wanted)
{
    size_t needed = heap.old->used + wanted;
    size_t roomy = align_up(needed + larger(needed / 3 * 2, heap.eden->capacity), MEGABYTE);
    size_t initial = minus(settings->initial_bytes, young_share(settings->initial_bytes));
    size_t within_share = smaller(larger(roomy, initial), old_max);
    heap.old->capacity = smaller(larger(within_share, needed), usable_bytes());
}

/* Young objects may double as they are promoted (gc/semispace.c says why), so the old generation has address space for
 * the whole heap and the young generation once more. A promotion therefore always has somewhere to go. */
static void lay_out(const HeapSettings *chosen)
{
    settings = chosen;
    young_max = young_share(settings->max_bytes);
    old_max = settings->max_bytes - young_max;
    tenuring_threshold = settings->generations.max_tenuring_threshold;
    uint64_t whole = heap_bytes_to_lay_out(settings), young = young_share(whole);
    uint64_t extents[] = {whole + young, eden_share(young), survivor_share(young), survivor_share(young)};
    uint64_t address = HEAP_FIRST_ADDRESS;
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        spaces[i].address = address;
        spaces[i].extent = space_extent_for(extents[i]);
        address += spaces[i].extent;
    }
    heap.eden->capacity = 0; /* A browser lays the heap out twice, and the first time must leave no trace. */
    size_old_space(0);
    size_young_spaces();
}

static bool start(uint64_t end_address)
{
    unmoved_hashes_restart_from(first_young(&heap));
    return cards_start(heap.eden->address) && live_map_start(end_address);
}

static bool is_born_old(size_t size)
{
    size_t threshold = settings->generations.pretenure_bytes;
    return size > heap.eden->capacity || (threshold != 0 && size >= threshold);
}

/* No buffer has room left for an object that should be born old, and none in the old generation has room for more. */
static Space *space_for(size_t least, size_t *size)
{
    size_t threshold = settings->generations.pretenure_bytes;
    if (is_born_old(least))
        *size = least;
    else if (threshold != 0)
        *size = smaller(*size, threshold / OBJECT_ALIGNMENT * OBJECT_ALIGNMENT);
    return least > usable_bytes() ? NULL : is_born_old(least) ? heap.old : heap.eden;
}

/* The *promotion guarantee*: a young collection is worth trying if what it usually promotes would fit. */
static bool young_collection_may_do(size_t wanted)
{
    size_t likely = smaller(usually_promoted, heap.eden->used + heap.from->used);
    return !is_born_old(wanted) && heap.old->capacity <= old_max && heap.old->used + likely <= heap.old->capacity;
}

/* If a survivor space is more than half full, the oldest in it are promoted early, before it overflows. */
static void choose_tenuring_threshold(const AgeTable *ages)
{
    size_t target = heap.from->capacity * settings->generations.target_survivor_percent / 100;
    size_t total = 0;
    tenuring_threshold = 1;
    while (tenuring_threshold <= MARK_OLDEST_AGE && (total += ages->bytes[tenuring_threshold]) <= target)
        tenuring_threshold++;
    tenuring_threshold = (unsigned)smaller(tenuring_threshold, settings->generations.max_tenuring_threshold);
}

/* Each time that eden fills. A larger one gives objects longer to die, but a small one stays in the processor's cache.
 * So it goes past the usual size only while much survives. */
static void steer_young_growth(size_t survived)
{
    bool is_much = survived > heap.eden->capacity / EDEN_BYTES_PER_FEW_SURVIVORS;
    size_t aim = is_much ? MOST_GROWTH_BYTES : USUAL_GROWTH_BYTES;
    if (young_growth < aim)
        young_growth += GROWTH_STEP_BYTES;
    else if (young_growth > aim)
        young_growth -= GROWTH_STEP_BYTES;
}

static void collect_young(Collection *collection)
{
    size_t old_before = heap.old->used;
    collection->tenuring_threshold = tenuring_threshold;
    copy_young_objects(collection, &settings->client, &heap);
    collection->promoted_bytes = heap.old->used - old_before;
    usually_promoted = larger(collection->promoted_bytes, (3 * usually_promoted + collection->promoted_bytes) / 4);
    spaces_swap_roles(&heap.from, &heap.to);
    choose_tenuring_threshold(&collection->ages);
    collection->next_tenuring_threshold = tenuring_threshold;

    if (collection->cause == CAUSE_HEAP_FULL)
        steer_young_growth(collection->promoted_bytes + heap.from->used);
    heap.old->capacity = smaller(larger(heap.old->capacity, heap.old->used), old_max);
    size_young_spaces();
    /* The promotion has *failed* if it went past the old generation's share. With no room anywhere, the allocation
     * that is waiting sets off a full collection at once. */
    collection->promotion_failed = heap.old->used > old_max;
    if (collection->promotion_failed)
        heap.eden->capacity = 0;
}

static void collect_all(Collection *collection)
{
    size_t old_before = heap.old->used;
    compact_live_objects(collection, &settings->client, &heap);
    /* Or a stream of objects that are a little too large for eden would bring nothing but full collections. */
    if (collection->wanted > heap.eden->capacity && collection->wanted <= USUAL_GROWTH_BYTES)
        steer_young_growth(collection->wanted);
    usually_promoted /= 2; /* Or one bad moment could rule out young collections for good. */
    size_old_space(0);
    size_young_spaces();
    if (is_born_old(collection->wanted) && heap.old->used + collection->wanted <= usable_bytes()) {
        size_old_space(collection->wanted);
        size_young_spaces();
    }
    if (old_before > 2 * heap.old->capacity) /* The heap has shrunk a lot. */
        space_release(heap.old, heap.old->capacity);
    if (heap.old->capacity > old_max) /* The memory that was borrowed. */
        space_release(heap.eden, heap.eden->capacity);
}

/* Since JDK 15, HotSpot deflates idle monitors only once there are many. A dead object's monitor goes with it. */
static bool has_many_monitors(void)
{
    size_t allowed = 0;
    FOR_EACH_THREAD(thread)
        allowed += MONITORS_PER_THREAD;
    return monitors_in_use() > allowed;
}

static void collect(Collection *collection)
{
    if (runtime.collections_deflate || has_many_monitors())
        monitors_deflate_idle(collection->thread);
    if (collection->is_young)
        collect_young(collection);
    else
        collect_all(collection);
}

static void verify(void) { cards_verify(heap.old, first_young(&heap)); }

const Collector generational_collector = {
    .name = "generational",
    .spaces = spaces,
    .space_count = COUNT_OF(spaces),
    .lay_out = lay_out,
    .start = start,
    .space_for = space_for,
    .young_collection_may_do = young_collection_may_do,
    .collect = collect,
    .verify = verify,
};
