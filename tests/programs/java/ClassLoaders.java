// Loaders of the program's own, hidden classes, modules, and what a class knows of where it came from.
// flags: -ea
import java.io.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

public class ClassLoaders {
    public static class Plugin implements Supplier<String> {
        static int instances;
        public Plugin() { instances++; }
        public String get() { return "instance " + instances + " in " + getClass().getClassLoader().getName(); }
    }

    static class Isolating extends ClassLoader {
        Isolating(String name) { super(name, ClassLoaders.class.getClassLoader()); }
        Isolating(String name, ClassLoader parent) { super(name, parent); }
        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }
    }

    static class Orphan extends Plugin { }

    static byte[] bytesOf(String name) throws IOException {
        return ClassLoaders.class.getResourceAsStream(name + ".class").readAllBytes();
    }

    static class Honest { static int answer() { return 123; } }

    // Turns "bipush 123, ireturn" into "bipush 123, areturn".
    static byte[] forged() throws IOException {
        String text = new String(bytesOf("ClassLoaders$Honest"), "ISO-8859-1");
        return text.replace("\u0010\u007b\u00ac", "\u0010\u007b\u00b0").getBytes("ISO-8859-1");
    }

    interface Action { void run() throws Exception; }

    static void attempt(String what, Action action) throws Exception {
        try {
            action.run();
        } catch (LinkageError | ClassCastException | AssertionError e) {
            System.out.println(what + ": " + e.getClass().getName());
        }
    }

    public static void main(String[] args) throws Throwable {
        String name = "ClassLoaders$Plugin";
        byte[] bytes = bytesOf(name);
        new Plugin();
        Isolating loader = new Isolating("island");
        byte[] scratch = bytes.clone();
        Class<?> twin = loader.define(name, scratch);
        Arrays.fill(scratch, (byte) 0);
        Object plugin = twin.getConstructor().newInstance();
        System.out.println(((Supplier<?>) plugin).get() + ", " + new Plugin().get());
        System.out.println("found again: " + (Class.forName(name, false, loader) == twin));
        attempt("cast to its twin", () -> ((Plugin) plugin).get());
        attempt("defined twice", () -> loader.define(name, bytes));
        attempt("wrong name", () -> new Isolating("a").define("Other", bytes));
        attempt("cut short", () -> new Isolating("b").define(name, Arrays.copyOf(bytes, 40)));
        attempt("forged", () -> Class.forName(loader.define(null, forged()).getName(), true, loader));
        attempt("forged and hidden", () -> MethodHandles.lookup().defineHiddenClass(forged(), false));
        attempt("assertion", () -> { assert args.length > 0; });

        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        System.out.println("hidden " + hidden.isHidden() + ": " + ((Supplier<?>) hidden.getConstructor().newInstance()).get());

        for (Class<?> type : List.of(int.class, String[].class, java.util.logging.Level.class, java.sql.Date.class))
            System.out.println(type.getName() + " in " + type.getModule() + ", of "
                + (type.getClassLoader() == null ? "boot" : type.getClassLoader().getName()));
        System.out.println(String.class.getPackage() + ", " + Plugin.class.getModule().isNamed());
        try {
            Class.forName("java.sql.Date", false, null);
        } catch (ClassNotFoundException e) {
            System.out.println("the boot loader lacks java.sql");
        }
        ClassLoader refusing = new ClassLoader(null) {
            @Override protected Class<?> findClass(String wanted) throws ClassNotFoundException {
                throw new ClassNotFoundException("no " + wanted + " here");
            }
        };
        try {
            Class.forName("[LAbsent;", false, refusing);
        } catch (ClassNotFoundException e) {
            System.out.println(e.getMessage());
        }
        try {
            new Isolating(null, refusing).define("ClassLoaders$Orphan", bytesOf("ClassLoaders$Orphan"));
        } catch (NoClassDefFoundError e) {
            System.out.println(e.getMessage() + ", caused by " + e.getCause());
        }
        try {
            System.out.println((String) (Object) new Plugin());
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
        File folder = new File(Plugin.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        System.out.println("its folder has it: " + new File(folder, name + ".class").isFile());
        System.out.println("String comes from " + String.class.getProtectionDomain().getCodeSource());
        for (String inImage : new String[] {"java.sql.Date", "com.sun.source.tree.Tree"}) {
            Class<?> type = Class.forName(inImage);
            ClassLoader home = type.getClassLoader();
            System.out.println(home.getName() + " has " + home.getDefinedPackage(type.getPackageName()) + " from "
                + type.getProtectionDomain().getCodeSource().getLocation());
        }
    }
}
