// Sectors, heights, sight and animation steps, against the figures of the fact sheets.
#include "stage.h"

#include "tomb/world/grid.h"

#include <stdlib.h>

TEST(heights_of_test1_are_the_sheets)
{
    static const int points[][7] = {
        {0, 7680, -500, 22016, 0, 0, -3072},     {0, 4200, -300, 22016, 0, WALL, WALL},
        {0, 4600, -300, 14848, 4, 0, -1024},     {0, 7680, -500, 9800, 2, 0, -1828},
        {0, 7680, 300, 18944, 5, 2304, -3072},   {0, 7680, 100, 12800, 1, 3072, -3072},
        {0, 9416, -1000, 17084, 0, -101, -3022},
    };
    static const int slopes[][6] = {
        {4, 1224, 14012, -1, -1, -287}, {7, 12488, 22204, -2, 1, -588}, {7, 14536, 19132, 1, -1, -132}};
    begin_community("trrando-test1.phd");
    // The sheet's doorway is as the file has it, without door 5.
    tern_list_clear(tomb->world, &tomb->state->patches, TombPatch);
    for (size_t i = 0; i < TERN_COUNT(points); i++) {
        const int *p = points[i];
        const TombHeights heights = tomb_heights(tomb, p[0], tomb_point(p[1], p[2], p[3]));
        expect(heights.room, p[4]);
        expect(heights.floor.value, p[5]);
        expect(heights.ceiling.value, p[6]);
        expect(heights.deadly, p[4] == 1);
    }
    for (size_t i = 0; i < TERN_COUNT(slopes); i++) {
        const int *p = slopes[i];
        const TombHeights heights = tomb_heights(tomb, p[0], tomb_point(p[1], -900, p[2]));
        expect(heights.tilt.x, p[3]);
        expect(heights.tilt.z, p[4]);
        expect(heights.floor.value, p[5]);
    }
    expect(tomb->level->secret_count, 1);
}

TEST(joints_of_test1_are_the_sheets)
{
    begin_community("trrando-test1.phd");
    // With their spheres' centres taken away, the meshes' places are the joints'.
    TombLevelData data = *tomb->data;
    data.meshes.items = tern_alloc(data.meshes.count * sizeof(TombMesh));
    Tomb bare = *tomb;
    bare.data = &data;
    TombItem lara = {.type = TOMB_TYPE_LARA};
    assert_true(tomb_set_animation(tomb, &lara, TOMB_ANIM_STAND, 0));
    TombSphere spheres[TOMB_MOST_SPHERES];
    expect(tomb_item_spheres(&bare, &lara, spheres), 15);
    tern_free(data.meshes.items);
    assert_in_range(tomb_distance(spheres[14].center, tomb_point(-8, -685, -21)).value, 0, 1);
    assert_in_range(tomb_distance(spheres[10].center, tomb_point(122, -448, -17)).value, 0, 1);
}

// The trigger among these words, with its actions as pairs of type and parameter.
static TombTrigger read_words(const uint16_t *words, uint32_t count, int *pairs)
{
    TombSector sector = {.floor_data = 1};
    TombRoom room = {.sectors = {&sector, 1}};
    TombLevelData data = {.rooms = {&room, 1}, .floor_data = {(uint16_t *)words, count}};
    const TombTrigger *found = tomb_grid_decode(&data)->records[1]->trigger;
    const TombTrigger trigger = found ? *found : (TombTrigger){0};
    tern_arena_free(&data.arena);
    TombAction action;
    for (const uint16_t *word = trigger.actions; found && tomb_next_action(&trigger, &word, &action); pairs += 2) {
        pairs[0] = (int)action.type;
        pairs[1] = action.parameter;
    }
    *pairs = -1;
    return trigger;
}

TEST(trigger_words_read_as_the_sheet_says)
{
    static const struct {
        uint16_t words[8];
        int type, subject, timer, mask, pairs[5];
    } cases[] = {
        {{0, 0x0003, 0x0001, 0x8204, 0x3E00, 0x0004, 0x8005}, 2, 4, 0, 31, {0, 5, -1}},
        {{0, 0x0003, 0x0001, 0x8004, 0x3E00, 0x2800, 0x0400, 0x8000}, 0, -1, 0, 31, {10, 0, 1, 0, -1}},
        {{0, 0x8304, 0x3000, 0x0008, 0x8006}, 3, 8, 0, 24, {0, 6, -1}},
        {{0, 0x8104, 0x3E01, 0x8009}, 1, -1, 1, 31, {0, 9, -1}},
        {{0, 0x8004, 0x3E00, 0x9C00}, 0, -1, 0, 31, {7, 0, -1}},
        {{0, 0x8204, 0x3E02, 0x8004, 0x8005}, 2, 4, 60, 31, {-1}},                     // A switch with no actions.
        {{0, 0x8004, 0x3E00, 0x8401, 0x0000, 0x8007}, 0, -1, 0, 31, {1, 1, 0, 7, -1}}, // A camera's first word is not
                                                                                       // last.
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        int pairs[20];
        const TombTrigger trigger = read_words(cases[i].words, 8, pairs);
        expect(trigger.type, cases[i].type);
        expect(trigger.subject, cases[i].subject);
        expect(trigger.timer.value, cases[i].timer);
        expect(trigger.mask, cases[i].mask);
        for (int k = 0; k == 0 || pairs[k - 1] != -1; k++) {
            expect(pairs[k], cases[i].pairs[k]);
        }
    }
    // Cut short anywhere, the second gives only its whole actions.
    for (uint32_t count = 1; count < 8; count++) {
        int pairs[20];
        read_words(cases[1].words, count, pairs);
        expect(pairs[count < 6 ? 0 : 2], -1);
    }
}

TEST(slopes_follow_the_table)
{
    TombBuilder *builder = plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 10, .depth = 9, .ceiling = 40}, 10, 1, 0);
    for (int i = 0; i < 81; i++) {
        TombSquare *square = tomb_build_square(builder, 0, 1 + i % 9, 1 + i / 9);
        square->tilt_x = square->ceiling_tilt_x = i % 9 - 4;
        square->tilt_z = square->ceiling_tilt_z = i / 9 - 4;
    }
    begin_built(builder);
    for (int i = 0; i < 81 * 16; i++) {
        const int px = i / 81 % 4 * 341, pz = i / 324 * 341, x = (1 + i % 9) * 1024 + px,
                  z = (1 + i % 81 / 9) * 1024 + pz;
        const TombCell cell = tomb_cell(tomb, 0, tomb_point(x, 0, z));
        const int tx = i % 9 - 4, tz = i % 81 / 9 - 4, cx = (int)cell.ceiling_tilt.x, cz = (int)cell.ceiling_tilt.z;
        const TombHeights heights = heights_at(x, -5000, z);
        expect(abs(cx) * 10 + abs(cz), abs(tx) * 10 + abs(tz));
        expect(heights.floor.value,
               (tx < 0 ? -(tx * px >> 2) : tx * (1023 - px) >> 2) + (tz < 0 ? -(tz * pz >> 2) : tz * (1023 - pz) >> 2));
        expect(heights.ceiling.value, -10240 + (cx < 0 ? cx * (1023 - px) >> 2 : -(cx * px >> 2)) +
                                          (cz < 0 ? cz * pz >> 2 : -(cz * (1023 - pz) >> 2)));
        expect(heights.slope, abs(tx) > 2 || abs(tz) > 2 ? TOMB_STEEP : tx || tz ? TOMB_GENTLE : TOMB_FLAT);
    }
}

// Room 0 has a pillar at 3, 2 and a step at 2, 3. Room 1 lies east of it, over two rooms of water.
static TombBuilder *plan_pool(void)
{
    TombBuilder *builder = plan(&(TombRoomDesc){.x = 1, .z = 1, .ceiling = 8, .map = ".4..\n..#.\n....\n"}, 1, 1, 0);
    tomb_build_room(builder, &(TombRoomDesc){.x = 5, .z = 1, .width = 2, .depth = 1, .ceiling = 8});
    tomb_build_room(builder,
                    &(TombRoomDesc){.x = 6, .z = 1, .width = 1, .depth = 1, .floor = -8, .ceiling = -4, .water = true});
    const int upper =
        tomb_build_room(builder, &(TombRoomDesc){.x = 6, .z = 1, .width = 1, .depth = 1, .floor = -4, .water = true});
    tomb_build_square(builder, upper, 6, 1)->ceiling = 0;
    return builder;
}

TEST(points_are_found_through_doorways_and_floors)
{
    begin_built(plan_pool());
    const int rooms[] = {1, 3, 2}, ys[] = {-1, 0, 1024};
    for (int i = 0; i < 3; i++) {
        const TombHeights heights = heights_at(MID(6), ys[i], MID(1));
        expect(heights.room, rooms[i]);
        expect(heights.floor.value, 2048);
        expect(heights.ceiling.value, -2048);
        expect(tomb_find_cell(tomb, 2, tomb_point(MID(6), ys[i], MID(1))).room, rooms[i]);
        TombLength surface = {99};
        assert_true(tomb_water_surface(tomb, rooms[i], tomb_point(MID(6), ys[i], MID(1)), &surface));
        expect(surface.value, 0);
    }
    assert_false(tomb_water_surface(tomb, 0, tomb_point(MID(5), -1, MID(1)), &(TombLength){0}));
    expect(floor_of(3, 2), WALL);
    expect(tomb_heights(tomb, -7, tomb_point(INT32_MIN, INT32_MAX, INT32_MAX)).floor.value, WALL);
}

TEST(doorways_and_floors_that_circle_end)
{
    TombLevelData *level = tomb_builder_finish(plan_pool());
    for (uint32_t i = 0; i < level->rooms.items[2].sectors.count; i++) {
        level->rooms.items[2].sectors.items[i].below = 3;
    }
    size_t size;
    void *bytes = tomb_level_encode(level, &size);
    tomb_level_destroy(level);
    begin(&(TombGameDesc){.bytes = bytes, .size = size});
    tern_free(bytes);
    assert_in_range(heights_at(MID(6), 30000, MID(1)).room, 2, 3);
}

static TombSight sight(int x, int y, int z, int to_x, int to_y, int to_z)
{
    return tomb_line_of_sight(tomb, 0, tomb_point(x, y, z), tomb_point(to_x, to_y, to_z));
}

TEST(sight_ends_at_the_nearest_block)
{
    begin_built(plan_pool());
    TombSight seen = sight(MID(1), -500, MID(1), MID(6), -500, MID(1));
    assert_true(seen.clear);
    expect(seen.room, 1);
    expect(seen.end.x.value, MID(6));
    seen = sight(MID(1), -500, MID(2), MID(4), -500, MID(2));
    assert_false(seen.clear);
    expect(seen.end.x.value, 3 * 1024 - 1);
    expect(sight(MID(4), -500, MID(2), MID(1), -500, MID(2)).end.x.value, 4 * 1024);
    expect(sight(MID(2), -500, MID(1), MID(2), -500, MID(3)).end.z.value, 3 * 1024 - 1);
    assert_true(sight(MID(2), -1100, MID(1), MID(2), -1100, MID(3)).clear);
    // It meets the floor half way.
    seen = sight(MID(1), -500, MID(1), MID(3), 500, MID(1));
    assert_false(seen.clear);
    assert_near(seen.end.x.value, MID(2), 3);
    assert_near(seen.end.y.value, 0, 2);
    expect(sight(MID(5), -1500, MID(1), MID(6), 1200, MID(1)).room, 2);
    // No line slips between the step and the pillar, which meet at a corner.
    assert_false(sight(MID(2), -500, MID(2), MID(3), -500, MID(3)).clear);
    assert_false(sight(MID(1), -500, MID(1), INT32_MAX, INT32_MIN, INT32_MIN).clear);
}

TEST(static_boxes_turn_by_quarters_only)
{
    static const int turned[][5] = {{NORTH, -10, 20, -30, 40},
                                    {EAST, -30, 40, -20, 10},
                                    {SOUTH, -20, 10, -40, 30},
                                    {WEST, -40, 30, -10, 20},
                                    {8192, -10, 20, -30, 40}};
    TombLevelData *level = tomb_builder_finish(plan_pool());
    TombStaticType types[] = {{.id = 9, .solid = {{-10, -100, -30}, {20, 0, 40}}, .flags = 2}, {.id = 4, .flags = 3}};
    TombRoomStatic placed[6] = {[5] = {.id = 4}};
    for (int i = 0; i < 5; i++) {
        placed[i] = (TombRoomStatic){{2000, 0, 3000}, (int16_t)turned[i][0], .id = 9};
    }
    level->static_types.items = types, level->static_types.count = 2;
    level->rooms.items[0].statics.items = placed, level->rooms.items[0].statics.count = 6;
    const TombGridRoom *room = &tomb_grid_decode(level)->rooms[0];
    expect(room->statics.count, 5);
    for (int i = 0; i < 5; i++) {
        const TombExtent box = room->statics.items[i];
        const int found[] = {box.min.x.value - 2000, box.max.x.value - 2000, box.min.z.value - 3000,
                             box.max.z.value - 3000};
        assert_memory_equal(found, turned[i] + 1, sizeof found);
    }
    tomb_level_destroy(level);
}

TEST(random_numbers_are_the_sheets)
{
    static const int numbers[] = {22845, 8066, 21794, 21176, 9597};
    begin_built(plan_pool());
    for (int i = 0; i < 5; i++) {
        expect(tomb_random(tomb), numbers[i]);
    }
}

static int add_mover(TombBuilder *builder)
{
    static const TombKeyframeDesc keys[] = {
        {.offset = {0, -40, 0}, .rotations = {{0, 32000, 0}}, .bounds = {{-8, 0, 0}, {8, 1, 1}}},
        {.offset = {0, -80, 0}, .rotations = {{0, -32000, 0}}, .bounds = {{-48, 0, 0}, {8, 1, 1}}}};
    static const TombDispatchDesc ways[] = {{.goal = 7, .low = 2, .high = 3, .animation = 1}};
    static const TombCommandDesc commands[] = {{TOMB_CODE_SOUND, {1, 200}},
                                               {TOMB_CODE_MOVE, {10, -20, 30}},
                                               {TOMB_CODE_JUMP, {-130, 9}},
                                               {TOMB_CODE_FINISH, {0}}};
    tomb_build_model(builder, 200, &(TombJointDesc){0}, 1);
    tomb_build_animation(builder, &(TombAnimationDesc){.state = 3,
                                                       .frames = 5,
                                                       .rate = 4,
                                                       .speed = 10 << 16,
                                                       .acceleration = 3 << 15,
                                                       .keyframes = keys,
                                                       .keyframe_count = 2,
                                                       .dispatches = ways,
                                                       .dispatch_count = 1});
    tomb_build_animation(
        builder,
        &(TombAnimationDesc){.state = 7, .frames = 2, .next_animation = 2, .commands = commands, .command_count = 4});
    tomb_build_animation(builder, &(TombAnimationDesc){.state = 8, .next_animation = 2});
    return put(builder, 200, 1, 1, EAST);
}

TEST(an_animation_step_follows_the_sheet)
{
    TombBuilder *builder = plan_pool();
    const int index = add_mover(builder);
    begin_built(builder);
    TombItem *mover = tomb_edit_item(tomb, index);
    mover->goal = 7;
    tomb_animate(tomb, mover);
    expect(mover->position.x.value, MID(1) + 11);
    expect(mover->state, 3);
    const TombBlend blend = tomb_blend(tomb->data, mover->animation, mover->frame);
    expect(tomb_blend_offset(blend).y.value, -50);
    expect(tomb_blend_bounds(blend).min.x.value, -18);
    expect(tomb_blend_rotation(blend, 0).y.value, 32000 + (65536 - 64000) / 4);
    tomb_animate(tomb, mover);
    expect(mover->state, 7);
    expect(tomb_animation_number(tomb, mover), 1);
    tomb_animate(tomb, mover);
    tomb_animate(tomb, mover);
    expect(mover->state * 10 + mover->goal, 88);
    expect(mover->status, TOMB_FINISHED);
    expect(mover->position.x.value, MID(1) + 11 + 30 + 9);
    expect(mover->position.y.value, -20 - 124);
    expect(mover->position.z.value, MID(1) - 10);
    mover->fall_speed.value = 127;
    tomb_animate(tomb, mover);
    tomb_animate(tomb, mover);
    expect(mover->fall_speed.value, 134);
    assert_false(tomb_set_animation(tomb, mover, 3, 0));
    hold(0, 1);
    expect(stage.heard[200], 1);
}

int test_floors(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_of_test1_are_the_sheets),
        cmocka_unit_test(joints_of_test1_are_the_sheets),
        cmocka_unit_test(trigger_words_read_as_the_sheet_says),
        cmocka_unit_test(slopes_follow_the_table),
        cmocka_unit_test(points_are_found_through_doorways_and_floors),
        cmocka_unit_test(doorways_and_floors_that_circle_end),
        cmocka_unit_test(sight_ends_at_the_nearest_block),
        cmocka_unit_test(static_boxes_turn_by_quarters_only),
        cmocka_unit_test(random_numbers_are_the_sheets),
        cmocka_unit_test(an_animation_step_follows_the_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
