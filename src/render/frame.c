// The passes of a frame, in order.
#include "core.h"

bool tern_view_bind_output(Renderer *renderer, const View *view)
{
    return tern_gfx_set_target(renderer->gfx, view->output) && tern_gfx_set_viewport(renderer->gfx, &view->area);
}

bool tern_view_bind_scene(Renderer *renderer, const View *view)
{
    if (view->uses & VIEW_DIRECT) {
        return tern_view_bind_output(renderer, view);
    }
    return tern_gfx_set_targets(renderer->gfx,
                                &(TernTargets){.colors[0].texture = view->color, .depth.texture = view->depth});
}

static bool find_targets(Renderer *renderer, View *view)
{
    if (view->uses & VIEW_DIRECT) {
        return true;
    }
    TernTextureDesc desc = {.width = view->width, .height = view->height, .samples = renderer->quality.samples};
    desc.format = TERN_FORMAT_RGBA16F;
    desc.label = "scene";
    view->color = tern_scratch_target(renderer, &desc);
    desc.format = view->uses & VIEW_INFINITE_DEPTH ? TERN_FORMAT_DEPTH32F : TERN_FORMAT_DEPTH24;
    desc.label = "scene depth";
    view->depth = tern_scratch_target(renderer, &desc);
    return view->color.generation && view->depth.generation;
}

// Binds the scene and clears some of it.
static bool begin_scene(Renderer *renderer, const View *view, uint32_t parts)
{
    const TernCamera *camera = &view->camera;
    const TernColor8 background = {camera->background.r, camera->background.g, camera->background.b, 255};
    TernClear clear = {.parts = parts, .depth = view->far_depth};
    if (view->uses & VIEW_DIRECT) {
        clear.parts &= camera->overlay ? ~(uint32_t)TERN_CLEAR_COLOR : ~0u;
        clear.color = tern_color_unpack(background);
        clear.area = &view->area;
    } else if (!camera->overlay) {
        clear.color = tern_post_light_for(renderer, background);
    }
    return tern_view_bind_scene(renderer, view) && tern_gfx_clear_parts(renderer->gfx, &clear);
}

// Ends with the scene bound and its colour clear.
static bool prepare_depth(Renderer *renderer, View *view)
{
    if (!renderer->quality.occlusion) {
        const bool begun = begin_scene(renderer, view, TERN_CLEAR_COLOR | TERN_CLEAR_DEPTH | TERN_CLEAR_STENCIL);
        if (begun && renderer->quality.prefill) {
            tern_surfaces_draw_prefill(renderer, view);
        }
        return begun;
    }
    // Leaving a target resolves its samples, which the colour does not need yet.
    if (!tern_gfx_set_targets(renderer->gfx, &(TernTargets){.depth.texture = view->depth})) {
        return false;
    }
    tern_gfx_clear_parts(renderer->gfx, &(TernClear){.parts = TERN_CLEAR_DEPTH, .depth = view->far_depth});
    tern_surfaces_draw_prefill(renderer, view);
    tern_post_occlusion(renderer, view);
    return begin_scene(renderer, view, TERN_CLEAR_COLOR);
}

// An overlay with no camera beneath it would otherwise draw over its own last picture.
static bool clear_beneath(Renderer *renderer, const View *view)
{
    bool bare = view->camera.overlay && view->camera.texture.id;
    for (const View *earlier = renderer->views.items; bare && earlier < view; earlier++) {
        const TernRect a = earlier->area, b = view->area;
        bare = earlier->camera.texture.id != view->camera.texture.id || a.x >= b.x + b.width || b.x >= a.x + a.width ||
               a.y >= b.y + b.height || b.y >= a.y + a.height;
    }
    return !bare || (tern_view_bind_output(renderer, view) &&
                     tern_gfx_clear_parts(renderer->gfx, &(TernClear){.parts = TERN_CLEAR_COLOR, .area = &view->area}));
}

static bool draw_view(Renderer *renderer, View *view)
{
    if (!find_targets(renderer, view) || !clear_beneath(renderer, view)) {
        return false;
    }
    tern_post_prepare(renderer, view);
    view->inputs[INPUT_VIEW] = tern_scratch_block(renderer, &view->block, sizeof view->block);
    tern_surfaces_collect(renderer, view);
    tern_lights_prepare(renderer, view);
    if (!prepare_depth(renderer, view)) {
        return false;
    }
    tern_surfaces_compile(renderer, view);
    tern_surfaces_draw_opaque(renderer, view);
    if (view_shows_sky(view)) {
        tern_lights_draw_sky(renderer, view);
    }
    tern_post_after_opaque(renderer, view);
    tern_effects_prepare(renderer, view);
    tern_surfaces_draw_transparent(renderer, view);
    const TernTextPass *text = tern_resource(renderer->world, TernTextPass);
    if (text) {
        text->draw(text->user, renderer, view);
    }
    tern_effects_draw_lines(renderer, view);
    tern_post_finish(renderer, view);
    renderer->stats.cameras++;
    return true;
}

bool tern_views_draw(Renderer *renderer)
{
    TernGfx *gfx = renderer->gfx;
    bool drawn = tern_gfx_set_target(gfx, (TernTexture){0}) && tern_gfx_clear(gfx, (TernColor){0, 0, 0, 1});
    bool direct = false;
    for (size_t i = 0; drawn && i < renderer->views.count; i++) {
        drawn = draw_view(renderer, &renderer->views.items[i]);
        direct |= (renderer->views.items[i].uses & VIEW_DIRECT) != 0;
    }
    drawn = drawn && tern_gfx_set_target(gfx, (TernTexture){0});
    // Overlays find the same empty depth buffer at every quality.
    return drawn && (!direct || tern_gfx_clear_parts(
                                    gfx, &(TernClear){.parts = TERN_CLEAR_DEPTH | TERN_CLEAR_STENCIL, .depth = 1}));
}
