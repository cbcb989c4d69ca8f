// Flames, and Lara on fire.
#include "sights.h"
#include "trap.h"

enum {
    LIT, // Its own number.
    FIRE_SOUND = 150,
};

static const TombLength heat_range = {600}, kindling_range = {300};
static const TombHealth heat_damage = {3}, burning_damage = {5};

static bool is_wet(const Tomb *tomb)
{
    return tomb->her->medium != TOMB_ON_LAND || tomb_is_water(tomb, tomb->lara->room);
}

static void step(Tomb *tomb, TombItem *item)
{
    item->own[LIT] = tomb_item_on(item);
    const TombLength distance = tomb_distance_to_lara(tomb, item->position);
    if (item->own[LIT] && tern_unit_less(distance, TOMB_EARSHOT)) {
        tomb_sound(tomb, FIRE_SOUND, item);
    }
    if (item->own[LIT] && !is_wet(tomb) && !tern_unit_less(heat_range, distance)) {
        tomb_lara_hurt(tomb, heat_damage);
        tomb->state->burning |= !tern_unit_less(kindling_range, distance);
    }
}

bool tomb_is_aflame(const TombItem *item)
{
    return (item->type == TOMB_TYPE_FLAME || item->type == TOMB_TYPE_FLAME_EMITTER) && !item->gone && item->own[LIT];
}

void tomb_burn_lara(Tomb *tomb)
{
    if (!tomb->state->burning) {
        return;
    }
    if (is_wet(tomb)) {
        tomb->state->burning = false;
        tomb_spray(tomb, TOMB_PUFF, tomb_point_add(tomb->lara->position, (TombLength3){.y = TOMB_LARA_WAIST}),
                   tomb->lara->room, 3);
    } else {
        tomb_lara_hurt(tomb, burning_damage);
        tomb_sound(tomb, FIRE_SOUND, tomb->lara);
    }
}

const TombKind tomb_flame_kind = {.step = step, .unseen = true};
