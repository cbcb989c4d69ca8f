/// Effects written in GLSL.
#ifndef TERN_GFX_EFFECT_H
#define TERN_GFX_EFFECT_H

#include <tern/gfx/buffer.h>
#include <tern/gfx/state.h>

/// Zero is null.
TERN_HANDLE(TernEffect);

/// Sources are up to 1 MiB each and compile at the `#version` they declare, or else 330 core. Vertex inputs are named
/// as TernVertexMeaning says. Fragment output n is declared with `layout(location = n)`; a target with no
/// output keeps its pixels.
typedef struct TernEffectDesc {
    const char *vertex, *fragment; ///< Required.
    /// Defines or shared code, put before both sources without moving their line numbers. It can test
    /// TERN_VERTEX_SHADER and TERN_FRAGMENT_SHADER.
    const char *prelude;
    const char *label; ///< Names it in messages.
} TernEffectDesc;

/// A uniform, sampler or uniform block of one effect, looked up once. Zero is null.
typedef struct TernUniform {
    TernEffect effect;
    uint32_t slot;
} TernUniform;

/// Compiles and links. On failure tern_error() has one `label.fragment:line: message` for each mistake.
TERN_API TernEffect tern_effect_create(TernGfx *gfx, const TernEffectDesc *desc);
/// Accepts null and stale handles.
TERN_API void tern_effect_destroy(TernGfx *gfx, TernEffect effect);
TERN_API bool tern_effect_is_valid(const TernGfx *gfx, TernEffect effect);

// An effect keeps its values, through a lost context too. They reach GL at its next draw, if they changed.

/// Finds `tint`, `lights[2].color`, the array `bones`, the sampler `maps[1]` or the block `Camera`. Returns null and
/// sets tern_error(), without logging, if there is none: the compiler drops what a shader does not use.
TERN_API TernUniform tern_effect_uniform(TernGfx *gfx, TernEffect effect, const char *name);

// These three quietly return false for a null uniform, so that one piece of code can feed several variants.

/// Sets a value, or an array's first elements, from packed 32-bit numbers; matrices are column-major. For a block,
/// sets its first bytes in the block's own layout. Elements past the last that the shader reads are ignored.
TERN_API bool tern_uniform_set(TernGfx *gfx, TernUniform uniform, const void *data, size_t size);
/// The texture's kind must suit the sampler. A null `sampler` is linear and clamped.
TERN_API bool tern_uniform_set_texture(TernGfx *gfx, TernUniform uniform, TernTexture texture,
                                       const TernSamplerState *sampler);
/// Feeds a block from a uniform buffer, at a multiple of TERN_CAP_UNIFORM_BLOCK_ALIGNMENT.
TERN_API bool tern_uniform_set_buffer(TernGfx *gfx, TernUniform uniform, TernBuffer buffer, size_t offset);

// By name. These refuse an unknown name and a value of another type.

TERN_API bool tern_effect_set_float(TernGfx *gfx, TernEffect effect, const char *name, float value);
/// Also for `bool` and `uint`.
TERN_API bool tern_effect_set_int(TernGfx *gfx, TernEffect effect, const char *name, int32_t value);
TERN_API bool tern_effect_set_vec2(TernGfx *gfx, TernEffect effect, const char *name, TernVec2 value);
TERN_API bool tern_effect_set_vec3(TernGfx *gfx, TernEffect effect, const char *name, TernVec3 value);
TERN_API bool tern_effect_set_vec4(TernGfx *gfx, TernEffect effect, const char *name, TernVec4 value);
TERN_API bool tern_effect_set_mat4(TernGfx *gfx, TernEffect effect, const char *name, const TernMat4 *value);
TERN_API bool tern_effect_set_texture(TernGfx *gfx, TernEffect effect, const char *name, TernTexture texture,
                                      const TernSamplerState *sampler);

#endif
