/* thin.h - thin locking: the word names its holder for as long as the lock is held, and no longer.
 *
 * Most locks are never wanted by two threads at once, so they need no queue. Taking a thin lock is one CAS. Leaving it
 * is a plain store, because another thread that wants to change the word must first stop the holder. */
#pragma once

#include "runtime/event.h"
#include "runtime/lock/record.h"

/* unlocked -> thin. False means that another thread changed the word first. */
ALWAYS_INLINE bool thin_lock(Thread *self, Ref object, Mark unlocked, Reporting reporting)
{
    assert(mark_state(unlocked) == MARK_UNLOCKED);
    Mark thin = mark_locked(unlocked, TAG_THIN, self->id);
    if (reporting == QUIETLY)
        return object_cas_mark(object, unlocked, thin);
    return transition((Event){.action = EVENT_THIN_LOCK,
                              .cause = CAUSE_LOCKING,
                              .thread = self,
                              .other = self,
                              .object = object,
                              .before = unlocked,
                              .after = thin,
                              .displaced = unlocked});
}

/* thin -> unlocked. A hash that was taken under the lock is not lost: either it is in the word, which displaced
 * nothing, or taking it has inflated the lock, and the word is no longer thin. */
ALWAYS_INLINE void thin_unlock(Thread *self, const LockRecord *record, Mark thin, Reporting reporting)
{
    assert(mark_state(thin) == MARK_THIN && record->releases);
    Mark unlocked = header.locks_displace ? record->displaced : mark_unlocked(thin);
    if (reporting == QUIETLY || !events_wanted(TOPIC_LOCK))
        object_set_mark(record->object, unlocked);
    else
        transition((Event){.action = EVENT_THIN_UNLOCK,
                           .cause = CAUSE_UNLOCKING,
                           .thread = self,
                           .other = self,
                           .object = record->object,
                           .before = thin,
                           .after = unlocked});
}

/* Whether this thread is the holder. If the word had no room for the holder's id, only the lock records can tell. */
static inline bool holds_thin(const Thread *thread, Ref object, Mark thin)
{
    return mark_owner(thin) != 0 ? mark_owner(thin) == thread->id : record_youngest(thread, object) != NULL;
}

/* Stops the holder of a thin lock, so that its word and its lock records may be touched. Returns the holder, or NULL
 * if it let go of the lock first. Either way, call thin_holder_resume afterwards. May block. */
Thread *thin_holder_stop(Thread *self, Handle object, Mark thin);
void thin_holder_resume(void);
