// Which track each channel has, and since when. It is simulation, so that music goes on after a load.
#ifndef TOMB_CUES_H
#define TOMB_CUES_H

#include "flow.h"

/// The row of the game's tracks that counts for this id, or the defaults, with `id` and `sound` made its own.
TombTrack tomb_track(const TernWorld *world, int32_t id);

/// Silences every channel, and starts a step's own track unless it is 0.
void tomb_cues_begin(const TernWorld *world, TombFlow *flow, int32_t track);
/// Takes note of the level's TombState.track, in each tick.
void tomb_cues_follow(const TernWorld *world, TombFlow *flow, int32_t track);

#endif
