import static java.nio.charset.StandardCharsets.*;

import java.io.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.zip.*;

/** Text, checksums and arrays that the VM handles in C, on seeded input of many lengths, whole and broken. */
public class QuickData {
    static final Random random = new Random(11);
    /** In the third, the bytes of one char can also be found astride two others. */
    static final String[] ALPHABETS = {"ab", "aaab\u007f\u0080\u00ff", "\u0001\u0100\u0101", "aaab\u00e9\u07ff\u0800\uffff",
        "ab\ud83d\ude00\ufffd"};

    static int length() {
        return random.nextInt(random.nextInt(12) == 0 ? 400 : 12);
    }

    static String text(int length) {
        String alphabet = ALPHABETS[random.nextInt(ALPHABETS.length)];
        char[] chars = new char[length];
        int plain = random.nextBoolean() ? 0 : random.nextInt(length + 1);
        for (int i = 0; i < length; i++) {
            chars[i] = i < plain ? 'a' : alphabet.charAt(random.nextInt(alphabet.length()));
        }
        return new String(chars);
    }

    static String text() {
        return text(length());
    }

    /** Now and then just outside the text. */
    static int index(int length) {
        return random.nextInt(length + 3) - 1;
    }

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    static void digest(String name, Callable<Object> trial) {
        long digest = 0;
        for (int i = 0; i < 400; i++) {
            Object outcome;
            try {
                outcome = trial.call();
            } catch (Exception e) {
                outcome = e instanceof IndexOutOfBoundsException ? "bounds" : e.toString();
            }
            digest = digest * 37 + (outcome instanceof byte[] bytes ? Arrays.hashCode(bytes) : outcome.hashCode());
        }
        System.out.println(name + " " + digest);
    }

    static void strings() {
        digest("compareTo", () -> {
            String start = text();
            return (start + text()).compareTo(start + text()) + " " + new StringBuilder(start).compareTo(new StringBuilder(text()));
        });
        digest("hashCode", () -> text().hashCode());
        digest("indexOf char", () -> {
            String text = text();
            return text.indexOf(text(1).charAt(0) - (random.nextInt(9) == 0 ? 0x10000 : 0), index(text.length()));
        });
        digest("indexOf text", () -> {
            String text = text();
            return text.indexOf(text(random.nextInt(4)), index(text.length())) + " " + text.indexOf(text(2));
        });
        System.out.println("astride " + "\u0001\u0001\u0001\u0100\u0100".indexOf("\u0100\u0100"));
        System.out.println("long needle " + ("\u0100" + "a".repeat(300) + "b").indexOf("a".repeat(290) + "b"));
        digest("getChars", () -> {
            String text = text();
            char[] chars = new char[text.length()];
            text.getChars(index(2), index(text.length()), chars, index(2));
            return new String(chars);
        });
        digest("widen and narrow", () -> {
            StringBuilder both = new StringBuilder(text()).append(text());
            return both.substring(0, index(both.length())) + both.insert(index(2), text());
        });
        digest("intern", () -> {
            String text = text() + "!", copy = new String(text.toCharArray());
            return (text.intern() == copy.intern()) + " " + copy.hashCode() + " " + text.hashCode();
        });
        System.out.println("intern with a hash of 0 " + (new String("\0\0").intern() == "\0\0") + " " + ("\0".intern() == "\0\0"));
    }

    static void charsets() throws IOException {
        digest("encode", () -> text().getBytes(UTF_8));
        digest("decode", () -> new String(text().getBytes(UTF_8), UTF_8));
        digest("decode broken", () -> {
            byte[] bytes = (text() + "\u0800\ud83d\ude00").getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) "\u0080\u00a0\u00c0\u00e0\u00ed\u00f0\u00f4\u00f5".charAt(random.nextInt(8));
            return new String(bytes, 0, bytes.length - random.nextInt(3), UTF_8);
        });
        System.out.println("not characters " + Arrays.toString(new String(HexFormat.of().parseHex("c480eda080e08080f4908080"), UTF_8).chars().toArray()));
        digest("writer", () -> {
            var out = new ByteArrayOutputStream();
            try (Writer writer = new OutputStreamWriter(out, random.nextBoolean() ? UTF_8 : US_ASCII)) {
                writer.write(text());
            }
            return out.toByteArray();
        });
        Path file = Files.createTempFile("quick", ".txt");
        try {
            Files.writeString(file, "\u0100\ud83d\ude00\ud83d!");
        } catch (IOException e) {
            System.out.println(e);
        } finally {
            Files.delete(file);
        }
    }

    static void checksums() {
        for (Checksum sum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            digest(sum.getClass().getSimpleName(), () -> {
                byte[] bytes = bytes(random.nextInt(40) == 0 ? 7000 : length());
                ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length).put(bytes);
                sum.update(direct.position(random.nextInt(bytes.length + 1)));
                sum.update(random.nextInt());
                sum.update(bytes, index(2), index(bytes.length));
                return sum.getValue();
            });
        }
    }

    static void arrays() {
        digest("swapped copies and their hashes", () -> {
            ByteBuffer buffer = ByteBuffer.wrap(bytes(length() + 70)).position(random.nextInt(8));
            char[] chars = new char[buffer.remaining() / 2];
            short[] shorts = new short[chars.length];
            int[] ints = new int[chars.length / 2];
            long[] longs = new long[chars.length / 4];
            buffer.asCharBuffer().get(chars);
            buffer.asShortBuffer().get(shorts);
            buffer.asIntBuffer().get(ints);
            buffer.asLongBuffer().get(longs).clear().put(longs, 1, longs.length - 1);
            return List.of(Arrays.hashCode(chars), Arrays.hashCode(shorts), Arrays.hashCode(ints), Arrays.hashCode(buffer.array()));
        });
        System.out.println("hash of null " + Arrays.hashCode((int[]) null) + ", of nothing " + Arrays.hashCode(new byte[0]));
        digest("mismatch", () -> {
            int[] a = new int[length() + 1], b = a.clone();
            b[random.nextInt(b.length)] = random.nextInt(2) << random.nextInt(32);
            return Arrays.mismatch(a, b);
        });
        digest("checked copy", () -> {
            Object[] choices = {null, 1, 2, 3, 4L, 5L, 6.0, "seven"}, from = new Object[6];
            Arrays.setAll(from, i -> choices[random.nextInt(choices.length)]);
            Object[] to = random.nextBoolean() ? new Number[6] : new Integer[6];
            try {
                System.arraycopy(from, 0, to, 0, 6);
            } catch (ArrayStoreException e) {
                return e.getMessage() + Arrays.toString(to);
            }
            return Arrays.toString(to);
        });
    }

    /** StrictMath has an error of its own, so the two may be one double further apart than Math's error allows. */
    static void near(String name, double x, double result, double strict, int allowed) {
        if (Math.abs(Double.doubleToLongBits(result) - Double.doubleToLongBits(strict)) > allowed) {
            System.out.println(name + "(" + x + ") is " + result + ", far from " + strict);
        }
    }

    static void functions() {
        double[] edges = {0.0, -0.0, 1, -1, 0.25, 4, 400, Double.MIN_VALUE, Double.MAX_VALUE, 1 / 0.0, -1 / 0.0, Double.NaN};
        for (int i = 0; i < 3000; i++) {
            double x = i < edges.length ? edges[i] : Math.scalb(random.nextDouble() - 0.3, i % 2 == 0 ? random.nextInt(8) : random.nextInt(2000) - 1000);
            near("cbrt", x, Math.cbrt(x), StrictMath.cbrt(x), 1);
            near("tanh", x, Math.tanh(x), StrictMath.tanh(x), 3);
            near("log10", x, Math.log10(x), StrictMath.log10(x), 2);
            near("sin", x, Math.sin(x), StrictMath.sin(x), 1);
            near("cbrt of a cube", i, Math.cbrt((double) -i * i * i), -i, 0);
        }
        for (int n = 0; n <= 22; n++) {
            near("log10 of a power of ten", n, Math.log10(Double.parseDouble("1e" + n)), n, 0);
        }
    }

    public static void main(String[] args) throws IOException {
        strings();
        charsets();
        checksums();
        arrays();
        functions();
    }
}
