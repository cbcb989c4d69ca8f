#include "show.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_show_feature = {.name = "tomb_show", .setup = setup, .presentation = true};
