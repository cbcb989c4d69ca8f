#include "kit.h"

void space_kit_use(SpaceKit *kit, uint32_t rgb, SpaceStuff stuff)
{
    kit->mesh.color = tern_color_to_linear(tern_color_from_hex(rgb));
    kit->mesh.uv[0].x = (float)stuff;
}

void space_kit_quad(SpaceKit *kit, const TernVec3 corners[4], const TernVec3 *normals)
{
    if (!normals) {
        tern_mesh_builder_face(&kit->mesh, corners, 4);
        return;
    }
    const uint32_t first = (uint32_t)kit->mesh.positions.count;
    for (size_t i = 0; i < 4; i++) {
        tern_mesh_builder_vertex(&kit->mesh, corners[i], normals[i]);
    }
    tern_mesh_builder_triangle(&kit->mesh, first, first + 1, first + 2);
    tern_mesh_builder_triangle(&kit->mesh, first, first + 2, first + 3);
}

void space_kit_box(SpaceKit *kit, TernVec3 foot, TernVec3 size)
{
    tern_mesh_builder_box(&kit->mesh, tern_vec3(foot.x, foot.y + size.y / 2, foot.z), size);
}

// A side, and no corner, faces +Z.
static void turn(SpaceKit *kit, TernVec3 foot, TernQuat rotation, TernLatheDesc desc)
{
    desc.from = TERN_PI / (float)desc.sides - TERN_PI / 2;
    desc.crease = TERN_DEGREES(63.25f);
    kit->mesh.position = foot;
    kit->mesh.rotation = rotation;
    tern_mesh_builder_lathe(&kit->mesh, &desc);
    kit->mesh.position = tern_vec3(0, 0, 0);
    kit->mesh.rotation = tern_quat_identity();
}

void space_kit_bar(SpaceKit *kit, TernVec3 from, TernVec3 to, float width, int sides)
{
    const float radius = width / 2 / tern_cos(TERN_PI / (float)sides);
    const TernVec2 outline[] = {{radius, 0}, {radius, tern_vec3_distance(from, to)}};
    turn(kit, from, tern_quat_between(tern_vec3(0, 1, 0), tern_vec3_normalize(tern_vec3_sub(to, from))),
         (TernLatheDesc){.outline = outline, .count = 2, .sides = (uint32_t)sides, .faceted = sides <= 4});
}

void space_kit_lathe(SpaceKit *kit, TernVec3 foot, const TernVec2 *outline, size_t count, int sides)
{
    turn(kit, foot, tern_quat_identity(),
         (TernLatheDesc){.outline = outline, .count = count, .sides = (uint32_t)sides});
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
    const TernMeshData mesh = tern_mesh_builder_data(&kit->mesh);
    const TernAsset asset = mesh.vertex_count
                                ? tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = name, .mesh = &mesh})
                                : (TernAsset){0};
    tern_mesh_builder_free(&kit->mesh);
    return asset;
}
