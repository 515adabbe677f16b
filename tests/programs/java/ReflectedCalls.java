import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Method.invoke with each kind of method, argument and failure. */
public class ReflectedCalls {
    interface Named { default String name() { return "default"; } }

    static class Base implements Named {
        private String secret() { return "base"; }
        String open() { return "base"; }
        static double sum(byte b, char c, long j, float f, double d) { return b + c + j + f + d; }
        static long widen(long number) { return number; }
        static void take(Named named, boolean flag) {}
        static int count(String... words) { return words.length; }
        static Object cast(Object thing) { return (String) thing; }
        static int descend(Method self, int depth) throws Exception { return depth == 0 ? 0 : 1 + (int) self.invoke(null, self, depth - 1); }
    }

    static class Heir extends Base {
        private String secret() { return "heir"; }
        String open() { return "heir"; }
    }

    static Method find(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods())
            if (method.getName().equals(name))
                return method;
        throw new AssertionError(name);
    }

    static void call(Method method, Object receiver, Object... arguments) throws Exception {
        try {
            System.out.println(method.getName() + ": " + method.invoke(receiver, arguments));
        } catch (InvocationTargetException e) {
            System.out.println(method.getName() + " threw " + e.getCause().getClass().getName());
        } catch (IllegalArgumentException e) {
            // Since 21 a null that cannot be unboxed is reported with its cause.
            boolean isNull = e.getMessage() == null || e.getCause() instanceof NullPointerException;
            System.out.println(method.getName() + " refuses " + (isNull ? "null" : e.getMessage()));
        }
    }

    public static void main(String[] unused) throws Exception {
        call(find(Base.class, "secret"), new Heir());
        call(find(Base.class, "open"), new Heir());
        call(find(Named.class, "name"), new Heir(), (Object[]) null);
        Method sum = find(Base.class, "sum"), widen = find(Base.class, "widen"), take = find(Base.class, "take");
        call(sum, "ignored", (byte) -1, 'a', 1 << 20, 2L, 0.5f);
        call(sum, null, (byte) -1, 'a', 1, 2.0, 0.5);
        for (Object argument : new Object[] {'a', (short) -2, 1L << 40, 1.0f, true, "text", null})
            call(widen, null, argument);
        call(take, null, null, true);
        call(take, null, "not named", true);
        call(take, null, new Heir(), 1);
        call(find(Base.class, "count"), null, (Object) new String[] {"a", "b"});
        call(find(Base.class, "count"), null, "a");
        call(find(Base.class, "cast"), null, 1);
        call(Class.class.getMethod("forName", String.class), null, "ReflectedCalls$Heir"); // It asks who called it.
        Method descend = find(Base.class, "descend");
        call(descend, null, descend, 300);
    }
}
