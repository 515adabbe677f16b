/* The seeded scheduler's queue and timers. */
#include "runtime/schedule/ready.h"
#include "runtime/schedule/splitmix.h"
#include "tests/support/test.h"

enum { THREADS = 500, LATEST = 100 };

TEST(sleepers_become_ready_by_deadline_and_then_by_age_whichever_are_woken_first)
{
    Thread *threads = NEW(Thread, THREADS);
    uint64_t random = 1;
    for (Thread *thread = threads; thread < threads + THREADS; thread++) {
        thread->deadline = 1 + (int64_t)(splitmix_next(&random) % LATEST);
        ready_add_parked(thread);
    }
    for (Thread *thread = threads; thread < threads + THREADS; thread += 3) {
        thread->has_permit = true;
        ready_note_permit(thread);
        ready_refresh();
        ck_assert_ptr_eq(ready_first(false), thread);
        ready_remove(thread);
    }
    for (virtual_skip_to(1); virtual_now() <= LATEST; virtual_advance(1)) {
        ready_refresh();
        for (Thread *thread = threads; thread < threads + THREADS; thread++) {
            if (thread->has_permit || thread->deadline != virtual_now())
                continue;
            ck_assert_ptr_eq(ready_first(false), thread);
            ready_remove(thread);
        }
        ck_assert_uint_eq(ready_count(), 0);
    }
    ck_assert_uint_eq(timer_count(), 0);
}
END_TEST
