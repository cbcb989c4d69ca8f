// Swapping the rooms with their alternates.
#include "triggers.h"

#include "../camera/camera.h"
#include "../lara/lara.h"
#include "floor.h"
#include "points.h"

enum {
    SEARCH_SECTORS = 8, // Each way from her, for a place that has room.
};

// What she takes up, above and below her position.
static void measure(const Tomb *tomb, int32_t *above, int32_t *below)
{
    const TombMedium medium = tomb->her->medium;
    *above = medium == TOMB_ON_LAND      ? TOMB_LARA_HEIGHT.value
             : medium == TOMB_AT_SURFACE ? 0
                                         : TOMB_SWIMMER_HALF_HEIGHT.value;
    *below = medium == TOMB_ON_LAND ? 0 : TOMB_SWIMMER_HALF_HEIGHT.value;
}

static TombLength3 middle_at(const Tomb *tomb, TombLength3 at)
{
    return tomb_point_add(at,
                          (TombLength3){.y = tomb->her->medium == TOMB_ON_LAND ? TOMB_LARA_WAIST : (TombLength){0}});
}

static bool is_buried(const Tomb *tomb)
{
    const TombLength3 middle = middle_at(tomb, tomb->lara->position);
    const TombHeights heights = tomb_heights(tomb, tomb->lara->room, middle);
    return !tomb_is_open(&heights, middle);
}

// Moves the point up or down to where she fits, if she does anywhere in its column.
static bool fit(const Tomb *tomb, int32_t *room, TombLength3 *at)
{
    int32_t above, below;
    measure(tomb, &above, &below);
    const TombHeights heights = tomb_heights(tomb, *room, middle_at(tomb, *at));
    if (heights.floor.value == TOMB_WALL_Y || heights.floor.value - heights.ceiling.value < above + below) {
        return false;
    }
    at->y.value = tomb_within(at->y.value, heights.ceiling.value + above, heights.floor.value - below);
    *room = tomb_find_cell(tomb, heights.room, middle_at(tomb, *at)).room;
    return true;
}

// The nearest to `from` in the sector so many away, clear of its sides.
static TombLength inside(TombLength from, int32_t sectors, TombLength radius)
{
    const int64_t low = (from.value & ~1023) + (int64_t)sectors * TOMB_SECTOR.value;
    return (TombLength){tomb_within(from.value, low + radius.value + 1, low + TOMB_SECTOR.value - radius.value - 2)};
}

static void free_lara(Tomb *tomb, const int32_t *rooms, uint32_t room_count)
{
    TombItem *lara = tomb->lara;
    const TombLength3 from = lara->position;
    const TombLength radius = tomb->her->medium == TOMB_ON_LAND ? TOMB_LARA_RADIUS : TOMB_SWIM_RADIUS;
    const uint32_t side = 2 * SEARCH_SECTORS + 1;
    int32_t nearest = INT32_MAX;
    for (uint32_t i = 0; i < room_count * side * side; i++) {
        TombLength3 at = {inside(from.x, (int32_t)(i % side) - SEARCH_SECTORS, radius), from.y,
                          inside(from.z, (int32_t)(i / side % side) - SEARCH_SECTORS, radius)};
        int32_t room = rooms[i / side / side];
        if (fit(tomb, &room, &at) && tomb_distance(at, from).value < nearest) {
            nearest = tomb_distance(at, from).value;
            lara->position = tomb->her->old = at;
            lara->room = room;
        }
    }
    if (nearest == INT32_MAX) {
        tomb_lara_hurt(tomb, lara->health);
    }
    tomb_camera_cut(tomb);
}

void tomb_flip(Tomb *tomb)
{
    int32_t rooms[TOMB_NEARBY_ROOMS];
    const uint32_t room_count = tomb_nearby_rooms(tomb, tomb->lara->room, rooms);
    const bool was_buried = is_buried(tomb);
    TombSlot *slots = tern_list_items(tomb->world, &tomb->state->slots);
    const size_t count = tern_list_count(&tomb->state->slots);
    for (size_t i = 0; i < count; i++) {
        const TombSlot own = slots[i];
        if ((uint32_t)own.alternate < count) {
            slots[i].room = slots[own.alternate].room;
            slots[own.alternate] = (TombSlot){own.room, TOMB_NONE};
        }
    }
    tomb->state->flipped = !tomb->state->flipped;
    if (!was_buried && is_buried(tomb)) {
        free_lara(tomb, rooms, room_count);
    }
}
