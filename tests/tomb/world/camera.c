// The camera. That it stays inside the rooms is checked on every tick of every test, by `hold`.
#include "stage.h"

#include <stdlib.h>

static const TombVec32 spot = {MID(3), -2000, MID(12)};

// Camera 0 is at `spot`, and item 1 is a block.
static TombBuilder *hall(void)
{
    TombBuilder *builder = plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 13, .depth = 13, .ceiling = 24}, 7, 7, NORTH);
    put(builder, TOMB_TYPE_PUSH_BLOCK, 10, 10, 0);
    tomb_build_camera(builder, 0, spot);
    return builder;
}

// From the target to the eye.
static TombLength3 offset(void)
{
    return tomb_point_sub(tomb->camera->eye, tomb->camera->target);
}

static void expect_orbit(double yaw, double elevation, double distance)
{
    const double a = yaw * TERN_TAU / 65536, e = elevation * TERN_TAU / 65536;
    assert_near(offset().x.value, -distance * cos(e) * sin(a), 16);
    assert_near(offset().y.value, distance * sin(e), 16);
    assert_near(offset().z.value, -distance * cos(e) * cos(a), 16);
}

static bool is_at_spot(void)
{
    return tomb_distance(tomb->camera->eye, tomb_point_of(spot)).value == 0;
}

TEST(the_chase_camera_eases_in_behind_her)
{
    begin_built(hall());
    assert_true(tomb->camera->cut);
    const TombExtent bounds = tomb_item_bounds(tomb, tomb->lara);
    assert_near(tomb->camera->target.y.value, bounds.max.y.value + 0.75 * (bounds.min.y.value - bounds.max.y.value), 1);
    expect_orbit(NORTH, 0, 1536);
    tomb->lara->rotation.y.value = EAST;
    hold(0, 1);
    assert_false(tomb->camera->cut);
    expect(offset().x.value, -1536 / 12);
    expect(offset().z.value, -1536 + 1536 / 12);
    hold(0, 90);
    expect_orbit(EAST, 0, 1536);
}

TEST(wishes_last_for_one_tick)
{
    begin_built(hall());
    static const TombCameraWish wishes[] = {{.angle = {80 * 182}, .elevation = {-25 * 182}, .distance = {1024}},
                                            {.elevation = {-100 * 182}},
                                            {.mode = TOMB_COMBAT_CAMERA}};
    static const int orbits[][3] = {{80, -25, 1024}, {0, -85, 1536}, {0, 0, 2560}};
    for (int i = 0; i < 3; i++) {
        tomb->camera->wish = wishes[i];
        tomb_camera_cut(tomb);
        tomb_camera_tick(tomb);
        expect_orbit(orbits[i][0] * 182, orbits[i][1] * 182, orbits[i][2]);
        tomb_camera_cut(tomb);
        tomb_camera_tick(tomb);
        expect_orbit(0, 0, 1536);
    }
}

TEST(the_look_camera_follows_her_head_and_torso)
{
    begin_built(hall());
    const int level = tomb->camera->target.y.value;
    hold(LOOK | RIGHT | FORWARD, 60);
    expect(tomb->camera->mode, TOMB_LOOK_CAMERA);
    expect_orbit(2 * tomb->her->head.y.value, 2 * tomb->her->head.x.value, 1536);
    assert_near(tomb->her->head.y.value, 50 * 182, 364);
    assert_near(tomb->camera->target.y.value, level - 256, 12);
    hold(0, 100);
    expect_orbit(0, 0, 1536);
}

TEST(it_goes_round_her_and_not_through_her)
{
    begin_built(hall());
    hold(TOMB_KEY_ROLL, 1);
    for (int i = 0; i < 120; i++) {
        hold(i < 60 ? FORWARD : 0, 1);
        assert_true(tomb_distance(tomb->camera->eye, tomb->camera->target).value > 600);
        assert_false(tomb->camera->cut);
    }
}

TEST(with_her_back_to_a_wall_it_keeps_its_distance_and_she_can_look_ahead)
{
    begin_built(hall());
    for (int corner = 0; corner < 2; corner++) {
        tomb_play_place(&stage.play, 0, tomb_point(corner ? 1024 + 101 : MID(7), 0, 1024 + 101), (TombAngle){NORTH});
        hold(0, 60);
        const TombLength3 eye = tomb->camera->eye;
        hold(0, 60);
        assert_true(tomb_distance(eye, tomb->camera->eye).value < 30);
        assert_true(tomb_distance(eye, tomb->camera->target).value > 700);
        assert_true(eye.z.value >= 1024 + 176 && eye.x.value >= 1024 + 176);
        hold(LOOK, 40);
        assert_near(tomb_bearing(offset().x, offset().z).value & 0xffff, 32768, 4096);
    }
}

TEST(it_comes_to_rest_before_a_solid_statue_or_beside_it)
{
    static const struct {
        int gap, height; // From her back to the statue.
        bool solid;
        int distance; // Of the eye behind her, or 0 for another side.
    } cases[] = {{1200, 1500, true, 1200 - 192},
                 {1200, 1500, false, 1536},
                 {1200, 300, true, 1536},
                 {1800, 1500, true, 1536},
                 {150, 1500, true, 0}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TombBuilder *builder = hall();
        TombShape shape = {0};
        tomb_shape_box(&shape, tern_vec3(-300, (float)-cases[i].height, -600), tern_vec3(300, 0, 0),
                       (TombPaint){.color = 0x808080});
        tomb_build_static(builder, 0, tomb_build_static_type(builder, &shape, cases[i].solid),
                          (TombVec32){MID(7), 0, MID(7) - cases[i].gap}, 0);
        begin_built(builder);
        hold(0, 90);
        if (cases[i].distance) {
            expect_orbit(0, 0, cases[i].distance);
        } else {
            // Its line to her passes the statue's near corner.
            assert_true(tomb_distance(tomb->camera->eye, tomb->camera->target).value > 700);
            assert_true(-offset().z.value * 300 < abs(offset().x.value) * cases[i].gap);
        }
    }
}

TEST(in_a_winding_passage_it_keeps_her_in_sight_without_jumping)
{
    begin_built(plan(&(TombRoomDesc){.x = 1, .z = 1, .ceiling = 4, .map = "...#.\n.#.#.\n.#...\n"}, 1, 1, NORTH));
    static const int corners[][2] = {{1, 3}, {3, 3}, {3, 1}, {5, 1}, {5, 3}, {5, 1}, {3, 1}};
    for (size_t i = 0; i < TERN_COUNT(corners); i++) {
        const TombLength3 goal = tomb_point(MID(corners[i][0]), 0, MID(corners[i][1]));
        for (int tick = 0; tomb_level_distance(goal, tomb->lara->position).value > 450; tick++) {
            const TombLength3 way = tomb_point_sub(goal, tomb->lara->position), before = tomb->camera->eye;
            const int turn = tomb_angle_between(tomb->lara->rotation.y, tomb_bearing(way.x, way.z)).value;
            hold((abs(turn) < 20000 ? FORWARD : 0) | (turn > 600 ? RIGHT : turn < -600 ? LEFT : 0), 1);
            const TombCamera *camera = tomb->camera;
            assert_true(tick < 300);
            assert_true(tomb_line_of_sight(tomb, camera->room, camera->eye, camera->steady_target).clear);
            assert_in_range(tomb_distance(before, camera->eye).value, 0, 256);
            assert_in_range(tomb_distance(camera->steady_target, camera->eye).value, 300, 2300);
        }
    }
}

// How many of the next ticks the fixed camera has.
static int fixed_ticks(int ticks)
{
    int fixed = 0;
    for (int i = 0; i < ticks; i++) {
        hold(0, 1);
        fixed += tomb->camera->mode == TOMB_FIXED_CAMERA;
    }
    return fixed;
}

TEST(a_fixed_camera_has_its_time_while_she_stays)
{
    TombBuilder *builder = hall();
    trigger(builder, .x = 2, .z = 2, .actions = {DO(CAMERA, 0)});
    trigger(builder, .x = 4, .z = 2, .actions = {DO(CAMERA, 0, .seconds = 2)});
    trigger(builder, .x = 6, .z = 2, .when = TOMB_WHEN_COMBAT, .actions = {DO(CAMERA, 0)});
    trigger(builder, .x = 8, .z = 2, .actions = {DO(CAMERA, 0, .once = true)});
    begin_built(builder);
    stand(2, 2, NORTH);
    assert_true(is_at_spot() && tomb->camera->cut);
    expect(tomb->camera->target.x.value, MID(2));
    expect(fixed_ticks(100), 100);
    hold(LOOK, 5);
    expect(tomb->camera->mode, TOMB_LOOK_CAMERA);
    for (int stays = 0; stays < 2; stays++) {
        stand(7, 7, NORTH);
        expect(fixed_ticks(5), 0);
        stand(4, 2, NORTH);
        expect(1 + fixed_ticks(stays ? 100 : 9), stays ? 60 : 10);
    }
    stand(6, 2, NORTH);
    stand(7, 7, NORTH);
    stand(6, 2, NORTH);
    tomb->her->hands = TOMB_HANDS_READY;
    expect(fixed_ticks(5), 0);
    for (int time = 0; time < 2; time++) {
        stand(7, 7, NORTH);
        stand(8, 2, NORTH);
        expect(fixed_ticks(20), time ? 0 : 20);
    }
}

TEST(a_fixed_camera_glides)
{
    TombBuilder *builder = hall();
    trigger(builder, .x = 7, .z = 8, .actions = {DO(CAMERA, 0, .glide = 2)});
    begin_built(builder);
    TombLength3 before = tomb->camera->eye;
    for (int i = 0; i < 60 && tomb->camera->mode != TOMB_FIXED_CAMERA; i++) {
        before = tomb->camera->eye;
        hold(FORWARD, 1);
    }
    expect(tomb->camera->eye.x.value, before.x.value + (spot.x - before.x.value) / 17);
    expect(tomb->camera->eye.z.value, before.z.value + (spot.z - before.z.value) / 17);
    assert_false(tomb->camera->cut);
}

TEST(a_heavy_triggers_camera_aims_at_its_item_wherever_she_is)
{
    TombBuilder *builder = hall();
    trigger(builder, .x = 10, .z = 10, .when = TOMB_WHEN_HEAVY,
            .actions = {DO(CAMERA, 0, .seconds = 3), DO(LOOK_AT, 1)});
    begin_built(builder);
    tomb_test_heavy_triggers(tomb, item(1));
    for (int tick = 0; tick < 90; tick++) {
        hold(0, 1);
        assert_true(is_at_spot());
        expect(tomb->camera->cut, tick == 0);
        assert_in_range(tomb_distance(tomb->camera->target, tomb_point(MID(10), -512, MID(10))).value, 0, 8);
    }
    hold(0, 1);
    assert_true(tomb->camera->cut);
    expect_orbit(0, 0, 1536);
}

TEST(a_switch_shows_its_camera_each_time_but_not_as_it_springs_back)
{
    for (int timer = 0; timer <= 5; timer += 5) {
        TombBuilder *builder = hall();
        const int lever = put(builder, TOMB_TYPE_WALL_SWITCH, 7, 7, NORTH);
        trigger(builder, .x = 7, .z = 7, .when = TOMB_WHEN_SWITCH, .entity = lever, .timer = timer,
                .actions = {DO(CAMERA, 0, .seconds = 2)});
        begin_built(builder);
        for (int back = 0; back < 2; back++) {
            tomb_edit_item(tomb, lever)->status = TOMB_FINISHED;
            tomb_edit_item(tomb, lever)->state = back;
            expect(fixed_ticks(70), back && timer ? 0 : 60);
        }
    }
}

TEST(a_spot_outside_the_rooms_is_brought_in)
{
    TombBuilder *builder = hall();
    trigger(builder, .x = 7, .z = 7,
            .actions = {DO(CAMERA, tomb_build_camera(builder, 0, (TombVec32){MID(7), -600, -5000}))});
    begin_built(builder);
    expect(fixed_ticks(3), 3);
    assert_in_range(tomb->camera->eye.z.value, 1024, 1024 + 256);
}

TEST(she_looks_at_an_item_once)
{
    TombBuilder *builder = hall();
    trigger(builder, .x = 7, .z = 10, .actions = {DO(LOOK_AT, 1)});
    begin_built(builder);
    stand(7, 10, WEST + 2000);
    hold(0, 5);
    expect(tomb->her->head.y.value, 0);
    stand(7, 10, NORTH);
    expect(tomb->her->head.y.value, 728);
    hold(0, 100);
    assert_near(tomb->her->head.y.value, EAST / 2.0, 30);
    expect(tomb->her->torso.y.value, tomb->her->head.y.value);
    assert_near(offset().x.value, -1536, 24);
    stand(7, 7, NORTH);
    stand(7, 10, NORTH);
    hold(0, 5);
    expect(tomb->her->head.y.value, 0);
}

TEST(a_shake_jitters_and_fades_or_drops_once)
{
    begin_built(hall());
    tomb->camera->shake.value = -100;
    int moved = 0;
    for (int size = 100; size > -20; size -= 5) {
        hold(0, 1);
        const TombLength3 by = tomb_point_sub(tomb->camera->eye, tomb->camera->steady_eye);
        const int most = TERN_MAX(abs(by.x.value), TERN_MAX(abs(by.y.value), abs(by.z.value)));
        assert_true(most <= TERN_MAX(size, 0) / 2);
        moved += most > size / 8 && size > 0;
    }
    assert_in_range(moved, 15, 20);
    tomb->camera->shake.value = 80;
    for (int drop = 80; drop >= 0; drop -= 80) {
        hold(0, 1);
        expect(tomb->camera->eye.y.value - tomb->camera->steady_eye.y.value, drop);
    }
}

int test_camera(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chase_camera_eases_in_behind_her),
        cmocka_unit_test(wishes_last_for_one_tick),
        cmocka_unit_test(the_look_camera_follows_her_head_and_torso),
        cmocka_unit_test(it_goes_round_her_and_not_through_her),
        cmocka_unit_test(with_her_back_to_a_wall_it_keeps_its_distance_and_she_can_look_ahead),
        cmocka_unit_test(it_comes_to_rest_before_a_solid_statue_or_beside_it),
        cmocka_unit_test(in_a_winding_passage_it_keeps_her_in_sight_without_jumping),
        cmocka_unit_test(a_fixed_camera_has_its_time_while_she_stays),
        cmocka_unit_test(a_fixed_camera_glides),
        cmocka_unit_test(a_heavy_triggers_camera_aims_at_its_item_wherever_she_is),
        cmocka_unit_test(a_switch_shows_its_camera_each_time_but_not_as_it_springs_back),
        cmocka_unit_test(a_spot_outside_the_rooms_is_brought_in),
        cmocka_unit_test(she_looks_at_an_item_once),
        cmocka_unit_test(a_shake_jitters_and_fades_or_drops_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
