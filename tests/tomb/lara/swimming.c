// Lara in water.
#include "suites.h"

// A pool, with banks at the far end of one, two and three clicks, and one with no room to stand.
static const TombLegend BANK_LEGEND[] = {{'c', {.floor = 1, .ceiling = -21}}, {'T', {.floor = 16}}, {0}};
static const Course POOL = {
    .rooms = {{.legend = BANK_LEGEND,
               .ceiling = 24,
               .map = "123c\n....\n....\n....\n....\n....\n"
                      "11TT\n"},
              {.z = 1, .floor = -16, .ceiling = 0, .water = true, .map = "....\n....\n....\n....\n....\n"}}};

static void come_up(Run *run, int x, int z)
{
    place(run, 1, x, 600, z, 0);
    hold(run, BACK, 30);
    hold_until(run, JUMP, TOMB_STATE_SURFACE_TREAD);
    expect(run, where(run).y, 1);
    expect(run, run->tomb.her->medium, TOMB_AT_SURFACE);
}

TRIAL(she_enters_the_water_by_fall_or_dive, POOL)
{
    place(run, 0, lane(0), -CLICK, 512, 0);
    hold_until(run, FORWARD, TOMB_STATE_JUMP_FORWARD);
    hold_until(run, 0, TOMB_STATE_DIVE);
    expect(run, run->tomb.lara->rotation.x.value, -45 * DEGREE);
    hold_until(run, 0, TOMB_STATE_TREAD);
    place(run, 0, lane(0), -CLICK, 512, 0);
    hold_until(run, FORWARD | JUMP | WALK, TOMB_STATE_SWAN_DIVE);
    hold_until(run, 0, TOMB_STATE_DIVE);
    expect(run, run->tomb.lara->rotation.x.value, -45 * DEGREE);
    place(run, 0, lane(2), -16 * CLICK, 512, 0);
    hold_until(run, FORWARD | JUMP | WALK, TOMB_STATE_STEEP_DIVE);
    hold_until(run, 0, TOMB_STATE_DIVE);
    expect(run, run->tomb.lara->rotation.x.value, -85 * DEGREE);
    hold_until(run, 0, TOMB_STATE_TREAD);
    expect(run, run->tomb.lara->health.value, 1000);
}

TRIAL(she_swims_at_50_and_stops_at_walls, POOL)
{
    place(run, 1, lane(1), 2000, lane(1), 0);
    expect(run, state_of(run), TOMB_STATE_TREAD);
    hold(run, JUMP, 30);
    int before = where(run).z;
    hold(run, JUMP, 10);
    expect(run, where(run).z - before, 10 * 200 / 4);
    hold_until(run, 0, TOMB_STATE_GLIDE);
    hold(run, JUMP, 150);
    expect_between(run, where(run).z, 6 * SECTOR - 301, 6 * SECTOR - 300);
    hold(run, RIGHT, 10);
    expect(run, yaw_of(run), 10 * 1092);
    hold(run, FORWARD, 60);
    expect(run, run->tomb.lara->rotation.x.value, -100 * DEGREE);
    for (int tick = 0; tick < 100; tick++) {
        hold(run, JUMP, 1);
        expect_between(run, where(run).y, 2000, 16 * CLICK - 200);
    }
    expect(run, where(run).y, 16 * CLICK - 200);
}

TRIAL(at_the_surface_she_moves_four_ways_and_dives, POOL)
{
    static const struct {
        uint32_t key;
        TombLaraState state;
        int x, z;
    } ways[] = {{FORWARD, TOMB_STATE_SURFACE_SWIM, 0, 1},
                {BACK, TOMB_STATE_SURFACE_BACK, 0, -1},
                {STEP_LEFT, TOMB_STATE_SURFACE_LEFT, -1, 0}};
    for (size_t i = 0; i < TERN_COUNT(ways); i++) {
        come_up(run, lane(2), lane(3));
        hold_until(run, ways[i].key, ways[i].state);
        hold(run, ways[i].key, 10);
        TombVec32 before = where(run);
        hold(run, ways[i].key, 10);
        expect(run, where(run).x - before.x, ways[i].x * 10 * 60 / 4);
        expect(run, where(run).z - before.z, ways[i].z * 10 * 60 / 4);
        tomb_lara_hurt(&run->tomb, TOMB_LARA_HEALTH);
        hold_until(run, ways[i].key, TOMB_STATE_DROWNED);
    }
    come_up(run, lane(2), lane(3));
    hold(run, JUMP, 30);
    expect(run, state_of(run), TOMB_STATE_SURFACE_TREAD);
    hold(run, LOOK | BACK, 20);
    expect(run, run->tomb.her->head.x.value, 40 * DEGREE);
    hold(run, 0, 1);
    expect(run, hold_until(run, JUMP, TOMB_STATE_DIVE), 10);
    hold_until(run, 0, TOMB_STATE_TREAD);
    expect(run, run->tomb.her->medium, TOMB_UNDER_WATER);
}

TRIAL(she_climbs_out_where_the_bank_is_low_and_roomy, POOL)
{
    // She floats 1 below the surface, so two clicks are 513 above her.
    for (int bank = 0; bank < 4; bank++) {
        come_up(run, lane(bank), lane(4));
        for (int tick = 0; tick < 150 && state_of(run) != TOMB_STATE_CLIMB_OUT; tick++) {
            hold(run, FORWARD | ACTION, 1);
        }
        expect(run, state_of(run) == TOMB_STATE_CLIMB_OUT, bank == 0);
        if (bank == 0) {
            come_to_rest(run, 0);
            expect(run, where(run).y, -CLICK);
            expect(run, where(run).z, 6 * SECTOR + 100);
            expect(run, run->tomb.her->hands, TOMB_HANDS_FREE);
        }
    }
}

TRIAL(air_lasts_a_minute_and_returns_at_the_surface, POOL)
{
    come_up(run, lane(1), lane(2));
    int air = run->tomb.her->air.value;
    expect_between(run, air, 1700, 1790);
    hold(run, 0, 1);
    expect(run, run->tomb.her->air.value, air + 10);

    place(run, 1, lane(1), 600, lane(2), 0);
    run->tomb.her->air.value -= run->copy ? 1790 : 0;
    hold(run, 0, run->copy ? 10 : 1800);
    expect(run, run->tomb.her->air.value, 0);
    expect(run, run->tomb.lara->health.value, 1000);
    hold(run, 0, 199);
    expect(run, run->tomb.lara->health.value, 5);
    expect(run, hold_until(run, 0, TOMB_STATE_DROWNED), 1);
    hold(run, JUMP, 150);
    expect(run, where(run).y, 100);
}

int test_swimming(const char *group, CMFixtureFunction cast)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(she_enters_the_water_by_fall_or_dive),
        cmocka_unit_test(she_swims_at_50_and_stops_at_walls),
        cmocka_unit_test(at_the_surface_she_moves_four_ways_and_dives),
        cmocka_unit_test(she_climbs_out_where_the_bank_is_low_and_roomy),
        cmocka_unit_test(air_lasts_a_minute_and_returns_at_the_surface),
    };
    return cmocka_run_group_tests_name(group, tests, cast, NULL);
}
