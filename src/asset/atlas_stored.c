// An atlas as an entry of the cache. docs/atlases.md gives the format.
#include "atlas.h"

#include <string.h>

enum {
    // Part of every key. Raise it when the same input would give other bytes.
    PACKER_VERSION = 1,
    PLACES_OFFSET = CACHE_HEADER_BYTES + sizeof(AtlasShape),
    PIXELS_ALIGNMENT = 16,
};

typedef struct OwnedAtlas {
    TernAtlasData atlas;
    uint8_t *entry;
    TernAtlasPlace places[];
} OwnedAtlas;

uint64_t tern_atlas_level_offset(const AtlasShape *shape, uint32_t level)
{
    static const uint8_t bits[] = {[TERN_ATLAS_DATA_RGBA8] = 32, [TERN_ATLAS_DATA_BC1] = 4, [TERN_ATLAS_DATA_BC3] = 8};
    uint64_t texels = 0;
    for (uint32_t i = 0; i < level; i++) {
        texels += (uint64_t)(shape->width >> i) * (shape->height >> i) * shape->page_count;
    }
    return texels * bits[shape->format] / 8;
}

size_t tern_atlas_pixels_offset(const AtlasShape *shape)
{
    const size_t end = PLACES_OFFSET + shape->place_count * sizeof(AtlasPlace);
    return (end + PIXELS_ALIGNMENT - 1) / PIXELS_ALIGNMENT * PIXELS_ALIGNMENT;
}

uint64_t tern_atlas_entry_size(const AtlasShape *shape)
{
    return tern_atlas_pixels_offset(shape) + tern_atlas_level_offset(shape, shape->level_count);
}

CacheKey tern_atlas_key(const AtlasBuild *build)
{
    const TernAtlasDataDesc *desc = &build->desc;
    const uint64_t options[] = {PACKER_VERSION, desc->levels, desc->max_page_size, desc->compress};
    TERN_ARRAY(uint64_t) words = {0};
    for (size_t i = 0; i < TERN_COUNT(options); i++) {
        tern_array_push(&words, options[i]);
    }
    for (uint32_t i = 0; i < desc->rect_count; i++) {
        const TernAtlasRect *r = &build->rects[i];
        const CacheKey content = build->inputs[r->source].key;
        const uint64_t own[] = {content.words[0], content.words[1], r->source, r->x, r->y,
                                r->width,         r->height,        r->edge};
        for (size_t k = 0; k < TERN_COUNT(own); k++) {
            tern_array_push(&words, own[k]);
        }
    }
    const CacheKey key = tern_cache_key(words.items, words.count * sizeof *words.items, 0);
    tern_array_free(&words);
    return key;
}

void tern_atlas_store_layout(const AtlasBuild *build, uint8_t *entry)
{
    memcpy(entry + CACHE_HEADER_BYTES, &build->shape, sizeof build->shape);
    memcpy(entry + PLACES_OFFSET, build->places, build->shape.place_count * sizeof *build->places);
}

// A matching checksum shows that an entry is as it was written, but not who wrote it.
static bool read_shape(const AtlasBuild *build, const uint8_t *entry, size_t size, AtlasShape *shape)
{
    if (size < PLACES_OFFSET) {
        return false;
    }
    memcpy(shape, entry + CACHE_HEADER_BYTES, sizeof *shape);
    return shape->format <= TERN_ATLAS_DATA_BC3 && (shape->format != TERN_ATLAS_DATA_RGBA8) == build->desc.compress &&
           shape->level_count == build->desc.levels && shape->place_count == build->desc.rect_count &&
           shape->width - 1 < ATLAS_MAX_SIDE && shape->height - 1 < ATLAS_MAX_SIDE &&
           shape->page_count - 1 < ATLAS_MAX_PAGES && shape->width % atlas_grid(shape) == 0 &&
           shape->height % atlas_grid(shape) == 0 && tern_atlas_entry_size(shape) == size;
}

static bool read_places(const AtlasBuild *build, const AtlasShape *shape, OwnedAtlas *owned)
{
    const float width = (float)shape->width, height = (float)shape->height;
    for (uint32_t i = 0; i < shape->place_count; i++) {
        const TernAtlasRect *rect = &build->rects[i];
        AtlasPlace p;
        memcpy(&p, owned->entry + PLACES_OFFSET + i * sizeof p, sizeof p);
        if (p.page >= shape->page_count || p.width != rect->width || p.height != rect->height ||
            (uint64_t)p.x + p.width > shape->width || (uint64_t)p.y + p.height > shape->height) {
            return false;
        }
        owned->places[i] = (TernAtlasPlace){
            .page = p.page,
            .x = p.x,
            .y = p.y,
            .width = p.width,
            .height = p.height,
            .uv_min = {(float)p.x / width, (float)p.y / height},
            .uv_max = {(float)(p.x + p.width) / width, (float)(p.y + p.height) / height},
            .stand_in = build->inputs[rect->source].fault != NULL,
        };
    }
    return true;
}

TernAtlasData *tern_atlas_open(const AtlasBuild *build, uint8_t *entry, size_t size)
{
    OwnedAtlas *owned = tern_alloc(sizeof *owned + build->desc.rect_count * sizeof *owned->places);
    owned->entry = entry;
    AtlasShape shape;
    if (!read_shape(build, entry, size, &shape) || !read_places(build, &shape, owned)) {
        tern_atlas_data_destroy(&owned->atlas);
        tern_set_error("its layout does not fit the rectangles");
        return NULL;
    }
    owned->atlas = (TernAtlasData){.format = (TernAtlasDataFormat)shape.format,
                                   .width = shape.width,
                                   .height = shape.height,
                                   .page_count = shape.page_count,
                                   .level_count = shape.level_count,
                                   .place_count = shape.place_count,
                                   .places = owned->places};
    for (uint32_t level = 0; level < shape.level_count; level++) {
        const size_t start = (size_t)tern_atlas_level_offset(&shape, level);
        owned->atlas.levels[level] = (TernAtlasLevel){entry + tern_atlas_pixels_offset(&shape) + start,
                                                      (size_t)tern_atlas_level_offset(&shape, level + 1) - start};
    }
    return &owned->atlas;
}

void tern_atlas_data_destroy(TernAtlasData *atlas)
{
    if (atlas) {
        tern_free(((OwnedAtlas *)atlas)->entry);
        tern_free(atlas);
    }
}
