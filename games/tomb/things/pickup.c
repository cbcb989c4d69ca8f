// Whatever she can pick up. It goes into TombState.carried.
#include "contact.h"

enum {
    TAKING_FRAME = 42,
    WATER_TAKING_FRAME = 18,
};

static const TombReach land_reach = {{{{-256}, {-100}, {-256}}, {{256}, {100}, {256}}}, {0}, false};
static const TombReach water_reach = {{{{-512}, {-512}, {-512}}, {{512}, {512}, {512}}}, {45 * 182}, true};
static const TombLength3 water_place = {{0}, {-200}, {-350}};

static void meet(Tomb *tomb, TombItem *item)
{
    const bool wet = tomb->her->medium == TOMB_UNDER_WATER;
    TombItem turned = *item;
    turned.rotation = (TombAngle3){.x = TOMB_DEGREES(wet ? -25 : 0), .y = tomb->lara->rotation.y};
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
    } else if (tomb_wants_to_use(tomb, TOMB_UNDER_WATER) && tomb_drift_to(tomb, &turned, water_place)) {
        tomb_begin_use(tomb, TOMB_STATE_PICK_UP);
    }
}

const TombKind tomb_pickup_kind = {.meet = meet};
