// The figure and the props of the game's own level.
#ifndef TOMB_EXPLORER_H
#define TOMB_EXPLORER_H

#include "../build/builder.h"

/// The sound ids that their animations ask for. The game's code uses none of these numbers but the last three.
typedef enum TombModelSound {
    TOMB_NOISE_STEP = 0,
    TOMB_NOISE_CLOTH = 1, ///< A rustle, as she climbs, rolls or stoops.
    TOMB_NOISE_SLIDE = 3, ///< Asked for every 8 ticks.
    TOMB_NOISE_LAND = 4,
    TOMB_NOISE_JUMP = 5,
    TOMB_NOISE_GRAB = 11,
    TOMB_NOISE_STROKE = 12,
    TOMB_NOISE_DOOR = 13, ///< About a second.
    TOMB_NOISE_LEVER = 14,
    TOMB_NOISE_GRIND = 15, ///< Stone on stone, asked for every 18 ticks.
    TOMB_NOISE_CRUMBLE = 17,
    TOMB_NOISE_LOCK = 18,
    TOMB_NOISE_BUMP = 27,
    TOMB_NOISE_HURT = 31,
    TOMB_NOISE_THUD = 70,
} TombModelSound;

/// Adds type 0, with the 160 animations that the rules expect.
void tomb_add_explorer(TombBuilder *builder);

/// Adds these types. Each stands in the middle of a sector, and "ahead" is the way that its yaw faces.
///
/// | type       | what                | where it is drawn                                                          |
/// |------------|---------------------|----------------------------------------------------------------------------|
/// | 57         | wooden door         | on the edge behind it, 1024 high; it swings ahead                          |
/// | 58         | portcullis          | the same; it rises by 960                                                  |
/// | 65         | trapdoor            | under its y, over its sector and the one ahead; its two leaves drop        |
/// | 41         | drawbridge          | upright on the edge behind it; it comes down over the two sectors behind   |
/// | 55         | wall switch         | on the wall ahead                                                          |
/// | 56         | underwater switch   | on the wall ahead, just above its y                                        |
/// | 48, 49     | push blocks         | a cube on its y                                                            |
/// | 52         | sliding pillar      | 2048 high; it slides one sector ahead and back                             |
/// | 68, 69, 70 | bridges             | under its y; the tilted ones drop by 256 and 512 toward their left         |
/// | 35         | collapsing floor    | 512 above its y                                                            |
/// | 137        | keyhole             | on the wall ahead                                                          |
/// | 118, 122   | puzzle hole, filled | on the wall ahead                                                          |
/// | 129, 110   | key, puzzle piece   | sprites                                                                    |
/// | 93, 94     | medipacks           | sprites                                                                    |
void tomb_add_props(TombBuilder *builder);

/// What one of her animations shows, or null for a number that she has no use for.
const char *tomb_explorer_animation_name(int number);

#endif
