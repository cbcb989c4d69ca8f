// Fire, lightning, and what moves the level about.
#include "arena.h"

#include "tomb/explorer/explorer.h"

#include "tomb/things/sights.h"

#include <stdio.h>

static void open_lightning(int rods)
{
    TombBuilder *builder = arena();
    add_rig(builder, &(Rig){.type = TOMB_TYPE_LIGHTNING, {-99, -99, -99}, {99, 99, 99}, {{.state = 0, 1}}, rods});
    set(builder, TOMB_TYPE_LIGHTNING, 8, 8, 12, NORTH, 0);
    tomb_build_alternate(builder, 0, false);
    open_arena(builder);
    switch_item(1, true);
}

static int ticks_while_flipped_is(bool flipped)
{
    const int from = stage.ticks;
    hold_until(0, tomb->state->flipped != flipped);
    return stage.ticks - from;
}

TEST(lightning_flips_the_map_for_20_ticks_with_35_to_80_between)
{
    open_lightning(2);
    hold(0, 1);
    int shortest = 99, longest = 0, rods = 0;
    for (int i = 0; i < 25; i++) {
        TombLength3 from, to;
        assert_true(tomb_bolt_of(tomb, item(1), &from, &to));
        expect(tomb_distance(from, item(1)->position).value, 0);
        expect(tomb_distance(to, tomb_point(MID(8), 0, MID(8))).value, 1024);
        rods |= to.x.value < MID(8) ? 1 : 2;
        expect(ticks_while_flipped_is(true), 20);
        assert_false(tomb_bolt_of(tomb, item(1), &from, &to));
        const int pause = ticks_while_flipped_is(false);
        shortest = TERN_MIN(shortest, pause);
        longest = TERN_MAX(longest, pause);
    }
    assert_in_range(shortest, 35, 45);
    assert_in_range(longest, 70, 80);
    expect(rods * 10000 + health(), 31000);
    expect_a_save_to_change_nothing(110);
    switch_item(1, false);
    hold(0, 1);
    assert_false(tomb->state->flipped);
}

TEST(lightning_takes_400_once_within_its_range)
{
    static const int cases[][3] = {{2, 2560, 400}, {2, 2561, 0}, {0, 1024, 400}, {0, 1025, 0}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        open_lightning(cases[i][0]);
        place(MID(8), 0, MID(8) + cases[i][1], NORTH);
        expect(harm_in(20 + 35), cases[i][2]);
    }
    place(MID(8), 0, MID(8), NORTH);
    hold_until(0, tomb->lara->state == TOMB_STATE_DEAD);
}

TEST(a_flame_scorches_within_600_and_kindles_within_300)
{
    for (int type = TOMB_TYPE_FLAME; type <= TOMB_TYPE_FLAME_EMITTER; type++) {
        TombBuilder *builder = arena();
        const int flame = set(builder, type, 8, 8, 0, NORTH, 0);
        open_arena(builder);
        place(MID(8), 0, MID(8), NORTH);
        expect(harm_in(5), 0);
        switch_item(flame, true);
        place(MID(8) + 601, 0, MID(8), NORTH);
        expect(harm_in(5), 0);
        assert_true(tomb_is_aflame(item(flame)) && !tomb_item_shown(item(flame)));
        place(MID(8) + 600, 0, MID(8), NORTH);
        expect(harm_in(5), 5 * 3);
        place(MID(8), 0, MID(8) - 301, NORTH);
        expect(harm_in(5), 5 * 3);
        place(MID(8), 0, MID(8) - 300, NORTH);
        hold(0, 1);
        assert_true(tomb->state->burning);
        expect_a_save_to_change_nothing(10);
        switch_item(flame, false);
        expect(harm_in(10), 10 * 5);
        assert_false(tomb_is_aflame(item(flame)));
        hold_until(0, tomb->lara->state == TOMB_STATE_DEAD);
    }
}

TEST(she_burns_until_she_is_in_water)
{
    TombBuilder *builder = arena_of(&(TombRoomDesc){.x = 1, .z = 1, .width = 1, .depth = 6}, NULL);
    tomb_build_room(builder,
                    &(TombRoomDesc){.x = 1, .z = 4, .width = 1, .depth = 3, .floor = -12, .ceiling = 0, .water = true});
    set(builder, TOMB_TYPE_FLAME_EMITTER, 1, 2, 0, NORTH, AT_ONCE);
    open_arena(builder);
    hold_until(FORWARD, tomb->state->burning);
    hold_until(FORWARD, tomb->her->medium == TOMB_UNDER_WATER);
    assert_in_range(health(), 400, 800);
    expect(harm_in(30), 0);
    assert_false(tomb->state->burning);
}

static int embers(void)
{
    return (int)tern_list_count(&tomb->state->embers);
}

TEST(embers_come_one_a_tick_and_do_10_each)
{
    TombBuilder *builder = arena();
    const int emitter = set(builder, TOMB_TYPE_EMBER_EMITTER, 8, 8, 0, NORTH, 0);
    const int lone = set(builder, TOMB_TYPE_EMBER, 3, 3, 0, NORTH, 0);
    open_arena(builder);
    switch_item(emitter, true);
    hold(0, 10);
    expect(embers(), 10);
    expect_a_save_to_change_nothing(60);
    switch_item(emitter, false);
    hold_until(0, embers() == 0);
    expect(health(), 1000);

    place(MID(8), 0, MID(8), NORTH);
    switch_item(emitter, true);
    expect(harm_in(7), 7 * 10);
    place(MID(3), 0, MID(3), NORTH);
    switch_item(emitter, false);
    switch_item(lone, true);
    expect(harm_in(7), 10);
}

TEST(embers_are_bounded)
{
    TombBuilder *builder = arena();
    for (int i = 0; i < 100; i++) {
        set(builder, TOMB_TYPE_EMBER_EMITTER, 8, 8, 0, NORTH, AT_ONCE);
    }
    open_arena(builder);
    hold(0, 8);
    expect(embers(), TOMB_MOST_EMBERS);
}

TEST(lava_flows_25_a_tick_until_the_floor_ahead_changes)
{
    TombBuilder *builder = arena();
    tomb_build_square(builder, 0, 8, 5)->floor = -1;
    const int lava = set(builder, TOMB_TYPE_LAVA_FLOW, 3, 5, 0, EAST, 0);
    open_arena(builder);
    switch_item(lava, true);
    hold(0, 20);
    expect(item(lava)->position.x.value, MID(3) + 20 * 25);
    expect_a_save_to_change_nothing(20);
    place(MID(7), 0, MID(5), WEST);
    hold_until(0, health() < 1000);
    assert_true(health() <= 0 && tomb->state->burning);
    hold(0, 100);
    assert_in_range(item(lava)->position.x.value + 2048, 8 * 1024, 8 * 1024 + 24);
}

TEST(a_cabin_drops_a_stage_for_each_full_trigger)
{
    TombBuilder *builder = arena();
    const int cabin = set(builder, TOMB_TYPE_CABIN, 8, 8, 8, NORTH, 0);
    trigger(builder, .x = 2, .z = 1, .mask = 15, .actions = {DO(ENTITY, cabin)});
    trigger(builder, .x = 3, .z = 1, .mask = 16, .once = true, .actions = {DO(ENTITY, cabin)});
    tomb_build_alternate(builder, 0, false);
    open_arena(builder);
    for (int drop = 1; drop <= 3; drop++) {
        stand(2, 1, NORTH);
        hold(0, 20);
        expect(item(cabin)->state, drop - 1);
        assert_false(tomb->state->flipped);
        stand(3, 1, NORTH);
        stand(1, 1, NORTH);
        expect(item(cabin)->state, drop);
    }
    expect_a_save_to_change_nothing(15);
    hold(0, 15);
    assert_true(tomb->state->flipped && !tomb_item_shown(item(cabin)));
    expect(tomb->state->flips[3].bits, 31);
}

// Nothing plays after the last state, so a model need not say what follows it.
TEST(a_cabin_flips_the_map_wherever_its_last_animation_leads)
{
    for (int back = 0; back < 2; back++) {
        TombBuilder *builder = tomb_builder_create();
        tomb_add_explorer(builder);
        const Clip last = {.state = 2, 9, .next = back ? 0 : 2, .goal = !back, .to = !back};
        add_rig(builder, &(Rig){.type = TOMB_TYPE_CABIN,
                                .max = {9, 9, 9},
                                .clips = {{.state = 0, 1, 0, 1, 1}, {.state = 1, 9, 2}, last}});
        tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 3, .depth = 3});
        put(builder, TOMB_TYPE_LARA, 1, 1, NORTH);
        const int cabin = set(builder, TOMB_TYPE_CABIN, 3, 3, 8, NORTH, 0);
        open_arena(builder);
        switch_item(cabin, true);
        hold(0, 17);
        assert_false(tomb->state->flipped);
        hold(0, 1);
        assert_true(tomb->state->flipped && item(cabin)->gone);
    }
}

TEST(a_boat_plays_its_states_and_vanishes)
{
    TombBuilder *builder = arena();
    const int boat = set(builder, TOMB_TYPE_BOAT, 8, 8, 0, NORTH, 0);
    open_arena(builder);
    hold(0, 5);
    expect(item(boat)->state, 1);
    switch_item(boat, true);
    hold(0, 20);
    expect(item(boat)->state, 2);
    expect(item(boat)->position.z.value, MID(8) + 20 * 50);
    expect_a_save_to_change_nothing(5);
    hold(0, 1);
    expect(item(boat)->state, 3);
    assert_false(tomb_item_shown(item(boat)));
}

TEST(an_earthquake_shakes_and_rumbles_while_it_is_on)
{
    TombBuilder *builder = arena();
    const int quake = set(builder, TOMB_TYPE_EARTHQUAKE, 8, 8, 0, NORTH, AT_ONCE);
    open_arena(builder);
    assert_false(tomb_item_shown(item(quake)));
    hold_until(0, tomb->camera->shake.value < 0);
    expect(stage.heard[TOMB_SFX_RUMBLE], 1);
    expect_a_save_to_change_nothing(60);
    switch_item(quake, false);
    hold(0, 600);
    expect(stage.heard[TOMB_SFX_RUMBLE] * 10 + tomb->camera->shake.value, 10);
}

TEST(mist_rises_in_each_tick_within_10240)
{
    TombBuilder *builder = arena();
    const int mist = set(builder, TOMB_TYPE_MIST, 14, 1, 0, NORTH, AT_ONCE);
    open_arena(builder);
    assert_false(tomb_item_shown(item(mist)));
    place(MID(14) - 10241, 0, MID(1), NORTH);
    hold(0, 5);
    expect(stage.sprayed[TOMB_MIST], 0);
    place(MID(14) - 10240, 0, MID(1), NORTH);
    hold(0, 5);
    expect(stage.sprayed[TOMB_MIST], 5);
}

TEST(a_moving_bar_follows_its_trigger_and_pushes_her)
{
    TombBuilder *builder = arena();
    const int bar = set(builder, TOMB_TYPE_MOVING_BAR, 8, 8, 0, NORTH, 0);
    open_arena(builder);
    for (int on = 1; on >= 0; on--) {
        switch_item(bar, on);
        place(MID(8) - 200, 0, MID(8) + 50, NORTH);
        expect(harm_in(1), 0);
        expect(item(bar)->state, on);
        expect(tomb->lara->position.x.value, MID(8) - 300 - 100);
    }
}

TEST(a_big_trapdoor_is_a_floor_under_its_model_while_shut)
{
    TombBuilder *builder = arena();
    const int door = set(builder, TOMB_TYPE_BIG_TRAPDOOR, 8, 8, 4, EAST, 0);
    trigger(builder, .x = 6, .z = 6, .width = 6, .depth = 6, .when = TOMB_WHEN_DUMMY, .actions = {DO(ENTITY, door)});
    open_arena(builder);
    for (int i = 0; i < 36; i++) {
        const int x = 6 + i % 6, z = 6 + i / 6;
        expect(floor_of(x, z), x >= 8 && x <= 9 && z >= 8 && z <= 9 ? -1024 : 0);
    }
    stand(9, 9, NORTH);
    switch_item(door, true);
    hold(0, 5);
    expect_a_save_to_change_nothing(20);
    hold_until(0, tomb->lara->position.y.value == 0);
}

TEST(she_falls_when_the_floor_goes_as_she_steps_back_or_aside)
{
    static const int cases[][2] = {{BACK | WALK, 16}, {TOMB_KEY_STEP_RIGHT, 21}, {TOMB_KEY_STEP_LEFT, 22}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TombBuilder *builder = arena();
        const int door = set(builder, TOMB_TYPE_BIG_TRAPDOOR, 8, 8, 6, EAST, 0);
        trigger(builder, .x = 8, .z = 8, .width = 2, .depth = 2, .when = TOMB_WHEN_DUMMY,
                .actions = {DO(ENTITY, door)});
        open_arena(builder);
        place(9 * 1024, -1536, 9 * 1024, NORTH);
        hold((uint32_t)cases[i][0], 12);
        expect(tomb->lara->state, cases[i][1]);
        switch_item(door, true);
        hold((uint32_t)cases[i][0], 3);
        assert_true(tomb->lara->airborne);
        expect(tomb->lara->position.y.value, -1536 + 6 + 12); // Two ticks of gravity.
        hold_until(0, tomb->lara->position.y.value == 0);
    }
}

TEST(a_ledge_that_goes_or_becomes_a_wall_does_not_take_her_along)
{
    for (int wall = 0; wall < 2; wall++) {
        TombBuilder *builder = arena();
        tomb_build_square(builder, 0, 8, 9)->floor = 7;
        *tomb_build_square(builder, tomb_build_alternate(builder, 0, false), 8, 9) =
            (TombSquare){.wall = wall, .ceiling = 24};
        open_arena(builder);
        place(MID(8), 0, 9 * 1024 - 101, NORTH);
        hold_until(FORWARD | ACTION, tomb->lara->state == TOMB_STATE_HANG);
        hold(ACTION, 20);
        expect(tomb->lara->state, TOMB_STATE_HANG);
        const TombLength3 hung = tomb->lara->position;
        tomb_flip(tomb);
        hold(0, 1);
        assert_true(tomb->lara->airborne);
        assert_in_range(tomb_distance(hung, tomb->lara->position).value, 0, 100);
        hold_until(0, tomb->lara->position.y.value == 0);
        expect(health(), 1000);
    }
}

// Her own sector is 4, 4.
static void flip_to(TombSquare own, bool water, bool all_alike)
{
    TombBuilder *builder = arena_of(&(TombRoomDesc){.x = 1, .z = 1, .width = 7, .depth = 7, .water = water}, NULL);
    const int alternate = tomb_build_alternate(builder, 0, water);
    for (int i = 0; i < 49; i++) {
        if (all_alike || i == 24) {
            *tomb_build_square(builder, alternate, 1 + i % 7, 1 + i / 7) = own;
        }
    }
    trigger(builder, .x = 4, .z = 4, .actions = {DO(FLIP, 0)});
    open_arena(builder);
    place(MID(4) + 200, water ? -500 : 0, MID(4), NORTH);
    hold(0, 1);
    assert_true(tomb->state->flipped);
}

TEST(a_flip_never_leaves_her_in_the_rock)
{
    for (int water = 0; water < 2; water++) {
        flip_to((TombSquare){.wall = true}, water, false);
        hold(0, 5);
        assert_near(tomb->lara->position.x.value, 5 * 1024 + (water ? 300 : 100), 2);
        expect(tomb->lara->position.z.value, MID(4));
        expect(health(), 1000);
    }
    flip_to((TombSquare){.floor = 8, .ceiling = 16}, false, true);
    hold(0, 5);
    expect(tomb_distance(tomb->lara->position, tomb_point(MID(4) + 200, -2048, MID(4))).value, 0);
    flip_to((TombSquare){.floor = 2, .ceiling = 4}, false, false);
    expect(tomb->lara->position.x.value >> 10, 5);
    flip_to((TombSquare){.floor = 1, .ceiling = 16}, false, false);
    hold(0, 20);
    expect(tomb_distance(tomb->lara->position, tomb_point(MID(4) + 200, -256, MID(4))).value, 0);
}

static char logged[512];

static void keep_warning(void *user, TernLogLevel level, const char *text)
{
    (void)user, (void)level;
    snprintf(logged, sizeof logged, "%s", text);
}

TEST(only_types_with_no_behaviour_are_listed)
{
    static const int ranges[][2] = {{35, 70},   {74, 76},   {83, 94},   {110, 113}, {118, 126}, {128, 132}, {137, 147},
                                    {162, 162}, {169, 170}, {176, 180}, {182, 183}, {191, 191}, {152, 152}, {185, 186}};
    TombPlacement placements[200] = {{.type = TOMB_TYPE_LARA}};
    TombLevelData data = {.placements = {placements, 1}};
    for (size_t i = 0; i < TERN_COUNT(ranges); i++) {
        for (int type = ranges[i][0]; type <= ranges[i][1]; type++) {
            placements[data.placements.count++].type = (int16_t)type;
        }
    }
    tern_log_set_sink((TernLogSink){.write = keep_warning, .level = TERN_LOG_WARNING});
    const bool playable = tomb_check_placements("all.phd", &data);
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    assert_true(playable);
    assert_string_equal(logged, "all.phd: entities of these types have no behaviour, and stand still: 152, 185, 186");
}

// Other tests play the first of each.
TEST(types_that_differ_only_in_their_models_share_a_kind)
{
    static const int families[][2] = {{48, 51}, {53, 54}, {57, 64}, {65, 66}, {74, 76}, {122, 125}};
    for (size_t i = 0; i < TERN_COUNT(families); i++) {
        const int first = families[i][0], last = families[i][1];
        for (int type = first - 1; type <= last + 1; type++) {
            expect(tomb_kind_of(type) == tomb_kind_of(first), type >= first && type <= last);
        }
    }
}

// As a damaged save might have them. The sanitizers are the judges, beside the camera's check in each tick.
TEST(any_numbers_in_an_item_do_no_harm)
{
    TombBuilder *builder = arena();
    for (int type = TOMB_TYPE_COLLAPSING_FLOOR; type <= TOMB_TYPE_EARTHQUAKE; type++) {
        set(builder, type, 2, 2, 0, NORTH, AT_ONCE);
    }
    open_arena(builder);
    static const int32_t extremes[] = {INT32_MIN, INT32_MAX, -1, 0, 1, 2, 3};
    TernRandom random = {.key = 11};
    for (int round = 0; round < 40; round++) {
        for (int i = 1; i < (int)tomb->data->placements.count; i++) {
            TombItem *thing = tomb_edit_item(tomb, i);
            int32_t *fields[] = {&thing->own[0], &thing->own[1],      &thing->own[2],       &thing->state,
                                 &thing->frame,  &thing->timer.value, &thing->health.value, &thing->room};
            int32_t *field = fields[tern_random_below(&random, TERN_COUNT(fields))];
            *field = extremes[tern_random_below(&random, TERN_COUNT(extremes))];
        }
        place(MID(2) + 100, 0, MID(2), NORTH);
        tomb_play_ticks(&stage.play, ACTION, 2);
    }
    expect(tomb->state->time.value, 81);
}

int test_scenery(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lightning_flips_the_map_for_20_ticks_with_35_to_80_between),
        cmocka_unit_test(lightning_takes_400_once_within_its_range),
        cmocka_unit_test(a_flame_scorches_within_600_and_kindles_within_300),
        cmocka_unit_test(she_burns_until_she_is_in_water),
        cmocka_unit_test(embers_come_one_a_tick_and_do_10_each),
        cmocka_unit_test(embers_are_bounded),
        cmocka_unit_test(lava_flows_25_a_tick_until_the_floor_ahead_changes),
        cmocka_unit_test(a_cabin_drops_a_stage_for_each_full_trigger),
        cmocka_unit_test(a_cabin_flips_the_map_wherever_its_last_animation_leads),
        cmocka_unit_test(a_boat_plays_its_states_and_vanishes),
        cmocka_unit_test(an_earthquake_shakes_and_rumbles_while_it_is_on),
        cmocka_unit_test(mist_rises_in_each_tick_within_10240),
        cmocka_unit_test(a_moving_bar_follows_its_trigger_and_pushes_her),
        cmocka_unit_test(a_big_trapdoor_is_a_floor_under_its_model_while_shut),
        cmocka_unit_test(she_falls_when_the_floor_goes_as_she_steps_back_or_aside),
        cmocka_unit_test(a_ledge_that_goes_or_becomes_a_wall_does_not_take_her_along),
        cmocka_unit_test(a_flip_never_leaves_her_in_the_rock),
        cmocka_unit_test(only_types_with_no_behaviour_are_listed),
        cmocka_unit_test(types_that_differ_only_in_their_models_share_a_kind),
        cmocka_unit_test(any_numbers_in_an_item_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
