/* races.c - turns events into edges of happens-before. */
#include "vm/races/races.h"

#include "vm/races/findings.h"
#include "vm/races/library.h"
#include "vm/races/variables.h"

static int other_threads; /* Of the program, alive, and besides main. */
static bool is_shared;    /* A second thread has had a part in the program. Until then no edge can matter. */
static Baton fences, ended_threads;
static bool has_found_dead; /* In this collection: an object that somebody is to be told of. */

static void hear_access(void *context, const Event *event)
{
    const Thread *thread = event->thread;
    const Access *access = event->access;
    const Method *actor = acting_method(thread);
    library_follow(thread, actor, access);
    is_shared |= thread->is_library && actor != NULL && !actor->owner->is_library;
    if (is_shared)
        variables_hear(thread, actor, access, other_threads == 0 && !thread->is_library);
}

static void hear_lock(const Event *event, bool acquires)
{
    const Shadow *shadow = shadow_find(event->object);
    const Baton *baton = shadow ? history_baton(shadow->lock) : NULL;
    if (!is_shared || (acquires && (baton == NULL || !timeline_may_learn(timeline_of(event->thread), baton))))
        return;
    if ((shadow == NULL || shadow->role != ROLE_HELD) && library_is_quiet(event->thread))
        return;
    if (acquires)
        timeline_acquire(timeline_of(event->thread), baton);
    else
        history_release(&shadow_of(event->object)->lock, timeline_of(event->thread));
}

/* A fence orders threads through whatever variable is written after one and read before the other. Taking all fences
 * to be of one variable may find too many edges, but never too few. */
static void hear_fence(const Thread *thread, Ordering ordering)
{
    if (!library_is_fencing_for_program(thread))
        return;
    if (ordering & ORDER_ACQUIRE)
        timeline_acquire(timeline_of(thread), &fences);
    if (ordering & ORDER_RELEASE)
        timeline_release(timeline_of(thread), &fences);
}

static void hear_initialised(Timeline *timeline, const Class *class)
{
    timeline->open_initialisers--;
    if (is_shared && !class->is_library)
        timeline_release(timeline, &class_notes(class)->initialised);
}

static void hear_start(const Thread *parent, const Thread *child)
{
    timeline_hand_over(timeline_of(parent), timeline_of(child));
    other_threads += !child->is_library;
    is_shared |= !child->is_library;
}

/* Its edge to `join` and `isAlive` is the write of `eetop` (vm/run/threads.h). */
static void hear_end(const Thread *thread)
{
    timeline_release(timeline_of(thread), &ended_threads);
    timeline_end(thread);
    other_threads -= !thread->is_library;
}

/* Every use of a dead object comes before its finalizer, cleaner or queue hears of it from the library's daemons. */
static void hear_end_of_collection(void)
{
    if (!has_found_dead)
        return;
    has_found_dead = false;
    Baton everybody = {0};
    FOR_EACH_THREAD(thread)
        timeline_release(timeline_of(thread), &everybody);
    FOR_EACH_THREAD(thread) {
        if (thread->is_library) {
            timeline_acquire(timeline_of(thread), &everybody);
            timeline_acquire(timeline_of(thread), &ended_threads);
        }
    }
    vector_clock_drop(everybody.clock);
}

static void hear(void *context, const Event *event)
{
    const Thread *thread = event->thread;
    switch (event->action) {
    case EVENT_ENTER:
    case EVENT_WAKE: hear_lock(event, true); break;
    case EVENT_EXIT:
    case EVENT_WAIT: hear_lock(event, false); break;
    case EVENT_FENCE: hear_fence(thread, (Ordering)event->value); break;
    case EVENT_INITIALISE: timeline_of(thread)->open_initialisers++; break;
    case EVENT_INITIALISED: hear_initialised(timeline_of(thread), (const Class *)event->initialised); break;
    case EVENT_THREAD_START: hear_start(thread, event->other); break;
    case EVENT_THREAD_END: hear_end(thread); break;
    case EVENT_OUTLIVE: timeline_acquire(timeline_of(thread), &ended_threads); break;
    case EVENT_CLEAR:
    case EVENT_KEEP_TO_FINALIZE: has_found_dead = true; break;
    case EVENT_GC_END: hear_end_of_collection(); break;
    case EVENT_MOVE: shadow_move(event->from, event->object); break;
    case EVENT_RECLAIM: shadows_reclaim(event->from, event->size); break;
    default: break;
    }
}

void races_start(bool prints)
{
    shadows_start();
    if (prints)
        findings_print_from_now_on();
    events_listen(TOPIC_ACCESS, hear_access, NULL);
    events_listen(TOPIC_ORDER | TOPIC_HOLD | TOPIC_THREAD | TOPIC_REFERENCE | TOPIC_GC | TOPIC_MOVE | TOPIC_RECLAIM,
                  hear, NULL);
}
