/* registers.h - keeping results in machine registers from one instruction to the next.
 *
 * Handlers pass three results along as parameters, and so in registers: the *latest* that is no double, and the last
 * two doubles. Reading one from there saves finding its slot, and waiting for the store to that slot. If every reader
 * can do so, the result need not be stored at all:
 *
 *     dmul 5, 1, 1      unstored                              x * x - y * y
 *     dmul 6, 2, 2      unstored
 *     dsub 3, 5, 6      b from earlier_double, c from latest_double
 *
 * Invariant: until its last use, an unstored result stays in its register and control stays on this path. Around a
 * slow path `latest` is stored after all, so that the slow path and the collector find it in its slot. */
#pragma once

#include "interpreter/translate/translator.h"

/* Gives each site of a section its variant and its latest_slot. */
void choose_registers(Draft *drafts, size_t count);
