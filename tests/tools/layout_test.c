#include <stdlib.h>
#include <string.h>

#include "tests/support/programs.h"
#include "tests/support/threaded.h"

static const char *const headers[] = {"--header=compact", "--header=classic", "--header=classic32", "--header=tiny"};

static void write_family(void)
{
    scratch_write("Base.j", ".class Base\n.field flag Z\n.field big J\n.field static shared J\n.method <init>()V\n"
                            "aload_0\ninvokespecial java/lang/Object/<init>()V\n" END_METHOD);
    scratch_write("Heir.j", ".class Heir\n.super Base\n.field next LHeir;\n.field small S\n.method <init>()V\n"
                            "aload_0\ninvokespecial Base/<init>()V\n" END_METHOD);
}

LOOP_TEST(the_offsets_are_those_of_a_running_program, COUNT_OF(headers))
{
    write_family();
    write_demo(NEW_INSTANCE("Heir") "astore_1\n" DESCRIBE);
    const char *described = squeezed(RUN_DEMO(headers[_i]).out);
    Outcome run = MARKVM("layout", headers[_i], "Heir.j");
    ASSERT_STATUS(run, 0);
    char *rest = strstr(squeezed(run.out), "DESCRIPTION\n") + strlen("DESCRIPTION\n");
    int rows = 0;
    for (const char *row; strncmp(row = strsep(&rest, "\n"), "With", strlen("With")) != 0; rows++)
        ASSERT_CONTAINS(described, row);
    ck_assert_int_ge(rows, 5);
}
END_TEST

TEST(all_headers_stand_side_by_side)
{
    write_family();
    const char *table = squeezed(MARKVM("layout", "Heir.j").out);
    ASSERT_CONTAINS(table, "compact classic classic32 tiny\n");
    ASSERT_CONTAINS(table, "\nlong Base.big 8-15 16-23 8-15 8-15\n");
    ASSERT_CONTAINS(table, "\nshort Heir.small 18-19 14-15 18-19 6-7\n");
    ASSERT_CONTAINS(table, "\n(hash) 24-27 in the mark in the mark 20-23\nsize 24 32 24 24\n");
    ASSERT_CONTAINS(table, "\nsize once hashed and moved 32 32 24 24\n");
    ck_assert_ptr_null(strstr(table, "shared"));
}
END_TEST

TEST(an_arrays_hash_follows_its_last_element)
{
    ASSERT_CONTAINS(MARKVM("layout", "--header=compact", "byte[8]").out, "at offset 20, in a gap");
    ASSERT_CONTAINS(MARKVM("layout", "--header=compact", "byte[9]").out,
                    "21. There is no gap for it, so the object grows to 32");
    ASSERT_CONTAINS(MARKVM("layout", "--header=classic", "long[3][]").out, "it takes 32 bytes, of which 4 are unused");
}
END_TEST

TEST(a_class_of_the_jdk_may_be_named_as_in_source)
{
    ASSERT_CONTAINS(squeezed(MARKVM("layout", "HashMap.Node").out), "\nint HashMap$Node.hash 8-11 12-15 8-11 4-7\n");
}
END_TEST

TEST(a_java_file_shows_its_concrete_classes_or_those_named)
{
    use_scratch_cache();
    scratch_write("Shapes.java", "package p; class Shapes { interface Face {} record Point(int x, int y) {} }");
    Outcome run = MARKVM("layout", "Shapes.java");
    ASSERT_CONTAINS(run.out, "int Shapes$Point.y");
    ck_assert_int_eq(occurrences(run.out, "bytes taken by"), 2);
    ck_assert_int_eq(occurrences(MARKVM("layout", "Shapes.java", "Point").out, "bytes taken by"), 1);
    ASSERT_CONTAINS(MARKVM("layout", "Shapes.java", "Face").err, "p.Shapes$Face is an interface");
    scratch_write("Old.java", "class Old { long gr\xf6\xdf"
                              "e; }");
    ASSERT_CONTAINS(MARKVM("layout", "--encoding=windows-1252", "--source", "17", "Old.java").out, "long Old.größe");
}
END_TEST

TEST(a_census_counts_concrete_classes_and_says_what_it_left_out)
{
    write_family();
    scratch_write("Vague.j", ".class abstract Vague\n");
    scratch_write("Orphan.j", ".class Orphan\n.super Lost\n");
    ASSERT_STATUS(MARKVM("asm", "-d", "out", "Base.j", "Heir.j", "Vague.j", "Orphan.j"), 0);
    ASSERT_STATUS(COMMAND("", "jar", "cf", "all.jar", "-C", "out", "."), 0);
    Outcome run = MARKVM("layout", "--header=compact,tiny", "all.jar");
    ASSERT_CONTAINS(run.out, "all.jar: 2 concrete classes, 2 with fields\n");
    ASSERT_CONTAINS(squeezed(run.out), "\nmean size 24.0 20.0\n");
    ASSERT_CONTAINS(squeezed(run.out), "\nclasses with no gap for the hash 1 (50.0%) 1 (50.0%)\n");
    ASSERT_CONTAINS(run.err, "left out 1 of 4 classes; the first needs Lost: no such class");
    ASSERT_CONTAINS(MARKVM("layout", "out").out, "out: 2 concrete classes");
    ASSERT_CONTAINS(MARKVM("layout", "out/Heir.class").out, "Base.flag");
}
END_TEST

/* HotSpot 25 itself has 59.8% of its java.base so. Older libraries are within two points of that. */
TEST(about_three_fifths_of_java_base_have_no_gap)
{
    Outcome run = MARKVM("layout", "--header=compact", "java.base");
    ASSERT_CONTAINS(run.out, "no gap for the hash");
    char *rest;
    ck_assert_int_gt(strtol(strstr(run.out, "the hash") + strlen("the hash"), &rest, 10), 3000);
    ck_assert_double_eq_tol(strtod(rest + strlen(" ("), NULL), 59.8, 2);
}
END_TEST

static const struct {
    const char *target, *message;
} mistakes[] = {
    {"no.such.Thing", "no such file, class or module"},
    {"Ring.j", "goes round in a circle"},
    {"Cut.class", "Cut.class: "},
    {"cut.jar", "cut.jar: "},
    {"int[2147483648]", "of at most 2147483647 elements"},
    {"void[]", "no such type"},
};

LOOP_TEST(what_cannot_be_laid_out_is_refused_with_the_cause, COUNT_OF(mistakes))
{
    scratch_write("Ring.j", ".class Ring\n.super Link\n");
    scratch_write("Link.j", ".class Link\n.super Ring\n");
    scratch_write("Cut.class", "\xca\xfe\xba\xbe");
    scratch_write("cut.jar", "PK");
    Outcome run = MARKVM("layout", mistakes[_i].target);
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.err, mistakes[_i].message);
}
END_TEST

TEST(an_option_that_would_change_nothing_is_refused)
{
    Outcome run = MARKVM("layout", "--report=run.html", "int[1]");
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "--report=run.html: layout takes only");
}
END_TEST

/* The sizes are HotSpot's own, under the same flags. */
static const struct {
    const char *like, *flag, *array, *expected;
} hotspot_sizes[] = {
    {"--like=jdk17", "-XX:-UseCompressedOops", "Object[3]", "it takes 40 bytes"},
    {"--like=jdk8", "-XX:-UseCompressedOops", "Object[3]", "it takes 48 bytes"},
    {"--like=jdk17", "-XX:-UseCompressedClassPointers", "byte[4]", "it takes 32 bytes"},
    {"--like=jdk25", "-XX:-UseCompressedClassPointers", "byte[4]", "it takes 24 bytes"},
    {"--like=jdk25", "-XX:+UseCompactObjectHeaders", "byte[4]", "it takes 16 bytes"},
    {"--like=jdk17", "-XX:ObjectAlignmentInBytes=32", "byte[4]", "it takes 32 bytes"},
};

LOOP_TEST(hotspots_flags_change_the_sizes, COUNT_OF(hotspot_sizes))
{
    ASSERT_CONTAINS(MARKVM("layout", hotspot_sizes[_i].like, hotspot_sizes[_i].flag, hotspot_sizes[_i].array).out,
                    hotspot_sizes[_i].expected);
}
END_TEST

TEST(presets_stand_side_by_side_and_a_run_points_here)
{
    ASSERT_CONTAINS(squeezed(MARKVM("layout", "--like=jdk8,lilliput", "int[1]").out), "by jdk8 lilliput");
    ASSERT_CONTAINS(MARKVM("layout", "-XX:ObjectAlignmentInBytes=24", "int[1]").err, "a power of two");
    ASSERT_CONTAINS(MARKVM("layout", "--header=tiny", "-XX:-UseCompressedClassPointers", "int[1]").err, "no room");
    ASSERT_CONTAINS(MARKVM("-XX:-UseCompressedOops", "Foo").err, "try markvm layout -XX:-UseCompressedOops");
}
