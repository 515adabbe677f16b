/* `markvm Foo.java`, and what a program on the JDK's library sees of its surroundings. */
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>

#include "tests/support/command.h"
#include "vm/jdk/home.h"
#include "vm/launch/outline.h"

#define MAIN(body) " public static void main(String[] a) throws Exception { " body " } "
#define PRINTS(value) MAIN("System.out.println(" value ");")

static void set_to_scratch_path(const char *variable, const char *name)
{
    SCOPED_TEXT(path);
    text_printf(&path, "%s/%s", scratch_folder(), name);
    setenv(variable, path.chars, true);
}

static void use_own_cache(void) { set_to_scratch_path("XDG_CACHE_HOME", "cache"); }

static void assert_prints(Outcome run, const char *expected)
{
    ASSERT_STATUS(run, 0);
    ck_assert_str_eq(run.out, expected);
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    return found.gl_pathc;
}

/* javac is given a new folder in the cache to work in, and that changes the cache's date. */
static bool runs_javac(const char *program, const char *expected)
{
    utimes("cache/markvm", (struct timeval[2]){0});
    assert_prints(MARKVM(program), expected);
    struct stat status;
    ck_assert_int_eq(stat("cache/markvm", &status), 0);
    return status.st_mtime != 0;
}

TEST(strings_can_be_joined_on_the_core_even_after_a_run_on_the_jdk)
{
    use_own_cache();
    scratch_write("Join.java", "class Join {" PRINTS("\"count \" + a.length") "}");
    assert_prints(MARKVM("Join.java"), "count 0\n");
    assert_prints(MARKVM("--jdk=none", "Join.java"), "count 0\n");
}
END_TEST

TEST(disasm_lists_every_class_of_a_source_file)
{
    use_own_cache();
    scratch_write("Outer.java", "class Outer { static class Inner { int twice(int x) { return x << 1; } } }");
    Outcome listing = MARKVM("disasm", "Outer.java");
    ASSERT_STATUS(listing, 0);
    ASSERT_CONTAINS(listing.out, "Outer\n.super");
    ASSERT_CONTAINS(listing.out, "ishl");
}
END_TEST

TEST(javac_runs_again_only_when_a_source_that_it_read_has_changed)
{
    use_own_cache();
    scratch_write("A.java", "class A {" PRINTS("B.X") "}");
    scratch_write("B.java", "class B { static final int X = p.C.Y; }");
    scratch_write("p/C.java", "package p; public class C { public static final int Y = 1; }");
    ck_assert(runs_javac("A.java", "1\n"));
    scratch_write("Unrelated.java", "nonsense");
    scratch_write("A.java", "class A {" PRINTS("B.X") "}");
    ck_assert(!runs_javac("A.java", "1\n"));
    scratch_write("p/C.java", "package p; public class C { public static final int Y = 2; }");
    ck_assert(runs_javac("A.java", "2\n"));
    scratch_write("A.java", "class A {" PRINTS("-B.X") "}");
    ck_assert(runs_javac("A.java", "-2\n"));
    ck_assert_uint_eq(count_files("*.class") + count_files("cache/markvm/work-*"), 0);
}

TEST(a_new_source_that_hides_an_imported_class_is_noticed)
{
    use_own_cache();
    scratch_write("A.java", "import java.util.*; class A {" PRINTS("Stack.class.getName()") "}");
    assert_prints(MARKVM("A.java"), "java.util.Stack\n");
    scratch_write("Stack.java", "class Stack {}");
    assert_prints(MARKVM("A.java"), "Stack\n");
}

TEST(a_changed_constant_on_the_class_path_is_noticed)
{
    use_own_cache();
    scratch_write("src/A.java", "class A {" PRINTS("K.X") "}");
    scratch_write("K.j", ".class public K\n.super java/lang/Object\n.field public static final X I = 1\n");
    ASSERT_STATUS(MARKVM("asm", "-d", "lib", "K.j"), 0);
    assert_prints(MARKVM("-cp", "lib", "src/A.java"), "1\n");
    scratch_write("K.j", ".class public K\n.super java/lang/Object\n.field public static final X I = 2\n");
    ASSERT_STATUS(MARKVM("asm", "-d", "lib", "K.j"), 0);
    assert_prints(MARKVM("-cp", "lib", "src/A.java"), "2\n");
}

TEST(a_cache_folder_that_others_can_write_is_passed_over_for_a_private_one)
{
    use_own_cache();
    set_to_scratch_path("HOME", "home");
    scratch_write("cache/markvm/.keep", "");
    ck_assert_int_eq(chmod("cache/markvm", 0777), 0);
    scratch_write("A.java", "class A {" PRINTS("1") "}");
    assert_prints(MARKVM("A.java"), "1\n");
    ck_assert_uint_eq(count_files("cache/markvm/*"), 0);
    ck_assert_uint_eq(count_files("home/.cache/markvm/classes-*/A.class"), 1);
    struct stat status;
    ck_assert_int_eq(stat("home/.cache/markvm", &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0700);
}

TEST(a_compilation_clears_out_what_has_not_been_used_for_a_month)
{
    use_own_cache();
    scratch_write("cache/markvm/classes-old/A.class", "");
    scratch_write("cache/markvm/classes-new/A.class", "");
    ck_assert_int_eq(chmod("cache/markvm", 0700), 0);
    ASSERT_STATUS(COMMAND("", "touch", "-t", "200101010000", "cache/markvm/classes-old"), 0);
    scratch_write("A.java", "class A {" PRINTS("1") "}");
    assert_prints(MARKVM("A.java"), "1\n");
    ck_assert_uint_eq(count_files("cache/markvm/classes-old"), 0);
    ck_assert_uint_eq(count_files("cache/markvm/classes-new/A.class"), 1);
}

TEST(compile_errors_name_the_users_file_and_nothing_is_cached)
{
    use_own_cache();
    scratch_write("dir/paste.java", "public class A {\n    int x = \"\";\n}\n");
    Outcome run = MARKVM("dir/paste.java");
    ASSERT_STATUS(run, 1);
    ck_assert_str_eq(run.err, "dir/paste.java:2: error: incompatible types: String cannot be converted to int\n"
                              "    int x = \"\";\n"
                              "            ^\n"
                              "1 error\n"
                              "markvm: dir/paste.java: compilation failed\n");
    ck_assert_uint_eq(count_files("cache/markvm/*"), 0);
}

TEST(a_file_of_any_name_runs_the_class_with_main_and_is_named_in_stack_traces)
{
    use_own_cache();
    scratch_write("lab 1.java", "#!/usr/bin/env markvm\npackage a.b;\nclass Helper {}\n"
                                "public class Demo {" MAIN("throw new Error();") "}");
    Outcome run = MARKVM("lab 1.java");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.err, "at a.b.Demo.main(lab 1.java:4)");
}

TEST(the_first_class_is_run_if_it_has_a_main)
{
    use_own_cache();
    scratch_write("A.java", "class Z {" PRINTS("1") "} public class A {" PRINTS("2") "}");
    assert_prints(MARKVM("A.java"), "1\n");
}

TEST(a_source_without_a_main_is_named_as_typed)
{
    use_own_cache();
    scratch_write("A.java", "class A {}");
    ASSERT_CONTAINS(MARKVM("A.java").err, "markvm: A.java: class A has no method");
}

TEST(marks_and_accents_work_in_the_c_locale)
{
    set_to_scratch_path("XDG_CACHE_HOME", "mémoire cachée");
    setenv("LC_ALL", "C", true);
    scratch_write(
        "été $(x)/p/Café.java",
        "\xef\xbb\xbfpackage p;\r\npublic class Café {" PRINTS(
            "q.Thé.X + java.nio.file.Files.readString(new java.io.File(a[0]).toPath()) + a[0].length()") "}\r\n");
    scratch_write("été $(x)/q/Thé.java",
                  "\xef\xbb\xbfpackage q;\r\npublic class Thé { public static String X = \"ü\"; }");
    scratch_write("né", "€");
    assert_prints(MARKVM("été $(x)/p/Café.java", "né"), "ü€2\n");
}

TEST(the_program_gets_its_input_properties_environment_and_time_zone)
{
    use_own_cache();
    setenv("GREETING", "a=b", true);
    setenv("TZ", ":Asia/Tokyo", true);
    scratch_write("A.java", "import java.util.*; class A {" MAIN(
                                "Scanner in = new Scanner(System.in);"
                                "System.out.println(List.of(in.nextInt() + in.nextInt(), in.next(), in.hasNext(),"
                                "System.getProperty(\"k\"), System.getProperty(\"bare\"), System.getenv(\"GREETING\"),"
                                "TimeZone.getDefault().getID(), markvm.Inspect.hashState(new Object())));") "}");
    assert_prints(MARKVM_WITH_INPUT("40\r\n2 señor\n", "-Dk=old", "-Dk=x=y", "-Dbare", "A.java"),
                  "[42, señor, false, x=y, , a=b, Asia/Tokyo, unhashed]\n");
}

TEST(a_file_with_no_class_says_so)
{
    use_own_cache();
    scratch_write("A.java", "// to do\n");
    ck_assert_str_eq(MARKVM("A.java").err, "markvm: A.java: there is no class in this file\n");
}

#define OPEN(name)                                                  \
    "var file = java.nio.channels.FileChannel.open(Path.of(\"" name \
    "\"), StandardOpenOption.READ, StandardOpenOption.WRITE);"

TEST(a_blocked_read_lets_the_heap_be_collected_and_ends_at_an_interrupt)
{
    use_own_cache();
    scratch_write(
        "A.java",
        "import java.nio.file.*; class A {" MAIN(OPEN(
            "pipe") "Thread reader = new Thread(() -> { try { file.read(java.nio.ByteBuffer.allocate(1)); }"
                    "catch (Exception e) { System.out.println(e); } }); reader.start();"
                    "while (!java.util.Arrays.toString(reader.getStackTrace()).contains(\"read0\")) Thread.sleep(1);"
                    "System.gc(); reader.interrupt();") "}");
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    assert_prints(MARKVM("A.java"), "java.nio.channels.ClosedByInterruptException\n");
}

TEST(touching_the_lost_part_of_a_mapped_file_gives_the_cause)
{
    use_own_cache();
    scratch_write("data", "x");
    scratch_write("A.java", "import java.nio.file.*; class A {" MAIN(OPEN(
                                "data") "var bytes = file.map(java.nio.channels.FileChannel.MapMode.READ_ONLY, 0, 1);"
                                        "file.truncate(0); System.out.println(bytes.get());") "}");
    Outcome run = MARKVM("A.java");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.err, "a mapped file was cut short");
}

static const char *in_jdk(const char *name)
{
    Text text = {0};
    ck_assert_msg(jdk_locate(NULL, &text), "%s", text_chars(&text));
    text_printf(&text, "%s/%s", jdk.home, name);
    return text.chars;
}

TEST(a_runtime_without_a_compiler_is_named)
{
    use_own_cache();
    scratch_write("jre/lib/.keep", "");
    ASSERT_STATUS(COMMAND("", "ln", "-s", in_jdk("release"), "jre"), 0);
    Image image;
    SCOPED_TEXT(text);
    ck_assert(image_open(&image, in_jdk("lib/modules"), &text));
    text_append(&text, image.file.start, (size_t)(image.data.start - image.file.start)); /* Only the index. */
    static const char package[] = "\0com.sun.tools.javac";
    for (char *at; (at = memmem(text.chars, text.length, package, sizeof package)) != NULL;)
        at[1] = 'x';
    scratch_write_bytes("jre/lib/modules", text_bytes(&text));
    scratch_write("A.java", "class A {}");
    Outcome run = MARKVM("--jdk=jre", "A.java");
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.err, "jre has no javac; a .java file needs a whole JDK");
}

#ifndef MARKVM_SANITIZED
TEST(compiling_starts_no_other_jvm)
{
    use_own_cache();
    scratch_write("jdk/.keep", "");
    ASSERT_STATUS(COMMAND("", "ln", "-s", in_jdk("lib"), in_jdk("conf"), in_jdk("release"), "jdk"), 0);
    scratch_write("A.java", "System.out.print(6 * 7);");
    ck_assert_str_eq(MARKVM("--jdk=jdk", "A.java").out, "42");
}
#endif

TEST(a_run_is_the_same_whether_or_not_it_had_to_compile)
{
    use_own_cache();
    scratch_write("A.java", "Object o = new Object(); System.out.print(o.hashCode() + markvm.Inspect.describe(o));");
    Outcome first = MARKVM("--hashCode=4", "A.java"); /* The hash is the address. */
    ASSERT_STATUS(first, 0);
    ck_assert_str_eq(MARKVM("--hashCode=4", "A.java").out, first.out);
}

static const struct {
    const char *source, *outline;
} outlines[] = {
    {"package a . /* x */ b; import c.D; class A {} public final class B {} class C {}", "a/b/ A *B C"},
    {"// class No\n/* public class No */ @Tag(No.class) enum E { A; public class In {} }", " E"},
    {"class A { String s = \"}\\\"}\"; char c = '}', d = '\\''; } public @interface B {}", " A *B"},
    {"record R(int x) { String s() { return \"\"\"\n\"}\\\"\"\"\"\"\"; } } interface I {}", " R I"},
    {"import a.record.B; class É {}", " É"},
    {"class A { \"never closed\\", " A"},
};

LOOP_TEST(an_outline_lists_only_the_classes_at_the_top_level, COUNT_OF(outlines))
{
    Outline outline = outline_read(outlines[_i].source);
    SCOPED_TEXT(text);
    text_add(&text, text_chars(&outline.package));
    for (size_t i = 0; i < outline.classes.count; i++)
        text_printf(&text, " %s%s", outline.classes.items[i] == outline.public_class ? "*" : "",
                    outline.classes.items[i]);
    ck_assert_str_eq(text_chars(&text), outlines[_i].outline);
}
