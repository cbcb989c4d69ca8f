#include "game.h"

#include "creatures/creatures.h"
#include "flow/choose.h"
#include "flow/sequence.h"
#include "flow/usher.h"
#include "lara/lara.h"

static bool choose_level(TernWorld *world, const TombGameDesc *desc)
{
    TombLevelName *name = &tern_edit_resource(world, TombPlan)->level;
    return (desc->bytes ? tomb_shelf_take(world, desc->path ? desc->path : "level", desc->bytes, desc->size, name)
                        : tomb_shelf_open(world, desc->path, name)) &&
           tomb_choose_level(world, tomb_shelf_find(world, name->hash), desc->bytes ? NULL : desc->path);
}

static bool check_level_number(const TernWorld *world, int32_t number)
{
    int32_t count = 0;
    while (tomb_flow_level(world, count + 1)) {
        count++;
    }
    return (number >= 0 && number <= count) ||
           tern_set_error("%s has no level %d; it has %d", tern_resource(world, TombGame)->title, number, count);
}

static void move_start(TombPlan *plan, const TombPlan *start)
{
    plan->moved = start->moved && !plan->watched;
    plan->room = start->room;
    plan->position = start->position;
    plan->yaw = start->yaw;
}

bool tomb_game_add(TernApp *app, const TombGameDesc *desc)
{
    TernWorld *world = tern_app_world(app);
    tern_app_set_version(app, "game", "1");
    if (!tern_app_add_feature(app, &tomb_play_feature, NULL) || !tern_app_add_feature(app, &tomb_lara_feature, NULL) ||
        !tern_app_add_feature(app, &tomb_creatures_feature, NULL) ||
        !tern_app_add_feature(app, &tomb_sequence_feature, NULL) ||
        !(desc->game ? tomb_choose_game(world, desc->game, desc->expansion) : choose_level(world, desc)) ||
        !check_level_number(world, desc->level)) {
        return false;
    }
    tomb_sequence_begin(world, desc->level == 0 && desc->start.moved ? 1 : desc->level);
    move_start(tern_edit_resource(world, TombPlan), &desc->start);
    return !desc->ends || tomb_usher_setup(app);
}
