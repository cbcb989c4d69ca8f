// Freeing what nobody uses. Counting references would tax every spawn and copy, so the world is searched instead, and
// only when some asset has gone unasked for long enough.
#include "store.h"

#include "ecs/store.h"

typedef struct Search {
    Assets *assets;
    const TernWorld *world;
    const TernType *asset_type;
    uint64_t last_id;
} Search;

static bool holds_assets(const Search *search, const TernType *type)
{
    bool holds = type == search->asset_type || (type->kind == TERN_KIND_LIST && holds_assets(search, type->element));
    for (size_t i = 0; i < type->field_count && !holds; i++) {
        holds = holds_assets(search, type->fields[i].type);
    }
    return holds;
}

static void search_values(Search *search, const TernType *type, const char *values, size_t stride, size_t count)
{
    if (count == 0 || !holds_assets(search, type)) {
        return;
    }
    for (size_t row = 0; type == search->asset_type && row < count; row++) {
        const uint64_t id = ((const TernAsset *)(const void *)(values + row * stride))->id;
        Asset *asset = id == search->last_id ? NULL : tern_assets_find(search->assets, id);
        if (asset) {
            tern_assets_use(search->assets, asset);
        }
        search->last_id = id;
    }
    for (size_t row = 0; type->kind == TERN_KIND_LIST && row < count; row++) {
        const TernList list = *(const TernList *)(const void *)(values + row * stride);
        search_values(search, type->element, tern_list_data(search->world, list), type->element->size, list.count);
    }
    for (size_t i = 0; type->kind == TERN_KIND_STRUCT && i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        for (size_t item = 0; item < field->count; item++) {
            search_values(search, field->type, values + field->offset + item * field->type->size, stride, count);
        }
    }
}

static void search_column(Search *search, const Table *table, const Column *column)
{
    if (!column->side) {
        search_values(search, column->type, column->data, column->size, table->count);
        return;
    }
    const size_t rows = holds_assets(search, column->type) ? table->count : 0;
    for (size_t row = 0; row < rows; row++) {
        search_values(search, column->type, cell(column, row), 0, bit_get(column->present, row));
    }
}

static void mark_used(Assets *assets, const TernWorld *world)
{
    Search search = {assets, world, TERN_TYPE(TernAsset), 0};
    const Store *store = world->store;
    for (size_t t = 0; t < store->ordered.count; t++) {
        const Table *table = store->ordered.items[t];
        for (size_t c = 0; c < table->column_count; c++) {
            search_column(&search, table, &table->columns[c]);
        }
    }
    for (size_t i = 0; i < store->types.count; i++) {
        const TypeState *state = &store->types.items[i];
        search_values(&search, state->type, state->resource, 0, state->has_resource);
    }
}

static bool is_stale(const Asset *asset, double since)
{
    bool loaded = false;
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        loaded |= asset->readings[kind].content != NULL;
    }
    return loaded && asset->origin == FROM_FILE && asset->holds == 0 && asset->last_use <= since;
}

void tern_assets_sweep(Assets *assets, const TernWorld *world, double keep_seconds)
{
    // The second test is for a game that has just lowered `keep_seconds`.
    const double period = keep_seconds / 4;
    if (assets->clock < assets->next_sweep && assets->next_sweep <= assets->clock + period) {
        return;
    }
    assets->next_sweep = assets->clock + period;
    const double since = assets->clock - keep_seconds;
    bool searched = false;
    for (size_t i = 0; i < assets->list.count; i++) {
        Asset *asset = assets->list.items[i];
        // What a loading screen fetched first must last until the rest has come.
        if (assets->loader.progress.loading > 0 && asset->run == assets->loader.run) {
            tern_assets_use(assets, asset);
        }
        if (!searched && is_stale(asset, assets->clock - period)) {
            mark_used(assets, world);
            searched = true;
        }
        if (is_stale(asset, since)) {
            tern_assets_drop_all(assets, asset);
        }
    }
}

void tern_assets_free_retired(Assets *assets)
{
    // From the last to the first, since one that pins another was retired after it.
    for (size_t i = assets->retired.count; i-- > 0;) {
        Content *content = assets->retired.items[i];
        Asset *owner = content->owner;
        if (content->pins > 0 || owner->holds > 0) {
            continue;
        }
        tern_array_swap_remove(&assets->retired, i);
        if (content->base && owner->origin == FROM_MESH) {
            content->base->pins--;
            content->base = NULL;
            tern_array_push(&owner->spares, content);
        } else {
            tern_content_free(content);
        }
    }
}
