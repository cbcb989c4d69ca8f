// Lara as a ghost: plain meshes, named alike in every level, and a name over her head.
#ifndef TOMB_SHADE_H
#define TOMB_SHADE_H

#include "../world/tomb.h"

#include <tern/save/ghost.h>

/// Adds the systems that make each level's meshes for ghosts, and write each ghost's name.
bool tomb_shade_setup(TernApp *app);
/// As tomb_read, but null in a cutscene and at the statistics, where there are no ghosts.
const Tomb *tomb_level_in_play(const TernWorld *world, Tomb *storage);
/// Adds her pose of this tick. Returns false and sets tern_error() if the ghost is full.
bool tomb_shade_record(const Tomb *tomb, TernGhost *ghost);

#endif
