#include "play.h"

#include "../camera/camera.h"
#include "../things/kind.h"
#include "shelf.h"
#include "sounds.h"
#include "triggers.h"

#include <tern/input/actions.h>

static const char *const actions[] = {"forward", "back", "left", "right",     "jump",       "draw", "action",
                                      "walk",    NULL,   "look", "step_left", "step_right", "roll"};

const char *tomb_key_action(int bit)
{
    return (size_t)bit < TERN_COUNT(actions) ? actions[bit] : NULL;
}

TERN_SYSTEM(read_keys, res(TernInput, input), write_optional_res(TombState, state))
{
    if (!state) {
        return;
    }
    state->last_keys = state->keys;
    state->keys = 0;
    if (state->finished) {
        return;
    }
    state->time = tern_unit_add(state->time, (TombTicks){1});
    for (size_t bit = 0; bit < TERN_COUNT(actions); bit++) {
        const TernAction action = actions[bit] ? tern_action(input, actions[bit]) : (TernAction){0};
        // A tap may begin and end between two ticks.
        state->keys |= (uint32_t)(action.down || action.pressed) << bit;
    }
}

TERN_CONDITION(is_unfinished, optional_res(TombState, state))
{
    return state && !state->finished;
}

TERN_CONDITION(is_played, optional_res(TombState, state), res(TombPlan, plan))
{
    return state && !state->finished && !plan->watched;
}

TERN_SYSTEM(step_things, TOMB_RULES(world))
{
    Tomb tomb;
    if (tomb_open(world, &tomb)) {
        tomb_step_things(&tomb);
    }
}

TERN_SYSTEM(move_camera, TOMB_RULES(world))
{
    Tomb tomb;
    if (tomb_open(world, &tomb)) {
        tomb_camera_tick(&tomb);
    }
}

TERN_SYSTEM(run_ambience, TOMB_RULES(world))
{
    Tomb tomb;
    if (tomb_open(world, &tomb)) {
        tomb_sound_surroundings(&tomb);
        tomb_continue_effect(&tomb);
    }
}

TERN_SYSTEM(convert, write_world(world))
{
    const TombPlan *plan = tern_resource(world, TombPlan);
    if (plan->level.file.id && !tomb_convert(world, plan)) {
        tern_fail(world, "%s", tern_error());
    }
}

static bool set_up_level(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, convert, .stage = TERN_STARTUP, .labels = {TOMB_CONVERT});
}

const TernFeature tomb_level_feature = {.name = "tomb_level", .setup = set_up_level};

static bool set_up_play(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_set(app, TOMB_KEYS);
    tern_add_set(app, TOMB_THINGS, .after = {TOMB_KEYS}, .when = is_unfinished);
    tern_add_set(app, TOMB_LARA, .after = {TOMB_THINGS}, .before = {TOMB_CAMERA}, .when = is_played);
    tern_add_set(app, TOMB_CAMERA, .after = {TOMB_THINGS}, .when = is_unfinished);
    tern_add_set(app, TOMB_AMBIENCE, .after = {TOMB_CAMERA}, .when = is_unfinished);
    tern_add_system(app, read_keys, .sets = {TOMB_KEYS});
    tern_add_system(app, step_things, .sets = {TOMB_THINGS});
    tern_add_system(app, move_camera, .sets = {TOMB_CAMERA});
    tern_add_system(app, run_ambience, .sets = {TOMB_AMBIENCE});
    tomb_shelf_add(app);
    tern_set_resource(tern_app_world(app), (TombPlan));
    return true;
}

const TernFeature tomb_play_feature = {.name = "tomb_play", .setup = set_up_play, .needs = {"input", "scene"}};
