// How each stock part looks. Each takes its size from the part's prefab.
#ifndef SPACE_MODELS_H
#define SPACE_MODELS_H

#include "../../parts/kinds.h"
#include "kit.h"

enum {
    WHITE = 0xeceae4,
    BLACK = 0x1d1f24,
    CHARCOAL = 0x3a3d45,
    GREY = 0x8d9199,
    STEEL = 0xc2c6cc,
    RED = 0xd9421f,
    NAVY = 0x17356b,
    FOAM = 0xc9702f,
    GOLD = 0xf0b23c,
    COPPER = 0xc0754a,
    PANE = 0x0c1a2c,
};

typedef void SpaceModelMaker(Kit *kit, const SpaceKind *kind);

// hulls.c
SpaceModelMaker space_model_tank, space_model_adapter, space_model_nose, space_model_ballast, space_model_decoupler,
    space_model_shroud;
// cabins.c
SpaceModelMaker space_model_capsule, space_model_cabin, space_model_lander_tank, space_model_probe,
    space_model_parachute;
// engines.c
SpaceModelMaker space_model_engine, space_model_booster, space_model_cluster, space_model_side_engine, space_model_rcs;
// limbs.c
SpaceModelMaker space_model_leg, space_model_fin, space_model_side_decoupler;

/// A rectangle of kit_decal, by its middle and its size.
void space_model_patch(Kit *kit, float radius, float slope, TernVec2 center, TernVec2 size);

#endif
