#include "vm/watch/record.h"

#include "runtime/hash/hash.h"
#include "runtime/schedule/schedule.h"
#include "vm/options/options.h"
#include "vm/watch/record_catalogue.h"
#include "vm/watch/record_ending.h"
#include "vm/watch/record_files.h"
#include "vm/watch/record_heap.h"
#include "vm/watch/record_plans.h"
#include "vm/watch/record_threads.h"
#include "vm/watch/record_values.h"
#include "vm/watch/show/decode.h"
#include "vm/watch/show/json.h"
#include "vm/watch/story/story.h"
#include "vm/watch/story/words.h"

enum { RECORD_VERSION = 1 };

static const char *program_path;
static Text lines, label;
static Words words;
static uint64_t event_count;
static int64_t start_nanos;
static bool has_heading;

static void flush_lines(void)
{
    record_files_write(text_bytes(&lines), event_count);
    text_clear(&lines);
}

static void add_states(void)
{
    json_open(&lines, "states", '{');
    for (MarkState state = MARK_BIASABLE; state < MARK_FORWARDED; state++) {
        MarkPart parts[MOST_MARK_PARTS];
        json_open(&lines, mark_state_name(state), '[');
        for (int i = 0, count = mark_parts(&header, state, parts); i < count; i++) {
            json_open(&lines, NULL, '{');
            json_string(&lines, "name", parts[i].name);
            json_integer(&lines, "shift", parts[i].bits.shift);
            json_integer(&lines, "width", parts[i].bits.width);
            json_close(&lines, '}');
        }
        json_close(&lines, ']');
    }
    json_close(&lines, '}');
}

static void add_header(void)
{
    json_open(&lines, "header", '{');
    json_string(&lines, "name", header.name);
    json_integer(&lines, "bytes", header.bytes);
    json_integer(&lines, "mark_bytes", header.mark_bytes);
    json_boolean(&lines, "displaces", header.locks_displace);
    json_boolean(&lines, "monitors_displace", header.monitors_displace);
    json_string(&lines, "hash_home", header.hash_home == HASH_IN_MARK ? "mark" : "hidden-field");
    add_states();
    json_close(&lines, '}');
}

/* The first line waits until it is needed, when the heap exists. */
static void ensure_heading(void)
{
    if (has_heading)
        return;
    has_heading = true;
    start_nanos = clock_nanos();
    record_line_open(&lines, "run");
    json_string(&lines, "format", "markvm-record");
    json_integer(&lines, "version", RECORD_VERSION);
    json_string(&lines, "markvm", MARKVM_VERSION);
    json_string(&lines, "program", program_path);
    if (options.model.like != NULL)
        json_string(&lines, "like", options.model.like->name);
    if (model_is_default_mix(&runtime))
        json_string(&lines, "note", DEFAULT_MIX_NOTE);
    json_string(&lines, "locking", locking_name(runtime.locking));
    json_integer(&lines, "hash_mode", (uint64_t)runtime.hash_mode);
    if (options.watches_library)
        json_boolean(&lines, "library", true);
    if (runtime.seeded)
        json_word(&lines, "seed", runtime.seed);
    if (options.schedule != NULL)
        json_string(&lines, "schedule", options.schedule);
    add_header();
    record_add_heap(&lines);
    record_line_close(&lines);
}

static void add_label(const char *key, Ref object)
{
    text_clear(&label);
    subject_print_label(&label, object);
    json_string(&lines, key, label.chars);
}

static void add_name(Ref object)
{
    record_line_open(&lines, "name");
    add_label("object", object);
    json_string(&lines, "name", subject_name(object));
    record_line_close(&lines);
}

/* What a word means. `displaced` counts only if `mark` displaces one, and is 0 if that one is not known. */
static void add_meaning(Mark mark, Mark displaced)
{
    json_string(&lines, "state", mark_state_name(mark_state(mark)));
    Mark unlocked = mark;
    if (mark_is_displaced(mark)) {
        if (displaced.bits == 0)
            return;
        json_word(&lines, "displaced_word", displaced.bits);
        unlocked = displaced;
    }
    json_integer(&lines, "age", mark_age(unlocked));
    if (mark_hash_state(unlocked) != HASH_NONE)
        json_string(&lines, "hash_state", mark_is_expanded(unlocked) ? "expanded" : "hashed");
}

/* As it was just before the event that first mentions it. */
static void introduce_object(Ref object, Subject *subject, const Event *event)
{
    if (subject->is_recorded)
        return;
    subject->is_recorded = true;
    const Class *class = class_of(object);
    bool is_move = event != NULL && event->action == EVENT_MOVE;
    bool has_earlier_word = event != NULL && event->action != EVENT_ALLOCATE && !event_is_bulk(event) &&
                            event->after.bits == object_mark(object).bits;
    Mark mark = has_earlier_word ? event->before : object_mark(object);
    catalogue_class(&lines, class);
    uint64_t plan = record_plan(&lines, object, mark);
    record_line_open(&lines, "object");
    add_label("id", object);
    json_integer(&lines, "class", class->shape.id);
    json_integer(&lines, "address", object_address(is_move ? event->from : object));
    json_integer(&lines, "size", is_move ? event->old_size : object_size(object));
    if (class->element != NULL)
        json_integer(&lines, "length", (uint64_t)array_length(object));
    json_word(&lines, "mark", mark.bits);
    add_meaning(mark, (Mark){0});
    record_add_space_of(&lines, is_move ? event->from : object);
    json_integer(&lines, "plan", plan);
    record_line_close(&lines);
    if (subject->has_name)
        add_name(object);
}

static bool hashes_displaced_word(const Event *event)
{
    return event->action == EVENT_HASH && mark_is_displaced(object_mark(event->object));
}

static bool writes_word(const Event *event)
{
    return event_topic(event->action) & (TOPIC_ALLOCATION | TOPIC_LOCK | TOPIC_HASH | TOPIC_MOVE) &&
           !event_is_bulk(event) && event->action != EVENT_CLAIM;
}

static void add_details(const Event *event, uint64_t new_plan)
{
    switch (event->action) {
    case EVENT_ALLOCATE: json_integer(&lines, "size", event->size); break;
    case EVENT_BULK_REBIAS:
    case EVENT_BULK_REVOKE:
        json_integer(&lines, "class", object_class_id(event->object));
        json_integer(&lines, "revocations", event->revocations);
        break;
    case EVENT_INFLATE:
    case EVENT_CLAIM:
    case EVENT_DEFLATE: json_integer(&lines, "monitor", event->monitor); break;
    case EVENT_HASH:
        json_integer(&lines, "hash", event->hash);
        if (hashes_displaced_word(event))
            json_boolean(&lines, "displaced", true);
        break;
    case EVENT_GC_BEGIN:
    case EVENT_GC_END: record_add_collection(&lines, event); break;
    case EVENT_MOVE:
        record_add_move(&lines, event);
        if (move_expands(event)) {
            json_integer(&lines, "hash", identity_hash_peek(NULL, event->object));
            json_integer(&lines, "plan", new_plan);
        }
        break;
    default: break;
    }
}

static void add_lock_stack(const Thread *thread)
{
    json_open(&lines, "lock_stack", '[');
    FOR_EACH_STACKED_LOCK(entry, &thread->lock_stack) {
        text_clear(&label);
        subject_print(&label, *entry);
        json_string(&lines, NULL, label.chars);
    }
    json_close(&lines, ']');
}

static void add_event(const Event *event, const Place *place, int source)
{
    bool expands = event->action == EVENT_MOVE && move_expands(event);
    uint64_t new_plan = expands ? record_plan(&lines, event->object, event->after) : 0;
    record_line_open(&lines, "event");
    json_integer(&lines, "n", event_count);
    json_integer(&lines, "time", (uint64_t)(clock_nanos() - start_nanos));
    json_string(&lines, "action", event_action_name(event->action));
    if (event->cause != CAUSE_NONE)
        json_string(&lines, "cause", event_cause_name(event->cause));
    json_integer(&lines, "thread", event->thread->id);
    if (event->other != NULL)
        json_integer(&lines, "other", event->other->id);
    if (story_collection() != 0)
        json_integer(&lines, "collection", story_collection());
    catalogue_add_place(&lines, place, source);
    if (event->object != 0 && !event_is_bulk(event))
        add_label("object", event->object);
    if (event->object != 0 && event->action != EVENT_ALLOCATE)
        json_word(&lines, "before", event->before.bits);
    if (event->object != 0)
        json_word(&lines, "after", event->after.bits);
    if (hashes_displaced_word(event))
        add_meaning(object_mark(event->object), event->after);
    else if (writes_word(event))
        add_meaning(event->after, event->displaced);
    add_details(event, new_plan);
    record_add_values(&lines, event);
    record_add_thread_keys(&lines, event, program_path);
    if (runtime.locking == LOCKING_LIGHTWEIGHT && event_topic(event->action) & (TOPIC_LOCK | TOPIC_HOLD) &&
        story_collection() == 0)
        add_lock_stack(event->thread);
    words_for_event(&words, event);
    json_string(&lines, "change", words.change.chars);
    json_string(&lines, "reason", words.reason.chars);
    record_line_close(&lines);
}

static void on_event(const Event *event, Subject *subject)
{
    event_count += event->action != EVENT_OUTPUT;
    if (!record_files_have_room())
        return;
    ensure_heading();
    catalogue_thread(&lines, event->thread->id);
    if (event->action == EVENT_OUTPUT) {
        record_add_output(&lines, event);
        flush_lines();
        return;
    }
    record_prepare_thread_keys(&lines, event, program_path);
    if (event->other != NULL)
        catalogue_thread(&lines, event->other->id);
    if (event_is_bulk(event))
        catalogue_class(&lines, class_of(event->object));
    else if (subject != NULL)
        introduce_object(event->object, subject, event);
    const Place *place = story_place(event->thread);
    add_event(event, place, catalogue_source(&lines, place, program_path));
    flush_lines();
}

static void on_name(const Thread *thread, Ref object, Subject *subject)
{
    if (!record_files_have_room())
        return;
    ensure_heading();
    if (subject->is_recorded)
        add_name(object);
    else
        introduce_object(object, subject, NULL);
    flush_lines();
}

static void on_death(Ref object, const Subject *subject)
{
    if (!subject->is_recorded || !record_files_have_room())
        return;
    record_line_open(&lines, "death");
    add_label("object", object);
    record_line_close(&lines);
    flush_lines();
}

static int introduce_source(const Place *place)
{
    ensure_heading();
    return catalogue_source(&lines, place, program_path);
}

void record_start(const char *program)
{
    record_ending_start(introduce_source);
    program_path = program;
    unsigned topics = TOPIC_LOCK | TOPIC_HOLD | TOPIC_HASH | TOPIC_GC | TOPIC_MOVE | TOPIC_THREAD | TOPIC_ALLOCATION |
                      TOPIC_REFERENCE | TOPIC_RETURN | TOPIC_OUTPUT;
    if (runtime.seeded) /* Otherwise threads run at once, and reads and writes have no one order. */
        topics |= TOPIC_FIELD | TOPIC_SWITCH;
    story_add_watcher((Watcher){topics, on_event, on_name, on_death});
}

void record_begin(void) { ensure_heading(); }

void record_finish(int exit_status, const char *deadlock_report)
{
    ensure_heading();
    record_prepare_ending();
    flush_lines();
    record_line_open(&lines, "end");
    json_integer(&lines, "status", (uint8_t)exit_status);
    json_integer(&lines, "events", event_count);
    if (deadlock_report != NULL)
        json_string(&lines, "deadlock", deadlock_report);
    record_add_ending(&lines);
    record_line_close(&lines);
    record_files_close(text_bytes(&lines));
}
