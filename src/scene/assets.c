// The store of assets. Its lock guards the names; each entry has another for its model, so that one slow file holds up
// only those who want it.
#include "core/mutex.h"
#include "mesh_model.h"
#include "scene.h"

#include <inttypes.h>
#include <stdatomic.h>

typedef struct Entry {
    char *name;
    atomic_uint_least64_t version;
    TernMutex lock;
    const TernModelData *model;
    TernModelData *file; // The model, if it came from a file.
    TernArena arena;     // Holds it otherwise.
    char *error;         // Why the file could not be read.
} Entry;

typedef struct Store {
    TernMutex lock;
    TernMap by_id;
    TernNameMap by_spelling; // Spares a system that names a file in every tick from normalising it again.
    TERN_ARRAY(Entry *) entries;
    atomic_uint_least64_t version;
    TernFiles *files;
} Store;

static void clear_entry(Entry *entry)
{
    tern_model_data_destroy(entry->file);
    tern_arena_free(&entry->arena);
    tern_free(entry->error);
    entry->model = entry->file = NULL;
    entry->error = NULL;
}

static void destroy_store(void *value)
{
    Store *store = *(Store **)value;
    for (size_t i = 0; i < store->entries.count; i++) {
        Entry *entry = store->entries.items[i];
        clear_entry(entry);
        tern_mutex_free(&entry->lock);
        tern_free(entry->name);
        tern_free(entry);
    }
    tern_array_free(&store->entries);
    tern_map_free(&store->by_id);
    tern_name_map_free(&store->by_spelling);
    tern_files_destroy(store->files);
    tern_mutex_free(&store->lock);
    tern_free(store);
}

TERN_RESOURCE(TernAssetStore, service, destroy(destroy_store), opaque(Store *, store));

static Store *store_of(const TernWorld *world)
{
    const TernAssetStore *resource = tern_resource(world, TernAssetStore);
    TERN_ASSERT(resource, "this world has no assets: use an app's world, with tern_scene_feature added");
    return resource->store;
}

// Takes over `name`. The caller holds the store's lock.
static void add_entry(Store *store, uint64_t id, char *name)
{
    Entry *entry = TERN_NEW(Entry);
    entry->name = name;
    atomic_init(&entry->version, atomic_fetch_add(&store->version, 1) + 1);
    tern_mutex_init(&entry->lock);
    tern_map_set(&store->by_id, id, store->entries.count);
    tern_array_push(&store->entries, entry);
}

static Entry *find_entry(Store *store, TernAsset asset)
{
    uint64_t index = 0;
    tern_mutex_lock(&store->lock);
    Entry *entry = tern_map_get(&store->by_id, asset.id, &index) ? store->entries.items[index] : NULL;
    tern_mutex_unlock(&store->lock);
    return entry;
}

bool tern_assets_setup(TernApp *app)
{
    Store *store = TERN_NEW(Store);
    tern_mutex_init(&store->lock);
    atomic_init(&store->version, 0);
    store->files = tern_files_create();
    char *beside = tern_program_folder();
    if (beside) {
        tern_files_mount_folder(store->files, "", beside);
        tern_free(beside);
    }
    tern_files_mount_disk(store->files);
    for (uint64_t id = 1; id <= SHAPE_COUNT; id++) {
        add_entry(store, id, tern_string_copy(tern_shape_name((TernAsset){id})));
    }
    tern_set_resource(tern_app_world(app), (TernAssetStore, .store = store));
    return true;
}

TernAsset tern_asset(const TernWorld *world, const char *path)
{
    TERN_ASSERT(path, "an asset needs a path");
    Store *store = store_of(world);
    TernAsset asset = {0};
    tern_mutex_lock(&store->lock);
    if (!tern_name_map_get(&store->by_spelling, path, &asset.id)) {
        asset.id = tern_path_hash(path);
        tern_name_map_set(&store->by_spelling, path, asset.id);
        if (!tern_map_get(&store->by_id, asset.id, NULL)) {
            add_entry(store, asset.id, tern_path_normalize(path));
        }
    }
    tern_mutex_unlock(&store->lock);
    return asset;
}

const char *tern_asset_name(const TernWorld *world, TernAsset asset)
{
    const Entry *entry = find_entry(store_of(world), asset);
    return entry ? entry->name : NULL;
}

TernFiles *tern_asset_files(const TernWorld *world)
{
    return store_of(world)->files;
}

TernAsset tern_asset_from_mesh(const TernWorld *world, const TernMeshAssetDesc *desc)
{
    TERN_ASSERT(desc->name && desc->mesh, "a mesh asset needs a name and a mesh");
    TERN_ASSERT(desc->mesh->positions || desc->mesh->vertex_count == 0, "mesh \"%s\" needs positions", desc->name);
    if (!tern_mesh_model_check(desc)) {
        return (TernAsset){0};
    }
    Store *store = store_of(world);
    const TernAsset asset = tern_asset(world, desc->name);
    Entry *entry = find_entry(store, asset);

    // The description may point into the model that it replaces.
    TernArena arena = {0};
    const TernModelData *model = tern_mesh_model_create(&arena, desc);
    tern_mutex_lock(&entry->lock);
    clear_entry(entry);
    entry->arena = arena;
    entry->model = model;
    atomic_store(&entry->version, atomic_fetch_add(&store->version, 1) + 1);
    tern_mutex_unlock(&entry->lock);
    return asset;
}

const TernModelData *tern_asset_model(const TernWorld *world, TernAsset asset)
{
    Store *store = store_of(world);
    Entry *entry = find_entry(store, asset);
    if (!entry) {
        tern_set_error("asset %016" PRIx64 " has no file: name it with tern_asset in this run", asset.id);
        return NULL;
    }
    tern_mutex_lock(&entry->lock);
    if (!entry->model && asset.id <= SHAPE_COUNT) {
        entry->model = tern_shape_model_create(&entry->arena, asset);
    } else if (!entry->model && !entry->error) {
        entry->model = entry->file = tern_model_data_load(store->files, entry->name, NULL);
        entry->error = entry->file ? NULL : tern_string_copy(tern_error());
    }
    const TernModelData *model = entry->model;
    if (!model) {
        tern_set_error("%s", entry->error);
    }
    tern_mutex_unlock(&entry->lock);
    return model;
}

uint64_t tern_asset_version(const TernWorld *world, TernAsset asset)
{
    Store *store = store_of(world);
    if (asset.id == 0) {
        return atomic_load(&store->version);
    }
    Entry *entry = find_entry(store, asset);
    return entry ? atomic_load(&entry->version) : 0;
}
