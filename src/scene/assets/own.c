// Assets that a game makes from its own data.
#include "made.h"
#include "own_model.h"
#include "store.h"

uint64_t tern_assets_made(const TernWorld *world)
{
    return atomic_load(&tern_assets_of(world)->made);
}

// Takes over the content, whose data is null if making it has failed.
static TernAsset publish(const TernWorld *world, const char *name, Content *content, TernAssetKind kind, Origin origin)
{
    if (!content->data) {
        static const char *const kinds[KIND_COUNT] = {"model", "image", "file", "sound"};
        const char *what = origin == FROM_MESH ? "mesh" : kinds[kind];
        tern_set_error("%s \"%s\": %s", what, name, tern_error());
        tern_content_free(content);
        return (TernAsset){0};
    }
    Assets *assets = tern_assets_of(world);
    tern_mutex_lock(&assets->lock);
    Asset *asset = content->owner = tern_assets_name(assets, name);
    tern_assets_drop_all(assets, asset);
    atomic_fetch_add(&assets->made, 1);
    asset->origin = origin;
    asset->readings[kind].content = content;
    tern_mutex_unlock(&assets->lock);
    return (TernAsset){asset->id};
}

TernAsset tern_asset_from_mesh(const TernWorld *world, const TernMeshAssetDesc *desc)
{
    TERN_ASSERT(desc->name && desc->mesh, "a mesh asset needs a name and a mesh");
    Content *content = TERN_NEW(Content);
    // Checking the mesh first keeps "meshes[0]" out of the message.
    const TernMeshData mesh = tern_own_mesh_alone(desc->mesh);
    content->data = tern_own_mesh_check(&mesh) ? tern_own_mesh_model(&content->arena, desc) : NULL;
    return publish(world, desc->name, content, TERN_ASSET_MODEL, FROM_MESH);
}

TernAsset tern_asset_from_model(const TernWorld *world, const char *name, const TernModelData *model)
{
    TERN_ASSERT(name && model, "a model asset needs a name and a model");
    Content *content = TERN_NEW(Content);
    content->data = tern_own_model(&content->arena, model);
    return publish(world, name, content, TERN_ASSET_MODEL, FROM_GAME);
}

TernAsset tern_asset_from_image(const TernWorld *world, const char *name, const TernImageData *image)
{
    TERN_ASSERT(name && image, "an image asset needs a name and an image");
    Content *content = TERN_NEW(Content);
    TernImageData *copy = TERN_ARENA_NEW(&content->arena, TernImageData, 1);
    content->data = tern_own_image(&content->arena, image, copy) ? copy : NULL;
    return publish(world, name, content, TERN_ASSET_IMAGE, FROM_GAME);
}

TernAsset tern_asset_from_sound(const TernWorld *world, const char *name, const TernSoundData *sound)
{
    TERN_ASSERT(name && sound, "a sound asset needs a name and a sound");
    Content *content = TERN_NEW(Content);
    content->data = content->sound = tern_sound_data_copy(sound);
    return publish(world, name, content, TERN_ASSET_SOUND, FROM_GAME);
}

TernAsset tern_asset_from_tone(const TernWorld *world, const char *name, const TernTone *tone)
{
    TERN_ASSERT(name && tone, "a tone asset needs a name and a tone");
    Content *content = TERN_NEW(Content);
    content->data = content->sound = tern_sound_data_from_tone(tone, false);
    return publish(world, name, content, TERN_ASSET_SOUND, FROM_GAME);
}

// An empty content that pins the one with the asset's material, or null.
static Content *begin_geometry(Assets *assets, TernAsset handle)
{
    tern_mutex_lock(&assets->lock);
    Asset *asset = tern_assets_find(assets, handle.id);
    Content *content = NULL;
    if (asset && asset->origin == FROM_MESH) {
        Content *current = asset->readings[TERN_ASSET_MODEL].content;
        content = asset->spares.count ? tern_array_pop(&asset->spares) : TERN_NEW(Content);
        content->owner = asset;
        content->base = current->base ? current->base : current;
        content->base->pins++;
    } else {
        tern_set_error("the asset %s was not made by tern_asset_from_mesh", asset ? asset->name : "with this id");
    }
    tern_mutex_unlock(&assets->lock);
    return content;
}

static void end_geometry(Assets *assets, Content *content)
{
    tern_mutex_lock(&assets->lock);
    Asset *asset = content->owner;
    const Content *current = asset->readings[TERN_ASSET_MODEL].content;
    // Another thread may have replaced the whole asset meanwhile, and then counts as the later.
    if (content->data && current && (current == content->base || current->base == content->base)) {
        const uint64_t material_version = asset->material_version;
        tern_assets_drop(assets, asset, TERN_ASSET_MODEL);
        asset->readings[TERN_ASSET_MODEL].content = content;
        asset->material_version = material_version;
        atomic_fetch_add(&assets->made, 1);
    } else {
        tern_content_free(content);
    }
    tern_mutex_unlock(&assets->lock);
}

bool tern_asset_set_geometry(const TernWorld *world, TernAsset asset, const TernMeshData *mesh)
{
    TERN_ASSERT(mesh, "tern_asset_set_geometry needs a mesh");
    Assets *assets = tern_assets_of(world);
    Content *content = begin_geometry(assets, asset);
    if (!content) {
        return false;
    }
    const TernMeshData alone = tern_own_mesh_alone(mesh);
    const bool good =
        tern_own_mesh_check(&alone) || tern_set_error("mesh \"%s\": %s", content->owner->name, tern_error());
    content->data = NULL;
    content->rig = NULL;
    if (good) {
        tern_arena_reset(&content->arena);
        TernModelData *model = tern_arena_copy(&content->arena, content->base->data, sizeof *model);
        const TernMeshData copy = tern_own_mesh_copy(&content->arena, &alone, model->materials);
        model->meshes = tern_arena_copy(&content->arena, &copy, sizeof copy);
        content->data = model;
    }
    end_geometry(assets, content);
    return good;
}
