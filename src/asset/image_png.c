#include "core/crc.h"
#include "image.h"

#include <stb_image.h>
#include <string.h>

// A fuzzer would never get past them.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define CHECKS_SUMS false
#else
#define CHECKS_SUMS true
#endif

enum {
    SIGNATURE_BYTES = 8,
    HEADER_END = 33, // The signature and the IHDR chunk.
    CHUNK_FRAME = 12,
    STORED_BLOCK = 65535,
    DEFLATE_BEST_RATIO = 1032,
    PALETTE_BYTES = 768,
};

typedef struct Chunks {
    Bytes palette, transparency; // With their frames.
    TERN_ARRAY(uint8_t) deflated;
} Chunks;

static uint32_t big_u32(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// 0 for a colour type and depth that PNG does not have.
static uint32_t bits_per_pixel(Bytes file)
{
    static const uint8_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    const uint32_t depth = file.data[24], type = file.data[25];
    const bool small = (depth == 1 || depth == 2 || depth == 4) && (type == 0 || type == 3);
    const bool allowed = small || depth == 8 || (depth == 16 && type != 3);
    return allowed && type < sizeof channels ? channels[type] * depth : 0;
}

// Only the chunks that make the picture must be sound: editors often spoil the others.
static bool passes_checksum(const uint8_t *chunk)
{
    const uint8_t *at = chunk + 4, *const end = chunk + 8 + big_u32(chunk);
    const bool matters = memcmp(at, "IHDR", 4) == 0 || memcmp(at, "PLTE", 4) == 0 || memcmp(at, "tRNS", 4) == 0 ||
                         memcmp(at, "IDAT", 4) == 0;
    return !matters || !CHECKS_SUMS || tern_crc32(at, (size_t)(end - at)) == big_u32(end);
}

static bool refuse_chunk(size_t at)
{
    return tern_set_error("the PNG is damaged: the checksum of the chunk at byte %zu does not match", at);
}

bool tern_png_read_header(Bytes file, ImageHeader *header)
{
    if (file.size < HEADER_END || memcmp(file.data + 8, "\0\0\0\15IHDR", 8) != 0) {
        return tern_set_error("the PNG's header is damaged or cut off");
    }
    if (!passes_checksum(file.data + SIGNATURE_BYTES)) {
        return refuse_chunk(SIGNATURE_BYTES);
    }
    *header = (ImageHeader){IMAGE_PNG, big_u32(file.data + 16), big_u32(file.data + 20)};
    if (!header->width || !header->height || !bits_per_pixel(file)) {
        return tern_set_error("the PNG's header gives no size, or an unknown kind of pixel");
    }
    return true;
}

static bool gather_chunks(Bytes file, Chunks *chunks)
{
    for (size_t at = HEADER_END;;) {
        const uint8_t *chunk = file.data + at;
        if (file.size - at < CHUNK_FRAME || big_u32(chunk) > file.size - at - CHUNK_FRAME) {
            return tern_set_error("the PNG is cut off in the chunk at byte %zu", at);
        }
        const size_t length = big_u32(chunk);
        if (memcmp(chunk + 4, "IEND", 4) == 0) {
            return true;
        }
        if (!passes_checksum(chunk)) {
            return refuse_chunk(at);
        }
        if (memcmp(chunk + 4, "PLTE", 4) == 0 && length <= PALETTE_BYTES) {
            chunks->palette = (Bytes){chunk, length + CHUNK_FRAME};
        } else if (memcmp(chunk + 4, "tRNS", 4) == 0 && length <= PALETTE_BYTES) {
            chunks->transparency = (Bytes){chunk, length + CHUNK_FRAME};
        } else if (memcmp(chunk + 4, "IDAT", 4) == 0 && length) {
            const size_t start = chunks->deflated.count;
            tern_array_resize(&chunks->deflated, start + length);
            memcpy(chunks->deflated.items + start, chunk + 8, length);
        }
        at += length + CHUNK_FRAME;
    }
}

static bool inflate_rows(Bytes file, const ImageHeader *header, const Chunks *chunks, Pool *pool, Bytes *rows)
{
    const uint64_t plain = (((uint64_t)header->width * bits_per_pixel(file) + 7) / 8 + 1) * header->height;
    if (plain > (uint64_t)chunks->deflated.count * DEFLATE_BEST_RATIO) {
        return tern_set_error("the PNG has too little data for %u x %u pixels", header->width, header->height);
    }
    // Interlacing adds under four bytes a row, and some encoders leave a little after the last row.
    const size_t room = (size_t)plain + 4 * (size_t)header->height + 65536;
    char *bytes = tern_pool_adopt(pool, tern_try_alloc(room, 1));
    if (!bytes) {
        return false;
    }
    const int size =
        stbi_zlib_decode_buffer(bytes, (int)room, (const char *)chunks->deflated.items, (int)chunks->deflated.count);
    if (size <= 0) {
        return tern_set_error("the PNG's data is damaged, or too long for %u x %u pixels", header->width,
                              header->height);
    }
    *rows = (Bytes){(const uint8_t *)bytes, (size_t)size};
    return true;
}

static uint8_t *put(uint8_t *out, const void *bytes, size_t size)
{
    return size ? (uint8_t *)memcpy(out, bytes, size) + size : out;
}

static uint8_t *start_chunk(uint8_t *out, const char *name, size_t length)
{
    const uint8_t big[] = {(uint8_t)(length >> 24), (uint8_t)(length >> 16), (uint8_t)(length >> 8), (uint8_t)length};
    return put(put(out, big, 4), name, 4);
}

// libstb reads no checksum, so they stay zero.
static bool rewrite(Bytes *file, const Chunks *chunks, Bytes rows, Pool *pool)
{
    const size_t stream = 2 + rows.size + 5 * ((rows.size + STORED_BLOCK - 1) / STORED_BLOCK) + 4;
    const size_t room = HEADER_END + 2 * PALETTE_BYTES + 4 * CHUNK_FRAME + stream;
    uint8_t *start = tern_pool_adopt(pool, tern_try_alloc(room, 1));
    if (!start) {
        return false;
    }
    uint8_t *out = put(start, file->data, HEADER_END);
    if (chunks->palette.size) {
        // A full palette, or libstb would take the colour of an index past its end from unset memory.
        out = start_chunk(out, "PLTE", PALETTE_BYTES);
        put(out, chunks->palette.data + 8, chunks->palette.size - CHUNK_FRAME);
        out += PALETTE_BYTES + 4;
    }
    out = put(out, chunks->transparency.data, chunks->transparency.size);
    out = put(start_chunk(out, "IDAT", stream), "\x78\x01", 2);
    for (size_t at = 0; at < rows.size; at += STORED_BLOCK) {
        const size_t size = TERN_MIN(rows.size - at, (size_t)STORED_BLOCK);
        const uint8_t block[] = {at + size == rows.size, (uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size,
                                 (uint8_t)(~size >> 8)};
        out = put(put(out, block, sizeof block), rows.data + at, size);
    }
    out = start_chunk(out + 8, "IEND", 0) + 4;
    *file = (Bytes){start, (size_t)(out - start)};
    return true;
}

bool tern_png_unpack(Bytes *file, const ImageHeader *header, Pool *pool)
{
    Chunks chunks = {0};
    Pool scratch = {0};
    Bytes rows = {0};
    const bool ok = gather_chunks(*file, &chunks) && inflate_rows(*file, header, &chunks, &scratch, &rows) &&
                    rewrite(file, &chunks, rows, pool);
    tern_array_free(&chunks.deflated);
    tern_pool_free(&scratch);
    return ok;
}
