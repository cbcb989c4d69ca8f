// What pictures are painted with. A point runs from 0 to 1 across a picture, and noise repeats with it.
#ifndef TOMB_PATTERNS_H
#define TOMB_PATTERNS_H

#include <tern/core.h>

/// From 0 to 1, by chance.
float tomb_chance(int x, int y, int seed);
/// Smooth noise from 0 to 1, whose largest blots are `across` to a side.
float tomb_clouds(TernVec2 at, int across, int octaves, int seed);

typedef struct TombCrackle {
    float edge; ///< How far the nearest crack is, in cells.
    float tone; ///< The cell's own, from 0 to 1.
} TombCrackle;

/// Cells, `across` to a side. They wander in a loop as `phase` goes from 0 to 1.
TombCrackle tomb_crackle(TernVec2 at, int across, float phase, int seed);

/// How far a point is inside a line that tapers between two radii; negative outside.
float tomb_stroke(TernVec2 at, TernVec2 from, TernVec2 to, float from_radius, float to_radius);
/// The same for a tern in flight, seen from below, which spans -1 to 1.
float tomb_tern_figure(TernVec2 at);

#endif
