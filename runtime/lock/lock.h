/* lock.h - `synchronized`: one state machine over three kinds of lock, each dearer and more capable than the last.
 *
 *   biased (bias.h)        for one thread, ever          no atomic instruction
 *   thin (thin.h)          for one thread at a time      one CAS to enter
 *   inflated (monitor.h)   for threads that must wait    a monitor outside the heap, with queues
 *
 *   biasable --first lock--> biased --revoked, not held--> unlocked <--last exit-- thin
 *                              |                              |  ^                 ^  |
 *                              |                              |  |      lock       |  | contention, wait, or (classic
 *                              |                              +--|-----------------+  | formats) a first hash
 *                              +------revoked, held--------------|-----------------+  v
 *                                                                +--idle at a GC-- inflated
 *
 * Invariant: a thin word or a valid bias is written only by the thread that it names, or by one that has stopped that
 * thread. So an owner needs no atomic instruction to re-enter or to leave. Every other word, a void bias included
 * (bias.h), protects nobody, and any thread may replace it with one CAS.
 *
 * The interpreter numbers its frames, and only the frame that took a lock can release it, as in HotSpot.
 * A function that takes a Handle may block, and the object may move meanwhile. */
#pragma once

#include "runtime/lock/bias.h"
#include "runtime/lock/thin.h"

/* The lock_try_ functions are the commonest cases, which the interpreter inlines. If one returns false it has changed
 * nothing, and the caller turns to the full function. They report no event and never give a seeded scheduler the
 * chance to switch threads, so they may be used only when this is true. */
static inline bool lock_has_quick_cases(void)
{
    return locks_may_be_quiet() && (runtime.locking == LOCKING_BIASED || runtime.locking == LOCKING_THIN);
}

/* Enters a bias that is ours already or is free to take, or a free thin lock. */
ALWAYS_INLINE bool lock_try_enter(Thread *self, Ref object, uint32_t frame)
{
    Mark seen = object_mark(object);
    if (UNLIKELY(!records_have_room(self)))
        return false;
    const Shape *shape = object_shape(object);
    if (LIKELY(bias_is_mine(self, seen, shape)) ||
        (mark_has_bias_pattern(seen) && bias_claim(self, object, seen, shape, QUIETLY)))
        record_push(self, (LockRecord){.object = object, .frame = frame});
    else if (mark_state(seen) == MARK_UNLOCKED && thin_lock(self, object, seen, QUIETLY))
        record_push(self, (LockRecord){.object = object, .frame = frame, .releases = true, .displaced = seen});
    else
        return false;
    return true;
}

/* Undoes the youngest record, unless that would have to leave a monitor. */
ALWAYS_INLINE bool lock_try_exit_top(Thread *self)
{
    LockRecord *top = self->lock_top - 1;
    if (UNLIKELY(top->releases)) {
        Mark held = object_mark(top->object);
        if (mark_tag(held) != TAG_THIN)
            return false;
        thin_unlock(self, top, held, QUIETLY);
    }
    self->lock_top = top;
    return true;
}

ALWAYS_INLINE bool lock_try_exit(Thread *self, Ref object, uint32_t frame)
{
    return record_is_on_top(self, object, frame) && lock_try_exit_top(self);
}

/* monitorenter: returns once the thread holds the lock. */
void lock_enter(Thread *self, Handle object, uint32_t frame);
/* monitorexit. False if that frame does not hold the lock. Never blocks. */
bool lock_exit(Thread *self, Ref object, uint32_t frame);

static inline bool frame_holds_locks(const Thread *self, uint32_t frame) { return self->lock_top[-1].frame >= frame; }
/* Releases the locks of this frame and of deeper ones, as a method ends. */
void lock_exit_all(Thread *self, uint32_t frame);

typedef enum { WAIT_RETURNED, WAIT_INTERRUPTED, WAIT_NOT_OWNER } WaitOutcome;

/* Object.wait. It leaves the thread's `interrupted` flag as it is. */
WaitOutcome lock_wait(Thread *self, Handle object, int64_t deadline);
/* Object.notify and notifyAll. False if the thread does not hold the lock. */
bool lock_notify(Thread *self, Handle object, bool all);
/* Thread.holdsLock. As in HotSpot, asking revokes a bias. */
bool lock_is_held(Thread *self, Handle object);
