#include "spaces.h"

#include <math.h>

// Half of the range, so that the sum or difference of two points cannot overflow.
#define FARTHEST (INT64_MAX / 2)

static const SpaceAxes *axes_of(const SpaceTree *tree, uint32_t space)
{
    return &tree->spaces[space < SPACE_MAX_SPACES ? space : 0];
}

// Whatever a save holds, a walk up ends at the root.
static uint32_t parent_of(const SpaceTree *tree, uint32_t space)
{
    const uint32_t parent = axes_of(tree, space)->parent;
    return parent < space && space < SPACE_MAX_SPACES ? parent : 0;
}

static int precision_of(const SpaceTree *tree, uint32_t space)
{
    return (int)TERN_MIN(axes_of(tree, space)->precision, 30u);
}

static int64_t within_range(int64_t units)
{
    return units < -FARTHEST ? -FARTHEST : TERN_MIN(units, FARTHEST);
}

static int64_t nearest(double units)
{
    return within_range((int64_t)rint(tern_dclamp(units, -0x1p62, 0x1p62)));
}

SpacePoint space_point(const SpaceTree *tree, uint32_t space, TernDVec3 metres)
{
    const TernDVec3 units = tern_dvec3_scale(metres, (double)(1 << precision_of(tree, space)));
    return (SpacePoint){nearest(units.x), nearest(units.y), nearest(units.z)};
}

TernDVec3 space_metres(const SpaceTree *tree, uint32_t space, SpacePoint point)
{
    return tern_dvec3_scale(tern_dvec3((double)point.x, (double)point.y, (double)point.z),
                            1 / (double)(1 << precision_of(tree, space)));
}

static SpacePoint add(SpacePoint a, SpacePoint b, int64_t sign)
{
    return (SpacePoint){within_range(a.x) + sign * within_range(b.x), within_range(a.y) + sign * within_range(b.y),
                        within_range(a.z) + sign * within_range(b.z)};
}

static int64_t rescale(int64_t units, int finer)
{
    const int64_t factor = (int64_t)1 << (finer < 0 ? -finer : finer), most = FARTHEST / factor;
    if (finer < 0) {
        return (within_range(units) + (units < 0 ? -factor : factor) / 2) / factor;
    }
    return units < -most ? -FARTHEST : units > most ? FARTHEST : units * factor;
}

// An offset in another space's axes and units. Without a turn it never leaves the integers.
static SpacePoint carry(const SpaceTree *tree, uint32_t from, uint32_t to, TernDQuat turn, SpacePoint offset)
{
    if (turn.x != 0 || turn.y != 0 || turn.z != 0) {
        return space_point(tree, to, tern_dquat_rotate(turn, space_metres(tree, from, offset)));
    }
    const int finer = precision_of(tree, to) - precision_of(tree, from);
    return (SpacePoint){rescale(offset.x, finer), rescale(offset.y, finer), rescale(offset.z, finer)};
}

static TernDVec3 velocity_at(const SpaceTree *tree, uint32_t space, SpacePoint offset)
{
    const SpaceAxes *axes = axes_of(tree, space);
    return tern_dvec3_add(axes->velocity,
                          tern_dvec3_cross(axes->spin, space_metres(tree, parent_of(tree, space), offset)));
}

static SpaceMotion to_parent(const SpaceTree *tree, uint32_t space, SpaceMotion motion)
{
    const SpaceAxes *axes = axes_of(tree, space);
    const SpacePoint offset = carry(tree, space, parent_of(tree, space), axes->rotation, motion.point);
    return (SpaceMotion){
        add(offset, axes->origin, 1), tern_dquat_mul(axes->rotation, motion.rotation),
        tern_dvec3_add(tern_dquat_rotate(axes->rotation, motion.velocity), velocity_at(tree, space, offset)),
        tern_dvec3_add(tern_dquat_rotate(axes->rotation, motion.spin), axes->spin)};
}

static SpaceMotion to_child(const SpaceTree *tree, uint32_t space, SpaceMotion motion)
{
    const SpaceAxes *axes = axes_of(tree, space);
    const TernDQuat back = tern_dquat_inverse(axes->rotation);
    const SpacePoint offset = add(motion.point, axes->origin, -1);
    return (SpaceMotion){carry(tree, parent_of(tree, space), space, back, offset),
                         tern_dquat_mul(back, motion.rotation),
                         tern_dquat_rotate(back, tern_dvec3_sub(motion.velocity, velocity_at(tree, space, offset))),
                         tern_dquat_rotate(back, tern_dvec3_sub(motion.spin, axes->spin))};
}

// Carries the motion up to the common ancestor, and lists the way from `to` up to there.
static size_t climb(const SpaceTree *tree, uint32_t from, uint32_t to, SpaceMotion *motion, uint32_t *path)
{
    size_t count = 0;
    while (from != to) {
        if (from > to) {
            *motion = to_parent(tree, from, *motion);
            from = parent_of(tree, from);
        } else {
            path[count++] = to;
            to = parent_of(tree, to);
        }
    }
    return count;
}

SpaceMotion space_convert(const SpaceTree *tree, uint32_t from, uint32_t to, SpaceMotion motion)
{
    uint32_t path[SPACE_MAX_SPACES];
    for (size_t left = climb(tree, from, to, &motion, path); left > 0; left--) {
        motion = to_child(tree, path[left - 1], motion);
    }
    return motion;
}

void space_locate(const SpaceTree *tree, uint32_t space, uint32_t to, TernDVec3 *position, TernDQuat *rotation)
{
    uint32_t path[SPACE_MAX_SPACES];
    SpaceMotion motion = TERN_VALUE(SpaceMotion);
    const size_t count = climb(tree, space, to, &motion, path);
    *position = space_metres(tree, to, motion.point);
    *rotation = motion.rotation;
    for (size_t left = count; left > 0; left--) {
        const SpaceAxes *axes = axes_of(tree, path[left - 1]);
        const uint32_t parent = parent_of(tree, path[left - 1]);
        const TernDVec3 offset = left == count ? space_metres(tree, parent, add(motion.point, axes->origin, -1))
                                               : tern_dvec3_sub(*position, space_metres(tree, parent, axes->origin));
        *position = tern_dquat_rotate(tern_dquat_inverse(axes->rotation), offset);
        *rotation = tern_dquat_mul(tern_dquat_inverse(axes->rotation), *rotation);
    }
}
