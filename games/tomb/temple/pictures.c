// The temple's pictures.
#include "brush.h"
#include "kit.h"

enum {
    FRAMES = 8,
    SANDSTONE = 0xc9a872,
    PALE_STONE = 0xdcc9a0,
    TURQUOISE = 0x2f8f8c,
    LAPIS = 0x27497c,
    OCHRE = 0xa5502e,
    GOLD = 0xe2b347,
};

static TombDab blocks(TernVec2 at, int variant)
{
    return tomb_coursed(at, variant, 0xb48d5c, 0xd6b985);
}

static TombDab dark_blocks(TernVec2 at, int variant)
{
    return tomb_coursed(at, variant, 0x6e4032, 0x9c6244);
}

static TombDab moss(TernVec2 at, int variant)
{
    (void)variant;
    const float tufts = tomb_clouds(at, 20, 3, 31);
    return (TombDab){tomb_blend(0x35491f, 0x7c8f3c, tufts * 0.9f + tomb_clouds(at, 3, 2, 35) - 0.45f), 2 * tufts,
                     false};
}

static TombDab mossy_blocks(TernVec2 at, int variant)
{
    TombDab dab = tomb_coursed(at, variant, 0x7f8672, 0xa9aa8e);
    const float middle = 4 * tern_min(tomb_from_edge(at.x), tomb_from_edge(at.y));
    const float damp =
        tern_lerp(tomb_clouds(at, 4, 4, 40), tomb_clouds(at, 4, 4, 50 + 5 * variant), tern_min(middle, 1));
    dab.color = tern_vec3_lerp(dab.color, moss(at, 0).color,
                               0.85f * tern_smoothstep(0.42f, 0.6f, damp - 0.05f * (dab.relief - 2)));
    return dab;
}

static TombDab paving(TernVec2 at, int variant)
{
    const float tone = tomb_chance((int)(at.x * 2), (int)(at.y * 2), variant + 10);
    float edge = tern_min(tomb_from_edge(at.x * 2), tomb_from_edge(at.y * 2)) / 2;
    if (tone > 0.8f) {
        edge = tern_min(edge, 0.005f + 0.25f * tomb_crackle(at, 3, 0, variant).edge);
    }
    return tomb_dressed(tomb_blend(0xa58e68, 0xc8b48c, tone), edge, at);
}

static TombDab mosaic(TernVec2 at, int variant)
{
    (void)variant;
    static const uint32_t RINGS[] = {GOLD, PALE_STONE, LAPIS, TURQUOISE, TURQUOISE, PALE_STONE, TURQUOISE, LAPIS};
    const int x = (int)(at.x * 16), y = (int)(at.y * 16);
    const int ring = (int)(tern_abs((float)x - 7.5f) + tern_abs((float)y - 7.5f)) / 2;
    const float face = tern_smoothstep(0.02f, 0.14f, tern_min(tomb_from_edge(at.x * 16), tomb_from_edge(at.y * 16)));
    const TernVec3 tile =
        tern_vec3_scale(tomb_blend(RINGS[ring], 0x9db5a8, 0.25f), 0.85f + 0.25f * tomb_chance(x, y, 3));
    return tomb_weather((TombDab){tern_vec3_scale(tile, 0.72f + 0.28f * face), 0.3f * face, false}, at);
}

/// Paint that has flaked.
static TombDab painted(uint32_t color, TernVec2 at)
{
    return (TombDab){
        tomb_blend(color, 0xa88c60, 0.1f + 0.7f * tern_smoothstep(0.56f, 0.68f, tomb_clouds(at, 6, 3, 60))), 0, false};
}

static TombDab bordered(TombDab field, TernVec2 at)
{
    const float rim = tomb_from_edge(at.y);
    if (rim < 0.2f) {
        field = tomb_raise(painted(OCHRE, at), SANDSTONE, (0.055f + 0.2f * tomb_from_edge(at.x * 8) - rim) * 0.7f);
    }
    return tomb_weather(tomb_raise(field, PALE_STONE, 0.02f - tern_min(tern_abs(rim - 0.2f), tern_abs(rim - 0.025f))),
                        at);
}

static TombDab frieze(TernVec2 at, int variant)
{
    (void)variant;
    const TombDab field =
        tomb_raise(painted(LAPIS, at), GOLD, 0.055f - tern_vec2_length(tern_vec2(tomb_from_edge(at.x), at.y - 0.35f)));
    return bordered(tomb_raise(field, 0xefe4c8, tomb_tern_across(at, 0.84f)), at);
}

static TombDab wave_frieze(TernVec2 at, int variant)
{
    (void)variant;
    const float rows = (at.y - 0.2f) * 5 + 0.3f * tern_sin(at.x * 3 * TERN_TAU);
    return bordered(tomb_raise(painted(TURQUOISE, at), PALE_STONE, (tomb_from_edge(rows) - 0.35f) / 5), at);
}

static TombDab emblem(TernVec2 at, int variant)
{
    (void)variant;
    const float radius = tern_vec2_distance(at, tern_vec2(0.5f, 0.5f));
    TombDab dab = radius < 0.42f ? painted(TURQUOISE, at) : painted(OCHRE, at);
    dab = tomb_raise(dab, GOLD, tern_max(0.022f - tern_abs(radius - 0.42f), tomb_tern_across(at, 0.72f)));
    return tomb_weather(tomb_raise(dab, PALE_STONE, 0.04f - tern_min(tomb_from_edge(at.x), tomb_from_edge(at.y))), at);
}

static TombDab coffers(TernVec2 at, int variant)
{
    (void)variant;
    const float x = tomb_from_edge(at.x), y = tomb_from_edge(at.y), rim = tern_min(x, y);
    const float star = 0.36f - tern_sqrt(0.5f - x) - tern_sqrt(0.5f - y);
    TombDab dab = tomb_raise(painted(LAPIS, at), GOLD, (star + 0.06f) * 0.2f);
    dab = tomb_raise(tomb_raise(dab, 0xa3824f, 0.22f - rim), SANDSTONE, 0.12f - rim);
    return tomb_weather(dab, at);
}

static TombDab flutes(TernVec2 at, int variant)
{
    (void)variant;
    const float groove = tomb_from_edge(at.x * 16);
    return tomb_weather((TombDab){tomb_blend(PALE_STONE, 0xb39764, groove * 1.6f), -1.6f * groove, false}, at);
}

static TombDab rock(TernVec2 at, int variant)
{
    (void)variant;
    return tomb_crag(at, 0x6b5f52, 0xa8967c);
}

static TombDab basalt(TernVec2 at, int variant)
{
    (void)variant;
    return tomb_crag(at, 0x4a2a22, 0x94502f);
}

static TombDab sand(TernVec2 at, int variant)
{
    (void)variant;
    const float drift = tomb_clouds(at, 3, 2, 80), grain = tomb_clouds(at, 64, 1, 85);
    const float ripple = tern_sin((at.y * 6 + at.x + 2.2f * drift) * TERN_TAU);
    return (TombDab){tomb_blend(0xbda06c, 0xdcc590, 0.6f * drift + 0.4f * grain), 0.4f * ripple + 0.25f * grain, false};
}

static TombDab sky(TernVec2 at, int variant)
{
    (void)at;
    (void)variant;
    return (TombDab){tomb_rgb(0xc4e0f4), 0, false};
}

static TombDab water(TernVec2 at, int variant)
{
    const float phase = (float)variant / FRAMES;
    const TernVec2 bent = {at.x + 0.03f * tern_sin((at.y * 2 + phase) * TERN_TAU),
                           at.y + 0.03f * tern_cos((at.x * 2 + phase) * TERN_TAU)};
    const float edge = tomb_crackle(bent, 4, 0, 11).edge + 0.22f * (tomb_clouds(at, 4, 1, 12) - 0.5f);
    return (TombDab){tomb_blend(0xe0ecc8, 0x6cb0a0, edge * 9 + 0.4f), 0, edge > 0.05f};
}

static TombDab sea(TernVec2 at, int variant)
{
    const float swell = tern_sin((at.y * 2 + 1.5f * tomb_clouds(at, 3, 2, 14) - (float)variant / FRAMES) * TERN_TAU);
    return (TombDab){swell > 0.9f ? tomb_rgb(0xb4dce4) : tomb_blend(0x2a7ca4, 0x4fb0bc, 0.5f + 0.5f * swell), 0, false};
}

static TombDab embers(TernVec2 at, int variant)
{
    const float rough = tomb_clouds(at, 8, 2, 90);
    const TombCrackle coals = tomb_crackle(tern_vec2(at.x + 0.07f * rough, at.y - 0.05f * rough), 5, 0, 13);
    const float pulse = tern_sin((tomb_clouds(at, 2, 1, 95) * 2 + (float)variant / FRAMES) * TERN_TAU);
    const float heat = 1 - coals.edge * (3.2f - pulse) + 0.5f * (rough - 0.6f);
    return (TombDab){heat > 0.55f ? tomb_blend(0xe04a10, 0xffd060, heat * 2.4f - 1.4f)
                                  : tomb_blend(0x2a1410, 0xe04a10, heat * 1.5f + 0.15f),
                     0, false};
}

static TombDab flame(TernVec2 at, int variant)
{
    const TernVec2 rising = {at.x, tern_fract(at.y * 0.5f + (float)variant / FRAMES)};
    const float width = 0.44f * tern_sqrt(at.y) * tern_min((1.15f - at.y) * 4, 1);
    const float lean = (1 - at.y) * 0.5f * (tomb_clouds(rising, 3, 1, 15) - 0.5f);
    const float heat = (width - tern_abs(at.x - 0.5f + lean)) * 2.6f -
                       1.3f * (1 - at.y * 0.6f) * tomb_clouds(rising, 6, 2, 16) + 0.25f;
    return (TombDab){heat > 0.25f ? tomb_blend(0xffa020, 0xfff4b0, heat * 2.2f - 0.55f)
                                  : tomb_blend(0xe03c0c, 0xffa020, heat * 4),
                     0, heat < 0};
}

typedef struct Growth {
    int count;
    float spread, droop, width, notches;
} Growth;

/// Leaves that arch out of the middle of the bottom edge.
static TombDab plant(TernVec2 at, Growth growth)
{
    enum {
        PIECES = 6
    };
    TombDab dab = {.hole = true};
    for (int leaf = 0; leaf < growth.count; leaf++) {
        const float side = growth.spread * ((float)(leaf * 4 % growth.count) / (float)(growth.count - 1) * 2 - 1);
        const float height = (0.75f + 0.23f * tomb_chance(leaf, 0, 17)) * (1 - 0.4f * tern_abs(side));
        TernVec2 from = {0.5f + 0.1f * side, 1};
        for (int piece = 1; piece <= PIECES && (at.x - 0.5f) * side > -0.08f; piece++) {
            const float t = (float)piece / PIECES, before = t - 1.0f / PIECES;
            const TernVec2 to = {0.5f + side * (0.1f + 0.37f * t * tern_sqrt(t)),
                                 1 - height * t + growth.droop * tern_abs(side) * t * t * t};
            const float inside = tomb_stroke(at, from, to, growth.width * (0.1f + 3.6f * before * (1 - before)),
                                             growth.width * (0.1f + 3.6f * t * (1 - t)));
            if (inside > growth.notches * tomb_from_edge(tern_vec2_distance(at, tern_vec2(0.5f, 1)) * 18)) {
                dab = (TombDab){
                    tomb_blend(0x24421c, 0x8cb04a, 0.4f * t + 0.35f * tomb_chance(leaf, 1, 17) + inside * 6), 0, false};
            }
            from = to;
        }
    }
    return dab;
}

static TombDab fern(TernVec2 at, int variant)
{
    (void)variant;
    return plant(at, (Growth){9, 1, 0.34f, 0.052f, 0.075f});
}

static TombDab grass(TernVec2 at, int variant)
{
    (void)variant;
    return plant(at, (Growth){13, 0.9f, 0.05f, 0.017f, 0});
}

static TombDab vine(TernVec2 at, int variant)
{
    (void)variant;
    TombDab dab = {.hole = true};
    for (int strand = 0; strand < 3; strand++) {
        const int row = (int)(at.y * 22);
        const float stem = 0.22f + 0.28f * (float)strand + 0.06f * tern_sin(at.y * 11 + 2 * (float)strand);
        const TernVec2 leaf = {(at.x - stem - (row % 2 ? 0.07f : -0.07f)) * 8, (tern_fract(at.y * 22) - 0.5f) * 2};
        const float tone = tomb_chance(row, strand, 18);
        if (at.y < (strand == 1 ? 1 : 0.55f + 0.1f * (float)strand) &&
            (tern_abs(at.x - stem) < 0.02f || tern_vec2_length(leaf) < 0.6f + 0.4f * tone)) {
            dab = (TombDab){tomb_blend(0x2c4a1e, 0x7c9f42, tone), 0, false};
        }
    }
    return dab;
}

static TombPicture tiles(const TombKit *kit, TombPainter *painter, int variants)
{
    return tomb_paint_with(kit->builder, painter, (TombPictureDesc){.width = 128, .height = 128, .count = variants});
}

static TombPicture moving(const TombKit *kit, TombPainter *painter, int side)
{
    return tomb_paint_with(
        kit->builder, painter,
        (TombPictureDesc){.width = side, .height = side, .count = FRAMES, .animated = true, .glows = true});
}

void tomb_kit_paint_elements(TombKit *kit)
{
    kit->water = moving(kit, water, 64);
    kit->embers = moving(kit, embers, 64);
    kit->flame = moving(kit, flame, 48);
}

void tomb_kit_paint_shore(TombKit *kit)
{
    kit->wave_frieze = tiles(kit, wave_frieze, 1);
    kit->paving = tiles(kit, paving, 4);
    kit->emblem = tiles(kit, emblem, 1);
    kit->flutes = tiles(kit, flutes, 1);
    kit->rock = tiles(kit, rock, 1);
    kit->sand = tiles(kit, sand, 1);
    kit->fern = tomb_build_sprite(kit->builder, tiles(kit, fern, 1), 800, 720);
    kit->grass = tomb_build_sprite(
        kit->builder, tomb_paint_with(kit->builder, grass, (TombPictureDesc){.width = 64, .height = 64}), 420, 340);
    kit->sea = moving(kit, sea, 64);
    tomb_kit_paint_elements(kit);
}

void tomb_kit_paint(TombKit *kit)
{
    tomb_kit_paint_shore(kit);
    kit->blocks = tiles(kit, blocks, 3);
    kit->mossy_blocks = tiles(kit, mossy_blocks, 2);
    kit->dark_blocks = tiles(kit, dark_blocks, 1);
    kit->frieze = tiles(kit, frieze, 1);
    kit->mosaic = tiles(kit, mosaic, 1);
    kit->coffers = tiles(kit, coffers, 1);
    kit->basalt = tiles(kit, basalt, 1);
    kit->moss = tiles(kit, moss, 1);
    kit->vine = tomb_build_sprite(kit->builder,
                                  tomb_paint_with(kit->builder, vine, (TombPictureDesc){.width = 48, .height = 128}),
                                  600, TOMB_KIT_VINE_CLICKS * 256);
    kit->sky = tomb_paint_with(kit->builder, sky, (TombPictureDesc){.width = 8, .height = 8, .glows = true});
}
