#include <tern/gfx/atlas.h>

TernTexture tern_texture_from_atlas(TernGfx *gfx, const TernAtlasData *atlas, const char *label)
{
    static const TernTextureFormat formats[] = {
        [TERN_ATLAS_DATA_RGBA8] = TERN_FORMAT_RGBA8_SRGB,
        [TERN_ATLAS_DATA_BC1] = TERN_FORMAT_BC1_SRGB,
        [TERN_ATLAS_DATA_BC3] = TERN_FORMAT_BC3_SRGB,
    };
    const TernTexture texture = tern_texture_create(gfx, &(TernTextureDesc){.width = (int)atlas->width,
                                                                            .height = (int)atlas->height,
                                                                            .format = formats[atlas->format],
                                                                            .kind = TERN_TEXTURE_ARRAY,
                                                                            .layers = (int)atlas->page_count,
                                                                            .levels = (int)atlas->level_count,
                                                                            .label = label ? label : "atlas"});
    for (uint32_t i = 0; tern_texture_is_valid(gfx, texture) && i < atlas->level_count; i++) {
        const TernTextureRegion region = {.level = (int)i};
        if (!tern_texture_write(gfx, texture, &region, atlas->levels[i].pixels, atlas->levels[i].size)) {
            tern_texture_destroy(gfx, texture);
            return (TernTexture){0};
        }
    }
    return texture;
}
