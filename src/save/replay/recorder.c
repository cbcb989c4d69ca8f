// Writing a replay. The latest chunk of ticks is written again before each tick, so that a file which a crash cut off
// still holds the input that led to it.
#include "app/app.h"
#include "save/edit/edit.h"
#include "save/replay/replay.h"
#include "scene/assets/made.h"

#include <errno.h>
#include <stdio.h>
#include <tern/scene/assets.h>

enum {
    KEYFRAME_SECONDS = 30,
    KEYFRAME_BYTES_PER_SECOND = 64 << 10,
    NO_KEYFRAMES_PAST = 1 << 30,
    FULL_CHUNK = 16 << 10,
};

// A keyframe that another thread is encoding, while the ticks after it are recorded.
typedef struct Pending {
    TernSnapshot *snapshot;
    TernTask *task;
    void *bytes;
    size_t size;
    size_t at; // Where its chunk belongs.
} Pending;

struct Recorder {
    TernApp *app;
    FILE *file; // Null in a rolling one, which has the next two.
    Bytes memory;
    size_t last_snapshot; // Where its chunk begins.
    Pending pending;
    char *path;
    size_t offset; // Where the open chunk of ticks begins.
    Bytes out;     // Whole chunks that go before it.
    Bytes chunk;
    uint32_t ticks, tick_rate;
    Digest digest;
    Samples samples;
    TernMap types;
    size_t assets, parts;
    uint64_t versions, breaks, state, made;
    float keyframe_seconds;
    double ticks_to_keyframe;
    bool started, in_tick, warned;
    bool unhashed;
    bool making; // A tick since the last snapshot has made an asset.
};

static size_t begin_chunk(Bytes *out)
{
    bytes_extend(out, sizeof(ChunkHeader));
    return out->count - sizeof(ChunkHeader);
}

static void seal_chunk(char *chunk, ChunkHeader header)
{
    memcpy(chunk, &header, sizeof header);
    header.checksum = chunk_checksum(chunk, header);
    memcpy(chunk, &header, sizeof header);
}

static void end_chunk(Bytes *out, size_t start, ChunkKind kind, uint32_t ticks)
{
    seal_chunk(out->items + start, (ChunkHeader){0, (uint32_t)(out->count - start - sizeof(ChunkHeader)), kind, ticks});
}

static void put_text(Bytes *out, ChunkKind kind, const char *text, const char *second)
{
    const size_t start = begin_chunk(out);
    put_bytes(out, text, strnlen(text, TERN_PATH_SIZE - 1));
    if (second) {
        put_number(out, 0);
        put_bytes(out, second, strlen(second));
    }
    end_chunk(out, start, kind, 0);
}

static bool write_bytes(Recorder *recorder, const void *bytes, size_t size)
{
    if (size > REPLAY_MAX_BYTES - recorder->offset) {
        return tern_set_error("%s: a replay may have at most 2 GiB", recorder->path);
    }
    if (!recorder->file) {
        recorder->memory.count = recorder->offset;
        put_bytes(&recorder->memory, bytes, size);
        return true;
    }
    return size == 0 ||
           (fseek(recorder->file, (long)recorder->offset, SEEK_SET) == 0 && fwrite(bytes, size, 1, recorder->file)) ||
           tern_set_error("%s: cannot write: %s", recorder->path, strerror(errno));
}

// What is written is never shorter than what it replaces.
static bool flush(Recorder *recorder, bool closes)
{
    Bytes *out = &recorder->out;
    const size_t start = out->count;
    if (recorder->ticks) {
        begin_chunk(out);
        put_bytes(out, recorder->chunk.items, recorder->chunk.count);
        end_chunk(out, start, CHUNK_TICKS, recorder->ticks);
    }
    const bool written = write_bytes(recorder, out->items, out->count);
    recorder->offset += closes ? out->count : start;
    out->count = 0;
    if (closes) {
        recorder->chunk.count = recorder->samples.count = recorder->samples.bytes.count = recorder->ticks = 0;
        tern_digest_restart(&recorder->digest);
    }
    return written;
}

static void note_versions(Recorder *recorder)
{
    size_t count = 0;
    const PartVersion *versions = tern_app_versions(recorder->app, &count);
    const uint64_t hash = tern_hash_bytes(versions, count * sizeof *versions, 0);
    for (size_t i = 0; hash != recorder->versions && i < count; i++) {
        put_text(&recorder->out, CHUNK_VERSION, versions[i].part, versions[i].version);
    }
    recorder->versions = hash;
}

// A snapshot holds only the ids of assets, and the ticks that named their files do not run again.
static void note_assets(Recorder *recorder)
{
    const TernWorld *world = tern_app_world(recorder->app);
    while (recorder->assets < REPLAY_MAX_ASSETS && tern_app_provider(recorder->app, "scene")) {
        const TernAsset asset = tern_asset_at(world, recorder->assets);
        if (!asset.id) {
            return;
        }
        recorder->assets++;
        const char *name = tern_asset_name(world, asset);
        if (name && asset.id > TERN_QUAD.id) {
            put_text(&recorder->out, CHUNK_ASSET, name, NULL);
        }
    }
}

// Makes the last snapshot the start. The names and types that came before it stay, since later ticks need them.
static void forget_the_oldest(Recorder *recorder)
{
    char *bytes = recorder->memory.items;
    size_t kept = sizeof(ReplayHeader);
    for (size_t at = kept, size = 0; at < recorder->offset; at += size) {
        ChunkHeader header;
        memcpy(&header, bytes + at, sizeof header);
        size = sizeof header + header.size;
        if (at == recorder->last_snapshot) {
            seal_chunk(bytes + at, (ChunkHeader){0, header.size, CHUNK_START, 0});
        }
        if (at >= recorder->last_snapshot || header.kind < CHUNK_START) {
            memmove(bytes + kept, bytes + at, size);
            kept += size;
        }
    }
    recorder->last_snapshot = recorder->offset = kept;
}

static void encode_pending(void *user)
{
    Pending *pending = user;
    pending->bytes = tern_snapshot_encode(pending->snapshot, &pending->size);
}

static bool begin_keyframe(Recorder *recorder)
{
    Pending *pending = &recorder->pending;
    pending->snapshot = pending->snapshot ? pending->snapshot : tern_snapshot_create();
    tern_snapshot_take(pending->snapshot, tern_app_world(recorder->app));
    note_assets(recorder);
    if (!flush(recorder, true)) {
        return false;
    }
    pending->at = recorder->offset;
    pending->task = tern_task_start(encode_pending, pending);
    recorder->ticks_to_keyframe = (double)recorder->keyframe_seconds * recorder->tick_rate;
    recorder->making = false;
    return true;
}

// One that could not be encoded is left out.
static void end_keyframe(Recorder *recorder)
{
    Pending *pending = &recorder->pending;
    if (!pending->task) {
        return;
    }
    tern_task_finish(pending->task);
    if (pending->bytes && pending->size < NO_KEYFRAMES_PAST) {
        const size_t later = recorder->offset - pending->at, size = sizeof(ChunkHeader) + pending->size;
        const size_t end = recorder->offset;
        recorder->offset = pending->at;
        forget_the_oldest(recorder);
        recorder->memory.count = end;
        bytes_extend(&recorder->memory,
                     recorder->offset + size + later - TERN_MIN(end, recorder->offset + size + later));
        char *chunk = recorder->memory.items + recorder->offset;
        memmove(chunk + size, recorder->memory.items + pending->at, later);
        memcpy(chunk + sizeof(ChunkHeader), pending->bytes, pending->size);
        seal_chunk(chunk, (ChunkHeader){0, (uint32_t)pending->size, CHUNK_KEYFRAME, 0});
        recorder->memory.count = recorder->offset += size + later;
    }
    tern_free(pending->bytes);
    *pending = (Pending){.snapshot = pending->snapshot};
}

static bool write_snapshot(Recorder *recorder, ChunkKind kind)
{
    end_keyframe(recorder);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, tern_app_world(recorder->app));
    size_t size = 0;
    void *bytes = tern_snapshot_encode(snapshot, &size);
    tern_snapshot_destroy(snapshot);
    note_versions(recorder);
    note_assets(recorder);
    if (!bytes) {
        return tern_set_error("%s: %s", recorder->path, tern_error());
    }
    bool written = flush(recorder, true);
    if (written && !recorder->file) {
        forget_the_oldest(recorder);
    }
    if (written) {
        seal_chunk(bytes_extend(&recorder->out, sizeof(ChunkHeader)), (ChunkHeader){0, (uint32_t)size, kind, 0});
        written = flush(recorder, true) && write_bytes(recorder, bytes, size);
        recorder->offset += size;
    }
    tern_free(bytes);
    const double usual = TERN_MAX(KEYFRAME_SECONDS, (double)size / KEYFRAME_BYTES_PER_SECOND);
    recorder->ticks_to_keyframe =
        (recorder->keyframe_seconds > 0 ? recorder->keyframe_seconds : usual) * recorder->tick_rate;
    recorder->started = true;
    recorder->making = false;
    return written;
}

static bool write_event(Recorder *recorder, TernValue event)
{
    uint64_t number = recorder->types.count;
    if (!tern_map_get(&recorder->types, event.type->id, &number)) {
        tern_map_set(&recorder->types, event.type->id, number);
        const size_t start = begin_chunk(&recorder->out);
        if (!tern_event_type_write(event.type, &recorder->out)) {
            return tern_set_error("%s: %s", recorder->path, tern_error());
        }
        end_chunk(&recorder->out, start, CHUNK_TYPE, 0);
    }
    tern_event_write(&recorder->samples, (size_t)number, event, &recorder->chunk);
    return true;
}

static uint64_t hash_state(Recorder *recorder)
{
    tern_digest_hash(&recorder->digest, tern_app_world(recorder->app));
    uint64_t state = 0;
    for (size_t i = 0; i < recorder->digest.parts.count; i++) {
        state += recorder->digest.parts.items[i].hash * (2 * i + 1);
    }
    return state;
}

static bool was_edited(Recorder *recorder)
{
    const bool edited = recorder->file && !recorder->app->in_own_loop &&
                        !tern_record_has_edits(tern_app_last_input(recorder->app)) &&
                        hash_state(recorder) != recorder->state;
    if (edited && !recorder->warned) {
        recorder->warned = true;
        tern_log(TERN_LOG_WARNING,
                 "%s: the world was changed between two ticks, which costs a snapshot each time; tern_post does not",
                 recorder->path);
    }
    return edited;
}

static bool make_room(Recorder *recorder)
{
    if (!recorder->started || recorder->breaks != tern_app_breaks(recorder->app) || was_edited(recorder)) {
        return write_snapshot(recorder, CHUNK_START);
    }
    // It has had a second, which depends on no clock.
    if (recorder->ticks_to_keyframe < (recorder->keyframe_seconds - 1.0) * recorder->tick_rate) {
        end_keyframe(recorder);
    }
    if (recorder->ticks_to_keyframe < 0.5 && recorder->keyframe_seconds >= 0 && recorder->offset < NO_KEYFRAMES_PAST) {
        return recorder->unhashed ? begin_keyframe(recorder) : write_snapshot(recorder, CHUNK_KEYFRAME);
    }
    return (recorder->ticks < recorder->tick_rate && recorder->chunk.count < FULL_CHUNK) || flush(recorder, true);
}

static uint64_t count_made(const Recorder *recorder)
{
    return tern_app_provider(recorder->app, "scene") ? tern_assets_made(tern_app_world(recorder->app)) : 0;
}

bool tern_recorder_before_tick(Recorder *recorder)
{
    const TernInputRecord record = tern_app_last_input(recorder->app);
    bool written = make_room(recorder);
    put_number(&recorder->chunk, record.count);
    for (size_t i = 0; written && i < record.count; i++) {
        written = write_event(recorder, record.events[i]);
    }
    recorder->ticks++;
    recorder->ticks_to_keyframe--;
    recorder->in_tick = true;
    recorder->made = count_made(recorder);
    return written && (!recorder->file || flush(recorder, false));
}

void tern_recorder_after_tick(Recorder *recorder)
{
    if (!recorder->in_tick) {
        return;
    }
    Digest *digest = &recorder->digest;
    recorder->state = recorder->unhashed ? 0 : hash_state(recorder);
    for (; recorder->parts < digest->parts.count; recorder->parts++) {
        put_text(&recorder->out, CHUNK_PART, digest->parts.items[recorder->parts].name, NULL);
    }
    tern_digest_write(digest, &recorder->chunk);
    if (!recorder->making && count_made(recorder) != recorder->made) {
        recorder->making = true;
        end_chunk(&recorder->out, begin_chunk(&recorder->out), CHUNK_MADE, 0);
    }
    note_versions(recorder);
    recorder->breaks = tern_app_breaks(recorder->app);
    recorder->in_tick = false;
}

static Recorder *create(TernApp *app, const TernRecordDesc *desc, FILE *file)
{
    const TernOptions *options = tern_resource(tern_app_world(app), TernOptions);
    Recorder *recorder = TERN_NEW(Recorder);
    *recorder = (Recorder){.app = app,
                           .file = file,
                           .path = tern_text_copy(desc->path),
                           .tick_rate = (uint32_t)options->tick_rate,
                           .keyframe_seconds = desc->keyframe_seconds};
    put_bytes(&recorder->out, REPLAY_MAGIC, strlen(REPLAY_MAGIC));
    put_bytes(&recorder->out, &(uint32_t){REPLAY_VERSION}, sizeof(uint32_t));
    put_text(&recorder->out, CHUNK_TITLE, options->title, NULL);
    if (!flush(recorder, true)) {
        tern_recorder_destroy(recorder);
        return NULL;
    }
    return recorder;
}

Recorder *tern_recorder_create(TernApp *app, const TernRecordDesc *desc)
{
    FILE *file = fopen(desc->path, "wb");
    if (!file) {
        tern_set_error("%s: cannot write: %s", desc->path, strerror(errno));
        return NULL;
    }
    setvbuf(file, NULL, _IONBF, 0);
    return create(app, desc, file);
}

Recorder *tern_recorder_create_rolling(TernApp *app, float seconds)
{
    return create(app, &(TernRecordDesc){.path = "the replay of the last seconds", .keyframe_seconds = seconds}, NULL);
}

Recorder *tern_recorder_create_unhashed(TernApp *app, float seconds)
{
    Recorder *recorder = tern_recorder_create_rolling(app, seconds);
    recorder->unhashed = true;
    return recorder;
}

bool tern_recorder_spill(const Recorder *recorder, void (*put)(void *user, const void *bytes, size_t size), void *user)
{
    if (!recorder->started) {
        return false;
    }
    ChunkHeader header = {0, (uint32_t)recorder->chunk.count, CHUNK_TICKS, recorder->ticks};
    const uint32_t head = tern_crc32((char *)&header + sizeof header.checksum, sizeof header - sizeof header.checksum);
    header.checksum = tern_crc32_continue(head, recorder->chunk.items, recorder->chunk.count);
    put(user, recorder->memory.items, recorder->offset);
    put(user, recorder->out.items, recorder->out.count);
    put(user, &header, recorder->ticks ? sizeof header : 0);
    put(user, recorder->chunk.items, recorder->chunk.count);
    return true;
}

bool tern_recorder_save(Recorder *recorder, const char *path)
{
    if (!tern_recorder_finish(recorder)) {
        return false;
    }
    const size_t size = recorder->offset;
    recorder->offset -= sizeof(ChunkHeader);
    return tern_file_save(path, recorder->memory.items, size);
}

bool tern_recorder_finish(Recorder *recorder)
{
    if (!(recorder->started || write_snapshot(recorder, CHUNK_START)) || !flush(recorder, true)) {
        return false;
    }
    end_chunk(&recorder->out, begin_chunk(&recorder->out), CHUNK_END, 0);
    return flush(recorder, true);
}

void tern_recorder_destroy(Recorder *recorder)
{
    if (recorder) {
        end_keyframe(recorder);
        tern_snapshot_destroy(recorder->pending.snapshot);
        if (recorder->file) {
            fclose(recorder->file);
        }
        tern_array_free(&recorder->memory);
        tern_free(recorder->path);
        tern_array_free(&recorder->out);
        tern_array_free(&recorder->chunk);
        tern_array_free(&recorder->samples.bytes);
        tern_digest_free(&recorder->digest);
        tern_map_free(&recorder->types);
        tern_free(recorder);
    }
}
