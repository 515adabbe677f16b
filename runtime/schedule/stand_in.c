#include "runtime/schedule/stand_in.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>

#include "runtime/schedule/schedule.h"
#include "runtime/support/system.h"
#include "runtime/thread/lookout.h"

/* Looks are counted, and not time, so that a process that was stopped or starved does not lose patience. */
enum { NANOS_BETWEEN_LOOKS = 20 * NANOS_PER_MILLI, PATIENT_LOOKS = 50, STACK_BYTES = 256 << 10 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_returned = PTHREAD_COND_INITIALIZER;
static OutsideWait *keeping_turn; /* While it is set, no thread runs. */
static bool has_watchman, has_warned;
static _Atomic bool has_signal;

static void pause_between_looks(void) { nanosleep(&(struct timespec){.tv_nsec = NANOS_BETWEEN_LOOKS}, NULL); }

/* After each pause in which no thread could run, since the scheduler then does not look. */
static void look_for_deadlock(void)
{
    static _Atomic unsigned pauses;
    if (++pauses % (LOOKOUT_PERIOD_NANOS / NANOS_BETWEEN_LOOKS) == 0 && runtime.on_lookout != NULL)
        runtime.on_lookout(NULL);
}

static bool holds_up_program(const Thread *caller)
{
    FOR_EACH_THREAD(thread)
        if (thread != caller && !thread->is_library &&
            (schedule_can_run(thread) || thread->deadline < DISTANT_DEADLINE))
            return true;
    return false;
}

static bool is_overdue(OutsideWait *wait)
{
    return wait != NULL && (has_signal || (++wait->looks == PATIENT_LOOKS && holds_up_program(wait->caller)));
}

static bool only_stand_ins_can_run(void)
{
    FOR_EACH_THREAD(thread)
        if (!thread->turn.has_stand_in && schedule_can_run(thread))
            return false;
    return true;
}

/* With nothing else to do, the virtual clock follows the real one, or a thread that sleeps in a loop would race. */
static void pass_turn(Thread *caller)
{
    Thread *next = schedule_choose(caller);
    if (only_stand_ins_can_run()) {
        pause_between_looks();
        virtual_advance(NANOS_BETWEEN_LOOKS);
        look_for_deadlock();
    }
    if (next != caller) {
        schedule_give_turn(next);
        schedule_await_turn(caller);
    }
}

/* Needs the lock. */
static void stand_in(OutsideWait *wait)
{
    if (!has_warned && !has_signal)
        fputs("markvm: a read or a C call is taking long, so other threads go on; the seed may not repeat this run\n",
              stderr);
    has_warned = wait->caller->turn.has_stand_in = true;
    schedule_prefer(NULL);
    while (!wait->has_returned) {
        pthread_mutex_unlock(&lock);
        pass_turn(wait->caller);
        pthread_mutex_lock(&lock);
    }
    wait->caller->turn.has_stand_in = false;
    pthread_cond_broadcast(&turn_returned);
}

/* The watchman becomes the stand-in, and the next call gets a new watchman. */
static void *keep_watch(void *unused)
{
    pthread_mutex_lock(&lock);
    do {
        bool is_long = keeping_turn != NULL && keeping_turn->looks >= PATIENT_LOOKS;
        pthread_mutex_unlock(&lock);
        pause_between_looks();
        if (is_long)
            look_for_deadlock();
        pthread_mutex_lock(&lock);
    } while (!is_overdue(keeping_turn));
    OutsideWait *wait = keeping_turn;
    keeping_turn = NULL;
    has_watchman = false;
    stand_in(wait);
    pthread_mutex_unlock(&lock);
    return NULL;
}

void outside_wait_begin(OutsideWait *wait)
{
    if (!runtime.seeded || !schedule_has_begun())
        return;
    pthread_mutex_lock(&lock);
    keeping_turn = wait;
    has_watchman = has_watchman || system_spawn(keep_watch, NULL, STACK_BYTES) == 0;
    pthread_mutex_unlock(&lock);
}

void outside_wait_end(OutsideWait *wait)
{
    if (!runtime.seeded || !schedule_has_begun())
        return;
    int call_errno = errno;
    pthread_mutex_lock(&lock);
    wait->has_returned = true;
    if (keeping_turn == wait)
        keeping_turn = NULL;
    while (wait->caller->turn.has_stand_in)
        pthread_cond_wait(&turn_returned, &lock);
    pthread_mutex_unlock(&lock);
    errno = call_errno;
}

void stand_in_for_signal(void) { has_signal = true; }
