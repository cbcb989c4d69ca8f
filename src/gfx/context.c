// Sharing GL: with other windows' contexts, and with a host's code in the same one.
#include "internal.h"

static void take_state(TernGfx *gfx)
{
    memset(&gfx->gl, 0xFF, sizeof gfx->gl);
    gfx->last_state_applied = false;
    gfx->handed_back = false;
    // What the device sets once, and a host may have changed.
    static const GLenum off[] = {GL_DITHER,          GL_RASTERIZER_DISCARD,   GL_PRIMITIVE_RESTART,
                                 GL_COLOR_LOGIC_OP,  GL_LINE_SMOOTH,          GL_POLYGON_SMOOTH,
                                 GL_SAMPLE_COVERAGE, GL_POLYGON_OFFSET_POINT, GL_SAMPLE_ALPHA_TO_ONE};
    static const GLenum zero[] = {GL_PACK_ROW_LENGTH,   GL_PACK_IMAGE_HEIGHT,   GL_PACK_SKIP_PIXELS,
                                  GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_IMAGES,    GL_PACK_SWAP_BYTES,
                                  GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                  GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES,  GL_UNPACK_SWAP_BYTES};
    for (size_t i = 0; i < TERN_COUNT(off); i++) {
        glDisable(off[i]);
    }
    for (size_t i = 0; i < TERN_COUNT(zero); i++) {
        glPixelStorei(zero[i], 0);
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glEnable(GL_MULTISAMPLE);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glPointSize(1.0f);
    glLineWidth(1.0f);
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    for (GLenum i = 0; i < 8; i++) {
        glDisable(GL_CLIP_DISTANCE0 + i);
    }
    if (gfx->extras.clip_control) {
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
    if (gfx->extras.sample_shading) {
        glDisable(GL_SAMPLE_SHADING);
    }
    if (gfx->extras.fixed_restart) {
        glDisable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    }
}

bool tern_gl_enter(TernGfx *gfx)
{
    if (gfx->lost || (gfx->desc.window && !tern_window_make_current(gfx->desc.window))) {
        return false;
    }
    if (gfx->handed_back) {
        take_state(gfx);
    }
    return true;
}

void tern_gfx_invalidate_state(TernGfx *gfx)
{
    gfx->handed_back = true;
}

static void reset_pipeline(void)
{
    static const GLenum off[] = {
        GL_BLEND,
        GL_DEPTH_TEST,
        GL_STENCIL_TEST,
        GL_CULL_FACE,
        GL_SCISSOR_TEST,
        GL_DEPTH_CLAMP,
        GL_SAMPLE_MASK,
        GL_POLYGON_OFFSET_FILL,
        GL_POLYGON_OFFSET_LINE,
        GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_PROGRAM_POINT_SIZE,
        GL_FRAMEBUFFER_SRGB,
        GL_TEXTURE_CUBE_MAP_SEAMLESS,
    };
    for (size_t i = 0; i < TERN_COUNT(off); i++) {
        glDisable(off[i]);
    }
    glEnable(GL_DITHER);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendFunc(GL_ONE, GL_ZERO);
    glBlendEquation(GL_FUNC_ADD);
    glBlendColor(0, 0, 0, 0);
    glSampleMaski(0, ~0u);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
    glDepthRange(0, 1);
    glStencilMask(~0u);
    glStencilFunc(GL_ALWAYS, 0, ~0u);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glPolygonOffset(0, 0);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void tern_gfx_reset_state(TernGfx *gfx)
{
    if (!tern_gl_enter(gfx)) {
        return;
    }
    reset_pipeline();
    // A sampler object would override the host's textures' own filters, and the host's next index buffer would land in
    // a vertex array of the device's.
    for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
        glBindSampler(unit, 0);
    }
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glUseProgram(0);
    glBindFramebuffer(GL_FRAMEBUFFER, gfx->desc.window ? 0 : gfx->desc.host_framebuffer);
    const TernWindowSize size = gfx->presentation.window;
    if (size.pixel_width > 0) {
        glViewport(0, 0, size.pixel_width, size.pixel_height);
        glScissor(0, 0, size.pixel_width, size.pixel_height);
    }
    gfx->handed_back = true;
}
