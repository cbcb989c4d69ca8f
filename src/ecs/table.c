// Finding, making and growing tables.
#include "ecs/query.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 16
};

static uint64_t key_part(const TernType *type)
{
    return tern_hash_u64(type->name_hash);
}

static void index_columns(Table *table)
{
    size_t count = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        count = TERN_MAX(count, (size_t)table->columns[i].type->id + 1);
    }
    tern_free(table->by_type);
    table->by_type = tern_alloc(count * sizeof *table->by_type);
    table->by_type_count = count;
    for (size_t i = 0; i < table->column_count; i++) {
        table->by_type[table->columns[i].type->id] = &table->columns[i];
    }
}

static void *grow_zeroed(void *items, size_t old_count, size_t count, size_t size)
{
    char *grown = tern_realloc(items, count * size);
    memset(grown + old_count * size, 0, (count - old_count) * size);
    return grown;
}

static void grow_column(Column *column, size_t rows, size_t old_capacity, size_t capacity)
{
    const size_t alignment = TERN_MAX(column->type->alignment, COLUMN_ALIGNMENT);
    if (column->size || !column->data) {
        column->data = tern_realloc_aligned(column->data, rows * column->size, capacity * column->size, alignment);
    }
    const size_t old_blocks = block_count(old_capacity), blocks = block_count(capacity);
    if (column->off) {
        column->off = grow_zeroed(column->off, old_blocks, blocks, sizeof *column->off);
    }
    if (column->present) {
        column->present = grow_zeroed(column->present, old_blocks, blocks, sizeof *column->present);
    }
    if (column->stamps) {
        column->stamps = grow_zeroed(column->stamps, old_capacity, capacity, sizeof *column->stamps);
        column->blocks = grow_zeroed(column->blocks, old_blocks, blocks, sizeof *column->blocks);
    }
}

void tern_table_grow(Table *table, size_t rows)
{
    TERN_ASSERT(rows <= UINT32_MAX, "a world cannot hold %zu entities", rows);
    const size_t capacity = TERN_MAX(rows, TERN_MAX(table->capacity * 2, FIRST_CAPACITY));
    table->entities = tern_realloc_aligned(table->entities, table->count * sizeof(TernEntity),
                                           capacity * sizeof(TernEntity), COLUMN_ALIGNMENT);
    for (size_t i = 0; i < table->column_count; i++) {
        grow_column(&table->columns[i], table->count, table->capacity, capacity);
    }
    table->capacity = capacity;
    table->version++;
    tern_shortcuts_update(table);
}

static void watch_column(Store *store, const Table *table, Column *column)
{
    column->stamps = tern_alloc(table->capacity * sizeof *column->stamps);
    column->blocks = tern_alloc(block_count(table->capacity) * sizeof *column->blocks);
    const uint64_t now = ++store->clocks[column->domain];
    for (size_t row = 0; row < table->count; row++) {
        tern_cell_set_stamps(column, row, (RowStamps){now, now});
    }
}

void tern_table_refresh(Store *store, Table *table)
{
    table->plain = true;
    for (size_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        const TypeState *state = known_type(store, column->type);
        if (state && state->watched && !column->stamps) {
            watch_column(store, table, column);
        }
        const bool reported = state && (state->removals[SIMULATION] || state->removals[PRESENTATION]);
        if (column->off || column->stamps || reported || needs_drop(column->type) ||
            column->type == store->parent_type) {
            table->plain = false;
        }
    }
    tern_shortcuts_update(table);
}

void tern_table_need_mask(Table *table, Column *column)
{
    if (!column->off) {
        column->off = tern_alloc(block_count(table->capacity) * sizeof *column->off);
        table->plain = false;
        tern_shortcuts_update(table);
    }
}

static Column make_column(const TernType *type, Domain domain)
{
    TERN_ASSERT(type->kind == TERN_KIND_STRUCT && !(type->flags & (TERN_TYPE_SERVICE | TERN_TYPE_BUNDLE)),
                "%s cannot be a component: declare one with TERN_COMPONENT, TERN_TAG or TERN_ALIAS", type->name);
    TERN_ASSERT(!(type->flags & TERN_TYPE_HAS_OPAQUE) || (type->flags & TERN_TYPE_PRESENTATION),
                "%s has an opaque field, so it cannot be simulation data; mark it `presentation`", type->name);
    const bool side = is_side_type(type, domain);
    return (Column){.size = type->size, .type = type, .domain = side ? PRESENTATION : domain, .side = side};
}

Column *tern_table_side_column(Store *store, Table *table, const TernType *type)
{
    Column *column = table_column(table, type);
    if (column) {
        return column;
    }
    table->columns = tern_realloc(table->columns, (table->column_count + 1) * sizeof *table->columns);
    column = &table->columns[table->column_count++];
    *column = make_column(type, table->domain);
    grow_column(column, 0, 0, table->capacity);
    memset(column->data, 0, table->capacity * column->size);
    column->present = tern_alloc(block_count(table->capacity) * sizeof *column->present);
    tern_table_need_mask(table, column);
    for (size_t row = 0; row < table->count; row++) {
        bit_put(column->off, row, true);
    }
    index_columns(table);
    tern_table_refresh(store, table);
    return column;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Column *)a)->type->name, ((const Column *)b)->type->name);
}

void tern_tables_insert(TableArray *tables, Table *table)
{
    tern_array_push(tables, table);
    size_t i = tables->count - 1;
    for (; i > 0; i--) {
        Table *before = tables->items[i - 1];
        if (before->domain != table->domain ? before->domain < table->domain : before->key < table->key) {
            break;
        }
        tables->items[i] = before;
    }
    tables->items[i] = table;
}

Table *tern_table_nowhere(void)
{
    return TERN_NEW(Table);
}

static bool is_table_of(const Table *table, Domain domain, const TernType *const *types, size_t count)
{
    bool same = table->domain == domain && table->key_count == count;
    for (size_t i = 0; same && i < count; i++) {
        same = table_column(table, types[i]) != NULL;
    }
    return same;
}

Table *tern_table_find(Store *store, Domain domain, const TernType *const *types, size_t count)
{
    uint64_t key = domain;
    for (size_t i = 0; i < count; i++) {
        key += key_part(types[i]);
    }
    // A stored snapshot chooses its sets of types, and could choose two with one key.
    uint64_t place = key;
    for (uint64_t index = 0; tern_map_get(&store->table_by_key, place, &index); place++) {
        if (is_table_of(store->tables.items[index], domain, types, count)) {
            return store->tables.items[index];
        }
    }

    Table *table = TERN_NEW(Table);
    TERN_ASSERT(store->tables.count <= MAX_TABLES,
                "a world holds at most %d different sets of components; use enable bits for what varies most",
                MAX_TABLES);
    table->store = store;
    table->index = (uint16_t)store->tables.count;
    table->domain = domain;
    table->key = key;
    table->columns = tern_alloc(count * sizeof *table->columns);
    table->column_count = table->key_count = count;
    for (size_t i = 0; i < count; i++) {
        table->columns[i] = make_column(types[i], domain);
    }
    qsort(table->columns, count, sizeof *table->columns, by_name);
    index_columns(table);
    tern_table_refresh(store, table);

    tern_array_push(&store->tables, table);
    tern_map_set(&store->table_by_key, place, table->index);
    tern_tables_insert(&store->ordered, table);
    for (size_t i = 0; i < store->queries.count; i++) {
        tern_query_offer(store->queries.items[i], table);
    }
    return table;
}

Table *tern_table_find_neighbour(Store *store, Table *table, const TernType *type)
{
    TypeArray types = {0};
    for (size_t i = 0; i < table->key_count; i++) {
        if (table->columns[i].type != type) {
            tern_array_push(&types, table->columns[i].type);
        }
    }
    if (types.count == table->key_count) {
        tern_array_push(&types, type);
    }
    Table *neighbour = tern_table_find(store, table->domain, types.items, types.count);
    tern_array_free(&types);

    while (table->neighbours.count <= type->id) {
        tern_array_push(&table->neighbours, NULL);
    }
    table->neighbours.items[type->id] = neighbour;
    return neighbour;
}

void tern_table_destroy(Table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        tern_free_aligned(column->data);
        tern_free(column->off);
        tern_free(column->present);
        tern_free(column->stamps);
        tern_free(column->blocks);
    }
    tern_free(table->columns);
    tern_free(table->by_type);
    tern_free_aligned(table->entities);
    tern_array_free(&table->neighbours);
    while (table->crossings.count) {
        tern_free(tern_array_pop(&table->crossings));
    }
    tern_array_free(&table->crossings);
    tern_free(table);
}
