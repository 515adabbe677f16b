/* Random runs of many threads, judged by the detector's shared clocks and histories, and by plain arrays that forget
 * nothing. */
#include "runtime/schedule/splitmix.h"
#include "tests/support/test.h"
#include "vm/races/history.h"

enum { MOST_THREADS = 150, LOCKS = 3, VOLATILE = LOCKS, VARIABLES = 4, STEPS = 6000 };

typedef struct {
    uint64_t times[MOST_THREADS];
} PlainClock;

static Timeline *timelines[MOST_THREADS];
static PlainClock clocks[MOST_THREADS], lock_clocks[LOCKS + 1], reads[VARIABLES], last_write[VARIABLES];
static History locks[LOCKS + 1], histories[VARIABLES];

static void join(PlainClock *into, const PlainClock *from)
{
    for (int i = 0; i < MOST_THREADS; i++)
        into->times[i] = larger(into->times[i], from->times[i]);
}

static bool is_known(const PlainClock *deeds, int thread)
{
    for (int i = 0; i < MOST_THREADS; i++)
        if (deeds->times[i] > clocks[thread].times[i])
            return false;
    return true;
}

static void acquire(int thread, int lock)
{
    const Baton *baton = history_baton(locks[lock]);
    if (baton != NULL && timeline_may_learn(timelines[thread], baton))
        timeline_acquire(timelines[thread], baton);
    join(&clocks[thread], &lock_clocks[lock]);
    for (int other = 0; other < MOST_THREADS; other++)
        if (other != thread && vector_clock_time(timelines[thread]->clock, other) != clocks[thread].times[other])
            ck_abort_msg("thread %d is wrong about thread %d", thread, other);
}

static void release(int thread, int lock)
{
    history_release(&locks[lock], timelines[thread]);
    join(&lock_clocks[lock], &clocks[thread]);
    clocks[thread].times[thread]++;
}

static void pass_through(int thread, int lock)
{
    acquire(thread, lock);
    release(thread, lock);
}

/* True if it races. */
static bool touch(int thread, int variable, DeedKind kind)
{
    bool races =
        !is_known(&last_write[variable], thread) || (kind == DEED_WRITE && !is_known(&reads[variable], thread));
    Deed rival;
    ck_assert(history_find_rival(histories[variable], timelines[thread], kind, &rival) == races);
    history_add(&histories[variable], timelines[thread], (Deed){timelines[thread]->now, .site = 1, .kind = kind});
    if (kind == DEED_WRITE)
        reads[variable] = last_write[variable] = (PlainClock){0};
    (kind == DEED_WRITE ? last_write : reads)[variable].times[thread] = clocks[thread].times[thread];
    return races;
}

static const int thread_counts[] = {2, 5, 9, 20, 70, MOST_THREADS};

LOOP_TEST(sharing_and_pruning_lose_no_race_and_invent_none, 3 * COUNT_OF(thread_counts))
{
    static Thread threads[MOST_THREADS];
    int count = thread_counts[_i / 3], outcomes[2] = {0};
    for (int i = 0; i < count; i++) {
        threads[i].id = (uint32_t)i;
        timelines[i] = timeline_of(&threads[i]);
        clocks[i].times[i] = 1;
    }
    uint64_t random = (uint64_t)_i;
    for (int step = 0; step < STEPS; step++) {
        int thread = (int)(splitmix_next(&random) % count), variable = (int)(splitmix_next(&random) % VARIABLES);
        if (splitmix_next(&random) % 2 == 0) {
            if (variable < LOCKS)
                pass_through(thread, variable);
            else /* A volatile variable is written with no read before, and read with no write after. */
                (splitmix_next(&random) % 2 == 0 ? acquire : release)(thread, VOLATILE);
            continue;
        }
        bool writes = splitmix_next(&random) % (4 << 2 * variable) == 0;
        /* A write that comes after all the threads but one tells whether that one's read was kept. */
        int left_out = (int)(splitmix_next(&random) % count);
        for (int other = 0; writes && variable > 0 && other <= count; other++)
            if (other != left_out)
                pass_through(other < count ? other : thread, 0);
        outcomes[touch(thread, variable, writes ? DEED_WRITE : DEED_READ)]++;
    }
    ck_assert(outcomes[false] > 0 && outcomes[true] > 0);
}
END_TEST
