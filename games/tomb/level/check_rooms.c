// Checks of the rooms, but for their floor data.
#include "inspection.h"

enum {
    SECTOR = 1024,
    LEAST_COLUMNS = 3,
};

typedef struct Holder {
    uint32_t index;
    const TombRoom *room;
    const TernMap *static_ids;
} Holder;

bool tomb_room_covers(const TombRoom *room, int32_t x, int32_t z)
{
    return x >= room->x && z >= room->z && (x - room->x) / SECTOR < room->columns_x &&
           (z - room->z) / SECTOR < room->columns_z;
}

static void inspect_grid(Inspection *inspection, uint32_t index, TombRoom *room)
{
    const int32_t x = room->x, z = room->z;
    tomb_hold_near(&room->x);
    tomb_hold_near(&room->z);
    room->x &= -SECTOR;
    room->z &= -SECTOR;
    if (room->x != x || room->z != z) {
        tomb_inspection_warn(inspection, "room %u: its corner %d, %d is off the world's grid; moved to %d, %d", index,
                             x, z, room->x, room->z);
    }
    if (tomb_hold_near(&room->top) + tomb_hold_near(&room->bottom) < 2) {
        tomb_inspection_warn(inspection, "room %u: its top or bottom is too far from the origin; moved in", index);
    }
    if (room->columns_x < LEAST_COLUMNS || room->columns_z < LEAST_COLUMNS) {
        tomb_inspection_warn(inspection, "room %u: its grid of %d by %d sectors has no inside; it is solid", index,
                             room->columns_x, room->columns_z);
        room->columns_x = room->columns_z = LEAST_COLUMNS;
        room->sectors.count = 0;
        TOMB_LENGTHEN(inspection->level, room->sectors, LEAST_COLUMNS * LEAST_COLUMNS);
        for (uint32_t i = 0; i < room->sectors.count; i++) {
            room->sectors.items[i] =
                (TombSector){0, TOMB_NO_BOX, TOMB_NO_ROOM, TOMB_NO_ROOM, TOMB_WALL_CLICKS, TOMB_WALL_CLICKS};
        }
    }
}

static void inspect_link(Inspection *inspection, uint32_t index, int x, int z, const char *side, uint8_t *link)
{
    const TombLevelData *level = inspection->level;
    const TombRoom *room = &level->rooms.items[index];
    if (*link == TOMB_NO_ROOM) {
        return;
    }
    const char *fault = *link >= level->rooms.count ? "does not exist"
                        : *link == index            ? "is its own"
                        : !tomb_room_covers(&level->rooms.items[*link], room->x + x * SECTOR, room->z + z * SECTOR)
                            ? "lies elsewhere"
                            : NULL;
    if (fault) {
        tomb_inspection_warn(inspection, "room %u, sector %d, %d: the room %s it, %d, %s; closed", index, x, z, side,
                             *link, fault);
        *link = TOMB_NO_ROOM;
    }
}

static void inspect_sectors(Inspection *inspection, uint32_t index, TombRoom *room)
{
    for (uint32_t i = 0; i < room->sectors.count; i++) {
        TombSector *sector = &room->sectors.items[i];
        const int x = (int)(i / room->columns_z), z = (int)(i % room->columns_z);
        inspect_link(inspection, index, x, z, "below", &sector->below);
        inspect_link(inspection, index, x, z, "above", &sector->above);
        if (sector->box != TOMB_NO_BOX && sector->box >= inspection->level->boxes.count) {
            tomb_inspection_warn(inspection, "room %u, sector %d, %d: there is no box %d; it has none", index, x, z,
                                 sector->box);
            sector->box = TOMB_NO_BOX;
        }
    }
}

static bool keep_sprite(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    const Holder *holder = context;
    const TombRoomSprite *sprite = item;
    if (sprite->vertex >= holder->room->vertices.count) {
        return tomb_inspection_warn(inspection, "room %u, sprite %u: there is no vertex %d; dropped", holder->index,
                                    index, sprite->vertex);
    }
    return sprite->sprite < inspection->level->sprites.count ||
           tomb_inspection_warn(inspection, "room %u, sprite %u: there is no sprite texture %d; dropped", holder->index,
                                index, sprite->sprite);
}

static bool keep_portal(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    const Holder *holder = context;
    const TombPortal *portal = item;
    return portal->room < inspection->level->rooms.count ||
           tomb_inspection_warn(inspection, "room %u, portal %u: there is no room %d; dropped", holder->index, index,
                                portal->room);
}

static bool keep_light(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    const Holder *holder = context;
    TombLight *light = item;
    return (tomb_hold_point_near(&light->position) && tomb_hold_near(&light->falloff)) ||
           tomb_inspection_warn(inspection, "room %u, light %u: it lies or reaches too far; dropped", holder->index,
                                index);
}

static bool keep_static(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    const Holder *holder = context;
    TombRoomStatic *placed = item;
    if (!tern_map_get(holder->static_ids, placed->id, NULL)) {
        return tomb_inspection_warn(inspection, "room %u, static mesh %u: no type has the id %d; dropped",
                                    holder->index, index, placed->id);
    }
    return tomb_hold_point_near(&placed->position) ||
           tomb_inspection_warn(inspection, "room %u, static mesh %u: it is too far from the origin; dropped",
                                holder->index, index);
}

void tomb_inspect_rooms(Inspection *inspection)
{
    TombLevelData *level = inspection->level;
    TernMap static_ids = {0};
    for (uint32_t i = 0; i < level->static_types.count; i++) {
        tern_map_set(&static_ids, level->static_types.items[i].id, i);
    }
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        inspect_grid(inspection, i, &level->rooms.items[i]);
    }
    for (uint32_t i = 0; i < level->rooms.count; i++) {
        TombRoom *room = &level->rooms.items[i];
        const Holder holder = {i, room, &static_ids};
        tomb_inspect_faces(inspection, "room", i, &room->quads, 4, room->vertices.count, false);
        tomb_inspect_faces(inspection, "room", i, &room->triangles, 3, room->vertices.count, false);
        TOMB_SIFT(inspection, room->sprites, keep_sprite, &holder);
        TOMB_SIFT(inspection, room->portals, keep_portal, &holder);
        TOMB_SIFT(inspection, room->lights, keep_light, &holder);
        TOMB_SIFT(inspection, room->statics, keep_static, &holder);
        inspect_sectors(inspection, i, room);
        if (room->alternate != -1 &&
            (!tomb_range_fits(room->alternate, 1, level->rooms.count) || (uint32_t)room->alternate == i)) {
            tomb_inspection_warn(inspection, "room %u: room %d cannot be its alternate; it has none", i,
                                 room->alternate);
            room->alternate = -1;
        }
    }
    tern_map_free(&static_ids);
}
