import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntSupplier;

/** Each case is run until it is optimised, and then given what the optimiser's short cut must not get wrong. */
public class WarmShortCuts {
    static final int WARM = 20_000;

    static class Shape {
        int size = 3;
        final int size() { return size; }
        int sides() { return 0; }
    }

    static class Square extends Shape {
        @Override int sides() { return 4; }
    }

    static final class Triangle extends Shape {
        @Override int sides() { return 3; }
    }

    static int sizeOf(Shape shape) { return shape.size(); }

    static int sidesTwice(Object any) {
        Shape shape = (Shape) any;
        return shape.sides() * 10 + shape.sides() + (any instanceof Square ? 100 : 0);
    }

    static Shape either(boolean square) { return square ? new Square() : new Triangle(); }

    static Shape maybe(int i) { return i < 0 ? null : new Square(); }

    static int afterFailedCast(Object any) {
        Shape kept = new Triangle();
        try {
            kept = (Shape) any;
        } catch (ClassCastException e) {
            return kept.sides();
        }
        return -1;
    }

    static double overwritten(double x, double[] values, int i) {
        double y = 0;
        try {
            y = x * x;
            y = values[i] + y;
        } catch (ArrayIndexOutOfBoundsException e) {
            return -y;
        }
        return y;
    }

    static int[] quotients(int x) {
        return new int[] {x / 2, x % 2, x / 3, x % 3, x / 7, x % 7, x / 10, x % 10, x / 641, x % 641, x / 1024, x % 1024,
            x / 1_000_000_007, x % 1_000_000_007, x / 0x40000001, x % 0x40000001, x / 0x7fffffff, x % 0x7fffffff,
            x / 1, x % 1, x / -1, x % -1, x / -5, x % -5, x / 0x80000000, x % 0x80000000};
    }

    static final int[] DIVISORS = {2, 3, 7, 10, 641, 1024, 1_000_000_007, 0x40000001, 0x7fffffff, 1, -1, -5, 0x80000000};

    static int wrongQuotients(int x) {
        int[] found = quotients(x);
        int wrong = 0;
        for (int i = 0; i < DIVISORS.length; i++)
            wrong += found[2 * i] == x / DIVISORS[i] && found[2 * i + 1] == x % DIVISORS[i] ? 0 : 1;
        return wrong;
    }

    static long mix(long x, int shift, double scale) { return (x << -shift) + (long) (scale * shift) + shift / (shift - 7); }

    static long bits(long x) {
        int low = (int) x;
        return Long.bitCount(x) + 3L * Integer.bitCount(low) + 5L * Long.numberOfLeadingZeros(x)
            + 7L * Long.numberOfTrailingZeros(x) + Long.reverseBytes(x) + Integer.reverseBytes(low);
    }

    static long throughBuffer(ByteBuffer buffer, int at, long x) {
        buffer.putLong(at, x).putInt(at + 8, (int) x).putShort(at + 12, (short) x).putChar(at + 14, (char) x).put(at + 16, (byte) x);
        return buffer.getLong(at + 1) + buffer.getInt(at + 7) + buffer.getShort(at + 12) + buffer.getChar(at + 14) + buffer.get(at + 16);
    }

    static int kinds(Object any) { return (Square.class.isInstance(any) ? 1 : 0) + (int.class.isInstance(any) ? 2 : 0); }

    static void say(int i) { System.out.print(i < WARM ? "" : "to the new stream"); }

    static String outcome(IntSupplier attempt) {
        try {
            return "" + attempt.getAsInt();
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName() + " in " + e.getStackTrace()[0].getMethodName()
                + (e instanceof NullPointerException ? ": " + e.getMessage().replaceAll(" because.*", "") : "");
        }
    }

    public static void main(String[] args) {
        long sum = 0, seed = 1, wrong = 0;
        ByteBuffer[] buffers = {ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32).order(ByteOrder.LITTLE_ENDIAN)};
        StringBuilder wide = new StringBuilder("\u03b1\u03b2\u03b3");
        for (int i = 0; i < WARM; i++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            sum += sizeOf(new Shape()) + sidesTwice(new Square()) + either(i % 3 == 0).sides() + maybe(i).sides();
            sum += afterFailedCast(new Shape()) + (long) overwritten(i, new double[1], 0) + mix(i, 9, 0.5);
            sum = sum * 31 + bits(seed >>> i % 64 << i % 5) + throughBuffer(buffers[i % 2], i % 13, seed);
            wide.setCharAt(i % 3, (char) (0x8000 + i));
            sum += wide.charAt((i + 1) % 3);
            wrong += wrongQuotients((int) (seed >> 32));
            sum += kinds(either(i % 5 == 0));
            say(i);
        }
        for (int divisor : DIVISORS)
            for (int near = -1; near <= 1; near++)
                for (int x : new int[] {0, divisor, -divisor, Integer.MIN_VALUE, Integer.MAX_VALUE / divisor * divisor})
                    wrong += wrongQuotients(x + near);
        System.out.println(sum + ", with " + wrong + " wrong quotients");
        System.out.println(outcome(() -> sizeOf(null)));
        System.out.println(outcome(() -> sidesTwice(new Triangle())));
        System.out.println(outcome(() -> sidesTwice(null)));
        System.out.println(outcome(() -> sidesTwice("no shape")));
        System.out.println(outcome(() -> maybe(-1).sides()));
        System.out.println(outcome(() -> (int) mix(1, 7, 0.5)));
        System.out.println(afterFailedCast("no shape") + " " + overwritten(3, new double[0], 0) + " " + bits(0));
        System.out.println(kinds(null) + " " + kinds(new Square() {}) + " " + kinds(1));

        PrintStream out = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true) {
            @Override public void print(String text) { super.print(text.toUpperCase()); }
        });
        say(WARM);
        out.println(bytes);
    }
}
