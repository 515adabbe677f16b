#include "tools/command/support/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "runtime/support/system.h"

void progress_show(const char *activity, uint64_t done, uint64_t total, const char *note, int64_t start_nanos)
{
    enum { BAR_WIDTH = 30 };
    static int64_t last_nanos;
    int64_t now = system_monotonic_nanos();
    if (now - last_nanos < NANOS_PER_SECOND / 10)
        return;
    last_nanos = now;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%s [%-*.*s] %s, %.0f s\033[K", activity, BAR_WIDTH, (int)(BAR_WIDTH * done / total),
                "##############################", note, (double)(now - start_nanos) / NANOS_PER_SECOND);
}

void progress_clear(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
