#include "tools/command/support/batch.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/support/system.h"
#include "tools/command/support/input.h"
#include "tools/command/support/process.h"
#include "tools/command/support/progress.h"
#include "vm/options/command_line.h"

enum { TICK_MILLIS = 100, EXIT_CANNOT_RUN = 127, EXIT_SIGNALLED = 128 };

/* The third is the channel of vm/run/outcome.h. It closes when the child ends, whatever became of the other two. */
enum { PIPE_OUT, PIPE_ERR, PIPE_OUTCOME, PIPE_COUNT };

typedef struct {
    pid_t process; /* 0 if this place is free. */
    struct pollfd *pipes;
    uint64_t index;
    int64_t start_nanos;
    const char *notes; /* The part of `notes` that it has yet to write. */
    Text told;         /* What has come over the channel. */
    Run run;
} Child;

/* Every run starts its stderr with the notes on its options. They have been shown once, and are not its output. */
static Text notes;

static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number) { is_interrupted = true; }

static _Noreturn void become_child(const Batch *batch, uint64_t index, int input, int pipes[PIPE_COUNT][2])
{
    dup2(input, STDIN_FILENO);
    dup2(pipes[PIPE_OUT][1], STDOUT_FILENO);
    dup2(pipes[PIPE_ERR][1], STDERR_FILENO);
    int channel = pipes[PIPE_OUTCOME][1];
    if (batch->become_run != NULL)
        batch->become_run(index, channel);
    fcntl(channel, F_SETFD, 0);
    Strings words = {0};
    strings_add_copy(&words, process_command_name());
    strings_add_printf(&words, OUTCOME_CHANNEL_WORD "%d", channel);
    batch->describe(index, &words);
    VECTOR_PUSH(&words, NULL);
    process_become_child((char *const *)words.items);
    perror("markvm: cannot run itself");
    _exit(EXIT_CANNOT_RUN);
}

static void start(Child *child, const Batch *batch, uint64_t index)
{
    int input = input_open(), pipes[PIPE_COUNT][2];
    for (int i = 0; i < PIPE_COUNT; i++) {
        if (input < 0 || !process_pipe(pipes[i]))
            fatal("cannot open the streams of another run: %s", strerror(errno));
        child->pipes[i] = (struct pollfd){pipes[i][0], POLLIN};
    }
    child->index = index;
    child->notes = batch->become_run ? "" : text_chars(&notes);
    child->run = RUN_START;
    child->start_nanos = system_monotonic_nanos();
    child->process = fork();
    if (child->process < 0)
        fatal("cannot start another run: %s", strerror(errno));
    if (child->process == 0)
        become_child(batch, index, input, pipes);
    close(input);
    for (int i = 0; i < PIPE_COUNT; i++)
        close(pipes[i][1]);
}

static void close_pipe(struct pollfd *pipe)
{
    if (pipe->fd >= 0)
        close(pipe->fd);
    *pipe = (struct pollfd){-1};
}

static ssize_t skip_notes(Child *child, const char *block, ssize_t count)
{
    ssize_t same = 0;
    while (same < count && child->notes[same] != '\0' && child->notes[same] == block[same])
        same++;
    child->notes = same < count ? "" : child->notes + same;
    return same;
}

static void read_streams(Child *child, const Batch *batch)
{
    for (int i = 0; i < PIPE_COUNT; i++) {
        if (child->pipes[i].revents == 0)
            continue;
        char block[1 << 16];
        ssize_t count = read(child->pipes[i].fd, block, sizeof block);
        ssize_t skipped = i == PIPE_ERR ? skip_notes(child, block, count) : 0;
        if (count <= 0)
            close_pipe(&child->pipes[i]);
        else if (i == PIPE_OUTCOME)
            text_append(&child->told, block, (size_t)count);
        else
            capture_add(i == PIPE_OUT ? &child->run.out : &child->run.err, block + skipped, (size_t)(count - skipped),
                        batch->kept_bytes);
    }
}

static bool has_ended(const Child *child) { return child->pipes[PIPE_OUTCOME].fd < 0; }

/* Kills the child if it has not ended, and tells `batch` unless that is NULL. */
static void end(Child *child, const Batch *batch)
{
    Run *run = &child->run;
    run->nanos = system_monotonic_nanos() - child->start_nanos;
    run->was_too_slow = !has_ended(child);
    kill(child->process, SIGKILL);
    int status = 0;
    waitpid(child->process, &status, 0);
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_SIGNALLED + WTERMSIG(status);
    run->outcome = run_outcome_read(&child->told);
    if (batch != NULL && !is_interrupted)
        batch->on_end(child->index, run);
    for (int i = 0; i < PIPE_COUNT; i++)
        close_pipe(&child->pipes[i]);
    run_free(run);
    text_free(&child->told);
    child->process = 0;
}

/* True if the child has ended. */
static bool attend(Child *child, const Batch *batch)
{
    bool is_late = system_monotonic_nanos() - child->start_nanos > (int64_t)batch->seconds_each * NANOS_PER_SECOND;
    read_streams(child, batch);
    /* It may have written more just before it ended. */
    if (!is_late && (!has_ended(child) || poll(child->pipes, PIPE_COUNT, 0) != 0))
        return false;
    end(child, batch);
    return true;
}

static void show_progress(const Batch *batch, uint64_t done, int64_t start_nanos)
{
    SCOPED_TEXT(note);
    text_printf(&note, "%" PRIu64 " of %" PRIu64, done, batch->count);
    progress_show(batch->activity, done, batch->count, note.chars, start_nanos);
}

static void restart_with_input(Child *children, const Batch *batch)
{
    input_collect();
    for (Child *child = children; child < children + batch->at_once; child++) {
        if (child->process != 0) {
            end(child, NULL);
            start(child, batch, child->index);
        }
    }
}

/* Waits for news, and returns the number of runs that have ended. The last of `pipes` is for stdin. */
static uint64_t attend_all(Child *children, struct pollfd *pipes, const Batch *batch)
{
    struct pollfd *input = &pipes[batch->at_once * PIPE_COUNT];
    *input = (struct pollfd){input_is_awaited() ? STDIN_FILENO : -1, POLLIN};
    if (poll(pipes, (nfds_t)(input + 1 - pipes), TICK_MILLIS) < 0)
        return 0;
    if (input->revents != 0)
        restart_with_input(children, batch);
    uint64_t ended = 0;
    for (Child *child = children; child < children + batch->at_once; child++)
        ended += child->process != 0 && attend(child, batch);
    return ended;
}

bool batch_run(const Batch *batch)
{
    Child *children = NEW(Child, batch->at_once);
    struct pollfd *pipes = NEW(struct pollfd, batch->at_once * PIPE_COUNT + 1);
    for (size_t i = 0; i < batch->at_once * PIPE_COUNT; i++) {
        pipes[i].fd = -1;
        children[i / PIPE_COUNT].pipes = &pipes[i - i % PIPE_COUNT];
    }
    text_clear(&notes);
    command_line_print_notes(&notes);
    input_start();
    signal(SIGCHLD, SIG_DFL);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART | SA_RESETHAND}, NULL);
    int64_t start_nanos = system_monotonic_nanos();
    for (uint64_t started = 0, done = 0; done < batch->count && !is_interrupted;) {
        for (Child *child = children; child < children + batch->at_once && started < batch->count; child++)
            if (child->process == 0)
                start(child, batch, started++);
        done += attend_all(children, pipes, batch);
        if (batch->activity != NULL)
            show_progress(batch, done, start_nanos);
    }
    for (Child *child = children; child < children + batch->at_once; child++)
        if (child->process != 0)
            end(child, NULL);
    if (batch->activity != NULL)
        progress_clear();
    free(pipes);
    free(children);
    return !is_interrupted;
}
