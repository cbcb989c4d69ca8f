// Looking entities up, switching their components on and off, and despawning them.
#include "ecs/commands.h"
#include "ecs/runner.h"

// A frame can hand a tick any handle in an event. A replay has no presentation, so the tick must take those for dead.
static inline TernEntity as_seen(const TernWorld *world, TernEntity entity)
{
    return TERN_UNLIKELY(slot_domain(entity.index) == PRESENTATION) && !world->sees_presentation ? (TernEntity){0, 0}
                                                                                                 : entity;
}

bool tern_alive(const TernWorld *world, TernEntity entity)
{
    return live_record(&world->store->slots, as_seen(world, entity)) != NULL;
}

static inline Column *find_cell(const Store *store, TernEntity entity, const TernType *type, size_t *row)
{
    const Record *record = find_record(&store->slots, entity);
    if (TERN_UNLIKELY(!record)) {
        return NULL;
    }
    *row = record->row;
    return row_column(store->tables.items[record->table], record->row, type);
}

static inline void *look_up(const Store *store, TernEntity entity, const TernType *type)
{
    size_t row = 0;
    const Column *column = find_cell(store, entity, type, &row);
    return column ? cell(column, row) : NULL;
}

const void *tern_entity_get(const TernWorld *world, TernEntity entity, const TernType *type)
{
    if (world->restricted) {
        tern_access_check(world, type, READ_COMPONENT);
    }
    return look_up(world->store, as_seen(world, entity), type);
}

// Finds as many as have a shortcut, from `first` on, and returns the index of the next.
static size_t find_quickly(const Store *store, void *const *columns, size_t size, const TernEntity *entities,
                           size_t first, size_t count, void **found)
{
    Record *const *pages = store->slots.directory.items;
    const size_t page_count = store->slots.directory.count;
    for (size_t i = first; i < count; i++) {
        const TernEntity entity = entities[i];
        if (entity.index >> PAGE_BITS >= page_count) {
            return i;
        }
        const Record *record = &pages[entity.index >> PAGE_BITS][entity.index % PAGE_SLOTS];
        char *values = columns[record->table];
        if (record->generation != entity.generation || !values) {
            return i;
        }
        found[i] = values + record->row * size;
    }
    return count;
}

static void *const *shortcuts_for(const ColumnsByType *columns, const TernType *type)
{
    return type->id < columns->count ? columns->items[type->id] : NULL;
}

void tern_entity_get_many(const TernWorld *world, const TernEntity *entities, size_t count, const TernType *type,
                          const void **found)
{
    tern_access_check(world, type, READ_COMPONENT);
    const Store *store = world->store;
    void *const *columns = shortcuts_for(&store->shortcuts.read, type);
    for (size_t i = 0; i < count; i++) {
        i = columns ? find_quickly(store, columns, type->size, entities, i, count, (void **)found) : i;
        if (i < count) {
            found[i] = look_up(store, as_seen(world, entities[i]), type);
        }
    }
}

static void *edit(TernWorld *world, TernEntity entity, const TernType *type)
{
    Store *store = world->store;
    size_t row = 0;
    const Column *column = find_cell(store, as_seen(world, entity), type, &row);
    if (column && column->stamps) {
        const Domain domain = column->domain;
        tern_column_mark(column, row, row + 1,
                         world->runner ? world->runner->watch.now[domain] : ++store->clocks[domain]);
    }
    return column ? cell(column, row) : NULL;
}

static inline void check_edit(const TernWorld *world, const TernEntity *entities, size_t count, const TernType *type)
{
    tern_access_check(world, type, WRITE_COMPONENT);
    TERN_ASSERT(type != world->store->parent_type, "TernParent cannot be written in place; call tern_set_parent");
    for (size_t i = 0; world->author.domain == PRESENTATION && i < count; i++) {
        tern_access_check_change(world, entities[i], type);
    }
}

void tern_entity_edit_many(TernWorld *world, const TernEntity *entities, size_t count, const TernType *type,
                           void **found)
{
    const Store *store = world->store;
    check_edit(world, entities, count, type);
    void *const *columns = shortcuts_for(&store->shortcuts.write, type);
    columns = columns == store->shortcuts.none ? NULL : columns;
    for (size_t i = 0; i < count; i++) {
        i = columns ? find_quickly(store, columns, type->size, entities, i, count, found) : i;
        if (i < count) {
            found[i] = edit(world, entities[i], type);
        }
    }
}

void *tern_entity_edit(TernWorld *world, TernEntity entity, const TernType *type)
{
    check_edit(world, &entity, 1, type);
    return edit(world, entity, type);
}

static void check_visible(const TernWorld *world, const TernType *type)
{
    if (!world->sees_presentation && (type->flags & TERN_TYPE_PRESENTATION)) {
        tern_access_check(world, type, READ_COMPONENT);
    }
}

static bool has_parts(const TernWorld *world, TernEntity entity, const TernType *bundle, bool enabled);

static inline bool has_all(const TernWorld *world, TernEntity entity, const TernType *type, bool enabled)
{
    if (type->flags & TERN_TYPE_BUNDLE) {
        return has_parts(world, entity, type, enabled);
    }
    check_visible(world, type);
    size_t row = 0;
    const Column *column = find_cell(world->store, as_seen(world, entity), type, &row);
    return column && !(enabled && bit_get(column->off, row));
}

// Out of line, so that a plain component pays for no recursion.
__attribute__((noinline)) static bool has_parts(const TernWorld *world, TernEntity entity, const TernType *bundle,
                                                bool enabled)
{
    bool all = tern_alive(world, entity);
    for (size_t i = 0; all && i < bundle->field_count; i++) {
        all = has_all(world, entity, bundle->fields[i].type, enabled);
    }
    return all;
}

bool tern_entity_has(const TernWorld *world, TernEntity entity, const TernType *type)
{
    return has_all(world, entity, type, false);
}

bool tern_entity_enabled(const TernWorld *world, TernEntity entity, const TernType *type)
{
    return has_all(world, entity, type, true);
}

const TernType *tern_entity_type_at(const TernWorld *world, TernEntity entity, size_t index)
{
    const Record *record = live_record(&world->store->slots, as_seen(world, entity));
    if (!record) {
        return NULL;
    }
    const Table *table = world->store->tables.items[record->table];
    for (size_t i = 0; i < (world->sees_presentation ? table->column_count : table->key_count); i++) {
        if (row_column(table, record->row, table->columns[i].type) && index-- == 0) {
            return table->columns[i].type;
        }
    }
    return NULL;
}

bool tern_store_enable(Store *store, TernEntity entity, const TernType *type, bool enabled)
{
    if (type->flags & TERN_TYPE_BUNDLE) {
        bool all = live_record(&store->slots, entity) != NULL;
        for (size_t i = 0; i < type->field_count; i++) {
            all &= tern_store_enable(store, entity, type->fields[i].type, enabled);
        }
        return all;
    }
    size_t row = 0;
    Column *column = find_cell(store, entity, type, &row);
    if (!column || bit_get(column->off, row) != enabled) {
        return column != NULL;
    }
    tern_table_need_mask(store->tables.items[slot_record(&store->slots, entity.index)->table], column);
    bit_put(column->off, row, !enabled);
    // A watcher passed the row over while it was off, and may have missed a change.
    if (enabled && column->stamps) {
        tern_column_mark(column, row, row + 1, ++store->clocks[column->domain]);
    }
    return true;
}

bool tern_entity_enable(TernWorld *world, TernEntity entity, const TernType *type, bool enabled)
{
    tern_access_check_change(world, entity, type);
    return is_direct(world)
               ? tern_store_enable(world->store, entity, type, enabled)
               : defer_simple(world, "tern_enable", enabled ? COMMAND_ENABLE : COMMAND_DISABLE, entity, type);
}

static inline void despawn_leaf(Store *store, Record *record, TernEntity entity)
{
    Table *table = store->tables.items[record->table];
    const size_t row = record->row;
    for (size_t i = 0; TERN_UNLIKELY(!table->plain) && i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (!column->side || bit_get(column->present, row)) {
            tern_cell_release(store, table, column, row);
        }
    }
    table_remove_row(&store->slots, table, row);
    release_slot(&store->slots, record, entity);
}

// Without recursion, since a chain may be any depth.
static __attribute__((noinline)) void despawn_tree(Store *store, uint32_t root)
{
    for (uint32_t slot = root;;) {
        const Links *links = slot_links(store, slot);
        if (links->first != NO_SLOT) {
            slot = links->first;
            continue;
        }
        const uint32_t parent = links->parent;
        tern_hierarchy_unlink(store, slot);
        despawn_leaf(store, slot_record(&store->slots, slot), slot_entity(store, slot));
        if (slot == root) {
            return;
        }
        slot = parent;
    }
}

static inline bool despawn(Store *store, TernEntity entity)
{
    Record *record = live_record(&store->slots, entity);
    if (TERN_UNLIKELY(!record)) {
        return false;
    }
    if (TERN_UNLIKELY(slot_links(store, entity.index))) {
        despawn_tree(store, entity.index);
    } else {
        despawn_leaf(store, record, entity);
    }
    return true;
}

bool tern_store_despawn(Store *store, TernEntity entity)
{
    return despawn(store, entity);
}

bool tern_despawn(TernWorld *world, TernEntity entity)
{
    if (TERN_UNLIKELY(world->author.domain == PRESENTATION)) {
        tern_access_check_change(world, entity, NULL);
    }
    return is_direct(world) ? despawn(world->store, entity)
                            : defer_simple(world, "tern_despawn", COMMAND_DESPAWN, entity, NULL);
}

void tern_despawn_many(TernWorld *world, const TernEntity *entities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tern_despawn(world, entities[i]);
    }
}

void tern_store_despawn_all(const TernWorld *world, const TernType *type)
{
    Store *store = world->store;
    EntityArray *doomed = &store->scratch_entities;
    doomed->count = 0;
    for (size_t t = 0; t < store->ordered.count; t++) {
        const Table *table = store->ordered.items[t];
        const bool reachable =
            table->domain == PRESENTATION ? world->sees_presentation : world->author.domain == SIMULATION;
        for (size_t row = 0; reachable && table_column(table, type) && row < table->count; row++) {
            if (row_column(table, row, type)) {
                tern_array_push(doomed, table->entities[row]);
            }
        }
    }
    // Taking the last row first moves no other.
    while (doomed->count) {
        tern_store_despawn(store, tern_array_pop(doomed));
    }
}

void tern_entity_despawn_all(TernWorld *world, const TernType *type)
{
    TERN_ASSERT(!(type->flags & TERN_TYPE_BUNDLE), "tern_despawn_all takes a component, and %s is a bundle",
                type->name);
    check_visible(world, type);
    if (is_direct(world)) {
        tern_store_despawn_all(world, type);
    } else {
        defer_simple(world, "tern_despawn_all", COMMAND_DESPAWN_ALL, (TernEntity){0, 0}, type);
    }
}
