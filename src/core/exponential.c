// Powers and logarithms, made as in trig.c: series in double precision, rounded once to float.
#include "core/float_bits.h"

#include <math.h>
#include <tern/core.h>

#define LN2 0.69314718055994530942
#define SQRT_HALF 0.70710678118654752440

// 2^y. The relative error before rounding is below 6e-10.
static inline float power_of_two(double y)
{
    // 2^(i/32).
    static const double steps[32] = {
        0x1.0000000000000p+0, 0x1.059b0d3158574p+0, 0x1.0b5586cf9890fp+0, 0x1.11301d0125b51p+0, 0x1.172b83c7d517bp+0,
        0x1.1d4873168b9aap+0, 0x1.2387a6e756238p+0, 0x1.29e9df51fdee1p+0, 0x1.306fe0a31b715p+0, 0x1.371a7373aa9cbp+0,
        0x1.3dea64c123422p+0, 0x1.44e086061892dp+0, 0x1.4bfdad5362a27p+0, 0x1.5342b569d4f82p+0, 0x1.5ab07dd485429p+0,
        0x1.6247eb03a5585p+0, 0x1.6a09e667f3bcdp+0, 0x1.71f75e8ec5f74p+0, 0x1.7a11473eb0187p+0, 0x1.82589994cce13p+0,
        0x1.8ace5422aa0dbp+0, 0x1.93737b0cdc5e5p+0, 0x1.9c49182a3f090p+0, 0x1.a5503b23e255dp+0, 0x1.ae89f995ad3adp+0,
        0x1.b7f76f2fb5e47p+0, 0x1.c199bdd85529cp+0, 0x1.cb720dcef9069p+0, 0x1.d5818dcfba487p+0, 0x1.dfc97337b9b5fp+0,
        0x1.ea4afa2a490dap+0, 0x1.f50765b6e4540p+0};
    if (TERN_UNLIKELY(!(fabs(y) < 200))) {
        return y < 0 ? 0.0f : y > 0 ? INFINITY : NAN;
    }
    const double rounded = y + ROUNDER / 32;
    const uint64_t count = double_bits(rounded);
    const double r = y - (rounded - ROUNDER / 32);
    const double scale = double_from_bits(double_bits(steps[count % 32]) + (count / 32 << 52));
    return (float)(scale * ((1.0 + r * LN2) + (r * r) * (LN2 * LN2 / 2 + r * (LN2 * LN2 * LN2 / 6))));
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
    return power_of_two(x * (1 / LN2));
}

float tern_exp2(float x)
{
    return power_of_two(x);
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
