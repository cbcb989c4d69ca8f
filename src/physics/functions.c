// What scripts may call: queries and pushes.
#include "physics/functions.h"

#include <tern/physics.h>

enum {
    MOST_HITS = 64
};

TERN_REFLECT(TernHitFilter, (uint32_t, mask), (TernEntity, ignore), (bool, sensors), (bool, skip_static),
             (bool, skip_kinematic), (bool, skip_dynamic));
TERN_REFLECT(TernHit, (TernEntity, body), (TernEntity, collider), (TernVec3, point), (TernVec3, normal),
             (TernVec3, face_normal), (float, distance), (float, depth));
TERN_REFLECT(TernVolume, (TernShape, shape), (TernVec3, size), (float, radius), (float, length), (TernVec3, position),
             (TernQuat, rotation));
TERN_REFLECT(TernBodyInfo, (TernEntity, entity), (TernMotion, motion), (float, mass), (TernVec3, center),
             (TernVec3, inertia, 3), (TernVec3, velocity), (TernVec3, angular_velocity));

TERN_FUNCTION(cast_ray, world(world), (TernVec3, origin), (TernVec3, direction), (float, distance, 1000.0f),
              optional(TernHitFilter, filter), optional_result(TernHit, hit, count))
{
    *count = tern_cast_ray(world, (TernRay){origin, direction}, distance, filter, hit);
    return true;
}

TERN_FUNCTION(cast_ray_all, world(world), (TernVec3, origin), (TernVec3, direction), (float, distance, 1000.0f),
              optional(TernHitFilter, filter), results(TernHit, hits, count, MOST_HITS))
{
    *count = tern_cast_ray_all(world, (TernRay){origin, direction}, distance, filter, hits, MOST_HITS);
    return true;
}

TERN_FUNCTION(cast_shape, world(world), (TernVolume, volume), (TernVec3, motion), optional(TernHitFilter, filter),
              optional_result(TernHit, hit, count))
{
    *count = tern_cast_shape(world, &volume, motion, filter, hit);
    return true;
}

TERN_FUNCTION(overlap, world(world), (TernVolume, volume), optional(TernHitFilter, filter),
              results(TernHit, hits, count, MOST_HITS))
{
    *count = tern_overlap(world, &volume, filter, hits, MOST_HITS);
    return true;
}

TERN_FUNCTION(body_info, world(world), (TernEntity, entity), optional_result(TernBodyInfo, info, count))
{
    *info = tern_body_info(world, entity);
    *count = !tern_entity_is_null(info->entity);
    return true;
}

TERN_FUNCTION(apply_impulse, world(world), (TernEntity, entity), (TernVec3, impulse), optional(TernVec3, point),
              send(TernPush))
{
    tern_send(world, (TernPush, .entity = entity, .impulse = impulse, .point = point ? *point : tern_vec3(0, 0, 0),
                      .at_point = point != NULL));
    return true;
}

TERN_FUNCTION(apply_force, world(world), (TernEntity, entity), (TernVec3, force), optional(TernVec3, point),
              send(TernPush))
{
    tern_send(world, (TernPush, .entity = entity, .force = force, .point = point ? *point : tern_vec3(0, 0, 0),
                      .at_point = point != NULL));
    return true;
}

void tern_physics_functions_setup(TernApp *app)
{
    tern_add_function(app, "physics.cast_ray", cast_ray, .help = "The nearest hit along a ray, if any.");
    tern_add_function(app, "physics.cast_ray_all", cast_ray_all, .help = "Up to 64 hits along a ray, nearest first.");
    tern_add_function(app, "physics.cast_shape", cast_shape, .help = "What a moving volume meets first, if anything.");
    tern_add_function(app, "physics.overlap", overlap, .help = "Up to 64 things that a volume overlaps.");
    tern_add_function(app, "physics.body_info", body_info, .method = true, .help = "A body's mass and motion.");
    tern_add_function(app, "physics.apply_impulse", apply_impulse, .method = true, .help = "Kicks a body.");
    tern_add_function(app, "physics.apply_force", apply_force, .method = true, .help = "Pushes a body for one step.");
}
