/// What to draw.
#ifndef TERN_SCENE_MODEL_H
#define TERN_SCENE_MODEL_H

#include <tern/scene/assets.h>
#include <tern/scene/transform.h>

/// Draws a glTF file's default scene, a shape or a game's mesh. One that cannot be read shows as a magenta cube.
#define TERN_DEFAULTS_TernModel (.tint = {255, 255, 255, 255})
TERN_COMPONENT(TernModel, brings(TernTransform), //
               (TernAsset, asset),               ///< Zero draws nothing.
               (TernColor8, tint),               ///< sRGB; multiplies the base colour. Alpha below 255 is see-through.
               (bool, unlit));                   ///< Shows the base colour as it is.

/// Hides the entity and all below it: models, suns and cameras. To blink, disable and enable it.
TERN_TAG(TernHidden);

/// Whether neither the entity nor any ancestor is hidden. A system declares `lookup(TernHidden)` for it.
TERN_API bool tern_visible(const TernWorld *world, TernEntity entity);

#endif
