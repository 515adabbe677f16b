#include <stdlib.h>
#include <sys/mman.h>

#include "gc/pages.h"
#include "tests/support/model.h"

enum { SPACE_BYTES = 32 * MEGABYTE, PATTERN = 0x5A };

static Thread *self;
static Shape *bytes;

static void start(void)
{
    HeapSettings heap = model_heap(&semispace_collector);
    heap.initial_bytes = heap.max_bytes = 2 * SPACE_BYTES;
    self = model_start_on(model_settings(HEADER_COMPACT), heap);
    bytes = model_array_class('B');
}

static size_t resident_bytes(char *start, size_t size)
{
    size_t pages = size / system_page_size(), resident = 0;
    unsigned char *states = NEW(unsigned char, pages);
    ck_assert_int_eq(mincore(start, size, (void *)states), 0);
    for (size_t i = 0; i < pages; i++)
        resident += states[i] & 1;
    free(states);
    return resident * system_page_size();
}

/* Each array must be born as zeros, and is left full of something else. */
static void churn(int32_t length, uint64_t collections)
{
    char *zeros = NEW(char, (size_t)length);
    bool was_zero = true;
    for (uint64_t end = heap_collection_count() + collections; heap_collection_count() < end;) {
        Ref array = heap_new_array(self, bytes, length);
        was_zero &= memcmp(ARRAY_ELEMENTS(char, array), zeros, (size_t)length) == 0;
        memset(ARRAY_ELEMENTS(char, array), PATTERN, (size_t)length);
    }
    ck_assert(was_zero);
    free(zeros);
}

static bool system_can_move_pages(void)
{
    char *scratch = system_reserve(2 * MEGABYTE);
    return system_move_pages(scratch, scratch + MEGABYTE, MEGABYTE);
}

TEST(the_two_semispaces_take_little_more_memory_than_one)
{
    start();
    churn(5000, 3);
    size_t resident = resident_bytes(heap_base, heap_end_address());
    ck_assert_uint_ge(resident, SPACE_BYTES);
    ck_assert_uint_le(resident, system_can_move_pages() ? SPACE_BYTES * 3 / 2 : 3 * SPACE_BYTES);
}
END_TEST

/* What is alive grows and shrinks, so the line between the pages that stay and those that move does too. */
TEST(handing_pages_over_spares_the_survivors_and_shows_no_garbage)
{
    static const int32_t kept_bytes[] = {100, 3 * MEGABYTE + 100, MEGABYTE - 16, 9 * MEGABYTE, 100};
    start();
    for (size_t i = 0; i < COUNT_OF(kept_bytes); i++) {
        Handle kept = model_new_array(self, bytes, kept_bytes[i]);
        memset(ARRAY_ELEMENTS(char, *kept), 7, (size_t)kept_bytes[i]);
        churn(i % 2 ? 5000 : 700000, 2);
        const char *elements = ARRAY_ELEMENTS(char, *kept);
        ck_assert(elements[0] == 7 && memcmp(elements, elements + 1, (size_t)kept_bytes[i] - 1) == 0);
        *kept = 0;
    }
}
END_TEST

TEST(a_large_array_costs_no_memory_until_it_is_written)
{
    start();
    model_new_array(self, bytes, SPACE_BYTES / 2);
    ck_assert_uint_le(resident_bytes(heap_base, heap_end_address()), SPACE_BYTES / 4);
}
END_TEST

TEST(new_memory_is_asked_for_a_step_at_a_time)
{
    char *probe = system_reserve(PAGES_STEP_BYTES);
    system_populate(probe, PAGES_STEP_BYTES);
    start();
    while (heap_usage().used <= MEGABYTE)
        heap_new_array(self, bytes, 100);
    ck_assert_uint_ge(resident_bytes(space_start(heap_collector()->spaces) + MEGABYTE, PAGES_STEP_BYTES),
                      resident_bytes(probe, PAGES_STEP_BYTES));
}
END_TEST

LOOP_TEST(a_large_first_heap_is_filled_only_as_far_as_is_worth_it_or_asked_for, 2)
{
    HeapSettings heap = model_heap(&semispace_collector);
    heap.initial_bytes = heap.max_bytes = 256 * (size_t)MEGABYTE;
    heap.generations.young_bytes = _i ? 100 * MEGABYTE : 0;
    self = model_start_on(model_settings(HEADER_COMPACT), heap);
    bytes = model_array_class('B');
    int megabytes = 0;
    for (; heap_collection_count() == 0; megabytes++)
        heap_new_array(self, bytes, MEGABYTE);
    ck_assert_int_eq(megabytes, _i ? 100 : 40);
    ck_assert_uint_eq(heap_usage().capacity, heap.initial_bytes / 2);
    ck_assert_uint_ne(heap_new_array(self, bytes, 120 * MEGABYTE), 0);
}
END_TEST
