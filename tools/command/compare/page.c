#include "tools/command/compare/page.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "runtime/hash/generator.h"
#include "tools/command/support/html.h"
#include "tools/command/support/table.h"

/* A hash mode is given its name. */
static void print_value(Text *out, const Axis *axis, const char *value)
{
    text_add(out, value);
    if (ends_with(axis->name, "hashCode") && value[0] >= '0' && value[0] < '0' + HASH_MODE_COUNT && value[1] == '\0')
        text_printf(out, " (%s)", hash_mode_name(value[0] - '0'));
}

/* The row's options. A word speaks for itself, but a number needs its option's name. */
static void print_label(Text *out, const Grid *grid, size_t row)
{
    FOR_EACH_VARYING(axis, grid) {
        const char *value = grid_value(grid, row, axis);
        text_add(out, out->length > 0 ? " \u00B7 " : "");
        if (!isalpha((unsigned char)*value))
            text_printf(out, *value ? "%s\u00A0" : "no\u00A0%s", axis->name);
        print_value(out, axis, value);
    }
}

/* The last option that varies gives the colour, unless it has too many values. */
static size_t colour_of(const Grid *grid, size_t row)
{
    size_t count = 1;
    FOR_EACH_VARYING(axis, grid)
        count = axis->values.count;
    return count <= CHART_COLOURS ? row % count : 0;
}

static void add_chart(Text *out, const Comparison *comparison, int measure)
{
    double largest = 0;
    for (size_t row = 0; row < comparison->grid.count; row++)
        if (!result_is_failure(&comparison->results[row]))
            largest = fmax(largest, comparison->results[row].values[measure]);
    chart_begin(out, measures[measure].title);
    for (size_t row = 0; row < comparison->grid.count; row++) {
        const Result *result = &comparison->results[row];
        SCOPED_TEXT(label);
        SCOPED_TEXT(value);
        SCOPED_TEXT(fault);
        print_label(&label, &comparison->grid, row);
        figure_print(&value, result, measure);
        if (result_is_failure(result))
            text_printf(&fault, "Failed: %s", result->failure.chars);
        Bar bar = {.label = label.length > 0 ? label.chars : comparison->program,
                   .value = value.chars,
                   .fault = fault.chars,
                   .size = result->values[measure],
                   .colour = colour_of(&comparison->grid, row)};
        chart_add_bar(out, &bar, largest);
    }
    chart_end(out);
}

/* Among the rows that have not failed. */
static bool differs(const Comparison *comparison, int measure)
{
    double least = INFINITY, most = -INFINITY;
    for (size_t row = 0; row < comparison->grid.count; row++) {
        if (!result_is_failure(&comparison->results[row])) {
            least = fmin(least, comparison->results[row].values[measure]);
            most = fmax(most, comparison->results[row].values[measure]);
        }
    }
    return least < most;
}

static void add_row(Text *out, const Comparison *comparison, size_t row)
{
    SCOPED_TEXT(cell);
    text_add(out, "<tr>");
    FOR_EACH_VARYING(axis, &comparison->grid) {
        print_value(&cell, axis, grid_value(&comparison->grid, row, axis));
        html_add_element(out, "td class=\"text\"", cell.chars);
        text_clear(&cell);
    }
    FOR_EACH_SHOWN(measure, comparison) {
        figure_print(&cell, &comparison->results[row], measure);
        html_add_element(out, "td", cell.chars);
        text_clear(&cell);
    }
    result_print_output(&cell, &comparison->results[row]);
    html_add_element(out, "td class=\"text\"", cell.chars);
    text_add(out, "</tr>\n");
}

static void add_table(Text *out, const Comparison *comparison)
{
    text_add(out, "<h2>All figures</h2>\n<figure><table><thead><tr>");
    FOR_EACH_VARYING(axis, &comparison->grid)
        html_add_element(out, "th class=\"text\"", axis->name);
    FOR_EACH_SHOWN(measure, comparison)
        html_add_element(out, "th", measures[measure].heading);
    text_add(out, "<th class=\"text\">output</th></tr></thead><tbody>\n");
    for (size_t row = 0; row < comparison->grid.count; row++)
        add_row(out, comparison, row);
    text_add(out, "</tbody></table></figure>\n");
}

static void add_outputs(Text *out, const Comparison *comparison)
{
    text_add(out, "<h2>How each output starts</h2>\n<div class=\"cards\">\n");
    for (size_t i = 0; i < comparison->outputs.count; i++) {
        text_add(out, "<figure><figcaption>");
        output_print_name(out, (int)i);
        text_add(out, "</figcaption><pre>\n");
        SCOPED_TEXT(copy);
        text_add(&copy, text_chars(&comparison->outputs.items[i]));
        for (char *rest = copy.chars; rest != NULL;) {
            size_t length = strcspn(rest, "\t\n");
            char separator = rest[length];
            html_add_text(out, strsep(&rest, "\t\n"));
            text_append(out, &separator, separator != '\0');
        }
        text_add(out, "</pre></figure>\n");
    }
    text_add(out, "</div>\n");
}

static void add_heading(Text *out, const Comparison *comparison)
{
    SCOPED_TEXT(title);
    text_add(&title, comparison->program);
    const char *joiner = " by";
    FOR_EACH_VARYING(axis, &comparison->grid) {
        text_printf(&title, "%s %s", joiner, axis->name);
        joiner = " \u00B7";
    }
    html_begin_page(out, title.chars);
    text_printf(out,
                "<p>Each time is the median of %" PRIu64 " unwatched run%s of markvm, start-up included. The counts "
                "come from one more run. A count that is the same in every row has no chart, and a run that failed has "
                "no bar.</p>\n",
                comparison->timed_runs, plural(comparison->timed_runs));
}

void comparison_print_page(Text *out, const void *whole)
{
    const Comparison *comparison = whole;
    add_heading(out, comparison);
    text_add(out, "<div class=\"cards\">\n");
    FOR_EACH_SHOWN(measure, comparison)
        if (measure == MEASURE_TIME || differs(comparison, measure))
            add_chart(out, comparison, measure);
    text_add(out, "</div>\n");
    add_table(out, comparison);
    add_outputs(out, comparison);
    html_end_page(out);
}
