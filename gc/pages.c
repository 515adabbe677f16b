/* pages.c - one lot of memory that serves each semispace in turn.
 *
 *   emptied  [ kept for the next copies | garbage ...        ]
 *                                         |  |  |  |  |  |
 *   filling  [ the copies               | v  v  v  v  v  v   ] */
#include "gc/pages.h"

/* One page table covers this much, so the system moves an aligned piece of this size with a single write. */
enum { PIECE_BYTES = 2 * MEGABYTE };

static size_t next_boundary(const Space *space, size_t offset)
{
    return align_up(space->address + offset, PIECE_BYTES) - space->address;
}

/* From the top down: what stays is then all in one run, and the memory that was used last, and may still be in the
 * processor's cache, is the first to be used again. */
void pages_hand_over(Space *emptied, Space *filling)
{
    size_t from = next_boundary(emptied, emptied->touched), to = next_boundary(filling, filling->touched);
    size_t end = smaller(filling->capacity - filling->held_back, filling->extent - PIECE_BYTES);
    while (to < end && from <= emptied->extent && from >= filling->used + PIECE_BYTES &&
           system_move_pages(space_start(emptied) + from - PIECE_BYTES, space_start(filling) + to, PIECE_BYTES)) {
        emptied->touched = from -= PIECE_BYTES;
        filling->touched = to += PIECE_BYTES;
    }
}
