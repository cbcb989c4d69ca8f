// The kit's pictures as the far north has them: slate for sandstone, ice for rock, and snow for sand.
#include "brush.h"
#include "kit.h"

enum {
    SNOW = 0xe4f0ff,
    SNOW_SHADE = 0x9cb8ec,
    COPPER = 0xc8823c,
    MADDER = 0x8c2c28,
    BONE = 0xdcd8c8,
};

/// Rime gathers in patches, and in the hollows first.
static TombDab frosted(TombDab dab, TernVec2 at, float depth)
{
    const float rime = tomb_clouds(at, 8, 4, 40) + depth - 0.12f * (dab.relief - 2);
    dab.color = tern_vec3_lerp(dab.color, tomb_rgb(0xdce8f6), 0.5f * tern_smoothstep(0.35f, 0.85f, rime));
    return dab;
}

static TombDab slate(TernVec2 at, int variant)
{
    return frosted(tomb_coursed(at, variant, 0x586478, 0x8894a8), at, -0.07f);
}

static TombDab flags(TernVec2 at, int variant)
{
    const TernVec2 turned = {2 * (at.x + at.y), 2 * (at.x - at.y + 1)};
    const int dark = ((int)turned.x + (int)turned.y) % 2;
    (void)variant;
    return frosted(tomb_dressed(tomb_rgb(dark ? 0x606c84 : 0x98a0b0),
                                tern_min(tomb_from_edge(turned.x), tomb_from_edge(turned.y)) * 0.35f, at),
                   at, -0.04f);
}

static TombDab ice(TernVec2 at, int variant)
{
    (void)variant;
    const float cloud = tomb_clouds(at, 3, 3, 70),
                streak = tomb_clouds(tern_vec2(at.x, 0.5f + 0.06f * cloud), 9, 2, 72);
    const TombCrackle facets = tomb_crackle(tern_vec2(at.x + 0.1f * cloud, at.y), 3, 0, 8);
    const float crack = 1 - tern_smoothstep(0, 0.05f, facets.edge + 0.4f * tern_max(cloud - 0.5f, 0));
    const TernVec3 color = tomb_blend(0x3878b0, 0xb0e0f0, 0.22f * facets.tone + 0.7f * cloud + 0.5f * streak - 0.2f);
    return (TombDab){tern_vec3_lerp(color, tomb_rgb(0xe0f4fc), 0.45f * crack),
                     5 * tern_min(facets.edge, 0.5f) + 3 * streak, false};
}

static TombDab crags(TernVec2 at, int variant)
{
    (void)variant;
    TombDab dab = tomb_crag(at, 0x3c4458, 0x808ca4);
    const float ledges = tomb_clouds(tern_vec2(at.x, tern_fract(3 * at.y)), 3, 3, 44);
    dab.color = tern_vec3_lerp(dab.color, tomb_rgb(0xc8d8ec), 0.35f * tern_smoothstep(0.45f, 0.8f, ledges));
    return dab;
}

static TombDab snow(TernVec2 at, int variant)
{
    (void)variant;
    const float drift = tomb_clouds(at, 3, 3, 80), grain = tomb_clouds(at, 64, 1, 85);
    return (TombDab){tomb_blend(SNOW_SHADE, SNOW, 0.25f + 0.6f * drift + 0.2f * grain), 4 * drift + 0.15f * grain,
                     false};
}

static TombDab timber(TernVec2 at, int variant)
{
    (void)variant;
    const float grain = tomb_clouds(tern_vec2(at.x / 8, at.y), 32, 2, 9), board = tomb_chance((int)(at.y * 5), 0, 9);
    const TombDab boards =
        tomb_dressed(tomb_blend(0x584030, 0x94704c, 0.6f * grain + 0.4f * board), tomb_from_edge(at.y * 5) / 5, at);
    return tomb_raise(boards, 0x4c3424, 0.07f - tomb_from_edge(at.x));
}

static TombDab knotwork(TernVec2 at, int variant)
{
    (void)variant;
    const float rim = tomb_from_edge(at.y), plait = 0.055f * tern_sin(at.x * 4 * TERN_TAU);
    TombDab dab = {tomb_rgb(rim < 0.21f ? 0x2c3850 : MADDER), 0, false};
    dab = tomb_raise(dab, COPPER, 0.016f - tern_min(tern_abs(rim - 0.115f + plait), tern_abs(rim - 0.115f - plait)));
    dab = tomb_raise(
        dab, BONE,
        tern_max(tomb_tern_across(at, 0.78f), 0.016f - tern_min(tern_abs(rim - 0.21f), tern_abs(rim - 0.02f))));
    return tomb_weather(dab, at);
}

/// A compass rose.
static TombDab rose(TernVec2 at, int variant)
{
    (void)variant;
    const float x = tern_abs(at.x - 0.5f), y = tern_abs(at.y - 0.5f), radius = tern_vec2_length(tern_vec2(x, y));
    TombDab dab = {tomb_rgb(radius < 0.36f ? MADDER : 0x48546c), 0, false};
    dab = tomb_raise(dab, COPPER,
                     tern_max(0.02f - tern_abs(radius - 0.36f), 0.06f - 0.2f * radius - tern_abs(x - y) * 0.7f));
    dab = tomb_raise(dab, BONE, 0.085f - 0.18f * tern_max(x, y) - tern_min(x, y));
    return tomb_weather(tomb_raise(dab, 0x8894a8, 0.035f - tern_min(tomb_from_edge(at.x), tomb_from_edge(at.y))), at);
}

static TombDab grate(TernVec2 at, int variant)
{
    (void)variant;
    const float radius = tern_vec2_distance(at, tern_vec2(0.5f, 0.5f));
    const TombDab coals = {tomb_blend(0xf89028, 0x401008, 2.2f * radius + tomb_clouds(at, 8, 1, 3) - 0.5f), 0, false};
    return tomb_weather(tomb_raise(coals, 0x3c3c48, tern_max(radius - 0.38f, tomb_from_edge(at.x * 9) / 9 - 0.03f)),
                        at);
}

static TombDab shafts(TernVec2 at, int variant)
{
    (void)variant;
    const float groove = tomb_from_edge(at.x * 6 + at.y * 3);
    return frosted(tomb_weather((TombDab){tomb_blend(0x9ca8bc, 0x687488, groove * 1.8f), -2.4f * groove, false}, at),
                   at, -0.1f);
}

static TombDab pine(TernVec2 at, int variant)
{
    (void)variant;
    const float out = tern_abs(at.x - 0.5f), needles = tomb_clouds(at, 24, 2, 5);
    const float tiers = (at.y - 0.22f * out) * 7 + 0.7f * needles - 0.3f, bough = tern_fract(tiers);
    if (tiers > 0 && tiers < 6 &&
        out < (0.05f + 0.075f * tern_floor(tiers)) * (0.5f + 0.5f * bough) + 0.02f * tiers / 6) {
        return (TombDab){bough > 0.3f && bough < 0.62f && needles > 0.35f
                             ? tomb_blend(SNOW_SHADE, SNOW, needles)
                             : tomb_blend(0x142c2c, 0x386050, bough * needles * 1.6f),
                         0, false};
    }
    return (TombDab){tomb_rgb(0x403028), 0, out > 0.03f || at.y < 0.8f};
}

static TombDab icicles(TernVec2 at, int variant)
{
    (void)variant;
    const float length = 0.25f + 0.75f * tomb_chance((int)(at.x * 7), 0, 6), across = tern_fract(at.x * 7);
    return (TombDab){tomb_blend(SNOW, 0x68a8d8, across), 0, tern_abs(across - 0.5f) > 0.6f * (1 - at.y / length)};
}

static TombPicture tile(const TombKit *kit, TombPainter *painter, int variants)
{
    return tomb_paint_with(kit->builder, painter, (TombPictureDesc){.width = 128, .height = 128, .count = variants});
}

void tomb_kit_paint_winter(TombKit *kit)
{
    kit->blocks = tile(kit, slate, 2);
    kit->paving = tile(kit, flags, 1);
    kit->ice = tile(kit, ice, 1);
    kit->rock = tile(kit, crags, 1);
    kit->sand = tile(kit, snow, 1);
    kit->coffers = tile(kit, timber, 1);
    kit->frieze = kit->wave_frieze = tile(kit, knotwork, 1);
    kit->emblem = tile(kit, rose, 1);
    kit->grate = tile(kit, grate, 1);
    kit->flutes = tile(kit, shafts, 1);
    kit->fern = tomb_build_sprite(kit->builder, tile(kit, pine, 1), 1500, 2500);
    kit->vine = tomb_build_sprite(kit->builder,
                                  tomb_paint_with(kit->builder, icicles, (TombPictureDesc){.width = 64, .height = 64}),
                                  900, 3 * 256);
    tomb_kit_paint_elements(kit);
}
