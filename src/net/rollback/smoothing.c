#include "net/rollback/smoothing.h"

#include "ecs/events.h"
#include "scene/correction.h"

#include <tern/scene/drawn.h>

static const float FARTHEST = 4; // Metres. What was further off is shown at once where it is.

TERN_QUERY(Roots, entity(id), read(TernTransform, transform), without(TernParent));

void tern_smoothing_before(Smoothing *smoothing, TernWorld *world)
{
    const TernDrawn *drawn = tern_resource(world, TernDrawn);
    smoothing->sightings.count = 0;
    if (!drawn || drawn->idle) {
        return;
    }
    smoothing->roots = smoothing->roots ? smoothing->roots : tern_query(world, Roots);
    tern_each (Roots, row, smoothing->roots) {
        tern_array_push(&smoothing->sightings, (Sighting){row.id, row.transform->position, row.transform->rotation});
    }
}

void tern_smoothing_after(Smoothing *smoothing, TernWorld *world)
{
    for (size_t i = 0; i < smoothing->sightings.count; i++) {
        const Sighting *seen = &smoothing->sightings.items[i];
        const TernTransform *now = tern_get(world, seen->entity, TernTransform);
        if (!now || tern_has(world, seen->entity, TernParent)) {
            continue;
        }
        const TernCorrection correction = {seen->entity, tern_vec3_sub(seen->position, now->position),
                                           tern_quat_mul(seen->rotation, tern_quat_inverse(now->rotation))};
        const float distance = tern_vec3_length(correction.offset);
        if (distance < FARTHEST && (distance > 0 || tern_abs(correction.turn.w) < 0.999999f)) {
            tern_events_deliver(world->store, TERN_TYPE(TernCorrection), &correction, 1);
        }
    }
    smoothing->sightings.count = 0;
}

void tern_smoothing_free(Smoothing *smoothing)
{
    if (smoothing->roots) {
        tern_query_destroy(smoothing->roots);
    }
    tern_array_free(&smoothing->sightings);
}
