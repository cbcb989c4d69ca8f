// The pictures of the props.
#ifndef TOMB_EXPLORER_PROP_ART_H
#define TOMB_EXPLORER_PROP_ART_H

#include "paint.h"

typedef enum TombPropArt {
    TOMB_ART_DOOR,
    TOMB_ART_PLANKS,
    TOMB_ART_IRON,
    TOMB_ART_BRASS,
    TOMB_ART_PLATE,
    TOMB_ART_BIRD_BLOCK,
    TOMB_ART_SUN_BLOCK,
    TOMB_ART_CRACKED,
    TOMB_ART_KEYHOLE,
    TOMB_ART_SOCKET,
    TOMB_ART_KEY,
    TOMB_ART_SUN,
    TOMB_ART_SMALL_MEDIPACK,
    TOMB_ART_LARGE_MEDIPACK,
    TOMB_ART_COUNT,
} TombPropArt;

extern const TombDrawing tomb_prop_art[TOMB_ART_COUNT];

#endif
