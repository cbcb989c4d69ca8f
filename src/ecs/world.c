#include "ecs/commands.h"
#include "ecs/events.h"
#include "ecs/query.h"

TernWorld tern_direct_view(Store *store, Author author)
{
    return (TernWorld){
        .shortcuts = tern_no_shortcuts(),
        .store = store,
        .mode = VIEW_DIRECT,
        .restricted = true,
        .sees_presentation = author.domain == PRESENTATION,
        .grants = EVERY_RIGHT,
        .author = author,
    };
}

TernWorld *tern_world_create(void)
{
    Store *store = TERN_NEW(Store);
    store->host =
        (TernWorld){.shortcuts = tern_no_shortcuts(), .store = store, .sees_presentation = true, .grants = EVERY_RIGHT};
    store->parent_type = TERN_TYPE(TernParent);
    store->hierarchy_version = store->resource_version = 1;
    tern_slots_init(&store->slots, &store->host.shortcuts);
    tern_array_push(&store->tables, tern_table_nowhere());
    return &store->host;
}

void tern_store_release_components(Store *store)
{
    for (size_t t = 0; t < store->tables.count; t++) {
        Table *table = store->tables.items[t];
        for (size_t i = 0; i < table->column_count; i++) {
            const Column *column = &table->columns[i];
            for (size_t row = 0; column->type->destroy && row < table->count; row++) {
                if (row_column(table, row, column->type)) {
                    column->type->destroy(cell(column, row));
                }
            }
        }
        table->count = 0;
    }
}

static void destroy_tables(Store *store)
{
    tern_store_release_components(store);
    for (size_t t = 0; t < store->tables.count; t++) {
        tern_table_destroy(store->tables.items[t]);
    }
    tern_array_free(&store->tables);
    tern_array_free(&store->ordered);
    tern_map_free(&store->table_by_key);
}

void tern_world_destroy(TernWorld *world)
{
    if (!world) {
        return;
    }
    Store *store = world->store;
    TERN_ASSERT(world == &store->host && !store->app, "this world belongs to an app, which will destroy it");
    while (store->queries.count) {
        tern_query_destroy(store->queries.items[store->queries.count - 1]);
    }
    destroy_tables(store);
    for (size_t i = 0; i < store->named.count; i++) {
        tern_store_take_resource(store, store->named.items[i], NULL);
        tern_free_aligned(store->types.items[store->named.items[i]->id].resource);
    }
    for (Domain domain = 0; domain < DOMAIN_COUNT; domain++) {
        tern_hierarchy_free(&store->hierarchies[domain]);
        tern_array_free(&store->dealt[domain]);
    }
    tern_store_free_recipes(store);
    tern_inbox_free(&store->inbox);
    tern_heap_free(&store->heap);
    tern_shortcuts_free(&store->shortcuts);
    tern_slots_free(&store->slots);
    tern_array_free(&store->walk_commands.bytes);
    tern_array_free(&store->types);
    tern_array_free(&store->named);
    tern_array_free(&store->queries);
    tern_array_free(&store->runners);
    tern_array_free(&store->channels);
    tern_array_free(&store->outside);
    tern_array_free(&store->parts);
    tern_array_free(&store->scratch_types);
    tern_array_free(&store->scratch_entities);
    tern_array_free(&store->scratch_bytes);
    tern_array_free(&store->limbo);
    tern_free(store);
}

TypeState *tern_type_state(Store *store, const TernType *type)
{
    while (store->types.count <= type->id) {
        tern_array_push(&store->types, (TypeState){0});
    }
    TypeState *state = &store->types.items[type->id];
    if (!state->type) {
        state->type = type;
        tern_array_push(&store->named, type);
        size_t i = store->named.count - 1;
        for (; i > 0 && store->named.items[i - 1]->name_hash > type->name_hash; i--) {
            store->named.items[i] = store->named.items[i - 1];
        }
        store->named.items[i] = type;
    }
    return state;
}

TernWorldStats tern_world_stats(const TernWorld *world)
{
    TERN_ASSERT(world->mode == VIEW_DIRECT, "%s needs write_world to call tern_world_stats", tern_access_name(world));
    const Store *store = world->store;
    TernWorldStats stats = {
        .tables = store->ordered.count,
        .lists = store->heap.in_use,
        .dropped_commands = store->dropped_commands,
        .dropped_events = store->dropped_events,
        .restores = store->restores,
    };
    for (size_t i = 0; i < store->ordered.count; i++) {
        stats.entities += store->ordered.items[i]->count;
    }
    for (size_t i = 0; i < store->types.count; i++) {
        stats.resources += store->types.items[i].has_resource;
    }
    for (size_t i = 0; i < store->channels.count; i++) {
        stats.events += store->channels.items[i]->count;
    }
    return stats;
}

void tern_store_release_resources(Store *store, const TernType *owner)
{
    for (size_t i = 0; i < store->named.count; i++) {
        if (known_type(store, store->named.items[i])->resource_owner == owner) {
            tern_store_take_resource(store, store->named.items[i], NULL);
        }
    }
}

void tern_world_strip(TernWorld *world, const TernType *type)
{
    Store *store = world->store;
    // Removing makes tables, which shifts the ordered list, so the entities are gathered first.
    EntityArray holders = {0};
    for (size_t t = 0; t < store->ordered.count; t++) {
        const Table *table = store->ordered.items[t];
        for (size_t row = 0; table_column(table, type) && row < table->count; row++) {
            tern_array_push(&holders, table->entities[row]);
        }
    }
    for (size_t i = 0; i < holders.count; i++) {
        tern_store_remove(store, holders.items[i], type, false);
    }
    tern_array_free(&holders);
}

void tern_parallel_for(const TernWorld *world, size_t count, size_t grain, TernSliceFunction *function, void *user)
{
    tern_jobs_for(world->store->jobs, count, grain, function, user);
}
