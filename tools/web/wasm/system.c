/* system.c - system.h in a browser, in place of runtime/support/system_unix.c.
 *
 * All of a module's memory is one array of at most 2 GB, which only grows. A page that was never touched costs nothing,
 * but none can be given back. Each run has a module of its own, so the end of the run frees it all. */
#include "runtime/support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/support/resources.h"
#include "tools/web/wasm/host.h"
#include "vm/launch/javac.h"
#include "vm/support/string_list.h"

#define JDK_HOME "/jdk"

enum { PAGE_BYTES = 4096 };
enum { MEMORY_BYTES = 544 << 20 }; /* From which the heap's usual limit comes out as 256 MB. */
enum { LARGEST_SHARE = 256 << 20 };
enum { USABLE_STACK_BYTES = 96 << 10 };

bool processor_keeps_stores_in_order;

/* WebAssembly leaves the sign of a new NaN to the processor. x86 sets it, and ARM and RISC-V do not. */
__attribute__((constructor)) static void recognise_x86(void)
{
    volatile double zero = 0;
    processor_keeps_stores_in_order = signbit(zero / zero);
}

/* Ranges that were released. Nearly all are threads' stacks, so the same size is soon wanted again. */
static pthread_mutex_t released_lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(Bytes) released;

static void *reuse(size_t bytes)
{
    void *start = NULL;
    pthread_mutex_lock(&released_lock);
    for (size_t i = 0; i < released.count && start == NULL; i++) {
        if (released.items[i].length == bytes) {
            start = (void *)released.items[i].start;
            released.items[i] = released.items[--released.count];
        }
    }
    pthread_mutex_unlock(&released_lock);
    return start ? memset(start, 0, bytes) : NULL;
}

/* Not with mmap or calloc, which would touch every page to zero it. */
void *system_reserve(size_t bytes)
{
    void *start = reuse(bytes);
    if (start != NULL || bytes > INTPTR_MAX - 2 * PAGE_BYTES)
        return start;
    intptr_t fresh = (intptr_t)sbrk((intptr_t)align_up(bytes + PAGE_BYTES, PAGE_BYTES));
    return fresh == -1 ? NULL : (void *)align_up((size_t)fresh, PAGE_BYTES);
}

void system_release(void *start, size_t bytes)
{
    pthread_mutex_lock(&released_lock);
    VECTOR_PUSH(&released, ((Bytes){start, bytes}));
    pthread_mutex_unlock(&released_lock);
}

size_t system_share_of_address_space(size_t wanted) { return smaller(wanted, LARGEST_SHARE); }
bool system_discard(void *start, size_t bytes) { return false; }
void system_expect_mallocs(size_t bytes) {}
void system_populate(void *start, size_t bytes) {}
bool system_move_pages(void *from, void *to, size_t bytes) { return false; }
size_t system_page_size(void) { return PAGE_BYTES; }
uint64_t system_memory(void) { return resources_memory(MEMORY_BYTES); }

/* The JDK is downloaded only when somebody looks into it. Its image then lies in this module's memory. */
static const uint8_t *_Atomic jdk_image;

static bool read_whole(int descriptor, size_t size, Bytes *contents)
{
    uint8_t *copy = malloc(size + 1);
    *contents = (Bytes){copy, size};
    if (copy != NULL && pread(descriptor, copy, size, 0) == (ssize_t)size)
        return true;
    free(copy);
    return false;
}

bool system_map_file(const char *path, Bytes *contents)
{
    if (jdk_image == NULL && starts_with(path, JDK_HOME "/"))
        jdk_image = (const uint8_t *)(intptr_t)HOST_ASK("jdk");
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    if (strcmp(path, JDK_HOME "/lib/modules") == 0) {
        *contents = (Bytes){jdk_image, (size_t)status.st_size};
        return true;
    }
    int descriptor = open(path, O_RDONLY);
    bool is_read = descriptor >= 0 && read_whole(descriptor, (size_t)status.st_size, contents);
    if (descriptor >= 0)
        close(descriptor);
    return is_read;
}

void system_unmap_file(Bytes contents)
{
    if (contents.start != jdk_image)
        free((void *)contents.start);
}

bool system_copy_mapped(void *to, Bytes part, Bytes file, int descriptor)
{
    memcpy(to, part.start, part.length);
    return true;
}

int system_open_nameless(const char *folder) { return -1; }
bool system_give_name(int descriptor, const char *path) { return false; }

/* By Linux's numbers. They cover all that the library looks for, and all that these files can give. */
static const int errors[] = {
    [1] = EPERM,   [2] = ENOENT,        [4] = EINTR,   [5] = EIO,        [6] = ENXIO,   [9] = EBADF,    [11] = EAGAIN,
    [12] = ENOMEM, [13] = EACCES,       [16] = EBUSY,  [17] = EEXIST,    [18] = EXDEV,  [19] = ENODEV,  [20] = ENOTDIR,
    [21] = EISDIR, [22] = EINVAL,       [24] = EMFILE, [28] = ENOSPC,    [29] = ESPIPE, [30] = EROFS,   [31] = EMLINK,
    [34] = ERANGE, [36] = ENAMETOOLONG, [38] = ENOSYS, [39] = ENOTEMPTY, [40] = ELOOP,  [61] = ENODATA,
};
enum { OTHER_ERRORS = 1000 };

int system_errno_to_jdk(int error)
{
    for (int number = 0; number < (int)COUNT_OF(errors); number++)
        if (errors[number] == error)
            return number;
    return OTHER_ERRORS + error;
}

int system_errno_from_jdk(int number)
{
    return (size_t)number < COUNT_OF(errors) ? errors[number] : number - OTHER_ERRORS;
}

void system_tie_to_this_processor(pthread_t sleeper) {}
void system_untie(void) {}

int system_processor_count(void) { return resources_processors((int)sysconf(_SC_NPROCESSORS_ONLN)); }

/* Only variables whose address is taken lie on the stack that C can see. The rest of each frame is on the browser's own
 * stack, which has half a megabyte and cannot be asked how full it is. So C's is declared full long before it is. */
size_t system_usable_stack(size_t bytes) { return smaller(bytes, USABLE_STACK_BYTES); }

/* Signals here come only from `raise`, so a handler may do anything, and no thread need stand by. */
int system_doorbell_start(Doorbell *bell) { return 0; }

static void *answer_once(void *doorbell)
{
    ((const Doorbell *)doorbell)->answer();
    return NULL;
}

void system_doorbell_ring(Doorbell *bell) { system_spawn(answer_once, bell, DOORBELL_STACK_BYTES); }

/* The one program that there is to run is javac, which the page keeps running in another VM. */
int system_run(const char *const words[], const char *const variables[], const char *log, int *status)
{
    while (*words != NULL && strcmp(*words, JAVAC_MAIN_CLASS) != 0)
        words++;
    if (*words == NULL)
        return ENOENT;
    SCOPED_STRINGS(request);
    strings_add_copy(&request, "javac");
    strings_add_copy(&request, log);
    while (*++words != NULL)
        strings_add_copy(&request, *words);
    VECTOR_PUSH(&request, NULL);
    *status = host_ask(request.items) << 8; /* As waitpid has it. */
    return 0;
}
