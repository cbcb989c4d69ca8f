#include "view.h"

static bool setup(TernApp *app, const void *argument)
{
    tern_set_resource(tern_app_world(app), (SpaceView));
    (void)argument;
    return true;
}

const TernFeature space_view_feature = {.name = "view", .setup = setup, .presentation = true};
const TernFeature space_sounds_feature = {.name = "sounds", .setup = setup, .presentation = true};
