/* random_program.h - a random program for comparing one way of running bytecode with another.
 *
 * Main calls each of its large methods thousands of times with edge values, and prints checksums. The large methods
 * call small ones, some of which Left, Right and Late override. The first calls use few of the values, so that blocks
 * stay cold; Late is loaded only when the code is warm.
 *
 * Given an argument, it also runs a thread that keeps collecting, and ends by printing a checksum of identity hashes
 * and of the schedule, and the time. */
#pragma once

#include <stdint.h>

enum { RANDOM_SMALL_METHODS = 30, RANDOM_LARGE_METHODS = 8 };

/* Writes Main.j and the others into the scratch folder. */
void random_program_write(uint64_t seed);
