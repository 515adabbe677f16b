/* cards.c - finding dirty cards, and the references on them. */
#include "gc/generational/cards.h"

#include <inttypes.h>

#include "gc/collector.h"
#include "runtime/support/system.h"

struct CardTable card_table;

static uint64_t address_of(const void *bytes) { return (uint64_t)((const char *)bytes - heap_base); }

bool cards_start(uint64_t end_address)
{
    card_table.cards = system_reserve(end_address / CARD_BYTES + 1);
    card_table.end_address = end_address;
    card_table.noted_end = HEAP_FIRST_ADDRESS;
    card_table.reading_starts = system_reserve(end_address / CARD_BYTES * sizeof(Ref));
    return card_table.cards != NULL && card_table.reading_starts != NULL;
}

void cards_note_objects_born_in(const Space *old)
{
    for (Ref object; (object = space_first_object_from(old, heap_base + card_table.noted_end)) != 0;)
        cards_note_object(object_bytes(object) + object_size(object));
    cards_note_object(space_top(old));
}

static void visit_if_between(Ref *slot, const char *start, const char *end, RefVisitor visit)
{
    if ((char *)slot >= start && (char *)slot < end)
        visit(slot);
}

/* Only the part of a long array that lies in the range is read. An old reference object's referent counts as strong,
 * since nobody knows before a full collection whether the reference object itself is alive. */
static void visit_references_between(Ref object, const char *start, const char *end, RefVisitor visit)
{
    const Shape *shape = object_shape(object);
    if (shape->has_reference_elements) {
        Ref *element = ARRAY_ELEMENTS(Ref, object), *past = element + array_length(object);
        for (element = (char *)element < start ? (Ref *)start : element; element < past && (char *)element < end;)
            visit(element++);
    }
    for (uint32_t i = 0; i < shape->reference_count; i++)
        visit_if_between(&OBJECT_FIELD(Ref, object, shape->reference_offsets[i]), start, end, visit);
    if (shape->strength != STRENGTH_STRONG)
        visit_if_between(&OBJECT_FIELD(Ref, object, shape->referent_offset), start, end, visit);
}

static void visit_range(const Space *old, const char *start, const char *end, RefVisitor visit)
{
    const char *next = object_bytes(card_table.reading_starts[address_of(start) / CARD_BYTES]);
    while (next < end) {
        Ref object = space_first_object_from(old, next);
        if (object == 0 || object_bytes(object) >= end)
            return;
        visit_references_between(object, start, end, visit);
        next = object_bytes(object) + object_size(object);
    }
}

typedef struct {
    const char *start, *end;
} Run;

/* Cleans the next run of dirty cards from `*card` on. That comes before the visit, since the visitor dirties again the
 * cards that still need it. False if there is none below `end`. */
static bool take_dirty_run(uint8_t **card, const char *end, Run *run)
{
    uint8_t *past = &card_table.cards[align_up(address_of(end), CARD_BYTES) / CARD_BYTES];
    uint8_t *dirty = memchr(*card, CARD_DIRTY, (size_t)(past - *card));
    for (*card = dirty ? dirty : past; *card < past && **card == CARD_DIRTY; (*card)++)
        **card = CARD_CLEAN;
    if (dirty != NULL)
        *run = (Run){heap_base + (dirty - card_table.cards) * CARD_BYTES,
                     *card < past ? heap_base + (*card - card_table.cards) * CARD_BYTES : end};
    return dirty != NULL;
}

/* It must be inlined: GCC takes a function that only prefetches to do nothing, and drops the call. */
ALWAYS_INLINE void prefetch_card(const char *start)
{
    enum { CACHE_LINE_BYTES = 64 };
    __builtin_prefetch(&card_table.reading_starts[address_of(start) / CARD_BYTES]);
    for (int offset = -CACHE_LINE_BYTES; offset < CARD_BYTES; offset += CACHE_LINE_BYTES)
        __builtin_prefetch(start + offset);
}

/* Old objects are seldom in the cache, so several runs are asked for before the first is read. */
void cards_visit_dirty(const Space *old, const char *end, RefVisitor visit)
{
    enum { BATCH_RUNS = 8 };
    uint8_t *card = &card_table.cards[old->address / CARD_BYTES];
    for (size_t count = BATCH_RUNS; count == BATCH_RUNS;) {
        Run runs[BATCH_RUNS];
        for (count = 0; count < BATCH_RUNS && take_dirty_run(&card, end, &runs[count]); count++)
            prefetch_card(runs[count].start);
        for (size_t i = 0; i < count; i++)
            visit_range(old, runs[i].start, runs[i].end, visit);
    }
}

void cards_reset(const Space *old)
{
    memset(&card_table.cards[old->address / CARD_BYTES], CARD_CLEAN, old->used / CARD_BYTES + 1);
    card_table.noted_end = old->address;
}

static Ref young_from;

static void require_dirty_if_young(Ref *slot)
{
    if (*slot >= young_from && card_table.cards[address_of(slot) / CARD_BYTES] != CARD_DIRTY)
        fatal("the heap is corrupt: 0x%" PRIx64 " refers to a young object, but its card is clean", address_of(slot));
}

void cards_verify(const Space *old, Ref first_young)
{
    young_from = first_young;
    FOR_EACH_OBJECT(object, old)
        visit_references_between(object, heap_base, space_top(old), require_dirty_if_young);
}
