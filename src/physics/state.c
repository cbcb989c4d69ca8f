// The mirror in snapshots and saves, as docs/format-snapshots.md lays out. The solver's own state holds neither
// settings nor which bodies exist, so a restore first makes those what they were, under the same ids.
#include "ecs/store.h"
#include "physics/mirror.h"

enum {
    STATE_VERSION = 1
};

typedef struct Header {
    uint32_t version;
    uint32_t max_bodies, max_contacts;
    uint32_t bodies, joints, touches, presences; // How many follow.
    TernVec3 gravity;
    uint64_t library; // A hash of its name.
} Header;

_Static_assert(sizeof(Header) == 48 && sizeof(BodyRecord) == 216 && sizeof(JointRecord) == 104,
               "a new layout needs a new STATE_VERSION");

typedef struct Writer {
    SolverWriter cursor;
    Physics *physics;
} Writer;

static void grow(SolverWriter *cursor, size_t more)
{
    Physics *physics = ((Writer *)cursor)->physics;
    const size_t used = cursor->next ? (size_t)(cursor->next - physics->saved.items) : 0;
    tern_array_reserve(&physics->saved, used + more);
    cursor->next = physics->saved.items + used;
    cursor->end = physics->saved.items + physics->saved.capacity;
}

static void put(SolverWriter *cursor, const void *data, size_t size)
{
    if (size > 0) {
        grow(cursor, size);
        memcpy(cursor->next, data, size);
        cursor->next += size;
    }
}

static const void *take(void *world, size_t *size)
{
    Physics *physics = tern_physics_of(world);
    *size = 0;
    if (!physics || !physics->solver) {
        return "";
    }
    const Header header = {STATE_VERSION,
                           physics->max_bodies,
                           physics->max_contacts,
                           (uint32_t)physics->bodies.count,
                           (uint32_t)physics->joints.count,
                           (uint32_t)physics->touches.count,
                           (uint32_t)physics->presences.count,
                           physics->gravity,
                           tern_hash_text(tern_solver_name())};
    Writer writer = {{.grow = grow}, physics};
    put(&writer.cursor, &header, sizeof header);
    for (size_t id = 0; id < physics->bodies.count; id++) {
        put(&writer.cursor, &physics->bodies.items[id].record, sizeof(BodyRecord));
    }
    put(&writer.cursor, physics->joints.items, header.joints * sizeof(JointRecord));
    put(&writer.cursor, physics->touches.items, header.touches * sizeof(Touch));
    put(&writer.cursor, physics->presences.items, header.presences * sizeof(Presence));
    tern_solver_save(physics->solver, &writer.cursor);
    *size = (size_t)(writer.cursor.next - physics->saved.items);
    return physics->saved.items;
}

// Past the end of what was saved, slots are free.
static void read_slot(void *slot, size_t size, const char *slots, uint32_t count, uint32_t id)
{
    if (id < count) {
        memcpy(slot, slots + id * size, size);
    } else {
        memset(slot, 0, size);
    }
}

static bool is_sane(const BodyRecord *record)
{
    unsigned bits = 0;
    for (size_t at = offsetof(TernBody, continuous); at < BODY_BYTES; at++) {
        bits |= ((const unsigned char *)&record->body)[at];
    }
    const bool declared = record->flags & BODY_DECLARED;
    const TernMotion motion = record->body.motion;
    return bits <= 1 && record->entity.generation <= UINT16_MAX && record->flags <= BODY_FLAGS &&
           tern_body_check(&record->body) &&
           (declared ? !(record->flags & BODY_SENSOR) : motion == TERN_MOTION_STATIC) &&
           (motion == TERN_MOTION_KINEMATIC || !(record->flags & BODY_TRAVELS)) && IS_SANE(record->transform) &&
           IS_SANE(record->pose) && IS_SANE(record->bounds) && is_rotation(record->pose.rotation);
}

// The colliders may have changed between the step and the snapshot. Then the next sync replaces the body, as it did
// the first time, and until then any shape will do.
static bool reshape(Physics *physics, const TernWorld *world, uint32_t id, const BodyRecord *record)
{
    const Frame frame = tern_frame_in_world(world, record->entity);
    tern_body_describe(physics, world, record, &frame.stretch);
    const bool found = physics->description.members.count && physics->description.key == record->shape_key;
    if (!found) {
        tern_body_describe_empty(physics, world);
    }
    if (!tern_body_put(physics, id, record, true)) {
        return false;
    }
    physics->bodies.items[id].stand_in = !found;
    return true;
}

static bool load_body(Physics *physics, const TernWorld *world, uint32_t id, const BodyRecord *record)
{
    Body *body = id < physics->bodies.count && is_used(&physics->bodies.items[id]) ? &physics->bodies.items[id] : NULL;
    if (!is_sane(record) || (!body && tern_map_get(&physics->roots, record_key(record), NULL))) {
        return false;
    }
    if (!body || body->stand_in || body->record.shape_key != record->shape_key) {
        return reshape(physics, world, id, record);
    }
    if (is_dynamic(body) && tern_body_settings_differ(&body->record.body, &record->body)) {
        return tern_body_put(physics, id, record, false);
    }
    if (record->body.motion == TERN_MOTION_STATIC && !IS_SAME(body->record.pose, record->pose)) {
        tern_solver_body_place(physics->solver, id, &record->pose);
    }
    body->record = *record;
    return true;
}

static bool load_bodies(Physics *physics, const TernWorld *world, const char *records, uint32_t count)
{
    BodyRecord record;
    for (uint32_t id = 0; id < physics->bodies.count; id++) {
        const BodyRecord *old = &physics->bodies.items[id].record;
        read_slot(&record, sizeof record, records, count, id);
        if (record_key(&record) != record_key(old) || record.body.motion != old->body.motion ||
            tern_entity_is_null(record.entity)) {
            tern_body_remove(physics, id);
        }
    }
    for (uint32_t id = 0; id < count; id++) {
        read_slot(&record, sizeof record, records, count, id);
        if (!tern_entity_is_null(record.entity) && !load_body(physics, world, id, &record)) {
            return false;
        }
        if (!tern_entity_is_null(record.entity) && (record.flags & BODY_SENSOR)) {
            tern_sensor_adopt(physics, world, id);
        }
    }
    tern_solver_commit(physics->solver);
    return true;
}

static bool load_joints(Physics *physics, const char *records, uint32_t count)
{
    JointRecord record;
    for (uint32_t id = 0; id < physics->joints.count; id++) {
        read_slot(&record, sizeof record, records, count, id);
        if (!IS_SAME(record, physics->joints.items[id])) {
            tern_joint_remove(physics, id);
        }
    }
    for (uint32_t id = 0; id < count; id++) {
        read_slot(&record, sizeof record, records, count, id);
        if (tern_entity_is_null(record.entity) ||
            (id < physics->joints.count && IS_SAME(record, physics->joints.items[id]))) {
            continue;
        }
        if (!tern_joint_is_sane(physics, &record) ||
            tern_map_get(&physics->joint_ids, tern_entity_bits(record.entity), NULL)) {
            return false;
        }
        tern_joint_put(physics, id, &record);
    }
    return true;
}

static const char *load_items(void *items, const char *bytes, size_t size)
{
    if (size > 0) {
        memcpy(items, bytes, size);
    }
    return bytes + size;
}

static bool load(Physics *physics, const TernWorld *world, const Header *header, const char *bytes, size_t size)
{
    const uint64_t listed = (uint64_t)header->bodies * sizeof(BodyRecord) +
                            (uint64_t)header->joints * sizeof(JointRecord) + (uint64_t)header->touches * sizeof(Touch) +
                            (uint64_t)header->presences * sizeof(Presence);
    if (listed > size || header->bodies > header->max_bodies || header->max_bodies - 1 >= MOST_BODIES ||
        header->max_contacts - 1 >= MOST_CONTACTS) {
        return false;
    }
    if (!physics->solver || header->max_bodies != physics->max_bodies ||
        header->max_contacts != physics->max_contacts) {
        tern_bodies_close(physics);
        tern_bodies_open(physics, header->max_bodies, header->max_contacts);
    }
    tern_forms_outdated(&physics->forms, world);
    const char *joints = bytes + header->bodies * sizeof(BodyRecord);
    if (!load_bodies(physics, world, bytes, header->bodies) || !load_joints(physics, joints, header->joints)) {
        return false;
    }
    physics->gravity = header->gravity;
    physics->has_stepped = true;
    tern_array_resize(&physics->touches, header->touches);
    tern_array_resize(&physics->presences, header->presences);
    bytes = load_items(physics->touches.items, joints + header->joints * sizeof(JointRecord),
                       header->touches * sizeof(Touch));
    bytes = load_items(physics->presences.items, bytes, header->presences * sizeof(Presence));
    return tern_solver_load(physics->solver, bytes, size - (size_t)listed);
}

static void restore(void *user, TernWorld *world, const void *data, size_t size)
{
    (void)user;
    Physics *physics = tern_physics_of(world);
    if (!physics) {
        return;
    }
    physics->look_at_all = physics->lists_stale = physics->touches_stale = true;
    physics->full = false;
    Header header = {0};
    if (size >= sizeof header) {
        memcpy(&header, data, sizeof header);
    }
    if (header.version == STATE_VERSION && header.library == tern_hash_text(tern_solver_name())) {
        // As a tick sees it, without presentation entities.
        const TernWorld simulation = tern_direct_view(world->store, (Author){NULL, SIMULATION});
        if (load(physics, &simulation, &header, (const char *)data + sizeof header, size - sizeof header)) {
            return;
        }
        tern_log(TERN_LOG_WARNING, "the saved state of physics is damaged, so bodies are built from their components");
    }
    tern_bodies_close(physics);
    physics->touches.count = physics->presences.count = 0;
}

// The hooks find the mirror anew each time, so they may outlive the feature.
void tern_physics_state_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    tern_world_add_state(world, &(TernStateHooks){.name = "physics", .take = take, .restore = restore, .user = world});
}
