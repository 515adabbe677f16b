import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** A numerical methods course: matrix products, LU, Cholesky, the FFT, Simpson's rule and Newton's method. */
public class Numerics {
    static final int ROUNDS = 150;
    static final int N = 48;

    static double[][] timesTranspose(double[][] a) {
        int n = a.length;
        double[][] c = new double[n][n];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++)
                    c[i][j] += a[i][k] * a[j][k];
        return c;
    }

    /** Solves ax = b by LU decomposition with partial pivoting, overwriting both. */
    static double[] solve(double[][] a, double[] b) {
        int n = b.length;
        for (int p = 0; p < n; p++) {
            int max = p;
            for (int i = p + 1; i < n; i++)
                if (Math.abs(a[i][p]) > Math.abs(a[max][p])) max = i;
            double[] pivotRow = a[max];
            a[max] = a[p];
            a[p] = pivotRow;
            double t = b[p];
            b[p] = b[max];
            b[max] = t;
            for (int i = p + 1; i < n; i++) {
                double[] row = a[i];
                double factor = row[p] /= pivotRow[p];
                b[i] -= factor * b[p];
                for (int j = p + 1; j < n; j++) row[j] -= factor * pivotRow[j];
            }
        }
        double[] x = new double[n];
        for (int i = n - 1; i >= 0; i--) {
            double sum = 0.0;
            for (int j = i + 1; j < n; j++) sum += a[i][j] * x[j];
            x[i] = (b[i] - sum) / a[i][i];
        }
        return x;
    }

    static double[][] cholesky(double[][] a) {
        double[][] l = new double[a.length][a.length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j <= i; j++) {
                double sum = a[i][j];
                for (int k = 0; k < j; k++) sum -= l[i][k] * l[j][k];
                l[i][j] = i == j ? Math.sqrt(sum) : sum / l[j][j];
            }
        }
        return l;
    }

    static void swap(double[] a, int i, int j) {
        double t = a[i];
        a[i] = a[j];
        a[j] = t;
    }

    static void fft(double[] re, double[] im) {
        int n = re.length;
        for (int i = 1, j = 0; i < n; i++) {
            int bit = n >> 1;
            for (; (j & bit) != 0; bit >>= 1) j ^= bit;
            j ^= bit;
            if (i < j) {
                swap(re, i, j);
                swap(im, i, j);
            }
        }
        for (int half = 1; half < n; half *= 2) {
            double stepRe = Math.cos(Math.PI / half), stepIm = -Math.sin(Math.PI / half);
            for (int start = 0; start < n; start += 2 * half) {
                double wRe = 1, wIm = 0;
                for (int k = start; k < start + half; k++) {
                    double tRe = wRe * re[k + half] - wIm * im[k + half];
                    double tIm = wRe * im[k + half] + wIm * re[k + half];
                    re[k + half] = re[k] - tRe;
                    im[k + half] = im[k] - tIm;
                    re[k] += tRe;
                    im[k] += tIm;
                    double next = wRe * stepRe - wIm * stepIm;
                    wIm = wRe * stepIm + wIm * stepRe;
                    wRe = next;
                }
            }
        }
    }

    static double simpson(DoubleUnaryOperator f, double a, double b, int n) {
        double h = (b - a) / n;
        double sum = f.applyAsDouble(a) + f.applyAsDouble(b);
        for (int i = 1; i < n; i++) sum += (i % 2 == 0 ? 2 : 4) * f.applyAsDouble(a + i * h);
        return sum * h / 3;
    }

    /** Newton's method on a polynomial, whose value and slope come from Horner's rule. */
    static double root(double[] coefficients, double x) {
        double change;
        do {
            double value = 0, slope = 0;
            for (double c : coefficients) {
                slope = slope * x + value;
                value = value * x + c;
            }
            change = value / slope;
            x -= change;
        } while (Math.abs(change) > 1e-10);
        return x;
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        double algebra = 0, spectrum = 0, calculus = 0;
        for (int round = 1; round <= ROUNDS; round++) {
            double[][] m = new double[N][N];
            for (double[] row : m)
                for (int j = 0; j < N; j++) row[j] = random.nextDouble() - 0.5;
            double[][] a = timesTranspose(m);
            for (int i = 0; i < N; i++) a[i][i] += 1.0;
            algebra += cholesky(a)[N - 1][N - 1];
            for (double x : solve(a, m[0])) algebra += x * x;

            double[] re = new double[4096], im = new double[4096];
            for (int i = 0; i < re.length; i++) re[i] = (i * round % 37) / 37.0;
            fft(re, im);
            for (int i = 0; i < re.length; i++) spectrum += Math.sqrt(re[i] * re[i] + im[i] * im[i]);

            calculus += simpson(x -> 4 / (1 + x * x), 0, round, 20_000);
            for (int c = 1; c <= 500; c++) calculus += root(new double[] {1, 0, 2, 0, round, -c}, 5);
        }
        System.out.println(Math.round(algebra * 1e6) + " " + Math.round(spectrum) + " " + Math.round(calculus * 1e3));
    }
}
