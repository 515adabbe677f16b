import java.util.Arrays;

/** Making, copying, comparing and sorting arrays. */
class ArrayKinds extends Group {
    static class Point implements Cloneable {
        int x = 1, y = 2;

        Point copy() throws CloneNotSupportedException { return (Point) clone(); }
    }

    void define() {
        sized("short", Samples.SHORT);
        sized("long", Samples.LONG);
        kind("new-huge", round -> new byte[4 << 20].length);
        kind("new-nested", round -> new int[100][100].length);
        kind("new-nested-small", round -> new int[8][8][2].length);
        Point point = new Point();
        kind("clone-object", round -> point.copy().y);
        int[] ints = Samples.ints(1000);
        String[] words = Samples.text(Samples.LATIN1, 3000).split(" ");
        kind("sort-ints", round -> { int[] copy = ints.clone(); Arrays.sort(copy); return copy[500]; });
        kind("sort-strings", round -> { String[] copy = words.clone(); Arrays.sort(copy); return copy[200].hashCode(); });
    }

    void sized(String size, int length) {
        byte[] bytes = Samples.bytes(length);
        int[] ints = Samples.ints(length), same = ints.clone(), target = new int[length];
        long[] longs = Samples.longs(length);
        String[] strings = new String[length], moreStrings = new String[length];
        Arrays.setAll(strings, Integer::toString);
        Object[] objects = Arrays.copyOf(strings, length, Object[].class);
        Comparable<?>[] comparables = new Comparable<?>[length];
        kind("new-" + size, round -> new int[length].length);
        kind("clone-ints-" + size, round -> ints.clone()[7]);
        kind("clone-strings-" + size, round -> strings.clone()[7].length());
        kind("copyOf-" + size, round -> Arrays.copyOf(strings, length * 3 / 2)[7].length());
        kind("arraycopy-ints-" + size, round -> { System.arraycopy(ints, 1, target, 0, length - 1); return target[7]; });
        kind("arraycopy-strings-" + size, round -> { System.arraycopy(strings, 1, moreStrings, 0, length - 1); return moreStrings[7].length(); });
        kind("arraycopy-checked-" + size, round -> { System.arraycopy(objects, 1, moreStrings, 0, length - 1); return moreStrings[7].length(); });
        kind("arraycopy-interface-" + size, round -> { System.arraycopy(objects, 1, comparables, 0, length - 1); return comparables[7].hashCode(); });
        kind("fill-ints-" + size, round -> { Arrays.fill(target, round); return target[7]; });
        kind("fill-strings-" + size, round -> { Arrays.fill(moreStrings, "same"); return moreStrings[7].length(); });
        kind("equals-" + size, round -> Arrays.equals(ints, same) ? 1 : 0);
        kind("mismatch-" + size, round -> Arrays.mismatch(ints, 0, length - 1, same, 0, length));
        kind("hashCode-bytes-" + size, round -> Arrays.hashCode(bytes));
        kind("hashCode-ints-" + size, round -> Arrays.hashCode(ints));
        kind("hashCode-longs-" + size, round -> Arrays.hashCode(longs));
    }
}
