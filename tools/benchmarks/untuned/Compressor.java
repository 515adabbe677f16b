import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;

/** Packs text with LZ77 hash chains and an adaptive binary arithmetic coder, then unpacks it and compares. */
public class Compressor {
    static final int ROUNDS = 22;
    static final int WINDOW_BITS = 13, WINDOW = 1 << WINDOW_BITS;
    static final int MIN_MATCH = 3, MAX_MATCH = MIN_MATCH + 31, MAX_CHAIN = 24;

    /** Both directions narrow the same range, and learn the same odds. */
    abstract static class Coder {
        final short[] flags = odds(1), literals = odds(8), lengths = odds(5), distances = odds(WINDOW_BITS);
        long low = 0, high = 0xFFFFFFFFL;

        static short[] odds(int bits) {
            short[] table = new short[1 << bits];
            Arrays.fill(table, (short) 2048);
            return table;
        }

        abstract boolean choose(long middle, boolean wanted);

        abstract void shift();

        int code(short[] table, int bits, int value) {
            int node = 1;
            for (int i = bits - 1; i >= 0; i--) {
                long middle = low + ((high - low) >>> 12) * table[node];
                if (choose(middle, (value >> i & 1) != 0)) {
                    high = middle;
                    table[node] += (4096 - table[node]) >> 5;
                    node = node << 1 | 1;
                } else {
                    low = middle + 1;
                    table[node] -= table[node] >> 5;
                    node <<= 1;
                }
                while (((low ^ high) & 0xFF000000L) == 0) {
                    shift();
                    low = (low << 8) & 0xFFFFFFFFL;
                    high = (high << 8 | 0xFF) & 0xFFFFFFFFL;
                }
            }
            return node - (1 << bits);
        }
    }

    static class Encoder extends Coder {
        final ByteArrayOutputStream out = new ByteArrayOutputStream();

        @Override boolean choose(long middle, boolean wanted) { return wanted; }

        @Override void shift() { out.write((int) (low >>> 24)); }

        byte[] finish() {
            for (int s = 24; s >= 0; s -= 8) out.write((int) (low >>> s));
            return out.toByteArray();
        }
    }

    static class Decoder extends Coder {
        final byte[] in;
        int position;
        long window;

        Decoder(byte[] in) {
            this.in = in;
            while (position < 4) shift();
        }

        @Override boolean choose(long middle, boolean wanted) { return window <= middle; }

        @Override void shift() { window = (window << 8 | in[position++] & 0xFF) & 0xFFFFFFFFL; }
    }

    static int hash(byte[] data, int at) {
        return ((data[at] & 0xFF) << 10 ^ (data[at + 1] & 0xFF) << 5 ^ data[at + 2] & 0xFF) & 0x7FFF;
    }

    static byte[] compress(byte[] data) {
        Encoder coder = new Encoder();
        int[] head = new int[0x8000], previous = new int[WINDOW];
        Arrays.fill(head, -1);
        int at = 0;
        while (at < data.length) {
            int best = 0, distance = 0, limit = Math.min(MAX_MATCH, data.length - at);
            int candidate = limit >= MIN_MATCH ? head[hash(data, at)] : -1;
            for (int tries = MAX_CHAIN; candidate >= 0 && at - candidate < WINDOW && tries > 0; tries--) {
                int length = 0;
                while (length < limit && data[candidate + length] == data[at + length]) length++;
                if (length > best) {
                    best = length;
                    distance = at - candidate;
                }
                candidate = previous[candidate & (WINDOW - 1)];
            }
            if (best >= MIN_MATCH) {
                coder.code(coder.flags, 1, 1);
                coder.code(coder.lengths, 5, best - MIN_MATCH);
                coder.code(coder.distances, WINDOW_BITS, distance);
            } else {
                coder.code(coder.flags, 1, 0);
                coder.code(coder.literals, 8, data[at] & 0xFF);
                best = 1;
            }
            for (; best > 0; best--, at++) {
                if (at + MIN_MATCH > data.length) continue;
                int h = hash(data, at);
                previous[at & (WINDOW - 1)] = head[h];
                head[h] = at;
            }
        }
        return coder.finish();
    }

    static byte[] expand(byte[] packed, int size) {
        Decoder coder = new Decoder(packed);
        byte[] data = new byte[size];
        for (int at = 0; at < size; ) {
            if (coder.code(coder.flags, 1, 0) == 0) {
                data[at++] = (byte) coder.code(coder.literals, 8, 0);
            } else {
                int length = coder.code(coder.lengths, 5, 0) + MIN_MATCH;
                int from = at - coder.code(coder.distances, WINDOW_BITS, 0);
                while (length-- > 0) data[at++] = data[from++];
            }
        }
        return data;
    }

    public static void main(String[] args) {
        String[] words = ("the of and a to in is that it was for on are with they at be this from have river "
                + "mountain harbour lantern morning quietly between remember letter window garden").split(" ");
        Random random = new Random(77);
        StringBuilder text = new StringBuilder();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            text.setLength(0);
            while (text.length() < 60_000) {
                text.append(words[random.nextInt(words.length)]).append(' ');
                if (random.nextInt(12) == 0) text.append(random.nextInt(5000)).append(".\n");
            }
            byte[] data = text.toString().getBytes(StandardCharsets.US_ASCII);
            byte[] packed = compress(data);
            if (!Arrays.equals(data, expand(packed, data.length))) throw new AssertionError("round trip failed");
            for (byte b : packed) checksum = checksum * 131 + b;
        }
        System.out.println("round trips agree, checksum " + checksum);
    }
}
