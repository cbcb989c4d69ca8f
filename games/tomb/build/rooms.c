// The rooms as they are planned, and how they meet.
#include "draft.h"

#include <string.h>

enum {
    LONGEST_SIDE = 29 ///< With its ring, the most that a vertex's 16 bits can span.
};

static DraftRoom *room_of(const TombBuilder *builder, int room)
{
    TERN_ASSERT((uint32_t)room < builder->rooms.count, "there is no room %d", room);
    return &builder->rooms.items[room];
}

DraftPlot *tomb_draft_plot(DraftPlace place)
{
    const TombRoomDesc *desc = &place.room->desc;
    const int x = place.x - desc->x, z = place.z - desc->z;
    return x >= 0 && z >= 0 && x < desc->width && z < desc->depth ? &place.room->plots[x * desc->depth + z] : NULL;
}

const TombSquare *tomb_draft_open(DraftPlace place)
{
    const DraftPlot *plot = tomb_draft_plot(place);
    return plot && !plot->square.wall ? &plot->square : NULL;
}

TombSquare *tomb_build_square(TombBuilder *builder, int room, int x, int z)
{
    DraftPlot *plot = tomb_draft_plot((DraftPlace){room_of(builder, room), x, z});
    TERN_ASSERT(plot, "room %d has no square %d, %d", room, x, z);
    return &plot->square;
}

static TombSquare square_for(const TombRoomDesc *desc, char symbol)
{
    for (const TombLegend *entry = desc->legend; entry && entry->symbol; entry++) {
        if (entry->symbol == symbol) {
            return entry->square;
        }
    }
    if (symbol >= '0' && symbol <= '9') {
        return (TombSquare){.floor = symbol - '0'};
    }
    TERN_ASSERT(symbol == '.' || symbol == '#' || symbol == ' ', "the legend lacks '%c'", symbol);
    return (TombSquare){.wall = symbol != '.'};
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static void lay_out(DraftRoom *room)
{
    const TombRoomDesc *desc = &room->desc;
    const char *line = desc->map;
    for (int z = desc->depth - 1; z >= 0; z--) {
        const int length = line ? (int)strcspn(line, "\n") : 0;
        for (int x = 0; x < desc->width; x++) {
            TombSquare square = line ? square_for(desc, x < length ? line[x] : '#') : (TombSquare){0};
            square.floor += desc->floor;
            square.ceiling += desc->ceiling;
            room->plots[x * desc->depth + z] = (DraftPlot){.square = square, .box = TOMB_NO_BOX};
        }
        line = line ? next_line(line) : NULL;
    }
}

static DraftRoom *add_room(TombBuilder *builder, TombRoomDesc desc)
{
    const int number = (int)builder->rooms.count;
    const DraftRoom room = {.desc = desc,
                            .number = number,
                            .slot = number,
                            .alternate = -1,
                            .plots = TERN_ARENA_NEW(&builder->scratch, DraftPlot, desc.width * desc.depth)};
    const TombRoom stored = {
        .x = (desc.x - 1) * DRAFT_SECTOR,
        .z = (desc.z - 1) * DRAFT_SECTOR,
        .columns_x = (uint16_t)(desc.width + 2),
        .columns_z = (uint16_t)(desc.depth + 2),
        .ambient = tomb_draft_shade(1 - desc.darkness),
        .alternate = -1,
        .flags = desc.water,
    };
    DRAFT_PUSH(&builder->scratch, builder->rooms, room);
    DRAFT_PUSH(&builder->level->arena, builder->level->rooms, stored);
    return &builder->rooms.items[number];
}

int tomb_build_room(TombBuilder *builder, const TombRoomDesc *desc)
{
    TombRoomDesc full = *desc;
    if (full.map) {
        full.width = full.depth = 0;
        for (const char *line = full.map; *line; line = next_line(line)) {
            full.width = TERN_MAX(full.width, (int)strcspn(line, "\n"));
            full.depth++;
        }
    }
    TERN_ASSERT(full.width > 0 && full.depth > 0 && full.width <= LONGEST_SIDE && full.depth <= LONGEST_SIDE,
                "a room cannot be %d by %d squares", full.width, full.depth);
    // A ceiling of 0 is meant as such over a floor below it.
    full.ceiling = full.ceiling == 0 && full.floor >= 0 ? full.floor + 16 : full.ceiling;
    full.detail = tomb_draft_default(full.detail, 1);
    DraftRoom *room = add_room(builder, full);
    lay_out(room);
    return room->number;
}

int tomb_build_alternate(TombBuilder *builder, int room, bool water)
{
    TombLevelData *level = builder->level;
    const DraftRoom base = *room_of(builder, room);
    TERN_ASSERT(base.alternate < 0 && base.slot == room, "room %d is one of a pair already", room);
    TombRoomDesc desc = base.desc;
    desc.water = water;
    DraftRoom *copy = add_room(builder, desc);
    copy->slot = room;
    memcpy(copy->plots, base.plots, (size_t)(desc.width * desc.depth) * sizeof *base.plots);
    DRAFT_EXTEND(&builder->scratch, copy->lights, base.lights.items, base.lights.count);
    DRAFT_EXTEND(&builder->scratch, copy->sprites, base.sprites.items, base.sprites.count);
    TombRoom *from = &level->rooms.items[room], *to = &level->rooms.items[copy->number];
    DRAFT_EXTEND(&level->arena, to->lights, from->lights.items, from->lights.count);
    DRAFT_EXTEND(&level->arena, to->statics, from->statics.items, from->statics.count);
    from->alternate = (int16_t)copy->number;
    room_of(builder, room)->alternate = copy->number;
    return copy->number;
}

/// How far a slope lies below its highest point.
static float drop(int tilt, float across)
{
    return tilt > 0 ? (float)tilt * (1 - across) : (float)-tilt * across;
}

float tomb_draft_floor(const TombSquare *square, float x, float z)
{
    return (float)square->floor - drop(square->tilt_x, x) - drop(square->tilt_z, z);
}

float tomb_draft_ceiling(const TombSquare *square, float x, float z)
{
    return (float)square->ceiling + drop(-square->ceiling_tilt_x, x) + drop(-square->ceiling_tilt_z, z);
}

TombVec32 tomb_sector_point(int x, int z, int height)
{
    return (TombVec32){x * DRAFT_SECTOR + DRAFT_SECTOR / 2, -height * DRAFT_CLICK, z * DRAFT_SECTOR + DRAFT_SECTOR / 2};
}

TombVec32 tomb_floor_point(const TombBuilder *builder, int room, int x, int z)
{
    const TombSquare *square = tomb_draft_open((DraftPlace){room_of(builder, room), x, z});
    TERN_ASSERT(square, "room %d has no floor at %d, %d", room, x, z);
    TombVec32 point = tomb_sector_point(x, z, 0);
    point.y = (int32_t)(-tomb_draft_floor(square, 0.5f, 0.5f) * DRAFT_CLICK);
    return point;
}

void tomb_build_light(TombBuilder *builder, int room, TombVec32 position, float strength, int reach)
{
    DraftRoom *lit = room_of(builder, room);
    const TombLight light = {position, (int16_t)tern_clamp(strength * DRAFT_PLAIN_SHADE, 0, 8191), reach / 2};
    DRAFT_PUSH(&builder->scratch, lit->lights, (DraftLight){tomb_draft_vector(position), strength, (float)reach});
    DRAFT_PUSH(&builder->level->arena, builder->level->rooms.items[room].lights, light);
}

void tomb_build_static(TombBuilder *builder, int room, int id, TombVec32 position, int yaw)
{
    TombRoom *stored = &builder->level->rooms.items[room_of(builder, room)->number];
    DRAFT_PUSH(&builder->level->arena, stored->statics, (TombRoomStatic){position, (int16_t)yaw, 0, (uint16_t)id});
}

void tomb_build_room_sprite(TombBuilder *builder, int room, int sprite, TombVec32 position, bool glows)
{
    DraftRoom *holder = room_of(builder, room);
    DRAFT_PUSH(&builder->scratch, holder->sprites, (DraftSprite){position, sprite, glows});
}

void tomb_build_trigger(TombBuilder *builder, int room, const TombTriggerDesc *desc)
{
    DRAFT_PUSH(&builder->scratch, builder->triggers, *desc);
    for (int x = desc->x; x < desc->x + tomb_draft_default(desc->width, 1); x++) {
        for (int z = desc->z; z < desc->z + tomb_draft_default(desc->depth, 1); z++) {
            DraftPlot *plot = tomb_draft_plot((DraftPlace){room_of(builder, room), x, z});
            TERN_ASSERT(plot, "room %d has no square %d, %d for a trigger", room, x, z);
            plot->trigger = (int)builder->triggers.count;
        }
    }
}

DraftRoom *tomb_draft_beside(const TombBuilder *builder, const DraftRoom *room, uint32_t slot)
{
    DraftRoom *other = &builder->rooms.items[slot];
    if (other->slot != other->number || other->desc.layer != room->desc.layer) {
        return NULL;
    }
    return room->slot != room->number && other->alternate >= 0 ? &builder->rooms.items[other->alternate] : other;
}

void tomb_draft_find_neighbours(TombBuilder *builder)
{
    for (uint32_t i = 0; i < builder->rooms.count; i++) {
        DraftRoom *room = &builder->rooms.items[i];
        for (uint32_t slot = 0; slot < builder->rooms.count; slot++) {
            DraftRoom *other = tomb_draft_beside(builder, room, slot);
            const TombRoomDesc *a = &room->desc, *b = &builder->rooms.items[slot].desc;
            if (other && other != room && a->x <= b->x + b->width && b->x <= a->x + a->width &&
                a->z <= b->z + b->depth && b->z <= a->z + a->depth) {
                DRAFT_PUSH(&builder->scratch, room->near, other);
            }
        }
    }
}

DraftPlace tomb_draft_through(DraftPlace place, bool up)
{
    const TombSquare *own = tomb_draft_open(place);
    for (uint32_t i = 0; own && i < place.room->near.count; i++) {
        const DraftPlace beyond = {place.room->near.items[i], place.x, place.z};
        const TombSquare *other = tomb_draft_open(beyond), *upper = up ? other : own, *lower = up ? own : other;
        if (other && upper->floor == lower->ceiling && upper->ceiling > lower->floor &&
            !(upper->tilt_x | upper->tilt_z | lower->ceiling_tilt_x | lower->ceiling_tilt_z)) {
            return beyond;
        }
    }
    return (DraftPlace){0};
}

DraftPlace tomb_draft_bottom(DraftPlace place)
{
    for (DraftPlace below = place; below.room; below = tomb_draft_through(place, false)) {
        place = below;
    }
    return place;
}

bool tomb_draft_gap(const TombSquare *here, const TombSquare *there, int step_x, int step_z)
{
    const float x = 0.5f + 0.5f * (float)step_x, z = 0.5f + 0.5f * (float)step_z;
    return tern_max(tomb_draft_floor(here, x, z), tomb_draft_floor(there, 1 - x, 1 - z)) <
           tern_min(tomb_draft_ceiling(here, x, z), tomb_draft_ceiling(there, 1 - x, 1 - z));
}

bool tomb_draft_joined(DraftPlace from, DraftPlace to)
{
    const TombSquare *here = tomb_draft_open(from), *there = tomb_draft_open(to);
    // A sector is a doorway or a floor, never both.
    if (!here || !there || tomb_draft_open((DraftPlace){from.room, to.x, to.z}) ||
        tomb_draft_open((DraftPlace){to.room, from.x, from.z})) {
        return false;
    }
    return tomb_draft_gap(here, there, to.x - from.x, to.z - from.z);
}
