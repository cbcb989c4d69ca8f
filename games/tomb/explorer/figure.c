// The explorer: a felt hat with goggles on it, a red scarf, a blue jacket, a satchel, long trousers and boots.
#include "figure.h"

#include "craft.h"
#include "paint.h"
#include "pose.h"

typedef enum Cloth {
    FACE,
    HAIR,
    SKIN,
    CROWN,
    BRIM,
    LENS,
    SCARF,
    JACKET_FRONT,
    JACKET_BACK,
    HEM,
    SLEEVE,
    CUFF,
    TROUSERS,
    SHIN,
    BOOT,
    SATCHEL,
    CLOTH_COUNT,
} Cloth;

// clang-format off
static const TombDrawing CLOTHS[CLOTH_COUNT] = {
    [FACE] = {.mirrored = true, TOMB_ROWS(
        "hhhhhhhhhhhhhhhh",
        "hhHhhhhHhhhhHhhh",
        "hhhhHhhhhhhhhhSS",
        "hHhhhhhhhSSSSsss",
        "hhhhhSSSssssssss",
        "hhhSssssssssssss",
        "hHSssshhhhhhssss",
        "hhSsshssssssssss",
        "hhssssssssssssss",
        "hhssskHHHHHsssss",
        "hhssssxxBkxSssss",
        "HhssssxxBBxsssss",
        "hhsssssSSSssssss",
        "hhssssssssssssss",
        "hhSssppsssssssss",
        "hhSsppppssssssss",
        "HhSssppsssssssSS",
        "hhSsssssssssssss",
        "hhhSsssssslsssss",
        "hhhSssssssslllll",
        "hhhSSsssssssplll",
        "hhhSSsssssssssss",
        "hhSSSSssssssssss",
        "hSSSSSSsssssssss",
        "SSSSSSSSSSssssss",
        "SSSSSSSSSSSSSSSS")},
    [HAIR] = {.zoom = 2, .grain = 14, TOMB_ROWS("hHhhHhhHhhHh", "hhHhhHhhHhhH", "HhhHhhHhhHhh")},
    [SKIN] = {TOMB_ROWS("ssss", "ssss", "ssss", "SsSs")},
    [CROWN] = {.zoom = 2, .grain = 3, TOMB_ROWS("CCCC", "cccc", "cccc", "cccc", "cccc", "cccc", "cccc", "BBBB", "bbbb")},
    [BRIM] = {.zoom = 2, .grain = 3, TOMB_ROWS("cccc", "cccc", "cccc", "CCCC", "CCCC", "CCCC")},
    [LENS] = {TOMB_ROWS("xaaa", "aaAA", "gggg", "gggg", "GGGG", "GGGG")},
    [SCARF] = {.zoom = 2, .grain = 5, TOMB_ROWS("rrrrRRrr", "rrRRrrrr", "RRrrrrrR", "rrrrrRRr", "RRRRRRRR")},
    [JACKET_FRONT] = {.zoom = 2, .grain = 4, TOMB_ROWS(
        "jjjbBiiccccccciijjjj",
        "jjjbBiiJccccccJiijjj",
        "jjjbbBiiJccccJiijjjj",
        "jjjjbbBiJccccJijjjjj",
        "jjjjjbbBiJccJijjjjjj",
        "jjjjjjbbBJccJjJJJJjj",
        "jjJJJJjbbBJJjjigiijj",
        "jjiigijjbgGjjjiiiijj",
        "jjiiiijjjGgBjjiiiijj",
        "jjiiiijjjJbbBjJJJJjj",
        "jjJJJJjjjJjbbBjjjjjj",
        "jjjjjjjjjJgjbbBjjjjj",
        "JjjjjjjjjJjjjbbBjjjJ",
        "JjjjjjjjjJjjjjbbBjjJ",
        "JjjjjjjjjJgjjjjbbBjJ",
        "JJjjjjjjjJjjjjjjbbBJ",
        "JJjjjjjjjJjjjjjjjbbB",
        "JJJJJJJJJJJJJJJJJJbb")},
    [JACKET_BACK] = {.zoom = 2, .grain = 4, TOMB_ROWS(
        "jjjbBiiiiiiiiiiijjjj",
        "iiibBiiiiiiiiiiiiiii",
        "iiibbBiiiiiiiiiiiiii",
        "iiiibbBiiiiiiiiiiiii",
        "JJJJJbbBJJJJJJJJJJJJ",
        "jjjjjjbbBJjjjjjjjjjj",
        "jjjjjjjbbBjjjjjjjjjj",
        "jjjjjjjjbbBjjjjjjjjj",
        "jjjjjjjjjbbBjjjjjjjj",
        "jjjjjjjjjJbbBjjjjjjj",
        "jjjjjjjjjJjbbBjjjjjj",
        "jjjjJjjjjJjjbbBJjjjj",
        "JjjjJjjjjJjjjbbBjjjJ",
        "JjjjJjjjjJjjjjbbBjjJ",
        "JjjjjJjjjJjjjjJbbBjJ",
        "JJjjjJjjjJjjjjJjbbBJ",
        "JJjjjJjjjJjjjjJjjbbB",
        "JJJJJJJJJJJJJJJJJJbb")},
    [HEM] = {.mirrored = true, .zoom = 2, .grain = 4, TOMB_ROWS(
        "bbbbbbbbbbbbbbgg",
        "BBBBBBBBBBBBBBGG",
        "JjjjjjjjjjjjjjjJ",
        "JjjjjjjjjJJJJjJt",
        "JjjjjjjjjiigijJt",
        "JJJJJJJJJJJJJJJt",
        "TTTTTTTTTTTTTTTT",
        "tttttttttttttttT",
        "TTTTTTTTTTTTTTTT")},
    [SLEEVE] = {.zoom = 2, .grain = 4, TOMB_ROWS("iiiiii", "iiiiii", "jjjjjj", "jjjjjj", "jjjjjj", "jjJJjj", "jjjjjj", "JJjjJJ")},
    [CUFF] = {.zoom = 2, .grain = 4, TOMB_ROWS("jjjj", "jjjj", "jjjj", "jJJj", "jjjj", "JJJJ", "cccc", "CCCC")},
    [TROUSERS] = {.zoom = 2, .grain = 5, TOMB_ROWS("ttTtttttTt", "ttTtttttTt", "ttTtttttTt", "ttTtttttTt", "ttTtttttTt", "ttTtTTttTt", "TTTtttttTT")},
    [SHIN] = {.mirrored = true, .zoom = 2, .grain = 5, TOMB_ROWS(
        "tttttt", "tttttt", "tttttt", "tTttTt", "TTTTTT", "TTTTTT", "CCCCCC", "bbbbbB", "BBBBBG", "bbbbbB", "bbbbbB", "BBBBBB")},
    [BOOT] = {.zoom = 2, .grain = 5, TOMB_ROWS("bbbb", "bbbb", "bbbb", "BBBB", "HHHH", "HHHH", "HHHH", "HHHH")},
    [SATCHEL] = {.mirrored = true, .zoom = 2, .grain = 5, TOMB_ROWS("BBBBB", "Bwwww", "Bwwww", "BwwwB", "BBBBg", "BbbbG", "Bbbbb", "BBBBB")},
};
// clang-format on

// Projects a picture onto the faces whose middles lie on one side of z = 0, with its left at her right.
static void project(TombShape *shape, float side, TombPaint paint, float half_width, float top, float bottom)
{
    for (size_t i = 0; i < shape->faces.count; i++) {
        TombShapeFace *face = &shape->faces.items[i];
        float z = 0;
        for (int k = 0; k < face->count; k++) {
            z += shape->vertices.items[face->vertices[k]].z;
        }
        for (int k = 0; k < face->count && z * side > 0; k++) {
            const TernVec3 corner = shape->vertices.items[face->vertices[k]];
            face->uv[k] = tern_vec2(0.5f - corner.x / (2 * half_width), tern_inverse_lerp(top, bottom, corner.y));
            face->paint = paint;
        }
    }
}

static void shape_head(TombShape *shape, const TombPaint *paints)
{
    TUBE(shape, 8, paints[HAIR], RING(-104, 0, 41, 44), RING(-68, 2, 44, 47), RING(-40, 4, 41, 45),
         RING(-18, 10, 27, 33), TIP(-8, 22));
    project(shape, 1, paints[FACE], 44, -104, -8);
    TUBE(shape, 4, paints[SKIN], TIP(-64, 47), RING(-46, 48, 7, 9), TIP(-42, 47));
    TUBE(shape, 8, paints[HAIR], RING(-102, -8, 45, 42), RING(-48, -16, 53, 42), RING(-24, -18, 42, 32), TIP(-22, -14));
    TUBE(shape, 10, paints[CROWN], TIP(-148, 0), RING(-154, -2, 26, 32), RING(-140, -2, 40, 45),
         RING(-101, -2, 47, 51));
    TUBE(shape, 10, paints[BRIM], RING(-104, -2, 44, 48), RING(-98, 1, 76, 82), TIP(-98, 0));
    for (int side = -1; side <= 1; side += 2) {
        const size_t first = shape->vertices.count;
        TUBE(shape, 6, paints[LENS], TIP(-15, 0), RING(-13, 0, 11, 11), RING(-15, 0, 15, 15), RING(4, 0, 16, 16));
        tomb_shape_place(shape, first, tern_vec3(18 * (float)side, -120, 40), tern_vec3(-78, 18 * (float)side, 0));
    }
}

static void shape_chest(TombShape *shape, const TombPaint *paints)
{
    TUBE(shape, 8, paints[SLEEVE], RING(-180, 0, 24, 22), RING(-162, 0, 74, 38), RING(-108, 2, 70, 52),
         RING(-50, 0, 58, 44), RING(4, 0, 52, 38), TIP(22, 0));
    project(shape, 1, paints[JACKET_FRONT], 74, -180, 10);
    project(shape, -1, paints[JACKET_BACK], 74, -180, 10);
    TUBE(shape, 8, paints[SCARF], TIP(-206, 0), RING(-194, -2, 30, 30), RING(-174, 2, 43, 42), RING(-160, 6, 30, 36));
    // The scarf's two ends hang down her back.
    for (int end = 0; end < 2; end++) {
        const size_t first = shape->vertices.count;
        const float length = end ? 76 : 108;
        TUBE(shape, 4, paints[SCARF], TIP(-6, 4), RING(length * 0.7f, -2, 19, 6), TIP(length, 0));
        tomb_shape_place(shape, first, tern_vec3(-10, -178, -40), tern_vec3(-13, 0, end ? 26 : 2));
    }
}

static void shape_hips(TombShape *shape, const TombPaint *paints)
{
    TUBE(shape, 8, paints[HEM], RING(-42, 0, 54, 40), RING(-8, -2, 71, 50), RING(30, -2, 84, 58), TIP(52, 0));
    const size_t first = shape->vertices.count;
    tomb_shape_box(shape, tern_vec3(-42, -34, -14), tern_vec3(42, 34, 14), paints[SATCHEL]);
    tomb_shape_place(shape, first, tern_vec3(-56, 6, -50), tern_vec3(-10, 42, 0));
}

static void shape_leg(TombShape shapes[3], const TombPaint *paints)
{
    TUBE(&shapes[0], 6, paints[TROUSERS], TIP(-26, 0), RING(2, 0, 34, 37), RING(70, 2, 40, 41), RING(178, 0, 31, 30),
         TIP(196, 4));
    TUBE(&shapes[1], 6, paints[SHIN], RING(-6, 0, 30, 29), RING(62, -3, 33, 33), RING(76, -2, 29, 29),
         RING(176, 0, 23, 23));
    TUBE(&shapes[2], 8, paints[BOOT], RING(-10, 0, 20, 22), RING(10, 18, 25, 47), RING(26, 22, 27, 52),
         RING(34, 22, 27, 52), TIP(34, 22));
}

// The palm faces back.
static void shape_arm(TombShape shapes[3], const TombPaint *paints, float side)
{
    TUBE(&shapes[0], 6, paints[SLEEVE], TIP(-17, 0), RING(-6, 0, 25, 26), RING(122, 0, 23, 22), TIP(138, -3));
    TUBE(&shapes[1], 6, paints[CUFF], RING(-4, 0, 22, 21), RING(50, 0, 23, 22), RING(106, 0, 20, 19), TIP(106, 0));
    TUBE(&shapes[2], 6, paints[SKIN], RING(-12, 0, 13, 12), RING(26, 0, 22, 11), RING(54, -5, 18, 8), TIP(62, -9));
    const size_t first = shapes[2].vertices.count;
    TUBE(&shapes[2], 4, paints[SKIN], TIP(0, 0), RING(18, 0, 8, 8), TIP(38, 0));
    tomb_shape_place(&shapes[2], first, tern_vec3(-side * 8, 6, -3), tern_vec3(-10, 0, side * 35));
}

void tomb_shape_figure(TombBuilder *builder, TombShape *shapes)
{
    TombPaint paints[CLOTH_COUNT];
    for (int i = 0; i < CLOTH_COUNT; i++) {
        paints[i] = tomb_paint_drawing(builder, &CLOTHS[i]);
    }
    shape_hips(&shapes[TOMB_BONE_HIPS], paints);
    shape_leg(&shapes[TOMB_BONE_LEFT_LEG], paints);
    shape_leg(&shapes[TOMB_BONE_RIGHT_LEG], paints);
    shape_chest(&shapes[TOMB_BONE_CHEST], paints);
    shape_arm(&shapes[TOMB_BONE_RIGHT_ARM], paints, 1);
    shape_arm(&shapes[TOMB_BONE_LEFT_ARM], paints, -1);
    shape_head(&shapes[TOMB_BONE_HEAD], paints);
}

void tomb_add_figure(TombBuilder *builder)
{
    TombShape shapes[TOMB_BONE_COUNT] = {0};
    tomb_shape_figure(builder, shapes);
    TombJointDesc joints[TOMB_BONE_COUNT];
    for (int i = 0; i < TOMB_BONE_COUNT; i++) {
        joints[i] = tomb_skeleton[i];
        joints[i].mesh = tomb_build_mesh(builder, &shapes[i]);
    }
    tomb_build_model(builder, 0, joints, TOMB_BONE_COUNT);
}
