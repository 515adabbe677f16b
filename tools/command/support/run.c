#include "tools/command/support/run.h"

/* FNV-1a. */
uint64_t digest_add(uint64_t digest, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return digest;
}

void capture_add(Capture *capture, const char *bytes, size_t count, size_t kept_bytes)
{
    capture->digest = digest_add(capture->digest, bytes, count);
    capture->length += count;
    if (capture->head.length < CAPTURE_KEPT_BYTES + kept_bytes)
        text_append(&capture->head, bytes, count);
}

void run_free(Run *run)
{
    run_outcome_free(&run->outcome);
    text_free(&run->out.head);
    text_free(&run->err.head);
}

void run_print_ending(Text *out, const Run *run)
{
    if (run->was_too_slow)
        text_add(out, "over the time limit");
    else if (run->outcome.ends_in_deadlock)
        text_add(out, "deadlock");
    else
        text_printf(out, "exit status %d", run->status);
}
