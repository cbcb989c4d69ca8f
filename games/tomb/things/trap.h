// What traps share: how they hurt her, and how they fall.
#ifndef TOMB_TRAP_H
#define TOMB_TRAP_H

#include "../world/sounds.h"
#include "../world/triggers.h"
#include "contact.h"

/// The `meet` of a trap that acts on `touching` in its next step. Unless it is running, it is simply in her way.
void tomb_meet_trap(Tomb *tomb, TombItem *item);
/// Hurts her, with blood where the item is nearest.
void tomb_wound(Tomb *tomb, const TombItem *item, TombHealth damage);
/// The same if it touched her in the last tick, which this forgets.
void tomb_wound_on_touch(Tomb *tomb, TombItem *item, TombHealth damage);
/// Kills her under a weight that comes along its yaw.
void tomb_crush(Tomb *tomb, const TombItem *item);
/// Kills her, and sets her alight.
void tomb_incinerate(Tomb *tomb);

/// Whether two points are within a range of each other on both level axes.
bool tomb_within_square(TombLength3 a, TombLength3 b, TombLength range);
/// From a point to the nearest of the upright line through her body.
TombLength tomb_distance_to_lara(const Tomb *tomb, TombLength3 from);

/// The floor under an item that has just moved, which may have taken it through a bridge. It also finds its room.
TombLength tomb_floor_after_move(const Tomb *tomb, TombItem *item, TombLength from_y);
/// Rests such an item on its floor if it has reached that, and returns whether it has.
bool tomb_land(const Tomb *tomb, TombItem *item, TombLength from_y);

#endif
