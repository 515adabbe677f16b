/* pages.c - one lot of memory that serves each semispace in turn.
 *
 *   emptied  [ kept for the next copies | garbage ...        ]
 *                                         |  |  |  |  |  |
 *   filling  [ the copies               | v  v  v  v  v  v   ] */
#include "gc/pages.h"

/* A megabyte at a time, since the system may refuse to move in one call what came from several places. */
void pages_hand_over(Space *emptied, Space *filling)
{
    size_t kept = align_up(filling->touched, MEGABYTE);
    size_t end = smaller(emptied->touched, filling->capacity - filling->held_back);
    size_t at = kept;
    while (at < end && system_move_pages(space_start(emptied) + at, space_start(filling) + at, MEGABYTE))
        at += MEGABYTE;
    if (at > kept) {
        filling->touched = at;
        space_release(emptied, kept);
    }
}
