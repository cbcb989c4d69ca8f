#include "textures.h"

#include "../packs/match.h"

#include <string.h>

enum {
    FIRST_SCENERY = 191, // Sprite sequences of this type and on are fires and the like, which play by themselves.
    PACK_LEVELS = 5,     // A pack's images are larger, and need one more mip level than the atlas's default.
};

struct TombTexturePlan {
    TernArena arena;
    const TernFiles *files;
    TombTiles tiles;
    uint32_t matched;
    TERN_ARRAY(TernAtlasSource) sources;
    TERN_ARRAY(TernAtlasRect) rects; // One for each tile, and then one for each of the pack's images.
    TernMap source_by_page;
    TernNameMap rect_by_picture;
};

TernColor8 tomb_palette_color(const TombLevelData *data, uint8_t index)
{
    const uint8_t *color = data->palette[index];
    return (TernColor8){(uint8_t)(color[0] << 2), (uint8_t)(color[1] << 2), (uint8_t)(color[2] << 2), 255};
}

static TernAtlasRect rect_of(const TombTile *tile, uint32_t source)
{
    TernVec2 low, high;
    tomb_tile_bounds(tile, &low, &high);
    const uint32_t x = (uint32_t)low.x, y = (uint32_t)low.y;
    return (TernAtlasRect){source,
                           x,
                           y,
                           (uint32_t)tern_clamp(tern_ceil(high.x), (float)x + 1, TOMB_PAGE_SIZE) - x,
                           (uint32_t)tern_clamp(tern_ceil(high.y), (float)y + 1, TOMB_PAGE_SIZE) - y,
                           TERN_ATLAS_EDGE_CLAMP};
}

// Each page in use becomes an image, or two: palette entry 0 is black in one and a hole in the other.
static uint32_t source_of(TombTexturePlan *plan, const TombLevelData *data, const TombTile *tile)
{
    const uint64_t key = 2 * (uint64_t)tile->page + tile->holes;
    uint64_t index = plan->sources.count;
    if (!tern_map_get(&plan->source_by_page, key, &index)) {
        TernColor8 colors[256] = {{0, 0, 0, tile->holes ? 0 : 255}};
        for (int i = 1; i < 256; i++) {
            colors[i] = tomb_palette_color(data, (uint8_t)i);
        }
        TernImageData *image = TERN_ARENA_NEW(&plan->arena, TernImageData, 1);
        *image = (TernImageData){TOMB_PAGE_SIZE, TOMB_PAGE_SIZE,
                                 TERN_ARENA_NEW(&plan->arena, TernColor8, sizeof(TombPage)), NULL};
        for (size_t i = 0; i < sizeof(TombPage); i++) {
            image->pixels[i] = colors[data->pages.items[tile->page].texels[i / TOMB_PAGE_SIZE][i % TOMB_PAGE_SIZE]];
        }
        tern_map_set(&plan->source_by_page, key, index);
        tern_array_push(&plan->sources, (TernAtlasSource){.image = image});
    }
    return (uint32_t)index;
}

TombTexturePlan *tomb_texture_plan_create(const TombLevelData *data, const TombPack *pack)
{
    TombTexturePlan *plan = TERN_NEW(TombTexturePlan);
    plan->files = pack ? pack->files : NULL;
    plan->tiles = tomb_tiles_of(data);
    plan->matched = pack ? tomb_tiles_match(&plan->tiles, data, pack) : 0;
    for (size_t i = 0; i < plan->tiles.count; i++) {
        const TombTile *tile = &plan->tiles.items[i];
        tern_array_push(&plan->rects, rect_of(tile, source_of(plan, data, tile)));
    }
    for (size_t i = 0; i < plan->tiles.count; i++) {
        const char *picture = plan->tiles.items[i].picture;
        if (picture && !tern_name_map_get(&plan->rect_by_picture, picture, NULL)) {
            tern_name_map_set(&plan->rect_by_picture, picture, plan->rects.count);
            tern_array_push(&plan->rects,
                            (TernAtlasRect){.source = (uint32_t)plan->sources.count, .edge = TERN_ATLAS_EDGE_CLAMP});
            tern_array_push(&plan->sources, (TernAtlasSource){.path = picture});
        }
    }
    return plan;
}

void tomb_texture_plan_destroy(TombTexturePlan *plan)
{
    if (plan) {
        tern_array_free(&plan->tiles);
        tern_array_free(&plan->sources);
        tern_array_free(&plan->rects);
        tern_map_free(&plan->source_by_page);
        tern_name_map_free(&plan->rect_by_picture);
        tern_arena_free(&plan->arena);
        tern_free(plan);
    }
}

// A tile whose image is damaged keeps its own texels.
static void place_corners(TombTextures *textures, const TombTexturePlan *plan, uint32_t entry)
{
    const TombTile *tile = &plan->tiles.items[entry];
    TernAtlasRect rect = plan->rects.items[entry];
    const TernAtlasPlace *place = &textures->atlas->places[entry];
    uint64_t index = 0;
    if (tile->picture && tern_name_map_get(&plan->rect_by_picture, tile->picture, &index) &&
        !textures->atlas->places[index].stand_in) {
        const TombPageRect outer = tile->outer;
        rect = (TernAtlasRect){.x = outer.x0,
                               .y = outer.y0,
                               .width = (uint32_t)(outer.x1 - outer.x0),
                               .height = (uint32_t)(outer.y1 - outer.y0)};
        place = &textures->atlas->places[index];
        textures->replaced++;
    }
    for (uint32_t i = 0; i < 4; i++) {
        const float u = tern_clamp((tile->corners[i].x - (float)rect.x) / (float)rect.width, 0, 1);
        const float v = tern_clamp((tile->corners[i].y - (float)rect.y) / (float)rect.height, 0, 1);
        textures->corners[4 * entry + i] = textures->table[4 * entry + i] =
            tern_vec4(tern_lerp(place->uv_min.x, place->uv_max.x, u), tern_lerp(place->uv_min.y, place->uv_max.y, v),
                      (float)place->page, 0);
    }
}

bool tomb_textures_make(TombTextures *textures, const TombTexturePlan *plan, bool compress, TernJobs *jobs)
{
    const uint32_t count = (uint32_t)plan->tiles.count, rows = 4 * count / TOMB_TABLE_WIDTH + 1;
    const size_t size = (size_t)rows * TOMB_TABLE_WIDTH * sizeof(TernVec4);
    *textures = (TombTextures){.count = count, .rows = rows, .corners = tern_alloc(size), .table = tern_alloc(size)};
    if (count == 0) {
        return true;
    }
    textures->atlas = tern_atlas_data_create(&(TernAtlasDataDesc){.files = plan->files,
                                                                  .sources = plan->sources.items,
                                                                  .source_count = (uint32_t)plan->sources.count,
                                                                  .rects = plan->rects.items,
                                                                  .rect_count = (uint32_t)plan->rects.count,
                                                                  .levels = plan->matched ? PACK_LEVELS : 0,
                                                                  .compress = compress && plan->matched,
                                                                  .jobs = jobs});
    for (uint32_t i = 0; textures->atlas && i < count; i++) {
        place_corners(textures, plan, i);
    }
    return textures->atlas != NULL;
}

bool tomb_textures_pack(TombTextures *textures, const TombLevelData *data)
{
    TombTexturePlan *plan = tomb_texture_plan_create(data, NULL);
    const bool made = tomb_textures_make(textures, plan, false, NULL);
    tomb_texture_plan_destroy(plan);
    tomb_textures_animate(textures, data, 0);
    return made;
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
