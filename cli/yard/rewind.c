// Time runs backwards while a key is held.
#include "yard.h"

TERN_SYSTEM(watch_the_key, res(TernControls, controls), write_res(TernRewind, rewind))
{
    rewind->speed = tern_frame_action(controls, 0, "rewind").down ? 2 : 0;
}

// A wash of colour, and a bar for how much of the past is left.
TERN_SYSTEM(show_rewinding, res(TernRewind, rewind), write_res(TernCanvas, canvas))
{
    if (rewind->speed > 0) {
        const TernVec2 size = tern_gfx_presentation(canvas->gfx).logical_size;
        TernRect bar = {size.x / 4, size.y * 0.92f, size.x / 2, size.y / 70};
        tern_sprites_begin(canvas->sprites, NULL);
        tern_sprites_fill(canvas->sprites, (TernRect){0, 0, size.x, size.y}, (TernColor8){10, 25, 60, 60});
        tern_sprites_fill(canvas->sprites, bar, (TernColor8){0, 0, 0, 140});
        bar.width *= (float)tern_dclamp(rewind->past_seconds / rewind->max_seconds, 0, 1);
        tern_sprites_fill(canvas->sprites, bar, TERN_RGB(0x8fd3ff));
        tern_sprites_end(canvas->sprites);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    // Without a window nobody can ask for the past.
    const bool headless = tern_resource(tern_app_world(app), TernOptions)->headless;
    TernRewind rewind = TERN_VALUE(TernRewind);
    rewind.max_seconds = headless ? 0 : rewind.max_seconds;
    return tern_app_add_feature(app, tern_rewind_feature(), &rewind) &&
           tern_add_system(app, watch_the_key, .stage = TERN_FRAME_INPUT, .after = {"controls"},
                           .before = {"rewind"}) &&
           tern_add_system(app, show_rewinding, .sets = {TERN_OVERLAY});
}

const TernFeature yard_rewind_feature = {
    .name = "yard_rewind", .setup = setup, .needs = {"controls"}, .presentation = true};
