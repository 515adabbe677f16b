/* compact.c - a sliding mark-compact: mark what lives, plan where it goes, and slide it down over the dead.
 *
 *   before  [ A | B | dead | C | dead | D ]   ...   [ dead | E ] young
 *   after   [ A | B | C | D | E ]
 *
 * It needs no second space, and objects keep their order. So those at the bottom, the oldest, often do not move at all,
 * and a hashed one there stays in state 01. One that does move gets its hidden field, as in any other collection. */
#include "gc/generational/compact.h"

#include "gc/generational/cards.h"
#include "gc/generational/fresh_header.h"
#include "gc/generational/live_map.h"
#include "gc/generational/mark.h"
#include "gc/move.h"
#include "gc/pages.h"
#include "gc/roots.h"

static Thread *self;
static Ref dense_end;   /* Nothing below it moves, so most references need no look in the map. */
static Ref unmoved_end; /* The end of the last object that stayed put. */

ALWAYS_INLINE void redirect(Ref *slot)
{
    if (*slot >= dense_end)
        *slot = new_address(*slot);
}

static void redirect_root(Ref *root) { redirect(root); }

static void redirect_or_clear(Ref *slot) { *slot = is_marked(*slot) ? new_address(*slot) : 0; }

static bool stays_put(Ref object) { return is_marked(object) && new_address(object) == object; }

ALWAYS_INLINE void report_dead(Ref first, Ref end)
{
    if (events_wanted(TOPIC_RECLAIM) && first < end)
        event_deliver(
            &(Event){.action = EVENT_RECLAIM, .thread = self, .from = first, .size = object_place(end - first)});
}

ALWAYS_INLINE void leave_in_place(Survivor survivor, Ageing ageing)
{
    Mark after = mark_after_ageing(survivor.mark, ageing);
    if (after.bits != survivor.mark.bits)
        object_set_mark(survivor.object, after);
    EMIT(TOPIC_MOVE, .action = EVENT_STAY, .cause = CAUSE_COLLECTION, .thread = self, .object = survivor.object,
         .from = survivor.object, .before = survivor.mark, .after = after,
         .displaced = survivor_unlocked_word(survivor), .size = survivor.size, .old_size = survivor.size);
}

/* New addresses come from the map and not from the objects, so references can be redirected in the same pass that moves
 * them. */
ALWAYS_INLINE void slide_bytes(Survivor survivor, Ref to)
{
    assert(to == new_address(survivor.object) && to <= survivor.object);
    if (to == survivor.object)
        unmoved_end = to + (Ref)(survivor.size / OBJECT_ALIGNMENT);
    else
        memmove(object_bytes(to), object_bytes(survivor.object), survivor.size);
    object_visit_references(to, survivor.shape, redirect);
    if (UNLIKELY(survivor.shape->strength != STRENGTH_STRONG))
        redirect(&OBJECT_FIELD(Ref, to, survivor.shape->referent_offset));
}

/* Kept out of the loop, which then has all that it needs in registers. */
static __attribute__((noinline)) size_t slide_and_update_header(Ref object, Ref to)
{
    Survivor survivor = survivor_at(object);
    Ageing ageing = freshen_header(self, &survivor);
    slide_bytes(survivor, to);
    if (to != object)
        return move_finish(self, survivor, to, ageing);
    leave_in_place(survivor, ageing);
    return survivor.size;
}

/* Returns the object's size at its new address. Most objects still have the mark that they were born with, and then
 * only their bytes need to move. */
ALWAYS_INLINE size_t slide(Survivor survivor, Ref to)
{
    if (UNLIKELY(survivor.mark.bits != shape_prototype(survivor.shape).bits) || events_wanted(TOPIC_MOVE))
        return slide_and_update_header(survivor.object, to);
    slide_bytes(survivor, to);
    return survivor.size;
}

/* Returns where the next space's objects go. */
static Ref slide_space(const Space *space, Ref to)
{
    Ref done = object_at(space_start(space));
    for (size_t block = first_block(space), end = end_block(space); block < end; block++) {
        for (uint64_t starts = live_map.blocks[block].starts; starts != 0; starts &= starts - 1) {
            Ref object = lowest_word(block, starts);
            report_dead(done, object);
            Survivor survivor = survivor_at(object);
            done = object + (Ref)(survivor.size / OBJECT_ALIGNMENT);
            to += (Ref)(slide(survivor, to) / OBJECT_ALIGNMENT);
            cards_note_object(object_bytes(to));
        }
    }
    report_dead(done, object_at(space_top(space)));
    return to;
}

void compact_live_objects(const Collection *collection, const GcClient *client, const Generations *heap)
{
    Space *const sources[] = {heap->old, heap->eden, heap->from};
    const Ref bottom = object_at(space_start(heap->old));
    self = collection->thread;
    mark_live_objects(collection, client, heap);

    Ref planned_end = bottom;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        planned_end = live_map_plan(sources[i], planned_end);
    pages_prepare(heap->old, object_bytes(bottom), object_place(planned_end - bottom));
    dense_end = live_map_dense_end(heap->old);

    displaced_words_index();
    fresh_headers_begin();
    cards_reset(heap->old);
    Ref end = unmoved_end = bottom;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        end = slide_space(sources[i], end);
    assert(end == planned_end);
    roots_visit(client, redirect_root);
    weak_roots_sweep(client, redirect_or_clear);

    unmoved_hashes_restart_from(unmoved_end);
    unmoved_hashes_keep_only(stays_put);
    unmoved_hashes_restart_from(first_young(heap));
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        live_map_clear(sources[i]);
        space_set_top(sources[i], sources[i] == heap->old ? object_bytes(end) : space_start(sources[i]));
    }
}
