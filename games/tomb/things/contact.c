#include "contact.h"

#include "../world/sounds.h"

const TombReach tomb_wall_reach = TOMB_REACH_WALL;

static bool is_within(TombLength value, TombLength low, TombLength high)
{
    return value.value >= low.value && value.value <= high.value;
}

static bool spans(const TombExtent *extent, TombLength3 at)
{
    return is_within(at.x, extent->min.x, extent->max.x) && is_within(at.z, extent->min.z, extent->max.z);
}

static TombExtent grown_bounds(const Tomb *tomb, const TombItem *item, TombLength margin)
{
    const TombExtent bounds = tomb_item_bounds(tomb, item);
    const TombLength3 by = {margin, {0}, margin};
    return (TombExtent){tomb_point_sub(bounds.min, by), tomb_point_add(bounds.max, by)};
}

bool tomb_touch(const Tomb *tomb, TombItem *item)
{
    const TombExtent bounds = grown_bounds(tomb, item, TOMB_LARA_RADIUS), hers = tomb_item_bounds(tomb, tomb->lara);
    const TombLength3 at = tomb_to_item(item, tomb->lara->position);
    item->touching = 0;
    if (!spans(&bounds, at) || at.y.value >= bounds.max.y.value - hers.min.y.value ||
        at.y.value <= bounds.min.y.value - hers.max.y.value) {
        return false;
    }
    TombSphere own[TOMB_MOST_SPHERES], body[TOMB_MOST_SPHERES];
    const uint32_t own_count = tomb_item_spheres(tomb, item, own),
                   body_count = tomb_item_spheres(tomb, tomb->lara, body);
    for (uint32_t i = 0; i < own_count; i++) {
        for (uint32_t k = 0; k < body_count && own[i].radius.value > 0; k++) {
            const TombLength gap = tomb_distance(own[i].center, body[k].center);
            if (body[k].radius.value > 0 && tern_unit_less(gap, tern_unit_add(own[i].radius, body[k].radius))) {
                item->touching |= 1u << i;
            }
        }
    }
    return item->touching != 0;
}

void tomb_push_lara(Tomb *tomb, const TombItem *item, TombLength margin)
{
    const TombExtent bounds = grown_bounds(tomb, item, margin);
    TombLength3 at = tomb_to_item(item, tomb->lara->position);
    if (!spans(&bounds, at) || !tomb_lara_can_be_pushed(tomb)) {
        return;
    }
    const int32_t left = at.x.value - bounds.min.x.value, right = bounds.max.x.value - at.x.value;
    const int32_t back = at.z.value - bounds.min.z.value, front = bounds.max.z.value - at.z.value;
    if (TERN_MIN(left, right) <= TERN_MIN(back, front)) {
        at.x = left <= right ? bounds.min.x : bounds.max.x;
    } else {
        at.z = front <= back ? bounds.max.z : bounds.min.z;
    }
    at = tomb_to_world(item, at);
    tomb_lara_push_to(tomb, at.x, at.z);
}

void tomb_stand_in_way(Tomb *tomb, TombItem *item)
{
    if (tomb_touch(tomb, item)) {
        tomb_push_lara(tomb, item, TOMB_LARA_RADIUS);
    }
}

static TombLength3 pitched(TombLength3 point, TombAngle pitch)
{
    const int32_t sine = tomb_sin(pitch), cosine = tomb_cos(pitch);
    return (TombLength3){point.x, tern_unit_sub(tomb_part(point.y, cosine), tomb_part(point.z, sine)),
                         tern_unit_add(tomb_part(point.y, sine), tomb_part(point.z, cosine))};
}

static bool is_turned_within(TombAngle a, TombAngle b, TombAngle most)
{
    const int32_t turn = tomb_angle_between(a, b).value;
    return turn >= -most.value && turn <= most.value;
}

bool tomb_in_reach(const Tomb *tomb, const TombItem *item, const TombReach *reach)
{
    const TombAngle3 own = item->rotation, hers = tomb->lara->rotation;
    const TombLength3 at = pitched(tomb_to_item(item, tomb->lara->position), tern_unit_scale(own.x, -1));
    return spans(&reach->range, at) && is_within(at.y, reach->range.min.y, reach->range.max.y) &&
           is_turned_within(own.y, hers.y, reach->turn) &&
           (!reach->all_axes ||
            (is_turned_within(own.x, hers.x, reach->turn) && is_turned_within(own.z, hers.z, reach->turn)));
}

static bool is_at_ease(const Tomb *tomb, TombMedium medium)
{
    const int32_t resting = medium == TOMB_ON_LAND ? TOMB_STATE_STAND : TOMB_STATE_TREAD;
    return tomb->her->medium == medium && tomb->her->hands == TOMB_HANDS_FREE && tomb->lara->state == resting &&
           !tomb->lara->airborne;
}

bool tomb_wants_to_use(const Tomb *tomb, TombMedium medium)
{
    return tomb->state->keys & TOMB_KEY_ACTION && is_at_ease(tomb, medium);
}

static bool has_anything_to_offer(const Tomb *tomb)
{
    bool any = tomb_carries(tomb, TOMB_TYPE_LEAD_BAR) > 0;
    for (int32_t i = 0; i < 4; i++) {
        any |= tomb_carries(tomb, TOMB_TYPE_KEY + i) > 0 || tomb_carries(tomb, TOMB_TYPE_PUZZLE_PIECE + i) > 0 ||
               tomb_carries(tomb, TOMB_TYPE_QUEST_ITEM + i / 2) > 0;
    }
    return any;
}

bool tomb_is_offered(Tomb *tomb, TombItem *item, bool in_reach, int32_t wanted)
{
    int32_t *asked = &item->own[0];
    const bool ready = in_reach && is_at_ease(tomb, TOMB_ON_LAND), held = tomb->state->keys & TOMB_KEY_ACTION;
    if (ready && held && !*asked && tomb_offered(tomb) == TOMB_NONE) {
        if (has_anything_to_offer(tomb)) {
            tomb_ask_for_item(tomb);
        } else {
            tomb_sound(tomb, TOMB_SFX_NO, tomb->lara);
        }
    }
    *asked = held && (ready || *asked);
    return ready && tomb_offered(tomb) == wanted;
}

void tomb_stand_at(Tomb *tomb, const TombItem *item, TombLength z)
{
    const TombLength3 at = tomb_point_along(item->position, item->rotation.y, z);
    tomb->lara->rotation.y = item->rotation.y;
    tomb_lara_push_to(tomb, at.x, at.z);
}

bool tomb_drift_to(Tomb *tomb, const TombItem *item, TombLength3 point)
{
    TombItem *lara = tomb->lara;
    TombLength3 goal = tomb_to_world(item, pitched(point, item->rotation.x));
    // She cannot get nearer to the floor or the ceiling than her own collision allows.
    const TombHeights heights = tomb_heights(tomb, lara->room, lara->position);
    const int32_t half = TOMB_SWIMMER_HALF_HEIGHT.value;
    goal.y.value = tomb_within(goal.y.value, heights.ceiling.value + half + 1, heights.floor.value - half);
    const TombLength step = tern_unit_mul(TOMB_DRIFT_SPEED, (TombTicks){1}), way = tomb_distance(lara->position, goal);
    const bool there = !tern_unit_less(step, way);
    lara->position = there ? goal : tomb_point_between(lara->position, goal, step.value, way.value);
    lara->rotation = (TombAngle3){tomb_turn_toward(lara->rotation.x, item->rotation.x, TOMB_DRIFT_TURN),
                                  tomb_turn_toward(lara->rotation.y, item->rotation.y, TOMB_DRIFT_TURN),
                                  tomb_turn_toward(lara->rotation.z, item->rotation.z, TOMB_DRIFT_TURN)};
    const TombAngle none = {0};
    return there && is_turned_within(lara->rotation.x, item->rotation.x, none) &&
           is_turned_within(lara->rotation.y, item->rotation.y, none) &&
           is_turned_within(lara->rotation.z, item->rotation.z, none);
}

bool tomb_begin_use(Tomb *tomb, TombLaraState state)
{
    const int32_t resting = tomb->lara->state;
    if (!tomb_lara_enter(tomb, state)) {
        return false;
    }
    tomb->lara->goal = resting;
    tomb->lara->fall_speed.value = 0;
    tomb->her->hands = TOMB_HANDS_BUSY;
    return true;
}
