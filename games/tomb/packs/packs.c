#include "packs.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_packs_feature = {.name = "tomb_packs", .setup = setup, .presentation = true};
