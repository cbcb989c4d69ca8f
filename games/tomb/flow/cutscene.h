// Levels that are watched and not played: cutscenes, and the title's backdrop.
#ifndef TOMB_CUTSCENE_H
#define TOMB_CUTSCENE_H

#include "description.h"

/// Sets the actors at the origin, and shows the first cinematic frame. Without actors, the origin is the world's.
void tomb_cutscene_begin(Tomb *tomb, const TombStep *step);
/// One tick of the actors.
void tomb_cutscene_step(Tomb *tomb);
/// Whether its last frame is being shown, or an animation has ended it.
bool tomb_cutscene_is_over(const Tomb *tomb);

#endif
