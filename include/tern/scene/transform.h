/// Where entities are. Right-handed with Y up, in metres and radians; an entity faces its own -Z.
#ifndef TERN_SCENE_TRANSFORM_H
#define TERN_SCENE_TRANSFORM_H

#include <tern/app.h>

/// Every bit of a mask of layers, such as a camera's or a collider's.
#define TERN_ALL_LAYERS UINT32_MAX

/// Relative to the parent, if there is one: scale, then rotation, then position.
#define TERN_DEFAULTS_TernTransform (.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1})
TERN_COMPONENT(TernTransform, (TernVec3, position), (TernQuat, rotation), (TernVec3, scale));

/// Add this where ticks need an entity's place in the world: the set "world_transforms" fills it in
/// TERN_POST_UPDATE. Drawing does not need it.
#define TERN_DEFAULTS_TernWorldTransform (.matrix = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})
TERN_COMPONENT(TernWorldTransform, brings(TernTransform), (TernAffine, matrix));

/// The same matrix for any entity, worked out from its ancestors at the call. One that is dead or has no transform
/// counts as the identity. A system declares `lookup(TernTransform)` for it.
TERN_API TernAffine tern_world_transform(const TernWorld *world, TernEntity entity);

/// Says that the entity jumped in this tick, so that frames do not draw it on the way.
TERN_EVENT(TernTeleport, presentation, (TernEntity, entity));

/// Sends that event. A system declares `send(TernTeleport)` for it.
TERN_API void tern_teleport(TernWorld *world, TernEntity entity);

/// Says that this tick took `offset` from the position of every simulation entity that has no parent, and from every
/// camera's `look_at`, so that frames go on drawing them smoothly. A system declares `send(TernOriginShift)` for it.
TERN_EVENT(TernOriginShift, presentation, (TernVec3, offset));

TERN_INLINE TernAffine tern_transform_matrix(const TernTransform *t)
{
    return tern_affine_from_trs(t->position, t->rotation, t->scale);
}

// These helpers work in the parent's space.

TERN_INLINE TernVec3 tern_transform_forward(const TernTransform *t)
{
    return tern_quat_rotate(t->rotation, tern_vec3(0, 0, -1));
}
TERN_INLINE TernVec3 tern_transform_right(const TernTransform *t)
{
    return tern_quat_rotate(t->rotation, tern_vec3(1, 0, 0));
}
TERN_INLINE TernVec3 tern_transform_up(const TernTransform *t)
{
    return tern_quat_rotate(t->rotation, tern_vec3(0, 1, 0));
}

/// Moves the entity by `offset`.
TERN_INLINE void tern_translate(TernTransform *t, TernVec3 offset)
{
    t->position = tern_vec3_add(t->position, offset);
}

/// Turns the entity where it stands, counter-clockwise when the unit vector `axis` points at the viewer.
TERN_INLINE void tern_rotate(TernTransform *t, TernVec3 axis, float radians)
{
    t->rotation = tern_quat_normalize(tern_quat_mul(tern_quat_from_axis_angle(axis, radians), t->rotation));
}
/// tern_rotate about X, Y or Z.
TERN_INLINE void tern_rotate_x(TernTransform *t, float radians)
{
    tern_rotate(t, tern_vec3(1, 0, 0), radians);
}
TERN_INLINE void tern_rotate_y(TernTransform *t, float radians)
{
    tern_rotate(t, tern_vec3(0, 1, 0), radians);
}
TERN_INLINE void tern_rotate_z(TernTransform *t, float radians)
{
    tern_rotate(t, tern_vec3(0, 0, 1), radians);
}

/// Turns the entity's -Z toward a point, keeping it upright.
TERN_INLINE void tern_look_at(TernTransform *t, TernVec3 target)
{
    t->rotation = tern_quat_look(tern_vec3_sub(target, t->position), tern_vec3(0, 1, 0));
}

#endif
