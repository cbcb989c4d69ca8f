// What the renderer's caches ask of the store.
#ifndef TERN_SCENE_ASSETS_VERSIONS_H
#define TERN_SCENE_ASSETS_VERSIONS_H

#include <tern/scene/assets.h>

// As tern_asset_version, but tern_asset_set_geometry leaves it alone.
TERN_API uint64_t tern_asset_material_version(const TernWorld *world, TernAsset asset);

#endif
