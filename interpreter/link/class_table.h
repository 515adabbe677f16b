/* class_table.h - remembers one answer for each class: which method it selects, or whether it passes a type test.
 *
 * These tables stand in for vtables, itables and supertype lists, and hold only the classes that were really seen.
 * A class has one possible place in a table, and two that collide make it grow. So a look-up is one compare, and
 * readers need no lock: an entry is written once, and an outgrown table stays valid. */
#pragma once

#include <stdatomic.h>

#include "runtime/support/memory.h"

typedef struct {
    _Atomic uint32_t class_id;
    void *answer;
} ClassEntry;

typedef struct ClassTable {
    uint32_t mask;
    ClassEntry *entries;
    struct ClassTable *outgrown;
} ClassTable;

extern ClassTable empty_class_table;

/* NULL if the class is not in the table. */
ALWAYS_INLINE const ClassEntry *class_table_find(ClassTable *_Atomic const *table, uint32_t class_id)
{
    const ClassTable *current = atomic_load_explicit(table, memory_order_acquire);
    const ClassEntry *entry = &current->entries[class_id & current->mask];
    return LIKELY(atomic_load_explicit(&entry->class_id, memory_order_acquire) == class_id) ? entry : NULL;
}

void class_table_add(ClassTable *_Atomic *table, uint32_t class_id, void *answer);
