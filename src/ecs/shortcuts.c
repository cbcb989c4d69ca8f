// Keeps the tables of column addresses that the inline look-ups read. They cover only the simulation's key columns, so
// whatever depends on who is asking still goes through the full functions.
#include "ecs/runner.h"

static TernPpColumns columns_of(const ColumnsByType *columns, size_t count)
{
    static void **const nothing[1];
    return (TernPpColumns){count ? columns->items : nothing, count};
}

TernPpShortcuts tern_no_shortcuts(void)
{
    const TernPpColumns none = columns_of(NULL, 0);
    return (TernPpShortcuts){NULL, 0, none, none, none};
}

static void **widened(void **row, size_t old_width, size_t width)
{
    void **grown = tern_alloc(width * sizeof *grown);
    if (row) {
        memcpy(grown, row, old_width * sizeof *grown);
    }
    return grown;
}

static void widen_all(Shortcuts *shortcuts, size_t width)
{
    void **none = widened(NULL, 0, width);
    for (size_t id = 0; id < shortcuts->read.count; id++) {
        void **values = shortcuts->read.items[id], **off = shortcuts->off.items[id];
        const bool used = values != shortcuts->none;
        shortcuts->read.items[id] = used ? widened(values, shortcuts->width, width) : none;
        shortcuts->off.items[id] = used ? widened(off, shortcuts->width, width) : none;
        shortcuts->write.items[id] = shortcuts->write.items[id] == values ? shortcuts->read.items[id] : none;
        if (used) {
            tern_free(values);
            tern_free(off);
        }
    }
    tern_free(shortcuts->none);
    shortcuts->none = none;
    shortcuts->width = width;
}

void tern_shortcuts_update(const Table *table)
{
    Store *store = table->store;
    Shortcuts *shortcuts = &store->shortcuts;
    shortcuts->version++;
    if (table->index >= shortcuts->width) {
        widen_all(shortcuts, (size_t)2 * TERN_MAX(table->index, 8));
    }
    for (size_t i = 0; table->domain == SIMULATION && i < table->key_count; i++) {
        const Column *column = &table->columns[i];
        const uint32_t id = column->type->id;
        while (shortcuts->read.count <= id) {
            tern_array_push(&shortcuts->read, shortcuts->none);
            tern_array_push(&shortcuts->write, shortcuts->none);
            tern_array_push(&shortcuts->off, shortcuts->none);
        }
        if (shortcuts->read.items[id] == shortcuts->none) {
            shortcuts->read.items[id] = widened(NULL, 0, shortcuts->width);
            shortcuts->off.items[id] = widened(NULL, 0, shortcuts->width);
        }
        // A watched type has stamps in every table, so one column speaks for all.
        const bool unmarked = !column->stamps && column->type != store->parent_type;
        shortcuts->read.items[id][table->index] = column->size ? column->data : NULL;
        shortcuts->off.items[id][table->index] = column->stamps ? NULL : column->off;
        shortcuts->write.items[id] = unmarked ? shortcuts->read.items[id] : shortcuts->none;
    }
    tern_shortcuts_publish(store);
}

void tern_shortcuts_publish(Store *store)
{
    store->layout_version += 2;
    const Shortcuts *shortcuts = &store->shortcuts;
    TernPpShortcuts *host = &store->host.shortcuts;
    const size_t writable = store->host.author.domain == SIMULATION ? shortcuts->write.count : 0;
    host->read = columns_of(&shortcuts->read, shortcuts->read.count);
    host->write = columns_of(&shortcuts->write, writable);
    host->off = columns_of(&shortcuts->off, writable);
    host->off.count = store->walks ? 0 : writable;
}

static TernPpColumns allowed(const Runner *runner, Right right, const ColumnsByType *all, ColumnsByType *own)
{
    if (runner->view.grants & right) {
        return columns_of(all, all->count);
    }
    const size_t count = TERN_MIN(runner->rights.count, all->count);
    tern_array_resize(own, runner->rights.count);
    for (size_t id = 0; runner->shortcuts_version != runner->store->shortcuts.version && id < count; id++) {
        own->items[id] = runner->rights.items[id] & right ? all->items[id] : runner->store->shortcuts.none;
    }
    return columns_of(own, count);
}

void tern_shortcuts_lend(Runner *runner, size_t lanes)
{
    const Store *store = runner->store;
    TernPpShortcuts shortcuts = tern_no_shortcuts();
    shortcuts.pages = store->slots.directory.items;
    shortcuts.page_count = store->slots.directory.count;
    shortcuts.read = allowed(runner, READ_COMPONENT, &store->shortcuts.read, &runner->readable);
    if (runner->view.author.domain == SIMULATION) {
        shortcuts.write = allowed(runner, WRITE_COMPONENT, &store->shortcuts.write, &runner->writable);
    }
    runner->shortcuts_version = store->shortcuts.version;
    for (size_t i = 0; i < lanes; i++) {
        runner->lanes[i]->view.shortcuts = shortcuts;
    }
}

void tern_shortcuts_free(Shortcuts *shortcuts)
{
    for (size_t id = 0; id < shortcuts->read.count; id++) {
        if (shortcuts->read.items[id] != shortcuts->none) {
            tern_free(shortcuts->read.items[id]);
            tern_free(shortcuts->off.items[id]);
        }
    }
    tern_free(shortcuts->none);
    tern_array_free(&shortcuts->read);
    tern_array_free(&shortcuts->write);
    tern_array_free(&shortcuts->off);
}
