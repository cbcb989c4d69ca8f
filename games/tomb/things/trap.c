#include "trap.h"

enum {
    CRUSHED_ANIMATION = 139,
    CRUSH_BLOOD = 6,
};

static const TombHealth health_per_drop = {200};

void tomb_meet_trap(Tomb *tomb, TombItem *item)
{
    if (item->status == TOMB_RUNNING) {
        tomb_touch(tomb, item);
    } else {
        tomb_stand_in_way(tomb, item);
    }
}

static TombLength3 nearest_of_lara(const Tomb *tomb, TombLength3 from)
{
    const TombExtent bounds = tomb_item_bounds(tomb, tomb->lara);
    TombLength3 at = tomb->lara->position;
    const int64_t y = at.y.value;
    at.y.value = tomb_within(from.y.value, y + bounds.min.y.value, y + bounds.max.y.value);
    return at;
}

void tomb_wound(Tomb *tomb, const TombItem *item, TombHealth damage)
{
    TombSphere spheres[TOMB_MOST_SPHERES];
    TombLength3 from = item->position;
    for (uint32_t i = tomb_item_spheres(tomb, item, spheres); i-- > 0;) {
        from = item->touching >> i & 1 ? spheres[i].center : from;
    }
    tomb_lara_hurt(tomb, damage);
    tomb_spray(tomb, TOMB_BLOOD, nearest_of_lara(tomb, from), tomb->lara->room,
               1 + damage.value / health_per_drop.value);
}

void tomb_wound_on_touch(Tomb *tomb, TombItem *item, TombHealth damage)
{
    if (item->touching) {
        tomb_wound(tomb, item, damage);
    }
    item->touching = 0;
}

void tomb_crush(Tomb *tomb, const TombItem *item)
{
    TombItem *lara = tomb->lara;
    tomb_spray(tomb, TOMB_BLOOD, tomb_point_add(lara->position, (TombLength3){.y = TOMB_LARA_WAIST}), lara->room,
               CRUSH_BLOOD);
    lara->rotation = (TombAngle3){.y = item->rotation.y};
    tomb_lara_die_specially(tomb, TOMB_TYPE_LARA, CRUSHED_ANIMATION, TOMB_STATE_SPECIAL_DEATH);
}

void tomb_incinerate(Tomb *tomb)
{
    tomb_lara_hurt(tomb, tomb->lara->health);
    tomb->state->burning = true;
}

bool tomb_within_square(TombLength3 a, TombLength3 b, TombLength range)
{
    const TombLength3 gap = tomb_point_sub(a, b);
    return gap.x.value >= -range.value && gap.x.value <= range.value && gap.z.value >= -range.value &&
           gap.z.value <= range.value;
}

TombLength tomb_distance_to_lara(const Tomb *tomb, TombLength3 from)
{
    return tomb_distance(from, nearest_of_lara(tomb, from));
}

static TombLength3 just_above(TombLength3 at)
{
    return tomb_point_sub(at, tomb_point(0, 1, 0));
}

TombLength tomb_floor_after_move(const Tomb *tomb, TombItem *item, TombLength from_y)
{
    const TombLength3 at = item->position;
    const TombLength floor = tomb_heights(tomb, item->room, just_above((TombLength3){at.x, from_y, at.z})).floor;
    item->room = tomb_find_cell(tomb, item->room, just_above(at)).room;
    return floor;
}

bool tomb_land(const Tomb *tomb, TombItem *item, TombLength from_y)
{
    const TombLength floor = tomb_floor_after_move(tomb, item, from_y);
    if (tern_unit_less(item->position.y, floor)) {
        return false;
    }
    item->position.y = floor.value == TOMB_WALL_Y ? from_y : floor;
    item->fall_speed.value = 0;
    item->airborne = false;
    return true;
}
