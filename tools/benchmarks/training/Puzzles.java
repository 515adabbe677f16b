/** Searches that undo their moves: chess attacks on bitboards, Sudoku, the queens, permutations, tic-tac-toe. */
public class Puzzles {
    static final int ROUNDS = 38;
    static final long NOT_A = 0xFEFEFEFEFEFEFEFEL, NOT_H = 0x7F7F7F7F7F7F7F7FL;
    static final String SUDOKU =
            ".5.6..834....4.9..3....9.6......4..........8.1658....2..6493.5.....86..949.512..8";
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    static int placements;

    static long knightAttacks(long knights) {
        long east = (knights << 1) & NOT_A, west = (knights >>> 1) & NOT_H;
        long one = east | west;
        long two = ((east << 1) & NOT_A) | ((west >>> 1) & NOT_H);
        return (one << 16) | (one >>> 16) | (two << 8) | (two >>> 8);
    }

    static long rookAttacks(int square, long occupied) {
        long attacks = 0L;
        for (int s = square + 8; s < 64; s += 8) {
            attacks |= 1L << s;
            if ((occupied & (1L << s)) != 0) break;
        }
        for (int s = square - 8; s >= 0; s -= 8) {
            attacks |= 1L << s;
            if ((occupied >>> s & 1L) != 0) break;
        }
        for (long b = 1L << square; (b = b << 1 & NOT_A) != 0; b &= ~occupied) attacks |= b;
        for (long b = 1L << square; (b = b >>> 1 & NOT_H) != 0; b &= ~occupied) attacks |= b;
        return attacks;
    }

    /** Counts the sequences of moves, in a game of rooks and knights alone. */
    static long perft(long mine, long theirs, long rooks, int depth) {
        long nodes = 0;
        for (long pieces = mine; pieces != 0; pieces &= pieces - 1) {
            int square = Long.numberOfTrailingZeros(pieces);
            long from = 1L << square;
            boolean isRook = (rooks & from) != 0;
            long targets = (isRook ? rookAttacks(square, mine | theirs) : knightAttacks(from)) & ~mine;
            if (depth == 1) {
                nodes += Long.bitCount(targets);
                continue;
            }
            while (targets != 0) {
                long to = targets & -targets;
                targets ^= to;
                nodes += perft(theirs & ~to, mine ^ from | to, isRook ? rooks ^ from | to : rooks & ~to, depth - 1);
            }
        }
        return nodes;
    }

    static boolean isValid(int[][] board, int row, int col, int digit) {
        for (int i = 0; i < 9; i++) {
            if (board[row][i] == digit || board[i][col] == digit) return false;
            if (board[row - row % 3 + i / 3][col - col % 3 + i % 3] == digit) return false;
        }
        return true;
    }

    static boolean solve(int[][] board) {
        for (int row = 0; row < 9; row++) {
            for (int col = 0; col < 9; col++) {
                if (board[row][col] != 0) continue;
                for (int digit = 1; digit <= 9; digit++) {
                    if (isValid(board, row, col, digit)) {
                        board[row][col] = digit;
                        placements++;
                        if (solve(board)) return true;
                        board[row][col] = 0;
                    }
                }
                return false;
            }
        }
        return true;
    }

    static class Queens {
        final int n;
        final boolean[] column, rising, falling;
        int solutions;

        Queens(int n) {
            this.n = n;
            column = new boolean[n];
            rising = new boolean[2 * n];
            falling = new boolean[2 * n];
        }

        void place(int row) {
            if (row == n) {
                solutions++;
                return;
            }
            for (int c = 0; c < n; c++) {
                if (!column[c] && !rising[row + c] && !falling[row - c + n]) {
                    column[c] = rising[row + c] = falling[row - c + n] = true;
                    place(row + 1);
                    column[c] = rising[row + c] = falling[row - c + n] = false;
                }
            }
        }
    }

    static int derangements(int n, int position, int used) {
        if (position == n) return 1;
        int count = 0;
        for (int i = 0; i < n; i++) {
            if (i != position && (used & (1 << i)) == 0) count += derangements(n, position + 1, used | (1 << i));
        }
        return count;
    }

    static int negamax(char[] cells, char player, int free, int alpha, int beta) {
        char other = player == 'X' ? 'O' : 'X';
        for (int[] line : LINES) {
            if (cells[line[0]] == other && cells[line[1]] == other && cells[line[2]] == other) return -1 - free;
        }
        if (free == 0) return 0;
        for (int i = 0; i < cells.length && alpha < beta; i++) {
            if (cells[i] != ' ') continue;
            cells[i] = player;
            placements++;
            alpha = Math.max(alpha, -negamax(cells, other, free - 1, -beta, -alpha));
            cells[i] = ' ';
        }
        return alpha;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int round = 0; round < ROUNDS; round++) {
            total += perft(0xC3L << round % 4 * 8, 0xC3L << 56, 0x81L << round % 4 * 8 | 0x81L << 56, 4);
            int[][] board = new int[9][9];
            for (int i = 0; i < 81; i++) {
                char c = SUDOKU.charAt(i);
                if (Character.isDigit(c)) board[i / 9][i % 9] = (c - '0' + round) % 9 + 1;
            }
            if (solve(board)) total += board[0][0];
            Queens queens = new Queens(9);
            queens.place(0);
            total += queens.solutions + derangements(8, 0, 0);
            total += negamax(" ".repeat(9).toCharArray(), 'X', 9, -99, 99);
        }
        System.out.println(total + " after " + placements + " placements");
    }
}
