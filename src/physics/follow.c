// The follow camera. Each leg from the target to the lens is a sphere cast, so the lens is always in the open.
#include "character.h"
#include "physics.h"

#define WIDEST_PICTURE 2.4f // In heights. The near plane of a wider one may reach past the sphere.
#define CLEARANCE 0.01f     // Kept from what a leg meets, so that the next leg begins clear of it.

typedef struct Probe {
    const TernWorld *world;
    TernHitFilter filter;
    float radius;
} Probe;

// The farthest point toward `to` that the probe can reach.
static TernVec3 reach(const Probe *probe, TernVec3 from, TernVec3 to)
{
    const TernVolume sphere = {.shape = TERN_SHAPE_SPHERE, .radius = probe->radius, .position = from};
    const TernVec3 motion = tern_vec3_sub(to, from);
    TernHit hit;
    if (tern_vec3_length(motion) > 1e-5f && tern_cast_shape(probe->world, &sphere, motion, &probe->filter, &hit)) {
        return tern_vec3_move_toward(from, to, tern_max(hit.distance - CLEARANCE, 0));
    }
    return to;
}

// The distance from the lens to a corner of the near plane.
static float near_radius(const TernCamera *camera)
{
    const float slope = tern_tan(camera->fov_y / 2);
    return camera->z_near * tern_sqrt(1 + slope * slope * (1 + WIDEST_PICTURE * WIDEST_PICTURE));
}

static float share_made_up(float seconds, float dt)
{
    return seconds > 0 ? 1 - tern_exp(-dt / seconds) : 1;
}

static bool is_valid(const TernFollow *follow)
{
    const float sum = tern_vec3_length(follow->offset) + tern_vec3_length(follow->up) + tern_abs(follow->yaw) +
                      tern_abs(follow->pitch) + follow->distance + follow->radius;
    return sum < 1e9f && follow->distance >= 0 && follow->radius >= 0;
}

TERN_SYSTEM(follow_targets, entity(entity), write(TernFollow, follow), write(TernTransform, transform),
            read(TernCamera, camera), lookup(TernTransform), lookup(TernCharacter), res(TernTime, time),
            send(TernTeleport), world(world))
{
    if (!tern_get(world, follow->target, TernTransform)) {
        return;
    }
    if (!is_valid(follow) || !tern_entity_is_null(tern_parent(world, entity))) {
        if (follow->boom >= 0) {
            tern_log(TERN_LOG_ERROR,
                     "the follow camera of entity %u:%u stands still: it has a parent, a number is not finite, or its "
                     "distance or radius is negative",
                     entity.index, entity.generation);
        }
        follow->boom = -1;
        follow->settled = false;
        return;
    }
    Probe probe = {world, filter_of_mask(follow->mask, follow->target),
                   tern_max(tern_max(follow->radius, near_radius(camera)), CLEARANCE)};
    probe.filter.skip_dynamic |= !follow->avoids_dynamic;
    const TernQuat heading = tern_quat_mul(tern_quat_between(tern_vec3(0, 1, 0), follow->up),
                                           tern_quat_from_axis_angle(tern_vec3(0, 1, 0), follow->yaw));
    const TernAffine target = tern_world_transform(world, follow->target);
    const TernVec3 origin = tern_affine_point(&target, tern_vec3(0, 0, 0));
    const TernCharacter *character = tern_get(world, follow->target, TernCharacter);
    const TernVec3 inside =
        tern_vec3_add_scaled(origin, tern_vec3_normalize(follow->up), character ? character->radius : 0);
    const TernVec3 aim = reach(&probe, inside, tern_vec3_add(origin, tern_quat_rotate(heading, follow->offset)));

    // The last pivot is found from the transform, which an origin shift has moved along with the world.
    const TernVec3 last = transform->position;
    TernVec3 pivot = tern_vec3_add_scaled(last, tern_transform_forward(transform), follow->boom);
    const bool cuts = !follow->settled || !(tern_vec3_distance(pivot, aim) < 1000);
    pivot = cuts ? aim : reach(&probe, aim, tern_vec3_lerp(pivot, aim, share_made_up(follow->lag, time->dt)));

    transform->rotation = tern_quat_mul(heading, tern_quat_from_axis_angle(tern_vec3(1, 0, 0), follow->pitch));
    const TernVec3 forward = tern_transform_forward(transform);
    const float wanted =
        cuts ? follow->distance : tern_lerp(follow->boom, follow->distance, share_made_up(follow->recovery, time->dt));
    transform->position = reach(&probe, pivot, tern_vec3_add_scaled(pivot, forward, -wanted));
    follow->boom = tern_vec3_distance(pivot, transform->position);
    follow->settled = true;

    // Frames draw it on the straight line from its last place, which must not lead through a wall either.
    probe.radius = tern_max(near_radius(camera) - CLEARANCE, CLEARANCE / 2);
    if (cuts || tern_vec3_distance(reach(&probe, last, transform->position), transform->position) > 0) {
        tern_teleport(world, entity);
    }
}

bool tern_follow_setup(TernApp *app)
{
    return tern_add_system(app, follow_targets, .stage = TERN_POST_UPDATE, .labels = {TERN_CAMERA_FOLLOW},
                           .after = {TERN_CHARACTER_MOVE}, .before = {"world_transforms"});
}
