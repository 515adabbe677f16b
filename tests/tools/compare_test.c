#include <string.h>
#include <unistd.h>

#include "tests/support/programs.h"
#include "tests/support/threaded.h"

#define STORY SOURCE_FILE("examples/hash/Story.j")

TEST(each_combination_gets_a_row_with_its_own_counts)
{
    write_demo(NEW_OBJECT LOCK_AND_UNLOCK HASH NEW_OBJECT HASH COLLECT);
    Outcome run = MARKVM("compare", "--hashCode=2..3", "--header=compact,classic", "--json", "Demo.j");
    ASSERT_STATUS(run, 0);
    ASSERT_JSON(run.out, ".[0].rows | map(.options | join(\" \"))",
                "[\"--hashCode=2 --header=compact\",\"--hashCode=2 --header=classic\","
                "\"--hashCode=3 --header=compact\",\"--hashCode=3 --header=classic\"]");
    ASSERT_JSON(run.out, ".[0].rows | map([.heap_bytes, .collisions, .grown])",
                "[[16,1,1],[32,1,0],[16,0,1],[32,0,0]]");
    ASSERT_JSON(run.out, ".[0].rows | map([.collections, .revocations, .inflations, .hashes, .output]) | unique",
                "[[1,1,0,2,0]]");
    ASSERT_JSON(run.out, ".[0].rows | all(.time_ms > 0)", "true");
}
END_TEST

TEST(the_table_says_which_outputs_differ)
{
    Outcome run = MARKVM("compare", "--runs=1", "--header=compact,classic,tiny", "--locking=thin", STORY);
    ASSERT_CONTAINS(squeezed(run.out), "header time ms heap bytes live bytes GCs revocations inflations hashes");
    ASSERT_CONTAINS(squeezed(run.out), " 1 0 0 1 0 1 A\nclassic ");
    ASSERT_CONTAINS(run.out, "B\ntiny ");
    ASSERT_CONTAINS(run.out, "C\n\nThe output differs");
    ASSERT_CONTAINS(MARKVM("compare", "--locking=thin,biased", STORY).out, "The output is the same in every run.");
}
END_TEST

TEST(output_that_changes_by_itself_is_not_blamed_on_an_option)
{
    scratch_write("Clock.j", PROGRAM("Clock", PRINT("invokestatic java/lang/System/nanoTime()J\n", "J")));
    Outcome run = MARKVM("compare", "--seed=,1", "--json", "Clock.j");
    ASSERT_JSON(run.out, ".[0].rows | map([.options, .output_varies])", "[[[],true],[[\"--seed=1\"],false]]");
}
END_TEST

TEST(sizes_double_and_a_comma_can_be_escaped)
{
    Outcome run = MARKVM("compare", "--runs=1", "-Xmx1m..4m,1g", "-Dk=a\\,b", "-cp", "x", "--json", STORY);
    ASSERT_JSON(run.out, ".[0].rows | map(.options[0])", "[\"-Xmx1m\",\"-Xmx2m\",\"-Xmx4m\",\"-Xmx1g\"]");
    ASSERT_JSON(run.out, ".[0].rows[0].options[1:]", "[\"-Dk=a,b\",\"-cp=x\"]");
}
END_TEST

TEST(a_users_text_stays_text_in_every_form)
{
    scratch_write("<b>.j", PROGRAM("Tags", SAY("</pre><script>alert(1)</script>")));
    Outcome run = MARKVM("compare", "--runs=1", "-Dk==1+1,@x,say \"hi\"\\, <i>,$(touch made)", "--csv=out.csv",
                         "--html=out.html", "--json", "<b>.j");
    ASSERT_JSON(run.out, ".[0].rows[2].options[0]", "\"-Dk=say \\\"hi\\\", <i>\"");
    const char *csv = scratch_read("out.csv").chars, *page = scratch_read("out.html").chars;
    ASSERT_CONTAINS(csv, "Dk,time_ms,heap_bytes,");
    ASSERT_CONTAINS(csv, "\n\"'=1+1\",");
    ASSERT_CONTAINS(csv, "\n\"'@x\",");
    ASSERT_CONTAINS(csv, "\n\"say \"\"hi\"\", <i>\",");
    ASSERT_CONTAINS(page, "&#60;script&#62;alert(1)");
    ck_assert_int_eq(occurrences(page, "<script") + occurrences(page, "<i>") + occurrences(page, "<b>"), 0);
    ck_assert_int_ne(access("made", F_OK), 0);
}
END_TEST

TEST(the_page_charts_only_the_counts_that_differ)
{
    Outcome run = MARKVM("compare", "--runs=1", "--header=compact,classic", "--html", STORY);
    ASSERT_CONTAINS(run.out, "<figcaption>Objects grown");
    ck_assert_ptr_null(strstr(run.out, "<figcaption>Collections"));
    ck_assert_int_eq(occurrences(run.out, "<rect"), 2 * occurrences(run.out, "<span>compact</span>"));
    ck_assert_int_eq(occurrences(run.out, "width=\"0.0%\""), 1);
}
END_TEST

TEST(the_page_names_hash_modes_and_a_failed_run_gets_no_bar_and_no_time)
{
    write_demo("ldc 3000000\nnewarray byte\npop\n");
    Outcome run = MARKVM("compare", "--runs=1", "-Xmx2m,64m", "--hashCode=2,3", "--html", "Demo.j");
    ASSERT_CONTAINS(run.out, "<span>Xmx\u00A02m \u00B7 hashCode\u00A02 (always 1)</span><span class=\"fault\">"
                             "Failed: uncaught java.lang.OutOfMemoryError</span></div>");
    ck_assert_int_eq(occurrences(run.out, "<rect"), 2);
    ck_assert_int_eq(occurrences(run.out, "<td>failed</td>"), 2);
    run = MARKVM("compare", "--runs=1", "-Xmx2m,64m", "Demo.j");
    ASSERT_CONTAINS(run.out, "A, exit status 1, uncaught java.lang.OutOfMemoryError\n");
    ck_assert_int_eq(occurrences(run.out, " failed "), 1);
    write_demo("iconst_4\ninvokestatic java/lang/System/exit(I)V\n"); /* The same in every row, and on purpose. */
    ck_assert_ptr_null(strstr(MARKVM("compare", "--runs=1", "--hashCode=2,3", "--html", "Demo.j").out, "Failed"));
}
END_TEST

TEST(live_bytes_are_those_at_the_end_of_main_and_cost_no_collection)
{
    write_demo(COLLECT "ldc 100000\nnewarray byte\nastore_1\nldc 200000\nnewarray byte\npop\n");
    Outcome run = MARKVM("compare", "--runs=1", "--gc=semispace,generational", "--json", "--csv=out.csv", "Demo.j");
    ASSERT_JSON(run.out, ".[0].rows | map([(.live_bytes / 100000 | round), .collections, .peak_live_bytes])",
                "[[1,1,null],[1,1,null]]");
    ASSERT_CONTAINS(scratch_read("out.csv").chars, ",ending,live_bytes\nsemispace,");
    ASSERT_CONTAINS(scratch_read("out.csv").chars, ",exit status 0,10");
}
END_TEST

TEST(a_peak_is_shown_only_if_all_rows_collect_at_the_same_points)
{
    ASSERT_CONTAINS(MARKVM("compare", "--runs=1", "--header=compact,tiny", "--gcStress=1", STORY).out, "peak bytes");
    ck_assert_ptr_null(strstr(MARKVM("compare", "--runs=1", "--gcStress=1,2", STORY).out, "peak bytes"));
}
END_TEST

TEST(a_run_that_fails_or_hangs_is_marked)
{
    Outcome run = MARKVM("compare", "--runs=1", SOURCE_FILE("examples/locks/Deadlock.j"));
    ASSERT_CONTAINS(run.out, "A, deadlock");
    scratch_write("Loop.j", ".class public Loop\n" BEGIN_MAIN "Again:\ngoto Again\n.end method\n");
    run = MARKVM("compare", "--runs=1", "--timeout=1", "--json", "Loop.j");
    ASSERT_JSON(run.out, ".[0].rows[0] | [.ending, .time_ms, .hashes]", "[\"over the time limit\",null,null]");
}
END_TEST

static const struct {
    const char *first, *second, *message;
    int status;
} mistakes[] = {
    {"--hashCode=5..7", "-ea", "--hashCode=7: expected a whole number from 0 to 6", 2},
    {"--seed=0..18446744073709551615", "-ea", "more than 1000 combinations", 2},
    {"--header=tiny,classic", "--header=compact", "give this option once", 2},
    {"--trace", "-ea", "would distort the times", 2},
    {"--csv", "--json", "only one of", 2},
    {"--csv=no/folder.csv", "-ea", "cannot write no/folder.csv", 1},
};

LOOP_TEST(a_mistake_is_refused_before_any_run, COUNT_OF(mistakes))
{
    Outcome run = MARKVM("compare", mistakes[_i].first, mistakes[_i].second, STORY);
    ASSERT_STATUS(run, mistakes[_i].status);
    ASSERT_CONTAINS(run.err, mistakes[_i].message);
    ck_assert_str_eq(run.out, "");
}
END_TEST
