// What lives in a level, and hunts her.
#ifndef TOMB_CREATURES_H
#define TOMB_CREATURES_H

#include "../things/kind.h"
#include "breeds.h"

/// The label of its systems, which are the last of TOMB_THINGS.
#define TOMB_CREATURES "tomb_creatures_tick"

extern const TernFeature tomb_creatures_feature;

/// Null for a type that is no creature, and nothing that creatures hatch from, ride or throw.
const TombKind *tomb_creature_kind_of(int32_t type);

#endif
