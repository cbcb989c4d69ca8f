/// The physics of a world as a whole.
#ifndef TERN_PHYSICS_WORLD_H
#define TERN_PHYSICS_WORLD_H

#include <tern/app.h>

/// The label of the step, which is in TERN_POST_UPDATE, after "animation" and before "world_transforms".
#define TERN_PHYSICS_STEP "physics_step"

/// A world without this resource has its defaults: `tern_set_resource(w, (TernPhysics, .substeps = 4))`. Going past a
/// limit fails the app. Changing one builds every body anew.
#define TERN_DEFAULTS_TernPhysics (.gravity = {0, -9.81f, 0}, .substeps = 1, .max_bodies = 65536, .max_contacts = 65536)
TERN_RESOURCE(TernPhysics,               //
              (TernVec3, gravity),       //
              (uint32_t, substeps),      ///< In each tick, 1 to 64. Tall stacks and long chains need more.
              (uint32_t, max_bodies),    ///< Static colliders and sensors count. At most 4,194,304.
              (uint32_t, max_contacts)); ///< Pairs that touch at once. At most 1,048,576.

/// Where the origin is and how fast it moves, in the frame that the world began in. The first shift adds it.
TERN_RESOURCE(TernOrigin, (TernDVec3, position), (TernDVec3, velocity));

/// Moves the origin to `position` and speeds it up by `velocity`, by taking them from every root's transform and from
/// every moving body. Static colliders stay at rest in the new frame. A system declares `commands` for it.
TERN_API void tern_shift_origin(TernWorld *world, TernVec3 position, TernVec3 velocity);

/// Outlines every collider as physics has it: dynamic ones green, or grey when asleep, kinematic ones blue, static ones
/// white and sensors yellow. A system declares `send(TernDebugLine)` for it. The flag `--colliders` calls it each
/// frame.
TERN_API void tern_debug_colliders(TernWorld *world);

/// The library that this build runs on.
typedef struct TernPhysicsLibrary {
    const char *name; ///< With its version, such as "Jolt 5.5.0".
    /// A restored world continues bit for bit, which `--check` and online rollback need.
    bool exact_restore;
} TernPhysicsLibrary;

TERN_API TernPhysicsLibrary tern_physics_library(void);

/// "physics": bodies, colliders and joints. A default feature, which is idle until there is one.
TERN_API const TernFeature *tern_physics_feature(void);

#endif
