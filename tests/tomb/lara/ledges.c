// Gaps and ledges: what levels are built around.
#include "suites.h"

// Gaps of one to four sectors, eight clicks deep.
static const Course GAPS = {.rooms = {{.ceiling = 24,
                                       .map = "8888\n8888\n"
                                              "888.\n"
                                              "88..\n"
                                              "8...\n"
                                              "....\n"
                                              "8888\n8888\n"}}};

static bool crosses(Run *run, int gap, bool running, uint32_t grab)
{
    place(run, 0, lane(gap - 1), -8 * CLICK, 2 * SECTOR - 300, 0);
    hold_until(run, FORWARD | WALK, TOMB_STATE_WALK);
    come_to_rest(run, FORWARD | WALK);
    if (running) {
        hold(run, BACK, 1);
        come_to_rest(run, 0);
        hold(run, FORWARD, 1);
    }
    hold_until(run, FORWARD | JUMP, TOMB_STATE_JUMP_FORWARD);
    for (int tick = 0; tick < 70 && state_of(run) != TOMB_STATE_HANG; tick++) {
        hold(run, grab, 1);
    }
    hold_until(run, ACTION | FORWARD, TOMB_STATE_STAND);
    return where(run).y == -8 * CLICK && where(run).z >= (2 + gap) * SECTOR;
}

TRIAL(jumps_clear_their_gaps_and_no_more, GAPS)
{
    for (int gap = 1; gap <= 4; gap++) {
        expect(run, crosses(run, gap, false, 0), gap <= 1);
        expect(run, crosses(run, gap, false, ACTION), gap <= 2);
        expect(run, crosses(run, gap, true, 0), gap <= 2);
        expect(run, crosses(run, gap, true, ACTION), gap <= 3);
    }
}

// Ledges of two to eight clicks, and one of three with no room above it.
static const TombLegend LOW_LEGEND[] = {{'c', {.floor = 3, .ceiling = -11}}, {0}};
static const Course LEDGES = {.rooms = {{.legend = LOW_LEGEND,
                                         .map = "2345678c\n"
                                                "........\n"}}};

static void approach(Run *run, int clicks, int yaw)
{
    place(run, 0, lane(clicks - 2), 0, SECTOR - 150, yaw);
}

TRIAL(she_vaults_or_leaps_to_seven_clicks, LEDGES)
{
    for (int clicks = 2; clicks <= 7; clicks++) {
        approach(run, clicks, 25 * DEGREE);
        hold_until(run, FORWARD | ACTION, clicks <= 3 ? TOMB_STATE_CLIMB : TOMB_STATE_HANG);
        expect(run, run->tomb.her->hands, TOMB_HANDS_BUSY);
        assert_false(tomb_lara_can_be_pushed(&run->tomb));
        expect(run, yaw_of(run), 0);
        hold_until(run, FORWARD | ACTION, TOMB_STATE_CLIMB);
        come_to_rest(run, 0);
        expect(run, where(run).y, -clicks * CLICK);
        expect(run, where(run).z, SECTOR - 101 + (clicks <= 3 ? 128 : 200));
        expect(run, run->tomb.her->hands, TOMB_HANDS_FREE);
    }
    static const struct {
        int clicks, degrees;
        uint32_t keys;
    } refusals[] = {{8, 0, FORWARD | ACTION}, {9, 0, FORWARD | ACTION}, {2, 31, FORWARD | ACTION}, {2, 0, FORWARD}};
    for (size_t i = 0; i < TERN_COUNT(refusals); i++) {
        approach(run, refusals[i].clicks, refusals[i].degrees * DEGREE);
        for (int tick = 0; tick < 40; tick++) {
            hold(run, refusals[i].keys, 1);
            expect(run, where(run).y, 0);
        }
    }
}

TRIAL(a_jump_up_catches_seven_clicks_and_not_eight, LEDGES)
{
    approach(run, 7, 0);
    hold_until(run, JUMP | ACTION, TOMB_STATE_HANG);
    hold(run, ACTION, 30);
    expect(run, where(run).y, -7 * CLICK + 726);
    expect(run, where(run).z, SECTOR - 101);
    hold_until(run, ACTION | FORWARD | WALK, TOMB_STATE_HANDSTAND);
    come_to_rest(run, 0);
    expect(run, where(run).y, -7 * CLICK);

    // Backward off the ledge, catching it on the way, and letting go.
    place(run, 0, lane(5), -7 * CLICK, SECTOR + 101, 0);
    hold_until(run, BACK, TOMB_STATE_FALL_BACK);
    hold_until(run, ACTION, TOMB_STATE_HANG);
    hold_until(run, 0, TOMB_STATE_JUMP_UP);
    come_to_rest(run, 0);
    expect(run, where(run).y, 0);

    approach(run, 8, 0);
    hold_until(run, JUMP | ACTION, TOMB_STATE_JUMP_UP);
    come_to_rest(run, ACTION);
    expect(run, where(run).y, 0);
}

// A ledge of three sectors: a flat one, a sloped one, and one in another room, which ends at a wall.
static const TombLegend SHELF_LEGEND[] = {{'s', {.floor = 7, .tilt_x = 1}}, {0}};
static const Course SHELF = {
    .rooms = {{.legend = SHELF_LEGEND, .map = ".6s\n...\n"}, {.x = 3, .map = "7\n.\n"}},
};

TRIAL(she_shimmies_over_slopes_and_between_rooms, SHELF)
{
    place(run, 0, lane(1), 0, SECTOR - 101, 0);
    hold_until(run, JUMP | ACTION, TOMB_STATE_HANG);
    hold(run, ACTION | LEFT, 120);
    // The ledge ends under her left hand.
    expect_between(run, where(run).x, SECTOR + 100, SECTOR + 108);
    hold_until(run, ACTION | RIGHT, TOMB_STATE_SHIMMY_RIGHT);
    for (int tick = 0; tick < 400 && where(run).x < lane(3); tick++) {
        int before = where(run).x;
        hold(run, ACTION | RIGHT, 1);
        expect(run, where(run).x - before, 8);
        expect(run, where(run).z, SECTOR - 101);
    }
    hold(run, ACTION | STEP_RIGHT, 100);
    expect_between(run, where(run).x, 4 * SECTOR - 108, 4 * SECTOR - 100);
    expect(run, run->tomb.lara->room, run->first_room + 1);
    hold_until(run, ACTION | FORWARD, TOMB_STATE_CLIMB);
    come_to_rest(run, 0);
    expect(run, where(run).y, -7 * CLICK);
}

// A floor with a hole in it, over a room that reaches under it.
static const Course OVERHANG = {
    .rooms = {{.floor = 0, .ceiling = 12, .map = "...\n...\n...\n"},
              {.floor = 12, .ceiling = 24, .map = "111\n1.1\n111\n"}},
};

TRIAL(she_swings_in_under_an_overhang, OVERHANG)
{
    place(run, 1, lane(1), -13 * CLICK, 2 * SECTOR + 101, 0);
    hold_until(run, BACK, TOMB_STATE_FALL_BACK);
    hold_until(run, ACTION, TOMB_STATE_HANG);
    expect(run, tomb_lara_animation(&run->tomb), TOMB_ANIM_SWING_IN);
    hold_until(run, ACTION | FORWARD, TOMB_STATE_CLIMB);
    come_to_rest(run, 0);
    expect(run, where(run).y, -13 * CLICK);
    expect(run, run->tomb.lara->room, run->first_room + 1);
}

static const Course PIT = {.rooms = {{.floor = 3, .map = "..\n..\n"}, {.ceiling = 3, .map = ".\n"}}};

TRIAL(she_vaults_into_the_room_above, PIT)
{
    place(run, 1, lane(0), 0, lane(0), 0);
    hold_until(run, FORWARD | ACTION, TOMB_STATE_CLIMB);
    come_to_rest(run, 0);
    expect(run, where(run).y, -3 * CLICK);
    expect(run, where(run).z, SECTOR - 101 + 128);
}

// A pillar, and a slope that rises to another.
static const TombLegend PILLAR_LEGEND[] = {{'s', {.floor = 4, .tilt_z = 4}}, {'P', {.floor = 12}}, {0}};
static const Course PILLARS = {.rooms = {{.legend = PILLAR_LEGEND,
                                          .ceiling = 24,
                                          .map = "....P\n"
                                                 ".P..s\n"
                                                 ".....\n"
                                                 ".....\n"}}};

static void expect_no_way_up(Run *run, uint32_t keys, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        hold(run, keys, 1);
        expect_between(run, where(run).y, -4 * CLICK - 954, 0);
    }
}

TRIAL(no_jump_at_a_corner_or_from_a_slope_puts_her_on_top, PILLARS)
{
    // With her middle a hair from the pillar's side, where no sample of the probe lies.
    for (int degrees = 5; degrees < 45; degrees += 13) {
        place(run, 0, SECTOR - 1, 0, 3 * SECTOR - 60, degrees * DEGREE);
        expect_no_way_up(run, JUMP, 120);
    }
    for (int degrees = -40; degrees <= 40; degrees += 20) {
        place(run, 0, lane(4), 0, SECTOR + 700, degrees * DEGREE);
        expect_no_way_up(run, JUMP | FORWARD, 150);
    }
}

TRIAL(a_dive_is_safe_until_it_turns_steep, PILLARS)
{
    place(run, 0, lane(2), 0, 200, 0);
    hold_until(run, FORWARD | JUMP | WALK, TOMB_STATE_SWAN_DIVE);
    come_to_rest(run, 0);
    expect(run, run->tomb.lara->health.value, 1000);
    place(run, 0, lane(4), -12 * CLICK, lane(3), -150 * DEGREE);
    hold_until(run, FORWARD | JUMP | WALK, TOMB_STATE_STEEP_DIVE);
    hold_until(run, 0, TOMB_STATE_DEAD);
}

int test_ledges(const char *group, CMFixtureFunction cast)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_clear_their_gaps_and_no_more),
        cmocka_unit_test(she_vaults_or_leaps_to_seven_clicks),
        cmocka_unit_test(a_jump_up_catches_seven_clicks_and_not_eight),
        cmocka_unit_test(she_shimmies_over_slopes_and_between_rooms),
        cmocka_unit_test(she_swings_in_under_an_overhang),
        cmocka_unit_test(she_vaults_into_the_room_above),
        cmocka_unit_test(no_jump_at_a_corner_or_from_a_slope_puts_her_on_top),
        cmocka_unit_test(a_dive_is_safe_until_it_turns_steep),
    };
    return cmocka_run_group_tests_name(group, tests, cast, NULL);
}
