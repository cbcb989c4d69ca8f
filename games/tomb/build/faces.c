// A room's floors, ceilings, walls and portals, worked out from its squares.
#include "draft.h"

enum {
    MOST_CORNERS = 8,  ///< Of a square that four lines have cut.
    MOST_OPENINGS = 8, ///< One above another, in one side of a square.
    SURFACE_DEPTH = 6, ///< Keeps the water's surface out of its portal's plane.
};

typedef struct Opening {
    int slot;
    TernVec3 normal, min, max;
} Opening;

typedef struct Mason {
    TombBuilder *builder;
    const DraftRoom *room;
    TombRoom *stored;
    TernMap vertices;
    TERN_ARRAY(Opening) openings;
} Mason;

/// One whole picture in the world, from its top left corner.
typedef struct Tile {
    TernVec3 origin, right, down;
    TombPicture picture;
} Tile;

/// A part of a tile, clockwise.
typedef struct Polygon {
    TernVec2 corners[MOST_CORNERS];
    int count;
} Polygon;

/// Heights at the left and the right end of a square's side, as seen from inside it.
typedef struct Edge {
    float left, right;
} Edge;

/// A wall lies above both floors and below both ceilings.
typedef struct Limits {
    Edge floors[2], ceilings[2];
} Limits;

static TombVec16 in_room(const Mason *mason, TernVec3 point)
{
    return tomb_draft_round(tern_vec3(point.x - (float)mason->stored->x, point.y, point.z - (float)mason->stored->z));
}

static uint16_t add_vertex(Mason *mason, TernVec3 point, float brightness)
{
    TombRoom *stored = mason->stored;
    TERN_ASSERT(stored->vertices.count < UINT16_MAX, "room %d has too many vertices for the format",
                mason->room->number);
    DRAFT_PUSH(&mason->builder->level->arena, stored->vertices,
               (TombRoomVertex){in_room(mason, point), tomb_draft_shade(brightness)});
    return (uint16_t)(stored->vertices.count - 1);
}

static TernVec3 point_on(const Tile *tile, TernVec2 at)
{
    return tern_vec3_add_scaled(tern_vec3_add_scaled(tile->origin, tile->right, at.x), tile->down, at.y);
}

/// Faces that lie in one plane share their vertices.
static uint16_t vertex_on(Mason *mason, const Tile *tile, TernVec2 at, TernVec2 middle)
{
    const TernVec3 point = point_on(tile, at), normal = tern_vec3_normalize(tern_vec3_cross(tile->down, tile->right));
    const bool glows = tile->picture.id && mason->builder->pictures.items[tile->picture.id - 1].glows;
    const TombVec16 identity[] = {in_room(mason, point), tomb_draft_round(tern_vec3_scale(normal, 16))};
    const uint64_t key = tern_hash_bytes(identity, sizeof identity, glows);
    uint64_t index = 0;
    if (!tern_map_get(&mason->vertices, key, &index)) {
        const TernVec3 in_the_air = tern_vec3_add_scaled(point_on(tile, tern_vec2_lerp(at, middle, 0.05f)), normal, 24);
        index = add_vertex(mason, point,
                           glows ? 1 : tomb_draft_brightness(mason->builder, mason->room, in_the_air, normal));
        tern_map_set(&mason->vertices, key, index);
    }
    return (uint16_t)index;
}

static void add_polygon(Mason *mason, const Tile *tile, const Polygon *polygon)
{
    const TombVec16 where = tomb_draft_round(tern_vec3_scale(point_on(tile, tern_vec2(0.5f, 0.5f)), 1.0f / 64));
    const uint32_t variant = (uint32_t)(tern_hash_bytes(&where, sizeof where, 0) >> 32);
    const TernVec2 *corners = polygon->corners;
    for (int first = 1; first + 1 < polygon->count; first += 2) {
        const int count = first + 2 < polygon->count ? 4 : 3;
        const TernVec2 uv[] = {corners[0], corners[first], corners[first + 1], corners[first + count - 2]};
        const TernVec2 middle = tern_vec2_lerp(uv[1], tern_vec2_lerp(uv[0], uv[2], 0.5f), 0.7f);
        TombFace face = {.texture = tomb_draft_texture(mason->builder, tile->picture, variant, uv, count)};
        for (int i = 0; i < count; i++) {
            face.vertices[i] = vertex_on(mason, tile, uv[i], middle);
        }
        TombFaces *faces = count == 4 ? &mason->stored->quads : &mason->stored->triangles;
        DRAFT_PUSH(&mason->builder->level->arena, *faces, face);
    }
}

/// Keeps what is on one side of a line across the tile, whose ends are in the tile's own measure.
static Polygon cut(const Polygon *polygon, Edge line, float side)
{
    Polygon kept = {0};
    for (int i = 0; i < polygon->count; i++) {
        const TernVec2 a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        const float from = side * (a.y - tern_lerp(line.left, line.right, a.x));
        const float to = side * (b.y - tern_lerp(line.left, line.right, b.x));
        const float slack = 1e-4f;
        if (from >= -slack) {
            kept.corners[kept.count++] = a;
        }
        if ((from > slack && to < -slack) || (from < -slack && to > slack)) {
            kept.corners[kept.count++] = tern_vec2_lerp(a, b, from / (from - to));
        }
    }
    return kept;
}

static void add_tile(Mason *mason, const Tile *tile, const Limits *limits)
{
    const int detail = mason->room->desc.detail;
    for (int i = 0; i < detail * detail; i++) {
        const int column = i % detail, row = i / detail;
        const float left = (float)column / (float)detail, right = (float)(column + 1) / (float)detail;
        const float top = (float)row / (float)detail, bottom = (float)(row + 1) / (float)detail;
        Polygon polygon = {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4};
        for (int k = 0; limits && k < 2; k++) {
            polygon = cut(&polygon, limits->floors[k], -1);
            polygon = cut(&polygon, limits->ceilings[k], 1);
        }
        add_polygon(mason, tile, &polygon);
    }
}

static TernVec3 world_point(DraftPlace place, TernVec2 at, float height)
{
    return tern_vec3(((float)place.x + at.x) * DRAFT_SECTOR, -height * DRAFT_CLICK,
                     ((float)place.z + at.y) * DRAFT_SECTOR);
}

static TombPicture either(TombPicture own, TombPicture otherwise)
{
    return own.id ? own : otherwise;
}

/// The openings to one room in one plane become one portal.
static void add_opening(Mason *mason, const DraftRoom *to, TernVec3 normal, TernVec3 a, TernVec3 b)
{
    const Opening opening = {to->slot, normal, tern_vec3_min(a, b), tern_vec3_max(a, b)};
    for (size_t i = 0; i < mason->openings.count; i++) {
        Opening *known = &mason->openings.items[i];
        if (known->slot == to->slot && tern_vec3_dot(known->normal, normal) > 0 &&
            tern_vec3_dot(tern_vec3_sub(known->min, a), normal) == 0) {
            known->min = tern_vec3_min(known->min, opening.min);
            known->max = tern_vec3_max(known->max, opening.max);
            return;
        }
    }
    tern_array_push(&mason->openings, opening);
}

static TombPortal portal_of(const Mason *mason, const Opening *opening)
{
    const TernVec3 normal = opening->normal, size = tern_vec3_sub(opening->max, opening->min);
    Tile tile = {.right = tern_vec3(size.x, 0, normal.x != 0 ? size.z : 0), .origin = opening->min};
    tile.down = tern_vec3_sub(size, tile.right);
    const bool reversed = tern_vec3_dot(tern_vec3_cross(tile.down, tile.right), normal) < 0;
    static const TernVec2 CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    TombPortal portal = {.room = (uint16_t)opening->slot, .normal = tomb_draft_round(normal)};
    for (int i = 0; i < 4; i++) {
        portal.corners[i] = in_room(mason, point_on(&tile, CORNERS[reversed ? 3 - i : i]));
    }
    return portal;
}

static Tile level_tile(DraftPlace place, bool of_ceiling, bool seen_from_above, TombPicture picture)
{
    const TombSquare *square = tomb_draft_open(place);
    const float top = seen_from_above ? 1 : 0;
    const TernVec2 at[] = {{0, top}, {1, top}, {0, 1 - top}};
    TernVec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] =
            world_point(place, at[i], (of_ceiling ? tomb_draft_ceiling : tomb_draft_floor)(square, at[i].x, at[i].y));
    }
    return (Tile){corners[0], tern_vec3_sub(corners[1], corners[0]), tern_vec3_sub(corners[2], corners[0]), picture};
}

static void add_floor_or_ceiling(Mason *mason, DraftPlace place, bool up)
{
    const TombRoomDesc *desc = &mason->room->desc;
    const TombLook *look = &tomb_draft_open(place)->look;
    const Tile tile = level_tile(
        place, up, !up, up ? either(look->ceiling, desc->look.ceiling) : either(look->floor, desc->look.floor));
    const DraftRoom *beyond = tomb_draft_through(place, up).room;
    if (!beyond) {
        add_tile(mason, &tile, NULL);
        return;
    }
    add_opening(mason, beyond, tern_vec3(0, up ? 1 : -1, 0), tile.origin, point_on(&tile, tern_vec2(1, 1)));
    // Both sides of the surface are the water's, so that they go when a flip drains it.
    for (int side = 0; side < 2 && up && desc->water && !beyond->desc.water && desc->surface.id; side++) {
        Tile surface = level_tile(place, true, side, desc->surface);
        surface.origin.y += SURFACE_DEPTH;
        add_tile(mason, &surface, NULL);
    }
}

/// One side of a square.
typedef struct Side {
    DraftPlace place;
    int step_x, step_z;
    TernVec2 left, right;
} Side;

/// The floor or ceiling of the side's own square, or of one beyond it.
static Edge edge_of(const Side *side, const TombSquare *square, bool beyond, bool ceiling)
{
    const float x = beyond ? (float)side->step_x : 0, z = beyond ? (float)side->step_z : 0;
    float (*height)(const TombSquare *, float, float) = ceiling ? tomb_draft_ceiling : tomb_draft_floor;
    return (Edge){height(square, side->left.x - x, side->left.y - z),
                  height(square, side->right.x - x, side->right.y - z)};
}

static Edge in_tile(Edge edge, int top)
{
    return (Edge){((float)top - edge.left) / DRAFT_SECTOR_CLICKS, ((float)top - edge.right) / DRAFT_SECTOR_CLICKS};
}

static void add_wall(Mason *mason, const Side *side, Edge from, Edge to, TombPicture picture)
{
    const TombRoomDesc *desc = &mason->room->desc;
    const TombSquare *square = tomb_draft_open(side->place);
    const Edge floor = edge_of(side, square, false, false), ceiling = edge_of(side, square, false, true);
    const float lowest = tern_max(tern_min(from.left, from.right), tern_min(floor.left, floor.right));
    const float highest = tern_min(tern_max(to.left, to.right), tern_max(ceiling.left, ceiling.right));
    for (int base = (int)tern_floor(lowest / DRAFT_SECTOR_CLICKS) * DRAFT_SECTOR_CLICKS; (float)base < highest;
         base += DRAFT_SECTOR_CLICKS) {
        const int top = base + DRAFT_SECTOR_CLICKS;
        const TombPicture band = base == desc->frieze_height ? either(desc->frieze, desc->look.wall) : desc->look.wall;
        Tile tile = {.origin = world_point(side->place, side->left, (float)top),
                     .down = {0, DRAFT_SECTOR, 0},
                     .picture = either(picture, band)};
        tile.right = tern_vec3_sub(world_point(side->place, side->right, (float)top), tile.origin);
        add_tile(mason, &tile,
                 &(Limits){{in_tile(floor, top), in_tile(from, top)}, {in_tile(ceiling, top), in_tile(to, top)}});
    }
}

static void add_doorway(Mason *mason, const Side *side, DraftPlace next)
{
    float low = -INT16_MAX, high = INT16_MAX;
    for (int beyond = 0; beyond < 2; beyond++) {
        const TombSquare *square = tomb_draft_open(beyond ? next : side->place);
        const Edge floor = edge_of(side, square, beyond, false), ceiling = edge_of(side, square, beyond, true);
        low = tern_max(low, tern_min(floor.left, floor.right));
        high = tern_min(high, tern_max(ceiling.left, ceiling.right));
    }
    add_opening(mason, next.room, tern_vec3((float)-side->step_x, 0, (float)-side->step_z),
                world_point(side->place, side->left, low), world_point(side->place, side->right, high));
}

static void add_side(Mason *mason, DraftPlace place, int step_x, int step_z)
{
    const TernVec2 middle = {0.5f + 0.5f * (float)step_x, 0.5f + 0.5f * (float)step_z},
                   half = {0.5f * (float)step_z, -0.5f * (float)step_x};
    const Side side = {place, step_x, step_z, tern_vec2_sub(middle, half), tern_vec2_add(middle, half)};
    const DraftPlace own_next = {place.room, place.x + step_x, place.z + step_z};
    const TombSquare *beyond[MOST_OPENINGS] = {tomb_draft_open(own_next)}; // From the bottom up.
    int count = beyond[0] != NULL;
    for (uint32_t i = 0; i < place.room->near.count && count < MOST_OPENINGS; i++) {
        const DraftPlace next = {place.room->near.items[i], own_next.x, own_next.z};
        if (tomb_draft_joined(place, next)) {
            int at = count++;
            for (; at > 0 && beyond[at - 1]->floor > tomb_draft_open(next)->floor; at--) {
                beyond[at] = beyond[at - 1];
            }
            beyond[at] = tomb_draft_open(next);
            add_doorway(mason, &side, next);
        }
    }
    Edge from = edge_of(&side, tomb_draft_open(place), false, false);
    for (int i = 0; i < count; i++) {
        add_wall(mason, &side, from, edge_of(&side, beyond[i], true, false), beyond[i]->look.wall);
        from = edge_of(&side, beyond[i], true, true);
    }
    const DraftPlot *solid = tomb_draft_open(own_next) ? NULL : tomb_draft_plot(own_next);
    add_wall(mason, &side, from, edge_of(&side, tomb_draft_open(place), false, true),
             solid ? solid->square.look.wall : (TombPicture){0});
}

static void add_square(Mason *mason, DraftPlace place)
{
    const TombSquare *square = tomb_draft_open(place);
    for (int i = 0; i < 4; i++) {
        const float x = (float)(i & 1), z = (float)(i >> 1);
        mason->stored->bottom = TERN_MAX(mason->stored->bottom, (int32_t)tomb_draft_floor(square, x, z) * -DRAFT_CLICK);
        mason->stored->top = TERN_MIN(mason->stored->top, (int32_t)tomb_draft_ceiling(square, x, z) * -DRAFT_CLICK);
    }
    add_floor_or_ceiling(mason, place, false);
    add_floor_or_ceiling(mason, place, true);
    add_side(mason, place, 0, 1);
    add_side(mason, place, 1, 0);
    add_side(mason, place, 0, -1);
    add_side(mason, place, -1, 0);
}

/// Of scenery that stands on a point or hangs from it.
static float brightness_of(const Mason *mason, TombVec32 anchor)
{
    float brightness = 0;
    for (int side = -1; side <= 1; side += 2) {
        const TernVec3 point = tomb_draft_vector((TombVec32){anchor.x, anchor.y + side * DRAFT_SECTOR / 2, anchor.z});
        brightness =
            tern_max(brightness, tomb_draft_brightness(mason->builder, mason->room, point, tern_vec3(0, 0, 0)));
    }
    return brightness;
}

void tomb_draft_faces(TombBuilder *builder, const DraftRoom *room)
{
    TernArena *arena = &builder->level->arena;
    TombRoom *stored = &builder->level->rooms.items[room->number];
    Mason mason = {.builder = builder, .room = room, .stored = stored};
    stored->bottom = INT16_MIN;
    stored->top = INT16_MAX;
    for (int i = 0; i < room->desc.width * room->desc.depth; i++) {
        if (!room->plots[i].square.wall) {
            add_square(&mason,
                       (DraftPlace){room, room->desc.x + i / room->desc.depth, room->desc.z + i % room->desc.depth});
        }
    }
    for (size_t i = 0; i < mason.openings.count; i++) {
        DRAFT_PUSH(arena, stored->portals, portal_of(&mason, &mason.openings.items[i]));
    }
    for (uint32_t i = 0; i < room->sprites.count; i++) {
        const DraftSprite *sprite = &room->sprites.items[i];
        const uint16_t vertex = add_vertex(&mason, tomb_draft_vector(sprite->position),
                                           sprite->glows ? 1.2f : brightness_of(&mason, sprite->position));
        DRAFT_PUSH(arena, stored->sprites, (TombRoomSprite){vertex, (uint16_t)sprite->sprite});
    }
    for (uint32_t i = 0; i < stored->statics.count; i++) {
        TombRoomStatic *piece = &stored->statics.items[i];
        piece->shade = tomb_draft_shade(
            tern_bitset_has(&builder->unshaded, piece->id) ? 1 : brightness_of(&mason, piece->position));
    }
    tern_map_free(&mason.vertices);
    tern_array_free(&mason.openings);
}
