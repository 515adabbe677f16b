/* sameness.h - the same addresses, hashes and schedule on every machine, though the JDK keeps paths and names that
 * differ from one to the next.
 *
 * Whatever handles those gets a fixed allowance of heap, however much of it is used, and takes no seeded time. What
 * survives of it gets a fixed weight (ballast.h), so that a collection leaves the same room on every machine. */
#pragma once

#include "interpreter/link/class.h"

/* Around the boot, and the loading of the main class. */
void sameness_begin_boot(void);
void sameness_end_boot(Thread *self);

/* Runs a class's static initialiser, on an allowance if it is one of those that look at the machine. */
void sameness_run_initialiser(Thread *self, Method *initialiser);
