#include "runtime/object/object.h"

char *heap_base;
HeapGap heap_gaps[MOST_GAPS];

/* A processor moves a vector as whole elements, which memmove does not promise. ThreadSanitizer does not know
 * that, and is shown each word. */
typedef Ref Batch __attribute__((vector_size(16), aligned(sizeof(Ref))));

void copy_words(char *to, const char *from, size_t bytes)
{
    bytes = align_up(bytes, sizeof(Ref));
    if (to < from || to >= from + bytes) { /* Upwards is the quicker way. */
        size_t at = 0;
#pragma GCC unroll 4
        for (; !THREAD_SANITIZER && at + sizeof(Batch) <= bytes; at += sizeof(Batch))
            *(volatile Batch *)(to + at) = *(const volatile Batch *)(from + at);
        for (; at < bytes; at += sizeof(Ref))
            word_store(to + at, word_load(from + at));
        return;
    }
    for (; !THREAD_SANITIZER && bytes >= sizeof(Batch); bytes -= sizeof(Batch))
        ((volatile Batch *)(to + bytes))[-1] = ((const volatile Batch *)(from + bytes))[-1];
    for (; bytes > 0; bytes -= sizeof(Ref))
        word_store(to + bytes - sizeof(Ref), word_load(from + bytes - sizeof(Ref)));
}
