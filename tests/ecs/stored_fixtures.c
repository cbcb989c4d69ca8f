#include "stored_fixtures.h"

#include <inttypes.h>
#include <stdlib.h>
#include <tern/io.h>

static Stored keep_seed(Stored stored)
{
    const char *folder = getenv("TERN_FUZZ_SEEDS");
    if (folder && stored.size < 16384) {
        char *path = tern_text_format("%s/%016" PRIx64, folder, tern_hash_bytes(stored.bytes, stored.size, 0));
        assert_true(tern_file_write(path, stored.bytes + HEADER_SIZE, stored.size - HEADER_SIZE));
        tern_free(path);
    }
    return stored;
}

Stored store_world(const TernWorld *world)
{
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    Stored stored = {0};
    stored.bytes = tern_snapshot_encode(snapshot, &stored.size);
    assert_non_null(stored.bytes);
    tern_snapshot_destroy(snapshot);
    return keep_seed(stored);
}

bool load_world(TernWorld *world, Stored stored)
{
    TernSnapshot *snapshot = tern_snapshot_create();
    const bool decoded = tern_snapshot_decode(snapshot, "slot.save", stored.bytes, stored.size);
    if (decoded) {
        tern_snapshot_restore(snapshot, world);
    }
    tern_snapshot_destroy(snapshot);
    return decoded;
}

// The checksum is worked out bit by bit, as its definition goes.
void seal(Stored stored)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = HEADER_SIZE; i < stored.size; i++) {
        crc ^= stored.bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
        }
    }
    for (int i = 0; i < 4; i++) {
        stored.bytes[12 + i] = (unsigned char)(~crc >> 8 * i);
        stored.bytes[16 + i] = (unsigned char)((stored.size - HEADER_SIZE) >> 8 * i);
    }
}

Stored assemble(const char *words)
{
    Stored stored = {tern_alloc(HEADER_SIZE + strlen(words) + 1), HEADER_SIZE};
    memcpy(stored.bytes, "TERNSNAP\1", sizeof "TERNSNAP\1");
    for (size_t length; (length = strcspn(words += strspn(words, " "), " ")); words += length) {
        if (words[0] == '#') {
            for (size_t i = 1; i < length; i += 2) {
                stored.bytes[stored.size++] = (unsigned char)strtoul((char[]){words[i], words[i + 1], 0}, NULL, 16);
            }
        } else if (words[0] >= '0' && words[0] <= '9') {
            uint64_t number = strtoull(words, NULL, 10);
            for (; number > 127; number /= 128) {
                stored.bytes[stored.size++] = (unsigned char)(number % 128 + 128);
            }
            stored.bytes[stored.size++] = (unsigned char)number;
        } else {
            stored.bytes[stored.size++] = (unsigned char)length;
            memcpy(stored.bytes + stored.size, words, length);
            stored.size += length;
        }
    }
    seal(stored);
    return keep_seed(stored);
}
