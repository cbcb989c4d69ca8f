// Her guns: drawing, aiming and firing.
#ifndef TOMB_ARMS_H
#define TOMB_ARMS_H

#include "inventory.h"

/// `frame` counts keyframes straight through the animations of model 1, or with the shotgun of model 2.
TERN_STRUCT(TombArm, (int32_t, frame), (TombAngle, yaw), (TombAngle, pitch), (bool, locked), (TombTicks, flash));

TERN_STRUCT(TombArms, (TombGun, gun), ///< In her hands, or on its way. It counts only while they are not free or busy.
            (TombGun, holstered),     ///< The hand guns that she last had out.
            (TombArm, left), (TombArm, right), (int32_t, target), ///< An item, or TOMB_NONE.
            (TombAngle, target_yaw), (TombAngle, target_pitch),
            (bool, eager),  ///< She draws TombInventory.chosen as soon as she can.
            (bool, fired)); ///< In this tick.

TERN_EVENT(TombShotFired, presentation, (TombGun, gun));

/// The sounds of guns.
enum {
    TOMB_SFX_DRAW = 6,
    TOMB_SFX_HOLSTER = 7,
    TOMB_SFX_PISTOLS = 8,
    TOMB_SFX_PUMP = 9,
    TOMB_SFX_BULLET_ON_STONE = 10,
    TOMB_SFX_UZIS = 43,
    TOMB_SFX_MAGNUMS = 44,
    TOMB_SFX_SHOTGUN = 45,
    TOMB_SFX_EMPTY = 48,
};

/// One tick of them, between her collisions and her triggers.
void tomb_arms_tick(Tomb *tomb);
/// Whether she is drawing, holding or putting away a gun.
bool tomb_is_armed(const Tomb *tomb);

#endif
