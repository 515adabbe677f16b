import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.StringTokenizer;
import java.util.TreeSet;

/** Compares revisions of a document by Myers's algorithm, checks each patch, and indexes the words that changed. */
public class Diff {
    static final int ROUNDS = 150;
    static final String[] SYLLABLES = {"ka", "lo", "mi", "ren", "tu", "sha", "vor", "e", "din", "qua"};

    record Edit(char sign, String line) {}

    private static boolean cameFromAbove(int[] furthest, int middle, int k, int d) {
        return k == -d || (k != d && furthest[middle + k - 1] < furthest[middle + k + 1]);
    }

    static List<Edit> diff(List<String> before, List<String> after) {
        final int n = before.size(), m = after.size(), middle = n + m + 1;
        int[] furthest = new int[2 * middle + 1];
        List<int[]> history = new ArrayList<>();
        for (int d = 0; ; d++) {
            history.add(Arrays.copyOfRange(furthest, middle - d - 1, middle + d + 2));
            for (int k = -d; k <= d; k += 2) {
                int x = cameFromAbove(furthest, middle, k, d) ? furthest[middle + k + 1] : furthest[middle + k - 1] + 1;
                int y = x - k;
                while (x < n && y < m && before.get(x).equals(after.get(y))) {
                    ++x;
                    ++y;
                }
                furthest[middle + k] = x;
                if (x >= n && y >= m) return retrace(history, before, after);
            }
        }
    }

    private static List<Edit> retrace(List<int[]> history, List<String> before, List<String> after) {
        LinkedList<Edit> edits = new LinkedList<>();
        int x = before.size(), y = after.size();
        for (int d = history.size() - 1; d >= 0; --d) {
            int[] furthest = history.get(d);
            boolean inserted = cameFromAbove(furthest, d + 1, x - y, d);
            int previousK = inserted ? x - y + 1 : x - y - 1;
            int previousX = furthest[d + 1 + previousK];
            for (; x > previousX && y > previousX - previousK; --y) edits.addFirst(new Edit(' ', before.get(--x)));
            if (d > 0) edits.addFirst(inserted ? new Edit('+', after.get(--y)) : new Edit('-', before.get(--x)));
        }
        return edits;
    }

    static List<String> without(char sign, List<Edit> edits) {
        List<String> lines = new ArrayList<>();
        for (Edit edit : edits) {
            if (edit.sign() != sign) lines.add(edit.line());
        }
        return lines;
    }

    static Map<String, SortedSet<Integer>> indexChanges(List<Edit> edits) {
        Map<String, SortedSet<Integer>> index = new HashMap<>();
        int number = 0;
        for (Edit edit : edits) {
            number++;
            if (edit.sign() == ' ') continue;
            StringTokenizer words = new StringTokenizer(edit.line(), " .");
            while (words.hasMoreTokens()) {
                index.computeIfAbsent(words.nextToken(), word -> new TreeSet<>()).add(number);
            }
        }
        return index;
    }

    static String sentence(Random random) {
        String[] words = new String[3 + random.nextInt(6)];
        for (int i = 0; i < words.length; i++) {
            words[i] = SYLLABLES[random.nextInt(SYLLABLES.length)] + SYLLABLES[random.nextInt(SYLLABLES.length)];
        }
        return String.join(" ", words) + ".";
    }

    public static void main(String[] args) {
        Random random = new Random(1986);
        List<String> document = new ArrayList<>();
        for (int i = 0; i < 1000; i++) document.add(i % 7 == 0 ? "" : sentence(random));
        long checksum = 0;
        for (int revision = 0; revision < ROUNDS; revision++) {
            List<String> revised = new ArrayList<>(document);
            for (int change = 0; change < 100; change++) {
                revised.remove(random.nextInt(revised.size()));
                revised.add(random.nextInt(revised.size()), change % 7 == 0 ? "" : sentence(random));
            }
            List<Edit> patch = diff(document, revised);
            if (!without('+', patch).equals(document) || !without('-', patch).equals(revised)) {
                throw new AssertionError("the patch of revision " + revision + " is wrong");
            }
            checksum = checksum * 31 + patch.size() + indexChanges(patch).hashCode();
            document = revised;
        }
        System.out.println("patches agree, index " + checksum);
    }
}
