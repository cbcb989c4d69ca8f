// One GL sampler object for each sampler state in use.
#include "internal.h"

enum {
    MAX_SAMPLERS = 1024
};

void tern_gl_release_samplers(TernGfx *gfx)
{
    uint64_t key = 0, name = 0;
    for (size_t cursor = 0; !gfx->lost && tern_map_next(&gfx->samplers, &cursor, &key, &name);) {
        glDeleteSamplers(1, &(GLuint){(GLuint)name});
    }
    tern_map_clear(&gfx->samplers);
    memset(gfx->gl.samplers, 0xFF, sizeof gfx->gl.samplers);
    for (size_t e = 0; e < gfx->effects.records.count; e++) {
        Effect *effect = gfx->effects.records.items[e];
        for (size_t s = 0; effect && s < effect->slots.count; s++) {
            effect->slots.items[s].sampler_name = 0;
        }
    }
}

void tern_gl_trim_samplers(TernGfx *gfx)
{
    if (gfx->samplers.count > MAX_SAMPLERS) {
        tern_gl_release_samplers(gfx);
    }
}

GLuint tern_gl_sampler(TernGfx *gfx, const GlSamplerState *state)
{
    const uint64_t key = tern_hash_bytes(state, sizeof *state, 0);
    uint64_t found = 0;
    if (tern_map_get(&gfx->samplers, key, &found)) {
        return (GLuint)found;
    }
    GLuint name = 0;
    glGenSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, (GLint)state->min_filter);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, (GLint)state->mag_filter);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, (GLint)state->address[0]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, (GLint)state->address[1]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_R, (GLint)state->address[2]);
    glSamplerParameterf(name, GL_TEXTURE_MIN_LOD, state->min_lod);
    glSamplerParameterf(name, GL_TEXTURE_MAX_LOD, state->max_lod);
    glSamplerParameterf(name, GL_TEXTURE_LOD_BIAS, state->lod_bias);
    if (state->compare != GL_NONE) {
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, (GLint)state->compare);
    }
    const float anisotropy = tern_min(state->anisotropy, (float)gfx->capabilities[TERN_CAP_MAX_ANISOTROPY]);
    if (anisotropy > 1.0f) {
        glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY, anisotropy);
    }
    tern_map_set(&gfx->samplers, key, name);
    return name;
}
