// A ghost's life, its label, and its packets.
#include "ghost.h"
#include "io/text.h"

#include <string.h>
#include <tern/io/path.h>

enum {
    PACKET_VERSION = 1,
    MAX_MODEL_PATH = 1024,
};

TernGhost *tern_ghost_create(const TernGhostDesc *desc)
{
    TernGhost *ghost = TERN_NEW(TernGhost);
    atomic_init(&ghost->owners, 1);
    atomic_init(&ghost->destroyed, false);
    tern_mutex_init(&ghost->lock);
    ghost->desc = desc ? *desc : (TernGhostDesc){0};
    ghost->info = (TernGhostInfo){.name = "", .course = ""};
    return ghost;
}

void tern_ghost_release(TernGhost *ghost)
{
    if (atomic_fetch_sub(&ghost->owners, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < ghost->samples.count; i++) {
        tern_pose_data_destroy(ghost->samples.items[i]);
    }
    tern_array_free(&ghost->samples);
    tern_array_free(&ghost->packet);
    tern_array_free(&ghost->pose);
    tern_array_free(&ghost->models);
    tern_arena_free(&ghost->strings);
    tern_ghost_track_free(&ghost->track);
    tern_mutex_free(&ghost->lock);
    tern_free(ghost);
}

void tern_ghost_destroy(TernGhost *ghost)
{
    if (ghost) {
        atomic_store(&ghost->destroyed, true);
        tern_ghost_release(ghost);
    }
}

bool tern_ghost_add_pose(TernGhost *ghost, uint64_t tick, uint32_t tick_rate)
{
    if (tick >= MAX_GHOST_TICK || tick_rate < 1 || tick_rate > MAX_GHOST_RATE) {
        return tern_set_error("a ghost's ticks must be below 2^48, with 1 to %d in a second", MAX_GHOST_RATE);
    }
    if (ghost->track.entries.count && tick_rate != ghost->tick_rate) {
        return tern_set_error("the ghost has %u ticks in a second, not %u", ghost->tick_rate, tick_rate);
    }
    if (!tern_ghost_track_add(&ghost->track, tick, &ghost->pose)) {
        return false;
    }
    ghost->tick_rate = tick_rate;
    if (ghost->desc.keep_seconds > 0) {
        tern_ghost_track_forget(&ghost->track, (double)ghost->desc.keep_seconds * tick_rate);
    }
    return true;
}

void tern_ghost_add_model(TernGhost *ghost, const char *path, uint64_t id)
{
    if (ghost->models.count < MAX_GHOST_MODELS && *path && strlen(path) <= MAX_MODEL_PATH && !tern_path_escapes(path)) {
        tern_array_push(&ghost->models, (GhostModel){tern_arena_text(&ghost->strings, path), id});
    }
}

void tern_ghost_cut(TernGhost *ghost)
{
    ghost_lock(ghost)->cuts++;
    ghost_unlock(ghost);
}

double tern_ghost_length(const TernGhost *ghost)
{
    TernGhost *locked = ghost_lock(ghost);
    const size_t count = ghost->track.entries.count;
    const TrackEntry *entries = ghost->track.entries.items;
    const double seconds = count ? (double)(entries[count - 1].tick - entries[0].tick) / ghost->tick_rate : 0;
    ghost_unlock(locked);
    return seconds;
}

// Keeps `old` if nothing changes, so that setting the same text again takes no memory.
static const char *keep_text(TernGhost *ghost, const char *text, const char *old)
{
    char clean[MAX_GHOST_TEXT + 1] = {0};
    const size_t size = text ? tern_utf8_length(text, strnlen(text, MAX_GHOST_TEXT)) : 0;
    for (size_t i = 0; i < size; i++) {
        clean[i] = (uint8_t)text[i] < ' ' || text[i] == 127 ? ' ' : text[i];
    }
    return strcmp(clean, old) == 0 ? old : tern_arena_text(&ghost->strings, clean);
}

void tern_ghost_set_info(TernGhost *ghost, const TernGhostInfo *info)
{
    ghost_lock(ghost);
    ghost->info = (TernGhostInfo){keep_text(ghost, info->name, ghost->info.name),
                                  keep_text(ghost, info->course, ghost->info.course),
                                  info->seconds > 0 && info->seconds <= __DBL_MAX__ ? info->seconds : 0};
    ghost_unlock(ghost);
}

TernGhostInfo tern_ghost_info(const TernGhost *ghost)
{
    TernGhost *locked = ghost_lock(ghost);
    TernGhostInfo info = ghost->info;
    ghost_unlock(locked);
    info.seconds = info.seconds > 0 ? info.seconds : tern_ghost_length(ghost);
    return info;
}

static size_t write_packet(TernGhost *ghost, void *packet, size_t room)
{
    const GhostTrack *track = &ghost->track;
    if (!track->entries.count) {
        return tern_set_error("the ghost has no pose yet");
    }
    const uint64_t header[] = {PACKET_VERSION, ghost->sequence, ghost->tick_rate,
                               track->entries.items[track->entries.count - 1].tick};
    ghost->packet.count = 0;
    for (size_t i = 0; i < TERN_COUNT(header); i++) {
        tern_ghost_number_write(&ghost->packet, header[i]);
    }
    tern_ghost_pose_write(&ghost->packet, &track->latest, &(GhostPose){0});
    if (ghost->packet.count > room) {
        return tern_set_error("the ghost's packet needs %zu bytes, but has %zu", ghost->packet.count, room);
    }
    memcpy(packet, ghost->packet.items, ghost->packet.count);
    return ghost->packet.count;
}

size_t tern_ghost_pack(const TernGhost *ghost, void *packet, size_t room)
{
    TernGhost *locked = ghost_lock(ghost);
    const size_t size = write_packet(locked, packet, room);
    ghost_unlock(locked);
    return size;
}

static bool read_packet(TernGhost *ghost, GhostReader reader)
{
    uint64_t version = 0, sequence = 0, rate = 0, tick = 0;
    ghost->pose.count = 0;
    if (!tern_ghost_number_read(&reader, &version) ||
        !(version == PACKET_VERSION || tern_set_error("it is not of version %d", PACKET_VERSION)) ||
        !tern_ghost_number_read(&reader, &sequence) || !tern_ghost_number_read(&reader, &rate) ||
        !tern_ghost_number_read(&reader, &tick) || !tern_ghost_pose_read(&reader, &ghost->pose) ||
        !(reader.at == reader.end || tern_set_error("it goes on after its pose"))) {
        return false;
    }
    if (sequence > ghost->sequence) {
        if (!tern_ghost_add_pose(ghost, tick, (uint32_t)TERN_MIN(rate, UINT32_MAX))) {
            return false;
        }
        ghost->sequence = sequence;
    }
    return true;
}

bool tern_ghost_feed(TernGhost *ghost, const void *packet, size_t size)
{
    const uint8_t *bytes = size ? packet : (const uint8_t *)"";
    const bool ok = read_packet(ghost_lock(ghost), (GhostReader){bytes, bytes + size});
    ghost_unlock(ghost);
    return ok || tern_set_error("a ghost's packet is refused: %s", tern_error());
}
