// Running a game's steps.
#ifndef TOMB_SEQUENCE_H
#define TOMB_SEQUENCE_H

#include "flow.h"

/// A level or a cutscene could not be played, and was passed over.
TERN_EVENT(TombTrouble, presentation, (char, text, 600));

/// The level's scenario, and the system that moves from step to step in TERN_POST_UPDATE. It needs a TombGame.
extern const TernFeature tomb_sequence_feature;

/// Begins with the opening or, if `level` is not 0, at that level of the story. A lone game's level is already in
/// TombPlan. Between ticks.
void tomb_sequence_begin(TernWorld *world, int32_t level);

#endif
