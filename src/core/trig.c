// Taylor series in double precision, rounded once to float. Only exactly specified operations are used, so every
// compiler and processor gives the same bits.
#include "core/float_bits.h"

#include <math.h>
#include <tern/core.h>

#define PI 3.14159265358979323846
// The two parts sum to pi/2. The first has 32 bits, so its product with a count of quarter turns is exact.
#define QUARTER_TURN_HIGH 0x1.921fb54400000p+0
#define QUARTER_TURN_LOW 0x1.0b4611a626331p-34
#define SMALL_ANGLE_LIMIT 0x1p20f

// sin(r) for r within a quarter turn of zero, negated if `half_turns` is odd. The relative error is below 1e-9.
static inline double sine_series(double r, uint64_t half_turns)
{
    const double r2 = r * r, r4 = r2 * r2;
    const double low = (1.0 - r2 * (1.0 / 6)) + r4 * (1.0 / 120 - r2 * (1.0 / 5040));
    const double high = (1.0 / 362880 - r2 * (1.0 / 39916800)) + r4 * (1.0 / 6227020800);
    return double_from_bits(double_bits(r * (low + (r4 * r4) * high)) ^ (half_turns << 63));
}

// The fractional part of x / (2 pi), scaled by 2^64, for a finite x of at least SMALL_ANGLE_LIMIT in size.
static uint64_t phase_of(float x)
{
    // The binary digits of 1 / (2 pi), from 32 places before the point.
    static const uint32_t digits[] = {0,          0x28be60db, 0x9391054a, 0x7f09d5f4,
                                      0x7d4d3770, 0x36d8a566, 0x4f10e410, 0x7f9458ea};
    const uint32_t bits = float_bits(x);
    const uint64_t mantissa = (bits & 0x7fffffu) | 0x800000u;
    // x is mantissa * 2^(exponent - 150). Earlier digits only add whole turns, and 96 of the rest are enough.
    const uint32_t first = (bits >> 23 & 0xffu) - 150 + 32;
    uint64_t window[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *pair = &digits[first / 32 + i];
        window[i] = ((uint64_t)pair[0] << 32 | pair[1]) << (first % 32) >> 32;
    }
    const uint64_t phase = (mantissa * window[0] << 32) + mantissa * window[1] + (mantissa * window[2] >> 32);
    return x < 0.0f ? -phase : phase;
}

__attribute__((noinline)) static double large_sine(float x, bool quarter_ahead)
{
    if (!isfinite(x)) {
        return NAN;
    }
    const uint64_t quarter = UINT64_C(1) << 62;
    const uint64_t shifted = phase_of(x) + (quarter_ahead ? 2 * quarter : quarter);
    const int64_t rest = (int64_t)(shifted % (2 * quarter)) - (int64_t)quarter;
    return sine_series((double)rest * (PI * 0x1p-63), shifted >> 63);
}

// sin(x), or cos(x) when a quarter turn ahead. One series serves the whole circle, so no branch depends on the angle.
static inline double sine(float x, bool quarter_ahead)
{
    if (TERN_UNLIKELY(!(fabsf(x) < SMALL_ANGLE_LIMIT))) {
        return large_sine(x, quarter_ahead);
    }
    const double turns = x * (1 / PI);
    const double rounded = (quarter_ahead ? turns + 0.5 : turns) + ROUNDER;
    const double quarters = (rounded - ROUNDER) * 2 - (quarter_ahead ? 1 : 0);
    return sine_series((x - quarters * QUARTER_TURN_HIGH) - quarters * QUARTER_TURN_LOW, double_bits(rounded));
}

float tern_sin(float radians)
{
    return (float)sine(radians, false);
}

float tern_cos(float radians)
{
    return (float)sine(radians, true);
}

float tern_tan(float radians)
{
    return (float)(sine(radians, false) / sine(radians, true));
}

TernVec2 tern_vec2_from_angle(float radians)
{
    return (TernVec2){(float)sine(radians, true), (float)sine(radians, false)};
}

// atan(t) for t within tan(pi/8) of zero. The relative error is about 1e-9.
static inline double arctangent_series(double t)
{
    const double t2 = t * t, t4 = t2 * t2, t8 = t4 * t4;
    const double low = (1.0 - t2 * (1.0 / 3)) + t4 * (1.0 / 5 - t2 * (1.0 / 7));
    const double middle = (1.0 / 9 - t2 * (1.0 / 11)) + t4 * (1.0 / 13 - t2 * (1.0 / 15));
    return t * (low + t8 * (middle + t8 * (1.0 / 17 - t2 * (1.0 / 19))));
}

// The direction of a finite point other than the origin, as an offset from the nearest of the eight compass points.
static inline float direction(double y, double x)
{
    static const double cosines[] = {1, 1, 0, -1, -1}, sines[] = {0, 1, 1, 1, 0};
    const double tan_sixteenth_turn = 0.41421356237309505;
    const double up = fabs(y), across = fabs(x);
    const int steepness = (up > across * tan_sixteenth_turn) + (across < up * tan_sixteenth_turn);
    const int nearest = steepness + (x < 0) * (4 - 2 * steepness);
    const double c = cosines[nearest], s = sines[nearest];
    return (float)copysign(nearest * (PI / 4) + arctangent_series((up * c - x * s) / (x * c + up * s)), y);
}

float tern_atan2(float y, float x)
{
    if (TERN_UNLIKELY(!isfinite(x) || !isfinite(y))) {
        if (isnan(x) || isnan(y)) {
            return NAN;
        }
        x = copysignf(isinf(x) ? 1.0f : 0.0f, x);
        y = copysignf(isinf(y) ? 1.0f : 0.0f, y);
    }
    return direction(y, TERN_UNLIKELY(y == 0.0f) ? copysignf(1.0f, x) : x);
}

float tern_atan(float x)
{
    return tern_atan2(x, 1.0f);
}

float tern_asin(float x)
{
    const double s = tern_clamp(x, -1.0f, 1.0f);
    return isnan(x) ? NAN : direction(s, sqrt(1 - s * s));
}

float tern_acos(float x)
{
    const double c = tern_clamp(x, -1.0f, 1.0f);
    return isnan(x) ? NAN : direction(sqrt(1 - c * c), c);
}
