// Fits the picture to the renderer's preset.
#include "stage.h"

#include <tern/render.h>

enum {
    SOFTWARE_PIXELS = 576 * 324
};

TERN_SYSTEM(set_budget, write_res(SpaceBudget, budget), write_res(TernRenderSettings, settings),
            res(TernCanvas, canvas), res(TernOptions, options), res(SpaceView, view))
{
    const bool slow =
        !options->headless && (!canvas->gfx || tern_gfx_capability(canvas->gfx, TERN_CAP_SOFTWARE_RENDERER));
    budget->fine = settings->quality == TERN_QUALITY_AUTO ? !slow : settings->quality != TERN_QUALITY_LOW;
    // Where the processor draws the window, most of the cost is in the pixels.
    settings->max_pixels = slow && !budget->fine && !view->hidden ? SOFTWARE_PIXELS : 0;
}

TERN_SYSTEM(lift_budget, write_res(TernRenderSettings, settings))
{
    settings->max_pixels = 0;
}

bool space_budget_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (SpaceBudget));
    return tern_add_system(app, set_budget, .stage = TERN_FRAME_UPDATE, .before = {SPACE_CAMERA},
                           .main_thread = true) &&
           tern_add_system(app, lift_budget, .stage = TERN_TEARDOWN);
}
