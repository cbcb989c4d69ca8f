// The mirror: what the solver holds, and the copies of components that it was made from.
//
// A sync compares components with these copies and acts only on true differences, in the order of their entities. So
// it does not matter how many more it looks at, and a restore can have it look at everything.
#ifndef TERN_PHYSICS_MIRROR_H
#define TERN_PHYSICS_MIRROR_H

#include "core/pool.h"
#include "physics/forms.h"
#include "physics/frames.h"

#include <tern/physics.h>

#define NO_BODY UINT32_MAX

// Added to tern_entity_bits, whose top bits are free, to tell the roles of one entity apart.
#define AS_SENSOR ((uint64_t)1 << 63)
#define AS_COLLIDER ((uint64_t)1 << 62)
#define AS_JOINT ((uint64_t)1 << 61)

// The bytes of a TernBody without its padding.
#define BODY_BYTES (offsetof(TernBody, teleport) + sizeof(bool))

enum {
    MOST_BODIES = 1 << 22,
    MOST_CONTACTS = 1 << 20,
};

typedef TERN_ARRAY(uint32_t) Ids;

TERN_QUERY(WrittenBodies, entity(id), read(TernBody, body), changed(TernBody));
TERN_QUERY(AllJoints, entity(id), read(TernJoint, joint));

typedef enum BodyFlags {
    BODY_DECLARED = 1, // It has a TernBody, and is not just a collider.
    BODY_SENSOR = 2,   // A sensor is a static body of its own, which collides with nothing.
    BODY_TRAVELS = 4,  // A kinematic body that has yet to go where its transform was put.
    BODY_FLAGS = 7,
} BodyFlags;

// What snapshots keep of a body. The rest follows from the components.
typedef struct BodyRecord {
    TernEntity entity;    // Null in a free slot.
    uint64_t shape_key;   // A hash of its members.
    uint64_t stretch_key; // A hash of its stretch in the world.
    uint64_t above;       // A hash of its parent's frame. Zero without a parent.
    TernTransform transform;
    TernBody body; // With no force, torque or teleport.
    SolverPose pose;
    TernBounds bounds; // In its own space.
    uint32_t flags, unused;
} BodyRecord;

typedef struct Material {
    TernEntity collider;
    float friction, bounce;
} Material;

// One part of a body's shape.
typedef struct Member {
    Material material;
    Form *form;
    SolverPart part;
} Member;

typedef struct Body {
    BodyRecord record;
    TernEntity owner; // What hits call its body.
    Member *members;
    SolverShape *compound;
    Mass mass;
    uint32_t layers;
    bool seamless;
    bool stand_in; // It came from a snapshot in which its colliders had just changed, and waits for the next sync.
} Body;

// All that the solver's callbacks need of most bodies, apart from the rest so that it stays in the cache.
typedef struct Skin {
    uint32_t layers; // None for a sensor.
    uint32_t mask, joint_count, member_count;
    Material first;
    uint32_t degree;                 // How many touches it has.
    uint32_t first_link, link_count; // Its part of `links`.
} Skin;

// A body's colliders as the components have them.
typedef struct Description {
    TERN_ARRAY(Member) members;
    Moments moments;
    TernBounds bounds;
    uint64_t key;
    uint32_t layers, mask;
    bool seamless;
} Description;

typedef struct JointRecord {
    TernEntity entity; // Null in a free slot.
    SolverJoint joint;
    uint32_t collides;
} JointRecord;

typedef struct Touch {
    TernEntity bodies[2], colliders[2]; // The first collider has the lower index.
} Touch;

typedef struct TouchState {
    uint32_t ids[2];
    bool seen; // Written by the solver's threads.
} TouchState;

// Leads from a pair of colliders to their touch. It is listed with the body of the two that has fewer.
typedef struct TouchLink {
    uint64_t key;
    uint32_t place;
} TouchLink;

typedef struct Presence {
    TernEntity sensor, body;
} Presence;
typedef TERN_ARRAY(Presence) Presences;

typedef struct Mark {
    uint64_t key;
    bool reshaped;
} Mark;

typedef struct Physics {
    Solver *solver; // Null until there is a body.
    uint32_t max_bodies, max_contacts;
    TernVec3 gravity; // Of the last step, if `has_stepped`.
    bool has_stepped;
    Forms forms;
    Description description;
    TERN_ARRAY(SolverPart) parts;

    TERN_ARRAY(Body) bodies; // By id.
    TERN_ARRAY(Skin) skins;  // Likewise.
    uint32_t first_free;     // No id below it is free.
    TernMap roots;           // From an entity, AS_SENSOR or not, to its id.
    TernMap members;         // From a collider that is no sensor to the id of its body.
    Ids kinematics, sensors;
    TERN_ARRAY(uint64_t) nested; // Those that move and have a parent: depth, then id, in 32 bits each.
    bool any_child;              // Some body or sensor has a parent.
    bool lists_stale;

    TERN_ARRAY(Mark) marks;
    TERN_ARRAY(TernBounds) disturbed;      // Where sleepers must wake.
    TernMap known_bodies, known_colliders; // Their counts tell that a component was disabled.
    TernMap faults;                        // From an entity in a role to a hash of what was logged about it.
    bool look_at_all;
    bool full; // The app was failed for want of ids.

    TERN_ARRAY(JointRecord) joints; // By id.
    TernMap joint_ids;
    TernMap joined; // How many joints keep a pair of ids from colliding.
    TernBitset joints_seen;
    uint32_t first_free_joint;

    TERN_ARRAY(Touch) touches;
    TERN_ARRAY(TouchState) touch_states;
    TERN_ARRAY(TouchLink) links; // A hash map's scattered look-ups would be half of the engine's share of a step.
    Ids linked;                  // The bodies whose skins say anything of links.
    bool links_stale;
    bool touches_stale; // Bodies have come, gone or changed, so `touch_states` must be made again.
    TernSpinLock lock;  // Guards `meetings`.
    TERN_ARRAY(TernContactEvent) meetings;
    Presences presences, spare_presences; // In order.

    Ids awake;
    TernBitset stirred; // The bodies that the step may move.
    struct Errands *errands;
    TernQuery *shifted;
    TERN_ARRAY(char) saved;
} Physics;

static inline bool is_used(const Body *body)
{
    return !tern_entity_is_null(body->record.entity);
}

static inline bool is_dynamic(const Body *body)
{
    return body->record.body.motion == TERN_MOTION_DYNAMIC;
}

static inline uint64_t record_key(const BodyRecord *record)
{
    return tern_entity_bits(record->entity) | (record->flags & BODY_SENSOR ? AS_SENSOR : 0);
}

static inline TernEntity key_entity(uint64_t key)
{
    return (TernEntity){(uint32_t)key, (uint32_t)((key & ~(AS_SENSOR | AS_COLLIDER | AS_JOINT)) >> 32)};
}

static inline uint32_t find_id(const TernMap *map, uint64_t key)
{
    uint64_t id = NO_BODY;
    return tern_map_get(map, key, &id) ? (uint32_t)id : NO_BODY;
}

static inline uint64_t pair_key(uint32_t a, uint32_t b)
{
    return (uint64_t)TERN_MIN(a, b) << 32 | TERN_MAX(a, b);
}

static inline const Material *material_of(const Physics *physics, uint32_t id, uint32_t part)
{
    const Skin *skin = &physics->skins.items[id];
    return part == 0 || part >= skin->member_count ? &skin->first : &physics->bodies.items[id].members[part].material;
}

// Walks the tree under `top`, parents first. Null is the end.
static inline TernEntity next_below(const TernWorld *world, TernEntity top, TernEntity entity, bool enter)
{
    TernEntity next = enter ? tern_first_child(world, entity) : (TernEntity){0, 0};
    for (; tern_entity_is_null(next) && !tern_entity_equal(entity, top); entity = tern_parent(world, entity)) {
        next = tern_next_sibling(world, entity);
    }
    return next;
}

// feature.c

// Null without the feature.
Physics *tern_physics_of(const TernWorld *world);
// The resource or its defaults. Returns false and fails the app if they are not valid.
bool tern_physics_settings(const TernWorld *world, TernPhysics *settings);
// Logs tern_error() as the reason why an entity in some role is left out, unless that was logged last. Returns false.
bool tern_physics_fault(Physics *physics, uint64_t key);
void tern_physics_mended(Physics *physics, uint64_t key);

// describe.c

// The nearest entity with a TernBody at or above this one, or null.
TernEntity tern_body_entity(const TernWorld *world, TernEntity entity);
// Replaces TERN_SHAPE_AUTO.
void tern_collider_fit(TernWorld *world, TernEntity entity);
// Fills `physics->description` for the entity, flags and motion of the record.
void tern_body_describe(Physics *physics, const TernWorld *world, const BodyRecord *record, const TernAffine *stretch);
// Fills it for a body without colliders.
void tern_body_describe_empty(Physics *physics, const TernWorld *world);

// bodies.c

void tern_bodies_open(Physics *physics, uint32_t max_bodies, uint32_t max_contacts);
// Removes every body and joint, and the solver.
void tern_bodies_close(Physics *physics);
// The lowest free id, or NO_BODY at the limit.
uint32_t tern_body_free_id(Physics *physics);
// Gives a free slot or a body of the same key and motion its record, and `physics->description` if `reshaped`. Returns
// false and sets tern_error() if the library refuses, and the body is then gone.
bool tern_body_put(Physics *physics, uint32_t id, const BodyRecord *record, bool reshaped);
void tern_body_remove(Physics *physics, uint32_t id);
bool tern_body_settings_differ(const TernBody *a, const TernBody *b);
// Returns false and sets tern_error() unless a solver can take these.
bool tern_body_check(const TernBody *body);
const SolverShape *tern_body_shape(const Physics *physics, uint32_t id);
// The id of the body that an entity is or belongs to.
uint32_t tern_body_find(const Physics *physics, const TernWorld *world, TernEntity entity);
void tern_body_wake(Physics *physics, uint32_t id);
// Brings `kinematics`, `sensors` and `nested` up to date.
void tern_bodies_list(Physics *physics, const TernWorld *world);
// Gives the frame of an entity's parent, and returns what BodyRecord.above holds for it.
uint64_t tern_body_above(const TernWorld *world, TernEntity entity, Frame *parent);

// examine.c

// Makes the body or sensor of this key what its components say. Its colliders are looked at only if `reshaped`.
void tern_body_examine(Physics *physics, TernWorld *world, const TernPhysics *settings, Mark mark);

// sync.c and step.c

bool tern_physics_sync_setup(TernApp *app);
bool tern_physics_step_setup(TernApp *app);

// pushes.c

// Applies the forces of the bodies in a WrittenBodies query, and clears what lasts for one step.
void tern_forces_apply(Physics *physics, TernWorld *world, TernQuery *written);
void tern_push_apply(Physics *physics, const TernWorld *world, const TernPush *push);

// errands.c

bool tern_errands_submit(void *physics, void (*work)(void *argument), void *argument);
// Runs the solver's step on up to all of the world's threads.
bool tern_errands_step(Physics *physics, const TernWorld *world, SolverStep step, bool parallel);

// joints.c

// `joints` is an AllJoints query.
void tern_joints_sync(Physics *physics, TernWorld *world, TernQuery *joints);
// Wakes what is joined to the bodies in `stirred`.
void tern_joints_stir(Physics *physics);
// Writes positions and loads, and breaks what must break.
void tern_joints_report(Physics *physics, TernWorld *world, float substep);
void tern_joint_put(Physics *physics, uint32_t id, const JointRecord *record);
void tern_joint_remove(Physics *physics, uint32_t id);
// Wakes what is joined to a body.
void tern_joints_wake(Physics *physics, uint32_t body);
// Sets a body's joints again, or removes them.
void tern_joints_follow(Physics *physics, uint32_t body, bool removed);
bool tern_joint_is_sane(const Physics *physics, const JointRecord *record);

// contacts.c

void tern_contacts_listen(SolverDesc *desc);
// Before the step, ends the contacts of colliders that are gone.
void tern_contacts_prepare(Physics *physics, TernWorld *world);
// After it, while `stirred` holds the bodies that were awake as it began.
void tern_contacts_report(Physics *physics, TernWorld *world);

// sensors.c

// Finds the body that a sensor belongs to.
void tern_sensor_adopt(Physics *physics, const TernWorld *world, uint32_t id);
// Moves sensors with the bodies that carry them.
void tern_sensors_follow(Physics *physics, const TernWorld *world);
void tern_sensors_report(Physics *physics, TernWorld *world);

// state.c and outline.c

void tern_physics_state_setup(TernApp *app);
bool tern_outlines_setup(TernApp *app);

#endif
