// What cuts, pierces and crushes.
#include "arena.h"

static void expect_crushed(void)
{
    expect(tomb->lara->state, 46);
    expect(tomb_lara_animation(tomb), 139);
    const TombLength3 at = tomb->lara->position;
    hold(FORWARD | JUMP, 60);
    expect(tomb->lara->state, 46);
    assert_true(health() <= 0);
    expect(tomb_distance(at, tomb->lara->position).value, 0);
}

TEST(a_blade_and_slamming_doors_hurt_in_each_tick_of_a_touch)
{
    static const int cases[][3] = {{TOMB_TYPE_BLADE, 2, 100}, {TOMB_TYPE_SLAMMING_DOORS, 1, 400}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TombBuilder *builder = arena();
        const int trap = set(builder, cases[i][0], 5, 5, 0, NORTH, 0);
        open_arena(builder);
        place(MID(5) + 250, 0, MID(5), NORTH);
        expect(harm_in(3), 0);
        expect(tomb->lara->position.x.value, MID(5) + 300 + 100);

        switch_item(trap, true);
        place(MID(5) + 401, 0, MID(5), NORTH);
        expect(harm_in(5), 0);
        expect(item(trap)->state, cases[i][1]);
        place(MID(5), 0, MID(5), NORTH);
        expect(harm_in(1), 0); // It acts on the last tick's contact.
        expect_a_save_to_change_nothing(12);
        expect(harm_in(2), 2 * cases[i][2]);
        expect(stage.sprayed[TOMB_BLOOD], 2);
        hold_until(0, tomb->lara->state == TOMB_STATE_DEAD);

        switch_item(trap, false);
        hold(0, 1);
        expect(item(trap)->state, 0);
        place(MID(5), 0, MID(5), NORTH);
        expect(harm_in(5), 0);
    }
}

static void open_spikes(void)
{
    TombBuilder *builder = arena();
    set(builder, TOMB_TYPE_SPIKES, 5, 5, 0, NORTH, 0);
    open_arena(builder);
}

TEST(spikes_spare_a_walk_and_scratch_a_run)
{
    open_spikes();
    place(MID(5), 0, MID(4), NORTH);
    hold_until(FORWARD | WALK, tomb->lara->position.z.value > MID(6));
    expect(health(), 1000);

    place(MID(5), 0, MID(3), NORTH);
    int scratches = 0;
    while (tomb->lara->position.z.value < MID(6)) {
        const int before = health();
        hold(FORWARD, 1);
        scratches += item(1)->touching != 0;
        expect(before - health(), item(1)->touching ? 15 : 0);
    }
    // At 47 a tick, through the sector and her radius on both sides.
    assert_in_range(scratches, 1000 / 47, 1200 / 47 + 1);

    for (int speed = 29; speed <= 30; speed++) {
        place(MID(5), 0, MID(5), NORTH);
        tomb->lara->speed.value = speed;
        tomb_kind_of(TOMB_TYPE_SPIKES)->meet(tomb, tomb_edit_item(tomb, 1));
        expect(health(), speed < 30 ? 1000 : 985);
    }
}

TEST(spikes_scratch_her_as_she_rises_and_impale_her_as_she_falls)
{
    open_spikes();
    place(MID(5), 0, MID(5), NORTH);
    hold_until(JUMP, tomb->lara->airborne);
    expect(harm_in(2), 30);
    expect_a_save_to_change_nothing(40);
    hold_until(0, health() <= 0);
    expect(tomb_lara_animation(tomb), 149);
    hold(FORWARD, 40);
    expect(tomb->lara->state, 8);
    expect(tomb_lara_animation(tomb), 149);
    expect(tomb->lara->position.y.value, 0);
}

// It rolls east from the sector 3, 5, over a step down, to a step up at 10.
static TombBuilder *plan_boulder(void)
{
    TombBuilder *builder = arena();
    tomb_build_square(builder, 0, 3, 5)->floor = tomb_build_square(builder, 0, 4, 5)->floor = 4;
    tomb_build_square(builder, 0, 10, 5)->floor = 1;
    set(builder, TOMB_TYPE_BOULDER, 3, 5, 4, EAST, 0);
    trigger(builder, .x = 2, .z = 1, .when = TOMB_WHEN_PAD, .actions = {DO(ENTITY, 1)});
    trigger(builder, .x = 3, .z = 1, .when = TOMB_WHEN_ANTIPAD, .actions = {DO(ENTITY, 1)});
    trigger(builder, .x = 8, .z = 5, .when = TOMB_WHEN_HEAVY, .actions = {DO(SECRET, 0)});
    return builder;
}

TEST(a_boulder_rolls_falls_stops_and_does_the_same_again)
{
    open_arena(plan_boulder());
    uint64_t ways[2] = {0};
    for (int run = 0; run < 2; run++) {
        stand(2, 1, NORTH);
        bool fell = false;
        for (int tick = 1; item(1)->status == TOMB_RUNNING && tick < 200; tick++) {
            hold(0, 1);
            const TombLength3 at = item(1)->position;
            ways[run] = tern_hash_bytes(&at, sizeof at, ways[run]);
            expect(at.x.value, MID(3) + BOULDER_SPEED * (tick - (item(1)->status == TOMB_FINISHED)));
            if (item(1)->airborne && !fell) {
                fell = true;
                expect_a_save_to_change_nothing(30);
            }
        }
        assert_true(fell);
        hold(0, 10);
        expect(item(1)->status, TOMB_FINISHED);
        expect(item(1)->position.y.value, 0);
        assert_in_range(10 * 1024 - 512 - item(1)->position.x.value, 1, BOULDER_SPEED);
        expect(tomb->state->secrets, 1);

        place(item(1)->position.x.value, 0, MID(5) + 400, NORTH);
        expect(harm_in(2), 0);
        expect(tomb->lara->position.z.value, MID(5) + 450 + 100);
        stand(3, 1, NORTH);
        hold(0, 1);
        expect(tomb_distance(item(1)->position, tomb_point(MID(3), -1024, MID(5))).value, 0);
        expect(item(1)->state * 10 + item(1)->status, TOMB_IDLE);
    }
    assert_int_equal(ways[0], ways[1]);
}

TEST(a_boulder_follows_a_slope)
{
    TombBuilder *builder = arena();
    for (int x = 2; x < 7; x++) {
        *tomb_build_square(builder, 0, x, 5) = (TombSquare){.floor = 7 - x, .ceiling = 24, .tilt_x = -1};
    }
    set(builder, TOMB_TYPE_BOULDER, 2, 5, 5, EAST, AT_ONCE);
    open_arena(builder);
    hold_until(0, !item(1)->airborne);
    while (item(1)->status == TOMB_RUNNING) {
        hold(0, 1);
        assert_near(item(1)->position.y.value, TERN_MIN(0, (item(1)->position.x.value - 7 * 1024) / 4), 1);
    }
    expect(item(1)->position.x.value >> 10, 15);
}

TEST(a_boulder_crushes_her_on_the_ground_and_grazes_her_in_the_air)
{
    open_arena(plan_boulder());
    switch_item(1, true);
    place(MID(8), 0, MID(5), WEST);
    hold_until(0, health() < 1000);
    expect_a_save_to_change_nothing(20);
    expect_crushed();

    open_arena(plan_boulder());
    switch_item(1, true);
    hold_until(0, item(1)->position.x.value > MID(7));
    place(item(1)->position.x.value, -500, MID(5), WEST);
    tomb->lara->airborne = true;
    tomb_kind_of(TOMB_TYPE_BOULDER)->meet(tomb, tomb_edit_item(tomb, 1));
    expect(health(), 900);
    expect(tomb->lara->state, TOMB_STATE_STAND);
}

TEST(a_boulder_passes_an_open_door_with_a_load_in_every_tick)
{
    for (int open = 0; open < 2; open++) {
        TombBuilder *builder = arena_of(&(TombRoomDesc){.x = 1, .z = 1, .width = 6, .depth = 3}, NULL);
        const int boulder = set(builder, TOMB_TYPE_BOULDER, 2, 3, 0, EAST, AT_ONCE);
        set(builder, TOMB_TYPE_DOOR, 5, 3, 0, EAST, open ? AT_ONCE : 0);
        const TombGameDesc *desc = open_arena(builder);
        hold_until(0, item(boulder)->status == TOMB_FINISHED);
        expect(item(boulder)->position.x.value >> 10, open ? 6 : 3);
        expect_saves_change_nothing(desc, open);
    }
}

static void expect_darts(const char *borrowed)
{
    for (int yaw = SOUTH; yaw <= EAST; yaw += EAST) {
        TombBuilder *builder = arena_of(NULL, borrowed);
        const int gun = set(builder, TOMB_TYPE_DART_GUN, 8, 8, 0, yaw, 0);
        open_arena(builder);
        switch_item(gun, true);
        hold(0, 1);
        expect(item(gun)->state, 1);
        const int dart = last_of(TOMB_TYPE_DART)->index;
        // The wall is seven and a half sectors ahead.
        for (int tick = 1; - 412 + 130 * tick < 7680; tick++) {
            expect(tomb_distance(tomb_to_item(item(gun), item(dart)->position), tomb_point(0, -512, -412 + 130 * tick))
                       .value,
                   0);
            expect(stage.sprayed[TOMB_PUFF], 1 + (tick - 1) / 30);
            hold(0, 1);
        }
        assert_true(item(dart)->gone);
        expect(stage.sprayed[TOMB_RICOCHET], 1);

        const TombLength3 target = tomb_to_world(item(gun), tomb_point(0, 0, 1500));
        place(target.x.value, 0, target.z.value, yaw);
        switch_item(gun, false);
        if (yaw == NORTH) {
            expect_a_save_to_change_nothing(20);
        }
        hold_until(0, health() < 1000);
        expect(health(), 950);
        hold_until(0, count_of(TOMB_TYPE_DART) == 0);
        expect(health() % 50, 0);
        assert_in_range(health(), 800, 950);
        expect(item(gun)->state, 0);
    }
}

TEST(a_dart_gun_fires_every_30_ticks)
{
    expect_darts(NULL);
}

TEST(a_real_dart_gun_does_the_same)
{
    expect_darts("opentomb-heavy1.phd");
}

TEST(darts_wait_for_a_spare_item)
{
    TombBuilder *builder = arena();
    for (int i = 0; i < TOMB_SPARE_ITEMS + 6; i++) {
        set(builder, TOMB_TYPE_DART_GUN, 3 + i % 10, 13, i / 10, NORTH, AT_ONCE);
    }
    open_arena(builder);
    expect(count_of(TOMB_TYPE_DART), TOMB_SPARE_ITEMS);
    assert_null(tomb_spawn_item(tomb, TOMB_TYPE_KEY, 0, tomb->lara->position, (TombAngle){0}));
    hold(0, 29);
    expect(count_of(TOMB_TYPE_DART), 0);
    hold(0, 1);
    expect(count_of(TOMB_TYPE_DART), TOMB_SPARE_ITEMS);
}

// What she loses in one cycle of a real model, standing at a point of its space.
static int harm_from(int trap, int x, int z, int ticks)
{
    const TombLength3 at = tomb_to_world(item(trap), tomb_point(x, 0, z));
    place(at.x.value, 0, at.z.value, NORTH);
    hold(0, 1);
    tomb->lara->health.value = 30000;
    return harm_in(ticks);
}

TEST(a_real_blade_cuts_across_its_own_sector_only)
{
    TombBuilder *builder = arena_of(NULL, "opentomb-heavy1.phd");
    const int blade = set(builder, TOMB_TYPE_BLADE, 8, 8, 0, EAST, AT_ONCE);
    open_arena(builder);
    expect(item(blade)->state, 2);
    const TombExtent bounds = tomb_item_bounds(tomb, item(blade));
    const int harm = harm_from(blade, 0, (bounds.min.z.value + bounds.max.z.value) / 2, 70);
    expect(harm % 100, 0);
    assert_in_range(harm, 200, 3500); // Both ways, and for less than half the time.
    expect(harm_from(blade, 0, bounds.max.z.value + 150, 70), 0);
    switch_item(blade, false);
    hold_until(0, item(blade)->state == 0);
    hold(0, 30);
    expect(harm_from(blade, 0, (bounds.min.z.value + bounds.max.z.value) / 2, 70), 0);
}

TEST(real_slamming_doors_bite_only_as_they_shut)
{
    TombBuilder *builder = arena_of(NULL, "trrando-test1.phd");
    const int doors = set(builder, TOMB_TYPE_SLAMMING_DOORS, 8, 8, 0, WEST, AT_ONCE);
    open_arena(builder);
    expect(item(doors)->state, 1);
    const int harm = harm_from(doors, 0, 560, 40);
    expect(harm % 400, 0);
    assert_in_range(harm, 400, 400 * 30);
    expect(harm_from(doors, 0, 0, 40), 0);
}

static void open_sword(int height)
{
    TombBuilder *builder = arena();
    set(builder, TOMB_TYPE_SWORD, 8, 8, height, NORTH, AT_ONCE);
    open_arena(builder);
}

TEST(a_sword_spins_until_she_is_under_it)
{
    static const int cases[][4] = {
        {1537, 0, 11, false}, {0, -1537, 11, false}, {0, 0, 12, false}, {-1536, 1536, 11, true}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        open_sword(cases[i][2]);
        const int yaw = item(1)->rotation.y.value;
        place(MID(8) + cases[i][0], 0, MID(8) + cases[i][1], NORTH);
        hold(0, 3);
        expect(item(1)->airborne, cases[i][3]);
        assert_int_not_equal(item(1)->rotation.y.value, yaw);
    }
    expect(item(1)->position.x.value, MID(8) - 2 * 1536 / 32);
    expect(item(1)->position.z.value, MID(8) + 2 * 1536 / 32);
}

TEST(a_sword_falls_on_her_and_stays_in_the_floor)
{
    open_sword(11);
    place(MID(8) + 320, 0, MID(8), NORTH);
    hold(0, 10);
    expect_a_save_to_change_nothing(30);
    hold_until(0, health() < 1000);
    expect(health(), 900);
    hold_until(0, item(1)->status == TOMB_FINISHED);
    expect(item(1)->position.y.value, 0);
    expect(harm_in(20), 0);

    // Its trigger fires for as long as she stands on it.
    const int yaw = item(1)->rotation.y.value;
    switch_item(1, true);
    hold(0, 3);
    expect(item(1)->rotation.y.value, yaw);
    expect(item(1)->status, TOMB_FINISHED);
}

// It stands in the sector 4, 8, and strikes 7, 8.
static void open_hammer(void)
{
    TombBuilder *builder = arena();
    set(builder, TOMB_TYPE_HAMMER, 4, 8, 0, EAST, 0);
    trigger(builder, .x = 4, .z = 8, .when = TOMB_WHEN_HEAVY, .actions = {DO(SECRET, 0)});
    open_arena(builder);
    switch_item(1, true);
    hold_until(0, item(1)->state == 1);
}

TEST(a_hammer_that_is_let_go_in_its_warning_is_set_again)
{
    open_hammer();
    switch_item(1, false);
    hold_until(0, !item(1)->stepped);
    expect(item(1)->state * 10 + tomb->state->secrets, 0);
    expect(floor_of(7, 8), 0);
    switch_item(1, true);
    hold_until(0, item(1)->state == 2);
}

TEST(a_hammer_kills_within_520_after_its_frame_30)
{
    for (int gap = 520; gap <= 521; gap++) {
        open_hammer();
        hold_until(0, item(1)->state == 2);
        place(MID(7) + gap, 0, MID(8) - gap, NORTH);
        hold_until(0, tomb_frame_number(tomb, item(1)) == 31);
        expect(health(), 1000);
        expect(count_of(TOMB_TYPE_HAMMER_HEAD), 1);
        expect(tomb_frame_number(tomb, last_of(TOMB_TYPE_HAMMER_HEAD)), 31);
        expect_a_save_to_change_nothing(15);
        hold(0, 1);
        if (gap == 520) {
            expect_crushed();
        }
        hold_until(0, !item(1)->stepped);
        expect(health() > 0, gap == 521);
        expect(item(1)->state * 10 + tomb->state->secrets, 31);
        expect(floor_of(7, 8), -2048);
    }
    open_hammer();
    hold_until(0, item(1)->state == 2);
    place(MID(7), 0, MID(8), NORTH);
    hold(0, 60);
    expect_crushed();
    expect(floor_of(7, 8), 0); // It does not bury her.
}

TEST(a_falling_ceiling_does_300_and_lands)
{
    for (int type = TOMB_TYPE_FALLING_CEILING; type <= TOMB_TYPE_FALLING_CEILING + 1; type++) {
        TombBuilder *builder = arena();
        set(builder, type, 8, 8, 12, NORTH, 0);
        open_arena(builder);
        place(MID(8), 0, MID(8), NORTH);
        hold(0, 5);
        expect(item(1)->position.y.value, -3072);
        switch_item(1, true);
        hold(0, 10);
        expect(item(1)->state, 1);
        expect(item(1)->position.y.value, -3072 + 6 * 10 * 11 / 2);
        expect_a_save_to_change_nothing(30);
        hold_until(0, health() < 1000);
        expect(health(), 700);
        hold_until(0, !item(1)->stepped);
        expect(item(1)->state, 2);
        expect(item(1)->position.y.value, 0);
        place(MID(8), 0, MID(8), NORTH);
        expect(harm_in(5), 0);
    }
}

int test_traps(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blade_and_slamming_doors_hurt_in_each_tick_of_a_touch),
        cmocka_unit_test(spikes_spare_a_walk_and_scratch_a_run),
        cmocka_unit_test(spikes_scratch_her_as_she_rises_and_impale_her_as_she_falls),
        cmocka_unit_test(a_boulder_rolls_falls_stops_and_does_the_same_again),
        cmocka_unit_test(a_boulder_follows_a_slope),
        cmocka_unit_test(a_boulder_crushes_her_on_the_ground_and_grazes_her_in_the_air),
        cmocka_unit_test(a_boulder_passes_an_open_door_with_a_load_in_every_tick),
        cmocka_unit_test(a_dart_gun_fires_every_30_ticks),
        cmocka_unit_test(a_real_dart_gun_does_the_same),
        cmocka_unit_test(darts_wait_for_a_spare_item),
        cmocka_unit_test(a_real_blade_cuts_across_its_own_sector_only),
        cmocka_unit_test(real_slamming_doors_bite_only_as_they_shut),
        cmocka_unit_test(a_sword_spins_until_she_is_under_it),
        cmocka_unit_test(a_sword_falls_on_her_and_stays_in_the_floor),
        cmocka_unit_test(a_hammer_that_is_let_go_in_its_warning_is_set_again),
        cmocka_unit_test(a_hammer_kills_within_520_after_its_frame_30),
        cmocka_unit_test(a_falling_ceiling_does_300_and_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
