/* clock.h - the time, in nanoseconds. It is real, or in a seeded run the count of bytecodes that have run. */
#pragma once

#include "runtime/support/system.h"

/* Two deadlines that never come. The first stands for a time limit of a century or more, such as Long.MAX_VALUE. */
#define DISTANT_DEADLINE (INT64_C(100) * 365 * 24 * 60 * 60 * NANOS_PER_SECOND)
#define NO_DEADLINE INT64_MAX

int64_t clock_nanos(void); /* Monotonic. */
int64_t clock_wall_nanos(void);
/* The time that is `count` units from now; DISTANT_DEADLINE at the latest. */
int64_t clock_after(int64_t count, int64_t unit_nanos);

enum { NANOS_PER_BYTECODE = 10 };

/* The clock of a seeded run. Only the thread that has the turn touches it. It is kept as the time at which the turn
 * will be over, so that to count a bytecode is one subtraction. */
typedef struct {
    int64_t turn_ends_at;
    int64_t turn_left; /* In bytecodes. */
} VirtualTime;
extern VirtualTime virtual_time;

static inline int64_t virtual_now(void)
{
    return virtual_time.turn_ends_at - virtual_time.turn_left * NANOS_PER_BYTECODE;
}
static inline void virtual_advance(int64_t nanos) { virtual_time.turn_ends_at += nanos; }
static inline void virtual_skip_to(int64_t time) { virtual_advance(time - virtual_now()); }

static inline void virtual_start_turn(int64_t bytecodes)
{
    virtual_time = (VirtualTime){virtual_now() + bytecodes * NANOS_PER_BYTECODE, bytecodes};
}
