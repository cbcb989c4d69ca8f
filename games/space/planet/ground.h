// Ground to collide with.
#ifndef SPACE_GROUND_H
#define SPACE_GROUND_H

#include "../universe/universe.h"

#include <tern/scene.h>

/// While the frame is grounded, any terrain within `radius` of the entity's position, or that its TernBody will bring
/// within that in the next few ticks, has colliders. The entity has no parent. Disabled, it asks for nothing.
/// The radius counts up to 120 m. A fast body must be `continuous`. Sea bed more than 60 m down is left out.
TERN_COMPONENT(SpaceNeedsGround, brings(TernTransform), (float, radius));

/// On each of those colliders: one chunk of the finest level.
TERN_COMPONENT(SpaceGroundTile, brings(TernTransform), //
               (uint64_t, key),                        ///< Of its triangle.
               (uint64_t, shape),                      ///< A hash of the shape that it was cut from.
               (TernDVec3, origin),                    ///< In the surface space.
               (uint64_t, wanted));                    ///< The last tick in which something was near.

/// "ground": those colliders, which are static. It runs in TERN_POST_UPDATE, before TERN_PHYSICS_STEP, so the frame
/// and the origin may move in any other stage.
extern const TernFeature space_ground_feature;

#endif
