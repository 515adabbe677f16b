#include "vm/watch/profile.h"

#include "gc/heap.h"
#include "interpreter/classfile/utf.h"
#include "runtime/support/system.h"
#include "vm/deadlock/waits.h"
#include "vm/run/threads.h"
#include "vm/watch/story/place.h"

enum { LINE_BOOT, LINE_LIBRARY }; /* The library's is for a thread with none of the program's code on its stack. */

/* A thread's present wait for a lock. */
typedef struct {
    bool is_blocked;
    uint32_t class_id, line;
    int64_t since_nanos;
} Blocking;

static Tallies classes, lines; /* By class id, and by a number that `lines_by_place` gives. */
static Map lines_by_place, lines_by_name;
static VECTOR(Blocking) blockings; /* By thread id. */
static Price live_without_boot;

/* By Ref: the line that made the object which starts there. Each allocation and move writes its entry, so those of the
 * dead need no clearing. An entry that was never written reads as LINE_BOOT. */
static uint32_t *birthplaces;

static uint32_t *birthplace_of(Ref object)
{
    if (birthplaces == NULL)
        birthplaces = system_reserve(heap_end_address() / OBJECT_ALIGNMENT * sizeof *birthplaces);
    if (birthplaces == NULL)
        fatal("there is no address space left to profile objects in; try a smaller -Xmx");
    return &birthplaces[object];
}

/* A line has many bytecodes, and two packages may each have a file of the same name. */
static uint32_t number_line(const Place *place)
{
    const Class *owner = place->method->owner;
    SCOPED_TEXT(text);
    text_printf(&text, "%.*s%s", (int)path_folder_length(owner->name), owner->name, place->text);
    Symbol name = symbol(text.chars);
    if (map_get_pointer(&lines_by_name, name) == NULL) {
        text_clear(&text);
        text_printf(&text, "%s.%s", class_name(owner), place->method->name);
        map_put(&lines_by_name, (uintptr_t)name, lines.count);
        VECTOR_PUSH(&lines, (Tally){place->text, utf8_of(text.chars)});
    }
    return (uint32_t)map_get(&lines_by_name, (uintptr_t)name);
}

static uint32_t line_of(const Thread *thread)
{
    Frame frame = frame_youngest_of_program(thread);
    if (frame.method == NULL)
        return LINE_LIBRARY;
    const Place *place = place_of(frame);
    uint32_t line = (uint32_t)map_get(&lines_by_place, (uintptr_t)place);
    if (line == 0)
        map_put(&lines_by_place, (uintptr_t)place, line = number_line(place));
    return line;
}

static void add(uint32_t class_id, uint32_t line, Count count, uint64_t amount)
{
    while (classes.count <= class_id)
        VECTOR_PUSH(&classes, (Tally){0});
    classes.items[class_id].counts[count] += amount;
    lines.items[line].counts[count] += amount;
}

static void count_allocation(const Event *event)
{
    uint32_t class_id = object_class_id(event->object), line = line_of(event->thread);
    *birthplace_of(event->object) = line;
    add(class_id, line, COUNT_ALLOCATED_BYTES, event->size);
    add(class_id, line, COUNT_ALLOCATED_OBJECTS, 1);
}

static void follow_move(const Event *move)
{
    uint32_t line = *birthplace_of(move->from);
    *birthplace_of(move->object) = line;
    if (move->size > move->old_size)
        add(object_class_id(move->object), line, COUNT_GROWN, 1);
}

static void count_survivor(Ref object, const Price *price)
{
    uint32_t class_id = object_class_id(object), line = *birthplace_of(object);
    add(class_id, line, line == LINE_BOOT ? COUNT_BOOT_BYTES : COUNT_LIVE_BYTES, price->under[header_in_use()]);
    if (line != LINE_BOOT) {
        add(class_id, line, COUNT_LIVE_OBJECTS, 1);
        price_add(&live_without_boot, price);
    }
}

static void count_here(const Event *event, Count count)
{
    add(object_class_id(event->object), line_of(event->thread), count, 1);
}

static void begin_blocking(const Thread *thread, Ref lock)
{
    if (lock == 0)
        return;
    while (blockings.count <= thread->id)
        VECTOR_PUSH(&blockings, (Blocking){0});
    blockings.items[thread->id] = (Blocking){true, object_class_id(lock), line_of(thread), clock_nanos()};
}

static void end_blocking(uint32_t thread_id)
{
    if (thread_id >= blockings.count || !blockings.items[thread_id].is_blocked)
        return;
    Blocking *blocking = &blockings.items[thread_id];
    add(blocking->class_id, blocking->line, COUNT_BLOCKED_NANOS, (uint64_t)(clock_nanos() - blocking->since_nanos));
    blocking->is_blocked = false;
}

static void hear(void *context, const Event *event)
{
    if (!threads_program_has_begun())
        return;
    switch (event->action) {
    case EVENT_ALLOCATE: count_allocation(event); break;
    case EVENT_MOVE: follow_move(event); break;
    case EVENT_HASH: count_here(event, COUNT_HASHES); break;
    case EVENT_INFLATE: count_here(event, COUNT_INFLATIONS); break;
    case EVENT_REVOKE:
        if (mark_state(event->before) != MARK_BIASABLE) /* As in --stats: that word was nobody's bias yet. */
            count_here(event, COUNT_REVOCATIONS);
        break;
    case EVENT_BLOCK: begin_blocking(event->thread, event->object); break;
    case EVENT_PARK:
        if (event->blocker == BLOCKER_PARK)
            begin_blocking(event->thread, lock_parked_for(event->thread));
        break;
    case EVENT_UNBLOCK:
    case EVENT_UNPARK: end_blocking(event->thread->id); break;
    default: break;
    }
}

void profile_start(void)
{
    VECTOR_PUSH(&lines, (Tally){"(boot)"});
    VECTOR_PUSH(&lines, (Tally){"(library)"});
    events_listen(TOPIC_ALLOCATION | TOPIC_MOVE | TOPIC_HASH | TOPIC_CONTENTION | TOPIC_THREAD, hear, NULL);
    census_request(count_survivor);
}

static void print_class(Text *out, const Class *class)
{
    if (class->element != NULL)
        print_class(out, class->element);
    text_add(out, class->element ? "[]" : utf8_of(class_name(class)));
}

static bool is_blank(const Tally *tally) { return memcmp(tally->counts, (Tally){0}.counts, sizeof tally->counts) == 0; }

Profile profile_finish(void)
{
    events_hold();
    for (uint32_t id = 0; id < blockings.count; id++) /* As in a deadlock. */
        end_blocking(id);
    Profile profile = {.census = *census_result(), .live_without_boot = live_without_boot};
    for (uint32_t id = 1; id < classes.count; id++) {
        if (is_blank(&classes.items[id]))
            continue;
        Text name = {0};
        print_class(&name, class_with_id(id));
        classes.items[id].name = name.chars;
        VECTOR_PUSH(&profile.classes, classes.items[id]);
    }
    for (const Tally *line = lines.items; line < lines.items + lines.count; line++) {
        if (!is_blank(line))
            VECTOR_PUSH(&profile.lines, *line);
        for (int i = 0; i < COUNT_KINDS; i++)
            profile.totals[i] += line->counts[i];
    }
    events_release();
    return profile;
}
