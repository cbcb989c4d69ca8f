#include "catalogue.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app;
    (void)argument;
    return true;
}

const TernFeature space_catalogue_feature = {.name = "catalogue", .setup = setup};
