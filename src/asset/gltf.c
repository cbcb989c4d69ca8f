// The glTF reader's entry points, the order of its steps, and its budget.
#include "gltf.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUDGET_BASE_MIB = 64,
    BUDGET_PER_INPUT_BYTE = 128,
    BUDGET_MAX_MIB = 2048,
    ALLOCATION_OVERHEAD = 32,
};

typedef struct OwnedModel {
    TernModelData model;
    Pool pool;
} OwnedModel;

bool tern_gltf_spend(Gltf *gltf, const Json *place, uint64_t bytes)
{
    const uint64_t earned = ((uint64_t)BUDGET_BASE_MIB << 20) + gltf->input_bytes * BUDGET_PER_INPUT_BYTE;
    const uint64_t budget = TERN_MIN(earned, (uint64_t)BUDGET_MAX_MIB << 20);
    gltf->spent_bytes += bytes;
    if (gltf->spent_bytes > budget) {
        tern_json_fail(place,
                       "the model unpacks to more than the limit of %" PRIu64 " MiB for %" PRIu64 " bytes of files",
                       budget >> 20, gltf->input_bytes);
    }
    return gltf_ok(gltf);
}

void *tern_gltf_alloc(Gltf *gltf, Pool *pool, const Json *place, uint64_t count, size_t size)
{
    if (!tern_gltf_spend(gltf, place, count * size + ALLOCATION_OVERHEAD)) {
        return NULL;
    }
    void *memory = tern_pool_adopt(pool, tern_try_alloc((size_t)count, size));
    if (!memory) {
        tern_json_fail(place, "%s", tern_error());
    }
    return memory;
}

void *tern_gltf_table(Gltf *gltf, Pool *pool, const Json *array, size_t size, uint32_t *count)
{
    const uint32_t length = tern_json_length(array, GLTF_MAX_ITEMS);
    void *items = length ? tern_gltf_alloc(gltf, pool, array, length, size) : NULL;
    *count = items ? length : 0;
    return items;
}

const char *tern_gltf_name(Gltf *gltf, const Json *object)
{
    const char *name = tern_json_string(tern_json_member(object, "name"), NULL);
    return name ? tern_pool_adopt(gltf->kept, tern_text_copy(name)) : "";
}

const char *tern_gltf_extras(Gltf *gltf, const Json *object)
{
    const Json extras = tern_json_member(object, "extras");
    return tern_pool_adopt(gltf->kept, tern_json_dump(&extras));
}

void tern_gltf_warn(Gltf *gltf, const Json *place, const char *format, ...)
{
    TernModelData *model = gltf->model;
    if (model->warning_count == GLTF_MAX_WARNINGS) {
        return;
    }
    if (!model->warnings) {
        model->warnings = POOL_NEW(gltf->kept, const char *, GLTF_MAX_WARNINGS);
    }
    char cause[TERN_LOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char *message = model->warning_count + 1 < GLTF_MAX_WARNINGS
                        ? tern_json_message(place, cause)
                        : tern_json_message(&gltf->root, "further warnings are left out");
    model->warnings[model->warning_count++] = tern_pool_adopt(gltf->kept, message);
}

void tern_gltf_note(Gltf *gltf, const char *format, ...)
{
    char word[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    if (!tern_name_map_get(&gltf->features_seen, word, NULL)) {
        tern_name_map_set(&gltf->features_seen, word, 0);
        const char *kept = tern_pool_adopt(gltf->kept, tern_text_copy(word));
        tern_array_push(&gltf->features, kept);
    }
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void hand_over_features(Gltf *gltf)
{
    if (gltf->features.count) {
        qsort((void *)gltf->features.items, gltf->features.count, sizeof *gltf->features.items, compare_words);
    }
    gltf->model->features = tern_pool_adopt(gltf->kept, (void *)gltf->features.items);
    gltf->model->feature_count = (uint32_t)gltf->features.count;
    tern_name_map_free(&gltf->features_seen);
}

static void check_version(Gltf *gltf)
{
    const Json asset = tern_json_member(&gltf->root, "asset");
    if (!asset.value) {
        tern_json_fail(&asset, "is missing, so this is not a glTF model");
    }
    const Json version = tern_json_need(&asset, "version"), least = tern_json_member(&asset, "minVersion");
    const char *text = tern_json_string(version, "2.0");
    if (strncmp(text, "2.", 2) != 0) {
        tern_json_fail(&version, "glTF %.20s is not supported; export it as glTF 2.0", text);
    }
    text = tern_json_string(least, "2.0");
    if (strcmp(text, "2.0") != 0) {
        tern_json_fail(&least, "glTF %.20s is not supported; export it as glTF 2.0", text);
    }
}

static void check_extensions(Gltf *gltf)
{
    static const char *const supported[] = {"KHR_lights_punctual", "KHR_materials_emissive_strength",
                                            "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"};
    const Json required = tern_json_member(&gltf->root, "extensionsRequired");
    const uint32_t count = tern_json_length(&required, GLTF_MAX_ITEMS);
    for (uint32_t i = 0; i < count; i++) {
        const Json item = tern_json_item(&required, i);
        const char *name = tern_json_string(item, "");
        bool known = false;
        for (size_t s = 0; s < TERN_COUNT(supported); s++) {
            known = known || strcmp(name, supported[s]) == 0;
        }
        if (!known) {
            tern_json_fail(&item, "the extension %.100s is not supported; export the model without it", name);
        }
    }
    const Json used = tern_json_member(&gltf->root, "extensionsUsed");
    const uint32_t used_count = tern_json_length(&used, GLTF_MAX_EXTENSIONS);
    for (uint32_t i = 0; i < used_count; i++) {
        tern_gltf_note(gltf, "%s", tern_json_string(tern_json_item(&used, i), ""));
    }
}

static void read_document(Gltf *gltf, Bytes file)
{
    static void (*const steps[])(Gltf *) = {
        check_version,          check_extensions,         tern_gltf_read_buffers, tern_gltf_read_accessors,
        tern_gltf_list_images,  tern_gltf_read_materials, tern_gltf_read_meshes,  tern_gltf_read_skins,
        tern_gltf_read_cameras, tern_gltf_read_lights,    tern_gltf_read_nodes,   tern_gltf_read_scenes,
        tern_gltf_read_clips,
    };
    const Bytes text = tern_gltf_open_container(gltf, file);
    if (gltf_ok(gltf)) {
        gltf->root = tern_json_parse(&gltf->document, (const char *)text.data, text.size);
    }
    for (size_t i = 0; i < TERN_COUNT(steps) && gltf_ok(gltf); i++) {
        steps[i](gltf);
    }
    // Images take longest, so they wait until nothing else can fail.
    if (gltf_ok(gltf) && !gltf->options.skip_images) {
        tern_gltf_read_images(gltf);
    }
}

TernModelData *tern_model_data_parse(const TernFiles *files, const char *path, const void *bytes, size_t size,
                                     const TernModelDataOptions *options)
{
    OwnedModel *owned = TERN_NEW(OwnedModel);
    Gltf gltf = {
        .files = files, .document.name = path, .model = &owned->model, .kept = &owned->pool, .input_bytes = size};
    gltf.options = options ? *options : (TernModelDataOptions){0};
    gltf.root.document = &gltf.document;
    gltf.folder = tern_pool_adopt(&gltf.scratch, tern_path_folder(path));

    read_document(&gltf, (Bytes){bytes, size});

    hand_over_features(&gltf);
    json_decref(gltf.document.root);
    tern_pool_free(&gltf.scratch);
    tern_name_map_free(&gltf.file_by_path);
    tern_array_free(&gltf.files_read);
    if (!gltf_ok(&gltf)) {
        tern_model_data_destroy(&owned->model);
        return NULL;
    }
    for (uint32_t i = 0; i < owned->model.warning_count; i++) {
        tern_log(TERN_LOG_WARNING, "%s", owned->model.warnings[i]);
    }
    return &owned->model;
}

TernModelData *tern_model_data_load(const TernFiles *files, const char *path, const TernModelDataOptions *options)
{
    size_t size = 0;
    void *bytes = tern_files_read(files, path, GLTF_MAX_INPUT_BYTES, &size);
    TernModelData *model = bytes ? tern_model_data_parse(files, path, bytes, size, options) : NULL;
    tern_free(bytes);
    return model;
}

void tern_model_data_destroy(TernModelData *model)
{
    if (model) {
        tern_pool_free(&((OwnedModel *)model)->pool);
        tern_free(model);
    }
}
