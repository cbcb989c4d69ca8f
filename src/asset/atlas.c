// The atlas packer's entry point and the order of its steps.
#include "atlas.h"

enum {
    DEFAULT_LEVELS = 4,
    DEFAULT_CACHE_MIB = 2048,
};

static bool start(AtlasBuild *build, const TernAtlasDataDesc *given)
{
    TERN_ASSERT(given->levels <= TERN_MAX_ATLAS_LEVELS, "an atlas has at most %d levels", TERN_MAX_ATLAS_LEVELS);
    TERN_ASSERT(given->sources || !given->source_count, "source_count is set, but sources is null");
    TERN_ASSERT(given->rects || !given->rect_count, "rect_count is set, but rects is null");
    TernAtlasDataDesc *desc = &build->desc;
    *desc = *given;
    desc->levels = desc->levels ? desc->levels : DEFAULT_LEVELS;
    desc->rect_count = desc->rects ? desc->rect_count : desc->source_count;
    desc->cache_limit = desc->cache_limit ? desc->cache_limit : (uint64_t)DEFAULT_CACHE_MIB << 20;
    if (desc->source_count > ATLAS_MAX_ITEMS || desc->rect_count > ATLAS_MAX_ITEMS) {
        return tern_set_error("%u sources and %u rectangles are past the limit of %d each", desc->source_count,
                              desc->rect_count, ATLAS_MAX_ITEMS);
    }
    build->shape = (AtlasShape){.format = desc->compress ? TERN_ATLAS_DATA_BC3 : TERN_ATLAS_DATA_RGBA8,
                                .level_count = desc->levels,
                                .place_count = desc->rect_count};
    build->inputs = tern_alloc(desc->source_count * sizeof *build->inputs);
    build->rects = tern_alloc(desc->rect_count * sizeof *build->rects);
    build->places = tern_alloc(desc->rect_count * sizeof *build->places);
    return true;
}

static void finish(AtlasBuild *build)
{
    for (uint32_t i = 0; build->inputs && i < build->desc.source_count; i++) {
        tern_free(build->inputs[i].owned_file);
        tern_free(build->inputs[i].fault);
    }
    tern_free(build->inputs);
    tern_free(build->rects);
    tern_free(build->places);
    tern_array_free(&build->cells);
}

// An atlas with a stand-in bypasses the cache, so that its warning comes every time.
static bool may_cache(const AtlasBuild *build)
{
    for (uint32_t i = 0; i < build->desc.source_count; i++) {
        if (build->inputs[i].fault) {
            return false;
        }
    }
    return !build->desc.no_cache;
}

static uint8_t *pack(AtlasBuild *build, size_t *size)
{
    uint8_t *entry = tern_atlas_lay_out(build) ? tern_try_alloc((size_t)tern_atlas_entry_size(&build->shape), 1) : NULL;
    if (!entry) {
        return NULL;
    }
    tern_atlas_paint(build, entry + tern_atlas_pixels_offset(&build->shape));
    tern_atlas_store_layout(build, entry);
    for (uint32_t i = 0; i < build->desc.source_count; i++) {
        if (build->inputs[i].fault) {
            tern_log(TERN_LOG_WARNING, "%s; using a stand-in", build->inputs[i].fault);
        }
    }
    *size = (size_t)tern_atlas_entry_size(&build->shape);
    return build->shape.format == TERN_ATLAS_DATA_BC1 ? tern_realloc(entry, *size) : entry;
}

static TernAtlasData *find_or_pack(AtlasBuild *build)
{
    const Cache cache = {build->desc.cache_folder, "atlases", build->desc.cache_limit};
    const CacheKey key = tern_atlas_key(build);
    size_t size = 0;
    uint8_t *entry = may_cache(build) ? tern_cache_read(&cache, key, &size) : NULL;
    if (entry) {
        TernAtlasData *atlas = tern_atlas_open(build, entry, size);
        if (atlas) {
            atlas->from_cache = true;
            return atlas;
        }
        tern_log(TERN_LOG_WARNING, "cannot use a cached atlas: %s; making it again", tern_error());
    }
    entry = pack(build, &size);
    if (entry && may_cache(build)) {
        tern_cache_write(&cache, key, entry, size);
    }
    return entry ? tern_atlas_open(build, entry, size) : NULL;
}

TernAtlasData *tern_atlas_data_create(const TernAtlasDataDesc *desc)
{
    AtlasBuild build = {0};
    TernAtlasData *atlas = start(&build, desc) && tern_atlas_read_sources(&build) ? find_or_pack(&build) : NULL;
    if (!atlas) {
        tern_set_error("cannot pack an atlas: %s", tern_error());
    }
    finish(&build);
    return atlas;
}
