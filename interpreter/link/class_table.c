#include "interpreter/link/class_table.h"

#include <pthread.h>

static ClassEntry no_entry;
ClassTable empty_class_table = {.entries = &no_entry};

static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;

static void put(ClassTable *table, uint32_t class_id, void *answer)
{
    ClassEntry *entry = &table->entries[class_id & table->mask];
    entry->answer = answer;
    entry->class_id = class_id;
}

/* Entries that are apart under one mask stay apart under a wider one, so only the newcomer needs room. */
static ClassTable *grown_for(ClassTable *old, uint32_t class_id)
{
    uint32_t rival = old->entries[class_id & old->mask].class_id;
    ClassTable *table = NEW(ClassTable, 1);
    *table = (ClassTable){.mask = old->mask | 1, .outgrown = old};
    while (rival != 0 && (rival & table->mask) == (class_id & table->mask))
        table->mask = 2 * table->mask + 1;
    table->entries = NEW(ClassEntry, table->mask + 1);
    for (uint32_t i = 0; i <= old->mask; i++)
        if (old->entries[i].class_id != 0)
            put(table, old->entries[i].class_id, old->entries[i].answer);
    return table;
}

void class_table_add(ClassTable *_Atomic *table, uint32_t class_id, void *answer)
{
    pthread_mutex_lock(&writing);
    ClassTable *current = *table;
    uint32_t occupant = current->entries[class_id & current->mask].class_id;
    if (occupant != class_id) {
        if (occupant != 0 || current == &empty_class_table)
            current = grown_for(current, class_id);
        put(current, class_id, answer);
        *table = current;
    }
    pthread_mutex_unlock(&writing);
}
