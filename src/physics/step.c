// The step: moves kinematic bodies, runs the solver, and writes what came of it to the components.
#include "physics/mirror.h"

enum {
    WORTH_THREADS = 48 // So many bodies awake.
};

static void write_pose(TernWorld *world, BodyRecord *record)
{
    TernTransform *transform = tern_edit(world, record->entity, TernTransform);
    if (record->above) {
        Frame parent;
        record->above = tern_body_above(world, record->entity, &parent);
        transform->position = tern_frame_local(&parent, record->pose.position);
        transform->rotation = tern_quat_mul(tern_quat_inverse(parent.pose.rotation), record->pose.rotation);
    } else {
        transform->position = record->pose.position;
        transform->rotation = record->pose.rotation;
    }
    record->transform = *transform;
}

static bool drifts(const BodyRecord *record)
{
    return !(record->flags & BODY_TRAVELS) &&
           (!is_zero(record->body.velocity) || !is_zero(record->body.angular_velocity));
}

// The axis of a rotation, times its angle.
static TernVec3 turn_vector(TernQuat turn)
{
    const TernVec3 axis = tern_vec3_scale(tern_vec3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    return tern_vec3_scale(tern_vec3_normalize(axis), 2 * tern_atan2(tern_vec3_length(axis), tern_abs(turn.w)));
}

// Puts the record where the step will end, and gives the solver the velocities that lead there.
static void start_kinematic(Physics *physics, const TernWorld *world, uint32_t id, float dt)
{
    BodyRecord *record = &physics->bodies.items[id].record;
    const SolverPose from = record->pose;
    TernVec3 velocity = record->body.velocity, spin = record->body.angular_velocity;
    if (record->flags & BODY_TRAVELS) {
        record->pose = tern_frame_in_world(world, record->entity).pose;
        record->pose.rotation = tern_quat_normalize(record->pose.rotation);
        const TernVec3 turn = turn_vector(tern_quat_mul(record->pose.rotation, tern_quat_inverse(from.rotation)));
        velocity = tern_vec3_scale(tern_vec3_sub(record->pose.position, from.position), 1 / dt);
        spin = tern_vec3_scale(turn, IS_SAME(record->pose.rotation, from.rotation) ? 0 : 1 / dt);
    } else if (drifts(record)) {
        const TernQuat turn = tern_quat_from_axis_angle(tern_vec3_normalize(spin), tern_vec3_length(spin) * dt);
        record->pose = (SolverPose){tern_vec3_add_scaled(from.position, velocity, dt),
                                    tern_quat_normalize(tern_quat_mul(turn, from.rotation))};
    } else {
        tern_solver_body_wake(physics->solver, id, false);
        return;
    }
    tern_solver_body_wake(physics->solver, id, true);
    tern_solver_body_launch(physics->solver, id, velocity, spin);
    tern_bitset_set(&physics->stirred, id);
}

static void stir_awake(Physics *physics)
{
    tern_array_reserve(&physics->awake, physics->bodies.count + 1);
    physics->awake.count = tern_solver_awake(physics->solver, physics->awake.items);
    for (size_t i = 0; i < physics->awake.count; i++) {
        tern_bitset_set(&physics->stirred, physics->awake.items[i]);
    }
}

static void finish_dynamic(Physics *physics, TernWorld *world, uint32_t id)
{
    BodyRecord *record = &physics->bodies.items[id].record;
    SolverState state;
    tern_solver_body_get(physics->solver, id, &state);
    TernBody *body = tern_edit(world, record->entity, TernBody);
    body->velocity = state.velocity;
    body->angular_velocity = state.angular_velocity;
    body->asleep = state.asleep;
    // Otherwise the copy stays as it is, so that the next sync finds the fault.
    if (are_sane(&state, offsetof(SolverState, asleep))) {
        record->body.velocity = state.velocity;
        record->body.angular_velocity = state.angular_velocity;
        record->body.asleep = state.asleep;
        record->pose = state.pose;
    }
}

static void write_back(Physics *physics, TernWorld *world)
{
    for (size_t id = 0; (id = tern_bitset_next(&physics->stirred, id)) != TERN_BITSET_END; id++) {
        Body *body = &physics->bodies.items[id];
        if (is_dynamic(body)) {
            finish_dynamic(physics, world, (uint32_t)id);
        } else {
            tern_solver_body_place(physics->solver, (uint32_t)id, &body->record.pose);
        }
        if (!body->record.above && !(body->record.flags & BODY_TRAVELS)) {
            write_pose(world, &body->record);
        }
    }
    // A dynamic body stays where it is while physics moves its parent.
    for (size_t i = 0; i < physics->nested.count; i++) {
        const uint32_t id = (uint32_t)physics->nested.items[i];
        Body *body = &physics->bodies.items[id];
        Frame parent;
        if (is_dynamic(body) ? tern_bitset_has(&physics->stirred, id) ||
                                   body->record.above != tern_body_above(world, body->record.entity, &parent)
                             : drifts(&body->record)) {
            write_pose(world, &body->record);
        }
    }
    for (size_t i = 0; i < physics->kinematics.count; i++) {
        physics->bodies.items[physics->kinematics.items[i]].record.flags &= ~(uint32_t)BODY_TRAVELS;
    }
}

static void run(Physics *physics, TernWorld *world, const TernPhysics *settings, TernQuery *joints, float dt)
{
    if (!IS_SAME(physics->gravity, settings->gravity) && physics->has_stepped) {
        for (uint32_t id = 0; id < physics->bodies.count; id++) {
            tern_body_wake(physics, id);
        }
    }
    physics->gravity = settings->gravity;
    physics->has_stepped = true;
    tern_joints_sync(physics, world, joints);
    tern_bitset_clear(&physics->stirred);
    for (size_t i = 0; i < physics->kinematics.count; i++) {
        start_kinematic(physics, world, physics->kinematics.items[i], dt);
    }
    tern_joints_stir(physics);
    stir_awake(physics);
    tern_contacts_prepare(physics, world);

    const SolverStep step = {.dt = dt, .substeps = settings->substeps, .gravity = settings->gravity};
    if (!tern_errands_step(physics, world, step, physics->awake.count >= WORTH_THREADS)) {
        tern_fail(world, "physics has no room for more than %u contacts at once; raise TernPhysics.max_contacts",
                  physics->max_contacts);
    }

    tern_contacts_report(physics, world);
    stir_awake(physics);
    write_back(physics, world);
    tern_joints_report(physics, world, dt / (float)settings->substeps);
    tern_sensors_follow(physics, world);
    tern_solver_commit(physics->solver);
    tern_sensors_report(physics, world);
}

TERN_SYSTEM(physics_step, write_world(world), query(WrittenBodies, written), query(AllJoints, joints),
            receive(TernPush, pushes, push_count), removed(TernJoint, lost_joints, lost_joint_count))
{
    Physics *physics = tern_physics_of(world);
    const float dt = tern_resource(world, TernTime)->dt;
    TernOrigin *origin = tern_edit_resource(world, TernOrigin);
    if (origin) {
        const TernDVec3 v = origin->velocity;
        const double rate = tern_resource(world, TernOptions)->tick_rate;
        origin->position = tern_dvec3_add(origin->position, tern_dvec3(v.x / rate, v.y / rate, v.z / rate));
    }
    TernPhysics settings;
    if (!physics->solver || !tern_physics_settings(world, &settings)) {
        return;
    }
    for (size_t i = 0; i < lost_joint_count; i++) {
        tern_physics_mended(physics, tern_entity_bits(lost_joints[i]) | AS_JOINT);
    }
    tern_forces_apply(physics, world, written);
    for (size_t i = 0; i < push_count; i++) {
        tern_push_apply(physics, world, &pushes[i]);
    }
    run(physics, world, &settings, joints, dt);
}

bool tern_physics_step_setup(TernApp *app)
{
    return tern_add_system(app, physics_step, .name = "physics_solve", .stage = TERN_POST_UPDATE,
                           .labels = {TERN_PHYSICS_STEP}, .after = {"physics_sync"}, .before = {"world_transforms"});
}
