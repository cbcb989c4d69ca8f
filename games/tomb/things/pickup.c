// Whatever she can pick up. It goes into TombState.carried.
#include "contact.h"

enum {
    TAKING_FRAME = 42,
    WATER_TAKING_FRAME = 18,
};

static const TombReach land_reach = TOMB_REACH_PICKUP, water_reach = TOMB_REACH_WATER_PICKUP;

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
            tomb_stop_item(item, TOMB_HIDDEN);
            item->gone = true;
            tern_list_push(tomb->world, &tomb->state->carried, item->type);
        }
    } else if (tomb_wants_to_use(tomb, TOMB_ON_LAND)) {
        tomb_stand_at(tomb, &turned, TOMB_PICKUP_STAND);
        tomb_begin_use(tomb, TOMB_STATE_PICK_UP);
    } else if (tomb_wants_to_use(tomb, TOMB_UNDER_WATER) && tomb_drift_to(tomb, &turned, TOMB_WATER_PICKUP_PLACE)) {
        tomb_begin_use(tomb, TOMB_STATE_PICK_UP);
    }
}

const TombKind tomb_pickup_kind = {.meet = meet};
