// A sword that hangs and spins until she passes under it.
#include "trap.h"

enum {
    DRIFT_X, // Its own numbers, in a tick.
    DRIFT_Z,
    STUCK, // It is in the floor, where its trigger may start it again.
    DRIFT_DIVISOR = 32,
    CLANG_SOUND = 103,
};

static const TombLength range = {1536}, depth = {3072};
static const TombHealth damage = {100};

static void hang(const Tomb *tomb, TombItem *item)
{
    const TombLength3 gap = tomb_point_sub(tomb->lara->position, item->position);
    if (tomb_within_square(tomb->lara->position, item->position, range) && gap.y.value > 0 &&
        tern_unit_less(gap.y, depth)) {
        item->own[DRIFT_X] = gap.x.value / DRIFT_DIVISOR;
        item->own[DRIFT_Z] = gap.z.value / DRIFT_DIVISOR;
        item->airborne = true;
    }
}

static void fall(Tomb *tomb, TombItem *item)
{
    tomb_wound_on_touch(tomb, item, damage);
    const TombLength from_y = item->position.y;
    const TombLength3 aside = tomb_point_add(item->position, tomb_point(item->own[DRIFT_X], 0, item->own[DRIFT_Z]));
    if (tern_unit_less(aside.y, tomb_heights(tomb, item->room, aside).floor)) {
        item->position = aside;
    }
    tomb_fall(item);
    if (tomb_land(tomb, item, from_y)) {
        item->own[STUCK] = true;
        tomb_stop_item(item, TOMB_FINISHED);
        tomb_sound(tomb, CLANG_SOUND, item);
        tomb_spray(tomb, TOMB_RICOCHET, item->position, item->room, 2);
    }
}

static void step(Tomb *tomb, TombItem *item)
{
    if (item->own[STUCK]) {
        tomb_stop_item(item, TOMB_FINISHED);
        return;
    }
    item->rotation.y = tomb_turn(item->rotation.y, TOMB_DEGREES(item->index & 1 ? 4 : -5));
    if (item->airborne) {
        fall(tomb, item);
    } else {
        hang(tomb, item);
    }
}

static void meet(Tomb *tomb, TombItem *item)
{
    if (item->airborne) {
        tomb_touch(tomb, item);
    } else {
        tomb_stand_in_way(tomb, item);
    }
}

const TombKind tomb_sword_kind = {.step = step, .meet = meet};
