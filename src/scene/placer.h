// What TernDrawn keeps for each entity, by its index.
#ifndef TERN_SCENE_PLACER_H
#define TERN_SCENE_PLACER_H

#include "spans.h"

#include <tern/scene.h>

// An entity as the last tick found it.
typedef struct Previous {
    TernTransform transform;
    uint32_t generation; // Of the entity that it belongs to.
    uint32_t parent;     // See parent_key.
} Previous;

typedef struct PreviousAim {
    TernEntity camera;
    TernVec3 look_at;
} PreviousAim;

enum {
    SLOT_STALE = 1,   // Its transform changed since the last frame.
    SLOT_MOVING = 2,  // It may differ from its previous transform, so each frame draws it elsewhere.
    SLOT_CHILD = 4,   // Its transform went to `local`.
    SLOT_FRESH = 8,   // This frame changed its matrix, so its children need new ones.
    SLOT_FOUND = 16,  // This frame found its transform. The walk through the trees takes this and SLOT_FRESH off.
    SLOT_PLACED = 32, // `world` is set.
    SLOT_HIDDEN = 64,
    SLOT_REMEMBERED = 128, // `previous` is set.
};

// Only the flags start as zero, so the gaps between indices touch no other memory.
typedef struct Slots {
    size_t count;
    uint8_t *flags;
    Previous *previous;
    TernAffine *local, *world;
} Slots;

typedef struct TernPlacer {
    Slots slots;
    TERN_ARRAY(PreviousAim) aims;
    Spans spans;
    float back; // How far this frame lies from the last tick toward the one before.

    uint64_t remembered_tick; // The tick before which `previous` was taken; 0 if none.
    uint64_t hierarchy_version;
    uint64_t teleports_before_tick, teleports_seen; // Counts of events.
    bool up_to_date;                                // No frame was skipped, so `changed` tells all.
    bool any_moving, any_hidden;
} TernPlacer;

void tern_placer_destroy(TernPlacer *placer);
void tern_placer_grow(TernPlacer *placer, size_t count);

static inline void placer_reserve(TernPlacer *placer, TernEntity entity)
{
    if (TERN_UNLIKELY(entity.index >= placer->slots.count)) {
        tern_placer_grow(placer, (size_t)entity.index + 1);
    }
}

static inline bool slots_remember(const Slots *slots, TernEntity entity)
{
    return entity.index < slots->count && slots->flags[entity.index] & SLOT_REMEMBERED &&
           slots->previous[entity.index].generation == entity.generation;
}

#endif
