// A floor that shakes under Lara, and falls.
#include "contact.h"

enum {
    STILL,
    SHAKING,
    FALLING,
    LANDED,
};

static TombLength top_of(const TombItem *item)
{
    return tern_unit_sub(item->position.y, TOMB_COLLAPSING_HEIGHT);
}

static bool deck(const TombItem *item, TombLength3 at, TombLength *y)
{
    *y = top_of(item);
    return (item->state == STILL || item->state == SHAKING) && tomb_same_sector(at, item->position);
}

static void step(Tomb *tomb, TombItem *item)
{
    if (item->state == STILL && item->goal != SHAKING && tomb->lara->position.y.value != top_of(item).value) {
        tomb_stop_item(item, TOMB_IDLE);
        return;
    }
    if (item->state == STILL || item->state == SHAKING) {
        item->goal = item->state + 1;
    }
    const bool down = item->state == LANDED || item->goal == LANDED;
    item->airborne = item->state == FALLING && !down;
    const TombLength3 from = item->position;
    tomb_animate(tomb, item);
    if (item->status == TOMB_FINISHED) {
        item->stepped = false;
        return;
    }
    const TombLength floor = tomb_heights(tomb, item->room, from).floor;
    if (item->state == FALLING && item->position.y.value >= floor.value) {
        item->position.y = floor.value == TOMB_WALL_Y ? from.y : floor;
        item->goal = LANDED;
        item->fall_speed.value = 0;
        item->airborne = false;
    }
    item->room = tomb_find_cell(tomb, item->room, item->position).room;
}

const TombKind tomb_collapsing_floor_kind = {.step = step, .deck = deck};
