// Currents, which find their way to a sink through the level's boxes as a flying creature would.
#include "triggers.h"

#include "floor.h"
#include "points.h"

enum {
    LINK_INDEX = 0x3fff,
    LINK_BLOCKED = 0x4000,
    LINK_BLOCKABLE = 0x8000,
    LAST_OVERLAP = 0x8000,
    FLYER_ZONES = 2,
    FLIPPED_FLYER_ZONES = 5,
};

// Marks as searched the boxes that doors and blocks have closed.
static void close_boxes(const Tomb *tomb, bool *searched)
{
    const TombPatch *patches = tern_list_items(tomb->world, &tomb->state->patches);
    for (size_t i = 0; i < tern_list_count(&tomb->state->patches); i++) {
        const TombLength3 at = {
            tern_unit_scale(TOMB_SECTOR, patches[i].x), {0}, tern_unit_scale(TOMB_SECTOR, patches[i].z)};
        TombCell cell = tomb_bare_cell(tomb, patches[i].room, at);
        if (cell.doorway != TOMB_NONE) {
            cell = tomb_bare_cell(tomb, cell.doorway, at);
        }
        if (cell.box != TOMB_NONE && tomb->data->boxes.items[cell.box].link & LINK_BLOCKABLE) {
            searched[cell.box] = true;
        }
    }
}

// The box after `from` on a shortest way to `to`, or TOMB_NONE. It searches outward from `to`.
static int32_t next_box(const Tomb *tomb, uint32_t from, uint32_t to)
{
    const TombLevelData *data = tomb->data;
    const uint32_t count = data->boxes.count;
    const uint16_t *zones =
        data->zones.items + (size_t)count * (tomb->state->flipped ? FLIPPED_FLYER_ZONES : FLYER_ZONES);
    bool *searched = tern_alloc(count * sizeof *searched);
    uint32_t *queue = tern_alloc(count * sizeof *queue), queued = 1;
    close_boxes(tomb, searched);
    searched[queue[0] = to] = true;
    int32_t next = TOMB_NONE;
    for (uint32_t head = 0; head < queued && next == TOMB_NONE; head++) {
        const uint32_t box = queue[head];
        bool last = false;
        for (uint32_t i = data->boxes.items[box].link & LINK_INDEX; !last && i < data->overlaps.count; i++) {
            const uint32_t other = data->overlaps.items[i] & (LAST_OVERLAP - 1);
            last = data->overlaps.items[i] & LAST_OVERLAP;
            if (other >= count || zones[other] != zones[box]) {
                continue;
            }
            next = other == from ? (int32_t)box : next;
            if (!searched[other] && !(data->boxes.items[other].link & LINK_BLOCKED)) {
                searched[queue[queued++] = other] = true;
            }
        }
    }
    tern_free(queue);
    tern_free(searched);
    return next;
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
    if (own != TOMB_NONE && own != sink->flags_or_box && sink->flags_or_box < data->boxes.count) {
        const int32_t next = next_box(tomb, (uint32_t)own, sink->flags_or_box);
        if (next != TOMB_NONE) {
            aim = aim_into(at, &data->boxes.items[own], &data->boxes.items[next], aim.y);
        }
    }
    // Any faster, and she could be carried through a wall before she met it.
    const int32_t strength = tomb_within(sink->room_or_strength, 0, TOMB_CLICK.value / TOMB_CURRENT_SPEED.value);
    const TombLength most = tern_unit_mul(tern_unit_scale(TOMB_CURRENT_SPEED, strength), (TombTicks){1});
    tomb->lara->position =
        (TombLength3){pulled(at.x, aim.x, most), pulled(at.y, aim.y, most), pulled(at.z, aim.z, most)};
}
