// Stand-ins that let the program link until each of these is built.
#include "info.h"
#include "temple/temple.h"

#include <tern/app.h>

__attribute__((weak)) void *tomb_temple(size_t *size)
{
    *size = 0;
    tern_set_error("the game's own level is not built; name a level");
    return NULL;
}

__attribute__((weak)) int tomb_build_command(int argc, char **argv)
{
    (void)argc, (void)argv;
    return 1;
}

__attribute__((weak)) int tomb_info(int argc, char **argv)
{
    (void)argc, (void)argv;
    return 1;
}

static bool set_up_nothing(TernApp *app, const void *argument)
{
    (void)app, (void)argument;
    return true;
}

__attribute__((weak)) const TernFeature tomb_view_feature = {.name = "tomb_view", .setup = set_up_nothing, .presentation = true};
