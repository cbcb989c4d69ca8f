// The scenarios, each a list of features.
#include "game.h"

#include "builder/builder.h"
#include "hud/hud.h"
#include "parts/catalogue.h"
#include "planet/ground.h"
#include "planet/terrain.h"
#include "view/view.h"

const SpaceScenarioInfo *space_scenario_at(size_t index)
{
    static const SpaceScenarioInfo all[] = {{"terrain", "Tour", "Fly over the planets."},
                                            {"builder", "Hangar", "Build."}};
    return index < TERN_COUNT(all) ? &all[index] : NULL;
}

bool space_game_add(TernApp *app, const SpaceGameDesc *desc)
{
    const char *name = desc->ask ? tern_app_argument(app, "SCENARIO", false, "") : desc->scenario;
    tern_app_add_feature(app, &space_catalogue_feature, NULL);
    tern_app_add_feature(app, &space_part_models_feature, NULL);
    tern_app_add_feature(app, &space_menus_feature, NULL);
    tern_add_scenario(app, "terrain", &space_universe_feature, &space_tour_feature, &space_view_feature,
                      &space_terrain_feature, &space_tour_view_feature);
    tern_add_scenario(app, "builder", &space_builder_feature);
    tern_enter_scenario(tern_app_world(app), name ? name : "terrain");
    return true;
}
