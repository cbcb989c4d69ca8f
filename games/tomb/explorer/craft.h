// Shorthand for the files that shape models.
#ifndef TOMB_EXPLORER_CRAFT_H
#define TOMB_EXPLORER_CRAFT_H

#include "pose.h"

// clang-format off
#define TUBE(shape, sides, paint, ...)                           \
    tomb_shape_tube(shape, (const TombShapeRing[]){__VA_ARGS__}, \
                    (int)(sizeof((const TombShapeRing[]){__VA_ARGS__}) / sizeof(TombShapeRing)), sides, paint)
#define RING(y, z, radius_x, radius_z) {{0, y, z}, radius_x, radius_z}
#define TIP(y, z) RING(y, z, 0, 0)
#define COLOR(rgb) ((TombPaint){.color = (rgb)})
// clang-format on

/// Lays all of a shape's tubes down along +z, so that a ring's first number is ahead, and its second up.
TERN_INLINE void tomb_shape_lay_ahead(TombShape *shape)
{
    tomb_shape_place(shape, 0, tern_vec3(0, 0, 0), tern_vec3(90, 0, 0));
}

/// A thorn from a point, that points up before it is turned.
TERN_INLINE void tomb_shape_thorn(TombShape *shape, TernVec3 from, TernVec3 degrees, TernVec3 size, TombPaint paint)
{
    const size_t first = shape->vertices.count;
    TUBE(shape, 4, paint, TIP(-size.y, 0), RING(0, 0, size.x, size.z), TIP(size.z, 0));
    tomb_shape_place(shape, first, from, degrees);
}

/// A joint's rotation from degrees.
TERN_INLINE TombVec16 tomb_joint_turn(float pitch, float yaw, float roll)
{
    return (TombVec16){tomb_keyframe_angle(pitch), tomb_keyframe_angle(yaw), tomb_keyframe_angle(roll)};
}

TERN_INLINE TombVec16 tomb_joint_offset(float x, float up, float ahead)
{
    return (TombVec16){(int16_t)tern_round(x), (int16_t)tern_round(-up), (int16_t)tern_round(ahead)};
}

/// A sine whose phase is in turns.
TERN_INLINE float tomb_wave(float turns)
{
    return tern_sin(TERN_TAU * turns);
}

#endif
