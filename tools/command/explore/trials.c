#include "tools/command/explore/trials.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "interpreter/execute/fault.h"
#include "tools/command/support/batch.h"
#include "tools/command/support/process.h"
#include "vm/options/options.h"
#include "vm/run/exit.h"
#include "vm/run/outcome.h"
#include "vm/run/threads.h"
#include "vm/search/warm_up.h"
#include "vm/start.h"

static TrialSettings settings;
static bool has_run_one;
static void (*tell_end)(uint64_t index, const Run *run);
static const RunPlan *batch_plans;
static jmp_buf before_main;

static _Noreturn void finish_trial(int status)
{
    vm_finish(status);
    _Exit(status);
}

/* In a copy. It goes back to where the search began, and from there into the program. */
static _Noreturn void become_trial(uint64_t index, int channel)
{
    process_restore_snapshot();
    outcome_open(channel);
    exit_instead_of_waking(finish_trial);
    options.plan = batch_plans[index];
    longjmp(before_main, 1);
}

/* No other thread has had a turn, so none has a system thread that a copy would lack. */
void trials_serve(TrialSettings wanted, void (*search)(void))
{
    settings = wanted;
    if (threads_started_late() > 0) {
        complain("cannot explore a program that runs other threads before its main class is loaded");
        vm_exit(this_thread, EXIT_USAGE);
    }
    if (setjmp(before_main) != 0)
        return;
    fflush(NULL);
    process_take_snapshot();
    search();
}

static void hear_end(uint64_t index, const Run *run)
{
    if (!has_run_one) /* The first round is one trial, so this is the same one with any number of jobs. */
        warm_up(this_thread, &run->outcome.course.used);
    has_run_one = true;
    tell_end(index, run);
}

bool trials_run(const RunPlan *plans, size_t count, void (*on_end)(uint64_t index, const Run *run))
{
    batch_plans = plans;
    tell_end = on_end;
    return batch_run(&(Batch){.count = count,
                              .at_once = smaller(settings.jobs, count),
                              .seconds_each = settings.seconds_each,
                              .on_end = hear_end,
                              .become_run = become_trial,
                              .kept_bytes = settings.kept_bytes});
}
