/* system_unix.c - the part of system.h that needs an operating system. tools/web/wasm/system.c is a browser's. */
#include "runtime/support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/support/resources.h"

enum { RESERVED = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE };

void *system_reserve(size_t bytes)
{
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, RESERVED, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

size_t system_share_of_address_space(size_t wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur / 8 >= wanted)
        return wanted;
    return align_up(limit.rlim_cur / 8, 1 << 20);
}

void system_release(void *start, size_t bytes) { munmap(start, bytes); }

bool system_discard(void *start, size_t bytes)
{
#ifdef __linux__
    return madvise(start, bytes, MADV_DONTNEED) == 0;
#else
    madvise(start, bytes, MADV_DONTNEED);
    return false;
#endif
}

/* Without this, glibc asks the system for each page of a thread's small blocks with a call of its own. A large block
 * that is given back is cut up for them instead. It is the second such block that glibc keeps. */
void system_expect_mallocs(size_t bytes)
{
    for (int round = 0; round < 2; round++) {
        char *volatile block = malloc(bytes); /* Volatile, or the compiler drops the pair of calls. */
        if (block != NULL && round == 1)
            system_populate(block - (uintptr_t)block % system_page_size(), bytes);
        free(block);
    }
}

void system_populate(void *start, size_t bytes)
{
#ifdef MADV_POPULATE_WRITE
    madvise(start, bytes, MADV_POPULATE_WRITE);
#endif
}

bool system_move_pages(void *from, void *to, size_t bytes)
{
#ifdef MREMAP_DONTUNMAP
    if (mremap(from, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP, to) == to)
        return true;
    /* Linux may have unmapped `to` before it failed. */
    if (mmap(to, bytes, PROT_READ | PROT_WRITE, RESERVED | MAP_FIXED, -1, 0) != to)
        fatal("the system took back a part of the heap: %s", strerror(errno));
#endif
    return false;
}

uint64_t system_memory(void) { return resources_memory((uint64_t)sysconf(_SC_PHYS_PAGES) * system_page_size()); }

size_t system_page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }

static bool map_descriptor(int descriptor, Bytes *contents)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    size_t size = (size_t)status.st_size;
    const void *start = size == 0 ? "" : mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    *contents = (Bytes){start, size};
    return start != MAP_FAILED;
}

bool system_map_file(const char *path, Bytes *contents)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool mapped = map_descriptor(descriptor, contents);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return mapped;
}

void system_unmap_file(Bytes contents)
{
    if (contents.length > 0)
        munmap((void *)contents.start, contents.length);
}

/* Reading it through the mapping would make the neighbouring pages resident too. */
bool system_copy_mapped(void *to, Bytes part, Bytes file, int descriptor)
{
    return pread(descriptor, to, part.length, part.start - file.start) == (ssize_t)part.length;
}

int system_open_nameless(const char *folder)
{
#ifdef O_TMPFILE
    return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
#else
    return -1;
#endif
}

bool system_give_name(int descriptor, const char *path)
{
    SCOPED_TEXT(link);
    text_printf(&link, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, link.chars, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

int system_errno_to_jdk(int error) { return error; }
int system_errno_from_jdk(int number) { return number; }

int system_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return resources_processors(CPU_COUNT(&allowed));
#endif
    return resources_processors((int)sysconf(_SC_NPROCESSORS_ONLN));
}

#ifdef __linux__
static cpu_set_t untied; /* The processors that the process may use. Only the thread that has the turn gets here. */

void system_tie_to_this_processor(pthread_t sleeper)
{
    cpu_set_t here = {0};
    CPU_SET((size_t)sched_getcpu(), &here);
    if (CPU_COUNT(&untied) > 0 || sched_getaffinity(0, sizeof untied, &untied) == 0)
        pthread_setaffinity_np(sleeper, sizeof here, &here);
}

void system_untie(void) { sched_setaffinity(0, sizeof untied, &untied); }
#else
void system_tie_to_this_processor(pthread_t sleeper) {}
void system_untie(void) {}
#endif

size_t system_usable_stack(size_t bytes) { return bytes; }

/* A pipe, since writing to one is among the few things that a signal's handler may do. */
static void *listen_for_ever(void *doorbell)
{
    const Doorbell *bell = doorbell;
    char byte;
    for (ssize_t count; (count = read(bell->ends[0], &byte, 1)) > 0 || errno == EINTR;)
        if (count > 0)
            bell->answer();
    return NULL;
}

/* Out of the way of the standard streams, which the program may have been started without. */
static bool move_aside(int *descriptor)
{
    int first = *descriptor;
    *descriptor = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return *descriptor >= 0 && close(first) == 0;
}

int system_doorbell_start(Doorbell *bell)
{
    bool is_open = pipe(bell->ends) == 0 && move_aside(&bell->ends[0]) && move_aside(&bell->ends[1]) &&
                   fcntl(bell->ends[1], F_SETFL, O_NONBLOCK) == 0;
    return is_open ? system_spawn(listen_for_ever, bell, DOORBELL_STACK_BYTES) : errno;
}

void system_doorbell_ring(Doorbell *bell)
{
    int saved = errno;
    if (write(bell->ends[1], "", 1) < 0) /* A full pipe wakes the listener anyway. */
        errno = saved;
}

int system_run(const char *const words[], const char *const variables[], const char *log, int *status)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int error = posix_spawn(&child, words[0], &files, NULL, (char **)words, (char **)variables);
    posix_spawn_file_actions_destroy(&files);
    while (error == 0 && waitpid(child, status, 0) == -1)
        error = errno == EINTR ? 0 : errno;
    return error;
}
