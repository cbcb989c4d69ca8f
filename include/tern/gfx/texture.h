/// Textures and render targets.
#ifndef TERN_GFX_TEXTURE_H
#define TERN_GFX_TEXTURE_H

#include <tern/gfx/device.h>
#include <tern/io.h>

/// Zero is null.
TERN_HANDLE(TernTexture);

/// Channels are listed in memory order; in packed formats, from the lowest bit. Unmarked ones read as 0 to 1.
typedef enum TernTextureFormat {
    TERN_FORMAT_RGBA8,
    TERN_FORMAT_RGBA8_SRGB, ///< Decoded when sampled, encoded when drawn to.
    TERN_FORMAT_BGRA8,
    TERN_FORMAT_R8,
    TERN_FORMAT_RG8,
    TERN_FORMAT_A8, ///< Reads as (0, 0, 0, a).
    TERN_FORMAT_RG8_SNORM,
    TERN_FORMAT_RGBA8_SNORM,
    TERN_FORMAT_B5G6R5,
    TERN_FORMAT_BGR5A1,
    TERN_FORMAT_BGRA4,
    TERN_FORMAT_RGB10A2,
    TERN_FORMAT_R16,
    TERN_FORMAT_RG16,
    TERN_FORMAT_RGBA16,
    TERN_FORMAT_R16F,
    TERN_FORMAT_RG16F,
    TERN_FORMAT_RGBA16F,
    TERN_FORMAT_R32F,
    TERN_FORMAT_RG32F,
    TERN_FORMAT_RGBA32F,
    TERN_FORMAT_RG11B10F,
    TERN_FORMAT_BC1,
    TERN_FORMAT_BC1_SRGB,
    TERN_FORMAT_BC2,
    TERN_FORMAT_BC2_SRGB,
    TERN_FORMAT_BC3,
    TERN_FORMAT_BC3_SRGB,
    TERN_FORMAT_BC4,
    TERN_FORMAT_BC5,
    TERN_FORMAT_BC7,
    TERN_FORMAT_BC7_SRGB,
    TERN_FORMAT_DEPTH16,
    TERN_FORMAT_DEPTH24,          ///< Uploaded and read as 32 bits, of which the top 24 count.
    TERN_FORMAT_DEPTH24_STENCIL8, ///< Stencil is the low byte of 32 bits.
    TERN_FORMAT_DEPTH32F,
    TERN_FORMAT_COUNT,
} TernTextureFormat;

typedef enum TernTextureKind {
    TERN_TEXTURE_2D,
    TERN_TEXTURE_ARRAY,
    TERN_TEXTURE_CUBE, ///< Its layers are +X, -X, +Y, -Y, +Z and -Z.
    TERN_TEXTURE_3D,
} TernTextureKind;

enum {
    TERN_ALL_LEVELS = -1, ///< A mip chain down to one texel.
    TERN_MAX_TARGETS = 4,
};

typedef struct TernTextureDesc {
    int width, height; ///< Required.
    /// Level 0 of every layer, top row first, with no padding. Other levels are made from it, unless it is compressed
    /// or depth. Null leaves the texture zero.
    const void *pixels;
    TernTextureFormat format;
    TernTextureKind kind;
    int layers; ///< Of an array, or the depth of a 3D texture. Default 1; a cube has 6.
    int levels; ///< Mip levels, or TERN_ALL_LEVELS. Default 1.
    /// The device keeps no copy, which saves memory and time; after a lost context a restore callback refills it.
    bool dynamic;

    bool render_target; ///< It can be drawn to. Like a dynamic texture it has no copy.
    int samples;        ///< MSAA of a render target, lowered to what the driver has. Default 1.
    TernDepthBuffer depth_buffer;
    bool manual_mips; ///< Unbinding the render target leaves its other levels alone.

    const char *label; ///< Names it in messages.
} TernTextureDesc;

/// A box in one mip level. A zero size reaches to the far edge, so that zero is all of level 0.
typedef struct TernTextureRegion {
    int level;
    int x, y, layer;
    int width, height, layers;
} TernTextureRegion;

/// Bytes in an image of this size; compressed formats round up to blocks of 4 by 4.
TERN_API size_t tern_texture_format_size(TernTextureFormat format, int width, int height);
/// Such as "RGBA8".
TERN_API const char *tern_texture_format_name(TernTextureFormat format);
TERN_API bool tern_gfx_supports_format(const TernGfx *gfx, TernTextureFormat format);
TERN_API bool tern_gfx_supports_target_format(const TernGfx *gfx, TernTextureFormat format);

/// Refuses a format or size that the driver lacks, more than 4 GiB in level 0, and 2 GiB if it is compressed.
TERN_API TernTexture tern_texture_create(TernGfx *gfx, const TernTextureDesc *desc);
/// Accepts null and stale handles. If it is being drawn to, the back buffer becomes the target.
TERN_API void tern_texture_destroy(TernGfx *gfx, TernTexture texture);
TERN_API bool tern_texture_is_valid(const TernGfx *gfx, TernTexture texture);
/// What was made, with defaults filled in, the samples granted and no pixels. All zero for a stale handle.
TERN_API TernTextureDesc tern_texture_desc(const TernGfx *gfx, TernTexture texture);

/// Replaces a region, or with null all of level 0. `size` must be the region's bytes. A compressed region starts and
/// ends on blocks or at the edge. Other levels stay as they are. A multisampled target cannot be written.
TERN_API bool tern_texture_write(TernGfx *gfx, TernTexture texture, const TernTextureRegion *region, const void *pixels,
                                 size_t size);
/// The reverse, in the texture's own format. It waits for the GPU. A target may be bound or multisampled.
TERN_API bool tern_texture_read(TernGfx *gfx, TernTexture texture, const TernTextureRegion *region, void *pixels,
                                size_t size);
/// Makes every level from level 0.
TERN_API bool tern_texture_generate_mips(TernGfx *gfx, TernTexture texture);
/// The GL name, for a host that draws the texture itself. It changes after a lost context, and 0 is stale.
TERN_API uint32_t tern_texture_gl_name(TernGfx *gfx, TernTexture texture);

/// Reads a PNG or JPEG as premultiplied RGBA8, ready for sprites, or an .hdr file as RGBA32F. Null `files` is the disk.
TERN_API TernTexture tern_texture_load(TernGfx *gfx, const TernFiles *files, const char *path);
/// Writes level 0 of a 2D RGBA8 texture as it is stored; the back buffer is written opaque, as it is shown.
TERN_API bool tern_texture_save_png(TernGfx *gfx, TernTexture texture, const char *path);
/// Multiplies colours by their alpha, as the default sprite blend expects.
TERN_API void tern_premultiply_alpha(TernColor8 *pixels, size_t count);

/// The back buffer: an RGBA8 render target that the device owns and resizes. Read it for a screenshot.
TERN_API TernTexture tern_gfx_back_buffer(TernGfx *gfx);
/// One opaque white texel, which the device owns.
TERN_API TernTexture tern_gfx_white_texture(const TernGfx *gfx);

// Drawing to textures.

typedef struct TernTarget {
    TernTexture texture;
    int layer; ///< Of an array or a 3D texture, or a cube's face.
    int level;
} TernTarget;

/// All have one size and sample count.
typedef struct TernTargets {
    TernTarget colors[TERN_MAX_TARGETS]; ///< From slot 0 without gaps; none for a depth-only pass.
    TernTarget depth; ///< A render target with a depth format. Default: the depth buffer that slot 0 came with.
} TernTargets;

/// Chooses where clears and draws go; null is the back buffer. Targets keep their pixels. Those that were bound have
/// their samples resolved and their mips rebuilt. Viewport, depth range and scissor are reset.
TERN_API bool tern_gfx_set_targets(TernGfx *gfx, const TernTargets *targets);
/// The same for one colour target; a null handle is the back buffer.
TERN_API bool tern_gfx_set_target(TernGfx *gfx, TernTexture texture);
/// Copies one render target over another that has one sample, scaling with a linear filter. Depth needs the same
/// size and format on both sides.
TERN_API bool tern_gfx_copy_target(TernGfx *gfx, TernTarget from, TernTarget to);

#endif
