// Whatever she can pick up.
#include "contact.h"

enum {
    TAKING_FRAME = 42,
    WATER_TAKING_FRAME = 18,
};

static const TombReach land_reach = TOMB_REACH_PICKUP, water_reach = TOMB_REACH_WATER_PICKUP;

void tomb_take(Tomb *tomb, TombItem *item)
{
    tomb_give(tomb, item->type);
    tomb->state->pickups = tomb_within((int64_t)tomb->state->pickups + 1, 0, INT32_MAX);
    tomb_remove_item(tomb, item);
}

static void meet(Tomb *tomb, TombItem *item)
{
    const bool wet = tomb->her->medium == TOMB_UNDER_WATER;
    TombItem turned = *item;
    turned.rotation = (TombAngle3){.x = wet ? TOMB_WATER_PICKUP_PITCH : (TombAngle){0}, .y = tomb->lara->rotation.y};
    if (!tomb_in_reach(tomb, &turned, wet ? &water_reach : &land_reach)) {
        return;
    }
    if (tomb->lara->state == TOMB_STATE_PICK_UP) {
        if (tomb_lara_frame(tomb) == (wet ? WATER_TAKING_FRAME : TAKING_FRAME)) {
            tomb_take(tomb, item);
        }
    } else if (tomb_wants_to_use(tomb, TOMB_ON_LAND)) {
        tomb_stand_at(tomb, &turned, TOMB_PICKUP_STAND);
        tomb_begin_use(tomb, TOMB_STATE_PICK_UP);
    } else if (tomb_wants_to_use(tomb, TOMB_UNDER_WATER) && tomb_drift_to(tomb, &turned, TOMB_WATER_PICKUP_PLACE)) {
        tomb_begin_use(tomb, TOMB_STATE_PICK_UP);
    }
}

const TombKind tomb_pickup_kind = {.meet = meet};
