// A method handle that is called often leaves no class behind, which would keep what the handle binds for ever.
import java.lang.invoke.*;
import java.lang.management.*;
import java.lang.ref.WeakReference;

public class HotHandles {
    static int length(int[] array) { return array.length; }

    static WeakReference<int[]> bindAndCall() throws Throwable {
        int[] array = new int[3];
        MethodHandle bound = MethodHandles.lookup()
                .findStatic(HotHandles.class, "length", MethodType.methodType(int.class, int[].class)).bindTo(array);
        int sum = 0;
        for (int i = 0; i < 1000; i++)
            sum += (int) bound.invokeExact();
        System.out.println(sum);
        return new WeakReference<>(array);
    }

    /** Each call makes a new handle, which the library calls once. */
    static long classesForSpreadCalls() throws Throwable {
        MethodHandle abs = MethodHandles.lookup().findStatic(Math.class, "abs", MethodType.methodType(int.class, int.class));
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        abs.invokeWithArguments(0);
        long before = classes.getTotalLoadedClassCount();
        for (int i = 0; i < 100; i++)
            abs.invokeWithArguments(i);
        return classes.getTotalLoadedClassCount() - before;
    }

    public static void main(String[] args) throws Throwable {
        WeakReference<int[]> array = bindAndCall();
        System.gc();
        System.out.println(array.get() == null);
        System.out.println(classesForSpreadCalls() < 50);
    }
}
