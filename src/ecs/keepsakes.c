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
        Keepsake keepsake = {.kind = KEEPSAKE_WATCHED, .entity = table->entities[row], .type = column->type};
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
            keep(store, (Keepsake){.kind = KEEPSAKE_CHILD, .entity = child}, NULL);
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

static void return_value(Store *store, const Keepsake *keepsake, const char *value)
{
    const Record *record = live_record(&store->slots, keepsake->entity);
    if (!record) {
        tern_values_drop(store, keepsake->type, value, 1);
        report_removal(store, keepsake);
        return;
    }
    Column *column = tern_table_side_column(store, store->tables.items[record->table], keepsake->type);
    copy_item(cell(column, record->row), value, column->size);
    bit_put(column->present, record->row, true);
    bit_put(column->off, record->row, keepsake->off);
    if (column->stamps) {
        tern_cell_set_stamps(column, record->row, keepsake->stamps);
    }
}

static void return_child(Store *store, TernEntity child)
{
    const Record *record = slot_record(&store->slots, child.index);
    const Column *parents = table_column(store->tables.items[record->table], store->parent_type);
    const TernEntity parent = ((const TernParent *)cell(parents, record->row))->entity;
    if (live_record(&store->slots, parent)) {
        tern_hierarchy_link(store, child.index, parent.index);
    } else {
        tern_store_despawn(store, child);
    }
}

void tern_keepsakes_return(Store *store)
{
    for (size_t offset = 0; offset < store->scratch_bytes.count;) {
        Keepsake keepsake;
        memcpy(&keepsake, store->scratch_bytes.items + offset, sizeof keepsake);
        offset += sizeof keepsake;
        if (keepsake.kind == KEEPSAKE_VALUE) {
            return_value(store, &keepsake, store->scratch_bytes.items + offset);
            offset += keepsake.type->size;
        } else if (keepsake.kind == KEEPSAKE_CHILD) {
            return_child(store, keepsake.entity);
        } else if (!tern_entity_has(&store->host, keepsake.entity, keepsake.type)) {
            report_removal(store, &keepsake);
        }
    }
    for (size_t t = 0; t < store->ordered.count && store->ordered.items[t]->domain == SIMULATION; t++) {
        tern_rows_bring_sides(store, store->ordered.items[t], 0, store->ordered.items[t]->count);
    }
}
