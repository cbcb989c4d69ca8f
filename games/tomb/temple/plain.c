// The game's other files, in their plainest form.
#include "../explorer/explorer.h"
#include "../menu/models.h"
#include "works.h"

#include <string.h>

void *tomb_make_title(size_t *size)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_menu_models(builder);
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 5, .depth = 5});
    tomb_build_cinematic_frame(builder, (TombCinematicFrame){{3584, -700, 5000}, {3584, -700, 1500}, 14560, 0});
    return tomb_builder_encode(builder, size);
}

void *tomb_make_shore(size_t *size)
{
    TombBuilder *builder = tomb_builder_create();
    const int room = tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 7, .depth = 7});
    for (int actor = 0; actor < 2; actor++) {
        TombShape shape = {0};
        tomb_shape_box(&shape, tern_vec3(-100, -700, -100), tern_vec3(100, 0, 100), (TombPaint){.color = 0xc04020});
        tomb_build_model(builder, 77 + actor, &(TombJointDesc){.mesh = tomb_build_mesh(builder, &shape)}, 1);
        const TombKeyframeDesc keys[] = {{.offset = {0}}, {.offset = {actor ? 900 : -900, 0, 0}}};
        tomb_build_animation(
            builder, &(TombAnimationDesc){.frames = TOMB_SHORE_TICKS, .rate = 210, .keyframes = keys, .keyframe_count = 2});
        tomb_build_entity(builder, 77 + actor, room, tomb_floor_point(builder, room, 4, 4), 0, 0);
    }
    for (int16_t i = 0; i < TOMB_SHORE_TICKS; i++) {
        tomb_build_cinematic_frame(builder, (TombCinematicFrame){{0, -500, 0}, {i, -800, -2500}, 14560, 0});
    }
    return tomb_builder_encode(builder, size);
}

void *tomb_make_dawn(size_t *size)
{
    enum { START = 512, FRAME = 16, AUDIO = 2205, CHUNKS = 3 };
    TernText text = {0};
    tern_text_append(&text, "ARMovie\nDawn\n-\nTern\n124\n16\n16\n16\n10.0\n1\n22050\n1\n8 bits unsigned\n1\n2\n0\n0\n256\n0\n0\n0\n");
    tern_text_append(&text, "%*s", 256 - (int)text.count, "");
    *size = START + CHUNKS * (FRAME + AUDIO);
    uint8_t *file = memset(tern_alloc(*size), 128, *size);
    for (int i = 0; i < CHUNKS; i++) {
        tern_text_append(&text, "%d,%d;%d\n%s", START + i * (FRAME + AUDIO), FRAME, AUDIO, i == CHUNKS - 1 ? "\n" : "");
        memcpy(file + START + i * (FRAME + AUDIO), (uint32_t[]){0x00800004, FRAME, ~0u, ~0u}, FRAME);
    }
    memcpy(file, text.items, text.count);
    tern_array_free(&text);
    return file;
}

float *tomb_compose(int track, int *length)
{
    *length = 2 * TOMB_MUSIC_RATE;
    float *samples = tern_alloc((size_t)*length * sizeof *samples);
    for (int i = 0; i < *length; i++) {
        samples[i] = 0.1f * tern_sin(TERN_TAU * (float)(i * (200 + track) % TOMB_MUSIC_RATE) / TOMB_MUSIC_RATE);
    }
    return samples;
}
