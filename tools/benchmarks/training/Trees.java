import java.util.Iterator;
import java.util.Random;

/** A data structures course: a generic AVL tree, a trie, a skip list and a linked list, all written by hand. */
public class Trees {
    static final int ROUNDS = 35;

    static class AvlTree<K extends Comparable<K>> {
        private class Node {
            final K key;
            Node left, right;
            int height = 1;

            Node(K key) { this.key = key; }
        }

        private Node root;
        private int size;

        private int height(Node node) { return node == null ? 0 : node.height; }

        private Node update(Node node) {
            node.height = 1 + Math.max(height(node.left), height(node.right));
            return node;
        }

        private Node rotateRight(Node node) {
            Node top = node.left;
            node.left = top.right;
            top.right = update(node);
            return update(top);
        }

        private Node rotateLeft(Node node) {
            Node top = node.right;
            node.right = top.left;
            top.left = update(node);
            return update(top);
        }

        private Node insert(Node node, K key) {
            if (node == null) {
                size++;
                return new Node(key);
            }
            int cmp = key.compareTo(node.key);
            if (cmp < 0) node.left = insert(node.left, key);
            else if (cmp > 0) node.right = insert(node.right, key);
            int balance = height(node.left) - height(node.right);
            if (balance > 1) {
                if (height(node.left.left) < height(node.left.right)) node.left = rotateLeft(node.left);
                return rotateRight(node);
            } else if (balance < -1) {
                if (height(node.right.right) < height(node.right.left)) node.right = rotateRight(node.right);
                return rotateLeft(node);
            }
            return update(node);
        }

        void add(K key) { root = insert(root, key); }
    }

    static class Trie {
        final Trie[] children = new Trie[26];
        boolean isWord;

        void add(String word) {
            Trie current = this;
            for (char c : word.toCharArray()) {
                if (current.children[c - 'a'] == null) current.children[c - 'a'] = new Trie();
                current = current.children[c - 'a'];
            }
            current.isWord = true;
        }

        int count() {
            int words = isWord ? 1 : 0;
            for (Trie child : children) {
                if (child != null) words += child.count();
            }
            return words;
        }
    }

    static class SkipList {
        static final int LEVELS = 12;

        record Tower(int key, Tower[] next) {}

        private final Tower head = new Tower(Integer.MIN_VALUE, new Tower[LEVELS]);

        void add(int key, int levels) {
            Tower tower = new Tower(key, new Tower[levels]), at = head;
            for (int level = LEVELS - 1; level >= 0; level--) {
                while (at.next[level] != null && at.next[level].key < key) at = at.next[level];
                if (level < levels) {
                    tower.next[level] = at.next[level];
                    at.next[level] = tower;
                }
            }
        }
    }

    static class ListNode implements Iterable<Integer> {
        int value;
        ListNode next;

        static ListNode insertInOrder(ListNode head, int value) {
            ListNode node = new ListNode(), previous = null, current = head;
            node.value = value;
            while (current != null && current.value < value) {
                previous = current;
                current = current.next;
            }
            node.next = current;
            if (previous == null) return node;
            previous.next = node;
            return head;
        }

        @Override
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                private ListNode cursor = ListNode.this;

                public boolean hasNext() { return cursor != null; }

                public Integer next() {
                    int result = cursor.value;
                    cursor = cursor.next;
                    return result;
                }
            };
        }
    }

    public static void main(String[] args) {
        Random random = new Random(11);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            AvlTree<Integer> tree = new AvlTree<>();
            Trie trie = new Trie();
            SkipList skips = new SkipList();
            ListNode list = null;
            for (int i = 0; i < 6000; i++) {
                int key = random.nextInt(50_000);
                tree.add(key);
                skips.add(key, 1 + Integer.numberOfTrailingZeros(random.nextInt() | 1 << SkipList.LEVELS - 1));
                StringBuilder word = new StringBuilder();
                for (int rest = key; rest > 0; rest /= 9) word.append((char) ('a' + rest % 9));
                trie.add(word.toString());
                if (i % 6 == 0) list = ListNode.insertInOrder(list, key);
            }
            for (int value : list) checksum = checksum * 31 + value;
            for (SkipList.Tower t = skips.head.next[0]; t != null; t = t.next[0]) checksum = checksum * 7 + t.key;
            checksum += tree.size * tree.root.height + trie.count();
        }
        System.out.println("trees " + checksum);
    }
}
