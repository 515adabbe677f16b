/* numbers.c - bypasses for Math. Those of its functions that the core library has too are in vm/natives/maths.c. */
#include <math.h>

#include "vm/jdk/intrinsics/bypass.h"

BYPASS(fused_double) { return answer_double(result, fma(arguments[0].d, arguments[1].d, arguments[2].d)); }

BYPASS(fused_float)
{
    *result = slot_float(fmaf(arguments[0].f, arguments[1].f, arguments[2].f));
    return true;
}

/* Until JDK 25, HotSpot's tanh and cbrt are StrictMath's to the last bit, and so are ours. */
static bool may_differ_from_strict(void) { return jdk.version >= 25; }

/* Java allows 2.5 units in the last place. The formula is quicker than C's function, but loses digits near zero. */
BYPASS(hyperbolic_tangent)
{
    double x = arguments[0].d;
    return may_differ_from_strict() &&
           answer_double(result, fabs(x) >= 1 ? copysign(1 - 2 / (exp(2 * fabs(x)) + 1), x) : tanh(x));
}

/* Java allows one unit in the last place, and C's cbrt is further off. */
BYPASS(cube_root)
{
    double x = fabs(arguments[0].d);
    if (!may_differ_from_strict() || !(x > 0x1p-900 && x < 0x1p900))
        return false;
    /* Dividing a double's bits by three divides its exponent by three, which gives the root to within 6%.
     * One step of Halley's method brings that to 0.02%. */
    double guess = (Slot){slot_double(x).bits / 3 + slot_double(1).bits / 3 * 2}.d, cube = guess * guess * guess;
    guess *= (cube + 2 * x) / (2 * cube + x);
    /* Cut down to 17 bits, the guess has an exact cube. If that is x(1 + e), the root is guess / cbrt(1 + e), and the
     * binomial series gives the rest. */
    guess = (Slot){slot_double(guess).bits >> 36 << 36}.d;
    double e = (guess * guess * guess - x) / x;
    double shortfall = e * (-1.0 / 3 + e * (2.0 / 9)) + e * e * e * (-14.0 / 81 + e * (35.0 / 243));
    return answer_double(result, copysign(guess + guess * shortfall, arguments[0].d));
}

const NativeBinding jdk_number_natives[] = {
    {LANG(Math), "fma(DDD)D", .bypass = fused_double},
    {LANG(Math), "fma(FFF)F", .bypass = fused_float},
    {LANG(Math), "tanh(D)D", .bypass = hyperbolic_tangent},
    {LANG(Math), "cbrt(D)D", .bypass = cube_root},
    {0},
};
