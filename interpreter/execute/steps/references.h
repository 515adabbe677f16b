/* references.h - every step that stores a reference into the heap.
 *
 * Reading a reference is just moving four bytes. Storing one has ops of its own, because a collector may need to hear
 * of it: each goes through gc/store.h, and so through the write barrier. */
#pragma once

#include "gc/store.h"
#include "interpreter/execute/steps/memory.h"
#include "interpreter/execute/steps/objects.h"

FIELD(step_put_reference, THEN_NEXT(reference_store_knowing(needs_barrier, (Ref *)field, A.ref)))
FIELD(step_put_volatile_reference, THEN_NEXT(reference_store_volatile((Ref *)field, A.ref)))

/* Whether the array is known to take the value. If not, the slow path finds out. */
ALWAYS_INLINE bool surely_accepts(const char *heap, const char *array_body, Ref value)
{
    const Class *array = class_with_id(class_id_before(array_body));
    if (value == 0 || array->holds_any_reference)
        return true;
    const ClassEntry *tested = class_table_find(&array->element->subtypes, CLASS_ID(value));
    return tested != NULL && tested->answer != NULL;
}

ELEMENT(step_aastore, Ref,
        LIKELY(surely_accepts(heap, body, A.ref))
            ? THEN_NEXT(reference_store_knowing(needs_barrier, (Ref *)element, A.ref))
            : SLOW)

/* (any receiver, object, offset, expected, wanted) -> whether it was as expected */
STEP(step_raw_swap_reference)
{
    Ref *place = raw_place(STEP_ARGUMENTS, ARGUMENT(1), ARGUMENT(2));
    if (place == NULL || !IS_ALIGNED(place))
        return SLOW;
    Ref expected = ARGUMENT(3).ref;
    return RESULT(slot_int(reference_compare_and_exchange(place, expected, ARGUMENT(4).ref) == expected));
}
