import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** Method handles, VarHandles, and what javac compiles to invokedynamic: records, lambdas and concatenation. */
class DynamicKinds extends Group {
    record Point(int x, int y) {}

    record Person(String name, long id, double height, Point home) {}

    static final MethodHandle ADD;
    static final VarHandle COUNT, ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);

    static {
        try {
            ADD = MethodHandles.lookup().findStatic(DynamicKinds.class, "add", methodType(int.class, int.class, int.class));
            COUNT = MethodHandles.lookup().findVarHandle(DynamicKinds.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    int count;

    static int add(int a, int b) { return a + b; }

    void define() throws Throwable {
        handles();
        variables();
        records();
        kind("lambda-capturing", round -> {
            IntSupplier[] held = {() -> round + 1};
            return held[0].getAsInt();
        });
        Function<String, Integer> length = String::length;
        Function<String, Integer> composed = length.andThen(n -> n + 1).compose(String::trim);
        kind("lambda-composed", round -> composed.apply("text"));
        kind("concatenation", round -> ("round " + round + " of " + 2L * round + '.').length());
        TimeUnit[] units = TimeUnit.values();
        kind("switch-enum", round -> switch (units[round % units.length]) {
            case SECONDS -> 1;
            case MINUTES -> 60;
            default -> 0;
        });
        kind("enum-valueOf", round -> TimeUnit.valueOf("HOURS").ordinal());
    }

    void handles() throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle length = lookup.findVirtual(String.class, "length", methodType(int.class));
        MethodHandle combined = MethodHandles.filterArguments(MethodHandles.insertArguments(ADD, 0, 5), 0, length);
        kind("invokeExact", round -> (int) ADD.invokeExact(round, 1));
        kind("invokeExact-virtual", round -> (int) length.invokeExact("text"));
        kind("invokeExact-combined", round -> (int) combined.invokeExact("text"));
        kind("invoke-converting", round -> (Integer) ADD.invoke((Object) round, (Object) 1));
        kind("invokeWithArguments", round -> (int) ADD.invokeWithArguments(round, 1));
        kind("bindTo", round -> (int) length.bindTo("text").invokeExact());
        kind("findVirtual", round -> lookup.findVirtual(String.class, "length", methodType(int.class)).type().parameterCount());
    }

    void variables() {
        int[] numbers = new int[8];
        VarHandle bytes = MethodHandles.byteArrayViewVarHandle(int[].class, java.nio.ByteOrder.BIG_ENDIAN);
        byte[] data = {1, 2, 3, 4, 5, 6, 7, 8};
        kind("VarHandle-field", round -> {
            COUNT.setRelease(this, round);
            return COUNT.compareAndSet(this, round, 1) ? (int) COUNT.getAcquire(this) : 0;
        });
        kind("VarHandle-element", round -> {
            ELEMENT.set(numbers, round & 7, round);
            return (int) ELEMENT.getAndAdd(numbers, round & 7, 1);
        });
        kind("VarHandle-byte-view", round -> (int) bytes.get(data, round & 3));
    }

    void records() {
        Point point = new Point(3, 4), samePoint = new Point(3, 4);
        Person person = new Person("Ada", 36, 1.65, point), samePerson = new Person("Ada", 36, 1.65, samePoint);
        kind("record-hashCode", round -> point.hashCode() + person.hashCode());
        kind("record-equals", round -> point.equals(samePoint) && person.equals(samePerson) ? 1 : 0);
        kind("record-toString", round -> person.toString().length());
    }
}
