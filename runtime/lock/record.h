/* record.h - lock records: each thread's own list of the locks that it holds, oldest first.
 *
 * Every monitorenter pushes a record and every monitorexit removes one, whatever the kind of lock. No mark word and no
 * monitor counts re-entries, for the records do. They are also the only proof that a biased lock is held, since its
 * word looks the same either way.
 *
 * Below the oldest lies a record of no object and no frame, so `lock_top[-1]` can be read even when there are none.
 *
 * Invariant: a thread's records are touched only by that thread, or by one that has stopped it. */
#pragma once

#include "runtime/event.h"
#include "runtime/thread/thread.h"

typedef struct LockRecord {
    Ref object;
    uint32_t frame; /* Which call of a method locked it. Deeper frames have higher numbers. */
    /* Whether removing this record must let go of a thin or inflated lock. A re-entry need not, nor a biased lock. */
    bool releases;
    /* The unlocked word that a thin lock replaced, in the record that releases it. Zero in every other record. */
    Mark displaced;
} LockRecord;

/* Makes room for one more record. */
void records_grow(Thread *thread);
void records_free(Thread *thread);

static inline bool records_have_room(const Thread *thread) { return thread->lock_top != thread->lock_end; }

/* Field by field: to copy the whole, the compiler builds it in memory and reads it back, which stalls the processor. */
ALWAYS_INLINE void record_push(Thread *self, LockRecord record)
{
    assert(records_have_room(self));
    LockRecord *top = self->lock_top++;
    top->object = record.object;
    top->frame = record.frame;
    top->releases = record.releases;
    top->displaced = record.displaced;
}

static inline bool record_is_on_top(const Thread *self, Ref object, uint32_t frame)
{
    return self->lock_top[-1].object == object && self->lock_top[-1].frame == frame;
}

static inline void report_hold(Action action, Thread *self, Ref object)
{
    EMIT(TOPIC_HOLD, .action = action, .thread = self, .object = object, .before = object_mark(object),
         .after = object_mark(object));
}

/* Makes room, pushes and reports. */
ALWAYS_INLINE void record_entry(Thread *self, LockRecord record)
{
    if (!records_have_room(self))
        records_grow(self);
    record_push(self, record);
    report_hold(EVENT_ENTER, self, record.object);
}

/* The interpreter inlines the commonest arrows only when nobody listens, and they then skip even the test for that. */
typedef enum { REPORTED, QUIETLY } Reporting;

/* Whether a lock may be taken with no event, and no chance for a seeded scheduler to switch threads. */
static inline bool locks_may_be_quiet(void) { return !events_wanted(TOPIC_LOCK | TOPIC_HOLD) && !runtime.seeded; }

/* These two give NULL if the thread does not hold the object. */
static inline LockRecord *record_oldest(const Thread *thread, Ref object)
{
    for (LockRecord *record = thread->locks; record < thread->lock_top; record++)
        if (record->object == object)
            return record;
    return NULL;
}

static inline LockRecord *record_youngest(const Thread *thread, Ref object)
{
    for (LockRecord *record = thread->lock_top - 1; record >= thread->locks; record--)
        if (record->object == object)
            return record;
    return NULL;
}
