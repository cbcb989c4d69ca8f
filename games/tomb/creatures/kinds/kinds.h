// Every species, and the kinds that need no mind.
#ifndef TOMB_CREATURE_KINDS_H
#define TOMB_CREATURE_KINDS_H

#include "../species.h"

enum {
    TOMB_DROP_SHOTGUN = TOMB_TYPE_GUN + 1,
    TOMB_DROP_MAGNUMS,
    TOMB_DROP_UZIS,
};

/// TOMB_DEGREES for the initialiser of a static.
#define TOMB_RATE(degrees) \
    {                      \
        182 * (degrees)    \
    }

extern const TombSpecies tomb_bat, tomb_bear, tomb_centaur, tomb_cowboy, tomb_crocodile, tomb_giant_mutant,
    tomb_gorilla, tomb_larson, tomb_lion, tomb_mummy, tomb_mutant, tomb_natla, tomb_panther, tomb_pierre, tomb_raptor,
    tomb_rat, tomb_shotgun_man, tomb_skater, tomb_swimming_crocodile, tomb_swimming_rat, tomb_t_rex, tomb_winged_mutant,
    tomb_wolf;
extern const TombKind tomb_double_kind, tomb_egg_kind, tomb_statue_kind;

#endif
