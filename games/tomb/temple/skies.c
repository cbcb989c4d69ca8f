// Domes of sky, for rooms in the open.
#include "brush.h"
#include "kit.h"

enum {
    SIDES = 24,
    BANDS = 8
};

/// A chance offset that hides the palette's steps.
static float dither(TernVec2 at)
{
    return 0.012f * (tomb_chance((int)(at.x * 256), (int)(at.y * 256), 21) - 0.5f);
}

/// It goes twice around, and down from the zenith.
static TombDab night(TernVec2 at, int variant)
{
    (void)variant;
    const int x = (int)(at.x * 256), y = (int)(at.y * 256);
    TernVec3 color = tomb_blend(0x0a1030, 0x284878, at.y * at.y + dither(at));
    for (int i = 0; i < 2; i++) {
        const float hem =
            0.66f + 0.16f * (float)i + 0.3f * (tomb_clouds(tern_vec2(at.x, 0.3f), 4, 2, 30 + 3 * i) - 0.5f);
        const float rays = tomb_clouds(tern_vec2(at.x, 0.5f), 32, 2, 36 + i),
                    above = (hem - at.y) / (0.12f + 0.24f * rays);
        const float glow = tern_smoothstep(-0.12f, 0.04f, above) * (1 - tern_smoothstep(0, 1, above));
        color = tern_vec3_lerp(color, tomb_blend(0x58f0a0, 0x7850d0, 1.3f * above), glow * (0.3f + 0.5f * rays));
    }
    const float star = tomb_chance(x, y, 33);
    return (TombDab){star > 1 - 0.007f * at.y
                         ? tern_vec3_lerp(color, tomb_rgb(0xf0f4ff), 0.1f + 0.4f * tomb_chance(x, y, 34))
                         : color,
                     0, false};
}

/// It goes from the sun, in the north, half way around, with most of its texels near the sun.
static TombDab dawn(TernVec2 at, int variant)
{
    (void)variant;
    const float around = at.x * at.x, height = 1 - at.y + dither(at), glow = tern_exp(-5 * around - 4 * height);
    TernVec3 color = tern_vec3_lerp(tomb_blend(0xf4b88c, 0x90b0d4, 3.4f * height), tomb_rgb(0x3868b0),
                                    tern_smoothstep(0.2f, 0.9f, height));
    const float cloud = tomb_clouds(tern_vec2(around * 0.6f, tern_fract(2.5f * height + 0.1f)), 12, 3, 50);
    const float cover = tern_smoothstep(0.52f, 0.7f, cloud) * tern_smoothstep(0.04f, 0.14f, height) *
                        (1 - tern_smoothstep(0.3f, 0.6f, height));
    color = tern_vec3_lerp(color, tomb_blend(0xe0b0b4, 0xffe0c0, 2 * glow), 0.75f * cover);
    color = tern_vec3_lerp(color, tomb_rgb(0xffe098), 0.9f * glow);
    const float sun = tern_vec2_length(tern_vec2(180 * around, 90 * (1 - at.y) * (1 - at.y) - 2.5f));
    return (TombDab){tern_vec3_lerp(color, tomb_rgb(0xfffce8),
                                    tern_max(1 - tern_smoothstep(2.6f, 3.2f, sun), 0.6f * tern_exp(-sun / 6))),
                     0, false};
}

int tomb_kit_dome(const TombKit *kit, bool by_night, float radius)
{
    const TombPicture picture =
        tomb_paint_with(kit->builder, by_night ? night : dawn, (TombPictureDesc){.width = 256, .height = 256});
    TombShape shape = {.unshaded = true};
    for (int i = 0; i < SIDES * BANDS; i++) {
        const int side = i % (SIDES / 2), band = i / SIDES;
        const bool west = i % SIDES >= SIDES / 2, mirrored = west && !by_night;
        TernVec3 corners[4];
        TernVec2 uv[4];
        for (int k = 0; k < 4; k++) {
            uv[k] = tern_vec2((float)(side + ((k == 1 || k == 2) != mirrored)) / (0.5f * SIDES),
                              (float)(band + (k > 1)) / BANDS);
            const float height = by_night ? 1 - uv[k].y : (1 - uv[k].y) * (1 - uv[k].y);
            const float around = by_night ? uv[k].x + (float)west : uv[k].x * uv[k].x * (west ? -1.0f : 1.0f);
            const TernVec2 up = tern_vec2_from_angle(height * TERN_PI / 2),
                           out = tern_vec2_from_angle(around * TERN_PI);
            corners[k] = tern_vec3_scale(tern_vec3(up.x * out.y, -up.y, up.x * out.x), radius * 1024);
        }
        tomb_shape_quad(&shape, corners, (TombPaint){.picture = picture});
        for (int k = 0; k < 4; k++) {
            shape.faces.items[i].uv[k] = uv[k];
        }
    }
    return tomb_build_static_type(kit->builder, &shape, false);
}
