/* arithmetic.h - the steps that compute. Integers are unsigned wherever Java wraps round, since C's signed ones don't.
 */
#pragma once

#include <math.h>

#include "interpreter/execute/steps/step.h"

#define COMPUTE(name, result) \
    STEP(name) { return RESULT(result); }
#define COMPUTE_DOUBLE(name, result) \
    STEP(name) { return DOUBLE_RESULT(result); }

COMPUTE(step_move, B)
COMPUTE(step_constant, K)
COMPUTE_DOUBLE(step_move_double, B.d)
COMPUTE_DOUBLE(step_constant_double, K.d)

#define INT_RESULT(value) RESULT(slot_int(value))
#define LONG_RESULT(value) RESULT(slot_long(value))
#define FLOAT_RESULT(value) RESULT(slot_float(value))

/* `expression` is in terms of x and y. */
#define BINARY_FROM(name, type, member, result, right, expression) \
    STEP(name)                                                     \
    {                                                              \
        type x = (type)B.member;                                   \
        type y = (type)right.member;                               \
        return result(expression);                                 \
    }
#define BINARY(name, name_k, type, member, result, expression) \
    BINARY_FROM(name, type, member, result, C, expression)     \
    BINARY_FROM(name_k, type, member, result, K, expression)

#define INTEGER(int_name, int_name_k, long_name, long_name_k, expression) \
    BINARY(int_name, int_name_k, uint32_t, i, INT_RESULT, expression)     \
    BINARY(long_name, long_name_k, uint64_t, j, LONG_RESULT, expression)
INTEGER(step_iadd, step_iadd_k, step_ladd, step_ladd_k, x + y)
INTEGER(step_imul, step_imul_k, step_lmul, step_lmul_k, x *y)
INTEGER(step_iand, step_iand_k, step_land, step_land_k, x &y)
INTEGER(step_ior, step_ior_k, step_lor, step_lor_k, x | y)
INTEGER(step_ixor, step_ixor_k, step_lxor, step_lxor_k, x ^ y)
INTEGER(step_ishl, step_ishl_k, step_lshl, step_lshl_k, x << y % (8 * sizeof x))
INTEGER(step_iushr, step_iushr_k, step_lushr, step_lushr_k, x >> y % (8 * sizeof x))
BINARY(step_ishr, step_ishr_k, int32_t, i, INT_RESULT, x >> (y & 31))
BINARY(step_lshr, step_lshr_k, int64_t, j, LONG_RESULT, x >> (y & 63))
BINARY_FROM(step_isub, uint32_t, i, INT_RESULT, C, x - y)
BINARY_FROM(step_lsub, uint64_t, j, LONG_RESULT, C, x - y)
COMPUTE(step_ineg, slot_int((int32_t)-B.bits))
COMPUTE(step_lneg, slot_long((int64_t)-B.bits))

/* The least integer divided by -1 traps in C, and wraps in Java. */
#define DIVIDE_FROM(name, member, make, right, operator, by_minus_one)                                       \
    STEP(name)                                                                                               \
    {                                                                                                        \
        if (UNLIKELY(right.member == 0))                                                                     \
            return SLOW;                                                                                     \
        return RESULT(make(UNLIKELY(right.member == -1) ? (by_minus_one) : B.member operator right.member)); \
    }
#define DIVIDE(int_name, int_name_k, long_name, long_name_k, operator, by_minus_one) \
    DIVIDE_FROM(int_name, i, slot_int, C, operator, (int32_t)(by_minus_one))         \
    DIVIDE_FROM(int_name_k, i, slot_int, K, operator, (int32_t)(by_minus_one))       \
    DIVIDE_FROM(long_name, j, slot_long, C, operator, (int64_t)(by_minus_one))       \
    DIVIDE_FROM(long_name_k, j, slot_long, K, operator, (int64_t)(by_minus_one))
DIVIDE(step_idiv, step_idiv_k, step_ldiv, step_ldiv_k, /, -B.bits)
DIVIDE(step_irem, step_irem_k, step_lrem, step_lrem_k, %, 0)

/* fmod, which in many C libraries takes a turn for each bit of the quotient. While the quotient is a whole double, it
 * can only have been rounded up by one, and a fused multiply-add gives the remainder exactly. */
static inline double floating_remainder(double x, double y)
{
    double dividend = fabs(x), divisor = fabs(y), quotient = dividend / divisor;
    if (!(quotient < 0x1p52 && isfinite(divisor)))
        return fmod(x, y);
    double remainder = fma(-(double)(int64_t)quotient, divisor, dividend);
    return copysign(remainder < 0 ? remainder + divisor : remainder, x);
}

#define FLOATING(float_name, float_name_k, double_name, double_name_k, expression) \
    BINARY(float_name, float_name_k, float, f, FLOAT_RESULT, expression)           \
    BINARY(double_name, double_name_k, double, d, DOUBLE_RESULT, expression)
FLOATING(step_fadd, step_fadd_k, step_dadd, step_dadd_k, x + y)
FLOATING(step_fsub, step_fsub_k, step_dsub, step_dsub_k, x - y)
FLOATING(step_fmul, step_fmul_k, step_dmul, step_dmul_k, x *y)
FLOATING(step_fdiv, step_fdiv_k, step_ddiv, step_ddiv_k, x / y)
FLOATING(step_frem, step_frem_k, step_drem, step_drem_k, floating_remainder(x, y))
COMPUTE(step_fneg, slot_float(-B.f))
COMPUTE_DOUBLE(step_dneg, -B.d)

/* Java saturates, and takes NaN to 0. */
static inline int32_t to_int(double x)
{
    return x >= INT32_MAX ? INT32_MAX : x <= INT32_MIN ? INT32_MIN : isnan(x) ? 0 : (int32_t)x;
}
static inline int64_t to_long(double x)
{
    return x >= 0x1p63 ? INT64_MAX : x <= -0x1p63 ? INT64_MIN : isnan(x) ? 0 : (int64_t)x;
}

COMPUTE(step_i2l, slot_long(B.i))
COMPUTE(step_i2f, slot_float((float)B.i))
COMPUTE_DOUBLE(step_i2d, B.i)
COMPUTE(step_l2f, slot_float((float)B.j))
COMPUTE_DOUBLE(step_l2d, (double)B.j)
COMPUTE(step_f2i, slot_int(to_int(B.f)))
COMPUTE(step_f2l, slot_long(to_long(B.f)))
COMPUTE_DOUBLE(step_f2d, B.f)
COMPUTE(step_d2i, slot_int(to_int(B.d)))
COMPUTE(step_d2l, slot_long(to_long(B.d)))
COMPUTE(step_d2f, slot_float((float)B.d))
COMPUTE(step_i2b, slot_int((int8_t)B.i))
COMPUTE(step_i2s, slot_int((int16_t)B.i))

COMPUTE(step_lcmp, slot_int((B.j > C.j) - (B.j < C.j)))
COMPUTE(step_fcmpl, slot_int(B.f > C.f ? 1 : B.f == C.f ? 0 : -1))
COMPUTE(step_fcmpg, slot_int(B.f < C.f ? -1 : B.f == C.f ? 0 : 1))
COMPUTE(step_dcmpl, slot_int(B.d > C.d ? 1 : B.d == C.d ? 0 : -1))
COMPUTE(step_dcmpg, slot_int(B.d < C.d ? -1 : B.d == C.d ? 0 : 1))
