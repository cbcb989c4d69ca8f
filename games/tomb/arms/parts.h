// What the guns' rules are made of. For the files of this folder, and for whoever draws her.
#ifndef TOMB_ARMS_PARTS_H
#define TOMB_ARMS_PARTS_H

#include "../lara/lara.h"
#include "../world/animation.h"
#include "../world/points.h"

/// TombArm.frame with hand guns.
enum {
    TOMB_HAND_LOWERED = 0,
    TOMB_HAND_AIMED = 4,
    TOMB_HAND_REACHING = 5, ///< For the holster.
    TOMB_HAND_GRIPPED = 13,
    TOMB_HAND_DRAWN = 23,
    TOMB_HAND_RECOIL = 24,
    TOMB_HAND_LAST = 32,
};

/// And with the shotgun.
enum {
    TOMB_LONG_LOWERED = 0,
    TOMB_LONG_RAISED = 12,
    TOMB_LONG_REACHING = 13, ///< Over her shoulder.
    TOMB_LONG_GRIPPED = 23,
    TOMB_LONG_DRAWN = 46,
    TOMB_LONG_AIMED = 47,
    TOMB_LONG_PUMP = 57,
    TOMB_LONG_PUMPED = 79,
    TOMB_LONG_STOWING = 80,
    TOMB_LONG_LET_GO = 100,
    TOMB_LONG_STOWED = 113,
    TOMB_LONG_LOWERING = 114,
    TOMB_LONG_LAST = 126,
};

/// Her meshes that guns replace or move.
enum {
    TOMB_MESH_LEFT_THIGH = 1,
    TOMB_MESH_RIGHT_THIGH = 4,
    TOMB_MESH_TORSO = 7,
    TOMB_MESH_RIGHT_SHOULDER = 8,
    TOMB_MESH_RIGHT_HAND = 10,
    TOMB_MESH_LEFT_SHOULDER = 11,
    TOMB_MESH_LEFT_HAND = 13,
    TOMB_MESH_HEAD = 14,
    TOMB_LARA_MESHES,
};

enum {
    TOMB_TYPE_MUZZLE_FLASH = 166
};

typedef struct TombGunFacts {
    int32_t model;
    TombHealth damage; ///< Of each pellet.
    int32_t pellets;
    TombAngle spread;
    TombTicks period; ///< From one shot of an arm to its next.
    TombLength muzzle;
    TombTicks flash;
    int32_t sound;
    TombAngle sight_pitch; ///< Within which she finds a target,
    TombAngle arm_pitch;   ///< and keeps it.
    TombAngle arm_inward, arm_outward;
} TombGunFacts;

/// Any number that is no gun counts as the pistols.
const TombGunFacts *tomb_gun_facts(TombGun gun);

/// Chooses or keeps her target, and turns her arms, torso and head.
void tomb_arms_aim(Tomb *tomb);
/// One shot along an arm. With no ammunition it clicks, asks for the pistols, and returns false.
bool tomb_arms_fire(Tomb *tomb, TombArm *arm);

/// The type of the model that one of her meshes is drawn from: 0 for her own.
int32_t tomb_arms_mesh_model(const Tomb *tomb, int32_t mesh);
/// An arm's pose. It has no keyframe if the level lacks the model.
TombBlend tomb_arms_keyframe(const TombLevelData *data, TombGun gun, int32_t frame);

#endif
