// Keeping scenes that have been read, and spawning them.
#include "scene_file.h"

#include "core/mutex.h"

typedef struct SceneCache {
    TernMutex lock;
    TernMap scenes; // By scene_key.
    // For one spawn at a time, as they happen while nothing else runs.
    EntityArray handles;
    Bytes values;
} SceneCache;

typedef struct Order {
    uint64_t key;
    TernEntity root; // Null for a scene.
    size_t given_count;
    const TernType *given[MAX_VALUES]; // What the root has from the caller. Only `given_count` are passed on.
} Order;

typedef struct Spawning {
    Store *store;
    SceneCache *cache;
    const Scene *scene;
} Spawning;

SceneCache *tern_scene_cache_create(void)
{
    SceneCache *cache = TERN_NEW(SceneCache);
    tern_mutex_init(&cache->lock);
    return cache;
}

void tern_scene_cache_destroy(SceneCache *cache)
{
    uint64_t key = 0, scene = 0;
    for (size_t cursor = 0; tern_map_next(&cache->scenes, &cursor, &key, &scene);) {
        tern_scene_destroy((Scene *)(uintptr_t)scene);
    }
    tern_map_free(&cache->scenes);
    tern_array_free(&cache->handles);
    tern_array_free(&cache->values);
    tern_mutex_free(&cache->lock);
    tern_free(cache);
}

static uint64_t scene_key(TernAsset asset, bool as_prefab)
{
    return tern_hash_combine(asset.id, as_prefab);
}

static Scene *cached(const SceneCache *cache, uint64_t key)
{
    uint64_t scene = 0;
    tern_map_get(&cache->scenes, key, &scene);
    return (Scene *)(uintptr_t)scene;
}

static bool is_current(const Scene *scene, const TernWorld *world)
{
    bool current = true;
    for (size_t i = 0; current && i < scene->sources.count; i++) {
        const SceneSource *source = &scene->sources.items[i];
        TernFileInfo info = {0};
        tern_files_find(tern_asset_files(world), source->path, &info);
        current = info.size == source->info.size && info.modified_ns == source->info.modified_ns &&
                  (!source->model.id || tern_asset_version(world, source->model) == source->version);
    }
    return current;
}

// A good prefab may be spawned thousands of times a second, so it follows its files only as other assets do.
static bool is_due(const TernWorld *world, Scene *scene, bool as_prefab)
{
    const uint64_t interval = 250000000, now = tern_resource(world, TernAssetOptions)->reload ? tern_clock_ns() : 0;
    const bool due = now >= scene->checked_ns + interval;
    scene->checked_ns = due ? now : scene->checked_ns;
    return due || !as_prefab || scene->error;
}

// Puts the file in the cache, and returns whether it is good.
static bool prepare(const TernWorld *world, TernAsset asset, bool as_prefab, bool logs)
{
    SceneCache *cache = tern_saves_needed(world)->scenes;
    const char *path = tern_asset_name(world, asset);
    if (!path) {
        return tern_set_error("cannot spawn an asset that has no file; name it with tern_asset");
    }
    const uint64_t key = scene_key(asset, as_prefab);
    tern_mutex_lock(&cache->lock);
    Scene *scene = cached(cache, key), *old = NULL;
    if (!scene || (is_due(world, scene, as_prefab) && !is_current(scene, world))) {
        // Reading may wait for a model, and must not hold up the systems that spawn something else.
        tern_mutex_unlock(&cache->lock);
        scene = tern_scene_read(world, path, as_prefab);
        tern_mutex_lock(&cache->lock);
        old = cached(cache, key);
        tern_map_set(&cache->scenes, key, (uintptr_t)scene);
    }
    const bool good = !scene->error || tern_set_error("%s", scene->error);
    if (!good && logs && !scene->logged) {
        scene->logged = true;
        tern_log(TERN_LOG_ERROR, "%s", scene->error);
    }
    tern_mutex_unlock(&cache->lock);
    tern_scene_destroy(old);
    return good;
}

static void give_handles(void *user, const TernType *type, char *site)
{
    const Spawning *spawning = user;
    if (type->kind == TERN_KIND_ENTITY) {
        TernEntity entity;
        memcpy(&entity, site, sizeof entity);
        const EntityArray *handles = &spawning->cache->handles;
        entity = entity.generation && entity.index < handles->count ? handles->items[entity.index] : (TernEntity){0, 0};
        memcpy(site, &entity, sizeof entity);
        return;
    }
    TernList list;
    memcpy(&list, site, sizeof list);
    char *items = tern_list_data(&spawning->store->host, list);
    for (size_t i = 0; i < list.count; i++) {
        tern_value_sites(type->element, items + i * type->element->size, TERN_TYPE_HAS_ENTITIES, give_handles, user);
    }
}

// Appends the part, with lists of its own and final handles, to the cache's values. They must have room for it.
static TernValue make_value(Spawning *spawning, const ScenePart *part)
{
    Bytes *values = &spawning->cache->values;
    char *value = memcpy(values->items + values->count, part->value, part->type->size);
    values->count += part->type->size;
    tern_values_clone(spawning->store, spawning->scene->lists->store, part->type, value, 1);
    tern_value_sites(part->type, value, TERN_TYPE_HAS_ENTITIES, give_handles, spawning);
    return (TernValue){part->type, value};
}

static void make_room(SceneCache *cache, const SceneParts *parts)
{
    size_t size = 1;
    for (size_t i = 0; i < parts->count; i++) {
        size += parts->items[i].type->size;
    }
    tern_array_reserve(&cache->values, size);
    cache->values.count = 0;
}

static bool holds(const TernType *outer, const TernType *type)
{
    bool found = outer == type;
    for (size_t i = 0; (outer->flags & TERN_TYPE_BUNDLE) && i < outer->field_count; i++) {
        found |= holds(outer->fields[i].type, type);
    }
    return found;
}

static bool is_given(const Order *order, const TernType *type)
{
    bool given = false;
    for (size_t i = 0; order && i < order->given_count; i++) {
        given |= holds(order->given[i], type);
    }
    return given;
}

// `order` is null unless this is a prefab's root, which exists already.
static void spawn_entity(Spawning *spawning, Author author, size_t index, const Order *order)
{
    const SceneParts *parts = &spawning->scene->entities.items[index];
    const TernEntity *handles = spawning->cache->handles.items;
    TernValue values[MAX_VALUES];
    size_t count = 0;
    make_room(spawning->cache, parts);
    for (size_t i = 0; i < parts->count; i++) {
        if (!is_given(order, parts->items[i].type)) {
            values[count++] = make_value(spawning, &parts->items[i]);
        }
    }
    const uint32_t parent = spawning->scene->parents.items[index];
    if (parent < index) {
        values[count++] = (TernValue){TERN_TYPE(TernParent), &handles[parent]};
    }
    Source sources[MAX_VALUES];
    for (size_t i = 0; i < count; i++) {
        sources[i] = (Source){values[i].data, 0};
    }
    if (!order) {
        tern_store_spawn(spawning->store, author, values, count, sources, (Source){(const char *)&handles[index], 0},
                         1);
    } else if (count) {
        tern_store_set(spawning->store, handles[index], values, count);
    }
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].disabled && !is_given(order, parts->items[i].type)) {
            tern_store_enable(spawning->store, handles[index], parts->items[i].type, false);
        }
    }
}

static void carry_out(TernWorld *world, const void *data)
{
    const Order *order = data;
    SceneCache *cache = tern_saves_needed(world)->scenes;
    Spawning spawning = {world->store, cache, cached(cache, order->key)};
    const Scene *scene = spawning.scene;
    const bool rooted = !tern_entity_is_null(order->root);
    if (rooted && !tern_alive(world, order->root)) {
        return;
    }
    tern_array_resize(&cache->handles, scene->entities.count);
    for (size_t i = 0; i < scene->entities.count; i++) {
        cache->handles.items[i] =
            rooted && i == 0 ? order->root : take_slot(&world->store->slots, world->author.domain);
    }
    for (size_t i = 0; i < scene->entities.count; i++) {
        spawn_entity(&spawning, world->author, i, rooted && i == 0 ? order : NULL);
    }
    for (size_t i = 0; i < scene->entities.count; i++) {
        if (scene->parents.items[i] != TERN_NO_PARENT && scene->parents.items[i] > i) {
            tern_set_parent(world, cache->handles.items[i], cache->handles.items[scene->parents.items[i]]);
        }
    }
    make_room(cache, &scene->resources);
    for (size_t i = 0; i < scene->resources.count; i++) {
        const ScenePart *part = &scene->resources.items[i];
        if (world->author.domain == SIMULATION || (part->type->flags & TERN_TYPE_PRESENTATION)) {
            tern_store_put_resource(world->store, make_value(&spawning, part), world->author.owner, true);
        }
    }
}

bool tern_scene_check(const TernWorld *world, TernAsset scene)
{
    return prepare(world, scene, false, false);
}

bool tern_spawn_scene(TernWorld *world, TernAsset scene)
{
    if (!prepare(world, scene, false, true)) {
        return false;
    }
    tern_defer(world, carry_out, &(Order){.key = scene_key(scene, false)}, offsetof(Order, given));
    return true;
}

TernEntity tern_prefab_spawn(TernWorld *world, TernAsset prefab, const TernValue *values, size_t count)
{
    TERN_ASSERT(count <= MAX_VALUES, "one call takes at most %d values; gather some in a bundle", MAX_VALUES);
    if (!prepare(world, prefab, true, true)) {
        for (size_t i = 0; i < count; i++) {
            tern_values_drop(world->store, values[i].type, values[i].data, values[i].data != NULL);
        }
        return (TernEntity){0, 0};
    }
    Order order = {scene_key(prefab, true), tern_entity_spawn(world, values, count), count, {0}};
    for (size_t i = 0; i < count; i++) {
        order.given[i] = values[i].type;
    }
    tern_defer(world, carry_out, &order, offsetof(Order, given) + count * sizeof(const TernType *));
    return order.root;
}

static bool is_named(const TernWorld *world, TernEntity entity, const char *name)
{
    const TernName *own = tern_get(world, entity, TernName);
    return own && strcmp(tern_string_get(world, own->text), name) == 0;
}

static TernEntity find_anywhere(const TernWorld *world, const char *name)
{
    const TableArray *tables = &world->store->ordered;
    tern_access_check(world, TERN_TYPE(TernName), READ_COMPONENT);
    for (size_t t = 0; t < tables->count; t++) {
        const Table *table = tables->items[t];
        for (size_t row = 0; table_column(table, TERN_TYPE(TernName)) && row < table->count; row++) {
            if (is_named(world, table->entities[row], name)) {
                return table->entities[row];
            }
        }
    }
    return (TernEntity){0, 0};
}

TernEntity tern_find_named(const TernWorld *world, TernEntity root, const char *name)
{
    if (tern_entity_is_null(root)) {
        return find_anywhere(world, name);
    }
    TernEntity at = root;
    while (!tern_entity_is_null(at) && !is_named(world, at, name)) {
        at = tern_next_below(world, root, at);
    }
    return at;
}
