#include "creatures.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_creatures_feature = {.name = "tomb_creatures", .setup = setup};
