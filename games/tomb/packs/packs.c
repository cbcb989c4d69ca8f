#include "packs.h"

static bool setup(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

const TernFeature tomb_packs_feature = {.name = "tomb_packs", .setup = setup, .presentation = true};

const char *tomb_pack_title(const TernWorld *world, size_t index)
{
    (void)world, (void)index;
    return NULL;
}

int32_t tomb_pack_chosen(const TernWorld *world)
{
    (void)world;
    return -1;
}

void tomb_pack_choose(TernWorld *world, int32_t index)
{
    (void)world, (void)index;
}
