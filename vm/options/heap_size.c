#include "vm/options/heap_size.h"

#include "runtime/support/resources.h"
#include "runtime/support/system.h"
#include "vm/options/values.h"

#define USUAL_MAX (UINT64_C(4096) << 20)
#define TRIAL_MAX MEGABYTES(512)
#define USUAL_INITIAL MEGABYTES(16)
#define USUAL_SOFT_CACHE MEGABYTES(256)
#define FOR_THE_VM MEGABYTES(32) /* Classes, translated code and stacks. */
#define SMALLEST_OLD ((size_t)64 << 10)
#define SMALL_HEAP MEGABYTES(125)

static size_t within(uint64_t size, size_t least, uint64_t most)
{
    return (size_t)(size < least ? least : size > most ? most : size);
}

static size_t share_of(size_t memory, double percent)
{
    size_t whole_megabytes = MEGABYTES((double)memory * percent / 100 / (double)MEGABYTES(1));
    return within(whole_megabytes, MEGABYTES(1), HEAP_LARGEST_MAX_BYTES);
}

static size_t choose_max(size_t memory, HeapShares shares)
{
    if (shares.small_max != 0 && share_of(memory, shares.small_max) < SMALL_HEAP)
        return share_of(memory, shares.small_max);
    if (shares.max != 0)
        return share_of(memory, shares.max);
    /* Only half, since a collection overshoots when hashed objects grow, and other programs need memory too. */
    return within(share_of(memory > FOR_THE_VM ? memory - FOR_THE_VM : 0, 50), USUAL_INITIAL, USUAL_MAX);
}

void heap_size_choose_for_trial(HeapSettings *heap)
{
    heap->laid_out_bytes = TRIAL_MAX;
    heap->max_bytes =
        larger(HAS_WIDE_POINTERS ? TRIAL_MAX : system_share_of_address_space(TRIAL_MAX), heap->initial_bytes);
}

void heap_size_choose(HeapSettings *heap, HeapShares shares)
{
    size_t memory = (size_t)system_memory();
    if (heap->max_bytes == 0 && shares.max == 0) /* Nobody has said that a cache may fill gigabytes. */
        heap->soft.most_bytes = USUAL_SOFT_CACHE;
    if (heap->max_bytes == 0) /* So that addresses do not depend on the machine's memory. */
        heap->laid_out_bytes = HAS_WIDE_POINTERS ? system_share_of_address_space((size_t)USUAL_MAX) : USUAL_MAX;
    if (heap->max_bytes == 0)
        heap->max_bytes = within(system_share_of_address_space(choose_max(memory, shares)), heap->initial_bytes,
                                 HEAP_LARGEST_MAX_BYTES);
    if (heap->initial_bytes == 0)
        heap->initial_bytes = within(shares.initial != 0 ? share_of(memory, shares.initial) : USUAL_INITIAL,
                                     HEAP_SMALLEST_BYTES, heap->max_bytes);
    /* As in HotSpot, a young generation that would fill the heap leaves the old one a little. */
    heap->generations.young_bytes = smaller(heap->generations.young_bytes, heap->max_bytes - SMALLEST_OLD);
}
