/* Random programs give the same checksums and stack traces however they are translated.
 * MARKVM_FIRST_SEED=N moves on to other programs. One that fails stays in its scratch folder. */
#include <stdio.h>
#include <stdlib.h>

#include "interpreter/link/loader.h"
#include "interpreter/translate/body.h"
#include "tests/support/command.h"
#include "tests/support/programs.h"
#include "tests/support/random_program.h"
#include "vm/markvm.h"

static void assert_same(Outcome run, Outcome stepped, uint64_t seed)
{
    ck_assert_msg(run.status == 0 && run.out[0] != '\0' && strstr(stepped.out, run.out) != NULL &&
                      strstr(stepped.err, run.err) != NULL,
                  "seed %llu, in %s: status %d\n%s%s\nbut in the debugger:\n%s", (unsigned long long)seed,
                  scratch_folder(), run.status, run.out, run.err, stepped.out);
}

static uint64_t write_program(int round)
{
    const char *first = getenv("MARKVM_FIRST_SEED");
    uint64_t seed = (first ? strtoull(first, NULL, 10) : 0) + (uint64_t)round;
    random_program_write(seed);
    return seed;
}

static const char *const headers[] = {"--header=compact", "--header=classic", "--header=tiny"};
static const char *const collectors[] = {"--gc=semispace", "--gc=generational"};

LOOP_TEST(optimised_code_agrees_with_one_bytecode_at_a_time, 30)
{
    static const char *const lockings[] = {"--locking=biased", "--locking=thin"};
    uint64_t seed = write_program(_i);
    Outcome stepped = MARKVM_WITH_INPUT("continue\n", "debug", "--jdk=none", "Main.j");
    assert_same(MARKVM("--jdk=none", "--trace=field", "Main.j"), stepped, seed);
    assert_same(MARKVM("--jdk=none", headers[seed % 3], lockings[seed % 2], collectors[seed / 2 % 2], "--gcStress=37",
                       "--verifyHeap", "Main.j"),
                stepped, seed);
}

/* A hash is an address here, and the other thread collects wherever this one loses its turn. */
LOOP_TEST(optimised_code_has_the_schedule_and_the_addresses_that_the_debugger_shows, 8)
{
    uint64_t seed = write_program(_i);
    SCOPED_TEXT(schedule);
    text_printf(&schedule, "--seed=%llu", (unsigned long long)seed);
#define WATCHED_RUN                                                                                                   \
    "--jdk=none", schedule.chars, headers[seed % 3], collectors[seed % 2], "--hashCode=4", "--gcStress=37", "Main.j", \
        "watch"
    Outcome stepped = MARKVM_WITH_INPUT("continue\n", "debug", WATCHED_RUN);
    assert_same(MARKVM("--verifyHeap", WATCHED_RUN), stepped, seed);
}

/* `down` calls `count`, then an intrinsic, then itself. Each round starts one frame deeper than the last. */
TEST(a_seeded_stack_overflows_at_the_same_call_whether_or_not_it_is_watched)
{
    scratch_write("Deep.j", ".class public Deep\n.super java/lang/Object\n.field static n I\n"
                            ".method static count()V\n.limit stack 2\n.limit locals 0\n"
                            "getstatic Deep/n I\niconst_1\niadd\nputstatic Deep/n I\nreturn\n.end method\n"
                            ".method static down()V\n.limit stack 4\n.limit locals 0\n"
                            "invokestatic Deep/count()V\n"
                            "dconst_1\ndconst_1\ninvokestatic java/lang/Math/sqrt(D)D\npop2\npop2\n"
                            "iconst_0\ninvokestatic Deep/count()V\ninvokestatic Deep/down()V\nreturn\n.end method\n"
                            ".method static round(I)V\n.limit stack 2\n.limit locals 2\n"
                            ".catch java/lang/StackOverflowError from Try to Caught using Caught\n"
                            "Try: invokestatic Deep/down()V\nreturn\n"
                            "Caught: pop\ngetstatic java/lang/System/out Ljava/io/PrintStream;\ngetstatic Deep/n I\n"
                            "invokevirtual java/io/PrintStream/println(I)V\niload_0\nifeq Done\n"
                            "iload_0\niconst_1\nisub\ninvokestatic Deep/round(I)V\nDone: return\n.end method\n"
                            ".method public static main([Ljava/lang/String;)V\n.limit stack 1\n.limit locals 1\n"
                            "bipush 9\ninvokestatic Deep/round(I)V\nreturn\n.end method\n");
    Outcome watched = MARKVM("--jdk=none", "--seed=1", "--races", "Deep.j");
    assert_same(MARKVM("--jdk=none", "--seed=1", "Deep.j"), watched, 1);
}

TEST(a_random_program_runs_long_enough_to_be_optimised)
{
    random_program_write(0);
    ck_assert(freopen("out", "w", stdout) && freopen("err", "w", stderr));
    ck_assert(markvm_configure(2, (char *[]){"--jdk=none", "Main.j"}));
    ck_assert_int_eq(markvm_run(), 0);
    uint32_t id = 1;
    while (class_with_id(id)->name != symbol("Main"))
        id++;
    int optimised = 0;
    for (int i = 0; i < RANDOM_LARGE_METHODS; i++) {
        SCOPED_TEXT(name);
        text_printf(&name, "m%d", RANDOM_SMALL_METHODS + i);
        optimised += class_declared_method(class_with_id(id), symbol(name.chars), NULL)->body->generation > 0;
    }
    ck_assert_int_ge(optimised, RANDOM_LARGE_METHODS * 3 / 4);
}

TEST(an_inlined_method_that_has_thrown_is_not_in_the_trace_of_a_later_exception)
{
    scratch_write(
        "Main.j",
        ".class public Main\n"
        ".method static thrower()V\naconst_null\nathrow\n.end method\n"
        ".method static holder()V\nldc \"lock\"\nmonitorenter\ninvokestatic Main/thrower()V\n" END_METHOD BEGIN_MAIN
        "sipush 5000\nistore_0\n.catch all from Call to Caught using Caught\n"
        "Call: invokestatic Main/holder()V\nreturn\n"
        "Caught: iinc 0 -1\niload_0\nifeq Last\npop\ngoto Call\nLast: athrow\n.end method\n");
    ASSERT_CONTAINS(MARKVM("Main.j").err, "java.lang.IllegalMonitorStateException\n\tat Main.holder(");
}

TEST(an_argument_that_half_of_a_long_has_overwritten_keeps_nothing_alive)
{
    scratch_write(
        "Main.j",
        ".class public Main\n"
        ".method static nextAddress(I[I)I\niconst_2\nistore_2\nlconst_0\nlstore_0\n"
        "Again: invokestatic java/lang/System/gc()V\niinc 2 -1\niload_2\nifgt Again\n"
        "iconst_0\nnewarray int\ninvokevirtual java/lang/Object/hashCode()I\nireturn\n.end method\n" BEGIN_MAIN
        "sipush 3000\nistore_0\n"
        "Call: iconst_0\nbipush 99\nnewarray int\ninvokestatic Main/nextAddress(I[I)I\n"
        "iinc 0 -1\niload_0\nifeq Last\npop\ngoto Call\n"
        "Last: getstatic java/lang/System/out Ljava/io/PrintStream;\nswap\n"
        "invokevirtual java/io/PrintStream/println(I)V\n" END_METHOD);
    Outcome stepped = MARKVM("--jdk=none", "--hashCode=4", "--trace=field", "Main.j");
    ASSERT_STATUS(stepped, 0);
    ck_assert_str_eq(MARKVM("--jdk=none", "--hashCode=4", "Main.j").out, stepped.out);
}
