// Forces and impulses, and what a game may ask about a body's motion.
#include "physics/mirror.h"

void tern_apply_impulse(TernWorld *world, TernEntity entity, TernVec3 impulse)
{
    tern_send(world, (TernPush, .entity = entity, .impulse = impulse));
}

void tern_apply_impulse_at(TernWorld *world, TernEntity entity, TernVec3 impulse, TernVec3 point)
{
    tern_send(world, (TernPush, .entity = entity, .impulse = impulse, .point = point, .at_point = true));
}

void tern_apply_force_at(TernWorld *world, TernEntity entity, TernVec3 force, TernVec3 point)
{
    tern_send(world, (TernPush, .entity = entity, .force = force, .point = point, .at_point = true));
}

static void refuse(const char *what, TernEntity entity)
{
    tern_log(TERN_LOG_ERROR, "physics ignores %s entity %u:%u: it is not a number, or is too large", what, entity.index,
             entity.generation);
}

void tern_forces_apply(Physics *physics, TernWorld *world, TernQuery *written)
{
    tern_each (WrittenBodies, row, written) {
        const TernVec3 force = row.body->force, torque = row.body->torque;
        const bool pushed = !is_zero(force) || !is_zero(torque);
        if (!pushed && !row.body->teleport) {
            continue;
        }
        const uint32_t id = find_id(&physics->roots, tern_entity_bits(row.id));
        if (!IS_SANE(force) || !IS_SANE(torque)) {
            refuse(IS_SANE(force) ? "the torque on" : "the force on", row.id);
        } else if (pushed && id != NO_BODY && is_dynamic(&physics->bodies.items[id])) {
            tern_solver_body_wake(physics->solver, id, true);
            tern_solver_body_push(physics->solver, id, force, torque);
        }
        if (row.body->teleport) {
            tern_teleport(world, row.id);
        }
        TernBody *body = tern_edit(world, row.id, TernBody);
        body->force = body->torque = tern_vec3(0, 0, 0);
        body->teleport = false;
    }
}

static TernVec3 unlocked(TernVec3 v, unsigned locks)
{
    return tern_vec3(locks & 1 ? 0 : v.x, locks & 2 ? 0 : v.y, locks & 4 ? 0 : v.z);
}

static void add_impulses(Physics *physics, uint32_t id, TernVec3 impulse, TernVec3 angular_impulse)
{
    const Body *body = &physics->bodies.items[id];
    const unsigned locks = body->record.body.locks;
    const TernQuat axes = tern_quat_mul(body->record.pose.rotation, body->mass.axes);
    const TernVec3 along = tern_quat_rotate(tern_quat_inverse(axes), unlocked(angular_impulse, locks >> 3));
    const TernVec3 inertia = body->mass.inertia;
    const TernVec3 spin =
        tern_quat_rotate(axes, tern_vec3(along.x / inertia.x, along.y / inertia.y, along.z / inertia.z));
    SolverState state;
    tern_solver_body_get(physics->solver, id, &state);
    state.velocity = tern_vec3_add_scaled(state.velocity, unlocked(impulse, locks), 1 / body->mass.mass);
    state.angular_velocity = tern_vec3_add(state.angular_velocity, unlocked(spin, locks >> 3));
    if (IS_SANE(state.velocity) && IS_SANE(state.angular_velocity)) {
        tern_solver_body_launch(physics->solver, id, state.velocity, state.angular_velocity);
    } else {
        refuse("a push on", body->record.entity);
    }
}

void tern_push_apply(Physics *physics, const TernWorld *world, const TernPush *push)
{
    const uint32_t id = tern_body_find(physics, world, push->entity);
    if (id == NO_BODY || !is_dynamic(&physics->bodies.items[id])) {
        return;
    }
    if (!IS_SANE(push->force) || !IS_SANE(push->impulse) || !IS_SANE(push->angular_impulse) || !IS_SANE(push->point)) {
        refuse("a push on", push->entity);
        return;
    }
    const Body *body = &physics->bodies.items[id];
    const TernVec3 center = pose_point(&body->record.pose, body->mass.center);
    const TernVec3 arm = tern_vec3_sub(push->at_point ? push->point : center, center);
    if (!is_zero(push->force)) {
        tern_solver_body_wake(physics->solver, id, true);
        tern_solver_body_push(physics->solver, id, push->force, tern_vec3_cross(arm, push->force));
    }
    if (!is_zero(push->impulse) || !is_zero(push->angular_impulse)) {
        tern_solver_body_wake(physics->solver, id, true);
        add_impulses(physics, id, push->impulse,
                     tern_vec3_add(push->angular_impulse, tern_vec3_cross(arm, push->impulse)));
    }
}

TernBodyInfo tern_body_info(const TernWorld *world, TernEntity entity)
{
    const Physics *physics = tern_physics_of(world);
    const uint32_t id = tern_body_find(physics, world, entity);
    if (id == NO_BODY) {
        return (TernBodyInfo){0};
    }
    const Body *body = &physics->bodies.items[id];
    SolverState state = {0};
    if (body->record.body.motion != TERN_MOTION_STATIC) {
        tern_solver_body_get(physics->solver, id, &state);
    }
    TernBodyInfo info = {.entity = body->record.entity,
                         .motion = body->record.body.motion,
                         .mass = body->mass.mass,
                         .center = pose_point(&body->record.pose, body->mass.center),
                         .velocity = state.velocity,
                         .angular_velocity = state.angular_velocity};
    const TernAffine axes = pose_matrix(&(SolverPose){.rotation = body->mass.axes});
    for (int row = 0; row < 3; row++) {
        const TernVec3 along = tern_vec3(axes.m[row][0], axes.m[row][1], axes.m[row][2]);
        info.inertia[row] = tern_affine_direction(&axes, tern_vec3_mul(along, body->mass.inertia));
    }
    return info;
}

TernVec3 tern_body_velocity_at(const TernWorld *world, TernEntity entity, TernVec3 point)
{
    const TernBodyInfo info = tern_body_info(world, entity);
    return tern_vec3_add(info.velocity, tern_vec3_cross(info.angular_velocity, tern_vec3_sub(point, info.center)));
}
