#include "tools/command/compare/results.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/command/support/table.h"
#include "vm/watch/show/json.h"

const Measure measures[MEASURE_COUNT] = {
    {"time_ms", "time ms", "Time (ms)", 1},
    {"heap_bytes", "heap bytes", "Bytes allocated"},
    {"live_bytes", "live bytes", "Bytes alive as main ends"},
    {"peak_live_bytes", "peak bytes", "Most bytes live after a collection"},
    {"collections", "GCs", "Collections"},
    {"revocations", "revocations", "Revocations"},
    {"inflations", "inflations", "Inflations"},
    {"hashes", "hashes", "Hashes"},
    {"collisions", "collisions", "Hash collisions"},
    {"grown", "grown", "Objects grown to hold a hash"},
};

void output_print_name(Text *out, int output)
{
    enum { LETTERS = 26 };
    if (output >= LETTERS)
        output_print_name(out, output / LETTERS - 1);
    text_add_char(out, (char)('A' + output % LETTERS));
}

void result_print_output(Text *out, const Result *result)
{
    output_print_name(out, result->output);
    text_add(out, result->output_varies ? ", varies" : "");
    if (strcmp(result->ending.chars, "exit status 0") != 0)
        text_printf(out, ", %s", result->ending.chars);
    if (result_is_failure(result) && strcmp(result->failure.chars, result->ending.chars) != 0)
        text_printf(out, ", %s", result->failure.chars);
}

/* It would pass for the fastest. */
static bool is_failed_time(const Result *result, int measure)
{
    return measure == MEASURE_TIME && result_is_failure(result);
}

void figure_print(Text *out, const Result *result, int measure)
{
    if (is_failed_time(result, measure))
        text_add(out, "failed");
    else if (isnan(result->values[measure]))
        text_add(out, "-");
    else
        print_with_commas(out, result->values[measure], measures[measure].places);
}

static void add_row(Table *table, const Comparison *comparison, size_t row)
{
    const Result *result = &comparison->results[row];
    FOR_EACH_VARYING(axis, &comparison->grid) {
        const char *value = grid_value(&comparison->grid, row, axis);
        table_add_cell(table, COLOUR_CYAN, "%s", *value ? value : "-");
    }
    SCOPED_TEXT(cell);
    FOR_EACH_SHOWN(measure, comparison) {
        figure_print(&cell, result, measure);
        Colour usual = result->values[measure] > 0 ? COLOUR_PLAIN : COLOUR_DIM;
        table_add_cell(table, is_failed_time(result, measure) ? COLOUR_RED : usual, "%s", cell.chars);
        text_clear(&cell);
    }
    result_print_output(&cell, result);
    table_add_cell(table, strcmp(cell.chars, "A") == 0 ? COLOUR_PLAIN : COLOUR_YELLOW, "%s", cell.chars);
}

void comparison_print_table(const Comparison *comparison)
{
    SCOPED_TEXT(alignments);
    Table table = {0};
    FOR_EACH_VARYING(axis, &comparison->grid) {
        text_add_char(&alignments, 'l');
        table_add_cell(&table, COLOUR_BOLD, "%s", axis->name);
    }
    FOR_EACH_SHOWN(measure, comparison) {
        text_add_char(&alignments, 'r');
        table_add_headings(&table, measures[measure].heading);
    }
    text_add_char(&alignments, 'l');
    table_add_headings(&table, "output");
    table.alignments = alignments.chars;
    bool any_varies = false;
    for (size_t row = 0; row < comparison->grid.count; row++) {
        add_row(&table, comparison, row);
        any_varies |= comparison->results[row].output_varies;
    }
    table_print(&table, "");
    if (comparison->outputs.count > 1)
        printf("\nThe output differs: rows with the same letter printed the same.\n");
    else if (!any_varies)
        printf("\nThe output is the same in every run.\n");
    if (any_varies)
        printf("\nWhere the output varies, the same options gave different outputs. --seed=N makes a run repeat.\n");
}

/* RFC 4180. A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe. */
static void add_csv_text(Text *out, const char *text, char after)
{
    const char *first = text + strspn(text, " ");
    bool is_formula = *first != '\0' && strchr("=+-@\t\r\n", *first) != NULL;
    bool needs_quotes = is_formula || strpbrk(text, ",;\"\t\r\n") != NULL;
    text_add(out, !needs_quotes ? "" : is_formula ? "\"'" : "\"");
    for (; *text != '\0'; text++)
        text_printf(out, *text == '"' ? "\"%c" : "%c", *text);
    text_printf(out, "%s%c", needs_quotes ? "\"" : "", after);
}

static void add_csv_figure(Text *out, const Result *result, int measure, char after)
{
    if (!isnan(result->values[measure]))
        text_printf(out, "%.*f", measures[measure].places, result->values[measure]);
    text_add_char(out, after);
}

/* The live bytes come last, for a reader that knows the other columns by their positions. */
void comparison_print_csv(Text *out, const void *whole)
{
    const Comparison *comparison = whole;
    FOR_EACH_VARYING(axis, &comparison->grid)
        add_csv_text(out, axis->name, ',');
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        if (measure != MEASURE_LIVE)
            add_csv_text(out, measures[measure].key, ',');
    text_add(out, "output,output_varies,ending,live_bytes\n");
    for (size_t row = 0; row < comparison->grid.count; row++) {
        const Result *result = &comparison->results[row];
        FOR_EACH_VARYING(axis, &comparison->grid)
            add_csv_text(out, grid_value(&comparison->grid, row, axis), ',');
        for (int i = 0; i < MEASURE_COUNT; i++)
            if (i != MEASURE_LIVE)
                add_csv_figure(out, result, i, ',');
        output_print_name(out, result->output);
        text_printf(out, ",%s,", result->output_varies ? "true" : "false");
        add_csv_text(out, result->ending.chars, ',');
        add_csv_figure(out, result, MEASURE_LIVE, '\n');
    }
}

static void add_json_row(Text *out, const Comparison *comparison, size_t row)
{
    const Result *result = &comparison->results[row];
    json_open(out, NULL, '{');
    json_open(out, "options", '[');
    SCOPED_STRINGS(words);
    grid_add_words(&comparison->grid, row, &words);
    for (size_t i = 0; i < words.count; i++)
        json_string(out, NULL, words.items[i]);
    json_close(out, ']');
    for (int i = 0; i < MEASURE_COUNT; i++) {
        if (isnan(result->values[i]))
            json_string(out, measures[i].key, NULL);
        else
            json_decimal(out, measures[i].key, result->values[i], measures[i].places);
    }
    json_integer(out, "output", (uint64_t)result->output);
    json_boolean(out, "output_varies", result->output_varies);
    json_string(out, "ending", result->ending.chars);
    json_string(out, "command", result->command.chars);
    json_close(out, '}');
}

void comparison_print_json(Text *out, const void *whole)
{
    const Comparison *comparison = whole;
    json_open(out, NULL, '{');
    json_string(out, "format", "markvm-compare");
    json_integer(out, "version", 1);
    json_string(out, "program", comparison->program);
    json_integer(out, "timed_runs", comparison->timed_runs);
    json_open(out, "rows", '[');
    for (size_t row = 0; row < comparison->grid.count; row++)
        add_json_row(out, comparison, row);
    json_close(out, ']');
    json_open(out, "outputs", '[');
    for (size_t i = 0; i < comparison->outputs.count; i++)
        json_bytes(out, NULL, text_bytes(&comparison->outputs.items[i]));
    text_add(out, "]}\n");
}
