// The film: the sun comes up behind the temple's headland, terns cross it, and the title appears.
#include "../build/film.h"
#include "brush.h"
#include "works.h"

#include <string.h>

enum {
    WIDTH = 320,
    HEIGHT = 160,
    HORIZON = 112,
    SUN_X = 205,
    FRAME_RATE = 15,
    FRAMES = 8 * FRAME_RATE,
};

/// What does not move, each from 0 to 1.
typedef struct Plate {
    float cloud, land, title;
} Plate;

/// Strokes between points of a grid 3 across and 5 down, as pairs of digits. A space lifts the pen.
static const char *const LETTERS[128] = {
    ['T'] = "0020 1014",        ['H'] = "0004 2024 0222", ['E'] = "20000424 0212",
    ['F'] = "200004 0212",      ['L'] = "000424",         ['I'] = "1014 0020 0424",
    ['G'] = "2010010314242212", ['O'] = "10010314232110", ['R'] = "040010211202 1224",
    ['N'] = "04002420",
};

/// How far inside a line of text, which is centred on `middle`. `unit` is the grid's step.
static float lettering(TernVec2 at, const char *text, TernVec2 middle, float unit)
{
    const float length = (float)strlen(text), along = (at.x - middle.x) / (4.4f * unit) + length / 2;
    const TernVec2 point = {(tern_fract(along) - 0.5f) * 4.4f, (at.y - middle.y) / unit};
    const char *pen = along > 0 && along < length && tern_abs(point.y) < 3 ? LETTERS[(int)text[(int)along]] : NULL;
    float inside = -1;
    for (; pen && pen[2]; pen += pen[2] == ' ' ? 3 : 2) {
        if (pen[2] != ' ') {
            const TernVec2 from = {1.35f * (float)(pen[0] - '1'), (float)(pen[1] - '2')},
                           to = {1.35f * (float)(pen[2] - '1'), (float)(pen[3] - '2')};
            inside = tern_max(inside, unit * tomb_stroke(point, from, to, 0.3f, 0.3f));
        }
    }
    return inside;
}

static bool is_land(float x, float y)
{
    const float rough = tomb_clouds(tern_vec2(x / WIDTH, y / WIDTH), 16, 3, 2) - 0.5f, from_axis = tern_abs(x - 52);
    const bool cliff = y > 92 + 44 * tern_smoothstep(80, 135, x + 24 * rough) && y < 146 - 0.16f * x + 14 * rough;
    const bool columns = y > 70 && y <= 93 && from_axis < 24 && tomb_from_edge(from_axis / 8.6f) > 0.27f;
    return cliff || columns || (from_axis < 27 && y > 57 + 0.36f * from_axis && y <= 71) ||
           (from_axis < 29 && y > 89 && y < 94);
}

static Plate plate_at(int x, int y)
{
    const TernVec2 at = {(float)x + 0.5f, (float)y + 0.5f};
    const float cloud = tomb_clouds(tern_vec2(at.x / WIDTH, at.y / HEIGHT), 4, 1, 6) * 0.4f +
                        0.6f * tomb_clouds(tern_vec2(at.x / WIDTH / 5, at.y / HEIGHT), y < HORIZON ? 16 : 96, 2, 7);
    const float title = tern_max(lettering(at, "THE FLIGHT OF", tern_vec2(SUN_X, 24), 2.3f),
                                 lettering(at, "THE TERN", tern_vec2(SUN_X, 48), 4.6f));
    return (Plate){cloud, 0.5f * (float)(is_land(at.x - 0.25f, at.y - 0.25f) + is_land(at.x + 0.25f, at.y + 0.25f)),
                   tern_clamp(title + 0.5f, 0, 1)};
}

static TernColor8 pixel_of(TernVec3 color)
{
    return (TernColor8){(uint8_t)tern_min(color.x, 255), (uint8_t)tern_min(color.y, 255),
                        (uint8_t)tern_min(color.z, 255), 255};
}

static void draw_tern(TernColor8 *pixels, TernVec2 middle, float span, float beat)
{
    for (int y = TERN_MAX((int)(middle.y - span), 0); y < TERN_MIN((int)(middle.y + span), HEIGHT); y++) {
        for (int x = TERN_MAX((int)(middle.x - span), 0); x < TERN_MIN((int)(middle.x + span), WIDTH); x++) {
            const TernVec2 at = {tern_abs((float)x - middle.x) / span, ((float)y - middle.y) / span},
                           wrist = {0.42f, -0.12f - 0.25f * beat};
            const float inside = tern_max(tomb_stroke(at, tern_vec2(0, 0.05f), wrist, 0.1f, 0.06f),
                                          tomb_stroke(at, wrist, tern_vec2(0.95f, 0.05f - 0.6f * beat), 0.06f, 0));
            const TernColor8 was = pixels[y * WIDTH + x];
            pixels[y * WIDTH + x] = pixel_of(
                tern_vec3_scale(tern_vec3(was.r, was.g, was.b), 1 - 0.85f * tern_clamp(inside * span + 0.5f, 0, 1)));
        }
    }
}

static void draw(void *user, int frame, TernColor8 *pixels)
{
    const Plate *plates = user;
    const float time = (float)frame / FRAME_RATE, day = tern_smoothstep(0, 5, time), sun_y = HORIZON + 12 - 4.2f * time;
    const float fade = tern_smoothstep(0, 0.8f, time) - tern_smoothstep(7.1f, 7.9f, time),
                named = tern_smoothstep(3, 4.2f, time);
    const TernVec3 zenith = tomb_blend(0x0c1030, 0x284c90, day), low = tomb_blend(0x583858, 0xf8a468, day),
                   gold = tomb_rgb(0xffe8a8);
    const TernVec3 land = tomb_blend(0x08060c, 0x281c28, day), rose = tomb_blend(0x483050, 0xf0a898, day);
    for (int y = 0; y < HEIGHT; y++) {
        const bool sea = y >= HORIZON;
        const float depth = (float)(y - HORIZON), down = sea ? 1 - depth / 60 : (float)y / HORIZON,
                    dy = sea ? 0.5f * depth : (float)y - sun_y;
        const TernVec3 base = tern_vec3_scale(tern_vec3_lerp(zenith, low, down * down * down), sea ? 0.62f : 1);
        const int drift = sea ? (int)(4 + 4 * tern_sin(2.2f * time + 1.7f * depth)) : 0;
        for (int x = 0; x < WIDTH; x++) {
            const Plate *plate = &plates[y * WIDTH + x];
            const float dx = (float)(x - SUN_X), far = dx * dx + dy * dy,
                        cloud = plate[x < WIDTH - 8 ? drift : 0].cloud;
            float glow = day * 500 / (500 + far);
            TernVec3 color = base;
            if (sea) {
                glow = 0.3f * glow +
                       tern_clamp(9 * (cloud - 0.68f + 0.3f * day * (120 + 14 * depth) / (120 + 14 * depth + dx * dx)),
                                  0, day * 0.9f);
            } else {
                color = tern_vec3_lerp(color, rose, tern_clamp(4 * (cloud - 0.52f), 0, 0.8f) * down);
                glow = tern_max(0.8f * glow, tern_clamp((130 - far) / 20, 0, 1.25f));
            }
            color = tern_vec3_lerp(tern_vec3_lerp(color, gold, glow), land, plate->land);
            pixels[y * WIDTH + x] =
                pixel_of(tern_vec3_scale(tern_vec3_lerp(color, tomb_rgb(0xfff4d8), named * plate->title), fade));
        }
    }
    for (int i = 0; i < 3; i++) {
        const float bird = (float)i;
        draw_tern(pixels,
                  tern_vec2(70 - 22 * bird + (24 - 2 * bird) * time, 62 + 7 * bird + 3 * time - bird * bird * 2),
                  14 - 2.5f * bird - 0.6f * time, tern_sin(9 * time + 2 * bird));
    }
}

void *tomb_make_dawn(size_t *size)
{
    Plate *plates = tern_alloc(sizeof *plates * WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        plates[i] = plate_at(i % WIDTH, i / WIDTH);
    }
    int length = 0;
    float *samples = tomb_compose(TOMB_TRACK_DAWN, &length);
    TERN_ASSERT(length >= FRAMES * (TOMB_MUSIC_RATE / FRAME_RATE), "the film outlasts its music");
    void *file = tomb_encode_film(
        &(TombFilmDesc){"Dawn", WIDTH, HEIGHT, FRAMES, FRAME_RATE, TOMB_MUSIC_RATE, samples, draw, plates}, size);
    tern_free(samples);
    tern_free(plates);
    return file;
}
