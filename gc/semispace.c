/* semispace.c - the default collector: two spaces, of which one is always empty.
 *
 *   address 0   0x100000                        0x200000 + -Xmx
 *   [ unused ]  [ objects | free | overshoot ]  [ the other space, the same ]
 *
 * Objects are allocated in one space, the *from-space*. When it is full, the live ones are copied to the other, the
 * *to-space* (copy.c), and the two swap roles. The dead are never even looked at, so a collection's cost depends only
 * on what is alive. The price is that half of the heap's largest size, which the option -Xmx sets, is always empty.
 *
 * Survivors may grow to hold their hashes, so the copies can take more room than the originals did. That cannot
 * overflow to-space:
 *
 *   - Allocation stops at half of -Xmx. So, counted at the sizes that they were born with, the objects never take more.
 *   - An object grows once at most, by 8 bytes. Sizes are rounded up to 8, so none is born smaller. At worst it
 * doubles.
 *   - Each space has address space for all of -Xmx, which is twice what may be allocated in it: the *overshoot*.
 *
 * A space that has overshot its capacity simply has no room for the next allocation, which throws OutOfMemoryError.
 * To build that error, a thread may take a *reserve* of 256 KB more. Even doubled, that fits in the extra megabyte of
 * address space that each space has. */
#include "gc/copy.h"
#include "gc/pages.h"
#include "runtime/hash/unmoved.h"

enum {
    SMALL_HEAP_BYTES = 32 * MEGABYTE,
    MOST_EARNED_MEGABYTES = 32,
    EAGERLY_USED_BYTES = 40 * MEGABYTE,
};

static const HeapSettings *settings;
static Space spaces[2] = {{.name = "space 0"}, {.name = "space 1", .is_to_space = true}};
static Space *from_space = &spaces[0], *to_space = &spaces[1];
static size_t times_full;

/* The more room, the fewer times each live byte is copied. A small heap gets four bytes for each live one. A large one
 * gets two and a half, so that with the copies beside it, it stays under four times the live data. */
static void choose_capacity(size_t live, size_t wanted)
{
    size_t room = smaller(4 * live, live / 2 * 5 + SMALL_HEAP_BYTES);
    /* A program that keeps filling its space has shown that it can use a larger one. */
    size_t earned = smaller(times_full, MOST_EARNED_MEGABYTES) * MEGABYTE;
    size_t roomy = align_up(room + earned + wanted, MEGABYTE);
    size_t capacity = smaller(larger(roomy, settings->initial_bytes / 2), from_space->max);
    /* Walking through all of a large -Xms costs more, in fresh memory, than the collections that it would save. */
    size_t worth_using = larger(roomy, settings->generations.young_bytes ?: EAGERLY_USED_BYTES);
    spaces[0].capacity = spaces[1].capacity = capacity;
    spaces[0].held_back = spaces[1].held_back = capacity - smaller(worth_using, capacity);
}

static void lay_out(const HeapSettings *chosen)
{
    settings = chosen;
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        spaces[i].max = settings->max_bytes / 2;
        spaces[i].extent = space_extent_for(heap_bytes_to_lay_out(settings));
        spaces[i].address = HEAP_FIRST_ADDRESS + i * spaces[i].extent;
    }
    choose_capacity(0, 0);
}

static Space *space_for(size_t least, size_t *size) { return least <= from_space->max ? from_space : NULL; }

static void collect(Collection *collection)
{
    space_set_top(to_space, copy_live_objects(collection, &settings->client, space_start(to_space)));
    assert(to_space->used <= 2 * from_space->used && to_space->used <= to_space->extent);
    space_empty(from_space, collection->thread);
    unmoved_hashes_restart_from(0); /* Every survivor has moved. */
    spaces_swap_roles(&from_space, &to_space);

    times_full += collection->cause == CAUSE_HEAP_FULL;
    choose_capacity(from_space->used, collection->wanted);
    if (collection->cause == CAUSE_HEAP_FULL)
        pages_hand_over(to_space, from_space);
    /* Only the part of the empty space that the next copies will need is worth keeping, unless the heap is small. */
    bool is_small = from_space->used <= SMALL_HEAP_BYTES || to_space->capacity <= settings->initial_bytes / 2;
    space_release(to_space, is_small ? 2 * to_space->capacity : from_space->used);
}

const Collector semispace_collector = {
    .name = "semispace",
    .spaces = spaces,
    .space_count = COUNT_OF(spaces),
    .lay_out = lay_out,
    .space_for = space_for,
    .collect = collect,
};
