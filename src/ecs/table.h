// Tables: the entities that have one set of components, with a column for each.
#ifndef TERN_ECS_TABLE_H
#define TERN_ECS_TABLE_H

#include "ecs/slots.h"

#include <string.h>

typedef struct Crossing Crossing;
typedef struct Store Store;

enum {
    BLOCK_ROWS = 64,
    COLUMN_ALIGNMENT = 64,
};

// Readings of a domain's change clock. A row last changed at the later of its own `changed` and its block's `all`.
typedef struct RowStamps {
    uint64_t added, changed;
} RowStamps;

// Slices of one system share blocks, so these are read and written atomically.
typedef struct BlockStamps {
    uint64_t all, newest;
} BlockStamps;

// A presentation component on a simulation entity lives in a side column, which is no part of the table's identity.
typedef struct Column {
    char *data;
    size_t size;
    const TernType *type;
    uint64_t *off;     // A bit for each row that queries pass over. Null until one is. Zero beyond the last row.
    uint64_t *present; // Side columns only: a bit for each row that has the component.
    RowStamps *stamps; // Null unless a query watches the type.
    BlockStamps *blocks;
    Domain domain;
    bool side;
} Column;

typedef struct Table {
    size_t count, capacity;
    TernEntity *entities;
    Column *columns; // The first `key_count` are in name order. Side columns follow.
    size_t column_count, key_count;
    Column **by_type; // By type id.
    size_t by_type_count;
    Store *store;
    uint64_t version; // Rises whenever a row may have moved.
    uint16_t index;
    bool plain; // Its rows are nothing but bytes: no bits, stamps, lists, parents or anyone to tell of removals.
    Domain domain;
    uint64_t key; // From the names of its components. Tables are visited in the order of their keys.
    TERN_ARRAY(struct Table *) neighbours; // By type id: the table that differs in just that component.
    TERN_ARRAY(Crossing *) crossings;      // Likewise: how to get there quickly.
} Table;

Table *tern_table_nowhere(void);
// The table of these types, which are all different and none a side type. Their order does not matter.
Table *tern_table_find(Store *store, Domain domain, const TernType *const *types, size_t count);
Table *tern_table_find_neighbour(Store *store, Table *table, const TernType *type);
void tern_table_destroy(Table *table);
void tern_table_grow(Table *table, size_t rows);
// Adding one moves the table's other Column structs.
Column *tern_table_side_column(Store *store, Table *table, const TernType *type);
void tern_table_need_mask(Table *table, Column *column);
// Call when a type has gained a watcher or a reader of its removals.
void tern_table_refresh(Store *store, Table *table);

// Call when a column has moved, or gained bits or stamps.
void tern_shortcuts_update(const Table *table);

// Completes appended rows of a table that is not plain: they count as added, and have no side components.
void tern_rows_begin(Store *store, Table *table, size_t first, size_t count);
// Gives rows the side components that their other components bring, where those are missing.
void tern_rows_bring_sides(Store *store, Table *table, size_t first, size_t count);
// Moves an entity. It gains the defaults of new components, and loses those that `to` lacks.
void tern_row_move(Store *store, Record *record, Table *to);
void tern_row_remove_extras(Table *table, size_t row, size_t last);
// Frees what a value owns and reports its removal.
void tern_cell_release(Store *store, const Table *table, const Column *column, size_t row);
// Makes a side component present. Its value is for the caller to write.
void tern_cell_attach(Store *store, Column *column, size_t row);
void tern_cell_set_stamps(Column *column, size_t row, RowStamps stamps);
void tern_column_mark(const Column *column, size_t first, size_t end, uint64_t stamp);
// Moves each block's `all` into its rows.
void tern_column_settle(Column *column, size_t rows);

static inline size_t block_count(size_t rows)
{
    return (rows + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

static inline bool bit_get(const uint64_t *bits, size_t row)
{
    return bits && (bits[row / BLOCK_ROWS] >> (row % BLOCK_ROWS) & 1u);
}

static inline void bit_put(uint64_t *bits, size_t row, bool value)
{
    const uint64_t bit = (uint64_t)1 << (row % BLOCK_ROWS);
    bits[row / BLOCK_ROWS] = value ? bits[row / BLOCK_ROWS] | bit : bits[row / BLOCK_ROWS] & ~bit;
}

static inline bool is_side_type(const TernType *type, Domain domain)
{
    return domain == SIMULATION && (type->flags & TERN_TYPE_PRESENTATION);
}

// A side component must not decide its entity's table, so it brings only others of its kind.
static inline bool may_bring(const TernType *type, const TernType *brought, Domain domain)
{
    return !is_side_type(type, domain) || is_side_type(brought, domain);
}

static inline Column *table_column(const Table *table, const TernType *type)
{
    return TERN_LIKELY(type->id < table->by_type_count) ? table->by_type[type->id] : NULL;
}

// The column, if this row has the component.
static inline Column *row_column(const Table *table, size_t row, const TernType *type)
{
    Column *column = table_column(table, type);
    return column && (TERN_LIKELY(!column->side) || bit_get(column->present, row)) ? column : NULL;
}

static inline char *cell(const Column *column, size_t row)
{
    return column->data + row * column->size;
}

static inline RowStamps cell_stamps(const Column *column, size_t row)
{
    const uint64_t all = __atomic_load_n(&column->blocks[row / BLOCK_ROWS].all, __ATOMIC_RELAXED);
    return (RowStamps){column->stamps[row].added, TERN_MAX(column->stamps[row].changed, all)};
}

static inline Table *table_neighbour(Store *store, Table *table, const TernType *type)
{
    Table *known = type->id < table->neighbours.count ? table->neighbours.items[type->id] : NULL;
    return TERN_LIKELY(known) ? known : tern_table_find_neighbour(store, table, type);
}

// A call to memcpy costs more than the copy for the sizes that most components have, and a function that makes no call
// saves no registers. The empty asm keeps the compiler from turning the loops back into calls.
static inline void copy_item(void *to, const void *from, size_t size)
{
    char *out = to;
    const char *in = from;
    if (TERN_LIKELY(size == 12)) {
        memcpy(out, in, 12);
    } else if (size == 4) {
        memcpy(out, in, 4);
    } else if (size >= 16) {
        for (size_t i = 0; i < size - 16; i += 16) {
            memcpy(out + i, in + i, 16);
            __asm__("");
        }
        memcpy(out + size - 16, in + size - 16, 16);
    } else if (size == 8) {
        memcpy(out, in, 8);
    } else {
        for (size_t i = 0; i < size; i++) {
            out[i] = in[i];
            __asm__("");
        }
    }
}

// For a value that its caller has just built field by field. A load wider than the stores before it would stall until
// they have reached the cache, which takes longer than the whole copy.
static inline void copy_fresh(void *to, const void *from, size_t size)
{
    typedef uint32_t __attribute__((may_alias, aligned(1))) Word;
    volatile Word *out = to;
    const volatile Word *in = from;
    if (TERN_LIKELY(size == 12)) {
        out[0] = in[0];
        out[1] = in[1];
        out[2] = in[2];
    } else if (size == 4) {
        out[0] = in[0];
    } else if (size % sizeof(Word) == 0 && size <= 64) {
        for (size_t i = 0; i < size / sizeof(Word); i++) {
            out[i] = in[i];
        }
    } else {
        copy_item(to, from, size);
    }
}

// Appending waits for each new line to arrive, unless it was asked for in time.
static inline void expect_appends(const void *end)
{
    __builtin_prefetch((const void *)((uintptr_t)end + 512), 1);
}

static inline Record record_at(TernEntity entity, const Table *table, size_t row)
{
    return (Record){(uint16_t)entity.generation, table->index, (uint32_t)row};
}

// Returns the first of `count` new rows, whose contents are for the caller to write.
static inline size_t table_append(Table *table, size_t count)
{
    const size_t first = table->count;
    if (TERN_UNLIKELY(count > table->capacity - first)) {
        tern_table_grow(table, first + count);
    }
    table->count = first + count;
    return first;
}

// Fills the row with the last one.
static inline void table_remove_row(const Slots *slots, Table *table, size_t row)
{
    const size_t last = --table->count;
    table->version++;
    if (TERN_UNLIKELY(!table->plain)) {
        tern_row_remove_extras(table, row, last);
    }
    if (row == last) {
        return;
    }
    const TernEntity moved = table->entities[last];
    table->entities[row] = moved;
    slot_record(slots, moved.index)->row = (uint32_t)row;
    for (const Column *column = table->columns, *end = column + table->column_count; column != end; column++) {
        copy_item(cell(column, row), cell(column, last), column->size);
    }
}

#endif
