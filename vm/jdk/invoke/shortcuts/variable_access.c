/* variable_access.c - a VarHandle's access to a field or an array element, done in one native.
 *
 * Which handle a call will get is known only when it runs, so each call checks that the handle is a plain one, and
 * that the access needs no conversion and will not throw. Any other goes the library's way, which is linked then. */
#include "interpreter/execute/frames.h"
#include "interpreter/execute/invoke.h"
#include "interpreter/link/build.h"
#include "vm/jdk/address.h"
#include "vm/jdk/invoke/member_name.h"
#include "vm/jdk/invoke/shortcuts/shortcuts.h"
#include "vm/jdk/invoke/upcalls.h"
#include "vm/jdk/lang/raw_access.h"

/* From GET_AND_ADD on they are arithmetic, which is done here for whole numbers only. */
typedef enum {
    GET,
    SET_RELEASE,
    SET_VOLATILE,
    COMPARE_AND_SET,
    COMPARE_AND_EXCHANGE,
    GET_AND_SET,
    GET_AND_ADD,
    GET_AND_OR,
    GET_AND_AND,
    GET_AND_XOR
} Operation;

/* A mode is known by the start of its name, and the first match counts. A stronger ordering is always allowed. */
static const struct Mode {
    const char *prefix;
    Operation operation;
    int value_count;
    char result; /* 0 if it is the variable's type. */
} modes[] = {
    {"getAndSet", GET_AND_SET, 1},
    {"getAndAdd", GET_AND_ADD, 1},
    {"getAndBitwiseOr", GET_AND_OR, 1},
    {"getAndBitwiseAnd", GET_AND_AND, 1},
    {"getAndBitwiseXor", GET_AND_XOR, 1},
    {"get", GET, 0},
    {"setVolatile", SET_VOLATILE, 1, 'V'},
    {"set", SET_RELEASE, 1, 'V'},
    {"compareAndSet", COMPARE_AND_SET, 2, 'Z'},
    {"weakCompareAndSet", COMPARE_AND_SET, 2, 'Z'},
    {"compareAndExchange", COMPARE_AND_EXCHANGE, 2},
};

/* Each is also the number of arguments that say where the variable is. */
typedef enum { PLACE_STATIC, PLACE_FIELD, PLACE_ELEMENT } Place;

typedef struct {
    Method method;
    Class *caller;
    Operation operation;
    Ordering ordering;
    Place place;
    int value_count;
    char type;           /* 'L' for any reference. */
    Class *result_class; /* What the result is cast to, or NULL. */
    Method *_Atomic library_way;
} HandleCall;

/* One of the library's classes of handles. The offsets are of their fields. */
typedef struct {
    Place place;
    char type; /* 0 if it is not a plain one. */
    bool is_writable;
    uint32_t offset, holder_class, value_class;
    char view_type;         /* If it views a byte[] as wider numbers: their type. */
    uint32_t is_big_endian; /* Of such a view. */
} HandleClass;

static uint32_t offset_of(const Class *class, const char *name)
{
    const Field *field = jdk_find_field(class, name);
    return field ? field->offset : 0;
}

/* Their names are like VarHandleInts$FieldInstanceReadWrite and VarHandleByteArrayAsInts$ArrayHandle. */
static HandleClass examine(const Class *class)
{
    static const char *const types[] = {"LReferences", "IInts",  "JLongs",  "ZBooleans", "BBytes",
                                        "SShorts",     "CChars", "FFloats", "DDoubles"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        SCOPED_TEXT(view);
        text_printf(&view, INVOKE(VarHandleByteArrayAs) "%s$ArrayHandle", types[i] + 1);
        if (strcmp(class->name, view.chars) == 0)
            return (HandleClass){.view_type = *types[i], .is_big_endian = offset_of(class, "be")};
        SCOPED_TEXT(prefix);
        text_printf(&prefix, INVOKE(VarHandle) "%s$", types[i] + 1);
        if (strncmp(class->name, prefix.chars, prefix.length) != 0)
            continue;
        const char *rest = class->name + prefix.length;
        if (strcmp(rest, "Array") == 0)
            return (HandleClass){PLACE_ELEMENT, *types[i], true, 0, offset_of(class, "arrayType")};
        return (HandleClass){strstr(rest, "Static") ? PLACE_STATIC : PLACE_FIELD,
                             *types[i],
                             strstr(rest, "ReadWrite") != NULL,
                             offset_of(class, "fieldOffset"),
                             offset_of(class, "receiverType"),
                             offset_of(class, "fieldType")};
    }
    return (HandleClass){0};
}

ALWAYS_INLINE const HandleClass *handle_class(Ref handle)
{
    static ClassTable *_Atomic seen = &empty_class_table;
    const ClassEntry *entry = class_table_find(&seen, object_class_id(handle));
    if (LIKELY(entry != NULL))
        return entry->answer;
    HandleClass examined = examine(class_of(handle));
    HandleClass *kept = memory_copy(&examined, sizeof examined);
    class_table_add(&seen, object_class_id(handle), kept);
    return kept;
}

static Class *class_in(Ref handle, uint32_t offset) { return class_of_mirror(OBJECT_FIELD(Ref, handle, offset)); }

ALWAYS_INLINE bool can_hold(Class *class, Ref value)
{
    return value == 0 || class == known.object || class_of(value) == class || class_is_subtype(class_of(value), class);
}

/* The variable's address, and its class if it holds a reference. NULL if the holder or the index is wrong. */
ALWAYS_INLINE char *locate(const HandleClass *kind, const Slot *arguments, Class **value_class)
{
    Ref handle = arguments[0].ref, holder = kind->place == PLACE_STATIC ? 0 : arguments[1].ref;
    if (kind->place != PLACE_STATIC &&
        (holder == 0 || (kind->holder_class && !can_hold(class_in(handle, kind->holder_class), holder))))
        return NULL;
    if (kind->place != PLACE_ELEMENT) {
        *value_class = kind->value_class ? class_in(handle, kind->value_class) : NULL;
        return unsafe_address(holder, OBJECT_FIELD(int64_t, handle, kind->offset));
    }
    Class *element = class_of(holder)->element;
    if (element == NULL || (kind->type != 'L' && element->primitive != kind->type) ||
        (uint32_t)arguments[2].i >= (uint32_t)array_length(holder))
        return NULL;
    *value_class = kind->type == 'L' ? element : NULL;
    return array_element_address(holder, arguments[2].i);
}

/* Defines the atomic updates for one width. Each gives the old value. */
#define DEFINE_UPDATE(name, Word)                                                          \
    static Word name(_Atomic Word *word, Operation operation, const Slot *values)          \
    {                                                                                      \
        Word first = (Word)values[0].bits;                                                 \
        switch (operation) {                                                               \
        case GET_AND_SET: return atomic_exchange(word, first);                             \
        case GET_AND_ADD: return atomic_fetch_add(word, first);                            \
        case GET_AND_OR: return atomic_fetch_or(word, first);                              \
        case GET_AND_AND: return atomic_fetch_and(word, first);                            \
        case GET_AND_XOR: return atomic_fetch_xor(word, first);                            \
        default: break;                                                                    \
        }                                                                                  \
        bool swapped = atomic_compare_exchange_strong(word, &first, (Word)values[1].bits); \
        return operation == COMPARE_AND_SET ? swapped : first;                             \
    }
DEFINE_UPDATE(update_1, uint8_t)
DEFINE_UPDATE(update_2, uint16_t)
DEFINE_UPDATE(update_4, uint32_t)
DEFINE_UPDATE(update_8, uint64_t)

static Ref update_reference(Ref *slot, Operation operation, const Slot *values)
{
    if (operation == GET_AND_SET)
        return reference_exchange(slot, values[0].ref);
    Ref seen = reference_compare_and_exchange(slot, values[0].ref, values[1].ref);
    return operation == COMPARE_AND_SET ? seen == values[0].ref : seen;
}

static Slot update(void *address, char type, Operation operation, const Slot *values)
{
    switch (type) {
    case 'Z':
    case 'B': return slot_int((int8_t)update_1(address, operation, values));
    case 'L': return slot_ref(update_reference(address, operation, values));
    case 'C': return slot_int(update_2(address, operation, values));
    case 'S': return slot_int((int16_t)update_2(address, operation, values));
    default:
        return (Slot){type_size(type) == 8 ? update_8(address, operation, values)
                                           : update_4(address, operation, values)};
    }
}

ALWAYS_INLINE Slot perform(const HandleCall *access, void *address, const Slot *values)
{
    switch (access->operation) {
    case GET: return slot_load(address, access->type);
    case SET_RELEASE: slot_store(address, access->type, *values, memory_order_release); return SLOT_VOID;
    case SET_VOLATILE: slot_store(address, access->type, *values, memory_order_seq_cst); return SLOT_VOID;
    default: return update(address, access->type, access->operation, values);
    }
}

static Slot take_library_way(Thread *self, HandleCall *access, const Slot *arguments)
{
    const Method *method = &access->method;
    if (access->library_way == NULL) {
        Method *linked = upcall_polymorphic(self, access->caller, method->owner, method->name, method->descriptor);
        if (linked == NULL)
            return SLOT_VOID;
        access->library_way = linked;
    }
    return invoke(self, access->library_way, arguments);
}

static bool is_exact(Ref handle) { return JDK_FIELD(bool, handle, INVOKE(VarHandle), "exact"); }

/* A plain get or set of a number in a byte[], which is how DataInputStream and its kin read. False for any other call.
 */
static bool access_through_view(const HandleCall *access, const Slot *arguments, Slot *result)
{
    const HandleClass *kind = handle_class(arguments[0].ref);
    if (kind->view_type != access->type || access->place != PLACE_ELEMENT || access->ordering != ORDER_PLAIN ||
        is_exact(arguments[0].ref) || accesses_are_announced())
        return false;
    Ref array = arguments[1].ref;
    int32_t index = arguments[2].i, size = (int32_t)type_size(access->type);
    if (array == 0 || class_of(array) != class_primitive_array('B') || index < 0 || index > array_length(array) - size)
        return false;
    uint8_t *bytes = ARRAY_ELEMENTS(uint8_t, array) + index;
    int flip = OBJECT_FIELD(bool, arguments[0].ref, kind->is_big_endian) ? size - 1 : 0; /* i ^ flip counts down. */
    uint64_t bits = 0;
    for (int i = 0; i < size; i++) {
        if (access->operation == GET)
            bits |= (uint64_t)bytes[i ^ flip] << 8 * i;
        else
            bytes[i ^ flip] = (uint8_t)(arguments[3].bits >> 8 * i);
    }
    *result = access->type == 'S' ? slot_int((int16_t)bits) : (Slot){bits};
    return true;
}

/* The variable's address. NULL if the call must go the library's way. */
ALWAYS_INLINE char *plain_address(const HandleCall *access, const Slot *arguments)
{
    const HandleClass *kind = handle_class(arguments[0].ref);
    const Slot *values = arguments + 1 + access->place;
    bool is_plain = kind->type == access->type && kind->place == access->place &&
                    (kind->is_writable || access->operation == GET) && !is_exact(arguments[0].ref);
    Class *value_class = NULL;
    char *address = is_plain ? locate(kind, arguments, &value_class) : NULL;
    for (int i = 0; value_class != NULL && i < access->value_count; i++)
        if (!can_hold(value_class, values[i].ref))
            address = NULL;
    return address;
}

NATIVE(access_variable)
{
    HandleCall *access = (HandleCall *)running_native(self);
    char *address = plain_address(access, arguments);
    Slot result;
    if (UNLIKELY(address == NULL))
        return access_through_view(access, arguments, &result) ? result : take_library_way(self, access, arguments);
    result = perform(access, address, arguments + 1 + access->place);
    if (access->result_class != NULL && !can_hold(access->result_class, result.ref))
        fail(self, LANG(ClassCastException), "Cannot cast %s to %s", class_name(class_of(result.ref)),
             class_name(access->result_class));
    return result;
}

/* What the mode's name promises, which may be less than `perform` gives. */
static Ordering ordering_of(const char *name)
{
    if (strcmp(name, "get") == 0 || strcmp(name, "set") == 0)
        return ORDER_PLAIN;
    if (ends_with(name, "Opaque") || ends_with(name, "Plain"))
        return ORDER_OPAQUE;
    return ends_with(name, "Acquire") ? ORDER_ACQUIRE : ends_with(name, "Release") ? ORDER_RELEASE : ORDER_VOLATILE;
}

/* The library's way ends in Unsafe, which is watched itself. */
NATIVE(access_watched_variable)
{
    const HandleCall *access = (HandleCall *)running_native(self);
    char *address = accesses_are_announced() ? plain_address(access, arguments) : NULL;
    if (address == NULL)
        return access_variable(self, arguments);
    Operation operation = access->operation;
    RawMode mode = {.kind = operation == GET              ? ACCESS_READ
                            : operation < COMPARE_AND_SET ? ACCESS_WRITE
                                                          : ACCESS_UPDATE,
                    .ordering = access->ordering,
                    .size = type_size(access->type),
                    .compares = operation == COMPARE_AND_SET || operation == COMPARE_AND_EXCHANGE};
    bool is_static = access->place == PLACE_STATIC;
    Ref base = is_static ? jdk_get(arguments[0].ref, "base").ref : arguments[1].ref;
    int64_t offset = is_static ? (int64_t)(uintptr_t)address | STATIC_OFFSET_TAG : address - object_bytes(base);
    return raw_access_watched(self, arguments, access_variable, mode, base, offset, arguments + 1 + access->place);
}

static char erased(const char *type) { return type_is_reference(*type) ? 'L' : *type; }

/* The variable's type, if the call's descriptor is just what the mode asks for a variable in that place. Otherwise 0.
 */
static char variable_type(const struct Mode *mode, const char *descriptor, Place place)
{
    char result = erased(descriptor_result(descriptor));
    char variable = mode->result || result == 'V' ? 0 : result;
    int position = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type), position++) {
        if (position >= (int)place && variable == 0)
            variable = erased(type);
        if (erased(type) != (position < (int)place ? "LI"[position] : variable))
            return 0;
    }
    bool has_operation = mode->operation < GET_AND_ADD || strchr("BCSIJ", variable) != NULL;
    return has_operation && (mode->result == 0 || mode->result == result) ? variable : 0;
}

Method *shortcut_variable_access(Thread *self, Class *caller, const Method *declared, Symbol descriptor)
{
    const struct Mode *mode = modes;
    while (mode < modes + COUNT_OF(modes) && !starts_with(declared->name, mode->prefix))
        mode++;
    int place = mode < modes + COUNT_OF(modes) ? descriptor_parameter_count(descriptor) - mode->value_count : -1;
    char type = place >= PLACE_STATIC && place <= PLACE_ELEMENT ? variable_type(mode, descriptor, (Place)place) : 0;
    if (type == 0)
        return NULL;
    const char *result = descriptor_result(descriptor);
    Native native = accesses_are_wanted() ? access_watched_variable : access_variable;
    HandleCall access = {shortcut_native(declared->owner, declared->name, descriptor, ACC_PUBLIC, native),
                         caller,
                         mode->operation,
                         ordering_of(declared->name),
                         (Place)place,
                         mode->value_count,
                         type,
                         type_is_reference(*result) ? class_load_type(self, caller->loader, result) : NULL};
    return has_failed(self) ? NULL : memory_copy(&access, sizeof access);
}
