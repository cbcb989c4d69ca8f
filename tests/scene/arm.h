// A small model whose poses can be worked out by hand. Its children are listed before their parents.
//
//     Root at the origin; rig:Elbow 1 above it; Hand 1 above that, with the morph Open; Leg 1 below Root
#ifndef TERN_TESTS_SCENE_ARM_H
#define TERN_TESTS_SCENE_ARM_H

#include "rig.h"

enum {
    HAND,
    ELBOW,
    ROOT,
    LEG,
};

#define HALF_ROOT_2 0.70710678f

typedef struct Arm {
    TernNodeData nodes[4];
    TernMeshData mesh;
    TernMorphData morph;
    TernMeshGroupData group;
    TernChannelData channels[11];
    TernClipData clips[7];
    TernModelData model;
} Arm;

// Its clips take 1 s, except Lift:
//     Slide   Root from x = 0 to 2, with the marks start, middle and end
//     Lift    Root from y = 0 to 4, in 2 s
//     Bend    Elbow a quarter turn about Z, and Open from 0 to 1
//     Shift   Elbow, Hand and Leg each stay 3 further along Z
//     Arc     Root from z = 0 to 1, and a quarter turn about Y
//     Jump    Slide as a step
//     Curve   Root's x is the cube of the time
void arm_describe(Arm *arm);
// Spawns it, with these further components.
#define ARM(world, ...) tern_spawn((world), (TernModel, .asset = arm_asset(world)), __VA_ARGS__)
TernAsset arm_asset(const TernWorld *world);
TernVec3 joint_at(const TernWorld *world, TernEntity entity, const char *joint);
void run_ticks(TernApp *app, int count);

// Keeps the warnings from one call to the other, a line for each.
void listen_for_warnings(void);
const char *heard_warnings(void);

#endif
