#include "textures.h"

#include <string.h>

enum {
    FIRST_SCENERY = 191 // Sprite sequences of this type and on are fires and the like, which play by themselves.
};

typedef struct Patch {
    uint32_t page;
    bool holes;
    TernVec2 corners[4]; // In texels.
} Patch;

TernColor8 tomb_palette_color(const TombLevelData *data, uint8_t index)
{
    const uint8_t *color = data->palette[index];
    return (TernColor8){(uint8_t)(color[0] << 2), (uint8_t)(color[1] << 2), (uint8_t)(color[2] << 2), 255};
}

static void mark_faces(const TombFaces *faces, const TombLevelData *data, TernBitset *set)
{
    for (uint32_t i = 0; i < faces->count; i++) {
        tern_bitset_set(set, TERN_MIN(faces->items[i].texture & 0x7fffu, data->textures.count));
    }
}

// Those whose fourth corner means something.
static TernBitset find_quads(const TombLevelData *data)
{
    TernBitset quads = {0};
    for (uint32_t i = 0; i < data->rooms.count; i++) {
        mark_faces(&data->rooms.items[i].quads, data, &quads);
    }
    for (uint32_t i = 0; i < data->meshes.count; i++) {
        mark_faces(&data->meshes.items[i].quads, data, &quads);
    }
    return quads;
}

static Patch patch_of(const TombLevelData *data, uint32_t entry, const TernBitset *quads)
{
    if (entry >= data->textures.count) {
        const TombSprite *sprite = &data->sprites.items[entry - data->textures.count];
        const float left = sprite->x, right = left + (float)(sprite->width >> 8) + 1;
        const float top = sprite->y, bottom = top + (float)(sprite->height >> 8) + 1;
        return (Patch){sprite->page, true, {{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
    }
    const TombTexture *texture = &data->textures.items[entry];
    const bool triangle = !tern_bitset_has(quads, entry) && texture->uv[3][0] == 0 && texture->uv[3][1] == 0;
    Patch patch = {.page = texture->page & 0x7fffu, .holes = texture->mode != 0};
    for (int i = 0; i < 4; i++) {
        const uint16_t *uv = texture->uv[i == 3 && triangle ? 0 : i];
        patch.corners[i] = tern_vec2((float)uv[0] / 256, (float)uv[1] / 256);
    }
    return patch;
}

static TernAtlasRect rect_of(const Patch *patch, uint32_t source)
{
    TernVec2 low = patch->corners[0], high = low;
    for (int i = 1; i < 4; i++) {
        low = tern_vec2_min(low, patch->corners[i]);
        high = tern_vec2_max(high, patch->corners[i]);
    }
    const uint32_t x = (uint32_t)low.x, y = (uint32_t)low.y;
    return (TernAtlasRect){source,
                           x,
                           y,
                           (uint32_t)tern_clamp(tern_ceil(high.x), (float)x + 1, TOMB_PAGE_SIZE) - x,
                           (uint32_t)tern_clamp(tern_ceil(high.y), (float)y + 1, TOMB_PAGE_SIZE) - y,
                           TERN_ATLAS_EDGE_CLAMP};
}

// Each page in use becomes an image, or two: palette entry 0 is black in one and a hole in the other.
typedef struct Sources {
    TernArena arena;
    TernMap by_page;
    TERN_ARRAY(TernAtlasSource) list;
} Sources;

static uint32_t source_of(Sources *sources, const TombLevelData *data, const Patch *patch)
{
    const uint32_t page = patch->page < data->pages.count ? patch->page : 0;
    uint64_t index = sources->list.count;
    if (!tern_map_get(&sources->by_page, 2 * (uint64_t)page + patch->holes, &index)) {
        TernColor8 colors[256] = {{0, 0, 0, patch->holes ? 0 : 255}};
        for (int i = 1; i < 256; i++) {
            colors[i] = tomb_palette_color(data, (uint8_t)i);
        }
        TernImageData *image = TERN_ARENA_NEW(&sources->arena, TernImageData, 1);
        *image = (TernImageData){TOMB_PAGE_SIZE, TOMB_PAGE_SIZE,
                                 TERN_ARENA_NEW(&sources->arena, TernColor8, sizeof(TombPage)), NULL};
        for (size_t i = 0; i < sizeof(TombPage); i++) {
            image->pixels[i] = colors[data->pages.items[page].texels[i / TOMB_PAGE_SIZE][i % TOMB_PAGE_SIZE]];
        }
        tern_map_set(&sources->by_page, 2 * (uint64_t)page + patch->holes, index);
        tern_array_push(&sources->list, (TernAtlasSource){.image = image});
    }
    return (uint32_t)index;
}

static void place_corners(TombTextures *textures, uint32_t entry, const Patch *patch, const TernAtlasRect *rect)
{
    const TernAtlasPlace *place = &textures->atlas->places[entry];
    for (uint32_t i = 0; i < 4; i++) {
        const float u = tern_min((patch->corners[i].x - (float)rect->x) / (float)rect->width, 1);
        const float v = tern_min((patch->corners[i].y - (float)rect->y) / (float)rect->height, 1);
        textures->corners[4 * entry + i] =
            tern_vec4(tern_lerp(place->uv_min.x, place->uv_max.x, u), tern_lerp(place->uv_min.y, place->uv_max.y, v),
                      (float)place->page, 0);
    }
}

bool tomb_textures_pack(TombTextures *textures, const TombLevelData *data)
{
    const uint32_t count = data->pages.count ? data->textures.count + data->sprites.count : 0;
    const uint32_t rows = 4 * count / TOMB_TABLE_WIDTH + 1;
    const size_t size = (size_t)rows * TOMB_TABLE_WIDTH * sizeof(TernVec4);
    *textures = (TombTextures){.count = count, .rows = rows, .corners = tern_alloc(size), .table = tern_alloc(size)};
    if (count == 0) {
        return true;
    }
    Sources sources = {0};
    TernBitset quads = find_quads(data);
    Patch *patches = TERN_ARENA_NEW(&sources.arena, Patch, count);
    TernAtlasRect *rects = TERN_ARENA_NEW(&sources.arena, TernAtlasRect, count);
    for (uint32_t i = 0; i < count; i++) {
        patches[i] = patch_of(data, i, &quads);
        rects[i] = rect_of(&patches[i], source_of(&sources, data, &patches[i]));
    }
    textures->atlas = tern_atlas_data_create(&(TernAtlasDataDesc){.sources = sources.list.items,
                                                                  .source_count = (uint32_t)sources.list.count,
                                                                  .rects = rects,
                                                                  .rect_count = count});
    for (uint32_t i = 0; textures->atlas && i < count; i++) {
        place_corners(textures, i, &patches[i], &rects[i]);
    }
    tern_bitset_free(&quads);
    tern_map_free(&sources.by_page);
    tern_array_free(&sources.list);
    tern_arena_free(&sources.arena);
    tomb_textures_animate(textures, data, 0);
    return textures->atlas != NULL;
}

static void show_as(TombTextures *textures, uint32_t entry, uint32_t other)
{
    if (entry < textures->count && other < textures->count) {
        memcpy(&textures->table[4 * entry], &textures->corners[4 * other], 4 * sizeof(TernVec4));
        textures->animated = true;
    }
}

void tomb_textures_animate(TombTextures *textures, const TombLevelData *data, uint32_t step)
{
    memcpy(textures->table, textures->corners, 4 * (size_t)textures->count * sizeof(TernVec4));
    textures->step = step;
    const uint16_t *words = data->animated_textures.items;
    const uint32_t count = data->animated_textures.count;
    for (uint32_t group = 0, at = 1; at < count && group < words[0] && words[at] + 1u < count - at; group++) {
        const uint32_t length = words[at++] + 1u;
        for (uint32_t i = 0; i < length; i++) {
            show_as(textures, words[at + i], words[at + (i + step % length) % length]);
        }
        at += length;
    }
    for (uint32_t k = 0; k < data->sequences.count; k++) {
        const TombSequence *sequence = &data->sequences.items[k];
        const uint32_t first = data->textures.count + (uint16_t)sequence->first;
        const uint32_t length =
            sequence->type >= FIRST_SCENERY && sequence->negated_length < -1 ? (uint32_t)-sequence->negated_length : 0;
        for (uint32_t i = 0; i < length && first + i < textures->count; i++) {
            show_as(textures, first + i, first + (i + step % length) % length);
        }
    }
}

void tomb_textures_free(TombTextures *textures)
{
    tern_atlas_data_destroy(textures->atlas);
    tern_free(textures->corners);
    tern_free(textures->table);
    *textures = (TombTextures){0};
}
