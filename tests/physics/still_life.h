// A box in a sensor on a floor, and a pendulum around (5, 5, 0). It is what version1.yaml holds.
#ifndef TERN_TESTS_PHYSICS_STILL_LIFE_H
#define TERN_TESTS_PHYSICS_STILL_LIFE_H

#include <tern/physics.h>

typedef struct Still {
    TernEntity box, bob;
} Still;

static inline Still add_still_life(TernWorld *world)
{
    Still still;
    tern_spawn(world, (TernTransform, .position = {0, -0.5f, 0}), (TernCollider, .size = {200, 1, 200}));
    tern_spawn(world, (TernCollider, .sensor = true));
    still.box = tern_spawn(world, (TernTransform, .position = {0, 0.5f, 0}), (TernBody), (TernCollider));
    still.bob = tern_spawn(world, (TernTransform, .position = {3, 5, 0}), (TernBody),
                           (TernCollider, .shape = TERN_SHAPE_SPHERE),
                           (TernJoint, .kind = TERN_JOINT_HINGE, .anchor = {2, 0, 0}, .axis = {0, 0, 1}));
    return still;
}

#endif
