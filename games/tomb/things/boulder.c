// A boulder. It is running while it rolls, and finished once it has stopped.
#include "trap.h"

enum {
    ROLLING = 1,
    BEGUN = 0, // Among its own numbers.
};

static const TombLength nose = {512};
static const TombLength hug = {128}; // It follows a floor down by so much in a tick, and over more it falls.
static const TombHealth glancing_damage = {100};

static void go_home(Tomb *tomb, TombItem *item)
{
    if ((uint32_t)item->index < tomb->data->placements.count) {
        const TombPlacement *placed = &tomb->data->placements.items[item->index];
        item->position = tomb_point_of(placed->position);
        item->room = placed->room;
    }
    item->own[BEGUN] = false;
    tomb_reset_animation(tomb, item);
    tomb_stop_item(item, TOMB_IDLE);
}

// From its height before this tick's fall, which may have taken it under the floor.
static bool is_blocked(const Tomb *tomb, const TombItem *item, TombLength y)
{
    const TombLength3 ahead =
        tomb_point_along((TombLength3){item->position.x, y, item->position.z}, item->rotation.y, nose);
    const TombLength3 lifted = tomb_point_sub(ahead, (TombLength3){.y = TOMB_CLICK});
    return tern_unit_less(tomb_heights(tomb, item->room, lifted).floor, ahead.y);
}

static void roll(Tomb *tomb, TombItem *item)
{
    const TombItem before = *item;
    item->goal = ROLLING;
    tomb_animate(tomb, item);
    const bool blocked = item->speed.value != 0 && is_blocked(tomb, item, before.position.y);
    if (blocked) {
        item->position.x = before.position.x;
        item->position.z = before.position.z;
        item->speed.value = 0;
    }
    const TombLength floor = tomb_floor_after_move(tomb, item, before.position.y);
    if (!before.airborne && !tern_unit_less(tern_unit_add(item->position.y, hug), floor)) {
        item->position.y.value = TERN_MAX(item->position.y.value, floor.value);
    }
    item->airborne = !tomb_land(tomb, item, before.position.y);
    tomb_test_heavy_triggers(tomb, item);
    if (blocked && !item->airborne) {
        item->status = TOMB_FINISHED;
        tomb_sound(tomb, TOMB_SFX_THUD, item);
        tomb_spray(tomb, TOMB_DUST, tomb_point_along(item->position, item->rotation.y, (TombLength){nose.value / 2}),
                   item->room, 2);
    }
}

static void step(Tomb *tomb, TombItem *item)
{
    const bool on = tomb_item_on(item);
    item->own[BEGUN] |= on;
    if (item->status == TOMB_RUNNING && item->own[BEGUN]) {
        roll(tomb, item);
    } else if (item->status == TOMB_FINISHED && !on) {
        go_home(tomb, item);
    }
}

static void meet(Tomb *tomb, TombItem *item)
{
    const TombItem *lara = tomb->lara;
    if (item->status != TOMB_RUNNING || item->state != ROLLING) {
        tomb_stand_in_way(tomb, item);
    } else if (tomb_touch(tomb, item)) {
        // Hanging or swimming, she is not airborne, and not on the ground either.
        const TombLength floor = tomb_heights(tomb, lara->room, lara->position).floor;
        if (!lara->airborne && tomb->her->medium == TOMB_ON_LAND &&
            tern_unit_less(floor, tern_unit_add(lara->position.y, TOMB_STEP_MOST))) {
            tomb_crush(tomb, item);
        } else {
            tomb_wound(tomb, item, glancing_damage);
            tomb_push_lara(tomb, item, TOMB_LARA_RADIUS);
        }
    }
}

const TombKind tomb_boulder_kind = {.step = step, .meet = meet};
