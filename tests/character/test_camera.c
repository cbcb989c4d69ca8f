// The follow camera.
#include "course.h"

static TernFollow *follow(const Course *c, TernEntity camera)
{
    return tern_edit(c->world, camera, TernFollow);
}

TEST(it_hangs_on_its_boom_and_looks_at_its_target)
{
    const Course c = course_standing();
    const TernEntity camera = tern_spawn(c.world, (TernFollow, .target = c.hero, .yaw = 0.7f, .pitch = -0.4f));
    course_run(&c, 1);
    const TernVec3 back = {sinf(0.7f) * cosf(0.4f), sinf(0.4f), cosf(0.7f) * cosf(0.4f)};
    assert_near(tern_vec3_distance(place_of(&c, camera), tern_vec3_add_scaled(tern_vec3(0, 1.5f, 0), back, 5)), 0,
                2e-3);
    assert_near(tern_vec3_dot(tern_transform_forward(tern_get(c.world, camera, TernTransform)), back), -1, 1e-5);

    // A first-order lag trails a steady motion by its speed times the lag, less half a tick's.
    follow(&c, camera)->yaw = 0;
    hero(&c)->walk = tern_vec3(4, 0, 0);
    course_run(&c, 90);
    assert_near(feet(&c).x - place_of(&c, camera).x, 4 * (0.08 - DT / 2), 0.01);

    const TernVec3 last = place_of(&c, camera);
    tern_despawn(c.world, c.hero);
    course_run(&c, 2);
    assert_near(tern_vec3_distance(place_of(&c, camera), last), 0, 0);
    tern_app_destroy(c.app);
}

TEST(turning_it_swings_it_round_its_target_at_once)
{
    const Course c = course_standing();
    const TernEntity camera = tern_spawn(c.world, (TernFollow, .target = c.hero, .pitch = 0));
    course_run(&c, 2);
    follow(&c, camera)->yaw = TERN_PI / 2;
    course_run(&c, 1);
    assert_near(tern_vec3_distance(place_of(&c, camera), tern_vec3(5, 1.5f, 0)), 0, 2e-3);
    tern_app_destroy(c.app);
}

TEST(a_wall_shortens_the_boom_at_once_and_it_grows_back_slowly)
{
    const Course c = course_standing();
    const TernEntity camera = tern_spawn(c.world, (TernFollow, .target = c.hero, .pitch = 0));
    tern_spawn(c.world, (TernTransform, .position = {0, 1.5f, 1}), (TernCollider, .size = {0.2f, 0.2f, 0.2f}),
               (TernBody, .gravity_scale = 0));
    course_run(&c, 2);
    assert_near(follow(&c, camera)->boom, 5, 1e-4);
    const TernEntity wall = course_box(&c, tern_vec3(-3, 0, 2), tern_vec3(3, 4, 2.02f));
    course_run(&c, 1);
    const float shortened = place_of(&c, camera).z;
    assert_near(shortened, 2 - 0.2 - 0.01, 0.01);
    tern_despawn(c.world, wall);
    course_run(&c, 18);
    assert_near(place_of(&c, camera).z, 5 - (5 - shortened) * exp(-18 * DT / 0.3), 2e-3);
    follow(&c, camera)->avoids_dynamic = true;
    course_run(&c, 1);
    assert_near(place_of(&c, camera).z, 0.9 - 0.2 - 0.01, 0.01);
    tern_app_destroy(c.app);
}

TEST(random_input_never_takes_the_lens_into_a_wall)
{
    for (uint64_t seed = 4; seed <= 5; seed++) {
        const Course c = course_open(tern_vec3(0, 0, 0), 1);
        const Clutter clutter = course_clutter(&c, seed);
        const TernEntity camera = tern_spawn(c.world, (TernFollow, .target = c.hero, .offset = {0.6f, 1.7f, 0}));
        TernRandom random = {.key = seed};
        TernVec3 swing = {0, 0, 0};
        int shortened = 0;
        for (int tick = 0; tick < 900; tick++) {
            wander(hero(&c), &random);
            swing = tick % 30 ? swing : tern_vec3_scale(tern_random_in_sphere(&random), 0.2f);
            follow(&c, camera)->yaw += swing.y;
            follow(&c, camera)->pitch = tern_clamp(follow(&c, camera)->pitch + swing.x, -1.5f, 1.5f);
            course_run(&c, 1);
            if (clutter_distance(&clutter, place_of(&c, camera)) < 0.2f - 0.005f) {
                fail_msg("seed %d, tick %d: %g from a box", (int)seed, tick,
                         clutter_distance(&clutter, place_of(&c, camera)));
            }
            const TernVec3 lens = place_of(&c, camera);
            assert_true(fabsf(lens.x) < 6 && fabsf(lens.z) < 6 && lens.y > 0);
            shortened += follow(&c, camera)->boom < 3;
        }
        assert_true(shortened > 100);
        tern_app_destroy(c.app);
    }
}

TEST(a_mask_of_zero_meets_nothing)
{
    const Course c = course_standing();
    const TernEntity camera = tern_spawn(c.world, (TernFollow, .target = c.hero, .pitch = 1, .mask = 0));
    course_run(&c, 2);
    assert_near(tern_get(c.world, camera, TernFollow)->boom, 5, 1e-3);
    tern_edit(c.world, c.hero, TernCollider)->mask = 0;
    course_run(&c, 31);
    assert_true(feet(&c).y < -1); // Half a second's fall is 1.2 m.
    tern_app_destroy(c.app);
}

TEST(an_origin_shift_does_not_jolt_it)
{
    const Course c = course_standing();
    const TernEntity camera = tern_spawn(c.world, (TernFollow, .target = c.hero));
    hero(&c)->walk = tern_vec3(4, 0, 0);
    course_run(&c, 90);
    const TernVec3 arm = tern_vec3_sub(place_of(&c, camera), feet(&c));
    tern_shift_origin(c.world, tern_vec3(300, -20, 7), tern_vec3(0, 0, 0));
    course_run(&c, 1);
    assert_near(tern_vec3_distance(tern_vec3_sub(place_of(&c, camera), feet(&c)), arm), 0, 1e-3);
    tern_app_destroy(c.app);
}

TEST(a_bad_camera_is_named_once_and_comes_back_when_it_is_mended)
{
    const Course c = course_standing();
    const TernEntity camera = tern_spawn(c.world, (TernFollow, .target = c.hero, .yaw = NAN, .pitch = 0));
    const Errors errors = course_errors(&c, 3);
    assert_int_equal(errors.count, 1);
    assert_contains(errors.last, "not finite");
    follow(&c, camera)->yaw = 0;
    course_run(&c, 1);
    assert_near(tern_vec3_distance(place_of(&c, camera), tern_vec3(0, 1.5f, 5)), 0, 2e-3);
    tern_app_destroy(c.app);
}

int test_camera(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_hangs_on_its_boom_and_looks_at_its_target),
        cmocka_unit_test(turning_it_swings_it_round_its_target_at_once),
        cmocka_unit_test(a_wall_shortens_the_boom_at_once_and_it_grows_back_slowly),
        cmocka_unit_test(random_input_never_takes_the_lens_into_a_wall),
        cmocka_unit_test(a_mask_of_zero_meets_nothing),
        cmocka_unit_test(an_origin_shift_does_not_jolt_it),
        cmocka_unit_test(a_bad_camera_is_named_once_and_comes_back_when_it_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
