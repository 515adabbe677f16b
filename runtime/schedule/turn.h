/* turn.h - what the scheduler of a seeded run keeps for each thread. */
#pragma once

#include <pthread.h>

#include "runtime/runtime.h"

/* How far a thread has come, counted in the points at which it could have lost its turn. What happens in the library
 * is counted apart, since that varies most between schedules. */
typedef struct {
    uint32_t step;    /* The accesses that the program's own code has begun. */
    uint32_t substep; /* The other points since the last of those. */
} Progress;

typedef enum { TURN_NOT_WAITING, TURN_READY, TURN_ASLEEP } TurnState;

typedef struct {
    bool is_given, has_stand_in;
    bool is_awaited; /* By `sleeper`. */
    pthread_t sleeper;
    bool needs_system_thread; /* It gets one with its first turn: see schedule_start_late. */

    /* ready.c */
    TurnState state;
    bool has_timer, keeps_time_going, is_woken;
    size_t index;            /* Among the ready threads, or among the timers. */
    uint64_t timer_number;   /* Of two equal deadlines, the one that was set first comes first. */
    Thread *next, *previous; /* In the queue. */

    Progress progress; /* It goes on counting if the Thread is reused, so an id and a Progress name one moment. */
} Turn;
