#include "game.h"

#include "creatures/creatures.h"
#include "flow/flow.h"
#include "lara/lara.h"
#include "world/shelf.h"

#include <stdio.h>

// It keeps no state and changes none, so a run has the same hash with it and without.
TERN_SYSTEM(end_at_exit, TOMB_READS(world))
{
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (tomb && tomb->state->finished) {
        const int32_t ticks = tomb->state->time.value, seconds = ticks / TOMB_TICK_RATE;
        printf("Finished %s in %d:%02d (%d ticks), with %d of %u secrets.\n", tomb->level->name, seconds / 60,
               seconds % 60, ticks, __builtin_popcount(tomb->state->secrets), tomb->level->secret_count);
        tern_quit(world, 0);
    }
}

bool tomb_game_add(TernApp *app, const TombGameDesc *desc)
{
    TernWorld *world = tern_app_world(app);
    tern_app_set_version(app, "game", "1");
    if (!tern_app_add_feature(app, &tomb_play_feature, NULL) || !tern_app_add_feature(app, &tomb_lara_feature, NULL) ||
        !tern_app_add_feature(app, &tomb_creatures_feature, NULL)) {
        return false;
    }
    TombPlan plan = desc->start;
    if (!(desc->bytes ? tomb_shelf_take(world, desc->path ? desc->path : "level", desc->bytes, desc->size, &plan.level)
                      : tomb_shelf_open(world, desc->path, &plan.level))) {
        return false;
    }
    tern_set_resource(world, copy(TombPlan, plan));
    tern_set_resource(world, (TombGame, .lone = true));
    tern_set_resource(world, (TombFlow));
    tern_enter_scenario(world, TOMB_LEVEL_SCENARIO);
    if (desc->ends) {
        tern_add_system(app, end_at_exit, .stage = TERN_LAST, .presentation = true);
    }
    return true;
}
