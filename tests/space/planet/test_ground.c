#include "planet.h"

#include "space/planet/ground.h"

#include <tern/physics.h>
#include <tern/save.h>

typedef struct Rig {
    TernApp *app;
    TernWorld *world;
    SpaceUniverse *universe;
} Rig;

TERN_QUERY(AllTiles, with(SpaceGroundTile));

TERN_SYSTEM(pass_time, write_res(SpaceUniverse, universe))
{
    space_universe_advance(universe, 1);
}

static Rig open_rig(int threads)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "ground", .simulation_only = true, .threads = threads});
    tern_app_add_feature(app, &space_universe_feature, NULL);
    tern_app_add_feature(app, &space_ground_feature, NULL);
    tern_add_system(app, pass_time);
    assert_ok(tern_app_start(app));
    return (Rig){app, tern_app_world(app), tern_edit_resource(tern_app_world(app), SpaceUniverse)};
}

static void run(const Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_ok(tern_app_step(rig->app));
    }
}

static void stand_on(const Rig *rig, uint32_t body, TernDVec3 up)
{
    const SpaceShape *shape = &rig->universe->bodies[body].shape;
    up = tern_dvec3_normalize(up);
    space_frame_place(rig->universe, body, tern_dvec3_scale(up, shape->radius + space_ground_height(shape, up)));
}

// A metre wide.
static TernEntity add_box(const Rig *rig, TernVec3 position, TernVec3 velocity)
{
    return tern_spawn(rig->world, (TernTransform, .position = position), (SpaceNeedsGround, .radius = 2),
                      (TernBody, .velocity = velocity, .continuous = true), (TernCollider, .friction = 1));
}

static double clearance(const Rig *rig, TernEntity entity)
{
    const SpaceBody *body = space_body(rig->universe, rig->universe->frame.body);
    const TernDVec3 position = tern_dvec3_from_vec3(tern_get(rig->world, entity, TernTransform)->position);
    const TernDVec3 point =
        tern_dquat_rotate(tern_dquat_inverse(body->pose.rotation), tern_dvec3_sub(position, body->pose.position));
    return tern_dvec3_length(point) - body->shape.radius -
           space_ground_height(&body->shape, tern_dvec3_normalize(point));
}

static size_t tile_count(const Rig *rig)
{
    TernQuery *tiles = tern_query(rig->world, AllTiles);
    const size_t count = tern_query_count(tiles);
    tern_query_destroy(tiles);
    return count;
}

static void move_frame(const Rig *rig, TernVec3 by)
{
    const SpaceFrame *frame = &rig->universe->frame;
    SpaceState state = frame->state;
    state.position = tern_dvec3_add(state.position, tern_dquat_rotate(frame->rotation, tern_dvec3_from_vec3(by)));
    space_frame_move(rig->universe, frame->body, state, true);
    tern_shift_origin(rig->world, by, tern_vec3(0, 0, 0));
}

TEST(a_box_comes_to_rest_on_the_ground_wherever_the_frame_goes)
{
    const Rig rig = open_rig(2);
    const TernDVec3 places[] = {{1, 0, 0}, {1, 0.2, -0.1}, {1, -0.001, 0}, {0, 0, 1}};
    for (uint32_t i = 0; i < TERN_COUNT(places); i++) {
        stand_on(&rig, i % 2 ? SPACE_MOON : SPACE_EARTH, places[i]);
        const TernEntity box = add_box(&rig, tern_vec3(0, 2, 0), tern_vec3(0, 0, 0));
        run(&rig, 300);
        assert_true(tern_get(rig.world, box, TernBody)->asleep);
        const double resting = clearance(&rig, box);
        assert_near(resting, 0.5, i == 0 ? 0.025 : 0.08);
        move_frame(&rig, tern_vec3(310.3f, -40.7f, 120.9f));
        run(&rig, 1);
        assert_true(tern_get(rig.world, box, TernBody)->asleep);
        tern_edit(rig.world, box, TernBody)->asleep = false;
        run(&rig, 30);
        assert_near(clearance(&rig, box), resting, 0.02);
        tern_despawn(rig.world, box);
    }
    tern_app_destroy(rig.app);
}

TEST(nothing_gets_through_at_2000_metres_a_second)
{
    const Rig rig = open_rig(2);
    for (int phase = 0; phase < 6; phase++) {
        stand_on(&rig, SPACE_MOON, tern_dvec3(1, phase, 0.3));
        const float tilt = 0.2f * (float)phase, away = 150 + 5.5f * (float)phase;
        const TernVec3 way = {tern_sin(tilt), -tern_cos(tilt), 0};
        const TernEntity box = add_box(&rig, tern_vec3_scale(way, -away), tern_vec3_scale(way, 2000));
        double lowest = INFINITY;
        for (int tick = 0; tick < 10; tick++) {
            run(&rig, 1);
            lowest = fmin(lowest, clearance(&rig, box));
        }
        assert_true(lowest > -0.5 && lowest < 2);
        tern_despawn(rig.world, box);
    }
    tern_app_destroy(rig.app);
}

TEST(a_capsule_slides_over_the_borders_of_level_chunks)
{
    const Rig rig = open_rig(1);
    const TernEntity capsule =
        tern_spawn(rig.world, (TernTransform, .position = {-30, 1, 3}), (SpaceNeedsGround, .radius = 2),
                   (TernBody, .locks = TERN_LOCK_TURNS, .never_sleeps = true),
                   (TernCollider, .shape = TERN_SHAPE_CAPSULE, .friction = 0));
    run(&rig, 40);
    tern_edit(rig.world, capsule, TernBody)->velocity = tern_vec3(6, 0, 1.7f);
    for (int tick = 0; tick < 600; tick++) {
        run(&rig, 1);
        assert_near(tern_get(rig.world, capsule, TernBody)->velocity.y, 0, 0.01);
    }
    assert_near(tern_get(rig.world, capsule, TernTransform)->position.x, 30, 0.1);
    tern_app_destroy(rig.app);
}

static Rig open_tumble(int threads)
{
    const Rig rig = open_rig(threads);
    stand_on(&rig, SPACE_MOON, tern_dvec3(-1, 0.4, 0.2));
    add_box(&rig, tern_vec3(0, 1.5f, 0), tern_vec3(14, 0, 3));
    return rig;
}

static void expect_ending(const Rig *rig, uint64_t hash)
{
    move_frame(rig, tern_vec3(20, 3, -7));
    run(rig, 60);
    assert_int_equal(tern_world_hash(rig->world), hash);
}

TEST(one_hash_on_any_threads_and_after_a_restore_or_a_load)
{
    const Rig first = open_tumble(1);
    run(&first, 50);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, first.world);
    size_t size = 0;
    char *save = tern_save_text(first.app, &size);
    move_frame(&first, tern_vec3(20, 3, -7));
    run(&first, 60);
    const uint64_t hash = tern_world_hash(first.world);

    stand_on(&first, SPACE_EARTH, tern_dvec3(1, 0, 0));
    run(&first, 3);
    assert_ok(tern_app_restore(first.app, snapshot));
    expect_ending(&first, hash);
    for (int threads = 2; threads <= 8; threads += 6) {
        const Rig rig = open_tumble(threads);
        run(&rig, 50);
        expect_ending(&rig, hash);
        tern_app_destroy(rig.app);
    }
    const Rig loaded = open_rig(2);
    assert_ok(tern_load_text(loaded.app, "save", save, size));
    expect_ending(&loaded, hash);
    tern_app_destroy(loaded.app);
    tern_app_destroy(first.app);
    tern_snapshot_destroy(snapshot);
    tern_free(save);
}

TEST(tiles_go_when_nothing_needs_them)
{
    const Rig rig = open_rig(2);
    const TernEntity probe = tern_spawn(rig.world, (SpaceNeedsGround, .radius = 20));
    run(&rig, 1);
    for (int i = 0; i < 12; i++) {
        const TernRay down = {{19.9f * tern_cos((float)i), 5, 19.9f * tern_sin((float)i)}, {0, -1, 0}};
        TernHit hit;
        assert_true(tern_cast_ray(rig.world, down, 10, NULL, &hit));
        assert_near(hit.point.y, 0, 1e-3);
    }
    tern_edit(rig.world, probe, TernTransform)->position.x = 100e3f; // Out at sea, down on its bed.
    tern_edit(rig.world, probe, TernTransform)->position.y = -5e3f;
    run(&rig, 250);
    assert_int_equal(tile_count(&rig), 0);
    tern_edit(rig.world, probe, TernTransform)->position = tern_vec3(0, 0, 0);
    run(&rig, 1);
    assert_true(tile_count(&rig) > 0);
    space_frame_move(rig.universe, SPACE_EARTH, rig.universe->frame.state, false);
    run(&rig, 1);
    assert_int_equal(tile_count(&rig), 0);
    tern_app_destroy(rig.app);
}

int run_ground_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_comes_to_rest_on_the_ground_wherever_the_frame_goes),
        cmocka_unit_test(nothing_gets_through_at_2000_metres_a_second),
        cmocka_unit_test(a_capsule_slides_over_the_borders_of_level_chunks),
        cmocka_unit_test(one_hash_on_any_threads_and_after_a_restore_or_a_load),
        cmocka_unit_test(tiles_go_when_nothing_needs_them),
    };
    return cmocka_run_group_tests_name("ground", tests, NULL, NULL);
}
