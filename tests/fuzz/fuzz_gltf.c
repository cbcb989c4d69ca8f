// Any bytes either give a sound model or an error that names the file. In a .gltf, the bytes after the first zero are
// the file "test.bin", so that the JSON can change its length and leave the buffer whole. No real file is in reach.
#include "asset/model_check.h"

#include <string.h>
#include <tern/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static size_t text_length(const uint8_t *data, size_t size)
{
    const uint8_t *zero = size && data[0] == '{' ? memchr(data, 0, size) : NULL;
    return zero ? (size_t)(zero - data) : size;
}

// Also copies it as a game's own, which may be refused, and takes a part of that.
static void animate(const TernModelData *model)
{
    static TernApp *app;
    if (!app) {
        app = tern_app_create_bare(&(TernAppDesc){.threads = 1, .tick_rate = 3, .headless = true});
        tern_app_add_feature(app, tern_scene_feature(), NULL);
        tern_app_add_feature(app, tern_interpolation_feature(), NULL);
    }
    TernWorld *world = tern_app_world(app);
    const TernAsset asset = tern_asset_from_model(world, "fuzz.glb", model);
    const TernEntity entity = tern_spawn(world, (TernModel, .asset = asset), (TernRootMotion, .turns = true),
                                         (TernAnimation, .blend_clip = "#1", .blend = 0.5f));
    tern_spawn(world, (TernParent, .entity = entity), (TernAnimationLayer, .joint = "#0", .additive = true));
    tern_spawn(world, (TernParent, .entity = entity), (TernAttachment, .joint = "#1"), (TernAnimation),
               (TernModel, .asset = tern_asset(world, "fuzz.glb#/nodes/0")));
    TERN_ASSERT(tern_app_frame(app, 0.9), "%s", tern_error());
    tern_despawn(world, entity);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    const size_t length = text_length(data, size), rest = TERN_MIN(length + 1, size);
    const TernEmbeddedFile table[] = {{"test.bin", data + rest, size - rest}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    TernModelData *model = tern_model_data_parse(files, "fuzz", data, length, NULL);
    if (model) {
        check_model(model);
        animate(model);
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz: ", 6) == 0, "the error names no file: %s", tern_error());
    }
    tern_model_data_destroy(model);
    tern_files_destroy(files);
    return 0;
}

// Where the value that starts at `at` ends. Brackets and commas inside strings fool it, which does no harm.
static size_t value_end(const uint8_t *text, size_t length, size_t at)
{
    for (int depth = 0; at < length; at++) {
        depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
        if (depth < 0 || (depth == 0 && text[at] == ',')) {
            break;
        }
    }
    return at;
}

static size_t value_after(const uint8_t *text, size_t length, size_t at)
{
    while (at < length && text[at] != ':' && text[at] != '[') {
        at++;
    }
    return TERN_MIN(at + 1, length);
}

// Most changes to bytes only break the JSON. Half the time this swaps one whole value instead.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static const char *const values[] = {
        "0",
        "1",
        "2",
        "3",
        "4",
        "5",
        "6",
        "12",
        "-1",
        "0.5",
        "255",
        "65536",
        "4294967295",
        "3e38",
        "-3e38",
        "1e-44",
        "5120",
        "5121",
        "5122",
        "5123",
        "5125",
        "5126",
        "null",
        "true",
        "[]",
        "{}",
        "[0]",
        "[{}]",
        "\"SCALAR\"",
        "\"VEC2\"",
        "\"VEC3\"",
        "\"VEC4\"",
        "\"MAT3\"",
        "\"MAT4\"",
        "\"weights\"",
        "\"rotation\"",
        "\"CUBICSPLINE\"",
    };
    const size_t length = text_length(data, size);
    const uint64_t dice = tern_hash_u64(seed);
    if (length == 0 || data[0] != '{' || dice % 2) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    char value[512];
    size_t value_size = strlen(values[(dice >> 8) % TERN_COUNT(values)]);
    memcpy(value, values[(dice >> 8) % TERN_COUNT(values)], value_size);
    if (dice % 8 == 0) {
        const size_t from = value_after(data, length, (dice >> 24) % length);
        value_size = TERN_MIN(value_end(data, length, from) - from, sizeof value);
        memcpy(value, data + from, value_size);
    }
    const size_t start = value_after(data, length, (dice >> 40) % length), end = value_end(data, length, start);
    if (size - (end - start) + value_size > max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    memmove(data + start + value_size, data + end, size - end);
    memcpy(data + start, value, value_size);
    return size - (end - start) + value_size;
}
