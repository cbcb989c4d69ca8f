// Drawing the planets.
#ifndef SPACE_TERRAIN_H
#define SPACE_TERRAIN_H

#include "../universe/universe.h"

/// "terrain": every body's ground and ocean. It is presentation, and part of a scenario.
extern const TernFeature space_terrain_feature;
/// "tour": flies the frame freely over the planets, with no craft. "tour_view" is its presentation.
extern const TernFeature space_tour_feature, space_tour_view_feature;

#endif
