#include "tools/command/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/prctl.h>
#endif

bool process_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

#ifdef __APPLE__
static char temporary_path[] = "/tmp/markvm-XXXXXX";
static void remove_temporary_file(void) { unlink(temporary_path); }

int process_temporary_file(void)
{
    atexit(remove_temporary_file);
    return mkostemp(temporary_path, O_CLOEXEC);
}

void process_descriptor_path(Text *out, int descriptor)
{
    char path[PATH_MAX] = "";
    fcntl(descriptor, F_GETPATH, path);
    text_add(out, path);
}

const char *process_command_name(void) { return getprogname(); }

static void end_with_parent(void) {}

const char *process_own_file(void)
{
    static char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path : NULL;
}

void process_become_child(char *const words[])
{
    if (process_own_file() != NULL)
        execv(process_own_file(), words);
}
#else
int process_temporary_file(void) { return memfd_create("markvm", MFD_CLOEXEC); }

void process_descriptor_path(Text *out, int descriptor) { text_printf(out, "/proc/self/fd/%d", descriptor); }

const char *process_command_name(void) { return program_invocation_name; }

const char *process_own_file(void)
{
    static char path[PATH_MAX];
    return readlink("/proc/self/exe", path, sizeof path - 1) > 0 ? path : NULL;
}

static void end_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void process_become_child(char *const words[])
{
    end_with_parent();
    execv("/proc/self/exe", words);
}
#endif

enum { DESCRIPTORS_LOOKED_AT = 1024 };

typedef struct {
    int descriptor;
    off_t position;
    Text path;
} OpenFile;

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static struct sigaction vm_actions[COUNT_OF(ending_signals)];
static VECTOR(OpenFile) open_files; /* Such as the program's jars. */

void process_take_snapshot(void)
{
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        if (sigaction(ending_signals[i], NULL, &vm_actions[i]) == 0 && vm_actions[i].sa_handler != SIG_IGN)
            signal(ending_signals[i], SIG_DFL);
    for (int descriptor = STDERR_FILENO + 1; descriptor < DESCRIPTORS_LOOKED_AT; descriptor++) {
        struct stat status;
        if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            continue;
        OpenFile file = {descriptor, lseek(descriptor, 0, SEEK_CUR)};
        process_descriptor_path(&file.path, descriptor);
        VECTOR_PUSH(&open_files, file);
    }
}

void process_restore_snapshot(void)
{
    end_with_parent();
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &vm_actions[i], NULL);
    for (const OpenFile *file = open_files.items; file < open_files.items + open_files.count; file++) {
        int own = open(file->path.chars, O_RDONLY);
        if (own < 0 || lseek(own, file->position, SEEK_SET) < 0 || dup2(own, file->descriptor) < 0)
            fatal("cannot open a file again for another run: %s", strerror(errno));
        fcntl(file->descriptor, F_SETFD, FD_CLOEXEC);
        close(own);
    }
}
