#include "vm/run/exit.h"
#include "vm/watch/show/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime/support/system.h"
#include "runtime/support/text.h"
#include "runtime/thread/safepoint.h"
#include "vm/options/options.h"

enum { HELPER_STACK_BYTES = 256 << 10 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_ended = PTHREAD_COND_INITIALIZER;
static bool is_over, status_is_fixed;
static int final_status;
static void (*finisher)(int status);

void exit_instead_of_waking(void (*finish)(int status)) { finisher = finish; }

void vm_exit(Thread *self, int status)
{
    world_stop(self); /* It is never unlocked, so a second caller waits here. */
    vm_exit_stopped(status);
}

void vm_exit_stopped(int status)
{
    pthread_mutex_lock(&lock);
    is_over = true;
    if (!status_is_fixed)
        final_status = status;
    pthread_mutex_unlock(&lock);
    if (finisher != NULL)
        finisher(final_status);
    pthread_cond_signal(&has_ended);
    for (;;)
        pause();
}

static void *exit_when_late(void *seconds)
{
    for (unsigned left = (unsigned)(uintptr_t)seconds; left > 0;)
        left = sleep(left);
    world_stop(NULL);
    complain("the shutdown hooks have not finished in %u seconds", (unsigned)(uintptr_t)seconds);
    vm_exit_stopped(final_status);
}

bool exit_within(unsigned seconds, int status)
{
    pthread_mutex_lock(&lock);
    status_is_fixed = true;
    final_status = status;
    pthread_mutex_unlock(&lock);
    return system_spawn(exit_when_late, (void *)(uintptr_t)seconds, HELPER_STACK_BYTES) == 0;
}

int exit_await(void)
{
    pthread_mutex_lock(&lock);
    while (!is_over)
        pthread_cond_wait(&has_ended, &lock);
    pthread_mutex_unlock(&lock);
    return final_status;
}

static _Atomic int interrupt_number;

static void answer_interrupt(void) { vm_exit(NULL, 128 + interrupt_number); }

static Doorbell interrupts = {answer_interrupt};

static void note_interrupt(int number)
{
    interrupt_number = number;
    system_doorbell_ring(&interrupts);
}

void exit_on_interrupt(void)
{
    int error = system_doorbell_start(&interrupts);
    if (error != 0)
        fatal("cannot start the thread that listens for signals: %s", strerror(error));
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction old, action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART | SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
}

void complain(const char *format, ...)
{
    SCOPED_TEXT(message);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    terminal_flush();
    fflush(stdout);
    fprintf(stderr, "markvm: %s\n", text_chars(&message));
}

void exit_note_failed_print(Thread *self, int cause)
{
    static atomic_flag has_complained = ATOMIC_FLAG_INIT;
    if (cause == EPIPE && !terminal_outlives_readers)
        vm_exit(self, 128 + SIGPIPE);
    if (cause != EPIPE && !atomic_flag_test_and_set(&has_complained))
        complain("cannot write the program's output: %s", strerror(cause));
    errno = cause;
}

void exit_without_main(Thread *self, const Class *main_class)
{
    bool is_users_file = main_class->origin && !ends_with(options.program, ".java"); /* Not one in javac's cache. */
    complain("%s: class %s has no method public static void main(String[])",
             is_users_file ? main_class->origin : options.program, class_name(main_class));
    vm_exit(self, EXIT_FAILURE);
}
