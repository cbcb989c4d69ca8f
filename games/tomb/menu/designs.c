#include "designs.h"

#include "models.h"

// Few colours, since a level has 255 for everything.
enum {
    BLACK = 0x1c1c20,
    IRON = 0x484c58,
    STEEL = 0x8c94a0,
    SILVER = 0xc8d0d8,
    WHITE = 0xf4f0e8,
    PAPER = 0xe6d8b0,
    SAND = 0xbca47c,
    GOLD = 0xf0c850,
    BRASS = 0xb08428,
    WOOD = 0x80502c,
    LEATHER = 0x52321c,
    RED = 0xd0402e,
    WINE = 0x7c2024,
    GREEN = 0x48b058,
    OLIVE = 0x5c6838,
    JADE = 0x58c8b8,
    SKY = 0x88bce4,
    BLUE = 0x3c5c94,
    SKIN = 0xc48a62,
};

#define PARTS(...)     \
    (const TombPart[]) \
    {                  \
        __VA_ARGS__,   \
        {              \
            .form = 0  \
        }              \
    }
#define PART(kind, paint, ...)                                        \
    {                                                                 \
        .form = TOMB_FORM_##kind, .color = (paint), .at = __VA_ARGS__ \
    }
// A colour, where it is, and half its size. The other fields follow by name.
#define BOX(paint, x, y, z, w, h, ...) SOLID(BOX, paint, x, y, z, w, h, __VA_ARGS__, )
#define SLAB(paint, x, y, z, w, h, ...) SOLID(SLAB, paint, x, y, z, w, h, __VA_ARGS__, )
#define DISC(paint, x, y, z, w, h, ...) SOLID(DISC, paint, x, y, z, w, h, __VA_ARGS__, )
#define BALL(paint, x, y, z, w, h, ...) SOLID(BALL, paint, x, y, z, w, h, __VA_ARGS__, )
#define HOOP(paint, x, y, z, w, h, ...) SOLID(HOOP, paint, x, y, z, w, h, __VA_ARGS__, )
#define GEM(paint, x, y, z, w, h, ...) SOLID(GEM, paint, x, y, z, w, h, __VA_ARGS__, )
#define WEDGE(paint, x, y, z, w, h, ...) SOLID(WEDGE, paint, x, y, z, w, h, __VA_ARGS__, )
#define DECAL(paint, x, y, z, w, h, ...) SOLID(DECAL, paint, x, y, z, w, h, __VA_ARGS__, )
#define SOLID(kind, paint, x, y, z, w, h, d, ...) PART(kind, paint, {x, y, z}, .half = {w, h, d}, __VA_ARGS__)
#define ALONG_X .turn = {0, 90, 0}
#define ALONG_Y .turn = {90, 0, 0}
#define BEHIND .turn = {0, 180, 0}
#define ROLL(degrees) .turn = {0, 0, degrees}
#define ROW(count, x, y, z) .copies = (count), .step = {x, y, z}

// clang-format off
#define WRITING(z, top, lines, yaw) DECAL(SAND, 150, top, z, 100, 5, 0, ROW(lines, 0, -34, 0), .turn = {0, yaw, 0})

const TombPart *const tomb_passport_parts[4] = {
    PARTS(SLAB(WINE, 150, 0, -18, 160, 216, 5), DISC(WINE, 0, 0, -8, 14, 14, 208, ALONG_Y), DECAL(PAPER, 150, 0, -11, 140, 192, 0),
          WRITING(-9, 150, 4, 0), HOOP(BLUE, 170, -90, -9, 76, 76, 4), WEDGE(BLUE, 170, -82, -9, 34, 30, 1)),
    PARTS(SLAB(WINE, 150, 0, 18, 160, 216, 5), HOOP(GOLD, 150, 10, 23, 84, 84, 5),
          HOOP(GOLD, 150, 10, 23, 42, 82, 4), DECAL(GOLD, 150, -18, 25, 74, 3, 0, ROW(2, 0, 56, 0)), DECAL(GOLD, 150, 146, 25, 92, 9, 0),
          DECAL(GOLD, 150, -124, 25, 70, 5, 0), DECAL(GOLD, 150, -148, 25, 46, 5, 0),
          DECAL(PAPER, 150, 0, 11, 140, 192, 0, BEHIND), DECAL(SKY, 150, 80, 9, 70, 86, 0, BEHIND),
          DISC(BLUE, 150, 22, 7, 52, 28, 1), DISC(LEATHER, 150, 104, 7, 40, 44, 1), DISC(SKIN, 150, 88, 5, 30, 38, 1),
          WRITING(9, -50, 4, 180)),
    PARTS(BOX(PAPER, 146, 0, 3, 142, 192, 1), WRITING(6, 150, 10, 0), WRITING(0, 0, 5, 180), HOOP(RED, 130, 110, 0, 66, 66, 3)),
    PARTS(BOX(PAPER, 146, 0, -5, 142, 192, 1), WRITING(-2, 150, 5, 0), DECAL(OLIVE, 160, -110, -2, 70, 40, 0, ROLL(12)),
          WRITING(-8, 150, 10, 180)),
};

const TombPart *const tomb_compass_parts[3] = {
    PARTS(DISC(BRASS, 0, 0, -10, 300, 300, 40), HOOP(GOLD, 0, 0, 40, 306, 306, 26), DISC(WHITE, 0, 0, 32, 270, 270, 4),
          DECAL(BLACK, 0, 228, 38, 4, 16, 0, .copies = 16), WEDGE(SAND, 0, 80, 38, 22, 80, 1, ROLL(0), .copies = 8),
          WEDGE(IRON, 0, 105, 41, 26, 105, 1, .copies = 4), WEDGE(RED, 0, 228, 42, 22, 24, 1),
          DISC(BRASS, 0, 300, 50, 22, 22, 70, ALONG_X), HOOP(GOLD, 0, -350, 0, 62, 62, 13)),
    PARTS(WEDGE(RED, 0, 0, -108, 30, 108, 4, .turn = {-90, 0, 0}), WEDGE(BLUE, 0, 0, 108, 30, 108, 4, ALONG_Y),
          DISC(GOLD, 0, 4, 0, 24, 24, 8, ALONG_Y)),
    PARTS(DISC(BRASS, 0, -300, 22, 296, 296, 10), HOOP(GOLD, 0, -300, 24, 300, 300, 14), DISC(LEATHER, 0, -300, 10, 256, 256, 3),
          HOOP(GOLD, 0, -300, 32, 190, 190, 7), WEDGE(GOLD, 0, -220, 34, 40, 80, 3), WEDGE(GOLD, 0, -380, 34, 40, 80, 3, ROLL(180)),
          WEDGE(GOLD, -70, -300, 34, 36, 70, 2, ROLL(90)), WEDGE(GOLD, 70, -300, 34, 36, 70, 2, ROLL(-90))),
};

#define HAND_GUN(metal, grip, reach, x, y, z) \
    SLAB(metal, (x) + (reach) / 2, (y) + 100, z, 190 + (reach) / 2, 40, 28), BOX(IRON, (x) - 30, (y) + 52, z, 150, 16, 22), \
    SLAB(grip, (x) - 140, (y) - 60, z, 50, 120, 30, ROLL(-14)), HOOP(IRON, (x) - 44, (y) + 14, z, 58, 52, 9), \
    BOX(IRON, (x) + 165 + (reach), (y) + 146, z, 10, 10, 5), DISC(BLACK, (x) + 192 + (reach), (y) + 104, z, 17, 17, 8, ALONG_X), \
    BOX(BLACK, (x) - 160, (y) + 100, z, 4, 26, 30, ROW(3, 20, 0, 0))
#define UZI(x, y, z) \
    SLAB(IRON, x, (y) + 90, z, 190, 56, 36), DISC(STEEL, (x) + 240, (y) + 96, z, 18, 18, 60, ALONG_X), \
    SLAB(BLACK, (x) - 30, (y) - 40, z, 44, 90, 30), BOX(STEEL, (x) - 30, (y) - 190, z, 28, 70, 18), \
    HOOP(IRON, (x) + 50, (y) + 14, z, 52, 48, 9), BOX(STEEL, (x) - 160, (y) + 158, z, 10, 14, 14, ROW(2, 320, 0, 0)), \
    BOX(BLACK, (x) + 90, (y) + 74, z, 7, 26, 39, ROW(3, 30, 0, 0))
#define MAGAZINE(metal, length, x, z, roll) \
    SLAB(metal, x, 0, z, 58, length, 28, ROLL(roll)), BOX(BLACK, (x) + (roll) * (length) / 57, -(length), z, 66, 14, 34, ROLL(roll)), \
    BALL(GOLD, (x) - (roll) * (length) / 57, (length) + 10, z, 22, 22, 56, ALONG_X), BOX(BLACK, x, 0, z, 8, (length) * 2 / 3, 30, ROLL(roll))
#define CROSS(paint, y, z, arm) BOX(paint, 0, y, 0, arm, (arm) / 3, z), BOX(paint, 0, y, 0, (arm) / 3, arm, (z) + 1)
#define KEY(metal, stone) PARTS( \
    HOOP(metal, 0, 210, 0, 120, 120, 24), GEM(stone, 0, 210, 0, 74, 84, 34), DISC(metal, 0, -110, 0, 22, 22, 220, ALONG_Y), \
    DISC(metal, 0, 70, 0, 40, 40, 12, ALONG_Y, ROW(2, 0, -40, 0)), BOX(metal, 66, -290, 0, 52, 20, 12, ROW(2, 0, 80, 0)), \
    BOX(metal, 40, -250, 0, 26, 22, 11))

const TombDesign tomb_designs[] = {
    {TOMB_MODEL_HOME, {0, 0, 6}, PARTS(
        BOX(WHITE, 0, 0, 0, 260, 300, 5), DECAL(SKY, 0, 44, 7, 226, 222, 0), DECAL(GREEN, 0, -128, 9, 226, 50, 0),
        DECAL(SAND, 0, -20, 11, 160, 80, 0), WEDGE(WINE, 0, 112, 13, 190, 56, 1), DECAL(LEATHER, 0, -60, 13, 20, 40, 0),
        DECAL(BLUE, -120, 20, 13, 16, 20, 0, ROW(5, 60, 0, 0)), DECAL(BLUE, -120, -50, 13, 16, 22, 0, ROW(2, 60, 0, 0)),
        DECAL(BLUE, 60, -50, 13, 16, 22, 0, ROW(2, 60, 0, 0)), DECAL(WOOD, 100, 140, 11, 14, 34, 0),
        DISC(GOLD, -160, 204, 9, 32, 32, 1), DECAL(IRON, -40, -240, 7, 120, 5, 0))},
    {TOMB_MODEL_LOOKS, {10, -20, 0}, PARTS(
        HOOP(GOLD, -150, 0, 200, 130, 116, 11, ROW(2, 300, 0, 0)), BALL(BLUE, -150, 0, 200, 122, 108, 14, ROW(2, 300, 0, 0)),
        DISC(GOLD, 0, 44, 200, 9, 9, 36, ALONG_X), DISC(GOLD, -282, 30, 20, 9, 9, 184, ROW(2, 564, 0, 0)),
        DISC(LEATHER, -282, 0, -204, 15, 15, 58, .turn = {-36, 0, 0}, ROW(2, 564, 0, 0)))},
    {TOMB_MODEL_SOUND, {0, -20, 0}, PARTS(
        SLAB(WOOD, 0, 0, 0, 300, 190, 80), DISC(BLACK, -120, 0, 80, 128, 128, 4), HOOP(GOLD, -120, 0, 84, 140, 140, 12),
        BALL(IRON, -120, 0, 84, 46, 46, 22), DECAL(PAPER, 150, 80, 82, 104, 46, 0), DECAL(RED, 176, 80, 86, 4, 40, 0),
        DECAL(IRON, 70, 60, 84, 2, 16, 0, ROW(6, 32, 0, 0)), DISC(GOLD, 96, -76, 92, 40, 40, 16, ROW(2, 112, 0, 0)),
        DISC(SILVER, 120, 270, -30, 7, 7, 150, .turn = {-32, -90, 0}), BOX(BLACK, -200, -198, 0, 36, 10, 56, ROW(2, 400, 0, 0)))},
    {TOMB_MODEL_CONTROLS, {-15, 0, 0}, PARTS(
        SLAB(STEEL, 0, 30, 0, 290, 120, 50), BALL(STEEL, -226, -70, 0, 90, 170, 54, ROLL(-18)),
        BALL(STEEL, 226, -70, 0, 90, 170, 54, ROLL(18)), BOX(BLACK, -170, 40, 52, 62, 20, 12), BOX(BLACK, -170, 40, 52, 20, 62, 13),
        DISC(GOLD, 170, 90, 54, 25, 25, 12), DISC(GREEN, 170, -10, 54, 25, 25, 12), DISC(BLUE, 120, 40, 54, 25, 25, 12),
        DISC(RED, 220, 40, 54, 25, 25, 12), BOX(IRON, -36, 60, 52, 22, 9, 8, ROW(2, 72, 0, 0)),
        SLAB(IRON, -180, 154, 0, 66, 18, 30, ROW(2, 360, 0, 0)))},
    {99, {-TOMB_GUN_LEAN, 0, 12}, PARTS(HAND_GUN(STEEL, WOOD, 0, -50, 60, -50), HAND_GUN(STEEL, WOOD, 0, 50, -60, 50))},
    {100, {-TOMB_GUN_LEAN, 0, 28}, PARTS(
        DISC(STEEL, 290, 40, 0, 20, 20, 310, ALONG_X), DISC(IRON, 240, -2, 0, 18, 18, 270, ALONG_X),
        SLAB(IRON, -100, 16, 0, 120, 48, 28), DISC(WOOD, 210, -6, 0, 36, 36, 110, ALONG_X),
        SLAB(WOOD, -290, -16, 0, 96, 34, 24, ROLL(18)), SLAB(WOOD, -470, -60, 0, 130, 64, 28, ROLL(8)),
        BOX(BLACK, -602, -80, 0, 10, 66, 30, ROLL(8)), HOOP(IRON, -150, -50, 0, 54, 44, 8), BOX(GOLD, 580, 66, 0, 8, 9, 5))},
    {101, {-TOMB_GUN_LEAN, 0, 12}, PARTS(HAND_GUN(SILVER, BLACK, 110, -100, 60, -50), HAND_GUN(SILVER, BLACK, 110, 0, -60, 50))},
    {102, {-TOMB_GUN_LEAN, 0, 12}, PARTS(UZI(-80, 70, -56), UZI(60, -70, 56))},
    {103, {-TOMB_GUN_LEAN, 0, -15}, PARTS(MAGAZINE(STEEL, 170, -80, -30, 8), MAGAZINE(STEEL, 170, 80, 30, -8))},
    {104, {-TOMB_GUN_LEAN, 0, -15}, PARTS(
        DISC(RED, -130, 40, 0, 58, 58, 150, ALONG_Y, ROW(3, 130, 0, 0)), DISC(GOLD, -130, -146, 0, 61, 61, 40, ALONG_Y, ROW(3, 130, 0, 0)),
        DISC(WINE, -130, 190, 0, 44, 44, 3, ALONG_Y, ROW(3, 130, 0, 0)), BOX(LEATHER, 0, 0, 0, 198, 34, 63))},
    {105, {-TOMB_GUN_LEAN, 0, -15}, PARTS(MAGAZINE(SILVER, 200, -86, -30, 8), MAGAZINE(SILVER, 200, 86, 30, -8))},
    {106, {-TOMB_GUN_LEAN, 0, -25}, PARTS(MAGAZINE(IRON, 330, -96, -30, 6), MAGAZINE(IRON, 330, 96, 30, -6))},
    {107, {0, 0, -20}, PARTS(
        DISC(RED, 0, 0, 0, 52, 52, 250, ALONG_Y), DISC(RED, -50, 0, -86, 52, 52, 250, ALONG_Y, ROW(2, 100, 0, 0)),
        DISC(BLACK, 0, -120, -56, 116, 116, 20, ALONG_Y, ROW(2, 0, 240, 0)), DISC(PAPER, 0, 300, 0, 7, 7, 60, ALONG_Y))},
    {108, {10, 0, 0}, PARTS(
        SLAB(PAPER, 0, 0, 0, 270, 150, 80), BOX(WOOD, -180, 0, 0, 22, 153, 83, ROW(2, 360, 0, 0)),
        BOX(GOLD, -180, 20, 80, 28, 24, 9, ROW(2, 360, 0, 0)), CROSS(GREEN, 0, 82, 90))},
    {109, {10, 0, 0}, PARTS(
        SLAB(WHITE, 0, 0, 0, 300, 220, 110), BOX(STEEL, 0, 130, 0, 303, 7, 113), HOOP(IRON, 0, 210, 0, 120, 90, 16),
        BOX(GOLD, -190, 130, 112, 22, 32, 9, ROW(2, 380, 0, 0)), CROSS(GREEN, -40, 112, 120))},
    {114, {0}, PARTS(
        DISC(GOLD, 0, 0, 0, 200, 200, 26), WEDGE(GOLD, 0, 246, 0, 48, 62, 14, .copies = 12), HOOP(BRASS, 0, 0, 0, 170, 170, 38),
        GEM(RED, 0, 0, 0, 88, 88, 62))},
    {115, {0}, PARTS(
        HOOP(STEEL, 0, 0, 0, 250, 250, 40), BOX(STEEL, 0, 268, 0, 34, 42, 26, .copies = 10), BOX(IRON, 0, 110, 0, 20, 90, 16, .copies = 5),
        DISC(BRASS, 0, 0, 0, 66, 66, 44))},
    {116, {0}, PARTS(
        BALL(JADE, 0, -40, 0, 160, 210, 90), BALL(GOLD, 0, 190, 0, 90, 70, 56), BOX(GOLD, 0, -40, 0, 6, 190, 92),
        WEDGE(GOLD, -220, 60, 0, 70, 110, 14, ROLL(60)), WEDGE(GOLD, 220, 60, 0, 70, 110, 14, ROLL(-60)), GEM(RED, 0, 290, 0, 50, 56, 30))},
    {117, {0}, PARTS(
        HOOP(GOLD, 0, 190, 0, 110, 140, 28), SLAB(GOLD, 0, 30, 0, 190, 36, 28), SLAB(GOLD, 0, -160, 0, 42, 190, 27), GEM(BLUE, 0, 30, 0, 52, 58, 50))},
    {127, {25, -25, 0}, PARTS(SLAB(STEEL, 0, 0, 0, 300, 110, 70, ALONG_Y), BOX(IRON, 0, 70, 0, 150, 2, 40))},
    {133, {0, 0, -25}, KEY(GOLD, RED)},
    {134, {0, 0, -25}, KEY(SILVER, BLUE)},
    {135, {0, 0, -25}, KEY(WOOD, JADE)},
    {136, {0, 0, -25}, KEY(IRON, GOLD)},
    {148, {0}, PARTS(
        SLAB(BRASS, 0, -250, 0, 150, 36, 110), BALL(GOLD, 0, -80, 0, 130, 170, 100), BALL(GOLD, 0, 150, 0, 110, 110, 96),
        GEM(JADE, -44, 160, 84, 24, 26, 14, ROW(2, 88, 0, 0)), WEDGE(GOLD, -70, 270, 0, 34, 56, 20, ROW(3, 70, 0, 0)))},
    {149, {0, 0, -25}, PARTS(
        DISC(PAPER, 0, 0, 0, 76, 76, 240, ALONG_Y), DISC(WOOD, 0, 0, 0, 26, 26, 310, ALONG_Y), DISC(RED, 0, 0, 0, 80, 80, 22, ALONG_Y),
        BALL(GOLD, 0, -310, 0, 46, 46, 46, ROW(2, 0, 620, 0)))},
    {150, {0}, PARTS(
        HOOP(GOLD, 0, 0, 0, 300, 300, 32), BOX(BRASS, 0, 170, 0, 18, 90, 16, .copies = 3), GEM(JADE, 0, 0, 0, 120, 130, 80),
        GEM(SKY, 0, -200, 0, 44, 50, 34, .copies = 3))},
    {TOMB_MODEL_LANGUAGE, {0, -15, 0}, PARTS(
        SLAB(WHITE, -70, 90, -40, 220, 150, 30), WEDGE(WHITE, -190, -90, -40, 46, 60, 20, ROLL(160)),
        BOX(BLUE, -90, 150, -40, 140, 11, 32, ROW(2, 0, -56, 0)), SLAB(GOLD, 110, -90, 40, 190, 126, 30),
        WEDGE(GOLD, 210, -246, 40, 42, 54, 20, ROLL(200)), DISC(LEATHER, 30, -90, 40, 24, 24, 32, ROW(3, 80, 0, 0)))},
    {TOMB_MODEL_GHOSTS, {0}, PARTS(
        DISC(STEEL, 0, 0, 0, 250, 250, 44), HOOP(SILVER, 0, 0, 40, 258, 258, 22), DISC(WHITE, 0, 0, 44, 226, 226, 4),
        DECAL(BLACK, 0, 186, 50, 5, 20, 0, .copies = 12), WEDGE(RED, 56, 66, 54, 13, 92, 2, ROLL(-40)), DISC(BLACK, 0, 0, 54, 20, 20, 6),
        DISC(STEEL, 0, 280, 0, 20, 20, 40, ALONG_Y), DISC(SILVER, 0, 326, 0, 52, 52, 22, ALONG_Y), SLAB(SILVER, 200, 200, 0, 34, 34, 26, ROLL(45)))},
    {TOMB_MODEL_CAMERA, {10, -20, 0}, PARTS(
        SLAB(SILVER, 0, 0, 0, 300, 180, 80), BOX(LEATHER, 0, -24, 0, 303, 104, 83), DISC(BLACK, 0, -10, 130, 126, 126, 56),
        HOOP(SILVER, 0, -10, 184, 132, 132, 14), BALL(BLUE, 0, -10, 184, 92, 92, 22), SLAB(SILVER, 0, 200, 0, 96, 44, 60),
        DISC(RED, -200, 194, 0, 30, 30, 18, ALONG_Y), DECAL(SKY, 200, 126, 82, 46, 24, 0))},
    {0},
};
// clang-format on
