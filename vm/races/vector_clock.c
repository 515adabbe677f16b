#include "vm/races/vector_clock.h"

#include <stdlib.h>

enum { BRANCH_BITS = 3, BRANCHES = 1 << BRANCH_BITS };

/* A lane's digits, in base BRANCHES, lead from the root to its time. A tree is only as high as its lanes need. */
struct VectorClock {
    uint32_t users;
    uint32_t height; /* 0 for a leaf. Children are lower than their parent; the first may be lower by more than 1. */
    union {
        uint64_t times[BRANCHES];
        VectorClock *children[BRANCHES];
    };
};

static VectorClock *share(VectorClock *clock)
{
    if (clock != NULL)
        clock->users++;
    return clock;
}

void vector_clock_drop(VectorClock *clock)
{
    if (clock == NULL || --clock->users > 0)
        return;
    for (int i = 0; i < BRANCHES && clock->height > 0; i++)
        vector_clock_drop(clock->children[i]);
    free(clock);
}

void vector_clock_copy(VectorClock **clock, VectorClock *other)
{
    VectorClock *old = *clock;
    *clock = share(other);
    vector_clock_drop(old);
}

static uint32_t lanes_under_branch(uint32_t height) { return UINT32_C(1) << BRANCH_BITS * height; }

uint64_t vector_clock_time(const VectorClock *clock, uint32_t lane)
{
    while (clock != NULL) {
        uint32_t branch = lane >> BRANCH_BITS * clock->height;
        if (branch >= BRANCHES)
            break;
        if (clock->height == 0)
            return clock->times[branch];
        lane &= lanes_under_branch(clock->height) - 1;
        clock = clock->children[branch];
    }
    return 0;
}

static bool is_same(const VectorClock *a, const VectorClock *b)
{
    bool same = a->height == b->height;
    for (int i = 0; i < BRANCHES && same; i++)
        same = a->height == 0 ? a->times[i] == b->times[i] : a->children[i] == b->children[i];
    return same;
}

static VectorClock *keep(const VectorClock *draft)
{
    VectorClock *clock = NEW(VectorClock, 1);
    *clock = *draft;
    clock->users = 1;
    return clock;
}

/* A lower tree stands for the first branch of a higher one. */
static VectorClock *child(VectorClock *clock, uint32_t height, int branch)
{
    return clock->height == height ? clock->children[branch] : branch == 0 ? clock : NULL;
}

/* Gives one of the two if it can, and `b` if both would do: clocks that meet then come to share their nodes. */
static VectorClock *joined(VectorClock *a, VectorClock *b)
{
    if (a == NULL || b == NULL || a == b)
        return share(b ? b : a);
    VectorClock draft = {.height = a->height > b->height ? a->height : b->height};
    for (int i = 0; i < BRANCHES; i++) {
        if (draft.height == 0)
            draft.times[i] = a->times[i] > b->times[i] ? a->times[i] : b->times[i];
        else
            draft.children[i] = joined(child(a, draft.height, i), child(b, draft.height, i));
    }
    VectorClock *same = is_same(&draft, b) ? b : is_same(&draft, a) ? a : NULL;
    if (same == NULL)
        return keep(&draft);
    for (int i = 0; i < BRANCHES && draft.height > 0; i++)
        vector_clock_drop(draft.children[i]);
    return share(same);
}

void vector_clock_join(VectorClock **clock, VectorClock *other)
{
    if (*clock == other)
        return;
    VectorClock *old = *clock;
    *clock = joined(old, other);
    vector_clock_drop(old);
}

static VectorClock *raised(VectorClock *clock, uint32_t lane, uint64_t time)
{
    VectorClock draft = {.height = clock ? clock->height : 0};
    while (lane / lanes_under_branch(draft.height) >= BRANCHES)
        draft.height++;
    if (draft.height == 0) {
        if (clock != NULL)
            draft = *clock;
        draft.times[lane] = time;
        return keep(&draft);
    }
    uint32_t width = lanes_under_branch(draft.height);
    for (int i = 0; i < BRANCHES; i++) {
        VectorClock *old = clock ? child(clock, draft.height, i) : NULL;
        draft.children[i] = i == (int)(lane / width) ? raised(old, lane % width, time) : share(old);
    }
    return keep(&draft);
}

void vector_clock_raise(VectorClock **clock, Epoch epoch)
{
    if (vector_clock_time(*clock, epoch.lane) >= epoch.time)
        return;
    VectorClock *old = *clock;
    *clock = raised(old, epoch.lane, epoch.time);
    vector_clock_drop(old);
}
