/* progress.h - a line on stderr, if that is a terminal. It is drawn at most ten times a second. */
#pragma once

#include <stdint.h>

void progress_show(const char *activity, uint64_t done, uint64_t total, const char *note, int64_t start_nanos);
void progress_clear(void);
