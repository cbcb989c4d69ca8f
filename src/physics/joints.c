// Joints: joining, handing them to the solver, and breaking.
#include "physics/mirror.h"

#include <float.h>

static const TernVec3 ALONG = {1, 0, 0};

static void count_pair(Physics *physics, const JointRecord *record, int change)
{
    const uint32_t *bodies = record->joint.bodies;
    for (int side = 0; side < 2 && bodies[side] != SOLVER_WORLD; side++) {
        physics->skins.items[bodies[side]].joint_count += (uint32_t)change;
    }
    if (record->collides || bodies[1] == SOLVER_WORLD) {
        return;
    }
    const uint64_t key = pair_key(bodies[0], bodies[1]);
    uint64_t count = 0;
    tern_map_get(&physics->joined, key, &count);
    count += (uint64_t)change;
    if (count) {
        tern_map_set(&physics->joined, key, count);
    } else {
        tern_map_remove(&physics->joined, key);
    }
}

void tern_joint_put(Physics *physics, uint32_t id, const JointRecord *record)
{
    while (physics->joints.count <= id) {
        tern_array_push(&physics->joints, (JointRecord){0});
    }
    JointRecord *slot = &physics->joints.items[id];
    if (!tern_entity_is_null(slot->entity)) {
        count_pair(physics, slot, -1);
    }
    *slot = *record;
    count_pair(physics, slot, 1);
    tern_map_set(&physics->joint_ids, tern_entity_bits(record->entity), id);
    tern_solver_joint_set(physics->solver, id, &record->joint);
}

static void wake_ends(Physics *physics, const SolverJoint *joint)
{
    tern_body_wake(physics, joint->bodies[0]);
    tern_body_wake(physics, joint->bodies[1]);
}

void tern_joint_remove(Physics *physics, uint32_t id)
{
    JointRecord *slot = &physics->joints.items[id];
    if (tern_entity_is_null(slot->entity)) {
        return;
    }
    tern_solver_joint_remove(physics->solver, id);
    wake_ends(physics, &slot->joint);
    count_pair(physics, slot, -1);
    tern_map_remove(&physics->joint_ids, tern_entity_bits(slot->entity));
    *slot = (JointRecord){0};
    physics->first_free_joint = TERN_MIN(physics->first_free_joint, id);
}

// The first joint of a body from `id` on. There is one.
static uint32_t next_joint(const Physics *physics, uint32_t body, uint32_t id)
{
    const JointRecord *records = physics->joints.items;
    while (tern_entity_is_null(records[id].entity) ||
           (records[id].joint.bodies[0] != body && records[id].joint.bodies[1] != body)) {
        id++;
    }
    return id;
}

void tern_joints_wake(Physics *physics, uint32_t body)
{
    for (uint32_t id = 0, left = physics->skins.items[body].joint_count; left > 0; id++, left--) {
        id = next_joint(physics, body, id);
        wake_ends(physics, &physics->joints.items[id].joint);
    }
}

void tern_joints_follow(Physics *physics, uint32_t body, bool removed)
{
    for (uint32_t id = 0, left = physics->skins.items[body].joint_count; left > 0; id++, left--) {
        id = next_joint(physics, body, id);
        if (removed) {
            tern_joint_remove(physics, id);
        } else {
            tern_solver_joint_set(physics->solver, id, &physics->joints.items[id].joint);
        }
    }
}

void tern_joints_stir(Physics *physics)
{
    for (size_t id = 0; id < physics->joints.count; id++) {
        const JointRecord *record = &physics->joints.items[id];
        if (!tern_entity_is_null(record->entity) && (tern_bitset_has(&physics->stirred, record->joint.bodies[0]) ||
                                                     tern_bitset_has(&physics->stirred, record->joint.bodies[1]))) {
            wake_ends(physics, &record->joint);
        }
    }
}

static bool can_join(const Physics *physics, const uint32_t bodies[2])
{
    bool any_dynamic = false;
    for (int side = 0; side < (bodies[1] == SOLVER_WORLD ? 1 : 2); side++) {
        if (bodies[side] >= physics->bodies.count || !is_used(&physics->bodies.items[bodies[side]])) {
            return false;
        }
        any_dynamic |= is_dynamic(&physics->bodies.items[bodies[side]]);
    }
    return any_dynamic && bodies[0] != bodies[1];
}

static bool check_numbers(const SolverJoint *joint)
{
    if (joint->kind > SOLVER_DISTANCE || joint->motor > SOLVER_MOTOR_POSITION) {
        return tern_set_error("its kind or its motor is none that exists");
    }
    if (!IS_SANE(joint->frames) || !IS_SANE(joint->min) || !IS_SANE(joint->max) || !IS_SANE(joint->motor_target)) {
        return tern_set_error("an anchor, a limit, its axis or its motor_target is not a number, or is too large");
    }
    if (!(joint->strength >= 0 && joint->strength <= FLT_MAX)) {
        return tern_set_error("its motor_strength is %g, and must be 0 or more", (double)joint->strength);
    }
    const bool angles = joint->kind == SOLVER_HINGE || joint->kind == SOLVER_BALL;
    const float lowest = joint->kind == SOLVER_DISTANCE ? 0 : angles ? -TERN_PI : -LARGEST_NUMBER;
    if (joint->min > joint->max || joint->min < lowest || (angles && joint->max > TERN_PI)) {
        return tern_set_error("its limits are %g and %g, and must be in order%s", (double)joint->min,
                              (double)joint->max,
                              angles        ? " and within pi radians"
                              : lowest == 0 ? " and 0 or more"
                                            : "");
    }
    return true;
}

static bool check_breaking(const TernJoint *joint)
{
    return (joint->break_force >= 0 && joint->break_torque >= 0) ||
           tern_set_error("its break_force is %g and its break_torque %g, and each must be 0 or more",
                          (double)joint->break_force, (double)joint->break_torque);
}

bool tern_joint_is_sane(const Physics *physics, const JointRecord *record)
{
    const SolverJoint *joint = &record->joint;
    return can_join(physics, joint->bodies) && check_numbers(joint) && is_rotation(joint->frames[0].rotation) &&
           is_rotation(joint->frames[1].rotation);
}

static SolverPose pose_of(const Physics *physics, uint32_t id)
{
    return id == SOLVER_WORLD ? tern_frame_identity().pose : physics->bodies.items[id].record.pose;
}

// The frame of an entity in the space of its body.
static Frame frame_in_body(const Physics *physics, const TernWorld *world, uint32_t id, TernEntity entity)
{
    Frame start = tern_frame_identity();
    if (id == SOLVER_WORLD) {
        return start;
    }
    const TernEntity top = physics->bodies.items[id].record.entity;
    start.stretch = tern_frame_in_world(world, top).stretch;
    return tern_frame_below(world, top, &start, entity);
}

// A hinge that leans on a limit of half a turn is at that limit, and not half a turn the other way.
static float hinge_angle(const SolverJoint *joint, TernQuat turn)
{
    const float angle = 2 * tern_atan2(turn.w < 0 ? -turn.x : turn.x, tern_abs(turn.w));
    const float off_middle = angle - (joint->min + joint->max) / 2;
    const bool wrapped = joint->limited && tern_abs(angle) > TERN_PI - 0.1f && tern_abs(off_middle) > TERN_PI;
    return !wrapped ? angle : angle < 0 ? TERN_PI : -TERN_PI;
}

static float measure(const Physics *physics, const SolverJoint *joint)
{
    const SolverPose first = pose_of(physics, joint->bodies[0]), second = pose_of(physics, joint->bodies[1]);
    const SolverPose a = pose_mul(&first, &joint->frames[0]), b = pose_mul(&second, &joint->frames[1]);
    const TernQuat turn = tern_quat_mul(tern_quat_inverse(b.rotation), a.rotation);
    switch (joint->kind) {
    case SOLVER_HINGE:
        return hinge_angle(joint, turn);
    case SOLVER_SLIDER:
        return tern_vec3_dot(tern_vec3_sub(a.position, b.position), tern_quat_rotate(b.rotation, ALONG));
    case SOLVER_BALL:
        return tern_vec3_angle(tern_quat_rotate(turn, ALONG), ALONG);
    case SOLVER_DISTANCE:
        return tern_vec3_distance(a.position, b.position);
    default:
        return 0;
    }
}

// Finds where the first body's frame lies for the second.
static void join(const Physics *physics, TernJoint *joint, const SolverJoint *made, const Frame *other)
{
    const SolverPose first = pose_of(physics, made->bodies[0]), second = pose_of(physics, made->bodies[1]);
    const SolverPose here = pose_mul(&first, &made->frames[0]);
    const Frame there = {pose_mul(&second, &other->pose), other->stretch};
    joint->other_rotation = tern_quat_normalize(tern_quat_mul(tern_quat_inverse(there.pose.rotation), here.rotation));
    if (joint->kind != TERN_JOINT_DISTANCE) {
        joint->other_anchor = tern_frame_local(&there, here.position);
    }
}

static bool place_frames(const Physics *physics, TernWorld *world, const AllJoints *row, TernEntity body,
                         SolverJoint *made)
{
    const TernJoint *joint = row->joint;
    const Frame own = frame_in_body(physics, world, made->bodies[0], body);
    const Frame other = frame_in_body(physics, world, made->bodies[1], joint->other);
    const TernVec3 axis = tern_affine_direction(&own.stretch, joint->axis);
    if (!IS_SANE(axis) || !IS_SANE(joint->anchor) || is_zero(axis)) {
        return tern_set_error("its axis is zero, or that or its anchor is not a number");
    }
    made->frames[0] =
        (SolverPose){tern_frame_point(&own, joint->anchor),
                     tern_quat_normalize(tern_quat_mul(own.pose.rotation, tern_quat_between(ALONG, axis)))};
    const TernQuat *turn = &joint->other_rotation;
    if (turn->w == 0 && is_zero(tern_vec3(turn->x, turn->y, turn->z))) {
        join(physics, tern_edit(world, row->id, TernJoint), made, &other);
    }
    made->frames[1] = (SolverPose){tern_frame_point(&other, joint->other_anchor),
                                   tern_quat_normalize(tern_quat_mul(other.pose.rotation, *turn))};
    if (joint->kind == TERN_JOINT_DISTANCE && !joint->limited && IS_SANE(made->frames)) {
        TernJoint *edited = tern_edit(world, row->id, TernJoint);
        edited->min = edited->max = measure(physics, made);
        edited->limited = true;
    }
    return true;
}

// Returns whether the joint holds anything.
static bool describe(Physics *physics, TernWorld *world, const AllJoints *row, JointRecord *record)
{
    const TernJoint *joint = row->joint;
    const TernEntity body = tern_entity_is_null(joint->body) ? row->id : joint->body;
    const uint64_t key = tern_entity_bits(row->id) | AS_JOINT;
    *record = (JointRecord){.entity = row->id, .joint.kind = joint->kind, .collides = joint->collides};
    SolverJoint *made = &record->joint;
    made->bodies[0] = tern_body_find(physics, world, body);
    made->bodies[1] = tern_body_find(physics, world, joint->other);
    if (joint->broken || (made->bodies[1] == NO_BODY && !tern_entity_is_null(joint->other)) ||
        !can_join(physics, made->bodies)) {
        return false;
    }
    if (!place_frames(physics, world, row, body, made)) {
        return tern_physics_fault(physics, key);
    }
    if (joint->limited && joint->kind != TERN_JOINT_FIXED) {
        made->limited = true;
        made->min = joint->kind == TERN_JOINT_BALL ? 0 : joint->min;
        made->max = joint->max;
    }
    if (joint->motor != TERN_MOTOR_OFF && (joint->kind == TERN_JOINT_HINGE || joint->kind == TERN_JOINT_SLIDER)) {
        made->motor = joint->motor;
        made->motor_target = joint->motor_target;
        made->strength =
            joint->motor_strength == 0 || joint->motor_strength > FLT_MAX ? FLT_MAX : joint->motor_strength;
    }
    if (!check_numbers(made) || !check_breaking(joint)) {
        return tern_physics_fault(physics, key);
    }
    tern_physics_mended(physics, key);
    return true;
}

void tern_joints_sync(Physics *physics, TernWorld *world, TernQuery *joints)
{
    tern_bitset_clear(&physics->joints_seen);
    tern_each (AllJoints, row, joints) {
        JointRecord record;
        if (!describe(physics, world, &row, &record)) {
            continue;
        }
        uint32_t id = find_id(&physics->joint_ids, tern_entity_bits(row.id));
        const bool is_new = id == NO_BODY;
        if (is_new) {
            for (id = physics->first_free_joint;
                 id < physics->joints.count && !tern_entity_is_null(physics->joints.items[id].entity);) {
                id++;
            }
            physics->first_free_joint = id;
        }
        if (is_new || !IS_SAME(record, physics->joints.items[id])) {
            wake_ends(physics, is_new ? &record.joint : &physics->joints.items[id].joint);
            tern_joint_put(physics, id, &record);
            wake_ends(physics, &record.joint);
        }
        tern_bitset_set(&physics->joints_seen, id);
    }
    for (uint32_t id = 0; id < physics->joints.count; id++) {
        if (!tern_bitset_has(&physics->joints_seen, id)) {
            tern_joint_remove(physics, id);
        }
    }
}

void tern_joints_report(Physics *physics, TernWorld *world, float substep)
{
    for (uint32_t id = 0; id < physics->joints.count; id++) {
        const JointRecord *record = &physics->joints.items[id];
        if (tern_entity_is_null(record->entity)) {
            continue;
        }
        const TernJoint *joint = tern_get(world, record->entity, TernJoint);
        if (tern_bitset_has(&physics->stirred, record->joint.bodies[0]) ||
            tern_bitset_has(&physics->stirred, record->joint.bodies[1])) {
            TernJoint *edited = tern_edit(world, record->entity, TernJoint);
            tern_solver_joint_load(physics->solver, id, &edited->force, &edited->torque);
            edited->force /= substep;
            edited->torque /= substep;
            edited->position = measure(physics, &record->joint);
        }
        if ((joint->break_force > 0 && joint->force > joint->break_force) ||
            (joint->break_torque > 0 && joint->torque > joint->break_torque)) {
            const TernEntity body = tern_entity_is_null(joint->body) ? record->entity : joint->body;
            tern_edit(world, record->entity, TernJoint)->broken = true;
            tern_send(world, (TernJointBreakEvent, .joint = record->entity, .body = body, .other = joint->other));
            tern_joint_remove(physics, id);
        }
    }
}
