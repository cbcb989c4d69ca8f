// The loader, its checks, the builder, and the game's own level.
#include "guide.h"
#include "suites.h"
#include "support/scratch.h"
#include "tomb/temple/temple.h"

#include <tern/io.h>

static const char *record_path;

static void add_sample_models(TombBuilder *builder)
{
    TernColor8 texels[2 * 4 * 4];
    for (size_t i = 0; i < TERN_COUNT(texels); i++) {
        texels[i] = (TernColor8){(uint8_t)(8 * i), 100, 40, 255};
    }
    const TombPicture picture = tomb_build_picture(
        builder, &(TombPictureDesc){.width = 4, .height = 4, .texels = texels, .count = 2, .animated = true});
    tomb_build_sequence(builder, 93, tomb_build_sprite(builder, picture, 100, 100), 2);
    TombShape shape = {0};
    tomb_shape_tube(&shape, (TombShapeRing[]){{{0, -100, 0}, 0, 0}, {{0, 0, 0}, 50, 50}}, 2, 3,
                    (TombPaint){.color = 0xff0000});
    tomb_shape_quad(&shape, (TernVec3[]){{0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0}}, (TombPaint){.picture = picture});
    const int mesh = tomb_build_mesh(builder, &shape);
    tomb_shape_box(&shape, tern_vec3(-50, -100, -50), tern_vec3(50, 0, 50), (TombPaint){.color = 0x00ff00});
    tomb_build_static_type(builder, &shape, true);
    tomb_build_model(builder, 0, (TombJointDesc[]){{.mesh = mesh}, {.mesh = mesh, .offset = {0, -300, 0}}}, 2);
    tomb_build_animation(
        builder, &(TombAnimationDesc){
                     .state = 2, .frames = 3, .dispatches = &(TombDispatchDesc){1, 0, 2, 1, 0}, .dispatch_count = 1});
    tomb_build_animation(builder, &(TombAnimationDesc){.state = 1,
                                                       .frames = 4,
                                                       .rate = 2,
                                                       .speed = 40 << 16,
                                                       .command_count = 2,
                                                       .commands = (TombCommandDesc[]){{TOMB_CODE_SOUND, {1, 5}},
                                                                                       {TOMB_CODE_MOVE, {0, 0, 9}}}});
    tomb_build_model(builder, 55, &(TombJointDesc){.mesh = mesh}, 1);
    tomb_build_model(builder, 57, &(TombJointDesc){.mesh = mesh}, 1);
    tomb_build_sound(builder, 5, &(TombSoundDesc){.samples = (float[]){0, 1, -1, 0.5f}, .length = 4});
}

TombLevelData *sample_level(void)
{
    TombBuilder *builder = tomb_builder_create();
    add_sample_models(builder);
    tomb_build_room(builder, &(TombRoomDesc){.x = 1,
                                             .z = 1,
                                             .ceiling = 4,
                                             .map = "..s\n...\n",
                                             .legend = (TombLegend[]){{'s', {.floor = 1, .tilt_x = 1}}, {0}}});
    tomb_build_room(builder, &(TombRoomDesc){.x = 4, .z = 1, .width = 1, .depth = 1, .ceiling = 4});
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 2, .width = 1, .depth = 1, .floor = -4, .water = true});
    tomb_build_alternate(builder, 1, false);
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, 1, 1), 0, 0);
    const int lever = tomb_build_entity(builder, 55, 0, tomb_floor_point(builder, 0, 2, 2), 0, 0);
    const int door = tomb_build_entity(builder, 57, 0, tomb_floor_point(builder, 0, 3, 1), -16384, 0);
    const int camera = tomb_build_camera(builder, 0, tomb_sector_point(2, 1, 2));
    const int sink = tomb_build_sink(builder, 2, tomb_sector_point(1, 2, -2), 3);
    tomb_build_trigger(builder, 0,
                       &(TombTriggerDesc){.x = 2,
                                          .z = 2,
                                          .when = TOMB_WHEN_SWITCH,
                                          .entity = lever,
                                          .actions = {{.what = TOMB_DO_ENTITY, .parameter = door},
                                                      {.what = TOMB_DO_CAMERA, .parameter = camera},
                                                      {.what = TOMB_DO_FLIP}}});
    tomb_build_trigger(builder, 0,
                       &(TombTriggerDesc){.x = 1,
                                          .z = 2,
                                          .actions = {{.what = TOMB_DO_CURRENT, .parameter = sink},
                                                      {.what = TOMB_DO_SECRET, .parameter = 7}}});
    tomb_build_light(builder, 0, tomb_sector_point(2, 1, 3), 0.5f, 3000);
    tomb_build_static(builder, 0, 0, tomb_sector_point(3, 2, 1), 0);
    tomb_build_room_sprite(builder, 0, 0, tomb_sector_point(2, 1, 0), false);
    tomb_build_sound_source(builder, 5, tomb_sector_point(2, 1, 0), true, false);
    return tomb_builder_finish(builder);
}

TEST(the_temple_is_a_sound_file_and_always_the_same)
{
    assert_int_equal(tomb_build_command(2, (char *[]){"build", "temple.phd"}), 0);
    size_t size = 0, size_again = 0;
    void *file = tern_files_read(NULL, "temple.phd", 1 << 24, &size), *again = tomb_temple(&size_again);
    assert_int_equal(size, size_again);
    assert_memory_equal(file, again, size);
    TombLevelData *level = tomb_level_parse("temple", file, size);
    TombFindings findings;
    assert_true(level && tomb_level_check("temple", level, &findings));
    assert_int_equal(findings.count, 0);
    for (uint32_t i = 0; i < level->animations.count; i++) {
        const int16_t *word = &level->commands.items[level->animations.items[i].first_command];
        for (int left = level->animations.items[i].command_count; left > 0; left--) {
            assert_true(word[0] != TOMB_CODE_SOUND || level->sound_map[word[2]] >= 0);
            word += word[0] == TOMB_CODE_MOVE                                        ? 4
                    : word[0] == TOMB_CODE_FREE_HANDS || word[0] == TOMB_CODE_FINISH ? 1
                                                                                     : 3;
        }
    }
    tomb_level_destroy(level);
    tern_free(file);
    tern_free(again);
}

TEST(a_guide_plays_from_the_title_to_the_end_with_both_secrets)
{
    TombPlay play = {.app = tern_app_create(&(TernAppDesc){.title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .simulation_only = true})};
    play.world = tern_app_world(play.app);
    assert_true(tomb_game_add(play.app, &(TombGameDesc){.game = ""}) && tern_app_step(play.app));
    TernText script = {0};
    tern_text_append(&script, "# Plays our own game with its secrets. `test_tomb_level --record FILE` writes it anew.\n- {version: 1}\n");
    tomb_guide_game(&play, &script);
    assert_true(!record_path || tern_file_write(record_path, script.items, script.count));
    tern_array_free(&script);
    tomb_play_end(&play);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest temple[] = {scratch_test(the_temple_is_a_sound_file_and_always_the_same)};
    const struct CMUnitTest route[] = {cmocka_unit_test(a_guide_plays_from_the_title_to_the_end_with_both_secrets)};
    if (argc > 1 && strcmp(argv[1], "--record") == 0) {
        record_path = argv[2];
        return cmocka_run_group_tests(route, NULL, NULL);
    }
    return run_file_tests() + run_check_tests() + run_builder_tests() + cmocka_run_group_tests(temple, NULL, NULL);
}
