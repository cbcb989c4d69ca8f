// Lara's moves on land, against the rules' figures.
#include "suites.h"

#include "tomb/camera/camera.h"

static const Course FLAT = {.rooms = {{.ceiling = 28,
                                       .map = ".........\n.........\n.........\n.........\n.........\n"
                                              ".........\n.........\n.........\n.........\n"}}};
enum {
    MIDDLE = 4 * SECTOR + 512
};

static void center(Run *run)
{
    place(run, 0, MIDDLE, 0, MIDDLE, 0);
}

static int ahead(const Run *run)
{
    return where(run).z - MIDDLE;
}

TRIAL(running_and_walking_cover_their_distances, FLAT)
{
    static const struct {
        uint32_t keys;
        int after_10, after_30, after_60, tap;
    } paces[] = {{FORWARD, 314, 1241, 2651, 559}, {FORWARD | WALK, 20, 252, 702, 222}};
    for (size_t i = 0; i < TERN_COUNT(paces); i++) {
        center(run);
        hold(run, paces[i].keys, 10);
        expect(run, ahead(run), paces[i].after_10);
        hold(run, paces[i].keys, 20);
        expect(run, ahead(run), paces[i].after_30);
        hold(run, paces[i].keys, 30);
        expect(run, ahead(run), paces[i].after_60);
        expect(run, where(run).x, MIDDLE);
        center(run);
        hold(run, paces[i].keys, 1);
        come_to_rest(run, 0);
        expect(run, ahead(run), paces[i].tap);
    }
    center(run);
    for (int tick = 1; tick <= 30; tick++) {
        hold(run, FORWARD, 1);
        expect(run, tomb_lara_animation(&run->tomb), tick < 15 ? 6 : 0);
    }
    expect(run, 30 + come_to_rest(run, 0), 47);
    expect(run, ahead(run), 1586);
}

TRIAL(off_the_axes_her_steps_round_toward_minus_x_and_z, FLAT)
{
    place(run, 0, MIDDLE, 0, MIDDLE, QUARTER / 2);
    hold(run, FORWARD, 20);
    TombLength3 before = run->tomb.lara->position;
    hold(run, FORWARD, 1);
    // 47 / sqrt(2) is 33.2.
    TombVec32 from = course_point(run, 0, 0, 0), to = course_point(run, 1, 0, 1);
    expect(run, run->tomb.lara->position.x.value - before.x.value, to.x > from.x ? 33 : -34);
    expect(run, run->tomb.lara->position.z.value - before.z.value, to.z > from.z ? 33 : -34);
}

TRIAL(hops_steps_and_rolls_cover_their_distances, FLAT)
{
    // The first tick of each still goes along the move angle that standing left, which is ahead.
    center(run);
    hold(run, BACK, 1);
    int first = ahead(run);
    expect(run, 1 + come_to_rest(run, 0), 29);
    expect(run, first + (first - ahead(run)), 832);

    center(run);
    hold(run, STEP_RIGHT, 1);
    first = ahead(run);
    come_to_rest(run, 0);
    expect(run, first + where(run).x - MIDDLE, 216);
    expect(run, ahead(run), first);

    center(run);
    hold(run, ROLL, 1);
    come_to_rest(run, 0);
    expect(run, ahead(run), 834);
    expect(run, abs(yaw_of(run)), 2 * QUARTER);

    center(run);
    hold(run, BACK | WALK, 30);
    int before = ahead(run);
    hold(run, BACK | WALK, 10);
    expect(run, ahead(run) - before, -100);
}

typedef struct Flight {
    int first, last;       ///< The ticks on which she moved through the air.
    int run_up, peak, end; ///< Distances from the start.
    int landing_speed;
} Flight;

static Flight fly(Run *run, uint32_t first_keys, uint32_t keys, int ticks, int along_x, int along_z)
{
    Flight flight = {0};
    center(run);
    for (int tick = 1; tick < 100 && !flight.last; tick++) {
        flight.run_up = flight.first ? flight.run_up : flight.end;
        flight.landing_speed = run->tomb.lara->fall_speed.value + 6;
        hold(run, tick == 1 ? first_keys : tick <= ticks ? keys : 0, 1);
        TombVec32 at = where(run);
        flight.end = (at.x - MIDDLE) * along_x + (at.z - MIDDLE) * along_z;
        flight.peak = -at.y > flight.peak ? -at.y : flight.peak;
        flight.first = !flight.first && run->tomb.lara->airborne ? tick : flight.first;
        flight.last = flight.first && !run->tomb.lara->airborne ? tick : 0;
    }
    come_to_rest(run, 0);
    expect(run, where(run).x, MIDDLE + flight.end * along_x);
    expect(run, where(run).z, MIDDLE + flight.end * along_z);
    return flight;
}

static void expect_flight(const Run *run, Flight flight, Flight expected)
{
    expect(run, flight.first, expected.first);
    expect(run, flight.last, expected.last);
    expect(run, flight.run_up, expected.run_up);
    expect(run, flight.peak, expected.peak);
    expect(run, flight.end, expected.end);
    expect(run, flight.landing_speed, expected.landing_speed);
}

TRIAL(jumps_cover_their_distances, FLAT)
{
    static const struct {
        uint32_t key;
        int x, z;
    } ways[] = {{FORWARD, 0, 1}, {BACK, 0, -1}, {LEFT, -1, 0}, {RIGHT, 1, 0}};
    for (size_t i = 0; i < TERN_COUNT(ways); i++) {
        uint32_t keys = JUMP | ways[i].key;
        expect_flight(run, fly(run, keys, keys, 12, ways[i].x, ways[i].z), (Flight){12, 44, 297, 784, 1947, 98});
    }
    expect_flight(run, fly(run, FORWARD, FORWARD | JUMP, 30, 0, 1), (Flight){28, 60, 1100, 784, 3575, 98});
    expect_flight(run, fly(run, JUMP, JUMP, 5, 0, 1), (Flight){15, 50, 0, 954, 72, -110 + 36 * 6});
}

TRIAL(falls_take_their_time_and_toll, FLAT)
{
    static const struct {
        int clicks, ticks, speed, damage;
    } falls[] = {{4, 18, 108, 0},    {8, 26, 136, 0},    {10, 30, 140, 0},    {11, 32, 142, 20},
                 {12, 34, 144, 81},  {13, 36, 146, 183}, {14, 37, 147, 250},  {15, 39, 149, 413},
                 {16, 41, 151, 617}, {17, 42, 152, 734}, {18, 44, 154, 1000}, {19, 46, 156, 1000}};
    for (size_t i = 0; i < TERN_COUNT(falls); i++) {
        place(run, 0, MIDDLE, -falls[i].clicks * CLICK, MIDDLE, 0);
        hold(run, 0, 1);
        const TombItem *lara = run->tomb.lara;
        hold(run, 0, falls[i].ticks - 1);
        assert_true(lara->airborne);
        expect(run, lara->fall_speed.value + (lara->fall_speed.value < 128 ? 6 : 1), falls[i].speed);
        hold(run, 0, 1);
        assert_false(lara->airborne);
        expect(run, where(run).y, 0);
        expect(run, 1000 - lara->health.value, falls[i].damage);
        hold(run, 0, 5);
        expect(run, state_of(run), falls[i].damage == 1000 ? TOMB_STATE_DEAD : TOMB_STATE_STAND);
    }
    expect(run, run->tomb.her->dead_for.value, 6);
    assert_false(tomb_lara_can_be_pushed(&run->tomb));
}

static int steady_turn(Run *run, uint32_t keys, int after)
{
    hold(run, keys, after);
    int before = yaw_of(run);
    hold(run, keys, 1);
    return (int16_t)(yaw_of(run) - before);
}

TRIAL(turns_settle_at_their_rates, FLAT)
{
    center(run);
    expect(run, steady_turn(run, RIGHT | WALK, 30), 2 * DEGREE);
    expect(run, steady_turn(run, RIGHT, 40), 6 * DEGREE);
    expect(run, state_of(run), TOMB_STATE_FAST_TURN);
    come_to_rest(run, 0);
    center(run);
    expect(run, steady_turn(run, LEFT | FORWARD | WALK, 30), -2 * DEGREE);
    center(run);
    expect(run, steady_turn(run, RIGHT | FORWARD, 40), 6 * DEGREE);
    expect(run, unmirrored(run, run->tomb.lara->rotation.z), 2002 - DEGREE);
    center(run);
    expect(run, steady_turn(run, RIGHT | BACK, 20), 4 * DEGREE);
    center(run);
    hold_until(run, FORWARD | JUMP, TOMB_STATE_JUMP_FORWARD);
    expect(run, steady_turn(run, RIGHT, 10), DEGREE);
}

TRIAL(looking_turns_her_head_and_not_her_feet, FLAT)
{
    center(run);
    const TombLara *her = run->tomb.her;
    hold(run, LOOK | RIGHT | FORWARD, 3);
    expect(run, unmirrored(run, her->head.y), 3 * 364);
    hold(run, LOOK | RIGHT | FORWARD, 40);
    expect(run, unmirrored(run, her->torso.y), 50 * DEGREE);
    expect(run, her->head.x.value, -35 * DEGREE);
    expect(run, run->tomb.camera->mode, TOMB_LOOK_CAMERA);
    hold(run, LOOK | BACK, 40);
    expect(run, her->head.x.value, 22 * DEGREE);
    expect(run, yaw_of(run), 0);
    expect(run, ahead(run), 0);
    hold(run, 0, 1);
    expect(run, unmirrored(run, her->head.y), 9100 - 9100 / 8);
    expect(run, run->tomb.camera->mode, TOMB_CHASE_CAMERA);
    hold(run, 0, 30);
    expect(run, her->head.y.value | her->torso.x.value, 0);
}

TRIAL(death_stops_her_whatever_she_is_doing, FLAT)
{
    static const uint32_t keys[] = {0,    FORWARD,   FORWARD | WALK, BACK,         BACK | WALK,
                                    LEFT, STEP_LEFT, JUMP,           JUMP | RIGHT, ROLL};
    for (size_t i = 0; i < TERN_COUNT(keys); i++) {
        center(run);
        hold(run, keys[i], 20);
        tomb_lara_hurt(&run->tomb, (TombHealth){5000});
        expect(run, run->tomb.lara->health.value, 0);
        hold_until(run, keys[i], TOMB_STATE_DEAD);
        expect(run, where(run).y, 0);
    }
}

// Lanes, from the left: a wall, steps, a drop, a death floor and a low ceiling.
static const TombLegend LANE_LEGEND[] = {
    {'v', {.floor = -4}}, {'x', {.floor = -1, .deadly = true}}, {'c', {.ceiling = -14}}, {0}};
static const Course LANES = {.rooms = {{.legend = LANE_LEGEND,
                                        .map = "#.vxc\n"
                                               "#1vxc\n"
                                               ".....\n"
                                               ".....\n"}}};
enum {
    EDGE = 2 * SECTOR,
    STOP = EDGE - 101
};

TRIAL(she_stops_101_from_what_she_cannot_enter, LANES)
{
    place(run, 0, lane(0), 0, 512, 0);
    hold_until(run, FORWARD, TOMB_STATE_HIT_WALL);
    expect(run, where(run).z, STOP);
    static const struct {
        int lane, yaw;
        uint32_t keys;
    } cases[] = {{0, 0, FORWARD | WALK}, {2, 0, FORWARD | WALK}, {3, 0, FORWARD | WALK},
                 {4, 0, FORWARD},        {2, 2, BACK | WALK},    {0, 2, BACK},
                 {1, -1, STEP_RIGHT},    {2, 1, STEP_LEFT},      {0, 0, FORWARD | ACTION}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        place(run, 0, lane(cases[i].lane), 0, EDGE - 300, cases[i].yaw * QUARTER);
        int furthest = 0;
        for (int tick = 0; tick < 60; tick++) {
            hold(run, cases[i].keys, 1);
            furthest = where(run).z > furthest ? where(run).z : furthest;
        }
        // Her probe is in the next sector at 100 from its edge on one side, and at 99 on the other.
        expect_between(run, furthest, STOP, STOP + 1);
        expect(run, where(run).y, 0);
    }
}

TRIAL(a_wall_at_her_side_turns_her_along_it, LANES)
{
    place(run, 0, 120, 0, 200, -10 * DEGREE);
    hold(run, FORWARD, 20);
    expect(run, state_of(run), TOMB_STATE_RUN);
    // Her move angle follows her yaw a tick late, so she is turned once more after she runs straight.
    expect(run, yaw_of(run), 5 * DEGREE);
    expect_between(run, where(run).x, 101, 200);
}

TRIAL(steps_and_edges, LANES)
{
    static const uint32_t paces[] = {FORWARD, FORWARD | WALK};
    for (size_t i = 0; i < TERN_COUNT(paces); i++) {
        place(run, 0, lane(1), 0, EDGE - 1000, 0);
        for (int tick = 0; tick < 200 && where(run).z <= EDGE; tick++) {
            hold(run, paces[i], 1);
        }
        expect(run, where(run).y, -CLICK);
        expect_between(run, tomb_lara_animation(&run->tomb), 55 + 2 * (int)i, 56 + 2 * (int)i);
        hold(run, paces[i], 100);
        expect(run, where(run).y, 0);
        expect_between(run, where(run).z, EDGE + SECTOR, EDGE + 2 * SECTOR);
    }
    place(run, 0, lane(2), 0, EDGE - 300, 0);
    hold_until(run, FORWARD, TOMB_STATE_JUMP_FORWARD);
    come_to_rest(run, 0);
    expect(run, where(run).y, 4 * CLICK);
    place(run, 0, lane(2), 0, EDGE - 300, 2 * QUARTER);
    hold_until(run, BACK, TOMB_STATE_FALL_BACK);
    come_to_rest(run, 0);
    expect(run, where(run).y, 4 * CLICK);
    place(run, 0, lane(3), 0, EDGE - 300, 0);
    hold_until(run, FORWARD, TOMB_STATE_DEAD);
}

TRIAL(a_jump_bounces_off_a_wall, LANES)
{
    place(run, 0, lane(0), 0, SECTOR, 0);
    hold_until(run, FORWARD | JUMP, TOMB_STATE_FREE_FALL);
    expect(run, where(run).z, STOP);
    expect(run, run->tomb.lara->speed.value, 50 / 4);
    come_to_rest(run, 0);
    expect(run, where(run).y, 0);
    // From against the wall she can only jump up.
    place(run, 0, lane(0), 0, STOP, 0);
    hold_until(run, FORWARD | JUMP, TOMB_STATE_JUMP_UP);
}

static void add_crate(TombBuilder *builder, const Run *run)
{
    TombShape shape = {0};
    tomb_shape_box(&shape, tern_vec3(-200, -2000, -200), tern_vec3(200, 0, 200), (TombPaint){.color = 0x806040});
    tomb_build_static(builder, run->first_room, tomb_build_static_type(builder, &shape, true),
                      course_point(run, lane(1), 0, EDGE), 0);
}

static const Course CRATE = {.rooms = {{.map = "...\n...\n...\n...\n"}}, .furnish = add_crate};

TRIAL(a_static_mesh_blocks_or_deflects_her, CRATE)
{
    place(run, 0, lane(1), 0, 512, 0);
    hold(run, FORWARD, 60);
    expect(run, where(run).z, EDGE - 200 - 100);
    place(run, 0, lane(1) + 250, 0, 512, 0);
    for (int tick = 0; tick < 60 && !yaw_of(run); tick++) {
        hold(run, FORWARD, 1);
    }
    expect(run, where(run).x, lane(1) + 200 + 100);
    expect(run, yaw_of(run), 5 * DEGREE);
    expect(run, state_of(run), TOMB_STATE_RUN);
}

TRIAL(repeated_jumps_do_not_pass_through_a_static_mesh, CRATE)
{
    static const uint32_t keys[] = {JUMP, JUMP | FORWARD, JUMP | FORWARD | ACTION, ROLL};
    for (size_t i = 0; i < TERN_COUNT(keys); i++) {
        place(run, 0, lane(1), 0, EDGE - 400, 0);
        for (int tick = 0; tick < 150; tick++) {
            hold(run, keys[i], 1);
            expect_between(run, where(run).z, 0, EDGE - 200 - 1);
        }
    }
}

TRIAL(a_push_moves_her_but_not_into_a_wall, CRATE)
{
    static const struct {
        int x, ends_at;
    } pushes[] = {{400, 400}, {50, 512}, {-300, 512}};
    for (size_t i = 0; i < TERN_COUNT(pushes); i++) {
        place(run, 0, 512, 0, 512, 0);
        assert_true(tomb_lara_can_be_pushed(&run->tomb));
        TombVec32 to = course_point(run, pushes[i].x, 0, 512);
        tomb_lara_push_to(&run->tomb, (TombLength){to.x}, (TombLength){to.z});
        expect(run, where(run).x, pushes[i].ends_at);
    }
    assert_false(tomb_lara_enter(&run->tomb, TOMB_STATE_SWIM));
    expect(run, tomb_lara_animation(&run->tomb), TOMB_ANIM_STAND);
}

// A steep slope and a gentle one, both falling away ahead.
static const TombLegend SLOPE_LEGEND[] = {
    {'s', {.floor = 8, .tilt_z = -4}}, {'t', {.floor = 4, .tilt_z = -4}}, {'g', {.floor = 8, .tilt_z = -2}}, {0}};
static const Course SLOPES = {.rooms = {{.legend = SLOPE_LEGEND,
                                         .ceiling = 20,
                                         .map = "..\n..\n..\n"
                                                "t6\n"
                                                "sg\n"
                                                "88\n"}}};

TRIAL(she_slides_down_steep_slopes_only, SLOPES)
{
    place(run, 0, lane(0), -8 * CLICK, 512, 20 * DEGREE);
    hold_until(run, FORWARD, TOMB_STATE_SLIDE);
    expect(run, yaw_of(run), 0);
    int before = where(run).z;
    hold(run, 0, 10);
    expect(run, where(run).z - before, 500);
    // The camera, which follows her tick, has already cleared her wish.
    tomb_lara_tick(&run->tomb);
    expect(run, run->tomb.camera->wish.elevation.value, -45 * DEGREE);
    expect_between(run, where(run).y, where(run).z - 3 * SECTOR - 1, where(run).z - 3 * SECTOR + 1);
    come_to_rest(run, 0);
    expect(run, where(run).y, 0);

    place(run, 0, lane(0), -6 * CLICK, SECTOR + 512, 0);
    hold_until(run, 0, TOMB_STATE_SLIDE);
    hold_until(run, JUMP, TOMB_STATE_JUMP_FORWARD);
    place(run, 0, lane(0), -6 * CLICK, SECTOR + 512, 150 * DEGREE);
    hold_until(run, 0, TOMB_STATE_SLIDE_BACK);
    expect(run, abs(yaw_of(run)), 2 * QUARTER);
    hold_until(run, JUMP, TOMB_STATE_JUMP_BACK);

    place(run, 0, lane(1), -7 * CLICK, SECTOR + 512, 0);
    hold(run, 0, 30);
    expect(run, where(run).z, SECTOR + 512);
    place(run, 0, lane(0), 0, 4 * SECTOR, 2 * QUARTER);
    hold(run, FORWARD, 60);
    expect(run, where(run).y, 0);
}

int test_moves(const char *group, CMFixtureFunction cast)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_and_walking_cover_their_distances),
        cmocka_unit_test(off_the_axes_her_steps_round_toward_minus_x_and_z),
        cmocka_unit_test(hops_steps_and_rolls_cover_their_distances),
        cmocka_unit_test(jumps_cover_their_distances),
        cmocka_unit_test(falls_take_their_time_and_toll),
        cmocka_unit_test(turns_settle_at_their_rates),
        cmocka_unit_test(looking_turns_her_head_and_not_her_feet),
        cmocka_unit_test(death_stops_her_whatever_she_is_doing),
        cmocka_unit_test(she_stops_101_from_what_she_cannot_enter),
        cmocka_unit_test(a_wall_at_her_side_turns_her_along_it),
        cmocka_unit_test(steps_and_edges),
        cmocka_unit_test(a_jump_bounces_off_a_wall),
        cmocka_unit_test(a_static_mesh_blocks_or_deflects_her),
        cmocka_unit_test(repeated_jumps_do_not_pass_through_a_static_mesh),
        cmocka_unit_test(a_push_moves_her_but_not_into_a_wall),
        cmocka_unit_test(she_slides_down_steep_slopes_only),
    };
    return cmocka_run_group_tests_name(group, tests, cast, NULL);
}
