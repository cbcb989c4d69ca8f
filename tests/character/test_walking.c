// A character among things that stand still.
#include "course.h"

TEST(it_falls_by_the_formula_and_reports_its_ground)
{
    const Course c = course_open(tern_vec3(1, 6, 2), 1);
    const TernEntity floor = course_floor(&c);
    course_run(&c, 60);
    assert_near(feet(&c).y, 6 - G / 2, 1e-3);
    assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_AIR);
    assert_near(hero(&c)->air_time, 1, 1e-4);
    course_run(&c, 10);
    const TernGround ground = hero(&c)->ground;
    assert_int_equal(ground.footing, TERN_FOOTING_GROUND);
    assert_true(tern_entity_equal(ground.body, floor) && tern_entity_equal(ground.collider, floor));
    assert_near(ground.normal.y, 1, 1e-4);
    assert_near(tern_vec3_distance(feet(&c), tern_vec3(1, 0, 2)), 0, 2e-3);
    assert_near(tern_vec3_length(hero(&c)->velocity), 0, 1e-3);
    tern_despawn(c.world, floor);
    course_run(&c, 2);
    assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_AIR);
    tern_app_destroy(c.app);
}

TEST(it_speeds_up_walks_and_slides_along_a_wall)
{
    const Course c = course_standing();
    course_box(&c, tern_vec3(5, 0, -30), tern_vec3(5.02f, 3, 30));
    hero(&c)->walk = tern_vec3(4, 0, 0);
    course_run(&c, 60);
    assert_near(feet(&c).x, 4 - 4.0 * 4 / (2 * 40), 4 * DT);
    hero(&c)->walk = tern_vec3(4, 0, 3);
    course_run(&c, 60);
    const float before = feet(&c).z;
    course_run(&c, 60);
    assert_near(feet(&c).x, 5 - 0.3, 2e-3);
    assert_near(feet(&c).z - before, 3, 0.01);

    tern_edit(c.world, c.hero, TernTransform)->position = tern_vec3(0, 1, 0);
    hero(&c)->ground = (TernGround){0};
    hero(&c)->velocity = tern_vec3(2000, 0, 0);
    course_run(&c, 2);
    assert_near(feet(&c).x, 5 - 0.3, 0.01);
    tern_app_destroy(c.app);
}

TEST(it_jumps_as_high_and_as_long_as_it_should_and_only_once)
{
    const Course c = course_standing();
    float top = 0;
    int ticks = 0;
    do {
        hero(&c)->jump = true;
        course_run(&c, 1);
        top = fmaxf(top, feet(&c).y);
    } while (++ticks < 200 && hero(&c)->ground.footing == TERN_FOOTING_AIR);
    assert_near(top, 1.1, 2e-3);
    assert_near(ticks * DT, 2 * sqrt(2 * 1.1 / G), DT);

    course_box(&c, tern_vec3(-1, 2.2f, -1), tern_vec3(1, 3, 1));
    hero(&c)->jump = true;
    top = 0;
    for (ticks = 0; ticks < 30; ticks++) {
        course_run(&c, 1);
        top = fmaxf(top, feet(&c).y);
    }
    assert_near(top, 2.2 - 1.8, 5e-3);
    assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_GROUND);
    tern_app_destroy(c.app);
}

TEST(it_can_jump_just_after_an_edge_but_no_later)
{
    for (int late = 3; late <= 9; late += 6) {
        const Course c = course_open(tern_vec3(0, 0, 0), 1);
        course_box(&c, tern_vec3(-1, -1, -1), tern_vec3(1, 0, 1));
        hero(&c)->walk = tern_vec3(4, 0, 0);
        course_run(&c, 2);
        for (int i = 0; i < 60 && hero(&c)->ground.footing == TERN_FOOTING_GROUND; i++) {
            course_run(&c, 1);
        }
        assert_near(feet(&c).x, 1.2, 0.2);
        course_run(&c, late);
        hero(&c)->jump = true;
        course_run(&c, 1);
        assert_int_equal(hero(&c)->velocity.y > 0, late * DT < 0.1);
        tern_app_destroy(c.app);
    }
}

TEST(it_crouches_through_a_tunnel_and_stands_up_only_beyond_it)
{
    const Course c = course_standing();
    course_box(&c, tern_vec3(1, 1.2f, -2), tern_vec3(4, 2, 2));
    hero(&c)->walk = tern_vec3(2, 0, 0);
    course_run(&c, 60);
    assert_near(feet(&c).x, 1 - 0.3, 2e-3);
    hero(&c)->crouch = true;
    course_run(&c, 40);
    TernHit hit;
    assert_true(tern_cast_ray(c.world, (TernRay){{feet(&c).x, 1.15f, 0}, {0, -1, 0}}, 1, NULL, &hit));
    assert_near(hit.point.y, 1.1, 0.02);
    hero(&c)->crouch = false;
    course_run(&c, 40);
    assert_true(feet(&c).x > 3 && feet(&c).x < 4 && hero(&c)->crouching);
    course_run(&c, 40);
    assert_true(feet(&c).x > 4.3f && !hero(&c)->crouching);
    assert_near(feet(&c).y, 0, 2e-3);
    tern_app_destroy(c.app);
}

// Five steps that rise along `heading`, and then a landing.
static Course stairs(float rise, float tread, TernQuat heading)
{
    const Course c = course_standing();
    for (int i = 0; i < 5; i++) {
        const TernVec3 middle = {11 + tread * (float)i, rise * ((float)i + 0.5f), 0};
        tern_spawn(c.world, (TernTransform, .position = tern_quat_rotate(heading, middle), .rotation = heading),
                   (TernCollider, .shape = TERN_SHAPE_BOX, .size = {20, rise, 20}));
    }
    return c;
}

TEST(it_climbs_stairs_of_30_cm_and_comes_down_them_on_its_feet)
{
    const struct {
        float heading, slant, speed, tread;
    } cases[] = {{0, 0, 3, 0.4f},    {90, 0, 0.8f, 0.4f}, {180, 0, 8, 0.4f},
                 {270, 40, 3, 0.4f}, {33, -20, 2, 0.6f},  {0, 0, 3, 0.28f}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        const Course c = stairs(0.3f, cases[i].tread, tern_quat_from_axis_angle(UP, TERN_DEGREES(cases[i].heading)));
        const TernQuat way = tern_quat_from_axis_angle(UP, TERN_DEGREES(cases[i].heading + cases[i].slant));
        for (int sign = 1; sign >= -1; sign -= 2) {
            hero(&c)->walk = tern_quat_rotate(way, tern_vec3((float)sign * cases[i].speed, 0, 0));
            for (int tick = 0; tick < 30 + (int)(60 * (sign > 0 ? 5.0f : 7) / cases[i].speed); tick++) {
                course_run(&c, 1);
                if (hero(&c)->ground.footing != TERN_FOOTING_GROUND) {
                    fail_msg("case %zu, way %d: off its feet at a height of %g", i, sign, feet(&c).y);
                }
            }
            assert_near(feet(&c).y, sign > 0 ? 1.5 : 0, 2e-3);
        }
        tern_app_destroy(c.app);
    }
}

TEST(a_higher_step_stops_it)
{
    for (int speed = 1; speed <= 9; speed += 4) {
        const Course c = stairs(0.33f, 1, tern_quat_identity());
        hero(&c)->walk = tern_vec3((float)speed, 0, 0);
        course_run(&c, 90);
        assert_near(feet(&c).x, 1 - 0.3, 2e-3);
        assert_near(feet(&c).y, 0, 2e-3);
        tern_app_destroy(c.app);
    }
}

// A plane through the origin that rises along +X, as a box or as a height field, with the character resting on it.
static Course slope(double angle, bool field)
{
    const Course c = course_open(tern_vec3(0, (float)(0.3 / cos(angle) - 0.3), 0), 1);
    const TernQuat tilt = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), (float)angle);
    if (field) {
        float heights[21 * 21];
        for (int i = 0; i < 21 * 21; i++) {
            heights[i] = (float)((i % 21 - 10) * tan(angle));
        }
        tern_spawn(c.world, (TernCollider, .shape = TERN_SHAPE_HEIGHTS, .size = {20, 1, 20}, .columns = 21,
                             .heights = tern_list_of(c.world, float, heights, TERN_COUNT(heights))));
    } else {
        tern_spawn(c.world, (TernTransform, .rotation = tilt),
                   (TernCollider, .shape = TERN_SHAPE_BOX, .size = {40, 1, 40}, .offset = {0, -0.5f, 0}));
    }
    return c;
}

TEST(it_holds_on_a_gentle_slope_and_walks_it_at_full_speed)
{
    const float degrees[] = {10, 30, 44.5f};
    for (size_t i = 0; i < 2 * TERN_COUNT(degrees); i++) {
        const double angle = TERN_DEGREES(degrees[i / 2]);
        const Course c = slope(angle, i % 2);
        const TernVec3 start = feet(&c);
        course_run(&c, 90);
        assert_near(tern_vec3_distance(feet(&c), start), 0, 3e-3);
        assert_near(hero(&c)->ground.normal.x, -sin(angle), 2e-3);
        for (int sign = 1; sign >= -1; sign -= 2) {
            hero(&c)->walk = tern_vec3(3.0f * (float)sign, 0, 1);
            course_run(&c, 15);
            const TernVec3 from = feet(&c);
            for (int tick = 0; tick < 60; tick++) {
                course_run(&c, 1);
                assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_GROUND);
            }
            const TernVec3 expected = {3.0f * (float)sign, (float)(3 * sign * tan(angle)), 1};
            assert_near(tern_vec3_distance(tern_vec3_sub(feet(&c), from), expected), 0, 0.02);
        }
        tern_app_destroy(c.app);
    }
}

TEST(it_slides_down_past_45_degrees_whatever_it_tries)
{
    const float degrees[] = {46, 60};
    for (size_t i = 0; i < 2 * TERN_COUNT(degrees); i++) {
        const double angle = TERN_DEGREES(degrees[i / 2]);
        const Course c = slope(angle, i % 2);
        const TernVec3 start = feet(&c);
        course_run(&c, 10);
        for (int tick = 10; tick < 60; tick++) {
            hero(&c)->walk = tern_vec3(5, 0, 0);
            hero(&c)->jump = true;
            course_run(&c, 1);
            assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_STEEP);
        }
        assert_near(tern_vec3_distance(feet(&c), start), G * sin(angle) / 2, 0.03);
        tern_app_destroy(c.app);
    }
}

TEST(it_cannot_walk_up_a_steep_slope_from_its_foot)
{
    const Course c = slope(TERN_DEGREES(50.0f), false);
    course_floor(&c);
    tern_edit(c.world, c.hero, TernTransform)->position = tern_vec3(-2, 0, 0);
    hero(&c)->walk = tern_vec3(6, 0, 0);
    course_run(&c, 90);
    assert_near(feet(&c).y, 0, 2e-3);
    assert_near(feet(&c).x, -0.3 * tanf(TERN_DEGREES(25.0f)), 5e-3);
    assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_GROUND);
    tern_app_destroy(c.app);
}

TEST(random_input_never_takes_it_into_a_wall)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const Course c = course_open(tern_vec3(0, 0, 0), 1);
        const Clutter clutter = course_clutter(&c, seed);
        TernRandom random = {.key = seed};
        float travelled = 0;
        for (int tick = 0; tick < 900; tick++) {
            const TernVec3 last = feet(&c);
            wander(hero(&c), &random);
            course_run(&c, 1);
            travelled += tern_vec3_distance(feet(&c), last);
            const float top = hero(&c)->crouching ? 0.8f : 1.5f;
            for (int i = 0; i <= 8; i++) {
                const TernVec3 core = tern_vec3_add_scaled(feet(&c), UP, tern_lerp(0.3f, top, (float)i / 8));
                if (clutter_distance(&clutter, core) < 0.3f - 0.015f) {
                    fail_msg("seed %d, tick %d: %g from a box", (int)seed, tick, clutter_distance(&clutter, core));
                }
            }
            assert_true(fabsf(feet(&c).x) < 6 && fabsf(feet(&c).z) < 6 && feet(&c).y > -0.02f);
        }
        assert_true(travelled > 20);
        tern_app_destroy(c.app);
    }
}

TEST(it_walks_on_a_wall_when_gravity_points_there)
{
    const Course c = course_open(tern_vec3(1, 0, 0), 1);
    tern_set_resource(c.world, (TernPhysics, .gravity = {-5, 0, 0}));
    tern_edit(c.world, c.hero, TernTransform)->rotation = tern_quat_between(UP, tern_vec3(1, 0, 0));
    course_box(&c, tern_vec3(-1, -9, -9), tern_vec3(0, 9, 9));
    course_run(&c, 30);
    assert_near(feet(&c).x, 1 - 5 * 0.25 / 2, 1e-3);
    hero(&c)->walk = tern_vec3(0, 2, 0);
    course_run(&c, 60);
    assert_near(feet(&c).x, 0, 2e-3);
    assert_near(hero(&c)->velocity.y, 2, 1e-3);
    tern_app_destroy(c.app);
}

TEST(a_bad_character_is_named_once_and_stands_still_until_it_is_mended)
{
    const struct {
        size_t field;
        float value;
        const char *cause;
    } cases[] = {{offsetof(TernCharacter, radius), 0, "radius"},
                 {offsetof(TernCharacter, height), 0.5f, "twice its radius"},
                 {offsetof(TernCharacter, max_slope), 45, "radians"},
                 {offsetof(TernCharacter, jump_height), -1, "jump_height"},
                 {offsetof(TernCharacter, walk), NAN, "walk"}};
    const Course c = course_standing();
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        hero(&c)->walk = tern_vec3(0, 0, 1);
        const TernCharacter good = *hero(&c);
        const TernVec3 start = feet(&c);
        memcpy((char *)hero(&c) + cases[i].field, &cases[i].value, sizeof(float));
        const Errors errors = course_errors(&c, 3);
        assert_int_equal(errors.count, 1);
        assert_contains(errors.last, "entity");
        assert_contains(errors.last, cases[i].cause);
        assert_near(tern_vec3_distance(feet(&c), start), 0, 0);
        *hero(&c) = good;
        course_run(&c, 10);
        assert_true(feet(&c).z > start.z + 0.1f);
    }
    const TernVec3 start = feet(&c);
    hero(&c)->jump = true;
    tern_edit(c.world, c.hero, TernBody)->gravity.x = NAN;
    assert_contains(course_errors(&c, 3).last, "gravity");
    assert_near(tern_vec3_distance(feet(&c), start), 0, 0);
    tern_app_destroy(c.app);
}

int test_walking(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_falls_by_the_formula_and_reports_its_ground),
        cmocka_unit_test(it_speeds_up_walks_and_slides_along_a_wall),
        cmocka_unit_test(it_jumps_as_high_and_as_long_as_it_should_and_only_once),
        cmocka_unit_test(it_can_jump_just_after_an_edge_but_no_later),
        cmocka_unit_test(it_crouches_through_a_tunnel_and_stands_up_only_beyond_it),
        cmocka_unit_test(it_climbs_stairs_of_30_cm_and_comes_down_them_on_its_feet),
        cmocka_unit_test(a_higher_step_stops_it),
        cmocka_unit_test(it_holds_on_a_gentle_slope_and_walks_it_at_full_speed),
        cmocka_unit_test(it_slides_down_past_45_degrees_whatever_it_tries),
        cmocka_unit_test(it_cannot_walk_up_a_steep_slope_from_its_foot),
        cmocka_unit_test(random_input_never_takes_it_into_a_wall),
        cmocka_unit_test(it_walks_on_a_wall_when_gravity_points_there),
        cmocka_unit_test(a_bad_character_is_named_once_and_stands_still_until_it_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
