// Naming assets, and giving out their data.
#include "store.h"

#include "app/app.h"
#include "scene/animation/rig.h"
#include "scene/scene.h"
#include "versions.h"

#include <inttypes.h>
#include <strings.h>

enum {
    MOST_WORKERS = 4
};

void tern_content_free(Content *content)
{
    if (!content) {
        return;
    }
    if (content->base) {
        content->base->pins--;
    }
    tern_model_data_destroy(content->model);
    tern_image_data_destroy(content->image);
    tern_sound_data_destroy(content->sound);
    tern_free(content->bytes);
    tern_arena_free(&content->arena);
    tern_array_free(&content->stamps);
    tern_free(content);
}

static void free_unpinning(Content *content)
{
    if (content) {
        content->base = NULL;
        tern_content_free(content);
    }
}

static void free_contents(Contents *contents)
{
    for (size_t i = 0; i < contents->count; i++) {
        free_unpinning(contents->items[i]);
    }
    tern_array_free(contents);
}

static void destroy_store(void *value)
{
    Assets *assets = *(Assets **)value;
    tern_loader_stop(assets);
    tern_watcher_free(&assets->watcher);
    free_contents(&assets->retired);
    for (size_t i = 0; i < assets->list.count; i++) {
        Asset *asset = assets->list.items[i];
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            free_unpinning(asset->readings[kind].content);
        }
        free_contents(&asset->spares);
        tern_array_free(&asset->parts);
    }
    tern_array_free(&assets->list);
    tern_arena_free(&assets->names);
    tern_map_free(&assets->by_id);
    tern_name_map_free(&assets->by_spelling);
    tern_files_destroy(assets->files);
    tern_mutex_free(&assets->lock);
    tern_free(assets);
}

TERN_RESOURCE(TernAssetStore, service, destroy(destroy_store), opaque(Assets *, assets));

Assets *tern_assets_of(const TernWorld *world)
{
    const TernAssetStore *resource = tern_resource(world, TernAssetStore);
    TERN_ASSERT(resource, "this world has no assets: use an app's world, with tern_scene_feature added");
    return resource->assets;
}

static void raise_versions(Assets *assets, Asset *asset)
{
    asset->version = asset->material_version = atomic_fetch_add(&assets->version, 1) + 1;
}

static Asset *add_asset(Assets *assets, uint64_t id, const char *name, Origin origin)
{
    Asset *asset = TERN_ARENA_NEW(&assets->names, Asset, 1);
    *asset = (Asset){.id = id, .name = tern_arena_text(&assets->names, name), .origin = origin};
    raise_versions(assets, asset);
    tern_map_set(&assets->by_id, id, assets->list.count);
    tern_array_push(&assets->list, asset);
    return asset;
}

static bool tidy_up(TernApp *app, void *user)
{
    Assets *assets = user;
    const TernAssetOptions *options = tern_resource(app->world, TernAssetOptions);
    tern_mutex_lock(&assets->lock);
    const double now = TERN_MAX(app->frame->seconds, (double)app->ticks_run / app->options->tick_rate);
    assets->clock += TERN_MIN(now - assets->app_clock, 1.0);
    assets->app_clock = now;
    assets->loader.rested |= assets->loader.progress.loading == 0;
    if (tern_watcher_update(assets, options && options->reload)) {
        tern_app_break(app);
    }
    if (options && options->keep_seconds > 0) {
        tern_assets_sweep(assets, app->world, options->keep_seconds);
    }
    tern_assets_free_retired(assets);
    tern_mutex_unlock(&assets->lock);
    return true;
}

bool tern_assets_setup(TernApp *app)
{
    Assets *assets = TERN_NEW(Assets);
    tern_mutex_init(&assets->lock);
    tern_condition_init(&assets->loader.work_arrived);
    tern_condition_init(&assets->loader.work_ended);
    assets->loader.most_workers = (size_t)TERN_MIN(tern_jobs_thread_count(app->jobs), MOST_WORKERS);
    assets->skip_images = app->options->simulation_only;
    assets->files = tern_files_create();
    char *beside = tern_program_folder();
    if (beside) {
        tern_files_mount_folder(assets->files, "", beside);
        tern_free(beside);
    }
    tern_files_mount_disk(assets->files);
    for (uint64_t id = 1; id <= SHAPE_COUNT; id++) {
        add_asset(assets, id, tern_shape_name(id), FROM_SHAPE);
    }
    const bool repeatable = app->options->headless || app->flags.hash || app->desc.check;
    tern_add_resource(app->world, (TernAssetOptions, .reload = !repeatable));
    tern_set_resource(app->world, (TernAssetStore, .assets = assets));
    tern_app_hook(app, &(AppHooks){.between = tidy_up}, assets);
    return true;
}

// Names.

Asset *tern_assets_find(const Assets *assets, uint64_t id)
{
    uint64_t index = 0;
    return tern_map_get(&assets->by_id, id, &index) ? assets->list.items[index] : NULL;
}

// The '#' that ends a model's file name, or null.
static const char *part_mark(const char *path)
{
    for (const char *mark = strchr(path, '#'); mark; mark = strchr(mark + 1, '#')) {
        if ((mark - path >= 4 && strncasecmp(mark - 4, ".glb", 4) == 0) ||
            (mark - path >= 5 && strncasecmp(mark - 5, ".gltf", 5) == 0)) {
            return mark;
        }
    }
    return NULL;
}

static Asset *name_part(Assets *assets, Asset *whole, const char *part)
{
    const uint64_t id = tern_hash_bytes(part, strlen(part), whole->id);
    Asset *asset = tern_assets_find(assets, id);
    if (!asset) {
        char *name = tern_text_format("%s#%s", whole->name, part);
        asset = add_asset(assets, id, name, FROM_MODEL);
        tern_free(name);
        asset->whole = whole;
        asset->part = asset->name + strlen(whole->name) + 1;
        tern_array_push(&whole->parts, asset);
    }
    return asset;
}

static void warn_of_twins(const Assets *assets, const char *first, const char *second)
{
    TernFileInfo a, b;
    if (strcmp(first, second) != 0 && tern_files_find(assets->files, first, &a) &&
        tern_files_find(assets->files, second, &b) && (a.size != b.size || a.modified_ns != b.modified_ns)) {
        tern_log(TERN_LOG_WARNING, "the files %s and %s differ only in letter case, so the first stands for both",
                 first, second);
    }
}

static Asset *name_whole(Assets *assets, const char *path)
{
    const uint64_t id = tern_path_hash(path);
    char *name = tern_path_normalize(path);
    Asset *asset = tern_assets_find(assets, id);
    if (asset) {
        warn_of_twins(assets, asset->name, name);
    } else {
        asset = add_asset(assets, id, name, FROM_FILE);
    }
    tern_free(name);
    return asset;
}

Asset *tern_assets_name(Assets *assets, const char *path)
{
    uint64_t id = 0;
    if (tern_name_map_get(&assets->by_spelling, path, &id)) {
        return tern_assets_find(assets, id);
    }
    const char *mark = part_mark(path);
    char *file = mark ? tern_text_format("%.*s", (int)(mark - path), path) : NULL;
    Asset *asset = mark ? name_part(assets, tern_assets_name(assets, file), mark + 1) : name_whole(assets, path);
    tern_free(file);
    tern_name_map_set(&assets->by_spelling, path, asset->id);
    return asset;
}

static Assets *lock(const TernWorld *world)
{
    Assets *assets = tern_assets_of(world);
    tern_mutex_lock(&assets->lock);
    return assets;
}

TernAsset tern_asset(const TernWorld *world, const char *path)
{
    TERN_ASSERT(path, "an asset needs a path");
    Assets *assets = lock(world);
    const TernAsset asset = {tern_assets_name(assets, path)->id};
    tern_mutex_unlock(&assets->lock);
    return asset;
}

// A copy, for its plain fields. Zero if there is no such asset.
static Asset look_at(const TernWorld *world, TernAsset handle)
{
    Assets *assets = lock(world);
    const Asset *asset = tern_assets_find(assets, handle.id);
    const Asset copy = asset ? *asset : (Asset){0};
    tern_mutex_unlock(&assets->lock);
    return copy;
}

const char *tern_asset_name(const TernWorld *world, TernAsset asset)
{
    return look_at(world, asset).name;
}

TernAsset tern_asset_at(const TernWorld *world, size_t index)
{
    Assets *assets = lock(world);
    const TernAsset asset = {index < assets->list.count ? assets->list.items[index]->id : 0};
    tern_mutex_unlock(&assets->lock);
    return asset;
}

TernAsset tern_asset_whole(const TernWorld *world, TernAsset asset)
{
    const Asset known = look_at(world, asset);
    return known.origin == FROM_MODEL ? (TernAsset){known.whole->id} : asset;
}

TernFiles *tern_asset_files(const TernWorld *world)
{
    return tern_assets_of(world)->files;
}

uint64_t tern_asset_version(const TernWorld *world, TernAsset asset)
{
    return asset.id == 0 ? atomic_load(&tern_assets_of(world)->version) : look_at(world, asset).version;
}

uint64_t tern_asset_material_version(const TernWorld *world, TernAsset asset)
{
    return asset.id == 0 ? tern_asset_version(world, asset) : look_at(world, asset).material_version;
}

// Data.

void tern_assets_use(const Assets *assets, Asset *asset)
{
    asset->last_use = assets->clock;
    if (asset->whole) {
        asset->whole->last_use = assets->clock;
    }
}

typedef enum Effort {
    ONLY_LOOK,
    REQUEST,
    WAIT,
} Effort;

static bool can_be(const Asset *asset, TernAssetKind kind)
{
    const bool is_model = asset->origin == FROM_MODEL || asset->origin == FROM_SHAPE;
    return asset->origin == FROM_FILE || asset->readings[kind].content || (is_model && kind == TERN_ASSET_MODEL);
}

// Unless the result is UNLOADED or LOADING, the reading has its content or the asset cannot be of this kind.
static TernAssetState pursue(Assets *assets, Asset *asset, TernAssetKind kind, Effort effort)
{
    Reading *reading = &asset->readings[kind];
    if (!reading->content && asset->origin == FROM_FILE && effort != ONLY_LOOK) {
        (effort == WAIT ? tern_loader_wait : tern_loader_request)(assets, (Load){asset, kind});
    }
    if (!reading->content && asset->origin == FROM_MODEL && kind == TERN_ASSET_MODEL) {
        const TernAssetState state = pursue(assets, asset->whole, kind, effort);
        if (state == TERN_ASSET_UNLOADED || state == TERN_ASSET_LOADING) {
            return state;
        }
        // Another thread may have made it during the wait.
        reading->content =
            reading->content ? reading->content : tern_part_create(asset, asset->whole->readings[kind].content);
    }
    if (!reading->content && asset->origin == FROM_SHAPE && kind == TERN_ASSET_MODEL) {
        reading->content = tern_shape_create(asset);
    }
    if (reading->content) {
        return reading->content->data ? TERN_ASSET_READY : TERN_ASSET_FAILED;
    }
    if (!can_be(asset, kind)) {
        return TERN_ASSET_FAILED;
    }
    return reading->stage == LOAD_NONE ? TERN_ASSET_UNLOADED : TERN_ASSET_LOADING;
}

typedef struct Answer {
    TernAssetState state;
    const void *data;
    size_t size;
} Answer;

static Answer ask(const TernWorld *world, TernAsset handle, TernAssetKind kind, Effort effort)
{
    static const char *const kinds[KIND_COUNT] = {"a model", "an image", "a file", "a sound"};
    TERN_ASSERT((unsigned)kind < KIND_COUNT, "%d is not a TernAssetKind", (int)kind);
    Assets *assets = lock(world);
    Asset *asset = tern_assets_find(assets, handle.id);
    Answer answer = {asset ? pursue(assets, asset, kind, effort) : TERN_ASSET_FAILED, NULL, 0};
    const Content *content = asset ? asset->readings[kind].content : NULL;
    if (asset && effort != ONLY_LOOK) {
        tern_assets_use(assets, asset);
    }
    if (content && content->data) {
        answer.data = content->data;
        answer.size = content->size;
    } else if (content) {
        tern_set_error("%s", content->error);
    } else if (!asset) {
        tern_set_error("asset %016" PRIx64 " has no file: name it with tern_asset in this run", handle.id);
    } else if (answer.state == TERN_ASSET_FAILED) {
        tern_set_error("the asset %s is not %s", asset->name, kinds[kind]);
    }
    tern_mutex_unlock(&assets->lock);
    return answer;
}

TernAssetState tern_asset_request(const TernWorld *world, TernAsset asset, TernAssetKind kind)
{
    return ask(world, asset, kind, REQUEST).state;
}

TernAssetState tern_asset_state(const TernWorld *world, TernAsset asset, TernAssetKind kind)
{
    return ask(world, asset, kind, ONLY_LOOK).state;
}

const TernModelData *tern_asset_model(const TernWorld *world, TernAsset asset)
{
    return ask(world, asset, TERN_ASSET_MODEL, WAIT).data;
}

const Rig *tern_asset_rig(const TernWorld *world, TernAsset handle, bool wait)
{
    // The data can go between the two locks only if another thread frees or replaces the asset.
    for (const Rig *rig = NULL; ask(world, handle, TERN_ASSET_MODEL, wait ? WAIT : REQUEST).data;) {
        Assets *assets = lock(world);
        const Asset *asset = tern_assets_find(assets, handle.id);
        Content *content = asset->readings[TERN_ASSET_MODEL].content;
        if (content && content->data) {
            content->rig = content->rig ? content->rig : tern_rig_create(&content->arena, content->data, asset->name);
            rig = content->rig;
        }
        tern_mutex_unlock(&assets->lock);
        if (rig) {
            return rig;
        }
    }
    return NULL;
}

const TernImageData *tern_asset_image(const TernWorld *world, TernAsset asset)
{
    return ask(world, asset, TERN_ASSET_IMAGE, WAIT).data;
}

const TernSoundData *tern_asset_sound(const TernWorld *world, TernAsset asset)
{
    return ask(world, asset, TERN_ASSET_SOUND, WAIT).data;
}

const void *tern_asset_bytes(const TernWorld *world, TernAsset asset, size_t *size)
{
    const Answer answer = ask(world, asset, TERN_ASSET_BYTES, WAIT);
    if (size) {
        *size = answer.size;
    }
    return answer.data;
}

const char *tern_asset_text(const TernWorld *world, TernAsset asset)
{
    const char *text = tern_asset_bytes(world, asset, NULL);
    return text && strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

TernAssetProgress tern_asset_progress(const TernWorld *world)
{
    Assets *assets = lock(world);
    const Loader *loader = &assets->loader;
    TernAssetProgress progress = loader->progress;
    const double done = (double)loader->weight_done / (double)TERN_MAX(loader->weight, 1u);
    progress.fraction = progress.loading ? (float)TERN_MIN(done, 0.999) : 1;
    tern_mutex_unlock(&assets->lock);
    return progress;
}

// Lifetime.

void tern_assets_drop(Assets *assets, Asset *asset, TernAssetKind kind)
{
    Reading *reading = &asset->readings[kind];
    if (reading->content) {
        tern_array_push(&assets->retired, reading->content);
        reading->content = NULL;
    }
    raise_versions(assets, asset);
    for (size_t i = 0; kind == TERN_ASSET_MODEL && i < asset->parts.count; i++) {
        if (asset->parts.items[i]->origin == FROM_MODEL) {
            tern_assets_drop(assets, asset->parts.items[i], kind);
        }
    }
}

void tern_assets_drop_all(Assets *assets, Asset *asset)
{
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        tern_assets_drop(assets, asset, (TernAssetKind)kind);
    }
    free_contents(&asset->spares);
}

static void change_holds(const TernWorld *world, TernAsset handle, bool more)
{
    Assets *assets = lock(world);
    for (Asset *asset = tern_assets_find(assets, handle.id); asset; asset = asset->whole) {
        TERN_ASSERT(more || asset->holds > 0, "the asset %s is released more often than it was held", asset->name);
        asset->holds = more ? asset->holds + 1 : asset->holds - 1;
        asset->last_use = assets->clock;
    }
    tern_mutex_unlock(&assets->lock);
}

void tern_asset_hold(const TernWorld *world, TernAsset asset)
{
    change_holds(world, asset, true);
}

void tern_asset_release(const TernWorld *world, TernAsset asset)
{
    change_holds(world, asset, false);
}

void tern_asset_free(const TernWorld *world, TernAsset handle)
{
    Assets *assets = lock(world);
    Asset *asset = tern_assets_find(assets, handle.id);
    if (asset && asset->origin != FROM_SHAPE) {
        tern_assets_drop_all(assets, asset);
        asset->origin = asset->whole ? FROM_MODEL : FROM_FILE;
    }
    tern_mutex_unlock(&assets->lock);
}
