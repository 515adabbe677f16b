/* objects.h - the steps on fields, arrays and types. */
#pragma once

#include "gc/heap.h"
#include "interpreter/execute/steps/control.h"

/* k is where the field would be if the object were at the very start of the heap. */
#define FIELD(name, access)                                    \
    STEP(name)                                                 \
    {                                                          \
        if (UNLIKELY(B.ref == 0))                              \
            return SLOW;                                       \
        char *field = (char *)K.pointer + object_place(B.ref); \
        return access;                                         \
    }

FIELD(step_get_byte, RESULT(slot_int(LOAD(int8_t, field))))
FIELD(step_get_char, RESULT(slot_int(LOAD(uint16_t, field))))
FIELD(step_get_short, RESULT(slot_int(LOAD(int16_t, field))))
FIELD(step_get_4, RESULT(slot_ref(word_load(field))))
FIELD(step_get_8, RESULT(slot_long(LOAD(int64_t, field))))
FIELD(step_get_double, DOUBLE_RESULT(LOAD_DOUBLE(field)))
FIELD(step_get_volatile_4, RESULT(slot_load(field, 'I')))
FIELD(step_get_any, RESULT(slot_load(field, (char)pc->c)))
FIELD(step_put_boolean, THEN_NEXT(STORE(int8_t, field, A.i & 1)))
FIELD(step_put_1, THEN_NEXT(STORE(int8_t, field, A.i)))
FIELD(step_put_2, THEN_NEXT(STORE(int16_t, field, A.i)))
FIELD(step_put_4, THEN_NEXT(word_store(field, A.ref)))
FIELD(step_put_8, THEN_NEXT(STORE(int64_t, field, A.j)))
FIELD(step_put_double, THEN_NEXT(STORE_DOUBLE(field, A.d)))
FIELD(step_put_any, THEN_NEXT(slot_store_bits(field, (char)pc->c, A, memory_order_seq_cst)))

#define DO(name, action) \
    STEP(name) { return action; }

/* Statics lie outside the heap and are roots, so storing a reference to one needs no write barrier. */
DO(step_get_static_4, RESULT(slot_ref(word_load(K.pointer))))
DO(step_get_static_8, RESULT(slot_long(LOAD(int64_t, K.pointer))))
DO(step_get_static_any, RESULT(slot_load(K.pointer, (char)pc->c)))
DO(step_put_static_4, THEN_NEXT(word_store(K.pointer, A.ref)))
DO(step_put_static_8, THEN_NEXT(STORE(int64_t, K.pointer, A.j)))
DO(step_put_static_any, THEN_NEXT(slot_store_bits(K.pointer, (char)pc->c, A, memory_order_seq_cst)))
DO(step_fence, THEN_NEXT(object_publish()))

STEP(step_null_check) { return UNLIKELY(B.ref == 0) ? SLOW : NEXT; }

STEP(step_arraylength)
{
    if (UNLIKELY(B.ref == 0))
        return SLOW;
    return RESULT(slot_int(*(int32_t *)BODY(B.ref)));
}

/* One unsigned compare tests both bounds, and for null. The elements follow the length. Those of 8 bytes may have
 * padding before them, so k says how far on they start. */
#define ELEMENT(name, type, access)                                                  \
    STEP(name)                                                                       \
    {                                                                                \
        char *body = BODY(B.ref);                                                    \
        size_t index = (uint32_t)C.i;                                                \
        if (UNLIKELY(index >= *(uint32_t *)body))                                    \
            return SLOW;                                                             \
        char *element = body + (sizeof(type) == 8 ? K.j : 4) + index * sizeof(type); \
        return access;                                                               \
    }

/* bastore serves boolean arrays too, which keep one bit. */
ALWAYS_INLINE int byte_mask(const char *array_body)
{
    return class_id_before(array_body) == known.boolean_array_id ? 1 : -1;
}

ELEMENT(step_baload, int8_t, RESULT(slot_int(LOAD(int8_t, element))))
ELEMENT(step_caload, uint16_t, RESULT(slot_int(LOAD(uint16_t, element))))
ELEMENT(step_saload, int16_t, RESULT(slot_int(LOAD(int16_t, element))))
ELEMENT(step_load_4, int32_t, RESULT(slot_ref(word_load(element))))
ELEMENT(step_load_8, int64_t, RESULT(slot_long(LOAD(int64_t, element))))
ELEMENT(step_load_double, double, DOUBLE_RESULT(LOAD_DOUBLE(element)))
ELEMENT(step_bastore, int8_t, THEN_NEXT(STORE(int8_t, element, A.i &byte_mask(body))))
ELEMENT(step_store_2, int16_t, THEN_NEXT(STORE(int16_t, element, A.i)))
ELEMENT(step_store_4, int32_t, THEN_NEXT(word_store(element, A.ref)))
ELEMENT(step_store_8, int64_t, THEN_NEXT(STORE(int64_t, element, A.j)))
ELEMENT(step_store_double, double, THEN_NEXT(STORE_DOUBLE(element, A.d)))

STEP(step_new)
{
    const Shape *shape = K.pointer;
    char *bytes = heap_try_allocate(self, shape->layout.size);
    if (bytes == NULL)
        return SLOW;
    object_init_header(bytes, shape);
    return RESULT(slot_ref(object_at(bytes)));
}

STEP(step_newarray)
{
    const Shape *shape = K.pointer;
    int32_t length = B.i;
    char *bytes = length < 0 ? NULL : heap_try_allocate(self, shape_array_size(shape, length));
    if (bytes == NULL)
        return SLOW;
    array_init_header(bytes, shape, length);
    return RESULT(slot_ref(object_at(bytes)));
}

ALWAYS_SLOW(step_multianewarray)

/* `outcome` is in terms of is_instance. A class that has not met this test before goes the slow way, once. */
#define TYPE_TEST(name, outcome)                                                                           \
    STEP(name)                                                                                             \
    {                                                                                                      \
        bool is_instance = false;                                                                          \
        if (B.ref != 0) {                                                                                  \
            const ClassEntry *tested = class_table_find(&((Class *)K.pointer)->subtypes, CLASS_ID(B.ref)); \
            if (tested == NULL)                                                                            \
                return SLOW;                                                                               \
            is_instance = tested->answer != NULL;                                                          \
        }                                                                                                  \
        return outcome;                                                                                    \
    }

TYPE_TEST(step_instanceof, RESULT(slot_int(is_instance)))
TYPE_TEST(step_if_instance, is_instance ? JUMP : NEXT)
TYPE_TEST(step_if_not_instance, is_instance ? NEXT : JUMP)
TYPE_TEST(step_checkcast, LIKELY(is_instance || B.ref == 0) ? NEXT : SLOW)
DO(step_check_receiver, step_checkcast(STEP_ARGUMENTS))
