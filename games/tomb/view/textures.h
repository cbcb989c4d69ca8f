// A level's texture pages, repacked into the engine's atlas, and the table that tells the shader where each face's
// picture lies. Meshes hold only entries of the table, so animating a texture or changing the atlas leaves them alone.
#ifndef TOMB_TEXTURES_H
#define TOMB_TEXTURES_H

#include "../level/level.h"

#include <tern/asset.h>

enum {
    TOMB_TABLE_WIDTH = 1024, ///< In texels, of which an entry takes one for each corner.
    TOMB_TEXTURE_TICKS = 5,  ///< From one step of the animated ones to the next.
};

/// Its entries are the level's object textures, and then its sprites.
typedef struct TombTextures {
    TernAtlasData *atlas; ///< Null if there are none.
    uint32_t count, rows;
    uint32_t replaced; ///< Entries that show a pack's image.
    int32_t pack;      ///< The choice that they were made for, plus 1.
    TernVec4 *corners; ///< u, v and the atlas's page.
    TernVec4 *table;   ///< The same after `step` steps.
    uint32_t step;
    bool animated;
} TombTextures;

/// Returns false and sets tern_error() if they do not fit an atlas. The packing is cached on disk by its content.
bool tomb_textures_pack(TombTextures *textures, const TombLevelData *data);
void tomb_textures_animate(TombTextures *textures, const TombLevelData *data, uint32_t step);
void tomb_textures_free(TombTextures *textures);
TernColor8 tomb_palette_color(const TombLevelData *data, uint8_t index);

// The same in two steps, with a pack's images.

typedef struct TombTexturePlan TombTexturePlan;
struct TombPack;

/// It keeps nothing of the level. The pack, which may be null, must outlive it.
TombTexturePlan *tomb_texture_plan_create(const TombLevelData *data, const struct TombPack *pack);
/// Accepts null.
void tomb_texture_plan_destroy(TombTexturePlan *plan);
/// The slow step, for any thread. It compresses only if an image matched. Call tomb_textures_animate next.
bool tomb_textures_make(TombTextures *textures, const TombTexturePlan *plan, bool compress, TernJobs *jobs);

#endif
