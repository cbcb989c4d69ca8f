// Every species, and the kinds that need no mind.
#ifndef TOMB_CREATURE_KINDS_H
#define TOMB_CREATURE_KINDS_H

#include "../species.h"

/// TOMB_DEGREES for the initialiser of a static.
#define TOMB_RATE(degrees) \
    {                      \
        182 * (degrees)    \
    }

extern const TombSpecies tomb_bat, tomb_bear, tomb_wolf;

#endif
