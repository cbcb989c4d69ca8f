// Switches, on land and under water. The trigger under Lara fires when one's animation ends.
#include "contact.h"

#include "../world/triggers.h"

static const TombReach water_reach = TOMB_REACH_WATER_SWITCH;

static void step(Tomb *tomb, TombItem *item)
{
    item->bits = TOMB_ALL_BITS;
    if (!tomb_item_on(item)) {
        item->goal = TOMB_SWITCH_AT_REST;
        item->timer.value = 0;
    }
    tomb_animate(tomb, item);
}

static void work(Tomb *tomb, TombItem *item, TombLaraState hers)
{
    if (tomb_begin_use(tomb, hers)) {
        item->goal = item->state == TOMB_SWITCH_AT_REST ? TOMB_SWITCH_THROWN : TOMB_SWITCH_AT_REST;
        tomb_start_item(item);
        tomb_animate(tomb, item);
    }
}

static void meet_on_land(Tomb *tomb, TombItem *item)
{
    if (item->status == TOMB_IDLE && tomb_wants_to_use(tomb, TOMB_ON_LAND) &&
        tomb_in_reach(tomb, item, &tomb_wall_reach)) {
        tomb->lara->rotation.y = item->rotation.y;
        work(tomb, item, item->state == TOMB_SWITCH_AT_REST ? TOMB_STATE_SWITCH_DOWN : TOMB_STATE_SWITCH_UP);
    }
}

static void meet_under_water(Tomb *tomb, TombItem *item)
{
    if (item->status == TOMB_IDLE && tomb_wants_to_use(tomb, TOMB_UNDER_WATER) &&
        tomb_in_reach(tomb, item, &water_reach) && tomb_drift_to(tomb, item, TOMB_WATER_SWITCH_PLACE)) {
        work(tomb, item, TOMB_STATE_SWITCH_DOWN);
    }
}

const TombKind tomb_wall_switch_kind = {.step = step, .meet = meet_on_land};
const TombKind tomb_water_switch_kind = {.step = step, .meet = meet_under_water};
