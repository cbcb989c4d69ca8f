#include "floor.h"

#include "../things/kind.h"
#include "grid.h"
#include "points.h"

enum {
    MOST_DOORWAYS = 16, // A bad level can lead from room to room for ever.
    MOST_STOREYS = 256,
};

static int32_t room_or_none(const Tomb *tomb, uint8_t room)
{
    return room != TOMB_NO_ROOM && room < tomb->data->rooms.count ? room : TOMB_NONE;
}

static void apply_patches(const Tomb *tomb, TombCell *cell, int32_t x, int32_t z)
{
    const TombPatch *patches = tern_list_items(tomb->world, &tomb->state->patches);
    const TombLength wall = {TOMB_WALL_Y};
    for (size_t i = 0; i < tern_list_count(&tomb->state->patches); i++) {
        const TombPatch *patch = &patches[i];
        if (patch->x != x || patch->z != z || patch->room != cell->room) {
            continue;
        }
        if (patch->wall) {
            *cell = (TombCell){cell->room, TOMB_NONE, TOMB_NONE, TOMB_NONE, TOMB_NONE, .floor = wall, .ceiling = wall};
            return;
        }
        cell->floor.value = tomb_within((int64_t)cell->floor.value - patch->rise.value, TOMB_WALL_Y, -TOMB_WALL_Y);
        if (cell->above == TOMB_NONE && cell->floor.value <= cell->ceiling.value) {
            cell->floor = cell->ceiling = wall;
        }
    }
}

static TombCell read_cell(const Tomb *tomb, int32_t slot, TombLength3 at, bool patched)
{
    slot = (uint32_t)slot < tomb->data->rooms.count ? slot : 0;
    const TombRoom *room = tomb_room(tomb, slot);
    const int32_t last_x = room->columns_x - 1, last_z = room->columns_z - 1;
    TombCell cell = {
        slot, TOMB_NONE, TOMB_NONE, TOMB_NONE, TOMB_NONE, .floor = {TOMB_WALL_Y}, .ceiling = {TOMB_WALL_Y}};
    if (last_x < 0 || last_z < 0) {
        return cell;
    }
    const int32_t z = tomb_within(((int64_t)at.z.value - room->z) >> 10, 0, last_z);
    const int32_t corner = (z == 0 || z == last_z) && last_x >= 2;
    const int32_t x = tomb_within(((int64_t)at.x.value - room->x) >> 10, corner, last_x - corner);
    const TombSector *sector = &room->sectors.items[(size_t)x * room->columns_z + (size_t)z];
    const TombRecords *records = tomb->level->grid->records[sector->floor_data];
    cell.below = room_or_none(tomb, sector->below);
    cell.above = room_or_none(tomb, sector->above);
    cell.doorway = records->doorway;
    cell.box = sector->box < tomb->data->boxes.count && sector->box != TOMB_NO_BOX ? sector->box : TOMB_NONE;
    cell.floor = tern_unit_scale(TOMB_CLICK, sector->floor);
    cell.ceiling = tern_unit_scale(TOMB_CLICK, sector->ceiling);
    cell.floor_tilt = records->floor_tilt;
    cell.ceiling_tilt = records->ceiling_tilt;
    cell.deadly = records->deadly;
    cell.trigger = records->trigger;
    if (patched && tern_list_count(&tomb->state->patches) > 0) {
        apply_patches(tomb, &cell, (room->x >> 10) + x, (room->z >> 10) + z);
    }
    return cell;
}

TombCell tomb_cell(const Tomb *tomb, int32_t room, TombLength3 at)
{
    return read_cell(tomb, room, at, true);
}

TombCell tomb_bare_cell(const Tomb *tomb, int32_t room, TombLength3 at)
{
    return read_cell(tomb, room, at, false);
}

static TombCell follow_doorways(const Tomb *tomb, int32_t room, TombLength3 at)
{
    TombCell cell = tomb_cell(tomb, room, at);
    for (int i = 0; i < MOST_DOORWAYS && cell.doorway != TOMB_NONE; i++) {
        cell = tomb_cell(tomb, cell.doorway, at);
    }
    if (cell.doorway != TOMB_NONE) {
        cell.floor = cell.ceiling = (TombLength){TOMB_WALL_Y};
        cell.below = cell.above = TOMB_NONE;
    }
    return cell;
}

static TombCell descend(const Tomb *tomb, TombCell cell, TombLength3 at, int32_t to_y)
{
    for (int i = 0; i < MOST_STOREYS && cell.below != TOMB_NONE && to_y >= cell.floor.value; i++) {
        cell = tomb_cell(tomb, cell.below, at);
    }
    return cell;
}

static TombCell ascend(const Tomb *tomb, TombCell cell, TombLength3 at, int32_t to_y)
{
    for (int i = 0; i < MOST_STOREYS && cell.above != TOMB_NONE && to_y < cell.ceiling.value; i++) {
        cell = tomb_cell(tomb, cell.above, at);
    }
    return cell;
}

TombCell tomb_find_cell(const Tomb *tomb, int32_t room, TombLength3 at)
{
    const TombCell cell = follow_doorways(tomb, room, at);
    return at.y.value >= cell.floor.value ? descend(tomb, cell, at, at.y.value) : ascend(tomb, cell, at, at.y.value);
}

TombCell tomb_bottom_cell(const Tomb *tomb, int32_t room, TombLength3 at)
{
    return descend(tomb, follow_doorways(tomb, room, at), at, INT32_MAX);
}

static int32_t floor_drop(int32_t tilt, int32_t part)
{
    return tilt < 0 ? -(tilt * part >> 2) : tilt * (1023 - part) >> 2;
}

static TombLength floor_at(const TombCell *cell, TombLength3 at)
{
    const int32_t drop =
        floor_drop(cell->floor_tilt.x, at.x.value & 1023) + floor_drop(cell->floor_tilt.z, at.z.value & 1023);
    return (TombLength){cell->floor.value + drop};
}

// A ceiling is a floor upside down, and mirrored in x.
static TombLength ceiling_at(const TombCell *cell, TombLength3 at)
{
    const int32_t rise = floor_drop(cell->ceiling_tilt.x, 1023 - (at.x.value & 1023)) +
                         floor_drop(cell->ceiling_tilt.z, at.z.value & 1023);
    return (TombLength){cell->ceiling.value - rise};
}

static TombSlope slope_of(TombTilt tilt)
{
    const int most = TERN_MAX(TERN_MAX(tilt.x, -tilt.x), TERN_MAX(tilt.z, -tilt.z));
    return most > 2 ? TOMB_STEEP : most > 0 ? TOMB_GENTLE : TOMB_FLAT;
}

static void apply_decks(const Tomb *tomb, const TombTrigger *trigger, TombLength3 at, TombHeights *heights)
{
    TombAction action;
    for (const uint16_t *word = trigger->actions; tomb_next_action(trigger, &word, &action);) {
        const TombItem *item = action.type == TOMB_ACTION_ITEM ? tomb_item(tomb, action.parameter) : NULL;
        const TombKind *kind = item && !item->gone ? tomb_kind_of(item->type) : NULL;
        TombLength deck;
        if (!kind || !kind->deck || !kind->deck(item, at, &deck) || deck.value >= heights->floor.value) {
            continue;
        }
        if (at.y.value <= deck.value) {
            heights->floor = deck;
            heights->tilt = (TombTilt){0, 0};
            heights->deadly = false;
        } else {
            heights->ceiling.value = TERN_MAX(heights->ceiling.value, deck.value + TOMB_DECK_THICKNESS.value);
        }
    }
}

TombHeights tomb_heights(const Tomb *tomb, int32_t room, TombLength3 at)
{
    const TombCell cell = tomb_find_cell(tomb, room, at);
    const TombCell bottom = descend(tomb, cell, at, INT32_MAX), top = ascend(tomb, cell, at, INT32_MIN);
    TombHeights heights = {cell.room, bottom.floor, bottom.floor, bottom.floor, top.ceiling, .slope = TOMB_FLAT};
    if (bottom.floor.value == TOMB_WALL_Y) {
        return heights;
    }
    heights.floor = floor_at(&bottom, at);
    heights.ceiling = ceiling_at(&top, at);
    heights.tilt = bottom.floor_tilt;
    heights.deadly = bottom.deadly;
    if (bottom.trigger) {
        apply_decks(tomb, bottom.trigger, at, &heights);
    }
    heights.slope = slope_of(heights.tilt);
    return heights;
}

bool tomb_water_surface(const Tomb *tomb, int32_t room, TombLength3 at, TombLength *surface)
{
    TombCell cell = follow_doorways(tomb, room, at);
    const bool wet = tomb_is_water(tomb, cell.room);
    for (int i = 0; i < MOST_STOREYS; i++) {
        const int32_t next = wet ? cell.above : cell.below;
        if (!wet && next == TOMB_NONE) {
            break;
        }
        if (next == TOMB_NONE || tomb_is_water(tomb, next) != wet) {
            *surface = wet ? cell.ceiling : cell.floor;
            return true;
        }
        cell = tomb_cell(tomb, next, at);
    }
    return false;
}

const TombExtent *tomb_static_boxes(const Tomb *tomb, int32_t room, uint32_t *count)
{
    const TombGridRoom *decoded = &tomb->level->grid->rooms[tomb_room_index(tomb, room)];
    *count = decoded->statics.count;
    return decoded->statics.items;
}

uint32_t tomb_nearby_rooms(const Tomb *tomb, int32_t room, int32_t rooms[TOMB_NEARBY_ROOMS])
{
    const TombRoom *own = tomb_room(tomb, room);
    uint32_t count = 1;
    rooms[0] = room;
    for (uint32_t i = 0; i < own->portals.count && count < TOMB_NEARBY_ROOMS; i++) {
        rooms[count] = own->portals.items[i].room;
        uint32_t first = 0;
        while (rooms[first] != rooms[count]) {
            first++;
        }
        count += first == count;
    }
    return count;
}
