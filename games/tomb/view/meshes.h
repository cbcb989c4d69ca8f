// A level's rooms, meshes and sprites as the engine's assets, in the vertex format of surface.glsl.
#ifndef TOMB_VIEW_MESHES_H
#define TOMB_VIEW_MESHES_H

#include "space.h"

// Each replaces the asset of its kind and number, and gives the zero asset if there is nothing to draw.

/// With its static meshes and its sprites, measured from its corner.
TernAsset tomb_room_asset(const TernWorld *world, const TombLevelData *data, uint32_t index);
TernAsset tomb_mesh_asset(const TernWorld *world, const TombLevelData *data, uint32_t mesh);
TernAsset tomb_sprite_asset(const TernWorld *world, const TombLevelData *data, uint32_t sprite);

#endif
