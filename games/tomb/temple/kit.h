// The pictures, scenery and sounds that the temple is made of.
#ifndef TOMB_KIT_H
#define TOMB_KIT_H

#include "../build/builder.h"

typedef struct TombKit {
    TombBuilder *builder;
    TombPicture blocks, mossy_blocks, dark_blocks, frieze, wave_frieze, paving, mosaic, emblem, coffers, flutes;
    TombPicture rock, basalt, sand, moss, sky, sea, water, embers, flame;
    int fern, grass, vine;                                                                      ///< Sprites.
    int column, short_column, stump, brazier, pedestal, statue, idol, urn, boulder, stalactite; ///< Static types.
} TombKit;

/// The sounds of places. The game's code uses none of these numbers.
enum {
    TOMB_KIT_WIND = 200,
    TOMB_KIT_LAPPING,
    TOMB_KIT_FIRE,
    TOMB_KIT_SURF,
};

enum {
    TOMB_KIT_VINE_CLICKS = 8,
    TOMB_KIT_COLUMN_CLICKS = 20,
    TOMB_KIT_SHORT_COLUMN_CLICKS = 12,
};

/// In this order.
void tomb_kit_paint(TombKit *kit);
void tomb_kit_carve(TombKit *kit);
void tomb_kit_record(const TombKit *kit);

#endif
