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
    ck_assert_msg(run.status == 0 && strcmp(run.out, stepped.out) == 0 && strcmp(run.err, stepped.err) == 0,
                  "seed %llu, in %s: status %d\n%s%s", (unsigned long long)seed, scratch_folder(), run.status, run.out,
                  run.err);
}

LOOP_TEST(optimised_code_agrees_with_one_bytecode_at_a_time, 30)
{
    static const char *const headers[] = {"--header=compact", "--header=classic", "--header=tiny"};
    static const char *const lockings[] = {"--locking=biased", "--locking=thin"};
    const char *first = getenv("MARKVM_FIRST_SEED");
    uint64_t seed = (first ? strtoull(first, NULL, 10) : 0) + (uint64_t)_i;
    random_program_write(seed);
    Outcome stepped = MARKVM("--jdk=none", "--trace=field", "Main.j");
    ASSERT_STATUS(stepped, 0);
    assert_same(MARKVM("--jdk=none", headers[seed % 3], lockings[seed % 2], "--gcStress=37", "--verifyHeap", "Main.j"),
                stepped, seed);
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
