// Restoring snapshots. Records and links are not stored: they follow from the tables.
#include "ecs/keepsakes.h"
#include "ecs/runner.h"
#include "ecs/state.h"

typedef struct Restoring {
    Store *store;
    const TernSnapshot *snapshot;
    const char *next; // The unread bytes of the section at hand.
    Table *table;
    Column *column;
    Runner *runner;
} Restoring;

static void load_list(void *user, const TernType *type, char *site);

// Gives values that were copied from the snapshot their lists, which follow them there.
static void load_lists(Restoring *restoring, const TernType *type, char *items, size_t count)
{
    restoring->next += count * type->size;
    for (size_t i = 0; (type->flags & TERN_TYPE_HAS_LISTS) && i < count; i++) {
        tern_value_sites(type, items + i * type->size, TERN_TYPE_HAS_LISTS, load_list, restoring);
    }
}

static void load_list(void *user, const TernType *type, char *site)
{
    Restoring *restoring = user;
    TernWorld *world = &restoring->store->host;
    TernList list;
    memcpy(&list, site, sizeof list);
    list = tern_list_make(world, restoring->next, list.count, type->element->size);
    memcpy(site, &list, sizeof list);
    load_lists(restoring, type->element, tern_list_data(world, list), list.count);
}

static void load(Restoring *restoring, const Section *section, void *items)
{
    if (section->count * section->type->size > 0) {
        memcpy(items, restoring->next, section->count * section->type->size);
        load_lists(restoring, section->type, items, section->count);
    }
}

static void empty_table(Store *store, Table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        tern_values_drop(store, column->type, column->data, column->side ? 0 : table->count);
        if (column->off) {
            memset(column->off, 0, block_count(table->count) * sizeof *column->off);
        }
        if (column->present) {
            memset(column->present, 0, block_count(table->count) * sizeof *column->present);
        }
        if (column->blocks) {
            memset(column->blocks, 0, block_count(table->capacity) * sizeof *column->blocks);
        }
    }
    table->count = 0;
}

static void empty_simulation(Store *store)
{
    for (size_t t = 0; t < store->ordered.count && store->ordered.items[t]->domain == SIMULATION; t++) {
        empty_table(store, store->ordered.items[t]);
    }
    tern_slots_reset(&store->slots, SIMULATION);
    store->hierarchy_version++;
    for (size_t i = 0; i < store->named.count; i++) {
        if (!(store->named.items[i]->flags & OUTSIDE_SIMULATION)) {
            tern_store_take_resource(store, store->named.items[i], NULL);
        }
    }
    for (size_t i = 0; i < store->channels.count; i++) {
        if (store->channels.items[i]->domain == SIMULATION) {
            tern_channel_clear(store, store->channels.items[i]);
        }
    }
    for (size_t i = 0; i < store->runners.count; i++) {
        if (store->runners.items[i]->view.author.domain == SIMULATION) {
            tern_runner_reset(store->runners.items[i]);
        }
    }
}

static void load_table(Restoring *restoring, const StoredSection *stored)
{
    Store *store = restoring->store;
    const StoredSection *end = restoring->snapshot->sections.items + restoring->snapshot->sections.count;
    TypeArray *types = &store->scratch_types;
    types->count = 0;
    for (const StoredSection *next = stored + 1;
         next != end && next->section.kind >= SECTION_COLUMN && next->section.kind <= SECTION_STAMPS; next++) {
        if (next->section.kind == SECTION_COLUMN) {
            tern_array_push(types, next->section.type);
        }
    }
    Table *table = restoring->table = tern_table_find(store, SIMULATION, types->items, types->count);
    const size_t first = table_append(table, stored->section.count);
    TERN_ASSERT(first == 0, "the snapshot holds one table twice");
    load(restoring, &stored->section, table->entities);
    for (size_t row = 0; row < table->count; row++) {
        const TernEntity entity = table->entities[row];
        *slot_record(&store->slots, entity.index) = record_at(entity, table, row);
    }
    tern_rows_begin(store, table, 0, table->count);
}

static void load_stamps(Restoring *restoring, const Section *section)
{
    Column *column = restoring->column;
    if (!column->stamps) {
        return;
    }
    load(restoring, section, column->stamps);
    memset(column->blocks, 0, block_count(restoring->table->count) * sizeof *column->blocks);
    for (size_t row = 0; row < restoring->table->count; row++) {
        BlockStamps *block = &column->blocks[row / BLOCK_ROWS];
        block->newest = TERN_MAX(block->newest, column->stamps[row].changed);
    }
}

static void load_children(Restoring *restoring, const Section *section)
{
    Store *store = restoring->store;
    for (size_t i = 0; i < section->count; i++) {
        TernEntity child;
        memcpy(&child, restoring->next + i * sizeof child, sizeof child);
        const Record *record = slot_record(&store->slots, child.index);
        const Column *parents = table_column(store->tables.items[record->table], store->parent_type);
        tern_hierarchy_link(store, child.index, ((const TernParent *)cell(parents, record->row))->entity.index);
    }
}

static void load_events(Restoring *restoring, const Section *section)
{
    const TypeState *state = known_type(restoring->store, section->subject);
    Channel *channel = !state                            ? NULL
                       : section->kind == SECTION_EVENTS ? state->events[SIMULATION]
                                                         : state->removals[SIMULATION];
    if (channel) {
        load_lists(restoring, section->type, tern_channel_append(channel, restoring->next, section->count),
                   section->count);
    }
}

static void load_system(Restoring *restoring, const Section *section)
{
    const Store *store = restoring->store;
    size_t low = 0, high = store->runners.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (store->runners.items[middle]->key < section->key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Runner *runner = low < store->runners.count ? store->runners.items[low] : NULL;
    restoring->runner =
        runner && runner->key == section->key && runner->view.author.domain == SIMULATION ? runner : NULL;
    if (restoring->runner) {
        uint64_t numbers[2] = {0, 0};
        load(restoring, section, numbers);
        restoring->runner->watch.since[SIMULATION] = numbers[0];
        restoring->runner->demand = (size_t)numbers[1];
    }
}

static void load_param(Restoring *restoring, const Section *section)
{
    const Runner *runner = restoring->runner;
    uint64_t earlier = 0;
    for (size_t i = 0; runner && i < runner->params.count; i++) {
        ParamState *state = &runner->params.items[i];
        if (section->kind == SECTION_LOCAL && state->local && state->param.type == section->type &&
            earlier++ == section->key) {
            load(restoring, section, state->local);
            state->blank = false;
        } else if (section->kind == SECTION_READER && state->reader && state->param.type == section->subject &&
                   section->key == (state->param.kind == TERN_PARAM_REMOVED)) {
            uint64_t place[2];
            memcpy(place, restoring->next, sizeof place);
            const size_t count = state->reader->channel->count;
            state->reader->cursor = count - (size_t)TERN_MIN(place[0], count);
            state->reader->idle = place[1];
        }
    }
}

static void load_section(Restoring *restoring, const StoredSection *stored)
{
    Store *store = restoring->store;
    const Section *section = &stored->section;
    restoring->next = restoring->snapshot->bytes.items + stored->offset;
    switch (section->kind) {
    case SECTION_CLOCK:
        load(restoring, section, &store->clocks[SIMULATION]);
        break;
    case SECTION_PAGES:
        for (size_t i = 0; i < section->count; i++) {
            uint32_t page;
            memcpy(&page, restoring->next + i * sizeof page, sizeof page);
            tern_slots_open_page(&store->slots, page);
        }
        break;
    case SECTION_FREE:
        tern_array_resize(&store->slots.pools[SIMULATION].free, section->count);
        load(restoring, section, store->slots.pools[SIMULATION].free.items);
        break;
    case SECTION_TABLE:
        load_table(restoring, stored);
        break;
    case SECTION_COLUMN:
        TERN_ASSERT(restoring->table, "the snapshot has a column before any table");
        restoring->column = restoring->table->by_type[section->type->id];
        load(restoring, section, restoring->column->data);
        break;
    case SECTION_OFF:
    case SECTION_STAMPS:
        TERN_ASSERT(restoring->column, "the snapshot has bits or stamps before any column");
        if (section->kind == SECTION_STAMPS) {
            load_stamps(restoring, section);
        } else {
            tern_table_need_mask(restoring->table, restoring->column);
            load(restoring, section, restoring->column->off);
        }
        break;
    case SECTION_CHILDREN:
        load_children(restoring, section);
        break;
    case SECTION_RESOURCE:
        load(restoring, section, tern_store_resource_room(store, section->type));
        tern_type_state(store, section->type)->resource_owner = section->subject;
        break;
    case SECTION_EVENTS:
    case SECTION_REMOVALS:
        load_events(restoring, section);
        break;
    case SECTION_SYSTEM:
        load_system(restoring, section);
        break;
    case SECTION_LOCAL:
    case SECTION_READER:
        load_param(restoring, section);
        break;
    case SECTION_BLOB:
        break;
    }
}

// Readers that the snapshot did not mention have seen everything. Watchers outside it must look at everything again.
static void settle_observers(Store *store)
{
    for (size_t c = 0; c < store->channels.count; c++) {
        const Channel *channel = store->channels.items[c];
        for (size_t i = 0; i < channel->readers.count; i++) {
            channel->readers.items[i]->cursor = TERN_MIN(channel->readers.items[i]->cursor, channel->count);
        }
    }
    if (store->muted) {
        return;
    }
    store->restores += !store->returning;
    for (size_t i = 0; i < store->runners.count; i++) {
        if (store->runners.items[i]->view.author.domain == PRESENTATION) {
            store->runners.items[i]->watch.since[SIMULATION] = 0;
        }
    }
    for (size_t i = 0; i < store->queries.count; i++) {
        store->queries.items[i]->own.since[SIMULATION] = 0;
    }
}

void tern_snapshot_restore(const TernSnapshot *snapshot, TernWorld *world)
{
    tern_access_need_direct(world, "tern_snapshot_restore");
    TERN_ASSERT(world == &world->store->host, "a system cannot restore a snapshot; do it between ticks");
    TERN_ASSERT(snapshot->sections.count, "the snapshot is empty; call tern_snapshot_take first");
    Store *store = world->store;
    tern_keepsakes_gather(store);
    empty_simulation(store);
    Restoring restoring = {.store = store, .snapshot = snapshot};
    for (size_t i = 0; i < snapshot->sections.count; i++) {
        load_section(&restoring, &snapshot->sections.items[i]);
    }
    tern_keepsakes_return(store);
    settle_observers(store);
    // A system that is newer than the snapshot starts as it would in a new world.
    for (size_t i = 0; i < store->runners.count; i++) {
        if (store->runners.items[i]->view.author.domain == SIMULATION) {
            tern_runner_init_locals(store->runners.items[i]);
        }
    }
    tern_outside_restore(store, snapshot);
}
