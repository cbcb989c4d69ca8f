/// Functions of one number, angles and intervals.
#ifndef TERN_CORE_SCALAR_H
#define TERN_CORE_SCALAR_H

#include <tern/core/base.h>

#define TERN_PI 3.14159265358979323846f
#define TERN_TAU 6.28318530717958647692f
/// So many degrees, as radians.
#define TERN_DEGREES(degrees) ((degrees) * (TERN_PI / 180.0f))

// Each of these is within one unit in the last place for every input, and treats zeros, infinities and NaN as C does.
// Use them in the simulation in place of the C library's, whose last bits differ between systems.

TERN_API float tern_sin(float radians);
TERN_API float tern_cos(float radians);
TERN_API float tern_tan(float radians);
/// These two clamp `x` to -1..1, so a dot product of unit vectors is always safe.
TERN_API float tern_asin(float x);
TERN_API float tern_acos(float x);
TERN_API float tern_atan(float x);
TERN_API float tern_atan2(float y, float x);
TERN_API float tern_exp(float x);
TERN_API float tern_exp2(float x);
/// The natural logarithm.
TERN_API float tern_ln(float x);
TERN_API float tern_log2(float x);
TERN_API float tern_pow(float base, float exponent);

TERN_INLINE float tern_sqrt(float x)
{
    return __builtin_sqrtf(x);
}
TERN_INLINE float tern_abs(float x)
{
    return __builtin_fabsf(x);
}
TERN_INLINE float tern_min(float a, float b)
{
    return a < b ? a : b;
}
TERN_INLINE float tern_max(float a, float b)
{
    return a > b ? a : b;
}
TERN_INLINE float tern_clamp(float x, float low, float high)
{
    return tern_min(tern_max(x, low), high);
}
/// `a` at 0 and `b` at 1. `t` is not clamped.
TERN_INLINE float tern_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}
/// -1, 0 or 1.
TERN_INLINE float tern_sign(float x)
{
    return (float)((x > 0.0f) - (x < 0.0f));
}
TERN_INLINE float tern_floor(float x)
{
    return __builtin_floorf(x);
}
TERN_INLINE float tern_ceil(float x)
{
    return __builtin_ceilf(x);
}
/// Halves go away from zero.
TERN_INLINE float tern_round(float x)
{
    return __builtin_roundf(x);
}
/// x - floor(x), always below 1.
TERN_INLINE float tern_fract(float x)
{
    return tern_min(0.99999994f, x - tern_floor(x));
}
/// The `t` at which tern_lerp(a, b, t) gives `x`; 0 if `a` equals `b`.
TERN_INLINE float tern_inverse_lerp(float a, float b, float x)
{
    return a != b ? (x - a) / (b - a) : 0.0f;
}
/// Eases from 0 at `from` to 1 at `to`. If they are equal it steps there.
TERN_INLINE float tern_smoothstep(float from, float to, float x)
{
    const float t = from != to ? tern_clamp((x - from) / (to - from), 0.0f, 1.0f) : (float)(x >= to);
    return t * t * (3.0f - 2.0f * t);
}
/// Moves by at most `step`, and lands exactly on `to`.
TERN_INLINE float tern_move_toward(float from, float to, float step)
{
    return tern_clamp(to, from - step, from + step);
}

/// Adds a whole number of (high - low) to give low <= result < high. `low` must be below `high`.
TERN_API float tern_wrap(float x, float low, float high);
TERN_API int32_t tern_wrap_int(int32_t x, int32_t low, int32_t high);

/// The same direction, with -TERN_PI <= result < TERN_PI.
TERN_INLINE float tern_angle_wrap(float radians)
{
    return tern_wrap(radians, -TERN_PI, TERN_PI);
}
/// The shorter turn from one direction to another.
TERN_INLINE float tern_angle_delta(float from, float to)
{
    return tern_angle_wrap(to - from);
}
/// These two take the shorter way round and give a wrapped angle.
TERN_INLINE float tern_angle_lerp(float from, float to, float t)
{
    return tern_angle_wrap(from + tern_angle_delta(from, to) * t);
}
TERN_INLINE float tern_angle_move_toward(float from, float to, float step)
{
    const float delta = tern_angle_delta(from, to);
    return tern_angle_wrap(tern_abs(delta) <= step ? to : from + tern_sign(delta) * step);
}

/// The numbers from `min` to `max`, both included. It is empty when `min` exceeds `max`.
typedef struct TernInterval {
    float min, max;
} TernInterval;

TERN_INLINE bool tern_interval_is_empty(TernInterval i)
{
    return !(i.min <= i.max);
}
TERN_INLINE bool tern_interval_contains(TernInterval i, float x)
{
    return i.min <= x && x <= i.max;
}
TERN_INLINE TernInterval tern_interval_intersect(TernInterval a, TernInterval b)
{
    return TERN_LITERAL(TernInterval){tern_max(a.min, b.min), tern_min(a.max, b.max)};
}
TERN_INLINE bool tern_interval_overlaps(TernInterval a, TernInterval b)
{
    return !tern_interval_is_empty(tern_interval_intersect(a, b));
}
/// The smallest interval that holds both.
TERN_INLINE TernInterval tern_interval_merge(TernInterval a, TernInterval b)
{
    if (tern_interval_is_empty(a) || tern_interval_is_empty(b)) {
        return tern_interval_is_empty(a) ? b : a;
    }
    return TERN_LITERAL(TernInterval){tern_min(a.min, b.min), tern_max(a.max, b.max)};
}
/// Carries `x` from its place in one interval to the same place in another, without clamping.
TERN_INLINE float tern_interval_remap(TernInterval from, TernInterval to, float x)
{
    return tern_lerp(to.min, to.max, tern_inverse_lerp(from.min, from.max, x));
}

#endif
