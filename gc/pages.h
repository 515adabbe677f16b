/* pages.h - getting memory from the system cheaply. Nothing here changes an address, and a first reading can skip it.
 *
 * The first write to each 4 KB page of a space is a *page fault*: the system stops the thread and finds it some memory.
 * That takes longer than making the objects that fill the page. So pages are asked for many at a time, and are reused.
 *
 * Large pages of 2 MB would mean fewer faults still, but are not asked for. Under a hypervisor that has taken back idle
 * memory, their first use can cost five times what small ones cost. */
#pragma once

#include "gc/space.h"
#include "runtime/support/system.h"

enum {
    PAGES_STEP_BYTES = 256 * 1024,
    PAGES_MOST_PREPARED_BYTES = 12 * MEGABYTE, /* A program may never write to most of a larger array. */
};

/* These bytes are about to be written. Asks for each step of new memory that begins among them. A space's first
 * megabyte does without, so that a small program stays small. */
ALWAYS_INLINE void pages_prepare(const Space *space, const char *start, size_t size)
{
    size_t offset = (size_t)(start - space_start(space));
    for (size_t step = align_up(offset, PAGES_STEP_BYTES); UNLIKELY(step < offset + size); step += PAGES_STEP_BYTES)
        if (step >= larger(space->touched, MEGABYTE))
            system_populate(space_start(space) + step, PAGES_STEP_BYTES);
}

/* After a semispace collection: gives the memory of the emptied space to the one that will now be filled, where that
 * has none of its own. The two then take little more than one would. */
void pages_hand_over(Space *emptied, Space *filling);
