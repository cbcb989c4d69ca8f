// What the builder's files share.
#ifndef TOMB_DRAFT_H
#define TOMB_DRAFT_H

#include "builder.h"

enum {
    DRAFT_SECTOR = 1024,
    DRAFT_CLICK = 256,
    DRAFT_SECTOR_CLICKS = 4,
    DRAFT_PLAIN_SHADE = 4096,
};

/// One picture of those that were given together.
typedef struct DraftPicture {
    const TernColor8 *texels;
    int width, height, page, x, y;
    int count; ///< Of this and the rest of them.
    bool animated, glows, holes;
} DraftPicture;

typedef struct DraftPlot {
    TombSquare square;
    int trigger; ///< Its index plus one.
    uint16_t box;
} DraftPlot;

typedef struct DraftLight {
    TernVec3 position;
    float strength, reach;
} DraftLight;

typedef struct DraftSprite {
    TombVec32 position;
    int sprite;
    bool glows;
} DraftSprite;

typedef struct DraftRoom {
    TombRoomDesc desc;
    int number;
    int slot;      ///< Its own number, or that of the room whose alternate it is.
    int alternate; ///< Or -1.
    DraftPlot *plots;
    TOMB_SPAN(DraftLight) lights;
    TOMB_SPAN(DraftSprite) sprites;
    TOMB_SPAN(struct DraftRoom *)
    near; ///< While finishing: the rooms that it may touch, as they are when it is in play.
} DraftRoom;

typedef struct DraftSink {
    int spot, room;
} DraftSink;

struct TombBuilder {
    TombLevelData *level;
    TernArena scratch;
    bool borrowed;
    TOMB_SPAN(DraftPicture) pictures; ///< By id less one.
    TombPicture grid;                 ///< Once it is needed.
    struct {
        int page, x, y, height;
    } shelf;                    ///< Where the next picture goes.
    TernMap textures;           ///< From a hash of what they show.
    TOMB_SPAN(uint32_t) colors; ///< Until there is a palette, our coloured faces index these.
    uint32_t first_own_mesh;
    struct {
        TombModel record;
        TombJointDesc joints[TOMB_MOST_JOINTS];
        uint32_t first_animation, first_dispatch;
    } model; ///< The latest; its mesh count is 0 when there is none.
    TOMB_SPAN(DraftRoom) rooms;
    TOMB_SPAN(TombTriggerDesc) triggers;
    TOMB_SPAN(DraftSink) sinks;
    TernBitset unshaded; ///< Static types, by id.
};

/// Returns `items` with room for `extra` more. Only for a span that has grown in no other way.
void *tomb_draft_grow(TernArena *arena, void *items, uint32_t count, size_t extra, size_t item_size);

/// Appends a value, which must not read the span.
#define DRAFT_PUSH(arena, span, ...)                                                             \
    ((span).items = tomb_draft_grow(arena, (span).items, (span).count, 1, sizeof *(span).items), \
     (void)((span).items[(span).count++] = (__VA_ARGS__)))
/// Appends `extra` items.
#define DRAFT_EXTEND(arena, span, from, extra) \
    ((span).items = tomb_draft_extend(arena, (span).items, &(span).count, from, extra, sizeof *(span).items))
void *tomb_draft_extend(TernArena *arena, void *items, uint32_t *count, const void *from, size_t extra,
                        size_t item_size);

TERN_INLINE int tomb_draft_default(int value, int otherwise)
{
    return value ? value : otherwise;
}

TERN_INLINE TernVec3 tomb_draft_vector(TombVec32 point)
{
    return tern_vec3((float)point.x, (float)point.y, (float)point.z);
}

TERN_INLINE TombVec16 tomb_draft_round(TernVec3 point)
{
    return (TombVec16){(int16_t)tern_round(point.x), (int16_t)tern_round(point.y), (int16_t)tern_round(point.z)};
}

/// From 0 for black, through 1 for the picture as drawn, to 2.
TERN_INLINE int16_t tomb_draft_shade(float brightness)
{
    return (int16_t)tern_clamp((2 - brightness) * DRAFT_PLAIN_SHADE, 0, 2 * DRAFT_PLAIN_SHADE - 1);
}

// pictures.c, palette.c and models.c

/// The object texture that shows a part of a picture. `variant` may be any number.
uint16_t tomb_draft_texture(TombBuilder *builder, TombPicture picture, uint32_t variant, const TernVec2 *uv, int count);
/// Fills in the palette, the light map, the pages and the coloured faces.
void tomb_draft_paint(TombBuilder *builder);
void tomb_draft_end_model(TombBuilder *builder);

// rooms.c

typedef struct DraftPlace {
    const DraftRoom *room; ///< Null for nowhere.
    int x, z;
} DraftPlace;

/// Null outside the room.
DraftPlot *tomb_draft_plot(DraftPlace place);
/// Null in a wall too.
const TombSquare *tomb_draft_open(DraftPlace place);
/// In clicks up, at a point from 0 to 1 across the square.
float tomb_draft_floor(const TombSquare *square, float x, float z);
float tomb_draft_ceiling(const TombSquare *square, float x, float z);
/// Where an open floor or ceiling leads.
DraftPlace tomb_draft_through(DraftPlace place, bool up);
DraftPlace tomb_draft_bottom(DraftPlace place);
/// Whether there is air between a square and its neighbour.
bool tomb_draft_gap(const TombSquare *here, const TombSquare *there, int step_x, int step_z);
/// Whether a step from an open square to its neighbour at `to` is a doorway.
bool tomb_draft_joined(DraftPlace from, DraftPlace to);
/// The room that a flip shows in a slot together with `room`.
DraftRoom *tomb_draft_beside(const TombBuilder *builder, const DraftRoom *room, uint32_t slot);
void tomb_draft_find_neighbours(TombBuilder *builder);

// The steps that finish the rooms, in their order.

void tomb_draft_boxes(TombBuilder *builder);
void tomb_draft_sectors(TombBuilder *builder, const DraftRoom *room);
void tomb_draft_faces(TombBuilder *builder, const DraftRoom *room);

// lighting.c

/// The brightness at a point of a room. A zero normal faces every light.
float tomb_draft_brightness(const TombBuilder *builder, const DraftRoom *room, TernVec3 point, TernVec3 normal);

#endif
