#include "creatures.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_creatures_feature = {.name = "tomb_creatures", .setup = setup};

const TombKind *tomb_creature_kind_of(int32_t type)
{
    (void)type;
    return NULL;
}
