/// Atlases as textures.
#ifndef TERN_GFX_ATLAS_H
#define TERN_GFX_ATLAS_H

#include <tern/asset/atlas.h>
#include <tern/gfx/texture.h>

/// Uploads every page and level as it is into an sRGB texture array, whose layers are the pages. `atlas` is not kept,
/// and `label` may be null. A compressed atlas is refused unless the device supports TERN_FORMAT_BC3_SRGB.
TERN_API TernTexture tern_texture_from_atlas(TernGfx *gfx, const TernAtlasData *atlas, const char *label);

#endif
