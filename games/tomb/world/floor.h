// Sectors and heights. Each query starts from a room known to be near, and takes any numbers without harm.
#ifndef TOMB_FLOOR_H
#define TOMB_FLOOR_H

#include "tomb.h"

enum {
    TOMB_WALL_Y = -32512,   ///< The floor and the ceiling of a wall.
    TOMB_NEARBY_ROOMS = 64, ///< The most that tomb_nearby_rooms gives.
};

/// The rise in clicks across a sector.
typedef struct TombTilt {
    int8_t x, z;
} TombTilt;

/// A sector as it is now, with what doors and blocks do to it.
typedef struct TombCell {
    int32_t room;
    int32_t below, above, doorway, box; ///< Or TOMB_NONE.
    TombLength floor, ceiling;          ///< As stored: without slopes.
    TombTilt floor_tilt, ceiling_tilt;
    bool deadly;
    const struct TombTrigger *trigger; ///< Or null.
} TombCell;

/// The sector that holds a point, through doorways and up or down through open floors.
TombCell tomb_find_cell(const Tomb *tomb, int32_t room, TombLength3 at);
/// One room's sector under a point, or its nearest. It follows nothing.
TombCell tomb_cell(const Tomb *tomb, int32_t room, TombLength3 at);
/// The same as the file has it, without doors and blocks.
TombCell tomb_bare_cell(const Tomb *tomb, int32_t room, TombLength3 at);
/// The lowest sector under a point, which has its column's trigger.
TombCell tomb_bottom_cell(const Tomb *tomb, int32_t room, TombLength3 at);

typedef enum TombSlope {
    TOMB_FLAT,
    TOMB_GENTLE,
    TOMB_STEEP,
} TombSlope;

/// What is below and above a point.
typedef struct TombHeights {
    int32_t room;              ///< That holds the point.
    TombLength floor, ceiling; ///< With slopes, bridges and trapdoors. TOMB_WALL_Y in a wall.
    TombLength stored_floor;   ///< The bottom sector's own, which is the highest point of its slope.
    TombLength stored_ceiling; ///< The top sector's own.
    /// These three are the floor's. A bridge or trapdoor is flat and safe.
    TombTilt tilt;
    TombSlope slope;
    bool deadly;
} TombHeights;

TombHeights tomb_heights(const Tomb *tomb, int32_t room, TombLength3 at);

/// Whether the point is in no wall, and neither under its floor nor over its ceiling.
TERN_INLINE bool tomb_is_open(const TombHeights *heights, TombLength3 at)
{
    return heights->floor.value != TOMB_WALL_Y && at.y.value <= heights->floor.value &&
           at.y.value >= heights->ceiling.value;
}

/// Returns false if there is no water in the point's room, or under it.
bool tomb_water_surface(const Tomb *tomb, int32_t room, TombLength3 at, TombLength *surface);

typedef struct TombSight {
    bool clear;
    TombLength3 end; ///< The last open point on the way, which is the goal if the way is clear.
    int32_t room;    ///< That holds it.
} TombSight;

/// Static meshes do not block it.
TombSight tomb_line_of_sight(const Tomb *tomb, int32_t room, TombLength3 from, TombLength3 to);

typedef struct TombExtent {
    TombLength3 min, max;
} TombExtent;

/// The collision boxes of a room's solid static meshes, in the world's space.
const TombExtent *tomb_static_boxes(const Tomb *tomb, int32_t room, uint32_t *count);

/// The room and those that its portals lead to, each once. Returns how many.
uint32_t tomb_nearby_rooms(const Tomb *tomb, int32_t room, int32_t rooms[TOMB_NEARBY_ROOMS]);

#endif
