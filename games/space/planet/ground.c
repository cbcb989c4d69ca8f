#include "ground.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app;
    (void)argument;
    return true;
}

const TernFeature space_ground_feature = {.name = "ground", .setup = setup};
