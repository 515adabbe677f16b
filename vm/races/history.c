#include "vm/races/history.h"

enum { RECENT_RECORDS = 256, SHORT_LIST = 8 };

typedef struct {
    uint32_t users;
    History older; /* Of a free record: the next free one. */
    Deed deed;
    union {
        struct {
            History write; /* The end of a list of reads, or 0. */
            uint32_t room; /* How many more reads the list may take before it is pruned. */
        };
        Baton baton;
    };
} Record;

static VECTOR(Record) records; /* The first is not used. */
static History first_free;
static History recent[RECENT_RECORDS]; /* By a hash of what they hold, to be shared. */

static Record *at(History history) { return &records.items[history]; }
static bool is_read(History history) { return history != 0 && at(history)->deed.kind == DEED_READ; }
static History write_of(History history) { return is_read(history) ? at(history)->write : history; }
static bool is_same_epoch(Epoch a, Epoch b) { return a.lane == b.lane && a.time == b.time; }

static History share(History history)
{
    if (history != 0)
        at(history)->users++;
    return history;
}

void history_drop(History history)
{
    while (history != 0 && --at(history)->users == 0) {
        Record *record = at(history);
        if (record->deed.kind == DEED_RELEASE)
            vector_clock_drop(record->baton.clock);
        History older = record->older;
        record->older = first_free;
        first_free = history;
        history = older;
    }
}

static void replace(History *history, History with)
{
    History old = *history;
    *history = with;
    history_drop(old);
}

static History new_record(Record record)
{
    while (first_free == 0) {
        if (records.count == UINT32_MAX)
            fatal("there are too many accesses to remember in looking for races");
        first_free = (History)records.count;
        VECTOR_PUSH(&records, (Record){0});
    }
    History history = first_free;
    first_free = at(history)->older;
    record.users = 1;
    *at(history) = record;
    return history;
}

/* The list that starts with `deed` and goes on with `older`. The caller becomes one of its users. */
static History list_of(Deed deed, History older, uint32_t room)
{
    uint64_t when = (uint64_t)deed.epoch.time * 31 + deed.epoch.lane, where = (uint64_t)deed.site * 31 + deed.place;
    History *slot = &recent[map_scatter(when << 40 ^ where << 16 ^ older) % RECENT_RECORDS];
    const Record *seen = *slot ? at(*slot) : NULL;
    if (seen == NULL || seen->older != older || seen->room != room || !is_same_epoch(seen->deed.epoch, deed.epoch) ||
        seen->deed.site != deed.site || seen->deed.place != deed.place || seen->deed.kind != deed.kind)
        replace(slot,
                new_record((Record){.older = share(older), .deed = deed, .write = write_of(older), .room = room}));
    return share(*slot);
}

bool history_covers(History history, const Timeline *timeline, DeedKind kind)
{
    if (history == 0)
        return false;
    const Deed *last = &at(history)->deed;
    if (last->kind == DEED_RELEASE)
        return kind != DEED_WRITE;
    return is_same_epoch(last->epoch, timeline->now) && (last->kind == kind || last->kind == DEED_WRITE);
}

static bool is_rival(History history, const Timeline *timeline, DeedKind kind, Deed *rival)
{
    const Deed *deed = &at(history)->deed;
    if (deed->kind == DEED_RELEASE || (kind != DEED_WRITE && deed->kind != DEED_WRITE) ||
        timeline_knows(timeline, deed->epoch))
        return false;
    *rival = *deed;
    return true;
}

bool history_find_rival(History history, const Timeline *timeline, DeedKind kind, Deed *rival)
{
    if (write_of(history) != 0 && is_rival(write_of(history), timeline, kind, rival))
        return true;
    for (; kind == DEED_WRITE && is_read(history); history = at(history)->older)
        if (is_rival(history, timeline, kind, rival))
            return true;
    return false;
}

bool history_was_filled_at(History history, uint32_t site)
{
    History write = write_of(history);
    return write != 0 && at(write)->deed.kind == DEED_FILL && at(write)->deed.site == site;
}

/* Keeps each thread's latest read, unless the present one comes after it: whatever races with that races with this
 * too. The list may then double, so pruning costs each read a constant time. */
static void prune(History *history, const Timeline *timeline)
{
    static VECTOR(Deed) kept;
    static uint64_t visit;
    visit++;
    for (History read = *history; is_read(read); read = at(read)->older) {
        Timeline *reader = timeline_of_lane(at(read)->deed.epoch.lane);
        if (reader->visit != visit && !timeline_knows(timeline, at(read)->deed.epoch))
            VECTOR_PUSH(&kept, at(read)->deed);
        reader->visit = visit;
    }
    uint32_t room = (uint32_t)kept.count + SHORT_LIST;
    replace(history, share(write_of(*history)));
    while (kept.count > 0)
        replace(history, list_of(kept.items[--kept.count], *history, room));
}

void history_add(History *history, const Timeline *timeline, Deed deed)
{
    if (deed.kind != DEED_READ) {
        replace(history, list_of(deed, 0, 0));
        return;
    }
    if (is_read(*history) && at(*history)->room == 0)
        prune(history, timeline);
    History older = *history;
    while (is_read(older) && timeline_knows(timeline, at(older)->deed.epoch))
        older = at(older)->older;
    replace(history, list_of(deed, older, is_read(older) ? at(older)->room - 1 : SHORT_LIST));
}

const Baton *history_baton(History history)
{
    return history != 0 && at(history)->deed.kind == DEED_RELEASE ? &at(history)->baton : NULL;
}

/* A baton's record is never shared, so it may change. */
void history_release(History *history, Timeline *timeline)
{
    if (history_baton(*history) == NULL)
        replace(history, new_record((Record){.deed.kind = DEED_RELEASE, .baton = {0}}));
    timeline_release(timeline, &at(*history)->baton);
}
