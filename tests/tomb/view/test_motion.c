// Poses, light, motion between ticks, sound, and the controls.
#include "studio.h"

#include "tomb/camera/camera.h"
#include "tomb/explorer/explorer.h"
#include "tomb/world/animation.h"

#include <tern/inspector.h>

enum {
    RATE = 24000,
    HUM = 90,
};

static TombBuilder *corridor(void)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    tomb_build_room(builder, &(TombRoomDesc){.width = 3, .depth = 20});
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, 1, 2), 0, 0);
    return builder;
}

TEST(laras_joints_are_where_the_format_notes_put_them)
{
    TombPlay play = tomb_play_community("trrando-test1.phd");
    const TombModel *model = tomb_model_of(play.tomb.data, 0);
    const int32_t standing = model->animation + 11;
    const TombStance stance = {.animation = standing, .frame = play.tomb.data->animations.items[standing].first};
    TernTransform meshes[15];
    tomb_pose(play.tomb.data, model, &stance, &stance, 1, meshes);
    assert_near(tern_vec3_distance(meshes[14].position, tomb_metres(-8, -685, -21)), 0, 1.5 / TOMB_METRE);
    assert_near(tern_vec3_distance(meshes[10].position, tomb_metres(122, -448, -17)), 0, 1.5 / TOMB_METRE);
    tomb_play_end(&play);
}

TEST(an_item_turns_by_roll_then_pitch_then_yaw)
{
    const TombAngle quarter = {16384};
    const TernVec3 ahead = tomb_metres(0, 0, 512), right = tomb_metres(512, 0, 0), down = tomb_metres(0, 512, 0);
    assert_near(tern_vec3_distance(tern_quat_rotate(tomb_quat_of((TombAngle3){.y = quarter}), ahead), right), 0, 1e-6);
    assert_near(tern_vec3_dot(tern_quat_rotate(tomb_quat_of((TombAngle3){.x = quarter}), ahead), down), -1, 1e-6);
    assert_near(tern_vec3_distance(tern_quat_rotate(tomb_quat_of((TombAngle3){.z = quarter}), right), down), 0, 1e-6);
    // Right rolls to down, down pitches to ahead, and ahead yaws to right.
    assert_near(
        tern_vec3_distance(tern_quat_rotate(tomb_quat_of((TombAngle3){quarter, quarter, quarter}), right), right), 0,
        1e-6);
}

TEST(an_item_takes_the_strongest_light_of_its_room)
{
    TombLight lights[] = {{{2048, 0, 0}, 4000, 2048}, {{0, -1024, 0}, 1000, 8000}};
    TombRoom room = {.ambient = 6191};
    assert_near(tomb_lighting_at(&room, tern_vec3(0, 0, 0)).shade, 6191, 0);
    assert_near(tomb_lighting_at(&room, tern_vec3(0, 0, 0)).contrast, 0, 0);
    room.lights.items = lights;
    room.lights.count = 2;
    // A is 2,000. At its falloff the first gives half of its 4,000, so B is 4,000.
    const TombLighting light = tomb_lighting_at(&room, tern_vec3(0, 0, 0));
    assert_near(light.shade, 8191 - 3000, 0.01);
    assert_near(light.contrast, 1000, 0.01);
    assert_near(light.to_light.x, 1, 1e-6);
}

static TernVec3 drawn_hips(const TombPlay *play)
{
    const TernEntity root = stage_of(play)->set->figures.items[play->tomb.state->lara].root;
    const TernAffine hips = tern_world_transform(play->world, tern_first_child(play->world, root));
    return tern_affine_position(&hips);
}

TEST(she_is_drawn_evenly_at_any_rate_and_a_tick_sooner_with_prediction)
{
    TombPlay play = open_studio(corridor(), false);
    tomb_play_hold(&play, TOMB_KEY_FORWARD);
    run_frames(&play, 1, 60);
    const double step = 30.0 / 144, speed = 47 / TOMB_METRE;
    for (int predict = 0; predict < 2; predict++) {
        tern_edit_resource(play.world, TombStyle)->predict = predict;
        run_frames(&play, step, 2);
        for (int frame = 0; frame < 60; frame++) {
            const TernVec3 hips = drawn_hips(&play), eye = stage_of(&play)->eye;
            run_frames(&play, step, 1);
            assert_near(hips.z - drawn_hips(&play).z, speed * step, 0.3 * speed * step);
            assert_near(eye.z - stage_of(&play)->eye.z, speed * step, 0.3 * speed * step);
        }
    }
    const float predicted = drawn_hips(&play).z;
    tern_edit_resource(play.world, TombStyle)->predict = false;
    run_frames(&play, 0, 2);
    assert_near(drawn_hips(&play).z - predicted, speed, 0.3 * speed);
    tomb_play_end(&play);
}

TEST(no_frame_shows_her_jump_where_an_animation_moves_her)
{
    TombBuilder *builder = corridor();
    tomb_build_square(builder, 0, 1, 3)->floor = 3;
    TombPlay play = open_studio(builder, false);
    run_frames(&play, 1, 2);
    for (int frame = 0; frame < 2 * 160; frame++) {
        const TernVec3 hips = drawn_hips(&play);
        tomb_play_hold(&play, play.tomb.lara->position.y.value == 0 ? TOMB_KEY_FORWARD | TOMB_KEY_ACTION
                              : frame > 260                         ? TOMB_KEY_ROLL
                                                                    : 0);
        run_frames(&play, 0.5, 1);
        assert_near(tern_vec3_distance(drawn_hips(&play), hips), 0, 0.25);
        if (frame == 250) {
            assert_int_equal(play.tomb.lara->position.y.value, -768);
        }
    }
    tomb_play_end(&play);
}

TEST(the_view_changes_no_hash)
{
    TombPlay seen = open_studio(corridor(), false), unseen = tomb_play_built(corridor());
    for (uint32_t i = 0; i < 90; i++) {
        const uint32_t keys = (uint32_t)tern_hash_u64(i / 6) & 0x9f;
        tomb_play_hold(&seen, keys);
        run_frames(&seen, 1.0001, 1);
        tomb_play_ticks(&unseen, keys, 1);
        assert_int_equal(tern_world_hash(seen.world), tern_world_hash(unseen.world));
    }
    tomb_play_end(&seen);
    tomb_play_end(&unseen);
}

// How far the picture strays from where it rested, in metres and in radians, in a shake and then a drop.
static TernVec2 quake(bool allowed, uint64_t *hash)
{
    TombPlay play = open_studio(corridor(), false);
    tern_edit_resource(play.world, TernDrawn)->no_shake = !allowed;
    run_frames(&play, 1, 90);
    const TombStage rest = *stage_of(&play);
    TernVec2 most = {0};
    for (int frame = 0; frame < 80; frame++) {
        if (frame % 60 == 0) {
            play.tomb.camera->shake.value = frame ? 100 : -150;
        }
        run_frames(&play, 0.5, 1);
        most.x = tern_max(most.x, tern_vec3_distance(stage_of(&play)->eye, rest.eye));
        const TernVec3 facing = tern_quat_rotate(stage_of(&play)->rotation, tern_vec3(0, 0, -1));
        most.y = tern_max(most.y, tern_vec3_distance(facing, tern_quat_rotate(rest.rotation, tern_vec3(0, 0, -1))));
    }
    *hash = tern_world_hash(play.world);
    tomb_play_end(&play);
    return most;
}

TEST(the_setting_for_camera_shake_stills_the_picture_and_changes_no_hash)
{
    uint64_t shaken, still;
    assert_true(quake(true, &shaken).x > 50 / TOMB_METRE);
    const TernVec2 most = quake(false, &still);
    assert_near(most.x, 0, 1e-5);
    assert_near(most.y, 0, 1e-5);
    assert_int_equal(shaken, still);
}

static void tap(TombPlay *play, TernControl key, int frames)
{
    tern_send(play->world, (TernControlEvent, .control = key, .value = 1));
    run_frames(play, 1, frames);
    tern_send(play->world, (TernControlEvent, .control = key, .value = 0));
    run_frames(play, 1, 1);
}

TEST(keys_move_her_and_the_photo_camera_flies_through_walls_while_she_waits)
{
    TombPlay play = open_studio(corridor(), false);
    const int32_t start = play.tomb.lara->position.z.value;
    tap(&play, TERN_KEY_W, 20);
    assert_true(play.tomb.lara->position.z.value > start + 300);
    tap(&play, TERN_KEY_P, 1);
    const uint64_t hash = tern_world_hash(play.world);
    const TernVec3 from = stage_of(&play)->eye;
    tap(&play, TERN_KEY_D, 30);
    assert_near(stage_of(&play)->eye.x - from.x, 4, 0.01);
    assert_int_equal(stage_of(&play)->room, TOMB_NONE);
    assert_true(tomb_slot_is_seen(&stage_of(&play)->set->seen, 0));
    tap(&play, TERN_KEY_A, 30);
    assert_int_equal(stage_of(&play)->room, 0);
    assert_int_equal(tern_world_hash(play.world), hash);
    tap(&play, TERN_KEY_P, 1);
    assert_int_not_equal(tern_world_hash(play.world), hash);
    tomb_play_end(&play);
}

TEST(the_inspector_sees_from_its_own_camera_and_moves_her_to_another_room)
{
    TombBuilder *builder = corridor();
    tomb_build_room(builder, &(TombRoomDesc){.x = 4, .z = 1, .width = 3, .depth = 3});
    TombPlay play = open_studio(builder, false);
    run_frames(&play, 1, 1);
    assert_false(tomb_slot_is_seen(&stage_of(&play)->set->seen, 1));
    const TernEntity camera = tern_spawn(play.world, (TernTransform, .position = {11, 1, -5}));
    tern_set_resource(play.world, (TernInspection, .camera = camera));
    run_frames(&play, 1, 1);
    assert_true(tomb_slot_is_seen(&stage_of(&play)->set->seen, 1) &&
                !tomb_slot_is_seen(&stage_of(&play)->set->seen, 0));

    const TernEntity entity = tern_list_items(play.world, &play.tomb.state->items)[0];
    const TernInspectable *stand_in = tern_get(play.world, entity, TernInspectable);
    assert_true(tern_entity_equal(stand_in->figure, stage_of(&play)->set->figures.items[0].root));
    assert_string_equal(stand_in->name, "Lara, type 0");
    TombItem item = *play.tomb.lara;
    // A metre is 512 units, and y and z are turned round, so a turn to the left lowers her yaw.
    const TernTransform place = {{11, 0.5f, -5}, tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_PI / 2), {1, 1, 1}};
    stand_in->placing->set(play.world, &item, &place);
    assert_true(item.position.x.value == 5632 && item.position.y.value == -256 && item.position.z.value == 2560);
    assert_true(item.room == 1 && item.rotation.y.value == -16384);
    assert_near(tern_vec3_distance(stand_in->placing->get(play.world, &item).position, place.position), 0, 0);
    tomb_play_end(&play);
}

// The root of the mean square, once it has settled.
static double loudness_at(TombPlay *play, int32_t room, int x, int z)
{
    tomb_play_place(play, room, tomb_point(1024 * x + 512, room ? -1024 : 0, 1024 * z + 512), (TombAngle){0});
    double squares = 0;
    for (int tick = 0; tick < 30; tick++) {
        float samples[RATE / TOMB_TICK_RATE][2];
        run_frames(play, 1, 1);
        tern_audio_render(play->world, samples[0], TERN_COUNT(samples));
        for (size_t i = 0; tick >= 20 && i < TERN_COUNT(samples); i++) {
            squares += samples[i][0] * samples[i][0] + samples[i][1] * samples[i][1];
        }
    }
    return sqrt(squares / (RATE / 3.0));
}

TEST(a_sound_source_fades_over_eight_sectors_and_is_muffled_under_water)
{
    TombBuilder *builder = corridor();
    float whistle[2205];
    for (size_t i = 0; i < TERN_COUNT(whistle); i++) {
        whistle[i] = 0.5f * (float)sin(2 * TERN_DPI * 5000 * (double)i / 22050);
    }
    tomb_build_sound(builder, HUM, &(TombSoundDesc){whistle, TERN_COUNT(whistle), .loop = true});
    tomb_build_sound_source(builder, HUM, tomb_sector_point(1, 4, 2), true, true);
    tomb_build_room(builder, &(TombRoomDesc){.x = 4, .z = 2, .width = 1, .depth = 5, .water = true});
    TombPlay play = open_studio(builder, false);
    assert_true(tern_audio_capture(play.world, RATE));
    const double near = loudness_at(&play, 0, 1, 6), far = loudness_at(&play, 0, 1, 10);
    assert_true(near > 0.05);
    assert_near(far / near, (8.0 - 6) / (8 - 2), 0.05);
    assert_near(loudness_at(&play, 0, 1, 13), 0, 1e-3);
    assert_true(loudness_at(&play, 1, 4, 4) < 0.3 * near * 5 / 6);
    tomb_play_end(&play);
}

int run_motion_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(laras_joints_are_where_the_format_notes_put_them),
        cmocka_unit_test(an_item_turns_by_roll_then_pitch_then_yaw),
        cmocka_unit_test(an_item_takes_the_strongest_light_of_its_room),
        cmocka_unit_test(she_is_drawn_evenly_at_any_rate_and_a_tick_sooner_with_prediction),
        cmocka_unit_test(no_frame_shows_her_jump_where_an_animation_moves_her),
        cmocka_unit_test(the_view_changes_no_hash),
        cmocka_unit_test(the_setting_for_camera_shake_stills_the_picture_and_changes_no_hash),
        cmocka_unit_test(keys_move_her_and_the_photo_camera_flies_through_walls_while_she_waits),
        cmocka_unit_test(the_inspector_sees_from_its_own_camera_and_moves_her_to_another_room),
        cmocka_unit_test(a_sound_source_fades_over_eight_sectors_and_is_muffled_under_water),
    };
    return cmocka_run_group_tests_name("motion", tests, NULL, NULL);
}
