// What lives in a level, and hunts her.
#ifndef TOMB_CREATURES_H
#define TOMB_CREATURES_H

#include "../things/kind.h"
#include "breeds.h"

extern const TernFeature tomb_creatures_feature;

/// Null for a type that is no creature, and nothing that creatures hatch from, ride or throw.
const TombKind *tomb_creature_kind_of(int32_t type);

#endif
