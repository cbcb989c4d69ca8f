// Brings one body or sensor in line with its components.
#include "physics/mirror.h"

// Sleepers within this many metres of a change may have rested on what changed.
#define WAKE_MARGIN 0.05f

static void disturb(Physics *physics, const BodyRecord *record)
{
    if (record->flags & BODY_SENSOR) {
        return;
    }
    const TernAffine place = pose_matrix(&record->pose);
    const TernBounds bounds = tern_bounds_transform(record->bounds, &place);
    const TernVec3 margin = {WAKE_MARGIN, WAKE_MARGIN, WAKE_MARGIN};
    tern_array_push(&physics->disturbed,
                    (TernBounds){tern_vec3_sub(bounds.min, margin), tern_vec3_add(bounds.max, margin)});
}

static void drop(Physics *physics, uint32_t id)
{
    if (id != NO_BODY) {
        disturb(physics, &physics->bodies.items[id].record);
        tern_body_remove(physics, id);
    }
}

// Fills in the entity, flags, transform and body, and returns whether there should be anything under this key.
static bool read_components(const TernWorld *world, uint64_t key, BodyRecord *record)
{
    const TernEntity entity = key_entity(key);
    const TernTransform *transform = tern_get(world, entity, TernTransform);
    if (!transform || !tern_enabled(world, entity, TernTransform)) {
        return false;
    }
    memset(record, 0, sizeof *record);
    record->entity = entity;
    record->transform = *transform;
    if (!(key & AS_SENSOR) && tern_enabled(world, entity, TernBody)) {
        record->flags = BODY_DECLARED;
        memcpy(&record->body, tern_get(world, entity, TernBody), BODY_BYTES);
        record->body.force = record->body.torque = tern_vec3(0, 0, 0);
        return true;
    }
    record->flags = key & AS_SENSOR ? BODY_SENSOR : 0;
    record->body.motion = TERN_MOTION_STATIC;
    if (!tern_enabled(world, entity, TernCollider)) {
        return false;
    }
    const bool sensor = tern_get(world, entity, TernCollider)->sensor;
    return key & AS_SENSOR ? sensor : !sensor && tern_entity_is_null(tern_body_entity(world, entity));
}

static bool place_record(const TernWorld *world, BodyRecord *record, TernAffine *stretch)
{
    Frame parent;
    record->above = tern_body_above(world, record->entity, &parent);
    const Frame frame = tern_frame_child(&parent, &record->transform);
    record->pose = (SolverPose){frame.pose.position, tern_quat_normalize(frame.pose.rotation)};
    record->stretch_key = tern_hash_bytes(&frame.stretch, sizeof frame.stretch, 0);
    *stretch = frame.stretch;
    if (!IS_SANE(record->transform)) {
        return tern_set_error("its transform is not a number, or is too large");
    }
    if (!IS_SANE(frame)) {
        return tern_set_error("a transform above it is not a number, or is too large");
    }
    if (record->body.motion != TERN_MOTION_STATIC && tern_affine_determinant(&parent.stretch) == 0) {
        return tern_set_error("a scale above it is zero");
    }
    return tern_body_check(&record->body);
}

static bool add(Physics *physics, TernWorld *world, const TernPhysics *settings, BodyRecord *record)
{
    if (!physics->solver) {
        tern_bodies_open(physics, settings->max_bodies, settings->max_contacts);
    }
    const uint32_t id = tern_body_free_id(physics);
    if (id == NO_BODY && !physics->full) {
        tern_fail(world, "physics has no room for entity %u:%u: there are %u bodies; raise TernPhysics.max_bodies",
                  record->entity.index, record->entity.generation, physics->max_bodies);
        physics->full = true;
    }
    record->body.teleport = false;
    return id == NO_BODY || tern_body_put(physics, id, record, true);
}

// Settles where the body goes, and returns whether it jumps there.
static bool choose_pose(BodyRecord *fresh, const BodyRecord *old)
{
    const bool moved = !IS_SAME(fresh->transform, old->transform) || fresh->above != old->above;
    const bool due = moved || (old->flags & BODY_TRAVELS);
    const bool travels = due && fresh->body.motion == TERN_MOTION_KINEMATIC && !fresh->body.teleport;
    fresh->flags |= travels ? BODY_TRAVELS : 0;
    fresh->body.teleport = false;
    if (travels || !due) {
        fresh->pose = old->pose;
    }
    return due && !travels;
}

static bool update(Physics *physics, uint32_t id, BodyRecord *fresh, bool reshaped)
{
    Body *body = &physics->bodies.items[id];
    const BodyRecord old = body->record;
    const bool jumps = choose_pose(fresh, &old);
    const bool written = !same_bytes(&fresh->body, &old.body, BODY_BYTES);
    const bool dynamic = is_dynamic(body);
    if (jumps || reshaped) {
        disturb(physics, &old);
        tern_joints_wake(physics, id);
    }
    if (reshaped || (dynamic && tern_body_settings_differ(&fresh->body, &old.body))) {
        if (!tern_body_put(physics, id, fresh, reshaped)) {
            return false;
        }
    } else {
        body->record = *fresh;
        if (jumps) {
            tern_solver_body_place(physics->solver, id, &fresh->pose);
        }
        if (dynamic && written) {
            tern_solver_body_launch(physics->solver, id, fresh->body.velocity, fresh->body.angular_velocity);
        }
    }
    if (dynamic && (jumps || reshaped || written)) {
        tern_solver_body_wake(physics->solver, id, old.body.asleep || !fresh->body.asleep);
    } else if (jumps || reshaped) {
        disturb(physics, fresh);
    }
    return true;
}

void tern_body_examine(Physics *physics, TernWorld *world, const TernPhysics *settings, Mark mark)
{
    uint32_t id = find_id(&physics->roots, mark.key);
    BodyRecord fresh;
    TernAffine stretch;
    if (!read_components(world, mark.key, &fresh)) {
        tern_physics_mended(physics, mark.key);
        drop(physics, id);
        return;
    }
    if (!place_record(world, &fresh, &stretch)) {
        tern_physics_fault(physics, mark.key);
        drop(physics, id);
        return;
    }
    if (id != NO_BODY && physics->bodies.items[id].record.body.motion != fresh.body.motion) {
        drop(physics, id);
        id = NO_BODY;
    }
    const Body *old = id == NO_BODY ? NULL : &physics->bodies.items[id];
    bool reshaped = !old || old->stand_in;
    if (reshaped || mark.reshaped || old->record.stretch_key != fresh.stretch_key) {
        tern_body_describe(physics, world, &fresh, &stretch);
        if (physics->description.members.count == 0) {
            drop(physics, id);
            return;
        }
        reshaped = reshaped || old->record.shape_key != physics->description.key;
    }
    fresh.shape_key = reshaped ? physics->description.key : old->record.shape_key;
    fresh.bounds = reshaped ? physics->description.bounds : old->record.bounds;
    if (!(old ? update(physics, id, &fresh, reshaped) : add(physics, world, settings, &fresh))) {
        tern_physics_fault(physics, mark.key);
        return;
    }
    tern_physics_mended(physics, mark.key);
    id = mark.key & AS_SENSOR ? find_id(&physics->roots, mark.key) : NO_BODY;
    if (id != NO_BODY) {
        tern_sensor_adopt(physics, world, id);
    }
}
