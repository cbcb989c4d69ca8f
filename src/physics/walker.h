// A capsule that is moved by casts: the geometry under the character controller.
#ifndef TERN_PHYSICS_WALKER_H
#define TERN_PHYSICS_WALKER_H

#include <tern/physics.h>

// Casts use a capsule that is smaller by this, and stop this far short, so that the next never begins in contact.
#define WALKER_SKIN 0.01f

enum {
    WALKER_SLIDES = 4 // The most surfaces that one motion is turned by.
};

typedef struct Walker {
    const TernWorld *world;
    TernHitFilter filter;
    TernEntity carrier; // A second body that casts pass through.
    TernQuat rotation;
    TernVec3 up, feet;
    float radius, height, step_height;
    float level;                 // The least `normal · up` of what it can stand on.
    TernHit hits[WALKER_SLIDES]; // What the last walk or fly ran into.
    int hit_count;
} Walker;

static inline TernVec3 without_part_along(TernVec3 v, TernVec3 unit)
{
    return tern_vec3_add_scaled(v, unit, -tern_vec3_dot(v, unit));
}

// Moves along the ground that has this normal, up steps and gentle slopes. `footing` is how far above the feet it
// touches that ground.
void tern_walker_walk(Walker *walker, TernVec3 motion, TernVec3 ground_normal, float footing);
// Moves freely, sliding along whatever it meets.
void tern_walker_fly(Walker *walker, TernVec3 motion);
// Moves out of what it overlaps, but for dynamic bodies beside or above it, which the solver moves instead.
void tern_walker_free(Walker *walker);
// Looks for ground up to `depth` below, and steps down to it if it can be stood on. The hit's normal is the surface's.
TernFooting tern_walker_land(Walker *walker, float depth, TernHit *hit);
// Whether it could be this tall where it stands.
bool tern_walker_fits(const Walker *walker, float height);

#endif
