/* prefetch.h - a short queue that hides the wait for memory. It changes only the order in which slots are visited.
 *
 * The object that a slot refers to is seldom in the processor's cache, and fetching it takes as long as copying ten.
 * So a slot is not followed at once. Its object is asked for, and the slot waits here while 32 others are dealt with.
 */
#pragma once

#include "runtime/object/object.h"

enum { PREFETCH_SLOTS = 32, PREFETCH_BYTES = 32 };

typedef struct {
    Ref *slots[PREFETCH_SLOTS]; /* A ring. */
    size_t taken, added;
} PrefetchQueue;

/* Adds a slot that is not null. If the queue was full, the slot that has waited longest is visited. */
ALWAYS_INLINE void prefetch_add(PrefetchQueue *queue, Ref *slot, RefVisitor visit)
{
    __builtin_prefetch(object_bytes(*slot), 1);
    __builtin_prefetch(object_bytes(*slot) + PREFETCH_BYTES - 1, 1); /* That may be in the next line of the cache. */
    Ref **place = &queue->slots[queue->added++ % PREFETCH_SLOTS];
    if (queue->added - queue->taken > PREFETCH_SLOTS) {
        visit(*place);
        queue->taken++;
    }
    *place = slot;
}

/* Visits the slot that has waited longest. False if there is none. */
ALWAYS_INLINE bool prefetch_visit_next(PrefetchQueue *queue, RefVisitor visit)
{
    if (queue->taken == queue->added)
        return false;
    visit(queue->slots[queue->taken++ % PREFETCH_SLOTS]);
    return true;
}
