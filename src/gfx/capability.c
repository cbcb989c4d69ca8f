// What the driver can do. Entry points prove nothing, so every answer comes from a version, an extension or a limit.
#include "internal.h"

#include <stdlib.h>

// A capability without its case in `answer` must not compile.
#pragma GCC diagnostic error "-Wswitch"

static int limit(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static bool has(int core_version, const char *extension)
{
    return epoxy_gl_version() >= core_version || epoxy_has_gl_extension(extension);
}

static bool is_software(const char *renderer)
{
    static const char *const names[] = {"llvmpipe", "softpipe", "SWR", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        if (strstr(renderer, names[i])) {
            return true;
        }
    }
    return false;
}

static int glsl_version(void)
{
    char *minor = NULL;
    const long major = strtol((const char *)glGetString(GL_SHADING_LANGUAGE_VERSION), &minor, 10);
    return (int)(major * 100 + (*minor == '.' ? strtol(minor + 1, NULL, 10) : 0));
}

static int answer(TernGfxCapability capability, const char *renderer)
{
    switch (capability) {
    case TERN_CAP_GL_VERSION:
        return epoxy_gl_version() * 10;
    case TERN_CAP_GLSL_VERSION:
        return glsl_version();
    case TERN_CAP_SOFTWARE_RENDERER:
        return is_software(renderer);
    case TERN_CAP_MAX_TEXTURE_SIZE:
        return TERN_MIN(limit(GL_MAX_TEXTURE_SIZE), limit(GL_MAX_RENDERBUFFER_SIZE));
    case TERN_CAP_MAX_CUBE_SIZE:
        return limit(GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    case TERN_CAP_MAX_3D_SIZE:
        return limit(GL_MAX_3D_TEXTURE_SIZE);
    case TERN_CAP_MAX_ARRAY_LAYERS:
        return limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    case TERN_CAP_MAX_SAMPLES:
        return limit(GL_MAX_SAMPLES);
    case TERN_CAP_MAX_ANISOTROPY:
        return has(46, "GL_EXT_texture_filter_anisotropic") ? limit(GL_MAX_TEXTURE_MAX_ANISOTROPY) : 1;
    case TERN_CAP_MAX_TARGETS:
        return TERN_MIN(limit(GL_MAX_DRAW_BUFFERS), TERN_MAX_TARGETS);
    case TERN_CAP_MAX_EFFECT_TEXTURES:
        return TERN_MIN(limit(GL_MAX_TEXTURE_IMAGE_UNITS), TEXTURE_UNITS - 1);
    case TERN_CAP_MAX_VERTEX_TEXTURES:
        return TERN_MIN(limit(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS), TEXTURE_UNITS - 1);
    case TERN_CAP_MAX_VERTEX_ATTRIBUTES:
        return TERN_MIN(limit(GL_MAX_VERTEX_ATTRIBS), TERN_MAX_VERTEX_ATTRIBUTES);
    case TERN_CAP_MAX_UNIFORM_BLOCK_SIZE:
        return limit(GL_MAX_UNIFORM_BLOCK_SIZE);
    case TERN_CAP_UNIFORM_BLOCK_ALIGNMENT:
        return limit(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    case TERN_CAP_S3TC:
        return epoxy_has_gl_extension("GL_EXT_texture_compression_s3tc");
    case TERN_CAP_S3TC_SRGB:
        return epoxy_has_gl_extension("GL_EXT_texture_compression_s3tc") &&
               epoxy_has_gl_extension("GL_EXT_texture_sRGB");
    case TERN_CAP_BPTC:
        return has(42, "GL_ARB_texture_compression_bptc");
    case TERN_CAP_RGB565:
        return has(41, "GL_ARB_ES2_compatibility");
    case TERN_CAP_DEBUG_MESSAGES:
        return has(43, "GL_KHR_debug");
    case TERN_CAP_LOSS_DETECTION:
        return (has(45, "GL_KHR_robustness") || epoxy_has_gl_extension("GL_ARB_robustness")) &&
               limit(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET;
    case TERN_CAP_COUNT:
        break;
    }
    return 0;
}

void tern_gl_read_capabilities(TernGfx *gfx)
{
    tern_free(gfx->renderer_name);
    gfx->renderer_name = tern_text_copy((const char *)glGetString(GL_RENDERER));
    for (int i = 0; i < TERN_CAP_COUNT; i++) {
        gfx->capabilities[i] = answer((TernGfxCapability)i, gfx->renderer_name);
    }
    GLint viewport[2] = {0};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    gfx->extras = (GlExtras){
        .core_robustness = has(45, "GL_KHR_robustness"),
        .clip_control = has(45, "GL_ARB_clip_control"),
        .sample_shading = has(40, "GL_ARB_sample_shading"),
        .fixed_restart = has(43, "GL_ARB_ES3_compatibility"),
        .format_query = has(42, "GL_ARB_internalformat_query"),
        .max_viewport = TERN_MIN(viewport[0], viewport[1]),
    };
}

bool tern_gl_context_was_reset(const TernGfx *gfx)
{
    return gfx->capabilities[TERN_CAP_LOSS_DETECTION] &&
           (gfx->extras.core_robustness ? glGetGraphicsResetStatus() : glGetGraphicsResetStatusARB()) != GL_NO_ERROR;
}

int tern_gfx_capability(const TernGfx *gfx, TernGfxCapability capability)
{
    TERN_ASSERT((unsigned)capability < TERN_CAP_COUNT, "%d is not a TernGfxCapability", (int)capability);
    return gfx->capabilities[capability];
}

const char *tern_gfx_renderer_name(const TernGfx *gfx)
{
    return gfx->renderer_name;
}
