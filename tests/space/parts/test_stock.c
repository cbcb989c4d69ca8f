// The stock craft and their figures, against the rocket equation.
#include "space/craft/craft.h"
#include "suites.h"

#define EARTH_GRAVITY 9.798285
#define MOON_GRAVITY 1.624219

static const char *const STOCK[] = {"swift", "swift-heavy", "lander", "moonshot", "hopper", "selene"};

static SpaceStages stock_stages(const char *name)
{
    TernApp *app = open_catalogue(NULL, NULL);
    SpaceDesign design;
    assert_true(space_design_named(tern_app_world(app), name, &design));
    const SpaceStages stages = stages_of(tern_app_world(app), &design);
    tern_app_destroy(app);
    return stages;
}

TEST(swift_is_the_reference_rocket)
{
    const SpaceStages swift = stock_stages("swift");
    assert_int_equal(swift.count, 4);
    assert_near(swift.mass, 104000, 0);
    assert_near(swift.stages[0].end_mass, 24000, 1e-6);
    assert_near(swift.stages[0].delta_v, 4170.16, 0.005);
    assert_near(swift.stages[0].seconds, 162.51, 0.005);
    assert_near(space_thrust_to_weight(&swift.stages[0], EARTH_GRAVITY), 1.37, 0.005);
    assert_near(swift.stages[1].mass, 18000, 1e-6);
    assert_near(swift.stages[1].delta_v, 5974.19, 0.005);
    assert_near(swift.stages[2].delta_v, 0, 0);
    assert_int_equal(swift.stages[3].parachutes, 1);
    assert_near(stock_stages("swift-heavy").mass, 107500, 0);
}

TEST(the_moon_craft_have_their_margins)
{
    const SpaceStages lander = stock_stages("lander");
    const SpaceStages moonshot = stock_stages("moonshot");
    assert_true(lander.delta_v >= 3400);
    assert_true(space_thrust_to_weight(&lander.stages[0], MOON_GRAVITY) >= 2.5);
    assert_true(moonshot.stages[0].delta_v >= 4200);
    assert_true(moonshot.stages[0].thrust / moonshot.mass >= 6);
    assert_near(moonshot.stages[1].delta_v, lander.delta_v, 1e-6);
}

TEST(boosters_burn_beside_the_core_and_leave_first)
{
    const SpaceStages selene = stock_stages("selene");
    const double booster_flow = 4 * 1400e3 / (290 * SPACE_G0);
    const double core_flow = 4400e3 / (310 * SPACE_G0);
    const double seconds = 4 * 55000 / booster_flow;
    const double left = selene.mass - (booster_flow + core_flow) * seconds;
    const double core = left - 4 * (100 + 200 + 2000 + 900 + 1700);
    assert_near(selene.stages[0].seconds, seconds, 1e-6);
    assert_near(selene.stages[0].delta_v, 10000e3 / (booster_flow + core_flow) * log(selene.mass / left), 1e-6);
    assert_near(selene.stages[1].delta_v, 310 * SPACE_G0 * log(core / (core - 300000 + core_flow * seconds)), 1e-6);
    assert_near(space_thrust_to_weight(&selene.stages[0], EARTH_GRAVITY), 1.35, 0.01);
    assert_true(selene.stages[0].delta_v + selene.stages[1].delta_v + selene.stages[2].delta_v >= 9600);
    assert_near(selene.stages[3].mass, stock_stages("moonshot").mass, 1e-6);
}

TEST(every_stock_craft_assembles_with_the_figures_of_its_design)
{
    TernApp *app = open_catalogue(NULL, NULL);
    TernWorld *world = tern_app_world(app);
    assert_true(tern_app_start(app));
    for (size_t i = 0; i < TERN_COUNT(STOCK); i++) {
        SpaceDesign design;
        SpaceStages live;
        const TernEntity craft = space_assemble_named(world, STOCK[i]);
        assert_true(tern_has(world, tern_first_child(world, craft), SpaceHelm));
        assert_true(space_design_named(world, STOCK[i], &design));
        space_stages_of_craft(world, craft, &live);
        assert_near(live.mass, stages_of(world, &design).mass, 1e-6);
        assert_near(live.delta_v, stages_of(world, &design).delta_v, 1e-6);

        SpaceDesign ordered = design;
        space_design_order_stages(space_kinds(world), &ordered);
        assert_memory_equal(&ordered, &design, sizeof design);
    }
    assert_true(tern_app_step(app));
    tern_app_destroy(app);
}

TEST(a_live_craft_counts_the_fuel_that_is_left)
{
    TernApp *app = open_catalogue(NULL, NULL);
    TernWorld *world = tern_app_world(app);
    const TernEntity craft = space_assemble_chosen(world);
    SpaceStages live;
    tern_set(world, craft, (SpaceCraft, .stage = 1));
    for (TernEntity at = craft; !tern_entity_is_null(at); at = tern_next_below(world, craft, at)) {
        SpaceTank *tank = tern_edit(world, at, SpaceTank);
        if (tank && tank->capacity == 80000) {
            tank->fuel = 20000;
        }
        if (tern_has(world, at, SpaceEngine)) {
            tern_edit(world, at, SpaceEngine)->lit = tern_get(world, tern_parent(world, at), SpacePart)->stage == 1;
        }
    }
    space_stages_of_craft(world, craft, &live);
    assert_int_equal(live.stages[0].number, 1);
    assert_near(live.stages[0].fuel / live.stages[0].capacity, 0.25, 0);
    assert_near(live.stages[0].delta_v, 290 * SPACE_G0 * log(44000.0 / 24000), 1e-6);
    assert_near(live.stages[1].delta_v, 5974.19, 0.005);
    space_stages_of_craft(world, (TernEntity){0}, &live);
    assert_int_equal(live.count, 0);
    tern_app_destroy(app);
}

TEST(the_parachute_lands_the_capsule_gently)
{
    TernApp *app = open_catalogue(NULL, NULL);
    const double area = (double)space_kind_named(space_kinds(tern_app_world(app)), "parachute")->canopy;
    assert_true(sqrt(2 * stock_stages("swift").stages[3].mass * SPACE_G0 / (1.225 * area)) < 7);
    tern_app_destroy(app);
}

int run_stock_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(swift_is_the_reference_rocket),
        scratch_test(the_moon_craft_have_their_margins),
        scratch_test(boosters_burn_beside_the_core_and_leave_first),
        scratch_test(every_stock_craft_assembles_with_the_figures_of_its_design),
        scratch_test(a_live_craft_counts_the_fuel_that_is_left),
        scratch_test(the_parachute_lands_the_capsule_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
