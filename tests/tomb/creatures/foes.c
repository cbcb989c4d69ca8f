// The mutants, the people, and what they throw, drop and hatch from. Every figure here is the fact sheet's.
#include "arena.h"

#include "tomb/camera/camera.h"
#include "tomb/creatures/missiles.h"

enum {
    PART = 168,
    SHARD = 172,
    FIREBALL = 173,
};

static void clear_the_air(void)
{
    for (int i = (int)tomb->data->placements.count; i < tomb_item_count(tomb); i++) {
        tomb_remove_item(tomb, item(i));
    }
}

// It has just burst, far from her.
static void expect_parts(int count, int damage)
{
    TombItem *part = NULL;
    assert_false(tomb_item_shown(item(BEAST)));
    expect(count_items(PART, &part), count);
    assert_true(part->lone_mesh.on);
    tomb_play_place(&arena.play, 0, tomb_point(MID(2), 0, MID(2)), (TombAngle){0});
    part->position = tomb_point(MID(2), -400, MID(2));
    tick(1);
    expect(tomb->lara->health.value, 1000 - damage);
    tick(90);
    expect(count_items(PART, NULL), 0);
}

static void kill_and_burst(int health, int count, int damage)
{
    stage((Moment){1, 9000, .angle = 180});
    clear_the_air();
    expect(item(BEAST)->health.value, health);
    shoot(BEAST, health);
    tick_until(item(BEAST)->gone, DEATH_FRAMES);
    expect(tomb->state->kills, 1);
    expect_parts(count, damage);
}

TEST(the_mutants)
{
    for (int type = 20; type <= 22; type++) {
        begin_duel(type);
        expect(item(BEAST)->hidden_meshes, type == 20 ? 0 : 0x1f8000);
        expect_edge(300, 8, 4, .state = 1);
        expect_edge(600, 4, 3, .state = 1);
        expect_edge(2560, 7, 3, .state = 3);
        expect(goal_when(12), 1);
        expect_attack(4, 0x678, 150, 1);
        expect_attack(7, 0x678, 100, 3);
        expect_attack(8, 0x678, 200, 1);
        expect_turn(2, 2);
        expect_turn(3, 6);
        expect_edge(3840, 3, type == 22 ? 3 : 9, .state = 1, .angle = 44);
        expect(goal_when(1, 5000, .angle = -44), type == 22 ? 3 : 10);
        expect(goal_when(1, 5000, .angle = 46), 3);
        expect(goal_when(1, 2000, .angle = 10, .mood = BORED), type == 22 ? 6 : 9);
        expect(goal_when(1, 2000, .angle = 60, .mood = ESCAPING), type == 20 ? 13 : 3);
        for (int aim = 9; aim <= 10 && type != 22; aim++) {
            clear_the_air();
            expect(try_moment((Moment){aim, 6000, .angle = aim == 9 ? 5 : -5}).goal, 11);
            tick(5);
            expect(count_items(SHARD, NULL), aim == 9);
            expect(count_items(FIREBALL, NULL), aim == 10);
        }
        kill_and_burst(50, type == 20 ? RIG_MESHES : RIG_MESHES - 6, 100);
    }
    expect_fight(22, 100, 150, 200);
}

TEST(the_wingless_mutants_use_the_winged_ones_model_even_if_they_have_their_own)
{
    for (int type = 21; type <= 22; type++) {
        TombBuilder *builder = with_rigs();
        tomb_build_model(builder, type, &(TombJointDesc){0}, 1);
        tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 3, .depth = 5});
        put(builder, 0, 0, 2, 4, 0);
        put(builder, type, 0, 2, 2, AWAKE);
        begin(builder);
        expect(item(BEAST)->health.value, 50);
        tick_until(tomb->lara->health.value < 1000, 300);
    }
}

TEST(flying_parts_leave_items_for_missiles)
{
    begin_duel(20);
    for (int i = 0; i < 4; i++) {
        tomb_burst(tomb, item(BEAST), (TombHealth){0});
    }
    expect(count_items(PART, NULL), 64 - 16);
    tomb_launch(tomb, FIREBALL, 3, 0, tomb_point(MID(2), -700, MID(2)));
    expect(count_items(FIREBALL, NULL), 3);
}

TEST(a_winged_mutant_flies_to_a_ledge_and_lands_there)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .ceiling = 20, .map = "....8888\n....8888\n....8888\n"});
    put(builder, 0, 0, 7, 2, 0);
    put(builder, 20, 0, 1, 2, AWAKE);
    begin(builder);
    tick_until(item(BEAST)->state == 13, 5);
    tick(5);
    const int y = item(BEAST)->position.y.value;
    tick(1);
    tick_until(item(BEAST)->position.y.value < y, 200);
    tick_until(item(BEAST)->state != 13, 900);
    tick(1);
    expect(item(BEAST)->position.y.value, -2048);
    tick_until(tomb->lara->health.value < 1000, 600);
}

TEST(shards_and_fireballs)
{
    begin_duel(24);
    for (int type = SHARD; type <= FIREBALL; type++) {
        const int speed = type == SHARD ? 250 : 220;
        const TombLength3 her = tomb->lara->position, from = tomb_point_sub(her, tomb_point(3000, 400, 0));
        tomb->lara->health.value = 1000;
        tomb_launch(tomb, type, 1, 0, from);
        tick(1);
        TombItem *missile = NULL;
        expect(count_items(type, &missile), 1);
        assert_near(tomb_distance(missile->position, from).value, speed, 2);
        tick((3000 - 200) / speed - 1);
        expect(tomb->lara->health.value, 1000);
        tick(1);
        expect(tomb->lara->health.value, type == SHARD ? 970 : 900);
        expect(count_items(type, NULL), 0);
    }
    // One that lands beside her.
    static const int gaps[] = {190, 210, 512, 1000, 1030};
    for (size_t i = 0; i < 2 * TERN_COUNT(gaps); i++) {
        const int gap = gaps[i / 2], type = SHARD + (int)i % 2;
        tomb->lara->health.value = 1000;
        const TombLength3 at = tomb_point_add(tomb->lara->position, tomb_point(gap, -100, 0));
        tomb_spawn_item(tomb, type, 0, at, (TombAngle){0})->rotation.x.value = -16384;
        tick(1);
        const double blast = gap < 200 ? 100 : TERN_MAX(100 * (1 - gap * gap / (1024.0 * 1024)), 0);
        assert_near(1000 - tomb->lara->health.value, type == SHARD ? 30 * (gap < 200) : blast, 1);
        expect(count_items(type, NULL), 0);
    }
}

TEST(the_centaur)
{
    begin_duel(23);
    expect_edge(1536, 6, 4, .state = 1);
    expect_edge(7168, 4, 3, .state = 1);
    expect(try_moment((Moment){3, 1500}).queued, 6);
    expect(try_moment((Moment){3, 3000}).queued, 4);
    expect(goal_when(4, 3000), 2);
    expect(goal_when(4, 3000, .angle = 100), 1);
    expect_attack(6, 0x30199, 200, 1);
    expect_turn(3, 4);
    kill_and_burst(120, RIG_MESHES, 100);
    expect(tomb_animation_number(tomb, item(BEAST)), 8);
    expect_fight(23, 100);
}

TEST(the_mummy)
{
    begin_duel(24);
    const TombLength3 at = item(BEAST)->position;
    tick(100);
    expect(item(BEAST)->state, 1);
    expect(tomb_distance(item(BEAST)->position, at).value, 0);
    tomb_play_place(&arena.play, 0, tomb_point_add(at, tomb_point(0, 0, 250)), (TombAngle){0});
    tick_until(item(BEAST)->status == TOMB_FINISHED, DEATH_FRAMES + 2);
    expect(item(BEAST)->state, 2);
    expect(tomb->lara->health.value, 1000);
    expect(tomb->state->kills, 0);
    begin_duel(24);
    expect_death(18, 2);
}

static void expect_marksmanship(int state, int shots, int damage, bool steady)
{
    for (int distance = 3000; distance <= 6000; distance += 3000) {
        const double square = (double)distance * distance / (1 + steady), tries = 300 * shots;
        const double p = ((7168.0 * 7168 - square) / 1568 - 8192) / 32768;
        int total = 0;
        for (int i = 0; i < 300; i++) {
            const int hurt = try_moment((Moment){state, distance}).damage;
            expect(hurt % damage, 0);
            expect_range(hurt, 0, shots * damage);
            total += hurt;
        }
        assert_near((double)total / damage, tries * p, 4 * sqrt(tries * p * (1 - p)));
    }
    const int flashes = arena.sprays[TOMB_MUZZLE_FLASH];
    stage((Moment){state, 3000});
    tick(ATTACK_FRAMES - 2);
    expect(arena.sprays[TOMB_MUZZLE_FLASH], flashes + 1);
}

static void expect_drop(int type)
{
    TombItem *drop = NULL;
    expect(count_items(type, &drop), 1);
    assert_true(tomb_item_shown(drop));
    expect(tomb_distance(drop->position, item(BEAST)->position).value, 0);
}

TEST(the_gunmen)
{
    static const struct {
        int type, health, shoot, shots, damage, death, drop;
    } men[] = {{27, 50, 7, 1, 50, 15, 0},
               {28, 70, 7, 2, 25, 12, 86},
               {31, 150, 6, 2, 70, 7, 86},
               {32, 200, 6, 1, 150, 14, 85}};
    for (size_t i = 0; i < TERN_COUNT(men); i++) {
        begin_duel(men[i].type);
        item(BEAST)->spent = true;
        expect_edge(7168, 1, 3, .state = 3);
        expect(try_moment((Moment){2, 3000}).queued, 4);
        expect(goal_when(1, 3000, .queued = 4), 4);
        expect(goal_when(4, 3000), men[i].shoot);
        expect(goal_when(4, 3000, .angle = 100), 1);
        // From over the ceiling she is out of his sight.
        expect_edge(3072, 2, 3, .state = 1, .above = 4000);
        expect(goal_when(1, 2000, .angle = 100), 3);
        expect_marksmanship(men[i].shoot, men[i].shots, men[i].damage, men[i].type == 32);
        expect_turn(2, 3);
        expect_turn(3, 6);
        if (men[i].type <= 28) {
            expect_neck(4, 1 << 7);
            expect(goal_when(6, 9000, .mood = BORED), 6);
            expect(goal_when(6, 9000), 1);
        }
        expect(expect_death(men[i].health, 5), men[i].death);
        expect(count_items(85, NULL) + count_items(86, NULL), men[i].drop != 0);
        if (men[i].drop) {
            expect_drop(men[i].drop);
        }
        if (men[i].type == 28) {
            expect_drop(144);
            expect_drop(129);
        }
    }
    expect_fight(27, 50);
    expect_chance((Moment){2, 9000, .mood = BORED}, 6, 96);
}

TEST(a_drop_waits_for_a_spare_item)
{
    begin_duel(31);
    while (tomb_spawn_item(tomb, 93, 0, tomb_point(MID(1), 0, MID(1)), (TombAngle){0})) {
    }
    shoot(BEAST, 150);
    tick(100);
    expect(count_items(86, NULL), 0);
    clear_the_air();
    tick(5);
    expect_drop(86);
    assert_false(item(BEAST)->stepped);
}

TEST(pierre_flees_at_40_and_vanishes_out_of_sight_and_is_never_two)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1,
                                             .z = 1,
                                             .map = "#######.....\n"
                                                    "#######.####\n"
                                                    "........####\n"});
    put(builder, 0, 0, 1, 1, 0);
    put(builder, 28, 0, 4, 1, AWAKE);
    const int second = put(builder, 28, 0, 12, 3, 0), last = put(builder, 28, 0, 12, 3, 0);
    begin(builder);
    tomb_start_item(item(second));
    tick(2);
    assert_true(item(second)->gone && !item(BEAST)->gone);
    shoot(BEAST, 70);
    tick(2);
    expect(item(BEAST)->health.value, 40);
    expect(mind(BEAST)->mood, TOMB_ESCAPE);
    int unseen = 0;
    for (int i = 0; !item(BEAST)->gone; i++) {
        expect_range(i, 0, 900);
        const TombLength3 head = tomb_point_sub(item(BEAST)->position, tomb_point(0, 768, 0));
        unseen = tomb_line_of_sight(tomb, tomb->camera->room, tomb->camera->eye, head).clear ? 0 : unseen + 1;
        tick(1);
    }
    expect(unseen, 10);
    expect(tomb->state->kills + count_items(86, NULL), 0);

    *item(second) = *item(last);
    item(second)->index = second;
    tomb_start_item(item(second));
    tick(2);
    tomb_start_item(item(last));
    item(last)->spent = true;
    tick(2);
    assert_true(item(second)->gone && !item(last)->gone);
}

TEST(the_skater)
{
    begin_duel(30);
    expect(goal_when(0, 3000), 1);
    expect(goal_when(0, 3000, .angle = 100), 2);
    expect(goal_when(2, 3000), 0);
    expect_edge(7168, 4, 2, .state = 2);
    expect_chance((Moment){2, 9000}, 3, 512);
    expect_marksmanship(1, 2, 50, false);
    expect_marksmanship(4, 2, 40, false);
    expect_turn(2, 4);
    expect(expect_death(125, 5), 13);
    expect_drop(87);
    expect_drop(29);
}

// Keeps her alive and ahead of it, and counts the missiles of a type that it throws.
static int count_throws(int type, int ticks)
{
    int count = 0;
    for (int i = 0; i < ticks; i++) {
        const TombLength3 middle = tomb_point(MID(12), item(BEAST)->position.y.value, MID(12));
        item(BEAST)->position = middle;
        item(BEAST)->rotation.y.value = 0;
        mind(BEAST)->phase = mind(BEAST)->phase == 1 ? 0 : mind(BEAST)->phase;
        clear_the_air();
        tick(1);
        count += count_items(type, NULL);
    }
    return count;
}

TEST(natla)
{
    begin_duel(33);
    expect(item(BEAST)->health.value, 400);
    expect(goal_when(1, 3000), 4);
    expect(goal_when(1, 3000, .angle = 100), 2);
    expect(goal_when(4, 3000), 6);
    stage((Moment){6, 5000});
    expect(count_throws(FIREBALL, ATTACK_FRAMES - 1), 3);
    expect_turn(2, 5);
    stage((Moment){2, 5000});
    item(BEAST)->position.y.value = -2000;
    expect(count_throws(FIREBALL, 60), 2);

    item(BEAST)->position.y.value = -2000;
    shoot(BEAST, 199);
    tick(1);
    expect(item(BEAST)->state, 2);
    shoot(BEAST, 1);
    tick(1);
    expect(item(BEAST)->state, 7);
    tick_until(item(BEAST)->state == 5, 40);
    expect(item(BEAST)->position.y.value, 0);
    tick(478);
    assert_true(item(BEAST)->state == 5 && item(BEAST)->health.value <= 0);
    tick(1);
    expect(item(BEAST)->state, 8);
    expect(tomb->state->kills, 0);

    stage((Moment){8, 5000});
    expect(count_throws(SHARD, 100), 5);
    expect(goal_when(8, 9000), 3);
    expect_turn(3, 6);
    expect_death(200, 9);
}

TEST(the_giant_mutant)
{
    begin_duel(34);
    item(BEAST)->position.y.value = -2000;
    tick(1);
    expect(item(BEAST)->state, 9);
    tick_until(item(BEAST)->state == 1, 30);
    expect(item(BEAST)->position.y.value, 0);
    expect(goal_when(1, 4000, .her_death = true), 1);
    expect(goal_when(1, 4000, .angle = 46), 3);
    expect(goal_when(1, 4000, .angle = -46), 2);
    expect(goal_when(1, 2604, .angle = 44), 7);
    expect_chance((Moment){1, 2596}, 4, 16384);
    expect_chance((Moment){1, 2596, .her_health = 501}, 5, 16384);
    expect_edge(2250, 6, 7, .state = 1, .her_health = 500);
    expect(try_moment((Moment){7, 4000, .touching = 1}).damage, 5);
    for (int mesh = 0; mesh < RIG_MESHES; mesh++) {
        expect(try_moment((Moment){4, 2000, .touching = 1u << mesh}).damage, 5 + 500 * (0x3ff8000 >> mesh & 1));
        expect(try_moment((Moment){5, 2000, .touching = 1u << mesh}).damage, 5 + 500 * (0x3fffff0 >> mesh & 1));
    }
    const Outcome grab = try_moment((Moment){6, 2000, .touching = 0x8000});
    assert_true(grab.goal == 11 && grab.damage == 1000);
    expect(tomb->lara->animation, tomb_model_of(tomb->data, 5)->animation);
    kill_and_burst(500, RIG_MESHES, 250);
    expect(tomb_animation_number(tomb, item(BEAST)), 13);
}

static void lay_heavy_secret(TombBuilder *builder, int room, int x, int z)
{
    tomb_build_trigger(
        builder, room,
        &(TombTriggerDesc){.x = x, .z = z, .when = TOMB_WHEN_HEAVY, .actions = {{.what = TOMB_DO_SECRET}}});
}

TEST(only_the_dying_giant_fires_a_heavy_trigger)
{
    for (int type = 32; type <= 34; type += 2) {
        TombBuilder *builder = with_rigs();
        tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 12, .depth = 1});
        put(builder, 0, 0, 12, 1, 0);
        put(builder, type, 0, 1, 1, AWAKE);
        lay_heavy_secret(builder, 0, 1, 1);
        begin(builder);
        shoot(BEAST, 500);
        tick(DEATH_FRAMES - 1);
        expect(tomb->state->secrets, 0);
        tick(2);
        expect(tomb->state->secrets, type == 34);
    }
}

TEST(eggs_and_the_statue_hatch)
{
    static const struct {
        int type, bits, range, creature;
        bool once;
    } cases[] = {{163, 0, 4096, 20, false}, {163, 1, 4096, 21, false}, {163, 2, 4096, 23, false},
                 {163, 8, 4096, 22, false}, {163, 16, 0, 20, true},    {181, 4, 0, 34, false},
                 {161, 0, 3584, 23, false}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TombBuilder *builder = with_rigs();
        tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 12, .depth = 3});
        put(builder, 0, 0, 12, 2, 0);
        put(builder, cases[i].type, 0, 2, 2, cases[i].bits << 9);
        tomb_build_trigger(
            builder, 0,
            &(TombTriggerDesc){
                .x = 12, .z = 2, .once = cases[i].once, .actions = {{.what = TOMB_DO_ENTITY, .parameter = BEAST}}});
        begin(builder);
        for (int gap = 4; cases[i].range && gap >= -4; gap -= 8) {
            tick(3);
            expect(item(BEAST)->type, cases[i].type);
            tomb_play_place(&arena.play, 0, tomb_point(MID(2) + cases[i].range + gap, 0, MID(2)), (TombAngle){0});
        }
        tick(2);
        expect(item(BEAST)->type, cases[i].creature);
        expect(item(BEAST)->health.value, cases[i].creature == 23 ? 120 : cases[i].creature == 34 ? 500 : 50);
        expect(count_items(PART, NULL), RIG_MESHES);
        mind(BEAST);
    }
}

TEST(her_double_mirrors_her_and_can_be_led_over_a_pit)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .map = "44441\n44444\n44444\n44444\n4444.\n"});
    put(builder, 0, 0, 1, 2, 0);
    put(builder, 6, 0, 5, 4, AWAKE);
    lay_heavy_secret(builder, 0, 5, 1);
    begin(builder);
    tomb_play_place(&arena.play, 0, tomb_point(MID(1), -1024, MID(1)), (TombAngle){0});
    tick(1);
    shoot(BEAST, 3);
    expect(tomb->lara->health.value, 970);
    for (int i = 0; item(BEAST)->health.value > 0; i++) {
        expect_range(i, 0, 120);
        const TombItem her = *tomb->lara;
        tomb_play_ticks(&arena.play, TOMB_KEY_FORWARD, 1);
        expect(item(BEAST)->position.x.value + her.position.x.value, 2 * MID(3));
        expect(item(BEAST)->position.z.value + her.position.z.value, 2 * MID(3));
        expect(item(BEAST)->rotation.y.value, -32768);
        assert_true(item(BEAST)->frame == her.frame || item(BEAST)->airborne);
    }
    expect(item(BEAST)->position.z.value >> 10, 1);
    tick_until(item(BEAST)->status == TOMB_FINISHED, 300);
    expect(item(BEAST)->position.y.value, 0);
    expect(item(BEAST)->state, TOMB_STATE_DEAD);
    expect(tomb->state->secrets, 1);
}

int test_foes(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mutants),
        cmocka_unit_test(the_wingless_mutants_use_the_winged_ones_model_even_if_they_have_their_own),
        cmocka_unit_test(flying_parts_leave_items_for_missiles),
        cmocka_unit_test(a_winged_mutant_flies_to_a_ledge_and_lands_there),
        cmocka_unit_test(shards_and_fireballs),
        cmocka_unit_test(the_centaur),
        cmocka_unit_test(the_mummy),
        cmocka_unit_test(the_gunmen),
        cmocka_unit_test(a_drop_waits_for_a_spare_item),
        cmocka_unit_test(pierre_flees_at_40_and_vanishes_out_of_sight_and_is_never_two),
        cmocka_unit_test(the_skater),
        cmocka_unit_test(natla),
        cmocka_unit_test(the_giant_mutant),
        cmocka_unit_test(only_the_dying_giant_fires_a_heavy_trigger),
        cmocka_unit_test(eggs_and_the_statue_hatch),
        cmocka_unit_test(her_double_mirrors_her_and_can_be_led_over_a_pit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
