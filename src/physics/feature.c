// The feature, its settings and its complaints.
#include "physics/character.h"
#include "physics/functions.h"
#include "physics/mirror.h"

static void destroy_physics(void *value)
{
    Physics *physics = *(Physics **)value;
    tern_bodies_close(physics);
    tern_forms_free(&physics->forms);
    void *const blocks[] = {
        physics->description.members.items,
        physics->parts.items,
        physics->bodies.items,
        physics->skins.items,
        physics->kinematics.items,
        physics->sensors.items,
        physics->nested.items,
        physics->marks.items,
        physics->disturbed.items,
        physics->joints.items,
        physics->touches.items,
        physics->touch_states.items,
        physics->links.items,
        physics->linked.items,
        physics->meetings.items,
        physics->presences.items,
        physics->spare_presences.items,
        physics->awake.items,
        physics->errands,
        physics->saved.items,
    };
    for (size_t i = 0; i < TERN_COUNT(blocks); i++) {
        tern_free(blocks[i]);
    }
    TernMap *const maps[] = {&physics->roots,  &physics->members,   &physics->known_bodies, &physics->known_colliders,
                             &physics->faults, &physics->joint_ids, &physics->joined};
    for (size_t i = 0; i < TERN_COUNT(maps); i++) {
        tern_map_free(maps[i]);
    }
    tern_bitset_free(&physics->joints_seen);
    tern_bitset_free(&physics->stirred);
    tern_free(physics);
}

TERN_RESOURCE(TernPhysicsMirror, service, destroy(destroy_physics), opaque(Physics *, physics));

Physics *tern_physics_of(const TernWorld *world)
{
    const TernPhysicsMirror *mirror = tern_resource(world, TernPhysicsMirror);
    return mirror ? mirror->physics : NULL;
}

static bool check_limit(const TernWorld *world, const char *name, uint32_t value, uint32_t most)
{
    if (value < 1 || value > most) {
        tern_fail(world, "TernPhysics.%s is %u, and must be from 1 to %u", name, value, most);
        return false;
    }
    return true;
}

bool tern_physics_settings(const TernWorld *world, TernPhysics *settings)
{
    const TernPhysics *given = tern_resource(world, TernPhysics);
    *settings = given ? *given : TERN_VALUE(TernPhysics);
    if (!IS_SANE(settings->gravity)) {
        tern_fail(world, "TernPhysics.gravity is not a number, or is too large");
        return false;
    }
    return check_limit(world, "substeps", settings->substeps, 64) &&
           check_limit(world, "max_bodies", settings->max_bodies, MOST_BODIES) &&
           check_limit(world, "max_contacts", settings->max_contacts, MOST_CONTACTS);
}

bool tern_physics_fault(Physics *physics, uint64_t key)
{
    const uint64_t hash = tern_hash_text(tern_error());
    uint64_t logged = 0;
    if (!tern_map_get(&physics->faults, key, &logged) || logged != hash) {
        const TernEntity entity = key_entity(key);
        const char *role = key & AS_JOINT ? "the joint of " : key & (AS_COLLIDER | AS_SENSOR) ? "the collider of " : "";
        tern_log(TERN_LOG_ERROR, "physics leaves out %sentity %u:%u: %s", role, entity.index, entity.generation,
                 tern_error());
        tern_map_set(&physics->faults, key, hash);
    }
    return false;
}

void tern_physics_mended(Physics *physics, uint64_t key)
{
    if (physics->faults.count) {
        tern_map_remove(&physics->faults, key);
    }
}

TernPhysicsLibrary tern_physics_library(void)
{
    return (TernPhysicsLibrary){tern_solver_name(), tern_solver_is_exact()};
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    Physics *physics = TERN_NEW(Physics);
    physics->look_at_all = true;
    tern_set_resource(tern_app_world(app), (TernPhysicsMirror, .physics = physics));
    tern_app_set_version(app, "physics", tern_solver_name());
    tern_physics_state_setup(app);
    tern_physics_functions_setup(app);
    return tern_physics_sync_setup(app) && tern_physics_step_setup(app) && tern_characters_setup(app) &&
           tern_follow_setup(app) && tern_outlines_setup(app);
}

const TernFeature *tern_physics_feature(void)
{
    static const TernFeature feature = {.name = "physics", .setup = setup, .needs = {"scene"}};
    return &feature;
}
