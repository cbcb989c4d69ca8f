// The pier with its strings of lights, a boat and a fire on the beach.
#include "clay.h"
#include "showcase.h"

enum {
    WOOD = 0x6b4c33,
    POSTS = 4,
    BULBS = 9, // On each string.
};

#define DECK_HEIGHT 0.9f
#define POST_GAP 2.7f

TERN_COMPONENT(Afloat, (float, heading));
TERN_COMPONENT(Flicker, (float, intensity));

TERN_SYSTEM(rock_boats, write(TernTransform, transform), read(Afloat, afloat), res(TernTime, time))
{
    const float t = (float)time->seconds + afloat->heading;
    transform->position.y = 0.04f * tern_sin(1.3f * t);
    transform->rotation =
        tern_quat_from_euler(tern_vec3(0.03f * tern_sin(0.9f * t), afloat->heading, 0.05f * tern_sin(1.1f * t)));
}

TERN_SYSTEM(flicker, write(TernPointLight, light), read(Flicker, flame), res(TernTime, time))
{
    light->intensity = flame->intensity * (1 + 0.25f * clay_noise(9 * (float)time->seconds, 0));
}

static float plank_height(int x, int y)
{
    const int plank = y / 16;
    const float grain = clay_noise((float)x / 24 + 9 * (float)plank, (float)y / 1.5f);
    return y % 16 == 0 ? 0 : 0.8f + 0.1f * grain + 0.12f * clay_noise(3 * (float)plank, 5);
}

static TernMaterial make_planks(const TernWorld *world)
{
    enum {
        SIDE = 64
    };
    TernColor8 colors[SIDE * SIDE], normals[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        const float shade = 0.3f + 0.7f * plank_height(x, y);
        const float slope = plank_height(x, (y + 1) % SIDE) - plank_height(x, (y + SIDE - 1) % SIDE);
        const TernVec3 normal = tern_vec3_normalize(tern_vec3(0, slope, 1));
        colors[i] = tern_color_pack((TernColor){0.74f * shade, 0.58f * shade, 0.42f * shade, 1});
        normals[i] = tern_color_pack((TernColor){0.5f, 0.5f + normal.y / 2, 0.5f + normal.z / 2, 1});
    }
    return TERN_VALUE(TernMaterial, .uv_scale = {1, 6}, .roughness = 0.55f,
                      .color_map = tern_asset_from_image(world, "planks", &(TernImageData){SIDE, SIDE, colors, NULL}),
                      .normal_map =
                          tern_asset_from_image(world, "plank normals", &(TernImageData){SIDE, SIDE, normals, NULL}));
}

static void hang_string(TernWorld *world, Clay *clay, TernEntity pier, TernVec3 from, TernVec3 to)
{
    static const uint32_t colors[] = {0xffc060, 0xff7050, 0xffe0a0, 0x70d0ff};
    TernVec3 before = from;
    for (int i = 1; i <= BULBS; i++) {
        const float share = (float)i / BULBS;
        TernVec3 at = tern_vec3_lerp(from, to, share);
        at.y -= 1.8f * share * (1 - share);
        clay_rod(clay, before, at, 0.012f, 0x202020);
        before = at;
        const TernColor8 color = TERN_RGB(colors[i % 4]);
        tern_spawn(world, (TernModel, .asset = TERN_SPHERE), (TernParent, .entity = pier),
                   (TernRenderState, .cast_shadows = TERN_OFF),
                   (TernTransform, .position = {at.x, at.y - 0.08f, at.z}, .scale = {0.12f, 0.14f, 0.12f}),
                   (TernMaterial, .color = {0, 0, 0, 255}, .emissive = color, .emissive_strength = 12),
                   (TernPointLight, .color = color, .intensity = 0.2f, .range = 3.2f));
    }
}

static void add_pier(TernWorld *world)
{
    const TernVec3 foot = showcase_ground(SHOWCASE_PIER);
    const TernEntity pier = tern_spawn(world, (TernTransform, .position = {foot.x, 0, foot.z},
                                               .rotation = tern_quat_from_euler(tern_vec3(0, 0.75f, 0))));
    const float length = POST_GAP * (POSTS - 1) + 0.6f;
    tern_spawn(
        world, (TernModel, .asset = TERN_CUBE), copy(TernMaterial, make_planks(world)), (TernParent, .entity = pier),
        (TernTransform, .position = {0, DECK_HEIGHT - 0.06f, length / 2 - 0.3f}, .scale = {1.9f, 0.12f, length}));
    Clay clay = clay_begin(9, 0.15f);
    for (int i = 0; i < 2 * POSTS; i++) {
        const int row = i / 2;
        const TernVec3 top = {i % 2 ? 1 : -1, 3.3f, POST_GAP * (float)row};
        clay_rod(&clay, tern_vec3(top.x, -2, top.z), tern_vec3(top.x, DECK_HEIGHT + 0.35f, top.z), 0.13f, WOOD);
        clay_rod(&clay, tern_vec3(top.x, DECK_HEIGHT, top.z), top, 0.045f, WOOD);
        if (row > 0) {
            hang_string(world, &clay, pier, tern_vec3(top.x, top.y, top.z - POST_GAP), top);
        }
    }
    CLAY_TURN(&clay, tern_vec3(-0.5f, DECK_HEIGHT, 4.2f), 9, {0.26f, 0, 0x8a5c36}, {0.33f, 0.25f, 0x8a5c36},
              {0.33f, 0.5f, 0x8a5c36}, {0.26f, 0.75f, WOOD}, {0, 0.75f, WOOD});
    clay_box(&clay, tern_vec3(-0.5f, DECK_HEIGHT + 0.27f, 4.95f), tern_vec3(0.6f, 0.54f, 0.6f), 0xb08a58);
    tern_spawn(world, (TernModel, .asset = clay_finish(&clay, world, "pier")), (TernParent, .entity = pier));
}

// A point of a hull's left or right side: at its keel, its chine or its rail.
static TernVec3 on_hull(int station, int strake, float side)
{
    static const float widths[] = {0.5f, 0.72f, 0.74f, 0.5f, 0.01f}, sheers[] = {0.46f, 0.42f, 0.44f, 0.52f, 0.66f};
    const float z = 1.7f - 0.85f * (float)station - (station == 4 ? 0.15f * (float)strake : 0);
    return strake == 0   ? tern_vec3(0, -0.2f, z)
           : strake == 1 ? tern_vec3(0.8f * side * widths[station], 0.14f, z)
                         : tern_vec3(side * widths[station], sheers[station], z);
}

static void add_boat(TernWorld *world)
{
    Clay clay = clay_begin(10, 0.04f);
    for (int i = 0; i < 8; i++) {
        const int station = i / 2;
        const float side = i % 2 ? 1 : -1;
        for (int strake = 0; strake < 2; strake++) {
            clay_quad(&clay, on_hull(station, strake, side), on_hull(station + 1, strake, side),
                      on_hull(station + 1, strake + 1, side), on_hull(station, strake + 1, side),
                      strake ? 0xf0ebe0 : 0xb83a30);
        }
        clay_rod(&clay, on_hull(station, 2, side), on_hull(station + 1, 2, side), 0.045f, WOOD);
        clay_quad(&clay, on_hull(station, 1, side), on_hull(station + 1, 1, side), on_hull(station + 1, 1, 0),
                  on_hull(station, 1, 0), 0xa07a50);
    }
    clay_quad(&clay, on_hull(0, 1, -1), on_hull(0, 1, 1), on_hull(0, 2, 1), on_hull(0, 2, -1), 0xf0ebe0);
    clay_box(&clay, tern_vec3(0, 0.35f, 0.8f), tern_vec3(1.3f, 0.05f, 0.3f), WOOD);
    clay_rod(&clay, tern_vec3(0, 0, -0.5f), tern_vec3(0, 4, -0.5f), 0.045f, WOOD);
    clay_rod(&clay, tern_vec3(0, 0.95f, -0.5f), tern_vec3(0.3f, 1, 1.7f), 0.035f, WOOD);
    clay_triangle(&clay, tern_vec3(0, 1, -0.45f), tern_vec3(0.3f, 1.05f, 1.65f), tern_vec3(0, 3.9f, -0.45f), 0xf6e8cc);
    clay_triangle(&clay, tern_vec3(0, 0.75f, -1.95f), tern_vec3(0.25f, 0.9f, -0.6f), tern_vec3(0, 3.4f, -0.55f),
                  0xe0703c);
    const TernAsset boat = clay_finish(&clay, world, "boat");
    const TernVec3 moorings[] = {{14.2f, -2.2f, 7.6f}, {-24, 1.2f, -22}};
    for (size_t i = 0; i < TERN_COUNT(moorings); i++) {
        tern_spawn(world, (TernModel, .asset = boat), (TernRenderState, .two_sided = TERN_ON),
                   (Afloat, .heading = moorings[i].y), (TernTransform, .position = {moorings[i].x, 0, moorings[i].z}));
    }
}

static void add_fire(TernWorld *world)
{
    Clay clay = clay_begin(11, 0.15f);
    for (int i = 0; i < 10; i++) {
        clay_move(&clay, tern_vec3(0, 0, 0), 2 * TERN_PI * (float)i / 10);
        clay_lump(&clay, tern_vec3(0, 0.05f, 0.62f), tern_vec3(0.2f, 0.16f, 0.16f), 1, 0x77716c);
        if (i % 2) {
            clay_rod(&clay, tern_vec3(0, 0, 0.4f), tern_vec3(0, 0.5f, 0.03f), 0.06f, 0x33241a);
        }
    }
    clay_rod(&clay, tern_vec3(-1.9f, 0.15f, 0.2f), tern_vec3(-0.7f, 0.25f, -1.5f), 0.22f, WOOD);
    const TernEntity pit = tern_spawn(world, (TernModel, .asset = clay_finish(&clay, world, "fire pit")),
                                      (TernTransform, .position = showcase_ground(SHOWCASE_FIRE)));
    tern_spawn(world, (TernTransform, .position = {0, 0.85f, 0}), (TernParent, .entity = pit),
               (Flicker, .intensity = 4.5f),
               (TernPointLight, .color = TERN_RGB(0xff9440), .range = 9, .shadows = true));
    tern_spawn(world, (TernTransform, .position = {0, 0.25f, 0}), (TernParent, .entity = pit),
               (TernEmitter, .rate = 70, .age = 5, .lifetime = {0.5f, 0.95f}, .shape = TERN_EMIT_DISC,
                .extent = {0.5f, 0, 0.5f}, .speed = {0.5f, 0.9f}, .gravity = {0.2f, 1.3f, 0}, .size = {0.4f, 0.6f},
                .sizes = {{0, 1}, {1, 0.2f}}, .brightness = 2,
                .colors = {{0, {255, 190, 80, 0}}, {0.15f, {255, 150, 50, 200}}, {1, {220, 40, 10, 0}}},
                .additive = true));
    tern_spawn(world, (TernTransform, .position = {0, 0.5f, 0}), (TernParent, .entity = pit),
               (TernEmitter, .rate = 6, .burst = 14, .burst_interval = 1.7f, .age = 5, .lifetime = {1, 2.4f},
                .speed = {1, 2.6f}, .spread = 0.45f, .gravity = {0.5f, 0.2f, 0}, .drag = 0.8f, .size = {0.05f, 0.08f},
                .stretch = 0.05f, .brightness = 8, .colors = {{0, {255, 190, 90, 255}}, {1, {255, 70, 20, 0}}},
                .additive = true));
}

bool showcase_add_harbour(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    add_pier(world);
    add_boat(world);
    add_fire(world);
    return tern_add_system(app, rock_boats, .after = {"turn"}) && tern_add_system(app, flicker);
}
