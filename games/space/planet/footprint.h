// Which chunks of the finest level lie near a path.
#ifndef SPACE_FOOTPRINT_H
#define SPACE_FOOTPRINT_H

#include "shape.h"
#include "triangle.h"

enum {
    SPACE_MAX_FOOTPRINT = 2048 ///< Chunks. Further ones are left out.
};

/// A ball that moves in a straight line, in the surface space.
typedef struct SpaceSweep {
    TernDVec3 from, by;
    double radius;
    int most_looks;      ///< Once it has looked for chunks at so many places, the rest of the way is left out.
    size_t most_missing; ///< Likewise once the footprint has so many missing.
} SpaceSweep;

/// Zero is empty.
typedef struct SpaceFootprint {
    TERN_ARRAY(SpaceTriangle) chunks; ///< Each once, in the order in which they are reached.
    TernMap keys;
    TernMap present; ///< Write: the keys of chunks that are there already.
    size_t missing;  ///< How many of `chunks` are not.
} SpaceFootprint;

void space_footprint_add(SpaceFootprint *footprint, const SpaceShape *shape, const SpaceSweep *sweep);
void space_footprint_clear(SpaceFootprint *footprint);
void space_footprint_free(SpaceFootprint *footprint);

#endif
