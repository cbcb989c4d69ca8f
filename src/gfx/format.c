// Surface formats.
#include "mapping.h"

enum {
    R = FORMAT_RENDERABLE,
    C = FORMAT_COMPRESSED,
    S = FORMAT_SRGB,
    D = FORMAT_DEPTH | FORMAT_RENDERABLE,
};

#define PLAIN(name, internal, layout, type, bytes, flags) \
    [TERN_FORMAT_##name] = {#name, (internal), (layout), (type), (bytes), (flags), TERN_CAP_GL_VERSION}
#define BLOCKS(name, internal, bytes, flags, needs) \
    [TERN_FORMAT_##name] = {#name, (internal), 0, 0, (bytes), (flags), (needs)}

static const FormatInfo formats[] = {
    PLAIN(RGBA8, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, R),
    PLAIN(RGBA8_SRGB, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, R | S),
    PLAIN(BGRA8, GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE, 4, R),
    PLAIN(R8, GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, R),
    PLAIN(RG8, GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2, R),
    PLAIN(A8, GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, 0),
    PLAIN(RG8_SNORM, GL_RG8_SNORM, GL_RG, GL_BYTE, 2, 0),
    PLAIN(RGBA8_SNORM, GL_RGBA8_SNORM, GL_RGBA, GL_BYTE, 4, 0),
    PLAIN(B5G6R5, GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2, R),
    PLAIN(BGR5A1, GL_RGB5_A1, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV, 2, R),
    PLAIN(BGRA4, GL_RGBA4, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV, 2, R),
    PLAIN(RGB10A2, GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4, R),
    PLAIN(R16, GL_R16, GL_RED, GL_UNSIGNED_SHORT, 2, R),
    PLAIN(RG16, GL_RG16, GL_RG, GL_UNSIGNED_SHORT, 4, R),
    PLAIN(RGBA16, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8, R),
    PLAIN(R16F, GL_R16F, GL_RED, GL_HALF_FLOAT, 2, R),
    PLAIN(RG16F, GL_RG16F, GL_RG, GL_HALF_FLOAT, 4, R),
    PLAIN(RGBA16F, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8, R),
    PLAIN(R32F, GL_R32F, GL_RED, GL_FLOAT, 4, R),
    PLAIN(RG32F, GL_RG32F, GL_RG, GL_FLOAT, 8, R),
    PLAIN(RGBA32F, GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, R),
    PLAIN(RG11B10F, GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 4, R),
    BLOCKS(BC1, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 8, C, TERN_CAP_S3TC),
    BLOCKS(BC1_SRGB, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, 8, C | S, TERN_CAP_S3TC_SRGB),
    BLOCKS(BC2, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 16, C, TERN_CAP_S3TC),
    BLOCKS(BC2_SRGB, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, 16, C | S, TERN_CAP_S3TC_SRGB),
    BLOCKS(BC3, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 16, C, TERN_CAP_S3TC),
    BLOCKS(BC3_SRGB, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, 16, C | S, TERN_CAP_S3TC_SRGB),
    BLOCKS(BC4, GL_COMPRESSED_RED_RGTC1, 8, C, TERN_CAP_GL_VERSION),
    BLOCKS(BC5, GL_COMPRESSED_RG_RGTC2, 16, C, TERN_CAP_GL_VERSION),
    BLOCKS(BC7, GL_COMPRESSED_RGBA_BPTC_UNORM, 16, C, TERN_CAP_BPTC),
    BLOCKS(BC7_SRGB, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 16, C | S, TERN_CAP_BPTC),
    PLAIN(DEPTH16, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2, D),
    PLAIN(DEPTH24, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4, D),
    PLAIN(DEPTH24_STENCIL8, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4, D | FORMAT_STENCIL),
    PLAIN(DEPTH32F, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, D),
};
_Static_assert(TERN_COUNT(formats) == TERN_FORMAT_COUNT, "every format needs a row");

const FormatInfo *tern_gl_format(TernTextureFormat format)
{
    return (unsigned)format < TERN_FORMAT_COUNT ? &formats[format] : NULL;
}

const char *tern_texture_format_name(TernTextureFormat format)
{
    const FormatInfo *info = tern_gl_format(format);
    return info ? info->name : "unknown";
}

size_t tern_texture_format_size(TernTextureFormat format, int width, int height)
{
    const FormatInfo *info = tern_gl_format(format);
    if (!info || width <= 0 || height <= 0) {
        return 0;
    }
    const size_t block = info->flags & FORMAT_COMPRESSED ? 4 : 1;
    return (((size_t)width + block - 1) / block) * (((size_t)height + block - 1) / block) * info->bytes;
}

bool tern_gfx_supports_format(const TernGfx *gfx, TernTextureFormat format)
{
    const FormatInfo *info = tern_gl_format(format);
    return info && tern_gfx_capability(gfx, info->needs) != 0;
}

bool tern_gfx_supports_target_format(const TernGfx *gfx, TernTextureFormat format)
{
    return tern_gfx_supports_format(gfx, format) && (formats[format].flags & FORMAT_RENDERABLE);
}

void tern_premultiply_alpha(TernColor8 *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const TernColor8 p = pixels[i];
        pixels[i] = (TernColor8){(uint8_t)((p.r * p.a + 127) / 255), (uint8_t)((p.g * p.a + 127) / 255),
                                 (uint8_t)((p.b * p.a + 127) / 255), p.a};
    }
}
