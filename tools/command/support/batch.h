/* batch.h - many runs of this executable, each a child process, some at a time. No shell is involved.
 * Invariant: no child outlives this process, and what a child prints takes bounded memory here. */
#pragma once

#include "tools/command/support/run.h"

typedef struct {
    const char *activity; /* For the line of progress, which only a terminal gets. NULL for none. */
    uint64_t count, at_once, seconds_each;
    void (*describe)(uint64_t index, Strings *words); /* Adds the words that follow the command's name. */
    void (*on_end)(uint64_t index, const Run *run);   /* In any order. */
    /* Instead of `describe`: the child is a copy of this process, which calls this. It must not return. */
    void (*become_run)(uint64_t index, int channel);
    size_t kept_bytes; /* Of each stream, beyond CAPTURE_KEPT_BYTES. */
} Batch;

/* False if Ctrl-C cut it short. */
bool batch_run(const Batch *batch);
