#include "vm/races/shadow.h"

#include <stdlib.h>

#include "gc/heap.h"
#include "runtime/support/system.h"

Shadow **shadows;
uint64_t *shadow_bits;

void shadows_start(void)
{
    size_t entries = heap_end_address() / OBJECT_ALIGNMENT;
    shadows = system_reserve(entries * sizeof(Shadow *));
    shadow_bits = system_reserve((entries / SHADOW_WORD_BITS + 1) * sizeof *shadow_bits);
    if (shadows == NULL || shadow_bits == NULL)
        fatal("there is no address space left to look for races in; try a smaller -Xmx");
}

static uint64_t bit_of(Ref object) { return UINT64_C(1) << object % SHADOW_WORD_BITS; }

static Shadow *put(Ref object, Shadow *shadow)
{
    shadow_bits[object / SHADOW_WORD_BITS] |= bit_of(object);
    return shadows[object] = shadow;
}

static Shadow *take(Ref object)
{
    shadow_bits[object / SHADOW_WORD_BITS] &= ~bit_of(object);
    return shadows[object];
}

Shadow *shadow_new(Ref object) { return put(object, NEW(Shadow, 1)); }

History *shadow_find_history(const Access *access)
{
    const Field *field = access->field;
    if (access->object == 0)
        return &class_notes(field->owner)->statics[field - field->owner->fields];
    const Shadow *shadow = shadow_find(access->object);
    if (shadow == NULL || shadow->variables == NULL)
        return NULL;
    if (field == NULL)
        return &shadow->variables[access->index];
    return &shadow->variables[class_notes(class_of(access->object))->field_numbers[field->offset]];
}

History *shadow_history(const Access *access)
{
    History *history = shadow_find_history(access);
    if (history != NULL)
        return history;
    Ref object = access->object;
    Shadow *shadow = shadow_of(object);
    shadow->variable_count =
        access->field ? class_notes(class_of(object))->field_count : (uint32_t)array_length(object);
    shadow->variables = NEW(History, shadow->variable_count);
    return shadow_find_history(access);
}

void shadow_move(Ref from, Ref to)
{
    if (shadow_find(from) != NULL)
        put(to, take(from));
}

static void forget(Shadow *shadow)
{
    for (uint32_t i = 0; i < shadow->variable_count; i++)
        history_drop(shadow->variables[i]);
    history_drop(shadow->lock);
    free(shadow->variables);
    free(shadow);
}

void shadows_reclaim(Ref first, size_t bytes)
{
    for (uint64_t at = first, end = first + bytes / OBJECT_ALIGNMENT; at < end; at++) {
        if (shadow_bits[at / SHADOW_WORD_BITS] == 0)
            at |= SHADOW_WORD_BITS - 1;
        else if (shadow_find((Ref)at) != NULL)
            forget(take((Ref)at));
    }
}
