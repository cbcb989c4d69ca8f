// The cache of models on the GPU.
#include "models.h"

typedef struct Upload {
    Model *model;
    TernGfx *gfx;
    const TernModelData *data;
    const char *name;
    TernPoseData *pose;
    uint32_t *shared; // For each of the file's meshes, 1 more than its index in the model once it is there.
    TernBounds bounds;
} Upload;

static Box box_from(TernBounds bounds)
{
    const TernVec3 center = tern_bounds_center(bounds), half = tern_vec3_scale(tern_bounds_size(bounds), 0.5f);
    return (Box){{center.x, center.y, center.z, 0}, {half.x, half.y, half.z, 0}};
}

static bool is_morphed(const TernPoseData *pose, const TernNodeData *node, const TernMeshData *mesh)
{
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        if (pose->weights[node->first_weight + m] != 0) {
            return true;
        }
    }
    return false;
}

static void add_part(Upload *upload, uint32_t node_index, uint32_t mesh_index)
{
    Model *model = upload->model;
    const TernNodeData *node = &upload->data->nodes[node_index];
    const TernMeshData *data = &upload->data->meshes[mesh_index];
    const bool skinned = node->skin >= 0 && data->influence_count > 0;
    const bool posed = skinned || is_morphed(upload->pose, node, data);

    uint32_t own = 0, *number = posed ? &own : &upload->shared[mesh_index];
    if (*number == 0) {
        const Mesh mesh =
            tern_mesh_upload(upload->gfx, upload->data, upload->pose, posed ? node : NULL, data, upload->name);
        tern_array_push(&model->meshes, mesh);
        *number = (uint32_t)model->meshes.count;
    }
    const Mesh *mesh = &model->meshes.items[*number - 1];
    if (!tern_buffer_is_valid(upload->gfx, mesh->vertices) || !tern_buffer_is_valid(upload->gfx, mesh->indices)) {
        return; // The device has logged why.
    }
    const TernAffine *at_node = &upload->pose->matrices[node_index];
    const TernAffine matrix = skinned ? tern_affine_identity() : *at_node;
    const TernBounds bounds = tern_bounds_transform(mesh->bounds, &matrix);
    const Part part = {
        .mesh = *number - 1,
        .material = data->material >= 0 ? (uint32_t)data->material : upload->data->material_count,
        .node = tern_mat4_from_affine(&matrix),
        .box = box_from(bounds),
        // glTF lets the node decide the winding even where it does not move the mesh.
        .mirrored = tern_affine_determinant(at_node) < 0,
    };
    tern_array_push(&model->parts, part);
    model->blends |= model->materials.items[part.material].blends;
    upload->bounds = tern_bounds_merge(upload->bounds, bounds);
}

static void upload_model(Model *model, TernGfx *gfx, const TernModelData *data, const char *name)
{
    tern_materials_upload(model, gfx, data, name);
    Upload upload = {
        model,
        gfx,
        data,
        name,
        tern_pose_data_create(data),
        tern_alloc(data->mesh_count * sizeof(uint32_t)),
        tern_bounds_empty(),
    };
    uint32_t *nodes = tern_alloc(data->node_count * sizeof *nodes);
    const uint32_t count = tern_model_data_scene_nodes(data, data->default_scene, nodes);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t group = data->nodes[nodes[i]].group;
        for (uint32_t m = 0; group >= 0 && m < data->groups[group].mesh_count; m++) {
            if (data->meshes[data->groups[group].first_mesh + m].index_count > 0) {
                add_part(&upload, nodes[i], data->groups[group].first_mesh + m);
            }
        }
    }
    model->box = model->parts.count ? box_from(upload.bounds) : (Box){0};
    tern_free(nodes);
    tern_free(upload.shared);
    tern_pose_data_destroy(upload.pose);
}

static void upload_stand_in(Model *model, TernGfx *gfx, const TernWorld *world)
{
    TernModelData cube = *tern_asset_model(world, TERN_CUBE);
    TernMaterialData magenta = cube.materials[0];
    magenta.base_color = (TernColor){1, 0, 1, 1};
    magenta.emissive = tern_vec3(0.4f, 0, 0.4f);
    cube.materials = &magenta;
    upload_model(model, gfx, &cube, "stand-in");
}

static Model load_model(TernGfx *gfx, const TernWorld *world, TernAsset asset)
{
    Model model = {.asset = asset, .version = tern_asset_version(world, asset)};
    const TernModelData *data = tern_asset_model(world, asset);
    if (data) {
        upload_model(&model, gfx, data, tern_asset_name(world, asset));
    } else {
        tern_log(TERN_LOG_ERROR, "%s; a magenta cube stands in for it", tern_error());
        upload_stand_in(&model, gfx, world);
    }
    return model;
}

static void free_model(Model *model, TernGfx *gfx)
{
    for (size_t i = 0; i < model->meshes.count; i++) {
        tern_buffer_destroy(gfx, model->meshes.items[i].vertices);
        tern_buffer_destroy(gfx, model->meshes.items[i].indices);
    }
    for (size_t i = 0; i < model->textures.count; i++) {
        tern_texture_destroy(gfx, model->textures.items[i]);
    }
    tern_buffer_destroy(gfx, model->material_blocks);
    tern_array_free(&model->parts);
    tern_array_free(&model->meshes);
    tern_array_free(&model->materials);
    tern_array_free(&model->textures);
}

void tern_models_require(Models *models, TernGfx *gfx, const TernWorld *world, TernAsset asset)
{
    if (asset.id != 0 && !tern_map_get(&models->by_id, asset.id, NULL)) {
        const Model model = load_model(gfx, world, asset);
        tern_map_set(&models->by_id, asset.id, models->list.count);
        tern_array_push(&models->list, model);
    }
}

void tern_models_refresh(Models *models, TernGfx *gfx, const TernWorld *world)
{
    const uint64_t version = tern_asset_version(world, (TernAsset){0});
    for (size_t i = 0; version != models->version && i < models->list.count; i++) {
        Model *model = &models->list.items[i];
        if (model->version != tern_asset_version(world, model->asset)) {
            free_model(model, gfx);
            *model = load_model(gfx, world, model->asset);
        }
    }
    models->version = version;
}

void tern_models_free(Models *models, TernGfx *gfx)
{
    for (size_t i = 0; i < models->list.count; i++) {
        free_model(&models->list.items[i], gfx);
    }
    tern_array_free(&models->list);
    tern_map_free(&models->by_id);
}
