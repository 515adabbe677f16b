import java.io.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** NIO's buffers, and files. */
class BufferKinds extends Group {
    static final int SIZE = 16_000, ACCESSED = 800;

    void define() throws IOException {
        accessors("heap", ByteBuffer.allocate(SIZE));
        accessors("direct", ByteBuffer.allocateDirect(SIZE));
        Path file = Files.createTempFile("kinds", ".txt");
        file.toFile().deleteOnExit();
        byte[] lines = Samples.text(Samples.LATIN1 + "\n", SIZE).getBytes("UTF-8");
        Files.write(file, lines);
        kind("file-readAllBytes", round -> Samples.glance(Files.readAllBytes(file)));
        kind("file-readAllLines", round -> Files.readAllLines(file).size());
        kind("file-size", round -> Files.size(file));
        kind("file-overwrite", round -> {
            try (var out = new RandomAccessFile(file.toFile(), "rw")) {
                out.write(lines);
                return out.getFilePointer();
            }
        });
        kind("file-readInt", round -> {
            try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile())))) {
                long sum = 0;
                for (int i = 0; i < 200; i++)
                    sum += in.readInt();
                return sum;
            }
        });
    }

    void accessors(String place, ByteBuffer buffer) {
        buffer.put(Samples.bytes(SIZE));
        ByteBuffer little = buffer.duplicate().order(ByteOrder.LITTLE_ENDIAN).clear();
        kind("get-" + place, round -> { long sum = 0; for (int i = 0; i < ACCESSED; i += 8) sum += buffer.get(i); return sum; });
        kind("getShort-" + place, round -> { long sum = 0; for (int i = 0; i < ACCESSED; i += 8) sum += buffer.getShort(i); return sum; });
        kind("getInt-" + place, round -> { long sum = 0; for (int i = 0; i < ACCESSED; i += 8) sum += buffer.getInt(i); return sum; });
        kind("getLong-unaligned-" + place, round -> { long sum = 0; for (int i = 1; i < ACCESSED; i += 8) sum += buffer.getLong(i); return sum; });
        short[] shorts = new short[SIZE / 2];
        int[] ints = new int[SIZE / 4];
        long[] longs = new long[SIZE / 8];
        kind("bulk-ints-" + place, round -> { little.asIntBuffer().get(ints); return ints[7]; });
        kind("bulk-swapped-shorts-" + place, round -> { buffer.clear().asShortBuffer().get(shorts); return shorts[7]; });
        kind("bulk-swapped-ints-" + place, round -> { buffer.clear().asIntBuffer().get(ints); return ints[7]; });
        kind("bulk-swapped-longs-" + place, round -> { buffer.clear().asLongBuffer().get(longs); return longs[7]; });
        kind("put-mixed-" + place, round -> {
            buffer.clear().position(ACCESSED + 8);
            for (int i = 0; i < 25; i++)
                buffer.put((byte) i).putShort((short) i).putInt(i).putDouble(i);
            return buffer.getLong(ACCESSED + 100);
        });
    }
}
