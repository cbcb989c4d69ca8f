// Doors. A shut one is a wall in the grid.
#include "contact.h"

#include "../world/patches.h"
#include "../world/triggers.h"

static void start(Tomb *tomb, TombItem *item)
{
    // If Lara begins in its way, it goes on trying.
    if (!tomb_shut_sector(tomb, item)) {
        item->stepped = true;
    }
}

static void step(Tomb *tomb, TombItem *item)
{
    const bool on = tomb_item_on(item);
    item->goal = on ? TOMB_THING_ON : TOMB_THING_OFF;
    if (on && item->state == TOMB_THING_ON) {
        tomb_remove_patches(tomb, item);
    } else if (!on && item->state == TOMB_THING_OFF) {
        tomb_shut_sector(tomb, item);
    }
    tomb_animate(tomb, item);
}

const TombKind tomb_door_kind = {.start = start, .step = step, .meet = tomb_stand_in_way};
