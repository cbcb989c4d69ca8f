#include "hud.h"

#include "bindings.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app;
    (void)argument;
    return true;
}

static bool bind(TernApp *app, const void *argument)
{
    (void)argument;
    space_bind_defaults(tern_controls(app));
    return true;
}

const TernFeature space_instruments_feature = {.name = "instruments", .setup = setup, .presentation = true};
const TernFeature space_map_feature = {.name = "map", .setup = setup, .presentation = true};
const TernFeature space_menus_feature = {.name = "menus", .setup = bind, .presentation = true};
