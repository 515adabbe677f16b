/* mark.c - finding the live objects. With no copies to serve as the list of work, there are two other ways.
 *
 * A *sweep* goes up the live map, scans each object that is marked, and marks those that it refers to. Most of them lie
 * further up, since a copying collection puts an object before its children, so the same sweep comes to them. That
 * reads memory in order, which is twice as quick as jumping about. But each reference that points down needs another
 * sweep. So after a few, a depth-first *search* with a stack finds the rest. */
#include "gc/generational/mark.h"

#include "gc/generational/live_map.h"
#include "gc/move.h"
#include "gc/prefetch.h"
#include "gc/references.h"
#include "gc/roots.h"

/* A long array is scanned a slice at a time, or all of its elements would be on the stack at once. */
enum { SLICE_ELEMENTS = 1024 };
enum { MOST_SWEEPS = 4 };

typedef struct {
    Ref *next, *end;
} Elements;

static VECTOR(Ref *) stack; /* Slots that have yet to be followed. */
static VECTOR(Elements) unfinished_arrays;
static PrefetchQueue waiting;
static size_t marked_bytes;

ALWAYS_INLINE void follow_later(Ref *slot)
{
    if (*slot != 0)
        VECTOR_PUSH(&stack, slot);
}

static void keep_alive(Ref *slot) { follow_later(slot); }

ALWAYS_INLINE void mark_target(Ref *slot)
{
    if (*slot != 0)
        mark_object(*slot);
}

static void mark_root(Ref *root) { mark_target(root); }

/* Each live object comes here once, just before its references are visited. */
ALWAYS_INLINE const Shape *begin_scan(Ref object)
{
    Survivor survivor = survivor_at(object);
    mark_words(object, survivor.size);
    marked_bytes += survivor.size;
    if (UNLIKELY(survivor_size_after_move(survivor) > survivor.size))
        mark_as_growing(object);
    references_notice(object, survivor.shape);
    return survivor.shape;
}

ALWAYS_INLINE void scan_onto_stack(Ref object)
{
    const Shape *shape = begin_scan(object);
    if (shape->has_reference_elements && array_length(object) > SLICE_ELEMENTS) {
        Ref *first = ARRAY_ELEMENTS(Ref, object);
        VECTOR_PUSH(&unfinished_arrays, (Elements){first, first + array_length(object)});
    } else {
        object_visit_references(object, shape, follow_later);
    }
}

ALWAYS_INLINE void mark_and_scan(Ref *slot)
{
    if (!is_marked(*slot)) {
        mark_object(*slot);
        scan_onto_stack(*slot);
    }
}

/* False if no array is unfinished. */
static bool scan_next_slice(void)
{
    if (unfinished_arrays.count == 0)
        return false;
    Elements *left = &unfinished_arrays.items[unfinished_arrays.count - 1];
    for (Ref *end = left->next + smaller(SLICE_ELEMENTS, (size_t)(left->end - left->next)); left->next < end;)
        follow_later(left->next++);
    unfinished_arrays.count -= left->next == left->end;
    return true;
}

static void search(void)
{
    do {
        while (stack.count > 0)
            prefetch_add(&waiting, stack.items[--stack.count], mark_and_scan);
    } while (prefetch_visit_next(&waiting, mark_and_scan) || scan_next_slice());
}

/* Scans the objects that are marked but not yet scanned. */
ALWAYS_INLINE void sweep(const Generations *heap, void (*scan)(Ref object))
{
    const Space *const spaces[] = {heap->old, heap->eden, heap->from};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        for (size_t block = first_block(spaces[i]), end = end_block(spaces[i]); block < end; block++)
            for (uint64_t starts; (starts = unscanned_starts(block)) != 0;)
                for (; starts != 0; starts &= starts - 1)
                    scan(lowest_word(block, starts));
}

ALWAYS_INLINE void scan_and_mark(Ref object) { object_visit_references(object, begin_scan(object), mark_target); }

/* The search goes on once there is enough on the stack to keep the prefetch queue busy. */
static void scan_and_search(Ref object)
{
    scan_onto_stack(object);
    if (stack.count >= SLICE_ELEMENTS)
        search();
}

static void sweep_and_then_search(const Generations *heap)
{
    for (int i = 0; i < MOST_SWEEPS; i++) {
        size_t before = marked_bytes;
        sweep(heap, scan_and_mark);
        if (marked_bytes == before)
            return;
    }
    sweep(heap, scan_and_search);
    search();
}

static void clear_if_dead(Ref *slot)
{
    if (!is_marked(*slot))
        *slot = 0;
}

static size_t found_bytes(void) { return marked_bytes; }

void mark_live_objects(const Collection *collection, const GcClient *client, const Generations *heap)
{
    static const Tracer tracer = {
        .keep_alive = keep_alive, .finish = search, .update = clear_if_dead, .found_bytes = found_bytes};
    marked_bytes = 0;
    references_begin(collection, client, &tracer);
    roots_visit(client, mark_root);
    sweep_and_then_search(heap);
    references_settle();
}
