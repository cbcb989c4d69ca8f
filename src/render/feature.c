// The renderer's life and its three systems.
#include "renderer.h"

#ifdef TERN_DEBUG
#define DEBUG_DRIVER true
#else
#define DEBUG_DRIVER false
#endif

static void destroy_renderer(void *value)
{
    Renderer *renderer = *(Renderer **)value;
    tern_models_free(&renderer->models, renderer->gfx);
    tern_programs_free(&renderer->programs);
    tern_collection_free(&renderer->collection);
    tern_array_free(&renderer->layers);
    tern_array_free(&renderer->spare_layers);
    tern_sprites_destroy(renderer->sprites);
    tern_gfx_destroy(renderer->gfx);
    tern_window_destroy(renderer->hidden_window);
    tern_free(renderer);
}

TERN_RESOURCE(TernRendererOwner, presentation, destroy(destroy_renderer), opaque(Renderer *, renderer));

static bool open_device(Renderer *renderer, TernWindow *window, const TernOptions *options)
{
    if (!window) {
        window = renderer->hidden_window = tern_window_create(
            &(TernWindowDesc){.width = options->width, .height = options->height, .hidden = true, .no_vsync = true});
    }
    TernGfx *gfx = renderer->gfx =
        window ? tern_gfx_create(&(TernGfxDesc){.window = window, .debug = DEBUG_DRIVER}) : NULL;
    if (!gfx || !tern_programs_create(&renderer->programs, gfx)) {
        return false;
    }
    renderer->sprites = tern_sprites_create(gfx);
    renderer->instances = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "instances"});
    renderer->layer_instances = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "layers"});
    renderer->view_block = tern_buffer_create(
        gfx,
        &(TernBufferDesc){.size = sizeof(ViewBlock), .kind = TERN_BUFFER_UNIFORM, .dynamic = true, .label = "view"});
    return renderer->sprites != NULL;
}

TERN_SYSTEM(begin_frame, world(world), res(TernOptions, options), res(TernFrame, frame), res(TernDisplay, display),
            res(TernRenderSettings, settings), write_res(TernRendererOwner, owner), write_res(TernCanvas, canvas),
            write_res(TernDrawn, drawn))
{
    Renderer *renderer = owner->renderer;
    const bool wanted = display->window || settings->offscreen || (frame->last && options->screenshot);
    if (wanted && !renderer->gfx && !renderer->failed && !open_device(renderer, display->window, options)) {
        renderer->failed = true;
        tern_fail(world, "cannot draw: %s", tern_error());
    }
    // Once a window exists, an interrupt arrives as one of its events.
    if (renderer->hidden_window && !tern_window_poll(renderer->hidden_window)) {
        tern_quit(world, 0);
    }
    *canvas = renderer->failed ? (TernCanvas){0} : (TernCanvas){renderer->gfx, renderer->sprites, wanted};
    drawn->idle = !canvas->drawing;
    if (canvas->drawing) {
        // Another app in this process may have taken the thread's context.
        tern_window_make_current(display->window ? display->window : renderer->hidden_window);
    }
}

TERN_CONDITION(frame_is_drawn, optional_res(TernCanvas, canvas))
{
    return canvas && canvas->drawing;
}

static bool draws_directly(const Renderer *renderer, const TernRenderSettings *settings)
{
    if (settings->quality != TERN_QUALITY_AUTO) {
        return settings->quality == TERN_QUALITY_LOW;
    }
    return settings->samples <= 1 && !renderer->hidden_window &&
           tern_gfx_capability(renderer->gfx, TERN_CAP_SOFTWARE_RENDERER);
}

static bool bind_target(Renderer *renderer, TernRect area, const TernRenderSettings *settings)
{
    TernGfx *gfx = renderer->gfx;
    renderer->direct = draws_directly(renderer, settings);
    if (renderer->direct) {
        tern_texture_destroy(gfx, renderer->target);
        renderer->target = (TernTexture){0};
        return tern_gfx_set_target(gfx, (TernTexture){0});
    }
    const int samples = settings->samples > 0 ? settings->samples : 4;
    const int width = TERN_MAX((int)(area.width + 0.5f), 1), height = TERN_MAX((int)(area.height + 0.5f), 1);
    const TernTextureDesc old = tern_texture_desc(gfx, renderer->target);
    if (old.width != width || old.height != height || renderer->target_samples != samples) {
        tern_texture_destroy(gfx, renderer->target);
        renderer->target_samples = samples;
        renderer->target = tern_texture_create(gfx, &(TernTextureDesc){.width = width,
                                                                       .height = height,
                                                                       .format = TERN_FORMAT_RGBA16F,
                                                                       .render_target = true,
                                                                       .samples = samples,
                                                                       .depth_buffer = TERN_DEPTH_BUFFER_24,
                                                                       .label = "scene"});
    }
    return tern_texture_is_valid(gfx, renderer->target) && tern_gfx_set_target(gfx, renderer->target);
}

static void warn_of_clear_tint(Renderer *renderer, const TernWorld *world)
{
    const Collection *collection = &renderer->collection;
    for (size_t s = 0; !renderer->warned_of_clear_tint && s < collection->stretches.count; s++) {
        const uint32_t row = collection->stretches.items[s].clear_row;
        if (row != NO_ROW) {
            const Span span = collection->spans.list.items[s];
            const TernModel model = ((const TernModel *)span.columns[0])[row];
            const char *name = tern_asset_name(world, model.asset);
            const int scale = model.tint.a == 1 ? 255 : 1;
            renderer->warned_of_clear_tint = true;
            tern_log(TERN_LOG_WARNING,
                     "entity %u:%u (%s) cannot be seen, because its TernModel.tint has alpha %d of 255: write "
                     "TERN_RGB(0x%02x%02x%02x) to show it, or add TernHidden to hide it on purpose",
                     span.entities[row].index, span.entities[row].generation, name ? name : "no asset", model.tint.a,
                     model.tint.r * scale, model.tint.g * scale, model.tint.b * scale);
        }
    }
}

static void draw_view(Renderer *renderer, const View *view, const CollectDesc *desc, TernRenderStats *stats)
{
    TernGfx *gfx = renderer->gfx;
    *stats = (TernRenderStats){.frames = stats->frames + 1};
    tern_gfx_clear(gfx, renderer->direct ? tern_color_unpack(view->background_srgb) : view->background);
    tern_models_refresh(&renderer->models, gfx, desc->world);
    if (tern_buffer_write(gfx, renderer->view_block, 0, &view->block, sizeof view->block) &&
        tern_collect(&renderer->collection, desc)) {
        stats->models = (uint32_t)renderer->collection.spans.rows;
        stats->drawn = renderer->collection.instance_count;
        warn_of_clear_tint(renderer, desc->world);
        tern_draw_opaque(renderer, view, stats);
        tern_draw_transparent(renderer, view, stats);
    }
    if (renderer->direct) {
        // Overlays find the same empty depth buffer at every quality.
        tern_gfx_clear_parts(gfx, &(TernClear){.parts = TERN_CLEAR_DEPTH | TERN_CLEAR_STENCIL, .depth = 1});
        return;
    }
    tern_gfx_set_target(gfx, (TernTexture){0});
    tern_gfx_clear(gfx, (TernColor){0, 0, 0, 1});
    tern_draw_resolve(renderer);
}

TERN_QUERY(Drawables, read(TernModel, model), with(TernTransform));

TERN_SYSTEM(draw_scene, world(world), write_res(TernCanvas, canvas), write_res(TernRendererOwner, owner),
            write_res(TernRenderStats, stats), res(TernRenderSettings, settings), res(TernDrawn, drawn),
            optional_res(TernAmbient, ambient), query(Cameras, cameras), query(Suns, suns), query(Drawables, drawables))
{
    Renderer *renderer = owner->renderer;
    if (tern_gfx_is_lost(canvas->gfx)) {
        return;
    }
    const TernPresentation presentation = tern_gfx_presentation(canvas->gfx);
    if (!bind_target(renderer, presentation.area, settings)) {
        tern_fail(world, "cannot draw: %s", tern_error());
        return;
    }
    View view;
    const float aspect = presentation.logical_size.x / presentation.logical_size.y;
    const bool has_camera = tern_view_from_camera(&view, cameras, drawn, aspect);
    tern_view_add_light(&view, suns, ambient, drawn);
    const CollectDesc desc = {
        world, drawables, drawn, settings, &view.cull, &renderer->models, canvas->gfx, renderer->instances,
    };
    draw_view(renderer, &view, &desc, stats);
    if (!has_camera && stats->models > 0 && !renderer->warned_of_no_camera) {
        renderer->warned_of_no_camera = true;
        tern_log(TERN_LOG_WARNING, "no visible entity has a TernCamera, so the view is from 0, 2, 6 toward the origin");
    }
    if (view.fov_y > TERN_PI && !renderer->warned_of_degrees) {
        renderer->warned_of_degrees = true;
        tern_log(TERN_LOG_WARNING,
                 "TernCamera.fov_y is in radians, and %g is more than half a turn: write TERN_DEGREES(%g)",
                 (double)view.fov_y, (double)view.fov_y);
    }
}

static bool save_screenshot(TernGfx *gfx, const char *path)
{
    const TernTexture screen = tern_gfx_back_buffer(gfx);
    const TernTextureDesc desc = tern_texture_desc(gfx, screen);
    const size_t count = (size_t)desc.width * (size_t)desc.height;
    const TernImageData image = {(uint32_t)desc.width, (uint32_t)desc.height, tern_alloc(count * 4), NULL};
    bool saved = tern_texture_read(gfx, screen, NULL, image.pixels, count * 4);
    // A window ignores whatever alpha an overlay left.
    for (size_t i = 0; i < count; i++) {
        image.pixels[i].a = 255;
    }
    saved = saved && tern_image_data_write_png(&image, path);
    tern_free(image.pixels);
    return saved;
}

TERN_SYSTEM(present, world(world), write_res(TernCanvas, canvas), res(TernFrame, frame), res(TernOptions, options),
            res(TernDisplay, display))
{
    if (frame->last && options->screenshot) {
        if (!save_screenshot(canvas->gfx, options->screenshot)) {
            tern_fail(world, "cannot save the screenshot: %s", tern_error());
        } else if (display->missing) {
            tern_log(TERN_LOG_INFO, "saved the last frame as %s", options->screenshot);
        }
    }
    tern_gfx_present(canvas->gfx);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (TernRendererOwner, .renderer = TERN_NEW(Renderer)));
    tern_set_resource(world, (TernCanvas));
    tern_set_resource(world, (TernRenderStats));
    tern_add_resource(world, (TernRenderSettings));
    tern_edit_resource(world, TernDrawn)->idle = true;
    return tern_add_system(app, begin_frame, .stage = TERN_FRAME_PREPARE, .before = {"interpolation/interpolate"},
                           .main_thread = true) &&
           tern_add_system(app, draw_scene, .stage = TERN_FRAME_DRAW, .before = {TERN_OVERLAY}, .when = frame_is_drawn,
                           .main_thread = true) &&
           tern_add_system(app, present, .stage = TERN_FRAME_PRESENT, .when = frame_is_drawn, .main_thread = true);
}

const TernFeature *tern_render_feature(void)
{
    static const TernFeature feature = {.name = "render",
                                        .setup = setup,
                                        .needs = {"scene", "interpolation", "platform", "overlay"},
                                        .presentation = true};
    return &feature;
}

static bool set_up_overlay(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_set(app, TERN_OVERLAY, .stage = TERN_FRAME_DRAW, .when = frame_is_drawn, .main_thread = true);
}

const TernFeature *tern_overlay_feature(void)
{
    static const TernFeature feature = {.name = "overlay", .setup = set_up_overlay};
    return &feature;
}
