// The dedicated server: the same game, linked with tern::sim alone.
#include "arena.h"

int main(int argc, char **argv)
{
    static const TernNetDesc net = {.session.dedicated = true};
    TernApp *app =
        tern_app_create(&(TernAppDesc){.title = ARENA_TITLE, .argc = argc, .argv = argv, .simulation_only = true});
    tern_app_add_feature(app, tern_net_feature(), &net);
    tern_app_add_feature(app, &arena_feature, NULL);
    const TernWorld *world = tern_app_world(app);
    if (tern_app_start(app) && !tern_resource(world, TernNet)->session &&
        tern_resource(world, TernOptions)->ticks == UINT64_MAX) {
        tern_log(TERN_LOG_ERROR, "say where to listen, as with --host 7777 --secret-file code");
        tern_app_destroy(app);
        return 2;
    }
    return tern_app_run(app);
}
