import java.util.Random;

/** Two worlds on a grid: Conway's Game of Life on a torus, and heat spreading through a metal plate. */
public class Life {
    static final int ROUNDS = 580;

    static class Board {
        private final int rows;
        private final int columns;
        private boolean[][] cells;

        Board(int rows, int columns, long seed) {
            this.rows = rows;
            this.columns = columns;
            this.cells = new boolean[rows][columns];
            Random random = new Random(seed);
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; column++) {
                    cells[row][column] = random.nextInt(3) == 0;
                }
            }
        }

        private int liveNeighbours(int row, int column) {
            int count = 0;
            for (int dr = -1; dr <= 1; dr++) {
                for (int dc = -1; dc <= 1; dc++) {
                    if (dr == 0 && dc == 0) {
                        continue;
                    }
                    if (cells[(row + dr + rows) % rows][(column + dc + columns) % columns]) {
                        count++;
                    }
                }
            }
            return count;
        }

        /** Returns the new population. */
        int step() {
            boolean[][] next = new boolean[rows][columns];
            int population = 0;
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; column++) {
                    int neighbours = liveNeighbours(row, column);
                    next[row][column] = neighbours == 3 || (neighbours == 2 && cells[row][column]);
                    if (next[row][column]) {
                        population++;
                    }
                }
            }
            cells = next;
            return population;
        }
    }

    static class Plate {
        private static final double ALPHA = 0.2;
        private double[][] heat;
        private double[][] spare;

        Plate(int size) {
            heat = new double[size][size];
            spare = new double[size][size];
            for (int i = 0; i < size; i++) {
                heat[0][i] = spare[0][i] = 100.0;
                heat[i][0] = spare[i][0] = 40.0;
            }
        }

        /** Returns the largest change of temperature. */
        double step() {
            double largest = 0.0;
            for (int i = 1; i < heat.length - 1; i++) {
                for (int j = 1; j < heat[i].length - 1; j++) {
                    double around = heat[i - 1][j] + heat[i + 1][j] + heat[i][j - 1] + heat[i][j + 1];
                    double change = ALPHA * (around - 4 * heat[i][j]);
                    spare[i][j] = heat[i][j] + change;
                    if (change > largest) {
                        largest = change;
                    }
                }
            }
            double[][] old = heat;
            heat = spare;
            spare = old;
            return largest;
        }
    }

    public static void main(String[] args) {
        Board board = new Board(60, 80, 1970);
        Plate plate = new Plate(120);
        long lives = 0;
        double warming = 0;
        for (int generation = 0; generation < ROUNDS; generation++) {
            lives += board.step();
            warming += plate.step();
        }
        System.out.println(lives + " lives, warming " + Math.round(warming * 1e6));
    }
}
