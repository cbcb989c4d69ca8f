// The cache of models on the GPU.
#include "models.h"

#include "scene/assets/versions.h"

#include <string.h>

Model *tern_models_find(Models *models, const TernWorld *world, TernAsset asset)
{
    uint64_t index = models->list.count;
    if (!tern_map_get(&models->by_id, asset.id, &index)) {
        Model *model = TERN_NEW(Model);
        model->asset = asset;
        tern_map_set(&models->by_id, asset.id, index);
        tern_array_push(&models->list, model);
        // So that all of a scene's files are under way before a frame waits for the first.
        tern_asset_request(world, asset, TERN_ASSET_MODEL);
    }
    return models->list.items[index];
}

static void empty_kit(Kit *kit, TernGfx *gfx)
{
    for (size_t i = 0; i < kit->meshes.count; i++) {
        tern_mesh_free(&kit->meshes.items[i], gfx);
    }
    for (size_t i = 0; i < kit->textures.count; i++) {
        tern_texture_destroy(gfx, kit->textures.items[i]);
    }
    if (kit->materials.count) {
        tern_buffer_destroy(gfx, kit->materials.items[0].blocks);
    }
    tern_array_free(&kit->meshes);
    tern_array_free(&kit->materials);
    tern_array_free(&kit->textures);
}

static void release_kit(Models *models, TernGfx *gfx, Kit *kit)
{
    if (kit && --kit->users == 0) {
        tern_map_remove(&models->kits, kit->asset.id);
        empty_kit(kit, gfx);
        tern_free(kit);
    }
}

// A model's file, as it was when its data was asked for. The stand-in's is the zero asset.
typedef struct Origin {
    TernAsset whole;
    uint64_t version, material_version;
    const char *name;
} Origin;

static Kit *take_kit(Models *models, TernGfx *gfx, const Origin *origin, const TernModelData *data)
{
    uint64_t address = 0;
    Kit *kit = tern_map_get(&models->kits, origin->whole.id, &address) ? (Kit *)(uintptr_t)address : TERN_NEW(Kit);
    if (kit->users++ == 0) {
        kit->asset = origin->whole;
        tern_map_set(&models->kits, origin->whole.id, (uintptr_t)kit);
    }
    const bool fits = kit->meshes.count == data->mesh_count && kit->materials.count == data->material_count + 1;
    if (!fits || kit->material_version != origin->material_version) {
        empty_kit(kit, gfx);
        tern_materials_upload(kit, gfx, data, origin->name);
        for (size_t i = 0; i < data->mesh_count; i++) {
            tern_array_push(&kit->meshes, (Mesh){0});
        }
    }
    for (size_t i = 0; kit->version != origin->version && i < kit->meshes.count; i++) {
        kit->meshes.items[i].current = false;
    }
    kit->version = origin->version;
    kit->material_version = origin->material_version;
    return kit;
}

static void upload(Models *models, TernGfx *gfx, Model *model, const Origin *origin, const TernModelData *data)
{
    Kit *kit = take_kit(models, gfx, origin, data);
    const bool only_geometry = model->kit && kit == model->kit && model->material_version == origin->material_version &&
                               data->mesh_count == 1 && model->parts.count == 1 && data->meshes->morph_count == 0;
    release_kit(models, gfx, model->kit);
    model->kit = kit;
    model->kit_version = origin->version;
    model->material_version = origin->material_version;
    if (!only_geometry) {
        tern_parts_build(model, gfx, data);
    }
    tern_parts_measure(model, data);
    for (size_t p = 0; p < model->parts.count; p++) {
        const uint32_t index = model->parts.items[p].mesh;
        if (!kit->meshes.items[index].current) {
            tern_mesh_upload(&kit->meshes.items[index], gfx, &models->scratch, &data->meshes[index], origin->name);
        }
    }
    if (!only_geometry) {
        tern_arena_free(&models->scratch);
    }
}

static void upload_stand_in(Models *models, const Renderer *renderer, Model *model)
{
    tern_log(TERN_LOG_ERROR, "%s; a magenta cube stands in for it", tern_error());
    TernModelData cube = *tern_asset_model(renderer->world, TERN_CUBE);
    TernMaterialData magenta = cube.materials[0];
    magenta.base_color = (TernColor){1, 0, 1, 1};
    magenta.emissive = tern_vec3(0.4f, 0, 0.4f);
    cube.materials = &magenta;
    upload(models, renderer->gfx, model, &(Origin){.name = "stand-in"}, &cube);
}

void tern_models_refresh(Models *models, Renderer *renderer, Model *model)
{
    if (model->frame == renderer->stats.frames) {
        return;
    }
    model->frame = renderer->stats.frames;
    model->seconds = renderer->seconds;
    const TernWorld *world = renderer->world;
    const uint64_t store_version = tern_asset_version(world, (TernAsset){0});
    if (model_is_ready(model) && model->store_version == store_version) {
        return;
    }
    const uint64_t version = tern_asset_version(world, model->asset);
    if (model_is_ready(model) && model->version == version) {
        model->store_version = store_version;
        return;
    }
    if (!tern_renderer_has(renderer, world, model->asset, TERN_ASSET_MODEL)) {
        return;
    }
    const TernAsset whole = tern_asset_whole(world, model->asset);
    const Origin origin = {whole, tern_asset_version(world, whole), tern_asset_material_version(world, whole),
                           tern_asset_name(world, whole)};
    const TernModelData *data = tern_asset_model(world, model->asset);
    if (data) {
        upload(models, renderer->gfx, model, &origin, data);
    } else {
        upload_stand_in(models, renderer, model);
    }
    model->version = version;
}

static void remove_model(Models *models, TernGfx *gfx, size_t index)
{
    Model *model = models->list.items[index];
    tern_map_set(&models->by_id, models->list.items[models->list.count - 1]->asset.id, index);
    tern_map_remove(&models->by_id, model->asset.id);
    tern_array_swap_remove(&models->list, index);
    release_kit(models, gfx, model->kit);
    tern_texture_destroy(gfx, model->rest_texture);
    tern_array_free(&model->parts);
    tern_array_free(&model->bones);
    tern_array_free(&model->lights);
    tern_array_free(&model->rest);
    tern_free(model);
}

bool tern_models_evict(Models *models, const Renderer *renderer)
{
    const size_t before = models->list.count;
    for (size_t i = before; i-- > 0;) {
        if (renderer->seconds - models->list.items[i]->seconds > UNUSED_SECONDS) {
            remove_model(models, renderer->gfx, i);
        }
    }
    return models->list.count < before;
}

void tern_models_free(Models *models, TernGfx *gfx)
{
    while (models->list.count) {
        remove_model(models, gfx, models->list.count - 1);
    }
    tern_array_free(&models->list);
    tern_map_free(&models->by_id);
    tern_map_free(&models->kits);
    tern_arena_free(&models->scratch);
}
