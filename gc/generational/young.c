/* young.c - Cheney's algorithm (gc/copy.c) for the young generation alone, with three differences:
 *
 *   - Old objects are neither moved nor followed. All of them count as alive.
 *   - The references on dirty cards are roots too.
 *   - There are two places to copy to, the survivor space and the old generation, and so two lots of copies to scan. */
#include "gc/generational/young.h"

#include "gc/generational/cards.h"
#include "gc/move.h"
#include "gc/pages.h"
#include "gc/prefetch.h"
#include "gc/references.h"
#include "gc/roots.h"

typedef struct {
    char *scan, *top;
} Copies;

static Collection *collection;
static Ref young_from;
static const Space *to_space, *old_space;
static Copies survivors, promoted;
static char *survivors_end;
static PrefetchQueue waiting;

/* An object is promoted when it is old enough, or when the survivor space *overflows*. It keeps the age it had. */
ALWAYS_INLINE Ref move_or_promote(Ref object)
{
    Survivor survivor = survivor_at(object);
    unsigned age = mark_age(survivor_unlocked_word(survivor));
    if (age >= collection->tenuring_threshold || survivors.top + survivor_size_after_move(survivor) > survivors_end) {
        pages_prepare(old_space, promoted.top, survivor.size);
        return move_and_forward(collection->thread, survivor, &promoted.top, KEEPS_AGE);
    }
    Ref copy = move_and_forward(collection->thread, survivor, &survivors.top, AGES);
    collection->ages.bytes[smaller(age + 1, MARK_OLDEST_AGE)] += (size_t)(survivors.top - object_bytes(copy));
    return copy;
}

/* An old slot whose object is still young must be found again by the next collection. */
ALWAYS_INLINE void redirect(Ref *slot, Ref copy)
{
    *slot = copy;
    if (copy >= young_from)
        cards_dirty(slot, 1);
}

ALWAYS_INLINE void keep_young_alive(Ref *slot)
{
    Ref copy = forwarded_to(*slot);
    redirect(slot, copy != 0 ? copy : move_or_promote(*slot));
}

static void keep_alive(Ref *slot)
{
    if (*slot >= young_from)
        keep_young_alive(slot);
}

ALWAYS_INLINE void keep_alive_soon(Ref *slot)
{
    if (*slot >= young_from)
        prefetch_add(&waiting, slot, keep_young_alive);
}

static void keep_alive_from_card(Ref *slot) { keep_alive_soon(slot); }

static void scan_copies(void)
{
    do {
        while (survivors.scan < survivors.top)
            survivors.scan += scan_object(object_at(survivors.scan), keep_alive_soon);
        while (promoted.scan < promoted.top) {
            promoted.scan += scan_object(object_at(promoted.scan), keep_alive_soon);
            cards_note_object(promoted.scan);
        }
    } while (survivors.scan < survivors.top || prefetch_visit_next(&waiting, keep_young_alive));
}

static void follow_or_clear(Ref *slot)
{
    if (*slot >= young_from && !space_contains(to_space, *slot))
        redirect(slot, forwarded_to(*slot));
}

void copy_young_objects(Collection *begun, const GcClient *client, const Generations *heap)
{
    static const Tracer tracer = {.keep_alive = keep_alive, .finish = scan_copies, .update = follow_or_clear};
    collection = begun;
    young_from = first_young(heap);
    to_space = heap->to;
    old_space = heap->old;
    survivors = (Copies){.scan = space_start(to_space), .top = space_start(to_space)};
    survivors_end = survivors.top + to_space->capacity;
    promoted = (Copies){.scan = space_top(heap->old), .top = space_top(heap->old)};
    cards_note_objects_born_in(heap->old);
    displaced_words_index();
    references_begin(collection, client, &tracer);

    roots_visit(client, keep_alive);
    cards_visit_dirty(heap->old, promoted.scan, keep_alive_from_card);
    scan_copies();

    references_settle();
    weak_roots_sweep(client, follow_or_clear);
    space_set_top(heap->to, survivors.top);
    space_set_top(heap->old, promoted.top);
    space_empty(heap->eden, collection->thread);
    space_empty(heap->from, collection->thread);
    unmoved_hashes_restart_from(young_from); /* Every young survivor has moved. */
}
