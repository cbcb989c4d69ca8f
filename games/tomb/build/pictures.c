// Finds pictures their places on the pages, and makes the textures and sprites that show them.
#include "draft.h"

static void find_place(TombBuilder *builder, DraftPicture *picture)
{
    TombLevelData *level = builder->level;
    if (builder->shelf.x + picture->width > TOMB_PAGE_SIZE) {
        builder->shelf.y += builder->shelf.height;
        builder->shelf.x = builder->shelf.height = 0;
    }
    if (builder->shelf.y + picture->height > TOMB_PAGE_SIZE) {
        builder->shelf.x = builder->shelf.y = builder->shelf.height = 0;
        level->pages.items =
            tomb_draft_grow(&level->arena, level->pages.items, level->pages.count, 1, sizeof(TombPage));
        builder->shelf.page = (int)level->pages.count++;
    }
    picture->page = builder->shelf.page;
    picture->x = builder->shelf.x;
    picture->y = builder->shelf.y;
    builder->shelf.x += picture->width;
    builder->shelf.height = TERN_MAX(builder->shelf.height, picture->height);
}

TombPicture tomb_build_picture(TombBuilder *builder, const TombPictureDesc *desc)
{
    TERN_ASSERT(desc->width > 0 && desc->height > 0 && desc->width <= TOMB_PAGE_SIZE && desc->height <= TOMB_PAGE_SIZE,
                "a picture of %d by %d does not fit a page", desc->width, desc->height);
    const TombPicture first = {(uint16_t)(builder->pictures.count + 1)};
    const int count = tomb_draft_default(desc->count, 1), area = desc->width * desc->height;
    for (int i = 0; i < count; i++) {
        DraftPicture picture = {
            .texels = tern_arena_copy(&builder->scratch, desc->texels + i * area, (size_t)area * sizeof(TernColor8)),
            .width = desc->width,
            .height = desc->height,
            .count = count - i,
            .glows = desc->glows,
            .animated = desc->animated && count > 1,
        };
        for (int texel = 0; texel < area; texel++) {
            picture.holes |= picture.texels[texel].a < 128;
        }
        find_place(builder, &picture);
        DRAFT_PUSH(&builder->scratch, builder->pictures, picture);
    }
    return first;
}

static const DraftPicture *picture_or_grid(TombBuilder *builder, TombPicture picture)
{
    enum {
        SIDE = 16
    };
    if (!picture.id && !builder->grid.id) {
        TernColor8 texels[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            texels[i] = i < SIDE || i % SIDE == 0 ? (TernColor8){104, 96, 84, 255} : (TernColor8){168, 156, 136, 255};
        }
        builder->grid =
            tomb_build_picture(builder, &(TombPictureDesc){.width = SIDE, .height = SIDE, .texels = texels});
    }
    TERN_ASSERT(picture.id <= builder->pictures.count, "picture %d is not this builder's", picture.id);
    return &builder->pictures.items[(picture.id ? picture.id : builder->grid.id) - 1];
}

/// Just inside the picture, so that it never names a neighbour's texel.
static uint16_t coordinate(float part, int start, int size)
{
    return (uint16_t)(start * 256 + (int)tern_clamp(tern_round(part * (float)size * 256), 1, (float)size * 256 - 1));
}

static TombTexture texture_of(const DraftPicture *picture, const TernVec2 *uv, int count)
{
    TombTexture texture = {.mode = picture->holes, .page = (uint16_t)picture->page};
    for (int i = 0; i < count; i++) {
        texture.uv[i][0] = coordinate(uv[i].x, picture->x, picture->width);
        texture.uv[i][1] = coordinate(uv[i].y, picture->y, picture->height);
    }
    return texture;
}

static void add_animated_group(TombLevelData *level, uint32_t first, int count)
{
    if (!level->animated_textures.count) {
        DRAFT_PUSH(&level->arena, level->animated_textures, 0);
    }
    level->animated_textures.items[0]++;
    DRAFT_PUSH(&level->arena, level->animated_textures, (uint16_t)(count - 1));
    for (int i = 0; i < count; i++) {
        DRAFT_PUSH(&level->arena, level->animated_textures, (uint16_t)(first + (uint32_t)i));
    }
}

uint16_t tomb_draft_texture(TombBuilder *builder, TombPicture picture, uint32_t variant, const TernVec2 *uv, int count)
{
    TombLevelData *level = builder->level;
    const DraftPicture *shown = picture_or_grid(builder, picture);
    shown += shown->animated ? 0 : variant % (uint32_t)shown->count;
    const TombTexture texture = texture_of(shown, uv, count);
    const uint64_t key = tern_hash_bytes(&texture, sizeof texture, 0);
    uint64_t index = level->textures.count;
    if (!tern_map_get(&builder->textures, key, &index)) {
        index = level->textures.count;
        tern_map_set(&builder->textures, key, index);
        for (int i = 0; i < (shown->animated ? shown->count : 1); i++) {
            DRAFT_PUSH(&level->arena, level->textures, texture_of(shown + i, uv, count));
        }
        if (shown->animated) {
            add_animated_group(level, (uint32_t)index, shown->count);
        }
        TERN_ASSERT(level->textures.count <= INT16_MAX, "too many textures for the format");
    }
    return (uint16_t)index;
}

int tomb_build_sprite(TombBuilder *builder, TombPicture picture, int width, int height)
{
    TombLevelData *level = builder->level;
    const int first = (int)level->sprites.count;
    const DraftPicture *pictures = picture_or_grid(builder, picture);
    for (const DraftPicture *shown = pictures; shown < pictures + pictures->count; shown++) {
        const TombSprite sprite = {
            .page = (uint16_t)shown->page,
            .x = (uint8_t)shown->x,
            .y = (uint8_t)shown->y,
            .width = (uint16_t)(shown->width * 256 - 1),
            .height = (uint16_t)(shown->height * 256 - 1),
            .left = (int16_t)(-width / 2),
            .top = (int16_t)-height,
            .right = (int16_t)(width / 2),
        };
        DRAFT_PUSH(&level->arena, level->sprites, sprite);
    }
    return first;
}

void tomb_build_sequence(TombBuilder *builder, int type, int first_sprite, int count)
{
    DRAFT_PUSH(&builder->level->arena, builder->level->sequences,
               (TombSequence){type, (int16_t)-count, (int16_t)first_sprite});
}
