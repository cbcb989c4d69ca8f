#include "model_check.h"

#include <math.h>
#include <tern/core.h>

#define CHECK(condition) TERN_ASSERT(condition, "the model breaks a promise: %s", #condition)

static bool none_or_below(int32_t index, uint32_t count)
{
    return index >= -1 && index < (int64_t)count;
}

static void check_finite(const void *floats, size_t count)
{
    for (size_t i = 0; floats && i < count; i++) {
        CHECK(isfinite(((const float *)floats)[i]));
    }
}

static void check_mesh(const TernModelData *model, const TernMeshData *mesh)
{
    const size_t count = mesh->vertex_count;
    CHECK(none_or_below(mesh->material, model->material_count));
    CHECK(mesh->index_count % (3 - (uint32_t)mesh->kind) == 0);
    CHECK(!count || (mesh->positions && (mesh->normals || mesh->kind != TERN_MESH_DATA_TRIANGLES)));
    TernBitset used = {0};
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        CHECK(mesh->indices[i] < count);
        tern_bitset_set(&used, mesh->indices[i]);
    }
    CHECK(tern_bitset_count(&used) == count);
    tern_bitset_free(&used);
    check_finite(mesh->positions, 3 * count);
    check_finite(mesh->tangents, 4 * count);
    check_finite(mesh->uvs[0], 2 * count);
    check_finite(mesh->uvs[1], 2 * count);
    check_finite(mesh->colors, 4 * count);
    for (size_t v = 0; v < count; v++) {
        CHECK(!mesh->normals || fabsf(tern_vec3_length(mesh->normals[v]) - 1) < 1e-5f);
        CHECK(!mesh->tangents || fabsf(tern_vec4_dot(mesh->tangents[v], mesh->tangents[v]) - 2) < 1e-4f);
        float sum = 0;
        for (size_t i = 0; i < mesh->influence_count; i++) {
            sum += mesh->joint_weights[v * mesh->influence_count + i];
        }
        CHECK(!mesh->influence_count || fabsf(sum - 1) < 1e-5f);
    }
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        check_finite(mesh->morphs[m].positions, 3 * count);
        check_finite(mesh->morphs[m].normals, 3 * count);
        check_finite(mesh->morphs[m].tangents, 3 * count);
    }
}

static void check_material(const TernModelData *model, const TernMaterialData *material)
{
    const TernTextureData *maps[] = {&material->base_color_map, &material->metallic_roughness_map,
                                     &material->normal_map, &material->occlusion_map, &material->emissive_map};
    for (size_t i = 0; i < TERN_COUNT(maps); i++) {
        CHECK(none_or_below(maps[i]->image, model->image_count) && maps[i]->uv_set < 2);
        check_finite(maps[i]->uv_transform, 6);
    }
    check_finite(&material->emissive, 3);
}

static void check_nodes(const TernModelData *model)
{
    TernBitset seen = {0};
    for (uint32_t i = 0; i < model->node_count; i++) {
        const TernNodeData *node = &model->nodes[model->node_order[i]];
        CHECK(node->name && (node->parent < 0 || tern_bitset_has(&seen, (size_t)node->parent)));
        tern_bitset_set(&seen, model->node_order[i]);
        CHECK(none_or_below(node->group, model->group_count) && none_or_below(node->skin, model->skin_count));
        CHECK(none_or_below(node->camera, model->camera_count) && none_or_below(node->light, model->light_count));
        CHECK(node->first_weight + node->weight_count <= model->weight_count);
        check_finite(&node->transform, 10);
        for (uint32_t c = 0; c < node->child_count; c++) {
            CHECK(model->nodes[node->children[c]].parent == (int32_t)model->node_order[i]);
        }
    }
    CHECK(tern_bitset_count(&seen) == model->node_count);
    tern_bitset_free(&seen);
}

void check_model(const TernModelData *model)
{
    CHECK(model->default_scene < model->scene_count);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        check_mesh(model, &model->meshes[i]);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        check_material(model, &model->materials[i]);
    }
    for (uint32_t i = 0; i < model->image_count; i++) {
        const TernImageData *image = &model->images[i].image;
        CHECK(image->width && image->height && image->pixels);
        (void)*(volatile const uint8_t *)&image->pixels[(size_t)image->width * image->height - 1].a;
    }
    check_nodes(model);

    TernPoseData *pose = tern_pose_data_create(model);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        for (int step = -1; step <= 4; step++) {
            tern_pose_data_sample(pose, model, i, model->clips[i].duration * (float)step / 3);
        }
    }
    tern_pose_data_update(pose, model);
    tern_pose_data_bounds(pose, model, model->default_scene);
    tern_pose_data_destroy(pose);
}
