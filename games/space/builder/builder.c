#include "builder.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app;
    (void)argument;
    return true;
}

const TernFeature space_builder_feature = {.name = "builder", .setup = setup, .presentation = true};
