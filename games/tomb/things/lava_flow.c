// A wedge of lava that creeps along a passage.
#include "trap.h"

static const TombSpeed speed = {25};
static const TombLength nose = {2048};

static void step(Tomb *tomb, TombItem *item)
{
    const TombLength3 lifted = tomb_point_sub(item->position, (TombLength3){.y = TOMB_CLICK});
    const TombHeights here = tomb_heights(tomb, item->room, lifted);
    item->room = here.room;
    if (tomb_heights(tomb, here.room, tomb_point_along(lifted, item->rotation.y, nose)).floor.value !=
            here.floor.value ||
        here.floor.value == TOMB_WALL_Y) {
        item->status = TOMB_FINISHED;
    } else if (item->status == TOMB_RUNNING) {
        item->position = tomb_point_along(item->position, item->rotation.y, tern_unit_mul(speed, (TombTicks){1}));
    }
}

static void meet(Tomb *tomb, TombItem *item)
{
    if (tomb_touch(tomb, item)) {
        tomb_incinerate(tomb);
    }
}

const TombKind tomb_lava_flow_kind = {.step = step, .meet = meet};
