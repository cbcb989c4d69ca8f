/// Maths in double precision, for orbits and other things too large for floats. It gives the same bits everywhere.
#ifndef TERN_CORE_DOUBLE_H
#define TERN_CORE_DOUBLE_H

#include <tern/core/quat.h>
#include <tern/core/vector.h>

#define TERN_DPI 3.14159265358979323846

// Each is within four units in the last place, and treats zeros, infinities and NaN as C does.

/// Past a million radians these two are off by up to the spacing of their argument.
TERN_API double tern_dsin(double radians);
TERN_API double tern_dcos(double radians);
TERN_API double tern_datan2(double y, double x);
TERN_API double tern_dexp(double x);
/// The natural logarithm.
TERN_API double tern_dln(double x);

TERN_INLINE double tern_dsqrt(double x)
{
    return __builtin_sqrt(x);
}

TERN_INLINE double tern_dabs(double x)
{
    return __builtin_fabs(x);
}

/// NaN gives `low`.
TERN_INLINE double tern_dclamp(double x, double low, double high)
{
    return x > low ? (x < high ? x : high) : low;
}

typedef struct TernDVec3 {
    double x, y, z;
} TernDVec3;

TERN_INLINE TernDVec3 tern_dvec3(double x, double y, double z)
{
    return TERN_LITERAL(TernDVec3){x, y, z};
}

TERN_INLINE TernDVec3 tern_dvec3_from_vec3(TernVec3 v)
{
    return tern_dvec3(v.x, v.y, v.z);
}

TERN_INLINE TernVec3 tern_vec3_from_dvec3(TernDVec3 v)
{
    // gcc 12's vectoriser would take a double that goes to a float and back to be unchanged.
    const volatile float x = (float)v.x, y = (float)v.y, z = (float)v.z;
    return tern_vec3(x, y, z);
}

TERN_INLINE TernDVec3 tern_dvec3_add(TernDVec3 a, TernDVec3 b)
{
    return tern_dvec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

TERN_INLINE TernDVec3 tern_dvec3_sub(TernDVec3 a, TernDVec3 b)
{
    return tern_dvec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

TERN_INLINE TernDVec3 tern_dvec3_scale(TernDVec3 v, double s)
{
    return tern_dvec3(v.x * s, v.y * s, v.z * s);
}

/// a + b * s.
TERN_INLINE TernDVec3 tern_dvec3_add_scaled(TernDVec3 a, TernDVec3 b, double s)
{
    return tern_dvec3_add(a, tern_dvec3_scale(b, s));
}

TERN_INLINE TernDVec3 tern_dvec3_lerp(TernDVec3 a, TernDVec3 b, double t)
{
    return tern_dvec3_add_scaled(a, tern_dvec3_sub(b, a), t);
}

TERN_INLINE double tern_dvec3_dot(TernDVec3 a, TernDVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

TERN_INLINE TernDVec3 tern_dvec3_cross(TernDVec3 a, TernDVec3 b)
{
    return tern_dvec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

TERN_INLINE double tern_dvec3_length(TernDVec3 v)
{
    return tern_dsqrt(tern_dvec3_dot(v, v));
}

TERN_INLINE double tern_dvec3_distance(TernDVec3 a, TernDVec3 b)
{
    return tern_dvec3_length(tern_dvec3_sub(b, a));
}

/// The zero vector stays zero.
TERN_INLINE TernDVec3 tern_dvec3_normalize(TernDVec3 v)
{
    const double length = tern_dvec3_length(v);
    return tern_dvec3_scale(v, length > 0 ? 1 / length : 0);
}

/// A rotation, of unit length. None is {0, 0, 0, 1}.
typedef struct TernDQuat {
    double x, y, z, w;
} TernDQuat;

TERN_INLINE TernDQuat tern_dquat_identity(void)
{
    return TERN_LITERAL(TernDQuat){0, 0, 0, 1};
}

/// The zero quaternion gives no rotation.
TERN_INLINE TernDQuat tern_dquat_normalize(TernDQuat q)
{
    const double length = tern_dsqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w), s = length > 0 ? 1 / length : 0;
    return TERN_LITERAL(TernDQuat){q.x * s, q.y * s, q.z * s, length > 0 ? q.w * s : 1};
}

/// Of unit length to the precision of a double.
TERN_INLINE TernDQuat tern_dquat_from_quat(TernQuat q)
{
    return tern_dquat_normalize(TERN_LITERAL(TernDQuat){q.x, q.y, q.z, q.w});
}

TERN_INLINE TernQuat tern_quat_from_dquat(TernDQuat q)
{
    return TERN_LITERAL(TernQuat){(float)q.x, (float)q.y, (float)q.z, (float)q.w};
}

TERN_INLINE TernDQuat tern_dquat_inverse(TernDQuat q)
{
    return TERN_LITERAL(TernDQuat){-q.x, -q.y, -q.z, q.w};
}

/// The rotation `b`, then `a`.
TERN_INLINE TernDQuat tern_dquat_mul(TernDQuat a, TernDQuat b)
{
    return TERN_LITERAL(TernDQuat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// Counter-clockwise when the unit vector `axis` points at the viewer.
TERN_INLINE TernDQuat tern_dquat_from_axis_angle(TernDVec3 axis, double radians)
{
    const double s = tern_dsin(radians / 2);
    return TERN_LITERAL(TernDQuat){axis.x * s, axis.y * s, axis.z * s, tern_dcos(radians / 2)};
}

TERN_INLINE TernDVec3 tern_dquat_rotate(TernDQuat q, TernDVec3 v)
{
    const TernDVec3 axis = tern_dvec3(q.x, q.y, q.z), t = tern_dvec3_scale(tern_dvec3_cross(axis, v), 2);
    return tern_dvec3_add(tern_dvec3_add_scaled(v, t, q.w), tern_dvec3_cross(axis, t));
}

#endif
