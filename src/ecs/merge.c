// Moving one world's entities into another.
#include "ecs/store.h"

typedef struct Merging {
    Store *to;
    Store *from;
    TernEntity **handles; // By the index of the old table, then by row.
} Merging;

static TernEntity renamed(const Merging *merging, TernEntity old)
{
    const Record *record = live_record(&merging->from->slots, old);
    return record && merging->handles[record->table] ? merging->handles[record->table][record->row]
                                                     : (TernEntity){0, 0};
}

static void rename_site(void *user, const TernType *type, char *site)
{
    const Merging *merging = user;
    if (type->kind == TERN_KIND_ENTITY) {
        *(TernEntity *)site = renamed(merging, *(const TernEntity *)site);
        return;
    }
    const TernList list = *(const TernList *)site;
    char *items = tern_list_data(&merging->to->host, list);
    for (size_t i = 0; i < list.count; i++) {
        tern_value_sites(type->element, items + i * type->element->size, TERN_TYPE_HAS_ENTITIES, rename_site, user);
    }
}

static void copy_column(Merging *merging, const Column *source, Table *table, size_t first, size_t count)
{
    Column *column =
        source->side ? tern_table_side_column(merging->to, table, source->type) : table->by_type[source->type->id];
    memcpy(cell(column, first), source->data, count * column->size);
    for (size_t row = 0; row < count; row++) {
        if (source->side && !bit_get(source->present, row)) {
            continue;
        }
        tern_values_clone(merging->to, merging->from, column->type, cell(column, first + row), 1);
        if (source->side) {
            // The value lives on, so the despawn of its old entity must not destroy it.
            tern_cell_attach(merging->to, column, first + row);
            tern_value_free(&merging->from->host, source->type, cell(source, row));
            bit_put(source->present, row, false);
        }
        tern_value_sites(column->type, cell(column, first + row), TERN_TYPE_HAS_ENTITIES, rename_site, merging);
        if (bit_get(source->off, row)) {
            tern_table_need_mask(table, column);
            bit_put(column->off, first + row, true);
        }
    }
}

static void copy_table(Merging *merging, const Table *source, const TernType *owner)
{
    Store *store = merging->to;
    TypeArray *types = &store->scratch_types;
    types->count = 0;
    for (size_t i = 0; i < source->key_count; i++) {
        tern_array_push(types, source->columns[i].type);
    }
    if (owner && !table_column(source, owner)) {
        tern_array_push(types, owner);
    }
    Table *table = tern_table_find(store, SIMULATION, types->items, types->count);
    const size_t first = table_append(table, source->count);
    for (size_t row = 0; row < source->count; row++) {
        const TernEntity entity = table->entities[first + row] = merging->handles[source->index][row];
        *slot_record(&store->slots, entity.index) = record_at(entity, table, first + row);
    }
    tern_rows_begin(store, table, first, source->count);
    for (size_t i = 0; i < source->column_count; i++) {
        copy_column(merging, &source->columns[i], table, first, source->count);
    }
    tern_rows_bring_sides(store, table, first, source->count);
}

void tern_world_merge(TernWorld *world, TernWorld *from)
{
    tern_access_need_direct(world, "tern_world_merge");
    tern_access_need_direct(from, "tern_world_merge");
    tern_access_check_change(world, (TernEntity){0, 1}, NULL);
    Store *store = world->store, *other = from->store;
    TERN_ASSERT(store != other, "a world cannot be merged into itself");

    Merging merging = {store, other, tern_alloc(other->tables.count * sizeof *merging.handles)};
    TableArray tables = {0};
    for (size_t t = 0; t < other->ordered.count; t++) {
        Table *table = other->ordered.items[t];
        if (table->domain == SIMULATION && table->count) {
            tern_array_push(&tables, table);
            TernEntity *handles = merging.handles[table->index] = tern_alloc(table->count * sizeof *handles);
            for (size_t row = 0; row < table->count; row++) {
                handles[row] = take_slot(&store->slots, SIMULATION);
            }
        }
    }
    for (size_t t = 0; t < tables.count; t++) {
        copy_table(&merging, tables.items[t], world->author.owner);
    }
    const TernHierarchy hierarchy = tern_hierarchy_of(other, SIMULATION);
    for (size_t i = 0; i < hierarchy.count; i++) {
        if (hierarchy.parents[i] != TERN_NO_PARENT) {
            tern_hierarchy_link(store, renamed(&merging, hierarchy.entities[i]).index,
                                renamed(&merging, hierarchy.entities[hierarchy.parents[i]]).index);
        }
    }

    for (size_t t = 0; t < tables.count; t++) {
        const Table *table = tables.items[t];
        while (table->count) {
            tern_store_despawn(other, table->entities[table->count - 1]);
        }
        tern_free(merging.handles[table->index]);
    }
    tern_array_free(&tables);
    tern_free(merging.handles);
}
