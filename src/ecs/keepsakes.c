#include "ecs/keepsakes.h"

#include "ecs/events.h"

typedef enum KeepsakeKind {
    KEEPSAKE_VALUE,   // A side component, whose bytes follow.
    KEEPSAKE_WATCHED, // A component whose removal a frame would want to hear of.
    KEEPSAKE_CHILD,   // A presentation entity that has a parent.
} KeepsakeKind;

typedef struct Keepsake {
    KeepsakeKind kind;
    bool off;
    uint32_t table; // Of the simulation entity that it hangs on.
    TernEntity entity;
    const TernType *type;
    RowStamps stamps;
} Keepsake;

static void keep(Store *store, Keepsake keepsake, const void *value)
{
    const size_t size = value ? keepsake.type->size : 0;
    char *room = bytes_extend(&store->scratch_bytes, sizeof keepsake + size);
    memcpy(room, &keepsake, sizeof keepsake);
    if (value) {
        copy_item(room + sizeof keepsake, value, size);
    }
}

static Channel *removals_for_frames(const Store *store, const TernType *type)
{
    const TypeState *state = known_type(store, type);
    return state && !store->muted ? state->removals[PRESENTATION] : NULL;
}

static void gather_column(Store *store, const Table *table, const Column *column)
{
    const bool watched = removals_for_frames(store, column->type) != NULL;
    for (size_t row = 0; (column->side || watched) && row < table->count; row++) {
        Keepsake keepsake = {
            .kind = KEEPSAKE_WATCHED, .table = table->index, .entity = table->entities[row], .type = column->type};
        if (!column->side) {
            keep(store, keepsake, NULL);
        } else if (bit_get(column->present, row)) {
            keepsake.kind = KEEPSAKE_VALUE;
            keepsake.off = bit_get(column->off, row);
            keepsake.stamps = column->stamps ? cell_stamps(column, row) : keepsake.stamps;
            keep(store, keepsake, cell(column, row));
        }
    }
}

void tern_keepsakes_gather(Store *store)
{
    store->scratch_bytes.count = 0;
    for (size_t t = 0; t < store->ordered.count && store->ordered.items[t]->domain == SIMULATION; t++) {
        const Table *table = store->ordered.items[t];
        for (size_t i = 0; i < table->column_count; i++) {
            gather_column(store, table, &table->columns[i]);
        }
    }
    if (store->slots.pools[PRESENTATION].pages.count == 0) {
        return;
    }
    // Only the links up to a simulation parent are lost; those within presentation stay as they are.
    const TernHierarchy hierarchy = tern_hierarchy_of(store, PRESENTATION);
    for (size_t i = 0; i < hierarchy.count; i++) {
        const TernEntity child = hierarchy.entities[i];
        if (slot_domain(child.index) == PRESENTATION && hierarchy.parents[i] != TERN_NO_PARENT &&
            slot_domain(hierarchy.entities[hierarchy.parents[i]].index) == SIMULATION) {
            const Record *parent = slot_record(&store->slots, hierarchy.entities[hierarchy.parents[i]].index);
            keep(store, (Keepsake){.kind = KEEPSAKE_CHILD, .table = parent->table, .entity = child}, NULL);
            tern_hierarchy_unlink(store, child.index);
        }
    }
}

static void report_removal(const Store *store, const Keepsake *keepsake)
{
    Channel *channel = removals_for_frames(store, keepsake->type);
    if (channel) {
        tern_channel_append(channel, &keepsake->entity, 1);
    }
}

static TernEntity parent_of(Store *store, TernEntity child)
{
    const TernParent *parent = tern_get(&store->host, child, TernParent);
    return parent ? parent->entity : (TernEntity){0, 0};
}

// Ticks that run again may give a handle to another entity. Other components are the sign of that, if `wary`.
static const Record *find_home(Store *store, const Keepsake *keepsake, bool wary)
{
    const TernEntity owner = keepsake->kind == KEEPSAKE_CHILD ? parent_of(store, keepsake->entity) : keepsake->entity;
    const Record *record = live_record(&store->slots, owner);
    if (record && keepsake->kind == KEEPSAKE_WATCHED) {
        return tern_entity_has(&store->host, owner, keepsake->type) ? record : NULL;
    }
    return record && (!wary || record->table == keepsake->table) ? record : NULL;
}

static void return_value(Store *store, const Keepsake *keepsake, const Record *record, const char *value)
{
    Column *column = tern_table_side_column(store, store->tables.items[record->table], keepsake->type);
    tern_values_drop(store, keepsake->type, cell(column, record->row), bit_get(column->present, record->row));
    copy_item(cell(column, record->row), value, column->size);
    bit_put(column->present, record->row, true);
    bit_put(column->off, record->row, keepsake->off);
    if (column->stamps) {
        tern_cell_set_stamps(column, record->row, keepsake->stamps);
    }
}

static void discard(Store *store, const Keepsake *keepsake, const char *value)
{
    if (keepsake->kind == KEEPSAKE_CHILD) {
        tern_store_despawn(store, keepsake->entity);
        return;
    }
    tern_values_drop(store, keepsake->type, value, keepsake->kind == KEEPSAKE_VALUE);
    report_removal(store, keepsake);
}

static void return_all(Store *store, Bytes *keepsakes)
{
    for (size_t offset = 0, size = 0; offset < keepsakes->count; offset += size) {
        const char *bytes = keepsakes->items + offset;
        Keepsake keepsake;
        memcpy(&keepsake, bytes, sizeof keepsake);
        size = sizeof keepsake + (keepsake.kind == KEEPSAKE_VALUE ? keepsake.type->size : 0);
        const Record *home = find_home(store, &keepsake, keepsakes == &store->limbo);
        if (!home && store->returning) {
            memcpy(bytes_extend(&store->limbo, size), bytes, size);
        } else if (!home) {
            discard(store, &keepsake, bytes + sizeof keepsake);
        } else if (keepsake.kind == KEEPSAKE_VALUE) {
            return_value(store, &keepsake, home, bytes + sizeof keepsake);
        } else if (keepsake.kind == KEEPSAKE_CHILD) {
            tern_hierarchy_link(store, keepsake.entity.index, parent_of(store, keepsake.entity).index);
        }
    }
    keepsakes->count = 0;
}

void tern_keepsakes_return(Store *store)
{
    return_all(store, &store->scratch_bytes);
    for (size_t t = 0; t < store->ordered.count && store->ordered.items[t]->domain == SIMULATION; t++) {
        tern_rows_bring_sides(store, store->ordered.items[t], 0, store->ordered.items[t]->count);
    }
}

void tern_keepsakes_release(Store *store)
{
    return_all(store, &store->limbo);
}
