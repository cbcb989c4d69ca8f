// A level in a world: its conversion, and the systems of a tick.
#ifndef TOMB_PLAY_H
#define TOMB_PLAY_H

#include "../arms/inventory.h"

/// The scenario in which a level is played. Entering it again restarts the level.
#define TOMB_LEVEL_SCENARIO "level"

/// What that scenario plays when it is next entered.
TERN_RESOURCE(TombPlan, (TombLevelName, level),
              (bool, moved), ///< Lara starts at the place below, and not at the level's own.
              (int32_t, room), (TombLength3, position), (TombAngle, yaw),
              (TombInventory, kit), ///< What she begins with.
              (bool, watched));     ///< It is a cutscene: Lara's item is gone, and her rules do not run.

/// The shelf of levels, the sets of tomb.h, and every system of the rules but Lara's. All but the keys' rest
/// once the level is finished.
extern const TernFeature tomb_play_feature;
/// The scenario's feature, whose startup system converts the plan's level.
extern const TernFeature tomb_level_feature;
#define TOMB_CONVERT "tomb_convert"

/// Adds the state and an entity for each item, to a world that is not deferring. Returns false and sets tern_error() if
/// the level cannot be had, or the place is outside its rooms.
bool tomb_convert(TernWorld *world, const TombPlan *plan);

#endif
