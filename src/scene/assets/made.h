// What a replay needs to know of the store of assets.
#ifndef TERN_SCENE_ASSETS_MADE_H
#define TERN_SCENE_ASSETS_MADE_H

#include <tern/scene/assets.h>

// How often the game has made or changed an asset of its own.
uint64_t tern_assets_made(const TernWorld *world);

#endif
