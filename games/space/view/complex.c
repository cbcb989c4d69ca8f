#include "complex.h"

#include "../game.h"

#define DECK SPACE_PAD_HEIGHT
#define TRENCH 4.4f // Its width. It runs east and west, under a grating.
#define STOREY 3.0f

enum {
    CONCRETE = 0xa29f98,
    PALE_CONCRETE = 0xb4b1a9,
    ASPHALT = 0x4a4b4e,
    GRAVEL = 0x8d8471,
    WHITE = 0xdcdcd8,
    YELLOW = 0xdba814,
    RED = 0xa8301e,
    STEEL = 0x6d7277,
    DARK = 0x26272a,
    BLUE = 0x24508f,
    GLASS = 0x1b2c3c,
    STOREYS = 12,
};

static TernVec3 at(float x, float y, float z)
{
    return tern_vec3(x, y, z);
}

// A level patch at the height of `middle`.
static void patch(SpaceKit *kit, TernVec3 middle, float width, float depth)
{
    const float x = middle.x, y = middle.y, z = middle.z, w = width / 2, d = depth / 2;
    space_kit_quad(kit, (TernVec3[]){{x - w, y, z - d}, {x - w, y, z + d}, {x + w, y, z + d}, {x + w, y, z - d}}, NULL);
}

static void ring(SpaceKit *kit, float height, float inner, float outer, int sides)
{
    space_kit_lathe(kit, at(0, height, 0), (TernVec2[]){{outer, 0}, {inner, 0}}, 2, sides);
}

static void drum(SpaceKit *kit, TernVec3 foot, float radius, float height)
{
    const TernVec2 outline[] = {{radius, 0}, {radius, height}, {radius * 0.98f, height}, {0, height + radius * 0.22f}};
    space_kit_lathe(kit, foot, outline, TERN_COUNT(outline), 20);
}

// From one point to another, due east or south.
static void road(SpaceKit *kit, TernVec2 from, TernVec2 to)
{
    const TernVec2 way = tern_vec2_normalize(tern_vec2_sub(to, from)), middle = tern_vec2_lerp(from, to, 0.5f);
    const float length = tern_vec2_distance(from, to);
    space_kit_use(kit, ASPHALT, SPACE_STUFF_ROUGH);
    patch(kit, at(middle.x, 0.06f, middle.y), 7 + way.x * length, 7 + way.y * length);
    space_kit_use(kit, WHITE, SPACE_STUFF_ROUGH);
    for (int i = 1; i < (int)(length / 8); i++) {
        const TernVec2 dash = tern_vec2_add_scaled(from, way, 8 * (float)i);
        patch(kit, at(dash.x, 0.08f, dash.y), 0.25f + 3 * way.x, 0.25f + 3 * way.y);
    }
}

void space_build_paving(SpaceKit *kit)
{
    space_kit_use(kit, GRAVEL, SPACE_STUFF_ROUGH);
    ring(kit, 0.04f, 37, 41, 8);
    patch(kit, at(-120, 0.04f, 0), 170, 20);
    space_kit_use(kit, CONCRETE, SPACE_STUFF_CONCRETE);
    ring(kit, 0.12f, SPACE_PAD_WIDTH / 2 - 1, 38, 8);
    patch(kit, at(-120, 0.1f, -4.5f), 170, 6);
    patch(kit, at(-120, 0.1f, 4.5f), 170, 6);
    patch(kit, at(-222, 0.12f, -10), 96, 120);
    patch(kit, at(-36, 0.1f, -92), 66, 34);
    patch(kit, at(62, 0.1f, -76), 34, 26);
    space_kit_use(kit, YELLOW, SPACE_STUFF_ROUGH);
    ring(kit, 0.14f, 34.6f, 35.1f, 8);
    road(kit, tern_vec2(0, -72), tern_vec2(0, -36));
    road(kit, tern_vec2(-170, -64), tern_vec2(80, -64));
    road(kit, tern_vec2(-140, -250), tern_vec2(-140, -71));
    road(kit, tern_vec2(0, 36), tern_vec2(0, 90));
    road(kit, tern_vec2(-210, 97), tern_vec2(60, 97));
    road(kit, tern_vec2(-210, 50), tern_vec2(-210, 90));
}

static void build_deck(SpaceKit *kit)
{
    const float half = SPACE_PAD_WIDTH / 2, side = half - TRENCH / 2;
    for (int i = -1; i <= 1; i += 2) {
        const float sign = (float)i;
        space_kit_use(kit, PALE_CONCRETE, SPACE_STUFF_CONCRETE);
        space_kit_box(kit, at(0, 0, sign * (half - side / 2)), at(SPACE_PAD_WIDTH, DECK, side));
        // The trench's walls slope on across the apron.
        for (int end = -1; end <= 1; end += 2) {
            space_kit_bar(kit, at((float)end * (half - 0.3f), 0.9f, sign * (TRENCH / 2 + 0.9f)),
                          at((float)end * (half + 13), -0.9f, sign * (TRENCH / 2 + 2.4f)), 1.6f, 4);
        }
        for (int stripe = 0; stripe < 24; stripe++) {
            const float along = (float)stripe - half + 0.5f;
            space_kit_use(kit, stripe % 2 ? DARK : YELLOW, SPACE_STUFF_ROUGH);
            space_kit_box(kit, at(along, DECK - 0.45f, sign * (half - 0.28f)), at(1, 0.47f, 0.6f));
            if (tern_abs(along) > TRENCH / 2 && tern_abs(along) < half - 1) {
                space_kit_box(kit, at(sign * (half - 0.28f), DECK - 0.45f, along), at(0.6f, 0.47f, 1));
            }
        }
        space_kit_use(kit, STEEL, SPACE_STUFF_PAINT);
        space_kit_box(kit, at(0, DECK - 0.5f, sign * TRENCH / 2), at(SPACE_PAD_WIDTH + 0.1f, 0.53f, 0.4f));
    }
    for (int bar = -19; bar <= 19; bar++) {
        space_kit_box(kit, at(0.6f * (float)bar, DECK - 0.2f, 0), at(0.2f, 0.2f, TRENCH));
    }
    space_kit_use(kit, DARK, SPACE_STUFF_ROUGH);
    patch(kit, at(0, 0.16f, 0), SPACE_PAD_WIDTH + 6, TRENCH);
    space_kit_use(kit, WHITE, SPACE_STUFF_ROUGH);
    ring(kit, DECK + 0.012f, 6.5f, 6.9f, 48);
    space_kit_use(kit, PALE_CONCRETE, SPACE_STUFF_CONCRETE);
    for (int step = 0; step < 8; step++) {
        space_kit_box(kit, at(-6, 0, half + 0.2f + 0.4f * (float)step), at(3, DECK * (float)(8 - step) / 9, 0.4f));
    }
}

// A square tower of bars, whose half-width goes from `widths.x` to `widths.y`.
static void lattice(SpaceKit *kit, TernVec3 foot, TernVec2 widths, float storey, int storeys, float bar)
{
    static const TernVec3 corners[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}};
    for (int level = 0; level < storeys; level++) {
        const TernVec3 low = at(foot.x, foot.y + storey * (float)level, foot.z),
                       high = at(low.x, low.y + storey, low.z);
        const float below = tern_lerp(widths.x, widths.y, (float)level / (float)storeys);
        const float above = tern_lerp(widths.x, widths.y, (float)(level + 1) / (float)storeys);
        for (size_t i = 0; i < 4; i++) {
            const TernVec3 a = tern_vec3_add_scaled(low, corners[i], below),
                           b = tern_vec3_add_scaled(low, corners[i + 1], below);
            const TernVec3 c = tern_vec3_add_scaled(high, corners[i + 1], above),
                           d = tern_vec3_add_scaled(high, corners[i], above);
            space_kit_bar(kit, a, d, bar, 4);
            space_kit_bar(kit, d, c, bar * 0.7f, 3);
            space_kit_bar(kit, level % 2 ? a : b, level % 2 ? c : d, bar * 0.5f, 3);
        }
    }
}

static void build_tower(SpaceKit *kit)
{
    const float half = 1.7f, z = SPACE_TOWER_FACE - half, top = DECK + STOREY * STOREYS;
    space_kit_use(kit, RED, SPACE_STUFF_PAINT);
    lattice(kit, at(0, DECK, z), tern_vec2(half, half), STOREY, STOREYS, 0.3f);
    for (int level = 2; level <= STOREYS; level += 2) {
        const float y = DECK + STOREY * (float)level;
        space_kit_use(kit, STEEL, SPACE_STUFF_PAINT);
        space_kit_box(kit, at(0, y, z - 0.2f), at(4.6f, 0.16f, 4.2f));
        space_kit_use(kit, YELLOW, SPACE_STUFF_PAINT);
        const TernVec3 rail[] = {
            {-2.25f, y + 1, z + 1.8f}, {-2.25f, y + 1, z - 2.25f}, {2.25f, y + 1, z - 2.25f}, {2.25f, y + 1, z + 1.8f}};
        for (size_t i = 0; i < 4; i++) {
            space_kit_bar(kit, rail[i], i < 3 ? rail[i + 1] : rail[0], 0.06f, 3);
            space_kit_bar(kit, at(rail[i].x, y, rail[i].z), rail[i], 0.06f, 3);
        }
        space_kit_use(kit, 0xffe2b0, SPACE_STUFF_LAMP);
        space_kit_box(kit, at(1.9f, y - 0.25f, z + 1.7f), at(0.25f, 0.2f, 0.25f));
    }
    space_kit_use(kit, 0x9a9ea2, SPACE_STUFF_PAINT);
    space_kit_box(kit, at(-0.5f, DECK, z - 0.6f), at(1.3f, top - DECK, 1.3f));
    space_kit_use(kit, WHITE, SPACE_STUFF_PAINT);
    space_kit_bar(kit, at(1, DECK, z - 1), at(1, top, z - 1), 0.3f, 6);
    space_kit_box(kit, at(0, top + 0.16f, z - 0.3f), at(2.6f, 2.2f, 2.6f));
    space_kit_lathe(kit, at(0, top + 2.3f, z), (TernVec2[]){{0.35f, 0}, {0.3f, 5}, {0.04f, 11}}, 3, 8);
    space_kit_use(kit, 0xff2a14, SPACE_STUFF_LAMP);
    space_kit_ball(kit, at(0, top + 7.4f, z), tern_vec2(0.42f, 0.3f), 8);
}

TernVec3 space_mast_foot(size_t index)
{
    static const TernVec3 feet[SPACE_MASTS] = {{29, 0, 12}, {-12, 0, 29}, {-29, 0, -12}, {15, 0, -28}};
    return feet[index % SPACE_MASTS];
}

void space_build_pad(SpaceKit *kit)
{
    build_deck(kit);
    build_tower(kit);
    for (size_t i = 0; i < SPACE_MASTS; i++) {
        const TernVec3 foot = space_mast_foot(i), head = at(foot.x, SPACE_MAST_HEIGHT, foot.z);
        const TernVec3 inward = tern_vec3_normalize(tern_vec3_scale(foot, -1)), across = at(inward.z, 0, -inward.x);
        space_kit_use(kit, 0x9a9ea2, SPACE_STUFF_PAINT);
        space_kit_lathe(kit, foot, (TernVec2[]){{0.22f, 0}, {0.1f, SPACE_MAST_HEIGHT}}, 2, 6);
        space_kit_bar(kit, tern_vec3_add_scaled(head, across, -1.4f), tern_vec3_add_scaled(head, across, 1.4f), 0.25f,
                      4);
        space_kit_use(kit, 0xfff1d8, SPACE_STUFF_LAMP);
        for (int lamp = -1; lamp <= 1; lamp++) {
            const TernVec3 place = tern_vec3_add_scaled(tern_vec3_add_scaled(head, across, (float)lamp), inward, 0.2f);
            space_kit_ball(kit, place, tern_vec2(0.3f, 0.3f), 6);
        }
    }
}

void space_build_arm(SpaceKit *kit)
{
    space_kit_use(kit, WHITE, SPACE_STUFF_PAINT);
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.45f * (float)side;
        space_kit_box(kit, at(x, 0.9f, 0.45f), at(0.12f, 0.12f, 0.9f));
        for (int i = 0; i < 6; i++) {
            const float z = 0.15f * (float)i, low = i % 2 ? 0.95f : 0, high = 0.95f - low;
            const TernVec3 brace[] = {{x, low, z}, {x, low, z + 0.02f}, {x, high, z + 0.15f}, {x, high, z + 0.13f}};
            space_kit_quad(kit, brace, NULL);
            space_kit_quad(kit, (TernVec3[]){brace[3], brace[2], brace[1], brace[0]}, NULL);
        }
    }
    space_kit_use(kit, STEEL, SPACE_STUFF_PAINT);
    space_kit_box(kit, at(0, -0.1f, 0.45f), at(1.05f, 0.18f, 0.9f));
    space_kit_use(kit, YELLOW, SPACE_STUFF_PAINT);
    space_kit_box(kit, at(0, -0.15f, 0.93f), at(1.1f, 1.25f, 0.08f));
    space_kit_use(kit, DARK, SPACE_STUFF_PAINT);
    space_kit_box(kit, at(0, 0.2f, 0.98f), at(0.5f, 0.5f, 0.04f));
}

static void sphere_tank(SpaceKit *kit, TernVec3 foot, float radius, float height)
{
    space_kit_use(kit, WHITE, SPACE_STUFF_PAINT);
    space_kit_ball(kit, at(foot.x, height, foot.z), tern_vec2(radius, radius), 24);
    space_kit_use(kit, BLUE, SPACE_STUFF_PAINT);
    space_kit_lathe(kit, at(foot.x, height, foot.z), (TernVec2[]){{radius + 0.06f, -0.5f}, {radius + 0.06f, 0.5f}}, 2,
                    24);
    space_kit_use(kit, STEEL, SPACE_STUFF_PAINT);
    for (int i = 0; i < 6; i++) {
        const TernVec2 leg = tern_vec2_scale(tern_vec2_from_angle(TERN_TAU * (float)i / 6), radius * 0.96f);
        space_kit_bar(kit, at(foot.x + leg.x, 0, foot.z + leg.y), at(foot.x + leg.x, height, foot.z + leg.y), 0.4f, 6);
    }
}

// With a band of windows on each floor.
static void offices(SpaceKit *kit, TernVec3 foot, TernVec3 size)
{
    space_kit_use(kit, 0xcfccc2, SPACE_STUFF_ROUGH);
    space_kit_box(kit, foot, size);
    space_kit_use(kit, STEEL, SPACE_STUFF_ROUGH);
    space_kit_box(kit, at(foot.x, size.y, foot.z), at(size.x + 0.6f, 0.4f, size.z + 0.6f));
    space_kit_box(kit, at(foot.x - size.x / 4, size.y, foot.z), at(3, 1.8f, 4));
    space_kit_use(kit, GLASS, SPACE_STUFF_PAINT);
    for (int floor = 0; floor < (int)(size.y / 3.5f); floor++) {
        space_kit_box(kit, at(foot.x, 1.4f + 3.5f * (float)floor, foot.z), at(size.x + 0.1f, 1.3f, size.z - 2));
        space_kit_box(kit, at(foot.x, 1.4f + 3.5f * (float)floor, foot.z), at(size.x - 2, 1.3f, size.z + 0.1f));
    }
}

static void build_hangar(SpaceKit *kit)
{
    space_kit_use(kit, 0xd2d2ce, SPACE_STUFF_CONCRETE);
    space_kit_box(kit, at(-232, 0, 0), at(44, 48, 46));
    space_kit_box(kit, at(-236, 0, 33), at(36, 17, 20));
    space_kit_use(kit, STEEL, SPACE_STUFF_ROUGH);
    space_kit_box(kit, at(-232, 48, 0), at(45, 1, 47));
    space_kit_box(kit, at(-236, 17, 33), at(37, 0.7f, 21));
    for (int panel = 0; panel < 7; panel++) {
        space_kit_box(kit, at(-210, 5.6f * (float)panel, 0), at(0.8f, 5.3f, 17));
    }
    space_kit_use(kit, BLUE, SPACE_STUFF_PAINT);
    space_kit_box(kit, at(-232, 41.5f, 0), at(44.3f, 3.4f, 46.3f));
    space_kit_use(kit, 0xe0701c, SPACE_STUFF_PAINT);
    space_kit_box(kit, at(-232, 39.8f, 0), at(44.3f, 1, 46.3f));
    offices(kit, at(-225, 0, -50), at(50, 11, 18));
}

void space_build_yard(SpaceKit *kit)
{
    build_hangar(kit);
    offices(kit, at(-112, 0, -128), at(32, 7.5f, 16));
    offices(kit, at(40, 0, 112), at(22, 4, 12));
    sphere_tank(kit, at(-55, 0, -92), 7, 9);
    sphere_tank(kit, at(-36, 0, -92), 7, 9);
    sphere_tank(kit, at(-82, 0, 46), 4.5f, 27);
    space_kit_use(kit, WHITE, SPACE_STUFF_PAINT);
    for (int i = 0; i < 3; i++) {
        drum(kit, at(-18, 0, -102 + 9 * (float)i), 3, 11);
        drum(kit, at(52 + 10 * (float)i, 0, -79), 4, 6);
    }
    space_kit_use(kit, 0xb9bcbf, SPACE_STUFF_PAINT);
    for (int i = 0; i < 2; i++) {
        space_kit_bar(kit, at(-6 - (float)i, 0.7f, -90), at(-6 - (float)i, 0.7f, -11), 0.5f, 6);
    }
    for (int side = -1; side <= 1; side += 2) {
        const TernVec3 foot = at(58 * (float)side + 4, 0, -30);
        space_kit_use(kit, 0x9a9ea2, SPACE_STUFF_PAINT);
        lattice(kit, foot, tern_vec2(2, 0.5f), 5, 9, 0.22f);
        space_kit_use(kit, WHITE, SPACE_STUFF_PAINT);
        space_kit_lathe(kit, at(foot.x, 45, foot.z), (TernVec2[]){{0.5f, 0}, {0.4f, 8}, {0.05f, 13}}, 3, 8);
    }
}

static void tree(SpaceKit *kit, TernVec3 foot, TernRandom *random)
{
    static const uint32_t greens[] = {0x35542a, 0x41622c, 0x2d4a2a, 0x4f6a30};
    const float size = tern_random_range(random, 2.2f, 4.6f);
    space_kit_use(kit, 0x4a3a2c, SPACE_STUFF_ROUGH);
    space_kit_bar(kit, at(foot.x, foot.y - 2, foot.z), at(foot.x, foot.y + size, foot.z), size * 0.13f, 3);
    space_kit_use(kit, greens[tern_random_below(random, TERN_COUNT(greens))], SPACE_STUFF_LEAVES);
    const float tall = size * tern_random_range(random, 0.75f, 1.35f);
    const TernVec2 crown[] = {{0, 0}, {size, 0.5f * tall}, {0.75f * size, 1.35f * tall}, {0, 1.9f * tall}};
    space_kit_lathe(kit, at(foot.x, foot.y + 0.35f * size, foot.z), crown, TERN_COUNT(crown), 5);
}

static bool is_built_on(TernVec2 place)
{
    const bool yard = place.x > -280 && place.x < 90 && place.y > -142 && place.y < 125;
    return yard || (tern_abs(place.x + 140) < 10 && place.y > -260 && place.y < 0);
}

void space_build_woods(SpaceKit *kit, const SpaceShape *shape)
{
    TernRandom random = {.key = shape->seed};
    for (int grove = 0; grove < 64; grove++) {
        const float distance = 150 + 650 * tern_pow(tern_random_float(&random), 1.6f);
        const TernVec2 middle =
            tern_vec2_scale(tern_vec2_from_angle(tern_random_range(&random, 0, TERN_TAU)), distance);
        for (int i = 0; i < 11; i++) {
            const TernVec3 stray = tern_random_in_sphere(&random);
            const TernVec2 place = tern_vec2_add_scaled(middle, tern_vec2(stray.x, stray.z), 30);
            const double ground =
                space_ground_height(shape, tern_dvec3_normalize(tern_dvec3(shape->radius, place.x, -place.y)));
            if (ground > 6 && !is_built_on(place)) {
                tree(kit, at(place.x, (float)(ground - SPACE_SITE_HEIGHT), place.y), &random);
            }
        }
    }
}
