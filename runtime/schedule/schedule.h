/* schedule.h - the scheduler of a seeded run.
 *
 * With a seed, only the thread that has the *turn* runs; the others are safe. The turn moves at points drawn from the
 * seed, and time is the count of bytecodes run, so nothing depends on the machine. Without a seed the system
 * schedules, the clock is real, and the calls here do nothing.
 *
 * With --schedule, and under `explore`, a script or a guide takes the place of the draws: see steer.h. */
#pragma once

#include "runtime/schedule/steer.h"

/* Starts the draws again. Until then the turn moves only when a thread parks, and bytecodes take no time, since the
 * length of a boot depends on such things as the names of folders. */
void schedule_restart(void);
bool schedule_has_begun(void);
/* Between these two, one thread's bytecodes again take no time. The first returns what the second needs. */
uint64_t schedule_pause(Thread *self);
void schedule_go_on(uint64_t turn_left);

/* Each of these four may give the turn away, and so lets a collection happen. */
void schedule_tick(Thread *self, unsigned bytecodes); /* Counts so many, of which the last is about to run. */
void schedule_yield(Thread *self);
void schedule_maybe_yield(Thread *self);
void schedule_access(Thread *self, const Point *point); /* Before a field or an element is read or written. */

/* schedule_tick's usual case, for the interpreter to inline. False: call the full function. */
static inline bool schedule_try_tick(unsigned bytecodes)
{
    if (LIKELY((virtual_time.turn_left -= bytecodes) > 0))
        return true;
    virtual_time.turn_left += bytecodes;
    return false;
}

/* Between two stages of a lock or hash protocol. */
static inline void schedule_point(Thread *self)
{
    if (UNLIKELY(runtime.seeded))
        schedule_maybe_yield(self);
}

/* Two things that the specification allows, and that only a steered run does. `first` has waited longest. */
Thread *schedule_any_waiter(Thread *self, Thread *first);
static inline Thread *schedule_waiter(Thread *self, Thread *first)
{
    return UNLIKELY(is_steered) ? schedule_any_waiter(self, first) : first;
}
static inline bool schedule_wakes_spuriously(Thread *self)
{
    return UNLIKELY(is_steered) && steer_wakes_spuriously(self);
}

/* For a debugger. While `thread` can run, nobody else does; NULL lets the seed decide again. */
void schedule_prefer(Thread *thread);
bool schedule_can_run(const Thread *thread);

/* Lets real time pass until a signal unparks some thread. `self` has the turn, and may be NULL. */
void schedule_await_signal(Thread *self);

/* `start` is called when a thread that needs_system_thread is given its first turn. */
void schedule_start_late(void (*start)(Thread *thread));

/* For park.c. */
void schedule_admit(Thread *created, bool is_first);
void schedule_resume(Thread *self); /* `self` is safe. It returns running, with the turn. */
void schedule_park(Thread *self);
void schedule_leave(Thread *ended); /* Passes on its turn. */

/* For stand_in.c. */
Thread *schedule_choose(Thread *self); /* As for a yield. The caller must then give the turn to that thread. */
void schedule_give_turn(Thread *thread);
void schedule_await_turn(Thread *self); /* `self` is safe. */
