/* access.h - reads and writes of fields, statics and array elements, for whoever has asked to hear of them.
 *
 * Code that is translated one bytecode at a time then has an `access` op before each bytecode that reads or writes a
 * variable. Natives that do so (Unsafe, VarHandles, arraycopy, clone) are watched too. An access goes in three stages:
 *
 *   access_prepare    a scheduler may run other threads first
 *   the access itself
 *   access_report     EVENT_ACCESS. For a bytecode it comes just before the access, with no switch in between
 *
 * One that throws is not reported. Invariant: with no `before_access`, none of this changes a seeded schedule. */
#pragma once

#include "interpreter/link/class.h"
#include "runtime/event.h"

/* An update reads and writes in one atomic step. A compare-and-set that fails is reported as a read. */
typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_UPDATE } AccessKind;

/* As VarHandle's modes have them. An opaque access is atomic, but orders nothing else. */
typedef enum {
    ORDER_PLAIN = 0,
    ORDER_OPAQUE = 1,
    ORDER_ACQUIRE = 2,
    ORDER_RELEASE = 4,
    ORDER_VOLATILE = ORDER_ACQUIRE | ORDER_RELEASE,
} Ordering;

typedef struct Access {
    Ref object;           /* 0 for a static. */
    const Field *field;   /* NULL for elements. */
    int32_t index, count; /* Of the elements. */
    AccessKind kind;
    Ordering ordering;
    char type; /* The first letter of the variable's descriptor. 0 for a run of elements: it has no value. */
    Slot old_value, value; /* The variable before and after. They are not known yet in `before_access`. */
} Access;

extern struct AccessWatch {
    /* Set these two before any code runs. Listening to TOPIC_ACCESS is the other way to ask. */
    void (*before_access)(Thread *self, const Access *access); /* It may switch threads, and so collect. */
    bool has_begun;                                            /* Until then, as in the boot, nothing is announced. */
} access_watch;

static inline bool accesses_are_wanted(void)
{
    return events_wanted(TOPIC_ACCESS) || UNLIKELY(access_watch.before_access != NULL);
}

static inline bool accesses_are_announced(void) { return UNLIKELY(access_watch.has_begun) && accesses_are_wanted(); }

static inline Access access_to_field(Ref object, const Field *field, AccessKind kind)
{
    return (Access){.object = object,
                    .field = field,
                    .kind = kind,
                    .ordering = field->access & ACC_VOLATILE ? ORDER_VOLATILE : ORDER_PLAIN,
                    .type = field->descriptor[0]};
}

static inline Access access_to_element(Ref array, int32_t index, AccessKind kind)
{
    char primitive = class_of(array)->element->primitive;
    return (Access){.object = array, .index = index, .count = 1, .kind = kind, .type = primitive ? primitive : 'L'};
}

static inline Access access_to_elements(Ref array, int32_t index, int32_t count, AccessKind kind)
{
    return (Access){.object = array, .index = index, .count = count, .kind = kind};
}

/* What the variable holds now. */
ALWAYS_INLINE Slot access_peek(const Access *access)
{
    const Field *field = access->field;
    if (access->type == 0)
        return SLOT_VOID;
    if (field == NULL)
        return slot_load(array_element_address(access->object, access->index), access->type);
    return slot_load(field->address ? field->address : object_bytes(access->object) + field->offset, access->type);
}

void access_offer_switch(Thread *self, Access *access);

/* May collect, and keeps `access->object` up to date. Notes the old value. */
ALWAYS_INLINE void access_prepare(Thread *self, Access *access)
{
    if (access_watch.before_access != NULL)
        access_offer_switch(self, access);
    access->value = access->old_value = access_peek(access);
}

ALWAYS_INLINE void access_report(Thread *self, const Access *access)
{
    EMIT(TOPIC_ACCESS, .action = EVENT_ACCESS, .thread = self, .object = access->object, .access = access);
}

/* For C code that has just read or written a field with no chance of a switch. Never collects. */
void access_report_field(Thread *self, Ref object, const Field *field, AccessKind kind, Ordering ordering);
