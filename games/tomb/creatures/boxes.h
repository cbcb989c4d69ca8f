// The level's boxes as a graph, and the search through it. Nothing here trusts an index or the end of a list.
#ifndef TOMB_BOXES_H
#define TOMB_BOXES_H

#include "../level/level.h"
#include "../units.h"

enum {
    TOMB_MOST_BOXES = 65536,     ///< All that a sector can name.
    TOMB_MOST_NEIGHBOURS = 1024, ///< Of one box. A longer list is cut short there.
    TOMB_NO_PATH = -1,
};

/// The level's three sets of zones, in the file's order.
typedef enum TombZones {
    TOMB_GROUND_ZONES,
    TOMB_CLIMBER_ZONES,
    TOMB_FLYER_ZONES,
} TombZones;

typedef enum TombElement {
    TOMB_EARTH,
    TOMB_AIR,
    TOMB_WATER,
} TombElement;

/// A way of getting about.
typedef struct TombGait {
    TombZones zones;
    TombElement element;
    TombLength climb, drop; ///< The greatest steps between boxes. They bind only what goes on the earth.
    TombSpeed rise;         ///< Up or down, off the earth.
    TombLength headroom;    ///< Kept under a ceiling or the water's surface, off the earth.
    bool afloat;            ///< It stays as high as it can.
    bool bulky;             ///< It keeps out of every box that a door or a block could close.
} TombGait;

/// A box's extent along x, and along z. Both ends belong to it.
typedef struct TombRect {
    int32_t low[2], high[2];
} TombRect;

TERN_INLINE bool tomb_box_exists(const TombLevelData *data, int32_t box)
{
    return (uint32_t)box < data->boxes.count && box < TOMB_MOST_BOXES;
}

// These take a box that exists.

TombRect tomb_box_rect(const TombLevelData *data, int32_t box);
/// A zone that the level lacks is 0.
int32_t tomb_box_zone(const TombLevelData *data, const TombGait *gait, bool flipped, int32_t box);
/// Whether the gait keeps out of it, whatever the doors do.
bool tomb_box_forbids(const TombLevelData *data, const TombGait *gait, int32_t box);

/// Whether the gait can go from one floor's height to another's.
bool tomb_can_step(const TombGait *gait, TombLength from, TombLength to);

typedef struct TombSearch {
    const TombLevelData *data;
    const TombGait *gait;
    bool flipped;
    uint64_t barred[TOMB_MOST_BOXES / 64]; ///< A bit for each box that is closed or has been reached.
} TombSearch;

void tomb_search_begin(TombSearch *search, const TombLevelData *data, const TombGait *gait, bool flipped);
/// A door or a block stands on this box, which closes it if the level says that it can be closed.
void tomb_search_close(TombSearch *search, int32_t box);
/// Uses the search up. Returns the fewest steps between two boxes, or TOMB_NO_PATH, and fills `path` with the first
/// `most` boxes that those steps lead to. A step follows a link of the box that it leaves, so links may run one way. It
/// stays in the zone and within the gait, and the two boxes must share part of a side or overlap.
int32_t tomb_search_path(TombSearch *search, int32_t from, int32_t to, int32_t *path, int32_t most);

#endif
