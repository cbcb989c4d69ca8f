// The animals. Every figure here is the fact sheet's.
#include "arena.h"

#include "tomb/world/triggers.h"

TEST(the_wolf)
{
    begin_duel(7);
    expect(tomb_frame_number(tomb, item(BEAST)), 96);
    expect(item(BEAST)->state, 8);
    tick(1);
    expect(item(BEAST)->state, 1);
    tick(1);
    expect(item(BEAST)->state, 9);
    expect(goal_when(1), 2);
    expect(goal_when(2), 5);
    expect(goal_when(2, .mood = BORED), 2);
    expect_edge(345, 12, 3, .state = 9);
    expect(goal_when(9, .above = 255), 12);
    expect(goal_when(9, .above = 256), 3);
    expect(goal_when(9, .mood = ESCAPING), 3);
    expect(goal_when(9, 900, .mood = STALKING), 5);
    expect(goal_when(9, 900, .mood = BORED), 1);
    expect_edge(3072, 5, 3, .state = 5, .mood = STALKING);
    expect_edge(345, 12, 3, .state = 5);
    expect_edge(1536, 5, 3, .state = 5, .her_back = true);
    expect(goal_when(5, 900, .mood = BORED), 9);
    expect_chance((Moment){5, 900, .mood = STALKING}, 7, 384);
    expect_edge(1536, 6, 3, .state = 3);
    expect_edge(1086, 6, 9, .state = 3, .her_back = true);
    expect(try_moment((Moment){3, 1200, .her_back = true}).queued, 5);
    expect_edge(3072, 9, 3, .state = 3, .mood = STALKING);
    expect(goal_when(3, 900, .angle = 88), 6);
    expect(goal_when(3, 900, .angle = 92), 3);
    expect(goal_when(3, 4000, .mood = BORED), 9);
    expect_attack(6, 0x774f, 50, 3);
    expect_attack(12, 0x774f, 100, 9);
    expect_turn(2, 2);
    expect_turn(3, 5);
    expect_turn(9, 0);
    expect_neck(3, 1 << 3);
    expect_range(expect_death(6, 11), 20, 22);
    expect_fight(7, 50, 100);
}

TEST(the_bear)
{
    begin_duel(8);
    expect(goal_when(1), 3);
    expect(goal_when(1, .mood = BORED), 0);
    expect_edge(768, 8, 0, .state = 1, .her_death = true);
    expect(goal_when(0), 1);
    expect_chance((Moment){0, 4000, .mood = BORED}, 5, 80);
    expect(goal_when(3, .mood = BORED), 1);
    expect_edge(1024, 6, 3, .state = 3);
    expect_chance((Moment){3, 2040}, 4, 768);
    for (int i = 0; i < 300; i++) {
        expect(try_moment((Moment){3, i % 2 ? 2056 : 2040, .roused = i % 2 == 0}).queued, 0);
    }
    expect(try_moment((Moment){3, 3000, .touching = 0x4}).damage, 3);
    // On its hind legs it measures from its feet, 500 behind where its nose would be.
    expect(goal_when(4, 96), 7);
    expect(goal_when(4, 104), 2);
    expect(goal_when(4, .roused = true), 1);
    expect(goal_when(2, .touching = 0x4), 4);
    expect(goal_when(2, .roused = true), 4);
    expect_edge(2048 - 500, 2, 4, .state = 2);
    expect_chance((Moment){2, 1000}, 4, 1536);
    expect_attack(6, 0x2406c, 200, 1);
    expect_attack(7, 0x2406c, 400, 4);
    expect_turn(0, 2);
    expect_turn(3, 5);
    expect_neck(3, 1 << 14);
    stage((Moment){3, 9000});
    expect_death(20, 9);
    expect_fight(8, 3, 200, 400);
}

TEST(a_bear_falls_on_her_only_from_its_hind_legs)
{
    static const int states[2][3] = {{3, 1, 9}, {2, 4, 9}};
    for (int upright = 0; upright < 2; upright++) {
        begin_duel(8);
        stage((Moment){states[upright][0], 3000});
        shoot(BEAST, 20);
        for (int i = 1; i < 10; i++) {
            item(BEAST)->touching = 0x4;
            tick(1);
            expect(item(BEAST)->state, states[upright][TERN_MIN(i, 2)]);
        }
        expect(tomb->lara->health.value, 1000 - 200 * upright);
    }
}

TEST(the_bat)
{
    begin_duel(9);
    expect(goal_when(1, 4000), 2);
    expect(goal_when(2, 4000), 2);
    expect(goal_when(2, .touching = 1 << 7), 3);
    expect(try_moment((Moment){3, .touching = 1}).damage, 2);
    expect(goal_when(3, 4000), 2);
    expect(mind(BEAST)->mood, TOMB_BORED);
    expect_turn(2, 20);
    expect(item(BEAST)->position.y.value, -16);
    expect_fight(9, 2);
    expect_range(item(BEAST)->position.y.value, -800, -500);
    shoot(BEAST, 1);
    tick(2);
    expect(item(BEAST)->state, 4);
    tick_until(item(BEAST)->state == 5, 20);
    expect(item(BEAST)->position.y.value, 0);
    tick_until(item(BEAST)->status == TOMB_FINISHED, DEATH_FRAMES);
    expect(tomb->state->kills, 1);
}

TEST(the_crocodile)
{
    begin_duel(10);
    expect_edge(435, 5, 2, .state = 1);
    expect(goal_when(1, 900, .mood = BORED), 3);
    expect(goal_when(3, 900), 2);
    expect(goal_when(3, .touching = 0x4), 1);
    expect(goal_when(2, 900, .mood = STALKING), 3);
    expect(goal_when(2, .touching = 0x4), 1);
    expect_edge(3072, 2, 4, .state = 2, .angle = 150);
    expect(try_moment((Moment){4, 4000, .angle = 150}).turn, 6 * 182);
    expect(goal_when(4, 4000, .angle = 80), 3);
    expect_attack(5, 0x3fc, 100, 1);
    expect_turn(2, 3);
    expect_neck(2, 1 << 8);
    expect(expect_death(20, 7), 11);
    expect_fight(10, 100);

    begin_duel(11);
    expect(goal_when(1, 2000), 1);
    expect(goal_when(1, .touching = 0x4), 2);
    expect_attack(2, 0x3fc, 100, 1);
    expect(expect_death(20, 3), 4);
    tick(16 * 256 / 16);
    expect(item(BEAST)->position.y.value, -16 * 256);
    expect_fight(11, 100);
}

TEST(the_rat)
{
    begin_duel(16);
    expect_edge(341, 4, 3, .state = 1);
    expect_edge(1536, 2, 3, .state = 3);
    expect(goal_when(3, .touching = 1), 1);
    expect_chance((Moment){3, 4000}, 6, 256);
    expect(goal_when(6), 1);
    expect_attack(2, 0x300018f, 20, 3);
    expect_attack(4, 0x300018f, 20, 1);
    expect_turn(3, 6);
    expect_neck(3, 1 << 2);
    expect(expect_death(5, 5), 8);
    expect_fight(16, 20);

    begin_duel(17);
    expect(goal_when(1, .touching = 1), 2);
    expect_attack(2, 0x300018f, 20, 1);
    expect_turn(1, 3);
    tick(16 * 256 / 32);
    expect(item(BEAST)->position.y.value, -16 * 256);
    expect(expect_death(5, 3), 2);
}

TEST(crocodiles_and_rats_change_with_the_water_alive_or_dead)
{
    for (int land = 10; land <= 16; land += 6) {
        TombBuilder *builder = with_rigs();
        const int basin =
            tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 4, .depth = 4, .ceiling = 6});
        put(builder, 0, tomb_build_room(builder, &(TombRoomDesc){.x = 8, .z = 1, .width = 2, .depth = 2}), 8, 1, 0);
        put(builder, land, basin, 2, 2, AWAKE);
        tomb_build_alternate(builder, basin, true);
        begin(builder);
        for (int flips = 1; flips <= 4; flips++) {
            tomb_flip(tomb);
            tick(120);
            expect(item(BEAST)->type, land + flips % 2);
            if (flips == 2) {
                shoot(BEAST, 20);
            } else if (flips > 2) {
                expect(item(BEAST)->state, flips == 3 ? 3 : land == 10 ? 7 : 5);
                expect(item(BEAST)->position.y.value, flips == 3 ? -6 * 256 : 0);
            }
        }
        expect(tomb->state->kills, 1);
    }
}

TEST(the_cats)
{
    static const int healths[] = {30, 25, 45};
    for (int type = 12; type <= 14; type++) {
        begin_duel(type);
        expect(goal_when(1, .mood = BORED), 2);
        expect_edge(1024, 4, 3, .state = 1);
        expect(goal_when(1, .touching = 0x2), 7);
        expect(goal_when(2), 1);
        expect_edge(1024, 1, 3, .state = 3);
        expect_attack(4, 0x380066, 150, 1);
        expect_attack(7, 0x380066, 250, 1);
        expect_turn(2, 2);
        expect_turn(3, 5);
        expect_neck(3, 1 << 20);
        expect_range(expect_death(healths[type - 12], 5), type == 14 ? 4 : 7, type == 14 ? 5 : 8);
        expect_fight(type, 150, 250);
    }
    expect_chance((Moment){2, 4000, .mood = BORED}, 6, 128);
}

TEST(the_gorilla)
{
    begin_duel(15);
    expect_edge(430, 4, 3, .state = 1);
    expect(goal_when(1, 2040), 3);
    expect(goal_when(1, 4000, .roused = true), 3);
    expect(goal_when(3, 4000), 1);
    expect(goal_when(3, 4000, .roused = true), 3);
    uint32_t displays = 0;
    for (int i = 0; i < 100; i++) {
        const Outcome outcome = try_moment((Moment){1, 2056});
        displays |= 1u << outcome.goal;
        expect(outcome.turn, outcome.goal == 8 ? -16384 : outcome.goal == 9 ? 16384 : 0);
        tick_until(item(BEAST)->state == 1, ATTACK_FRAMES);
        expect(item(BEAST)->rotation.y.value, 0);
    }
    expect(displays, 0x1f << 6);
    expect_attack(4, 0xff00, 200, 1);
    expect_turn(3, 5);
    expect_neck(3, 1 << 14);
    expect_range(expect_death(22, 5), 7, 8);
}

TEST(a_gorilla_climbs_two_clicks_to_get_at_her)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .map = "...2222\n"});
    put(builder, 0, 0, 6, 1, 0);
    tomb_build_entity(builder, 15, 0, tomb_floor_point(builder, 0, 1, 1), 16384, AWAKE);
    begin(builder);
    shoot(BEAST, 1);
    mind(BEAST)->health.value--;
    mind(BEAST)->roused = true;
    tick_until(item(BEAST)->state == 11, 600);
    expect(tomb_animation_number(tomb, item(BEAST)), 19);
    expect(item(BEAST)->rotation.y.value, 16384);
    expect(item(BEAST)->position.y.value, 0);
    tick_until(item(BEAST)->state != 11, ATTACK_FRAMES);
    expect(item(BEAST)->position.y.value, -512);
    tick_until(tomb->lara->health.value < 1000, 600);
    expect(tomb->lara->health.value, 800);
}

TEST(the_t_rex)
{
    begin_duel(18);
    expect_edge(1500, 7, 2, .state = 1);
    expect_edge(4096, 2, 3, .state = 1);
    expect_edge(1500, 1, 2, .state = 2);
    expect_edge(5120, 1, 3, .state = 3);
    expect(try_moment((Moment){2, 3000, .touching = 1}).damage, 1);
    expect(try_moment((Moment){3, 6000, .touching = 1}).damage, 10);
    expect(try_moment((Moment){7, 3000, .touching = ~0x3000u}).damage, 1);
    expect_turn(2, 2);
    expect_turn(3, 4);
    expect_neck(3, 1 << 11 | 1 << 12);
    stage((Moment){3, 9000});
    expect_death(100, 5);

    begin_duel(18);
    tick_until(tomb->lara->health.value <= 0, 600);
    expect(tomb->lara->state, 46);
    expect(tomb->lara->animation, tomb_model_of(tomb->data, 5)->animation + 1);
    tick_until(item(BEAST)->state == 8, ATTACK_FRAMES);
}

TEST(the_raptor)
{
    begin_duel(19);
    expect_edge(680, 8, 4, .state = 1);
    expect_edge(1536, 4, 3, .state = 1);
    expect(goal_when(1, 4000, .mood = BORED), 2);
    expect(goal_when(2, 4000), 1);
    expect_chance((Moment){3, 1530}, 7, 24576);
    expect(goal_when(3, 1540), 3);
    expect_attack(4, 0xff7c00, 100, 1);
    expect_attack(7, 0xff7c00, 100, 3);
    expect_attack(8, 0xff7c00, 100, 1);
    expect_turn(2, 1);
    expect_turn(3, 4);
    expect_neck(3, 1 << 22);
    expect_range(expect_death(20, 5), 9, 10);
    expect_fight(19, 100);
}

int test_beasts(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wolf),
        cmocka_unit_test(the_bear),
        cmocka_unit_test(a_bear_falls_on_her_only_from_its_hind_legs),
        cmocka_unit_test(the_bat),
        cmocka_unit_test(the_crocodile),
        cmocka_unit_test(the_rat),
        cmocka_unit_test(crocodiles_and_rats_change_with_the_water_alive_or_dead),
        cmocka_unit_test(the_cats),
        cmocka_unit_test(the_gorilla),
        cmocka_unit_test(a_gorilla_climbs_two_clicks_to_get_at_her),
        cmocka_unit_test(the_t_rex),
        cmocka_unit_test(the_raptor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
