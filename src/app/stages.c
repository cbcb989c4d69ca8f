// The built-in stages, and the order of those that a game adds.
#include "app/app.h"

// By their index in the list of stages, where they come first.
enum {
    STARTUP,
    PRESENTATION_STARTUP,
    FRAME_INPUT,
    FIRST,
    PRE_UPDATE,
    UPDATE,
    POST_UPDATE,
    LAST,
    FRAME_UPDATE,
    FRAME_PREPARE,
    FRAME_DRAW,
    FRAME_PRESENT,
    PRESENTATION_TEARDOWN,
    TEARDOWN,
    BUILT_IN_COUNT,
};

static const struct {
    const char *name;
    Phase phase;
} built_in[BUILT_IN_COUNT] = {
    {TERN_STARTUP, PHASE_STARTUP},
    {TERN_STARTUP, PHASE_PRESENTATION_STARTUP},
    {TERN_FRAME_INPUT, PHASE_INPUT},
    {TERN_FIRST, PHASE_TICK},
    {TERN_PRE_UPDATE, PHASE_TICK},
    {TERN_UPDATE, PHASE_TICK},
    {TERN_POST_UPDATE, PHASE_TICK},
    {TERN_LAST, PHASE_TICK},
    {TERN_FRAME_UPDATE, PHASE_FRAME},
    {TERN_FRAME_PREPARE, PHASE_FRAME},
    {TERN_FRAME_DRAW, PHASE_FRAME},
    {TERN_FRAME_PRESENT, PHASE_FRAME},
    {TERN_TEARDOWN, PHASE_PRESENTATION_TEARDOWN},
    {TERN_TEARDOWN, PHASE_TEARDOWN},
};

static Stage *stage_at(const Schedule *schedule, size_t index)
{
    return (Stage *)schedule->stages.items[index];
}

void tern_stages_init(TernApp *app)
{
    for (size_t i = 0; i < BUILT_IN_COUNT; i++) {
        Stage *stage = tern_entry_add(app, &app->schedule.stages, built_in[i].name, sizeof *stage);
        stage->built_in = true;
        stage->phase = built_in[i].phase;
    }
}

Stage *tern_stage_default(const Schedule *schedule, Phase phase)
{
    static const size_t defaults[PHASE_COUNT] = {STARTUP,      PRESENTATION_STARTUP,  FRAME_INPUT, UPDATE,
                                                 FRAME_UPDATE, PRESENTATION_TEARDOWN, TEARDOWN};
    return stage_at(schedule, defaults[phase]);
}

bool tern_app_add_stage(TernApp *app, const TernStageDesc *desc)
{
    TERN_ASSERT(desc->name && desc->name[0], "a stage needs a name");
    if (is_rehearsing(app)) {
        return true;
    }
    if (tern_entry_find(&app->schedule.stages, desc->name)) {
        tern_set_error("there is a stage named \"%s\" already", desc->name);
        return tern_app_mistake(app);
    }
    Stage *stage = tern_entry_add(app, &app->schedule.stages, desc->name, sizeof *stage);
    stage->desc = *desc;
    tern_names_copy(&stage->entry.arena, stage->desc.before);
    tern_names_copy(&stage->entry.arena, stage->desc.after);
    return true;
}

static uint32_t index_of(const Schedule *schedule, const char *name)
{
    for (uint32_t i = 0; i < schedule->stages.count; i++) {
        if (strcmp(schedule->stages.items[i]->name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

// Number `i` of the names in `after` and then `before`, or null.
static const char *neighbour(const Stage *stage, size_t i)
{
    return i < TERN_MAX_NAMES ? stage->desc.after[i] : stage->desc.before[i - TERN_MAX_NAMES];
}

static Phase reachable_phase(const Schedule *schedule, const Stage *stage, bool *seen)
{
    if (stage->built_in) {
        return stage->phase == PHASE_FRAME || stage->phase == PHASE_INPUT ? PHASE_FRAME : PHASE_TICK;
    }
    Phase phase = PHASE_TICK;
    for (size_t i = 0; i < (size_t)2 * TERN_MAX_NAMES; i++) {
        const uint32_t other = neighbour(stage, i) ? index_of(schedule, neighbour(stage, i)) : 0;
        if (other == NONE) {
            return PHASE_UNKNOWN;
        }
        if (!seen[other]) {
            seen[other] = true;
            const Phase found = reachable_phase(schedule, stage_at(schedule, other), seen);
            phase = TERN_MAX(phase, found);
        }
    }
    return phase;
}

Phase tern_stage_phase(const Schedule *schedule, const Stage *stage)
{
    if (stage->built_in) {
        return stage->phase;
    }
    bool *seen = tern_alloc(schedule->stages.count);
    const Phase phase = reachable_phase(schedule, stage, seen);
    tern_free(seen);
    return phase;
}

static bool add_edges(TernApp *app, uint32_t index, Edges *edges)
{
    const Schedule *schedule = &app->schedule;
    Stage *stage = stage_at(schedule, index);
    stage->phase = tern_stage_phase(schedule, stage);
    const uint32_t first = stage->phase == PHASE_FRAME ? FRAME_UPDATE : FIRST;
    const uint32_t last = stage->phase == PHASE_FRAME ? FRAME_PRESENT : LAST;
    tern_array_push(edges, (Edge){first, index});
    tern_array_push(edges, (Edge){index, last});

    bool fine = true;
    for (size_t i = 0; i < (size_t)2 * TERN_MAX_NAMES; i++) {
        const char *name = neighbour(stage, i), *relation = i < TERN_MAX_NAMES ? "after" : "before";
        const uint32_t other = name ? index_of(schedule, name) : NONE;
        if (name && other == NONE) {
            tern_set_error("stage \"%s\" is to come %s \"%s\", but there is no such stage", stage->entry.name, relation,
                           name);
            fine = tern_app_mistake(app);
        } else if (other < BUILT_IN_COUNT && (i < TERN_MAX_NAMES ? other >= last : other <= first)) {
            tern_set_error("stage \"%s\" cannot come %s %s: it must lie between %s and %s", stage->entry.name, relation,
                           name, built_in[first].name, built_in[last].name);
            fine = tern_app_mistake(app);
        } else if (name) {
            tern_array_push(edges, i < TERN_MAX_NAMES ? (Edge){other, index} : (Edge){index, other});
        }
    }
    if (stage->phase == PHASE_TICK && stage->entry.feature && stage->entry.feature->desc.presentation) {
        tern_set_error("a presentation feature cannot add the stage \"%s\" to the tick, since that would move the "
                       "simulation's flushes",
                       stage->entry.name);
        fine = tern_app_mistake(app);
    }
    return fine;
}

// Draws each stage toward what it was ordered against. Each link of a chain is a quarter as long as the one before, so
// that no chain reaches past a neighbour. Ranks only break ties, so longer chains are still in order.
static void rank_stages(const Schedule *schedule, int64_t *ranks)
{
    enum {
        LINKS = 26
    };
    const int64_t gap = (int64_t)1 << 2 * LINKS;
    int64_t *links = tern_alloc(schedule->stages.count * sizeof *links);
    for (size_t i = 0; i < schedule->stages.count; i++) {
        ranks[i] = i < BUILT_IN_COUNT ? gap * (int64_t)i : gap * UPDATE + gap / 2;
        links[i] = i < BUILT_IN_COUNT ? gap / 4 : gap / 16;
    }
    for (size_t round = 0; round < LINKS; round++) {
        for (size_t i = BUILT_IN_COUNT; i < schedule->stages.count; i++) {
            const TernStageDesc *desc = &stage_at(schedule, i)->desc;
            const bool follows = desc->after[0] != NULL;
            const char *const *names = follows ? desc->after : desc->before;
            for (size_t k = 0; k < TERN_MAX_NAMES && names[k]; k++) {
                const uint32_t other = index_of(schedule, names[k]);
                const int64_t rank = ranks[other] + (follows ? links[other] : -links[other]);
                if (k == 0 || (follows ? rank > ranks[i] : rank < ranks[i])) {
                    ranks[i] = rank;
                    links[i] = links[other] / 4;
                }
            }
        }
    }
    tern_free(links);
}

static bool place_stages(TernApp *app, const Edges *edges)
{
    Schedule *schedule = &app->schedule;
    int64_t *ranks = tern_alloc(schedule->stages.count * sizeof *ranks);
    rank_stages(schedule, ranks);
    Indices order = {0}, cycle = {0};
    const bool sorted = tern_sort(edges, ranks, schedule->stages.count, &order, &cycle);
    for (uint32_t i = 0; sorted && i < order.count; i++) {
        tern_array_push(&schedule->places, stage_at(schedule, order.items[i]));
        schedule->places.items[i]->place = i;
    }
    if (!sorted) {
        tern_set_error("the stages form a cycle: %s", schedule->stages.items[cycle.items[0]]->name);
        for (size_t i = 1; i <= cycle.count; i++) {
            tern_set_error("%s -> %s", tern_error(), schedule->stages.items[cycle.items[i % cycle.count]]->name);
        }
        tern_app_mistake(app);
    }
    tern_array_free(&order);
    tern_array_free(&cycle);
    tern_free(ranks);
    return sorted;
}

bool tern_stages_order(TernApp *app)
{
    app->schedule.places.count = 0;
    Edges edges = {0};
    for (uint32_t i = 1; i < BUILT_IN_COUNT; i++) {
        tern_array_push(&edges, (Edge){i - 1, i});
    }
    bool fine = true;
    for (uint32_t i = BUILT_IN_COUNT; i < app->schedule.stages.count; i++) {
        fine &= add_edges(app, i, &edges);
    }
    fine = fine && place_stages(app, &edges);
    tern_array_free(&edges);
    return fine;
}
