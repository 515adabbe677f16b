/* batch.c - tools/command/support/batch.h in a browser, where only the page can start another VM.
 *
 * Each child gets a copy of this VM's files as they are when it starts. tools/web/vm/children.js is the other side. */
#include "tools/command/support/batch.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "runtime/support/system.h"
#include "tools/web/wasm/host.h"
#include "vm/options/command_line.h"

#define CHANNEL "3"

static void start(const Batch *batch, uint64_t index)
{
    SCOPED_STRINGS(request);
    strings_add_copy(&request, "start");
    strings_add_printf(&request, "%" PRIu64, index);
    strings_add_printf(&request, "%" PRIu64, batch->seconds_each);
    strings_add_copy(&request, OUTCOME_CHANNEL_WORD CHANNEL);
    batch->describe(index, &request);
    VECTOR_PUSH(&request, NULL);
    host_ask(request.items);
}

/* The page leaves a file for each thing that is known of the child that has just ended. */
static const char *read_news(Text *news, const char *name)
{
    SCOPED_TEXT(path);
    text_printf(&path, "/tmp/child/%s", name);
    Bytes contents;
    if (!system_map_file(path.chars, &contents))
        fatal("cannot read how another run went");
    text_clear(news);
    text_append(news, (const char *)contents.start, contents.length);
    system_unmap_file(contents);
    return text_chars(news);
}

static void hear_end(const Batch *batch, uint64_t index)
{
    SCOPED_TEXT(news);
    SCOPED_TEXT(notes);
    Run run = RUN_START;
    run.status = (int)strtol(read_news(&news, "status"), NULL, 10);
    run.nanos = strtoll(read_news(&news, "nanos"), NULL, 10);
    run.was_too_slow = strcmp(read_news(&news, "late"), "true") == 0;
    read_news(&news, "channel");
    run.outcome = run_outcome_read(&news);
    read_news(&news, "stdout");
    capture_add(&run.out, text_chars(&news), news.length, batch->kept_bytes);
    command_line_print_notes(&notes); /* Those on its options have been shown once, and are not its output. */
    size_t skipped = starts_with(read_news(&news, "stderr"), text_chars(&notes)) ? notes.length : 0;
    capture_add(&run.err, text_chars(&news) + skipped, news.length - skipped, batch->kept_bytes);
    batch->on_end(index, &run);
    run_free(&run);
}

bool batch_run(const Batch *batch)
{
    signal(SIGINT, SIG_IGN); /* The page tells of an interrupt by its answer. */
    for (uint64_t started = 0, done = 0; done < batch->count; done++) {
        while (started < batch->count && started - done < batch->at_once)
            start(batch, started++);
        int index = HOST_ASK("wait");
        if (index < 0)
            return false;
        hear_end(batch, (uint64_t)index);
    }
    return true;
}
