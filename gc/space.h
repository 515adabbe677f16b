/* space.h - a range of the heap that is filled from one end.
 *
 *   start          used             capacity                  extent
 *   [ objects ...  | free           | address space only      ]
 *
 * Allocating is just raising `used`. Nothing is ever freed singly: a collection moves the live objects out or together,
 * and all the rest becomes free at once. Address space costs no memory until it is touched. */
#pragma once

#include "runtime/thread/thread.h"

enum { MEGABYTE = 1 << 20 };

typedef struct {
    const char *name;
    uint64_t address; /* Of its start, counted as object_place counts. */
    uint64_t extent;
    _Atomic size_t used;
    size_t capacity;             /* An allocation that would pass this sets off a collection. */
    size_t held_back;            /* Or sooner, by so much: the end of the capacity is not used until it is needed. */
    size_t max;                  /* The most that the capacity may grow to. */
    size_t touched;              /* Past this, it still holds the zeros that the system gave it. */
    bool is_to_space;            /* It is kept empty, for the next collection to copy into. */
    bool keeps_objects_in_place; /* An object may survive a collection here without moving. */
} Space;

/* In whole megabytes, with one more for the reserve in which an OutOfMemoryError is built (semispace.c). */
static inline uint64_t space_extent_for(uint64_t bytes) { return ((bytes + MEGABYTE - 1) / MEGABYTE + 1) * MEGABYTE; }

static inline uint64_t space_address(const Space *space) { return address_with_gaps(space->address); } /* To show. */
static inline char *space_start(const Space *space) { return heap_base + space->address; }
static inline char *space_top(const Space *space) { return space_start(space) + space->used; }
static inline bool space_contains(const Space *space, Ref object)
{
    return object_place(object) - space->address < space->extent;
}

/* Takes `*size` bytes, or as few as `least` if that is all there is below `limit`. NULL if there is less. */
char *space_claim(Space *space, size_t limit, size_t least, size_t *size);

/* Zeroes bytes that were claimed. */
void space_zero(const Space *space, char *start, size_t size);

/* The first object of the space that lies at `from` or above, dead or alive; 0 if there is none. `from` is not inside
 * an object. */
Ref space_first_object_from(const Space *space, const char *from);

#define FOR_EACH_OBJECT(object, space)                                           \
    for (Ref(object) = space_first_object_from(space, heap_base); (object) != 0; \
         (object) = space_first_object_from(space, object_bytes(object) + object_size(object)))

/* For a collector: the space now holds just the objects up to `top`. */
void space_set_top(Space *space, const char *top);

/* For a collector: every object in the space has moved out or is dead. */
void space_empty(Space *space, Thread *self);

/* For a collector: the from-space has been emptied into the to-space, and each now takes the other's part. */
void spaces_swap_roles(Space **from, Space **to);

/* Gives the memory past `kept` bytes back to the system. */
void space_release(Space *space, size_t kept);

/* With --gcStress, what a collection leaves behind is overwritten, so that a stale Ref fails at once. */
void spaces_poison_from_now_on(void);
