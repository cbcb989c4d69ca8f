// The loader, its checks, the builder, and our own game.
#include "suites.h"

#include <string.h>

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

int main(int argc, char **argv)
{
    if (argc > 1) {
        return strcmp(argv[1], "--record") == 0 ? run_guide(argv[2]) : run_long_tests();
    }
    return run_file_tests() + run_check_tests() + run_builder_tests() + run_own_tests();
}
