// A model's images. All are measured before any is decoded, so that a model past the limit is refused at once.
#include "gltf.h"

#include <inttypes.h>

enum {
    BUDGET_BASE_MIB = 256,
    BUDGET_PER_INPUT_BYTE = 1024,
    BUDGET_MAX_MIB = 4096,
};

typedef struct ImageSource {
    Bytes file;
    ImageHeader header;
    bool readable;
    uint32_t first_user; // The first image with the same bytes, whose pixels this one shares.
} ImageSource;

static TernImageData make_stand_in(Pool *pool)
{
    TernColor8 *pixels = POOL_NEW(pool, TernColor8, STAND_IN_SIDE * STAND_IN_SIDE);
    for (uint32_t i = 0; i < STAND_IN_SIDE * STAND_IN_SIDE; i++) {
        pixels[i] = stand_in_texel(i % STAND_IN_SIDE, i / STAND_IN_SIDE);
    }
    return (TernImageData){STAND_IN_SIDE, STAND_IN_SIDE, pixels, NULL};
}

void tern_gltf_list_images(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "images");
    if (!tern_json_length(&list, GLTF_MAX_FILES)) {
        return;
    }
    model->images = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernModelImageData), &model->image_count);
    gltf->image_used = GLTF_NEW(gltf, &gltf->scratch, &list, bool, model->image_count);
    const TernImageData stand_in = make_stand_in(gltf->kept);
    for (uint32_t i = 0; i < model->image_count; i++) {
        const Json json = tern_json_item(&list, i);
        model->images[i] =
            (TernModelImageData){.name = tern_gltf_name(gltf, &json), .image = stand_in, .stand_in = true};
        tern_gltf_view(gltf, tern_json_member(&json, "bufferView"));
    }
}

static void warn_of_stand_in(Gltf *gltf, const Json *json, const char *path)
{
    tern_gltf_warn(gltf, json, "%s%s%s; using a stand-in", path ? path : "", path ? ": " : "", tern_error());
}

static bool fetch(Gltf *gltf, const Json *json, Bytes *file)
{
    const Json uri = tern_json_member(json, "uri");
    const BufferView *view = tern_gltf_view(gltf, tern_json_member(json, "bufferView"));
    if (view) {
        *file = view->bytes;
        return true;
    }
    if (!uri.value) {
        return tern_json_fail(json, "needs a uri or a bufferView");
    }
    const char *path = NULL;
    const UriResult result = tern_gltf_read_uri(gltf, &uri, file, &path);
    if (result == URI_UNREADABLE) {
        warn_of_stand_in(gltf, &uri, NULL);
    }
    gltf->model->images[json->index].path = path ? tern_pool_adopt(gltf->kept, tern_text_copy(path)) : NULL;
    return result == URI_READ;
}

// Returns the bytes that it will take once decoded.
static uint64_t measure(Gltf *gltf, const Json *json, ImageSource *source)
{
    const char *path = gltf->model->images[json->index].path;
    // Many views may overlap in one long run of bytes, and finding a JPEG's header can read all of it.
    if (!tern_gltf_spend(gltf, json, source->file.size)) {
        return 0;
    }
    source->readable = tern_image_read_header(source->file, &source->header) &&
                       (source->header.format == IMAGE_PNG || source->header.format == IMAGE_JPEG ||
                        tern_set_error("a texture must be a PNG or a JPEG"));
    if (!source->readable) {
        warn_of_stand_in(gltf, json, path);
        return 0;
    }
    if (!tern_image_check_limits(&source->header)) {
        tern_json_fail(json, "%s%s%s", path ? path : "", path ? ": " : "", tern_error());
        return 0;
    }
    return tern_image_decoded_bytes(&source->header);
}

static void measure_all(Gltf *gltf, const Json *list, ImageSource *sources)
{
    TernMap user_by_bytes = {0};
    uint64_t total = 0;
    for (uint32_t i = 0; i < gltf->model->image_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(list, i);
        ImageSource *source = &sources[i];
        source->first_user = i;
        if (!gltf->image_used[i] || !fetch(gltf, &json, &source->file)) {
            continue;
        }
        uint64_t user = 0;
        if (tern_map_get(&user_by_bytes, (uintptr_t)source->file.data, &user) &&
            sources[user].file.size == source->file.size) {
            source->first_user = (uint32_t)user;
        } else {
            tern_map_set(&user_by_bytes, (uintptr_t)source->file.data, i);
            total += measure(gltf, &json, source);
        }
    }
    tern_map_free(&user_by_bytes);
    const uint64_t earned = ((uint64_t)BUDGET_BASE_MIB << 20) + gltf->input_bytes * BUDGET_PER_INPUT_BYTE;
    const uint64_t budget = TERN_MIN(earned, (uint64_t)BUDGET_MAX_MIB << 20);
    if (total > budget) {
        tern_json_fail(list,
                       "they unpack to %" PRIu64 " MiB, more than the limit of %" PRIu64 " MiB for %" PRIu64
                       " bytes of files",
                       total >> 20, budget >> 20, gltf->input_bytes);
    }
}

// A chequerboard of normals or roughness would spoil the lighting without looking like a missing file.
static void drop_missing_data_maps(const TernModelData *model)
{
    for (uint32_t i = 0; i < model->material_count; i++) {
        TernMaterialData *material = &model->materials[i];
        TernTextureData *maps[] = {&material->metallic_roughness_map, &material->normal_map, &material->occlusion_map};
        for (size_t m = 0; m < TERN_COUNT(maps); m++) {
            if (maps[m]->image >= 0 && model->images[maps[m]->image].stand_in) {
                maps[m]->image = -1;
            }
        }
    }
}

void tern_gltf_read_images(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "images");
    ImageSource *sources = POOL_NEW(&gltf->scratch, ImageSource, model->image_count);
    measure_all(gltf, &list, sources);
    for (uint32_t i = 0; i < model->image_count && gltf_ok(gltf); i++) {
        TernModelImageData *image = &model->images[i];
        image->image = model->images[sources[i].first_user].image;
        image->stand_in = model->images[sources[i].first_user].stand_in;
        if (!sources[i].readable) {
            continue;
        }
        const TernImageData *decoded =
            tern_pool_adopt(gltf->kept, tern_image_decode(sources[i].file, &sources[i].header));
        if (decoded) {
            image->image = *decoded;
            image->stand_in = false;
        } else {
            const Json json = tern_json_item(&list, i);
            warn_of_stand_in(gltf, &json, image->path);
        }
    }
    drop_missing_data_maps(model);
}
