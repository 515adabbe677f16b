/* unsafe.c - jdk.internal.misc.Unsafe, on which sun.misc.Unsafe and VarHandles are built.
 * An access takes (unsafe, base, offset, ...), and address.h says what the pair means. The header is read like any
 * other bytes, and reading it changes nothing. */
#include <stdlib.h>

#include "interpreter/execute/fault.h"
#include "interpreter/execute/initialise.h"
#include "interpreter/translate/code.h"
#include "vm/jdk/address.h"
#include "vm/jdk/reflect/members.h"
#include "vm/jdk/support.h"

#define UNSAFE "jdk/internal/misc/Unsafe"

/* `pair` is a base and an offset. The commonest mistake, a null base, is caught: then this gives NULL. */
static void *place(Thread *self, const Slot *pair)
{
    char *address = unsafe_address(pair[0].ref, pair[1].j);
    if (UNLIKELY((uintptr_t)address < NEVER_MAPPED_BYTES))
        return fail(self, LANG(InternalError), "a fault occurred in an unsafe memory access at address %d",
                    (int)(uintptr_t)address);
    return address;
}

/* A plain access may be unaligned. If it is not, the library may race on it, so it must not tear.
 * `widened` turns `value` into a slot. */
#define ACCESSORS(Name, type, widened)                                                                 \
    NATIVE(get_##Name)                                                                                 \
    {                                                                                                  \
        const void *address = place(self, arguments + 1);                                              \
        type value = 0;                                                                                \
        if (address != NULL && (uintptr_t)address % sizeof value == 0)                                 \
            value = atomic_load_explicit((const _Atomic type *)address, WORD_LOAD_ORDER);              \
        else if (address != NULL)                                                                      \
            memcpy(&value, address, sizeof value);                                                     \
        return widened;                                                                                \
    }                                                                                                  \
    NATIVE(put_##Name)                                                                                 \
    {                                                                                                  \
        void *address = place(self, arguments + 1);                                                    \
        if (address != NULL && (uintptr_t)address % sizeof(type) == 0)                                 \
            atomic_store_explicit((_Atomic type *)address, (type)arguments[3].bits, WORD_STORE_ORDER); \
        else if (address != NULL)                                                                      \
            memcpy(address, &arguments[3], sizeof(type));                                              \
        return SLOT_VOID;                                                                              \
    }                                                                                                  \
    NATIVE(get_volatile_##Name)                                                                        \
    {                                                                                                  \
        _Atomic type *address = place(self, arguments + 1);                                            \
        type value = address ? *address : 0;                                                           \
        return widened;                                                                                \
    }                                                                                                  \
    NATIVE(put_volatile_##Name)                                                                        \
    {                                                                                                  \
        _Atomic type *address = place(self, arguments + 1);                                            \
        if (address != NULL)                                                                           \
            *address = (type)arguments[3].bits;                                                        \
        return SLOT_VOID;                                                                              \
    }

ACCESSORS(boolean, int8_t, slot_int(value != 0))
ACCESSORS(byte, int8_t, slot_int(value))
ACCESSORS(char, uint16_t, slot_int(value))
ACCESSORS(short, int16_t, slot_int(value))
ACCESSORS(4, int32_t, slot_int(value))
ACCESSORS(8, int64_t, slot_long(value))

/* (unsafe, base, offset, expected, wanted) */
#define EXCHANGES(Name, type, to_slot)                                               \
    NATIVE(exchange_##Name)                                                          \
    {                                                                                \
        _Atomic type *address = place(self, arguments + 1);                          \
        type seen = (type)arguments[3].bits;                                         \
        if (address != NULL)                                                         \
            atomic_compare_exchange_strong(address, &seen, (type)arguments[4].bits); \
        return to_slot(seen);                                                        \
    }                                                                                \
    NATIVE(set_if_##Name) { return slot_int((type)exchange_##Name(self, arguments).bits == (type)arguments[3].bits); }

EXCHANGES(4, int32_t, slot_int)
EXCHANGES(8, int64_t, slot_long)

/* A reference is read like any four bytes, but the collector must hear of each store. */
NATIVE(put_reference)
{
    Ref *slot = place(self, arguments + 1);
    if (slot != NULL)
        reference_store(slot, arguments[3].ref);
    return SLOT_VOID;
}

NATIVE(put_volatile_reference)
{
    Ref *slot = place(self, arguments + 1);
    if (slot != NULL)
        reference_store_volatile(slot, arguments[3].ref);
    return SLOT_VOID;
}

NATIVE(exchange_reference)
{
    Ref *slot = place(self, arguments + 1);
    return slot ? slot_ref(reference_compare_and_exchange(slot, arguments[3].ref, arguments[4].ref)) : SLOT_VOID;
}

NATIVE(set_if_reference) { return slot_int(exchange_reference(self, arguments).ref == arguments[3].ref); }

NATIVE(fence)
{
    atomic_thread_fence(memory_order_seq_cst);
    return SLOT_VOID;
}

static size_t size_or_too_much(Slot bytes) { return bytes.bits < SIZE_MAX ? (size_t)bytes.bits : SIZE_MAX; }

NATIVE(allocate_memory) { return slot_pointer(malloc(size_or_too_much(arguments[1]))); }
NATIVE(reallocate_memory) { return slot_pointer(realloc(arguments[1].pointer, size_or_too_much(arguments[2]))); }

NATIVE(free_memory)
{
    free(arguments[1].pointer);
    return SLOT_VOID;
}

NATIVE(set_memory)
{
    void *address = place(self, arguments + 1);
    if (address != NULL)
        memset(address, arguments[4].i, (size_t)arguments[3].j);
    return SLOT_VOID;
}

/* (unsafe, source base and offset, target base and offset, bytes) */
NATIVE(copy_memory)
{
    const void *from = place(self, arguments + 1);
    void *to = from ? place(self, arguments + 3) : NULL;
    if (to != NULL)
        memmove(to, from, (size_t)arguments[5].j);
    return SLOT_VOID;
}

/* The elements need not be aligned. */
#define REVERSE_EACH(bits, start, bytes)                              \
    for (size_t at = 0; at < (bytes); at += sizeof(uint##bits##_t)) { \
        uint##bits##_t element;                                       \
        memcpy(&element, (start) + at, sizeof element);               \
        element = __builtin_bswap##bits(element);                     \
        memcpy((start) + at, &element, sizeof element);               \
    }

/* The same, and then the size of the elements whose bytes to reverse: 2, 4 or 8. */
NATIVE(copy_swapping_bytes)
{
    copy_memory(self, arguments);
    char *copy = unsafe_address(arguments[3].ref, arguments[4].j);
    size_t bytes = has_failed(self) ? 0 : (size_t)arguments[5].j;
    switch (arguments[6].j) {
    case 2: REVERSE_EACH(16, copy, bytes) break;
    case 4: REVERSE_EACH(32, copy, bytes) break;
    default: REVERSE_EACH(64, copy, bytes) break;
    }
    return SLOT_VOID;
}

static Slot offset_of(Thread *self, const Field *field, bool wants_static)
{
    if (!(field->access & ACC_STATIC) == wants_static)
        fail(self, LANG(IllegalArgumentException), NULL);
    return slot_long(unsafe_field_offset(field));
}

NATIVE(instance_field_offset) { return offset_of(self, reflected_field(arguments[1].ref), false); }
NATIVE(static_field_offset) { return offset_of(self, reflected_field(arguments[1].ref), true); }
NATIVE(static_field_base) { return jdk_get(arguments[1].ref, "clazz"); }

NATIVE(named_field_offset)
{
    Symbol name = string_to_symbol(arguments[2].ref);
    const Field *field = class_declared_field(class_of_mirror(arguments[1].ref), name, NULL);
    if (field == NULL)
        fail(self, LANG(InternalError), "%s", name);
    return field ? slot_long(unsafe_field_offset(field)) : SLOT_VOID;
}

static const Shape *array_shape(Thread *self, Ref mirror)
{
    const Class *class = class_of_mirror(mirror);
    if (class->element == NULL)
        fail(self, LANG(IllegalArgumentException), "%s is not an array class", class_name(class));
    return &class->shape;
}

NATIVE(array_base_offset) { return slot_int(array_shape(self, arguments[1].ref)->array_base); }
NATIVE(array_index_scale) { return slot_int(array_shape(self, arguments[1].ref)->element_size); }

NATIVE(needs_initialising) { return slot_int(class_of_mirror(arguments[1].ref)->state != CLASS_INITIALISED); }
NATIVE(initialise) { return slot_int(class_initialise(self, class_of_mirror(arguments[1].ref))); }

NATIVE(allocate_instance)
{
    Class *class = arguments[1].ref ? class_of_mirror(arguments[1].ref) : fail_null(self);
    if (class == NULL)
        return SLOT_VOID;
    if (class == known.mirror)
        fail(self, LANG(IllegalAccessException), "%s", class_name(class));
    else if (class->access & (ACC_ABSTRACT | ACC_INTERFACE))
        fail(self, LANG(InstantiationException), "%s", class_name(class));
    else if (class_initialise(self, class))
        return slot_ref(object_new(self, class));
    return SLOT_VOID;
}

NATIVE(throw_exception)
{
    if (arguments[1].ref == 0)
        fail_null(self);
    else
        fail_with(self, arguments[1].ref);
    return SLOT_VOID;
}

NATIVE(load_average) { return slot_int(getloadavg(ARRAY_ELEMENTS(double, arguments[1].ref), arguments[2].i)); }

/* clang-format off */
#define ACCESS_ROWS(Type, Name, get_op, put_op)                   \
    {UNSAFE, "get" Type, get_##Name, get_op},                     \
    {UNSAFE, "put" Type, put_##Name, put_op},                     \
    {UNSAFE, "get" Type "Volatile", get_volatile_##Name, get_op}, \
    {UNSAFE, "put" Type "Volatile", put_volatile_##Name}
#define EXCHANGE_ROWS(Type, Name, swap_op)                   \
    {UNSAFE, "compareAndSet" Type, set_if_##Name, swap_op}, \
    {UNSAFE, "compareAndExchange" Type, exchange_##Name}
/* clang-format on */

const NativeBinding jdk_unsafe_natives[] = {
    ACCESS_ROWS("Boolean", boolean, 0, 0),
    ACCESS_ROWS("Byte", byte, OP_raw_get_byte, OP_raw_put_1),
    ACCESS_ROWS("Char", char, OP_raw_get_char, OP_raw_put_2),
    ACCESS_ROWS("Short", short, OP_raw_get_short, OP_raw_put_2),
    ACCESS_ROWS("Int", 4, OP_raw_get_4, OP_raw_put_4),
    ACCESS_ROWS("Float", 4, OP_raw_get_4, OP_raw_put_4),
    ACCESS_ROWS("Long", 8, OP_raw_get_8, OP_raw_put_8),
    ACCESS_ROWS("Double", 8, OP_raw_get_8, OP_raw_put_8),
    {UNSAFE, "getReference", get_4, OP_raw_get_4},
    {UNSAFE, "putReference", put_reference},
    {UNSAFE, "getReferenceVolatile", get_volatile_4, OP_raw_get_4},
    {UNSAFE, "putReferenceVolatile", put_volatile_reference},
    EXCHANGE_ROWS("Int", 4, OP_raw_swap_4),
    EXCHANGE_ROWS("Long", 8, OP_raw_swap_8),
    EXCHANGE_ROWS("Reference", reference, OP_raw_swap_reference),
    {UNSAFE, "registerNatives", native_nothing},
    {UNSAFE, "fullFence", fence},
    {UNSAFE, "loadFence", fence},
    {UNSAFE, "storeFence", fence},
    {UNSAFE, "allocateMemory0", allocate_memory},
    {UNSAFE, "reallocateMemory0", reallocate_memory},
    {UNSAFE, "freeMemory0", free_memory},
    {UNSAFE, "setMemory0", set_memory},
    {UNSAFE, "copyMemory0", copy_memory},
    {UNSAFE, "copySwapMemory0", copy_swapping_bytes},
    {UNSAFE, "objectFieldOffset0", instance_field_offset},
    {UNSAFE, "objectFieldOffset1", named_field_offset},
    {UNSAFE, "staticFieldOffset0", static_field_offset},
    {UNSAFE, "staticFieldBase0", static_field_base},
    {UNSAFE, "arrayBaseOffset0", array_base_offset},
    {UNSAFE, "arrayIndexScale0", array_index_scale},
    {UNSAFE, "shouldBeInitialized0", needs_initialising},
    {UNSAFE, "ensureClassInitialized0", initialise},
    {UNSAFE, "allocateInstance", allocate_instance},
    {UNSAFE, "throwException", throw_exception},
    {UNSAFE, "getLoadAverage0", load_average},
    {0},
};
