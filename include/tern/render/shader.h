/// A game's own material shaders. docs/materials.md gives the GLSL side.
#ifndef TERN_RENDER_SHADER_H
#define TERN_RENDER_SHADER_H

#include <tern/gfx.h>
#include <tern/scene.h>

/// The draw that a shader is being fed for.
typedef struct TernShaderDraw {
    const TernWorld *world; ///< All of it may be read.
    TernGfx *gfx;
    TernEntity camera;
    TernEntity entity;   ///< Null unless the shader is `per_entity`.
    void *renderer;      ///< Private.
    const void *program; ///< Private.
} TernShaderDraw;

typedef struct TernShaderDesc {
    const char *name;   ///< Required. Without `source` it is the path of a GLSL file.
    const char *source; ///< Copied.
    /// Called on the main thread before each draw, to set uniforms and nothing else. May be null.
    void (*feed)(void *user, const TernShaderDraw *draw);
    void *user;
    float reach;     ///< How far its vertex function may move a vertex, in the model's units, for culling.
    bool per_entity; ///< Each entity is fed and drawn on its own.
} TernShaderDesc;

/// Returns the asset for TernRenderState.shader. Using a name again replaces that shader. Call it outside systems, or
/// with `write_world`. A file that needs none of the above works without this call.
TERN_API TernAsset tern_shader_register(TernWorld *world, const TernShaderDesc *desc);

/// As tern_uniform_set and tern_uniform_set_texture. They pass over a name that this variant has no use for, as one
/// that draws only depth has for colours.
TERN_API void tern_shader_set(const TernShaderDraw *draw, const char *name, const void *data, size_t size);
TERN_API void tern_shader_set_texture(const TernShaderDraw *draw, const char *name, TernTexture texture,
                                      const TernSamplerState *sampler);
/// The same for an image asset or a camera's texture, which is white while it loads. With `srgb` an image's colours
/// are sampled as linear light. A camera's always come as they show.
TERN_API void tern_shader_set_image(const TernShaderDraw *draw, const char *name, TernAsset image, bool srgb,
                                    const TernSamplerState *sampler);

#endif
