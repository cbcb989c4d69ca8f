// Shifting the origin. The mirror moves along with the components, so nothing wakes or loses its contacts.
#include "ecs/store.h"
#include "physics/mirror.h"

#include <tern/scene/camera.h>

TERN_QUERY(Everything, entity(id));

typedef struct Shift {
    TernVec3 position, velocity;
} Shift;

// A character steers by its velocity over its ground, so the two must be in one frame.
static void shift_ground(TernWorld *world, TernEntity entity, TernVec3 velocity)
{
    TernCharacter *character = tern_edit(world, entity, TernCharacter);
    if (character && tern_body_info(world, character->ground.body).motion != TERN_MOTION_STATIC) {
        character->ground.velocity = tern_vec3_sub(character->ground.velocity, velocity);
    }
}

// By look-ups, which find disabled components too.
static void shift_entity(TernWorld *world, TernEntity entity, Shift shift)
{
    if (tern_has(world, entity, TernTransform) && tern_entity_is_null(tern_parent(world, entity))) {
        TernTransform *transform = tern_edit(world, entity, TernTransform);
        transform->position = tern_vec3_sub(transform->position, shift.position);
    }
    TernBody *body = tern_edit(world, entity, TernBody);
    if (body && body->motion != TERN_MOTION_STATIC) {
        body->velocity = tern_vec3_sub(body->velocity, shift.velocity);
        shift_ground(world, entity, shift.velocity);
    }
    TernJoint *joint = tern_edit(world, entity, TernJoint);
    if (joint && tern_entity_is_null(joint->other)) {
        joint->other_anchor = tern_vec3_sub(joint->other_anchor, shift.position);
    }
    TernCamera *camera = tern_edit(world, entity, TernCamera);
    if (camera && IS_SANE(camera->look_at)) {
        camera->look_at = tern_vec3_sub(camera->look_at, shift.position);
    }
}

static void shift_components(TernWorld *world, TernQuery *everything, Shift shift)
{
    tern_each (Everything, row, everything) {
        shift_entity(world, row.id, shift);
    }
    tern_send(world, (TernOriginShift, .offset = shift.position));
    tern_add_resource(world, (TernOrigin));
    TernOrigin *origin = tern_edit_resource(world, TernOrigin);
    origin->position = tern_dvec3_add(origin->position, tern_dvec3_from_vec3(shift.position));
    origin->velocity = tern_dvec3_add(origin->velocity, tern_dvec3_from_vec3(shift.velocity));
}

// Notes in `stirred` the children whose parents are where the mirror last saw them.
static void find_settled(Physics *physics, const TernWorld *world)
{
    tern_bitset_clear(&physics->stirred);
    for (uint32_t id = 0; id < physics->bodies.count; id++) {
        const BodyRecord *record = &physics->bodies.items[id].record;
        Frame parent;
        if (record->above && record->above == tern_body_above(world, record->entity, &parent)) {
            tern_bitset_set(&physics->stirred, id);
        }
    }
}

static void shift_mirror(Physics *physics, const TernWorld *world, TernVec3 by)
{
    for (uint32_t id = 0; id < physics->bodies.count; id++) {
        BodyRecord *record = &physics->bodies.items[id].record;
        if (tern_entity_is_null(record->entity)) {
            continue;
        }
        Frame parent;
        if (!record->above) {
            record->transform.position = tern_vec3_sub(record->transform.position, by);
        } else if (tern_bitset_has(&physics->stirred, id)) {
            record->above = tern_body_above(world, record->entity, &parent);
        }
        record->pose.position = tern_vec3_sub(record->pose.position, by);
        tern_solver_body_place(physics->solver, id, &record->pose);
    }
    for (uint32_t id = 0; id < physics->joints.count; id++) {
        JointRecord record = physics->joints.items[id];
        if (!tern_entity_is_null(record.entity) && record.joint.bodies[1] == SOLVER_WORLD) {
            record.joint.frames[1].position = tern_vec3_sub(record.joint.frames[1].position, by);
            tern_joint_put(physics, id, &record);
        }
    }
    tern_solver_commit(physics->solver);
}

static void apply_shift(TernWorld *caller, const void *data)
{
    Shift shift;
    memcpy(&shift, data, sizeof shift);
    // Whoever asks, the shift is the simulation's, and belongs to no feature.
    TernWorld world = tern_direct_view(caller->store, (Author){NULL, SIMULATION});
    Physics *physics = tern_physics_of(&world);
    if (!physics->shifted) {
        physics->shifted = tern_query(&world, Everything);
    }
    find_settled(physics, &world);
    shift_components(&world, physics->shifted, shift);
    if (physics->solver && !is_zero(shift.position)) {
        shift_mirror(physics, &world, shift.position);
    }
}

void tern_shift_origin(TernWorld *world, TernVec3 position, TernVec3 velocity)
{
    const Shift shift = {position, velocity};
    TERN_ASSERT(tern_physics_of(world), "tern_shift_origin needs tern_physics_feature");
    TERN_ASSERT(world->author.domain == SIMULATION,
                "%s is presentation, so it may not shift the origin; send an event to a tick instead",
                tern_access_name(world));
    if (IS_SANE(shift)) {
        tern_defer(world, apply_shift, &shift, sizeof shift);
    } else {
        tern_log(TERN_LOG_ERROR, "physics ignores a shift of the origin: it is not a number, or is too large");
    }
}
