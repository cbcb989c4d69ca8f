#include "sequence.h"

#include "../camera/camera.h"
#include "../world/play.h"
#include "../world/shelf.h"
#include "../world/sounds.h"
#include "cues.h"
#include "cutscene.h"
#include "files.h"
#include "steps.h"

#include <tern/input/actions.h>

#include <stdio.h>
#include <string.h>

enum {
    ALL_BUT_HEAD = (1 << 14) - 1
};

// By TombAsk.
static const char *const actions[] = {"new_game", "go_home", "go_on", "skip", "skip_level", "restart", "to_title"};

static void enter(TernWorld *world, TombFlow *flow, TombPhase phase, int32_t track)
{
    flow->phase = phase;
    flow->time = (TombTicks){0};
    flow->turn++;
    if (phase != TOMB_AT_STATISTICS && phase != TOMB_AT_END) {
        tomb_cues_begin(world, flow, track);
    } else {
        flow->cues[TOMB_CHANNEL_SPEECH] = (TombCue){0};
    }
}

static void play(TernWorld *world, TombPlan plan)
{
    *tern_edit_resource(world, TombPlan) = plan;
    tern_enter_scenario(world, TOMB_LEVEL_SCENARIO);
}

static void go_to_title(TernWorld *world, TombFlow *flow)
{
    const TombTitlePage *page = &tern_resource(world, TombGame)->menu;
    TombLevelName name;
    const TombLevel *level = page->backdrop ? tomb_title_level(world, &name) : NULL;
    enter(world, flow, TOMB_AT_TITLE, page->track);
    if (level && level->data->cinematic.count > 0 && level->data->rooms.count > 0) {
        play(world, (TombPlan){.level = name, .watched = true});
    } else {
        tern_enter_scenario(world, NULL);
    }
}

static bool open_file(TernWorld *world, TombFlow *flow, const TombStep *step, TombLevelName *name)
{
    const bool played = step->level[0];
    char *path = tomb_game_file(world, played ? step->level : step->cutscene, TOMB_LEVEL_FILE);
    const bool opened =
        path && tomb_shelf_open(world, path, name) && tomb_level_can_run(tomb_shelf_find(world, name->hash), !played);
    if (!opened && (path || !step->optional)) {
        TombTrouble trouble;
        snprintf(trouble.text, sizeof trouble.text, "%.599s", tern_error());
        tern_log(played ? TERN_LOG_ERROR : TERN_LOG_WARNING, "%s; the game goes on without it", tern_error());
        tern_send(world, copy(TombTrouble, trouble));
        flow->failed |= played;
    }
    tern_free(path);
    return opened;
}

static void give(TombInventory *kit, const int32_t *types, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const bool gun = types[i] >= TOMB_TYPE_GUN && types[i] < TOMB_TYPE_GUN + TOMB_GUN_COUNT;
        if (!gun || !kit->guns[types[i] - TOMB_TYPE_GUN]) {
            tomb_inventory_add(kit, types[i]);
        }
    }
}

static TombInventory equip(TombInventory kit, const TombStep *step)
{
    for (int gun = 0; step->takes_guns && gun < TOMB_GUN_COUNT; gun++) {
        kit.guns[gun] = false;
        kit.chosen = TOMB_PISTOLS;
    }
    kit.scions = step->takes_scions ? 0 : kit.scions;
    give(&kit, step->gives, TOMB_MOST_GIFTS);
    return kit;
}

// Returns false if it is passed over.
static bool begin_step(TernWorld *world, TombFlow *flow, const TombStep *step)
{
    if (step->film[0]) {
        enter(world, flow, TOMB_IN_FILM, 0);
        tern_enter_scenario(world, NULL);
        return true;
    }
    if (step->statistics) {
        const bool untold = flow->untold;
        flow->untold = false;
        enter(world, flow, TOMB_AT_STATISTICS, 0);
        return untold;
    }
    TombPlan plan = *tern_resource(world, TombPlan);
    if (!tern_resource(world, TombGame)->lone) {
        plan = (TombPlan){0};
        if (!open_file(world, flow, step, &plan.level)) {
            return false;
        }
    }
    plan.watched = !step->level[0];
    plan.kit = equip(flow->kit, step);
    if (!plan.watched) {
        flow->played = flow->step;
        flow->earlier = flow->total;
    }
    enter(world, flow, plan.watched ? TOMB_IN_CUTSCENE : TOMB_IN_LEVEL, step->track);
    play(world, plan);
    return true;
}

static void read_ahead(TernWorld *world, TombPart part, int32_t index)
{
    const TombStep *step = tomb_step_at(world, part, index);
    while (step && !step->level[0] && !step->cutscene[0]) {
        step = tomb_step_at(world, part, ++index);
    }
    char *path = step ? tomb_game_file(world, step->level[0] ? step->level : step->cutscene, TOMB_LEVEL_FILE) : NULL;
    if (path) {
        tomb_shelf_read_ahead(world, path);
    }
    tern_free(path);
}

// Begins the first step from `index` on that can be played.
static void go_to(TernWorld *world, TombFlow *flow, TombPart part, int64_t index)
{
    flow->part = part;
    flow->step = (int32_t)TERN_MIN(index, INT32_MAX);
    for (const TombStep *step; (step = tomb_step_at(world, part, flow->step)); flow->step++) {
        if (begin_step(world, flow, step)) {
            read_ahead(world, part, flow->step + 1);
            return;
        }
    }
    if (part == TOMB_PART_STORY) {
        enter(world, flow, TOMB_AT_END, 0);
    } else {
        go_to_title(world, flow);
        read_ahead(world, TOMB_PART_STORY, 0);
    }
}

static void begin_anew(TernWorld *world, TombFlow *flow, TombPart part, int32_t index)
{
    const TombGame *game = tern_resource(world, TombGame);
    *flow = (TombFlow){.turn = flow->turn, .failed = flow->failed};
    give(&flow->kit, tern_list_items(world, &game->starts_with), tern_list_count(&game->starts_with));
    go_to(world, flow, part, index);
}

static void go_on(TernWorld *world, TombFlow *flow)
{
    go_to(world, flow, flow->part, (int64_t)flow->step + 1);
}

static int32_t sum(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static void count(TombFlow *flow, const Tomb *tomb, const TombStep *step)
{
    const TombState *state = tomb->state;
    flow->tally =
        (TombTally){.time = state->time,
                    .secrets = __builtin_popcount(state->secrets),
                    .secret_total = step && step->secrets >= 0 ? step->secrets : (int32_t)tomb->level->secret_count,
                    .kills = state->kills,
                    .pickups = state->pickups};
}

static void finish_level(TernWorld *world, TombFlow *flow, const Tomb *tomb)
{
    const TombTally *a = &flow->earlier, *b = &flow->tally;
    flow->total = (TombTally){{sum(a->time.value, b->time.value)},
                              sum(a->secrets, b->secrets),
                              sum(a->secret_total, b->secret_total),
                              sum(a->kills, b->kills),
                              sum(a->pickups, b->pickups)};
    flow->kit = tomb_inventory_carry_over(tomb_inventory(tomb));
    flow->untold = true;
    TombFinished finished = {.tally = flow->tally};
    memcpy(finished.title, flow->title, sizeof finished.title);
    tern_send(world, copy(TombFinished, finished));
    go_on(world, flow);
}

// Returns whether it has left the step.
static bool obey(TernWorld *world, TombFlow *flow, TombFlowRequest request)
{
    const uint32_t turn = flow->turn;
    const TombPhase phase = flow->phase;
    const TombAsk ask = request.ask;
    const bool homeward = ask == TOMB_ASK_TITLE || (ask == TOMB_ASK_GO_ON && phase == TOMB_AT_END);
    TombState *state = tern_edit_resource(world, TombState);
    if (request.turn != 0 && request.turn != turn) {
        return false;
    }
    if (ask == TOMB_ASK_NEW_GAME || (homeward && tern_resource(world, TombGame)->lone)) {
        const int32_t index = tomb_step_of_level(world, request.level);
        begin_anew(world, flow, TOMB_PART_STORY, index == TOMB_NONE ? 0 : index);
    } else if (homeward) {
        go_to_title(world, flow);
    } else if (ask == TOMB_ASK_HOME && tomb_flow_has_home(world)) {
        begin_anew(world, flow, TOMB_PART_HOME, 0);
    } else if ((ask == TOMB_ASK_GO_ON && phase == TOMB_AT_STATISTICS) ||
               (ask == TOMB_ASK_SKIP && (phase == TOMB_IN_FILM || phase == TOMB_IN_CUTSCENE))) {
        if (state) {
            state->finished = true;
        }
        go_on(world, flow);
    } else if (ask == TOMB_ASK_SKIP_LEVEL && phase == TOMB_IN_LEVEL && state) {
        state->finished = true;
    } else if (ask == TOMB_ASK_RESTART && state && !tern_resource(world, TombPlan)->watched) {
        tern_enter_scenario(world, TOMB_LEVEL_SCENARIO);
        return true;
    }
    return flow->turn != turn;
}

static void follow_level(TernWorld *world, TombFlow *flow, Tomb *tomb)
{
    if (flow->phase == TOMB_IN_LEVEL) {
        count(flow, tomb, tomb_flow_step(world));
        tomb_cues_follow(world, flow, tomb->state->track);
        if (tomb->state->finished) {
            finish_level(world, flow, tomb);
        }
    } else if (flow->phase == TOMB_IN_CUTSCENE && tomb_cutscene_is_over(tomb)) {
        tomb->state->finished = true;
        go_on(world, flow);
    } else if (flow->phase == TOMB_AT_TITLE && tomb_cutscene_is_over(tomb)) {
        tomb->camera->scene.frame = 0;
    }
}

// The game is a parameter so that a save from before it existed keeps the one that is there.
TERN_SYSTEM(run_sequence, write_world(world), write_res(TombFlow, flow), res(TombGame, game), res(TernInput, input),
            receive(TombFlowRequest, requests, request_count))
{
    flow->time = tern_unit_add(flow->time, (TombTicks){1});
    // An action goes before a film's end in the same tick.
    for (size_t ask = 0; ask < TERN_COUNT(actions); ask++) {
        if (tern_action(input, actions[ask]).pressed && obey(world, flow, (TombFlowRequest){.ask = (TombAsk)ask})) {
            return;
        }
    }
    for (size_t i = 0; i < request_count; i++) {
        if (obey(world, flow, requests[i])) {
            return;
        }
    }
    Tomb tomb;
    if (tomb_open(world, &tomb)) {
        follow_level(world, flow, &tomb);
    }
}

TERN_SYSTEM(move_actors, TOMB_RULES(world))
{
    Tomb tomb;
    if (tern_resource(world, TombPlan)->watched && tomb_open(world, &tomb)) {
        tomb_cutscene_step(&tomb);
    }
}

// Entering the scenario again restarts the level, also from its statistics.
static void begin_level(TernWorld *world, TombFlow *flow, Tomb *tomb)
{
    flow->step = flow->played;
    flow->total = flow->earlier;
    flow->untold = false;
    const TombStep *step = tomb_step_at(world, flow->part, flow->step);
    enter(world, flow, TOMB_IN_LEVEL, step ? step->track : 0);
    count(flow, tomb, step);
    if (step) {
        snprintf(flow->title, sizeof flow->title, "%s", step->title[0] ? step->title : step->level);
        tomb->lara->extra_meshes = step->outfit ? ALL_BUT_HEAD : 0;
    }
}

TERN_SYSTEM(stage_step, write_world(world))
{
    TombFlow *flow = tern_edit_resource(world, TombFlow);
    const TombStep *step = tomb_flow_step(world);
    Tomb tomb;
    if (!tomb_open(world, &tomb)) {
        return;
    }
    if (tern_resource(world, TombPlan)->watched) {
        tomb_cutscene_begin(&tomb, step ? step : &TERN_VALUE(TombStep));
    } else {
        begin_level(world, flow, &tomb);
    }
}

void tomb_sequence_begin(TernWorld *world, int32_t level)
{
    const bool opens = level == 0 && !tern_resource(world, TombGame)->lone;
    const int32_t index = tomb_step_of_level(world, level);
    begin_anew(world, tern_edit_resource(world, TombFlow), opens ? TOMB_PART_OPENING : TOMB_PART_STORY,
               index == TOMB_NONE ? 0 : index);
}

static bool set_up_staging(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, stage_step, .stage = TERN_STARTUP, .after = {TOMB_CONVERT});
}

static bool set_up_sequence(TernApp *app, const void *argument)
{
    static const TernFeature staging = {.name = "tomb_staging", .setup = set_up_staging, .needs = {"tomb_level"}};
    (void)argument;
    tern_set_resource(tern_app_world(app), (TombFlow));
    tomb_title_setup(app);
    return tern_add_system(app, run_sequence, .stage = TERN_POST_UPDATE) &&
           tern_add_system(app, move_actors, .sets = {TOMB_THINGS}) &&
           tern_add_scenario(app, TOMB_LEVEL_SCENARIO, &tomb_level_feature, &staging);
}

const TernFeature tomb_sequence_feature = {.name = "tomb_sequence", .setup = set_up_sequence, .needs = {"tomb_play"}};
