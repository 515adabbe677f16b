/* heap_size.h - how large the heap is when -Xmx or -Xms is left out.
 *
 * A collection touches both semispaces, so all of -Xmx must fit in the memory that the process may have. A system
 * that runs out kills the process, where a full heap only throws an OutOfMemoryError. */
#pragma once

#include "gc/heap.h"

#define HEAP_SMALLEST_BYTES ((size_t)256 << 10)

/* Percentages of the memory, or 0 where none is given. */
typedef struct {
    double max, initial;
    double small_max; /* In place of `max` where memory is scarce. HotSpot calls it MinRAMPercentage. */
} HeapShares;

/* Fills in each size that is 0. */
void heap_size_choose(HeapSettings *heap, HeapShares shares);

/* The -Xmx of a run with --schedule, of which many may run at once. A browser gives it less, at the same addresses. */
void heap_size_choose_for_trial(HeapSettings *heap);
