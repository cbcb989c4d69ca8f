// Finding one's way among a game's steps.
#ifndef TOMB_STEPS_H
#define TOMB_STEPS_H

#include "flow.h"

/// Null if there is none.
const TombStep *tomb_step_at(const TernWorld *world, TombPart part, int32_t index);
/// The index in the story of its level of that number, from 1, or TOMB_NONE.
int32_t tomb_step_of_level(const TernWorld *world, int32_t number);

/// As tomb_flow_title_level, with its name.
const TombLevel *tomb_title_level(TernWorld *world, TombLevelName *name);
void tomb_title_setup(TernApp *app);

#endif
