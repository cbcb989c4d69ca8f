// The showcase's simulation.
#include "showcase.h"

extern const TernEmbeddedFile showcase_files[], demo_models[];

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    tern_files_mount_embedded(tern_asset_files(world), "", showcase_files);
    tern_files_mount_embedded(tern_asset_files(world), "showcase", demo_models);
    tern_spawn(world, (TernSun, .direction = {0.9f, -0.105f, -0.28f}, .intensity = 1.25f, .shadow_distance = 60));
    tern_set_resource(world, (TernFog, .density = 0.0019f, .start = 30, .thickness = 14));
    return showcase_add_land(app) && showcase_add_buildings(app) && showcase_add_harbour(app) && showcase_add_life(app);
}

const TernFeature showcase_feature = {.name = "showcase", .setup = setup, .needs = {"scene"}};
