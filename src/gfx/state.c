// Sets GL's state and bindings through a cache, so that a redundant change never reaches the driver.
#include "internal.h"

#define DIFFERS(field) cache_update(gfx, &gfx->gl.draw.field, &wanted->field, sizeof wanted->field)
#define ENABLE(feature, field) tern_gl_enable(gfx, (feature), &gfx->gl.draw.field, wanted->field)

void tern_gl_enable(TernGfx *gfx, GLenum feature, GLuint *cached, GLuint enabled)
{
    if (!cache_set(gfx, cached, enabled)) {
        return;
    }
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

static void apply_write_masks(TernGfx *gfx, const GlDrawState *wanted, unsigned unwritten)
{
    for (GLuint i = 0; i < TERN_MAX_TARGETS; i++) {
        const GLuint mask = unwritten >> i & 1u ? 0 : wanted->channels[i];
        if (cache_set(gfx, &gfx->gl.draw.channels[i], mask)) {
            glColorMaski(i, mask & 1u, mask >> 1 & 1u, mask >> 2 & 1u, mask >> 3 & 1u);
        }
    }
    if (DIFFERS(depth_write)) {
        glDepthMask((GLboolean)wanted->depth_write);
    }
    if (DIFFERS(stencil_write)) {
        glStencilMask(wanted->stencil_write);
    }
}

static void apply_blend(TernGfx *gfx, const GlDrawState *wanted)
{
    ENABLE(GL_BLEND, blend);
    if (wanted->blend && DIFFERS(factors)) {
        glBlendFuncSeparate(wanted->factors[0], wanted->factors[1], wanted->factors[2], wanted->factors[3]);
    }
    if (wanted->blend && DIFFERS(equations)) {
        glBlendEquationSeparate(wanted->equations[0], wanted->equations[1]);
    }
    if (wanted->blend && DIFFERS(constant)) {
        glBlendColor(wanted->constant[0], wanted->constant[1], wanted->constant[2], wanted->constant[3]);
    }
    ENABLE(GL_SAMPLE_ALPHA_TO_COVERAGE, alpha_to_coverage);
    ENABLE(GL_SAMPLE_MASK, sample_mask);
    if (wanted->sample_mask && DIFFERS(samples)) {
        glSampleMaski(0, wanted->samples);
    }
}

static void apply_depth_and_stencil(TernGfx *gfx, const GlDrawState *wanted)
{
    ENABLE(GL_DEPTH_TEST, depth_test);
    if (wanted->depth_test && DIFFERS(depth_function)) {
        glDepthFunc(wanted->depth_function);
    }
    ENABLE(GL_STENCIL_TEST, stencil_test);
    for (int i = 0; wanted->stencil_test && i < 2; i++) {
        const GlStencilFace *face = &wanted->stencil[i];
        if (DIFFERS(stencil[i].function)) {
            glStencilFuncSeparate(i ? GL_BACK : GL_FRONT, face->function[0], (GLint)face->function[1],
                                  face->function[2]);
        }
        if (DIFFERS(stencil[i].operation)) {
            glStencilOpSeparate(i ? GL_BACK : GL_FRONT, face->operation[0], face->operation[1], face->operation[2]);
        }
    }
}

static void apply_raster(TernGfx *gfx, const GlDrawState *wanted)
{
    ENABLE(GL_CULL_FACE, cull);
    ENABLE(GL_DEPTH_CLAMP, depth_clamp);
    if (wanted->cull && DIFFERS(cull_face)) {
        glCullFace(wanted->cull_face);
    }
    if (DIFFERS(front_face)) {
        glFrontFace(wanted->front_face);
    }
    if (DIFFERS(polygon_mode)) {
        glPolygonMode(GL_FRONT_AND_BACK, wanted->polygon_mode);
    }
    tern_gl_enable(gfx, GL_POLYGON_OFFSET_LINE, &gfx->gl.line_offset,
                   wanted->polygon_offset && wanted->polygon_mode == GL_LINE);
    ENABLE(GL_POLYGON_OFFSET_FILL, polygon_offset);
    if (wanted->polygon_offset && DIFFERS(offset)) {
        glPolygonOffset(wanted->offset[0], wanted->offset[1]);
    }
}

bool tern_gl_choose_state(TernGfx *gfx, const TernDrawState *state)
{
    static const TernDrawState zero;
    state = state ? state : &zero;
    // Padding that differs only costs a second mapping.
    if (memcmp((const char *)state, (const char *)&gfx->last_state, sizeof *state) == 0) {
        return true;
    }
    GlDrawState mapped;
    if (!tern_gl_map_draw_state(state, &mapped)) {
        return false;
    }
    memcpy(&gfx->last_state, state, sizeof *state);
    gfx->last_gl_state = mapped;
    gfx->last_state_applied = false;
    return true;
}

void tern_gl_apply_state(TernGfx *gfx, const Effect *effect)
{
    const Destination *to = &gfx->destination;
    tern_gl_bind_framebuffer(gfx, GL_DRAW_FRAMEBUFFER, to->framebuffer);
    tern_gl_scissor(gfx, to->scissored ? to->scissor : NULL);
    if (cache_update(gfx, gfx->gl.viewport, to->viewport, sizeof to->viewport)) {
        glViewport(to->viewport[0], to->viewport[1], to->viewport[2], to->viewport[3]);
    }
    if (cache_update(gfx, gfx->gl.depth_range, to->depth_range, sizeof to->depth_range)) {
        glDepthRange(to->depth_range[0], to->depth_range[1]);
    }
    // GL may fill a target that the effect has no output for with anything.
    const unsigned unwritten = ~effect->outputs & ((1u << to->color_count) - 1);
    if (!gfx->last_state_applied || unwritten != gfx->last_unwritten) {
        gfx->last_unwritten = unwritten;
        apply_write_masks(gfx, &gfx->last_gl_state, unwritten);
        apply_blend(gfx, &gfx->last_gl_state);
        apply_depth_and_stencil(gfx, &gfx->last_gl_state);
        apply_raster(gfx, &gfx->last_gl_state);
        gfx->last_state_applied = true;
    }
}

void tern_gl_unlock_writes(TernGfx *gfx)
{
    static const GlDrawState unlocked = {
        .channels = {TERN_CHANNEL_ALL, TERN_CHANNEL_ALL, TERN_CHANNEL_ALL, TERN_CHANNEL_ALL},
        .depth_write = 1,
        .stencil_write = 0xFF,
    };
    apply_write_masks(gfx, &unlocked, 0);
    gfx->last_state_applied = false;
}

void tern_gl_scissor(TernGfx *gfx, const GLint *box)
{
    tern_gl_enable(gfx, GL_SCISSOR_TEST, &gfx->gl.scissor_test, box != NULL);
    if (box && cache_update(gfx, gfx->gl.scissor, box, sizeof gfx->gl.scissor)) {
        glScissor(box[0], box[1], box[2], box[3]);
    }
}

void tern_gl_bind_framebuffer(TernGfx *gfx, GLenum target, GLuint name)
{
    if (cache_set(gfx, target == GL_DRAW_FRAMEBUFFER ? &gfx->gl.draw_framebuffer : &gfx->gl.read_framebuffer, name)) {
        glBindFramebuffer(target, name);
    }
}

static void activate_unit(TernGfx *gfx, GLuint unit)
{
    if (cache_set(gfx, &gfx->gl.active_unit, unit)) {
        glActiveTexture(GL_TEXTURE0 + unit);
    }
}

void tern_gl_bind_texture(TernGfx *gfx, GLuint unit, const Texture *texture)
{
    if (cache_set(gfx, &gfx->gl.textures[unit], texture->name)) {
        activate_unit(gfx, unit);
        glBindTexture(tern_gl_texture_target(texture->desc.kind), texture->name);
    }
}

void tern_gl_edit_texture(TernGfx *gfx, const Texture *texture)
{
    // No effect gets the last unit, so editing disturbs no draw's bindings.
    activate_unit(gfx, TEXTURE_UNITS - 1);
    tern_gl_bind_texture(gfx, TEXTURE_UNITS - 1, texture);
}

void tern_gl_use_program(TernGfx *gfx, GLuint program)
{
    if (cache_set(gfx, &gfx->gl.program, program)) {
        glUseProgram(program);
    }
}
