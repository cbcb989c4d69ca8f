// Trapdoors, the drawbridge and bridges: floors that a trigger in their sector names.
#include "contact.h"

// Whether the point is over the sector that lies so many along the item's yaw.
static bool is_over(const TombItem *item, TombLength3 at, int32_t sectors)
{
    const TombAngle axis = tomb_nearest_axis(item->rotation.y);
    return tomb_same_sector(at, tomb_point_along(item->position, axis, tern_unit_scale(TOMB_SECTOR, sectors)));
}

static bool trapdoor_deck(const TombItem *item, TombLength3 at, TombLength *y)
{
    *y = item->position.y;
    return item->state == TOMB_THING_OFF && (is_over(item, at, 0) || is_over(item, at, 1));
}

// Its own numbers are the bounds that it has when shut.
static void measure(Tomb *tomb, TombItem *item)
{
    const TombExtent bounds = tomb_item_bounds(tomb, item);
    const TombLength sides[] = {bounds.min.x, bounds.max.x, bounds.min.z, bounds.max.z};
    for (size_t i = 0; i < TERN_COUNT(sides); i++) {
        item->own[i] = sides[i].value;
    }
}

// It spans each sector whose middle it covers.
static bool big_trapdoor_deck(const TombItem *item, TombLength3 at, TombLength *y)
{
    const TombLength3 middle =
        tomb_to_item(item, tomb_point((at.x.value & ~1023) | 512, 0, (at.z.value & ~1023) | 512));
    *y = item->position.y;
    return item->state == TOMB_THING_OFF && middle.x.value >= item->own[0] && middle.x.value <= item->own[1] &&
           middle.z.value >= item->own[2] && middle.z.value <= item->own[3];
}

static bool drawbridge_deck(const TombItem *item, TombLength3 at, TombLength *y)
{
    *y = item->position.y;
    return item->state == TOMB_THING_ON && (is_over(item, at, -1) || is_over(item, at, -2));
}

static void meet_drawbridge(Tomb *tomb, TombItem *item)
{
    if (item->state == TOMB_THING_OFF) {
        tomb_stand_in_way(tomb, item);
    }
}

static bool bridge_deck(const TombItem *item, TombLength3 at, TombLength *y)
{
    const uint32_t x = (uint32_t)at.x.value, z = (uint32_t)at.z.value;
    const uint32_t across[] = {0 - x, z, x, 0 - z};
    const int32_t part = (int32_t)(across[(uint16_t)tomb_nearest_axis(item->rotation.y).value >> 14] & 1023);
    *y = tern_unit_add(item->position.y, (TombLength){part * (item->type - TOMB_TYPE_BRIDGE) / 4});
    return tomb_same_sector(at, item->position);
}

const TombKind tomb_trapdoor_kind = {.step = tomb_follow_trigger, .deck = trapdoor_deck};
const TombKind tomb_big_trapdoor_kind = {.start = measure, .step = tomb_follow_trigger, .deck = big_trapdoor_deck};
const TombKind tomb_drawbridge_kind = {.step = tomb_follow_trigger, .meet = meet_drawbridge, .deck = drawbridge_deck};
const TombKind tomb_bridge_kind = {.deck = bridge_deck};
