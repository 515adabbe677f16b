import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Collections and streams. */
class CollectionKinds extends Group {
    void define() {
        List<String> words = List.of(Samples.text(Samples.LATIN1, 3000).split(" "));
        List<Integer> numbers = Arrays.stream(Samples.ints(500)).boxed().toList();
        kind("HashMap", round -> count(words, new HashMap<>()));
        kind("TreeMap", round -> count(words, new TreeMap<>()));
        kind("LinkedHashSet", round -> new LinkedHashSet<>(numbers).size());
        kind("ArrayList-insert", round -> { var list = new ArrayList<Integer>(); for (Integer n : numbers) list.add(0, n); return list.get(7); });
        List<String> list = new ArrayList<>(words);
        kind("ArrayList-toArray", round -> list.toArray(new String[0])[7].length());
        kind("ArrayDeque", round -> drain(new ArrayDeque<>(numbers)));
        kind("PriorityQueue", round -> drain(new PriorityQueue<>(numbers)));
        BitSet bits = BitSet.valueOf(Samples.longs(20));
        kind("BitSet", round -> { long sum = bits.cardinality(); for (int i = 0; (i = bits.nextSetBit(i + 1)) > 0;) sum += i; return sum; });
        kind("stream-ints", round -> IntStream.range(0, 500).filter(n -> n % 3 == 0).map(n -> n * n).sum());
        kind("stream-groupingBy", round -> words.stream().collect(Collectors.groupingBy(String::length)).size());
        kind("stream-sorted-joining", round -> Samples.glance(words.stream().sorted().collect(Collectors.joining(","))));
    }

    static long count(List<String> words, Map<String, Integer> counts) {
        for (String word : words)
            counts.merge(word, 1, Integer::sum);
        return counts.size();
    }

    static long drain(Queue<Integer> queue) {
        long sum = 0;
        while (!queue.isEmpty())
            sum = sum * 3 + queue.poll();
        return sum;
    }
}
