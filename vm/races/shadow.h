/* shadow.h - what the race detector knows of an object. It is kept beside the heap, by address, and follows each move,
 * so it takes no hash and keeps nothing alive. */
#pragma once

#include "interpreter/link/access.h"
#include "vm/races/class_notes.h"

/* Whose an array or an object of the library is (library.h). */
typedef enum {
    ROLE_UNKNOWN,
    ROLE_LIBRARY, /* It was met in one of the library's statics. */
    ROLE_HELD,    /* The program made it, or keeps it in a variable. */
    ROLE_PART,    /* The library reached it from a held object, or from another part. */
} Role;

typedef struct {
    History *variables; /* One for each field or element. NULL until one is needed. */
    uint32_t variable_count;
    History lock;

    /* Of the held object that this is, or is a part of. */
    const Field *kept_in; /* Or NULL. */
    uint32_t whole_number;
    uint32_t whole_class_id : 20;

    Role role : 2;
    bool came_by_race : 1; /* Some thread got hold of it through a race. */
} Shadow;

/* By Ref. Most objects have no shadow, and the bits tell so without touching the table's memory. */
extern Shadow **shadows;
extern uint64_t *shadow_bits;
enum { SHADOW_WORD_BITS = 64 };

void shadows_start(void);

static inline Shadow *shadow_find(Ref object)
{
    return shadow_bits[object / SHADOW_WORD_BITS] >> object % SHADOW_WORD_BITS & 1 ? shadows[object] : NULL;
}

Shadow *shadow_new(Ref object);
static inline Shadow *shadow_of(Ref object) { return shadow_find(object) ? shadows[object] : shadow_new(object); }

/* The history of the access's variable, or of the first of its elements. The first gives NULL if there is none yet. */
History *shadow_find_history(const Access *access);
History *shadow_history(const Access *access);

/* During a collection. */
void shadow_move(Ref from, Ref to);
void shadows_reclaim(Ref first, size_t bytes);
