#include "kit.h"

Kit kit_begin(void)
{
    return (Kit){.color = {1, 1, 1, 1}, .turn = {0, 0, 0, 1}};
}

void kit_use(Kit *kit, KitFinish finish, uint32_t rgb)
{
    kit->finish = finish;
    kit->color = tern_color_to_linear(tern_color_from_hex(rgb));
}

void kit_face(Kit *kit, float turns)
{
    kit->turn = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), turns * TERN_TAU);
}

static TernMeshBuilder *builder_of(Kit *kit)
{
    TernMeshBuilder *builder = &kit->meshes[kit->finish];
    builder->position = kit->origin;
    builder->rotation = kit->turn;
    builder->color = kit->color;
    return builder;
}

void kit_quad(Kit *kit, TernVec3 a, TernVec3 b, TernVec3 c, TernVec3 d)
{
    tern_mesh_builder_face(builder_of(kit), (const TernVec3[]){a, b, c, d}, 4);
}

static TernVec3 around(TernVec2 point, float turns)
{
    const TernVec2 way = tern_vec2_from_angle(turns * TERN_TAU);
    return tern_vec3(point.x * way.x, point.y, -point.x * way.y);
}

void kit_lathe_with(Kit *kit, const TernVec2 *outline, size_t count, KitSweep sweep)
{
    TernVec2 *upward = tern_alloc(count * sizeof *upward);
    float widest = 0;
    for (size_t i = 0; i < count; i++) {
        upward[count - 1 - i] = outline[i];
        widest = tern_max(widest, outline[i].x);
    }
    const uint32_t segments = sweep.segments  ? sweep.segments
                              : widest > 1.2f ? 48
                              : widest > 0.4f ? 32
                              : widest > 0.1f ? 16
                                              : 8;
    tern_mesh_builder_lathe(builder_of(kit), &(TernLatheDesc){.outline = upward,
                                                              .count = count,
                                                              .sides = segments,
                                                              .from = sweep.from * TERN_TAU,
                                                              .sweep = (sweep.to - sweep.from) * TERN_TAU,
                                                              .faceted = sweep.faceted});
    tern_free(upward);
}

void kit_hoop(Kit *kit, float radius, float y, float height, float depth)
{
    const float top = y + height / 2;
    const float bottom = y - height / 2;
    kit_lathe(kit, {radius - depth, top}, {radius + depth, top}, {radius + depth, bottom}, {radius - depth, bottom});
}

void kit_ribs(Kit *kit, float radius, float top, float bottom, uint32_t count, KitSweep sweep)
{
    const float span = sweep.to > sweep.from ? sweep.to - sweep.from : 1;
    const float half = 0.3f * span / (float)count;
    const float crest = radius + tern_min(0.03f, half * TERN_TAU * radius * 0.5f);
    for (uint32_t i = 0; i < count; i++) {
        const float middle = sweep.from + span * ((float)i + 0.5f) / (float)count;
        const TernVec2 edges[] = {{radius - 0.004f, middle - half}, {crest, middle}, {radius - 0.004f, middle + half}};
        for (size_t k = 0; k < 2; k++) {
            kit_quad(kit, around(tern_vec2(edges[k].x, top), edges[k].y),
                     around(tern_vec2(edges[k].x, bottom), edges[k].y),
                     around(tern_vec2(edges[k + 1].x, bottom), edges[k + 1].y),
                     around(tern_vec2(edges[k + 1].x, top), edges[k + 1].y));
        }
    }
}

// Moves the kit so that its origin is `at` and its +Y is `up`.
static void enter(Kit *kit, TernVec3 at, TernVec3 up)
{
    kit->origin = tern_vec3_add(kit->origin, tern_quat_rotate(kit->turn, at));
    kit->turn = tern_quat_mul(kit->turn, tern_quat_between(tern_vec3(0, 1, 0), up));
}

void kit_rod(Kit *kit, TernVec3 from, TernVec3 to, float radius)
{
    const TernVec3 origin = kit->origin;
    const TernQuat turn = kit->turn;
    const float length = tern_vec3_distance(from, to);
    enter(kit, from, tern_vec3_sub(to, from));
    kit_lathe(kit, {0, length}, {radius, length}, {radius, 0}, {0, 0});
    kit->origin = origin;
    kit->turn = turn;
}

void kit_ball(Kit *kit, TernVec3 center, float radius)
{
    const TernVec3 origin = kit->origin;
    TernVec2 outline[7];
    for (size_t i = 0; i < TERN_COUNT(outline); i++) {
        const TernVec2 way = tern_vec2_from_angle(TERN_PI * (float)i / 6);
        outline[i] = tern_vec2(tern_abs(way.y) * radius, way.x * radius);
    }
    kit->origin = tern_vec3_add(origin, tern_quat_rotate(kit->turn, center));
    kit_lathe_with(kit, outline, TERN_COUNT(outline), (KitSweep){0});
    kit->origin = origin;
}

void kit_pipe(Kit *kit, const TernVec3 *points, size_t count, float radius)
{
    for (size_t i = 1; i < count; i++) {
        kit_rod(kit, points[i - 1], points[i], radius);
        if (i + 1 < count) {
            kit_ball(kit, points[i], radius * 1.15f);
        }
    }
}

void kit_box(Kit *kit, TernVec3 center, TernVec3 size)
{
    tern_mesh_builder_box(builder_of(kit), center, size);
}

enum {
    FOIL_CELLS = 8
};

static TernVec3 crumpled(const TernVec3 corners[4], uint32_t seed, uint32_t x, uint32_t y)
{
    const uint64_t bits = tern_hash_u64((uint64_t)seed << 16u | x << 8u | y);
    const float loose = x % FOIL_CELLS && y % FOIL_CELLS ? 1.0f / 255 : 0;
    const float u = ((float)x + 0.7f * loose * ((float)(bits & 255u) - 128)) / FOIL_CELLS;
    const float v = ((float)y + 0.7f * loose * ((float)(bits >> 8u & 255u) - 128)) / FOIL_CELLS;
    const TernVec3 normal = tern_vec3_normalize(
        tern_vec3_cross(tern_vec3_sub(corners[2], corners[0]), tern_vec3_sub(corners[3], corners[1])));
    const TernVec3 flat =
        tern_vec3_lerp(tern_vec3_lerp(corners[0], corners[1], u), tern_vec3_lerp(corners[3], corners[2], u), v);
    return tern_vec3_add_scaled(flat, normal, 0.045f * loose * (float)(bits >> 16u & 255u));
}

void kit_foil(Kit *kit, const TernVec3 corners[4], uint32_t seed)
{
    for (uint32_t y = 0; y < FOIL_CELLS; y++) {
        for (uint32_t x = 0; x < FOIL_CELLS; x++) {
            const TernVec3 cell[] = {crumpled(corners, seed, x, y), crumpled(corners, seed, x + 1, y),
                                     crumpled(corners, seed, x + 1, y + 1), crumpled(corners, seed, x, y + 1)};
            const uint32_t cut = (x + y) % 2;
            kit_quad(kit, cell[cut], cell[cut + 1], cell[cut + 2], cell[cut + 2]);
            kit_quad(kit, cell[cut], cell[cut + 2], cell[(cut + 3) % 4], cell[(cut + 3) % 4]);
        }
    }
}

static void decal_row(Kit *kit, float radius, float slope, const TernVec2 corners[4])
{
    const float width = tern_max(tern_abs(corners[3].x - corners[0].x), tern_abs(corners[2].x - corners[1].x));
    const uint32_t steps = 1 + (uint32_t)(width * 10 / radius);
    TernMeshBuilder *builder = builder_of(kit);
    for (uint32_t i = 0; i < 2 * (steps + 1); i++) {
        const uint32_t step = i / 2;
        const TernVec2 at = tern_vec2_lerp(corners[i % 2], corners[3 - i % 2], (float)step / (float)steps);
        const float skin = radius + slope * at.y;
        const float turns = at.x / (skin * TERN_TAU);
        const uint32_t last = tern_mesh_builder_vertex(builder, around(tern_vec2(skin + 0.012f, at.y), turns),
                                                       tern_vec3_normalize(around(tern_vec2(1, -slope), turns)));
        // They come in pairs: the upper, then the lower.
        if (step > 0 && i % 2) {
            tern_mesh_builder_triangle(builder, last - 3, last - 2, last);
            tern_mesh_builder_triangle(builder, last - 3, last, last - 1);
        }
    }
}

// A slanted stroke needs several rows, or its middle would sink into the skin.
void kit_decal(Kit *kit, float radius, float slope, const TernVec2 corners[4])
{
    const float slant = tern_max(tern_abs(corners[1].x - corners[0].x), tern_abs(corners[2].x - corners[3].x));
    const uint32_t rows = 1 + (uint32_t)(slant * 12 / radius);
    for (uint32_t i = 0; i < rows; i++) {
        const float upper = (float)i / (float)rows;
        const float lower = (float)(i + 1) / (float)rows;
        decal_row(
            kit, radius, slope,
            (TernVec2[]){tern_vec2_lerp(corners[0], corners[1], upper), tern_vec2_lerp(corners[0], corners[1], lower),
                         tern_vec2_lerp(corners[3], corners[2], lower), tern_vec2_lerp(corners[3], corners[2], upper)});
    }
}

static TernMaterialData material_of(KitFinish finish)
{
    // No metal is wholly so, since in space it would have nothing to mirror.
    static const TernVec2 looks[] = {[KIT_PAINT] = {0, 0.42f},
                                     [KIT_MATTE] = {0, 0.9f},
                                     [KIT_METAL] = {0.6f, 0.36f},
                                     [KIT_GLASS] = {0.4f, 0.1f},
                                     [KIT_LAMP] = {0, 1}};
    TernMaterialData material = tern_material_data_default();
    material.metallic = looks[finish].x;
    material.roughness = looks[finish].y;
    material.emissive = finish == KIT_LAMP ? tern_vec3(2.2f, 2.1f, 1.9f) : tern_vec3(0, 0, 0);
    return material;
}

TernAsset kit_finish(Kit *kit, const TernWorld *world, const char *name)
{
    TernMeshData meshes[KIT_FINISHES];
    TernMaterialData materials[KIT_FINISHES];
    uint32_t count = 0;
    for (KitFinish finish = 0; finish < KIT_FINISHES; finish++) {
        if (kit->meshes[finish].indices.count > 0) {
            materials[count] = material_of(finish);
            meshes[count] = tern_mesh_builder_data(&kit->meshes[finish]);
            meshes[count].material = (int32_t)count;
            count++;
        }
    }
    TernNodeData node = tern_node_data_default();
    TernMeshGroupData group = {.mesh_count = count};
    node.group = 0;
    const TernAsset asset = tern_asset_from_model(world, name,
                                                  &(TernModelData){.node_count = 1,
                                                                   .group_count = 1,
                                                                   .mesh_count = count,
                                                                   .material_count = count,
                                                                   .nodes = &node,
                                                                   .groups = &group,
                                                                   .meshes = meshes,
                                                                   .materials = materials});
    for (size_t i = 0; i < KIT_FINISHES; i++) {
        tern_mesh_builder_free(&kit->meshes[i]);
    }
    return asset;
}
