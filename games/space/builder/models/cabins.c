// What carries the crew or the computer, and the lander's body.
#include "models.h"

static void window(Kit *kit, float radius, float slope, TernVec2 center, TernVec2 size)
{
    kit_use(kit, KIT_PAINT, BLACK);
    space_model_patch(kit, radius + 0.012f, slope, center, tern_vec2_add(size, tern_vec2(0.1f, 0.1f)));
    kit_use(kit, KIT_GLASS, 0x2b5583);
    space_model_patch(kit, radius + 0.026f, slope, center, size);
}

void space_model_capsule(Kit *kit, const SpaceKind *kind)
{
    const float top = kind->part.height / 2;
    const float wide = kind->bottom_radius;
    const float middle = space_kind_skin(kind, 0);
    const float slope = (kind->top_radius - wide) / kind->part.height;
    const float heights[] = {top, top * 0.62f, top * 0.54f, -top * 0.55f, -top * 0.9f};
    const uint32_t colors[] = {CHARCOAL, RED, WHITE, 0x2a2d34};
    kit_use(kit, KIT_METAL, GREY);
    kit_lathe(kit, {0, top}, {kind->top_radius, top});
    for (size_t i = 0; i < TERN_COUNT(colors); i++) {
        kit_use(kit, KIT_PAINT, colors[i]);
        kit_sweep(kit, (KitSweep){.segments = 48}, {middle + slope * heights[i], heights[i]},
                  {middle + slope * heights[i + 1], heights[i + 1]});
    }
    kit_use(kit, KIT_MATTE, 0x6b4a33);
    kit_sweep(kit, (KitSweep){.segments = 48}, {middle + slope * heights[4], heights[4]}, {wide, -top * 0.95f},
              {wide, -top}, {0, -top});
    kit_use(kit, KIT_METAL, STEEL);
    kit_hoop(kit, middle + slope * heights[3], heights[3], 0.04f, 0.025f);
    kit_hoop(kit, kind->top_radius, top - 0.04f, 0.076f, 0.035f);
    for (int i = 0; i < 8; i++) {
        kit_face(kit, 0.75f + (float)i / 8);
        if (i == 0 || i == 4) {
            kit_use(kit, KIT_PAINT, 0xc4c6c8);
            space_model_patch(kit, middle, slope, tern_vec2(0, -top * 0.06f), tern_vec2(wide * 0.44f, top * 0.8f));
        }
        if (i != 2 && i != 6) {
            window(kit, middle, slope, tern_vec2(0, top * 0.1f), tern_vec2(wide * 0.19f, top * 0.24f));
        }
        kit_face(kit, ((float)i + 0.5f) / 8);
        kit_use(kit, KIT_METAL, COPPER);
        space_model_patch(kit, middle, slope, tern_vec2(-0.07f, -top * 0.72f), tern_vec2(0.08f, 0.1f));
        space_model_patch(kit, middle, slope, tern_vec2(0.07f, -top * 0.72f), tern_vec2(0.08f, 0.1f));
    }
}

#define OCTAGON ((KitSweep){8, 1.0f / 16, 17.0f / 16, true})
#define CORNER 1.0823922f     ///< How much farther an octagon's corner is than its side.
#define HALF_SIDE 0.41421356f ///< Likewise, half of its side.

// Part of the octagon's +X side, between two places given as a distance and a height.
static void side_corners(TernVec2 upper, TernVec2 lower, float share, TernVec3 corners[4])
{
    corners[0] = tern_vec3(upper.x, upper.y, upper.x * HALF_SIDE * share);
    corners[1] = tern_vec3(lower.x, lower.y, lower.x * HALF_SIDE * share);
    corners[2] = tern_vec3(lower.x, lower.y, -lower.x * HALF_SIDE * share);
    corners[3] = tern_vec3(upper.x, upper.y, -upper.x * HALF_SIDE * share);
}

static void plate(Kit *kit, TernVec2 upper, TernVec2 lower, float share)
{
    TernVec3 corners[4];
    side_corners(upper, lower, share, corners);
    kit_quad(kit, corners[0], corners[1], corners[2], corners[3]);
}

static void dish(Kit *kit, TernVec3 foot, TernVec3 at, float radius)
{
    const TernQuat turn = kit->turn;
    kit_use(kit, KIT_METAL, STEEL);
    kit_rod(kit, foot, at, 0.025f);
    kit->origin = tern_quat_rotate(turn, at);
    kit->turn = tern_quat_mul(turn, tern_quat_from_axis_angle(tern_vec3(0, 0, 1), -0.7f));
    kit_rod(kit, tern_vec3(0, 0, 0), tern_vec3(0, radius * 0.8f, 0), 0.012f);
    kit_use(kit, KIT_PAINT, WHITE);
    kit_lathe(kit, {0, 0.02f}, {radius * 0.55f, radius * 0.15f}, {radius, radius * 0.42f},
              {radius * 0.57f, radius * 0.08f}, {0, -0.02f});
    kit->origin = tern_vec3(0, 0, 0);
    kit->turn = turn;
}

static void cabin_side(Kit *kit, int side, float wide, float top)
{
    const TernVec2 brow = {wide * 0.72f, top * 0.72f};
    const TernVec2 waist = {wide, top * 0.05f};
    const TernVec2 lift = {0.012f, 0.006f};
    const int from_front = TERN_MIN(side % 4, 4 - side % 4);
    if (from_front <= 1) {
        kit_use(kit, KIT_PAINT, BLACK);
        plate(kit, tern_vec2_add(tern_vec2_lerp(brow, waist, 0.14f), lift),
              tern_vec2_add(tern_vec2_lerp(brow, waist, 0.88f), lift), 0.82f);
        kit_use(kit, KIT_GLASS, 0x2b5583);
        plate(kit, tern_vec2_add_scaled(tern_vec2_lerp(brow, waist, 0.23f), lift, 2),
              tern_vec2_add_scaled(tern_vec2_lerp(brow, waist, 0.79f), lift, 2), 0.68f);
    }
    if (side % 2) {
        kit_use(kit, KIT_PAINT, side % 4 == 1 ? 0xb9bcc2 : CHARCOAL);
        kit_box(kit, tern_vec3(wide, -top * 0.38f, 0), tern_vec3(0.06f, top * 0.62f, 0.76f));
        kit_use(kit, KIT_METAL, side % 4 == 1 ? GOLD : STEEL);
        for (int i = 0; i < (side % 4 == 1 ? 1 : 5); i++) {
            const float y = -top * (0.16f + 0.11f * (float)i);
            kit_rod(kit, tern_vec3(wide + 0.05f, y, -0.28f), tern_vec3(wide + 0.05f, y, 0.28f), 0.02f);
        }
    }
    kit_use(kit, KIT_PAINT, RED);
    plate(kit, tern_vec2(wide + 0.01f, top * 0.04f), tern_vec2(wide + 0.01f, -top * 0.04f), 1);
}

void space_model_cabin(Kit *kit, const SpaceKind *kind)
{
    const float top = kind->part.height / 2;
    const float wide = kind->part.radius - 0.06f;
    const float far = wide * CORNER;
    kit_use(kit, KIT_PAINT, 0xdadbd9);
    kit_sweep(kit, OCTAGON, {0, top * 0.86f}, {far * 0.5f, top * 0.86f}, {far * 0.72f, top * 0.72f}, {far, top * 0.05f},
              {far, -top * 0.76f});
    kit_use(kit, KIT_MATTE, BLACK);
    kit_sweep(kit, OCTAGON, {far, -top * 0.76f}, {far * 0.86f, -top}, {0, -top});
    kit_use(kit, KIT_METAL, STEEL);
    kit_lathe(kit, {0, top - 0.06f}, {0.44f, top - 0.06f}, {0.46f, top}, {0.58f, top}, {0.58f, top - 0.05f},
              {0.52f, top - 0.07f}, {0.52f, top * 0.86f});
    for (int side = 0; side < 8; side++) {
        kit_face(kit, 0.75f + (float)side / 8);
        cabin_side(kit, side, wide, top);
    }
    kit_face(kit, 0);
    dish(kit, tern_vec3(wide * 0.8f, top * 0.5f, 0), tern_vec3(wide * 0.98f, top * 0.98f, 0), 0.36f);
    kit_use(kit, KIT_METAL, STEEL);
    kit_rod(kit, tern_vec3(-wide * 0.7f, top * 0.7f, 0.2f), tern_vec3(-wide * 0.9f, top * 1.5f, 0.3f), 0.012f);
    kit_use(kit, KIT_METAL, GOLD);
    kit_ball(kit, tern_vec3(-wide * 0.84f, top * 0.36f, 0), 0.3f);
}

static void foil_body(Kit *kit, float wide, float top)
{
    for (uint32_t side = 0; side < 8; side++) {
        TernVec3 corners[4];
        kit_face(kit, (float)side / 8);
        kit_use(kit, KIT_METAL, side % 2 ? GOLD : 0xe39a2d);
        side_corners(tern_vec2(wide, top), tern_vec2(wide, -top), 1, corners);
        kit_foil(kit, corners, side);
        kit_use(kit, KIT_PAINT, BLACK);
        kit_rod(kit, corners[0], corners[1], 0.028f);
        kit_rod(kit, corners[0], corners[3], 0.028f);
        kit_rod(kit, corners[1], corners[2], 0.028f);
    }
    kit_face(kit, 0);
    kit_use(kit, KIT_MATTE, CHARCOAL);
    kit_sweep(kit, OCTAGON, {0, top}, {wide * CORNER, top});
    kit_sweep(kit, OCTAGON, {wide * CORNER, -top}, {0, -top});
}

void space_model_lander_tank(Kit *kit, const SpaceKind *kind)
{
    foil_body(kit, kind->part.radius - 0.01f, kind->part.height / 2);
}

void space_model_probe(Kit *kit, const SpaceKind *kind)
{
    const float wide = kind->part.radius - 0.04f;
    foil_body(kit, wide, kind->part.height / 2);
    dish(kit, tern_vec3(wide, 0, 0), tern_vec3(wide + 0.22f, 0.05f, 0), 0.2f);
    kit_use(kit, KIT_GLASS, PANE);
    kit_rod(kit, tern_vec3(0, 0, wide), tern_vec3(0, 0, wide + 0.14f), 0.09f);
}

void space_model_parachute(Kit *kit, const SpaceKind *kind)
{
    const float top = kind->part.height / 2;
    const float wide = kind->part.radius;
    kit_use(kit, KIT_PAINT, WHITE);
    kit_lathe(kit, {0, top}, {wide * 0.3f, top * 0.9f}, {wide * 0.56f, top * 0.58f}, {wide * 0.76f, top * 0.06f},
              {wide * 0.88f, -top * 0.45f});
    kit_use(kit, KIT_PAINT, RED);
    kit_lathe(kit, {wide * 0.88f, -top * 0.45f}, {wide, -top}, {0, -top});
}
