// A save crystal. It turns by itself, and is used up when she asks it for a save.
#include "trap.h"

static const TombReach reach = {TOMB_REACH(256, 512, -512, 100, 0)};

static void start(Tomb *tomb, TombItem *item)
{
    (void)tomb;
    if (item->status != TOMB_HIDDEN) {
        tomb_start_item(item);
    }
}

static void meet(Tomb *tomb, TombItem *item)
{
    TombItem turned = *item;
    turned.rotation.y = tomb->lara->rotation.y;
    if (tomb_wants_to_use(tomb, TOMB_ON_LAND) && tomb_in_reach(tomb, &turned, &reach)) {
        const TombExtent bounds = tomb_item_bounds(tomb, item);
        tomb_spray(tomb, TOMB_CRYSTAL_BURST, tomb_to_world(item, tomb_point_between(bounds.min, bounds.max, 1, 2)),
                   item->room, 12);
        tomb_remove_item(tomb, item);
    } else {
        tomb_stand_in_way(tomb, item);
    }
}

const TombKind tomb_crystal_kind = {.start = start, .step = tomb_animate, .meet = meet};
