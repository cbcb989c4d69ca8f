#include "menu.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_menu_feature = {.name = "tomb_menu", .setup = setup, .presentation = true};
