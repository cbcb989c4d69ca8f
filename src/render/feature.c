// The renderer's life and its three systems.
#include "own_shaders.h"

#ifdef TERN_DEBUG
#define DEBUG_DRIVER true
#else
#define DEBUG_DRIVER false
#endif

void tern_renderer_destroy(void *owner)
{
    Renderer *renderer = ((TernRendererOwner *)owner)->renderer;
    if (renderer->hidden_window) {
        tern_window_make_current(renderer->hidden_window);
    }
    tern_effects_free(renderer);
    tern_post_free(renderer);
    tern_lights_free(renderer);
    tern_surfaces_free(renderer);
    tern_own_shaders_free(renderer);
    tern_textures_free(renderer);
    tern_scratch_free(renderer);
    tern_programs_free(&renderer->programs, renderer->gfx);
    tern_array_free(&renderer->views);
    tern_array_free(&renderer->texture_cameras);
    tern_sprites_destroy(renderer->sprites);
    tern_gfx_destroy(renderer->gfx);
    tern_window_destroy(renderer->hidden_window);
    tern_free(renderer);
}

static bool open_device(Renderer *renderer, TernWindow *window, const TernOptions *options)
{
    if (!window) {
        window = renderer->hidden_window = tern_window_create(
            &(TernWindowDesc){.width = options->width, .height = options->height, .hidden = true, .no_vsync = true});
    }
    TernGfx *gfx = renderer->gfx =
        window ? tern_gfx_create(&(TernGfxDesc){.window = window, .debug = DEBUG_DRIVER}) : NULL;
    renderer->sprites = gfx ? tern_sprites_create(gfx) : NULL;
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
    *canvas = renderer->failed ? (TernCanvas){0} : (TernCanvas){renderer->gfx, renderer->sprites, renderer, wanted};
    drawn->idle = !canvas->drawing;
    if (canvas->drawing) {
        // Another app in this process may have taken the thread's context.
        tern_window_make_current(display->window ? display->window : renderer->hidden_window);
        renderer->quality = tern_quality_from(
            settings, display->window && tern_gfx_capability(renderer->gfx, TERN_CAP_SOFTWARE_RENDERER));
        renderer->waits_for_assets =
            switched(settings->wait_for_assets, !display->window) || (frame->last && options->screenshot);
        renderer->seconds = frame->seconds;
        renderer->stats = (TernRenderStats){.frames = renderer->stats.frames + 1};
        tern_scratch_begin(renderer);
        tern_textures_begin(renderer);
    }
}

TERN_CONDITION(frame_is_drawn, optional_res(TernCanvas, canvas))
{
    return canvas && canvas->drawing;
}

// Shaders get it as a float, so it starts over each hour rather than growing coarse.
static float shown_seconds(const TernTime *time, const TernFrame *frame)
{
    const double seconds = time->seconds - (frame->last || time->tick == 0 ? 0 : (1 - frame->alpha) * time->dt);
    return (float)(seconds - (double)(uint64_t)(seconds / 3600) * 3600);
}

TERN_SYSTEM(draw_scene, read_world(world), write_res(TernCanvas, canvas), write_res(TernRendererOwner, owner),
            write_res(TernRenderStats, stats), res(TernDrawn, drawn), res(TernTime, time), res(TernFrame, frame),
            query(Cameras, cameras), query(Drawables, drawables))
{
    Renderer *renderer = owner->renderer;
    if (tern_gfx_is_lost(canvas->gfx)) {
        return;
    }
    renderer->world = world;
    const bool has_camera = tern_views_choose(renderer, cameras, drawn, shown_seconds(time, frame));
    tern_surfaces_gather(renderer, drawables);
    if (!tern_views_draw(renderer) && !tern_gfx_is_lost(canvas->gfx)) {
        tern_fail(world, "cannot draw: %s", tern_error());
    }
    renderer->world = NULL;
    renderer->stats.shaders = (uint32_t)renderer->programs.list.count;
    const Quality q = renderer->quality;
    renderer->stats.passes = (TernRenderPasses){q.preset,  q.samples,   q.hdr,   q.prefill,  q.sort,
                                                q.shadows, q.occlusion, q.bloom, q.outlines, q.fxaa};
    *stats = renderer->stats;
    if (!has_camera && stats->models > 0 && !renderer->warned_of_no_camera) {
        renderer->warned_of_no_camera = true;
        tern_log(TERN_LOG_WARNING, "no visible entity has a TernCamera, so the view is from 0, 2, 6 toward the origin");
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
    size_t size = 0;
    void *bytes = saved ? tern_image_data_encode_png(&image, &size) : NULL;
    // As with every flag, a missing folder is taken for a slip and not made.
    saved = bytes && tern_file_write(path, bytes, size);
    tern_free(bytes);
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
    Renderer *renderer = TERN_NEW(Renderer);
    renderer->scratch = tern_scratch_create();
    renderer->textures = tern_textures_create();
    tern_set_resource(world, (TernRendererOwner, .renderer = renderer));
    tern_set_resource(world, (TernCanvas));
    tern_set_resource(world, (TernRenderStats));
    tern_edit_resource(world, TernDrawn)->idle = true;
    // Each part is set up whatever became of the others, since all of them are freed.
    bool added = tern_add_set(app, GATHERING, .stage = TERN_FRAME_DRAW, .before = {"draw_scene"},
                              .when = frame_is_drawn, .main_thread = true);
    added &= tern_surfaces_setup(app, renderer);
    added &= tern_lights_setup(app, renderer);
    added &= tern_post_setup(app, renderer);
    added &= tern_effects_setup(app, renderer);
    return added &&
           tern_add_system(app, begin_frame, .stage = TERN_FRAME_PREPARE, .before = {"interpolation/interpolate"},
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

TERN_RESOURCE(TernQualityFlag, presentation, (TernQuality, quality));

// In the first frame, so that it overrules what the game set while it started.
TERN_SYSTEM(apply_quality_flag, write_res(TernQualityFlag, flag), write_res(TernRenderSettings, settings))
{
    settings->quality = flag->quality != TERN_QUALITY_AUTO ? flag->quality : settings->quality;
    flag->quality = TERN_QUALITY_AUTO;
}

static bool add_quality_flag(TernApp *app)
{
    const int choice = tern_app_choice(app, "--quality", "low|medium|high", "the renderer's preset");
    if (choice < 0) {
        return true;
    }
    tern_set_resource(tern_app_world(app), (TernQualityFlag, .quality = (TernQuality)(TERN_QUALITY_LOW + choice)));
    return tern_add_system(app, apply_quality_flag, .stage = TERN_FRAME_INPUT);
}

static bool set_up_overlay(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_resource(tern_app_world(app), (TernRenderSettings));
    tern_shaders_setup(tern_app_world(app));
    return add_quality_flag(app) &&
           tern_add_set(app, TERN_OVERLAY, .stage = TERN_FRAME_DRAW, .when = frame_is_drawn, .main_thread = true);
}

const TernFeature *tern_overlay_feature(void)
{
    static const TernFeature feature = {.name = "overlay", .setup = set_up_overlay};
    return &feature;
}
