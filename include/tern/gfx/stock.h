/// Ready-made effects, as plain values: take tern_stock_effect's defaults, change what you need, and draw with it.
#ifndef TERN_GFX_STOCK_H
#define TERN_GFX_STOCK_H

#include <tern/gfx/state.h>

/// The first five convert no colours and write premultiplied alpha. PBR lights in linear colour and writes straight
/// alpha. All read a position, and an instance matrix if the layout has TERN_VERTEX_TRANSFORM.
typedef enum TernStockKind {
    TERN_STOCK_BASIC,           ///< Unlit, or lit with normals.
    TERN_STOCK_ALPHA_TEST,      ///< Unlit, without `emissive`; drops pixels whose alpha is 0 by default.
    TERN_STOCK_DUAL_TEXTURE,    ///< Unlit: twice the product of `map` and `second_map`.
    TERN_STOCK_ENVIRONMENT_MAP, ///< Lit per vertex, reflecting a cube.
    TERN_STOCK_SKINNED,         ///< Lit, with joints and weights.
    TERN_STOCK_PBR,             ///< glTF's metallic-roughness model; a normal map needs tangents.
    TERN_STOCK_SKINNED_PBR,
} TernStockKind;

enum {
    TERN_MAX_STOCK_LIGHTS = 3,
    TERN_MAX_STOCK_BONES = 72,
    TERN_STOCK_UV_LAST = -1, ///< As a `uv_set`: 1 if the layout has it, otherwise 0.
};

typedef struct TernStockMap {
    TernTexture texture; ///< Null is white, or a flat normal, and needs no UVs.
    TernSamplerState sampler;
    int uv_set;               ///< 0 or 1.
    float uv_transform[2][3]; ///< Rows that multiply (u, v, 1). Default: the identity.
} TernStockMap;

typedef struct TernStockLight {
    bool enabled;
    TernVec3 direction; ///< In which the light travels; any length. Default down -Z.
    TernVec3 diffuse;   ///< Default white. PBR uses this alone.
    TernVec3 specular;
} TernStockLight;

typedef struct TernStockEffect {
    TernStockKind kind;
    TernMat4 world, view, projection; ///< Default: the identity.

    TernVec3 diffuse; ///< Default white. PBR's base colour.
    float alpha;      ///< Default 1.
    TernVec3 emissive;
    TernVec3 specular;    ///< Default white. For PBR it tints the reflection of non-metals.
    float specular_power; ///< Default 16.
    bool vertex_color;    ///< Multiplies by the layout's colour.
    TernStockMap map;
    TernStockMap second_map; ///< Of a dual texture. Its `uv_set` defaults to TERN_STOCK_UV_LAST.

    bool lighting;  ///< Of a basic effect.
    bool per_pixel; ///< Of a basic or skinned effect.
    TernVec3 ambient;
    TernStockLight lights[TERN_MAX_STOCK_LIGHTS]; ///< The first is enabled by default.

    struct {
        bool enabled;
        TernVec3 color;
        float start, end; ///< Depths in front of the camera. Default 0 and 1.
    } fog;

    struct {
        TernCompare compare; ///< Keeps a pixel if round(255 * alpha) compares so with `reference`. Default always.
        uint8_t reference;
    } alpha_test;

    struct {
        TernTexture cube; ///< Required.
        TernSamplerState sampler;
        float amount, fresnel; ///< Default 1. A `fresnel` of 0 reflects alike at all angles.
        TernVec3 specular;     ///< Times the cube's alpha, added.
    } environment;

    struct {
        const TernAffine *bones; ///< Required; those past `bone_count` are the identity.
        int bone_count;          ///< Up to TERN_MAX_STOCK_BONES.
        int weights_per_vertex;  ///< 1 to 4. Default 4.
    } skin;

    struct {
        float metallic, roughness, normal_scale, occlusion_strength; ///< Default 1.
        float ior;                                                   ///< Default 1.5.
        float specular_weight;                                       ///< Default 1.
        /// `map` and `emissive_map` hold sRGB colours whatever their format.
        TernStockMap metallic_roughness_map, normal_map, occlusion_map, emissive_map;
        bool linear_output; ///< Leaves out the sRGB encoding, for an HDR target. An sRGB target encodes by itself.
    } pbr;
} TernStockEffect;

/// An effect of this kind with every default.
TERN_API TernStockEffect tern_stock_effect(TernStockKind kind);
/// Turns lighting on, with a key, a fill and a back light and a blue ambient.
TERN_API void tern_stock_effect_default_lighting(TernStockEffect *effect);

#endif
