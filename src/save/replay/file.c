// Opening a replay: checking its chunks, and listing where its snapshots and ticks are.
#include "save/replay/format.h"

#include <stdlib.h>
#include <tern/io.h>

enum {
    MEMORY_FOR_TYPES = 64 << 20,
    MAX_STRETCHES = 1 << 22,
};

Input tern_replay_file_input(const ReplayFile *file, size_t offset, size_t size)
{
    const unsigned char *at = file->bytes + offset;
    return (Input){file->name, file->bytes, at, at + size, MEMORY_FOR_TYPES, 0, false};
}

// Text ends at a zero byte, or with the chunk. What goes into messages loses its control characters.
static const char *read_text(ReplayFile *file, Input *input, bool for_messages)
{
    const size_t length = strnlen((const char *)input->at, (size_t)(input->end - input->at));
    if (length >= TERN_PATH_SIZE) {
        tern_input_fail(input, "a name has more than %d bytes", TERN_PATH_SIZE - 1);
        return "";
    }
    char *text = tern_arena_alloc(&file->arena, length + 1, 1);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(for_messages && (input->at[i] < ' ' || input->at[i] == 0x7f) ? '?' : input->at[i]);
    }
    input->at += length + (input->at + length < input->end);
    return text;
}

static void read_version(ReplayFile *file, Input *input)
{
    PartVersion version;
    version.part = read_text(file, input, false);
    version.version = read_text(file, input, false);
    tern_array_push(&file->versions, version);
    if (strcmp(version.part, MIGRATIONS_PART) == 0 && file->stretches.count == 0) {
        const unsigned long number = strtoul(version.version, NULL, 10);
        file->age.version = (int)TERN_MIN(number, INT32_MAX);
    }
}

static bool is_making(const ReplayFile *file)
{
    return file->makings.count && file->makings.items[file->makings.count - 1].begin == file->span_begin;
}

static void add_stretch(ReplayFile *file, Stretch stretch)
{
    tern_array_push(&file->stretches, stretch);
    file->span_begin = holds_snapshot(stretch.kind) ? file->length : file->span_begin;
    file->length += stretch.ticks;
    if (is_making(file)) {
        file->makings.items[file->makings.count - 1].end = file->length;
    }
}

static void read_chunk(ReplayFile *file, ChunkHeader header, Input *input)
{
    const bool opens = file->stretches.count == 0;
    if (header.kind == CHUNK_TITLE) {
        file->title = read_text(file, input, true);
    } else if (header.kind == CHUNK_VERSION) {
        read_version(file, input);
    } else if (header.kind == CHUNK_PART) {
        tern_array_push(&file->parts, read_text(file, input, true));
    } else if (header.kind == CHUNK_ASSET) {
        tern_array_push(&file->assets, read_text(file, input, false));
    } else if (header.kind == CHUNK_TYPE) {
        EventType *type = tern_event_type_read(input, tern_migrations_renamer(&file->age));
        if (type) {
            tern_array_push(&file->types, type);
        }
    } else if (header.kind == CHUNK_MADE && !opens) {
        if (!is_making(file)) {
            tern_array_push(&file->makings, (Making){file->span_begin, file->length});
        }
    } else if (header.kind < CHUNK_START || header.kind > CHUNK_TICKS || (opens && header.kind != CHUNK_START)) {
        tern_input_fail(input, "a chunk of kind %u cannot come here", header.kind);
    } else if (header.kind == CHUNK_TICKS ? header.ticks == 0 || header.ticks > header.size : header.ticks != 0) {
        tern_input_fail(input, "this chunk cannot hold %u ticks", header.ticks);
    } else {
        const uint32_t offset = (uint32_t)(input->at - input->start);
        add_stretch(file, (Stretch){file->length, offset, header.size, header.kind, header.ticks});
    }
    if (file->versions.count > REPLAY_MAX_VERSIONS || file->types.count > REPLAY_MAX_TYPES ||
        file->parts.count > REPLAY_MAX_PARTS || file->assets.count > REPLAY_MAX_ASSETS ||
        file->stretches.count > MAX_STRETCHES) {
        tern_input_fail(input, "the limits are %d versions, %d types, %d parts, %d assets and %d other chunks",
                        REPLAY_MAX_VERSIONS, REPLAY_MAX_TYPES, REPLAY_MAX_PARTS, REPLAY_MAX_ASSETS, MAX_STRETCHES);
    }
}

static bool is_whole(const ReplayFile *file, size_t offset, ChunkHeader *header)
{
    if (file->size - offset < sizeof *header) {
        return false;
    }
    memcpy(header, file->bytes + offset, sizeof *header);
    return header->size <= file->size - offset - sizeof *header &&
           header->checksum == chunk_checksum(file->bytes + offset, *header);
}

// A crash leaves a broken end, which is dropped. In a finished file the same is damage.
static bool read_chunks(ReplayFile *file)
{
    ChunkHeader header;
    size_t offset = sizeof(ReplayHeader), budget = MEMORY_FOR_TYPES;
    for (; is_whole(file, offset, &header); offset += sizeof header + header.size) {
        if (header.kind == CHUNK_END && file->stretches.count) {
            return true;
        }
        Input input = tern_replay_file_input(file, offset + sizeof header, header.size);
        input.budget = budget;
        read_chunk(file, header, &input);
        budget = input.budget;
        if (input.failed) {
            return false;
        }
    }
    if (file->size - offset > sizeof header && is_whole(file, file->size - sizeof header, &header) &&
        header.kind == CHUNK_END) {
        return tern_set_error("%s: at byte %zu: damaged: the checksum does not match", file->name, offset);
    }
    file->cut = offset;
    return file->stretches.count || tern_set_error("%s: at byte %zu: cut off before its start", file->name, offset);
}

static bool check_header(const ReplayFile *file)
{
    ReplayHeader header;
    if (memcmp(file->bytes, REPLAY_MAGIC, TERN_MIN(file->size, sizeof header.magic)) != 0) {
        return tern_set_error("%s: at byte 0: not a replay, which begins with " REPLAY_MAGIC, file->name);
    }
    if (file->size < sizeof header) {
        return tern_set_error("%s: at byte %zu: cut off inside the header", file->name, file->size);
    }
    memcpy(&header, file->bytes, sizeof header);
    return header.version == REPLAY_VERSION ||
           tern_set_error("%s: at byte 8: version %u, and this program reads version %d", file->name, header.version,
                          REPLAY_VERSION);
}

ReplayFile *tern_replay_file_open(const char *name, void *bytes, size_t size, const Saves *saves)
{
    ReplayFile *file = TERN_NEW(ReplayFile);
    *file = (ReplayFile){.title = "", .bytes = bytes, .size = size, .age = {saves, 0}};
    file->name = tern_arena_text(&file->arena, name);
    if (!check_header(file) || !read_chunks(file)) {
        tern_replay_file_destroy(file);
        return NULL;
    }
    return file;
}

TernSnapshot *tern_replay_file_snapshot(const ReplayFile *file, const Stretch *stretch)
{
    TernSnapshot *snapshot = tern_snapshot_create();
    char *name = tern_text_format("%s: the snapshot at byte %u", file->name, stretch->offset);
    if (tern_snapshot_decode_renamed(snapshot, name, file->bytes + stretch->offset, stretch->size,
                                     tern_migrations_renamer(&file->age))) {
        tern_migrate_arrangement(file->age, snapshot);
    } else {
        tern_snapshot_destroy(snapshot);
        snapshot = NULL;
    }
    tern_free(name);
    return snapshot;
}

void tern_replay_file_destroy(ReplayFile *file)
{
    if (file) {
        while (file->types.count) {
            tern_event_type_destroy(tern_array_pop(&file->types));
        }
        tern_array_free(&file->types);
        tern_array_free(&file->stretches);
        tern_array_free(&file->makings);
        tern_array_free(&file->versions);
        tern_array_free(&file->parts);
        tern_array_free(&file->assets);
        tern_arena_free(&file->arena);
        tern_free(file->bytes);
        tern_free(file);
    }
}
