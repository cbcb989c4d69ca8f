// Sensors: after each step, each asks what overlaps it.
#include "physics/mirror.h"

#include <stdlib.h>

void tern_sensor_adopt(Physics *physics, const TernWorld *world, uint32_t id)
{
    Body *sensor = &physics->bodies.items[id];
    const TernEntity owner = tern_body_entity(world, sensor->record.entity);
    sensor->owner = tern_entity_is_null(owner) ? sensor->record.entity : owner;
}

void tern_sensors_follow(Physics *physics, const TernWorld *world)
{
    for (size_t i = 0; i < physics->sensors.count; i++) {
        const uint32_t id = physics->sensors.items[i];
        BodyRecord *record = &physics->bodies.items[id].record;
        const TernTransform *transform = tern_get(world, record->entity, TernTransform);
        if (!record->above && IS_SAME(*transform, record->transform)) {
            continue;
        }
        Frame parent;
        const uint64_t above = tern_body_above(world, record->entity, &parent);
        if (above != record->above || !IS_SAME(*transform, record->transform)) {
            record->above = above;
            record->transform = *transform;
            record->pose = tern_frame_child(&parent, transform).pose;
            record->pose.rotation = tern_quat_normalize(record->pose.rotation);
            tern_solver_body_place(physics->solver, id, &record->pose);
        }
    }
}

typedef struct Sensing {
    Physics *physics;
    uint32_t sensor;
} Sensing;

static bool accepts(void *user, uint32_t id)
{
    const Sensing *sensing = user;
    const Body *sensor = &sensing->physics->bodies.items[sensing->sensor], *body = &sensing->physics->bodies.items[id];
    const Skin *skins = sensing->physics->skins.items;
    return (skins[id].layers & skins[sensing->sensor].mask) && (sensor->layers & skins[id].mask) &&
           body->record.body.motion != TERN_MOTION_STATIC && !tern_entity_equal(body->record.entity, sensor->owner);
}

static float note(void *user, const SolverHit *hit)
{
    const Sensing *sensing = user;
    const Body *bodies = sensing->physics->bodies.items;
    tern_array_push(&sensing->physics->spare_presences,
                    (Presence){bodies[sensing->sensor].record.entity, bodies[hit->body].record.entity});
    return 1;
}

static int compare_presences(const void *left, const void *right)
{
    const Presence *a = left, *b = right;
    const bool one_sensor = tern_entity_equal(a->sensor, b->sensor);
    const uint64_t x = tern_entity_bits(one_sensor ? a->body : a->sensor);
    const uint64_t y = tern_entity_bits(one_sensor ? b->body : b->sensor);
    return (x > y) - (x < y);
}

// Sends an event for each of `these` that is not among `those`.
static void send_difference(TernWorld *world, const Presences *these, const Presences *those, bool entered)
{
    for (size_t i = 0, k = 0; i < these->count; i++) {
        const Presence *presence = &these->items[i];
        while (k < those->count && compare_presences(&those->items[k], presence) < 0) {
            k++;
        }
        if (k == those->count || compare_presences(&those->items[k], presence) != 0) {
            tern_send(world, (TernSensorEvent, .sensor = presence->sensor, .body = presence->body, .entered = entered));
        }
    }
}

void tern_sensors_report(Physics *physics, TernWorld *world)
{
    physics->spare_presences.count = 0;
    for (size_t i = 0; i < physics->sensors.count; i++) {
        const uint32_t id = physics->sensors.items[i];
        tern_solver_query(physics->solver, &(SolverQuery){.shape = tern_body_shape(physics, id),
                                                          .pose = physics->bodies.items[id].record.pose,
                                                          .user = &(Sensing){physics, id},
                                                          .accepts = accepts,
                                                          .hit = note});
    }
    Presences fresh = physics->spare_presences;
    if (fresh.count > 1) {
        qsort(fresh.items, fresh.count, sizeof(Presence), compare_presences);
    }
    size_t kept = 0;
    for (size_t i = 0; i < fresh.count; i++) {
        if (kept == 0 || compare_presences(&fresh.items[kept - 1], &fresh.items[i]) != 0) {
            fresh.items[kept++] = fresh.items[i];
        }
    }
    fresh.count = kept;
    send_difference(world, &physics->presences, &fresh, false);
    send_difference(world, &fresh, &physics->presences, true);
    physics->spare_presences = physics->presences;
    physics->presences = fresh;
}
