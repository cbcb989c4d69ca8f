// Currents, which find their way to a sink through the level's boxes as a flying creature would.
#include "triggers.h"

#include "../creatures/terrain.h"
#include "points.h"

// The box after `from` on a shortest way to `to`, or TOMB_NONE.
static int32_t next_box(const Tomb *tomb, int32_t from, int32_t to)
{
    static const TombGait drifting = {.zones = TOMB_FLYER_ZONES, .element = TOMB_WATER};
    TombSearch search;
    tomb_search_level(&search, tomb, &drifting);
    int32_t next;
    return tomb_search_path(&search, from, to, &next, 1) > 0 ? next : TOMB_NONE;
}

// On one axis: well inside the strip that both boxes share, or else well inside the next box.
static TombLength steer(TombLength at, const int32_t own[2], const int32_t next[2], bool *lined_up)
{
    int64_t low = TERN_MAX(own[0], next[0]), high = TERN_MIN(own[1], next[1]);
    if (high - low < TOMB_CURRENT_INSET.value) {
        low = next[0];
        high = next[1];
    } else {
        *lined_up &= at.value >= low && at.value <= high;
    }
    const int64_t inset = TERN_MIN(TOMB_CURRENT_INSET.value, (high - low) / 2);
    return (TombLength){tomb_within(at.value, low + inset, high - inset)};
}

static TombLength3 aim_into(TombLength3 at, const TombBox *own, const TombBox *next, TombLength y)
{
    bool lined_up = true;
    TombLength3 aim = {
        steer(at.x, (int32_t[]){own->min_x, own->max_x}, (int32_t[]){next->min_x, next->max_x}, &lined_up),
        {TERN_MIN(y.value, next->floor - TOMB_CURRENT_HEIGHT.value)},
        steer(at.z, (int32_t[]){own->min_z, own->max_z}, (int32_t[]){next->min_z, next->max_z}, &lined_up)};
    if (!lined_up) {
        const int64_t inset = TOMB_CURRENT_INSET.value;
        aim.x.value = tomb_within(aim.x.value, own->min_x + inset, own->max_x - inset);
        aim.z.value = tomb_within(aim.z.value, own->min_z + inset, own->max_z - inset);
    }
    return aim;
}

static TombLength pulled(TombLength from, TombLength to, TombLength most)
{
    return tern_unit_add(from, (TombLength){tomb_within((int64_t)to.value - from.value, -most.value, most.value)});
}

void tomb_follow_current(Tomb *tomb)
{
    const TombLevelData *data = tomb->data;
    if ((uint32_t)tomb->state->sink >= data->spots.count) {
        return;
    }
    const TombSpot *sink = &data->spots.items[tomb->state->sink];
    const TombLength3 at = tomb->lara->position;
    TombLength3 aim = tomb_point_of(sink->position);
    const int32_t own = tomb_bottom_cell(tomb, tomb->lara->room, at).box;
    const int32_t next = next_box(tomb, own, sink->flags_or_box);
    if (next != TOMB_NONE) {
        aim = aim_into(at, &data->boxes.items[own], &data->boxes.items[next], aim.y);
    }
    // Any faster, and she could be carried through a wall before she met it.
    const int32_t strength = tomb_within(sink->room_or_strength, 0, TOMB_CLICK.value / TOMB_CURRENT_SPEED.value);
    const TombLength most = tern_unit_mul(tern_unit_scale(TOMB_CURRENT_SPEED, strength), (TombTicks){1});
    tomb->lara->position =
        (TombLength3){pulled(at.x, aim.x, most), pulled(at.y, aim.y, most), pulled(at.z, aim.z, most)};
}
