#include "kit.h"

void space_kit_use(SpaceKit *kit, uint32_t rgb, SpaceStuff stuff)
{
    kit->color = tern_color_to_linear(tern_color_from_hex(rgb));
    kit->stuff = stuff;
}

void space_kit_quad(SpaceKit *kit, const TernVec3 corners[4], const TernVec3 *normals)
{
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    const uint32_t first = (uint32_t)kit->positions.count;
    const TernVec3 flat = tern_vec3_normalize(
        tern_vec3_cross(tern_vec3_sub(corners[2], corners[0]), tern_vec3_sub(corners[3], corners[1])));
    for (size_t i = 0; i < 4; i++) {
        tern_array_push(&kit->positions, corners[i]);
        tern_array_push(&kit->normals, normals ? normals[i] : flat);
        tern_array_push(&kit->colors, kit->color);
        tern_array_push(&kit->uvs, tern_vec2((float)kit->stuff, 0));
    }
    for (size_t i = 0; i < TERN_COUNT(order); i++) {
        tern_array_push(&kit->indices, first + order[i]);
    }
}

void space_kit_box(SpaceKit *kit, TernVec3 foot, TernVec3 size)
{
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (size_t face = 0; face < 6; face++) {
        TernVec3 corners[4];
        for (size_t i = 0; i < 4; i++) {
            const unsigned bits = faces[face][i];
            const TernVec3 unit = {bits & 1 ? 0.5f : -0.5f, bits & 2 ? 1.0f : 0.0f, bits & 4 ? 0.5f : -0.5f};
            corners[i] = tern_vec3_add(foot, tern_vec3_mul(unit, size));
        }
        space_kit_quad(kit, corners, NULL);
    }
}

static TernVec3 spoke(int side, int sides)
{
    const TernVec2 way = tern_vec2_from_angle(TERN_TAU * ((float)side + 0.5f) / (float)sides);
    return tern_vec3(way.y, 0, way.x);
}

void space_kit_bar(SpaceKit *kit, TernVec3 from, TernVec3 to, float width, int sides)
{
    const TernQuat turn = tern_quat_between(tern_vec3(0, 1, 0), tern_vec3_normalize(tern_vec3_sub(to, from)));
    const float radius = width / 2 / tern_cos(TERN_PI / (float)sides);
    for (int side = 0; side < sides; side++) {
        const TernVec3 a = tern_quat_rotate(turn, spoke(side, sides)),
                       b = tern_quat_rotate(turn, spoke(side + 1, sides));
        space_kit_quad(kit,
                       (TernVec3[]){tern_vec3_add_scaled(from, a, radius), tern_vec3_add_scaled(from, b, radius),
                                    tern_vec3_add_scaled(to, b, radius), tern_vec3_add_scaled(to, a, radius)},
                       sides > 4 ? (TernVec3[]){a, b, b, a} : NULL);
    }
}

static TernVec2 outward(const TernVec2 *from)
{
    return tern_vec2_normalize(tern_vec2(from[1].y - from[0].y, from[0].x - from[1].x));
}

static TernVec2 rounded(TernVec2 own, TernVec2 neighbour)
{
    return tern_vec2_dot(own, neighbour) > 0.45f ? tern_vec2_normalize(tern_vec2_add(own, neighbour)) : own;
}

static TernVec3 swung(TernVec2 point, TernVec3 way)
{
    return tern_vec3(way.x * point.x, point.y, way.z * point.x);
}

void space_kit_lathe(SpaceKit *kit, TernVec3 foot, const TernVec2 *outline, size_t count, int sides)
{
    for (size_t i = 0; i + 1 < count; i++) {
        const TernVec2 own = outward(&outline[i]);
        const TernVec2 low = i > 0 ? rounded(own, outward(&outline[i - 1])) : own;
        const TernVec2 high = i + 2 < count ? rounded(own, outward(&outline[i + 1])) : own;
        for (int side = 0; side < sides; side++) {
            const TernVec3 a = spoke(side, sides), b = spoke(side + 1, sides);
            space_kit_quad(kit,
                           (TernVec3[]){tern_vec3_add(foot, swung(outline[i], a)),
                                        tern_vec3_add(foot, swung(outline[i], b)),
                                        tern_vec3_add(foot, swung(outline[i + 1], b)),
                                        tern_vec3_add(foot, swung(outline[i + 1], a))},
                           (TernVec3[]){swung(low, a), swung(low, b), swung(high, b), swung(high, a)});
        }
    }
}

void space_kit_ball(SpaceKit *kit, TernVec3 centre, TernVec2 radii, int sides)
{
    TernVec2 outline[17];
    const int rings = TERN_MIN(sides / 2, 16);
    for (int i = 0; i <= rings; i++) {
        const TernVec2 way = tern_vec2_from_angle(TERN_PI * ((float)i / (float)rings - 0.5f));
        outline[i] = tern_vec2_mul(way, radii);
    }
    space_kit_lathe(kit, centre, outline, (size_t)rings + 1, sides);
}

TernAsset space_kit_finish(SpaceKit *kit, const TernWorld *world, const char *name)
{
    const TernMeshData mesh = {.vertex_count = (uint32_t)kit->positions.count,
                               .index_count = (uint32_t)kit->indices.count,
                               .indices = kit->indices.items,
                               .positions = kit->positions.items,
                               .normals = kit->normals.items,
                               .uvs = {kit->uvs.items},
                               .colors = kit->colors.items};
    const TernAsset asset = mesh.vertex_count
                                ? tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = name, .mesh = &mesh})
                                : (TernAsset){0};
    tern_array_free(&kit->positions);
    tern_array_free(&kit->normals);
    tern_array_free(&kit->colors);
    tern_array_free(&kit->uvs);
    tern_array_free(&kit->indices);
    return asset;
}
