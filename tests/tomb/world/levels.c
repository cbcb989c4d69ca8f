// The community levels, played with keys as their README describes them, and long runs of random keys.
#include "stage.h"

#include <stdlib.h>

TEST(altroom1_swaps_its_rooms_once)
{
    for (int by_switch = 0; by_switch < 2; by_switch++) {
        begin_community("opentomb-altroom1.phd");
        expect(tomb_heights(tomb, 1, tomb_point(MID(14), -2000, MID(23))).floor.value, -1024);
        go_to(MID(by_switch ? 14 : 11), MID(by_switch ? 11 : 12));
        if (by_switch) {
            go_to(MID(14), MID(14));
            use_ahead(NORTH);
        }
        hold(0, 31);
        expect(tomb_room_index(tomb, 1) * 10 + tomb_room_index(tomb, 2), 21);
        expect(tomb_heights(tomb, 1, tomb_point(MID(14), -2000, MID(23))).floor.value, 0);
    }
    use_ahead(NORTH);
    expect(tomb_room_index(tomb, 1) * 10 + tomb_room_index(tomb, 2), 12);
}

TEST(altroom2_leads_into_room_2)
{
    begin_community("opentomb-altroom2.phd");
    go_to(MID(15), MID(18));
    go_to(MID(15), MID(22));
    expect(tomb->lara->room, 2);
    go_to(MID(15), MID(13));
    expect(tomb->lara->room, 0);
    go_to(MID(15), MID(22));
    expect(tomb->lara->room, 2);
    assert_true(tomb->state->flipped);
}

static void expect_doors(int state)
{
    for (int door = 1; door <= 2; door++) {
        expect(item(door)->state, state);
        expect(floor_of(14 + door, 13), state ? 0 : WALL);
    }
}

static void play_heavy1(void)
{
    begin_community("opentomb-heavy1.phd");
    expect_doors(TOMB_THING_OFF);
    face(EAST);
    hold(FORWARD | WALK, 60);
    rest();
    hold_until(ACTION, tomb->lara->state == TOMB_STATE_HOLD_BLOCK);
    hold_until(ACTION | FORWARD, item(3)->status == TOMB_RUNNING);
    hold_until(0, item(3)->status == TOMB_IDLE);
    expect(item(3)->position.x.value, MID(13));
    for (int tick = 0; tick < 90; tick++) {
        const TombCamera *camera = tomb->camera;
        const TombExtent door = tomb_item_bounds(tomb, item(1));
        expect(camera->mode, TOMB_FIXED_CAMERA);
        expect(tomb_distance(camera->eye, tomb_point(15872, -1024, 11776)).value, 0);
        expect(tomb_distance(tomb_to_item(item(1), camera->target), tomb_point_between(door.min, door.max, 1, 2)).value,
               0);
        hold(0, 1);
    }
    expect(tomb->camera->mode, TOMB_CHASE_CAMERA);
    expect_doors(TOMB_THING_ON);
    go_to(MID(12), MID(12));
    go_to(MID(14), MID(12));
    expect_doors(TOMB_THING_ON);
    go_to(14848, 11776);
    hold(0, 120);
    expect_doors(TOMB_THING_OFF);
}

TEST(heavy1_opens_its_doors_with_the_block)
{
    play_heavy1();
}

static void take(int index)
{
    go_to(item(index)->position.x.value, item(index)->position.z.value);
    hold_until(ACTION, item(index)->gone);
    rest();
}

static void climb(int yaw, int y)
{
    face(yaw);
    hold_until(FORWARD | ACTION, tomb->her->hands == TOMB_HANDS_BUSY && tomb->lara->state != TOMB_STATE_HANG);
    rest();
    expect(tomb->lara->position.y.value, y);
}

static void surface_and_climb(int x, int z, int yaw)
{
    swim_to(x, 1300, z);
    hold_until(BACK, tomb->lara->rotation.x.value > 15000);
    hold_until(JUMP, tomb->her->medium == TOMB_AT_SURFACE);
    rest();
    climb(yaw, 0);
}

// She turns toward it, and fires while her guns have it.
static uint32_t aim_at(const TombItem *beast)
{
    const TombLength3 way = tomb_point_sub(beast->position, tomb->lara->position);
    const int turn = tomb_angle_between(tomb->lara->rotation.y, tomb_bearing(way.x, way.z)).value;
    return (turn > 3000 ? RIGHT : turn < -3000 ? LEFT : 0) | (tomb->her->arms.target == beast->index ? ACTION : 0);
}

static void shoot_dead(int index)
{
    const int kills = tomb->state->kills;
    expect(item(index)->status, TOMB_RUNNING);
    hold(TOMB_KEY_DRAW, 1);
    hold_until(aim_at(item(index)), item(index)->health.value <= 0);
    hold(0, 30);
    hold(TOMB_KEY_DRAW, 1);
    rest();
    expect(tomb->state->kills, kills + 1);
}

static void fetch_the_key(void)
{
    assert_false(tomb_item_shown(item(1)));
    go_to(MID(6), MID(19));
    assert_true(tomb_item_shown(item(1)));
    shoot_dead(1);
    go_to(MID(6), MID(19));
    go_to(MID(6), MID(17));
    climb(WEST, -1024);
    expect(tomb->state->secrets, 1);
    expect(tomb->camera->mode, TOMB_FIXED_CAMERA);
    take(2);
    run_to(MID(5), MID(15) - 400);
    rest();
    go_to(MID(5), MID(13));
    expect(floor_of(4, 14), WALL);
    use_ahead(WEST);
    hold_until(0, floor_of(4, 14) == 0);
    go_to(MID(5), MID(14));
    take(10);
    expect(tomb->lara->room, 4);
    go_to(MID(5), MID(14));
    go_to(MID(7), MID(15));
}

static void fetch_the_puzzle_piece(void)
{
    face(NORTH);
    hold_until(FORWARD, tomb->her->medium == TOMB_UNDER_WATER);
    expect(stage.splashes, 1);
    swim_to(MID(8), 1700, MID(18));
    surface_and_climb(MID(11) - 300, MID(18), EAST);
    expect(tomb->lara->room, 7);
    expect(stage.played[10], 1);
    hold_until(0, item(13)->state == TOMB_THING_OFF);
    shoot_dead(12);
    go_to(MID(13), MID(20));
    go_to(MID(13), MID(22));
    go_to(MID(11), MID(22));
    take(11);
    go_to(MID(11), MID(22));
    go_to(MID(13), MID(22));
    go_to(MID(15), MID(20));
    hold_until(0, item(13)->state == TOMB_THING_ON);
    go_to(MID(13), MID(19));
    go_to(MID(13), MID(18));
    // The sectors around the trapdoor shut it, so she has to be quick.
    face(WEST);
    hold_until(FORWARD, tomb->her->medium == TOMB_UNDER_WATER);
    swim_to(MID(11), 1700, MID(18));
    swim_to(MID(8), 1700, MID(18));
    surface_and_climb(MID(7) + 300, MID(18), SOUTH);
}

// She sets off as they begin to part.
static void pass_the_slamming_doors(void)
{
    go_to(MID(7), MID(8) - 400);
    face(SOUTH);
    expect(item(9)->status, TOMB_RUNNING);
    const int health = tomb->lara->health.value;
    hold_until(0, tomb_animation_number(tomb, item(9)) == 2 && tomb_frame_number(tomb, item(9)) == 0);
    hold_until(FORWARD, tomb->lara->position.z.value < MID(6));
    rest();
    expect(tomb->lara->health.value, health);
}

static void play_test1(void)
{
    begin_community("trrando-test1.phd");
    expect(tomb->lara->room * 100000 + tomb->lara->rotation.y.value, SOUTH);
    fetch_the_key();
    fetch_the_puzzle_piece();
    go_to(MID(5) + 200, MID(15));
    go_to(MID(5), MID(10));
    for (int x = 6; x <= 8; x += 2) {
        expect(item(6)->state, TOMB_THING_OFF);
        go_to(MID(x), MID(10) + 200);
        face(SOUTH);
        hold_until(tomb->lara->position.x.value > MID(x) ? TOMB_KEY_STEP_RIGHT : TOMB_KEY_STEP_LEFT,
                   abs(tomb->lara->position.x.value - MID(x)) < 150);
        rest();
        offer_ahead(SOUTH, x == 6 ? TOMB_TYPE_KEY : TOMB_TYPE_PUZZLE_PIECE);
        expect(item(6)->bits, x == 6 ? 24 : 31);
    }
    hold_until(0, floor_of(7, 9) == 0);
    go_to(MID(7), MID(10));
    go_to(MID(7) + 200, MID(9));
    pass_the_slamming_doors();
    climb(SOUTH, -1024);
    hold_until(FORWARD, tomb->state->finished);
    expect(tomb->lara->room, 3);
    expect(tomb->lara->position.z.value >> 10, 3584 >> 10);
}

TEST(test1_is_played_to_its_end)
{
    play_test1();
    begin_community("trrando-test1.phd");
    go_to(MID(6), MID(15));
    face(SOUTH);
    hold_until(FORWARD, tomb->lara->health.value <= 0);
    expect(tomb->lara->room * 10000 + tomb->lara->position.y.value, 13072);
}

TEST(saves_change_nothing_in_the_community_levels)
{
    play_heavy1();
    expect_saves_change_nothing(&(TombGameDesc){.path = tomb_community_level("opentomb-heavy1.phd")}, true);
    play_test1();
    for (int yaml = 0; yaml < 2; yaml++) {
        expect_saves_change_nothing(&(TombGameDesc){.path = tomb_community_level("trrando-test1.phd")}, yaml);
    }
}

// She begins afresh now and then on a random floor, with doors, flips and shakes going off around her.
static void wander(const char *path, int ticks)
{
    begin(&(TombGameDesc){.path = path});
    static const uint32_t choices[] = {FORWARD,
                                       FORWARD,
                                       FORWARD | LEFT,
                                       FORWARD | RIGHT,
                                       FORWARD | JUMP,
                                       FORWARD | JUMP | ACTION,
                                       FORWARD | ACTION,
                                       BACK,
                                       BACK | JUMP,
                                       LEFT,
                                       RIGHT | JUMP,
                                       JUMP,
                                       ACTION,
                                       TOMB_KEY_ROLL,
                                       LOOK | LEFT | BACK,
                                       LOOK | RIGHT | FORWARD};
    TernRandom random = {.key = 7};
    int near = 0, leaps = 0;
    for (uint32_t keys = 0; stage.ticks < ticks;) {
        if (stage.ticks % 500 == 0 || tomb->lara->health.value <= 0 || tomb->state->finished) {
            const int32_t slot = (int32_t)tern_random_below(&random, tomb->data->rooms.count);
            const TombRoom *room = tomb_room(tomb, slot);
            const int sector = (int)tern_random_below(&random, room->sectors.count);
            TombLength3 at =
                tomb_point(room->x + MID(sector / room->columns_z), room->top, room->z + MID(sector % room->columns_z));
            const TombHeights heights = tomb_heights(tomb, slot, at);
            if (heights.floor.value - heights.ceiling.value < 1024 || tomb_cell(tomb, slot, at).doorway != TOMB_NONE) {
                continue;
            }
            at.y.value = heights.floor.value - 300;
            tomb_play_place(&stage.play, slot, at, (TombAngle){sector * 4000});
            tomb->state->finished = false;
            tomb->camera->shake.value = -250;
        }
        keys = tern_random_below(&random, 20) ? keys : choices[tern_random_below(&random, TERN_COUNT(choices))];
        const TombCamera before = *tomb->camera;
        hold(keys, 1);
        const TombCamera *camera = tomb->camera;
        const bool following = camera->mode != TOMB_FIXED_CAMERA && before.mode != TOMB_FIXED_CAMERA && before.placed;
        near +=
            camera->mode == TOMB_CHASE_CAMERA && tomb_distance(camera->steady_eye, camera->steady_target).value < 300;
        leaps += following && tomb_distance(camera->steady_eye, before.steady_eye).value > 512;
    }
    print_message("%s: of %d ticks, the chase camera is within 300 of her in %d, and moves over 512 in %d\n",
                  tomb->level->name, ticks, near, leaps);
    assert_in_range(near, 0, ticks / 100);
    assert_in_range(leaps, 0, ticks / 100);
}

TEST(the_camera_stays_in_our_own_level)
{
    wander(NULL, 3000);
}

TEST(the_camera_stays_in_our_own_level_for_long)
{
    wander(NULL, 100000);
}

TEST(the_camera_stays_in_the_community_levels)
{
    static const char *const names[] = {"opentomb-altroom1.phd", "opentomb-altroom2.phd", "opentomb-heavy1.phd",
                                        "trrando-test1.phd"};
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        wander(tomb_community_level(names[i]), 100000);
    }
}

int test_levels(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(altroom1_swaps_its_rooms_once),         cmocka_unit_test(altroom2_leads_into_room_2),
        cmocka_unit_test(heavy1_opens_its_doors_with_the_block), cmocka_unit_test(test1_is_played_to_its_end),
        cmocka_unit_test(the_camera_stays_in_our_own_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int test_long_runs(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saves_change_nothing_in_the_community_levels),
        cmocka_unit_test(the_camera_stays_in_our_own_level_for_long),
        cmocka_unit_test(the_camera_stays_in_the_community_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
