// The device's enums and formats in GL's terms. Needs no context.
#ifndef TERN_GFX_MAPPING_H
#define TERN_GFX_MAPPING_H

#include <epoxy/gl.h>
#include <tern/gfx.h>

enum {
    FORMAT_RENDERABLE = 1,
    FORMAT_COMPRESSED = 2,
    FORMAT_SRGB = 4,
    FORMAT_DEPTH = 8,
    FORMAT_STENCIL = 16,
};

typedef struct FormatInfo {
    const char *name;
    GLenum internal, layout, type;
    uint8_t bytes; ///< Of a texel, or of a 4 by 4 block.
    uint8_t flags;
    TernGfxCapability needs; ///< TERN_CAP_GL_VERSION, which is never 0, if GL 3.3 suffices.
} FormatInfo;

/// Null for a value outside the enum.
const FormatInfo *tern_gl_format(TernTextureFormat format);

typedef struct GlStencilFace {
    GLenum function[3];  ///< Comparison, reference and mask.
    GLenum operation[3]; ///< Fail, depth fail and pass.
} GlStencilFace;

/// A TernDrawState with every default filled in. Each field is the arguments of one GL call.
typedef struct GlDrawState {
    GLuint blend, depth_test, stencil_test, cull, polygon_offset, depth_clamp, sample_mask, alpha_to_coverage;
    GLenum factors[4], equations[2];
    float constant[4];
    GLuint channels[TERN_MAX_TARGETS];
    GLuint samples;
    GLenum depth_function;
    GLuint depth_write;
    GlStencilFace stencil[2]; ///< Front and back.
    GLuint stencil_write;
    GLenum cull_face, front_face, polygon_mode;
    float offset[2];
} GlDrawState;

typedef struct GlSamplerState {
    GLenum min_filter, mag_filter, address[3];
    GLenum compare; ///< GL_NONE unless a shadow sampler reads it.
    float anisotropy, min_lod, max_lod, lod_bias;
} GlSamplerState;

/// These return false and set tern_error() if a field is outside its enum or range.
bool tern_gl_map_draw_state(const TernDrawState *state, GlDrawState *out);
bool tern_gl_map_sampler(const TernSamplerState *state, bool shadow, GlSamplerState *out);
bool tern_gl_map_topology(TernTopology topology, GLenum *out);

typedef struct UniformType {
    GLenum type;
    GLenum scalar; ///< GL_FLOAT, GL_INT or GL_UNSIGNED_INT; GL_NONE for a sampler.
    const char *name;
    uint8_t columns, rows;
    bool shadow;
    TernTextureKind texture_kind;
} UniformType;

/// Null for a GLSL type that the device cannot feed.
const UniformType *tern_gl_uniform_type(GLenum type);

GLenum tern_gl_texture_target(TernTextureKind kind);
/// 0 for none.
GLenum tern_gl_depth_buffer_format(TernDepthBuffer depth_buffer);
uint32_t tern_gl_primitive_count(TernTopology topology, uint32_t vertices);

#endif
