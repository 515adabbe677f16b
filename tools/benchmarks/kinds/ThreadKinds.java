import java.lang.ref.WeakReference;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Threads, atomics, locks, queues, executors and weak references. */
class ThreadKinds extends Group {
    static final int STEPS = 100;
    volatile long counter;

    /** For work that is too quick to be a round by itself. */
    void repeated(String name, Work step) {
        kind(name, round -> {
            long sum = 0;
            for (int i = 0; i < STEPS; i++)
                sum += step.run(i);
            return sum;
        });
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    }

    void define() {
        threads();
        atomics();
        locks();
        queue("ArrayBlockingQueue", new ArrayBlockingQueue<>(16), new ArrayBlockingQueue<>(16));
        queue("LinkedBlockingQueue", new LinkedBlockingQueue<>(), new LinkedBlockingQueue<>());
        ExecutorService pool = Executors.newFixedThreadPool(2, ThreadKinds::daemon);
        kind("executor", round -> pool.submit(() -> round).get());
        kind("CompletableFuture", round -> CompletableFuture.supplyAsync(() -> round, pool).thenApply(n -> n + 1).join());
        references();
    }

    void threads() {
        kind("start-join", round -> {
            Thread thread = daemon(() -> {});
            thread.start();
            thread.join();
            return round;
        });
        repeated("getState", step -> Thread.currentThread().getState().ordinal());
        repeated("holdsLock", step -> Thread.holdsLock(this) ? 1 : 0);
        repeated("interrupt", step -> {
            Thread.currentThread().interrupt();
            return Thread.interrupted() ? 1 : 0;
        });
        repeated("unpark-park", step -> {
            LockSupport.unpark(Thread.currentThread());
            LockSupport.park();
            return step;
        });
        ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 7);
        repeated("ThreadLocal-get", step -> local.get());
        repeated("ThreadLocal-set", step -> {
            local.set(step);
            return step;
        });
    }

    void atomics() {
        kind("volatile-counter", round -> {
            for (int i = 0; i < STEPS; i++)
                counter++;
            return counter;
        });
        AtomicInteger integer = new AtomicInteger();
        AtomicLong wide = new AtomicLong();
        AtomicReference<Object> reference = new AtomicReference<>();
        LongAdder adder = new LongAdder();
        repeated("AtomicInteger", step -> integer.incrementAndGet());
        repeated("AtomicLong", step -> wide.accumulateAndGet(step, Long::sum));
        repeated("AtomicReference", step -> reference.compareAndSet(reference.get(), this) ? 1 : 0);
        repeated("LongAdder", step -> {
            adder.increment();
            return step;
        });
    }

    void lock(String name, Lock lock) {
        repeated(name, step -> {
            lock.lock();
            lock.unlock();
            return step;
        });
    }

    void locks() {
        lock("ReentrantLock", new ReentrantLock());
        lock("read-lock", new ReentrantReadWriteLock().readLock());
        Semaphore semaphore = new Semaphore(1);
        repeated("Semaphore", step -> {
            semaphore.acquire();
            semaphore.release();
            return step;
        });
        repeated("notifyAll", step -> {
            synchronized (this) {
                notifyAll();
            }
            return step;
        });
    }

    /** Another thread takes a round's numbers, and answers with their sum. */
    void queue(String name, BlockingQueue<Integer> numbers, BlockingQueue<Integer> sums) {
        daemon(() -> {
            try {
                while (true) {
                    int sum = 0;
                    for (int i = 0; i < STEPS; i++)
                        sum += numbers.take();
                    sums.put(sum);
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }).start();
        kind(name, round -> {
            for (int i = 0; i < STEPS; i++)
                numbers.put(i);
            return sums.take();
        });
    }

    void references() {
        WeakReference<Object> weak = new WeakReference<>(this);
        WeakHashMap<Integer, Integer> map = new WeakHashMap<>();
        repeated("WeakReference-get", step -> weak.get() == this && weak.refersTo(this) ? 1 : 0);
        repeated("WeakReference-new", step -> new WeakReference<>(this).get() == this ? 1 : 0);
        repeated("WeakHashMap", step -> map.merge(step, 1, (old, one) -> one));
    }
}
