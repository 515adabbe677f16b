// One race in each field that is named below, whatever the schedule, and none in any other.
// stderr: data race on RacyFields.lostUpdate
// stderr: data race on RacyFields.besidePrinting
// stderr: data race on RacyFields.besideLibrary
// stderr: data race on RacyFields.underTwoLocks
// stderr: data race on RacyFields.underReadLock
// stderr: data race on RacyFields.afterRelease
// stderr: data race on RacyFields.afterStart
// stderr: data race on RacyFields.afterOpaque
// stderr: data race on RacyFields.afterFailedSwap
// stderr: data race on RacyFields.afterOptimism
// stderr: data race on RacyFields.oneReaderOfMany
// stderr: data race on RacyFields.throughHandle
// stderr: data race on RacyFields.inPool
// stderr: data race on RacyFields.checkedTwice
// stderr: data race on RacyFields$Box.moved
// stderr: data race on RacyFields$Box.cloned
// stderr: data race on element 2 of the long[] in RacyFields.cells
// stderr: data race on element 3 of the char[] in RacyFields.copied
// stderr: data race on element 0 of the char[] in RacyFields.widened
// stderr: data race on element 9 of the short[] in RacyFields.compared
// stderr: data race on element 1 of the int[] in RacyFields.filled
// stderr: data race on element 6 of the int[] in RacyFields.hashed
// stderr: data race on element 4 of the byte[] in RacyFields.summed
// stderr: data race on element 1 of the char[] in RacyFields.wide
// stderr: data race on element 2 of the char[] in RacyFields.narrowed
import static shared.Together.*;

import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class RacyFields {
    static class Box implements Cloneable {
        int moved, cloned, flag;
        Object copy() throws Exception { return clone(); }
    }

    static class Table {
        final int[] entries = {1};
        int size = 1;
    }

    static int lostUpdate, besidePrinting, besideLibrary, underTwoLocks, underReadLock, afterRelease, afterStart, afterOpaque,
        afterFailedSwap, afterOptimism, oneReaderOfMany, throughHandle, inPool;
    static volatile boolean released;
    static Table checkedTwice;
    static final long[] cells = new long[4];
    static final char[] copied = new char[5], widened = new char[2];
    static final short[] compared = new short[20];
    static final int[] filled = new int[3], hashed = new int[7];
    static final byte[] summed = new byte[9];
    static final char[] wide = new char[3], narrowed = new char[3];

    static final java.io.PrintStream DISCARDED = new java.io.PrintStream(java.io.OutputStream.nullOutputStream());

    static void use(Object value) { }

    static void useLibrary() {
        new Exception().printStackTrace(DISCARDED);
        use(String.format("%d %s", 1, new Random().nextInt() + " " + Math.random() + new Thread().getName() + new ThreadLocal<>().get()));
    }

    static Table table() {
        if (checkedTwice == null) synchronized (Table.class) { if (checkedTwice == null) checkedTwice = new Table(); }
        return checkedTwice;
    }

    static void peek(StampedLock lock) { lock.validate(lock.tryOptimisticRead()); }

    public static void main(String[] args) throws Exception {
        thrice(() -> lostUpdate++);
        oneThenOther(() -> { besidePrinting = 1; System.out.println("a"); }, () -> { System.out.println("b"); use(besidePrinting); });
        oneThenOther(() -> { besideLibrary = 1; useLibrary(); }, () -> { useLibrary(); use(besideLibrary); });
        thrice(() -> { synchronized (new Object()) { underTwoLocks++; } });
        Lock reading = new ReentrantReadWriteLock().readLock();
        thrice(() -> { reading.lock(); Thread.sleep(100); underReadLock++; Thread.sleep(100); reading.unlock(); });
        oneThenOther(() -> { released = true; afterRelease = 1; }, () -> use(released ? afterRelease : 0));
        Thread early = start(() -> use(afterStart));
        afterStart = 1;
        early.join();

        Box box = new Box();
        VarHandle flag = MethodHandles.lookup().findVarHandle(Box.class, "flag", int.class);
        VarHandle plain = MethodHandles.lookup().findStaticVarHandle(RacyFields.class, "throughHandle", int.class);
        oneThenOther(() -> { afterOpaque = 1; flag.setOpaque(box, 1); }, () -> use((int) flag.getOpaque(box) + afterOpaque));
        oneThenOther(() -> { afterFailedSwap = 1; flag.compareAndSet(box, 7, 8); }, () -> use((int) flag.getVolatile(box) + afterFailedSwap));
        run(() -> plain.set(1), () -> use(throughHandle));
        StampedLock stamped = new StampedLock();
        oneThenOther(() -> afterOptimism = 1, () -> { peek(stamped); use(afterOptimism); });

        Thread forgotten = start(() -> use(oneReaderOfMany));
        Thread.sleep(100);
        for (int i = 0; i < 12; i++) thrice(() -> use(oneReaderOfMany));
        oneReaderOfMany = 1;
        forgotten.join();

        ExecutorService pool = Executors.newFixedThreadPool(1);
        Future<?> task = pool.submit(() -> inPool = 1);
        use(inPool);
        task.get();
        pool.shutdown();

        oneThenOther(() -> table(), () -> use(table().entries[0] + table().size));
        oneThenOther(() -> { box.moved = 1; System.gc(); }, () -> { System.gc(); box.moved = 2; });
        run(() -> box.cloned = 1, () -> box.copy());
        run(() -> cells[1] = cells[2] = 1, () -> cells[2] = cells[3] = 2);
        run(() -> System.arraycopy(new char[4], 0, copied, 0, 4), () -> use(copied[3] + copied[4]));
        run(() -> Arrays.fill(filled, 1, 3, 7), () -> use(filled[0] + filled[1]));
        run(() -> "ab".getChars(0, 2, widened, 0), () -> use(widened[0]));
        oneThenOther(() -> Arrays.equals(compared, new short[20]), () -> compared[9] = 1);
        oneThenOther(() -> Arrays.hashCode(hashed), () -> hashed[6] = 1);
        oneThenOther(() -> new java.util.zip.CRC32C().update(summed, 2, 3), () -> summed[1] = summed[4] = summed[5] = 1);
        run(() -> "\u03b1\u03b2".getChars(1, 2, wide, 1), () -> use(wide[0] + wide[1] + wide[2]));
        oneThenOther(() -> new String(narrowed, 2, 1), () -> narrowed[1] = narrowed[2] = 'a');
    }
}
