#include "vm/jdk/ballast.h"

#include <stdlib.h>

#include "gc/roots.h"
#include "interpreter/link/build.h"
#include "vm/watch/walk.h"

static size_t added_bytes;
static Ref first, end;
static bool *is_found; /* For each Ref from `first`. */
static VECTOR(Ref) survivors;

static void find(Ref *slot)
{
    if (*slot < first || *slot >= end || is_found[*slot - first])
        return;
    is_found[*slot - first] = true;
    VECTOR_PUSH(&survivors, *slot);
}

/* It follows no path through an older object, so a large heap takes no longer. Returns their size. */
static size_t find_survivors(Allowance allowance)
{
    first = object_at(allowance.start);
    end = object_at(allowance.top);
    is_found = NEW(bool, end - first + 1);
    survivors.count = 0;
    Walk walk = {find};
    FOR_EACH_THREAD(thread)
        walk_thread_roots(&walk, thread);
    walk_lasting_roots(&walk);
    size_t bytes = 0;
    for (size_t i = 0; i < survivors.count; i++) {
        walk_object(&walk, survivors.items[i]);
        walk_referent(&walk, survivors.items[i], STRENGTH_SOFT);
        bytes += object_size(survivors.items[i]);
    }
    walk_end(&walk);
    free(is_found);
    return bytes;
}

void ballast_add(Allowance allowance, size_t weight)
{
    const Shape *byte_array = &class_primitive_array('B')->shape;
    size_t bytes = find_survivors(allowance), lacking = weight - smaller(bytes, weight);
    if (lacking < shape_array_size(byte_array, 0) || lacking > (size_t)(allowance.end - allowance.top))
        return;
    for (size_t i = 0; i < survivors.count; i++)
        if (object_shape(survivors.items[i]) == byte_array)
            roots_add_leading(survivors.items[i]);
    array_init_header(allowance.top, byte_array, (int32_t)(lacking - shape_array_end(byte_array, 0)));
    roots_add_leading(object_at(allowance.top));
    added_bytes += lacking;
}

size_t ballast_bytes(void) { return added_bytes; }
