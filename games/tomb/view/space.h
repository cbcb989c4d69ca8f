// From the level's space to the engine's, which has y up and z toward the viewer.
#ifndef TOMB_VIEW_SPACE_H
#define TOMB_VIEW_SPACE_H

#include "../world/tomb.h"

#include <tern/scene.h>

#define TOMB_METRE 512.0f

TERN_INLINE TernVec3 tomb_metres(float x, float y, float z)
{
    return tern_vec3(x / TOMB_METRE, -y / TOMB_METRE, -z / TOMB_METRE);
}

TERN_INLINE TernVec3 tomb_metres_of(TombLength3 at)
{
    return tomb_metres((float)at.x.value, (float)at.y.value, (float)at.z.value);
}

TERN_INLINE TernVec3 tomb_metres_16(TombVec16 at)
{
    return tomb_metres(at.x, at.y, at.z);
}

TERN_INLINE TernVec3 tomb_metres_32(TombVec32 at)
{
    return tomb_metres((float)at.x, (float)at.y, (float)at.z);
}

TERN_INLINE TombLength3 tomb_units_of(TernVec3 at)
{
    const TernVec3 units = tern_vec3_clamp_length(tern_vec3_scale(at, TOMB_METRE), 1e9f);
    return tomb_point((int32_t)tern_floor(units.x), (int32_t)tern_floor(-units.y), (int32_t)tern_floor(-units.z));
}

/// Turning y and z round turns yaw and roll round too.
TERN_INLINE TernQuat tomb_quat_of(TombAngle3 turn)
{
    const float unit = TERN_TAU / 65536;
    return tern_quat_from_euler(tern_vec3((float)tomb_wrap(turn.x).value * unit, (float)-tomb_wrap(turn.y).value * unit,
                                          (float)-tomb_wrap(turn.z).value * unit));
}

/// Where a room's vertices and portals are measured from.
TERN_INLINE TernVec3 tomb_room_corner(const TombRoom *room)
{
    return tomb_metres((float)room->x, 0, (float)room->z);
}

#endif
