#include "effects.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_effects_feature = {.name = "tomb_effects", .setup = setup, .presentation = true};
