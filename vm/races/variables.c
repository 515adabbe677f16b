#include "vm/races/variables.h"

#include "interpreter/execute/frames.h"
#include "vm/races/findings.h"
#include "vm/races/library.h"

static uint32_t number_of(Frame frame) { return (uint32_t)(frame.instruction - code_start); }

static Deed deed_now(const Timeline *timeline, const Method *actor, DeedKind kind)
{
    Deed deed = {.epoch = timeline->now, .kind = kind};
    if (!actor->owner->is_library && !actor->is_hidden) {
        deed.site = deed.place = (uint32_t)(execution_of(timeline->thread)->instruction - code_start);
        return deed;
    }
    FOR_EACH_FRAME(frame, timeline->thread) {
        if (deed.site == 0 && frame.method->native == NULL)
            deed.site = number_of(frame);
        if (!frame.method->owner->is_library && !frame.method->is_hidden) {
            deed.place = number_of(frame);
            break;
        }
    }
    return deed;
}

/* An object that a thread got hold of through a race may look half built to it, and so may all that it refers to. That
 * is the same bug, and if the fields are final it is none at all (JLS 17.5). */
static bool came_by_race(Ref object) { return shadow_find(object) != NULL && shadow_find(object)->came_by_race; }

static void note_value_came_by_race(const Access *access)
{
    if (access->kind == ACCESS_READ && type_is_reference(access->type) && access->value.ref != 0)
        shadow_of(access->value.ref)->came_by_race = true;
}

static void check(Timeline *timeline, const Method *actor, const Access *access, DeedKind kind, bool remembers)
{
    History *histories = remembers ? shadow_history(access) : shadow_find_history(access);
    int32_t count = histories == NULL ? 0 : access->field ? 1 : access->count;
    Deed deed = {0}, rival;
    for (int32_t i = 0; i < count; i++) {
        if (history_covers(histories[i], timeline, kind))
            continue;
        bool races = history_find_rival(histories[i], timeline, kind, &rival) &&
                     (kind != DEED_READ || !came_by_race(access->object));
        if (deed.site == 0 && (races || remembers))
            deed = deed_now(timeline, actor, kind);
        if (races && !findings_include(rival, deed) && !library_is_guarding(timeline->thread))
            findings_add(access, access->index + i, rival, deed);
        if (races)
            note_value_came_by_race(access);
        if (remembers)
            history_add(&histories[i], timeline, deed);
    }
}

/* To put a new key in a map fills only what was null, but it counts a change. So each read looks at that count too. */
static void check_entrusted(Timeline *timeline, const Method *actor, const Access *access, bool remembers)
{
    if (access->kind != ACCESS_READ) {
        const History *history = shadow_find_history(access);
        bool fills = library_is_filling(timeline->thread, access, history ? *history : 0);
        check(timeline, actor, access, fills ? DEED_FILL : DEED_WRITE, remembers);
        return;
    }
    check(timeline, actor, access, DEED_READ, remembers);
    const Field *change_count = class_notes(class_of(access->object))->change_count;
    if (change_count != NULL) {
        Access of_count = access_to_field(access->object, change_count, ACCESS_READ);
        check(timeline, actor, &of_count, DEED_READ, remembers);
    }
}

static void synchronise(Timeline *timeline, const Access *access, bool acquires, bool releases)
{
    const History *history = acquires ? shadow_find_history(access) : NULL;
    const Baton *baton = history ? history_baton(*history) : NULL;
    bool learns = baton != NULL && timeline_may_learn(timeline, baton);
    if ((!learns && !releases) || (!library_is_passing_part(access) && library_is_quiet(timeline->thread)))
        return;
    if (learns)
        timeline_acquire(timeline, baton);
    if (releases)
        history_release(shadow_history(access), timeline);
}

static void await_initialisation(Timeline *timeline, const Class *class)
{
    const Baton *initialised = &class_notes(class)->initialised;
    if (timeline_may_learn(timeline, initialised))
        timeline_acquire(timeline, initialised);
}

void variables_hear(const Thread *thread, const Method *actor, const Access *access, bool is_alone)
{
    Timeline *timeline = timeline_of(thread);
    Belonging belonging = library_belonging(access);
    bool reads = access->kind != ACCESS_WRITE, writes = access->kind != ACCESS_READ;
    bool is_final = access->field != NULL && access->field->access & ACC_FINAL;
    bool is_optimistic = library_is_optimistic(timeline);
    if (access->field != NULL && access->field->address != NULL && belonging == VARIABLE_PROGRAMS)
        await_initialisation(timeline, access->field->owner);
    if (came_by_race(access->object))
        note_value_came_by_race(access);
    if (is_final) {
        if (belonging == VARIABLE_LIBRARYS && access->object != 0 && library_is_freezing(access))
            synchronise(timeline, access, reads, writes);
        return;
    }

    if (access->ordering != ORDER_PLAIN)
        library_note_optimism(timeline, actor);
    if (belonging == VARIABLE_LIBRARYS) {
        synchronise(timeline, access, reads,
                    writes && (access->ordering & ORDER_RELEASE || library_is_handing_over(actor, access) ||
                               library_is_passing_part(access)));
    } else if (access->ordering != ORDER_PLAIN) {
        synchronise(timeline, access, reads && access->ordering & ORDER_ACQUIRE,
                    writes && access->ordering & ORDER_RELEASE);
    } else if (writes || !is_optimistic) {
        /* What an initialiser does comes before every use of its class, and a mere call is such a use. */
        bool remembers = !is_alone && timeline->open_initialisers == 0;
        if (belonging == VARIABLE_ENTRUSTED)
            check_entrusted(timeline, actor, access, remembers);
        else
            check(timeline, actor, access, writes ? DEED_WRITE : DEED_READ, remembers);
    }
}
