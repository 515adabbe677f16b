/* allocate.c - refilling a thread's buffer, and all else that the inline path leaves out. */
#include "gc/allocate.h"

#include "gc/heap.h"
#include "gc/store.h"
#include "runtime/lock/bias.h"
#include "runtime/thread/idle.h"
#include "runtime/thread/safepoint.h"

/* A thread's buffers double in size, so that one which allocates little wastes little. */
enum { FIRST_BUFFER_BYTES = 1024, LARGEST_BUFFER_BYTES = 16 * 1024 };

static unsigned stress_interval;
static _Atomic unsigned stress_count;

static bool refill_buffer(Thread *self, size_t least)
{
    self->buffer_bytes = smaller(larger(2 * self->buffer_bytes, FIRST_BUFFER_BYTES), LARGEST_BUFFER_BYTES);
    size_t size = larger(self->buffer_bytes, least);
    char *start = heap_claim(self, least, &size);
    if (start == NULL)
        return false;
    /* A buffer that follows on from the last one keeps that one's remainder. */
    if (start != self->buffer_limit)
        self->buffer_top = start;
    self->buffer_limit = start + size;
    return true;
}

/* To see every allocation, make the buffer look full, so that the inline path always falls through to this file.
 * Objects still land where they would have. */
static void set_inline_limit(Thread *self)
{
    bool must_see_each = stress_interval != 0 || events_wanted(TOPIC_ALLOCATION) || bias_is_pending();
    self->buffer_end = must_see_each ? self->buffer_top : self->buffer_limit;
}

static char *allocate_slowly(Thread *self, size_t size)
{
    bias_enable_when_due(self);
    if (stress_interval != 0 && ++stress_count % stress_interval == 0)
        heap_collect_for_stress(self);
    while (size > (size_t)(self->buffer_limit - self->buffer_top)) {
        uint64_t collections_before = heap_collection_count();
        if (!refill_buffer(self, size))
            return NULL;
        /* The library's threads may now have cleared references to deal with. They go first, so that they do not race
         * us for addresses. Another collection meanwhile would take our buffer away, hence the loop. */
        if (heap_collection_count() != collections_before)
            await_idle_library(self);
    }
    char *start = self->buffer_top;
    self->buffer_top += size;
    set_inline_limit(self);
    return start;
}

ALWAYS_INLINE char *allocate(Thread *self, size_t size)
{
    return heap_try_allocate(self, size) ?: allocate_slowly(self, size);
}

void heap_drop_buffer(Thread *thread)
{
    thread->buffer_top = thread->buffer_end = thread->buffer_limit = NULL;
    thread->buffer_bytes = 0;
}

void heap_start_buffer(Thread *self, size_t bytes)
{
    refill_buffer(self, bytes);
    set_inline_limit(self);
}

void heap_begin_stress(Thread *self, unsigned interval)
{
    world_stop(self);
    stress_interval = interval;
    if (interval != 0)
        spaces_poison_from_now_on();
    FOR_EACH_THREAD(thread)
        set_inline_limit(thread);
    world_resume();
}

ALWAYS_INLINE Ref report_new(Thread *self, const char *bytes, size_t size)
{
    Ref object = object_at(bytes);
    EMIT(TOPIC_ALLOCATION, .action = EVENT_ALLOCATE, .thread = self, .object = object, .after = object_mark(object),
         .size = size);
    return object;
}

Ref heap_new_instance(Thread *self, const Shape *shape)
{
    char *bytes = allocate(self, shape->layout.size);
    if (bytes == NULL)
        return 0;
    object_init_header(bytes, shape);
    return report_new(self, bytes, shape->layout.size);
}

Ref heap_new_array(Thread *self, const Shape *shape, int32_t length)
{
    size_t size = shape_array_size(shape, length);
    char *bytes = allocate(self, size);
    if (bytes == NULL)
        return 0;
    array_init_header(bytes, shape, length);
    return report_new(self, bytes, size);
}

Ref heap_clone(Thread *self, Handle original)
{
    const Shape *shape = object_shape(*original);
    bool is_array = shape->element_size != 0;
    Ref copy = is_array ? heap_new_array(self, shape, array_length(*original)) : heap_new_instance(self, shape);
    if (copy == 0)
        return 0;
    size_t end = is_array ? shape_array_end(shape, array_length(copy)) : shape->layout.end;
    references_copy(&OBJECT_FIELD(Ref, copy, header.bytes), &OBJECT_FIELD(Ref, *original, header.bytes),
                    align_up(end - header.bytes, sizeof(Ref)) / sizeof(Ref));
    return copy;
}
