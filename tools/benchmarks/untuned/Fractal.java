/** Zooms in on the Mandelbrot set and the burning ship, and counts the steps that each point takes to escape. */
public class Fractal {
    static final int ROUNDS = 6;
    static final int WIDTH = 240;
    static final int HEIGHT = 160;
    static final int MAX_ITERATIONS = 250;

    static int mandelbrot(double cRe, double cIm) {
        double re = 0;
        double im = 0;
        int iteration = 0;
        while (re * re + im * im <= 4.0 && iteration < MAX_ITERATIONS) {
            double nextRe = re * re - im * im + cRe;
            im = 2.0 * re * im + cIm;
            re = nextRe;
            iteration++;
        }
        return iteration;
    }

    static int burningShip(double cx, double cy) {
        double x = cx;
        double y = cy;
        for (int n = 0; n < MAX_ITERATIONS; n++) {
            double xx = x * x;
            double yy = y * y;
            if (xx + yy > 4) {
                return n;
            }
            double xy = x * y;
            y = (xy < 0 ? -xy : xy) * 2 + cy;
            x = xx - yy + cx;
        }
        return MAX_ITERATIONS;
    }

    static long frame(boolean ship, double centreX, double centreY, double span) {
        double step = span / WIDTH;
        long total = 0;
        for (int row = 0; row < HEIGHT; row++) {
            double y = centreY + (row - HEIGHT / 2) * step;
            for (int column = 0; column < WIDTH; column++) {
                double x = centreX + (column - WIDTH / 2) * step;
                total += ship ? burningShip(x, y) : mandelbrot(x, y);
            }
        }
        return total;
    }

    public static void main(String[] args) {
        long seahorses = 0;
        long ships = 0;
        double span = 3.0;
        for (int round = 0; round < ROUNDS; round++) {
            seahorses += frame(false, -0.7436, 0.1318, span);
            ships += frame(true, -1.755, -0.03, span);
            span *= 0.8;
        }
        System.out.println("mandelbrot " + seahorses + ", burning ship " + ships);
    }
}
