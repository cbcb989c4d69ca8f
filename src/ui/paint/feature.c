// The HUD's life and its systems.
#include "app/hooks.h"
#include "painter.h"
#include "render/renderer.h"

static void forget_device(Painter *painter, TernGfx *gfx)
{
    tern_screen_free(painter, gfx);
    tern_world_text_free(painter, gfx);
    painter->gfx = NULL;
}

static void destroy(void *owner)
{
    Painter *painter = *(Painter **)owner;
    forget_device(painter, NULL);
    tern_typesetter_free(&painter->typesetter);
    tern_array_free(&painter->marks);
    tern_array_free(&painter->clips);
    tern_free(painter);
}

// Apart from TernHud, which a game may replace.
TERN_RESOURCE(TernPainterOwner, presentation, destroy(destroy), opaque(Painter *, painter));

static void begin(TernHud *hud, Painter *painter, const TernWindow *window, const TernOptions *options)
{
    const TernWindowSize size =
        window ? tern_window_size(window)
               : (TernWindowSize){options->width, options->height, options->width, options->height};
    const float height = (float)TERN_MAX(size.height, 1);
    painter->pixels = (TernVec2){(float)TERN_MAX(size.pixel_width, 1), (float)TERN_MAX(size.pixel_height, 1)};
    const float units = hud->height > 0 ? tern_clamp(hud->height, 1, 1e5f) : height;
    const float zoom = hud->zoom > 0 ? tern_clamp(hud->zoom, 0.01f, 100) : 1;
    hud->scale = painter->scale = painter->pixels.y / units * zoom;
    hud->window_scale = height / units * zoom;
    hud->size = (TernVec2){painter->pixels.x / hud->scale, units / zoom};
    hud->painter = painter;
    tern_typesetter_begin(&painter->typesetter, hud);
    painter->marks.count = painter->clips.count = 0;
    painter->layer = 0;
    tern_array_push(&painter->clips, (Clip){0, 0, painter->pixels.x, painter->pixels.y});
}

TERN_SYSTEM(begin_hud, write_res(TernHud, hud), res(TernPainterOwner, owner), res(TernOptions, options),
            optional_res(TernDisplay, display), optional_res(TernCanvas, canvas))
{
    if (owner->painter->gfx && (!canvas || canvas->gfx != owner->painter->gfx)) {
        forget_device(owner->painter, NULL);
    }
    begin(hud, owner->painter, display ? display->window : NULL, options);
}

TERN_SYSTEM(draw_hud, world(world), write_res(TernHud, hud), res(TernPainterOwner, owner),
            write_optional_res(TernCanvas, canvas))
{
    if (can_draw(canvas)) {
        hud->draw_calls = tern_screen_draw(owner->painter, canvas, world);
    }
}

TERN_SYSTEM(end_hud, write_res(TernPainterOwner, owner), optional_res(TernDisplay, display),
            optional_res(TernCanvas, canvas))
{
    Painter *painter = owner->painter;
    tern_fonts_drop(&painter->typesetter.fonts, true);
    if (painter->gfx && canvas && canvas->gfx == painter->gfx) {
        // Another app in this process may have taken the thread's context.
        const Renderer *renderer = canvas->renderer;
        tern_window_make_current(display && display->window ? display->window : renderer->hidden_window);
        forget_device(painter, painter->gfx);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    Painter *painter = TERN_NEW(Painter);
    painter->typesetter.fonts.world = world;
    tern_set_resource(world, (TernPainterOwner, .painter = painter));
    tern_set_resource(world, (TernHud));
    tern_app_keep_for_frames(app, TERN_TYPE(TernHud));
    begin(tern_edit_resource(world, TernHud), painter, NULL, tern_resource(world, TernOptions));
    return tern_add_system(app, begin_hud, .stage = TERN_FRAME_INPUT, .after = {"controls"}, .main_thread = true) &&
           tern_add_system(app, draw_hud, .stage = TERN_FRAME_PRESENT, .before = {"present"}, .main_thread = true) &&
           tern_add_system(app, end_hud, .stage = TERN_TEARDOWN, .main_thread = true) &&
           tern_world_text_setup(app, painter) && tern_hud_add_functions(app);
}

const TernFeature *tern_hud_feature(void)
{
    static const TernFeature feature = {.name = "hud", .setup = setup, .needs = {"scene"}, .presentation = true};
    return &feature;
}
