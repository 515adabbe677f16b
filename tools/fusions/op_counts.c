/* Counts how often each instruction runs, in a build with MARKVM_COUNT_OPS. At exit it writes one line for each
 * straight run of optimised code to the file that MARKVM_OP_COUNTS names: "op,variant:times run:times it went on ...".
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "interpreter/execute/handlers.h"

enum { MOST_COUNTED = 1 << 22, FEWEST_RUNS = 100 };

static struct {
    uint64_t ran, went_on;
} counts[MOST_COUNTED];

void op_counts_note(const Instruction *pc, bool goes_on)
{
    size_t index = (size_t)(pc - code_start);
    if (index < MOST_COUNTED) {
        counts[index].ran++;
        counts[index].went_on += goes_on;
    }
}

/* Baseline code is not fused. Each of its blocks starts with a `count`. */
static bool is_baseline(size_t first, size_t last)
{
    while (last > first && code_sites[last].op != OP_count)
        last--;
    return code_sites[last].op == OP_count;
}

static bool is_busy(size_t first, size_t last)
{
    while (first < last && counts[first].ran < FEWEST_RUNS)
        first++;
    return counts[first].ran >= FEWEST_RUNS;
}

static void write_run(FILE *out, size_t first, size_t last)
{
    for (size_t i = first; i <= last; i++)
        fprintf(out, "%s,%04o:%" PRIu64 ":%" PRIu64 "%c", op_name(code_sites[i].op), code_sites[i].variant,
                counts[i].ran, counts[i].went_on, i < last ? ' ' : '\n');
}

__attribute__((destructor)) static void write_counts(void)
{
    const char *path = getenv("MARKVM_OP_COUNTS");
    FILE *out = path ? fopen(path, "w") : NULL;
    if (out == NULL)
        return;
    for (size_t first = 0, last = 0; last < code_instruction_count() && last < MOST_COUNTED; last++) {
        if (counts[last].went_on > 0)
            continue;
        if (is_busy(first, last) && !is_baseline(first, last))
            write_run(out, first, last);
        first = last + 1;
    }
    fclose(out);
}
