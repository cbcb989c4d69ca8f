// The parts of a creature's tick: what it works out for itself, and what it then does to the world.
#ifndef TOMB_THOUGHT_H
#define TOMB_THOUGHT_H

#include "species.h"

/// A save may hold any number, and the rules' arithmetic must not overflow.
TERN_INLINE TombLength3 tomb_point_in_range(TombLength3 at)
{
    const int32_t most = 1 << 28;
    return tomb_point(tomb_within(at.x.value, -most, most), tomb_within(at.y.value, -most, most),
                      tomb_within(at.z.value, -most, most));
}

/// Fills in the mind's deeds, and changes nothing outside the mind.
void tomb_think(const Tomb *tomb, const TombItem *item, TombMind *mind);
/// Chooses its mood, and a target to suit.
void tomb_update_mood(TombThought *thought);
/// A point of a box, clear of its edges.
TombLength3 tomb_point_in_box(TombThought *thought, int32_t box);
/// Where it should make for now, on the way to its target.
TombLength3 tomb_steer(TombThought *thought);

/// A mind for a creature that has just been started.
TombMind tomb_wake(Tomb *tomb, const TombSpecies *species, TombItem *item);
/// Carries out its deeds, and moves it. Or goes on with its death.
void tomb_act(TombCreature *creature);

#endif
