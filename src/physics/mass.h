// Masses, centres and inertia.
#ifndef TERN_PHYSICS_MASS_H
#define TERN_PHYSICS_MASS_H

#include "physics/solver.h"

// The integrals of 1, x and x xᵀ over a solid. Unlike inertia, they add up and follow any affine map.
typedef struct Moments {
    double mass, first[3], second[3][3];
} Moments;

typedef struct Mass {
    float mass;
    TernVec3 center;
    TernQuat axes;    // From the principal axes to the body's space.
    TernVec3 inertia; // About those.
} Mass;

// Both at a density of 1.
Moments tern_moments_of_primitive(const SolverShapeDesc *primitive);
Moments tern_moments_of_hull(const SolverShape *hull);
void tern_moments_add(Moments *total, const Moments *solid, const TernAffine *map, double density);
Mass tern_mass_from_moments(const Moments *moments);

#endif
