// Every type of trigger and every action, in a corridor that runs east from sector 1, 1.
#include "stage.h"

// Item 1 is a door beside the corridor's end.
static TombBuilder *corridor(void)
{
    TombBuilder *builder = plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 12, .depth = 3}, 1, 1, EAST);
    put(builder, TOMB_TYPE_DOOR, 12, 3, SOUTH);
    return builder;
}

static void visit(int x)
{
    stand(x, 1, EAST);
}

static void fly_over(int x)
{
    tomb_play_place(&stage.play, 0, tomb_point(MID(x), -2000, MID(1)), (TombAngle){EAST});
    hold(0, 1);
}

// What the end of its animation does to a switch.
static void finish_switch(int index, int x)
{
    TombItem *lever = tomb_edit_item(tomb, index);
    lever->status = TOMB_FINISHED;
    lever->state = !lever->state;
    visit(x);
}

TEST(each_type_fires_on_its_condition)
{
    for (TombWhen when = TOMB_WHEN_PLAIN; when <= TOMB_WHEN_DUMMY; when++) {
        TombBuilder *builder = corridor();
        const int subject = put(builder, TOMB_TYPE_KEYHOLE, 12, 1, 0);
        trigger(builder, .x = 2, .z = 1, .when = when, .entity = subject, .actions = {DO(SECRET, 3)});
        begin_built(builder);
        fly_over(2);
        expect(tomb->state->secrets, when == TOMB_WHEN_PLAIN ? 8 : 0);
        visit(2);
        const bool by_standing = when == TOMB_WHEN_PLAIN || when == TOMB_WHEN_PAD || when == TOMB_WHEN_ANTIPAD;
        expect(tomb->state->secrets != 0, by_standing);
        tomb->state->secrets = 0;
        tomb_test_heavy_triggers(tomb, tomb->lara);
        expect(tomb->state->secrets != 0, when == TOMB_WHEN_HEAVY);

        static const struct {
            TombStatus status;
            TombHands hands;
            bool gone;
            int fires;
        } cases[] = {{TOMB_FINISHED, TOMB_HANDS_BUSY, false, TOMB_WHEN_SWITCH},
                     {TOMB_RUNNING, TOMB_HANDS_BUSY, false, -1},
                     {TOMB_RUNNING, TOMB_HANDS_FREE, false, TOMB_WHEN_KEY},
                     {TOMB_HIDDEN, TOMB_HANDS_FREE, false, -1},
                     {TOMB_HIDDEN, TOMB_HANDS_FREE, true, TOMB_WHEN_PICKUP},
                     {TOMB_IDLE, TOMB_HANDS_READY, false, TOMB_WHEN_COMBAT}};
        for (size_t i = 0; i < TERN_COUNT(cases) && !by_standing; i++) {
            tomb_edit_item(tomb, subject)->status = cases[i].status;
            tomb_edit_item(tomb, subject)->gone = cases[i].gone;
            tomb->her->hands = cases[i].hands;
            for (int time = 0; time < 2; time++) {
                tomb->state->secrets = 0;
                tomb_test_triggers(tomb, true);
                expect(tomb->state->secrets != 0,
                       cases[i].fires == (int)when && (time == 0 || when == TOMB_WHEN_COMBAT));
            }
        }
    }
}

TEST(masks_combine)
{
    TombBuilder *builder = corridor();
    const int lever = put(builder, TOMB_TYPE_WALL_SWITCH, 5, 1, 0);
    trigger(builder, .x = 2, .z = 1, .mask = 24, .actions = {DO(ENTITY, 1)});
    trigger(builder, .x = 3, .z = 1, .mask = 7, .actions = {DO(ENTITY, 1)});
    trigger(builder, .x = 4, .z = 1, .when = TOMB_WHEN_ANTIPAD, .mask = 9, .actions = {DO(ENTITY, 1)});
    trigger(builder, .x = 5, .z = 1, .when = TOMB_WHEN_SWITCH, .entity = lever, .mask = 3, .actions = {DO(ENTITY, 1)});
    trigger(builder, .x = 6, .z = 1, .once = true, .actions = {DO(ENTITY, 1)});
    begin_built(builder);
    visit(2);
    expect(item(1)->bits, 24);
    expect(item(1)->status, TOMB_IDLE);
    visit(3);
    expect(item(1)->bits, 31);
    expect(item(1)->status, TOMB_RUNNING);
    visit(4);
    expect(item(1)->bits, 22);
    finish_switch(lever, 5);
    expect(item(1)->bits, 22 ^ 3);
    expect(item(lever)->status, TOMB_IDLE);
    visit(6);
    visit(4);
    expect(item(1)->bits, 31);
}

TEST(timers_count_seconds_except_the_first)
{
    static const int cases[][2] = {{1, 1}, {2, 60}, {255, 7650}, {0, 9000}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TombBuilder *builder = corridor();
        trigger(builder, .x = 2, .z = 1, .timer = cases[i][0], .actions = {DO(ENTITY, 1)});
        begin_built(builder);
        visit(2);
        TombItem door = *item(1), reversed = door;
        reversed.reversed = true;
        for (int tick = 0; tick < 9000; tick++) {
            expect(tomb_item_on(&door), tick < cases[i][1]);
            expect(tomb_item_on(&reversed), tick >= cases[i][1]);
        }
        expect(door.bits, 31);
    }
}

TEST(flags_at_load_and_what_a_trigger_starts)
{
    TombBuilder *builder = corridor();
    const TombVec32 at = tomb_sector_point(9, 3, 0);
    const int open = tomb_build_entity(builder, TOMB_TYPE_TRAPDOOR, 0, at, 0, 0x3E00);
    const int bear = tomb_build_entity(builder, 8, 0, at, 0, 0x100), dead = tomb_build_entity(builder, 8, 0, at, 0, 0);
    trigger(builder, .x = 2, .z = 1, .actions = {DO(ENTITY, open), DO(ENTITY, bear), DO(ENTITY, dead), DO(ENTITY, 0)});
    begin_built(builder);
    tomb_edit_item(tomb, dead)->status = TOMB_FINISHED;
    assert_true(item(open)->reversed && item(open)->bits == 0 && item(open)->status == TOMB_RUNNING);
    assert_false(tomb_item_shown(item(bear)) || item(bear)->spent);
    hold_until(0, item(open)->state == TOMB_THING_ON);
    visit(2);
    assert_true(tomb_item_shown(item(bear)));
    expect(item(dead)->status, TOMB_FINISHED);
    hold_until(0, item(open)->state == TOMB_THING_OFF);
}

// In the alternate, the floor at 12, 1 is a sector higher.
static void begin_flippable(TombBuilder *builder)
{
    tomb_build_square(builder, tomb_build_alternate(builder, 0, false), 12, 1)->floor = 4;
    begin_built(builder);
}

static void expect_flipped(bool flipped)
{
    expect(tomb->state->flipped, flipped);
    expect(floor_of(12, 1), flipped ? -1024 : 0);
}

TEST(flips_follow_their_slots)
{
    TombBuilder *builder = corridor();
    const int lever = put(builder, TOMB_TYPE_WALL_SWITCH, 6, 1, 0);
    trigger(builder, .x = 2, .z = 1, .actions = {DO(FLIP_ON, 9)});
    trigger(builder, .x = 3, .z = 1, .actions = {DO(FLIP_OFF, 9)});
    trigger(builder, .x = 4, .z = 1, .mask = 3, .actions = {DO(FLIP, 9)});
    trigger(builder, .x = 5, .z = 1, .mask = 28, .actions = {DO(FLIP, 9), DO(FLIP, 9), DO(FLIP_ON, 9)});
    trigger(builder, .x = 6, .z = 1, .when = TOMB_WHEN_SWITCH, .entity = lever, .actions = {DO(FLIP, 9)});
    trigger(builder, .x = 7, .z = 1, .once = true, .actions = {DO(FLIP, 9)});
    begin_flippable(builder);
    static const int steps[][2] = {{2, 0}, {4, 0}, {2, 0}, {5, 1}, {5, 1}, {3, 0}, {2, 1}, {6, 0},
                                   {2, 0}, {6, 1}, {6, 0}, {7, 1}, {6, 1}, {3, 0}, {7, 0}, {2, 1}};
    for (size_t i = 0; i < TERN_COUNT(steps); i++) {
        steps[i][0] == 6 ? finish_switch(lever, 6) : visit(steps[i][0]);
        expect_flipped(steps[i][1]);
    }
}

TEST(rooms_that_share_an_alternate_take_turns)
{
    TombBuilder *builder = corridor();
    tomb_build_alternate(builder, 0, false);
    tomb_build_room(builder, &(TombRoomDesc){.x = 20, .z = 1, .width = 1, .depth = 1});
    begin_built(builder);
    TombSlot *slots = tern_list_items(tomb->world, &tomb->state->slots);
    slots[0].alternate = slots[1].alternate = 2;
    static const int shown[] = {2, 1, 0};
    for (int i = 0; i < 3; i++) {
        tomb_flip(tomb);
        expect(tomb_room_index(tomb, 0), shown[i]);
    }
}

// Returns the ticks that it ran for.
static int run_flip_effect(int effect, int *flips)
{
    TombBuilder *builder = corridor();
    trigger(builder, .x = 2, .z = 1, .actions = {DO(EFFECT, effect)});
    trigger(builder, .x = 3, .z = 1, .once = true, .actions = {DO(EFFECT, effect), DO(FLIP, 0)});
    begin_flippable(builder);
    visit(2);
    expect(tomb->state->effect, TOMB_NONE);
    visit(3);
    int ticks = 1;
    for (bool flipped = true; tomb->state->effect != TOMB_NONE && ticks < 500; ticks++) {
        hold(0, 1);
        if (flipped != tomb->state->flipped) {
            flipped = !flipped;
            *flips++ = ticks;
        }
    }
    return ticks;
}

TEST(flip_effects_run_their_time)
{
    static const struct {
        int effect, ticks, sound, times;
    } cases[] = {{5, 105, TOMB_SFX_EXPLOSION, 1}, {6, 120, TOMB_SFX_FLOOD, 120}, {7, 1, TOMB_SFX_RAISING_BLOCK, 1},
                 {8, 6, TOMB_SFX_STAIRS, 1},      {9, 120, TOMB_SFX_SAND, 120},  {10, 120, TOMB_SFX_POWER, 120},
                 {11, 1, TOMB_SFX_EXPLOSION, 1},  {15, 56, TOMB_SFX_SPLASH, 1},  {16, 127, TOMB_SFX_SPLASH, 0}};
    int flips[8] = {0};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        expect(run_flip_effect(cases[i].effect, flips), cases[i].ticks);
        expect(stage.heard[cases[i].sound], cases[i].times);
    }
    assert_memory_equal(flips, ((int[8]){90, 92, 105, 107, 126}), sizeof flips);
    run_flip_effect(4, flips);
    assert_true(tomb->state->finished);
    run_flip_effect(13, flips);
    expect_flipped(false);
}

TEST(effects_of_one_call)
{
    begin_built(corridor());
    TombItem *door = tomb_edit_item(tomb, 1);
    tomb_run_effect(tomb, 0, door);
    expect(door->rotation.y.value, NORTH);
    tomb_run_effect(tomb, 14, door);
    expect(door->armed_meshes, 1 << 4 | 1 << 10);
    static const int jolts[][2] = {{16384, 0}, {8192, 75}, {0, 100}}, shakes[][2] = {{5, -250}, {11, -75}};
    for (int i = 0; i < 3; i++) {
        door->position = tomb_point_add(tomb->camera->eye, tomb_point(jolts[i][0], 0, 0));
        tomb_run_effect(tomb, 1, door);
        expect(tomb->camera->shake.value, jolts[i][1]);
    }
    for (int i = 0; i < 2; i++) {
        tomb_run_effect(tomb, shakes[i][0], door);
        expect(tomb->camera->shake.value, shakes[i][1]);
    }
    tomb->her->hands = TOMB_HANDS_BUSY;
    tomb_run_effect(tomb, 12, door);
    expect(tomb->her->hands, TOMB_HANDS_FREE);
    hold(FORWARD, 20);
    tomb_run_effect(tomb, 2, tomb->lara);
    expect(tomb_lara_animation(tomb) * 100 + tomb->lara->state, 1102);
    // A third of each of the sheet's first five numbers, in whole bubbles: 2, 0, 1, 1, 0.
    tomb->state->random = 0xD371F947u;
    for (int i = 0; i < 5; i++) {
        tomb_run_effect(tomb, 3, tomb->lara);
    }
    tomb_run_effect(tomb, 17, tomb->lara);
    hold(0, 1);
    expect(stage.bubbles, 4);
}

TEST(music_has_bits_and_does_not_restart)
{
    TombBuilder *builder = corridor();
    trigger(builder, .x = 2, .z = 1, .mask = 1, .actions = {DO(MUSIC, 9)});
    trigger(builder, .x = 3, .z = 1, .mask = 30, .actions = {DO(MUSIC, 9), DO(SECRET, 0)});
    trigger(builder, .x = 4, .z = 1, .when = TOMB_WHEN_ANTIPAD, .mask = 1, .actions = {DO(MUSIC, 9)});
    trigger(builder, .x = 5, .z = 1, .once = true, .actions = {DO(MUSIC, 63)});
    trigger(builder, .x = 6, .z = 1, .when = TOMB_WHEN_ANTIPAD, .actions = {DO(MUSIC, 0)});
    begin_built(builder);
    static const int steps[][2] = {{2, 0}, {3, 9}, {3, 9}, {4, 0}, {2, 9}, {5, 63}, {4, 63}, {6, 0}, {6, 0}, {5, 0}};
    for (size_t i = 0; i < TERN_COUNT(steps); i++) {
        visit(steps[i][0]);
        expect(tomb->state->track, steps[i][1]);
    }
    expect(stage.played[9] * 100 + stage.played[63] * 10 + stage.played[0], 212);
}

TEST(lessons_wait_for_her)
{
    static const int lessons[][4] = {{28, 28, TOMB_STATE_JUMP_UP, 29},      {37, 0, TOMB_STATE_HANG, 37},
                                     {41, 0, TOMB_STATE_HANG, 41},          {42, 42, TOMB_STATE_HANG, 43},
                                     {49, 0, TOMB_STATE_SURFACE_TREAD, 49}, {50, 0, TOMB_STATE_CLIMB_OUT, 50}};
    TombBuilder *builder = corridor();
    for (int i = 0; i < 6; i++) {
        trigger(builder, .x = 2 + i, .z = 1, .once = true, .actions = {DO(MUSIC, lessons[i][0])});
    }
    begin_built(builder);
    for (int i = 0; i < 6; i++) {
        tomb->state->track = 0;
        visit(2 + i);
        visit(2 + i);
        expect(tomb->state->track, lessons[i][1]);
        tomb->lara->state = lessons[i][2];
        tomb_test_triggers(tomb, true);
        expect(tomb->state->track, lessons[i][3]);
    }
    visit(7);
    hold(0, 118);
    assert_false(tomb->state->finished);
    hold(0, 1);
    assert_true(tomb->state->finished);
}

TEST(secrets_count_once_and_the_exit_stops_the_clock)
{
    TombBuilder *builder = corridor();
    trigger(builder, .x = 2, .z = 1, .width = 2, .actions = {DO(SECRET, 15)});
    trigger(builder, .x = 4, .z = 1, .actions = {DO(SECRET, 2), DO(SECRET, 15)});
    trigger(builder, .x = 4, .z = 3, .actions = {DO(SECRET, 5)});
    trigger(builder, .x = 6, .z = 1, .actions = {DO(END, 0)});
    begin_built(builder);
    expect(tomb->level->secret_count, 3);
    hold_until(FORWARD, tomb->state->finished);
    expect(tomb->lara->position.x.value >> 10, 6);
    expect(tomb->state->secrets, 0x8004);
    expect(stage.played[TOMB_SECRET_TRACK], 2);
    const int ticks = stage.ticks;
    hold(FORWARD, 10);
    expect(tomb->state->time.value, ticks + 1);
    expect(tomb->state->keys, 0);
}

TEST(a_death_floor_kills_unless_it_is_bridged)
{
    TombBuilder *builder = corridor();
    tomb_build_square(builder, 0, 2, 1)->deadly = tomb_build_square(builder, 0, 3, 1)->deadly = true;
    const int bridge = tomb_build_entity(builder, TOMB_TYPE_BRIDGE, 0, tomb_sector_point(3, 1, 4), 0, 0);
    trigger(builder, .x = 3, .z = 1, .when = TOMB_WHEN_DUMMY, .actions = {DO(ENTITY, bridge)});
    begin_built(builder);
    visit(3);
    fly_over(2);
    expect(tomb->lara->health.value, 1000);
    assert_false(tomb->state->burning);
    visit(2);
    expect(tomb->lara->health.value, 0);
    assert_true(tomb->state->burning);
}

// On its way is a box that the file calls blocked, as a door's is until it opens.
TEST(a_current_leads_round_corners)
{
    const TombRoomDesc tunnel = {.x = 1, .z = 1, .ceiling = 8, .water = true, .map = ".....\n.###.\n.#...\n.#.##\n"};
    TombBuilder *builder = plan(&tunnel, 1, 1, NORTH);
    const TombVec32 sink = tomb_sector_point(3, 1, 4);
    trigger(builder, .x = 1, .z = 1, .width = 5, .depth = 4,
            .actions = {DO(CURRENT, tomb_build_sink(builder, 0, sink, 8))});
    tomb_build_square(builder, 0, 3, 4)->blockable = true;
    TombLevelData *level = tomb_builder_finish(builder);
    for (uint32_t i = 0; i < level->boxes.count; i++) {
        level->boxes.items[i].link |= level->boxes.items[i].link & 0x8000 ? 0x4000 : 0;
    }
    TombGameDesc desc = {0};
    desc.bytes = tomb_level_encode(level, &desc.size);
    tomb_level_destroy(level);
    begin(&desc);
    tern_free((void *)desc.bytes);
    tomb_play_place(&stage.play, 0, tomb_point(MID(1), -1024, MID(1)), (TombAngle){NORTH});
    hold(0, 1);
    expect(tomb->lara->position.z.value, MID(1) + 48);
    hold_until(0, tomb_distance(tomb->lara->position, tomb_point_of(sink)).value == 0);
    // Twelve sectors, of which a corner saves no more than one each.
    assert_in_range(stage.ticks, 8 * 1024 / 48, 13 * 1024 / 48);
}

TEST(sources_sound_near_and_in_their_world)
{
    TombBuilder *builder = corridor();
    tomb_build_sound_source(builder, 100, tomb_sector_point(2, 1, 0), true, false);
    tomb_build_sound_source(builder, 101, tomb_sector_point(2, 1, 0), false, true);
    tomb_build_sound_source(builder, 102, tomb_sector_point(10, 1, 0), true, true);
    begin_flippable(builder);
    hold(0, 4);
    tomb_flip(tomb);
    hold(0, 3);
    expect(stage.heard[100] * 100 + stage.heard[101] * 10 + stage.heard[102], 530);
    visit(4);
    expect(stage.heard[102], 1);
    expect(stage.heard[TOMB_SFX_UNDER_WATER], 0);
    begin_built(plan(&(TombRoomDesc){.width = 4, .depth = 4, .water = true}, 1, 1, 0));
    expect(stage.heard[TOMB_SFX_UNDER_WATER], 1);
}

int test_triggers(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_fires_on_its_condition),
        cmocka_unit_test(masks_combine),
        cmocka_unit_test(timers_count_seconds_except_the_first),
        cmocka_unit_test(flags_at_load_and_what_a_trigger_starts),
        cmocka_unit_test(flips_follow_their_slots),
        cmocka_unit_test(rooms_that_share_an_alternate_take_turns),
        cmocka_unit_test(flip_effects_run_their_time),
        cmocka_unit_test(effects_of_one_call),
        cmocka_unit_test(music_has_bits_and_does_not_restart),
        cmocka_unit_test(lessons_wait_for_her),
        cmocka_unit_test(secrets_count_once_and_the_exit_stops_the_clock),
        cmocka_unit_test(a_death_floor_kills_unless_it_is_bridged),
        cmocka_unit_test(a_current_leads_round_corners),
        cmocka_unit_test(sources_sound_near_and_in_their_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
