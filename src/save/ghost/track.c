#include "track.h"

#include <string.h>

size_t tern_ghost_track_find(const GhostTrack *track, uint64_t tick)
{
    size_t low = 0, high = track->entries.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(track->entries.items[middle].tick <= tick ? &low : &high) = middle;
    }
    return low;
}

void tern_ghost_track_seek(const GhostTrack *track, TrackCursor *cursor, size_t index)
{
    size_t next = index - index % GROUP_POSES;
    if (cursor->pose.count && cursor->edition == track->edition && cursor->index >= next && cursor->index <= index) {
        next = cursor->index + 1;
    } else {
        cursor->pose.count = 0;
    }
    for (; next <= index; next++) {
        const uint8_t *bytes = track->bytes.items;
        GhostReader reader = {bytes + track->entries.items[next].offset, bytes + track->bytes.count};
        const bool read = tern_ghost_pose_read(&reader, &cursor->pose);
        TERN_ASSERT(read, "a ghost holds a pose that was never checked: %s", tern_error());
    }
    cursor->index = index;
    cursor->edition = track->edition;
}

static void drop_from(GhostTrack *track, uint64_t tick)
{
    const size_t count = track->entries.count;
    while (track->entries.count && track->entries.items[track->entries.count - 1].tick >= tick) {
        const TrackEntry last = tern_array_pop(&track->entries);
        track->words -= last.words;
        track->bytes.count = last.offset;
    }
    if (track->entries.count < count) {
        TrackCursor cursor = {.pose = track->latest, .edition = track->edition++};
        cursor.pose.count = 0;
        if (track->entries.count) {
            tern_ghost_track_seek(track, &cursor, track->entries.count - 1);
        }
        track->latest = cursor.pose;
    }
}

static bool check_room(const GhostTrack *track, size_t words)
{
    // A word takes up to five bytes, and the tick and the count up to ten.
    const size_t bytes = track->bytes.count + 5 * words + 10 * (track->entries.count + 1);
    return (track->entries.count < MAX_TRACK_POSES && bytes <= MAX_TRACK_BYTES &&
            track->words + words <= MAX_TRACK_WORDS) ||
           tern_set_error("the ghost is past its limit of %d poses, %d words or %d bytes", MAX_TRACK_POSES,
                          MAX_TRACK_WORDS, MAX_TRACK_BYTES);
}

bool tern_ghost_track_add(GhostTrack *track, uint64_t tick, const GhostPose *pose)
{
    drop_from(track, tick);
    if (!check_room(track, pose->count)) {
        return false;
    }
    if (!track->entries.count) {
        track->first_tick = tick;
    }
    if (track->entries.count % GROUP_POSES == 0) {
        track->latest.count = 0;
    }
    tern_array_push(&track->entries, (TrackEntry){tick, (uint32_t)track->bytes.count, (uint32_t)pose->count});
    tern_ghost_pose_write(&track->bytes, pose, &track->latest);
    tern_ghost_pose_copy(&track->latest, pose);
    track->words += pose->count;
    return true;
}

void tern_ghost_track_forget(GhostTrack *track, double ticks)
{
    TrackEntry *entries = track->entries.items;
    size_t old = 0;
    while (old + GROUP_POSES < track->entries.count &&
           (double)(entries[track->entries.count - 1].tick - entries[old + GROUP_POSES].tick) >= ticks) {
        old += GROUP_POSES;
    }
    if (!old) {
        return;
    }
    const uint32_t offset = entries[old].offset;
    for (size_t i = 0; i < track->entries.count; i++) {
        track->words -= i < old ? entries[i].words : 0;
        entries[i].offset -= i < old ? 0 : offset;
    }
    track->entries.count -= old;
    track->bytes.count -= offset;
    memmove(entries, entries + old, track->entries.count * sizeof *entries);
    memmove(track->bytes.items, track->bytes.items + offset, track->bytes.count);
    track->edition++;
}

void tern_ghost_track_write(const GhostTrack *track, GhostBytes *out)
{
    const TrackEntry *entries = track->entries.items;
    for (size_t i = 0; i < track->entries.count; i++) {
        const size_t size =
            (i + 1 < track->entries.count ? entries[i + 1].offset : track->bytes.count) - entries[i].offset;
        tern_ghost_number_write(out, i ? entries[i].tick - entries[i - 1].tick - 1 : 0);
        tern_array_reserve(out, out->count + size);
        memcpy(out->items + out->count, track->bytes.items + entries[i].offset, size);
        out->count += size;
    }
}

bool tern_ghost_track_read(GhostTrack *track, const uint8_t *bytes, size_t size)
{
    GhostReader reader = {bytes, bytes + size};
    GhostPose pose = {0};
    bool ok = true;
    for (uint64_t tick = 0, skipped = 0; ok && (!tick || reader.at < reader.end); tick += skipped + 1) {
        const size_t start = (size_t)(reader.at - bytes);
        if (track->entries.count % GROUP_POSES == 0) {
            pose.count = 0;
        }
        ok = tern_ghost_number_read(&reader, &skipped) &&
             (tick + skipped < MAX_GHOST_TICK || tern_set_error("a tick is past the limit of 2^48")) &&
             tern_ghost_pose_read(&reader, &pose) && tern_ghost_track_add(track, tick + skipped, &pose);
        ok = ok || tern_set_error("at byte %zu: %s", start, tern_error());
    }
    tern_array_free(&pose);
    return ok;
}

void tern_ghost_track_free(GhostTrack *track)
{
    tern_array_free(&track->entries);
    tern_array_free(&track->bytes);
    tern_array_free(&track->latest);
}
