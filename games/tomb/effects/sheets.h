// The pictures of particles: our own, and a level's sprites, each as a row of square frames.
#ifndef TOMB_SHEETS_H
#define TOMB_SHEETS_H

#include "../world/tomb.h"

#include <tern/asset/image.h>

typedef enum TombArt {
    TOMB_ART_DOT,
    TOMB_ART_SMOKE, ///< A cloud that frays.
    TOMB_ART_TONGUE,
    TOMB_ART_STAR,
    TOMB_ART_BUBBLE,
    TOMB_ART_DROPS,
    TOMB_ART_COUNT,
} TombArt;

/// The types of the sprites that a level may have for effects.
enum {
    TOMB_SPRITE_EXPLOSION = 151,
    TOMB_SPRITE_SPLASH = 153,
    TOMB_SPRITE_BUBBLES = 155,
    TOMB_SPRITE_BLOOD = 158,
    TOMB_SPRITE_PUFF = 160,
    TOMB_SPRITE_RICOCHET = 164,
    TOMB_SPRITE_SPARKLE = 165,
    TOMB_SPRITE_EMBER = 176,
    TOMB_SPRITE_FLAME = 178,
};

/// It has no frames if there is no such picture. A level's has its sprites' anchor in the middle of each frame.
TERN_STRUCT(TombSheet, (TernAsset, image), (int32_t, frames), (float, metres));

// These two make a sheet when it is first asked for, so the system declares `write_world`.
TombSheet tomb_own_sheet(TernWorld *world, TombArt art);
TombSheet tomb_level_sheet(TernWorld *world, const TombLevel *level, int32_t type);

/// The pixels of the latter, to be freed with tern_free. A sequence of one sprite is a stand-in, and counts as none.
TombSheet tomb_paint_sequence(const TombLevelData *data, int32_t type, TernImageData *image);

#endif
