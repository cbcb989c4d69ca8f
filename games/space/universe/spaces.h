// A tree of coordinate spaces. Positions are 64-bit integers, so a difference is exact however far out it is taken.
#ifndef SPACE_SPACES_H
#define SPACE_SPACES_H

#include "../orbit/kepler.h"

/// In the units of one space.
TERN_STRUCT(SpacePoint, (int64_t, x), (int64_t, y), (int64_t, z));

/// Its origin, axes and motion are given in its parent. Space 0 is the root, and a parent comes before its children.
#define TERN_DEFAULTS_SpaceAxes (.rotation = {0, 0, 0, 1})
TERN_STRUCT(SpaceAxes, (uint32_t, parent), //
            (uint32_t, precision),         ///< It has 2 to this power units in a metre. At most 30.
            (SpacePoint, origin), (TernDQuat, rotation), (TernDVec3, velocity),
            (TernDVec3, spin)); ///< Its axis, times radians a second.

enum {
    SPACE_MAX_SPACES = 17
};

TERN_STRUCT(SpaceTree, (SpaceAxes, spaces, SPACE_MAX_SPACES));

/// To the nearest unit. What lies past the range stops at its end.
SpacePoint space_point(const SpaceTree *tree, uint32_t space, TernDVec3 metres);
TernDVec3 space_metres(const SpaceTree *tree, uint32_t space, SpacePoint point);

/// A thing's place and motion in one space.
#define TERN_DEFAULTS_SpaceMotion (.rotation = {0, 0, 0, 1})
TERN_STRUCT(SpaceMotion, (SpacePoint, point), (TernDQuat, rotation), (TernDVec3, velocity), (TernDVec3, spin));

/// The same thing as another space sees it. It goes by the nearest common ancestor, so what the two share cancels.
SpaceMotion space_convert(const SpaceTree *tree, uint32_t from, uint32_t to, SpaceMotion motion);
/// Where the origin and axes of `space` are in `to`, in metres, also beyond the range of its integers.
void space_locate(const SpaceTree *tree, uint32_t space, uint32_t to, TernDVec3 *position, TernDQuat *rotation);

#endif
