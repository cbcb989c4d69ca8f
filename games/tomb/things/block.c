// Push blocks. At rest one is part of the floor.
#include "contact.h"

#include "../camera/camera.h"
#include "../world/patches.h"
#include "../world/sounds.h"
#include "../world/triggers.h"

enum {
    STILL = 1,
    PUSHED,
    PULLED,
    READY_FRAME = 19, // Of her holding it.
};

static const TombReach reach = TOMB_REACH_BLOCK;

static void start(Tomb *tomb, TombItem *item)
{
    if (item->status != TOMB_HIDDEN && !tomb_raise_floor(tomb, item, TOMB_BLOCK_HEIGHT)) {
        tomb_start_item(item);
    }
}

static void fall(Tomb *tomb, TombItem *item, TombLength3 from)
{
    from.x = item->position.x;
    from.z = item->position.z;
    const TombLength floor = tomb_heights(tomb, item->room, from).floor;
    if (item->position.y.value < floor.value) {
        item->airborne = true;
    } else if (item->airborne) {
        item->position.y = floor.value == TOMB_WALL_Y ? from.y : floor;
        item->airborne = false;
        item->fall_speed.value = 0;
        item->status = TOMB_FINISHED;
        tomb->camera->shake = TOMB_BLOCK_SHAKE;
        tomb_sound(tomb, TOMB_SFX_THUD, item);
    }
    item->room = tomb_find_cell(tomb, item->room, tomb_point_sub(item->position, tomb_point(0, 1, 0))).room;
}

static void step(Tomb *tomb, TombItem *item)
{
    tomb_remove_patches(tomb, item);
    if (item->spent) {
        tomb_stop_item(item, TOMB_HIDDEN);
        item->gone = true;
        return;
    }
    const TombLength3 from = item->position;
    tomb_animate(tomb, item);
    fall(tomb, item, from);
    // One that a trigger has started, and that has nowhere to fall, rests again at once.
    const bool moved = item->status == TOMB_FINISHED, still = item->state == STILL && item->goal == STILL;
    if ((moved || still) && !item->airborne && tomb_raise_floor(tomb, item, TOMB_BLOCK_HEIGHT)) {
        tomb_stop_item(item, TOMB_IDLE);
        if (moved) {
            tomb_test_heavy_triggers(tomb, item);
        }
    }
}

static bool has_static(const Tomb *tomb, int32_t room, TombLength3 at, TombLength height)
{
    int32_t rooms[TOMB_NEARBY_ROOMS];
    const int64_t x = at.x.value & ~1023, z = at.z.value & ~1023, margin = TOMB_STATIC_OVERHANG.value;
    for (uint32_t r = tomb_nearby_rooms(tomb, room, rooms); r-- > 0;) {
        uint32_t count;
        const TombExtent *boxes = tomb_static_boxes(tomb, rooms[r], &count);
        for (const TombExtent *box = boxes; count > 0; box++, count--) {
            if (box->max.x.value > x + margin && box->min.x.value < x + 1024 - margin &&
                box->max.z.value > z + margin && box->min.z.value < z + 1024 - margin &&
                box->min.y.value < at.y.value && box->max.y.value > at.y.value - height.value) {
                return true;
            }
        }
    }
    return false;
}

// Whether the sector so many along its yaw is level with it, and empty to a height. `room` follows the way.
static bool has_space(const Tomb *tomb, const TombItem *item, int32_t sectors, TombLength height, int32_t *room)
{
    const TombLength3 at = tomb_point_along(item->position, item->rotation.y, tern_unit_scale(TOMB_SECTOR, sectors));
    const TombHeights heights = tomb_heights(tomb, *room, tomb_point_sub(at, tomb_point(0, 1, 0)));
    *room = heights.room;
    return heights.floor.value == at.y.value && heights.slope == TOMB_FLAT && at.y.value != TOMB_WALL_Y &&
           TERN_MAX(heights.ceiling.value, heights.stored_ceiling.value) <= at.y.value - height.value &&
           (sectors < -1 || heights.stored_floor.value == at.y.value) && !has_static(tomb, *room, at, height);
}

static bool can_move(const Tomb *tomb, const TombItem *item, bool pushed)
{
    int32_t room = item->room;
    return !tomb_is_stacked_on(tomb, item) && has_space(tomb, item, pushed ? 1 : -1, TOMB_BLOCK_HEIGHT, &room) &&
           (pushed || has_space(tomb, item, -2, TOMB_LARA_HEIGHT, &room));
}

static void take_hold(Tomb *tomb, const TombItem *turned)
{
    TombLength3 at = tomb_to_item(turned, tomb->lara->position);
    at.z = TOMB_BLOCK_STAND;
    tomb->lara->position = tomb_to_world(turned, at);
    tomb->lara->rotation.y = turned->rotation.y;
    tomb->lara->goal = TOMB_STATE_HOLD_BLOCK;
    tomb_lara_step(tomb);
    if (tomb->lara->state == TOMB_STATE_HOLD_BLOCK) {
        tomb->her->hands = TOMB_HANDS_BUSY;
    }
}

static void meet(Tomb *tomb, TombItem *item)
{
    const uint32_t keys = tomb->state->keys;
    const bool pushed = keys & TOMB_KEY_FORWARD, steered = keys & (TOMB_KEY_FORWARD | TOMB_KEY_BACK);
    TombItem turned = *item;
    turned.rotation.y = tomb_nearest_axis(tomb->lara->rotation.y);
    if (!(keys & TOMB_KEY_ACTION) || item->stepped || !tomb_in_reach(tomb, &turned, &reach)) {
        return;
    }
    if (!steered && tomb_wants_to_use(tomb, TOMB_ON_LAND)) {
        take_hold(tomb, &turned);
    } else if (steered && tomb_lara_animation(tomb) == TOMB_ANIM_HOLD_BLOCK && tomb_lara_frame(tomb) == READY_FRAME &&
               can_move(tomb, &turned, pushed)) {
        item->rotation = turned.rotation;
        item->goal = pushed ? PUSHED : PULLED;
        tomb->lara->goal = pushed ? TOMB_STATE_PUSH : TOMB_STATE_PULL;
        tomb_start_item(item);
        tomb_remove_patches(tomb, item);
        tomb_animate(tomb, item);
        tomb_lara_step(tomb);
    }
}

const TombKind tomb_block_kind = {.start = start, .step = step, .meet = meet};
