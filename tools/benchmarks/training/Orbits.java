import java.util.Random;

/** Physics: a planet by leapfrog, an oscillator by Runge-Kutta, the Lorenz system, Monte Carlo and a Julia set. */
public class Orbits {
    static final int ROUNDS = 150;
    static final double GM = 39.478;

    static double planetEnergy(double speed, double dt, int steps) {
        double x = 1, y = 0, vx = 0, vy = speed;
        for (int i = 0; i < steps; i++) {
            x += 0.5 * dt * vx;
            y += 0.5 * dt * vy;
            double r2 = x * x + y * y;
            double pull = -GM / (r2 * Math.sqrt(r2));
            vx += pull * x * dt;
            vy += pull * y * dt;
            x += 0.5 * dt * vx;
            y += 0.5 * dt * vy;
        }
        return 0.5 * (vx * vx + vy * vy) - GM / Math.sqrt(x * x + y * y);
    }

    static double vanDerPol(double mu, double x, double v) {
        return mu * (1 - x * x) * v - x;
    }

    static double oscillatorPeak(double mu, double h, double end) {
        double x = 0.5, v = 0, peak = 0;
        for (double t = 0; t < end; t += h) {
            double k1x = v;
            double k1v = vanDerPol(mu, x, v);
            double k2x = v + h / 2 * k1v;
            double k2v = vanDerPol(mu, x + h / 2 * k1x, k2x);
            double k3x = v + h / 2 * k2v;
            double k3v = vanDerPol(mu, x + h / 2 * k2x, k3x);
            double k4x = v + h * k3v;
            double k4v = vanDerPol(mu, x + h * k3x, k4x);
            x += h / 6 * (k1x + 2 * k2x + 2 * k3x + k4x);
            v += h / 6 * (k1v + 2 * k2v + 2 * k3v + k4v);
            peak = Math.max(peak, v);
        }
        return peak;
    }

    static int lorenzCrossings(double rho, int steps) {
        final double sigma = 10, beta = 8.0 / 3, dt = 0.002;
        double x = 1, y = 1, z = 1;
        int crossings = 0;
        while (steps-- > 0) {
            double dx = sigma * (y - x);
            double dy = x * (rho - z) - y;
            double dz = x * y - beta * z;
            if (x * (x + dx * dt) < 0) crossings++;
            x = x + dx * dt;
            y = y + dy * dt;
            z = z + dz * dt;
        }
        return crossings;
    }

    static double estimatePi(Random random, int darts) {
        int hits = 0;
        for (int i = 0; i < darts; i++) {
            double x = random.nextDouble(), y = random.nextDouble();
            if (x * x + y * y <= 1.0) hits++;
        }
        return 4.0 * hits / darts;
    }

    static double leibnizPi(int terms) {
        double sum = 0, sign = 1;
        for (int k = 0; k < terms; k++) {
            sum += sign / (2 * k + 1);
            sign = -sign;
        }
        return 4 * sum;
    }

    static int julia(double a, double b, int size) {
        int total = 0;
        for (int py = 0; py < size; py++) {
            for (int px = 0; px < size; px++) {
                double zx = 3.0 * px / size - 1.5;
                double zy = 2.0 * py / size - 1.0;
                int left = 200;
                while (left > 0 && zx * zx + zy * zy < 4) {
                    double tmp = zx * zx - zy * zy + a;
                    zy = 2 * zx * zy + b;
                    zx = tmp;
                    left--;
                }
                total += left;
            }
        }
        return total;
    }

    public static void main(String[] args) {
        Random random = new Random(42);
        double sum = 0;
        long count = 0;
        for (int round = 0; round < ROUNDS; round++) {
            sum += planetEnergy(5 + round * 0.02, 0.0005, 30_000);
            sum += oscillatorPeak(1 + round * 0.05, 0.005, 50);
            sum += estimatePi(random, 3000) + leibnizPi(40_000);
            count += lorenzCrossings(28 + round * 0.1, 30_000);
            count += julia(-0.8, 0.156 + round % 20 * 0.0005, 36);
        }
        System.out.println(Math.round(sum * 1e6) + " " + count);
    }
}
