// The landscapes behind space_ground_at. Heights are for a relief of SPACE_USUAL_RELIEF, and may pass it.
#ifndef SPACE_LANDSCAPES_H
#define SPACE_LANDSCAPES_H

#include "shape.h"

#define SPACE_USUAL_RELIEF 9000.0

/// Without `toned`, they spend no time on the tone.
SpaceGround space_continents(const SpaceShape *shape, TernDVec3 direction, bool toned);
SpaceGround space_craters(const SpaceShape *shape, TernDVec3 direction, bool toned);

#endif
