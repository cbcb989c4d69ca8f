// Adding, moving and removing rows, with the bits and stamps that go along.
#include "ecs/events.h"

static void settle_block(Column *column, size_t block, size_t rows)
{
    const uint64_t all = column->blocks[block].all;
    if (all == 0) {
        return;
    }
    for (size_t row = block * BLOCK_ROWS; row < TERN_MIN((block + 1) * BLOCK_ROWS, rows); row++) {
        column->stamps[row].changed = TERN_MAX(column->stamps[row].changed, all);
    }
    column->blocks[block].all = 0;
}

void tern_column_settle(Column *column, size_t rows)
{
    for (size_t block = 0; block < block_count(rows); block++) {
        settle_block(column, block, rows);
    }
}

void tern_cell_set_stamps(Column *column, size_t row, RowStamps stamps)
{
    // Only a block that was full has an `all`, so every row of it is within the capacity.
    BlockStamps *block = &column->blocks[row / BLOCK_ROWS];
    if (block->all > stamps.changed) {
        settle_block(column, row / BLOCK_ROWS, SIZE_MAX);
    }
    column->stamps[row] = stamps;
    block->newest = TERN_MAX(block->newest, stamps.changed);
}

void tern_column_mark(const Column *column, size_t first, size_t end, uint64_t stamp)
{
    for (size_t row = first; row < end;) {
        BlockStamps *block = &column->blocks[row / BLOCK_ROWS];
        const size_t block_end = TERN_MIN((row / BLOCK_ROWS + 1) * BLOCK_ROWS, end);
        if (block_end - row == BLOCK_ROWS) {
            __atomic_store_n(&block->all, stamp, __ATOMIC_RELAXED);
        } else {
            for (; row < block_end; row++) {
                column->stamps[row].changed = stamp;
            }
        }
        if (__atomic_load_n(&block->newest, __ATOMIC_RELAXED) < stamp) {
            __atomic_store_n(&block->newest, stamp, __ATOMIC_RELAXED);
        }
        row = block_end;
    }
}

static void stamp_as_added(Store *store, Column *column, size_t first, size_t count)
{
    if (column->stamps) {
        const uint64_t now = ++store->clocks[column->domain];
        for (size_t row = first; row < first + count; row++) {
            tern_cell_set_stamps(column, row, (RowStamps){now, now});
        }
    }
}

void tern_cell_attach(Store *store, Column *column, size_t row)
{
    store->side_version++;
    bit_put(column->present, row, true);
    bit_put(column->off, row, false);
    stamp_as_added(store, column, row, 1);
}

void tern_rows_begin(Store *store, Table *table, size_t first, size_t count)
{
    for (size_t i = 0; i < table->key_count; i++) {
        stamp_as_added(store, &table->columns[i], first, count);
    }
    for (size_t i = table->key_count; i < table->column_count; i++) {
        for (size_t row = first; row < first + count; row++) {
            bit_put(table->columns[i].off, row, true);
        }
    }
}

static void bring_sides(Store *store, Table *table, const TernType *type, size_t first, size_t count)
{
    for (size_t i = 0; i < type->bring_count; i++) {
        const TernType *brought = type->brings[i];
        if (!is_side_type(brought, table->domain)) {
            continue;
        }
        Column *column = tern_table_side_column(store, table, brought);
        for (size_t row = first; row < first + count; row++) {
            if (!bit_get(column->present, row)) {
                copy_item(cell(column, row), brought->defaults, column->size);
                tern_cell_attach(store, column, row);
            }
        }
        bring_sides(store, table, brought, first, count);
    }
}

void tern_rows_bring_sides(Store *store, Table *table, size_t first, size_t count)
{
    for (size_t i = 0; i < table->key_count; i++) {
        bring_sides(store, table, table->columns[i].type, first, count);
    }
}

void tern_cell_release(Store *store, const Table *table, const Column *column, size_t row)
{
    if (needs_drop(column->type)) {
        tern_values_drop(store, column->type, cell(column, row), 1);
    }
    const TypeState *state = store->unreported ? NULL : known_type(store, column->type);
    if (state && state->removals[SIMULATION] && column->domain == SIMULATION) {
        tern_channel_append(state->removals[SIMULATION], &table->entities[row], 1);
    }
    if (state && state->removals[PRESENTATION] && !store->muted) {
        tern_channel_append(state->removals[PRESENTATION], &table->entities[row], 1);
    }
}

static void move_bit(uint64_t *bits, size_t row, size_t last)
{
    if (bits) {
        bit_put(bits, row, bit_get(bits, last));
        bit_put(bits, last, false);
    }
}

void tern_row_remove_extras(Table *table, size_t row, size_t last)
{
    for (size_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        move_bit(column->off, row, last);
        move_bit(column->present, row, last);
        if (column->stamps && row != last) {
            tern_cell_set_stamps(column, row, cell_stamps(column, last));
        }
    }
}

static void move_extras(Store *store, const Table *from, size_t old_row, Table *to, size_t row)
{
    tern_rows_begin(store, to, row, 1);
    for (size_t i = 0; i < from->column_count; i++) {
        const Column *source = &from->columns[i];
        if (source->side && !bit_get(source->present, old_row)) {
            continue;
        }
        Column *column =
            source->side ? tern_table_side_column(store, to, source->type) : table_column(to, source->type);
        if (!column) {
            tern_cell_release(store, from, source, old_row);
            continue;
        }
        if (column->side) {
            copy_item(cell(column, row), cell(source, old_row), column->size);
            tern_cell_attach(store, column, row);
        }
        if (bit_get(source->off, old_row)) {
            tern_table_need_mask(to, column);
            bit_put(column->off, row, true);
        }
        if (column->stamps) {
            tern_cell_set_stamps(column, row, cell_stamps(source, old_row));
        }
    }
}

void tern_row_move(Store *store, Record *record, Table *to)
{
    Table *from = store->tables.items[record->table];
    // Entities tend to move in crowds, and the source says how large this one can get, so fewer, larger steps are safe.
    if (to->count == to->capacity) {
        tern_table_grow(to, TERN_MIN(to->capacity * 8, to->count + from->count));
    }
    const size_t old_row = record->row, row = table_append(to, 1);
    to->entities[row] = from->entities[old_row];
    for (const Column *column = to->columns, *end = column + to->key_count; column != end; column++) {
        const Column *source = table_column(from, column->type);
        copy_item(cell(column, row), source ? cell(source, old_row) : column->type->defaults, column->size);
    }
    if (TERN_UNLIKELY(!from->plain || !to->plain)) {
        move_extras(store, from, old_row, to, row);
    }
    record->table = to->index;
    record->row = (uint32_t)row;
    table_remove_row(&store->slots, from, old_row);
}
