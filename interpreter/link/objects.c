#include "interpreter/link/objects.h"

#include "gc/heap.h"
#include "interpreter/link/build.h"
#include "interpreter/link/failure.h"
#include "interpreter/link/host.h"
#include "interpreter/link/namespace.h"

static Ref or_fail(Thread *self, Ref object)
{
    if (object == 0)
        fail_out_of_memory(self);
    return object;
}

Ref object_new(Thread *self, const Class *class) { return or_fail(self, heap_new_instance(self, &class->shape)); }

Ref object_clone(Thread *self, Handle original) { return or_fail(self, heap_clone(self, original)); }

static bool is_valid_length(Thread *self, int32_t length)
{
    return length >= 0 || fail(self, LANG(NegativeArraySizeException), "%d", length);
}

Ref array_new(Thread *self, const Class *array_class, int32_t length)
{
    if (length > INT32_MAX - 2) /* HotSpot's limit, which the library's growth policies expect. */
        fail(self, LANG(OutOfMemoryError), ARRAY_TOO_LONG);
    else if (is_valid_length(self, length))
        return or_fail(self, heap_new_array(self, &array_class->shape, length));
    return 0;
}

Ref array_new_of(Thread *self, Class *element, int32_t length)
{
    Class *array_class = class_array_of(self, element);
    return array_class ? array_new(self, array_class, length) : 0;
}

static Ref array_new_with_rows(Thread *self, const Class *array_class, const Slot *lengths, int dimensions)
{
    HANDLE(array, array_new(self, array_class, lengths[0].i));
    for (int32_t i = 0; *array != 0 && i < lengths[0].i; i++) {
        Ref row = dimensions == 2 ? array_new(self, array_class->element, lengths[1].i)
                                  : array_new_with_rows(self, array_class->element, lengths + 1, dimensions - 1);
        if (row == 0)
            return 0;
        reference_store(&ARRAY_ELEMENTS(Ref, *array)[i], row);
    }
    return *array;
}

Ref array_new_nested(Thread *self, const Class *array_class, const Slot *lengths, int dimensions)
{
    for (int i = 0; i < dimensions; i++)
        if (!is_valid_length(self, lengths[i].i))
            return 0;
    return dimensions == 1 ? array_new(self, array_class, lengths[0].i)
                           : array_new_with_rows(self, array_class, lengths, dimensions);
}

Ref byte_array_new(Thread *self, Bytes contents)
{
    int32_t length = contents.length < INT32_MAX ? (int32_t)contents.length : INT32_MAX;
    Ref array = array_new(self, class_primitive_array('B'), length);
    if (array != 0 && length > 0)
        memcpy(ARRAY_ELEMENTS(uint8_t, array), contents.start, contents.length);
    return array;
}

Ref class_mirror(Thread *self, Class *class)
{
    _Atomic Ref *shared = (_Atomic Ref *)class->mirror;
    if (*shared != 0)
        return *shared;
    HANDLE(keeps_class_loaded, root_group_anchor(class->shape.group));
    (void)keeps_class_loaded;
    HANDLE(mirror, object_new(self, known.mirror));
    if (*mirror == 0)
        return 0;
    OBJECT_FIELD(Class *, *mirror, known.mirror_class) = class;
    if (host.prepare_mirror != NULL)
        host.prepare_mirror(self, class, mirror);
    if (has_failed(self))
        return 0;
    Ref none = 0;
    atomic_compare_exchange_strong(shared, &none, *mirror);
    return *shared;
}

Ref *throwable_part(Ref throwable, const char *name)
{
    const Class *class = loader_find_loaded(&boot_loader, symbol(LANG(Throwable)));
    return &OBJECT_FIELD(Ref, throwable, class_declared_field(class, symbol(name), NULL)->offset);
}
