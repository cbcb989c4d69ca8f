// Range reduction and Taylor series. Only exactly specified operations are used, so every compiler and processor gives
// the same bits.
#include "core/float_bits.h"

#include <math.h>
#include <tern/core.h>

// These sum to pi/2 and to ln 2. The leading parts have 33 bits or fewer, so their products with a count are exact.
#define QUARTER_1 0x1.921fb544p+0
#define QUARTER_2 0x1.0b4611a6p-34
#define QUARTER_3 0x1.3198a2e037073p-69
#define LN2_1 0x1.62e42feep-1
#define LN2_2 0x1.a39ef35793c76p-33
#define PI_REST 0x1.1a62633145c07p-53 // What TERN_DPI lacks.

// 1 - z / (n (n + 1)) * (1 - z / ((n + 2) (n + 3)) * (...)) for n from `first`: the tail of a sine or a cosine.
static double alternating_tail(double z, int first)
{
    double sum = 1;
#pragma GCC unroll 8
    for (int n = first + 14; n >= first; n -= 2) {
        sum = 1 - z * (1.0 / (n * (n + 1))) * sum;
    }
    return sum;
}

static double sine(double x, int64_t quarters_ahead)
{
    if (!isfinite(x)) {
        return NAN;
    }
    x = fabs(x) < 0x1p20 ? x : fmod(x, 2 * TERN_DPI);
    const double turns = (x * (2 / TERN_DPI) + ROUNDER) - ROUNDER;
    const double r = turns == 0 ? x : ((x - turns * QUARTER_1) - turns * QUARTER_2) - turns * QUARTER_3, z = r * r;
    const int64_t quarter = (int64_t)turns + quarters_ahead;
    const double value =
        quarter & 1 ? 1 - 0.5 * z * alternating_tail(z, 3) : r * (1 - z * (1.0 / 6) * alternating_tail(z, 4));
    return quarter & 2 ? -value : value;
}

double tern_dsin(double radians)
{
    return sine(radians, 0);
}

double tern_dcos(double radians)
{
    return sine(radians, 1);
}

// 1/3 + z/5 + z^2/7 + ..., to `terms` terms.
static double odd_reciprocals(double z, int terms)
{
    double sum = 0;
    for (int n = 2 * terms + 1; n >= 3; n -= 2) {
        sum = 1.0 / n + z * sum;
    }
    return sum;
}

// For t from 0 to 1.
static double arc_tangent(double t)
{
    const bool steep = t > 0.5;
    const double u = steep ? (t - 1) / (t + 1) : t;
    const double angle = u - u * (u * u) * odd_reciprocals(-u * u, 26);
    return steep ? TERN_DPI / 4 + (angle + PI_REST / 4) : angle;
}

double tern_datan2(double y, double x)
{
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    const double across = fabs(x), up = fabs(y);
    double angle = 0;
    if (up == across) {
        angle = up == 0 ? 0 : TERN_DPI / 4;
    } else if (up < across) {
        angle = arc_tangent(up / across);
    } else {
        angle = TERN_DPI / 2 - (arc_tangent(across / up) - PI_REST / 2);
    }
    return copysign(signbit(x) ? TERN_DPI - angle : angle, y);
}

double tern_dexp(double x)
{
    if (!(fabs(x) < 746)) {
        return isnan(x) ? NAN : x > 0 ? INFINITY : 0;
    }
    const double doublings = (x * (1 / (LN2_1 + LN2_2)) + ROUNDER) - ROUNDER;
    const double r = (x - doublings * LN2_1) - doublings * LN2_2;
    double sum = 1;
#pragma GCC unroll 14
    for (int n = 14; n >= 1; n--) {
        sum = 1 + r * (1.0 / n) * sum;
    }
    return ldexp(sum, (int)doublings);
}

double tern_dln(double x)
{
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    }
    int doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        doublings--;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    return doublings * LN2_1 + (2 * s + (2 * s * (s * s) * odd_reciprocals(s * s, 11) + doublings * LN2_2));
}
