#include "stage.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app;
    (void)argument;
    return true;
}

const TernFeature space_sounds_feature = {.name = "sounds", .setup = setup, .presentation = true};
