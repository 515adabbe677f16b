/* run.h - what is kept of one run of a batch (batch.h). */
#pragma once

#include "tools/command/support/run_outcome.h"

enum { CAPTURE_KEPT_BYTES = 64 << 10 };

/* What a run wrote on one stream. */
typedef struct {
    Text head;       /* At least the first CAPTURE_KEPT_BYTES. */
    uint64_t digest; /* Of it all. */
    size_t length;
} Capture;

typedef struct {
    int status; /* 128 + N if signal N ended it. */
    bool was_too_slow;
    int64_t nanos;
    Capture out, err;
    RunOutcome outcome;
} Run;

#define DIGEST_START UINT64_C(0xcbf29ce484222325)
#define RUN_START ((Run){.out.digest = DIGEST_START, .err.digest = DIGEST_START})

uint64_t digest_add(uint64_t digest, const void *bytes, size_t length);
void capture_add(Capture *capture, const char *bytes, size_t count, size_t kept_bytes);
/* "exit status 1", "deadlock" or "over the time limit". */
void run_print_ending(Text *out, const Run *run);
void run_free(Run *run);
