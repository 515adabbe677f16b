/* lock.c - entering, leaving, waiting and notifying, in whatever state the word is.
 *
 * No thread can keep another from changing a word between reading it and acting on it. So each operation is a loop:
 * read the word, try one arrow of the diagram in lock.h, and read again. A lost race costs only another round.
 *
 * schedule_point does nothing in an ordinary run. With --seed it is a place where another thread may get to run.
 * --locking=lightweight has a state machine of its own, which three functions here hand over to. */
#include "runtime/lock/lock.h"

#include "runtime/lock/inflate.h"
#include "runtime/lock/lightweight/lightweight.h"
#include "runtime/lock/monitor_table.h"
#include "runtime/schedule/schedule.h"

/* Takes the lock if that needs no waiting and no other thread's help, and fills in the rest of its record. */
ALWAYS_INLINE bool acquire_at_once(Thread *self, Mark seen, LockRecord *record)
{
    Ref object = record->object;
    if (mark_has_bias_pattern(seen)) {
        const Shape *shape = object_shape(object);
        return bias_is_mine(self, seen, shape) || bias_claim(self, object, seen, shape, REPORTED);
    }
    if (mark_tag(seen) == TAG_THIN)
        return holds_thin(self, object, seen); /* A re-entry. */
    if (mark_tag(seen) == TAG_UNLOCKED) {
        record->releases = true;
        record->displaced = seen;
        return runtime.locking != LOCKING_INFLATED && thin_lock(self, object, seen, REPORTED);
    }
    Monitor *monitor = monitor_of(object, seen);
    if (atomic_load_explicit(&monitor->owner, memory_order_relaxed) == self)
        return true; /* A re-entry. */
    record->releases = true;
    return monitor_try_enter(self, monitor);
}

/* The word stood in our way, so move it one arrow on: a bias must go, and a thin lock has no queue to wait in. */
static void make_way(Thread *self, Handle object, Mark seen)
{
    switch (mark_state(seen)) {
    case MARK_BIASABLE: bias_revoke(self, object, seen, CAUSE_LOCKING); break;
    case MARK_BIASED: bias_revoke(self, object, seen, CAUSE_CONTENTION); break;
    case MARK_THIN: lock_inflate(self, object, seen, CAUSE_CONTENTION); break;
    default:
        if (runtime.locking == LOCKING_INFLATED) /* Otherwise our CAS lost a race, and we simply try again. */
            lock_inflate(self, object, seen, CAUSE_LOCKING);
        break;
    }
}

void lock_enter(Thread *self, Handle object, uint32_t frame)
{
    if (runtime.locking == LOCKING_LIGHTWEIGHT) {
        lightweight_enter(self, object, frame);
        return;
    }
    for (;;) {
        schedule_point(self);
        Mark seen = object_mark(*object);
        LockRecord record = {.object = *object, .frame = frame};
        if (LIKELY(acquire_at_once(self, seen, &record))) {
            record_entry(self, record);
            return;
        }
        if (mark_state(seen) == MARK_INFLATED) {
            monitor_enter(self, monitor_of(*object, seen));
            record_entry(self, (LockRecord){.object = *object, .frame = frame, .releases = true});
            return;
        }
        make_way(self, object, seen);
    }
}

/* Bytecode may release its locks in any order, so the record need not be the top one. The word is read afresh, since
 * another thread may have inflated the lock while we held it. */
static void release(Thread *self, LockRecord *record)
{
    LockRecord leaving = *record;
    for (self->lock_top--; record < self->lock_top; record++)
        record[0] = record[1];
    if (runtime.locking == LOCKING_LIGHTWEIGHT) {
        lightweight_exit(self, leaving.object, leaving.releases);
        return;
    }
    report_hold(EVENT_EXIT, self, leaving.object);
    if (!leaving.releases)
        return;
    Mark held = object_mark(leaving.object);
    if (mark_tag(held) == TAG_THIN)
        thin_unlock(self, &leaving, held, REPORTED);
    else
        monitor_exit(self, monitor_of(leaving.object, held));
}

bool lock_exit(Thread *self, Ref object, uint32_t frame)
{
    LockRecord *record = record_youngest(self, object);
    if (record == NULL || record->frame != frame)
        return false;
    release(self, record);
    return true;
}

void lock_exit_all(Thread *self, uint32_t frame)
{
    while (frame_holds_locks(self, frame))
        release(self, self->lock_top - 1);
}

/* Returns the word, once it is neither biasable nor biased. */
static Mark revoke_any_bias(Thread *self, Handle object, Cause cause)
{
    for (;;) {
        schedule_point(self);
        Mark seen = object_mark(*object);
        if (!mark_has_bias_pattern(seen))
            return seen;
        bias_revoke(self, object, seen, cause);
    }
}

/* Only a monitor has a wait set, so this inflates if need be. NULL if this thread is not the owner. */
static Monitor *owned_monitor(Thread *self, Handle object, Cause cause)
{
    for (;;) {
        Mark seen = revoke_any_bias(self, object, cause);
        if (runtime.locking == LOCKING_LIGHTWEIGHT)
            return lightweight_owned_monitor(self, *object, cause);
        if (mark_state(seen) == MARK_INFLATED) {
            Monitor *monitor = monitor_of(*object, seen);
            return monitor->owner == self ? monitor : NULL;
        }
        lock_inflate(self, object, seen, cause);
    }
}

WaitOutcome lock_wait(Thread *self, Handle object, int64_t deadline)
{
    Monitor *monitor = owned_monitor(self, object, CAUSE_WAITING);
    if (monitor == NULL)
        return WAIT_NOT_OWNER;
    if (self->interrupted)
        return WAIT_INTERRUPTED;
    /* A thread that is both notified and interrupted returns normally, so that the notification is not lost. */
    return monitor_wait(self, monitor, deadline) || !self->interrupted ? WAIT_RETURNED : WAIT_INTERRUPTED;
}

bool lock_notify(Thread *self, Handle object, bool all)
{
    Mark seen = revoke_any_bias(self, object, CAUSE_NOTIFYING);
    if (mark_state(seen) == MARK_THIN && holds_thin(self, *object, seen))
        return true; /* Nobody can be waiting, for a waiter would have inflated it. */
    Monitor *monitor = owned_monitor(self, object, CAUSE_NOTIFYING);
    if (monitor != NULL)
        monitor_notify(self, monitor, all);
    return monitor != NULL;
}

bool lock_is_held(Thread *self, Handle object)
{
    revoke_any_bias(self, object, CAUSE_HOLDS_LOCK);
    return record_youngest(self, *object) != NULL;
}
