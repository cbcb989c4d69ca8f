// Reduces the pictures and colours to one palette, with its light map.
#include "draft.h"

#include <string.h>

enum {
    COLORS = 256,
    LEVELS = 64,       ///< Of each channel.
    FLAT_WEIGHT = 400, ///< A face's colour counts as this many texels.
};

typedef struct Tone {
    uint8_t rgb[3];
    uint32_t weight;
} Tone;

/// Tones that will share a palette entry.
typedef struct Cluster {
    Tone *tones;
    size_t count;
    uint8_t mean[3];
    int axis;      ///< That they spread along most,
    int64_t error; ///< and how much.
} Cluster;

static uint32_t key_of(int r, int g, int b)
{
    return (uint32_t)((r * LEVELS + g) * LEVELS + b);
}

static uint32_t texel_key(TernColor8 texel)
{
    return key_of(texel.r >> 2, texel.g >> 2, texel.b >> 2);
}

static uint32_t color_key(uint32_t color)
{
    return texel_key((TernColor8){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255});
}

static Tone tone_of(uint32_t key)
{
    return (Tone){{(uint8_t)(key / LEVELS / LEVELS), (uint8_t)(key / LEVELS % LEVELS), (uint8_t)(key % LEVELS)}, 0};
}

typedef struct Census {
    uint32_t *places; ///< By key: its index in `tones` plus one.
    TERN_ARRAY(Tone) tones;
} Census;

static void count_tone(Census *census, uint32_t key, uint32_t weight)
{
    if (!census->places[key] || !census->tones.count) {
        tern_array_push(&census->tones, tone_of(key));
        census->places[key] = (uint32_t)census->tones.count;
    }
    census->tones.items[census->places[key] - 1].weight += weight;
}

static void take_census(const TombBuilder *builder, Census *census)
{
    count_tone(census, 0, 1);
    for (uint32_t i = 0; i < builder->pictures.count; i++) {
        const DraftPicture *picture = &builder->pictures.items[i];
        for (int texel = 0; texel < picture->width * picture->height; texel++) {
            if (picture->texels[texel].a >= 128) {
                count_tone(census, texel_key(picture->texels[texel]), 1);
            }
        }
    }
    for (uint32_t i = 0; i < builder->colors.count; i++) {
        count_tone(census, color_key(builder->colors.items[i]), FLAT_WEIGHT);
    }
    // The root keeps a small bright detail from losing to a large wall.
    for (size_t i = 0; i < census->tones.count; i++) {
        census->tones.items[i].weight = (uint32_t)(8 * tern_sqrt((float)census->tones.items[i].weight));
    }
    // The light map needs darker colours too.
    for (size_t i = 0, count = census->tones.count; i < count; i++) {
        const Tone tone = census->tones.items[i];
        count_tone(census, key_of(tone.rgb[0] * 2 / 5, tone.rgb[1] * 2 / 5, tone.rgb[2] * 2 / 5), tone.weight / 8);
    }
}

static Cluster cluster_of(Tone *tones, size_t count)
{
    Cluster cluster = {.tones = tones, .count = count};
    for (int axis = 0; axis < 3; axis++) {
        int64_t weight = 0, sum = 0, error = 0;
        for (size_t i = 0; i < count; i++) {
            weight += tones[i].weight;
            sum += (int64_t)tones[i].weight * tones[i].rgb[axis];
        }
        cluster.mean[axis] = (uint8_t)((sum + weight / 2) / TERN_MAX(weight, 1));
        for (size_t i = 0; i < count; i++) {
            const int off = tones[i].rgb[axis] - cluster.mean[axis];
            error += (int64_t)tones[i].weight * off * off;
        }
        if (error > cluster.error) {
            cluster.error = error;
            cluster.axis = axis;
        }
    }
    return cluster;
}

/// Moves the tones below `limit` to the front, and counts them.
static size_t partition(const Cluster *cluster, int limit)
{
    size_t below = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        const Tone tone = cluster->tones[i];
        if (tone.rgb[cluster->axis] < limit) {
            cluster->tones[i] = cluster->tones[below];
            cluster->tones[below++] = tone;
        }
    }
    return below;
}

/// Splits the worst cluster at its mean until the palette is full. Entry 0 is the hole.
static void choose_palette(TombBuilder *builder)
{
    Census census = {.places = tern_alloc(sizeof(uint32_t) * LEVELS * LEVELS * LEVELS)};
    take_census(builder, &census);
    Cluster clusters[COLORS - 1] = {cluster_of(census.tones.items, census.tones.count)};
    for (size_t count = 1; count < TERN_COUNT(clusters); count++) {
        Cluster *worst = clusters;
        for (size_t i = 1; i < count; i++) {
            worst = clusters[i].error > worst->error ? &clusters[i] : worst;
        }
        if (!worst->error) {
            break;
        }
        size_t below = partition(worst, worst->mean[worst->axis]);
        below = below ? below : partition(worst, worst->mean[worst->axis] + 1);
        clusters[count] = cluster_of(worst->tones + below, worst->count - below);
        *worst = cluster_of(worst->tones, below);
    }
    for (size_t i = 0; i < TERN_COUNT(clusters); i++) {
        memcpy(builder->level->palette[i + 1], clusters[i].mean, 3);
    }
    tern_array_free(&census.tones);
    tern_free(census.places);
}

typedef struct Matcher {
    const TombLevelData *level;
    uint8_t *known; ///< By key; 0 until it is asked for.
} Matcher;

static uint8_t nearest(const Matcher *matcher, uint32_t key)
{
    if (!matcher->known[key]) {
        const Tone tone = tone_of(key);
        int least = INT32_MAX;
        for (int i = 1; i < COLORS; i++) {
            const uint8_t *entry = matcher->level->palette[i];
            const int r = entry[0] - tone.rgb[0], g = entry[1] - tone.rgb[1], b = entry[2] - tone.rgb[2];
            const int distance_and_index = (3 * r * r + 4 * g * g + 2 * b * b) * COLORS + i;
            least = TERN_MIN(least, distance_and_index);
        }
        matcher->known[key] = (uint8_t)least;
    }
    return matcher->known[key];
}

static void fill_light_map(const Matcher *matcher, TombLevelData *level)
{
    for (int row = 0; row < 32; row++) {
        for (int i = 1; i < COLORS; i++) {
            int lit[3];
            for (int axis = 0; axis < 3; axis++) {
                lit[axis] = TERN_MIN(level->palette[i][axis] * (32 - row) / 16, LEVELS - 1);
            }
            level->light_map[row][i] = nearest(matcher, key_of(lit[0], lit[1], lit[2]));
        }
    }
}

static void paint_picture(const Matcher *matcher, const DraftPicture *picture, TombPage *page)
{
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const TernColor8 texel = picture->texels[y * picture->width + x];
            page->texels[picture->y + y][picture->x + x] = texel.a < 128 ? 0 : nearest(matcher, texel_key(texel));
        }
    }
}

static void paint_faces(const Matcher *matcher, const TombBuilder *builder, TombFaces faces)
{
    for (uint32_t i = 0; i < faces.count; i++) {
        faces.items[i].texture = nearest(matcher, color_key(builder->colors.items[faces.items[i].texture]));
    }
}

void tomb_draft_paint(TombBuilder *builder)
{
    TombLevelData *level = builder->level;
    const Matcher matcher = {level, tern_alloc(LEVELS * LEVELS * LEVELS)};
    if (!builder->borrowed) {
        choose_palette(builder);
        fill_light_map(&matcher, level);
    }
    for (uint32_t i = 0; i < builder->pictures.count; i++) {
        paint_picture(&matcher, &builder->pictures.items[i], &level->pages.items[builder->pictures.items[i].page]);
    }
    for (uint32_t i = builder->first_own_mesh; i < level->meshes.count; i++) {
        paint_faces(&matcher, builder, level->meshes.items[i].colored_quads);
        paint_faces(&matcher, builder, level->meshes.items[i].colored_triangles);
    }
    tern_free(matcher.known);
}
