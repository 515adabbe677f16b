/* move.h - moving one object, which is the moment to age it and to give it room for its hash.
 *
 * An object in hash state 01 has a hash that depends on its address, and is about to lose that address. So the value is
 * worked out one last time, and written into a hidden field of the copy: 01 -> 11. The field takes a gap that alignment
 * has left, if there is one. Otherwise the object grows by 8 bytes, which is easy just now, for the copy has no
 * neighbour behind it yet. */
#pragma once

#include "gc/space.h"
#include "runtime/event.h"
#include "runtime/hash/unmoved.h"
#include "runtime/lock/displaced.h"

/* A live object as it is before its move. All of this is read first, because the move overwrites the old header. */
typedef struct {
    Ref object;
    Mark mark;
    const Shape *shape;
    size_t size;
} Survivor;

ALWAYS_INLINE Survivor survivor_at(Ref object)
{
    Mark mark = object_mark(object);
    const Shape *shape = object_shape(object);
    return (Survivor){.object = object, .mark = mark, .shape = shape, .size = object_size_given(object, shape, mark)};
}

/* The word that holds its age: its mark, or the word that a lock has displaced. */
ALWAYS_INLINE Mark survivor_unlocked_word(Survivor survivor)
{
    return UNLIKELY(mark_is_displaced(survivor.mark)) ? displaced_word_get(survivor.object, survivor.mark)
                                                      : survivor.mark;
}

ALWAYS_INLINE size_t survivor_size_after_move(Survivor survivor)
{
    if (LIKELY(!mark_must_expand(survivor.mark)))
        return survivor.size;
    return layout_expanded_size(survivor.size, object_hash_offset(survivor.object, survivor.shape));
}

/* 01 -> 11. Returns the copy's new size. */
static inline size_t add_hidden_hash_field(Survivor survivor, Ref copy)
{
    uint32_t hash = unmoved_hash_before_move(survivor.object); /* From the old address. */
    size_t offset = object_hash_offset(copy, survivor.shape);
    size_t size = layout_expanded_size(survivor.size, offset);
    if (size > survivor.size)
        memset(object_bytes(copy) + survivor.size, 0, OBJECT_ALIGNMENT);
    memcpy(object_bytes(copy) + offset, &hash, sizeof hash);
    return size;
}

typedef enum { AGES, KEEPS_AGE, FORGETS_AGE } Ageing; /* The semispace collector uses only the first. */

ALWAYS_INLINE Mark mark_after_ageing(Mark mark, Ageing ageing)
{
    return ageing == AGES ? mark_aged(mark) : ageing == FORGETS_AGE ? (Mark){mark.bits & ~(uint64_t)AGE_MASK} : mark;
}

/* Finishes a move whose bytes have been copied, and returns the size of the copy. */
ALWAYS_INLINE size_t move_finish(Thread *self, Survivor survivor, Ref copy, Ageing ageing)
{
    Mark after = survivor.mark;
    Mark word = mark_after_ageing(survivor_unlocked_word(survivor), ageing);
    if (UNLIKELY(mark_is_displaced(after)))
        displaced_word_set(survivor.object, after, word);
    else
        after = word;

    size_t size = survivor.size;
    if (UNLIKELY(mark_must_expand(after))) {
        size = add_hidden_hash_field(survivor, copy);
        after.bits |= header_masks.expanded;
    }
    object_set_mark(copy, after);
    EMIT(TOPIC_MOVE, .action = EVENT_MOVE, .cause = CAUSE_COLLECTION, .thread = self, .object = copy,
         .from = survivor.object, .before = survivor.mark, .after = after, .displaced = word, .size = size,
         .old_size = survivor.size);
    return size;
}

/* A copied object leaves its new address behind, in its first eight bytes, which every object has. Each further
 * reference to it then leads to the same copy, so sharing and cycles survive. No live mark has this tag. */
typedef struct {
    uint32_t tag;
    Ref copy;
} Forwarding;

/* 0 if the object has not been copied. */
static inline Ref forwarded_to(Ref object)
{
    const Forwarding *forwarding = (const Forwarding *)object_bytes(object);
    return (forwarding->tag & TAG_MASK) == TAG_FORWARDED ? forwarding->copy : 0;
}

/* Copies the survivor to `*top`, in another space, and raises that past the copy. */
ALWAYS_INLINE Ref move_and_forward(Thread *self, Survivor survivor, char **top, Ageing ageing)
{
    char *to = *top;
    memcpy(to, object_bytes(survivor.object), survivor.size);
    Ref copy = object_at(to);
    *top = to + move_finish(self, survivor, copy, ageing);
    *(Forwarding *)object_bytes(survivor.object) = (Forwarding){.tag = TAG_FORWARDED, .copy = copy};
    return copy;
}
