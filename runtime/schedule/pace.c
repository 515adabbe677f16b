#include "runtime/schedule/pace.h"

#include "runtime/schedule/ready.h"

enum {
    TIMERS_LOOKED_AT = 128,
    SHARE_OF_A_TIME_LIMIT = 16,
    BUSY_BYTECODES = 200000,
    QUIET_TURNS_TO_DOUBLE = 16,
    MOST_DOUBLINGS = 34, /* A leap is then 17 seconds. */
    BYTECODES_TO_DOUBLE = 10 * 1000 * 1000,
    MOST_PACE_DOUBLINGS = 20,
};

static uint64_t busy_bytecodes, bytecodes_since_hurry, quiet_turns; /* Since no thread was ready. */

Thread *pace_sleeper_to_hurry(void)
{
    Thread *first = timer_count() > 0 ? timer_at(0) : NULL;
    if (first == NULL || first->blocker != BLOCKER_SLEEP)
        return NULL;
    int64_t leap = first->deadline - virtual_now();
    for (size_t i = 1; i < smaller(timer_count(), TIMERS_LOOKED_AT); i++)
        if (timer_at(i)->blocker != BLOCKER_SLEEP &&
            (timer_at(i)->deadline - virtual_now()) / SHARE_OF_A_TIME_LIMIT < leap)
            return NULL;
    return first;
}

/* It stops at the next deadline, so that timers still come one by one. */
static void leap(uint64_t nanos)
{
    int64_t later = virtual_now() + (int64_t)nanos;
    if (timer_count() > 0 && timer_at(0)->deadline < later)
        later = timer_at(0)->deadline;
    if (later > virtual_now())
        virtual_skip_to(later);
}

bool pace_after_turn(uint64_t bytecodes, bool is_quiet)
{
    quiet_turns = is_quiet ? quiet_turns + 1 : 0;
    if (quiet_turns > ready_count())
        leap(UINT64_C(1) << smaller((quiet_turns - ready_count()) / QUIET_TURNS_TO_DOUBLE, MOST_DOUBLINGS));
    busy_bytecodes += bytecodes;
    uint64_t pace = UINT64_C(1) << smaller(busy_bytecodes / BYTECODES_TO_DOUBLE, MOST_PACE_DOUBLINGS);
    leap(bytecodes * NANOS_PER_BYTECODE * (pace - 1));

    bytecodes_since_hurry += bytecodes;
    const Thread *sleeper = bytecodes_since_hurry >= BUSY_BYTECODES ? pace_sleeper_to_hurry() : NULL;
    if (sleeper == NULL || sleeper->deadline <= virtual_now())
        return false;
    virtual_skip_to(sleeper->deadline);
    bytecodes_since_hurry = 0;
    return !is_quiet;
}

void pace_note_idle(void) { busy_bytecodes = bytecodes_since_hurry = quiet_turns = 0; }
