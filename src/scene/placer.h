// What TernDrawn keeps for each entity.
#ifndef TERN_SCENE_PLACER_H
#define TERN_SCENE_PLACER_H

#include "correction.h"
#include "spans.h"

#include <stdatomic.h>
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

enum {
    STRETCH_BITS = 10,
    STRETCH_SLOTS = 1 << STRETCH_BITS,
};

// Entity indices come in runs with gaps of any size between them, so each stretch of indices gets its slots when it is
// first met. Those not met yet share the first stretch of slots, whose flags stay zero.
typedef struct Slots {
    size_t count, capacity, stretch_count;
    uint32_t *starts; // By stretch of indices.
    uint8_t *flags;
    Previous *previous;
    TernAffine *local, *world;
} Slots;

typedef struct Poser Poser;

typedef struct TernPlacer {
    TernShake shake; // What is left of it.
    Poser *poser;
    Slots slots;
    TERN_ARRAY(PreviousAim) aims;
    TERN_ARRAY(TernCorrection) corrections; // What is left of them.
    TernMap correction_of;                  // By entity.
    Spans spans;
    float back; // How far this frame lies from the last tick toward the one before.

    uint64_t remembered_tick; // The tick before which `previous` was taken; 0 if none.
    uint64_t hierarchy_version;
    uint64_t teleports_before_tick, teleports_seen; // Counts of events.
    uint64_t shifts_before_tick, shifts_seen;
    bool up_to_date; // No frame was skipped, so `changed` tells all.
    bool any_moving, any_hidden;
    atomic_bool any_mirrored; // An entity without a parent has been drawn with a scale below zero.
} TernPlacer;

Poser *tern_poser_create(void);
void tern_poser_destroy(Poser *poser);

TernPlacer *tern_placer_create(void);
void tern_placer_destroy(TernPlacer *placer);
void tern_placer_grow(TernPlacer *placer, TernEntity entity);

// correction.c

// Adds those that were sent, and lets `seconds` of them all fade.
void tern_corrections_follow(TernPlacer *placer, const TernWorld *world, float seconds, const TernCorrection *sent,
                             size_t count);
// Moves the matrices of roots, which must have been composed in this frame.
void tern_corrections_place(TernPlacer *placer);
TernTransform tern_corrected(const TernPlacer *placer, TernEntity entity, TernTransform transform);

static inline size_t slot_of(const Slots *slots, TernEntity entity)
{
    const size_t stretch = entity.index >> STRETCH_BITS;
    return TERN_LIKELY(stretch < slots->stretch_count) ? slots->starts[stretch] + entity.index % STRETCH_SLOTS : 0;
}

// Returns the entity's slot. The arrays may move.
static inline size_t placer_reserve(TernPlacer *placer, TernEntity entity)
{
    const size_t slot = slot_of(&placer->slots, entity);
    if (TERN_LIKELY(slot >= STRETCH_SLOTS)) {
        return slot;
    }
    tern_placer_grow(placer, entity);
    return slot_of(&placer->slots, entity);
}

static inline bool slots_remember(const Slots *slots, TernEntity entity)
{
    const size_t slot = slot_of(slots, entity);
    return slots->flags[slot] & SLOT_REMEMBERED && slots->previous[slot].generation == entity.generation;
}

#endif
