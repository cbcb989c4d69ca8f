// A ghost's poses in time. Each is stored against the one before, and the first of each group against none.
#ifndef TERN_SAVE_GHOST_TRACK_H
#define TERN_SAVE_GHOST_TRACK_H

#include "pose.h"

enum {
    GROUP_POSES = 64,
    MAX_TRACK_POSES = 1 << 22,
    MAX_TRACK_BYTES = 1 << 27,
    MAX_TRACK_WORDS = 1 << 28,
};

#define MAX_GHOST_TICK (UINT64_C(1) << 48)

typedef struct TrackEntry {
    uint64_t tick;
    uint32_t offset, words; // Where its pose is stored, and how large it is once read.
} TrackEntry;

typedef struct GhostTrack {
    TERN_ARRAY(TrackEntry) entries; // By rising tick.
    GhostBytes bytes;
    GhostPose latest;
    uint64_t words;      // Of all its poses.
    uint64_t first_tick; // Even if that pose has been forgotten.
    uint64_t edition;    // Grows when entries are removed.
} GhostTrack;

// A place in a track. Zero is none.
typedef struct TrackCursor {
    GhostPose pose;
    size_t index;
    uint64_t edition;
} TrackCursor;

// First drops the poses from `tick` on. Returns false and sets an error if the track is full.
bool tern_ghost_track_add(GhostTrack *track, uint64_t tick, const GhostPose *pose);
// Drops whole groups of poses that lie more than `ticks` before the latest.
void tern_ghost_track_forget(GhostTrack *track, double ticks);
// The index of the last pose at or before `tick`, or else 0.
size_t tern_ghost_track_find(const GhostTrack *track, uint64_t tick);
void tern_ghost_track_seek(const GhostTrack *track, TrackCursor *cursor, size_t index);
void tern_ghost_track_write(const GhostTrack *track, GhostBytes *out);
// Into an empty track. The error starts with "at byte".
bool tern_ghost_track_read(GhostTrack *track, const uint8_t *bytes, size_t size);
void tern_ghost_track_free(GhostTrack *track);

#endif
