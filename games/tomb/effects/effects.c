#include "effects.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (TombEffectStyle));
    return true;
}

const TernFeature tomb_effects_feature = {.name = "tomb_effects", .setup = setup, .presentation = true};
