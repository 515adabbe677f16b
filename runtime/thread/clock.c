#include "runtime/thread/clock.h"

#include "runtime/runtime.h"

static const int64_t VIRTUAL_EPOCH_NANOS = INT64_C(1000000000) * NANOS_PER_SECOND;

VirtualTime virtual_time;

int64_t clock_nanos(void) { return runtime.seeded ? virtual_now() : system_monotonic_nanos(); }

int64_t clock_wall_nanos(void) { return runtime.seeded ? VIRTUAL_EPOCH_NANOS + virtual_now() : system_wall_nanos(); }

int64_t clock_after(int64_t count, int64_t unit_nanos)
{
    int64_t now = clock_nanos();
    return count < (DISTANT_DEADLINE - now) / unit_nanos ? now + count * unit_nanos : DISTANT_DEADLINE;
}
