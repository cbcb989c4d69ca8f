#include "match.h"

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

static TombTile tile_of(const TombLevelData *data, uint32_t entry, const TernBitset *quads)
{
    if (entry >= data->textures.count) {
        const TombSprite *sprite = &data->sprites.items[entry - data->textures.count];
        const float left = sprite->x, right = left + (float)(sprite->width >> 8) + 1;
        const float top = sprite->y, bottom = top + (float)(sprite->height >> 8) + 1;
        return (TombTile){.page = sprite->page,
                          .holes = true,
                          .corners = {{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
    }
    const TombTexture *texture = &data->textures.items[entry];
    const bool triangle = !tern_bitset_has(quads, entry) && texture->uv[3][0] == 0 && texture->uv[3][1] == 0;
    TombTile tile = {.page = texture->page & 0x7fffu, .holes = texture->mode != 0};
    for (int i = 0; i < 4; i++) {
        const uint16_t *uv = texture->uv[i == 3 && triangle ? 0 : i];
        tile.corners[i] = tern_vec2((float)uv[0] / 256, (float)uv[1] / 256);
    }
    return tile;
}

TombTiles tomb_tiles_of(const TombLevelData *data)
{
    TombTiles tiles = {0};
    TernBitset quads = find_quads(data);
    for (uint32_t i = 0; data->pages.count && i < data->textures.count + data->sprites.count; i++) {
        TombTile tile = tile_of(data, i, &quads);
        tile.page = tile.page < data->pages.count ? tile.page : 0;
        tern_array_push(&tiles, tile);
    }
    tern_bitset_free(&quads);
    return tiles;
}

void tomb_tile_bounds(const TombTile *tile, TernVec2 *low, TernVec2 *high)
{
    *low = *high = tile->corners[0];
    for (int i = 1; i < 4; i++) {
        *low = tern_vec2_min(*low, tile->corners[i]);
        *high = tern_vec2_max(*high, tile->corners[i]);
    }
}

static TombPageRect nearest_rect(const TombTile *tile)
{
    TernVec2 low, high;
    tomb_tile_bounds(tile, &low, &high);
    return (TombPageRect){(uint16_t)(low.x + 0.5f), (uint16_t)(high.x + 0.5f), (uint16_t)(low.y + 0.5f),
                          (uint16_t)(high.y + 0.5f)};
}

static int32_t area_of(TombPageRect rect)
{
    return (rect.x1 - rect.x0) * (rect.y1 - rect.y0);
}

static bool holds(const TombTile *outer, const TombTile *inner)
{
    const TombPageRect a = outer->outer, b = inner->outer;
    return outer->page == inner->page && outer->holes == inner->holes && a.x0 <= b.x0 && b.x1 <= a.x1 && a.y0 <= b.y0 &&
           b.y1 <= a.y1;
}

// The tiles for whose very bounds there is an image, without repeats.
static TombTiles match_exactly(TombTiles *tiles, const TombLevelData *data, const TombPack *pack)
{
    TombTiles exact = {0};
    TernMap seen = {0};
    TombPageId *ids = tern_alloc(data->pages.count * sizeof *ids);
    for (size_t i = 0; i < tiles->count; i++) {
        TombTile *tile = &tiles->items[i];
        if (!ids[tile->page].text[0]) {
            ids[tile->page] = tomb_page_id(data->pages.items[tile->page].texels);
        }
        tile->outer = nearest_rect(tile);
        tile->picture = area_of(tile->outer) ? tomb_pack_picture(pack, &ids[tile->page], tile->outer) : NULL;
        const uint64_t key = tern_hash_bytes(&tile->outer, sizeof tile->outer, 2 * (uint64_t)tile->page + tile->holes);
        if (tile->picture && !tern_map_get(&seen, key, NULL)) {
            tern_map_set(&seen, key, 0);
            tern_array_push(&exact, *tile);
        }
    }
    tern_free(ids);
    tern_map_free(&seen);
    return exact;
}

uint32_t tomb_tiles_match(TombTiles *tiles, const TombLevelData *data, const TombPack *pack)
{
    TombTiles exact = match_exactly(tiles, data, pack);
    uint32_t matched = 0;
    for (size_t i = 0; i < tiles->count; i++) {
        TombTile *tile = &tiles->items[i];
        const TombTile *best = NULL;
        for (size_t k = 0; !tile->picture && k < exact.count; k++) {
            const TombTile *other = &exact.items[k];
            best = holds(other, tile) && (!best || area_of(other->outer) < area_of(best->outer)) ? other : best;
        }
        if (best) {
            tile->picture = best->picture;
            tile->outer = best->outer;
        }
        matched += tile->picture != NULL;
    }
    tern_array_free(&exact);
    return matched;
}
