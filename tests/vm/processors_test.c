/* Annotation processors on the class path of a source file. */
#include <stdlib.h>

#include "tests/support/command.h"
#include "vm/jdk/home.h"

#define SERVICE "lib/META-INF/services/javax.annotation.processing.Processor"
#define MAKES_G(value)                                                                \
    "try (var out = processingEnv.getFiler().createSourceFile(\"G\").openWriter()) {" \
    "  out.write(\"class G { static String x = \\\"\" + " value " + \"\\\"; }\"); }"
#define PRINTS(value) "class A { public static void main(String[] a) { System.out.print(" value "); } }"

/* In its first round it runs `body`, where `source` is the file that javac was handed. */
static void install_processor(const char *body)
{
    SCOPED_TEXT(text);
    text_printf(&text,
                "import java.nio.file.*; import java.util.*; import javax.annotation.processing.*;"
                "import javax.lang.model.*; import javax.lang.model.element.*;"
                "@SupportedAnnotationTypes(\"*\") public class P extends AbstractProcessor { boolean isDone;"
                "  public SourceVersion getSupportedSourceVersion() { return SourceVersion.latest(); }"
                "  public boolean process(Set<? extends TypeElement> a, RoundEnvironment round) {"
                "    if (isDone) return false; isDone = true;"
                "    Path source = Path.of(com.sun.source.util.Trees.instance(processingEnv).getPath("
                "      round.getRootElements().iterator().next()).getCompilationUnit().getSourceFile().toUri());"
                "    try { %s } catch (Exception e) { throw new Error(e); } return false; } }",
                body);
    scratch_write("P.java", text.chars);
    scratch_write(SERVICE, "P\n");
    text_clear(&text);
    ck_assert_msg(jdk.home != NULL || jdk_locate(NULL, &text), "%s", text_chars(&text));
    text_printf(&text, "%s/bin/javac", jdk.home);
    ASSERT_STATUS(COMMAND("", text.chars, "-proc:none", "-d", "lib", "P.java"), 0);
}

static Outcome run_source(const char *text)
{
    setenv("XDG_CACHE_HOME", scratch_folder(), true);
    scratch_write("project/src/A.java", text);
    return MARKVM("-cp", "lib", "project/src/A.java");
}

TEST(a_processor_runs_and_a_change_to_it_is_noticed)
{
    install_processor(MAKES_G("1"));
    ck_assert_str_eq(run_source(PRINTS("G.x")).out, "1");
    install_processor(MAKES_G("2"));
    ck_assert_str_eq(run_source(PRINTS("G.x")).out, "2");
}
END_TEST

TEST(a_processor_that_needs_what_markvm_lacks_still_runs)
{
    install_processor(MAKES_G("new ProcessBuilder(\"false\").start().waitFor()"));
    ck_assert_str_eq(run_source(PRINTS("G.x")).out, "1");
}
END_TEST

#ifndef MARKVM_SANITIZED
TEST(a_processor_runs_on_markvm_and_is_not_taken_from_the_current_folder)
{
    install_processor(MAKES_G("System.getProperty(\"java.vm.name\")"));
    scratch_write("META-INF/services/javax.annotation.processing.Processor", "Absent\n");
    ASSERT_CONTAINS(run_source(PRINTS("G.x")).out, "markvm");
}
END_TEST
#endif

static const char *const obstacles[] = {
    "if (isDone) throw new NoSuchFieldError();",
    "processingEnv.getMessager().printMessage(javax.tools.Diagnostic.Kind.ERROR, \"no\");",
};

LOOP_TEST(a_processor_cannot_stop_a_program_that_does_without_it, COUNT_OF(obstacles))
{
    install_processor(obstacles[_i]);
    Outcome run = run_source(PRINTS("1"));
    ck_assert_str_eq(run.out, "1");
    ASSERT_CONTAINS(run.err, "so none was used");
}

TEST(a_processor_that_cannot_be_loaded_hides_no_mistake)
{
    scratch_write(SERVICE, "Absent\n");
    ck_assert_str_eq(run_source("System.out.print(1);").out, "1");
    Outcome run = run_source(PRINTS("G.x"));
    ASSERT_STATUS(run, 1);
    ASSERT_CONTAINS(run.err, "does not work with this JDK");
    ASSERT_CONTAINS(run.err, "A.java:1: error: cannot find symbol");
}

TEST(lomboks_settings_are_found_from_the_source_upwards_and_their_changes_are_noticed)
{
    install_processor("String all = \"\"; for (Path at = source; (at = at.getParent()) != null;)"
                      "  if (Files.exists(at.resolve(\"lombok.config\")))"
                      "    all += Files.readString(at.resolve(\"lombok.config\"));" MAKES_G("all"));
    scratch_write("project/src/lombok.config", "near ");
    ck_assert_str_eq(run_source(PRINTS("G.x")).out, "near ");
    scratch_write("project/lombok.config", "far");
    ck_assert_str_eq(run_source(PRINTS("G.x")).out, "near far");
}
