// Where a creature's step may end.
#include "terrain.h"

#include "../world/points.h"

static const TombSpeed WALKER_SINKS = {64};
static const TombLength EASING = {32}; // How much further than it moved it may be shifted from a wall in a tick.

typedef struct Mover {
    const Tomb *tomb;
    const TombStride *stride;
    TombLength3 at; // At the height from which it looks into other sectors.
    TombGround ground;
} Mover;

static TombLength *axis_of(TombLength3 *point, int axis)
{
    return axis ? &point->z : &point->x;
}

static bool suits(const Mover *mover, TombGround next)
{
    const Tomb *tomb = mover->tomb;
    const TombGait *gait = mover->stride->gait;
    const int32_t own = mover->ground.box;
    if (next.box == TOMB_NONE || !tomb_can_step(gait, mover->ground.floor, next.floor)) {
        return false;
    }
    // One that a door has shut in, or that was placed off the boxes, may step to any.
    return own == next.box || own == TOMB_NONE ||
           (!tomb_box_forbids(tomb->data, gait, next.box) &&
            tomb_box_zone(tomb->data, gait, tomb->state->flipped, own) ==
                tomb_box_zone(tomb->data, gait, tomb->state->flipped, next.box));
}

// A flyer that is to change storeys stays in the opening until it has.
static bool is_on_its_storey(const Mover *mover, TombLength3 to, TombGround next)
{
    TombLength3 above_or_below = {mover->at.x, mover->stride->height, mover->at.z};
    const int32_t room = tomb_find_cell(mover->tomb, mover->ground.room, above_or_below).room;
    to.y = above_or_below.y;
    const TombGround wanted = room == mover->ground.room ? next : tomb_ground_at(mover->tomb, room, to);
    return wanted.box == TOMB_NONE || wanted.floor.value == next.floor.value;
}

// Takes a point in a sector beside the mover's.
static bool can_enter(const Mover *mover, TombLength3 to, TombGround *next)
{
    const TombGait *gait = mover->stride->gait;
    *next = tomb_ground_at(mover->tomb, mover->ground.room, to);
    if (!suits(mover, *next)) {
        return false;
    }
    if (next->box == mover->ground.box && gait->element == TOMB_EARTH) {
        return true;
    }
    const TombColumn column = tomb_column_at(mover->tomb, gait, next->room, to);
    if (gait->element == TOMB_EARTH) {
        return column.open && tern_unit_less(column.top, mover->ground.floor);
    }
    return column.open && to.y.value >= column.top.value && to.y.value <= column.bottom.value &&
           is_on_its_storey(mover, to, *next);
}

// Along one axis, by at most one sector.
static void advance(Mover *mover, int axis, TombLength wanted)
{
    TombLength3 to = mover->at;
    TombLength *along = axis_of(&to, axis);
    const int32_t low = along->value & ~1023, high = low + 1023;
    along->value = tomb_within(wanted.value, low - 1024, high + 1024);
    TombGround next;
    if (along->value < low || along->value > high) {
        if (can_enter(mover, to, &next)) {
            mover->ground = next;
        } else {
            along->value = tomb_within(along->value, low, high);
        }
    }
    mover->at = to;
}

static void keep_clear(Mover *mover, int32_t most)
{
    const int32_t radius = mover->stride->radius.value;
    int32_t depth[2], away[2]; // How far it reaches into the next sector, and which way is out.
    TombLength3 corner = mover->at;
    for (int axis = 0; axis < 2; axis++) {
        TombLength *along = axis_of(&corner, axis);
        const int32_t part = along->value & 1023;
        away[axis] = part < 512 ? 1 : -1;
        depth[axis] = radius - (part < 512 ? part : 1023 - part);
        along->value -= away[axis] * (radius - depth[axis] + 1);
    }
    TombGround next;
    bool shifts[2] = {depth[0] > 0 && !can_enter(mover, (TombLength3){corner.x, corner.y, mover->at.z}, &next),
                      depth[1] > 0 && !can_enter(mover, (TombLength3){mover->at.x, corner.y, corner.z}, &next)};
    if (depth[0] > 0 && depth[1] > 0 && !shifts[0] && !shifts[1]) {
        // The corner is judged from beside it, where a room's own sectors still know what lies beyond.
        Mover beside = *mover;
        beside.ground = next;
        beside.at.z = corner.z;
        shifts[depth[1] < depth[0]] = !can_enter(&beside, corner, &next);
    }
    for (int axis = 0; axis < 2; axis++) {
        axis_of(&mover->at, axis)->value += shifts[axis] ? away[axis] * TERN_MIN(depth[axis], most) : 0;
    }
}

static TombLength next_height(TombItem *item, const TombStride *stride, TombColumn column)
{
    const TombTicks tick = {1};
    const int32_t y = item->position.y.value, floor = column.bottom.value;
    if (item->airborne) {
        item->airborne = y < floor;
        item->fall_speed.value = item->airborne ? item->fall_speed.value : 0;
        return (TombLength){tomb_within(y, column.top.value, floor)};
    }
    if (stride->gait->element == TOMB_EARTH) {
        return (TombLength){TERN_MIN(y + tern_unit_mul(WALKER_SINKS, tick).value, floor)};
    }
    const int32_t most = tern_unit_mul(stride->gait->rise, tick).value;
    const int32_t wanted = tomb_height_within(column, stride->gait, stride->height).value;
    return (TombLength){tomb_within(tomb_within(wanted, y - most, y + most), column.top.value, floor)};
}

void tomb_finish_stride(const Tomb *tomb, TombItem *item, const TombStride *stride)
{
    const TombGait *gait = stride->gait;
    const TombLength3 wanted = item->position;
    item->position = stride->from;
    Mover mover = {tomb, stride, stride->from, tomb_ground_of(tomb, gait, item)};
    if (gait->element == TOMB_EARTH) {
        // A step up may lead into a room that only the room above has a doorway to.
        mover.at.y.value -= gait->climb.value + 1;
        mover.ground.room = tomb_find_cell(tomb, mover.ground.room, mover.at).room;
    } else if (gait->element == TOMB_AIR) {
        mover.at.y.value -= tomb_column_at(tomb, gait, mover.ground.room, mover.at).top.value < mover.at.y.value;
    }
    advance(&mover, 0, wanted.x);
    advance(&mover, 1, wanted.z);
    const TombLength moved = tomb_level_distance(stride->from, wanted);
    if (moved.value > 0) {
        keep_clear(&mover, moved.value + EASING.value);
    }
    item->position = (TombLength3){mover.at.x, wanted.y, mover.at.z};
    item->room = mover.ground.room;
    const TombColumn column = tomb_column_at(tomb, gait, item->room, mover.at);
    item->position.y = column.open ? next_height(item, stride, column) : stride->from.y;
    item->room = tomb_ground_of(tomb, gait, item).room;
}
