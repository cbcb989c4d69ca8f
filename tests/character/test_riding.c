// A character among things that move.
#include "course.h"

static TernEntity platform(const Course *c, TernVec3 velocity, float spin)
{
    return tern_spawn(
        c->world, (TernTransform, .position = {0, -0.25f, 0}),
        (TernCollider, .shape = TERN_SHAPE_BOX, .size = {10, 0.5f, 10}),
        (TernBody, .motion = TERN_MOTION_KINEMATIC, .velocity = velocity, .angular_velocity = {0, spin, 0}));
}

static TernVec3 seen_from(const Course *c, TernEntity frame)
{
    const TernTransform *t = tern_get(c->world, frame, TernTransform);
    return tern_quat_rotate(tern_quat_inverse(t->rotation), tern_vec3_sub(feet(c), t->position));
}

TEST(it_rides_a_platform_that_turns_and_travels_and_turns_with_it)
{
    const Course c = course_open(tern_vec3(3, 0, 0), 1);
    const TernEntity table = platform(&c, tern_vec3(1, 0, -0.5f), 1);
    course_run(&c, 30);
    const TernVec3 spot = seen_from(&c, table);
    const TernQuat facing = tern_get(c.world, c.hero, TernTransform)->rotation;
    course_run(&c, 240);
    assert_near(tern_vec3_distance(seen_from(&c, table), spot), 0, 5e-3);
    const TernQuat expected = tern_quat_mul(tern_quat_from_axis_angle(UP, 4), facing);
    assert_near(tern_quat_angle(tern_get(c.world, c.hero, TernTransform)->rotation, expected), 0, 5e-3);
    assert_true(tern_entity_equal(hero(&c)->ground.body, table));
    assert_near(tern_vec3_distance(hero(&c)->ground.velocity, tern_vec3(1, 0, -0.5f)), hypotf(spot.x, spot.z), 0.02);
    tern_app_destroy(c.app);
}

TEST(it_stays_on_a_lift_that_the_game_moves)
{
    const Course c = course_open(tern_vec3(1, 0, 0), 1);
    const TernEntity lift = platform(&c, tern_vec3(0, 0, 0), 0);
    course_run(&c, 2);
    for (int tick = 1; tick <= 180; tick++) {
        const float height = 2 * (1 - cosf(2 * (float)(tick * DT)));
        tern_edit(c.world, lift, TernTransform)->position.y = height - 0.25f;
        course_run(&c, 1);
        assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_GROUND);
        assert_near(tern_vec3_distance(feet(&c), tern_vec3(1, height, 0)), 0, 3e-3);
    }
    tern_app_destroy(c.app);
}

TEST(a_jump_on_a_moving_platform_lands_where_it_began)
{
    const Course c = course_open(tern_vec3(0, 0, 0), 1);
    const TernEntity train = platform(&c, tern_vec3(8, 1, 0), 0);
    course_run(&c, 40);
    const TernVec3 spot = seen_from(&c, train);
    hero(&c)->jump = true;
    course_run(&c, 28);
    assert_near(seen_from(&c, train).y - spot.y, 1.1, 0.01);
    course_run(&c, 40);
    assert_near(tern_vec3_distance(seen_from(&c, train), spot), 0, 0.01);
    tern_app_destroy(c.app);
}

TEST(a_moving_wall_shoves_it_along)
{
    const Course c = course_standing();
    const TernEntity wall =
        tern_spawn(c.world, (TernTransform, .position = {-1, 1.1f, 0}), (TernCollider, .size = {0.5f, 2, 4}),
                   (TernBody, .motion = TERN_MOTION_KINEMATIC, .velocity = {2, 0, 0}));
    course_run(&c, 90);
    assert_near(feet(&c).x, place_of(&c, wall).x + 0.25 + 0.3, 0.01);
    assert_near(feet(&c).y, 0, 2e-3);
    tern_app_destroy(c.app);
}

// Friction holds a crate with 0.5 m g, and the character has 800 N: the limit is 163 kg.
TEST(it_pushes_the_crates_that_its_strength_allows)
{
    const float masses[] = {5, 40, 120, 200};
    for (size_t i = 0; i < TERN_COUNT(masses); i++) {
        const Course c = course_standing();
        const TernEntity crate = tern_spawn(c.world, (TernTransform, .position = {1.5f, 0.5f, 0}),
                                            (TernCollider, .mass = masses[i]), (TernBody));
        hero(&c)->walk = tern_vec3(1.5f, 0, 0);
        course_run(&c, 120);
        const float before = place_of(&c, crate).x;
        course_run(&c, 60);
        const bool moves = 0.5 * masses[i] * G < 800;
        assert_near(place_of(&c, crate).x - before, moves ? 1.5 : 0, moves ? 0.15 : 0.01);
        assert_near(place_of(&c, crate).y, 0.5, 0.03);
        assert_near(place_of(&c, crate).x - feet(&c).x, 0.5 + 0.3, 0.05);
        tern_app_destroy(c.app);
    }
}

TEST(a_crate_that_it_pushes_against_a_wall_stops_it)
{
    const Course c = course_standing();
    course_box(&c, tern_vec3(3, 0, -3), tern_vec3(3.1f, 3, 3));
    const TernEntity crate =
        tern_spawn(c.world, (TernTransform, .position = {1.5f, 0.5f, 0}), (TernCollider, .mass = 10), (TernBody));
    hero(&c)->walk = tern_vec3(6, 0, 0);
    course_run(&c, 120);
    assert_near(place_of(&c, crate).x, 3 - 0.5, 0.03);
    assert_near(feet(&c).x, 3 - 1 - 0.3, 0.05);
    tern_app_destroy(c.app);
}

TEST(it_stands_still_on_a_light_crate_and_lets_another_sleep_beside_it)
{
    const Course c = course_open(tern_vec3(0.3f, 1.5f, 0), 1);
    course_floor(&c);
    tern_spawn(c.world, (TernTransform, .position = {0, 0.5f, 0}), (TernCollider, .mass = 3), (TernBody));
    const TernEntity other = tern_spawn(c.world, (TernTransform, .position = {1.1f, 1, 0}),
                                        (TernCollider, .size = {0.9f, 2, 1}), (TernBody));
    course_run(&c, 180);
    assert_near(tern_vec3_distance(feet(&c), tern_vec3(0.3f, 1, 0)), 0, 0.03);
    assert_true(tern_get(c.world, other, TernBody)->asleep);
    tern_app_destroy(c.app);
}

TEST(two_that_walk_into_each_other_stop)
{
    const Course c = course_standing();
    const TernEntity other =
        tern_spawn(c.world, (TernTransform, .position = {3, 0, 0}), (TernCharacter, .walk = {-4, 0, 0}));
    hero(&c)->walk = tern_vec3(4, 0, 0);
    course_run(&c, 30);
    for (int tick = 0; tick < 30; tick++) {
        course_run(&c, 1);
        assert_near(tern_vec3_distance(place_of(&c, other), feet(&c)), 2 * 0.3, 0.03);
    }
    tern_app_destroy(c.app);
}

TEST(it_weighs_on_what_it_stands_on)
{
    const Course c = course_open(tern_vec3(0, 0.1f, 0), 1);
    const TernEntity scales = tern_spawn(c.world, (TernCollider, .size = {2, 0.2f, 2}, .mass = 50), (TernBody),
                                         (TernJoint, .kind = TERN_JOINT_FIXED));
    course_run(&c, 25);
    assert_near(tern_get(c.world, scales, TernJoint)->force, (50 + 80) * G, 10);
    tern_app_destroy(c.app);
}

TEST(a_teleport_flings_nothing)
{
    const Course c = course_standing();
    const TernEntity crate =
        tern_spawn(c.world, (TernTransform, .position = {0.8f, 0.5f, 0}), (TernCollider, .mass = 10), (TernBody));
    course_run(&c, 2);
    tern_edit(c.world, c.hero, TernTransform)->position.x = 20;
    course_run(&c, 5);
    assert_near(feet(&c).x, 20, 1e-3);
    assert_near(place_of(&c, crate).x, 0.8, 0.01);
    tern_app_destroy(c.app);
}

TEST(a_light_ball_bounces_off_it)
{
    const Course c = course_standing();
    const TernEntity ball =
        tern_spawn(c.world, (TernTransform, .position = {-2, 1, 0}),
                   (TernCollider, .shape = TERN_SHAPE_SPHERE, .radius = 0.2f, .mass = 2, .bounce = 0.5f),
                   (TernBody, .velocity = {4, 0, 0}, .gravity_scale = 0));
    course_run(&c, 40);
    assert_near(tern_get(c.world, ball, TernBody)->velocity.x, -2, 0.05);
    assert_near(tern_vec3_length(feet(&c)), 0, 1e-3);
    tern_app_destroy(c.app);
}

TERN_RESOURCE(Visits, (int, entered), (int, left));

TERN_SYSTEM(count_visits, receive(TernSensorEvent, events, count), write_res(Visits, visits))
{
    for (size_t i = 0; i < count; i++) {
        visits->entered += events[i].entered;
        visits->left += !events[i].entered;
    }
}

TEST(it_walks_through_a_sensor_and_through_layers_outside_its_mask)
{
    const Course c = course_open(tern_vec3(0, 0, 0), 1);
    course_floor(&c);
    tern_set_resource(c.world, (Visits));
    tern_add_system(c.app, count_visits);
    tern_spawn(c.world, (TernTransform, .position = {2, 1, 0}), (TernCollider, .sensor = true));
    tern_spawn(c.world, (TernTransform, .position = {4, 1, 0}), (TernCollider, .layers = 2));
    tern_edit(c.world, c.hero, TernCollider)->mask = 1;
    hero(&c)->walk = tern_vec3(6, 0, 0);
    course_run(&c, 70);
    assert_true(feet(&c).x > 6);
    assert_int_equal(tern_resource(c.world, Visits)->entered, 1);
    assert_int_equal(tern_resource(c.world, Visits)->left, 1);
    tern_app_destroy(c.app);
}

// The level is built where the character is, as a game that shifts its origin builds it.
static void walk_far_away(double distance, TernVec3 path[120])
{
    const Course c = course_open(tern_vec3(0, 1, 0), 1);
    tern_set_resource(c.world, (TernOrigin, .position = {distance, 0, 0}));
    course_floor(&c);
    course_box(&c, tern_vec3(3, 0, -2), tern_vec3(9, 0.25f, 2));
    TernVec3 shifted = {0, 0, 0};
    for (int tick = 0; tick < 120; tick++) {
        hero(&c)->walk = tern_vec3(3, 0, 0.2f);
        hero(&c)->jump = tick == 90;
        if (distance > 0 && tick % 25 == 10) {
            const TernVec3 shift = feet(&c);
            tern_shift_origin(c.world, shift, tern_vec3(0, 0, 0));
            shifted = tern_vec3_add(shifted, shift);
        }
        course_run(&c, 1);
        path[tick] = tern_vec3_add(feet(&c), shifted);
    }
    tern_app_destroy(c.app);
}

TEST(a_shift_in_velocity_does_not_move_it_over_its_deck)
{
    for (int jumps = 0; jumps < 2; jumps++) {
        const Course c = course_open(tern_vec3(0, 0, 0), 1);
        const TernEntity deck =
            tern_spawn(c.world, (TernTransform, .position = {0, -0.5f, 0}), (TernBody, .motion = TERN_MOTION_KINEMATIC),
                       (TernCollider, .size = {8, 1, 8}));
        course_run(&c, 10);
        hero(&c)->jump = jumps;
        course_run(&c, 3);
        tern_shift_origin(c.world, tern_vec3(0, 0, 0), tern_vec3(10, 0, 0));
        course_run(&c, 70);
        assert_int_equal(hero(&c)->ground.footing, TERN_FOOTING_GROUND);
        assert_near(feet(&c).x, tern_get(c.world, deck, TernTransform)->position.x, 0.01);
        tern_app_destroy(c.app);
    }
}

TEST(its_path_is_the_same_however_far_the_origin_has_come)
{
    TernVec3 home[120], away[120];
    walk_far_away(0, home);
    assert_true(home[89].x > 3.5f && home[119].y > 1);
    const double distances[] = {1e4, 6.371e6, 1.495978707e11};
    for (size_t i = 0; i < TERN_COUNT(distances); i++) {
        walk_far_away(distances[i], away);
        for (int tick = 0; tick < 120; tick++) {
            assert_near(tern_vec3_distance(away[tick], home[tick]), 0, 1e-3);
        }
    }
}

int test_riding(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rides_a_platform_that_turns_and_travels_and_turns_with_it),
        cmocka_unit_test(it_stays_on_a_lift_that_the_game_moves),
        cmocka_unit_test(a_jump_on_a_moving_platform_lands_where_it_began),
        cmocka_unit_test(a_moving_wall_shoves_it_along),
        cmocka_unit_test(it_pushes_the_crates_that_its_strength_allows),
        cmocka_unit_test(a_crate_that_it_pushes_against_a_wall_stops_it),
        cmocka_unit_test(it_stands_still_on_a_light_crate_and_lets_another_sleep_beside_it),
        cmocka_unit_test(two_that_walk_into_each_other_stop),
        cmocka_unit_test(it_weighs_on_what_it_stands_on),
        cmocka_unit_test(a_teleport_flings_nothing),
        cmocka_unit_test(a_light_ball_bounces_off_it),
        cmocka_unit_test(it_walks_through_a_sensor_and_through_layers_outside_its_mask),
        cmocka_unit_test(a_shift_in_velocity_does_not_move_it_over_its_deck),
        cmocka_unit_test(its_path_is_the_same_however_far_the_origin_has_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
