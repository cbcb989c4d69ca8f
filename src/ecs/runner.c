// Running a system, slice by slice, and a group of systems between two flushes.
#include "ecs/runner.h"

#include "ecs/commands.h"
#include "ecs/reduce.h"

// The cut follows from the row counts alone, never from the number of threads.
static void plan_slices(Runner *runner)
{
    const TableArray *tables = &runner->query->tables;
    size_t rows = 0;
    for (size_t i = 0; i < tables->count; i++) {
        rows += tables->items[i]->count;
    }
    if (rows <= runner->grain) {
        runner->slices = 1;
        return;
    }
    size_t each = TERN_MAX(runner->grain, (rows + MAX_SLICES - 1) / MAX_SLICES);
    each = each > BLOCK_ROWS ? block_count(each) * BLOCK_ROWS : each;
    runner->slice_rows = each;
    runner->slices = (rows + each - 1) / each;
    tern_runner_grow(runner, runner->slices);

    size_t table = 0, row = 0;
    for (size_t slice = 0; slice < runner->slices; slice++, row += each) {
        while (row >= tables->items[table]->count) {
            row -= tables->items[table++]->count;
        }
        runner->lanes[slice]->table = table;
        runner->lanes[slice]->row = row;
    }
}

static inline bool run_rows(const Runner *runner, Lane *lane, size_t table, size_t row, size_t rows)
{
    if (!runner->query) {
        return runner->run(&lane->cursor.batch);
    }
    bool any = false;
    cursor_seek(&lane->cursor, table, row, rows);
    while (tern_query_next(&lane->cursor)) {
        any |= runner->run(&lane->cursor.batch);
    }
    return any;
}

void tern_runner_begin(Runner *runner)
{
    if (runner->splits) {
        plan_slices(runner);
    }
    for (size_t i = 0; !runner->bare && i < runner->params.count; i++) {
        if (runner->params.items[i].reader) {
            tern_reader_read(runner->params.items[i].reader);
        }
    }
    if (runner->looks_up) {
        tern_shortcuts_lend(runner, runner->slices);
    }
    if (runner->exclusive && runner->query) {
        tern_walk_begin(runner->store);
    }
}

void tern_runner_run_slice(Runner *runner, size_t slice)
{
    Lane *lane = runner->lanes[slice];
    for (size_t i = 0; !runner->bare && i < runner->params.count; i++) {
        if (is_reduction(runner->params.items[i].param.kind)) {
            tern_reduce_start(&runner->params.items[i].param, lane->cursor.batch.data[i]);
        }
    }
    lane->result = runner->slices == 1 ? run_rows(runner, lane, 0, 0, SIZE_MAX)
                                       : run_rows(runner, lane, lane->table, lane->row, runner->slice_rows);
}

static void merge_reductions(Runner *runner)
{
    for (size_t i = 0; i < runner->params.count; i++) {
        const TernParam *param = &runner->params.items[i].param;
        if (!is_reduction(param->kind)) {
            continue;
        }
        void *total = runner->store->types.items[param->type->id].resource;
        memcpy(total, runner->lanes[0]->cursor.batch.data[i], param->type->size);
        for (size_t slice = 1; slice < runner->slices; slice++) {
            tern_reduce_merge(param, total, runner->lanes[slice]->cursor.batch.data[i]);
        }
    }
}

static void deliver_events(Runner *runner)
{
    for (size_t i = 0; i < runner->sends.count; i++) {
        for (size_t slice = 0; slice < runner->slices; slice++) {
            Outbox *outbox = &runner->lanes[slice]->outboxes[i];
            if (outbox->count) {
                tern_events_deliver(runner->store, runner->sends.items[i], outbox->bytes.items, outbox->count);
                outbox->count = outbox->bytes.count = 0;
            }
        }
    }
}

static void finish(Runner *runner)
{
    Store *store = runner->store;
    if (runner->exclusive && runner->query) {
        tern_walk_end(store);
    }
    merge_reductions(runner);
    if (store->checking && runner->view.author.domain == SIMULATION) {
        tern_runner_fingerprint(runner);
    }
    deliver_events(runner);
    memcpy(runner->watch.since, runner->watch.now, sizeof runner->watch.since);
}

bool tern_runner_end(Runner *runner)
{
    bool any = false;
    for (size_t slice = 0; slice < runner->slices; slice++) {
        any |= runner->lanes[slice]->result;
    }
    finish(runner);
    return any;
}

static __attribute__((noinline)) bool run_in_full(Runner *runner)
{
    tern_runner_begin(runner);
    if (runner->whole) {
        const bool any = run_rows(runner, runner->lanes[0], 0, 0, SIZE_MAX);
        finish(runner);
        return any;
    }
    for (size_t slice = 0; slice < runner->slices; slice++) {
        tern_runner_run_slice(runner, slice);
    }
    return tern_runner_end(runner);
}

bool tern_runner_run(Runner *runner)
{
    if (TERN_LIKELY(runner->bare && !runner->store->checking)) {
        if (!runner->query) {
            return runner->run(&runner->lanes[0]->cursor.batch);
        }
        if (runner->query->tables.count == 0) {
            return false;
        }
    }
    return run_in_full(runner);
}

void tern_group_add(RunnerGroup *group, Runner *runner)
{
    tern_array_push(&group->all, runner);
    if (runner->defers) {
        tern_array_push(&group->deferring, runner);
    }
    for (size_t i = 0; i < runner->params.count; i++) {
        if (runner->params.items[i].param.kind == TERN_PARAM_RANDOM) {
            tern_array_push(&group->seeded, runner);
            break;
        }
    }
}

void tern_group_free(RunnerGroup *group)
{
    tern_array_free(&group->all);
    tern_array_free(&group->deferring);
    tern_array_free(&group->seeded);
}

static void deal_slots(Store *store, const RunnerGroup *group)
{
    store->dealt[SIMULATION].count = store->dealt[PRESENTATION].count = 0;
    for (size_t i = 0; i < group->deferring.count; i++) {
        Runner *runner = group->deferring.items[i];
        if (runner->splits) {
            plan_slices(runner);
        }
        for (size_t slice = 0; slice < runner->slices; slice++) {
            runner->lanes[slice]->slots.demand = runner->demand;
            tern_array_reserve(&runner->lanes[slice]->commands.bytes, runner->command_room);
            tern_array_push(&store->dealt[runner->view.author.domain], &runner->lanes[slice]->slots);
        }
    }
    for (Domain domain = 0; domain < DOMAIN_COUNT; domain++) {
        tern_slots_deal(&store->slots, domain, store->dealt[domain].items, store->dealt[domain].count);
    }
}

void tern_group_open(Store *store, const RunnerGroup *group, const uint64_t *salts)
{
    // Each system gets the readings that it would have had in a serial run.
    for (size_t i = 0; store->watching && i < group->all.count; i++) {
        Runner *runner = group->all.items[i];
        runner->watch.now[SIMULATION] = store->clocks[SIMULATION] += runner->view.author.domain == SIMULATION;
        runner->watch.now[PRESENTATION] = ++store->clocks[PRESENTATION];
    }
    for (size_t i = 0; i < group->seeded.count; i++) {
        Runner *runner = group->seeded.items[i];
        runner->random.key = tern_hash_combine(salts[runner->view.author.domain], runner->key);
    }
    if (group->deferring.count) {
        deal_slots(store, group);
    }
}

void tern_group_close(Store *store, const RunnerGroup *group)
{
    for (Domain domain = 0; group->deferring.count && domain < DOMAIN_COUNT; domain++) {
        tern_slots_collect(&store->slots, domain, store->dealt[domain].items, store->dealt[domain].count);
    }
    for (size_t i = 0; i < group->deferring.count; i++) {
        Runner *runner = group->deferring.items[i];
        for (size_t slice = 0; slice < runner->slices; slice++) {
            Lane *lane = runner->lanes[slice];
            runner->demand = TERN_MAX(runner->demand, lane->slots.taken);
            if (runner->splits && lane->commands.bytes.count > runner->command_room) {
                runner->command_room = TERN_MIN(4 * lane->commands.bytes.count, (size_t)MAX_COMMAND_ROOM);
            }
            if (lane->commands.bytes.count) {
                tern_commands_apply(store, &lane->commands);
            }
        }
    }
}
