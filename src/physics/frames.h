// Transforms split into a pose, which a solver can take, and a stretch, which is baked into shapes.
#ifndef TERN_PHYSICS_FRAMES_H
#define TERN_PHYSICS_FRAMES_H

#include "physics/solver.h"

#include <string.h>
#include <tern/scene/transform.h>

// No number that reaches a solver is larger.
#define LARGEST_NUMBER 1e12f

// Stretches, then turns, then moves.
typedef struct Frame {
    SolverPose pose;
    TernAffine stretch; // Scale, mirroring and shear, with no translation.
} Frame;

Frame tern_frame_identity(void);
// The frame of a child. Unless the parent is scaled unevenly, no rotation changes a bit of the child's stretch.
Frame tern_frame_child(const Frame *parent, const TernTransform *child);
// The frame of `entity` within `start`, which is that of its ancestor `top`, or of the world if that is null.
Frame tern_frame_below(const TernWorld *world, TernEntity top, const Frame *start, TernEntity entity);
Frame tern_frame_in_world(const TernWorld *world, TernEntity entity);
TernVec3 tern_frame_point(const Frame *frame, TernVec3 point);
// The reverse of tern_frame_point.
TernVec3 tern_frame_local(const Frame *frame, TernVec3 point);

static inline TernVec3 pose_point(const SolverPose *pose, TernVec3 point)
{
    return tern_vec3_add(pose->position, tern_quat_rotate(pose->rotation, point));
}

static inline SolverPose pose_mul(const SolverPose *outer, const SolverPose *inner)
{
    return (SolverPose){pose_point(outer, inner->position), tern_quat_mul(outer->rotation, inner->rotation)};
}

static inline TernAffine pose_matrix(const SolverPose *pose)
{
    return tern_affine_from_trs(pose->position, pose->rotation, tern_vec3(1, 1, 1));
}

// Whether `size` bytes of floats are all finite and small enough.
static inline bool are_sane(const void *floats, size_t size)
{
    bool sane = true;
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        sane &= tern_abs(value) <= LARGEST_NUMBER;
    }
    return sane;
}
#define IS_SANE(floats) are_sane(&(floats), sizeof(floats))

// For telling a copy from what was written since.
static inline bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}
#define IS_SAME(a, b) same_bytes(&(a), &(b), sizeof(a))

static inline bool is_rotation(TernQuat q)
{
    return tern_abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-2f;
}

static inline bool is_zero(TernVec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

#endif
