// A replay's file, which docs/format-replays.md describes. Its numbers never change meaning.
#ifndef TERN_SAVE_REPLAY_FORMAT_H
#define TERN_SAVE_REPLAY_FORMAT_H

#include "app/hooks.h"
#include "save/migrations.h"

#define REPLAY_MAGIC "TERNRPLY"

enum {
    REPLAY_VERSION = 1,
    REPLAY_MAX_BYTES = INT32_MAX,
    REPLAY_MAX_RECORD = 16 << 20,
    REPLAY_MAX_PARTS = 16384,
    REPLAY_MAX_TYPES = 4096,
    REPLAY_MAX_VERSIONS = 4096,
    REPLAY_MAX_ASSETS = 1 << 20,
    REPLAY_MAX_SAMPLES = 63,
};

typedef struct ReplayHeader {
    char magic[8];
    uint32_t version;
} ReplayHeader;

typedef enum ChunkKind {
    CHUNK_TITLE = 1,
    CHUNK_VERSION,
    CHUNK_PART,
    CHUNK_TYPE,
    CHUNK_ASSET,
    CHUNK_START,
    CHUNK_KEYFRAME,
    CHUNK_TICKS,
    CHUNK_END,
    CHUNK_MADE,
} ChunkKind;

typedef struct ChunkHeader {
    uint32_t checksum, size, kind, ticks;
} ChunkHeader;

static inline bool holds_snapshot(uint32_t kind)
{
    return kind == CHUNK_START || kind == CHUNK_KEYFRAME;
}

// A snapshot has a checksum of its own.
static inline uint32_t chunk_checksum(const void *chunk, ChunkHeader header)
{
    const size_t size = sizeof header - sizeof header.checksum + (holds_snapshot(header.kind) ? 0 : header.size);
    return tern_crc32((const char *)chunk + sizeof header.checksum, size);
}

static inline void put_bytes(Bytes *out, const void *bytes, size_t size)
{
    if (size) {
        memcpy(bytes_extend(out, size), bytes, size);
    }
}

static inline void put_number(Bytes *out, uint64_t number)
{
    do {
        tern_array_push(out, (char)((number & 0x7f) | (number > 0x7f ? 0x80 : 0)));
        number >>= 7;
    } while (number);
}

// digest.c: a few bytes a tick that tell whether the state is the same, and which of its parts is not.

// All the state of one type: a component's columns, a resource, or unread events.
typedef struct StatePart {
    const char *name;
    uint64_t hash; // 0 while there is none.
    uint64_t written;
    uint8_t mark; // What the file says of the hash.
} StatePart;

typedef struct Digest {
    TERN_ARRAY(StatePart) parts;
    TernNameMap by_name;
    TernMap by_type;
    Bytes mask, spare; // A bit for each part that changed in the tick.
    uint16_t sums[2];
} Digest;

void tern_digest_add_part(Digest *digest, const char *name);
// Adds the parts that are new.
void tern_digest_hash(Digest *digest, const TernWorld *world);
// At the beginning of a chunk.
void tern_digest_restart(Digest *digest);
void tern_digest_write(Digest *digest, Bytes *out);
bool tern_digest_read(Digest *digest, Input *input);
// Whether what was hashed is what was read. If not, tern_error() lists the parts that differ.
bool tern_digest_agrees(const Digest *digest);
void tern_digest_free(Digest *digest);

// events.c: input records, as changes to earlier events of the chunk.

typedef struct Sample {
    size_t type, offset, size;
    size_t begin, end; // The bytes that its last change replaced.
} Sample;

typedef struct Samples {
    Sample items[REPLAY_MAX_SAMPLES];
    size_t count;
    Bytes bytes;
} Samples;

typedef struct EventType {
    Schema schema;
    Converter converter;
} EventType;
typedef TERN_ARRAY(EventType *) EventTypes;

bool tern_event_type_write(const TernType *type, Bytes *out);
// Null on failure.
EventType *tern_event_type_read(Input *input, Renamer renamer);
void tern_event_type_destroy(EventType *type);
void tern_event_write(Samples *samples, size_t type_number, TernValue event, Bytes *out);
bool tern_events_read(Samples *samples, const EventTypes *types, Input *input, TernArena *arena,
                      TernInputRecord *record);

// file.c

// A snapshot, or a run of ticks.
typedef struct Stretch {
    uint64_t position; // How many ticks come before it.
    uint32_t offset, size, kind, ticks;
} Stretch;

// The ticks from one snapshot to the next, of which some made assets of the game's own.
typedef struct Making {
    uint64_t begin, end;
} Making;

typedef struct ReplayFile {
    const char *name, *title;
    unsigned char *bytes;
    size_t size;
    size_t cut; // Where the whole chunks end, if the file was never finished. Otherwise 0.
    uint64_t length;
    TERN_ARRAY(Stretch) stretches; // The first is a start.
    TERN_ARRAY(Making) makings;
    uint64_t span_begin; // The position of the last snapshot.
    Age age;
    TERN_ARRAY(PartVersion) versions;
    TERN_ARRAY(const char *) parts, assets;
    EventTypes types;
    TernArena arena;
} ReplayFile;

// Takes the bytes, and frees them on failure too. Null on failure.
ReplayFile *tern_replay_file_open(const char *name, void *bytes, size_t size, const Saves *saves);
Input tern_replay_file_input(const ReplayFile *file, size_t offset, size_t size);
// Null on failure.
TernSnapshot *tern_replay_file_snapshot(const ReplayFile *file, const Stretch *stretch);
void tern_replay_file_destroy(ReplayFile *file);

#endif
