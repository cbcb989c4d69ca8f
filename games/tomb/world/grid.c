#include "grid.h"

#include "../level/floor_data.h"
#include "points.h"

enum {
    ONCE = 0x100,
    NOT_SOLID = 1,
};

// Seconds, except that 1 is one tick.
static TombTicks time_of(uint16_t word)
{
    const int32_t value = word & 0xff;
    return value == 1 ? (TombTicks){1} : tern_unit_scale(TOMB_SECOND, value);
}

static TombActionType type_of(uint16_t word)
{
    return (TombActionType)(word >> 10 & 15);
}

bool tomb_next_action(const TombTrigger *trigger, const uint16_t **word, TombAction *action)
{
    if (*word >= trigger->end) {
        return false;
    }
    const uint16_t first = *(*word)++;
    *action = (TombAction){.type = type_of(first), .parameter = first & 0x3ff};
    if (action->type == TOMB_ACTION_CAMERA) {
        const uint16_t second = *(*word)++;
        action->time = time_of(second);
        action->once = second & ONCE;
        action->glide = second >> 9 & 31;
    }
    return true;
}

// Takes the words after the header, of which there is at least one.
static TombTrigger read_trigger(uint16_t header, const uint16_t *word, const uint16_t *end)
{
    const uint16_t setup = *word++;
    TombTrigger trigger = {.type = (TombTriggerType)(header >> 8 & 63),
                           .timer = time_of(setup),
                           .subject = TOMB_NONE,
                           .mask = setup >> 9 & TOMB_ALL_BITS,
                           .once = setup & ONCE};
    bool last = false;
    if (trigger.type >= TOMB_TRIGGER_SWITCH && trigger.type <= TOMB_TRIGGER_PICKUP && word < end) {
        trigger.subject = *word & 0x3ff;
        last = *word++ & TOMB_LAST_BIT;
    }
    trigger.actions = word;
    while (!last && word < end) {
        const ptrdiff_t length = type_of(*word) == TOMB_ACTION_CAMERA ? 2 : 1;
        if (end - word < length) {
            break;
        }
        word += length;
        last = word[-1] & TOMB_LAST_BIT;
    }
    trigger.end = word;
    return trigger;
}

static TombTilt tilt_of(uint16_t word)
{
    return (TombTilt){(int8_t)(word & 0xff), (int8_t)(word >> 8)};
}

static const TombRecords *read_records(TombLevelData *data, uint32_t index)
{
    TombRecords *records = TERN_ARENA_NEW(&data->arena, TombRecords, 1);
    records->doorway = TOMB_NONE;
    if (index == 0 || index >= data->floor_data.count) {
        return records;
    }
    const uint16_t *word = data->floor_data.items + index, *end = data->floor_data.items + data->floor_data.count;
    TombTrigger trigger = {0};
    for (uint16_t header = 0; !(header & TOMB_LAST_BIT) && word < end;) {
        header = *word++;
        const int function = header & 31;
        if (function == TOMB_RECORD_DEATH) {
            records->deadly = true;
        } else if (function < TOMB_RECORD_DOORWAY || function > TOMB_RECORD_DEATH || word == end) {
            break;
        } else if (function == TOMB_RECORD_DOORWAY) {
            records->doorway = *word < data->rooms.count ? *word : TOMB_NONE;
            word++;
        } else if (function == TOMB_RECORD_TRIGGER) {
            trigger = read_trigger(header, word, end);
            word = trigger.end;
        } else {
            *(function == TOMB_RECORD_FLOOR_SLOPE ? &records->floor_tilt : &records->ceiling_tilt) = tilt_of(*word++);
        }
    }
    records->trigger = trigger.end ? tern_arena_copy(&data->arena, &trigger, sizeof trigger) : NULL;
    return records;
}

static uint16_t secrets_of(const TombTrigger *trigger)
{
    uint16_t secrets = 0;
    TombAction action;
    for (const uint16_t *word = trigger->actions; tomb_next_action(trigger, &word, &action);) {
        if (action.type == TOMB_ACTION_SECRET && action.parameter < 16) {
            secrets |= (uint16_t)(1u << action.parameter);
        }
    }
    return secrets;
}

// Only an exact quarter turn turns the box.
static TombExtent place_box(TombBounds box, const TombRoomStatic *placed)
{
    TombLength3 min = tomb_point(box.min.x, box.min.y, box.min.z), max = tomb_point(box.max.x, box.max.y, box.max.z);
    for (int turns = placed->yaw & 16383 ? 0 : (uint16_t)placed->yaw >> 14; turns > 0; turns--) {
        const TombLength3 low = min, high = max;
        min = tomb_point(low.z.value, low.y.value, -high.x.value);
        max = tomb_point(high.z.value, high.y.value, -low.x.value);
    }
    const TombLength3 at = tomb_point_of(placed->position);
    return (TombExtent){tomb_point_add(at, min), tomb_point_add(at, max)};
}

static void place_statics(TombLevelData *data, const TernMap *types, const TombRoom *room, TombGridRoom *decoded)
{
    decoded->statics.items = TERN_ARENA_NEW(&data->arena, TombExtent, room->statics.count);
    for (uint32_t i = 0; i < room->statics.count; i++) {
        const TombRoomStatic *placed = &room->statics.items[i];
        uint64_t type;
        if (tern_map_get(types, placed->id, &type) && !(data->static_types.items[type].flags & NOT_SOLID)) {
            decoded->statics.items[decoded->statics.count++] = place_box(data->static_types.items[type].solid, placed);
        }
    }
}

const TombGrid *tomb_grid_decode(TombLevelData *data)
{
    TombGrid *grid = TERN_ARENA_NEW(&data->arena, TombGrid, 1);
    uint32_t highest = 0;
    for (uint32_t r = 0; r < data->rooms.count; r++) {
        for (uint32_t s = 0; s < data->rooms.items[r].sectors.count; s++) {
            highest = TERN_MAX(highest, data->rooms.items[r].sectors.items[s].floor_data);
        }
    }
    grid->records = TERN_ARENA_NEW(&data->arena, const TombRecords *, highest + 1);
    grid->rooms = TERN_ARENA_NEW(&data->arena, TombGridRoom, data->rooms.count);
    TernMap types = {0};
    for (uint32_t i = data->static_types.count; i-- > 0;) {
        tern_map_set(&types, data->static_types.items[i].id, i);
    }
    for (uint32_t r = 0; r < data->rooms.count; r++) {
        const TombRoom *room = &data->rooms.items[r];
        place_statics(data, &types, room, &grid->rooms[r]);
        for (uint32_t s = 0; s < room->sectors.count; s++) {
            const uint16_t index = room->sectors.items[s].floor_data;
            if (!grid->records[index]) {
                const TombRecords *records = grid->records[index] = read_records(data, index);
                grid->secrets |= records->trigger ? secrets_of(records->trigger) : 0;
            }
        }
    }
    tern_map_free(&types);
    return grid;
}
