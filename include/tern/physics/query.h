/// Ray casts, shape casts and overlaps. Any system with a TernWorld may call these, from any thread, with nothing
/// further to declare. They see the colliders as of the start of the tick, and from the step on as that left them.
/// A query with a number that is not finite, or with a size of zero, finds nothing and sets tern_error().
#ifndef TERN_PHYSICS_QUERY_H
#define TERN_PHYSICS_QUERY_H

#include <tern/physics/collider.h>

/// What a query passes over. A null filter is the zero one.
typedef struct TernHitFilter {
    uint32_t mask;     ///< Only bodies in one of these layers. Zero is every layer.
    TernEntity ignore; ///< The body that this entity is or belongs to.
    bool sensors;      ///< Sensors are hit too.
    bool skip_static, skip_kinematic, skip_dynamic;
} TernHitFilter;

/// Where a query met a collider.
typedef struct TernHit {
    TernEntity body; ///< For a collider that has no body, its own entity.
    TernEntity collider;
    TernVec3 point;       ///< On the collider.
    TernVec3 normal;      ///< Out of the collider, toward what was cast.
    TernVec3 face_normal; ///< Of the collider's face there. On an edge it differs from `normal`.
    float distance;       ///< Metres travelled. Zero if it began inside.
    float depth;          ///< How far to move a volume along `normal` to free it, if it began inside.
} TernHit;

/// A box, sphere, capsule or cylinder in world space, with the sizes that a TernCollider gives it.
typedef struct TernVolume {
    TernShape shape;
    TernVec3 size;
    float radius, length;
    TernVec3 position;
    TernQuat rotation; ///< Zero is none.
} TernVolume;

/// The nearest hit within `distance` metres, of which up to 1,000 km count. The direction may have any length.
/// Convex shapes are solid, and triangles have two sides. `hit` may be null.
TERN_API bool tern_cast_ray(const TernWorld *world, TernRay ray, float distance, const TernHitFilter *filter,
                            TernHit *hit);
/// The first hit on each collider, nearest first. Stores up to `capacity` and returns how many it stored.
TERN_API size_t tern_cast_ray_all(const TernWorld *world, TernRay ray, float distance, const TernHitFilter *filter,
                                  TernHit *hits, size_t capacity);

/// The first thing that a volume meets as it moves by `motion`. What it begins inside counts only if it moves deeper.
TERN_API bool tern_cast_shape(const TernWorld *world, const TernVolume *volume, TernVec3 motion,
                              const TernHitFilter *filter, TernHit *hit);

/// The deepest hit on each collider that a volume overlaps, deepest first. Stores up to `capacity` and returns how many
/// it stored.
TERN_API size_t tern_overlap(const TernWorld *world, const TernVolume *volume, const TernHitFilter *filter,
                             TernHit *hits, size_t capacity);

#endif
