/* maths.c - what both libraries take from C's: the functions of Math, which may be off by one unit in the last place,
 * and the bits of a number. */
#include <math.h>

#include "interpreter/link/failure.h"
#include "interpreter/translate/code.h"
#include "vm/natives/shared.h"

MATH_NATIVE(sqrt)

/* These are bypasses that never decline, for the sake of the cheaper call. */
#define MATH_BYPASS(name) \
    BYPASS(math_##name) { return answer_double(result, name(arguments[0].d)); }

MATH_BYPASS(exp)
MATH_BYPASS(log)
MATH_BYPASS(floor)
MATH_BYPASS(ceil)
MATH_BYPASS(rint)

/* An angle is first reduced by a multiple of pi/2. If a large one lies close to such a multiple, C's functions on
 * doubles keep too few digits of what is left. A result near zero or a huge one gives that away. The functions on long
 * doubles are slower, and keep enough. */
static bool may_have_lost_digits(double angle, double result)
{
    return fabs(angle) >= 0x1p20 && (fabs(result) < 0x1p-16 || fabs(result) > 0x1p16);
}

#define ANGLE_BYPASS(name)                                                                                 \
    BYPASS(math_##name)                                                                                    \
    {                                                                                                      \
        double angle = arguments[0].d, value = name(angle);                                                \
        return answer_double(result, may_have_lost_digits(angle, value) ? (double)name##l(angle) : value); \
    }

ANGLE_BYPASS(sin)
ANGLE_BYPASS(cos)
ANGLE_BYPASS(tan)

/* C's log10 adds the logarithm of a power of two to that of a factor near 1. The second's error is more than Java
 * allows, unless the first is much the larger. */
BYPASS(math_log10)
{
    double x = arguments[0].d;
    return answer_double(result, x > 1.0 / 16 && x < 16 ? (double)log10l(x) : log10(x));
}

static double power(double base, double exponent)
{
    if (exponent == 2) /* Programs count on this and the next being exact, as they are in HotSpot. */
        return base * base;
    if (exponent == 0.5 && base > 0)
        return sqrt(base);
    if (exponent == 0) /* C makes an exception of a signalling NaN. */
        return 1;
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent); /* C makes 1 of these. */
}

BYPASS(math_pow) { return answer_double(result, power(arguments[0].d, arguments[1].d)); }

NATIVE(same_bits) { return arguments[0]; }

const NativeBinding maths_natives[] = {
    {LANG(Math), "sin(D)D", .bypass = math_sin},
    {LANG(Math), "cos(D)D", .bypass = math_cos},
    {LANG(Math), "tan(D)D", .bypass = math_tan},
    {LANG(Math), "exp(D)D", .bypass = math_exp},
    {LANG(Math), "log(D)D", .bypass = math_log},
    {LANG(Math), "log10(D)D", .bypass = math_log10},
    {LANG(Math), "floor(D)D", .bypass = math_floor},
    {LANG(Math), "ceil(D)D", .bypass = math_ceil},
    {LANG(Math), "rint(D)D", .bypass = math_rint},
    {LANG(Math), "pow(DD)D", .bypass = math_pow},
    {LANG(Float), "floatToRawIntBits", same_bits, OP_move},
    {LANG(Float), "intBitsToFloat", same_bits, OP_move},
    {LANG(Double), "doubleToRawLongBits", same_bits, OP_move},
    {LANG(Double), "longBitsToDouble", same_bits, OP_move},
    {LANG(Math), "sqrt(D)D", math_sqrt, OP_dsqrt},
    {LANG(StrictMath), "sqrt(D)D", math_sqrt, OP_dsqrt},
    {LANG(Math), "abs(D)D", NULL, OP_dabs},
    {LANG(Math), "abs(I)I", NULL, OP_iabs},
    {LANG(Math), "min(II)I", NULL, OP_imin},
    {LANG(Math), "max(II)I", NULL, OP_imax},
    {0},
};
