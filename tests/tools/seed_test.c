/* --seed: the same run every time, whatever is watching. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/programs.h"
#include "tests/support/threaded.h"

#define PRINT_HASH PRINT(NEW_INSTANCE("java/lang/Object") "identityhashcode\n", "I")
#define PRINT_ADDRESS PRINT(LOAD("a") "invokestatic markvm/Inspect/address(Ljava/lang/Object;)J\n", "J")
#define PRINT_TIME PRINT("invokestatic java/lang/System/nanoTime()J\n", "J")
#define BUSY FIFTY_TIMES(INCREMENT LOCKED("a", PRINT_HASH) COLLECT PRINT_ADDRESS) PRINT_TIME

static const char *const headers[] = {"--header=compact", "--header=classic", "--header=classic32", "--header=tiny"};
static const char *const watchers[] = {"--stats", "--record=run.jsonl", "--report=run.html", "--verifyHeap"};

static Outcome run_with_seed(int seed)
{
    SCOPED_TEXT(option);
    text_printf(&option, "--seed=%d", seed);
    return MARKVM(option.chars, "Pair.j");
}

/* The statistics follow the trace. */
static void assert_repeats(const char *option, const char *program)
{
    Outcome plain = MARKVM(option, "--seed=7", program), traced = MARKVM(option, "--seed=7", "--trace", program);
    ASSERT_STATUS(plain, 0);
    ASSERT_CONTAINS(traced.err, "inflated");
    ck_assert_str_eq(traced.out, plain.out);
    for (size_t i = 0; i < COUNT_OF(watchers); i++) {
        Outcome watched = MARKVM(option, "--seed=7", "--trace", watchers[i], program);
        ck_assert_str_eq(watched.out, plain.out);
        ck_assert_msg(strncmp(watched.err, traced.err, strlen(traced.err)) == 0, "%s changed the trace", watchers[i]);
    }
    ck_assert_str_eq(MARKVM(option, "--seed=7", "--trace=bytecode,hold,new,move,thread", program).out, plain.out);
    ASSERT_CONTAINS(MARKVM_WITH_INPUT("heap\ncontinue\n", "debug", option, "--seed=7", program).out, plain.out);
    ck_assert_str_ne(MARKVM(option, "--seed=8", program).out, plain.out);
}

LOOP_TEST(a_seed_gives_one_output_and_one_trace_on_the_core, COUNT_OF(headers))
{
    write_pair(BUSY, BUSY);
    assert_repeats(headers[_i], "Pair.j");
}
END_TEST

/* Busy.java also sleeps for two days. */
TEST(a_seed_gives_one_output_and_one_trace_on_the_jdk)
{
    write_busy_java();
    assert_repeats("--header=compact", "Busy.java");
}
END_TEST

/* The debugger runs one bytecode at a time. Without it these loops are optimised, and their calls inlined. */
LOOP_TEST(optimised_code_has_the_same_schedule_time_and_addresses, 3)
{
    scratch_write(
        "Warm.java",
        "public class Warm extends Thread {\n"
        "  static long order; static final Object[] kept = new Object[7];\n"
        "  static Object pair(Object a) { Object b = new int[3]; return new Object[] {b, a}; }\n"
        "  static void note(long x) { order = order * 31 + x; }\n"
        "  public void run() {\n"
        "    for (int i = 0; i < 30000; i++) {\n"
        "      Object mine = new Object(), both = pair(new long[i % 40]);\n"
        "      try { kept[i % 500 == 0 ? 7 : i % 7] = both; note(1); } catch (RuntimeException e) { note(2); }\n"
        "      note(\"text\".charAt(i % 4) + Math.max(i, 9) + Long.bitCount(order));\n"
        "      if (i % 3 == 0) synchronized (kept) { note(mine.hashCode() + both.hashCode()); }\n"
        "      if (i % 4000 == 0) System.gc();\n"
        "  } }\n"
        "  public static void main(String[] a) throws Exception {\n"
        "    Warm other = new Warm(); other.start(); new Warm().run(); other.join();\n"
        "    System.out.println(order + \" at \" + System.nanoTime());\n"
        "} }\n");
    SCOPED_TEXT(seed);
    text_printf(&seed, "--seed=%d", _i);
    Outcome plain = MARKVM(seed.chars, "-Xmx8m", "Warm.java");
    ASSERT_CONTAINS(plain.out, " at ");
    ASSERT_CONTAINS(MARKVM_WITH_INPUT("continue\n", "debug", seed.chars, "-Xmx8m", "Warm.java").out, plain.out);
}
END_TEST

TEST(a_static_final_that_is_set_by_force_reads_as_in_the_debugger)
{
    scratch_write("Forced.java",
                  "public class Forced {\n"
                  "  static final int LIMIT = Integer.parseInt(\"1\");\n"
                  "  static int limit() { return LIMIT; }\n"
                  "  public static void main(String[] a) throws Exception {\n"
                  "    var one = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\"); one.setAccessible(true);\n"
                  "    var unsafe = (sun.misc.Unsafe) one.get(null);\n"
                  "    var field = Forced.class.getDeclaredField(\"LIMIT\");\n"
                  "    for (int i = 0; i < 20000; i++) limit();\n"
                  "    unsafe.putInt(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), 2);\n"
                  "    System.out.println(\"limit \" + limit());\n"
                  "} }\n");
    ASSERT_CONTAINS(MARKVM_WITH_INPUT("continue\n", "debug", "--seed=1", "Forced.java").out, "limit 2\n");
    ck_assert_str_eq(MARKVM("--seed=1", "Forced.java").out, "limit 2\n");
}
END_TEST

TEST(an_unlocked_increment_loses_updates_under_some_seeds_and_a_locked_one_never)
{
    enum { SEEDS = 40 };
    int losses = 0;
    write_pair(FIFTY_TIMES(INCREMENT), FIFTY_TIMES(INCREMENT));
    for (int seed = 1; seed <= SEEDS; seed++) {
        Outcome run = run_with_seed(seed);
        ASSERT_STATUS(run, 0);
        losses += strtol(run.out, NULL, 10) < 100;
    }
    ck_assert_int_gt(losses, 0);
    ck_assert_int_lt(losses, SEEDS);
    write_pair(FIFTY_TIMES(LOCKED("a", INCREMENT)), FIFTY_TIMES(LOCKED("a", INCREMENT)));
    for (int seed = 1; seed <= SEEDS; seed++)
        ck_assert_str_eq(run_with_seed(seed).out, "100\n");
}
END_TEST

TEST(sleepers_wake_in_order_on_a_clock_that_skips_a_year)
{
#define SLEEP(millis) "ldc2_w " millis "\ninvokestatic java/lang/Thread/sleep(J)V\n"
    write_pair(SLEEP("31536000000") PRINT_TIME, SLEEP("31535999999") SAY("early"));
    Outcome run = run_with_seed(1);
    ASSERT_STATUS(run, 0);
    ASSERT_CONTAINS(run.out, "early\n31536000000");
}
END_TEST

/* Main reads from a pipe in C, and only the other thread writes to it. */
TEST(a_c_call_that_waits_for_another_thread_lets_it_run_and_says_so)
{
    use_scratch_cache();
    scratch_write("Piped.java", "public class Piped {\n"
                                "    static native int pipe(int[] ends);\n"
                                "    static native long read(int end, byte[] into, long count);\n"
                                "    static native long write(int end, String text, long count);\n"
                                "    public static void main(String[] args) {\n"
                                "        int[] ends = new int[2];\n"
                                "        pipe(ends);\n"
                                "        new Thread(() -> {\n"
                                "            try { Thread.sleep(50); } catch (InterruptedException e) {}\n"
                                "            System.gc();\n"
                                "            write(ends[1], \"abc\", 3);\n"
                                "        }).start();\n"
                                "        System.out.println(read(ends[0], new byte[8], 8));\n"
                                "    }\n"
                                "}\n");
    Outcome run = MARKVM("--seed=1", "--nativeLib=libc.so.6", "Piped.java");
    ck_assert_str_eq(run.out, "3\n");
    ASSERT_CONTAINS(run.err, "the seed may not repeat this run");
}
END_TEST

/* Its stdin stays open and silent. Once it has said "ready", the shell runs `then`, where $! is the VM. */
static Outcome run_with_silent_input(const char *statements, const char *then)
{
    SCOPED_TEXT(source);
    SCOPED_TEXT(script);
    text_printf(&source, "class Main { public static void main(String[] args) throws Exception { %s } }", statements);
    use_scratch_cache();
    scratch_write("Main.java", source.chars);
    text_printf(&script,
                "mkfifo in out; exec 3<>in; \"$0\" --seed=1 Main.java <in >out & "
                "exec 4<out; read ready <&4; %s; cat <&4; wait $!",
                then);
    return COMMAND("", "sh", "-c", script.chars, MARKVM_COMMAND);
}

#define READY_AND_READ "System.out.println(\"ready\"); System.out.println(System.in.read());"

TEST(a_thread_may_prompt_for_the_input_that_another_is_reading)
{
    Outcome run =
        run_with_silent_input("new Thread(() -> { java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);"
                              "System.out.println(\"ready\"); }).start(); System.out.println(System.in.read());",
                              "echo A >&3");
    ck_assert_str_eq(run.out, "65\n");
}
END_TEST

TEST(late_input_that_holds_nobody_up_changes_nothing)
{
    const char *timed = READY_AND_READ "System.out.println(System.nanoTime());";
    Outcome prompt = run_with_silent_input(timed, "echo A >&3");
    ASSERT_CONTAINS(prompt.out, "65\n");
    COMMAND("", "rm", "in", "out");
    Outcome late = run_with_silent_input(timed, "sleep 1.5; echo A >&3");
    ck_assert_str_eq(late.out, prompt.out);
    ck_assert_str_eq(late.err, "");
}
END_TEST

TEST(a_signal_ends_a_run_that_waits_for_input)
{
    Outcome run = run_with_silent_input(READY_AND_READ, "sleep 0.3; kill $!");
    ASSERT_STATUS(run, 143);
    ck_assert_str_eq(run.err, "");
}
END_TEST
