import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Reflection, annotations, proxies and serialisation. */
class ReflectionKinds extends Group {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Column {
        String value();
    }

    @Column("items")
    static class Item implements Serializable {
        int count;
        String name = "item";

        Item(int count) { this.count = count; }

        @Column("sum")
        int add(int more) { return count + more; }

        String name() { return name; }

        static int twice(int number) { return 2 * number; }
    }

    record Point(int x, int y, String name, List<String> tags) implements Serializable {}

    void define() throws Throwable {
        members();
        classes();
        arrays();
        IntBinaryOperator proxy = (IntBinaryOperator) Proxy.newProxyInstance(getClass().getClassLoader(),
            new Class<?>[] {IntBinaryOperator.class}, (self, method, values) -> (int) values[0] + (int) values[1]);
        kind("proxy-call", round -> proxy.applyAsInt(round, 1));
        kind("proxy-new", round -> Proxy.newProxyInstance(getClass().getClassLoader(),
            new Class<?>[] {Runnable.class}, (self, method, values) -> null) instanceof Runnable ? 1 : 0);
        List<Object> things = new ArrayList<>();
        for (int i = 0; i < 10; i++)
            things.addAll(List.of(new Item(i), new Point(i, -i, "p", List.of("a", "b"))));
        byte[] saved = serialise(things);
        kind("serialise", round -> serialise(things).length);
        kind("deserialise", round -> ((List<?>) new ObjectInputStream(new ByteArrayInputStream(saved)).readObject()).size());
    }

    static byte[] serialise(Object thing) throws Throwable {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(thing);
        }
        return bytes.toByteArray();
    }

    void members() throws Throwable {
        Item item = new Item(7);
        Method add = Item.class.getDeclaredMethod("add", int.class), name = Item.class.getDeclaredMethod("name");
        Method twice = Item.class.getDeclaredMethod("twice", int.class);
        Constructor<Item> make = Item.class.getDeclaredConstructor(int.class);
        Field count = Item.class.getDeclaredField("count"), text = Item.class.getDeclaredField("name");
        kind("invoke", round -> (int) add.invoke(item, round));
        kind("invoke-getter", round -> ((String) name.invoke(item)).length());
        kind("invoke-static", round -> (int) twice.invoke(null, round));
        kind("newInstance", round -> make.newInstance(round).count);
        kind("field-getInt", round -> count.getInt(item));
        kind("field-get-set", round -> {
            text.set(item, text.get(item));
            return round;
        });
        kind("getDeclaredMethod", round -> Item.class.getDeclaredMethod("add", int.class).getParameterCount());
        kind("getDeclaredMethods", round -> ArrayList.class.getDeclaredMethods().length);
        kind("getDeclaredFields", round -> Item.class.getDeclaredFields().length);
        kind("getRecordComponents", round -> Point.class.getRecordComponents().length);
        kind("annotation-of-class", round -> Item.class.getAnnotation(Column.class).value().length());
        kind("annotation-of-method", round -> add.getAnnotation(Column.class).value().length());
    }

    void classes() {
        Object[] things = {"text", 1, 2.0, new int[0], new ArrayList<>(), new Item(1), List.of(), new Object()};
        Class<?>[] types = {CharSequence.class, Number.class, Serializable.class, List.class};
        kind("isInstance", round -> {
            int count = 0;
            for (Object thing : things)
                count += types[round & 3].isInstance(thing) ? 1 : 0;
            return count;
        });
        kind("isAssignableFrom", round -> {
            int count = 0;
            for (Object thing : things)
                count += types[round & 3].isAssignableFrom(thing.getClass()) ? 1 : 0;
            return count;
        });
        kind("class-questions", round -> {
            Class<?> type = things[round & 7].getClass();
            return (type.isArray() || type.isInterface() || type.isPrimitive() || type.isEnum() || type.isRecord() ? 1 : 0)
                + type.getModifiers() + (type.getSuperclass() == Object.class ? 2 : 0);
        });
        kind("getSimpleName", round -> things[round & 7].getClass().getSimpleName().length());
        kind("getEnclosingClass", round -> Item.class.getEnclosingClass() == Item.class.getNestHost() ? 1 : 0);
        kind("getDeclaredClasses", round -> ReflectionKinds.class.getDeclaredClasses().length);
        kind("forName", round -> Class.forName("java.util.ArrayList").getModifiers());
    }

    void arrays() {
        int[] numbers = new int[8];
        kind("Array-newInstance", round -> Array.getLength(Array.newInstance(String.class, round & 7)));
        kind("Array-get-set", round -> {
            Array.set(numbers, round & 7, round & 63);
            return (int) Array.get(numbers, round & 7) + Array.getInt(numbers, 0);
        });
    }
}
