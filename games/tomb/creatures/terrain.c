#include "terrain.h"

#include "../world/points.h"

const TombGait tomb_walking = {.climb = {256}, .drop = {256}};
const TombGait tomb_prowling = {.climb = {256}, .drop = {1024}};
const TombGait tomb_lumbering = {.climb = {256}, .drop = {256}, .bulky = true};

TombGround tomb_ground_at(const Tomb *tomb, int32_t room, TombLength3 at)
{
    TombCell cell = tomb_find_cell(tomb, room, at);
    TombGround ground = {cell.room, TOMB_NONE, at.y};
    if (cell.box == TOMB_NONE && cell.below != TOMB_NONE) {
        cell = tomb_bottom_cell(tomb, cell.room, at);
    }
    if (cell.box == TOMB_NONE || cell.floor.value == TOMB_WALL_Y) {
        return ground;
    }
    ground.box = cell.box;
    ground.floor.value = tomb->data->boxes.items[cell.box].floor;
    if (tern_list_count(&tomb->state->patches) > 0) {
        ground.floor.value += cell.floor.value - tomb_bare_cell(tomb, cell.room, at).floor.value;
    }
    return ground;
}

TombGround tomb_ground_of(const Tomb *tomb, const TombGait *gait, const TombItem *item)
{
    // A floor may be another room's ceiling, and the water's surface is the air's floor.
    const int32_t lift = gait->element != TOMB_WATER;
    return tomb_ground_at(tomb, item->room, tomb_point_sub(item->position, tomb_point(0, lift, 0)));
}

TombColumn tomb_column_at(const Tomb *tomb, const TombGait *gait, int32_t room, TombLength3 at)
{
    const TombHeights heights = tomb_heights(tomb, room, at);
    TombColumn column = {heights.floor.value != TOMB_WALL_Y, heights.room, heights.ceiling, heights.floor};
    TombLength surface;
    if (column.open && gait->element != TOMB_EARTH && tomb_water_surface(tomb, heights.room, at, &surface)) {
        column.top.value = gait->element == TOMB_WATER ? TERN_MAX(column.top.value, surface.value) : column.top.value;
        column.bottom.value =
            gait->element == TOMB_AIR ? TERN_MIN(column.bottom.value, surface.value - 1) : column.bottom.value;
    } else if (gait->element == TOMB_WATER) {
        column.open = false;
    }
    column.open &= column.top.value <= column.bottom.value;
    return column;
}

TombLength tomb_height_within(TombColumn column, const TombGait *gait, TombLength y)
{
    const int32_t highest = column.top.value + gait->headroom.value;
    const int32_t wanted = gait->afloat ? highest : TERN_MAX(y.value, highest);
    return column.open ? (TombLength){TERN_MIN(wanted, column.bottom.value)} : y;
}

void tomb_search_level(TombSearch *search, const Tomb *tomb, const TombGait *gait)
{
    tomb_search_begin(search, tomb->data, gait, tomb->state->flipped);
    const TombPatch *patch = tern_list_items(tomb->world, &tomb->state->patches);
    for (size_t left = tern_list_count(&tomb->state->patches); left > 0; left--, patch++) {
        const TombLength3 at = {tern_unit_scale(TOMB_SECTOR, patch->x), {0}, tern_unit_scale(TOMB_SECTOR, patch->z)};
        const TombCell own = tomb_bare_cell(tomb, patch->room, at);
        tomb_search_close(search, own.doorway == TOMB_NONE ? own.box : tomb_bare_cell(tomb, own.doorway, at).box);
    }
}

uint64_t tomb_terrain_stamp(const Tomb *tomb)
{
    uint64_t stamp = 1u + tomb->state->flipped;
    const TombPatch *patch = tern_list_items(tomb->world, &tomb->state->patches);
    for (size_t left = tern_list_count(&tomb->state->patches); left > 0; left--, patch++) {
        stamp = tern_hash_combine(stamp, (uint64_t)(uint32_t)patch->room << 32 | (uint32_t)patch->x << 16 |
                                             (uint16_t)patch->z);
    }
    return stamp;
}
