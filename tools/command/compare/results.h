/* results.h - what `markvm compare` found, and the four forms in which it says so. */
#pragma once

#include "tools/command/compare/grid.h"

typedef struct {
    const char *key;     /* In CSV and JSON. All but the time and the live bytes are the figure of --stats. */
    const char *heading; /* In the table. */
    const char *title;   /* Of the chart. */
    int places;
} Measure;

enum { MEASURE_TIME, MEASURE_LIVE = 2, MEASURE_PEAK, MEASURE_COUNT = 10 };
extern const Measure measures[MEASURE_COUNT];

typedef struct {
    double values[MEASURE_COUNT]; /* NAN where no run gave one. */
    Text command, ending;
    Text failure; /* Why its figures are not to be compared; empty if they are. */
    int status;
    int output;         /* Combinations whose first runs printed the same and ended alike share a number, from 0. */
    bool output_varies; /* Between the runs of this one combination. */
} Result;

typedef struct {
    Grid grid;
    const char *program;
    uint64_t timed_runs;
    bool has_peaks;
    Result *results;      /* One for each combination. */
    VECTOR(Text) outputs; /* The start of each. */
} Comparison;

static inline bool result_is_failure(const Result *result) { return result->failure.length > 0; }

static inline bool measure_is_shown(const Comparison *comparison, int measure)
{
    return measure != MEASURE_PEAK || comparison->has_peaks;
}
#define FOR_EACH_SHOWN(measure, comparison)                       \
    for (int measure = 0; (measure) < MEASURE_COUNT; (measure)++) \
        if (measure_is_shown(comparison, measure))

void result_print_output(Text *out, const Result *result);       /* "A", or "B, varies, deadlock". */
void output_print_name(Text *out, int output);                   /* A to Z, then AA. */
void figure_print(Text *out, const Result *result, int measure); /* With commas between thousands; "-" for none. */

void comparison_print_table(const Comparison *comparison);
void comparison_print_csv(Text *out, const void *whole);
void comparison_print_json(Text *out, const void *whole);
