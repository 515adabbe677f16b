import java.lang.reflect.Field;
import java.util.concurrent.Callable;

/** Field.get and Field.set with each type, and in each way that they can fail. */
public class ReflectedFields {
    static class Base {
        boolean z; byte b; char c; short s; int i; volatile long j; float f; double d;
        CharSequence text;
        final int fixed = Integer.parseInt("1");
        static long total = -1;
        static volatile Object shared;
        static final String NAME = new String("name");
    }

    static class Heir extends Base {}

    static void show(String what, Callable<Object> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Exception e) {
            System.out.println(what + ": " + e.getClass().getName());
        }
    }

    static Object change(Object object, String name, Object value) throws Exception {
        Field field = Base.class.getDeclaredField(name);
        field.set(object, value);
        System.gc(); // The field must keep a new value alive.
        return field.get(object);
    }

    public static void main(String[] arguments) throws Exception {
        Heir heir = new Heir();
        Object[][] changes = {{"z", true}, {"b", (byte) -2}, {"c", '\uffff'}, {"s", (short) -3}, {"i", '\ufffe'},
            {"j", Long.MIN_VALUE}, {"f", 1.5f}, {"d", -4}, {"total", 1L << 40}, {"text", null}, {"text", 5}, {"i", 5L},
            {"i", null}, {"fixed", 2}, {"NAME", "other"}};
        for (Object[] change : changes)
            show(change[0].toString(), () -> {
                Object now = change(heir, (String) change[0], change[1]);
                return now instanceof Character c ? (Object) (int) c : now;
            });
        show("new text", () -> change(heir, "text", new StringBuilder("built")));
        show("static, through a stranger", () -> change("stranger", "shared", new StringBuilder("shared")));
        System.out.println(heir.z + " " + heir.b + " " + (int) heir.c + " " + heir.s + " " + heir.i + " " + heir.j + " " + heir.f
            + " " + heir.d + " " + heir.text + " " + heir.fixed + " " + Base.total + " " + Base.shared + " " + Base.NAME);
        Field number = Base.class.getDeclaredField("i"), fixed = Base.class.getDeclaredField("fixed");
        for (Object wrong : new Object[] {null, "stranger"}) {
            show("get from " + wrong, () -> number.getInt(wrong));
            show("set in " + wrong, () -> { number.setInt(wrong, 1); return "set"; });
        }
        show("final", () -> { fixed.setInt(heir, 2); return heir.fixed; });
        fixed.setAccessible(true);
        show("final, made accessible", () -> { fixed.setInt(heir, 3); return heir.fixed; });
    }
}
