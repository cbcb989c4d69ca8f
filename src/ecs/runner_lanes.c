// What a runner holds while it lives: a lane for each slice, its locals and its readers.
#include "ecs/runner.h"

static void bind_lane(const Runner *runner, Lane *lane)
{
    for (size_t i = 0; i < runner->params.count; i++) {
        const TernParam *param = &runner->params.items[i].param;
        if (param->kind >= TERN_PARAM_RES && param->kind <= TERN_PARAM_WRITE_OPTIONAL_RES) {
            const TypeState *state = known_type(runner->store, param->type);
            lane->cursor.batch.data[i] = state && state->has_resource ? state->resource : NULL;
        }
    }
}

bool tern_runner_bind(Runner *runner)
{
    for (size_t i = 0; i < runner->params.count; i++) {
        const TernParam *param = &runner->params.items[i].param;
        if (param->kind == TERN_PARAM_RES || param->kind == TERN_PARAM_WRITE_RES || is_reduction(param->kind)) {
            const TypeState *state = known_type(runner->store, param->type);
            if (!state || !state->has_resource) {
                runner->missing = param->type;
                return false;
            }
        }
    }
    for (size_t i = 0; i < runner->lane_count; i++) {
        bind_lane(runner, runner->lanes[i]);
    }
    runner->bound = runner->store->resource_version;
    return true;
}

static void *slot_of(Runner *runner, Lane *lane, const ParamState *state)
{
    const TernParam *param = &state->param;
    if (is_reduction(param->kind)) {
        // A line of its own keeps neighbouring slices from slowing each other down.
        return tern_realloc_aligned(NULL, 0, param->type->size + COLUMN_ALIGNMENT,
                                    TERN_MAX(param->type->alignment, COLUMN_ALIGNMENT));
    }
    if (param->kind >= TERN_PARAM_WORLD) {
        return &lane->view;
    }
    if (param->kind == TERN_PARAM_RANDOM) {
        return &runner->random;
    }
    return state->reader ? (void *)&state->reader->events : state->query ? (void *)state->query : state->local;
}

void tern_runner_grow(Runner *runner, size_t lanes)
{
    static const TernEntity nobody = {0, 0};
    for (; runner->lane_count < lanes; runner->lane_count++) {
        Lane *lane = tern_realloc_aligned(NULL, 0, sizeof *lane, COLUMN_ALIGNMENT);
        *lane = (Lane){.view = runner->view};
        lane->view.lane = lane;
        lane->outboxes = tern_alloc(runner->sends.count * sizeof *lane->outboxes);
        lane->cursor.state.query = runner->query;
        lane->cursor.batch =
            (TernBatch){.count = 1, .entities = &nobody, .user = runner->user, .wide = tern_has_avx2()};
        for (size_t i = 0; i < runner->params.count; i++) {
            lane->cursor.batch.data[i] = slot_of(runner, lane, &runner->params.items[i]);
        }
        bind_lane(runner, lane);
        runner->lanes[runner->lane_count] = lane;
    }
}

void tern_runner_init_locals(Runner *runner)
{
    for (size_t i = 0; i < runner->params.count; i++) {
        ParamState *state = &runner->params.items[i];
        if (state->blank && state->param.init) {
            TernWorld view = tern_direct_view(runner->store, runner->view.author);
            state->param.init(&view, state->local);
        }
        state->blank = false;
    }
}

void tern_runner_reset(Runner *runner)
{
    runner->demand = 0;
    memset(runner->watch.since, 0, sizeof runner->watch.since);
    for (size_t i = 0; i < runner->params.count; i++) {
        ParamState *state = &runner->params.items[i];
        if (state->local && !(state->param.type->flags & OUTSIDE_SIMULATION)) {
            state->blank = true;
            tern_value_replace(runner->store, state->param.type, state->local, state->param.type->defaults);
        }
        if (state->reader) {
            state->reader->cursor = SIZE_MAX;
            state->reader->idle = 0;
        }
    }
}

static void destroy_lane(const Runner *runner, Lane *lane)
{
    for (size_t i = 0; i < runner->params.count; i++) {
        if (is_reduction(runner->params.items[i].param.kind)) {
            tern_free_aligned(lane->cursor.batch.data[i]);
        }
    }
    for (size_t i = 0; i < runner->sends.count; i++) {
        tern_array_free(&lane->outboxes[i].bytes);
    }
    tern_free(lane->outboxes);
    tern_array_free(&lane->commands.bytes);
    tern_array_free(&lane->slots.pages);
    tern_free_aligned(lane);
}

void tern_runner_destroy(Runner *runner)
{
    if (!runner) {
        return;
    }
    Store *store = runner->store;
    size_t place = store->runners.count - 1;
    while (store->runners.items[place] != runner) {
        place--;
    }
    memmove(&store->runners.items[place], &store->runners.items[place + 1],
            (--store->runners.count - place) * sizeof *store->runners.items);

    for (size_t i = 0; i < runner->lane_count; i++) {
        destroy_lane(runner, runner->lanes[i]);
    }
    for (size_t i = 0; i < runner->params.count; i++) {
        const ParamState *state = &runner->params.items[i];
        if (state->local) {
            tern_values_drop(store, state->param.type, state->local, 1);
            tern_free_aligned(state->local);
        }
        if (state->reader) {
            tern_reader_close(store, state->reader);
            tern_free(state->reader);
        }
        tern_query_destroy(state->query);
    }
    tern_query_destroy(runner->query);
    tern_array_free(&runner->params);
    tern_array_free(&runner->accesses);
    tern_array_free(&runner->rights);
    tern_array_free(&runner->readable);
    tern_array_free(&runner->writable);
    tern_array_free(&runner->sends);
    tern_array_free(&runner->fingerprints);
    tern_free(runner->name);
    tern_free(runner);
}
