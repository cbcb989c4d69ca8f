// The temple's static meshes. Each stands on its origin and faces +z.
#include "kit.h"
#include "patterns.h"

enum {
    BRONZE = 0x7a5a2c,
    GOLD = 0xe2b347,
    MARBLE = 0xe6e0d0,
    SLATE = 0x9aa4ac,
    JET = 0x2c2a30,
    CORAL = 0xc4452a,
    CLAY = 0xa5603a,
    PEDESTAL_HEIGHT = 760,
};

/// A radius at a height.
typedef struct Turn {
    float height, radius;
} Turn;

static void lathe(TombShape *shape, const Turn *profile, size_t count, int sides, TombPaint paint)
{
    TombShapeRing rings[12];
    for (size_t i = 0; i < count; i++) {
        rings[i] = (TombShapeRing){{0, -profile[i].height, 0}, profile[i].radius, profile[i].radius};
    }
    tomb_shape_tube(shape, rings, (int)count, sides, paint);
}

#define LATHE(shape, sides, paint, ...) \
    lathe(shape, (const Turn[]){__VA_ARGS__}, TERN_COUNT(((const Turn[]){__VA_ARGS__})), sides, paint)

static TombPaint pictured(TombPicture picture)
{
    return (TombPaint){.picture = picture};
}

static TombPaint colored(uint32_t color)
{
    return (TombPaint){.color = color};
}

static void slab(TombShape *shape, float bottom, float top, float half, TombPaint paint)
{
    tomb_shape_box(shape, tern_vec3(-half, -top, -half), tern_vec3(half, -bottom, half), paint);
}

static void column_base(const TombKit *kit, TombShape *shape)
{
    slab(shape, 0, 110, 330, pictured(kit->sand));
    LATHE(shape, 12, pictured(kit->sand), {250, 245}, {200, 300}, {150, 310}, {110, 280});
}

static int column(const TombKit *kit, int clicks)
{
    const float height = (float)clicks * 256, neck = height - 620;
    const int drums = clicks / 4;
    TombShape shape = {0};
    column_base(kit, &shape);
    for (int i = 0; i < drums; i++) {
        const float low = (float)i / (float)drums, high = (float)(i + 1) / (float)drums;
        LATHE(&shape, 12, pictured(kit->flutes), {tern_lerp(250, neck, high), 245 - 40 * high},
              {tern_lerp(250, neck, low), 245 - 40 * low});
    }
    LATHE(&shape, 12, pictured(kit->wave_frieze), {height - 120, 330}, {height - 280, 260}, {height - 450, 222},
          {neck, 215});
    slab(&shape, height - 120, height, 330, pictured(kit->sand));
    return tomb_build_static_type(kit->builder, &shape, true);
}

static int stump(const TombKit *kit)
{
    TombShape shape = {0};
    column_base(kit, &shape);
    const size_t first = shape.vertices.count;
    LATHE(&shape, 12, pictured(kit->flutes), {1000, 0}, {1000, 236}, {250, 245});
    for (size_t i = first; i <= first + 12; i++) {
        shape.vertices.items[i].y += 0.6f * shape.vertices.items[i].x + 140 * tomb_chance((int)i, 0, 1);
    }
    return tomb_build_static_type(kit->builder, &shape, true);
}

static int brazier(const TombKit *kit)
{
    TombShape shape = {0};
    LATHE(&shape, 8, colored(BRONZE), {490, 170}, {520, 200}, {440, 165}, {380, 50}, {220, 36}, {90, 60}, {30, 150},
          {0, 160});
    LATHE(&shape, 8, pictured(kit->embers), {530, 0}, {490, 170});
    for (int i = 0; i < 3; i++) {
        const TernVec2 out = tern_vec2_scale(tern_vec2_from_angle((float)i * TERN_TAU / 6), 180);
        const TernVec3 corners[] = {
            {-out.x, -1020, -out.y}, {out.x, -1020, out.y}, {out.x, -490, out.y}, {-out.x, -490, -out.y}};
        tomb_shape_sheet(&shape, corners, pictured(kit->flame));
    }
    return tomb_build_static_type(kit->builder, &shape, true);
}

typedef struct Plumage {
    uint32_t body, wings, cap, beak;
} Plumage;

/// A wing or a prong of the tail on each side, from pairs of points on its leading and trailing edges.
static void vanes(TombShape *shape, const TernVec3 (*edges)[2], size_t count, Plumage plumage)
{
    for (size_t i = 0; i < 2 * (count - 1); i++) {
        const size_t at = i / 2;
        TernVec3 corners[] = {edges[at][0], edges[at + 1][0], edges[at + 1][1], edges[at][1]};
        for (int k = 0; k < 4; k++) {
            corners[k].x *= i % 2 ? -1.0f : 1.0f;
        }
        const TombPaint paint = colored(at + 2 == count ? plumage.wings : plumage.body);
        tomb_shape_sheet(shape, corners, paint);
    }
}

/// A tern that rises with its wings spread, 1,000 high.
static void bird(TombShape *shape, Plumage plumage, float scale, float lift)
{
    static const TombShapeRing BODY[] = {{{0, -760, 60}, 52, 56}, {{0, -680, 40}, 60, 62},  {{0, -560, 40}, 98, 104},
                                         {{0, -420, 10}, 94, 98}, {{0, -260, -40}, 52, 50}, {{0, -170, -70}, 0, 0}};
    static const TombShapeRing CAP[] = {{{0, -850, 70}, 0, 0}, {{0, -820, 70}, 42, 52}, {{0, -760, 60}, 52, 56}};
    static const TombShapeRing BEAK[] = {{{0, -860, 270}, 0, 0}, {{0, -770, 100}, 22, 40}, {{0, -750, 90}, 0, 0}};
    static const TernVec3 WING[][2] = {{{60, -640, 20}, {60, -380, -20}},
                                       {{330, -880, 70}, {400, -600, 0}},
                                       {{620, -990, 30}, {640, -790, -20}},
                                       {{1020, -1010, -60}, {1010, -995, -60}}};
    static const TernVec3 TAIL[][2] = {
        {{50, -280, -40}, {0, -280, -40}}, {{80, -150, -70}, {0, -150, -70}}, {{170, 0, -110}, {160, 0, -110}}};
    const size_t first = shape->vertices.count;
    tomb_shape_tube(shape, BODY, TERN_COUNT(BODY), 8, colored(plumage.body));
    tomb_shape_tube(shape, CAP, TERN_COUNT(CAP), 8, colored(plumage.cap));
    tomb_shape_tube(shape, BEAK, TERN_COUNT(BEAK), 4, colored(plumage.beak));
    vanes(shape, WING, TERN_COUNT(WING), plumage);
    vanes(shape, TAIL, TERN_COUNT(TAIL), plumage);
    LATHE(shape, 6, colored(BRONZE), {330, 14}, {40, 18}, {0, 70});
    tomb_shape_transform(
        shape, first,
        tern_affine_from_trs(tern_vec3(0, -lift, 0), tern_quat_identity(), tern_vec3(scale, scale, scale)));
}

static int statue(const TombKit *kit)
{
    TombShape shape = {0};
    bird(&shape, (Plumage){MARBLE, SLATE, JET, CORAL}, 1.5f, PEDESTAL_HEIGHT);
    return tomb_build_static_type(kit->builder, &shape, false);
}

/// It is apart from the statue so that the wings do not widen what blocks her.
static int pedestal(const TombKit *kit)
{
    TombShape shape = {0};
    slab(&shape, 0, 90, 370, pictured(kit->sand));
    slab(&shape, 90, PEDESTAL_HEIGHT - 70, 300, pictured(kit->emblem));
    slab(&shape, PEDESTAL_HEIGHT - 70, PEDESTAL_HEIGHT, 350, pictured(kit->sand));
    return tomb_build_static_type(kit->builder, &shape, true);
}

static int idol(const TombKit *kit)
{
    TombShape shape = {0};
    slab(&shape, 0, 360, 180, pictured(kit->emblem));
    bird(&shape, (Plumage){GOLD, GOLD, GOLD, GOLD}, 0.36f, 360);
    return tomb_build_static_type(kit->builder, &shape, true);
}

static int urn(const TombKit *kit)
{
    TombShape shape = {0};
    LATHE(&shape, 10, colored(JET), {440, 0}, {520, 80});
    LATHE(&shape, 10, colored(CLAY), {520, 80}, {520, 104}, {460, 70}, {390, 140});
    LATHE(&shape, 10, pictured(kit->wave_frieze), {390, 140}, {300, 172}, {200, 160});
    LATHE(&shape, 10, colored(CLAY), {200, 160}, {40, 76}, {0, 90});
    return tomb_build_static_type(kit->builder, &shape, true);
}

static void roughen(TombShape *shape, float by)
{
    for (size_t i = 0; i < shape->vertices.count; i++) {
        TernVec3 *point = &shape->vertices.items[i];
        point->x += by * (tomb_chance((int)i, 1, 2) - 0.5f);
        point->z += by * (tomb_chance((int)i, 2, 2) - 0.5f);
    }
}

static int boulder(const TombKit *kit)
{
    TombShape shape = {0};
    LATHE(&shape, 7, pictured(kit->rock), {400, 0}, {360, 170}, {220, 290}, {40, 310}, {-120, 240});
    roughen(&shape, 110);
    return tomb_build_static_type(kit->builder, &shape, true);
}

/// It hangs from its origin.
static int stalactite(const TombKit *kit)
{
    TombShape shape = {0};
    LATHE(&shape, 6, pictured(kit->rock), {500, 340}, {-150, 190}, {-550, 90}, {-1150, 0});
    roughen(&shape, 60);
    return tomb_build_static_type(kit->builder, &shape, false);
}

static int crate(const TombKit *kit)
{
    TombShape shape = {0};
    slab(&shape, 0, 400, 220, pictured(kit->coffers));
    return tomb_build_static_type(kit->builder, &shape, true);
}

static int tent(const TombKit *kit)
{
    enum {
        CANVAS = 0xd87830
    };
    TombShape shape = {0};
    for (int i = 0; i < 2; i++) {
        const float x = i ? 480 : -480;
        tomb_shape_sheet(&shape, (const TernVec3[]){{0, -680, -560}, {0, -700, 560}, {x, 0, 560}, {x, 0, -560}},
                         colored(CANVAS));
        tomb_shape_sheet(&shape,
                         (const TernVec3[]){{0, -700, 560}, {x / 2, -260, 600}, {x * 0.7f, 0, 590}, {x, 0, 560}},
                         colored(CLAY));
    }
    tomb_shape_sheet(&shape, (const TernVec3[]){{-1, -680, -560}, {1, -680, -560}, {480, 0, -560}, {-480, 0, -560}},
                     colored(JET));
    tomb_shape_box(&shape, tern_vec3(-12, -780, 550), tern_vec3(12, 0, 574), colored(BRONZE));
    return tomb_build_static_type(kit->builder, &shape, true);
}

void tomb_kit_carve(TombKit *kit)
{
    kit->column = column(kit, TOMB_KIT_COLUMN_CLICKS);
    kit->short_column = column(kit, TOMB_KIT_SHORT_COLUMN_CLICKS);
    kit->stump = stump(kit);
    kit->brazier = brazier(kit);
    kit->pedestal = pedestal(kit);
    kit->statue = statue(kit);
    kit->idol = idol(kit);
    kit->urn = urn(kit);
    kit->boulder = boulder(kit);
    kit->stalactite = stalactite(kit);
    kit->crate = crate(kit);
    kit->tent = tent(kit);
}
