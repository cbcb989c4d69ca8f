#include "physics/frames.h"

Frame tern_frame_identity(void)
{
    return (Frame){{{0, 0, 0}, {0, 0, 0, 1}}, tern_affine_identity()};
}

static bool is_even(const TernAffine *a)
{
    return a->m[0][0] == a->m[1][1] && a->m[0][0] == a->m[2][2] &&
           is_zero(tern_vec3(a->m[0][1], a->m[0][2], a->m[1][2])) &&
           is_zero(tern_vec3(a->m[1][0], a->m[2][0], a->m[2][1]));
}

Frame tern_frame_child(const Frame *parent, const TernTransform *child)
{
    const TernVec3 none = {0, 0, 0};
    const TernQuat turn = tern_quat_normalize(child->rotation);
    Frame frame = {{tern_frame_point(parent, child->position), tern_quat_mul(parent->pose.rotation, turn)},
                   parent->stretch};
    if (!is_even(&parent->stretch)) {
        const TernAffine forth = pose_matrix(&(SolverPose){none, turn});
        const TernAffine back = pose_matrix(&(SolverPose){none, tern_quat_inverse(turn)});
        const TernAffine turned = tern_affine_mul(&parent->stretch, &forth);
        frame.stretch = tern_affine_mul(&back, &turned);
    }
    for (int row = 0; row < 3; row++) {
        frame.stretch.m[row][0] *= child->scale.x;
        frame.stretch.m[row][1] *= child->scale.y;
        frame.stretch.m[row][2] *= child->scale.z;
    }
    return frame;
}

// A long chain is done in stretches.
Frame tern_frame_below(const TernWorld *world, TernEntity top, const Frame *start, TernEntity entity)
{
    TernEntity chain[256];
    size_t length = 0;
    for (; length < TERN_COUNT(chain) && !tern_entity_equal(entity, top) && !tern_entity_is_null(entity);
         entity = tern_parent(world, entity)) {
        chain[length++] = entity;
    }
    Frame frame = length == TERN_COUNT(chain) ? tern_frame_below(world, top, start, entity) : *start;
    while (length > 0) {
        const TernTransform *transform = tern_get(world, chain[--length], TernTransform);
        frame = transform ? tern_frame_child(&frame, transform) : frame;
    }
    return frame;
}

Frame tern_frame_in_world(const TernWorld *world, TernEntity entity)
{
    const Frame start = tern_frame_identity();
    return tern_frame_below(world, (TernEntity){0, 0}, &start, entity);
}

TernVec3 tern_frame_point(const Frame *frame, TernVec3 point)
{
    return pose_point(&frame->pose, tern_affine_direction(&frame->stretch, point));
}

TernVec3 tern_frame_local(const Frame *frame, TernVec3 point)
{
    const TernAffine shrink = tern_affine_inverse(&frame->stretch);
    const TernVec3 offset = tern_vec3_sub(point, frame->pose.position);
    return tern_affine_direction(&shrink, tern_quat_rotate(tern_quat_inverse(frame->pose.rotation), offset));
}
