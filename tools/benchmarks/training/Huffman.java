import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;

/** A compression assignment: run lengths, move-to-front, Huffman codes through a bit writer and reader, and LZW. */
public class Huffman {
    static final int ROUNDS = 52;

    static class BitWriter {
        private byte[] buffer = new byte[64];
        private int size, pending, pendingBits;

        void write(int value, int bits) {
            pending = (pending << bits) | value;
            pendingBits += bits;
            while (pendingBits >= 8) {
                if (size == buffer.length) buffer = Arrays.copyOf(buffer, size * 2);
                pendingBits -= 8;
                buffer[size++] = (byte) (pending >>> pendingBits);
            }
        }

        byte[] close() {
            write(0, 7);
            return Arrays.copyOf(buffer, size);
        }
    }

    static class BitReader {
        private final byte[] bytes;
        private int position;

        BitReader(byte[] bytes) { this.bytes = bytes; }

        boolean readBit() {
            int bit = (bytes[position >> 3] >> (7 - (position & 7))) & 1;
            position++;
            return bit == 1;
        }
    }

    record Node(int symbol, int weight, Node zero, Node one) implements Comparable<Node> {
        boolean isLeaf() { return zero == null; }

        @Override
        public int compareTo(Node other) {
            return weight != other.weight ? weight - other.weight : symbol - other.symbol;
        }
    }

    static String runLengths(String text) {
        StringBuilder out = new StringBuilder();
        int i = 0;
        while (i < text.length()) {
            char c = text.charAt(i);
            int start = i;
            while (i < text.length() && text.charAt(i) == c) i++;
            if (i - start > 1) out.append(i - start);
            out.append(c);
        }
        return out.toString();
    }

    static byte[] moveToFront(String text) {
        char[] alphabet = new char[128];
        for (char c = 0; c < alphabet.length; c++) alphabet[c] = c;
        byte[] ranks = new byte[text.length()];
        for (int i = 0; i < ranks.length; i++) {
            char c = text.charAt(i);
            int rank = 0;
            while (alphabet[rank] != c) rank++;
            ranks[i] = (byte) rank;
            for (int j = rank; j > 0; j--) alphabet[j] = alphabet[j - 1];
            alphabet[0] = c;
        }
        return ranks;
    }

    static Node buildTree(byte[] data) {
        int[] frequency = new int[128];
        for (int i = 0; i < data.length; i++) frequency[data[i]]++;
        PriorityQueue<Node> queue = new PriorityQueue<>();
        for (int symbol = 0; symbol < frequency.length; symbol++) {
            if (frequency[symbol] > 0) queue.add(new Node(symbol, frequency[symbol], null, null));
        }
        while (queue.size() > 1) {
            Node a = queue.poll(), b = queue.poll();
            queue.add(new Node(a.symbol, a.weight + b.weight, a, b));
        }
        return queue.poll();
    }

    static void assignCodes(Node node, int code, int length, int[] codes, int[] lengths) {
        if (node.isLeaf()) {
            codes[node.symbol] = code;
            lengths[node.symbol] = length;
        } else {
            assignCodes(node.zero, code << 1, length + 1, codes, lengths);
            assignCodes(node.one, code << 1 | 1, length + 1, codes, lengths);
        }
    }

    static byte[] packAndVerify(byte[] data) {
        Node root = buildTree(data);
        int[] codes = new int[128], lengths = new int[128];
        assignCodes(root, 0, 0, codes, lengths);
        BitWriter writer = new BitWriter();
        for (byte b : data) writer.write(codes[b], lengths[b]);
        byte[] packed = writer.close();
        BitReader reader = new BitReader(packed);
        for (byte b : data) {
            Node node = root;
            while (!node.isLeaf()) node = reader.readBit() ? node.one : node.zero;
            if (node.symbol != b) throw new IllegalStateException("decoded " + node.symbol + " for " + b);
        }
        return packed;
    }

    static List<Integer> lzw(String text) {
        Map<String, Integer> dictionary = new HashMap<>();
        for (int c = 0; c < 128; c++) dictionary.put(String.valueOf((char) c), c);
        List<Integer> output = new ArrayList<>();
        String phrase = "";
        for (char c : text.toCharArray()) {
            String longer = phrase + c;
            if (dictionary.containsKey(longer)) {
                phrase = longer;
            } else {
                output.add(dictionary.get(phrase));
                dictionary.put(longer, dictionary.size());
                phrase = String.valueOf(c);
            }
        }
        output.add(dictionary.get(phrase));
        return output;
    }

    public static void main(String[] args) {
        Random random = new Random(8);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder sb = new StringBuilder();
            while (sb.length() < 20_000) {
                char letter = "etaoin shrdlucmfwypvbgk".charAt(random.nextInt(1 + random.nextInt(23)));
                for (int n = random.nextInt(3); n >= 0; n--) sb.append(letter);
            }
            String text = sb.toString();
            checksum = checksum * 31 + Arrays.hashCode(packAndVerify(moveToFront(runLengths(text))));
            checksum += lzw(text.substring(0, 3000)).hashCode();
        }
        System.out.println("packed " + checksum);
    }
}
