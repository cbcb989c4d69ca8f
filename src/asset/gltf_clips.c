// Animations. Channels that name one accessor share its keys.
#include "gltf.h"

#include <string.h>

static const float *read_keys(Gltf *gltf, const Json *place, Accessor *accessor)
{
    if (accessor && !accessor->keys) {
        float *keys = GLTF_NEW(gltf, gltf->kept, place, float, (uint64_t)accessor->count * accessor->width);
        if (keys && tern_accessor_floats(accessor, place, NULL, accessor->count, keys, accessor->width)) {
            accessor->keys = keys;
        }
    }
    return accessor ? accessor->keys : NULL;
}

static bool read_times(Gltf *gltf, const Json *sampler, TernChannelData *channel)
{
    const Json input = tern_json_need(sampler, "input");
    Accessor *accessor = tern_gltf_accessor(gltf, &input, ACCEPT_SCALAR);
    channel->times = read_keys(gltf, &input, accessor);
    if (!accessor || !channel->times) {
        return false;
    }
    for (uint32_t i = 1; !accessor->rises && i < accessor->count; i++) {
        if (channel->times[i] < channel->times[i - 1]) {
            return tern_json_fail(&input, "key %u of accessor %u is earlier than the key before it", i,
                                  accessor->index);
        }
    }
    accessor->rises = true;
    channel->key_count = accessor->count;
    return true;
}

static bool read_curve(Gltf *gltf, const Json *sampler, TernChannelData *channel)
{
    static const char *const curves[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const uint32_t shapes[] = {ACCEPT_VEC3, ACCEPT_VEC4, ACCEPT_VEC3, ACCEPT_SCALAR};
    channel->curve = (TernCurveData)tern_json_choice(tern_json_member(sampler, "interpolation"), curves);
    tern_gltf_note(gltf, "%s", curves[channel->curve]);
    if (!read_times(gltf, sampler, channel)) {
        return false;
    }
    const Json output = tern_json_need(sampler, "output");
    Accessor *accessor = tern_gltf_accessor(gltf, &output, shapes[channel->path]);
    if (!accessor) {
        return false;
    }
    const uint32_t per_key = (channel->curve == TERN_CURVE_DATA_CUBIC ? 3 : 1) * channel->width / accessor->width;
    if (accessor->count != (uint64_t)channel->key_count * per_key) {
        return tern_json_fail(&output, "accessor %u has %u elements, but %u keys need %u each", accessor->index,
                              accessor->count, channel->key_count, per_key);
    }
    channel->values = read_keys(gltf, &output, accessor);
    // Sampling costs this much each time, however many channels share the keys.
    return tern_gltf_spend(gltf, &output, channel->width * sizeof(float));
}

// False also for a channel that is passed over.
static bool read_channel(Gltf *gltf, const Json *json, const Json *samplers, TernChannelData *channel)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const Json target = tern_json_need(json, "target");
    const char *name = tern_json_string(tern_json_need(&target, "path"), "");
    const int32_t index = tern_json_index(tern_json_member(&target, "node"), gltf->model->node_count, "node");
    const int32_t chosen =
        tern_json_index(tern_json_need(json, "sampler"), tern_json_length(samplers, GLTF_MAX_ITEMS), "sampler");
    uint32_t path = 0;
    while (path < TERN_COUNT(paths) && strcmp(name, paths[path]) != 0) {
        path++;
    }
    if (index < 0 || chosen < 0 || path == TERN_COUNT(paths)) {
        tern_gltf_warn(gltf, &target,
                       "\"%.100s\" is not a node's translation, rotation, scale or weights, so it is left out", name);
        return false;
    }
    TernNodeData *node = &gltf->model->nodes[index];
    const uint32_t widths[] = {3, 4, 3, node->weight_count};
    *channel = (TernChannelData){.node = (uint32_t)index, .path = (TernChannelDataPath)path, .width = widths[path]};
    if (channel->width == 0) {
        tern_gltf_warn(gltf, &target, "node %d has no morph targets, so its weights are left out", index);
        return false;
    }
    if (channel->path != TERN_CHANNEL_DATA_WEIGHTS) {
        node->matrix = NULL;
    }
    const Json sampler = tern_json_item(samplers, (size_t)chosen);
    return read_curve(gltf, &sampler, channel);
}

// Extras are anybody's, so whatever has another shape is passed over.
static void read_marks(Gltf *gltf, const Json *json, TernClipData *clip)
{
    const json_t *list = json_object_get(json_object_get(json->value, "extras"), "marks");
    const size_t count = TERN_MIN(json_array_size(list), (size_t)GLTF_MAX_MARKS);
    if (json_array_size(list) > count) {
        tern_gltf_warn(gltf, json, "its marks past the limit of %d are left out", GLTF_MAX_MARKS);
    }
    clip->marks = count ? GLTF_NEW(gltf, gltf->kept, json, TernMarkData, count) : NULL;
    for (size_t i = 0; clip->marks && i < count; i++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, i), "name"));
        const json_t *time = json_object_get(json_array_get(list, i), "time");
        if (!name || !json_is_number(time)) {
            continue;
        }
        const double seconds = json_number_value(time);
        if (seconds < 0 || seconds > clip->duration + 1e-3) {
            tern_gltf_warn(gltf, json, "its mark \"%.100s\" lies outside the clip, so it is left out", name);
            continue;
        }
        name = tern_pool_adopt(gltf->kept, tern_text_copy(name));
        clip->marks[clip->mark_count++] = (TernMarkData){name, tern_min((float)seconds, clip->duration)};
    }
}

static void read_clip(Gltf *gltf, const Json *json, TernClipData *clip)
{
    clip->name = tern_gltf_name(gltf, json);
    clip->extras = tern_gltf_extras(gltf, json);
    const Json channels = tern_json_member(json, "channels"), samplers = tern_json_member(json, "samplers");
    uint32_t count = 0;
    clip->channels = tern_gltf_table(gltf, gltf->kept, &channels, sizeof(TernChannelData), &count);
    for (uint32_t i = 0; i < count && gltf_ok(gltf); i++) {
        const Json item = tern_json_item(&channels, i);
        TernChannelData channel = {0};
        if (read_channel(gltf, &item, &samplers, &channel)) {
            clip->duration = tern_max(clip->duration, channel.times[channel.key_count - 1]);
            clip->channels[clip->channel_count++] = channel;
        }
    }
    read_marks(gltf, json, clip);
}

void tern_gltf_read_clips(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "animations");
    model->clips = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernClipData), &model->clip_count);
    for (uint32_t i = 0; i < model->clip_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        read_clip(gltf, &json, &model->clips[i]);
    }
}
