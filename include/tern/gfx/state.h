/// How a draw blends, tests and rasterises, and how a texture is sampled. All plain values.
#ifndef TERN_GFX_STATE_H
#define TERN_GFX_STATE_H

#include <tern/gfx/texture.h>

/// Passes when `new COMPARE stored` holds.
typedef enum TernCompare {
    TERN_COMPARE_DEFAULT, ///< What the field's comment says.
    TERN_COMPARE_NEVER,
    TERN_COMPARE_LESS,
    TERN_COMPARE_EQUAL,
    TERN_COMPARE_LESS_EQUAL,
    TERN_COMPARE_GREATER,
    TERN_COMPARE_NOT_EQUAL,
    TERN_COMPARE_GREATER_EQUAL,
    TERN_COMPARE_ALWAYS,
} TernCompare;

// Blending.

/// The factors of source and destination, for colour and alpha alike.
typedef enum TernBlendMode {
    TERN_BLEND_OPAQUE,        ///< 1 and 0.
    TERN_BLEND_PREMULTIPLIED, ///< 1 and 1 - source alpha.
    TERN_BLEND_STRAIGHT,      ///< Source alpha and 1 - source alpha.
    TERN_BLEND_ADDITIVE,      ///< Source alpha and 1.
} TernBlendMode;

typedef enum TernBlendFactor {
    TERN_FACTOR_DEFAULT, ///< That of the mode.
    TERN_FACTOR_ZERO,
    TERN_FACTOR_ONE,
    TERN_FACTOR_SOURCE_COLOR,
    TERN_FACTOR_ONE_MINUS_SOURCE_COLOR,
    TERN_FACTOR_SOURCE_ALPHA,
    TERN_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    TERN_FACTOR_DESTINATION_COLOR,
    TERN_FACTOR_ONE_MINUS_DESTINATION_COLOR,
    TERN_FACTOR_DESTINATION_ALPHA,
    TERN_FACTOR_ONE_MINUS_DESTINATION_ALPHA,
    TERN_FACTOR_CONSTANT,
    TERN_FACTOR_ONE_MINUS_CONSTANT,
    TERN_FACTOR_SOURCE_ALPHA_SATURATE,
} TernBlendFactor;

typedef enum TernBlendEquation {
    TERN_EQUATION_ADD,
    TERN_EQUATION_SUBTRACT,         ///< Source minus destination.
    TERN_EQUATION_REVERSE_SUBTRACT, ///< Destination minus source.
    TERN_EQUATION_MIN,              ///< This and the next ignore the factors.
    TERN_EQUATION_MAX,
} TernBlendEquation;

typedef struct TernBlendRule {
    TernBlendFactor source, destination;
    TernBlendEquation equation;
} TernBlendRule;

enum {
    TERN_CHANNEL_RED = 1,
    TERN_CHANNEL_GREEN = 2,
    TERN_CHANNEL_BLUE = 4,
    TERN_CHANNEL_ALPHA = 8,
    TERN_CHANNEL_ALL = 15,
};

typedef struct TernBlendState {
    TernBlendMode mode;
    TernBlendRule color, alpha; ///< Factors named here replace the mode's.
    TernColor constant;
    uint8_t locked_channels[TERN_MAX_TARGETS]; ///< TERN_CHANNEL_ bits that are not written, per target.
    uint32_t locked_samples;                   ///< A bit for each MSAA sample that is not written.
    bool alpha_to_coverage;
} TernBlendState;

// Depth and stencil. Both do nothing on a target that lacks the buffer.

typedef enum TernDepthMode {
    TERN_DEPTH_TEST_AND_WRITE,
    TERN_DEPTH_TEST_ONLY,
    TERN_DEPTH_OFF,
} TernDepthMode;

typedef struct TernDepthState {
    TernDepthMode mode;
    TernCompare compare; ///< Default less or equal.
} TernDepthState;

typedef enum TernStencilOp {
    TERN_STENCIL_KEEP,
    TERN_STENCIL_ZERO,
    TERN_STENCIL_REPLACE,
    TERN_STENCIL_INCREMENT, ///< Stops at 255.
    TERN_STENCIL_DECREMENT, ///< Stops at 0.
    TERN_STENCIL_INCREMENT_WRAP,
    TERN_STENCIL_DECREMENT_WRAP,
    TERN_STENCIL_INVERT,
} TernStencilOp;

typedef struct TernStencilFace {
    TernCompare compare; ///< Of the reference with the stored value. Default always.
    TernStencilOp fail, depth_fail, pass;
} TernStencilFace;

/// Zero neither tests nor changes the stencil.
typedef struct TernStencilState {
    TernStencilFace front;
    TernStencilFace back; ///< Used if `two_sided`; otherwise `front` serves both.
    bool two_sided;
    uint8_t reference;
    uint8_t ignored_bits; ///< Left out of the comparison.
    uint8_t locked_bits;  ///< Never written.
} TernStencilState;

// Rasterising.

typedef enum TernCull {
    TERN_CULL_BACK,
    TERN_CULL_FRONT,
    TERN_CULL_NONE,
} TernCull;

typedef struct TernRasterState {
    TernCull cull;
    bool clockwise; ///< Front faces run clockwise in the picture, as a mirrored mesh's do.
    bool wireframe;
    bool depth_clamp;       ///< Triangles past the near and far planes are kept, at those depths.
    float depth_bias;       ///< In the smallest steps of the depth buffer; positive is farther.
    float slope_depth_bias; ///< Times the triangle's steepest change of depth per pixel.
} TernRasterState;

/// Zero is opaque, tests and writes depth, and culls faces that run clockwise in the picture.
typedef struct TernDrawState {
    TernBlendState blend;
    TernDepthState depth;
    TernStencilState stencil;
    TernRasterState raster;
} TernDrawState;

// Sampling.

typedef enum TernTextureFilter {
    TERN_TEXTURE_FILTER_DEFAULT, ///< What the field's comment says.
    TERN_TEXTURE_FILTER_LINEAR,
    TERN_TEXTURE_FILTER_NEAREST,
} TernTextureFilter;

typedef enum TernTextureAddress {
    TERN_ADDRESS_DEFAULT, ///< What the field's comment says.
    TERN_ADDRESS_CLAMP,
    TERN_ADDRESS_REPEAT,
    TERN_ADDRESS_MIRROR,
} TernTextureAddress;

typedef struct TernSamplerState {
    TernTextureFilter filter;                             ///< Default linear.
    TernTextureFilter min_filter, mag_filter, mip_filter; ///< Default `filter`.
    TernTextureAddress address;                           ///< Default clamp.
    TernTextureAddress address_u, address_v, address_w;   ///< Default `address`.
    int anisotropy;                                       ///< Lowered to what the driver has. Default 1.
    int first_level;                                      ///< The sharpest mip level that may be used.
    int level_count;                                      ///< How many may be used from there. Default all.
    float lod_bias;                                       ///< In mip levels; positive is blurrier.
    TernCompare compare; ///< For a shadow sampler, of its reference with the texel. Default less or equal.
} TernSamplerState;

#endif
