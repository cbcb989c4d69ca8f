// Whole descents from orbit, with the renderer and the colliders.
#include "planet.h"

#include "space/planet/ground.h"
#include "space/planet/terrain.h"
#include "space/view/view.h"
#include "support/watched_memory.h"

#include <tern/render.h>

static TernApp *open_app(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true, .width = 64, .height = 64, .threads = 2});
    tern_set_resource(tern_app_world(app),
                      (TernRenderSettings, .quality = TERN_QUALITY_LOW, .shadows = TERN_OFF, .offscreen = true));
    tern_add_scenario(app, "tour", &space_universe_feature, &space_tour_feature, &space_ground_feature,
                      &space_view_feature, &space_terrain_feature, &space_tour_view_feature);
    tern_enter_scenario(tern_app_world(app), "tour");
    assert_ok(tern_app_step(app));
    return app;
}

static void settle(TernApp *app)
{
    for (int calm = 0; calm < 4;) {
        assert_ok(tern_app_frame(app, 1.0 / SPACE_RATE));
        calm = tern_resource(tern_app_world(app), SpaceTerrain)->settled ? calm + 1 : 0;
    }
}

// Each ends somewhere else on the same plain.
static void descend(TernApp *app, int round)
{
    TernWorld *world = tern_app_world(app);
    const SpaceShape *earth = &tern_resource(world, SpaceUniverse)->bodies[SPACE_EARTH].shape;
    const TernDVec3 up = tern_dvec3_normalize(tern_dvec3(earth->radius, -9e3, 7e3 * round));
    const TernEntity craft = tern_spawn(world, (SpaceNeedsGround, .radius = 15));
    // Patches reach the GPU whether or not they are seen, and seeing them takes most of the time.
    const TernEntity camera = tern_resource(world, SpaceView)->camera;
    tern_edit(world, camera, TernCamera)->layers = SPACE_LAYER_MAP;
    for (int step = 0; step <= 5; step++) {
        const double height = 2 * pow(10, 5 - step);
        tern_edit_resource(world, SpaceTour)->point =
            tern_dvec3_scale(up, earth->radius + space_ground_height(earth, up) + height);
        settle(app);
    }
    tern_edit(world, camera, TernCamera)->layers = SPACE_LAYER_FLIGHT;
    assert_ok(tern_app_frame(app, 1.0 / SPACE_RATE));
    assert_int_equal(tern_resource(world, SpaceTerrain)->finest_level, 19);
    assert_true(tern_resource(world, TernRenderStats)->triangles > 0);
    tern_despawn(world, craft);
}

TEST(memory_stays_level_over_repeated_descents)
{
    const size_t before = bytes_in_use();
    TernApp *app = open_app();
    size_t early = 0, late = 0;
    for (int round = 0; round < 6; round++) {
        descend(app, round);
        size_t *most = round < 3 ? &early : &late;
        *most = TERN_MAX(*most, bytes_in_use() - before);
    }
    // A descent builds over a thousand chunks of 20 kB, so keeping one in twenty would show.
    assert_true(late < early + 3000000);

    // Leaving in the middle of streaming leaves no patch behind.
    TernWorld *world = tern_app_world(app);
    tern_edit_resource(world, SpaceTour)->point.z += 1e6;
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(tern_app_frame(app, 1.0 / SPACE_RATE));
    }
    tern_enter_scenario(world, NULL);
    assert_ok(tern_app_frame(app, 1.0 / SPACE_RATE));
    for (size_t i = 0; tern_asset_at(world, i).id; i++) {
        if (strstr(tern_asset_name(world, tern_asset_at(world, i)), " patch ")) {
            assert_int_equal(tern_asset_state(world, tern_asset_at(world, i), TERN_ASSET_MODEL), TERN_ASSET_UNLOADED);
        }
    }
    tern_app_destroy(app);
}

int main(void)
{
    watch_memory();
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_stays_level_over_repeated_descents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
