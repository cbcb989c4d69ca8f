// A level in a world: its conversion, and the systems of a tick.
#ifndef TOMB_PLAY_H
#define TOMB_PLAY_H

#include "tomb.h"

/// The scenario in which a level is played. Entering it again restarts the level.
#define TOMB_LEVEL_SCENARIO "level"

/// What that scenario plays when it is next entered.
TERN_RESOURCE(TombPlan, (TombLevelName, level),
              (bool, moved), ///< Lara starts at the place below, and not at the level's own.
              (int32_t, room), (TombLength3, position), (TombAngle, yaw));

/// The shelf of levels, the sets of tomb.h, the scenario, and every system of the rules but Lara's.
extern const TernFeature tomb_play_feature;

/// Adds the state and an entity for each item, to a world that is not deferring. Returns false and sets tern_error() if
/// the level cannot be had, or the place is outside its rooms.
bool tomb_convert(TernWorld *world, const TombPlan *plan);

#endif
