// The level as a creature's body meets it: the box under a point, the room to fly in, and where a step may end.
#ifndef TOMB_TERRAIN_H
#define TOMB_TERRAIN_H

#include "../world/floor.h"
#include "boxes.h"

extern const TombGait tomb_walking;   ///< Most creatures.
extern const TombGait tomb_prowling;  ///< It will drop a whole sector.
extern const TombGait tomb_lumbering; ///< It keeps clear of doors and blocks.

typedef struct TombGround {
    int32_t room;     ///< That holds the point.
    int32_t box;      ///< Or TOMB_NONE.
    TombLength floor; ///< The box's, raised by any block. With no box, the point's own height.
} TombGround;

TombGround tomb_ground_at(const Tomb *tomb, int32_t room, TombLength3 at);
/// The same for where a creature is.
TombGround tomb_ground_of(const Tomb *tomb, const TombGait *gait, const TombItem *item);

/// The air, or the water, above and below a point.
typedef struct TombColumn {
    bool open;
    int32_t room;
    TombLength top, bottom;
} TombColumn;

TombColumn tomb_column_at(const Tomb *tomb, const TombGait *gait, int32_t room, TombLength3 at);
/// The nearest height to `y` at which the gait has its headroom.
TombLength tomb_height_within(TombColumn column, const TombGait *gait, TombLength y);

/// A search that knows the doors and blocks as they are now.
void tomb_search_level(TombSearch *search, const Tomb *tomb, const TombGait *gait);
/// It changes whenever such a search might find something else.
uint64_t tomb_terrain_stamp(const Tomb *tomb);

typedef struct TombStride {
    const TombGait *gait;
    TombLength radius;
    TombLength3 from;  ///< Before its animation moved it.
    TombLength height; ///< That it makes for, off the earth.
} TombStride;

/// Holds a creature that has just been animated to where it may go, and gives it its height and its room.
void tomb_finish_stride(const Tomb *tomb, TombItem *item, const TombStride *stride);

#endif
