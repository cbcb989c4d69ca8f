#include "builder.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app;
    (void)argument;
    return true;
}

const TernFeature space_builder_feature = {.name = "builder", .setup = setup, .presentation = true};
const TernFeature space_part_models_feature = {.name = "part_models", .setup = setup, .presentation = true};
