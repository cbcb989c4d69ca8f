// A room's grid and floor data.
#include "draft.h"

#include "../level/floor_data.h"

typedef struct Records {
    uint16_t words[32];
    size_t count, last_header;
} Records;

static void put(Records *records, int word)
{
    records->words[records->count++] = (uint16_t)word;
}

static void begin(Records *records, int header)
{
    records->last_header = records->count;
    put(records, header);
}

static void put_slope(Records *records, int function, int x, int z)
{
    if (x || z) {
        begin(records, function);
        put(records, (uint8_t)x | (uint8_t)z << 8);
    }
}

static void put_trigger(Records *records, const TombTriggerDesc *trigger)
{
    begin(records, TOMB_RECORD_TRIGGER | (int)trigger->when << 8);
    put(records, (uint8_t)trigger->timer | trigger->once << 8 | tomb_draft_default(trigger->mask, 31) << 9);
    if (trigger->when >= TOMB_WHEN_SWITCH && trigger->when <= TOMB_WHEN_PICKUP) {
        put(records, trigger->entity);
    } else {
        TERN_ASSERT(trigger->actions[0].what, "the trigger at %d, %d needs an action", trigger->x, trigger->z);
    }
    for (size_t i = 0; i < TERN_COUNT(trigger->actions) && trigger->actions[i].what; i++) {
        const TombActionDesc *action = &trigger->actions[i];
        TERN_ASSERT(action->parameter >= 0 && action->parameter < 1024, "an action's parameter has 10 bits");
        put(records, action->parameter | ((int)action->what - 1) << 10);
        if (action->what == TOMB_DO_CAMERA) {
            put(records, (uint8_t)action->seconds | action->once << 8 | (action->glide & 31) << 9);
        }
    }
    records->words[records->count - 1] |= TOMB_LAST_BIT;
}

static uint16_t store(TombLevelData *level, Records *records)
{
    const uint32_t index = records->count ? level->floor_data.count : 0;
    TERN_ASSERT(index <= UINT16_MAX, "too much floor data for the format");
    records->words[records->last_header] |= TOMB_LAST_BIT;
    DRAFT_EXTEND(&level->arena, level->floor_data, records->words, records->count);
    return (uint16_t)index;
}

static uint8_t link_to(DraftPlace place)
{
    TERN_ASSERT(!place.room || place.room->slot < TOMB_NO_ROOM,
                "only the first 255 rooms can be above or below others");
    return place.room ? (uint8_t)place.room->slot : TOMB_NO_ROOM;
}

static int column_trigger(DraftPlace bottom)
{
    for (DraftPlace place = bottom; place.room; place = tomb_draft_through(place, true)) {
        if (tomb_draft_plot(place)->trigger) {
            return tomb_draft_plot(place)->trigger;
        }
    }
    return 0;
}

static TombSector open_sector(TombBuilder *builder, DraftPlace place)
{
    const TombSquare *square = tomb_draft_open(place);
    TERN_ASSERT(square->floor <= square->ceiling && square->floor > -127 && square->ceiling < 127,
                "room %d cannot have the floor %d and the ceiling %d at %d, %d", place.room->number, square->floor,
                square->ceiling, place.x, place.z);
    const DraftPlace below = tomb_draft_through(place, false);
    Records records = {0};
    put_slope(&records, TOMB_RECORD_FLOOR_SLOPE, square->tilt_x, square->tilt_z);
    put_slope(&records, TOMB_RECORD_CEILING_SLOPE, square->ceiling_tilt_x, -square->ceiling_tilt_z);
    if (square->deadly) {
        begin(&records, TOMB_RECORD_DEATH);
    }
    const int trigger = below.room ? 0 : column_trigger(place);
    if (trigger) {
        put_trigger(&records, &builder->triggers.items[trigger - 1]);
    }
    return (TombSector){
        .floor_data = store(builder->level, &records),
        .box = tomb_draft_plot(tomb_draft_bottom(place))->box,
        .below = link_to(below),
        .above = link_to(tomb_draft_through(place, true)),
        .floor = (int8_t)-square->floor,
        .ceiling = (int8_t)-square->ceiling,
    };
}

static TombSector wall_or_doorway(TombBuilder *builder, DraftPlace place)
{
    static const int STEPS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    TombSector sector = {0, TOMB_NO_BOX, TOMB_NO_ROOM, TOMB_NO_ROOM, TOMB_WALL_CLICKS, TOMB_WALL_CLICKS};
    for (uint32_t i = 0; i < 4 * place.room->near.count; i++) {
        const DraftPlace from = {place.room, place.x + STEPS[i % 4][0], place.z + STEPS[i % 4][1]};
        const DraftPlace to = {place.room->near.items[i / 4], place.x, place.z};
        if (tomb_draft_joined(from, to)) {
            Records records = {0};
            begin(&records, TOMB_RECORD_DOORWAY);
            put(&records, to.room->slot);
            sector.floor_data = store(builder->level, &records);
            sector.box = tomb_draft_plot(tomb_draft_bottom(to))->box;
            sector.floor = (int8_t)-tomb_draft_open(to)->floor;
            sector.ceiling = (int8_t)-tomb_draft_open(to)->ceiling;
            break;
        }
    }
    return sector;
}

void tomb_draft_sectors(TombBuilder *builder, const DraftRoom *room)
{
    TombRoom *stored = &builder->level->rooms.items[room->number];
    for (int x = 0; x < stored->columns_x; x++) {
        for (int z = 0; z < stored->columns_z; z++) {
            const DraftPlace place = {room, room->desc.x - 1 + x, room->desc.z - 1 + z};
            const TombSector sector =
                tomb_draft_open(place) ? open_sector(builder, place) : wall_or_doorway(builder, place);
            DRAFT_PUSH(&builder->level->arena, stored->sectors, sector);
        }
    }
}
