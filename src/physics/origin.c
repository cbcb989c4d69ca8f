// Shifting the origin. The mirror moves along with the components, so nothing wakes or loses its contacts.
#include "ecs/store.h"
#include "physics/mirror.h"

#include <tern/scene/camera.h>

TERN_QUERY(Roots, write(TernTransform, transform), without(TernParent));
TERN_QUERY(Movers, entity(id), write(TernBody, body));
TERN_QUERY(Anchored, write(TernJoint, joint));
TERN_QUERY(Aimed, write(TernCamera, camera));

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

static void shift_components(TernWorld *world, TernQuery *const queries[4], Shift shift)
{
    tern_each (Roots, row, queries[0]) {
        row.transform->position = tern_vec3_sub(row.transform->position, shift.position);
    }
    tern_each (Movers, row, queries[1]) {
        if (row.body->motion != TERN_MOTION_STATIC) {
            row.body->velocity = tern_vec3_sub(row.body->velocity, shift.velocity);
            shift_ground(world, row.id, shift.velocity);
        }
    }
    tern_each (Anchored, row, queries[2]) {
        if (tern_entity_is_null(row.joint->other)) {
            row.joint->other_anchor = tern_vec3_sub(row.joint->other_anchor, shift.position);
        }
    }
    tern_each (Aimed, row, queries[3]) {
        if (IS_SANE(row.camera->look_at)) {
            row.camera->look_at = tern_vec3_sub(row.camera->look_at, shift.position);
        }
    }
    tern_send(world, (TernOriginShift, .offset = shift.position));
    tern_add_resource(world, (TernOrigin));
    TernOrigin *origin = tern_edit_resource(world, TernOrigin);
    const float by[2][3] = {{shift.position.x, shift.position.y, shift.position.z},
                            {shift.velocity.x, shift.velocity.y, shift.velocity.z}};
    for (int i = 0; i < 3; i++) {
        origin->position[i] += by[0][i];
        origin->velocity[i] += by[1][i];
    }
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
    if (!physics->shifted[0]) {
        physics->shifted[0] = tern_query(&world, Roots);
        physics->shifted[1] = tern_query(&world, Movers);
        physics->shifted[2] = tern_query(&world, Anchored);
        physics->shifted[3] = tern_query(&world, Aimed);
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
