/* system.h - what the VM needs of the operating system beyond C11 and plain POSIX files. */
#pragma once

#include <pthread.h>

#include "runtime/support/text.h"

#ifdef __APPLE__ /* Its names for the times in a struct stat are older than POSIX's. */
#define st_atim st_atimespec
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
extern char **environ;
#endif

/* Zeroed address space that costs memory only where it is touched. NULL if the system refuses. */
void *system_reserve(size_t bytes);
/* `wanted`, or an eighth of the address space that the process may have if that is less. In whole megabytes. */
size_t system_share_of_address_space(size_t wanted);
void system_release(void *start, size_t bytes);
/* Gives whole pages back, keeping their addresses. True if they now read as zeros, as on Linux. */
bool system_discard(void *start, size_t bytes);
/* A hint that this thread is about to allocate and keep at least so many bytes, in small blocks. */
void system_expect_mallocs(size_t bytes);
/* A hint that these whole pages are about to be written. */
void system_populate(void *start, size_t bytes);
/* Moves the memory behind whole pages to other addresses, without copying it, and `from` then reads as zeros. False if
 * the system cannot. Either way, what `to` held is lost. Ranges that are moved must not overlap in part. */
bool system_move_pages(void *from, void *to, size_t bytes);
size_t system_page_size(void);
uint64_t system_memory(void); /* The bytes that this process may use. */

/* Maps a whole regular file, read-only. False with errno set. */
bool system_map_file(const char *path, Bytes *contents);
void system_unmap_file(Bytes contents);
const char *system_map_problem(void); /* That errno in words. */
/* Copies a part of a mapped file, which `descriptor` has open. False if the file has been cut short. */
bool system_copy_mapped(void *to, Bytes part, Bytes file, int descriptor);

/* A new file in `folder`, open for reading and writing, that has no name until it is given one. Only some file systems
 * can do that: elsewhere these give -1 and false. */
int system_open_nameless(const char *folder);
bool system_give_name(int descriptor, const char *path);

/* The JDK's library has the errno values of the system that it was built for. A browser's are others. */
int system_errno_to_jdk(int error);
int system_errno_from_jdk(int number);

enum { NANOS_PER_MILLI = 1000000, NANOS_PER_SECOND = 1000000000 };
int64_t system_monotonic_nanos(void);
int64_t system_wall_nanos(void);
int system_processor_count(void); /* Those that this process may run on. */

/* Starts a detached thread. Returns 0 or an errno value. */
int system_spawn(void *(*body)(void *), void *argument, size_t stack_bytes);
/* A hint that `sleeper` should wake on this thread's processor. Once awake, it calls the second to be free again. */
void system_tie_to_this_processor(pthread_t sleeper);
void system_untie(void);
/* How far C code may go down a stack that has so many bytes to spare. */
size_t system_usable_stack(size_t bytes);
void system_condition_init(pthread_cond_t *condition);
/* The condition comes from system_condition_init, and the deadline from system_monotonic_nanos. */
void system_condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t deadline);

/* The way out of a signal's handler, which may do almost nothing: it rings, and another thread calls `answer`. */
typedef struct {
    void (*answer)(void);
    int ends[2];
} Doorbell;
enum { DOORBELL_STACK_BYTES = 512 << 10 };
int system_doorbell_start(Doorbell *bell); /* Returns 0 or an errno value. */
void system_doorbell_ring(Doorbell *bell);

/* Runs a program to its end, with no input and with all its output in the file `log`. Each list ends with NULL.
 * Returns an errno value, or 0 with the wait status in `*status`. */
int system_run(const char *const words[], const char *const variables[], const char *log, int *status);

/* One turn of a busy wait. */
static inline void system_relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}
