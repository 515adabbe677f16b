import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Contest exercises with tables: edit distance, common subsequences, knapsack, coins, all shortest paths, a sieve. */
public class DynamicProgramming {
    static final int ROUNDS = 50;
    static final int INF = 1_000_000_000;
    static final long MOD = 1_000_000_007L;
    static Random random = new Random(5);
    static Map<Long, Integer> memo = new HashMap<>();

    static String dna(int length) {
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < length; i++) sb.append("ACGT".charAt(random.nextInt(4)));
        return sb.toString();
    }

    static int editDistance(String s, String t) {
        int[][] dp = new int[s.length() + 1][t.length() + 1];
        for (int i = 0; i <= s.length(); i++) dp[i][0] = i;
        for (int j = 0; j <= t.length(); j++) dp[0][j] = j;
        for (int i = 1; i <= s.length(); i++) {
            for (int j = 1; j <= t.length(); j++) {
                int cost = s.charAt(i - 1) == t.charAt(j - 1) ? 0 : 1;
                dp[i][j] = Math.min(Math.min(dp[i - 1][j] + 1, dp[i][j - 1] + 1), dp[i - 1][j - 1] + cost);
            }
        }
        return dp[s.length()][t.length()];
    }

    static int lcs(char[] a, char[] b) {
        int[] prev = new int[b.length + 1], cur = new int[b.length + 1];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < b.length; j++) {
                if (a[i] == b[j]) cur[j + 1] = prev[j] + 1;
                else cur[j + 1] = cur[j] > prev[j + 1] ? cur[j] : prev[j + 1];
            }
            int[] tmp = prev;
            prev = cur;
            cur = tmp;
        }
        return prev[b.length];
    }

    static int knapsack(int[] weight, int[] value, int capacity) {
        int[] best = new int[capacity + 1];
        for (int i = 0; i < weight.length; i++)
            for (int w = capacity; w >= weight[i]; w--)
                best[w] = Math.max(best[w], best[w - weight[i]] + value[i]);
        return best[capacity];
    }

    static long coinWays(int[] coins, int amount) {
        long[] ways = new long[amount + 1];
        ways[0] = 1;
        for (int coin : coins)
            for (int x = coin; x <= amount; x++) ways[x] = (ways[x] + ways[x - coin]) % MOD;
        return ways[amount];
    }

    static long floydWarshall(int n) {
        int[][] dist = new int[n][n];
        for (int i = 0; i < n; i++) {
            Arrays.fill(dist[i], INF);
            dist[i][i] = 0;
            for (int e = 0; e < 5; e++) dist[i][random.nextInt(n)] = 1 + random.nextInt(99);
        }
        for (int k = 0; k < n; k++)
            for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++)
                    if (dist[i][k] + dist[k][j] < dist[i][j]) dist[i][j] = dist[i][k] + dist[k][j];
        long total = 0;
        for (int[] row : dist)
            for (int d : row)
                if (d < INF) total += d;
        return total;
    }

    static int countPrimes(int n) {
        boolean[] composite = new boolean[n + 1];
        int count = 0;
        for (int i = 2; i <= n; i++) {
            if (composite[i]) continue;
            count++;
            for (int j = 2 * i; j <= n; j += i) composite[j] = true;
        }
        return count;
    }

    static int collatz(long n) {
        if (n == 1) return 0;
        if (memo.containsKey(n)) return memo.get(n);
        int steps = 1 + collatz(n % 2 == 0 ? n / 2 : 3 * n + 1);
        memo.put(n, steps);
        return steps;
    }

    public static void main(String[] args) {
        long ans = 0;
        for (int round = 0; round < ROUNDS; round++) {
            ans += editDistance(dna(160), dna(170));
            ans += lcs(dna(400).toCharArray(), dna(400).toCharArray());
            int[] weight = random.ints(60, 5, 120).toArray(), value = random.ints(60, 1, 500).toArray();
            ans += knapsack(weight, value, 2000);
            ans += coinWays(new int[] {1, 2, 5, 10, 20, 50, 100, 200}, 12_000 + round);
            ans += floydWarshall(56) + countPrimes(60_000 + round);
            memo.clear();
            for (int n = 1; n < 2000; n++) ans += collatz(n + round);
            ans = ans * 31 % MOD;
        }
        System.out.println(ans);
    }
}
