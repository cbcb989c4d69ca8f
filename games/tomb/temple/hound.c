// What the hound looks like.
#include "hound.h"

#include "../explorer/craft.h"
#include "brush.h"

enum {
    BONE = TOMB_HOUND_BONE,
    NOSE = 0x1c1618,
    TOOTH = 0xf4f0e0,
    TONGUE = 0xa83840,
    EYE = 0xffc030,
};

// clang-format off
const TombJointDesc tomb_hound_skeleton[TOMB_HOUND_JOINTS] = {
    {0, -1, {0, 0, 0}}, {0, 0, {0, 0, 0}}, {0, 1, {0, -10, 235}}, {0, 2, {0, 0, 165}},
    {0, 3, {-38, -44, 8}}, {0, 3, {38, -44, 8}}, {0, 3, {0, 30, 60}},
    {0, 1, {-56, 0, 195}}, {0, 7, {0, 50, 0}}, {0, 8, {0, BONE, 0}}, {0, 9, {0, BONE, 0}},
    {0, 1, {56, 0, 195}}, {0, 11, {0, 50, 0}}, {0, 12, {0, BONE, 0}}, {0, 13, {0, BONE, 0}},
    {0, 0, {-54, 10, -225}}, {0, 15, {0, BONE, 0}}, {0, 16, {0, BONE, 0}},
    {0, 0, {54, 10, -225}}, {0, 18, {0, BONE, 0}}, {0, 19, {0, BONE, 0}},
    {0, 0, {0, -38, -295}}, {0, 21, {0, 140, 0}},
};
// clang-format on

typedef struct Coat {
    uint32_t saddle, flank, belly;
} Coat;

static const Coat COATS[] = {
    [TOMB_COAT_JACKAL] = {0x3a3230, 0xc0803c, 0xecd8b0},
    [TOMB_COAT_WINTER] = {0x34363e, 0x8c8884, 0xe4dfd4},
};

typedef struct Furs {
    TombPaint trunk, head, leg, dark;
} Furs;

/// The picture goes around the body, with the spine down its middle.
static TombDab fur(TernVec2 at, Coat coat, float saddle)
{
    const float hair = tomb_clouds(tern_vec2(at.x, at.y / 4), 24, 2, 3) - 0.5f;
    const float down = 2 * tern_abs(at.x - 0.5f) + 0.3f * hair;
    TernVec3 color = tomb_blend(coat.flank, coat.belly, tern_smoothstep(0.58f, 0.8f, down));
    color = tern_vec3_lerp(tomb_rgb(coat.saddle), color, tern_smoothstep(saddle - 0.14f, saddle + 0.1f, down));
    return (TombDab){tern_vec3_scale(color, 1 + 0.45f * hair), 0, false};
}

static TombDab pelt(TernVec2 at, int variant)
{
    const Coat coat = COATS[variant / 3];
    if (variant % 3 == 2) {
        return fur(tern_vec2(0.7f + 0.12f * at.y, at.x * 4), coat, 0);
    }
    return fur(at, coat, variant % 3 ? 0.05f : 0.36f);
}

static void shape_head(TombShape *shape, const Furs *furs)
{
    TUBE(shape, 8, furs->head, TIP(-52, 0), RING(-28, 0, 56, 54), RING(25, 0, 70, 60), RING(85, -2, 44, 44),
         RING(115, -12, 30, 26), RING(205, -15, 19, 17));
    TUBE(shape, 6, COLOR(NOSE), RING(198, -12, 20, 18), RING(218, -10, 17, 14), TIP(226, -10));
    tomb_shape_lay_ahead(shape);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        tomb_shape_thorn(shape, tern_vec3(side * 36, -24, 80), tern_vec3(-50, side * 45, 0), tern_vec3(17, 6, 11),
                         COLOR(NOSE));
        tomb_shape_thorn(shape, tern_vec3(side * 37, -25, 82), tern_vec3(-50, side * 45, 0), tern_vec3(11, 11, 8),
                         COLOR(EYE));
        tomb_shape_thorn(shape, tern_vec3(side * 15, 26, 185), tern_vec3(180, 0, 0), tern_vec3(5, 28, 6), COLOR(TOOTH));
        tomb_shape_thorn(shape, tern_vec3(side * 50, 18, 20), tern_vec3(110, side * -50, 0), tern_vec3(30, 62, 26),
                         furs->leg);
    }
}

static void shape_jaw(TombShape *shape, const Furs *furs)
{
    TUBE(shape, 6, furs->head, TIP(-25, 0), RING(0, -4, 36, 18), RING(135, -8, 15, 9), TIP(144, -8));
    TUBE(shape, 4, COLOR(TONGUE), RING(0, 8, 26, 10), RING(110, 0, 12, 6), TIP(125, 0));
    tomb_shape_lay_ahead(shape);
    for (int i = 0; i < 4; i++) {
        tomb_shape_thorn(shape, tern_vec3(i % 2 ? 13 : -13, 2, i / 2 ? 122 : 90), tern_vec3(0, 0, 0),
                         tern_vec3(4, i / 2 ? 22 : 14, 5), COLOR(TOOTH));
    }
}

static void shape_foot(TombShape *shape, const Furs *furs, float height)
{
    TUBE(shape, 6, furs->leg, TIP(-18, -6), RING(0, -2, 18, 21), RING(height - 28, 2, 16, 17),
         RING(height - 12, 14, 25, 35), RING(height, 16, 25, 36), TIP(height, 16));
}

static void shape_legs(TombShape *fore, TombShape *hind, const Furs *furs)
{
    TUBE(&fore[0], 6, furs->leg, TIP(-70, -14), RING(-20, -6, 30, 52), RING(55, 0, 36, 50), TIP(100, 0));
    TUBE(&fore[1], 6, furs->leg, TIP(-30, 0), RING(10, 0, 33, 46), RING(BONE, 0, 22, 27), TIP(BONE + 22, -6));
    TUBE(&fore[2], 6, furs->leg, RING(-6, 0, 21, 26), RING(BONE, 0, 16, 18));
    shape_foot(&fore[3], furs, TOMB_HOUND_PAW);
    TUBE(&hind[0], 6, furs->leg, TIP(-62, 0), RING(-20, 0, 36, 62), RING(55, -6, 40, 66), RING(BONE, -6, 26, 36),
         TIP(BONE + 24, 0));
    TUBE(&hind[1], 6, furs->leg, RING(-8, -4, 25, 34), RING(60, -6, 21, 28), RING(BONE, 0, 15, 18));
    shape_foot(&hind[2], furs, TOMB_HOUND_HOCK);
}

static void shape_hound(TombShape *shapes, const Furs *furs)
{
    TUBE(&shapes[TOMB_HOUND_LOINS], 8, furs->trunk, TIP(-318, 15), RING(-280, 5, 58, 58), RING(-200, 2, 74, 72),
         RING(-100, 6, 64, 66), RING(25, -10, 78, 88));
    TUBE(&shapes[TOMB_HOUND_CHEST], 8, furs->trunk, RING(-30, -4, 72, 80), RING(70, -20, 88, 106),
         RING(180, -20, 88, 116), RING(262, -12, 66, 84), TIP(296, -20));
    TUBE(&shapes[TOMB_HOUND_NECK], 8, furs->trunk, TIP(-70, 0), RING(-25, -6, 76, 88), RING(70, -6, 72, 78),
         RING(165, 0, 54, 55));
    for (int i = TOMB_HOUND_LOINS; i <= TOMB_HOUND_NECK; i++) {
        tomb_shape_lay_ahead(&shapes[i]);
    }
    shape_head(&shapes[TOMB_HOUND_HEAD], furs);
    for (int i = 0; i < 2; i++) {
        TUBE(&shapes[TOMB_HOUND_EARS + i], 4, furs->leg, TIP(-96, 0), RING(-30, 0, 30, 13), RING(14, 0, 22, 18));
        tomb_shape_thorn(&shapes[TOMB_HOUND_EARS + i], tern_vec3(0, -24, 9), tern_vec3(5, 0, 0), tern_vec3(18, 56, 8),
                         furs->dark);
    }
    shape_jaw(&shapes[TOMB_HOUND_JAW], furs);
    shape_legs(&shapes[TOMB_HOUND_LEFT_SHOULDER], &shapes[TOMB_HOUND_LEFT_THIGH], furs);
    shape_legs(&shapes[TOMB_HOUND_RIGHT_SHOULDER], &shapes[TOMB_HOUND_RIGHT_THIGH], furs);
    TUBE(&shapes[TOMB_HOUND_TAIL], 6, furs->leg, TIP(-20, 0), RING(0, 0, 20, 20), RING(90, 0, 36, 38),
         RING(150, 0, 38, 40));
    TUBE(&shapes[TOMB_HOUND_TAIL + 1], 6, furs->dark, TIP(-24, 0), RING(0, 0, 38, 40), RING(70, 0, 30, 32),
         TIP(150, 0));
}

void tomb_add_hound(TombBuilder *builder, TombCoat coat)
{
    const TombPicture pelts = tomb_paint_with(builder, pelt, (TombPictureDesc){.width = 48, .height = 24, .count = 6});
    const uint16_t id = (uint16_t)(pelts.id + 3 * coat);
    const Furs furs = {{.picture = {id}},
                       {.picture = {(uint16_t)(id + 1)}},
                       {.picture = {(uint16_t)(id + 2)}},
                       COLOR(COATS[coat].saddle)};
    TombShape shapes[TOMB_HOUND_JOINTS] = {0};
    shape_hound(shapes, &furs);
    TombJointDesc joints[TOMB_HOUND_JOINTS];
    for (int i = 0; i < TOMB_HOUND_JOINTS; i++) {
        joints[i] = tomb_hound_skeleton[i];
        joints[i].mesh = tomb_build_mesh(builder, &shapes[i]);
    }
    tomb_build_model(builder, TOMB_CAST_HOUND, joints, TOMB_HOUND_JOINTS);
    tomb_animate_hound(builder);
}
