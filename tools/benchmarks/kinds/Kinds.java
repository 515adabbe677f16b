import java.util.List;
import java.util.Locale;

/**
 * Times kinds of library work inside the VM, for `tools/bench kinds`.
 *
 * With no argument it lists the groups. `Kinds GROUP` runs one group, and `Kinds GROUP.KIND` one kind of it. Each kind
 * prints a line with its name, its checksum, and the nanoseconds that one round takes.
 */
public class Kinds {
    /** The group "Text" is the class TextKinds. */
    static final List<String> GROUPS = List.of(
        "Text", "Coding", "Math", "Number", "Array", "Buffer", "Collection", "Reflection", "Dynamic", "Exception", "Thread"
    );

    static final int CHECKED_ROUNDS = 3, TOUCHED_BYTES = 160 << 20;
    static final long WARM_UP_NANOS = 15_000_000, TIMED_NANOS = 20_000_000, BATCH_NANOS = 2_000_000;

    /** Keeps a compiler from dropping work whose result nobody uses. */
    static volatile long sink;
    static volatile Object garbage;

    public static void main(String[] arguments) throws Throwable {
        if (arguments.length == 0) {
            GROUPS.forEach(System.out::println);
            if (Runtime.version().feature() >= 21)
                System.out.println("Pattern");
            return;
        }
        String[] wanted = arguments[0].split("\\.", 2);
        Group group = (Group) Class.forName(wanted[0] + "Kinds").getDeclaredConstructor().newInstance();
        group.define();
        touchHeap();
        for (var kind : group.kinds.entrySet()) {
            if (wanted.length == 2 && !wanted[1].equals(kind.getKey()))
                continue;
            long checksum = run(kind.getValue(), CHECKED_ROUNDS);
            System.out.printf(Locale.ROOT, "%s.%s %x %.1f%n", wanted[0], kind.getKey(), checksum, time(kind.getValue()));
        }
    }

    /** The first use of a page of memory is slow on any VM, and would be charged to whichever kind came to it. */
    static void touchHeap() {
        for (int i = 0; i < TOUCHED_BYTES / 4096; i++)
            garbage = new byte[4096];
    }

    static long run(Group.Work work, int rounds) throws Throwable {
        long checksum = 0;
        for (int round = 0; round < rounds; round++)
            checksum = checksum * 31 + work.run(round);
        return checksum;
    }

    static long nanosFor(Group.Work work, int rounds) throws Throwable {
        long start = System.nanoTime();
        sink = run(work, rounds);
        return System.nanoTime() - start;
    }

    /** The warm-up also finds how many rounds fill a batch. The quickest batch counts, for noise only adds time. */
    static double time(Group.Work work) throws Throwable {
        int rounds = 1;
        for (long spent = 0; spent < WARM_UP_NANOS;) {
            long nanos = nanosFor(work, rounds);
            spent += nanos;
            if (nanos < BATCH_NANOS)
                rounds *= 2;
        }
        long least = Long.MAX_VALUE;
        for (long spent = 0; spent < TIMED_NANOS;) {
            long nanos = nanosFor(work, rounds);
            spent += nanos;
            least = Math.min(least, nanos);
        }
        return (double) least / rounds;
    }
}
