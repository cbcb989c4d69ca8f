// Finding one's way among a game's steps.
#include "steps.h"

const TombStep *tomb_step_at(const TernWorld *world, TombPart part, int32_t index)
{
    const TombGame *game = tern_resource(world, TombGame);
    const TernList list = part == TOMB_PART_OPENING ? game->opening.list
                          : part == TOMB_PART_HOME  ? game->home.list
                                                    : game->story.list;
    return (uint32_t)index < list.count ? (const TombStep *)tern_list_data(world, list) + index : NULL;
}

int32_t tomb_step_of_level(const TernWorld *world, int32_t number)
{
    const TombStep *step;
    for (int32_t i = 0; number > 0 && (step = tomb_step_at(world, TOMB_PART_STORY, i)); i++) {
        if (step->level[0] && --number == 0) {
            return i;
        }
    }
    return TOMB_NONE;
}

const TombStep *tomb_flow_step(const TernWorld *world)
{
    const TombFlow *flow = tern_resource(world, TombFlow);
    const bool between = flow->phase == TOMB_AT_TITLE || flow->phase == TOMB_AT_END;
    return between ? NULL : tomb_step_at(world, flow->part, flow->step);
}

const TombStep *tomb_flow_level(const TernWorld *world, int32_t number)
{
    return tomb_step_at(world, TOMB_PART_STORY, tomb_step_of_level(world, number));
}

bool tomb_flow_has_home(const TernWorld *world)
{
    return tomb_step_at(world, TOMB_PART_HOME, 0) != NULL;
}
