// A frame lists the squares of four pixels that have changed, and then says for each tile of 8 by 8 where they go.
#include "film.h"

#include <string.h>

enum {
    HEADER_ROOM = 256,
    CATALOGUE_LINE_ROOM = 32,
    HAS_PICTURE = 0x00800004,
    HAS_FREE_CODEBOOK = 1 << 19,
};

typedef struct Stream {
    TERN_ARRAY(uint8_t) bytes;
    uint64_t pending; ///< Bits fill each byte from its lowest.
    int pending_count;
} Stream;

typedef struct Encoder {
    const TombFilmDesc *desc;
    Stream out;
    TernColor8 *pixels;
    uint64_t *shown; ///< Each square's 34 bits, tile by tile.
    uint16_t *masks; ///< The squares of each tile that change in this frame.
    TERN_ARRAY(uint64_t) changes;
} Encoder;

static void put(Stream *out, uint64_t value, int bits)
{
    out->pending |= value << out->pending_count;
    tern_array_reserve(&out->bytes, out->bytes.count + 8);
    for (out->pending_count += bits; out->pending_count >= 8; out->pending_count -= 8) {
        out->bytes.items[out->bytes.count++] = (uint8_t)out->pending;
        out->pending >>= 8;
    }
}

/// A mask, and the mean colours of the darker and the lighter pixels. Rounding them opposite ways dithers a gradient.
static uint64_t square_of(const TernColor8 *corner, int width)
{
    const TernColor8 four[] = {corner[0], corner[1], corner[width], corner[width + 1]};
    int lights[4], total = 0, least = INT32_MAX, most = 0;
    for (int i = 0; i < 4; i++) {
        lights[i] = four[i].r + 2 * four[i].g + four[i].b;
        total += lights[i];
        least = TERN_MIN(least, lights[i]);
        most = TERN_MAX(most, lights[i]);
    }
    int sums[2][4] = {{0}};
    uint64_t square = 0;
    for (int i = 0; i < 4; i++) {
        const int light = most - least < 32 ? i == 0 || i == 3 : 4 * lights[i] > total;
        square |= (uint64_t)light << i;
        sums[light][0] += four[i].r;
        sums[light][1] += four[i].g;
        sums[light][2] += four[i].b;
        sums[light][3]++;
    }
    for (int i = 0; i < 6; i++) {
        const int light = i / 3, level = (sums[light][i % 3] / sums[light][3] + 4 * light) >> 3;
        square |= (uint64_t)TERN_MIN(level, 31) << (4 + 15 * light + 10 - 5 * (i % 3));
    }
    return square;
}

static void find_changes(Encoder *encoder, int tiles, bool first)
{
    const int width = encoder->desc->width, across = width / 8;
    encoder->changes.count = 0;
    for (int tile = 0; tile < tiles; tile++) {
        encoder->masks[tile] = 0;
        for (int i = 0; i < 16; i++) {
            const int x = i % 4, y = i / 4;
            const uint64_t square =
                square_of(encoder->pixels + (tile / across * 8 + 2 * y) * width + tile % across * 8 + 2 * x, width);
            // A codebook cannot be empty, so the first square always counts.
            if (first || square != encoder->shown[16 * tile + i] || tile + i == 0) {
                encoder->shown[16 * tile + i] = square;
                encoder->masks[tile] |= (uint16_t)(1 << (y / 2 * 8 + x / 2 * 4 + y % 2 * 2 + x % 2));
                tern_array_push(&encoder->changes, square);
            }
        }
    }
}

static void put_frame(Encoder *encoder, int tiles)
{
    Stream *out = &encoder->out;
    const size_t start = out->bytes.count, count = encoder->changes.count;
    put(out, HAS_PICTURE | HAS_FREE_CODEBOOK, 32);
    put(out, 0, 32);
    put(out, count, 20);
    for (size_t i = 0; i < count; i++) {
        put(out, encoder->changes.items[i], 34);
    }
    int depth = 1;
    while ((count - 1) >> depth) {
        depth++;
    }
    uint64_t next = 0;
    for (int tile = 0; tile < tiles; tile++) {
        // No tiles are skipped, no square repeats, and a plain mask follows.
        put(out, 2 | (uint64_t)encoder->masks[tile] << 7, 23);
        for (int left = __builtin_popcount(encoder->masks[tile]); left > 0; left--) {
            put(out, next ? 0 : 3, next ? 1 : 2); // The first turns to the free codebook.
            put(out, next++, depth);
        }
    }
    put(out, 0, 40 - out->pending_count);
    const uint32_t size = (uint32_t)(out->bytes.count - start);
    memcpy(out->bytes.items + start + 4, &size, sizeof size);
}

void *tomb_encode_film(const TombFilmDesc *desc, size_t *size)
{
    TERN_ASSERT(desc->width % 8 == 0 && desc->height % 8 == 0 && desc->sample_rate % desc->frame_rate == 0,
                "the film does not fit the format");
    const int tiles = desc->width * desc->height / 64, samples = desc->sample_rate / desc->frame_rate;
    Encoder encoder = {.desc = desc,
                       .pixels = tern_alloc(64 * (size_t)tiles * sizeof *encoder.pixels),
                       .shown = tern_alloc(16 * (size_t)tiles * sizeof *encoder.shown),
                       .masks = tern_alloc((size_t)tiles * sizeof *encoder.masks)};
    TernText header = {0};
    tern_text_append(
        &header, "ARMovie\n%.64s\nMade by Tern\nTern\n124\n%d\n%d\n16\n%d.0\n1\n%d\n1\n16\n1\n%d\n0\n0\n%d\n0\n0\n0\n",
        desc->title, desc->width, desc->height, desc->frame_rate, desc->sample_rate, desc->frames - 1, HEADER_ROOM);
    tern_text_append(&header, "%*s", HEADER_ROOM - (int)header.count, "");
    for (int i = 0; i < HEADER_ROOM + CATALOGUE_LINE_ROOM * desc->frames; i++) {
        put(&encoder.out, 0, 8);
    }
    for (int frame = 0; frame < desc->frames; frame++) {
        const size_t start = encoder.out.bytes.count;
        desc->draw(desc->user, frame, encoder.pixels);
        find_changes(&encoder, tiles, frame == 0);
        put_frame(&encoder, tiles);
        tern_text_append(&header, "%zu,%zu;%d\n", start, encoder.out.bytes.count - start, 2 * samples);
        for (int i = 0; i < samples; i++) {
            put(&encoder.out, (uint16_t)(int16_t)(tern_clamp(desc->samples[frame * samples + i], -1, 1) * INT16_MAX),
                16);
        }
    }
    tern_text_append(&header, "\n");
    TERN_ASSERT(encoder.out.bytes.items && header.count <= HEADER_ROOM + CATALOGUE_LINE_ROOM * (size_t)desc->frames,
                "the catalogue is too long");
    memcpy(encoder.out.bytes.items, header.items, header.count);
    tern_array_free(&header);
    tern_array_free(&encoder.changes);
    tern_free(encoder.pixels);
    tern_free(encoder.shown);
    tern_free(encoder.masks);
    *size = encoder.out.bytes.count;
    return encoder.out.bytes.items;
}
