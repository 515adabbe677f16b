#include "vm/watch/story/story.h"

#include <inttypes.h>
#include <stdlib.h>

#include "vm/run/threads.h"
#include "vm/watch/story/library_locks.h"
#include "vm/watch/story/pauses.h"
#include "vm/watch/story/touches.h"

/* Enough to know the program's own objects, and to number them alike whoever watches. */
enum {
    OWNERSHIP_TOPICS = TOPIC_ALLOCATION | TOPIC_LOCK | TOPIC_HASH,
    FOLLOWING_TOPICS = TOPIC_GC | TOPIC_MOVE | TOPIC_RECLAIM
};

static VECTOR(Watcher) watchers;
static unsigned heard_topics;
static enum { BEFORE, TELLING, AFTER } stage;
static bool includes_library;
static Map thread_names;  /* By id: a Text. */
static Map noted_strings; /* By id: the String that the name was read from, until a collection moves it. */
static uint64_t collections, moment;
static bool is_collecting;

void story_include_library(void) { includes_library = true; }

void story_begin(void)
{
    if (stage == BEFORE)
        stage = TELLING;
}

bool story_end(void)
{
    bool is_first = stage != AFTER;
    stage = AFTER;
    return is_first;
}

const Place *story_place(const Thread *thread) { return place_nearest(thread, includes_library); }

uint64_t story_collection(void) { return is_collecting ? collections : 0; }

uint64_t story_moment(void) { return moment; }

static Text *name_of_id(uint32_t id)
{
    Text *name = (Text *)map_get(&thread_names, id);
    if (name == NULL) {
        map_put(&thread_names, id, (uintptr_t)(name = NEW(Text, 1)));
        text_printf(name, "thread %u", id);
    }
    return name;
}

const char *story_thread_name(uint32_t id) { return text_chars(name_of_id(id)); }

static void note_name(const Thread *thread)
{
    if (thread == NULL || execution_of(thread)->java_thread == 0)
        return;
    Ref string = thread_name_string(thread);
    if (string != 0 && string == map_get(&noted_strings, thread->id))
        return;
    if (string != 0)
        map_put(&noted_strings, thread->id, string);
    Text *name = name_of_id(thread->id);
    text_clear(name);
    thread_print_name(name, thread);
}

static void tell(const Event *event, Subject *subject)
{
    Topic topic = event_topic(event->action);
    if (!is_collecting) {
        note_name(event->thread);
        if (event->other != event->thread)
            note_name(event->other);
    }
    for (size_t i = 0; i < watchers.count; i++)
        if (watchers.items[i].topics & topic)
            watchers.items[i].on_event(event, subject);
}

static void tell_death(Ref object, const Subject *subject)
{
    touches_forget_object(subject);
    for (size_t i = 0; i < watchers.count && stage == TELLING; i++)
        if (watchers.items[i].on_death != NULL)
            watchers.items[i].on_death(object, subject);
}

static void follow_collection(const Event *event)
{
    if (event->action == EVENT_GC_BEGIN) {
        FOR_EACH_THREAD(thread)
            note_name(thread);
        is_collecting = true;
        collections += stage == TELLING;
    } else {
        map_free(&noted_strings);
        library_locks_note_collection();
    }
    if (stage == TELLING)
        tell(event, NULL);
    is_collecting = event->action == EVENT_GC_BEGIN;
}

/* A class that is locked or hashed is named as Java spells it. A new mirror does not know its class yet. */
static Subject *adopt(const Event *event)
{
    Ref object = event->object;
    if (class_of(object) == known.mirror && event->action != EVENT_ALLOCATE && class_of_mirror(object) != NULL) {
        SCOPED_TEXT(name);
        text_printf(&name, "%s.class", class_short_name(class_of_mirror(object)));
        subject_set_name(object, name.chars);
    }
    library_locks_note_subject(object);
    return subject_add(object);
}

static bool is_thread_object(Ref object)
{
    static Symbol thread;
    if (thread == NULL)
        thread = symbol("java/lang/Thread");
    const Class *class = class_of(object);
    while (class != NULL && class->name != thread)
        class = class->super;
    return class != NULL;
}

static bool is_about_lock_of_thread(const Event *event)
{
    return event_topic(event->action) & (TOPIC_LOCK | TOPIC_HOLD) && !event_is_bulk(event) &&
           is_thread_object(event->object);
}

bool event_is_housekeeping(const Event *event)
{
    const Subject *subject = subject_find(event->object);
    return subject != NULL && !subject->is_locked_by_program && !includes_library && is_about_lock_of_thread(event);
}

static bool is_followed(const Thread *thread) { return stage == TELLING && (includes_library || !thread->is_library); }

/* For the events that are worked out here. They change no word. */
static void tell_derived(Event event)
{
    if (event.object != 0)
        event.before = event.after = object_mark(event.object);
    tell(&event, subject_find(event.object));
}

static void hear_of_object(const Event *event)
{
    Subject *subject =
        event->action == EVENT_MOVE ? subject_move(event->from, event->object) : subject_find(event->object);
    if (stage != TELLING || watchers.count == 0)
        return;
    /* A bulk operation rewrites objects that the thread at work knows nothing of. */
    bool is_chosen = !is_collecting && event->cause != CAUSE_BULK_REBIAS && event->cause != CAUSE_BULK_REVOKE;
    if (subject == NULL && (includes_library || (is_chosen && is_program_doing(event))))
        subject = adopt(event);
    if (subject != NULL && is_chosen && is_about_lock_of_thread(event) && is_program_doing(event))
        subject->is_locked_by_program = true;
    if (subject != NULL || (event_is_bulk(event) && subjects_include_class(class_of(event->object))))
        tell(event, subject);
    Event pause;
    if (event_topic(event->action) == TOPIC_HOLD && is_followed(event->thread) &&
        pause_at_monitor(event, subject != NULL || is_thread_object(event->object), &pause))
        tell_derived(pause);
}

static void hear_access(const Event *event)
{
    const Touch *touch = stage == TELLING ? touches_hear(event, moment) : NULL;
    if (touch != NULL)
        tell_derived((Event){.action = event->access->kind == ACCESS_READ ? EVENT_READ : EVENT_WRITE,
                             .thread = event->thread,
                             .object = event->object,
                             .touch = touch});
}

static void hear_return(const Event *event)
{
    Event meaning;
    if (stage == TELLING && library_locks_translate(event, &meaning))
        tell_derived(meaning);
}

/* The turns of the library's own threads are passed over, as if the turn went straight to the next that is followed. */
static void hear_switch(const Event *event)
{
    static uint32_t runner; /* The id of the last such thread. */
    static Cause why_it_stopped;
    if (event->other != NULL && (includes_library || !event->other->is_library)) {
        note_name(event->other);
        runner = event->other->id;
    }
    if (why_it_stopped == CAUSE_NONE)
        why_it_stopped = event->cause;
    if (!includes_library && event->thread->is_library)
        return;
    if (stage == TELLING && (runner != event->thread->id || why_it_stopped == CAUSE_ENDED))
        tell_derived(
            (Event){.action = EVENT_SWITCH, .cause = why_it_stopped, .thread = event->thread, .giver = runner});
    runner = event->thread->id;
    why_it_stopped = CAUSE_NONE;
}

static bool concerns_program(const Event *event)
{
    if (event->action == EVENT_OUTPUT)
        return true;
    if (event->action != EVENT_BYTECODE)
        return !(event->other ? event->other : event->thread)->is_library;
    const Method *method = frame_youngest(event->thread).method;
    return !method->owner->is_library && !method->is_hidden;
}

static void hear(void *context, const Event *event)
{
    moment++;
    if (event->action == EVENT_THREAD_END)
        touches_forget_thread(event->thread);
    if (event->action == EVENT_ACCESS)
        hear_access(event);
    else if (event->action == EVENT_RETURN)
        hear_return(event);
    else if (event->action == EVENT_SWITCH)
        hear_switch(event);
    else if (event->action == EVENT_PARK && is_followed(event->thread))
        tell_derived(pause_explain_park(event));
    else if (event_topic(event->action) == TOPIC_GC)
        follow_collection(event);
    else if (event->action == EVENT_RECLAIM)
        subjects_reclaim(event->from, event->size, tell_death);
    else if (event->object != 0)
        hear_of_object(event);
    else if (stage == TELLING && (includes_library || concerns_program(event)))
        tell(event, NULL);
}

static void listen_to(unsigned topics)
{
    if (topics & ~heard_topics)
        events_listen(topics & ~heard_topics, hear, NULL);
    heard_topics |= topics;
}

void story_add_watcher(Watcher watcher)
{
    VECTOR_PUSH(&watchers, watcher);
    if (watcher.topics & TOPIC_FIELD)
        listen_to(TOPIC_ACCESS | TOPIC_THREAD);
    if (watcher.topics & TOPIC_THREAD)
        listen_to(TOPIC_HOLD);
    listen_to(watcher.topics | OWNERSHIP_TOPICS | FOLLOWING_TOPICS);
}

void story_name(const Thread *self, Ref object, const char *name)
{
    listen_to(FOLLOWING_TOPICS); /* Even with no watcher: a deadlock report uses the name. */
    subject_set_name(object, name);
    note_name(self);
    for (size_t i = 0; i < watchers.count && stage == TELLING; i++)
        if (watchers.items[i].on_name != NULL)
            watchers.items[i].on_name(self, object, subject_find(object));
}

void move_print_growth(Text *out, const Event *move)
{
    if (move->size > move->old_size)
        text_printf(out, ", no gap: grew %" PRIu64 " -> %" PRIu64 " bytes", move->old_size, move->size);
    else
        text_printf(out, ", the hash took the gap at offset %zu: still %" PRIu64 " bytes",
                    object_hash_offset(move->object, object_shape(move->object)), move->size);
}
