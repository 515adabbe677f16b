/* vector_clock.h - for each thread, the latest of its moments that is known to be in the past.
 *
 * As plain arrays, the clocks of 10,000 threads would take 800 MB. But most clocks are nearly the same as some other,
 * so a clock is a tree that never changes: a new one shares all the nodes that it can, and joining two skips the nodes
 * that they share. NULL is the clock that knows nothing. */
#pragma once

#include "runtime/support/memory.h"

/* One moment of one thread, which FastTrack calls an epoch. A *lane* numbers a thread, and is never used again. */
typedef struct {
    uint64_t lane : 24;
    uint64_t time : 40; /* From 1. */
} Epoch;

enum { MOST_LANES = 1 << 24 };

typedef struct VectorClock VectorClock;

uint64_t vector_clock_time(const VectorClock *clock, uint32_t lane);

/* These two replace `*clock` with one that knows that too. */
void vector_clock_raise(VectorClock **clock, Epoch epoch);
void vector_clock_join(VectorClock **clock, VectorClock *other);

void vector_clock_copy(VectorClock **clock, VectorClock *other); /* It then knows that, and nothing else. */
void vector_clock_drop(VectorClock *clock);
