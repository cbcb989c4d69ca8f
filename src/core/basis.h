// Directions and the rotations they define, shared by quaternions and matrices.
#ifndef TERN_CORE_BASIS_H
#define TERN_CORE_BASIS_H

#include <math.h>
#include <tern/core.h>

// In double, so that the squares of very long and very short vectors survive.
static inline double precise_length(TernVec3 v)
{
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

// The zero vector stays zero.
static inline TernVec3 precise_normalize(TernVec3 v)
{
    const double length = precise_length(v), s = length > 0 ? 1 / length : 0;
    return (TernVec3){(float)(v.x * s), (float)(v.y * s), (float)(v.z * s)};
}

// The rotation that takes +Z along `z` and +Y as near to `y` as it can. Either may be zero, and they may be parallel.
TernQuat tern_quat_from_zy(TernVec3 z, TernVec3 y);

#endif
