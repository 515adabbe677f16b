import java.util.Random;

/** Inputs for the kinds, the same on every VM. */
class Samples {
    static final int SHORT = 24, LONG = 16_000;
    static final String LATIN1 = "abcdefghijklmnopqrstuvwxy", ACCENTED = LATIN1 + "\u00e9\u00fc";
    static final String UTF16 = "abcdefgh\u03b1\u03b2\u03b3\u03b4\u0436\u044f\u4e2d\u6587";

    /** Words of the alphabet's letters, with a space between them. */
    static String text(String alphabet, int length) {
        Random random = new Random(length);
        char[] chars = new char[length];
        for (int i = 0; i < length; i++)
            chars[i] = random.nextInt(7) == 0 ? ' ' : alphabet.charAt(random.nextInt(alphabet.length()));
        chars[length / 2] = alphabet.charAt(alphabet.length() - 1);
        return new String(chars);
    }

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static int[] ints(int length) { return new Random(length).ints(length).toArray(); }

    static long[] longs(int length) { return new Random(length).longs(length).toArray(); }

    static double[] doubles(int length, double least, double most) {
        Random random = new Random(length);
        double[] doubles = new double[length];
        for (int i = 0; i < length; i++)
            doubles[i] = least + random.nextDouble() * (most - least);
        return doubles;
    }

    /** Checksums that cost next to nothing. */
    static long glance(byte[] bytes) { return bytes.length * 65536L + bytes[bytes.length / 2] * 256 + bytes[bytes.length - 1]; }

    static long glance(String text) { return text.length() * 65536L + text.charAt(text.length() / 2); }
}
