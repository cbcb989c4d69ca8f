// Ground to collide with.
#ifndef SPACE_GROUND_H
#define SPACE_GROUND_H

#include "../universe/universe.h"

#include <tern/scene.h>

/// While the frame is grounded, any terrain within `radius` of the entity's position, or that its TernBody will bring
/// within that in the next few ticks, has colliders. The entity has no parent. Disabled, it asks for nothing.
TERN_COMPONENT(SpaceNeedsGround, brings(TernTransform), (float, radius));

/// "ground": those colliders, which are static. Its systems run in TERN_UPDATE.
extern const TernFeature space_ground_feature;

#endif
