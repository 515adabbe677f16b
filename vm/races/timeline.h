/* timeline.h - what each thread knows to have happened before its present moment.
 *
 * Every edge of happens-before is a *release* by one thread and a later *acquire* by another, of the same Baton: that
 * of a lock, a volatile variable, a class or the like. A release starts a new epoch, so that what the thread does next
 * is not passed on with it. */
#pragma once

#include "interpreter/link/class.h"
#include "vm/races/vector_clock.h"

/* What its releasers knew. The latest one's own moment is kept apart, so that the clock can be shared with it. */
typedef struct {
    VectorClock *clock;
    Epoch latest;
    bool has_strangers; /* Some releaser did not know of the one before. Otherwise the latest knew all that is here. */
} Baton;

typedef struct {
    Epoch now;
    VectorClock *clock;   /* Of the other threads. */
    const Thread *thread; /* NULL once it has ended. */
    char *last_name;      /* From then on. */

    int open_initialisers;
    const Slot *optimistic_frame; /* See library.h. */
    uint64_t visit;               /* For history.c, to tell whether it has met this lane in a list. */
} Timeline;

/* These last as long as the VM. A thread that has none gets one. */
Timeline *timeline_of(const Thread *thread);
Timeline *timeline_of_lane(uint32_t lane);
void timeline_end(const Thread *thread);
void timeline_print_name(Text *out, const Timeline *timeline);

static inline bool timeline_knows(const Timeline *timeline, Epoch epoch)
{
    return epoch.lane == timeline->now.lane || epoch.time <= vector_clock_time(timeline->clock, epoch.lane);
}

/* False only if to acquire the baton would teach the thread nothing. */
static inline bool timeline_may_learn(const Timeline *timeline, const Baton *baton)
{
    return baton->has_strangers || !timeline_knows(timeline, baton->latest);
}

void timeline_acquire(Timeline *timeline, const Baton *baton);
void timeline_release(Timeline *timeline, Baton *baton);
void timeline_hand_over(Timeline *from, Timeline *to); /* Both at once. */
