#include "flight.h"

#include "space/parts/catalogue.h"
#include "space/planet/ground.h"

const char *const actions[] = {"pitch",       "yaw",         "roll",           "shift_x",      "shift_y",
                               "shift_z",     "throttle",    "throttle_lever", "throttle_cut", "throttle_full",
                               "stage",       "rcs",         "hold",           "next_hold",    "next_craft",
                               "warp_faster", "warp_slower", "warp_stop"};

static Game create(int threads)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = SPACE_TITLE, .threads = threads, .simulation_only = true});
    return (Game){app, tern_app_world(app)};
}

Game start_scenario(const char *name, int threads)
{
    const Game game = create(threads);
    assert_true(space_game_add(game.app, &(SpaceGameDesc){.scenario = name}));
    run(game, 1);
    return game;
}

Game start_empty(bool n_body)
{
    static const SpaceUniverseDesc perturbed = {.n_body = true};
    const TernFeature *const features[] = {
        &space_catalogue_feature,    &space_flight_feature,  &space_machines_feature, &space_propulsion_feature,
        &space_aerodynamics_feature, &space_staging_feature, &space_ground_feature,   &space_pilot_feature};
    const Game game = create(1);
    assert_true(tern_app_add_feature(game.app, &space_universe_feature, n_body ? &perturbed : NULL));
    for (size_t i = 0; i < TERN_COUNT(features); i++) {
        assert_true(tern_app_add_feature(game.app, features[i], NULL));
    }
    assert_true(tern_app_start(game.app));
    return game;
}

TernEntity add_in_orbit(Game game, const char *design, uint32_t body, SpaceState state)
{
    const TernEntity craft = space_assemble_named(game.world, design);
    assert_false(tern_entity_is_null(craft));
    space_commission(game.world, craft, design);
    space_put_in_orbit(game.world, craft, body, state);
    return craft;
}

TernEntity add_above_ground(Game game, const char *design, uint32_t body, TernDVec3 up, double height)
{
    const SpaceBody *centre = space_body(universe_of(game), body);
    const double radius = centre->shape.radius;
    const double above = space_height_above_ground(centre, tern_dvec3_scale(up, radius), universe_of(game)->now);
    const TernDVec3 position = tern_dvec3_scale(up, radius - above + height);
    const TernEntity craft =
        add_in_orbit(game, design, body, (SpaceState){position, space_body_wind(centre, position)});
    tern_edit(game.world, craft, SpaceFlight)->attitude = space_upright(up);
    return craft;
}

void run(Game game, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (!tern_app_step(game.app)) {
            fail_msg("%s", tern_error());
        }
    }
}

void press(Game game, const char *action)
{
    tern_post(game.app, (TernActionChange, .action = tern_hash_text(action), .value = 1, .fleeting = true));
}

void hold(Game game, const char *action, float value)
{
    tern_post(game.app, (TernActionChange, .action = tern_hash_text(action), .value = value));
}

void set_warp(Game game, uint32_t level)
{
    tern_edit_resource(game.world, SpacePilot)->warp = level;
}

const SpaceUniverse *universe_of(Game game)
{
    return tern_resource(game.world, SpaceUniverse);
}

const SpacePilot *pilot_of(Game game)
{
    return tern_resource(game.world, SpacePilot);
}

const SpaceFlight *flown(Game game)
{
    const SpaceFlight *flight = tern_get(game.world, pilot_of(game)->craft, SpaceFlight);
    assert_non_null(flight);
    return flight;
}

const SpaceCraft *flown_craft(Game game)
{
    const SpaceCraft *craft = tern_get(game.world, pilot_of(game)->craft, SpaceCraft);
    assert_non_null(craft);
    return craft;
}

size_t count_with(Game game, const TernType *type)
{
    TernQuery *query =
        tern_query_create(game.world, &(TernQueryDesc){"with", {{.kind = TERN_PARAM_WITH, .type = type}}});
    const size_t count = tern_query_count(query);
    tern_query_destroy(query);
    return count;
}

TernEntity find_on(Game game, TernEntity craft, const TernType *type)
{
    TernEntity at = craft;
    while (!tern_entity_is_null(at) && !tern_entity_has(game.world, at, type)) {
        at = tern_next_below(game.world, craft, at);
    }
    return at;
}

SpaceState circle(double mu, double radius)
{
    return (SpaceState){{radius, 0, 0}, {0, sqrt(mu / radius), 0}};
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--missions") == 0) {
        return run_mission_tests();
    }
    if (argc > 1 && strcmp(argv[1], "--agree") == 0) {
        return run_agreement_tests();
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return run_orbit_tests() + run_universe_tests() + run_craft_tests() + run_warp_tests() + run_ground_tests() +
           run_save_tests() + run_command_tests();
}
