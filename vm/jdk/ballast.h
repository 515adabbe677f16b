/* ballast.h - makes what survives of an allowance (sameness.h) weigh the same on every machine.
 *
 *   after a collection   [ the allowance's byte arrays | ballast ][ all else, at the same addresses everywhere ]
 *
 * The machine's paths and names lie in byte arrays. Each collection copies those first, and with them one more, the
 * *ballast*, whose length brings the survivors up to a fixed weight. */
#pragma once

#include "runtime/object/object.h"

typedef struct {
    char *start, *top, *end; /* Its objects lie below `top`, and the rest is untouched. */
} Allowance;

/* It does nothing if the survivors weigh more already. The world is stopped. */
void ballast_add(Allowance allowance, size_t weight);
size_t ballast_bytes(void); /* All that has been added. */
