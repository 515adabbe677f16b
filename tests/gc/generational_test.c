#include "gc/roots.h"
#include "gc/store.h"
#include "tests/support/model.h"

enum { KILOBYTE = 1024, YOUNG_BYTES = 1000 * KILOBYTE, EDEN_BYTES = 800 * KILOBYTE, SURVIVOR_BYTES = 100 * KILOBYTE };

static Thread *self;
static Shape *bytes, *references;

static HeapSettings usual_heap(void)
{
    HeapSettings heap = model_heap(&generational_collector);
    heap.generations.young_bytes = YOUNG_BYTES;
    return heap;
}

static void start_on(RuntimeSettings settings, HeapSettings heap)
{
    self = model_start_on(settings, heap);
    bytes = model_array_class('B');
    references = model_array_class('L');
}

static void start(int format) { start_on(model_settings(format), usual_heap()); }

static void fill_eden(void)
{
    for (uint64_t before = heap_collection_count(); heap_collection_count() == before;)
        ck_assert_uint_ne(heap_new_array(self, bytes, 4000), 0);
}

static void collect_young(void)
{
    fill_eden();
    ck_assert(heap_latest_collection()->is_young);
}

static const char *space_of(Handle object)
{
    FOR_EACH_SPACE(space, heap_collector())
        if (space_contains(space, *object))
            return space->name;
    return "none";
}

#define ASSERT_IN(object, name) ASSERT_CONTAINS(space_of(object), name)

static unsigned age_of(Handle object) { return mark_age(lock_undisplaced_mark(self, object)); }

/* In turn the object is unlocked, thin and inflated, so that a classic header has its age in each place. */
LOOP_TEST(an_object_ages_up_to_the_threshold_and_is_then_promoted_at_that_age, 3 * OWN_HEADER_COUNT)
{
    HeapSettings heap = usual_heap();
    heap.generations.max_tenuring_threshold = 3;
    RuntimeSettings settings = model_settings(_i / 3);
    settings.locking = _i % 3 == 2 ? LOCKING_INFLATED : LOCKING_THIN;
    start_on(settings, heap);
    Handle object = model_new(self, model_class("J"));
    if (_i % 3 != 0)
        deed_enter(self, object);
    ASSERT_IN(object, "eden");
    for (unsigned age = 1; age <= 3; age++) {
        collect_young();
        ck_assert_uint_eq(age_of(object), age);
        ASSERT_IN(object, "survivor");
    }
    collect_young();
    ASSERT_IN(object, "old");
    Ref promoted = *object;
    collect_young();
    ck_assert_uint_eq(age_of(object), 3);
    ck_assert_uint_eq(*object, promoted);
}
END_TEST

TEST(what_overflows_the_survivor_space_is_promoted_at_once)
{
    start(HEADER_COMPACT);
    Handle fits = model_new_array(self, bytes, SURVIVOR_BYTES / 3);
    Handle overflows = model_new_array(self, bytes, SURVIVOR_BYTES * 3 / 4);
    collect_young();
    ASSERT_IN(fits, "survivor");
    ASSERT_IN(overflows, "old");
    ck_assert_uint_eq(heap_latest_collection()->promoted_bytes, object_size(*overflows));
}
END_TEST

LOOP_TEST(a_survivor_space_that_is_more_than_half_full_lowers_the_threshold, 2)
{
    start(HEADER_COMPACT);
    Handle array = model_new_array(self, bytes, SURVIVOR_BYTES / 2 + (_i ? 100 : -100));
    collect_young();
    ck_assert_uint_eq(heap_latest_collection()->next_tenuring_threshold, _i ? 1 : 15);
    collect_young();
    ASSERT_IN(array, _i ? "old" : "survivor");
}
END_TEST

TEST(an_object_is_born_old_if_it_reaches_the_threshold_or_exceeds_eden)
{
    HeapSettings heap = usual_heap();
    heap.generations.pretenure_bytes = 1000;
    start_on(model_settings(HEADER_COMPACT), heap);
    for (int i = 0; i < 50; i++) {
        ASSERT_IN(model_new_array(self, bytes, 980), "eden");
        ASSERT_IN(model_new_array(self, bytes, 988), "old");
    }
    ASSERT_IN(model_new_array(self, bytes, EDEN_BYTES + 1), "old");
    ck_assert_uint_eq(heap_collection_count(), 0);
}
END_TEST

TEST(a_failed_promotion_is_followed_by_a_full_collection)
{
    start(HEADER_COMPACT);
    Handle dead = model_new_array(self, bytes, MODEL_HEAP_BYTES - YOUNG_BYTES - 100 * KILOBYTE);
    *dead = 0;
    Handle kept = model_new_array(self, bytes, 300 * KILOBYTE);
    ARRAY_ELEMENTS(char, *kept)[300 * KILOBYTE - 1] = 7;
    fill_eden();
    ck_assert_uint_eq(heap_collection_count(), 2);
    ck_assert_int_eq(heap_latest_collection()->cause, CAUSE_PROMOTION_FAILED);
    ck_assert_uint_eq(object_address(*kept), HEAP_FIRST_ADDRESS);
    ck_assert_int_eq(ARRAY_ELEMENTS(char, *kept)[300 * KILOBYTE - 1], 7);
}
END_TEST

static HashState hash_state_of(Handle object) { return mark_hash_state(object_mark(*object)); }

/* [ a | dead | b | c | d ], where `dead` is one word. b slides by that word and grows by one, so c stays put. */
LOOP_TEST(a_hashed_object_grows_if_it_slides_and_keeps_state_01_if_it_does_not, HASH_MODE_COUNT)
{
    RuntimeSettings settings = model_settings(HEADER_COMPACT);
    settings.hash_mode = _i;
    start_on(settings, usual_heap());
    Shape *empty = model_class("");
    Handle a = model_new(self, empty), dead = model_new(self, empty), b = model_new(self, empty);
    Handle c = model_new(self, empty), d = model_new(self, empty);
    heap_collect(self);
    Handle objects[] = {a, b, c, d};
    uint32_t hashes[COUNT_OF(objects)];
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        hashes[i] = identity_hash(self, objects[i]);
    Ref was_dead = *dead, was_c = *c;
    *dead = 0;

    heap_collect(self);
    collect_young();
    ck_assert_uint_eq(*b, was_dead);
    ck_assert_uint_eq(*c, was_c);
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        ck_assert_int_eq(hash_state_of(objects[i]), objects[i] == b ? HASH_EXPANDED : HASH_HASHED);
        ck_assert_uint_eq(identity_hash(self, objects[i]), hashes[i]);
    }
}
END_TEST

/* Below a survivor that stays put the salt stays too, so there only a mode that keeps values aside can differ. */
LOOP_TEST(an_object_at_a_reused_old_address_gets_a_new_hash, 2)
{
    RuntimeSettings settings = model_settings(HEADER_COMPACT);
    settings.hash_mode = _i ? HASH_MODE_COUNTER : HASH_MODE_MIXED_ADDRESS;
    start_on(settings, usual_heap());
    Shape *empty = model_class("");
    Handle first = model_new(self, empty), second = model_new(self, empty), third = model_new(self, empty);
    Handle grower = model_new(self, empty), last = model_new(self, empty);
    heap_collect(self);
    uint32_t hash = identity_hash(self, second);
    Ref address = *second;
    *second = 0;
    if (_i)
        identity_hash(self, grower); /* It takes up the slack, so `last` stays put. */
    heap_collect(self);
    ck_assert_uint_eq(*third, address);
    ck_assert_uint_eq(*last == *first + 4, _i);
    ck_assert_uint_ne(identity_hash(self, third), hash);
}
END_TEST

LOOP_TEST(an_object_at_a_reused_young_address_gets_a_new_hash, 2)
{
    RuntimeSettings settings = model_settings(HEADER_COMPACT);
    settings.hash_mode = _i ? HASH_MODE_COUNTER : HASH_MODE_MIXED_ADDRESS;
    start_on(settings, usual_heap());
    Handle first = model_new_array(self, bytes, 0);
    Ref address = *first;
    uint32_t hash = identity_hash(self, first);
    heap_collect_for_stress(self);
    ck_assert(heap_latest_collection()->is_young);
    Handle second = model_new_array(self, bytes, 0);
    ck_assert_uint_eq(*second, address);
    ck_assert_uint_ne(identity_hash(self, second), hash);
}
END_TEST

LOOP_TEST(an_object_that_would_fit_the_survivor_space_but_for_its_growth_is_promoted, 2)
{
    start(HEADER_COMPACT);
    Handle array = model_new_array(self, bytes, SURVIVOR_BYTES - 12);
    if (_i)
        identity_hash(self, array);
    collect_young();
    ASSERT_IN(array, _i ? "old" : "survivor");
}
END_TEST

LOOP_TEST(nearly_all_of_the_heap_can_fill_and_then_grow, 2)
{
    start(_i ? HEADER_TINY : HEADER_COMPACT);
    Shape *link = model_class(_i ? "L" : "LI");
    uint32_t next = link->reference_offsets[0];
    HANDLE(head, 0);
    size_t count = 0;
    uint64_t sum = 0;
    for (Ref added; (added = heap_new_instance(self, link)) != 0; count++) {
        reference_store(&OBJECT_FIELD(Ref, added, next), *head);
        *head = added;
        sum += identity_hash(self, head);
    }
    ck_assert_uint_ge(count * (link->layout.size + 8), MODEL_HEAP_BYTES - SURVIVOR_BYTES - 24);
    for (Ref at = *head; at != 0; at = OBJECT_FIELD(Ref, at, next), count--)
        sum -= identity_hash(self, &at);
    ck_assert_uint_eq(sum | count, 0);
    *head = 0;
    ck_assert_uint_ne(heap_new_array(self, bytes, MODEL_HEAP_BYTES - SURVIVOR_BYTES - 100), 0);
}
END_TEST

LOOP_TEST(a_full_collection_keeps_only_the_headers_that_hotspot_would, OWN_HEADER_COUNT)
{
    start(_i);
    Shape *shape = model_class("J");
    Handle plain = model_new(self, shape), let_go = model_new(self, shape), held = model_new(self, shape);
    Handle revoked = model_new(self, shape), hashed = model_new(self, shape), idle = model_new(self, shape);
    deed_enter_and_exit(self, let_go);
    deed_enter(self, held);
    deed_holds_lock(self, revoked);
    deed_hash(self, hashed);
    deed_enter(self, idle);
    deed_wait_briefly(self, idle);
    deed_exit(self, idle);
    collect_young();
    ASSERT_STATE(let_go, "biased");

    heap_collect(self);
    ck_assert_uint_eq(object_mark(*plain).bits, shape_prototype(shape).bits);
    ck_assert_uint_eq(object_mark(*let_go).bits, shape_prototype(shape).bits);
    ASSERT_STATE(held, "biased");
    ASSERT_STATE(revoked, "unlocked");
    ASSERT_STATE(idle, "inflated");
    ck_assert_uint_eq(age_of(held) * age_of(revoked) * age_of(hashed) * age_of(idle), 1);
    *idle = 0;
    heap_collect(self);
    ck_assert_uint_eq(monitors_in_use(), 0);
}
END_TEST

TEST(idle_monitors_deflate_once_there_are_many)
{
    RuntimeSettings settings = model_settings(HEADER_CLASSIC);
    settings.locking = LOCKING_INFLATED;
    start_on(settings, usual_heap());
    for (int i = 0; i < 2000; i++)
        deed_enter_and_exit(self, model_new_array(self, bytes, 0));
    collect_young();
    ck_assert_uint_eq(monitors_in_use(), 0);
}
END_TEST

TEST(a_weak_reference_that_is_promoted_before_its_referent_follows_it)
{
    start(HEADER_COMPACT);
    uint32_t fields[2];
    Shape *weak = model_subclass(NULL, "LL", fields);
    shape_make_weak(weak, STRENGTH_WEAK, fields[0], fields[1]);
    Handle referent = model_new(self, model_class(""));
    model_new_array(self, bytes, SURVIVOR_BYTES - 24); /* Leaves no room for the reference object. */
    Handle reference = model_new(self, weak);
    reference_store(&OBJECT_FIELD(Ref, *reference, fields[0]), *referent);
    collect_young();
    ASSERT_IN(reference, "old");
    ASSERT_IN(referent, "survivor");
    collect_young();
    ck_assert_uint_eq(OBJECT_FIELD(Ref, *reference, fields[0]), *referent);
    *referent = 0;
    heap_collect(self);
    ck_assert_uint_eq(cleared_references_take(), *reference);
}
END_TEST

/* Each link lies in a higher block of the live map than the one that it refers to, so sweeps find only the first few.
 * The lowest is an array that is scanned in slices. */
LOOP_TEST(a_full_collection_finds_a_chain_of_references_that_point_down, 12)
{
    enum { LONG = 2500, LINK = 200 };
    start(HEADER_COMPACT);
    Handle leaf = model_new_array(self, bytes, 1);
    Handle head = model_new_array(self, references, LONG);
    for (int i = 0; i < LONG; i++) {
        Ref element = i == LONG - 1 ? *leaf : heap_new_array(self, bytes, 0);
        reference_store(&ARRAY_ELEMENTS(Ref, *head)[i], element);
    }
    size_t live = object_size(*leaf) + object_size(*head) + (LONG - 1) * shape_array_size(bytes, 0);
    *leaf = 0;
    for (int i = 0; i < _i; i++, live += object_size(*head)) {
        heap_new_array(self, bytes, 0); /* Garbage. */
        Ref link = heap_new_array(self, references, LINK);
        reference_store(&ARRAY_ELEMENTS(Ref, link)[0], *head);
        reference_store(&ARRAY_ELEMENTS(Ref, link)[1], link);
        *head = link;
    }
    heap_collect(self);
    ck_assert_uint_eq(heap_usage().used, live);
}
END_TEST

static size_t young_capacity(void)
{
    const Space *spaces = heap_collector()->spaces;
    return spaces[1].capacity + spaces[2].capacity + spaces[3].capacity;
}

/* `recent` keeps the last megabytes that were allocated, or nothing. */
static void churn(Handle recent, int collections)
{
    for (uint64_t i = 0, end = heap_collection_count() + (uint64_t)collections; heap_collection_count() < end; i++) {
        Ref array = heap_new_array(self, bytes, 100 * KILOBYTE);
        if (*recent != 0)
            reference_store(&ARRAY_ELEMENTS(Ref, *recent)[i % (uint64_t)array_length(*recent)], array);
    }
}

TEST(the_young_generation_grows_past_16_megabytes_only_while_much_survives)
{
    HeapSettings heap = model_heap(&generational_collector);
    heap.max_bytes = 512 * MEGABYTE;
    start_on(model_settings(HEADER_COMPACT), heap);
    HANDLE(recent, 0);
    churn(recent, 12);
    ck_assert_uint_eq(young_capacity() / MEGABYTE, 16);
    *recent = heap_new_array(self, references, 24);
    churn(recent, 30);
    ck_assert_uint_le(young_capacity() / MEGABYTE - 64, 1);
    *recent = 0;
    heap_collect(self);
    churn(recent, 30);
    ck_assert_uint_le(young_capacity() / MEGABYTE - 16, 1);
}
END_TEST

TEST(eden_grows_to_hold_a_stream_of_arrays_that_were_too_large_for_it)
{
    HeapSettings heap = model_heap(&generational_collector);
    heap.max_bytes = 512 * MEGABYTE;
    start_on(model_settings(HEADER_COMPACT), heap);
    HANDLE(array, heap_new_array(self, bytes, 6 * MEGABYTE));
    ASSERT_IN(array, "old");
    for (int i = 0; i < 30; i++)
        *array = heap_new_array(self, bytes, 6 * MEGABYTE);
    ASSERT_IN(array, "eden");
}
END_TEST

/* The copy covers three cards, and its one young reference lies on the last. */
LOOP_TEST(every_way_to_store_a_reference_dirties_its_card, 6)
{
    enum { COUNT = CARD_BYTES / sizeof(Ref) + 2 };
    start(HEADER_COMPACT);
    Handle old = model_new_array(self, references, 4 * COUNT);
    heap_collect(self);
    Ref young = heap_new_array(self, bytes, 77), several[COUNT] = {[COUNT - 1] = young};
    Ref *slot = &OBJECT_FIELD(Ref, *old, 2 * CARD_BYTES);
    switch (_i) {
    case 0: reference_store(slot, young); break;
    case 1: reference_store_volatile(slot, young); break;
    case 2: reference_store_release(slot, young); break;
    case 3: reference_exchange(slot, young); break;
    case 4: reference_compare_and_exchange(slot, 0, young); break;
    default: references_copy(slot - (COUNT - 1), several, COUNT);
    }
    collect_young();
    ASSERT_IN(slot, "survivor");
    ck_assert_int_eq(array_length(*slot), 77);
}
END_TEST

static void note_move(void *context, const Event *event) { *(Event *)context = *event; }

LOOP_TEST(a_full_collection_reports_even_an_object_whose_header_it_need_not_touch, 2)
{
    static Event latest;
    start(HEADER_COMPACT);
    Handle below = model_new(self, model_class("")), object = model_new(self, model_class(""));
    heap_collect(self);
    Ref before = *object;
    if (_i)
        *below = 0;
    events_listen(TOPIC_MOVE, note_move, &latest);
    heap_collect(self);
    ck_assert_int_eq(latest.action, _i ? EVENT_MOVE : EVENT_STAY);
    ck_assert_uint_eq(latest.from, before);
    ck_assert_uint_eq(latest.object, *object);
}
END_TEST
