// An atlas's images and rectangles, as far as they can be known without decoding.
#include "atlas.h"

char *tern_atlas_source_name(const AtlasBuild *build, uint32_t source)
{
    const char *path = build->desc.sources[source].path;
    return path ? tern_text_copy(path) : tern_text_format("source %u", source);
}

static void error_with_name(const AtlasBuild *build, uint32_t source)
{
    char *name = tern_atlas_source_name(build, source);
    tern_set_error("%s: %s", name, tern_error());
    tern_free(name);
}

static void note_fault(const AtlasBuild *build, uint32_t source)
{
    error_with_name(build, source);
    build->inputs[source].fault = tern_text_copy(tern_error());
}

static bool copy_rects(const AtlasBuild *build)
{
    const TernAtlasDataDesc *desc = &build->desc;
    for (uint32_t i = 0; i < desc->rect_count; i++) {
        const TernAtlasRect rect = build->rects[i] = desc->rects ? desc->rects[i] : (TernAtlasRect){.source = i};
        TERN_ASSERT((unsigned)rect.edge <= TERN_ATLAS_EDGE_REPEAT, "rectangle %u: its edge is not a TernAtlasEdge", i);
        if (rect.source >= desc->source_count) {
            return tern_set_error("rectangle %u: source %u is out of range: there are %u", i, rect.source,
                                  desc->source_count);
        }
        build->inputs[rect.source].used = true;
    }
    return true;
}

static bool check_file_sizes(const AtlasBuild *build)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < build->desc.source_count; i++) {
        const TernAtlasSource *source = &build->desc.sources[i];
        TERN_ASSERT(source->path || source->bytes || source->image, "source %u needs a path, bytes or an image", i);
        TERN_ASSERT(!source->image || (source->image->pixels && source->image->width && source->image->height),
                    "source %u needs 8-bit `pixels` and a size above zero", i);
        TernFileInfo info = {0};
        if (build->inputs[i].used && !source->image && !source->bytes &&
            tern_files_find(build->desc.files, source->path, &info)) {
            total += info.size;
        }
        if (total > (uint64_t)ATLAS_MAX_INPUT_MIB << 20) {
            return tern_set_error("%s takes the files past the limit of %d MiB", source->path, ATLAS_MAX_INPUT_MIB);
        }
    }
    return true;
}

static void read_source(void *user, TernSlice slice)
{
    const AtlasBuild *build = user;
    const TernAtlasSource *source = &build->desc.sources[slice.index];
    AtlasInput *input = &build->inputs[slice.index];
    if (!input->used) {
        return;
    }
    if (source->image) {
        input->header = (ImageHeader){.width = source->image->width, .height = source->image->height};
        input->key = tern_cache_key(source->image->pixels, (size_t)tern_image_decoded_bytes(&input->header),
                                    input->header.width);
        return;
    }
    input->file = (Bytes){source->bytes, source->size};
    if (!source->bytes) {
        input->owned_file = tern_files_read(build->desc.files, source->path, IMAGE_MAX_FILE_BYTES, &input->file.size);
        input->file.data = input->owned_file;
    }
    if (!input->file.data) {
        input->fault = tern_text_copy(tern_error());
    } else if (tern_image_read_header(input->file, &input->header) &&
               (input->header.format != IMAGE_HDR || tern_set_error("an atlas takes PNG, JPEG and BMP, not .hdr"))) {
        input->key = tern_cache_key(input->file.data, input->file.size, 0);
    } else {
        note_fault(build, (uint32_t)slice.index);
    }
}

static bool find_alike(const AtlasBuild *build)
{
    TernMap first_by_key = {0};
    uint64_t decoded = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < build->desc.source_count; i++) {
        AtlasInput *input = &build->inputs[i];
        input->first_alike = i;
        if (!input->used || input->fault) {
            continue;
        }
        uint64_t first = 0;
        if (tern_map_get(&first_by_key, input->key.words[0], &first) &&
            build->inputs[first].key.words[1] == input->key.words[1] &&
            build->inputs[first].header.width == input->header.width &&
            build->inputs[first].header.height == input->header.height) {
            input->first_alike = (uint32_t)first;
            continue;
        }
        tern_map_set(&first_by_key, input->key.words[0], i);
        decoded += tern_image_decoded_bytes(&input->header);
        ok = tern_image_check_limits(&input->header) &&
             (decoded <= (uint64_t)ATLAS_MAX_DECODED_MIB << 20 ||
              tern_set_error("it takes the decoded images past the limit of %d MiB", ATLAS_MAX_DECODED_MIB));
        if (!ok) {
            error_with_name(build, i);
        }
    }
    tern_map_free(&first_by_key);
    return ok;
}

// Fills in a zero length, and tells whether the span then lies inside `side`.
static bool fit_span(uint32_t start, uint32_t *length, uint32_t side, bool stand_in)
{
    if (!*length && start < side) {
        *length = stand_in ? STAND_IN_SIDE : side - start;
    }
    return *length && (uint64_t)start + *length <= side;
}

static bool fit_rect(const AtlasBuild *build, uint32_t index)
{
    TernAtlasRect *rect = &build->rects[index];
    const TernAtlasRect given = *rect;
    const AtlasInput *input = &build->inputs[rect->source];
    const bool stand_in = input->fault != NULL;
    const uint32_t width = stand_in ? IMAGE_MAX_SIDE : input->header.width;
    const uint32_t height = stand_in ? IMAGE_MAX_SIDE : input->header.height;
    if (!fit_span(rect->x, &rect->width, width, stand_in) || !fit_span(rect->y, &rect->height, height, stand_in)) {
        tern_set_error("rectangle %u, of %u x %u at (%u, %u), lies outside %s %u x %u texels", index, given.width,
                       given.height, given.x, given.y, stand_in ? "the limit of" : "its", width, height);
        error_with_name(build, rect->source);
        return false;
    }
    rect->source = input->first_alike;
    return true;
}

bool tern_atlas_read_sources(AtlasBuild *build)
{
    if (!copy_rects(build) || !check_file_sizes(build)) {
        return false;
    }
    tern_jobs_for(build->desc.jobs, build->desc.source_count, 1, read_source, build);
    bool ok = find_alike(build);
    for (uint32_t i = 0; ok && i < build->desc.rect_count; i++) {
        ok = fit_rect(build, i);
    }
    return ok;
}

TernImageData *tern_atlas_decode_source(const AtlasBuild *build, uint32_t source)
{
    AtlasInput *input = &build->inputs[source];
    TernImageData *image = tern_image_decode(input->file, &input->header);
    if (!image) {
        note_fault(build, source);
    }
    tern_free(input->owned_file);
    input->owned_file = NULL;
    return image;
}
