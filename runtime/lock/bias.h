/* bias.h - biased locking: an object remembers its first locker, who from then on only reads the word.
 *
 * Most objects are only ever locked by one thread, and for them even a thin lock's CAS is wasted. So the first locker
 * writes its id into the word, with one CAS, and leaves it there. To lock again it reads the word, sees its own id and
 * pushes a lock record. To unlock it pops the record.
 *
 * An atomic instruction guards against another thread writing the word at the same moment, and here none may: a thread
 * that wants the object must first stop the owner, and then *revoke* the bias. It looks through the owner's lock
 * records to learn whether the lock is held. The owner stops only at a safepoint poll, and there is none between its
 * read and its push, so the records are true whenever they are looked at.
 *
 * Stopping a thread is slow, so each class counts its revocations. At `bulk_rebias` the class enters a new *epoch*,
 * and a bias from an older epoch is *void*: it protects nobody, and is free to take. At `bulk_revoke` the class gives
 * up biasing, which makes all of its biases void.
 *
 * Invariant: a bias that is held is never void. */
#pragma once

#include "runtime/event.h"
#include "runtime/lock/record.h"

/* The class's prototype has the present epoch and no owner, so a valid bias differs from it in the owner alone. */
static inline uint64_t bias_differences(Mark mark, const Shape *shape)
{
    return (mark.bits ^ shape->prototype) & header_masks.bias;
}

/* Whether the word is a valid bias to this thread. */
static inline bool bias_is_mine(const Thread *self, Mark mark, const Shape *shape)
{
    return bias_differences(mark, shape) == self->bias_bits && mark_has_bias_pattern(mark);
}

/* Whether the word protects nobody, so that one CAS may replace it and no thread need be stopped. */
static inline bool bias_is_void(Mark mark, const Shape *shape)
{
    assert(mark_has_bias_pattern(mark));
    uint64_t differences = bias_differences(mark, shape);
    bool is_stale = differences & ~header_masks.owner; /* An old epoch, or a class that has given up. */
    bool has_no_owner = (differences & header_masks.owner) == 0;
    return is_stale || has_no_owner;
}

/* biasable, or biased in an old epoch -> biased to `self`. False if the word is not free to take, or if another thread
 * was first. */
ALWAYS_INLINE bool bias_claim(Thread *self, Ref object, Mark seen, const Shape *shape, Reporting reporting)
{
    Mark prototype = {shape->prototype & header_masks.bias};
    if (!bias_is_void(seen, shape) || !mark_has_bias_pattern(prototype) || self->bias_bits == NEVER_BIASED)
        return false;
    Mark mine = {(seen.bits & ~header_masks.bias) | prototype.bits | self->bias_bits};
    if (reporting == QUIETLY)
        return object_cas_mark(object, seen, mine);
    Cause cause = mark_owner(seen) == 0 ? CAUSE_LOCKING : CAUSE_STALE_EPOCH;
    return transition((Event){.action = EVENT_BIAS,
                              .cause = cause,
                              .thread = self,
                              .other = self,
                              .object = object,
                              .before = seen,
                              .after = mine});
}

/* biasable or biased -> thin if its owner holds it, otherwise unlocked. It may lose a race and do nothing, so the
 * caller reads the word again. May block. */
void bias_revoke(Thread *self, Handle object, Mark seen, Cause cause);

/* biasable -> unlocked, for a new object that no other thread has seen. Does nothing if it is not biasable. */
void bias_forbid(Thread *self, Ref object, Cause cause);

/* Biasing starts after a delay (--biasDelay), as it did in HotSpot, whose own start-up would revoke many biases. */
bool bias_is_pending(void);              /* Whether the settings ask for biasing and it is not on yet. */
void bias_enable_when_due(Thread *self); /* May block. */
void bias_restart(Thread *self);         /* Forgets the revocations so far, and starts the delay. */
