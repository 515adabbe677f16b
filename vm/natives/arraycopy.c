/* arraycopy.c - System.arraycopy, which objects to the same things as HotSpot's and in the same order. */
#include "vm/natives/shared.h"

#define STORE_ERROR LANG(ArrayStoreException)
#define INDEX_ERROR LANG(ArrayIndexOutOfBoundsException)

typedef struct {
    Ref array;
    int32_t index;
    Class *element;
    const char *role;
} End;

static const char *kind_of(End end) { return end.element->primitive ? class_name(end.element) : "object array"; }

static char *first_byte(End end) { return array_element_address(end.array, end.index); }

static bool is_array(Thread *self, End end)
{
    return end.element != NULL ||
           fail(self, STORE_ERROR, "arraycopy: %s type %s is not an array", end.role, class_name(class_of(end.array)));
}

static bool kinds_agree(Thread *self, End from, End to)
{
    return from.element->primitive == to.element->primitive ||
           fail(self, STORE_ERROR, "arraycopy: type mismatch: can not copy %s[] into %s[]", kind_of(from), kind_of(to));
}

static bool starts_inside(Thread *self, End end)
{
    return end.index >= 0 || fail(self, INDEX_ERROR, "arraycopy: %s index %d out of bounds for %s[%d]", end.role,
                                  end.index, kind_of(end), array_length(end.array));
}

static bool ends_inside(Thread *self, End end, int32_t count)
{
    uint32_t last = (uint32_t)end.index + (uint32_t)count;
    return last <= (uint32_t)array_length(end.array) ||
           fail(self, INDEX_ERROR, "arraycopy: last %s index %u out of bounds for %s[%d]", end.role, last, kind_of(end),
                array_length(end.array));
}

static bool may_copy(Thread *self, End from, End to, int32_t count)
{
    return is_array(self, from) && is_array(self, to) && kinds_agree(self, from, to) && starts_inside(self, from) &&
           starts_inside(self, to) &&
           (count >= 0 || fail(self, INDEX_ERROR, "arraycopy: length %d is negative", count)) &&
           ends_inside(self, from, count) && ends_inside(self, to, count);
}

static void fail_element(Thread *self, End from, End to)
{
    const char *source = class_name(from.element), *destination = class_name(to.element);
    if (class_is_subtype(to.element, from.element))
        fail(self, STORE_ERROR,
             "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the "
             "destination array, %s",
             source, destination);
    else
        fail(self, STORE_ERROR, "arraycopy: type mismatch: can not copy %s[] into %s[]", source, destination);
}

/* The arrays are of different classes, so they do not overlap. Neighbours are mostly of one class, which is tested
 * once. */
static void copy_checking_each(Thread *self, End from, End to, int32_t count)
{
    Ref *source = (Ref *)first_byte(from), *destination = (Ref *)first_byte(to);
    uint32_t fitting_class = to.element->shape.id;
    size_t done = 0;
    for (; done < (size_t)count; done++) {
        Ref element = word_load(&source[done]);
        if (element != 0 && UNLIKELY(object_class_id(element) != fitting_class)) {
            if (!is_instance(element, to.element))
                break;
            fitting_class = object_class_id(element);
        }
        reference_store(&destination[done], element);
    }
    if (done < (size_t)count)
        fail_element(self, from, to);
}

/* The usual case: two arrays of one class, and a range inside both. */
static bool copy_alike(Ref from, uint32_t from_index, Ref to, uint32_t to_index, uint32_t count)
{
    const Shape *shape = object_shape(from);
    if (shape != object_shape(to) || shape->element_size == 0 ||
        (uint64_t)from_index + count > (uint64_t)array_length(from) ||
        (uint64_t)to_index + count > (uint64_t)array_length(to))
        return false;
    char *source = object_bytes(from) + shape_array_end(shape, (int32_t)from_index);
    char *destination = object_bytes(to) + shape_array_end(shape, (int32_t)to_index);
    if (shape->has_reference_elements)
        references_copy((Ref *)destination, (Ref *)source, count);
    else
        memmove(destination, source, (size_t)count * shape->element_size);
    return true;
}

NATIVE(arraycopy)
{
    if (arguments[0].ref == 0 || arguments[2].ref == 0) {
        fail_null(self);
        return SLOT_VOID;
    }
    if (copy_alike(arguments[0].ref, (uint32_t)arguments[1].i, arguments[2].ref, (uint32_t)arguments[3].i,
                   (uint32_t)arguments[4].i))
        return SLOT_VOID;
    End from = {arguments[0].ref, arguments[1].i, class_of(arguments[0].ref)->element, "source"};
    End to = {arguments[2].ref, arguments[3].i, class_of(arguments[2].ref)->element, "destination"};
    int32_t count = arguments[4].i;
    if (!may_copy(self, from, to, count))
        return SLOT_VOID;
    /* Only arrays of references get this far. */
    if (class_is_subtype(from.element, to.element))
        references_copy((Ref *)first_byte(to), (Ref *)first_byte(from), (size_t)count);
    else
        copy_checking_each(self, from, to, count);
    return SLOT_VOID;
}

const NativeBinding arraycopy_natives[] = {{LANG(System), "arraycopy", arraycopy}, {0}};
