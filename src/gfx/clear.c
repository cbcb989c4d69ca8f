// Rectangles on the destination: the viewport, the scissor and clears.
#include "internal.h"

#include <math.h>
#include <stdlib.h>

/// Far past any target, and small enough for whole numbers to be exact.
static const float MAX_PIXEL = 4194304.0f;

static void round_rect(TernRect pixels, GLint box[4])
{
    // Rounding edges, not sizes, keeps neighbouring rectangles free of gaps.
    const float edges[] = {pixels.x, pixels.y, pixels.x + pixels.width, pixels.y + pixels.height};
    for (int i = 0; i < 4; i++) {
        box[i] = (GLint)floorf(tern_clamp(edges[i], -MAX_PIXEL, MAX_PIXEL) + 0.5f) - (i < 2 ? 0 : box[i - 2]);
    }
}

static bool to_pixels(const Destination *to, const TernRect *rect, GLint box[4])
{
    if (!isfinite(rect->x) || !isfinite(rect->y) || !isfinite(rect->width) || !isfinite(rect->height) ||
        rect->width < 0 || rect->height < 0) {
        return tern_set_error("the rectangle of %g by %g at %g, %g has a negative side or is not finite",
                              (double)rect->width, (double)rect->height, (double)rect->x, (double)rect->y);
    }
    round_rect((TernRect){to->area.x + rect->x * to->scale.x, to->area.y + rect->y * to->scale.y,
                          rect->width * to->scale.x, rect->height * to->scale.y},
               box);
    return true;
}

void tern_gl_reset_view(TernGfx *gfx)
{
    Destination *to = &gfx->destination;
    to->area = to->is_back_buffer ? gfx->presentation.area : (TernRect){0, 0, (float)to->width, (float)to->height};
    to->scale = to->is_back_buffer ? gfx->presentation.scale : (TernVec2){1, 1};
    round_rect(to->area, to->viewport);
    to->depth_range[0] = 0.0f;
    to->depth_range[1] = 1.0f;
    to->scissored = false;
}

TernVec2 tern_gfx_target_size(TernGfx *gfx)
{
    tern_gl_follow_window(gfx);
    const Destination *to = &gfx->destination;
    return to->is_back_buffer ? gfx->presentation.logical_size : (TernVec2){to->area.width, to->area.height};
}

bool tern_gl_check_viewport(const TernGfx *gfx, const GLint box[4])
{
    const int most = gfx->extras.max_viewport;
    return (abs(box[0]) <= most && abs(box[1]) <= most && box[2] <= most && box[3] <= most) ||
           tern_set_error("a viewport of %d by %d pixels at %d, %d is past the driver's limit of %d", box[2], box[3],
                          box[0], box[1], most);
}

bool tern_gfx_set_viewport(TernGfx *gfx, const TernRect *viewport)
{
    open_frame(gfx);
    Destination *to = &gfx->destination;
    if (!viewport) {
        round_rect(to->area, to->viewport);
        return true;
    }
    GLint box[4] = {0};
    if (!to_pixels(to, viewport, box) || !tern_gl_check_viewport(gfx, box)) {
        return tern_gl_refuse(gfx, "set the viewport");
    }
    memcpy(to->viewport, box, sizeof box);
    return true;
}

bool tern_gfx_set_scissor(TernGfx *gfx, const TernRect *scissor)
{
    open_frame(gfx);
    Destination *to = &gfx->destination;
    if (scissor && !to_pixels(to, scissor, to->scissor)) {
        return tern_gl_refuse(gfx, "set the scissor");
    }
    to->scissored = scissor != NULL;
    return true;
}

bool tern_gfx_set_depth_range(TernGfx *gfx, float z_near, float z_far)
{
    open_frame(gfx);
    if (!(z_near >= 0 && z_near <= 1 && z_far >= 0 && z_far <= 1)) {
        tern_set_error("%g and %g must both be from 0 to 1", (double)z_near, (double)z_far);
        return tern_gl_refuse(gfx, "set the depth range");
    }
    gfx->destination.depth_range[0] = z_near;
    gfx->destination.depth_range[1] = z_far;
    return true;
}

static void clear_colors(const Destination *to, TernColor color)
{
    for (int i = 0; i < to->color_count; i++) {
        glClearBufferfv(GL_COLOR, i, (const float[]){color.r, color.g, color.b, color.a});
    }
}

static void clear_between_bars(TernGfx *gfx, TernColor color)
{
    const Destination *to = &gfx->destination;
    GLint picture[4];
    round_rect(to->area, picture);
    if (picture[2] < to->width || picture[3] < to->height) {
        clear_colors(to, (TernColor){0, 0, 0, 1});
        tern_gl_scissor(gfx, picture);
    }
    clear_colors(to, color);
}

bool tern_gfx_clear_parts(TernGfx *gfx, const TernClear *clear)
{
    open_frame(gfx);
    Destination *to = &gfx->destination;
    GLint box[4];
    if (!require_context(gfx) || (clear->area && !to_pixels(to, clear->area, box))) {
        return tern_gl_refuse(gfx, "clear");
    }
    if (clear->parts == 0 || clear->parts > (TERN_CLEAR_COLOR | TERN_CLEAR_DEPTH | TERN_CLEAR_STENCIL)) {
        tern_set_error("its parts are %u; give one or more TERN_CLEAR_ bits", clear->parts);
        return tern_gl_refuse(gfx, "clear");
    }
    if ((clear->parts & TERN_CLEAR_DEPTH) && !(clear->depth >= 0 && clear->depth <= 1)) {
        tern_set_error("its depth is %g, and must be from 0 to 1", (double)clear->depth);
        return tern_gl_refuse(gfx, "clear");
    }
    tern_gl_bind_framebuffer(gfx, GL_DRAW_FRAMEBUFFER, to->framebuffer);
    tern_gl_unlock_writes(gfx);
    tern_gl_scissor(gfx, clear->area ? box : NULL);
    const bool depth = (clear->parts & TERN_CLEAR_DEPTH) && to->has_depth;
    const bool stencil = (clear->parts & TERN_CLEAR_STENCIL) && to->has_stencil;
    if (depth && stencil) {
        glClearBufferfi(GL_DEPTH_STENCIL, 0, clear->depth, clear->stencil);
    } else if (depth) {
        glClearBufferfv(GL_DEPTH, 0, &clear->depth);
    } else if (stencil) {
        glClearBufferiv(GL_STENCIL, 0, &(GLint){clear->stencil});
    }
    if ((clear->parts & TERN_CLEAR_COLOR) && clear->area) {
        clear_colors(to, clear->color);
    } else if (clear->parts & TERN_CLEAR_COLOR) {
        clear_between_bars(gfx, clear->color);
    }
    to->changed = true;
    return true;
}

bool tern_gfx_clear(TernGfx *gfx, TernColor color)
{
    open_frame(gfx);
    return tern_gfx_clear_parts(gfx, &(TernClear){.parts = TERN_CLEAR_COLOR | TERN_CLEAR_DEPTH | TERN_CLEAR_STENCIL,
                                                  .color = color,
                                                  .depth = gfx->destination.depth_range[1]});
}
