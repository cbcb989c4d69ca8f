// An atlas's texels. Each piece of a cell goes from its source through every level straight into the pages, so
// threads share no byte, and an image is held only while its own cells are painted. The sums are whole numbers.
#include "atlas.h"

#include <stdatomic.h>
#include <string.h>

#include <stb_dxt.h>

enum {
    PIECE_SIDE = 64,
    LINEAR_ONE = 65535,
};

// Premultiplied linear light, added up over the texels of level 0 beneath it.
typedef struct Sum {
    uint32_t r, g, b, a;
} Sum;
_Static_assert((uint64_t)(LINEAR_ONE + 1) << 2 * (TERN_MAX_ATLAS_LEVELS - 1) <= UINT32_MAX, "sums must not overflow");

typedef struct Painter {
    const AtlasBuild *build;
    uint8_t *levels[TERN_MAX_ATLAS_LEVELS];
    uint32_t piece_side;
    atomic_bool translucent;
    uint16_t to_linear[256];
    uint8_t to_srgb[LINEAR_ONE + 1];
} Painter;

typedef struct Task {
    Painter *painter;
    const TernImageData *image; // Null for a stand-in.
    const AtlasCell *cells;
} Task;

// A part of a cell, in texels of level 0.
typedef struct Piece {
    uint32_t x, y, width, height;
    Sum *sums;
    TernColor8 *texels;
} Piece;

static void fill_tables(Painter *painter)
{
    uint32_t linear = 0;
    for (uint32_t code = 0; code < 256; code++) {
        painter->to_linear[code] = (uint16_t)(tern_srgb_to_linear((float)code / 255) * LINEAR_ONE + 0.5f);
        const float halfway_to_next = tern_srgb_to_linear(((float)code + 0.5f) / 255) * LINEAR_ONE;
        while (linear <= LINEAR_ONE && (code == 255 || (float)linear < halfway_to_next)) {
            painter->to_srgb[linear++] = (uint8_t)code;
        }
    }
}

// The texel of a rectangle's `size` that stands at `at` of its cell.
static uint32_t bleed(uint32_t at, uint32_t border, uint32_t size, TernAtlasEdge edge)
{
    if (at - border < size) {
        return at - border;
    }
    if (edge == TERN_ATLAS_EDGE_REPEAT) {
        return (at + size - border % size) % size;
    }
    return at < border ? 0 : size - 1;
}

static void gather(const Task *task, const Piece *piece)
{
    const AtlasCell cell = *task->cells;
    const uint16_t *linear = task->painter->to_linear;
    uint32_t least_alpha = 255;
    Sum *out = piece->sums;
    for (uint32_t y = piece->y; y < piece->y + piece->height; y++) {
        const uint32_t from_y = cell.rect.y + bleed(y, cell.top, cell.rect.height, cell.rect.edge);
        const TernColor8 *row = task->image ? task->image->pixels + (size_t)from_y * task->image->width : NULL;
        for (uint32_t x = piece->x, end = x + piece->width; x < end; x++, out++) {
            const uint32_t from_x = cell.rect.x + bleed(x, cell.left, cell.rect.width, cell.rect.edge);
            const TernColor8 c = row ? row[from_x] : stand_in_texel(from_x, from_y);
            const uint32_t a = c.a;
            *out = (Sum){linear[c.r], linear[c.g], linear[c.b], a};
            if (a < 255) {
                *out = (Sum){(out->r * a + 127) / 255, (out->g * a + 127) / 255, (out->b * a + 127) / 255, a};
                least_alpha = TERN_MIN(least_alpha, a);
            }
        }
    }
    if (least_alpha < 255) {
        atomic_store(&task->painter->translucent, true);
    }
}

// Works in place; the sizes are the result's.
static void halve(Sum *sums, size_t width, size_t height)
{
    for (size_t y = 0; y < height; y++) {
        const Sum *a = sums + 4 * y * width, *b = a + 2 * width;
        for (size_t x = 0; x < width; x++, a += 2, b += 2) {
            sums[y * width + x] = (Sum){a[0].r + a[1].r + b[0].r + b[1].r, a[0].g + a[1].g + b[0].g + b[1].g,
                                        a[0].b + a[1].b + b[0].b + b[1].b, a[0].a + a[1].a + b[0].a + b[1].a};
        }
    }
}

static void encode(const uint8_t *to_srgb, const Sum *sums, size_t count, uint32_t level, TernColor8 *texels)
{
    const uint32_t shift = 2 * level, half = (1u << shift) / 2;
    for (size_t i = 0; i < count; i++) {
        const Sum s = sums[i];
        texels[i] = (TernColor8){to_srgb[(s.r + half) >> shift], to_srgb[(s.g + half) >> shift],
                                 to_srgb[(s.b + half) >> shift], (uint8_t)((s.a + half) >> shift)};
    }
}

static void store(const Task *task, const Piece *piece, uint32_t level)
{
    const AtlasShape *shape = &task->painter->build->shape;
    const AtlasCell *cell = task->cells;
    const size_t width = piece->width >> level, height = piece->height >> level, pitch = shape->width >> level;
    const size_t left = (cell->x + piece->x) >> level;
    const size_t top = ((size_t)cell->page * shape->height + cell->y + piece->y) >> level;
    uint8_t *pixels = task->painter->levels[level];
    if (shape->format == TERN_ATLAS_DATA_RGBA8) {
        for (size_t y = 0; y < height; y++) {
            memcpy(pixels + ((top + y) * pitch + left) * sizeof(TernColor8), piece->texels + y * width,
                   width * sizeof(TernColor8));
        }
        return;
    }
    for (size_t y = 0; y < height; y += BLOCK_SIDE) {
        uint8_t *out = pixels + ((top + y) / BLOCK_SIDE * pitch + left) / BLOCK_SIDE * BC3_BLOCK_BYTES;
        for (size_t x = 0; x < width; x += BLOCK_SIDE, out += BC3_BLOCK_BYTES) {
            TernColor8 block[BLOCK_SIDE][BLOCK_SIDE];
            for (size_t row = 0; row < BLOCK_SIDE; row++) {
                memcpy(block[row], piece->texels + (y + row) * width + x, sizeof block[row]);
            }
            stb_compress_dxt_block(out, (const uint8_t *)block, 1, STB_DXT_HIGHQUAL);
        }
    }
}

static void paint_band(void *user, TernSlice rows)
{
    const Task *task = user;
    const Painter *painter = task->painter;
    const uint32_t cell_width = task->cells->width;
    Piece piece = {.y = (uint32_t)rows.begin, .height = (uint32_t)(rows.end - rows.begin)};
    const size_t room = (size_t)TERN_MIN(cell_width, painter->piece_side) * piece.height;
    piece.sums = tern_alloc(room * sizeof *piece.sums);
    piece.texels = tern_alloc(room * sizeof *piece.texels);
    for (; piece.x < cell_width; piece.x += piece.width) {
        piece.width = TERN_MIN(cell_width - piece.x, painter->piece_side);
        gather(task, &piece);
        for (uint32_t level = 0; level < painter->build->shape.level_count; level++) {
            const size_t width = piece.width >> level, height = piece.height >> level;
            if (level) {
                halve(piece.sums, width, height);
            }
            encode(painter->to_srgb, piece.sums, width * height, level, piece.texels);
            store(task, &piece, level);
        }
    }
    tern_free(piece.texels);
    tern_free(piece.sums);
}

static void paint_cell(void *user, TernSlice slice)
{
    Task task = *(const Task *)user;
    task.cells += slice.index;
    tern_jobs_for(task.painter->build->desc.jobs, task.cells->height, task.painter->piece_side, paint_band, &task);
}

static void paint_source(void *user, TernSlice slice)
{
    Painter *painter = user;
    const AtlasBuild *build = painter->build;
    const AtlasInput *input = &build->inputs[slice.index];
    if (!input->cell_count) {
        return;
    }
    const TernImageData *given = build->desc.sources[slice.index].image;
    TernImageData *decoded = given || input->fault ? NULL : tern_atlas_decode_source(build, (uint32_t)slice.index);
    Task task = {painter, given ? given : decoded, build->cells.items + input->first_cell};
    tern_jobs_for(build->desc.jobs, input->cell_count, 1, paint_cell, &task);
    tern_image_data_destroy(decoded);
}

// The colour half of a BC3 block from libstb is a BC1 block with no transparent texel.
static void drop_alpha(AtlasShape *shape, uint8_t *pixels)
{
    const size_t blocks = (size_t)(tern_atlas_level_offset(shape, shape->level_count) / BC3_BLOCK_BYTES);
    for (size_t i = 0; i < blocks; i++) {
        memcpy(pixels + i * BC1_BLOCK_BYTES, pixels + (i + 1) * BC3_BLOCK_BYTES - BC1_BLOCK_BYTES, BC1_BLOCK_BYTES);
    }
    shape->format = TERN_ATLAS_DATA_BC1;
}

void tern_atlas_paint(AtlasBuild *build, uint8_t *pixels)
{
    Painter *painter = TERN_NEW(Painter);
    painter->build = build;
    painter->piece_side = TERN_MAX(atlas_grid(&build->shape), (uint32_t)PIECE_SIDE);
    atomic_init(&painter->translucent, false);
    for (uint32_t level = 0; level < build->shape.level_count; level++) {
        painter->levels[level] = pixels + tern_atlas_level_offset(&build->shape, level);
    }
    fill_tables(painter);
    tern_jobs_for(build->desc.jobs, build->desc.source_count, 1, paint_source, painter);
    if (build->desc.compress && !atomic_load(&painter->translucent)) {
        drop_alpha(&build->shape, pixels);
    }
    tern_free(painter);
}
