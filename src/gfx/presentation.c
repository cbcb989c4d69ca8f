// The back buffer, and how logical units lie on it.
#include "internal.h"

#include <math.h>

static TernRect centred(float width, float height, TernWindowSize window)
{
    width = tern_max(roundf(width), 1.0f);
    height = tern_max(roundf(height), 1.0f);
    return (TernRect){floorf(((float)window.pixel_width - width) / 2),
                      floorf(((float)window.pixel_height - height) / 2), width, height};
}

TernPresentation tern_presentation_fit(TernWindowSize window, int virtual_width, int virtual_height, TernFit fit)
{
    const float pixel_width = (float)window.pixel_width, pixel_height = (float)window.pixel_height;
    const float width = (float)virtual_width, height = (float)virtual_height;
    TernPresentation out = {window, {width, height}, {0, 0, pixel_width, pixel_height}, {1, 1}};
    if (virtual_width <= 0 || virtual_height <= 0) {
        out.logical_size = fit == TERN_FIT_NATIVE ? (TernVec2){pixel_width, pixel_height}
                                                  : (TernVec2){(float)window.width, (float)window.height};
    } else if (fit == TERN_FIT_HEIGHT) {
        // Only the reported width is rounded: pixels stay square.
        out.logical_size.x = tern_max(roundf(pixel_width * height / pixel_height), 1.0f);
        out.scale = (TernVec2){pixel_height / height, pixel_height / height};
        return out;
    } else if (fit == TERN_FIT_NATIVE) {
        out.area = (TernRect){0, 0, width, height};
    } else if (fit != TERN_FIT_STRETCH) {
        const float x = pixel_width / width, y = pixel_height / height;
        const float scale = fit == TERN_FIT_LETTERBOX ? tern_min(x, y) : tern_max(x, y);
        out.area = centred(width * scale, height * scale, window);
    }
    out.scale = (TernVec2){out.area.width / out.logical_size.x, out.area.height / out.logical_size.y};
    return out;
}

static bool check_virtual_size(int width, int height, TernFit fit)
{
    if ((unsigned)fit > TERN_FIT_NATIVE) {
        return tern_set_error("%d is not a TernFit", (int)fit);
    }
    return (width > 0 && height > 0) || (width == 0 && height == 0) ||
           tern_set_error("a virtual size of %d by %d needs two positive sides, or two zeros", width, height);
}

static bool check_window_size(const TernGfx *gfx, TernWindowSize *size)
{
    size->pixel_width = size->pixel_width ? size->pixel_width : size->width;
    size->pixel_height = size->pixel_height ? size->pixel_height : size->height;
    const int most = gfx->capabilities[TERN_CAP_MAX_TEXTURE_SIZE];
    return (size->width > 0 && size->height > 0 && size->pixel_width > 0 && size->pixel_height > 0 &&
            size->pixel_width <= most && size->pixel_height <= most) ||
           tern_set_error("a back buffer of %d by %d (%d by %d pixels) needs sides from 1 to %d", size->width,
                          size->height, size->pixel_width, size->pixel_height, most);
}

static void fit_to(TernGfx *gfx, TernWindowSize size)
{
    gfx->presentation = tern_presentation_fit(size, gfx->desc.virtual_width, gfx->desc.virtual_height, gfx->desc.fit);
    if (gfx->destination.is_back_buffer) {
        tern_gl_reset_view(gfx);
    }
}

bool tern_gl_create_back_buffer(TernGfx *gfx)
{
    const TernGfxDesc *desc = &gfx->desc;
    TernWindowSize size = desc->window ? tern_window_size(desc->window) : desc->host_size;
    if (!check_window_size(gfx, &size) || !check_virtual_size(desc->virtual_width, desc->virtual_height, desc->fit)) {
        return false;
    }
    const TernTextureDesc texture_desc = {
        .width = size.pixel_width,
        .height = size.pixel_height,
        .format = desc->srgb ? TERN_FORMAT_RGBA8_SRGB : TERN_FORMAT_RGBA8,
        .render_target = true,
        .samples = desc->samples,
        .depth_buffer = desc->depth_buffer ? desc->depth_buffer : TERN_DEPTH_BUFFER_24_STENCIL,
        .label = "back buffer",
    };
    gfx->back_buffer = tern_texture_create(gfx, &texture_desc);
    Texture *texture = pool_get(&gfx->textures, HANDLE_ID(gfx->back_buffer));
    if (!texture) {
        return false;
    }
    texture->device_owned = true;
    fit_to(gfx, size);
    return tern_gl_bind_targets(gfx, NULL);
}

static bool rebuild_back_buffer(TernGfx *gfx, TernWindowSize size, int samples)
{
    if (!gfx->lost && !tern_gl_enter(gfx)) {
        return false;
    }
    Texture *texture = require_texture(gfx, gfx->back_buffer);
    const bool same = texture->desc.width == size.pixel_width && texture->desc.height == size.pixel_height &&
                      texture->wanted_samples == samples;
    const Texture old = *texture;
    const bool bound = tern_gl_is_bound_target(gfx, texture);
    texture->desc.width = size.pixel_width;
    texture->desc.height = size.pixel_height;
    texture->wanted_samples = samples;
    if (same || gfx->lost) {
        fit_to(gfx, size);
        return true;
    }
    gfx->destination.changed &= !bound;
    tern_gl_release_texture(gfx, texture);
    const bool built = tern_gl_build_texture(gfx, texture, NULL);
    if (built) {
        fit_to(gfx, size);
    } else {
        texture->desc = old.desc;
        texture->wanted_samples = old.wanted_samples;
        tern_gl_build_texture(gfx, texture, NULL);
    }
    return (!bound || tern_gl_bind_targets(gfx, NULL)) && built;
}

void tern_gl_follow_window(TernGfx *gfx)
{
    if (!gfx->desc.window || gfx->frame_open) {
        return;
    }
    TernWindowSize size = tern_window_size(gfx->desc.window);
    if (memcmp(&size, &gfx->presentation.window, sizeof size) != 0) {
        const int samples = require_texture(gfx, gfx->back_buffer)->wanted_samples;
        if (!check_window_size(gfx, &size) || !rebuild_back_buffer(gfx, size, samples)) {
            tern_gl_refuse(gfx, "follow the window's size");
        }
    }
}

bool tern_gfx_resize(TernGfx *gfx, TernWindowSize size)
{
    TERN_ASSERT(!gfx->desc.window, "this device follows its window; call tern_window_set_size");
    const int samples = require_texture(gfx, gfx->back_buffer)->wanted_samples;
    return (check_window_size(gfx, &size) && rebuild_back_buffer(gfx, size, samples)) ||
           tern_gl_refuse(gfx, "resize the back buffer");
}

bool tern_gfx_set_samples(TernGfx *gfx, int samples)
{
    const bool valid = samples >= 0 || tern_set_error("%d is negative", samples);
    return (valid && rebuild_back_buffer(gfx, gfx->presentation.window, TERN_MAX(samples, 1))) ||
           tern_gl_refuse(gfx, "set the back buffer's samples");
}

bool tern_gfx_set_virtual_size(TernGfx *gfx, int width, int height, TernFit fit)
{
    if (!check_virtual_size(width, height, fit)) {
        return tern_gl_refuse(gfx, "set the virtual size");
    }
    gfx->desc.virtual_width = width;
    gfx->desc.virtual_height = height;
    gfx->desc.fit = fit;
    fit_to(gfx, gfx->presentation.window);
    return true;
}

TernPresentation tern_gfx_presentation(TernGfx *gfx)
{
    tern_gl_follow_window(gfx);
    return gfx->presentation;
}

TernTexture tern_gfx_back_buffer(TernGfx *gfx)
{
    tern_gl_follow_window(gfx);
    return gfx->back_buffer;
}

static TernVec2 dpi_scale(TernWindowSize size)
{
    return (TernVec2){(float)size.pixel_width / (float)size.width, (float)size.pixel_height / (float)size.height};
}

TernVec2 tern_gfx_window_to_logical(TernGfx *gfx, TernVec2 point)
{
    const TernPresentation p = tern_gfx_presentation(gfx);
    const TernVec2 dpi = dpi_scale(p.window);
    return (TernVec2){(point.x * dpi.x - p.area.x) / p.scale.x, (point.y * dpi.y - p.area.y) / p.scale.y};
}

TernVec2 tern_gfx_logical_to_window(TernGfx *gfx, TernVec2 point)
{
    const TernPresentation p = tern_gfx_presentation(gfx);
    const TernVec2 dpi = dpi_scale(p.window);
    return (TernVec2){(point.x * p.scale.x + p.area.x) / dpi.x, (point.y * p.scale.y + p.area.y) / dpi.y};
}

void tern_gl_show_back_buffer(TernGfx *gfx)
{
    TernWindow *window = gfx->desc.window;
    if (window && tern_window_is_offscreen(window)) {
        glFlush();
        return;
    }
    const Texture *texture = require_texture(gfx, gfx->back_buffer);
    const TernWindowSize size = window ? tern_window_size(window) : gfx->presentation.window;
    tern_gl_bind_framebuffer(gfx, GL_READ_FRAMEBUFFER, tern_gl_image_framebuffer(gfx, texture, 0, 0));
    tern_gl_bind_framebuffer(gfx, GL_DRAW_FRAMEBUFFER, window ? 0 : gfx->desc.host_framebuffer);
    tern_gl_scissor(gfx, NULL);
    // The bytes are already those that the screen wants, and its rows run upward.
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBlitFramebuffer(0, 0, texture->desc.width, texture->desc.height, 0, size.pixel_height, size.pixel_width, 0,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glEnable(GL_FRAMEBUFFER_SRGB);
    if (window) {
        tern_window_swap(window);
    }
}
