// The islands and what grows on them.
#include "clay.h"
#include "showcase.h"

#define SEABED (-3.0f)

static float distance_to(float x, float z, float to_x, float to_z)
{
    return tern_vec2_length(tern_vec2(x - to_x, z - to_z));
}

float showcase_height(float x, float z)
{
    const float rough = clay_noise(x / 4.5f + 7, z / 4.5f) + 0.4f * clay_noise(x / 1.7f, z / 1.7f + 3);
    const float out = tern_vec2_length(tern_vec2(x / 14.5f, z / 10.5f)) + 0.05f * rough;
    const float beach = tern_lerp(SEABED, 0.75f, tern_smoothstep(1.55f, 0.72f, out));
    const float inland = tern_vec2_length(tern_vec2(x / 12.5f, (z + 2.2f) / 7.5f)) + 0.07f * rough;
    const float crag = tern_smoothstep(5.6f, 3.3f, distance_to(x, z, SHOWCASE_LIGHTHOUSE) + 0.6f * rough);
    return beach + 1.0f * tern_smoothstep(1.0f, 0.6f, inland) + 2.5f * crag;
}

static float steepness(TernVec3 a, TernVec3 b, TernVec3 c)
{
    return 1 - tern_vec3_normalize(tern_vec3_cross(tern_vec3_sub(b, a), tern_vec3_sub(c, a))).y;
}

static void add_ground(Clay *clay, TernVec3 a, TernVec3 b, TernVec3 c)
{
    const float height = (a.y + b.y + c.y) / 3, patch = clay_noise(a.x / 3, a.z / 3);
    const uint32_t grass = patch > 0.25f ? 0x7fa044 : 0x6b9440;
    const uint32_t color = height < 0.1f ? 0xb9a272 : height < 0.9f + 0.12f * patch ? 0xe2cb98 : grass;
    clay_triangle(clay, a, b, c, height > 0.9f && steepness(a, b, c) > 0.2f ? 0x8b837c : color);
}

typedef float Relief(float x, float z);

static TernVec3 grid_point(Relief *relief, int column, int row, float step)
{
    const float x = ((float)column + 0.3f * clay_noise((float)column * 7, (float)row * 3)) * step;
    const float z = ((float)row + 0.3f * clay_noise((float)column * 5, (float)row * 11)) * step;
    return tern_vec3(x, relief(x, z), z);
}

static TernAsset make_ground(const TernWorld *world, const char *name, Relief *relief, int half, float step, float bed)
{
    Clay clay = clay_begin(1, 0.07f);
    for (int row = -half; row < half; row++) {
        for (int column = -half; column < half; column++) {
            const TernVec3 a = grid_point(relief, column, row, step), b = grid_point(relief, column, row + 1, step);
            const TernVec3 c = grid_point(relief, column + 1, row + 1, step),
                           d = grid_point(relief, column + 1, row, step);
            if (tern_max(tern_max(a.y, b.y), tern_max(c.y, d.y)) > bed) {
                add_ground(&clay, a, b, (row + column) % 2 ? c : d);
                add_ground(&clay, c, d, (row + column) % 2 ? a : b);
            }
        }
    }
    return clay_finish(&clay, world, name);
}

static TernAsset make_pine(const TernWorld *world, const char *name, int sides, int tiers)
{
    Clay clay = clay_begin(2, 0.18f);
    clay_rod(&clay, tern_vec3(0, -0.3f, 0), tern_vec3(0, 1, 0), 0.14f, 0x5a3f2c);
    for (int tier = 0; tier < tiers; tier++) {
        const float share = (float)tier / (float)tiers, radius = 1.15f * (1 - 0.85f * share);
        clay_move(&clay, tern_vec3(0, 0.65f + 3 * share, 0), (float)tier);
        CLAY_TURN(&clay, tern_vec3(0, 0, 0), sides, {0, 0.15f, 0x24482f}, {radius, 0, 0x2f6540},
                  {0, 0.55f + 3 / (float)tiers, 0});
    }
    return clay_finish(&clay, world, name);
}

static TernAsset make_maple(const TernWorld *world)
{
    Clay clay = clay_begin(3, 0.16f);
    clay_rod(&clay, tern_vec3(0, -0.3f, 0), tern_vec3(0.1f, 1.9f, 0), 0.15f, 0x65472f);
    clay_rod(&clay, tern_vec3(0.05f, 1, 0), tern_vec3(-0.75f, 2, 0.2f), 0.08f, 0x65472f);
    clay_lump(&clay, tern_vec3(0.1f, 2.7f, 0), tern_vec3(1.15f, 1, 1.15f), 2, 0xe08a2c);
    clay_lump(&clay, tern_vec3(-0.85f, 2.15f, 0.3f), tern_vec3(0.75f, 0.6f, 0.75f), 1, 0xeaa838);
    clay_lump(&clay, tern_vec3(0.9f, 2.05f, 0.35f), tern_vec3(0.7f, 0.55f, 0.7f), 1, 0xd2672a);
    return clay_finish(&clay, world, "maple");
}

static TernEntity plant(TernWorld *world, TernAsset asset, TernVec3 at, float size)
{
    const TernQuat turn = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), 7 * at.x + 3 * at.z);
    return tern_spawn(world, (TernModel, .asset = asset),
                      (TernTransform, .position = at, .rotation = turn, .scale = {size, size, size}));
}

static float islet_height(float x, float z)
{
    const float out = tern_vec2_length(tern_vec2(x / 30, z / 20)) + 0.16f * clay_noise(x / 9, z / 9);
    return tern_smoothstep(1, 0.1f, out) * (7.5f + 3 * clay_noise(x / 11 + 4, z / 11)) - 0.3f;
}

static void add_trees(TernWorld *world, TernRandom *random)
{
    static const TernVec3 pines[] = {{8.2f, 1.3f, -4.6f},  {10.3f, 1, -2.4f},   {6.6f, 1.1f, -6.4f},
                                     {-0.6f, 1.2f, -6.2f}, {1.6f, 0.9f, -7.2f}, {-11.4f, 0.8f, 1.2f},
                                     {11.7f, 0.7f, -0.4f}, {-9.9f, 0.6f, 2.6f}};
    static const TernVec3 islets[] = {
        {-62, 1, -95}, {48, 0.8f, -120}, {135, 2.2f, -300}, {-215, 2.6f, -380}, {95, 1.2f, 110}};
    const TernAsset pine = make_pine(world, "pine", 8, 4), maple = make_maple(world);
    const TernDetail detail = {.levels = {{make_pine(world, "far pine", 5, 2), 70}}};
    for (size_t i = 0; i < TERN_COUNT(pines); i++) {
        tern_set(world, plant(world, pine, showcase_ground(pines[i].x, pines[i].z), pines[i].y),
                 copy(TernDetail, detail));
    }
    plant(world, maple, showcase_ground(8.3f, 0.4f), 1.1f);
    plant(world, maple, showcase_ground(-1.1f, -3.4f), 0.95f);
    const TernAsset islet = make_ground(world, "islet", islet_height, 14, 2.6f, 0);
    for (size_t i = 0; i < TERN_COUNT(islets); i++) {
        const float size = islets[i].y;
        const TernEntity ground = tern_spawn(
            world, (TernModel, .asset = islet),
            (TernRenderState, .shading = TERN_SHADING_VERTEX_LIT, .cast_shadows = TERN_OFF),
            (TernTransform, .position = {islets[i].x, 0, islets[i].z}, .scale = {i % 2 ? -size : size, size, size}));
        for (int tree = 0; tree < 90; tree++) {
            const TernVec3 at = tern_vec3_mul(tern_random_in_sphere(random), tern_vec3(24, 1, 16));
            if (islet_height(at.x, at.z) > 1.5f) {
                const TernVec3 foot = {at.x, islet_height(at.x, at.z) - 0.2f, at.z};
                tern_set(world, plant(world, pine, foot, (1.2f + 0.4f * at.y) / tern_sqrt(size)),
                         copy(TernDetail, detail), (TernParent, .entity = ground));
            }
        }
    }
}

static void add_rocks(TernWorld *world, TernRandom *random)
{
    Clay clay = clay_begin(4, 0.1f);
    clay_lump(&clay, tern_vec3(0, 0.15f, 0), tern_vec3(1, 0.75f, 0.8f), 1, 0x8a8480);
    const TernAsset rock = clay_finish(&clay, world, "rock");
    static const TernVec3 heaps[] = {{-12.5f, 1.7f, 4.5f}, {-9, 1.1f, 8.3f}, {13.5f, 1.4f, 3},   {-8.2f, 1.2f, 1.4f},
                                     {-3.3f, 1, 0.2f},     {-12, 2, -4},     {0.8f, 0.6f, 10.4f}};
    for (size_t i = 0; i < 5 * TERN_COUNT(heaps); i++) {
        const TernVec3 heap = heaps[i / 5], stray = tern_random_in_sphere(random);
        const float reach = i % 5 ? 2 * heap.y : 0, size = heap.y * (i % 5 ? 0.42f + 0.2f * stray.y : 1);
        plant(world, rock, showcase_ground(heap.x + stray.x * reach, heap.z + stray.z * reach), size);
    }
}

// Three blooms on stalks.
static TernAsset make_flowers(const TernWorld *world)
{
    enum {
        SIDE = 64
    };
    static const TernVec2 heads[] = {{14, 26}, {33, 11}, {50, 30}};
    TernColor8 pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const TernVec2 at = {(float)(i % SIDE), (float)row};
        pixels[i] = (TernColor8){96, 150, 70, 0};
        for (size_t h = 0; h < TERN_COUNT(heads); h++) {
            const float stalk = tern_lerp(heads[h].x, 32, tern_smoothstep(heads[h].y, 90, at.y));
            const float from_head = tern_vec2_distance(at, heads[h]);
            pixels[i].a = at.y > heads[h].y && tern_abs(at.x - stalk) < 2.5f ? 255 : pixels[i].a;
            pixels[i] = from_head < 3 ? TERN_RGB(0xffd040) : from_head < 9 ? TERN_RGB(0xffffff) : pixels[i];
        }
    }
    return tern_asset_from_image(world, "flowers", &(TernImageData){SIDE, SIDE, pixels, NULL});
}

static void add_meadow(TernWorld *world, TernRandom *random)
{
    Clay clay = clay_begin(5, 0.2f);
    for (int blade = 0; blade < 6; blade++) {
        clay_move(&clay, tern_vec3(0, -0.03f, 0), (float)blade * 1.1f);
        clay_triangle(&clay, tern_vec3(-0.05f, 0, 0.04f), tern_vec3(0.05f, 0, 0.04f),
                      tern_vec3(0, 0.3f + 0.04f * (float)(blade % 3), 0.17f), 0x8fb450);
    }
    const TernAsset tuft = clay_finish(&clay, world, "tuft");
    const TernMaterial petals =
        TERN_VALUE(TernMaterial, .color_map = make_flowers(world), .alpha_cutoff = 0.5f, .roughness = 1);
    const TernEntity meadow =
        tern_spawn(world, (TernRenderState, .layers = LAYER_ABOVE, .two_sided = TERN_ON, .cast_shadows = TERN_OFF));
    for (int i = 0; i < 1500; i++) {
        const TernVec3 stray = tern_random_in_sphere(random), at = showcase_ground(stray.x * 14, stray.z * 9 - 1);
        const float slope = steepness(at, showcase_ground(at.x, at.z + 0.3f), showcase_ground(at.x + 0.3f, at.z));
        if (at.y < 1.05f || slope > 0.12f || clay_noise(at.x / 1.6f, at.z / 1.6f) < 0 ||
            distance_to(at.x, at.z, SHOWCASE_COTTAGE) < 2.9f) {
            continue;
        }
        if (i % 3) {
            tern_set(world, plant(world, tuft, at, 1 + 0.5f * stray.y), (TernParent, .entity = meadow),
                     (TernRenderState, .shader = tern_asset(world, "showcase/wind.glsl")));
        } else {
            tern_set(world, plant(world, TERN_QUAD, tern_vec3(at.x, at.y + 0.18f, at.z), 0.42f),
                     (TernParent, .entity = meadow),
                     (TernModel, .asset = TERN_QUAD, .tint = TERN_RGB(at.x > 0 ? 0xffffff : 0xffb4d2)),
                     (TernBillboard, .upright = true), copy(TernMaterial, petals));
        }
    }
}

// Rings that lie ever farther apart, out to the horizon. Each vertex has the water's depth as its first UV.
static TernAsset make_sea(const TernWorld *world)
{
    enum {
        SPOKES = 96,
        RINGS = 56,
        CLOSE_RINGS = 36,
    };
    TernVec3 *positions = tern_alloc(sizeof *positions * 2 * SPOKES * RINGS),
             *normals = positions + (size_t)SPOKES * RINGS;
    TernVec2 *depths = tern_alloc(sizeof *depths * SPOKES * RINGS);
    TERN_ARRAY(uint32_t) indices = {0};
    for (uint32_t v = 0; v < SPOKES * RINGS; v++) {
        const uint32_t ring = v / SPOKES, next = ring * SPOKES + (v + 1) % SPOKES;
        const float angle = 2 * TERN_PI * (float)(v % SPOKES) / SPOKES;
        const float radius =
            ring < CLOSE_RINGS ? 7 + 0.5f * (float)ring : 25 * tern_pow(1.45f, (float)(ring - CLOSE_RINGS));
        positions[v] = tern_vec3(radius * tern_sin(angle), 0, radius * tern_cos(angle));
        normals[v] = tern_vec3(0, 1, 0);
        depths[v] = tern_vec2(-showcase_height(positions[v].x, positions[v].z), 0);
        const uint32_t quad[] = {v, v + SPOKES, next + SPOKES, v, next + SPOKES, next};
        for (size_t i = 0; i < TERN_COUNT(quad) && ring + 1 < RINGS; i++) {
            tern_array_push(&indices, quad[i]);
        }
    }
    const TernMeshData mesh = {.vertex_count = SPOKES * RINGS,
                               .index_count = (uint32_t)indices.count,
                               .indices = indices.items,
                               .positions = positions,
                               .normals = normals,
                               .uvs[0] = depths};
    const TernAsset sea = tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = "sea", .mesh = &mesh});
    tern_free(positions);
    tern_free(depths);
    tern_array_free(&indices);
    return sea;
}

bool showcase_add_land(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    TernRandom random = {.key = 11};
    tern_spawn(world, (TernModel, .asset = make_ground(world, "island", showcase_height, 32, 0.72f, SEABED + 0.3f)));
    tern_spawn(world, (TernModel, .asset = make_sea(world)),
               (TernRenderState, .shader = tern_asset(world, "showcase/sea.glsl"), .layers = LAYER_ABOVE, .order = -1,
                .blending = TERN_BLENDING_ALPHA, .depth_write = TERN_ON));
    add_trees(world, &random);
    add_rocks(world, &random);
    add_meadow(world, &random);
    return true;
}
