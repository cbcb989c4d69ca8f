// What she picks up and what she puts down: pickups, holes, Midas' hand, the Scion and crystals.
#include "arena.h"

enum {
    SCENE_FRAMES = 60
};

// Two animations of type 5, which lead nowhere, and a camera that moves away to her right.
static void add_extra(TombBuilder *builder)
{
    add_rig(builder, &(Rig){.type = TOMB_TYPE_EXTRA,
                            {-50, -700, -50},
                            {50, 0, 50},
                            {{.state = 0, SCENE_FRAMES}, {.state = 0, 240, 1}}});
    for (int i = 0; i < SCENE_FRAMES; i++) {
        tomb_build_cinematic_frame(builder,
                                   (TombCinematicFrame){{0, -500, 0}, {(int16_t)(600 + i), -900, 0}, 14000, 0});
    }
}

static int animation_of_extra(void)
{
    return tomb->lara->animation - tomb_model_of(tomb->data, TOMB_TYPE_EXTRA)->animation;
}

static void take_here(int index)
{
    hold_until(ACTION, item(index)->gone);
    rest();
}

TEST(every_pickup_goes_into_the_inventory)
{
    static const int types[] = {84,  85,  86,  87,  89,  90,  91,  93,  94,  110, 111,
                                112, 113, 126, 129, 130, 131, 132, 141, 142, 144};
    TombBuilder *builder = arena();
    for (size_t i = 0; i < TERN_COUNT(types); i++) {
        put(builder, types[i], 1, 1, NORTH);
    }
    open_arena(builder);
    take_here(1);
    expect(tomb->state->pickups, TERN_COUNT(types));
    // A gun comes with one pickup's worth.
    for (size_t i = 0; i < TERN_COUNT(types); i++) {
        expect(tomb_carries(tomb, types[i]), types[i] == 89 ? 4 : types[i] == 90 ? 100 : types[i] == 91 ? 200 : 1);
    }
    const int dropped = tomb_spawn_item(tomb, 86, 0, tomb->lara->position, (TombAngle){0})->index;
    take_here(dropped);
    expect(tomb_carries(tomb, 90), 150);
    expect(item(dropped)->type, TOMB_NONE);
}

TEST(a_hole_asks_for_an_item_and_she_refuses_a_wrong_one)
{
    for (int i = 0; i < 8; i++) {
        const int wanted = (i < 4 ? 129 : 110 - 4) + i, wrong = 129 + (i + 1) % 4;
        TombBuilder *builder = arena();
        const int hole = put(builder, (i < 4 ? 137 : 118 - 4) + i, 8, 15, NORTH);
        open_arena(builder);
        place(MID(8), 0, MID(15) + 400, NORTH);
        hold(ACTION, 3);
        expect(stage.asked * 10 + stage.heard[TOMB_SFX_NO], 1);

        tomb_inventory_add(tomb_edit_inventory(tomb), wanted);
        tomb_inventory_add(tomb_edit_inventory(tomb), wrong);
        hold(0, 1);
        hold(ACTION, 3);
        expect(stage.asked * 10 + stage.heard[TOMB_SFX_NO], 11);
        hold(USE(wrong), 3);
        expect(stage.heard[TOMB_SFX_NO] * 10 + tomb_carries(tomb, wrong), 21);
        expect(tomb->lara->state, 2);

        place(MID(8), 0, MID(15) + 311, NORTH);
        hold(USE(wanted), 1);
        hold(0, 1);
        expect(stage.heard[TOMB_SFX_NO] * 10 + tomb_carries(tomb, wanted), 31);
        place(MID(8), 0, MID(15) + 312, NORTH);
        hold(USE(wanted), 1);
        expect(tomb->lara->state, i < 4 ? 42 : 43);
        expect(stage.heard[TOMB_SFX_NO] * 10 + tomb_carries(tomb, wanted), 30);
        expect(item(hole)->status, TOMB_RUNNING);
        if (i >= 4) {
            hold_until(0, item(hole)->type == 122 - 4 + i);
            expect(tomb_lara_frame(tomb), 80);
        }
    }
}

static void open_midas(bool extra)
{
    TombBuilder *builder = arena();
    if (extra) {
        add_extra(builder);
    }
    put(builder, TOMB_TYPE_MIDAS, 8, 8, NORTH);
    open_arena(builder);
    assert_false(tomb_item_shown(item(1)));
}

TEST(midas_turns_a_lead_bar_into_a_puzzle_piece_within_700)
{
    for (int extra = 0; extra < 2; extra++) {
        open_midas(extra);
        tomb_inventory_add(tomb_edit_inventory(tomb), 126);
        place(MID(8) - 701, 0, MID(8), EAST);
        hold(ACTION, 1);
        hold(USE(126), 1);
        expect(stage.asked * 10 + tomb_carries(tomb, 126), 1);
        place(MID(8) - 700, 0, MID(8), EAST + 3000);
        hold(ACTION, 1);
        hold(USE(126), 1);
        expect(stage.asked * 100 + tomb_carries(tomb, 126) * 10 + tomb_carries(tomb, 110), 101);
        expect(tomb->lara->state, 50);
        expect(extra ? animation_of_extra() : 0, 0);
        hold(FORWARD, 20);
        expect(tomb->lara->state, 50);
        expect(tomb->lara->position.x.value, MID(8) - 700);
        hold(0, 1);
        expect_a_save_to_change_nothing(50);
        rest();
        expect(health(), 1000);
    }
}

TEST(midas_turns_her_to_gold_within_512)
{
    for (int extra = 0; extra < 2; extra++) {
        open_midas(extra);
        place(MID(8), 0, MID(8) + 513, NORTH);
        expect(harm_in(5), 0);
        place(MID(8), 0, MID(8) + 512, NORTH);
        hold(0, 1);
        expect(tomb->lara->state, 51);
        assert_true(health() <= 0);
        expect(extra ? animation_of_extra() : 1, 1);
        hold_until(FORWARD, tomb->lara->extra_meshes != 0);
        expect(tomb->lara->extra_meshes & ~(1u << 3 | 1u << 6), 0); // Her feet.
        hold(0, 1);
        expect_a_save_to_change_nothing(40);
        hold_until(FORWARD, tomb->lara->extra_meshes == 0x7fff);
        expect(tomb->lara->state, 51);
        expect(tomb->lara->position.z.value, MID(8) + 512);
        assert_true(stage.sprayed[TOMB_SPARKLE] > 15);
    }
}

// She faces east, near the place that is `stand` from it.
static void reach_for(int type, bool extra, TombLength3 stand)
{
    TombBuilder *builder = arena();
    if (extra) {
        add_extra(builder);
    }
    tomb_build_entity(builder, type, 0, (TombVec32){MID(8), -stand.y.value, MID(8)}, NORTH, 0);
    trigger(builder, .x = 8, .z = 8, .when = TOMB_WHEN_PICKUP, .entity = 1, .actions = {DO(SECRET, 0)});
    open_arena(builder);
    place(MID(8) - 1000, 0, MID(8), EAST);
    hold(ACTION, 2);
    expect(tomb->lara->state, 2);
    place(MID(8) - 450, 0, MID(8) + 100, EAST);
    hold(ACTION, 1);
    expect(tomb->lara->state, 39);
    expect(tomb_distance(tomb->lara->position, tomb_point(MID(8) + stand.z.value, 0, MID(8))).value, 0);
    if (extra) {
        expect(animation_of_extra(), 0);
        hold(0, 5);
        // Her right is toward -z.
        assert_near(tomb_distance(tomb->camera->eye, tomb_point(MID(8) + stand.z.value, -900, MID(8) - 605)).value, 0,
                    1);
        expect_a_save_to_change_nothing(SCENE_FRAMES);
    }
}

TEST(she_takes_the_scion_from_its_pedestal_on_frame_44)
{
    for (int extra = 0; extra < 2; extra++) {
        reach_for(TOMB_TYPE_PEDESTAL_SCION, extra, tomb_point(0, 640, -310));
        hold_until(0, item(1)->gone);
        expect(tomb_lara_frame(tomb), 44);
        rest();
        hold(0, 2);
        expect(tomb_carries(tomb, 143) * 100 + tomb->state->pickups * 10 + tomb->state->secrets, 111);
        expect(tomb->camera->mode, TOMB_CHASE_CAMERA);
    }
}

TEST(she_reaches_once_for_the_scion_on_its_holder)
{
    reach_for(TOMB_TYPE_HELD_SCION, true, tomb_point(0, 280, -407));
    rest();
    hold(ACTION, 5);
    expect(tomb->lara->state, 2);
    assert_true(tomb_item_shown(item(1)));

    TombBuilder *builder = arena();
    set(builder, TOMB_TYPE_SCION_HOLDER, 8, 8, 0, NORTH, AT_ONCE);
    open_arena(builder);
    place(MID(8), 0, MID(8) - 250, NORTH);
    hold(0, 4);
    expect(tomb_frame_number(tomb, item(1)), 5);
    expect(tomb->lara->position.z.value, MID(8) - 200 - 100);
}

TEST(she_reaches_the_scion_over_a_holder_that_fills_its_sector)
{
    TombBuilder *builder = arena();
    tomb_build_entity(builder, TOMB_TYPE_HELD_SCION, 0, (TombVec32){MID(8), -280, MID(8)}, NORTH, 0);
    open_arena(builder);
    // Off a corner of the sector, turned toward its middle.
    place(MID(8) - 612, 0, MID(8) - 612, EAST / 2);
    hold(ACTION, 1);
    expect(tomb->lara->state, 39);
}

TEST(the_scion_takes_five_shots_and_explodes_for_90_ticks)
{
    TombBuilder *builder = arena();
    const int scion = set(builder, TOMB_TYPE_TARGET_SCION, 8, 8, 0, NORTH, AT_ONCE);
    trigger(builder, .x = 8, .z = 8, .when = TOMB_WHEN_HEAVY, .actions = {DO(SECRET, 0)});
    open_arena(builder);
    for (int left = 5; left > 0; left--) {
        expect(item(scion)->health.value * 10 + tomb->state->secrets, left * 10);
        tomb_kind_of(145)->shot(tomb, tomb_edit_item(tomb, scion), (TombHealth){1}, item(scion)->position);
        hold(0, 1);
    }
    expect(tomb->state->secrets * 10 + stage.sprayed[TOMB_EXPLOSION], 11);
    assert_false(tomb_item_shown(item(scion)));
    hold(0, 45);
    expect_a_save_to_change_nothing(50);
    hold(0, 44);
    assert_true(item(scion)->stepped && stage.sprayed[TOMB_EXPLOSION] > 5);
    const int blasts = stage.sprayed[TOMB_EXPLOSION];
    hold(0, 30);
    assert_true(item(scion)->gone);
    expect(stage.sprayed[TOMB_EXPLOSION], blasts);
}

TEST(a_crystal_turns_and_is_used_once)
{
    TombBuilder *builder = arena();
    const int crystal = put(builder, TOMB_TYPE_CRYSTAL, 1, 3, NORTH);
    open_arena(builder);
    hold(ACTION, 9);
    expect(tomb_frame_number(tomb, item(crystal)), 10);
    hold(FORWARD, 60);
    rest();
    assert_true(tomb->lara->position.z.value < MID(3) && !stage.sprayed[TOMB_CRYSTAL_BURST]);
    hold(ACTION, 1);
    assert_true(item(crystal)->gone);
    hold(ACTION, 5);
    expect(stage.sprayed[TOMB_CRYSTAL_BURST], 1);
}

int test_relics(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pickup_goes_into_the_inventory),
        cmocka_unit_test(a_hole_asks_for_an_item_and_she_refuses_a_wrong_one),
        cmocka_unit_test(midas_turns_a_lead_bar_into_a_puzzle_piece_within_700),
        cmocka_unit_test(midas_turns_her_to_gold_within_512),
        cmocka_unit_test(she_takes_the_scion_from_its_pedestal_on_frame_44),
        cmocka_unit_test(she_reaches_once_for_the_scion_on_its_holder),
        cmocka_unit_test(she_reaches_the_scion_over_a_holder_that_fills_its_sector),
        cmocka_unit_test(the_scion_takes_five_shots_and_explodes_for_90_ticks),
        cmocka_unit_test(a_crystal_turns_and_is_used_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
