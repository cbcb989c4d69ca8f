// `tern info`: what a glTF model holds.
#include "commands.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <tern/app/tool.h>
#include <tern/asset.h>

typedef struct Summary {
    uint64_t triangles, scene_triangles;
    TernBounds bounds;
    TernText features;
} Summary;

static uint64_t count_triangles(const TernModelData *model, uint32_t first_mesh, uint32_t mesh_count)
{
    uint64_t count = 0;
    for (uint32_t i = first_mesh; i < first_mesh + mesh_count; i++) {
        count += model->meshes[i].kind == TERN_MESH_DATA_TRIANGLES ? model->meshes[i].index_count / 3 : 0;
    }
    return count;
}

static Summary summarize(const TernModelData *model)
{
    Summary summary = {.triangles = count_triangles(model, 0, model->mesh_count)};
    uint32_t *nodes = tern_alloc(model->node_count * sizeof *nodes);
    const uint32_t count = tern_model_data_scene_nodes(model, model->default_scene, nodes);
    for (uint32_t i = 0; i < count; i++) {
        if (model->nodes[nodes[i]].group >= 0) {
            const TernMeshGroupData *group = &model->groups[model->nodes[nodes[i]].group];
            summary.scene_triangles += count_triangles(model, group->first_mesh, group->mesh_count);
        }
    }
    tern_free(nodes);

    TernPoseData *pose = tern_pose_data_create(model);
    summary.bounds = tern_pose_data_bounds(pose, model, model->default_scene);
    tern_pose_data_destroy(pose);

    tern_text_append(&summary.features, "%s", "");
    for (uint32_t i = 0; i < model->feature_count; i++) {
        tern_text_append(&summary.features, "%s%s", i ? "," : "", model->features[i]);
    }
    return summary;
}

static bool has_finite_bounds(const Summary *summary)
{
    const TernVec3 min = summary->bounds.min, max = summary->bounds.max;
    return tern_bounds_is_empty(summary->bounds) || isfinite((double)min.x + min.y + min.z + max.x + max.y + max.z);
}

// JSON must be UTF-8, which a file's name need not be.
static json_t *text_value(const char *text)
{
    json_t *value = json_string(text);
    if (!value) {
        char *ascii = tern_text_copy(text);
        for (char *c = ascii; *c; c++) {
            *c = (uint8_t)*c < 0x80 ? *c : (char)'?';
        }
        value = json_string(ascii);
        tern_free(ascii);
    }
    return value;
}

static void print_json(const char *path, const TernModelData *model, const Summary *summary)
{
    json_t *out = json_object();
    json_object_set_new(out, "file", text_value(path));
    json_object_set_new(out, "nodes", json_integer(model->node_count));
    json_object_set_new(out, "meshes", json_integer(model->group_count));
    json_object_set_new(out, "triangles", json_integer((json_int_t)summary->triangles));
    json_object_set_new(out, "materials", json_integer(model->material_count));
    json_object_set_new(out, "animations", json_integer(model->clip_count));
    json_object_set_new(out, "skins", json_integer(model->skin_count));

    static const char *const names[] = {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"};
    const TernVec3 min = summary->bounds.min, max = summary->bounds.max;
    const float sides[] = {min.x, min.y, min.z, max.x, max.y, max.z};
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        // The sides of empty bounds are infinite, which JSON cannot say.
        json_t *side = json_real(sides[i]);
        json_object_set_new(out, names[i], side ? side : json_null());
    }
    json_object_set_new(out, "primitives", json_integer(model->mesh_count));
    json_object_set_new(out, "scene_triangles", json_integer((json_int_t)summary->scene_triangles));
    json_object_set_new(out, "features", text_value(summary->features.items));

    json_t *warnings = json_array();
    for (uint32_t i = 0; i < model->warning_count; i++) {
        json_array_append_new(warnings, text_value(model->warnings[i]));
    }
    json_object_set_new(out, "warnings", warnings);
    json_dumpf(out, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    printf("\n");
    json_decref(out);
}

// Text from a file must not steer the terminal.
static void print_line_end(const char *text)
{
    for (; *text; text++) {
        const bool high_control = (uint8_t)text[0] == 0xc2 && ((uint8_t)text[1] & 0xe0u) == 0x80;
        text += high_control;
        putchar(high_control || (uint8_t)*text < ' ' || *text == 0x7f ? '?' : *text);
    }
    putchar('\n');
}

static void print_text(const char *path, const TernModelData *model, const Summary *summary)
{
    print_line_end(path);
    printf("  scenes      %u\n  nodes       %u\n", model->scene_count, model->node_count);
    printf("  meshes      %u\n  primitives  %u\n", model->group_count, model->mesh_count);
    printf("  triangles   %" PRIu64 " (the scene draws %" PRIu64 ")\n", summary->triangles, summary->scene_triangles);
    printf("  materials   %u\n  images      %u\n", model->material_count, model->image_count);
    printf("  cameras     %u\n  lights      %u\n", model->camera_count, model->light_count);
    printf("  skins       %u\n  animations  %u\n", model->skin_count, model->clip_count);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        printf("    %u: %.2f s%s", i, (double)model->clips[i].duration, *model->clips[i].name ? "  " : "");
        print_line_end(model->clips[i].name);
    }
    if (tern_bounds_is_empty(summary->bounds)) {
        printf("  bounds      none: the scene draws nothing\n");
    } else {
        const TernVec3 min = summary->bounds.min, max = summary->bounds.max, size = tern_bounds_size(summary->bounds);
        printf("  bounds      (%g, %g, %g) to (%g, %g, %g)\n", min.x, min.y, min.z, max.x, max.y, max.z);
        printf("  size        %g x %g x %g m\n", size.x, size.y, size.z);
    }
    printf("  features    ");
    print_line_end(model->feature_count ? summary->features.items : "none");
}

int command_info(int argc, char **argv)
{
    const char *path = NULL;
    bool json = false;
    int status = STATUS_DONE;
    const TernToolDesc desc = {argc,
                               argv,
                               "Usage: tern info FILE [--json]\n",
                               {{"--json", .given = &json}, {"FILE", .value = &path, .required = true}}};
    if (!tern_tool_read(&desc, &status)) {
        return status;
    }
    TernModelData *model = tern_model_data_load(NULL, path, NULL);
    if (!model) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        return STATUS_BAD_INPUT;
    }
    Summary summary = summarize(model);
    const bool finite = has_finite_bounds(&summary);
    if (finite) {
        (json ? print_json : print_text)(path, model, &summary);
    } else {
        tern_log(TERN_LOG_ERROR, "%s: scenes[%u]: its placed vertices are too far out for 32-bit floats", path,
                 model->default_scene);
    }
    tern_array_free(&summary.features);
    tern_model_data_destroy(model);
    return finite ? STATUS_DONE : STATUS_BAD_INPUT;
}
