// Each thing, worked with keys. Most are tried at all four headings, about the middle of a square room.
#include "stage.h"

enum {
    HUB = 5
};

static int heading;
#define at_each_heading for (heading = SOUTH; heading <= EAST; heading += EAST)

// The sector so many ahead of the hub, and to its right.
static int x_of(int ahead, int right)
{
    return HUB + (ahead * tomb_sin((TombAngle){heading}) + right * tomb_cos((TombAngle){heading})) / 16384;
}

static int z_of(int ahead, int right)
{
    return HUB + (ahead * tomb_cos((TombAngle){heading}) - right * tomb_sin((TombAngle){heading})) / 16384;
}
#define AT(ahead, right) x_of((ahead), (right)), z_of((ahead), (right))
#define ON(ahead, right) .x = x_of((ahead), (right)), .z = z_of((ahead), (right))

static TombBuilder *hall(void)
{
    return plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 9, .depth = 9}, HUB, HUB, heading);
}

static TombSquare *square(TombBuilder *builder, int ahead, int right)
{
    return tomb_build_square(builder, 0, AT(ahead, right));
}

static void expect_in(const TombItem *thing, int x, int z)
{
    expect(thing->position.x.value >> 10, x);
    expect(thing->position.z.value >> 10, z);
}

// A switch on a wall ahead of her is item 1, and works a door that is item 2.
static TombBuilder *plan_switch(int timer)
{
    TombBuilder *builder = hall();
    square(builder, 1, 0)->wall = true;
    put(builder, TOMB_TYPE_WALL_SWITCH, AT(0, 0), heading);
    put(builder, TOMB_TYPE_DOOR, AT(0, 2), heading);
    trigger(builder, ON(0, 0), .when = TOMB_WHEN_SWITCH, .entity = 1, .timer = timer, .actions = {DO(ENTITY, 2)});
    return builder;
}

TEST(a_switch_opens_and_shuts_a_door)
{
    at_each_heading
    {
        begin_built(plan_switch(0));
        hold(ACTION, 5);
        expect(item(1)->status, TOMB_IDLE);
        expect(floor_of(AT(-1, 2)), WALL);
        expect(floor_of(AT(0, 2)), 0);
        use_ahead(heading);
        expect(item(1)->state, TOMB_SWITCH_THROWN);
        expect(tomb->lara->rotation.y.value, heading);
        hold_until(0, floor_of(AT(-1, 2)) == 0);
        expect(item(2)->state, TOMB_THING_ON);
        use_ahead(heading);
        expect(item(1)->state, TOMB_SWITCH_AT_REST);
        hold_until(0, floor_of(AT(-1, 2)) == WALL);
        expect(item(2)->state, TOMB_THING_OFF);
    }
}

TEST(a_switch_has_the_sheets_reach)
{
    static const int cases[][4] = {
        {200, 312, 30, true}, {-200, 411, -30, true}, {201, 400, 0, false}, {0, 311, 0, false}, {0, 400, 31, false}};
    heading = NORTH;
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        begin_built(plan_switch(0));
        tomb_play_place(&stage.play, 0, tomb_point(MID(HUB) + cases[i][0], 0, MID(HUB) + cases[i][1]),
                        TOMB_DEGREES(cases[i][2]));
        hold(ACTION, 1);
        expect(tomb->lara->state, cases[i][3] ? TOMB_STATE_SWITCH_DOWN : TOMB_STATE_STAND);
    }
}

TEST(a_timed_switch_springs_back_and_no_door_shuts_on_her)
{
    heading = EAST;
    begin_built(plan_switch(4));
    use_ahead(heading);
    expect(item(1)->status, TOMB_RUNNING);
    hold_until(0, floor_of(AT(-1, 2)) == 0);
    stand(AT(-1, 2), heading);
    hold(0, 240);
    expect(item(1)->state, TOMB_SWITCH_AT_REST);
    expect(item(2)->state, TOMB_THING_OFF);
    expect(floor_of(AT(-1, 2)), 0);
    stand(AT(0, 0), heading);
    hold(0, 1);
    expect(floor_of(AT(-1, 2)), WALL);
    use_ahead(heading);
    hold_until(0, floor_of(AT(-1, 2)) == 0);
}

TEST(a_door_in_a_doorway_shuts_both_rooms_and_their_alternates)
{
    TombBuilder *builder = plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 3, .depth = 1}, 1, 1, EAST);
    tomb_build_room(builder, &(TombRoomDesc){.x = 4, .z = 1, .width = 3, .depth = 1});
    const int door = put(builder, TOMB_TYPE_DOOR + 1, 3, 1, WEST);
    tomb_build_alternate(builder, 0, false);
    tomb_build_alternate(builder, 1, false);
    begin_built(builder);
    for (int i = 0; i < 4; i++) {
        expect(tomb_heights(tomb, i & 2, tomb_point(MID(4), -1, MID(1))).floor.value, WALL);
        expect(tomb_heights(tomb, i | 1, tomb_point(MID(3), -1, MID(1))).floor.value, WALL);
        tomb_flip(tomb);
    }
    hold(FORWARD, 100);
    expect_in(tomb->lara, 3, 1);
    tomb_edit_item(tomb, door)->bits = 31;
    tomb_start_item(tomb_edit_item(tomb, door));
    hold_until(FORWARD, tomb->lara->room == 1);
}

TEST(an_open_door_pushes_her_aside)
{
    at_each_heading
    {
        TombBuilder *builder = hall();
        const int door = tomb_build_entity(builder, TOMB_TYPE_DOOR, 0, tomb_sector_point(AT(2, 0), 0), heading, 0x3E00);
        begin_built(builder);
        hold(0, 90);
        const TombExtent leaf = tomb_item_bounds(tomb, item(door));
        TombLength3 inside = tomb_point_between(leaf.min, leaf.max, 1, 2);
        inside = tomb_point(inside.x.value + 5, 0, inside.z.value);
        tomb_play_place(&stage.play, 0, tomb_to_world(item(door), inside), (TombAngle){heading});
        hold(0, 1);
        assert_true(item(door)->touching != 0);
        expect(tomb_to_item(item(door), tomb->lara->position).x.value, leaf.max.x.value + 100);
    }
}

// Over a pit two sectors deep, with its trigger under all of it.
static int begin_deck(int type, int height, TombWhen when)
{
    TombBuilder *builder =
        plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 9, .depth = 9, .floor = -8, .ceiling = 12}, 1, 1, 0);
    const int deck = tomb_build_entity(builder, type, 0, tomb_sector_point(HUB, HUB, height), heading, 0);
    trigger(builder, .x = 2, .z = 2, .width = 7, .depth = 7, .when = when, .actions = {DO(ENTITY, deck)});
    begin_built(builder);
    return deck;
}

// On a fine grid: the deck is over these sectors ahead of the hub and no others, and drops by `tilt` quarters.
static void expect_deck(int nearest, int furthest, int tilt)
{
    for (int i = 0; i < 57 * 57; i++) {
        const int x = 2048 + i % 57 * 128 - i / 57 % 2, z = 2048 + i / 57 * 128 - i % 2;
        const int o = (heading == NORTH ? -x : heading == SOUTH ? x : heading == EAST ? z : -z) & 1023;
        bool over = false;
        for (int ahead = nearest; ahead <= furthest; ahead++) {
            over |= x >> 10 == x_of(ahead, 0) && z >> 10 == z_of(ahead, 0);
        }
        const int y = o * tilt / 4;
        expect(heights_at(x, y, z).floor.value, over ? y : 2048);
        expect(heights_at(x, y, z).ceiling.value, -3072);
        expect(heights_at(x, y + 1, z).floor.value, 2048);
        expect(heights_at(x, y + 1, z).ceiling.value, over ? y + 256 : -3072);
    }
}

TEST(bridges_span_their_own_sector_only)
{
    at_each_heading
    {
        for (int tilt = 0; tilt < 3; tilt++) {
            begin_deck(TOMB_TYPE_BRIDGE + tilt, 0, TOMB_WHEN_DUMMY);
            expect_deck(0, 0, tilt);
        }
    }
    heading = NORTH;
    begin_deck(TOMB_TYPE_BRIDGE, -9, TOMB_WHEN_DUMMY);
    expect(floor_of(HUB, HUB), 2048);
}

TEST(a_trapdoor_drops_her_and_a_drawbridge_carries_her)
{
    at_each_heading
    {
        int deck = begin_deck(TOMB_TYPE_TRAPDOOR, 0, TOMB_WHEN_PAD);
        expect_deck(0, 1, 0);
        stand(AT(1, 0), heading);
        hold_until(0, tomb->lara->position.y.value == 2048);
        expect(item(deck)->state, TOMB_THING_ON);
        expect_deck(1, 0, 0);

        deck = begin_deck(TOMB_TYPE_DRAWBRIDGE, 0, TOMB_WHEN_PAD);
        expect_deck(1, 0, 0);
        stand(2, 2, heading);
        hold_until(0, item(deck)->state == TOMB_THING_ON);
        expect_deck(-2, -1, 0);
    }
}

TEST(a_collapsing_floor_waits_for_her_weight)
{
    heading = NORTH;
    const int deck = begin_deck(TOMB_TYPE_COLLAPSING_FLOOR, -2, TOMB_WHEN_PLAIN);
    stand(2, 2, NORTH);
    hold(0, 60);
    expect(item(deck)->state, 0);
    expect_deck(0, 0, 0);
    stand(HUB, HUB, NORTH);
    hold_until(0, item(deck)->state == 1);
    const int shaking = stage.ticks;
    hold_until(0, item(deck)->state == 2);
    expect(stage.ticks - shaking, 36);
    hold_until(0, item(deck)->state == 3);
    hold(0, 90);
    expect(item(deck)->position.y.value, 2048);
    expect(tomb->lara->position.y.value, 2048);
    expect_deck(1, 0, 0);
}

TEST(a_block_is_pushed_and_pulled)
{
    at_each_heading
    {
        TombBuilder *builder = hall();
        const int block = put(builder, TOMB_TYPE_PUSH_BLOCK, AT(1, 0), NORTH);
        square(builder, 2, 0)->ceiling = 4;
        trigger(builder, ON(2, 0), .when = TOMB_WHEN_HEAVY, .actions = {DO(SECRET, 0)});
        begin_built(builder);
        expect(floor_of(AT(1, 0)), -1024);
        move_block(heading, FORWARD);
        expect_in(item(block), AT(2, 0));
        expect_in(tomb->lara, AT(1, 0));
        expect(floor_of(AT(1, 0)), 0);
        expect(floor_of(AT(2, 0)), WALL);
        expect(tomb->state->secrets, 1);
        move_block(heading, BACK);
        expect(item(block)->position.x.value, MID(x_of(1, 0)));
        expect(item(block)->position.z.value, MID(z_of(1, 0)));
        expect_in(tomb->lara, AT(0, 0));
        expect(floor_of(AT(1, 0)), -1024);
        expect(floor_of(AT(2, 0)), 0);
    }
}

static void add_crate(TombBuilder *builder, int ahead)
{
    TombShape shape = {0};
    tomb_shape_box(&shape, tern_vec3(-100, -300, -100), tern_vec3(100, 0, 100), (TombPaint){.color = 0x808080});
    tomb_build_static(builder, 0, tomb_build_static_type(builder, &shape, true), tomb_sector_point(AT(ahead, 0), 0), 0);
}

TEST(a_block_needs_a_clear_level_way)
{
    heading = WEST;
    for (int hindrance = 0; hindrance < 14; hindrance++) {
        TombBuilder *builder = hall();
        const int block = put(builder, TOMB_TYPE_PUSH_BLOCK, AT(1, 0), NORTH);
        const bool pushed = hindrance < 7;
        const int ahead = pushed ? 2 : -1;
        TombSquare *way = square(builder, ahead, 0);
        way->floor = hindrance % 7 == 0 ? 1 : hindrance % 7 == 1 ? -1 : 0;
        way->ceiling = hindrance % 7 != 2 ? way->ceiling : pushed ? 3 : 2;
        way->tilt_x = hindrance % 7 == 3;
        if (hindrance % 7 == 4) {
            add_crate(builder, ahead);
        } else if (hindrance % 7 > 4) {
            const TombVec32 other =
                hindrance % 7 == 5 ? tomb_sector_point(AT(ahead, 0), 0) : tomb_sector_point(AT(1, 0), 4);
            tomb_build_entity(builder, TOMB_TYPE_PUSH_BLOCK, 0, other, 0, 0);
        }
        begin_built(builder);
        hold(FORWARD | WALK, 60);
        rest();
        hold_until(ACTION, tomb->lara->state == TOMB_STATE_HOLD_BLOCK);
        hold(ACTION | (pushed ? FORWARD : BACK), 60);
        expect(item(block)->status + hindrance * 10, TOMB_IDLE + hindrance * 10);
        expect(tomb->lara->state, TOMB_STATE_HOLD_BLOCK);
        rest();
    }
}

TEST(a_triggered_block_falls_and_a_one_shot_removes_it)
{
    heading = NORTH;
    TombBuilder *builder = hall();
    const int block = tomb_build_entity(builder, TOMB_TYPE_PUSH_BLOCK, 0, tomb_sector_point(8, 8, 10), 0, 0);
    trigger(builder, .x = 8, .z = 8, .when = TOMB_WHEN_HEAVY, .actions = {DO(SECRET, 0)});
    trigger(builder, .x = 1, .z = 1, .actions = {DO(ENTITY, block)});
    trigger(builder, .x = 2, .z = 1, .once = true, .actions = {DO(ENTITY, block)});
    begin_built(builder);
    stand(1, 1, NORTH);
    hold(0, 60);
    expect(item(block)->position.y.value, 0);
    expect(floor_of(8, 8), -1024);
    expect(stage.heard[TOMB_SFX_THUD] * 10 + tomb->state->secrets, 11);
    stand(2, 1, NORTH);
    hold(0, 1);
    assert_false(tomb_item_shown(item(block)));
    expect(floor_of(8, 8), 0);
}

TEST(a_pillar_slides_there_and_back_and_never_buries_her)
{
    at_each_heading
    {
        TombBuilder *builder = hall();
        const int pillar = put(builder, TOMB_TYPE_PILLAR, AT(2, 0), heading);
        trigger(builder, ON(0, 1), .actions = {DO(ENTITY, pillar)});
        trigger(builder, ON(0, 2), .when = TOMB_WHEN_ANTIPAD, .actions = {DO(ENTITY, pillar)});
        begin_built(builder);
        expect(floor_of(AT(2, 0)), -2048);
        stand(AT(0, 1), heading);
        hold_until(0, floor_of(AT(3, 0)) == -2048);
        expect(floor_of(AT(2, 0)), 0);
        expect(item(pillar)->position.x.value, MID(x_of(3, 0)));
        stand(AT(0, 2), heading);
        stand(AT(2, 0), heading);
        hold_until(0, item(pillar)->state == 0);
        hold(0, 2);
        expect(floor_of(AT(2, 0)) + floor_of(AT(3, 0)), 0);
        stand(AT(0, 0), heading);
        hold(0, 1);
        expect(floor_of(AT(2, 0)), -2048);
    }
}

TEST(a_key_and_a_puzzle_piece_open_a_door_together)
{
    at_each_heading
    {
        TombBuilder *builder = hall();
        square(builder, 1, 0)->wall = square(builder, 1, 1)->wall = true;
        const int door = put(builder, TOMB_TYPE_DOOR, AT(3, 3), heading),
                  key = put(builder, TOMB_TYPE_KEY, AT(-2, 0), 0);
        const int keyhole = put(builder, TOMB_TYPE_KEYHOLE, AT(0, 0), heading);
        const int hole = put(builder, TOMB_TYPE_PUZZLE_HOLE, AT(0, 1), heading);
        put(builder, TOMB_TYPE_PUZZLE_PIECE, AT(-2, 0), 0);
        trigger(builder, ON(-2, 0), .when = TOMB_WHEN_PICKUP, .entity = key, .actions = {DO(SECRET, 0)});
        trigger(builder, ON(0, 0), .when = TOMB_WHEN_KEY, .entity = keyhole, .mask = 24, .actions = {DO(ENTITY, door)});
        trigger(builder, ON(0, 1), .when = TOMB_WHEN_KEY, .entity = hole, .mask = 7, .actions = {DO(ENTITY, door)});
        begin_built(builder);
        hold(FORWARD | WALK, 60);
        rest();
        hold(ACTION, 20);
        expect(stage.heard[TOMB_SFX_NO], 1);

        stand(AT(-2, 0), heading + 5000);
        hold_until(ACTION, item(key)->gone);
        expect(tomb_lara_frame(tomb), 42);
        assert_near(tomb_distance(tomb->lara->position, item(key)->position).value, 100, 2);
        rest();
        expect(tomb->state->pickups * 10 + tomb->state->secrets, 21);

        stand(AT(0, 0), heading);
        offer_ahead(heading, TOMB_TYPE_KEY);
        expect(tomb_to_item(item(keyhole), tomb->lara->position).z.value, 362);
        expect(item(door)->bits, 24);
        stand(AT(0, 1), heading);
        offer_ahead(heading, TOMB_TYPE_PUZZLE_PIECE);
        expect(tomb_to_item(item(hole), tomb->lara->position).z.value, 327);
        expect(item(hole)->type, TOMB_TYPE_FILLED_HOLE);
        expect(item(door)->bits, 31);
        expect(tomb_carries(tomb, TOMB_TYPE_KEY) + tomb_carries(tomb, TOMB_TYPE_PUZZLE_PIECE), 0);
    }
}

TEST(under_water_she_drifts_to_a_switch_and_a_pickup)
{
    at_each_heading
    {
        TombBuilder *builder =
            plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 9, .depth = 9, .water = true}, HUB, HUB, 0);
        const int height = heading < 0 ? 0 : 2;
        const int lever =
            tomb_build_entity(builder, TOMB_TYPE_WATER_SWITCH, 0, tomb_sector_point(AT(4, 0), height), heading, 0);
        const int key = put(builder, TOMB_TYPE_KEY, HUB, HUB, 0);
        trigger(builder, ON(4, 0), .when = TOMB_WHEN_SWITCH, .entity = lever, .actions = {DO(SECRET, 0)});
        begin_built(builder);
        const TombAngle askew = {heading + 9000};
        tomb_play_place(&stage.play, 0, tomb_to_world(item(lever), tomb_point(500, -700, -600)), askew);
        const TombLength3 from = tomb->lara->position;
        hold(ACTION, 1);
        assert_near(tomb_distance(from, tomb->lara->position).value, 15, 1);
        expect(tomb_angle_between(tomb->lara->rotation.y, askew).value, 364);
        hold_until(ACTION, tomb->lara->state == TOMB_STATE_SWITCH_DOWN);
        expect(tomb_to_item(item(lever), tomb->lara->position).z.value, 108);
        hold_until(0, tomb->state->secrets == 1);

        tomb_play_place(&stage.play, 0, tomb_point(MID(HUB) + 100, -400, MID(HUB)), askew);
        hold_until(ACTION, item(key)->gone);
        expect(tomb_lara_frame(tomb), 18);
        rest();
    }
}

TEST(cogs_turn_while_they_are_on)
{
    heading = NORTH;
    TombBuilder *builder = hall();
    tomb_build_model(builder, TOMB_TYPE_COG, &(TombJointDesc){0}, 1);
    for (int turning = 0; turning < 2; turning++) {
        const TombDispatchDesc change = {.goal = !turning, .high = 1, .animation = !turning};
        tomb_build_animation(
            builder, &(TombAnimationDesc){
                         .state = turning, .next_animation = turning, .dispatches = &change, .dispatch_count = 1});
    }
    const int cog = put(builder, TOMB_TYPE_COG, 1, 1, 0);
    trigger(builder, .x = 2, .z = 2, .timer = 2, .actions = {DO(ENTITY, cog)});
    begin_built(builder);
    stand(2, 2, NORTH);
    stand(3, 3, NORTH);
    hold(0, 59);
    expect(item(cog)->state, 1);
    hold(0, 1);
    expect(item(cog)->state, 0);
}

int test_things(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_switch_opens_and_shuts_a_door),
        cmocka_unit_test(a_switch_has_the_sheets_reach),
        cmocka_unit_test(a_timed_switch_springs_back_and_no_door_shuts_on_her),
        cmocka_unit_test(a_door_in_a_doorway_shuts_both_rooms_and_their_alternates),
        cmocka_unit_test(an_open_door_pushes_her_aside),
        cmocka_unit_test(bridges_span_their_own_sector_only),
        cmocka_unit_test(a_trapdoor_drops_her_and_a_drawbridge_carries_her),
        cmocka_unit_test(a_collapsing_floor_waits_for_her_weight),
        cmocka_unit_test(a_block_is_pushed_and_pulled),
        cmocka_unit_test(a_block_needs_a_clear_level_way),
        cmocka_unit_test(a_triggered_block_falls_and_a_one_shot_removes_it),
        cmocka_unit_test(a_pillar_slides_there_and_back_and_never_buries_her),
        cmocka_unit_test(a_key_and_a_puzzle_piece_open_a_door_together),
        cmocka_unit_test(under_water_she_drifts_to_a_switch_and_a_pickup),
        cmocka_unit_test(cogs_turn_while_they_are_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
