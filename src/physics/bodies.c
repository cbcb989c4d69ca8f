// The table of bodies, and handing them to the solver.
#include "physics/mirror.h"

#include <stdlib.h>

void tern_bodies_open(Physics *physics, uint32_t max_bodies, uint32_t max_contacts)
{
    SolverDesc desc = {
        .max_bodies = max_bodies, .max_contacts = max_contacts, .user = physics, .submit = tern_errands_submit};
    tern_contacts_listen(&desc);
    physics->solver = tern_solver_create(&desc);
    physics->max_bodies = max_bodies;
    physics->max_contacts = max_contacts;
}

static void release_shape(Physics *physics, uint32_t id, const Body *body, uint32_t member_count)
{
    for (uint32_t i = 0; i < member_count; i++) {
        const uint64_t key = tern_entity_bits(body->members[i].material.collider);
        body->members[i].form->users--;
        if (find_id(&physics->members, key) == id) {
            tern_map_remove(&physics->members, key);
        }
    }
    if (body->compound) {
        tern_solver_shape_destroy(body->compound);
    }
    tern_free(body->members);
}

void tern_bodies_close(Physics *physics)
{
    if (physics->solver) {
        tern_solver_destroy(physics->solver);
    }
    for (uint32_t id = 0; id < physics->bodies.count; id++) {
        release_shape(physics, id, &physics->bodies.items[id], physics->skins.items[id].member_count);
    }
    physics->solver = NULL;
    physics->bodies.count = physics->skins.count = physics->joints.count = physics->disturbed.count = 0;
    physics->first_free = physics->first_free_joint = 0;
    physics->has_stepped = false;
    tern_map_clear(&physics->roots);
    tern_map_clear(&physics->joint_ids);
    tern_map_clear(&physics->joined);
    physics->look_at_all = physics->lists_stale = physics->touches_stale = true;
}

uint32_t tern_body_free_id(Physics *physics)
{
    while (physics->first_free < physics->bodies.count && is_used(&physics->bodies.items[physics->first_free])) {
        physics->first_free++;
    }
    return physics->first_free < physics->max_bodies ? physics->first_free : NO_BODY;
}

const SolverShape *tern_body_shape(const Physics *physics, uint32_t id)
{
    const Body *body = &physics->bodies.items[id];
    return body->compound ? body->compound : body->members[0].part.shape;
}

// Null is no failure if one part at the origin will do.
static bool make_compound(Physics *physics, SolverShape **compound)
{
    const Description *description = &physics->description;
    const SolverPose *pose = &description->members.items[0].part.pose;
    if (description->members.count == 1 && is_zero(pose->position) &&
        is_zero(tern_vec3(pose->rotation.x, pose->rotation.y, pose->rotation.z))) {
        return true;
    }
    tern_array_resize(&physics->parts, description->members.count);
    for (size_t i = 0; i < description->members.count; i++) {
        physics->parts.items[i] = description->members.items[i].part;
    }
    *compound = tern_solver_shape_create(&(SolverShapeDesc){
        .kind = SOLVER_COMPOUND, .parts = physics->parts.items, .part_count = (uint32_t)physics->parts.count});
    return *compound != NULL;
}

static void take_shape(Physics *physics, uint32_t id, SolverShape *compound)
{
    const Description *description = &physics->description;
    const size_t count = description->members.count;
    Body *body = &physics->bodies.items[id];
    Skin *skin = &physics->skins.items[id];
    body->members = memcpy(tern_alloc(count * sizeof(Member)), description->members.items, count * sizeof(Member));
    body->compound = compound;
    body->mass = is_dynamic(body) ? tern_mass_from_moments(&description->moments) : (Mass){.axes = {0, 0, 0, 1}};
    body->seamless = description->seamless;
    body->stand_in = false;
    body->layers = description->layers;
    *skin = (Skin){.layers = body->record.flags & BODY_SENSOR ? 0 : description->layers,
                   .mask = description->mask,
                   .joint_count = skin->joint_count,
                   .member_count = (uint32_t)count,
                   .first = body->members[0].material};
}

static void enrol_members(Physics *physics, uint32_t id)
{
    const Body *body = &physics->bodies.items[id];
    for (uint32_t i = 0; i < physics->skins.items[id].member_count; i++) {
        const TernEntity collider = body->members[i].material.collider;
        body->members[i].form->users++;
        if (!tern_entity_is_null(collider) && !(body->record.flags & BODY_SENSOR)) {
            tern_map_set(&physics->members, tern_entity_bits(collider), id);
        }
    }
    physics->touches_stale = true;
}

static void hand_over(Physics *physics, uint32_t id, bool is_new)
{
    const Body *body = &physics->bodies.items[id];
    const TernBody *settings = &body->record.body;
    SolverState state = {
        .velocity = settings->velocity, .angular_velocity = settings->angular_velocity, .asleep = settings->asleep};
    if (!is_dynamic(body) && is_new) {
        state = (SolverState){.asleep = true};
    } else if (!is_dynamic(body)) {
        tern_solver_body_get(physics->solver, id, &state);
    }
    state.pose = body->record.pose;
    tern_solver_body_set(physics->solver, id,
                         &(SolverBody){.shape = tern_body_shape(physics, id),
                                       .motion = (SolverMotion)settings->motion,
                                       .state = state,
                                       .seamless = body->seamless,
                                       .mass = body->mass.mass,
                                       .center = body->mass.center,
                                       .axes = body->mass.axes,
                                       .inertia = body->mass.inertia,
                                       .gravity = settings->gravity,
                                       .gravity_scale = settings->gravity_scale,
                                       .damping = settings->damping,
                                       .angular_damping = settings->angular_damping,
                                       .locks = is_dynamic(body) ? settings->locks : 0,
                                       .continuous = settings->continuous,
                                       .gyroscopic = settings->gyroscopic,
                                       .never_sleeps = settings->never_sleeps});
    tern_joints_follow(physics, id, false);
}

bool tern_body_put(Physics *physics, uint32_t id, const BodyRecord *record, bool reshaped)
{
    while (physics->bodies.count <= id) {
        tern_array_push(&physics->bodies, (Body){0});
        tern_array_push(&physics->skins, (Skin){0});
    }
    Body *body = &physics->bodies.items[id];
    const Body old = *body;
    const uint32_t old_count = physics->skins.items[id].member_count;
    SolverShape *compound = NULL;
    if (reshaped && !make_compound(physics, &compound)) {
        tern_body_remove(physics, id);
        return false;
    }
    body->record = *record;
    if (!is_used(&old)) {
        body->owner = record->entity;
        tern_map_set(&physics->roots, record_key(record), id);
        physics->lists_stale = true;
    }
    if (reshaped) {
        take_shape(physics, id, compound);
    }
    hand_over(physics, id, !is_used(&old));
    if (reshaped) {
        release_shape(physics, id, &old, old_count);
        enrol_members(physics, id);
    }
    return true;
}

void tern_body_remove(Physics *physics, uint32_t id)
{
    Body *body = &physics->bodies.items[id];
    if (!is_used(body)) {
        return;
    }
    tern_joints_follow(physics, id, true);
    tern_solver_body_remove(physics->solver, id);
    release_shape(physics, id, body, physics->skins.items[id].member_count);
    tern_map_remove(&physics->roots, record_key(&body->record));
    memset(body, 0, sizeof *body);
    physics->skins.items[id] = (Skin){0};
    physics->first_free = TERN_MIN(physics->first_free, id);
    physics->lists_stale = physics->touches_stale = true;
}

bool tern_body_settings_differ(const TernBody *a, const TernBody *b)
{
    return !same_bytes(&a->gravity, &b->gravity, offsetof(TernBody, asleep) - offsetof(TernBody, gravity));
}

bool tern_body_check(const TernBody *body)
{
    if ((unsigned)body->motion > TERN_MOTION_STATIC) {
        return tern_set_error("its motion, %d, is no TernMotion", (int)body->motion);
    }
    const char *field = !IS_SANE(body->velocity)           ? "velocity"
                        : !IS_SANE(body->angular_velocity) ? "angular_velocity"
                        : !IS_SANE(body->gravity)          ? "gravity"
                        : !IS_SANE(body->gravity_scale)    ? "gravity_scale"
                                                           : NULL;
    if (field) {
        return tern_set_error("its %s is not a number, or is too large", field);
    }
    if (!(body->damping >= 0 && body->angular_damping >= 0 &&
          body->damping + body->angular_damping <= LARGEST_NUMBER)) {
        return tern_set_error("its damping is %g and its angular_damping %g, and each must be 0 or more",
                              (double)body->damping, (double)body->angular_damping);
    }
    if (body->motion == TERN_MOTION_DYNAMIC && body->locks >= 63) {
        return tern_set_error("its locks leave it no way to move; make it TERN_MOTION_STATIC instead");
    }
    return true;
}

uint32_t tern_body_find(const Physics *physics, const TernWorld *world, TernEntity entity)
{
    for (bool own = true; physics && !tern_entity_is_null(entity); entity = tern_parent(world, entity), own = false) {
        const uint32_t id = find_id(&physics->roots, tern_entity_bits(entity));
        if (id != NO_BODY && (own || (physics->bodies.items[id].record.flags & BODY_DECLARED))) {
            return id;
        }
    }
    return NO_BODY;
}

void tern_body_wake(Physics *physics, uint32_t id)
{
    if (id != SOLVER_WORLD && is_used(&physics->bodies.items[id]) && is_dynamic(&physics->bodies.items[id])) {
        tern_solver_body_wake(physics->solver, id, true);
    }
}

static int compare_numbers(const void *a, const void *b)
{
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

void tern_bodies_list(Physics *physics, const TernWorld *world)
{
    if (!physics->lists_stale) {
        return;
    }
    physics->lists_stale = false;
    physics->kinematics.count = physics->sensors.count = physics->nested.count = 0;
    physics->any_child = false;
    for (uint32_t id = 0; id < physics->bodies.count; id++) {
        const BodyRecord *record = &physics->bodies.items[id].record;
        physics->any_child |= record->above != 0;
        if (record->flags & BODY_SENSOR) {
            tern_array_push(&physics->sensors, id);
        } else if (record->body.motion == TERN_MOTION_KINEMATIC) {
            tern_array_push(&physics->kinematics, id);
        }
        if (record->above && record->body.motion != TERN_MOTION_STATIC) {
            uint64_t depth = 0;
            for (TernEntity entity = record->entity; !tern_entity_is_null(entity);
                 entity = tern_parent(world, entity)) {
                depth++;
            }
            tern_array_push(&physics->nested, depth << 32 | id);
        }
    }
    if (physics->nested.count > 1) {
        qsort(physics->nested.items, physics->nested.count, sizeof(uint64_t), compare_numbers);
    }
}

uint64_t tern_body_above(const TernWorld *world, TernEntity entity, Frame *parent)
{
    entity = tern_parent(world, entity);
    *parent = tern_frame_in_world(world, entity);
    return tern_entity_is_null(entity) ? 0 : tern_hash_bytes(parent, sizeof *parent, 0) | 1;
}
