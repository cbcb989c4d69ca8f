// Powers and logarithms, made as in trig.c: series in double precision, rounded once to float.
#include "core/float_bits.h"

#include <math.h>
#include <tern/core.h>

#define LN2 0.69314718055994530942
#define SQRT_HALF 0.70710678118654752440

// 2^y for any y but NaN. The relative error before rounding is below 3e-10.
static inline float power_of_two(double y)
{
    // Past these limits the float is zero or infinite anyway.
    y = y < -200 ? -200 : y;
    y = y > 200 ? 200 : y;
    const double rounded = y + ROUNDER;
    const double r = (y - (rounded - ROUNDER)) * LN2, r2 = r * r, r4 = r2 * r2;
    const double low = (1.0 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
    const double high = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040)) + r4 * (1.0 / 40320);
    return (float)((low + r4 * high) * double_from_bits((double_bits(rounded) + 1023) << 52));
}

// log2(x), with a relative error near 1e-12: tern_pow multiplies it by up to 150.
static inline double binary_log(float x)
{
    if (TERN_UNLIKELY(!(x > 0.0f && x < INFINITY))) {
        return x == 0.0f ? -INFINITY : x > 0.0f ? INFINITY : NAN;
    }
    // x = m * 2^exponent with m between sqrt(1/2) and sqrt(2), and ln(m) = 2 atanh(s).
    const uint64_t bits = double_bits(x);
    const int64_t exponent = (int64_t)((bits + double_bits(1.0) - double_bits(SQRT_HALF)) >> 52) - 1023;
    const double m = double_from_bits(bits - ((uint64_t)exponent << 52));
    const double s = (m - 1) / (m + 1), s2 = s * s, s4 = s2 * s2;
    const double low = (1.0 + s2 * (1.0 / 3)) + s4 * (1.0 / 5 + s2 * (1.0 / 7));
    const double high = (1.0 / 9 + s2 * (1.0 / 11)) + s4 * (1.0 / 13);
    return (double)exponent + (s * (2 / LN2)) * (low + (s4 * s4) * high);
}

float tern_exp(float x)
{
    return isnan(x) ? NAN : power_of_two(x * (1 / LN2));
}

float tern_exp2(float x)
{
    return isnan(x) ? NAN : power_of_two(x);
}

float tern_ln(float x)
{
    return (float)(binary_log(x) * LN2);
}

float tern_log2(float x)
{
    return (float)binary_log(x);
}

__attribute__((noinline)) static float unusual_power(float base, float exponent)
{
    if (exponent == 0.0f || base == 1.0f || (base == -1.0f && isinf(exponent))) {
        return 1.0f;
    }
    const bool whole = floorf(exponent) == exponent;
    if (isnan(base) || isnan(exponent) || (base < 0.0f && isfinite(base) && !whole)) {
        return NAN;
    }
    const bool odd = whole && fabsf(exponent) < 0x1p24f && (int32_t)exponent % 2 != 0;
    const float size = power_of_two(exponent * binary_log(fabsf(base)));
    return odd ? copysignf(size, base) : size;
}

float tern_pow(float base, float exponent)
{
    if (TERN_LIKELY(base > 0.0f && base < INFINITY && isfinite(exponent))) {
        return power_of_two(exponent * binary_log(base));
    }
    return unusual_power(base, exponent);
}
