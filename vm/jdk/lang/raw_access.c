#include "vm/jdk/lang/raw_access.h"

#include "interpreter/execute/frames.h"
#include "interpreter/link/failure.h"
#include "vm/jdk/address.h"
#include "vm/natives/watched.h"

static const Field *field_at(const Class *class, int64_t offset)
{
    for (; class != NULL; class = class->super)
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++)
            if (unsafe_field_offset(field) == offset)
                return field;
    return NULL;
}

/* With no object and no field if those bytes are no variable's. The base of a static is its class. */
static Access access_at(Ref base, int64_t offset, int64_t size, AccessKind kind)
{
    bool is_static = offset & STATIC_OFFSET_TAG;
    if (base == 0 || size <= 0 || (is_static && class_of(base) != known.mirror))
        return (Access){0};
    const Shape *shape = object_shape(base);
    if (shape->element_size == 0) {
        const Field *field = field_at(is_static ? class_of_mirror(base) : class_of(base), offset);
        return field ? access_to_field(is_static ? 0 : base, field, kind) : (Access){0};
    }
    if (offset < shape->array_base || size > (int64_t)shape_array_end(shape, array_length(base)) - offset)
        return (Access){0};
    int32_t first = (int32_t)((offset - shape->array_base) / shape->element_size);
    int32_t last = (int32_t)((offset + size - 1 - shape->array_base) / shape->element_size);
    return first == last ? access_to_element(base, first, kind)
                         : access_to_elements(base, first, last - first + 1, kind);
}

Slot raw_access_watched(Thread *self, Slot *arguments, Native native, RawMode mode, Ref base, int64_t offset,
                        const Slot *expected)
{
    Access access = access_at(base, offset, mode.size, mode.kind);
    if (access.object == 0 && access.field == NULL)
        return native(self, arguments);
    access.ordering = mode.ordering;
    HANDLE(holder, base);
    access_prepare(self, &access);
    if (mode.compares && memcmp(unsafe_address(*holder, offset), expected, mode.size) != 0)
        access.kind = ACCESS_READ;
    Slot result = native(self, arguments);
    if (!has_failed(self)) {
        access.value = access_peek(&access);
        access_report(self, &access);
    }
    return result;
}

/* (unsafe, base, offset, values...) */
static Slot watch_access(Thread *self, Slot *arguments, Native native, const void *mode)
{
    return raw_access_watched(self, arguments, native, *(const RawMode *)mode, arguments[1].ref, arguments[2].j,
                              &arguments[3]);
}

/* (unsafe, source base and offset, target base and offset, bytes) */
static Slot watch_copy(Thread *self, Slot *arguments, Native native, const void *detail)
{
    Access from = access_at(arguments[1].ref, arguments[2].j, arguments[5].j, ACCESS_READ);
    Access to = access_at(arguments[3].ref, arguments[4].j, arguments[5].j, ACCESS_WRITE);
    from.type = to.type = 0;
    return watched_copy(self, arguments, native, from, to);
}

/* (unsafe, base, offset, bytes, value) */
static Slot watch_fill(Thread *self, Slot *arguments, Native native, const void *detail)
{
    Access to = access_at(arguments[1].ref, arguments[2].j, arguments[3].j, ACCESS_WRITE);
    to.type = 0;
    return watched_copy(self, arguments, native, (Access){0}, to);
}

/* Since JDK 21 the weaker fences are methods that call the full one, so the caller's name counts too. */
static Slot watch_fence(Thread *self, Slot *arguments, Native native, const void *detail)
{
    Ordering ordering = ORDER_VOLATILE;
    const Class *unsafe = running_native(self)->owner;
    for (Frame frame = frame_youngest(self); frame.method && frame.method->owner == unsafe; frame = frame_older(frame))
        if (ends_with(frame.method->name, "Fence") && !starts_with(frame.method->name, "full"))
            ordering = starts_with(frame.method->name, "load") ? ORDER_ACQUIRE : ORDER_RELEASE;
    EMIT(TOPIC_ORDER, .action = EVENT_FENCE, .thread = self, .value = ordering);
    return native(self, arguments);
}

void raw_access_bind(Method *method)
{
    if (strcmp(method->owner->name, "jdk/internal/misc/Unsafe") != 0)
        return;
    const char *name = method->name, *values = after_start(method->descriptor, "(Ljava/lang/Object;J");
    bool compares = starts_with(name, "compareAnd");
    if (ends_with(name, "Fence")) {
        native_wrap(method, watch_fence, NULL);
    } else if (values != NULL && starts_with(name, "copy")) {
        native_wrap(method, watch_copy, NULL);
    } else if (values != NULL && starts_with(name, "setMemory")) {
        native_wrap(method, watch_fill, NULL);
    } else if (values != NULL) {
        bool reads = *values == ')';
        RawMode mode = {.kind = compares ? ACCESS_UPDATE
                                : reads  ? ACCESS_READ
                                         : ACCESS_WRITE,
                        .ordering = compares || ends_with(name, "Volatile") ? ORDER_VOLATILE : ORDER_PLAIN,
                        .size = type_size(values[reads]),
                        .compares = compares};
        native_wrap(method, watch_access, memory_copy(&mode, sizeof mode));
    }
}

void raw_access_report_read(Thread *self, Ref array, int64_t offset, int64_t size)
{
    Access run = access_at(array, offset, size, ACCESS_READ);
    run.type = 0;
    if (run.object != 0)
        access_report(self, &run);
}
