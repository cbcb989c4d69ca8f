// The dart gun, and its darts.
#include "trap.h"

enum {
    DART_SOUND = 151
};

static const TombLength3 muzzle = {{0}, {-512}, {-412}};
static const TombSpeed dart_speed = {130};
static const TombHealth dart_damage = {50};
static const TombTicks longest_flight = {900}; // A level need not have walls.

static void step_gun(Tomb *tomb, TombItem *item)
{
    tomb_follow_trigger(tomb, item);
    if (item->state != TOMB_THING_ON || tomb_frame_number(tomb, item) != 0) {
        return;
    }
    const TombLength3 at = tomb_to_world(item, muzzle);
    if (tomb_spawn_item(tomb, TOMB_TYPE_DART, item->room, at, item->rotation.y)) {
        tomb_spray(tomb, TOMB_PUFF, at, item->room, 1);
        tomb_sound(tomb, DART_SOUND, item);
    }
}

static void step_dart(Tomb *tomb, TombItem *item)
{
    tomb_wound_on_touch(tomb, item, dart_damage);
    const TombLength3 to =
        tomb_point_along(item->position, item->rotation.y, tern_unit_mul(dart_speed, (TombTicks){1}));
    const TombSight way = tomb_line_of_sight(tomb, item->room, item->position, to);
    item->position = way.end;
    item->room = way.room;
    item->speed = dart_speed;
    item->timer = tern_unit_add(item->timer, (TombTicks){1});
    if (!way.clear) {
        tomb_spray(tomb, TOMB_RICOCHET, way.end, way.room, 1);
    }
    if (!way.clear || tern_unit_less(longest_flight, item->timer)) {
        tomb_remove_item(tomb, item);
    }
}

const TombKind tomb_dart_gun_kind = {.step = step_gun};
const TombKind tomb_dart_kind = {.step = step_dart, .meet = tomb_meet_trap};
