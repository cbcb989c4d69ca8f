#include "game.h"

void add_game(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    if (!tern_controls_bind_file(tern_controls(app), tern_asset_files(world), "assets/bindings.yaml")) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    // Entering a scenario again removes all that its features made, and sets them up anew. That is the restart.
    tern_add_scenario(app, "level", &LEVEL, &HERO, &MENUS);
    tern_enter_scenario(world, "level");
}
