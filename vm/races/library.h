/* library.h - which of the class library's accesses and locks concern the program. docs/races.md gives the reasons.
 *
 * The library races on purpose, so its variables are checked only in an object that the program *holds*, whose class
 * takes no care over threads, and in that object's *parts*. Even there, filling a cache is no race.
 *
 * The library also locks for its own ends, as println does. Such a lock orders two threads only by luck, and would
 * hide their race, so it is *quiet*: it makes no edge. */
#pragma once

#include "interpreter/execute/frames.h"
#include "vm/races/shadow.h"

/* The method whose bytecode or native makes the access; NULL if the VM does, with no frame. */
static inline const Method *acting_method(const Thread *thread)
{
    const Instruction *instruction = execution_of(thread)->instruction;
    return instruction ? site_of(instruction)->region->method : NULL;
}

static inline Role role_of(Ref object) { return shadow_find(object) ? shadow_find(object)->role : ROLE_UNKNOWN; }
static inline bool is_entrusted(Ref object) { return role_of(object) == ROLE_HELD || role_of(object) == ROLE_PART; }

void library_follow_object(const Thread *thread, const Method *actor, Ref object);
void library_follow_value(const Method *actor, const Access *access);

/* Learns whose the object is that the access is made on, and the one that it reads or stores. */
static inline void library_follow(const Thread *thread, const Method *actor, const Access *access)
{
    bool may_take_hold =
        actor != NULL && (actor->owner->is_library ? actor->name == known.constructor
                                                   : !access->field || access->field->owner->is_library);
    if (may_take_hold && access->object != 0 && role_of(access->object) != ROLE_HELD)
        library_follow_object(thread, actor, access->object);
    if (type_is_reference(access->type) && access->value.ref != 0)
        library_follow_value(actor, access);
}

typedef enum {
    VARIABLE_PROGRAMS,  /* Every race on it counts. */
    VARIABLE_ENTRUSTED, /* The library's, in a held object or a part. */
    VARIABLE_LIBRARYS,  /* Never checked. Any read of it acquires, for the library knows when a plain one will do. */
} Belonging;

static inline Belonging library_belonging(const Access *access)
{
    if (access->field != NULL ? !access->field->owner->is_library : role_of(access->object) == ROLE_HELD)
        return VARIABLE_PROGRAMS;
    return access->object != 0 && is_entrusted(access->object) ? VARIABLE_ENTRUSTED : VARIABLE_LIBRARYS;
}

/* Of a write to an entrusted variable: whether it may be only the caching of a result. */
bool library_is_filling(const Thread *thread, const Access *access, History history);
/* Of a plain write to a variable of the library's: whether it passes an object on to other threads, as a release. */
bool library_is_handing_over(const Method *actor, const Access *access);
/* Of a final field of the library's: whether it holds something that is checked. The library may pass its holder on
 * through a race, as ClassValue does, and JLS 17.5 makes that safe. So the write releases, and a read acquires. */
bool library_is_freezing(const Access *access);
/* Whether the value is a part. The library may be sharing it through a cache of its own, and then that is an edge. */
bool library_is_passing_part(const Access *access);

/* Whether the thread's present lock or volatile access makes no edge. */
bool library_is_quiet(const Thread *thread);
/* Whether the thread may hold a quiet lock, which then really does protect what it touches. */
bool library_is_guarding(const Thread *thread);
/* The library's own fences need no edge, since its reads acquire and its handing over releases. */
bool library_is_fencing_for_program(const Thread *thread);

/* From StampedLock.tryOptimisticRead, a thread's reads are meant to race. That lasts until it takes the lock after all,
 * or the method that asked returns. Call the first at each volatile access, and the second at each access. */
void library_note_optimism(Timeline *timeline, const Method *actor);

/* A later call may have its frame in the same place, and is then forgiven too, until the caller touches a variable. */
static inline bool library_is_optimistic(Timeline *timeline)
{
    if (timeline->optimistic_frame != NULL && execution_of(timeline->thread)->frame < timeline->optimistic_frame)
        timeline->optimistic_frame = NULL;
    return timeline->optimistic_frame != NULL;
}
