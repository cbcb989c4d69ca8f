// The points and triangles of colliders. Each function that fails sets tern_error().
#ifndef TERN_PHYSICS_GEOMETRY_H
#define TERN_PHYSICS_GEOMETRY_H

#include "physics/solver.h"

#include <tern/physics/collider.h>

typedef struct Geometry {
    TERN_ARRAY(TernVec3) points;
    TERN_ARRAY(uint32_t) indices;
    TERN_ARRAY(uint32_t) ends; // Where the points of each node end.
} Geometry;

// Points whose hull is a box, or is within about 1% of a round shape.
void tern_geometry_of_primitive(Geometry *geometry, const SolverShapeDesc *primitive);
bool tern_geometry_of_points(Geometry *geometry, const TernWorld *world, const TernCollider *collider);
bool tern_geometry_of_indices(Geometry *geometry, const TernWorld *world, const TernCollider *collider);
bool tern_geometry_of_heights(Geometry *geometry, const TernWorld *world, const TernCollider *collider);
// The triangles of the nodes whose names begin with `nodes`, and of those below them.
bool tern_geometry_of_asset(Geometry *geometry, const TernWorld *world, TernAsset asset, const char *nodes);
// Keeps the triangles' fronts where the map mirrors.
void tern_geometry_map(Geometry *geometry, const TernAffine *map);
void tern_geometry_free(Geometry *geometry);

#endif
