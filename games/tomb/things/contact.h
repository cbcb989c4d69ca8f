// How things and Lara meet: touching, pushing, and reaching to use.
#ifndef TOMB_CONTACT_H
#define TOMB_CONTACT_H

#include "../lara/lara.h"
#include "../world/animation.h"
#include "../world/points.h"
#include "kind.h"

/// Sets the item's `touching` to its meshes that meet hers, and returns whether any does.
bool tomb_touch(const Tomb *tomb, TombItem *item);
/// Moves her out through the nearest side of the item's bounds, grown by `margin`.
void tomb_push_lara(Tomb *tomb, const TombItem *item, TombLength margin);
/// Both, for a thing that is simply in her way.
void tomb_stand_in_way(Tomb *tomb, TombItem *item);

/// Where she must be to use a thing, in its own space.
typedef struct TombReach {
    TombExtent range;
    TombAngle turn; ///< The most that her yaw may differ from its own,
    bool all_axes;  ///< and her pitch and roll too.
} TombReach;

/// The reach of all that is set in a wall.
extern const TombReach tomb_wall_reach;

bool tomb_in_reach(const Tomb *tomb, const TombItem *item, const TombReach *reach);
/// Whether action is held with free hands, as she stands or, under water, treads.
bool tomb_wants_to_use(const Tomb *tomb, TombMedium medium);
/// Turns her as the item is, and stands her so far along its z.
void tomb_stand_at(Tomb *tomb, const TombItem *item, TombLength z);
/// One tick's drift toward a point of the item's space, and toward its rotation. Returns whether she is there.
bool tomb_drift_to(Tomb *tomb, const TombItem *item, TombLength3 point);
/// Brings her into a state with busy hands, from which she returns to her present one. False if she cannot get there.
bool tomb_begin_use(Tomb *tomb, TombLaraState state);

/// For what takes a thing of hers. While she stands `in_reach`, each press of action asks the player for one, or makes
/// her say no if she has none. Returns whether the player has chosen `wanted`. It takes the item's first own number.
bool tomb_is_offered(Tomb *tomb, TombItem *item, bool in_reach, int32_t wanted);
/// Moves a pickup into her inventory.
void tomb_take(Tomb *tomb, TombItem *item);

#endif
