// The pictures, scenery and sounds that our levels are made of.
#ifndef TOMB_KIT_H
#define TOMB_KIT_H

#include "../build/builder.h"

typedef struct TombKit {
    TombBuilder *builder;
    TombPicture blocks, mossy_blocks, dark_blocks, frieze, wave_frieze, paving, mosaic, emblem, coffers, flutes;
    TombPicture rock, basalt, sand, moss, sky, sea, water, embers, flame;
    TombPicture ice, grate; ///< Only in winter.
    int fern, grass, vine;  ///< Sprites.
    int column, short_column, stump, brazier, pedestal, statue, idol, urn, boulder, stalactite, crate,
        tent; ///< Static types.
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

typedef enum TombSoundSet {
    TOMB_SOUNDS_OF_LEVELS,
    TOMB_SOUNDS_OF_MENUS,
    TOMB_SOUNDS_OF_THE_SHORE,
} TombSoundSet;

/// One of these first. The later two leave some pictures out. In winter the fern is a pine, and the vine icicles.
void tomb_kit_paint(TombKit *kit);
void tomb_kit_paint_shore(TombKit *kit);
void tomb_kit_paint_winter(TombKit *kit);
/// The part that they share: water, embers and flame.
void tomb_kit_paint_elements(TombKit *kit);
/// Then these.
void tomb_kit_carve(TombKit *kit);
void tomb_kit_record(const TombKit *kit, TombSoundSet set);
/// A static type: half a sphere of dawn or of northern lights, to be seen from inside. `radius` is in sectors.
int tomb_kit_dome(const TombKit *kit, bool by_night, float radius);

#endif
