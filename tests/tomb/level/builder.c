// The builder, against the format's own rules and examples.
#include "suites.h"
#include "tomb/support/play.h"
#include "tomb/world/floor.h"

#include <stdlib.h>

static const TombSector *sector_at(const TombLevelData *level, int index, int x, int z)
{
    const TombRoom *room = &level->rooms.items[index];
    return &room->sectors.items[(x - room->x / 1024) * room->columns_z + z - room->z / 1024];
}

static TombBuilder *builder_with_lara(void)
{
    TombLevelData *kit = sample_level();
    TombBuilder *builder = tomb_builder_create();
    tomb_build_borrow(builder, kit);
    tomb_level_destroy(kit);
    return builder;
}

static TernVec3 vector(TombVec16 point)
{
    return tern_vec3(point.x, point.y, point.z);
}

// Twice the area, pointing away from whoever sees it clockwise.
static TernVec3 area_of(const TernVec3 *corners, int count)
{
    return tern_vec3_cross(tern_vec3_sub(corners[2], corners[0]), tern_vec3_sub(corners[count - 1], corners[1]));
}

static void assert_face_on_the_rock(const Tomb *tomb, int index, const TernVec3 *corners, int count)
{
    const TombRoom *room = tomb_room(tomb, index);
    const TernVec3 away = tern_vec3_normalize(area_of(corners, count));
    const TernVec3 middle = tern_vec3_scale(tern_vec3_add(tern_vec3_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
    for (int behind = 0; behind < 2; behind++) {
        const TernVec3 point = tern_vec3_add_scaled(middle, away, behind ? 8 : -8);
        const TombLength3 at = tomb_point(room->x + (int32_t)point.x, (int32_t)point.y, room->z + (int32_t)point.z);
        const TombHeights heights = tomb_heights(tomb, index, at);
        if ((at.y.value > heights.floor.value || at.y.value < heights.ceiling.value) != behind) {
            fail_msg("%d, %d, %d is %s a face, with the floor at %d and the ceiling at %d", at.x.value, at.y.value,
                     at.z.value, behind ? "behind" : "before", heights.floor.value, heights.ceiling.value);
        }
    }
}

// The faces and portals of a closed room sum to no area, and each face has air before it and rock behind.
TEST(rooms_are_closed_and_drawn_where_they_collide)
{
    TombBuilder *builder = builder_with_lara();
    TernRandom random = {.key = 3};
    const TombRoomDesc rooms[] = {
        {.x = 1, .z = 1, .width = 6, .depth = 6, .floor = 4, .ceiling = 14, .detail = 2},
        {.x = 7, .z = 3, .width = 2, .depth = 1, .floor = 6, .ceiling = 11},
        {.x = 1, .z = 1, .width = 2, .depth = 1, .floor = -3, .ceiling = 4, .water = true},
    };
    for (size_t i = 0; i < TERN_COUNT(rooms); i++) {
        tomb_build_room(builder, &rooms[i]);
    }
    for (int i = 0; i < 20; i++) {
        TombSquare *square = tomb_build_square(builder, 0, 1 + i % 5, 3 + i / 5);
        int *fields[] = {&square->floor,   &square->tilt_x,         &square->tilt_z,
                         &square->ceiling, &square->ceiling_tilt_x, &square->ceiling_tilt_z};
        for (size_t k = 0; k < TERN_COUNT(fields); k++) {
            *fields[k] += (int)tern_random_below(&random, 7) - 3;
        }
        square->wall = i % 11 == 7;
    }
    tomb_build_entity(builder, 0, 1, tomb_floor_point(builder, 1, 8, 3), 0, 0);
    TombPlay play = tomb_play_built(builder);
    for (int index = 0; index < 3; index++) {
        const TombRoom *room = tomb_room(&play.tomb, index);
        TernVec3 sum = {0}, corners[4];
        for (uint32_t i = 0; i < room->quads.count + room->triangles.count; i++) {
            const int count = i < room->quads.count ? 4 : 3;
            const TombFace *face = count == 4 ? &room->quads.items[i] : &room->triangles.items[i - room->quads.count];
            for (int k = 0; k < count; k++) {
                corners[k] = vector(room->vertices.items[face->vertices[k]].position);
            }
            sum = tern_vec3_add(sum, area_of(corners, count));
            assert_face_on_the_rock(&play.tomb, index, corners, count);
        }
        assert_int_equal(room->portals.count, index ? 1 : 2);
        for (const TombPortal *portal = room->portals.items; portal < room->portals.items + room->portals.count;
             portal++) {
            for (int k = 0; k < 4; k++) {
                corners[k] = vector(portal->corners[k]);
            }
            assert_true(tern_vec3_dot(area_of(corners, 4), vector(portal->normal)) < 0);
            sum = tern_vec3_add(sum, area_of(corners, 4));
        }
        assert_near(tern_vec3_length(sum), 0, 4096); // Rounding; a click of one wall would be 524,288.
    }
    tomb_play_end(&play);
}

TEST(rooms_that_touch_are_joined)
{
    TombLevelData *level = sample_level();
    assert_memory_equal(&level->floor_data.items[sector_at(level, 0, 4, 1)->floor_data], ((uint16_t[]){0x8001, 1}), 4);
    assert_memory_equal(&level->floor_data.items[sector_at(level, 3, 3, 1)->floor_data], ((uint16_t[]){0x8001, 0}), 4);
    assert_int_equal(sector_at(level, 0, 4, 2)->floor, TOMB_WALL_CLICKS);
    assert_int_equal(sector_at(level, 0, 1, 2)->below, 2);
    assert_int_equal(sector_at(level, 2, 1, 2)->above, 0);
    assert_int_equal(sector_at(level, 0, 1, 1)->below, TOMB_NO_ROOM);
    assert_int_equal(level->rooms.items[1].alternate, 3);
    // The trigger went to the bottom of its column.
    assert_int_equal(sector_at(level, 0, 1, 2)->floor_data, 0);
    assert_memory_equal(&level->floor_data.items[sector_at(level, 2, 1, 2)->floor_data],
                        ((uint16_t[]){0x8004, 0x3e00, 0x0801, 0xa807}), 8);
    tomb_level_destroy(level);
}

TEST(triggers_are_written_as_the_formats_examples)
{
    static const struct {
        TombTriggerDesc desc;
        uint16_t words[7];
        size_t count;
    } CASES[] = {
        {{.when = TOMB_WHEN_SWITCH, .entity = 4, .actions = {{.what = TOMB_DO_ENTITY, .parameter = 5}}},
         {0x0003, 1, 0x8204, 0x3e00, 4, 0x8005},
         6},
        {{.x = 1, .actions = {{.what = TOMB_DO_SECRET}, {.what = TOMB_DO_CAMERA}}},
         {0x0003, 1, 0x8004, 0x3e00, 0x2800, 0x0400, 0x8000},
         7},
        {{.x = 2,
          .when = TOMB_WHEN_KEY,
          .entity = 8,
          .mask = 24,
          .actions = {{.what = TOMB_DO_ENTITY, .parameter = 6}}},
         {0x8304, 0x3000, 8, 0x8006},
         4},
        {{.x = 3, .when = TOMB_WHEN_PAD, .timer = 1, .actions = {{.what = TOMB_DO_ENTITY, .parameter = 9}}},
         {0x8104, 0x3e01, 0x8009},
         3},
        {{.x = 4, .actions = {{.what = TOMB_DO_END}}}, {0x8004, 0x3e00, 0x9c00}, 3},
    };
    TombBuilder *builder = tomb_builder_create();
    tomb_build_room(builder,
                    &(TombRoomDesc){.map = "cc...", .legend = (TombLegend[]){{'c', {.ceiling_tilt_x = 1}}, {0}}});
    for (size_t i = 0; i < TERN_COUNT(CASES); i++) {
        tomb_build_trigger(builder, 0, &CASES[i].desc);
    }
    TombLevelData *level = tomb_builder_finish(builder);
    for (size_t i = 0; i < TERN_COUNT(CASES); i++) {
        assert_memory_equal(&level->floor_data.items[sector_at(level, 0, (int)i, 0)->floor_data], CASES[i].words,
                            2 * CASES[i].count);
    }
    tomb_level_destroy(level);
}

TEST(zones_part_at_steps_too_high_for_their_creatures)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_build_room(builder, &(TombRoomDesc){.map = "..13.#."});
    TombLevelData *level = tomb_builder_finish(builder);
    assert_int_equal(level->boxes.count, 5);
    assert_int_equal(level->boxes.items[0].max_x, 2047);
    static const uint16_t ZONES[] = {1, 1, 2, 3, 4, 1, 1, 1, 2, 3, 1, 1, 1, 1, 2};
    assert_memory_equal(level->zones.items, ZONES, sizeof ZONES);
    assert_memory_equal(level->zones.items + 15, ZONES, sizeof ZONES);
    assert_memory_equal(&level->overlaps.items[level->boxes.items[1].link], ((uint16_t[]){0, 0x8002}), 4);
    tomb_level_destroy(level);
}

TEST(only_flyers_cross_slides_and_deadly_floors_and_nothing_crosses_rock)
{
    const TombLegend legend[] = {
        {'s', {.tilt_z = 3}}, {'*', {.deadly = true}}, {'^', {.floor = 16, .ceiling = 8}}, {0}};
    TombBuilder *builder = tomb_builder_create();
    tomb_build_room(builder, &(TombRoomDesc){.map = ".s.*.^", .legend = legend});
    TombLevelData *level = tomb_builder_finish(builder);
    static const uint16_t ZONES[] = {1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 1, 2};
    assert_int_equal(level->boxes.count, 6);
    assert_memory_equal(level->zones.items, ZONES, sizeof ZONES);
    tomb_level_destroy(level);
}

TEST(a_wall_casts_a_shadow)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_build_room(builder, &(TombRoomDesc){.map = "...#.", .darkness = 0.75f});
    tomb_build_light(builder, 0, tomb_sector_point(2, 0, 2), 1, 8000);
    tomb_build_room_sprite(builder, 0, 0, tomb_sector_point(0, 0, 0), false);
    tomb_build_room_sprite(builder, 0, 0, tomb_sector_point(4, 0, 0), false);
    TombLevelData *level = tomb_builder_finish(builder);
    const TombRoom *room = level->rooms.items;
    assert_int_equal(room->ambient, 4096 + 3072);
    assert_true(room->vertices.items[room->sprites.items[0].vertex].shade < room->ambient - 2000);
    assert_int_equal(room->vertices.items[room->sprites.items[1].vertex].shade, room->ambient);
    tomb_level_destroy(level);
}

TEST(pictures_keep_their_colours_and_holes)
{
    TernColor8 texels[16 * 8];
    for (int i = 0; i < 16 * 8; i++) {
        texels[i] = (TernColor8){(uint8_t)(2 * i), (uint8_t)(37 * i), (uint8_t)(255 - i), i == 5 ? 0 : 255};
    }
    TombBuilder *builder = tomb_builder_create();
    const TombPicture picture =
        tomb_build_picture(builder, &(TombPictureDesc){.width = 16, .height = 8, .texels = texels});
    tomb_build_room(builder, &(TombRoomDesc){.map = ".", .look = {picture, picture, picture}});
    TombLevelData *level = tomb_builder_finish(builder);
    assert_int_equal(level->textures.items[0].mode, 1);
    for (int i = 0; i < 16 * 8; i++) {
        const uint8_t index = level->pages.items[0].texels[i / 16][i % 16], *rgb = level->palette[index];
        assert_int_equal(index == 0, i == 5);
        assert_true(i == 5 || (abs(rgb[0] - texels[i].r / 4) <= 1 && abs(rgb[1] - texels[i].g / 4) <= 1 &&
                               abs(rgb[2] - texels[i].b / 4) <= 1));
        assert_memory_equal(level->palette[level->light_map[16][index]], rgb, 3);
    }
    tomb_level_destroy(level);
}

TEST(a_model_has_the_formats_tree_keyframes_and_running_frames)
{
    TombBuilder *builder = tomb_builder_create();
    TombShape shape = {0};
    tern_array_push(&shape.vertices, tern_vec3(0, 0, 100));
    tomb_build_mesh(builder, &shape);
    tomb_build_model(builder, 0, (TombJointDesc[]){{0}, {.parent = 0}, {.parent = 1}, {.parent = 0}, {.parent = 0}}, 5);
    // The root looks along +x, and the third joint straight up.
    const TombKeyframeDesc key = {.offset = {0, -7, 0}, .rotations = {[0] = {0, 16384, 0}, [2] = {16384, 0, 0}}};
    const TombKeyframeDesc example = {.rotations = {{(1014 - 1024) * 64, 64, 3 * 64}}};
    tomb_build_animation(
        builder,
        &(TombAnimationDesc){
            .frames = 6, .rate = 4, .next_animation = 1, .next_frame = 2, .keyframes = &key, .keyframe_count = 1});
    tomb_build_animation(builder, &(TombAnimationDesc){.frames = 3,
                                                       .keyframes = &example,
                                                       .keyframe_count = 1,
                                                       .dispatches = &(TombDispatchDesc){9, 1, 2, 1, 1},
                                                       .dispatch_count = 1});
    TombLevelData *level = tomb_builder_finish(builder);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(level->trees.items[4 * i], ((int[]){2, 0, 3, 1})[i]);
    }
    assert_memory_equal(level->frames.items, ((int16_t[]){0, 100, -107, -7, 0, 0, 0, -7, 0, 5}), 20);
    assert_int_equal(level->animations.items[1].frame_offset, 3 * (20 + 4 * 5));
    assert_memory_equal(level->frames.items + 3 * 20 + 10, "\x03\x04\x60\x3f", 4);
    assert_int_equal(level->animations.items[0].next_frame, 8);
    assert_memory_equal(level->dispatches.items, ((int16_t[]){7, 8, 1, 7}), 8);
    tomb_level_destroy(level);
}

TEST(a_sound_is_a_whole_wav_file)
{
    static const char WAV[] = "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x22\x56\0\0\x44\xac\0\0\2\0\x10\0data\x08\0\0\0"
                              "\0\0\xff\x7f\x01\x80\0\x40";
    TombLevelData *level = sample_level();
    assert_int_equal(level->samples.count, sizeof WAV - 1);
    assert_memory_equal(level->samples.items, WAV, sizeof WAV - 1);
    tomb_level_destroy(level);
}

int run_builder_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_are_closed_and_drawn_where_they_collide),
        cmocka_unit_test(rooms_that_touch_are_joined),
        cmocka_unit_test(triggers_are_written_as_the_formats_examples),
        cmocka_unit_test(only_flyers_cross_slides_and_deadly_floors_and_nothing_crosses_rock),
        cmocka_unit_test(zones_part_at_steps_too_high_for_their_creatures),
        cmocka_unit_test(a_wall_casts_a_shadow),
        cmocka_unit_test(pictures_keep_their_colours_and_holes),
        cmocka_unit_test(a_model_has_the_formats_tree_keyframes_and_running_frames),
        cmocka_unit_test(a_sound_is_a_whole_wav_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
