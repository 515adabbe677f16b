/* trials.h - runs the program under many plans, having booted the VM only once.
 *
 * This is all that the search knows of processes. Here each trial is a forked copy of a VM that is about to call main.
 * A browser has no fork, and gets the same result from a fresh VM: see tools/web/wasm/trials.c. */
#pragma once

#include "tools/command/support/run.h"
#include "vm/search/trial.h"

typedef struct {
    uint64_t jobs, seconds_each;
    size_t kept_bytes; /* Of each trial's output. */
    Strings words;     /* The command line of a trial, but for its --schedule. */
} TrialSettings;

/* On the main Java thread, as it is about to call main. `search` must end the VM, so this returns only in a trial. */
void trials_serve(TrialSettings wanted, void (*search)(void));

/* For `search`. `on_end` is called for each plan, in any order. False if Ctrl-C cut it short. */
bool trials_run(const RunPlan *plans, size_t count, void (*on_end)(uint64_t index, const Run *run));
