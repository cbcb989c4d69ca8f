// Arithmetic on points that no number can overflow.
#ifndef TOMB_POINTS_H
#define TOMB_POINTS_H

#include "../constants.h"

TERN_INLINE int32_t tomb_within(int64_t value, int64_t low, int64_t high)
{
    return (int32_t)(value < low ? low : value > high ? high : value);
}

TERN_INLINE TombLength3 tomb_point_of(TombVec32 v)
{
    return tomb_point(v.x, v.y, v.z);
}

TERN_INLINE TombLength3 tomb_point_add(TombLength3 a, TombLength3 b)
{
    return (TombLength3){tern_unit_add(a.x, b.x), tern_unit_add(a.y, b.y), tern_unit_add(a.z, b.z)};
}

TERN_INLINE TombLength3 tomb_point_sub(TombLength3 a, TombLength3 b)
{
    return (TombLength3){tern_unit_sub(a.x, b.x), tern_unit_sub(a.y, b.y), tern_unit_sub(a.z, b.z)};
}

/// `part` of `whole` of the way from a to b.
TERN_INLINE TombLength tomb_between(TombLength a, TombLength b, int32_t part, int32_t whole)
{
    return (TombLength){(int32_t)(a.value + ((int64_t)b.value - a.value) * part / whole)};
}

TERN_INLINE TombLength3 tomb_point_between(TombLength3 a, TombLength3 b, int32_t part, int32_t whole)
{
    return (TombLength3){tomb_between(a.x, b.x, part, whole), tomb_between(a.y, b.y, part, whole),
                         tomb_between(a.z, b.z, part, whole)};
}

/// It stops at about a million sectors.
TERN_INLINE TombLength tomb_distance(TombLength3 a, TombLength3 b)
{
    const TombLength3 d = tomb_point_sub(a, b);
    const float length = tern_vec3_length(tern_vec3((float)d.x.value, (float)d.y.value, (float)d.z.value));
    return (TombLength){(int32_t)tern_min(length, 1e9f)};
}

/// The same, as seen from above.
TERN_INLINE TombLength tomb_level_distance(TombLength3 a, TombLength3 b)
{
    a.y = b.y;
    return tomb_distance(a, b);
}

/// The point so far along a yaw.
TERN_INLINE TombLength3 tomb_point_along(TombLength3 from, TombAngle yaw, TombLength length)
{
    return tomb_point_add(from, (TombLength3){tomb_part(length, tomb_sin(yaw)), {0}, tomb_part(length, tomb_cos(yaw))});
}

/// The quarter turn nearest to a yaw.
TERN_INLINE TombAngle tomb_nearest_axis(TombAngle yaw)
{
    return tomb_wrap((TombAngle){(tomb_wrap(yaw).value + 8192) & ~16383});
}

/// The shortest turn from one angle to another.
TERN_INLINE TombAngle tomb_angle_between(TombAngle from, TombAngle to)
{
    return tomb_wrap(tern_unit_sub(to, from));
}

TERN_INLINE TombAngle tomb_turn_toward(TombAngle from, TombAngle to, TombAngle most)
{
    return tomb_turn(from, (TombAngle){tomb_within(tomb_angle_between(from, to).value, -most.value, most.value)});
}

TERN_INLINE bool tomb_same_sector(TombLength3 a, TombLength3 b)
{
    return a.x.value >> 10 == b.x.value >> 10 && a.z.value >> 10 == b.z.value >> 10;
}

#endif
