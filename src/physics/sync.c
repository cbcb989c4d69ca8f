// Finds the bodies whose components may have changed, and has them examined.
#include "physics/mirror.h"

#include <stdlib.h>

TERN_QUERY(AllBodies, entity(id), with(TernBody), with(TernTransform));
TERN_QUERY(AllColliders, entity(id), read(TernCollider, collider), with(TernTransform));
TERN_QUERY(ChildBodies, with(TernBody), with(TernParent));
TERN_QUERY(ChildColliders, with(TernCollider), with(TernParent));
TERN_QUERY(WrittenColliders, entity(id), read(TernCollider, collider), with(TernTransform), changed(TernCollider));
TERN_QUERY(MovedBodies, entity(id), read(TernTransform, transform), with(TernBody), changed(TernTransform));
TERN_QUERY(MovedColliders, entity(id), with(TernCollider), without(TernBody), changed(TernTransform));
TERN_QUERY(MovedOthers, entity(id), without(TernCollider), without(TernBody), changed(TernTransform));
TERN_QUERY(Unplaced, entity(id), without(TernTransform));
TERN_QUERY(Adopted, entity(id), changed(TernParent));

typedef struct Sync {
    Physics *physics;
    TernWorld *world;
} Sync;

static void mark(const Sync *sync, TernEntity entity, uint64_t role, bool reshaped)
{
    if (!tern_entity_is_null(entity)) {
        tern_array_push(&sync->physics->marks, (Mark){tern_entity_bits(entity) | role, reshaped});
    }
}

// Marks all that a collider was part of, or is.
static void mark_collider(const Sync *sync, TernEntity entity)
{
    const uint32_t id = find_id(&sync->physics->members, tern_entity_bits(entity));
    if (id != NO_BODY) {
        mark(sync, sync->physics->bodies.items[id].record.entity, 0, true);
    }
    // No table leads from a faulty collider to a body that was left out for it.
    sync->physics->look_at_all |= tern_map_get(&sync->physics->faults, tern_entity_bits(entity) | AS_COLLIDER, NULL);
    mark(sync, entity, 0, true);
    mark(sync, entity, AS_SENSOR, true);
    mark(sync, tern_body_entity(sync->world, entity), 0, true);
}

// An entity has moved, and all below it. If `regrouped`, their colliders may belong to other bodies.
static void mark_tree(const Sync *sync, TernEntity top, bool regrouped)
{
    const TernWorld *world = sync->world;
    bool any_collider = false;
    for (TernEntity entity = top; !tern_entity_is_null(entity); entity = next_below(world, top, entity, true)) {
        const TernCollider *collider = tern_get(world, entity, TernCollider);
        any_collider |= collider != NULL;
        if (collider && regrouped) {
            mark_collider(sync, entity);
        } else if (collider && collider->sensor) {
            mark(sync, entity, AS_SENSOR, false);
        }
        if (tern_has(world, entity, TernBody) ||
            (collider && find_id(&sync->physics->roots, tern_entity_bits(entity)) != NO_BODY) ||
            (collider && sync->physics->faults.count)) {
            mark(sync, entity, 0, regrouped);
            sync->physics->lists_stale |= regrouped;
        }
    }
    if (any_collider && !tern_enabled(world, top, TernBody)) {
        mark(sync, tern_body_entity(world, top), 0, true);
    }
}

static void note_collider(const Sync *sync, TernEntity entity, const TernCollider *collider)
{
    if (collider->shape == TERN_SHAPE_AUTO) {
        tern_collider_fit(sync->world, entity);
    }
    tern_map_set(&sync->physics->known_colliders, tern_entity_bits(entity), 0);
}

static void mark_everything(const Sync *sync, TernQuery *bodies, TernQuery *colliders)
{
    Physics *physics = sync->physics;
    physics->marks.count = 0;
    physics->look_at_all = false;
    physics->lists_stale = true;
    tern_map_clear(&physics->known_bodies);
    tern_map_clear(&physics->known_colliders);
    for (size_t id = 0; id < physics->bodies.count; id++) {
        const BodyRecord *record = &physics->bodies.items[id].record;
        mark(sync, record->entity, record_key(record) & AS_SENSOR, true);
    }
    tern_each (AllBodies, row, bodies) {
        tern_map_set(&physics->known_bodies, tern_entity_bits(row.id), 0);
        if (find_id(&physics->roots, tern_entity_bits(row.id)) == NO_BODY) {
            mark(sync, row.id, 0, true);
        }
    }
    tern_each (AllColliders, row, colliders) {
        const uint64_t role = row.collider->sensor ? AS_SENSOR : 0;
        note_collider(sync, row.id, row.collider);
        if (find_id(&physics->roots, tern_entity_bits(row.id) | role) == NO_BODY) {
            mark(sync, row.id, role, true);
        }
    }
}

static const BodyRecord *declared_record(const Physics *physics, TernEntity entity)
{
    const uint32_t id = find_id(&physics->roots, tern_entity_bits(entity));
    const BodyRecord *record = id == NO_BODY ? NULL : &physics->bodies.items[id].record;
    return record && (record->flags & BODY_DECLARED) ? record : NULL;
}

// A body or collider that is unknown, although it was not written, has just got its transform back.
static void note_placed(const Sync *sync, TernEntity entity)
{
    Physics *physics = sync->physics;
    const uint64_t key = tern_entity_bits(entity);
    physics->look_at_all |=
        (tern_enabled(sync->world, entity, TernBody) && !tern_map_get(&physics->known_bodies, key, NULL)) ||
        (tern_enabled(sync->world, entity, TernCollider) && !tern_map_get(&physics->known_colliders, key, NULL));
}

// Most of these were written by the step, and equal their copies.
static void mark_bodies(const Sync *sync, TernQuery *written, TernQuery *moved, bool any_lost)
{
    Physics *physics = sync->physics;
    tern_each (WrittenBodies, row, written) {
        const BodyRecord *record = declared_record(physics, row.id);
        if (!record || any_lost) {
            tern_map_set(&physics->known_bodies, tern_entity_bits(row.id), 0);
        }
        if (!record) {
            mark_tree(sync, row.id, true);
        } else if (!same_bytes(&record->body, row.body, BODY_BYTES)) {
            mark(sync, row.id, 0, false);
        }
    }
    const bool carries = physics->any_child || physics->faults.count;
    tern_each (MovedBodies, row, moved) {
        const BodyRecord *record = declared_record(physics, row.id);
        if (!record) {
            note_placed(sync, row.id);
        }
        // Under a parent that is scaled unevenly, the step's turning a body changes its stretch.
        if (!record || record->above || !IS_SAME(record->transform, *row.transform) ||
            (carries && !tern_entity_is_null(tern_first_child(sync->world, row.id)))) {
            mark_tree(sync, row.id, false);
        }
    }
}

static void mark_colliders(const Sync *sync, TernQuery *written, TernQuery *moved)
{
    tern_each (WrittenColliders, row, written) {
        note_collider(sync, row.id, row.collider);
        mark_collider(sync, row.id);
    }
    tern_each (MovedColliders, row, moved) {
        note_placed(sync, row.id);
        mark_tree(sync, row.id, false);
    }
}

static void mark_ancestors(const Sync *sync, TernQuery *moved, TernQuery *adopted)
{
    tern_each (MovedOthers, row, moved) {
        if (!tern_entity_is_null(tern_first_child(sync->world, row.id))) {
            mark_tree(sync, row.id, false);
        }
    }
    tern_each (Adopted, row, adopted) {
        mark_tree(sync, row.id, true);
    }
}

// A disabled transform still places its children, and no query tells that it was written.
static void mark_unplaced(const Sync *sync, TernQuery *unplaced, TernEvents lost)
{
    tern_each (Unplaced, row, unplaced) {
        if (tern_has(sync->world, row.id, TernTransform)) {
            mark_tree(sync, row.id, false);
        }
    }
    for (size_t i = 0; i < lost.count; i++) {
        const TernEntity entity = ((const TernEntity *)lost.items)[i];
        if (!tern_entity_is_null(tern_first_child(sync->world, entity))) {
            mark_tree(sync, entity, false);
        }
    }
}

static void mark_losses(const Sync *sync, TernEvents bodies, TernEvents colliders, TernEvents parents)
{
    Physics *physics = sync->physics;
    for (size_t i = 0; i < bodies.count; i++) {
        const TernEntity entity = ((const TernEntity *)bodies.items)[i];
        tern_map_remove(&physics->known_bodies, tern_entity_bits(entity));
        mark(sync, entity, 0, true);
        mark_tree(sync, entity, true);
    }
    for (size_t i = 0; i < colliders.count; i++) {
        const TernEntity entity = ((const TernEntity *)colliders.items)[i];
        tern_map_remove(&physics->known_colliders, tern_entity_bits(entity));
        mark_collider(sync, entity);
        if (!tern_has(sync->world, entity, TernCollider)) {
            tern_physics_mended(physics, tern_entity_bits(entity) | AS_COLLIDER);
        }
    }
    for (size_t i = 0; i < parents.count; i++) {
        mark_tree(sync, ((const TernEntity *)parents.items)[i], true);
    }
}

static int compare_marks(const void *a, const void *b)
{
    const uint64_t x = ((const Mark *)a)->key, y = ((const Mark *)b)->key;
    return (x > y) - (x < y);
}

static void examine_marked(const Sync *sync, const TernPhysics *settings)
{
    Physics *physics = sync->physics;
    Mark *marks = physics->marks.items;
    const size_t count = physics->marks.count;
    if (count == 0) {
        return;
    }
    qsort(marks, count, sizeof *marks, compare_marks);
    // The dead go first, and leave their ids to the newcomers.
    for (int alive = 0; alive < 2; alive++) {
        for (size_t i = 0; i < count; i++) {
            if (i + 1 < count && marks[i + 1].key == marks[i].key) {
                marks[i + 1].reshaped |= marks[i].reshaped;
            } else if (tern_alive(sync->world, key_entity(marks[i].key)) == alive) {
                tern_body_examine(physics, sync->world, settings, marks[i]);
            }
        }
    }
    if (physics->solver) {
        tern_solver_commit(physics->solver);
        for (size_t i = 0; i < physics->disturbed.count; i++) {
            tern_solver_wake_within(physics->solver, physics->disturbed.items[i]);
        }
    }
    physics->marks.count = physics->disturbed.count = 0;
    tern_forms_sweep(&physics->forms);
}

TERN_SYSTEM(sync_bodies, write_world(world), query(AllBodies, bodies), query(AllColliders, colliders),
            query(ChildBodies, child_bodies), query(ChildColliders, child_colliders),
            query(WrittenBodies, written_bodies), query(WrittenColliders, written_colliders),
            query(MovedBodies, moved_bodies), query(MovedColliders, moved_colliders), query(MovedOthers, moved_others),
            query(Adopted, adopted), query(Unplaced, unplaced),
            removed(TernTransform, lost_transforms, lost_transform_count),
            removed(TernBody, lost_bodies, lost_body_count), removed(TernCollider, lost_colliders, lost_collider_count),
            removed(TernParent, orphans, orphan_count))
{
    Physics *physics = tern_physics_of(world);
    const size_t body_count = tern_query_count(bodies), collider_count = tern_query_count(colliders);
    TernPhysics settings;
    if ((body_count + collider_count == 0 && !physics->solver) || !tern_physics_settings(world, &settings)) {
        return;
    }
    if (physics->solver &&
        (settings.max_bodies != physics->max_bodies || settings.max_contacts != physics->max_contacts)) {
        tern_bodies_close(physics);
    }
    const Sync sync = {physics, world};
    physics->look_at_all |= tern_forms_outdated(&physics->forms, world);
    if (!physics->look_at_all) {
        mark_losses(&sync, (TernEvents){lost_bodies, lost_body_count},
                    (TernEvents){lost_colliders, lost_collider_count}, (TernEvents){orphans, orphan_count});
        mark_colliders(&sync, written_colliders, moved_colliders);
        mark_bodies(&sync, written_bodies, moved_bodies, lost_body_count > 0);
        if (tern_query_count(child_bodies) || tern_query_count(child_colliders)) {
            mark_ancestors(&sync, moved_others, adopted);
            mark_unplaced(&sync, unplaced, (TernEvents){lost_transforms, lost_transform_count});
        }
    }
    if (physics->look_at_all || physics->known_bodies.count != body_count ||
        physics->known_colliders.count != collider_count) {
        mark_everything(&sync, bodies, colliders);
    }
    examine_marked(&sync, &settings);
    tern_bodies_list(physics, world);
}

bool tern_physics_sync_setup(TernApp *app)
{
    return tern_add_system(app, sync_bodies, .name = "physics_refresh", .stage = TERN_FIRST, .before = {"time"}) &&
           tern_add_system(app, sync_bodies, .name = "physics_sync", .stage = TERN_POST_UPDATE,
                           .labels = {TERN_PHYSICS_STEP}, .after = {"animation"});
}
