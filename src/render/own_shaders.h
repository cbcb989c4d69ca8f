// A game's shaders.
#ifndef TERN_RENDER_OWN_SHADERS_H
#define TERN_RENDER_OWN_SHADERS_H

#include "core.h"

// What the world holds for the zero asset and for a file that was never registered is all zero.
TernShaderDesc tern_shader_desc(const TernWorld *world, TernAsset asset, uint64_t *version);

// A shader as the renderer has read it.
typedef struct OwnShader {
    TernShaderDesc desc; // Its strings are not to be kept.
    char *text;          // Null if it cannot be read.
    const char *label;
    uint64_t key;   // Of its programs. Zero until it has loaded.
    uint64_t frame; // The last that brought it up to date.
    bool has_vertex, has_surface, discards;
    bool broken; // It cannot be read or used, which has been logged.
} OwnShader;

// Follows its file or registration. The pointer lasts as long as the renderer.
OwnShader *tern_own_shader(Renderer *renderer, TernAsset asset);
// Puts its text into a variant.
void tern_own_shader_use(const OwnShader *shader, Variant *variant);
// Lets the game set the uniforms of one of its programs.
void tern_own_shader_feed(const OwnShader *shader, Renderer *renderer, const View *view, const Program *program,
                          TernEntity entity);
void tern_own_shaders_free(Renderer *renderer);

#endif
