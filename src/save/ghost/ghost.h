#ifndef TERN_SAVE_GHOST_PRIVATE_H
#define TERN_SAVE_GHOST_PRIVATE_H

#include "core/mutex.h"
#include "track.h"

#include <stdatomic.h>
#include <tern/save/ghost.h>

enum {
    MAX_GHOST_MODELS = 256,
    MAX_GHOST_TEXT = 255,
    MAX_GHOST_RATE = 100000,
};

typedef struct GhostModel {
    const char *path;
    uint64_t id;
} GhostModel;

struct TernGhost {
    atomic_uint owners; // The game, and each app that shows it.
    atomic_bool destroyed;
    TernGhostDesc desc;

    TernMutex lock; // Of all that follows.
    GhostTrack track;
    uint32_t tick_rate, cuts;
    uint64_t sequence; // How many poses were ever recorded; for a ghost that is fed, by its sender.
    TernGhostInfo info;
    TERN_ARRAY(GhostModel) models;
    TernArena strings;
    // Room to work in.
    GhostPose pose;
    GhostBytes packet;
    TERN_ARRAY(TernPoseData *) samples; // One for each size of model.
};

// The lock is no part of its value.
TERN_INLINE TernGhost *ghost_lock(const TernGhost *ghost)
{
    tern_mutex_lock(&((TernGhost *)ghost)->lock);
    return (TernGhost *)ghost;
}

TERN_INLINE void ghost_unlock(TernGhost *ghost)
{
    tern_mutex_unlock(&ghost->lock);
}

// Frees it after its last owner.
void tern_ghost_release(TernGhost *ghost);
// The caller holds the lock for these two. The first adds `ghost->pose`.
bool tern_ghost_add_pose(TernGhost *ghost, uint64_t tick, uint32_t tick_rate);
// Remembers a model's path for other runs of the game, unless it could lead anywhere.
void tern_ghost_add_model(TernGhost *ghost, const char *path, uint64_t id);

#endif
