// The figures of each type of creature that a game's script gives.
#ifndef TOMB_BREEDS_H
#define TOMB_BREEDS_H

#include "../world/tomb.h"

/// A bold creature attacks whenever it can reach her. A wary one stalks first, and may flee when it is shot.
TERN_ENUM(TombTemper, TOMB_WARY, TOMB_BOLD);

TERN_STRUCT(TombBreed, (int32_t, type), (TombHealth, health), (TombTemper, temper),
            (int32_t, wit),        ///< The chance in 32,768, each tick of an attack, that it aims at her afresh.
            (TombLength, nose),    ///< How far ahead of its middle it measures its distance to her from.
            (TombLength, radius)); ///< Kept from walls and from other creatures.

/// From the game's script. Of two rows for a type the last counts, and a type with none has the least of everything.
TERN_RESOURCE(TombBreeds, list(TombBreed, breeds));

/// The figures in force, held to what the rules can work with.
TombBreed tomb_breed(const Tomb *tomb, int32_t type);

#endif
