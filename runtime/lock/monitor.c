/* monitor.c - a monitor's queues. A thread that cannot enter spins for a moment, then queues and parks. */
#include "runtime/lock/monitor.h"

#include "runtime/event.h"
#include "runtime/support/system.h"
#include "runtime/thread/linger.h"
#include "runtime/thread/park.h"

enum { SPIN_ROUNDS = 8, FIRST_BACK_OFF = 8 };

/* Guards the queues of every monitor. One mutex is enough: it is held for a few instructions, and only by threads that
 * are about to sleep or to wake a sleeper, which costs far more. */
static pthread_mutex_t rings = PTHREAD_MUTEX_INITIALIZER;

/* A *ring* is a circular list whose pointers lie in the threads themselves. Both of these return its new head. */
static Thread *ring_append(Thread *head, Thread *thread)
{
    thread->next_in_queue = head ? head : thread;
    thread->previous_in_queue = head ? head->previous_in_queue : thread;
    thread->previous_in_queue->next_in_queue = thread;
    thread->next_in_queue->previous_in_queue = thread;
    return head ? head : thread;
}

static Thread *ring_remove(Thread *head, Thread *thread)
{
    thread->previous_in_queue->next_in_queue = thread->next_in_queue;
    thread->next_in_queue->previous_in_queue = thread->previous_in_queue;
    if (thread->next_in_queue == thread)
        return NULL;
    return head == thread ? thread->next_in_queue : head;
}

static void report(Action action, Cause cause, Thread *self, Thread *other, const Monitor *monitor)
{
    if (events_wanted(TOPIC_HOLD | TOPIC_CONTENTION)) {
        Mark mark = object_mark(monitor->object);
        event_deliver(&(Event){.action = action,
                               .cause = cause,
                               .thread = self,
                               .other = other,
                               .object = monitor->object,
                               .before = mark,
                               .after = mark});
    }
}

/* Most locks are held for less time than it takes to sleep and wake, so a short busy wait often pays. Each look at the
 * monitor slows its owner a little, so the looks grow further apart. */
static bool spin_to_enter(Thread *self, Monitor *monitor)
{
    for (int round = 0; round < SPIN_ROUNDS && spinning_helps() && !self->must_stop; round++) {
        for (int turn = 0; turn < FIRST_BACK_OFF << round; turn++)
            system_relax();
        if (monitor_try_enter(self, monitor))
            return true;
    }
    return false;
}

/* Needs `rings`. */
static void join_entrants(Thread *thread, Monitor *monitor)
{
    monitor->entrants = ring_append(monitor->entrants, thread);
    thread->blocker = BLOCKER_LOCK;
    thread->times_blocked++;
}

static void resign_as_heir(Thread *self, Monitor *monitor)
{
    if (monitor->heir == self)
        monitor->heir = NULL;
}

/* No wake-up is lost, because of the order on each side. The owner first frees the lock, and then wakes an entrant
 * unless there is an heir. The heir first resigns, and then tries the lock. So either the owner sees no heir and wakes
 * somebody, or the heir sees the lock free. */
static void enter_from_queue(Thread *self, Monitor *monitor)
{
    for (;;) {
        schedule_point(self);
        resign_as_heir(self, monitor);
        if (monitor_try_enter(self, monitor))
            break;
        park(self, NO_DEADLINE);
    }
    pthread_mutex_lock(&rings);
    monitor->entrants = ring_remove(monitor->entrants, self);
    resign_as_heir(self, monitor);
    self->blocker = BLOCKER_NONE;
    pthread_mutex_unlock(&rings);
    self->monitor = NULL;
    monitor->visitors--;
}

static void queue_to_enter(Thread *self, Monitor *monitor)
{
    monitor->visitors++;
    self->monitor = monitor;
    schedule_point(self);
    pthread_mutex_lock(&rings);
    join_entrants(self, monitor);
    pthread_mutex_unlock(&rings);
    enter_from_queue(self, monitor);
}

void monitor_enter(Thread *self, Monitor *monitor)
{
    assert(monitor->owner != self);
    if (monitor_try_enter(self, monitor))
        return;
    report(EVENT_BLOCK, CAUSE_NONE, self, monitor_known_owner(monitor), monitor);
    if (!spin_to_enter(self, monitor))
        queue_to_enter(self, monitor);
    report(EVENT_UNBLOCK, CAUSE_NONE, self, NULL, monitor);
}

void monitor_exit(Thread *self, Monitor *monitor)
{
    assert(monitor->owner == self);
    monitor->owner = NULL;
    if (monitor->entrants == NULL || monitor->heir != NULL)
        return;
    pthread_mutex_lock(&rings);
    Thread *heir = monitor->entrants;
    monitor->heir = heir;
    pthread_mutex_unlock(&rings);
    if (heir != NULL)
        unpark(heir);
}

bool monitor_wait(Thread *self, Monitor *monitor, int64_t deadline)
{
    assert(monitor->owner == self);
    report(EVENT_WAIT, CAUSE_NONE, self, NULL, monitor);
    monitor->visitors++;
    self->monitor = monitor;
    self->deadline = deadline;
    pthread_mutex_lock(&rings);
    monitor->waiters = ring_append(monitor->waiters, self);
    self->blocker = BLOCKER_WAIT;
    self->times_waited++;
    pthread_mutex_unlock(&rings);
    monitor_exit(self, monitor);

    if (schedule_wakes_spuriously(self))
        deadline = 0;
    schedule_point(self);
    while (self->blocker == BLOCKER_WAIT && !self->interrupted && (deadline == NO_DEADLINE || clock_nanos() < deadline))
        park(self, deadline);
    self->deadline = NO_DEADLINE;

    /* A notify has moved this thread to the entrants already. After a timeout or an interrupt it moves itself. */
    pthread_mutex_lock(&rings);
    bool notified = self->blocker != BLOCKER_WAIT;
    if (!notified) {
        monitor->waiters = ring_remove(monitor->waiters, self);
        join_entrants(self, monitor);
        Cause cause = self->interrupted ? CAUSE_INTERRUPTED : deadline == 0 ? CAUSE_NONE : CAUSE_TIMED_OUT;
        report(EVENT_STOP_WAITING, cause, self, monitor_known_owner(monitor), monitor);
    }
    pthread_mutex_unlock(&rings);
    enter_from_queue(self, monitor);
    report(EVENT_WAKE, CAUSE_NONE, self, NULL, monitor);
    return notified;
}

/* Notifying wakes nobody. The waiter sleeps on as an entrant, since it cannot get in until the notifier leaves. */
void monitor_notify(Thread *self, Monitor *monitor, bool all)
{
    assert(monitor->owner == self);
    if (monitor->visitors == 0)
        return;
    pthread_mutex_lock(&rings);
    while (monitor->waiters != NULL) {
        Thread *waiter = schedule_waiter(self, monitor->waiters);
        monitor->waiters = ring_remove(monitor->waiters, waiter);
        join_entrants(waiter, monitor);
        report(EVENT_NOTIFY, CAUSE_NONE, self, waiter, monitor);
        if (!all)
            break;
    }
    pthread_mutex_unlock(&rings);
}
