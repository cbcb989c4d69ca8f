// Scenes in which Lara plays an animation of the level's own, from the model of type 5.
#ifndef TOMB_SCENE_H
#define TOMB_SCENE_H

#include "contact.h"

/// Puts her into a state with that animation. If the level lacks it she goes into the state with one of her own, and
/// `*borrowed` is false. Returns false if she has none either.
bool tomb_begin_scene(Tomb *tomb, int32_t animation, TombLaraState state, bool *borrowed);
/// Stands her up at the end of a borrowed animation that leads nowhere. Call it in each tick.
void tomb_end_stray_scene(Tomb *tomb);

#endif
