/// glTF's metallic-roughness materials.
#ifndef TERN_ASSET_MATERIAL_H
#define TERN_ASSET_MATERIAL_H

#include <tern/core/math.h>

typedef enum TernWrapData {
    TERN_WRAP_DATA_REPEAT,
    TERN_WRAP_DATA_CLAMP,
    TERN_WRAP_DATA_MIRROR,
} TernWrapData;

typedef enum TernFilterData {
    TERN_FILTER_DATA_LINEAR,
    TERN_FILTER_DATA_NEAREST,
    TERN_FILTER_DATA_NONE, ///< Only between mip levels: use the full image alone.
} TernFilterData;

/// Zero repeats and filters trilinearly.
typedef struct TernSamplerData {
    TernWrapData wrap_u, wrap_v;
    TernFilterData magnify, minify, mip;
} TernSamplerData;

/// How a material uses an image.
typedef struct TernTextureData {
    int32_t image;   ///< Index into the model's images, or -1 for no map.
    uint32_t uv_set; ///< 0 or 1. The mesh may lack it.
    TernSamplerData sampler;
    float uv_transform[2][3]; ///< Sample at this matrix times (u, v, 1).
} TernTextureData;

typedef enum TernAlphaData {
    TERN_ALPHA_DATA_OPAQUE,
    TERN_ALPHA_DATA_MASK, ///< Drawn only where alpha is at least the cutoff.
    TERN_ALPHA_DATA_BLEND,
} TernAlphaData;

/// Factors are linear, and multiply their maps.
typedef struct TernMaterialData {
    const char *name, *extras;
    TernColor base_color;
    TernVec3 emissive; ///< Includes the emissive strength, so it may exceed 1.
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    TernAlphaData alpha;
    bool two_sided, unlit;
    TernTextureData base_color_map;         ///< sRGB.
    TernTextureData metallic_roughness_map; ///< Roughness in green, metalness in blue.
    TernTextureData normal_map;
    TernTextureData occlusion_map; ///< In red.
    TernTextureData emissive_map;  ///< sRGB.
} TernMaterialData;

/// What glTF gives a mesh that names no material: white, rough metal with no maps.
TERN_API TernMaterialData tern_material_data_default(void);

#endif
