// Which of a level's textures a pack replaces.
#ifndef TOMB_MATCH_H
#define TOMB_MATCH_H

#include "../level/level.h"
#include "glidos.h"

/// An object texture or a sprite.
typedef struct TombTile {
    uint32_t page; ///< In range.
    bool holes;
    TernVec2 corners[4]; ///< In texels.
    const char *picture; ///< The pack's image for `outer`, in which it lies; or null.
    TombPageRect outer;
} TombTile;

typedef TERN_ARRAY(TombTile) TombTiles;

/// The level's object textures and then its sprites; none if it has no pages. Free them with tern_array_free.
TombTiles tomb_tiles_of(const TombLevelData *data);
/// Gives each its picture, and returns how many have one.
uint32_t tomb_tiles_match(TombTiles *tiles, const TombLevelData *data, const TombPack *pack);
void tomb_tile_bounds(const TombTile *tile, TernVec2 *low, TernVec2 *high);

#endif
