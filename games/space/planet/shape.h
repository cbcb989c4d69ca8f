// The shape of a planet, as a pure function of its seed.
#ifndef SPACE_SHAPE_H
#define SPACE_SHAPE_H

#include <tern/core.h>

TERN_ENUM(SpaceLandscape,
          SPACE_LANDSCAPE_NONE,       ///< A plain sphere with no ground to stand on: the Sun.
          SPACE_LANDSCAPE_CONTINENTS, ///< With mountains, an ocean, and the launch site.
          SPACE_LANDSCAPE_CRATERS);

TERN_STRUCT(SpaceShape, (SpaceLandscape, landscape), //
            (double, radius),                        ///< Of the sea's level, in metres.
            (double, relief),                        ///< No ground is farther than this above or below that.
            (uint64_t, seed));

/// The launch site lies on the equator, along +X of the surface space. For any seed, the ground is level and exactly
/// this high for this many metres around it.
#define SPACE_SITE_HEIGHT 24.0
#define SPACE_SITE_RADIUS 300.0

/// The ground's height over `radius`, along a unit direction of the surface space. Below 0 on continents, it is sea
/// bed.
double space_ground_height(const SpaceShape *shape, TernDVec3 direction);

typedef struct SpaceGround {
    double height; ///< As space_ground_height gives it.
    double tone;   ///< From 0 to 1: on continents from lush to arid, among craters from dark to bright.
} SpaceGround;

SpaceGround space_ground_at(const SpaceShape *shape, TernDVec3 direction);
/// That height, or the sea's where it covers the ground.
double space_over_sea(const SpaceShape *shape, double height);
/// Whether it has a landscape, and a radius and a relief that one can be built on. A save may hold any.
bool space_has_ground(const SpaceShape *shape);
bool space_same_shape(const SpaceShape *a, const SpaceShape *b);

#endif
