// Drawing the planets.
#ifndef SPACE_TERRAIN_H
#define SPACE_TERRAIN_H

#include "tour.h"

/// What shows, over all bodies.
TERN_RESOURCE(SpaceTerrain, presentation, //
              (bool, wireframe),          ///< Write.
              (bool, settled),            ///< No chunk is on its way.
              (uint32_t, chunks), (uint32_t, triangles), (int, finest_level));

/// "terrain": every body's ground and ocean, around SpaceView.eye. It is presentation, and part of a scenario.
extern const TernFeature space_terrain_feature;

#endif
