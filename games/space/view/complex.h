// The meshes of the launch complex. The origin is on the ground under the deck's middle, with +X east and +Z south.
#ifndef SPACE_COMPLEX_H
#define SPACE_COMPLEX_H

#include "../planet/shape.h"
#include "kit.h"

#define SPACE_TOWER_FACE (-8.4f) ///< The Z of the side that carries the arms.
#define SPACE_MAST_HEIGHT 17.0f

/// Where the floodlights' masts stand.
TernVec3 space_mast_foot(size_t index);
enum {
    SPACE_MASTS = 4
};

/// Roads and aprons, which need cast no shadow.
void space_build_paving(SpaceKit *kit);
/// The deck, its tower and its masts.
void space_build_pad(SpaceKit *kit);
/// Tanks and buildings.
void space_build_yard(SpaceKit *kit);
void space_build_woods(SpaceKit *kit, const SpaceShape *shape);
/// It reaches 1 m along +Z from its hinge, to be stretched.
void space_build_arm(SpaceKit *kit);

#endif
