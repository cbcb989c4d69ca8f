#include "clay.h"

Clay clay_begin(uint64_t seed, float mottle)
{
    return (Clay){.mesh.rotation = tern_quat_identity(), .random.key = seed, .mottle = mottle};
}

void clay_move(Clay *clay, TernVec3 position, float yaw)
{
    clay->mesh.position = position;
    clay->mesh.rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), yaw);
}

static TernColor mottled(Clay *clay, uint32_t rgb)
{
    const float shade = 1 + tern_random_range(&clay->random, -clay->mottle, clay->mottle);
    const TernColor base = tern_color_to_linear(tern_color_from_hex(rgb));
    return (TernColor){base.r * shade, base.g * shade, base.b * shade, 1};
}

// The corners need not lie in a plane, so each triangle is a face of its own.
static void add_fan(Clay *clay, const TernVec3 *corners, size_t count, uint32_t rgb)
{
    clay->mesh.color = mottled(clay, rgb);
    for (size_t i = 2; i < count; i++) {
        tern_mesh_builder_face(&clay->mesh, (const TernVec3[]){corners[0], corners[i - 1], corners[i]}, 3);
    }
}

void clay_triangle(Clay *clay, TernVec3 a, TernVec3 b, TernVec3 c, uint32_t color)
{
    add_fan(clay, (const TernVec3[]){a, b, c}, 3, color);
}

void clay_quad(Clay *clay, TernVec3 a, TernVec3 b, TernVec3 c, TernVec3 d, uint32_t color)
{
    add_fan(clay, (const TernVec3[]){a, b, c, d}, 4, color);
}

void clay_box(Clay *clay, TernVec3 center, TernVec3 size, uint32_t color)
{
    TernMeshBuilder *mesh = &clay->mesh;
    const size_t first = mesh->positions.count;
    mesh->color = (TernColor){1, 1, 1, 1};
    tern_mesh_builder_box(mesh, center, size);
    for (size_t i = first; i < mesh->colors.count; i++) {
        mesh->colors.items[i] = (i - first) % 4 ? mesh->colors.items[i - 1] : mottled(clay, color);
    }
}

static TernVec3 on_ring(TernVec3 base, Ring ring, int side, int sides)
{
    const float angle = 2 * TERN_PI * (float)(side % sides) / (float)sides;
    return tern_vec3_add(base, tern_vec3(ring.radius * tern_sin(angle), ring.y, ring.radius * tern_cos(angle)));
}

void clay_turn(Clay *clay, TernVec3 base, int sides, const Ring *rings, size_t count)
{
    for (const Ring *low = rings; low + 1 < rings + count; low++) {
        for (int s = 0; s < sides; s++) {
            TernVec3 corners[4];
            size_t used = 0;
            corners[used++] = on_ring(base, low[0], s, sides);
            if (low[0].radius > 0) {
                corners[used++] = on_ring(base, low[0], s + 1, sides);
            }
            corners[used++] = on_ring(base, low[1], s + 1, sides);
            if (low[1].radius > 0) {
                corners[used++] = on_ring(base, low[1], s, sides);
            }
            add_fan(clay, corners, used, low->color);
        }
    }
}

void clay_rod(Clay *clay, TernVec3 from, TernVec3 to, float radius, uint32_t color)
{
    const TernVec3 along = tern_vec3_sub(to, from);
    const float length = tern_vec3_length(along);
    const TernVec3 position = clay->mesh.position;
    const TernQuat rotation = clay->mesh.rotation;
    clay->mesh.position = tern_vec3_add(position, tern_quat_rotate(rotation, from));
    clay->mesh.rotation = tern_quat_mul(rotation, tern_quat_between(tern_vec3(0, 1, 0), tern_vec3_normalize(along)));
    CLAY_TURN(clay, tern_vec3(0, 0, 0), 5, {0, 0, color}, {radius, 0, color}, {radius, length, color},
              {0, length, color});
    clay->mesh.position = position;
    clay->mesh.rotation = rotation;
}

static float lattice(float x, float y)
{
    TernRandom random = {.key = tern_hash_combine((uint64_t)(int64_t)x, (uint64_t)(int64_t)y)};
    return tern_random_range(&random, -1, 1);
}

float clay_noise(float x, float y)
{
    const float left = tern_floor(x), low = tern_floor(y);
    const float across = tern_smoothstep(0, 1, x - left), up = tern_smoothstep(0, 1, y - low);
    return tern_lerp(tern_lerp(lattice(left, low), lattice(left + 1, low), across),
                     tern_lerp(lattice(left, low + 1), lattice(left + 1, low + 1), across), up);
}

typedef struct Lump {
    TernVec3 center, radii;
    float seed;
    uint32_t color;
} Lump;

// Point `i`, `j` of one of an octahedron's faces, which is cut into `cuts` rows.
static TernVec3 on_lump(const Lump *lump, TernVec3 signs, int i, int j, int cuts)
{
    const TernVec3 d = tern_vec3_normalize(tern_vec3_mul(tern_vec3((float)i, (float)j, (float)(cuts - i - j)), signs));
    const float swell = 1 + 0.22f * clay_noise(lump->seed + 2.3f * d.x + 5.1f * d.y, 2.7f * d.z - 3.3f * d.y);
    return tern_vec3_add_scaled(lump->center, tern_vec3_mul(d, lump->radii), swell);
}

static void add_lump_face(Clay *clay, const Lump *lump, TernVec3 signs, int cuts)
{
    const bool mirrored = signs.x * signs.y * signs.z < 0;
    for (int i = 0; i < cuts; i++) {
        for (int j = 0; i + j < cuts; j++) {
            const TernVec3 a = on_lump(lump, signs, i + !mirrored, j + mirrored, cuts);
            const TernVec3 b = on_lump(lump, signs, i + mirrored, j + !mirrored, cuts);
            clay_triangle(clay, on_lump(lump, signs, i, j, cuts), a, b, lump->color);
            if (i + j + 1 < cuts) {
                clay_triangle(clay, b, a, on_lump(lump, signs, i + 1, j + 1, cuts), lump->color);
            }
        }
    }
}

void clay_lump(Clay *clay, TernVec3 center, TernVec3 radii, int levels, uint32_t color)
{
    const Lump lump = {center, radii, tern_random_range(&clay->random, 0, 100), color};
    for (int face = 0; face < 8; face++) {
        add_lump_face(clay, &lump, tern_vec3(face & 1 ? -1 : 1, face & 2 ? -1 : 1, face & 4 ? -1 : 1), 1 << levels);
    }
}

TernAsset clay_finish(Clay *clay, const TernWorld *world, const char *name)
{
    TernMaterialData material = tern_material_data_default();
    material.metallic = 0;
    material.roughness = 0.85f;
    const TernMeshData mesh = tern_mesh_builder_data(&clay->mesh);
    const TernAsset asset = tern_asset_from_mesh(world, &(TernMeshAssetDesc){name, &mesh, .material = &material});
    tern_mesh_builder_free(&clay->mesh);
    return asset;
}
