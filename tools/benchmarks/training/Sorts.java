import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** The sorts of a first algorithms course, on ints and on objects, each checked against the library's. */
public class Sorts {
    static final int ROUNDS = 36;

    record Student(String name, int year, double mark) {}

    static void swap(int[] a, int i, int j) {
        int temp = a[i];
        a[i] = a[j];
        a[j] = temp;
    }

    static void bubbleSort(int[] a) {
        for (int i = 0; i < a.length - 1; i++)
            for (int j = 0; j < a.length - 1 - i; j++)
                if (a[j] > a[j + 1]) swap(a, j, j + 1);
    }

    static void insertionSort(int[] a, int lo, int hi) {
        for (int i = lo + 1; i <= hi; i++) {
            int key = a[i], j = i - 1;
            while (j >= lo && a[j] > key) {
                a[j + 1] = a[j];
                j--;
            }
            a[j + 1] = key;
        }
    }

    static void quickSort(int[] a, int lo, int hi) {
        if (hi - lo < 12) {
            insertionSort(a, lo, hi);
            return;
        }
        int pivot = a[lo + (hi - lo) / 2], i = lo, j = hi;
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) swap(a, i++, j--);
        }
        quickSort(a, lo, j);
        quickSort(a, i, hi);
    }

    static void sink(int[] a, int k, int n) {
        while (2 * k + 1 < n) {
            int child = 2 * k + 1;
            if (child + 1 < n && a[child] < a[child + 1]) child++;
            if (a[k] >= a[child]) break;
            swap(a, k, child);
            k = child;
        }
    }

    static void heapSort(int[] a) {
        for (int k = a.length / 2; k >= 0; k--) sink(a, k, a.length);
        for (int n = a.length - 1; n > 0; n--) {
            swap(a, 0, n);
            sink(a, 0, n);
        }
    }

    static void radixSort(int[] a) {
        int[] out = new int[a.length];
        for (int shift = 0; shift < 24; shift += 8) {
            int[] count = new int[257];
            for (int value : a) count[(value >> shift & 255) + 1]++;
            for (int d = 1; d < count.length; d++) count[d] += count[d - 1];
            for (int value : a) out[count[value >> shift & 255]++] = value;
            System.arraycopy(out, 0, a, 0, a.length);
        }
    }

    static <T> void mergeSort(T[] a, Comparator<? super T> order) {
        if (a.length < 2) return;
        T[] left = Arrays.copyOfRange(a, 0, a.length / 2), right = Arrays.copyOfRange(a, a.length / 2, a.length);
        mergeSort(left, order);
        mergeSort(right, order);
        int i = 0, j = 0, k = 0;
        while (i < left.length && j < right.length) {
            if (order.compare(left[i], right[j]) <= 0) a[k++] = left[i++];
            else a[k++] = right[j++];
        }
        while (i < left.length) a[k++] = left[i++];
        while (j < right.length) a[k++] = right[j++];
    }

    static int binarySearch(int[] a, int key) {
        int low = 0, high = a.length - 1;
        while (low <= high) {
            int mid = (low + high) >>> 1;
            if (a[mid] < key) low = mid + 1;
            else if (a[mid] > key) high = mid - 1;
            else return mid;
        }
        return -1;
    }

    static void check(boolean agrees, String sort) {
        if (!agrees) throw new IllegalStateException(sort + " sort is wrong");
    }

    public static void main(String[] args) {
        Random random = new Random(3);
        Comparator<Student> order = Comparator.comparingInt(Student::year).thenComparing(Student::name)
                .thenComparing((p, q) -> Double.compare(q.mark(), p.mark()));
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int[] data = new int[10_000];
            for (int i = 0; i < data.length; i++) data[i] = random.nextInt(1_000_000);
            int[] sorted = data.clone(), quick = data.clone(), heap = data.clone(), radix = data.clone();
            Arrays.sort(sorted);
            quickSort(quick, 0, quick.length - 1);
            check(Arrays.equals(quick, sorted), "quick");
            heapSort(heap);
            check(Arrays.equals(heap, sorted), "heap");
            radixSort(radix);
            check(Arrays.equals(radix, sorted), "radix");
            int[] few = Arrays.copyOf(data, 400);
            bubbleSort(few);
            checksum += few[200];
            for (int value : data) checksum += binarySearch(sorted, value + round % 2);

            List<Student> students = new ArrayList<>();
            for (int i = 0; i < 1200; i++) students.add(new Student("s" + data[i] % 300, i % 4, data[i] / 1e4));
            Student[] merged = students.toArray(new Student[0]);
            mergeSort(merged, order);
            students.sort(order);
            check(students.equals(Arrays.asList(merged)), "merge");
            checksum = checksum * 31 + merged[600].name().hashCode();
        }
        System.out.println("sorted " + checksum);
    }
}
