/* space.c - claiming, zeroing and emptying a space. */
#include "gc/space.h"

#include "runtime/event.h"
#include "runtime/lock/lightweight/lightweight.h"
#include "runtime/support/system.h"

enum { POISON = 0xDB };

static bool poisons;

void spaces_poison_from_now_on(void) { poisons = true; }

char *space_claim(Space *space, size_t limit, size_t least, size_t *size)
{
    size_t start = space->used;
    do {
        if (start + least > limit)
            return NULL;
        *size = smaller(*size, (limit - start) / OBJECT_ALIGNMENT * OBJECT_ALIGNMENT);
    } while (!atomic_compare_exchange_weak(&space->used, &start, start + *size));
    return space_start(space) + start;
}

void space_zero(const Space *space, char *start, size_t size)
{
    const char *untouched = space_start(space) + space->touched;
    if (start < untouched)
        memset(start, 0, smaller(size, (size_t)(untouched - start)));
}

/* A held lightweight lock with no hash and no age has a mark of all zeros. Its class word follows. */
static bool is_locked_to_zero(const Space *space, const char *at)
{
    return runtime.locking == LOCKING_LIGHTWEIGHT && at + OBJECT_ALIGNMENT < space_top(space) &&
           *(const uint32_t *)(at + OBJECT_ALIGNMENT) != 0 && lock_stack_holder(object_at(at)) != NULL;
}

/* What a thread left unused of its buffer is zeros, and no other header starts with eight bytes of those. */
Ref space_first_object_from(const Space *space, const char *from)
{
    for (from = from < space_start(space) ? space_start(space) : from; from < space_top(space);
         from += OBJECT_ALIGNMENT)
        if (*(const uint64_t *)from != 0 || is_locked_to_zero(space, from))
            return object_at(from);
    return 0;
}

void space_set_top(Space *space, const char *top)
{
    size_t before = space->used;
    space->used = (size_t)(top - space_start(space));
    if (poisons && before > space->used)
        memset(space_top(space), POISON, before - space->used);
    space->touched = larger(space->touched, larger(before, space->used));
}

void space_empty(Space *space, Thread *self)
{
    EMIT(TOPIC_RECLAIM, .action = EVENT_RECLAIM, .thread = self, .from = object_at(space_start(space)),
         .size = space->used);
    space_set_top(space, space_start(space));
}

void spaces_swap_roles(Space **from, Space **to)
{
    Space *emptied = *from;
    *from = *to;
    *to = emptied;
    (*from)->is_to_space = false;
    (*to)->is_to_space = true;
}

void space_release(Space *space, size_t kept)
{
    kept = align_up(larger(kept, space->used), MEGABYTE);
    if (kept < space->touched && system_discard(space_start(space) + kept, align_up(space->touched, MEGABYTE) - kept))
        space->touched = kept;
}
