#include "atlas.h"

enum {
    MAX_SLOTS = 1 << 16 // Blanks take no room, so they need a limit of their own.
};

static bool find_room(Atlas *atlas, Slot *slot)
{
    // Like heights share a shelf.
    const int step = slot->height < 64 ? 4 : 16, height = (slot->height + step - 1) / step * step;
    Shelf *shelf = NULL;
    int top = 0;
    for (size_t i = 0; i < atlas->shelves.count; i++) {
        Shelf *other = &atlas->shelves.items[i];
        top = other->y + other->height;
        if (other->height == height && other->used + slot->width <= ATLAS_SIDE) {
            shelf = other;
        }
    }
    if (!shelf) {
        if (top + height > ATLAS_SIDE) {
            return false;
        }
        tern_array_push(&atlas->shelves, (Shelf){top, height, 0});
        shelf = &atlas->shelves.items[atlas->shelves.count - 1];
    }
    slot->x = shelf->used;
    slot->y = shelf->y;
    shelf->used += slot->width;
    return true;
}

static uint64_t key_of(const GlyphDesc *desc)
{
    const uint64_t looks =
        (uint64_t)(desc->size * 64) << 32 | (uint64_t)(desc->rim * 64) << 8 | (uint64_t)(desc->shift * 64);
    return tern_hash_combine(tern_hash_u64((uint64_t)desc->font->serial << 32 | desc->id), looks);
}

bool tern_glyph_atlas_get(Atlas *atlas, TernGfx *gfx, Fonts *fonts, const GlyphDesc *desc, Slot *slot)
{
    const uint64_t key = key_of(desc);
    uint64_t index = 0;
    if (tern_map_get(&atlas->by_key, key, &index)) {
        *slot = atlas->slots.items[index];
        return true;
    }
    const GlyphPicture picture = tern_glyph_picture(fonts, desc);
    *slot = (Slot){picture.left, picture.top, 0, 0, picture.width, picture.height};
    if (atlas->slots.count == MAX_SLOTS || (slot->width > 0 && !find_room(atlas, slot))) {
        return false;
    }
    if (!atlas->texture.generation) {
        atlas->texture = tern_texture_create(
            gfx,
            &(TernTextureDesc){.width = ATLAS_SIDE, .height = ATLAS_SIDE, .format = TERN_FORMAT_R8, .label = "glyphs"});
    }
    if (slot->width > 0) {
        const TernTextureRegion region = {.x = slot->x, .y = slot->y, .width = slot->width, .height = slot->height};
        tern_texture_write(gfx, atlas->texture, &region, picture.pixels, (size_t)slot->width * (size_t)slot->height);
    }
    tern_map_set(&atlas->by_key, key, atlas->slots.count);
    tern_array_push(&atlas->slots, *slot);
    return true;
}

void tern_glyph_atlas_clear(Atlas *atlas)
{
    atlas->shelves.count = atlas->slots.count = 0;
    tern_map_clear(&atlas->by_key);
}

void tern_glyph_atlas_free(Atlas *atlas, TernGfx *gfx)
{
    if (gfx) {
        tern_texture_destroy(gfx, atlas->texture);
    }
    tern_array_free(&atlas->shelves);
    tern_array_free(&atlas->slots);
    tern_map_free(&atlas->by_key);
    *atlas = (Atlas){0};
}
