import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;

/** Interview questions on graphs: islands and mazes on a grid, Kruskal by union-find, ordering tasks, PageRank. */
public class Graphs {
    static final int ROUNDS = 80;
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, -1, 1};

    record Point(int row, int col) {}

    static class Edge implements Comparable<Edge> {
        int from, to, weight;

        Edge(int from, int to, int weight) {
            this.from = from;
            this.to = to;
            this.weight = weight;
        }

        public int compareTo(Edge other) {
            return Integer.compare(this.weight, other.weight);
        }
    }

    static class UnionFind {
        private final int[] parent, size;

        UnionFind(int n) {
            parent = new int[n];
            size = new int[n];
            for (int i = 0; i < n; i++) {
                parent[i] = i;
                size[i] = 1;
            }
        }

        int find(int x) {
            while (parent[x] != x) {
                parent[x] = parent[parent[x]];
                x = parent[x];
            }
            return x;
        }

        boolean union(int a, int b) {
            int rootA = find(a), rootB = find(b);
            if (rootA == rootB) return false;
            if (size[rootA] < size[rootB]) return union(rootB, rootA);
            parent[rootB] = rootA;
            size[rootA] += size[rootB];
            return true;
        }
    }

    static int flood(char[][] grid, boolean[][] seen, int r, int c) {
        if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length || seen[r][c] || grid[r][c] != '#') return 0;
        seen[r][c] = true;
        return 1 + flood(grid, seen, r + 1, c) + flood(grid, seen, r - 1, c) + flood(grid, seen, r, c + 1)
                + flood(grid, seen, r, c - 1);
    }

    static int farthest(char[][] grid) {
        int rows = grid.length, cols = grid[0].length, last = 0;
        int[][] dist = new int[rows][cols];
        Queue<Point> queue = new ArrayDeque<>();
        queue.offer(new Point(rows / 2, cols / 2));
        dist[rows / 2][cols / 2] = 1;
        while (!queue.isEmpty()) {
            Point p = queue.poll();
            last = dist[p.row()][p.col()];
            for (int d = 0; d < 4; d++) {
                int nr = p.row() + DR[d], nc = p.col() + DC[d];
                if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid[nr][nc] == '.' && dist[nr][nc] == 0) {
                    dist[nr][nc] = last + 1;
                    queue.offer(new Point(nr, nc));
                }
            }
        }
        return last;
    }

    static List<Integer> topologicalOrder(int n, List<Edge> edges) {
        List<Set<Integer>> successors = new ArrayList<>();
        for (int v = 0; v < n; v++) successors.add(new HashSet<>());
        int[] inDegree = new int[n];
        for (Edge e : edges) {
            if (e.from < e.to && successors.get(e.from).add(e.to)) inDegree[e.to]++;
        }
        Queue<Integer> ready = new LinkedList<>();
        for (int v = 0; v < n; v++) {
            if (inDegree[v] == 0) ready.add(v);
        }
        List<Integer> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            int v = ready.remove();
            order.add(v);
            for (int w : successors.get(v)) {
                if (--inDegree[w] == 0) ready.add(w);
            }
        }
        return order;
    }

    static double[] pageRank(int n, List<Edge> edges) {
        int[] outDegree = new int[n];
        edges.forEach(e -> outDegree[e.from]++);
        double[] rank = new double[n];
        Arrays.fill(rank, 1.0 / n);
        for (int step = 0; step < 8; step++) {
            double[] next = new double[n];
            for (int i = 0; i < edges.size(); i++) {
                Edge e = edges.get(i);
                next[e.to] += rank[e.from] / outDegree[e.from];
            }
            for (int v = 0; v < n; v++) rank[v] = 0.15 / n + 0.85 * next[v];
        }
        return rank;
    }

    public static void main(String[] args) {
        Random rnd = new Random(2);
        long result = 0;
        for (int round = 0; round < ROUNDS; round++) {
            char[][] grid = new char[110][110];
            for (char[] line : grid)
                for (int c = 0; c < line.length; c++) line[c] = rnd.nextInt(100) < 30 ? '#' : '.';
            boolean[][] seen = new boolean[110][110];
            int largest = 0;
            for (int r = 0; r < grid.length; r++)
                for (int c = 0; c < grid[r].length; c++) largest = Math.max(largest, flood(grid, seen, r, c));
            result = result * 31 + largest + farthest(grid);

            int n = 800;
            List<Edge> edges = new ArrayList<>();
            for (int i = 0; i < 4 * n; i++) edges.add(new Edge(i % n, rnd.nextInt(n), rnd.nextInt(1000)));
            Collections.sort(edges);
            UnionFind forest = new UnionFind(n);
            for (Edge e : edges) {
                if (forest.union(e.from, e.to)) result += e.weight;
            }
            result += topologicalOrder(n, edges).hashCode() + Math.round(pageRank(n, edges)[0] * 1e9);
        }
        System.out.println("graphs " + result);
    }
}
