import static java.lang.invoke.MethodHandles.byteArrayViewVarHandle;

import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** VarHandles that view a byte[] as wider numbers, in both orders and at each edge. */
public class ByteViews {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] arguments) {
        for (ByteOrder order : new ByteOrder[] {ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN}) {
            VarHandle shorts = byteArrayViewVarHandle(short[].class, order), chars = byteArrayViewVarHandle(char[].class, order);
            VarHandle ints = byteArrayViewVarHandle(int[].class, order), longs = byteArrayViewVarHandle(long[].class, order);
            VarHandle floats = byteArrayViewVarHandle(float[].class, order), doubles = byteArrayViewVarHandle(double[].class, order);
            byte[] bytes = {1, -2, -3, 4, -5, 6, 7, -8, -9};
            System.out.println((short) shorts.get(bytes, 1) + " " + (int) (char) chars.get(bytes, 7) + " " + (int) ints.get(bytes, 5) + " "
                + (long) longs.get(bytes, 1) + " " + Float.floatToRawIntBits((float) floats.get(bytes, 1)) + " "
                + Double.doubleToRawLongBits((double) doubles.get(bytes, 0)) + " " + (long) ints.get(bytes, 1));
            byte[] written = new byte[29];
            doubles.set(written, 21, -0.1);
            longs.set(written, 13, 0x8877665544332211L);
            floats.set(written, 9, 1.1f);
            ints.set(written, 5, -0x01020304);
            chars.set(written, 3, '\ufedc');
            shorts.set(written, 1, (short) -2);
            System.out.println(Arrays.toString(written));
            for (int index : new int[] {-1, 6, Integer.MAX_VALUE})
                show(() -> (int) ints.get(bytes, index));
            show(() -> { longs.set(bytes, 2, 0L); return "set"; });
            show(() -> (int) ints.get((byte[]) null, 0));
            show(() -> (int) ints.get((Object) new int[9], 0));
            show(() -> (int) ints.withInvokeExactBehavior().get((Object) bytes, 0));
        }
    }
}
