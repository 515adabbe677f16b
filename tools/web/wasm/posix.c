/* posix.c - the calls that Emscripten's C library lacks, or does otherwise than markvm needs.
 * The linker sends each call of NAME to __wrap_NAME, and __real_NAME is the library's own. */
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/support/text.h"
#include "tools/web/wasm/host.h"

/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(read) __real_read, __wrap_read;
__typeof__(mkdtemp) __wrap_mkdtemp;
_Noreturn void __wrap__exit(int status), __wrap__Exit(int status);
__typeof__(pause) __wrap_pause;
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;
int __real_emscripten_resize_heap(size_t bytes), __wrap_emscripten_resize_heap(size_t bytes);

/* From Emscripten's headers, which the linter does not have. */
size_t emscripten_get_heap_size(void);
int emscripten_futex_wake(volatile void *address, int count);

/* Emscripten's files never block. */
ssize_t __wrap_read(int descriptor, void *bytes, size_t count)
{
    if (descriptor == STDIN_FILENO && count > 0)
        HOST_ASK("input");
    return __real_read(descriptor, bytes, count);
}

/* Emscripten's own would wait for the other threads. */
void __wrap__exit(int status)
{
    char word[sizeof "255"];
    snprintf(word, sizeof word, "%d", status & 0xff);
    HOST_ASK("exit", word); /* No answer comes. */
    abort();
}

/* A signal with no handler comes here, on the worker that must not block. */
void __wrap__Exit(int status) { exit(status); }

/* Emscripten's returns at once, and the thread that has ended the VM would spin. */
int __wrap_pause(void) { return (int)sleep(60); }

/* Nobody else has these files, so the name need not be random. The same source then makes the same request of javac. */
char *__wrap_mkdtemp(char *path)
{
    static _Atomic unsigned count;
    snprintf(path + strlen(path) - strlen("XXXXXX"), sizeof "XXXXXX", "%06u", ++count % 1000000);
    return mkdir(path, S_IRWXU) == 0 ? path : NULL;
}

/* Emscripten's fails if another thread has just grown the memory far enough, and malloc would then fail too. */
int __wrap_emscripten_resize_heap(size_t bytes)
{
    return __real_emscripten_resize_heap(bytes) || bytes <= emscripten_get_heap_size();
}

/* Each thread is a worker, which costs the tab megabytes, and a browser has no limit of its own but to crash. */
enum { MOST_THREADS = 128 };
static _Atomic int thread_count;

typedef struct {
    void *(*body)(void *);
    void *argument;
} Start;

static void *run_counted(void *copy)
{
    Start start = *(Start *)copy;
    free(copy);
    void *result = start.body(start.argument);
    thread_count--;
    /* Emscripten waits for messages at this address, even after it is freed. That wait would then take the wake-up
     * that is meant for whichever lock comes to lie there. */
    emscripten_futex_wake((void *)pthread_self(), INT_MAX);
    return result;
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *), void *argument)
{
    Start *start = memory_copy(&(Start){body, argument}, sizeof(Start));
    int error = ++thread_count > MOST_THREADS ? EAGAIN : __real_pthread_create(thread, attributes, run_counted, start);
    if (error != 0) {
        thread_count--;
        free(start);
    }
    return error;
}
/* NOLINTEND(bugprone-reserved-identifier) */
