#include "runtime/schedule/schedule.h"

#include <sched.h>
#include <time.h>

#include "runtime/event.h"
#include "runtime/schedule/pace.h"
#include "runtime/schedule/ready.h"
#include "runtime/schedule/splitmix.h"
#include "runtime/support/system.h"
#include "runtime/thread/safepoint.h"

enum {
    LONGEST_TURN_BITS = 13, /* Turns of every order of magnitude, up to 2^13 bytecodes, are equally likely. */
    PROTOCOL_SWITCH_ODDS = 8,
    TURNS_TO_CALM_DOWN = 2000,
    MOST_CALM = 6,
    NANOS_BETWEEN_LOOKS_FOR_A_SIGNAL = 20 * NANOS_PER_MILLI,
};

/* Only the thread that has the turn touches these. */
static uint64_t random_state, turns_drawn;
static bool preempts;
static Thread *preferred, *paused;
static void (*start_system_thread)(Thread *thread);

/* The switch that is under way. The thread that gets the turn reports it. */
static Thread *giver;
static Cause cause_of_switch;

static uint64_t draw(uint64_t bound) { return splitmix_next(&random_state) % bound; }

/* A switch takes the system as long as thousands of bytecodes do. So the longer a run goes on, the rarer they get. */
static unsigned calm(void) { return (unsigned)smaller(turns_drawn / TURNS_TO_CALM_DOWN, MOST_CALM); }

static void draw_turn_length(void)
{
    if (!preempts || is_steered)
        return;
    virtual_start_turn(1 + (int64_t)draw(UINT64_C(2) << draw(LONGEST_TURN_BITS + calm())));
    turns_drawn++;
}

void schedule_restart(void)
{
    random_state = runtime.seed;
    preempts = true;
    draw_turn_length();
}

bool schedule_has_begun(void) { return preempts; }

uint64_t schedule_pause(Thread *self)
{
    uint64_t turn_left = (uint64_t)virtual_time.turn_left;
    virtual_start_turn(0);
    paused = self;
    return turn_left;
}

void schedule_go_on(uint64_t turn_left)
{
    virtual_start_turn((int64_t)turn_left);
    paused = NULL;
}

bool schedule_can_run(const Thread *thread)
{
    return !thread->is_asleep || thread->has_permit || thread->deadline <= virtual_now();
}

void schedule_prefer(Thread *thread) { preferred = thread; }

void schedule_start_late(void (*start)(Thread *thread)) { start_system_thread = start; }

/* The library's daemons alone do not keep time going, or no deadlock would ever be seen. */
static void skip_time_if_idle(void)
{
    ready_refresh();
    if (ready_count() > 0 || timer_count() == 0)
        return;
    virtual_skip_to(timer_at(0)->deadline);
    pace_note_idle();
    ready_refresh();
}

static Thread *draw_thread(Thread *self, bool self_can_run)
{
    draw_turn_length();
    ready_refresh();
    if (ready_count() == 0)
        return self_can_run ? self : NULL;
    size_t index = draw(ready_count() + self_can_run);
    return index < ready_count() ? ready_at(index) : self;
}

/* NULL if nobody can ever run. */
static Thread *choose(Thread *self, const Point *point)
{
    bool self_can_run = point->kind != POINT_PARK && point->kind != POINT_END;
    if (!self_can_run)
        skip_time_if_idle();
    Thread *next = is_steered ? steer_choose(self, point) : draw_thread(self, self_can_run);
    if (preferred == self && self_can_run)
        return self;
    if (preferred != NULL && preferred->turn.state == TURN_READY)
        next = preferred;
    if (next != NULL)
        ready_remove(next);
    if (next != self && self_can_run)
        ready_add(self);
    return next;
}

Thread *schedule_choose(Thread *self) { return choose(self, &(Point){POINT_YIELD}); }

void schedule_admit(Thread *created, bool is_first)
{
    if (is_first)
        schedule_give_turn(created);
    else
        ready_add(created);
}

/* The giver's processor is about to be free, and waking an idle one would take several times as long. */
void schedule_give_turn(Thread *thread)
{
    pthread_mutex_lock(&thread->park_lock);
    if (thread->turn.is_awaited)
        system_tie_to_this_processor(thread->turn.sleeper);
    thread->turn.is_given = true;
    pthread_mutex_unlock(&thread->park_lock);
    if (thread->turn.needs_system_thread)
        start_system_thread(thread);
    else
        pthread_cond_signal(&thread->park_condition);
}

void schedule_await_turn(Thread *self)
{
    pthread_mutex_lock(&self->park_lock);
    self->turn.sleeper = pthread_self();
    self->turn.is_awaited = !self->turn.is_given;
    while (!self->turn.is_given)
        pthread_cond_wait(&self->park_condition, &self->park_lock);
    if (self->turn.is_awaited)
        system_untie();
    self->turn.is_given = self->turn.is_awaited = false;
    pthread_mutex_unlock(&self->park_lock);
}

void schedule_resume(Thread *self)
{
    schedule_await_turn(self);
    thread_become_running(self);
    if (is_steered)
        steer_start_turn(self);
    if (cause_of_switch != CAUSE_NONE)
        EMIT(TOPIC_SWITCH, .action = EVENT_SWITCH, .cause = cause_of_switch, .thread = self, .other = giver);
    cause_of_switch = CAUSE_NONE;
}

static void switch_to(Thread *self, Thread *next, Cause cause)
{
    if (next == self)
        return;
    giver = self;
    cause_of_switch = cause;
    thread_become_safe(self);
    schedule_give_turn(next);
    schedule_resume(self);
}

static bool anyone_can_run(const Thread *self)
{
    ready_refresh();
    return ready_count() > 0 || (self != NULL && schedule_can_run(self));
}

void schedule_await_signal(Thread *self)
{
    if (self != NULL)
        thread_become_safe(self);
    while (!anyone_can_run(self))
        nanosleep(&(struct timespec){.tv_nsec = NANOS_BETWEEN_LOOKS_FOR_A_SIGNAL}, NULL);
    if (self != NULL)
        thread_become_running(self);
}

/* For a thread that gives up its turn. */
static Thread *choose_successor(Thread *self, PointKind kind)
{
    Thread *next, *if_alive = kind == POINT_END ? NULL : self;
    while ((next = choose(self, &(Point){kind})) == NULL) {
        runtime.on_deadlock(if_alive);
        schedule_await_signal(if_alive);
    }
    return next;
}

static void look_out(Thread *self)
{
    if (runtime.on_lookout != NULL)
        runtime.on_lookout(self);
}

void schedule_park(Thread *self)
{
    self->is_asleep = true;
    look_out(self);
    ready_add_parked(self);
    switch_to(self, choose_successor(self, POINT_PARK), CAUSE_BLOCKED);
    self->is_asleep = false;
}

void schedule_leave(Thread *ended)
{
    Thread *next = choose_successor(ended, POINT_END);
    giver = NULL;
    cause_of_switch = CAUSE_ENDED;
    schedule_give_turn(next);
}

void schedule_yield(Thread *self)
{
    if (runtime.seeded) {
        switch_to(self, schedule_choose(self), CAUSE_YIELDED);
        return;
    }
    thread_become_safe(self);
    sched_yield();
    thread_become_running(self);
}

static void preempt(Thread *self, const Point *point) { switch_to(self, choose(self, point), CAUSE_PREEMPTED); }

void schedule_maybe_yield(Thread *self)
{
    if (is_steered || (preempts && self != paused && draw(PROTOCOL_SWITCH_ODDS << 2 * calm()) == 0))
        preempt(self, &(Point){POINT_LOCK});
}

static void end_turn(Thread *self)
{
    look_out(self);
    preempt(self, &(Point){POINT_YIELD});
}

void schedule_access(Thread *self, const Point *point)
{
    if (!is_steered)
        return;
    if (steer_sees_spin(point))
        end_turn(self);
    preempt(self, point);
}

void schedule_tick(Thread *self, unsigned bytecodes)
{
    for (; bytecodes > 0 && runtime.seeded && preempts && self != paused; bytecodes--) {
        if (schedule_try_tick(1))
            continue;
        virtual_advance(NANOS_PER_BYTECODE);
        end_turn(self);
    }
}

Thread *schedule_any_waiter(Thread *self, Thread *first)
{
    enum { MOST_CHOICES = 64 }; /* So that notifyAll takes no longer for each waiter when there are thousands. */
    uint32_t count = 1;
    for (Thread *waiter = first->next_in_queue; waiter != first && count < MOST_CHOICES; waiter = waiter->next_in_queue)
        count++;
    for (uint32_t number = count > 1 ? steer_choose_waiter(self, count) : 1; number > 1; number--)
        first = first->next_in_queue;
    return first;
}
