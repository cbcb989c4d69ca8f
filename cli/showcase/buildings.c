// The lighthouse, the cottage, the flag and the moon.
#include "clay.h"
#include "showcase.h"

enum {
    WHITEWASH = 0xf2ece0,
    RED = 0xc23b30,
    IRON = 0x2c3038,
    STONE = 0x958d84,
    TIMBER = 0x5e4029,
    LAMPLIGHT = 0xffc070,

    FLAG_COLUMNS = 13,
    FLAG_ROWS = 7,
};

#define LAMP_HEIGHT 8.15f
#define COTTAGE_YAW (-0.3f)
#define ORIGIN tern_vec3(0, 0, 0)

TERN_COMPONENT(Turning, (float, speed));
TERN_COMPONENT(Flag, (float, gust));

TERN_SYSTEM(turn, write(TernTransform, transform), read(Turning, turning), res(TernTime, time))
{
    tern_rotate_y(transform, turning->speed * time->dt);
}

static void add_glow(TernWorld *world, TernEntity parent, TernAsset shape, TernVec3 at, TernVec3 size, float strength)
{
    tern_spawn(world, (TernModel, .asset = shape), (TernTransform, .position = at, .scale = size),
               (TernParent, .entity = parent),
               (TernMaterial, .color = {0, 0, 0, 255}, .emissive = TERN_RGB(LAMPLIGHT), .emissive_strength = strength),
               (TernRenderState, .cast_shadows = TERN_OFF));
}

static TernAsset make_tower(const TernWorld *world)
{
    Clay clay = clay_begin(6, 0.03f);
    CLAY_TURN(&clay, ORIGIN, 14, {2.05f, -1, STONE}, {1.95f, 0.55f, STONE}, {1.62f, 0.6f, WHITEWASH},
              {1.5f, 1.95f, RED}, {1.39f, 3.2f, WHITEWASH}, {1.28f, 4.45f, RED}, {1.17f, 5.7f, WHITEWASH},
              {1.08f, 6.75f, WHITEWASH}, {1.55f, 7.1f, IRON}, {1.6f, 7.25f, IRON}, {0.9f, 7.25f, RED},
              {0.9f, 7.6f, IRON}, {0, 7.6f, IRON});
    CLAY_TURN(&clay, ORIGIN, 14, {0, 8.75f, IRON}, {1.1f, 8.75f, RED}, {1.1f, 8.85f, RED}, {0.6f, 9.45f, RED},
              {0, 9.8f, RED});
    for (int i = 0; i < 14; i++) {
        clay_move(&clay, ORIGIN, 2 * TERN_PI * (float)i / 14);
        clay_rod(&clay, tern_vec3(0, 7.25f, 1.5f), tern_vec3(0, 7.9f, 1.5f), 0.03f, IRON);
        clay_rod(&clay, tern_vec3(0, 7.9f, 1.5f), tern_vec3(0.651f, 7.9f, 1.351f), 0.035f, IRON);
        if (i % 2) {
            clay_rod(&clay, tern_vec3(0, 7.6f, 0.86f), tern_vec3(0, 8.75f, 0.86f), 0.04f, IRON);
        }
    }
    clay_move(&clay, ORIGIN, 0);
    clay_box(&clay, tern_vec3(0, 1.15f, 1.5f), tern_vec3(0.9f, 1.3f, 0.3f), STONE);
    clay_box(&clay, tern_vec3(0, 1.1f, 1.55f), tern_vec3(0.62f, 1.1f, 0.24f), TIMBER);
    clay_box(&clay, tern_vec3(0, 3.85f, 1.25f), tern_vec3(0.5f, 0.7f, 0.24f), IRON);
    clay_box(&clay, tern_vec3(0, 6.2f, 1.04f), tern_vec3(0.5f, 0.7f, 0.24f), IRON);
    return clay_finish(&clay, world, "tower");
}

static void add_lighthouse(TernWorld *world)
{
    const TernEntity tower = tern_spawn(world, (TernModel, .asset = make_tower(world)),
                                        (TernTransform, .position = showcase_ground(SHOWCASE_LIGHTHOUSE),
                                         .rotation = tern_quat_from_euler(tern_vec3(0, 0.67f, 0))));
    add_glow(world, tower, TERN_CUBE, tern_vec3(0, 3.85f, 1.28f), tern_vec3(0.34f, 0.54f, 0.2f), 2);
    add_glow(world, tower, TERN_CUBE, tern_vec3(0, 6.2f, 1.07f), tern_vec3(0.34f, 0.54f, 0.2f), 2);
    add_glow(world, tower, TERN_SPHERE, tern_vec3(0, LAMP_HEIGHT, 0), tern_vec3(0.7f, 0.8f, 0.7f), 40);
    tern_spawn(
        world, (TernModel, .asset = TERN_CYLINDER), (TernMaterial, .color = {200, 230, 255, 50}, .roughness = 0.08f),
        (TernTransform, .position = {0, LAMP_HEIGHT, 0}, .scale = {1.68f, 1.2f, 1.68f}), (TernParent, .entity = tower));
    tern_spawn(world, (TernModel, .asset = TERN_SPHERE),
               (TernMaterial, .color = TERN_RGB(0xffd280), .metallic = 1, .roughness = 0.2f),
               (TernTransform, .position = {0, 9.95f, 0}, .scale = {0.45f, 0.45f, 0.45f}),
               (TernParent, .entity = tower));
    const TernEntity lamp = tern_spawn(
        world, (TernTransform, .position = {0, LAMP_HEIGHT, 0}), (Turning, .speed = 0.5f),
        (TernPointLight, .color = TERN_RGB(LAMPLIGHT), .intensity = 3, .range = 5), (TernParent, .entity = tower));
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        tern_spawn(
            world, (TernModel, .asset = TERN_CONE, .tint = {255, 226, 170, 110}, .unlit = true),
            (TernParent, .entity = lamp),
            (TernTransform, .position = {sign * 15, 0, 0}, .scale = {5.5f, 31, 5.5f},
             .rotation = tern_quat_from_euler(tern_vec3(0, 0, sign * TERN_PI / 2))),
            (TernRenderState, .shader = tern_asset(world, "showcase/beam.glsl"), .blending = TERN_BLENDING_ADDITIVE));
        tern_spawn(world, (TernParent, .entity = lamp),
                   (TernSpotLight, .direction = {sign, -0.08f, 0}, .color = TERN_RGB(LAMPLIGHT), .intensity = 3000,
                    .range = 160, .inner_angle = 0.05f, .outer_angle = 0.11f));
    }
}

static TernAsset make_cottage(const TernWorld *world)
{
    Clay clay = clay_begin(7, 0.03f);
    clay_box(&clay, tern_vec3(0, -0.1f, 0), tern_vec3(4.8f, 0.9f, 3.4f), STONE);
    clay_box(&clay, tern_vec3(0, 1.3f, 0), tern_vec3(4.6f, 2, 3.2f), WHITEWASH);
    clay_box(&clay, tern_vec3(1.3f, 3.5f, -0.3f), tern_vec3(0.6f, 1.8f, 0.6f), STONE);
    clay_box(&clay, tern_vec3(1.3f, 4.4f, -0.3f), tern_vec3(0.75f, 0.15f, 0.75f), IRON);
    clay_box(&clay, tern_vec3(0, 1.1f, 1.6f), tern_vec3(0.85f, 1.7f, 0.12f), 0x2f6f86);
    clay_box(&clay, tern_vec3(0, 0.05f, 2), tern_vec3(1.3f, 0.35f, 0.7f), STONE);
    for (int side = 0; side < 2; side++) {
        clay_move(&clay, ORIGIN, (float)side * TERN_PI);
        clay_triangle(&clay, tern_vec3(2.3f, 2.3f, 1.6f), tern_vec3(2.3f, 2.3f, -1.6f), tern_vec3(2.3f, 3.8f, 0),
                      WHITEWASH);
        for (int x = -1; x <= 1; x += 2) {
            clay_box(&clay, tern_vec3((float)x * 1.4f, 1.35f, 1.6f), tern_vec3(0.9f, 0.9f, 0.08f), TIMBER);
            clay_box(&clay, tern_vec3((float)x * 1.4f, 1.35f, 1.65f), tern_vec3(0.06f, 0.8f, 0.06f), TIMBER);
            clay_box(&clay, tern_vec3((float)x * 1.4f, 1.35f, 1.65f), tern_vec3(0.8f, 0.06f, 0.06f), TIMBER);
        }
        clay.mesh.position = tern_vec3(0, 3.85f, 0);
        clay.mesh.rotation = tern_quat_from_euler(tern_vec3(0.75f, (float)side * TERN_PI, 0));
        clay.mottle = 0.22f;
        for (int tile = 0; tile < 60; tile++) {
            const int row = tile / 10;
            clay_box(&clay,
                     tern_vec3(0.52f * ((float)(tile % 10) - 4.5f),
                               0.1f - 0.03f * (float)row + 0.02f * (float)(tile % 2), 0.2f + 0.43f * (float)row),
                     tern_vec3(0.51f, 0.16f, 0.48f), 0xa8503a);
        }
        clay.mottle = 0.03f;
    }
    return clay_finish(&clay, world, "cottage");
}

static void add_cottage(TernWorld *world)
{
    const TernEntity cottage = tern_spawn(world, (TernModel, .asset = make_cottage(world)),
                                          (TernTransform, .position = showcase_ground(SHOWCASE_COTTAGE),
                                           .rotation = tern_quat_from_euler(tern_vec3(0, COTTAGE_YAW, 0))));
    for (int i = 0; i < 4; i++) {
        add_glow(world, cottage, TERN_CUBE, tern_vec3(i % 2 ? 1.4f : -1.4f, 1.35f, i / 2 ? 1.61f : -1.61f),
                 tern_vec3(0.72f, 0.72f, 0.08f), 2.5f);
    }
    add_glow(world, cottage, TERN_SPHERE, tern_vec3(0.65f, 1.85f, 1.85f), tern_vec3(0.18f, 0.22f, 0.18f), 14);
    tern_spawn(world, (TernTransform, .position = {0.65f, 1.8f, 2.2f}), (TernParent, .entity = cottage),
               (TernPointLight, .color = TERN_RGB(LAMPLIGHT), .intensity = 1.6f, .range = 7));
    tern_spawn(world, (TernTransform, .position = {1.3f, 4.5f, -0.3f}), (TernParent, .entity = cottage),
               (TernEmitter, .rate = 7, .age = 10, .lifetime = {4, 6}, .speed = {0.6f, 0.9f}, .spread = 0.2f,
                .gravity = {0.22f, 0.1f, 0}, .drag = 0.3f, .size = {0.5f, 0.7f}, .sizes = {{0, 0.7f}, {1, 3.5f}},
                .lit = true,
                .colors = {{0, {230, 230, 230, 0}}, {0.1f, {230, 230, 230, 110}}, {1, {255, 255, 255, 0}}}));
}

static void shape_flag(const TernWorld *world, TernAsset asset, float phase)
{
    TernVec3 positions[FLAG_COLUMNS * FLAG_ROWS], normals[FLAG_COLUMNS * FLAG_ROWS];
    TernColor colors[FLAG_COLUMNS * FLAG_ROWS];
    uint32_t indices[6 * FLAG_COLUMNS * FLAG_ROWS], count = 0;
    for (uint32_t v = 0; v < FLAG_COLUMNS * FLAG_ROWS; v++) {
        const uint32_t column = v % FLAG_COLUMNS, row = v / FLAG_COLUMNS;
        const float x = 0.13f * (float)column, y = 0.15f * (float)row, angle = 4.5f * x + 1.5f * y - phase;
        positions[v] = tern_vec3(1.3f * x, tern_lerp(y, 0.45f, 0.6f * x) - 0.08f * x * x, 0.13f * x * tern_sin(angle));
        normals[v] = tern_vec3_normalize(tern_vec3(-0.6f * x * tern_cos(angle), 0, 1));
        colors[v] = column / 3 % 2 ? (TernColor){0.9f, 0.85f, 0.75f, 1} : (TernColor){0.02f, 0.3f, 0.4f, 1};
        const uint32_t quad[] = {v, v + 1, v + FLAG_COLUMNS + 1, v, v + FLAG_COLUMNS + 1, v + FLAG_COLUMNS};
        for (size_t i = 0; i < TERN_COUNT(quad) && column + 1 < FLAG_COLUMNS && row + 1 < FLAG_ROWS; i++) {
            indices[count++] = quad[i];
        }
    }
    const TernMeshData mesh = {.vertex_count = FLAG_COLUMNS * FLAG_ROWS,
                               .index_count = count,
                               .indices = indices,
                               .positions = positions,
                               .normals = normals,
                               .colors = colors};
    if (asset.id) {
        tern_asset_set_geometry(world, asset, &mesh);
    } else {
        tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = "flag", .mesh = &mesh});
    }
}

TERN_SYSTEM(wave_flag, world(world), read(TernModel, model), read(Flag, flag), res(TernTime, time))
{
    shape_flag(world, model->asset, flag->gust * (float)time->seconds);
}

static void add_flag(TernWorld *world)
{
    Clay clay = clay_begin(8, 0);
    clay_rod(&clay, tern_vec3(0, -0.3f, 0), tern_vec3(0, 4.2f, 0), 0.05f, WHITEWASH);
    const TernEntity pole = tern_spawn(world, (TernModel, .asset = clay_finish(&clay, world, "pole")),
                                       (TernTransform, .position = showcase_ground(-3.4f, -3.9f)));
    shape_flag(world, (TernAsset){0}, 0);
    tern_spawn(world, (TernModel, .asset = tern_asset(world, "flag")), (Flag, .gust = 6), (TernParent, .entity = pole),
               (TernTransform, .position = {0.05f, 3.2f, 0}), (TernRenderState, .two_sided = TERN_ON));
}

// At its true distance and five times its size.
static void add_moon(TernWorld *world)
{
    enum {
        WIDTH = 128,
        HEIGHT = 64
    };
    TernColor8 pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const float x = (float)(i % WIDTH), y = (float)row;
        const float seas = tern_smoothstep(0, 0.4f, clay_noise(x / 9, y / 9) + 0.4f * clay_noise(x / 3, y / 3));
        pixels[i] = tern_color_pack((TernColor){1 - 0.17f * seas, 0.97f - 0.15f * seas, 0.92f - 0.07f * seas, 1});
    }
    const float distance = 3.84e8f, size = 5 * 3.47e6f;
    tern_spawn(world, (TernModel, .asset = TERN_SPHERE, .unlit = true),
               (TernRenderState, .fog = TERN_OFF, .cast_shadows = TERN_OFF),
               (TernMaterial,
                .color_map = tern_asset_from_image(world, "moon", &(TernImageData){WIDTH, HEIGHT, pixels, NULL})),
               (TernTransform, .position = tern_vec3_scale(tern_vec3_normalize(tern_vec3(0.22f, 0.15f, -1)), distance),
                .scale = {size, size, size}));
}

bool showcase_add_buildings(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    add_lighthouse(world);
    add_cottage(world);
    add_flag(world);
    add_moon(world);
    return tern_add_system(app, turn) && tern_add_system(app, wave_flag, .stage = TERN_FRAME_UPDATE);
}
