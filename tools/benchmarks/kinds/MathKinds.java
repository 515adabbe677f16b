/** Math and the bits of numbers. Each kind has its own loop, so that no call through a lambda hides a quick function. */
class MathKinds extends Group {
    /** Math's functions may differ in the last place, so a checksum keeps only a float's digits. */
    static long rounded(double sum) { return Float.floatToIntBits((float) sum); }

    void define() {
        double[] small = Samples.doubles(200, -10, 10), positive = Samples.doubles(200, 0.01, 1000);
        double[] huge = Samples.doubles(200, 1e7, 1e12);
        kind("exp", round -> { double sum = 0; for (double x : small) sum += Math.exp(x); return rounded(sum); });
        kind("log", round -> { double sum = 0; for (double x : positive) sum += Math.log(x); return rounded(sum); });
        kind("log10", round -> { double sum = 0; for (double x : positive) sum += Math.log10(x); return rounded(sum); });
        kind("pow", round -> { double sum = 0; for (double x : positive) sum += Math.pow(x, 1.7); return rounded(sum); });
        kind("pow-square", round -> { double sum = 0; for (double x : positive) sum += Math.pow(x, 2); return rounded(sum); });
        kind("pow-whole", round -> { double sum = 0; for (double x : positive) sum += Math.pow(x, 5); return rounded(sum); });
        kind("sin", round -> { double sum = 0; for (double x : small) sum += Math.sin(x); return rounded(sum); });
        kind("sin-large", round -> { double sum = 0; for (double x : huge) sum += Math.sin(x); return rounded(sum); });
        kind("cos", round -> { double sum = 0; for (double x : small) sum += Math.cos(x); return rounded(sum); });
        kind("tan", round -> { double sum = 0; for (double x : small) sum += Math.tan(x); return rounded(sum); });
        kind("atan2", round -> { double sum = 0; for (double x : small) sum += Math.atan2(x, 3); return rounded(sum); });
        kind("asin", round -> { double sum = 0; for (double x : small) sum += Math.asin(x / 10); return rounded(sum); });
        kind("tanh", round -> { double sum = 0; for (double x : small) sum += Math.tanh(x); return rounded(sum); });
        kind("cbrt", round -> { double sum = 0; for (double x : positive) sum += Math.cbrt(x); return rounded(sum); });
        kind("hypot", round -> { double sum = 0; for (double x : small) sum += Math.hypot(x, 3); return rounded(sum); });
        kind("log1p", round -> { double sum = 0; for (double x : positive) sum += Math.log1p(x); return rounded(sum); });
        kind("sqrt", round -> { double sum = 0; for (double x : positive) sum += Math.sqrt(x); return rounded(sum); });
        kind("fma", round -> { double sum = 0; for (double x : small) sum += Math.fma(x, x, 1); return rounded(sum); });
        kind("floor", round -> { double sum = 0; for (double x : positive) sum += Math.floor(x); return rounded(sum); });
        kind("round", round -> { double sum = 0; for (double x : positive) sum += Math.round(x); return rounded(sum); });
        kind("max", round -> { double sum = 0; for (double x : small) sum += Math.max(x, 1); return rounded(sum); });
        kind("StrictMath.sin", round -> { double sum = 0; for (double x : small) sum += StrictMath.sin(x); return rounded(sum); });
        kind("remainder", round -> { double sum = 0; for (double x : positive) sum += x % 7.3; return rounded(sum); });
        kind("remainder-large", round -> { double sum = 0; for (double x : huge) sum += x % 360; return rounded(sum); });
        kind("remainder-float", round -> { double sum = 0; for (double x : positive) sum += (float) x % 7.3f; return rounded(sum); });

        long[] longs = Samples.longs(200);
        kind("bitCount", round -> { long sum = 0; for (long x : longs) sum += Long.bitCount(x) + Integer.bitCount((int) x); return sum; });
        kind("leadingZeros", round -> { long sum = 0; for (long x : longs) sum += Long.numberOfLeadingZeros(x) + Long.numberOfTrailingZeros(x); return sum; });
        kind("reverseBytes", round -> { long sum = 0; for (long x : longs) sum += Long.reverseBytes(x) + Integer.reverseBytes((int) x); return sum; });
        kind("rotate", round -> { long sum = 0; for (long x : longs) sum += Long.rotateLeft(x, 13); return sum; });
        kind("multiplyHigh", round -> { long sum = 0; for (long x : longs) sum += Math.multiplyHigh(x, sum); return sum; });
        kind("floorMod", round -> { long sum = 0; for (long x : longs) sum += Math.floorMod(x, 1000003L); return sum; });
        kind("divideUnsigned", round -> { long sum = 0; for (long x : longs) sum += Long.divideUnsigned(x, 1000003); return sum; });
    }
}
