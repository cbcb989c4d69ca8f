#include "race.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_race_feature = {.name = "tomb_race", .setup = setup, .presentation = true};

void tomb_race_page(TernWorld *world, TernUi *ui)
{
    (void)world, (void)ui;
}
