// Any bytes, with their checksums put right, give an error that names the file or a replay that plays and seeks.
#include "save/replay/format.h"
#include "save/replay/game.h"

#include <tern/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

// Snapshots take most of a file and have a target of their own, so most changes go to the body of another chunk.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    ChunkHeader header;
    size_t chosen = 0, count = 0;
    for (size_t at = sizeof(ReplayHeader); at + sizeof header <= size; at += sizeof header + header.size) {
        memcpy(&header, data + at, sizeof header);
        const size_t weight = header.kind == CHUNK_TICKS ? 16 : header.kind == CHUNK_TYPE ? 4 : 1;
        if (header.size && header.size <= size - at - sizeof header && !holds_snapshot(header.kind)) {
            count += weight;
            chosen = tern_hash_combine(seed, at) % count < weight ? at : chosen;
        }
    }
    if (!chosen || seed % 8 == 0 || size > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    memcpy(&header, data + chosen, sizeof header);
    uint8_t *body = data + chosen + sizeof header;
    const size_t rest = size - chosen - sizeof header - header.size, room = header.size + most - size;
    memmove(body + room, body + header.size, rest);
    header.size = (uint32_t)LLVMFuzzerMutate(body, header.size, room);
    memmove(body + header.size, body + room, rest);
    memcpy(data + chosen, &header, sizeof header);
    return chosen + sizeof header + header.size + rest;
}

static void seal(unsigned char *bytes, size_t size)
{
    ChunkHeader header;
    for (size_t at = sizeof(ReplayHeader); at + sizeof header <= size; at += sizeof header + header.size) {
        memcpy(&header, bytes + at, sizeof header);
        if (header.size > size - at - sizeof header) {
            return;
        }
        StoredHeader stored;
        unsigned char *body = bytes + at + sizeof header;
        if (holds_snapshot(header.kind) && header.size >= sizeof stored) {
            memcpy(&stored, body, sizeof stored);
            stored.body_size = header.size - sizeof stored;
            stored.checksum = tern_crc32(body + sizeof stored, header.size - sizeof stored);
            memcpy(body, &stored, sizeof stored);
        }
        header.checksum = chunk_checksum(bytes + at, header);
        memcpy(bytes + at, &header, sizeof header);
    }
}

static void discard(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level, (void)message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.write = discard});
    unsigned char *bytes = tern_alloc(size + 1);
    copy_item(bytes, data, size);
    seal(bytes, size);
    const TernEmbeddedFile table[] = {{"fuzz", bytes, size}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    TernApp *app = with_game(tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1}));
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_offer_feature(app, &INN, NULL);
    // Half of the files go unverified, so that a changed event does not end the run.
    tern_app_set_version(app, "engine", size % 2 ? "other" : tern_app_version(app, "engine"));
    TERN_ASSERT(tern_app_start(app), "%s", tern_error());
    if (tern_replay_play(app, files, "fuzz")) {
        const TernReplay *status = tern_resource(tern_app_world(app), TernReplay);
        while (status->state == TERN_REPLAY_PLAYING && status->position < 100 && tern_app_step(app)) {
        }
        tern_replay_seek(app, status->length / 2);
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz: ", 6) == 0, "the error names no file: %s", tern_error());
    }
    tern_app_destroy(app);
    tern_files_destroy(files);
    tern_free(bytes);
    return 0;
}
