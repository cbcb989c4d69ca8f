#include "terrain.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app;
    (void)argument;
    return true;
}

const TernFeature space_terrain_feature = {.name = "terrain", .setup = setup, .presentation = true};
const TernFeature space_tour_feature = {.name = "tour", .setup = setup};
const TernFeature space_tour_view_feature = {.name = "tour_view", .setup = setup, .presentation = true};
