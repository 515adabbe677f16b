import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** A mocking tool replaces a static final. Warm code may keep the old object, but must not mistake the new one for it. */
public class ForcedFinal {
    static class Service {
        String name() { return "none"; }
    }

    static class Real extends Service {
        String name = "real";
        @Override String name() { return name; }
    }

    static class Mock extends Service {
        @Override String name() { return "mock"; }
    }

    static final Service SERVICE = new Real();

    static String ask() { return SERVICE.name(); }

    public static void main(String[] args) throws Exception {
        Field theUnsafe = Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        Unsafe unsafe = (Unsafe) theUnsafe.get(null);
        Field field = ForcedFinal.class.getDeclaredField("SERVICE");
        for (int i = 0; i < 20_000; i++)
            ask();
        unsafe.putObject(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), new Mock());
        String name = ask();
        System.out.println(name == "real" || name == "mock");
    }
}
