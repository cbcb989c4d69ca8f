#include "sheets.h"

#include "../temple/patterns.h"
#include "../view/space.h"
#include "../view/textures.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    OWN_SIDE = 64,
    SPRITE_SIDE = 160,
    MOST_FRAMES = 16,
    SPRITE_TYPES = TOMB_SPRITE_FLAME - TOMB_SPRITE_EXPLOSION + 1,
};

TERN_RESOURCE(TombSheets, presentation, (TombSheet, own, TOMB_ART_COUNT), (TombSheet, sprites, SPRITE_TYPES),
              (uint64_t, sprite_levels, SPRITE_TYPES)); ///< The hash of the level that each is from.

// Each painter takes a point from -1 to 1 with y up and an age from 0 to 1, and gives a lightness and an alpha.
typedef TernVec2 Painter(TernVec2 at, float age);

static float noise(TernVec2 at, float rise, int across, int seed)
{
    return tomb_clouds(tern_vec2(0.5f + at.x / 2, 2.5f + at.y / 2 - rise), across, 3, seed);
}

static TernVec2 paint_dot(TernVec2 at, float age)
{
    (void)age;
    const float inside = tern_max(1 - tern_vec2_dot(at, at), 0);
    return tern_vec2(1, inside * inside * inside);
}

static TernVec2 paint_smoke(TernVec2 at, float age)
{
    const float radius = tern_vec2_length(at), lumps = noise(at, 0, 4, 3);
    const float density = 1 - radius + 1.1f * (lumps - 0.5f) - 0.25f * age;
    const float relief = lumps - noise(tern_vec2(at.x, at.y + 0.14f), 0, 4, 3);
    return tern_vec2(0.8f + 1.1f * relief, tern_smoothstep(0.05f, 0.65f, density) * tern_smoothstep(1, 0.75f, radius));
}

static TernVec2 paint_tongue(TernVec2 at, float age)
{
    const float height = (at.y + 1) / 2, x = at.x + 0.9f * height * (noise(at, 0.5f * age, 3, 5) - 0.5f);
    const float width = 1.25f * tern_sqrt(tern_max(height - 0.03f, 0)) * (1 - height) + 1e-3f;
    const float heat = 1 - tern_abs(x) / width - height * noise(at, age, 5, 8) * (0.5f + age);
    return tern_vec2(0.7f + 0.3f * tern_smoothstep(0.2f, 0.8f, heat), tern_smoothstep(0, 0.55f, heat));
}

static TernVec2 paint_star(TernVec2 at, float age)
{
    const float rays = 1 - tern_sqrt(tern_abs(at.x)) - tern_sqrt(tern_abs(at.y));
    return tern_vec2(1, tern_smoothstep(-0.08f, 0.5f, rays) + 0.15f * paint_dot(tern_vec2_scale(at, 1.3f), age).y);
}

static TernVec2 paint_bubble(TernVec2 at, float age)
{
    const float radius = tern_vec2_length(at);
    const float glint = paint_dot(tern_vec2(3 * (at.x + 0.35f), 3 * (at.y - 0.38f)), age).y;
    return tern_vec2(1, (0.1f + 0.8f * tern_smoothstep(0.55f, 0.9f, radius)) * tern_smoothstep(0.98f, 0.88f, radius) +
                            glint);
}

static TernVec2 paint_drops(TernVec2 at, float age)
{
    const float radius = tern_vec2_length(at);
    const float wet = noise(at, 0, 7, 11) + 0.42f * (0.5f - radius) - 0.2f * age * (1.3f - radius);
    return tern_vec2(0.6f + 0.4f * tern_smoothstep(0.52f, 0.7f, wet),
                     tern_smoothstep(0.5f, 0.56f, wet) * tern_smoothstep(1, 0.85f, radius));
}

static uint8_t byte_of(float value)
{
    return (uint8_t)tern_round(255 * tern_clamp(value, 0, 1));
}

static TernImageData blank(int32_t frames, uint32_t side)
{
    const uint32_t width = (uint32_t)frames * side;
    return (TernImageData){
        .width = width, .height = side, .pixels = tern_alloc((size_t)width * side * sizeof(TernColor8))};
}

// A pixel's place in its frame, from -1 to 1.
static TernVec2 place_of(const TernImageData *image, uint32_t pixel)
{
    const uint32_t x = pixel % image->height, y = pixel / image->width;
    return tern_vec2((2 * (float)x + 1) / (float)image->height - 1, 1 - (2 * (float)y + 1) / (float)image->height);
}

static TernAsset keep(const TernWorld *world, const char *kind, int32_t number, TernImageData *image)
{
    char name[48];
    snprintf(name, sizeof name, "tomb %s %d", kind, number);
    const TernAsset asset = tern_asset_from_image(world, name, image);
    tern_free(image->pixels);
    return asset;
}

static TombSheets *sheets_of(TernWorld *world)
{
    if (!tern_resource(world, TombSheets)) {
        tern_set_resource(world, (TombSheets));
    }
    return tern_edit_resource(world, TombSheets);
}

TombSheet tomb_own_sheet(TernWorld *world, TombArt art)
{
    static const struct {
        Painter *paint;
        int32_t frames;
    } arts[TOMB_ART_COUNT] = {{paint_dot, 1},  {paint_smoke, 6},  {paint_tongue, 10},
                              {paint_star, 1}, {paint_bubble, 1}, {paint_drops, 6}};
    TombSheet *sheet = &sheets_of(world)->own[art];
    if (sheet->frames == 0) {
        const int32_t frames = arts[art].frames;
        TernImageData image = blank(frames, OWN_SIDE);
        for (uint32_t i = 0; i < image.width * image.height; i++) {
            const uint32_t frame = i % image.width / OWN_SIDE;
            const TernVec2 paint = arts[art].paint(place_of(&image, i), (float)frame / (float)frames);
            image.pixels[i] = (TernColor8){byte_of(paint.x), byte_of(paint.x), byte_of(paint.x), byte_of(paint.y)};
        }
        *sheet = (TombSheet){keep(world, "art", (int32_t)art, &image), frames, 1};
    }
    return *sheet;
}

// Blends the four texels around a point that is measured from the sprite's anchor, with y down.
static TernColor8 sample(const TombLevelData *data, const TombSprite *sprite, float x, float y)
{
    const int32_t width = sprite->width / 256 + 1, height = sprite->height / 256 + 1;
    if (sprite->left == sprite->right || sprite->top == sprite->bottom || sprite->page >= data->pages.count) {
        return (TernColor8){0};
    }
    const float u = (x - (float)sprite->left) / (float)(sprite->right - sprite->left) * (float)width - 0.5f;
    const float v = (y - (float)sprite->top) / (float)(sprite->bottom - sprite->top) * (float)height - 0.5f;
    TernVec3 sum = {0};
    float alpha = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t column = (int32_t)tern_floor(u) + (corner & 1), row = (int32_t)tern_floor(v) + (corner >> 1);
        if (column < 0 || column >= width || row < 0 || row >= height) {
            continue;
        }
        const uint8_t index =
            data->pages.items[sprite->page].texels[(uint8_t)(sprite->y + row)][(uint8_t)(sprite->x + column)];
        const float share = index ? (1 - tern_abs(u - (float)column)) * (1 - tern_abs(v - (float)row)) : 0;
        const TernColor8 color = tomb_palette_color(data, index);
        sum = tern_vec3_add(sum, tern_vec3_scale(tern_vec3(color.r, color.g, color.b), share / 255));
        alpha += share;
    }
    sum = tern_vec3_scale(sum, 1 / tern_max(alpha, 1e-6f));
    return (TernColor8){byte_of(sum.x), byte_of(sum.y), byte_of(sum.z), byte_of(alpha)};
}

static const TombSprite *find_sprites(const TombLevelData *data, int32_t type, int32_t *count)
{
    for (uint32_t i = 0; i < data->sequences.count; i++) {
        const TombSequence *sequence = &data->sequences.items[i];
        const uint32_t first = (uint16_t)sequence->first;
        *count = TERN_MIN(-sequence->negated_length, MOST_FRAMES);
        if (sequence->type == type && *count > 1 && first + (uint32_t)*count <= data->sprites.count) {
            return &data->sprites.items[first];
        }
    }
    return NULL;
}

TombSheet tomb_paint_sequence(const TombLevelData *data, int32_t type, TernImageData *image)
{
    int32_t frames = 0, reach = 1;
    const TombSprite *sprites = find_sprites(data, type, &frames);
    if (!sprites) {
        return (TombSheet){0};
    }
    for (int32_t i = 0; i < 4 * frames; i++) {
        const TombSprite *sprite = &sprites[i / 4];
        const int32_t sides[] = {sprite->left, sprite->right, sprite->top, sprite->bottom}, side = abs(sides[i % 4]);
        reach = TERN_MAX(reach, side);
    }
    // The margin keeps one frame from bleeding into the next.
    const float half = 1.125f * (float)reach;
    *image = blank(frames, SPRITE_SIDE);
    for (uint32_t i = 0; i < image->width * image->height; i++) {
        const TernVec2 at = place_of(image, i);
        image->pixels[i] = sample(data, &sprites[i % image->width / SPRITE_SIDE], at.x * half, -at.y * half);
    }
    return (TombSheet){.frames = frames, .metres = 2 * half / TOMB_METRE};
}

TombSheet tomb_level_sheet(TernWorld *world, const TombLevel *level, int32_t type)
{
    const uint32_t index = (uint32_t)(type - TOMB_SPRITE_EXPLOSION);
    TombSheets *sheets = sheets_of(world);
    if (index >= SPRITE_TYPES) {
        return (TombSheet){0};
    }
    TombSheet *sheet = &sheets->sprites[index];
    if (sheets->sprite_levels[index] != level->hash) {
        sheets->sprite_levels[index] = level->hash;
        TernImageData image;
        *sheet = tomb_paint_sequence(level->data, type, &image);
        sheet->image = sheet->frames ? keep(world, "sprites", type, &image) : (TernAsset){0};
    }
    return *sheet;
}
