import java.util.ArrayList;
import java.util.List;
import markvm.Inspect;

/** Prints the addresses and hashes of new objects and of survivors, after collections. */
public class Collected {
    static final Object KEPT = new Object();
    static Object garbage;

    record Link(Link next) {}

    static void show(String what, Object object) {
        System.out.println(what + ": " + Long.toHexString(Inspect.address(object)) + " " + System.identityHashCode(object));
    }

    public static void main(String[] args) {
        List<Object> kept = new ArrayList<>(List.of(new Object(), new Object()));
        Link chain = null;
        for (int i = 0; i < 12; i++) chain = new Link(chain);
        System.gc();
        show("new", new Object());
        show("in a static field", KEPT);
        show("in a list", kept.get(0));
        System.out.println("the library's: " + System.out.hashCode());
        for (Link link = chain; link != null; link = link.next()) show("in a chain", link);

        System.out.printf("%,d%n", 1234567);
        for (int i = 0; i < 30_000; i++) garbage = new byte[1000];
        show("new, after printf and full heaps", new Object());
        show("in the list still", kept.get(1));
        System.out.println(System.nanoTime());
    }
}
