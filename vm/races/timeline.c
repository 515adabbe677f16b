#include "vm/races/timeline.h"

#include <inttypes.h>

#include "vm/run/threads.h"

static VECTOR(Timeline *) by_lane, by_thread_id;

Timeline *timeline_of(const Thread *thread)
{
    while (by_thread_id.count <= thread->id)
        VECTOR_PUSH(&by_thread_id, NULL);
    Timeline **timeline = &by_thread_id.items[thread->id];
    if (*timeline == NULL) {
        if (by_lane.count == MOST_LANES)
            fatal("races cannot be looked for in a run of more than %d threads", MOST_LANES);
        *timeline = NEW(Timeline, 1);
        **timeline = (Timeline){.now = {.lane = by_lane.count, .time = 1}, .thread = thread};
        VECTOR_PUSH(&by_lane, *timeline);
    }
    return *timeline;
}

Timeline *timeline_of_lane(uint32_t lane) { return by_lane.items[lane]; }

/* A virtual thread usually has no name, and then goes by its number, as in its toString. */
static void print_name(Text *out, const Thread *thread)
{
    size_t start = out->length;
    thread_print_name(out, thread);
    Ref java_thread = execution_of(thread)->java_thread;
    if (out->length > start || java_thread == 0)
        return;
    const Field *number = class_find_field(class_of(java_thread), symbol("tid"), symbol("J"));
    if (number != NULL)
        text_printf(out, "#%" PRId64, OBJECT_FIELD(int64_t, java_thread, number->offset));
}

void timeline_end(const Thread *thread)
{
    Timeline *timeline = timeline_of(thread);
    SCOPED_TEXT(name);
    print_name(&name, thread);
    timeline->last_name = copy_string(text_chars(&name));
    vector_clock_drop(timeline->clock);
    timeline->clock = NULL;
    timeline->thread = NULL;
    by_thread_id.items[thread->id] = NULL;
}

void timeline_print_name(Text *out, const Timeline *timeline)
{
    if (timeline->thread != NULL)
        print_name(out, timeline->thread);
    else
        text_add(out, timeline->last_name);
}

void timeline_acquire(Timeline *timeline, const Baton *baton)
{
    vector_clock_join(&timeline->clock, baton->clock);
    if (baton->latest.lane != timeline->now.lane)
        vector_clock_raise(&timeline->clock, baton->latest);
}

void timeline_release(Timeline *timeline, Baton *baton)
{
    baton->has_strangers = timeline_may_learn(timeline, baton);
    if (baton->has_strangers) {
        vector_clock_join(&baton->clock, timeline->clock);
        if (baton->latest.lane != timeline->now.lane)
            vector_clock_raise(&baton->clock, baton->latest);
    } else {
        vector_clock_copy(&baton->clock, timeline->clock);
    }
    baton->latest = timeline->now;
    timeline->now.time++;
}

void timeline_hand_over(Timeline *from, Timeline *to)
{
    Baton baton = {0};
    timeline_release(from, &baton);
    timeline_acquire(to, &baton);
    vector_clock_drop(baton.clock);
}
