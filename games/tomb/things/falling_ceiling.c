// A piece of the ceiling that falls.
#include "trap.h"

enum {
    HANGING,
    FALLING,
    LANDED,
};

static const TombHealth damage = {300};

static void step(Tomb *tomb, TombItem *item)
{
    const TombLength from_y = item->position.y;
    if (item->state == HANGING) {
        item->goal = FALLING;
        item->airborne = true;
    } else if (item->state == FALLING && item->airborne) {
        tomb_wound_on_touch(tomb, item, damage);
    } else {
        item->goal = LANDED;
    }
    tomb_animate(tomb, item);
    if (item->airborne && tomb_land(tomb, item, from_y)) {
        item->goal = LANDED;
        tomb_spray(tomb, TOMB_DUST, item->position, item->room, 2);
    }
    item->stepped = item->status != TOMB_FINISHED || item->airborne;
}

// Its rubble is not in her way.
static void meet(Tomb *tomb, TombItem *item)
{
    if (item->airborne) {
        tomb_touch(tomb, item);
    }
}

const TombKind tomb_falling_ceiling_kind = {.step = step, .meet = meet};
