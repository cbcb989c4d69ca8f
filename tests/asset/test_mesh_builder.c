// Meshes put together in code, against the formulas of their solids.
#include "support/test.h"

#include <tern/asset/mesh_builder.h>

static const double pi = 3.14159265358979323846;

// Positive if the triangles face outward. It also checks that each normal is on its triangle's front.
static double volume_of(const TernMeshBuilder *builder)
{
    const TernMeshData mesh = tern_mesh_builder_data(builder);
    double volume = 0;
    for (const uint32_t *v = mesh.indices; v < mesh.indices + mesh.index_count; v += 3) {
        const TernVec3 a = mesh.positions[v[0]];
        const TernVec3 face =
            tern_vec3_cross(tern_vec3_sub(mesh.positions[v[1]], a), tern_vec3_sub(mesh.positions[v[2]], a));
        volume += tern_vec3_dot(a, face) / 6.0;
        for (int i = 0; i < 3; i++) {
            assert_near(tern_vec3_length(mesh.normals[v[i]]), 1, 1e-5);
            assert_true(tern_vec3_dot(mesh.normals[v[i]], face) >= 0);
        }
    }
    return volume;
}

static void assert_point(TernVec3 point, double x, double y, double z)
{
    assert_near(point.x, x, 1e-5);
    assert_near(point.y, y, 1e-5);
    assert_near(point.z, z, 1e-5);
}

TEST(a_box_is_turned_and_then_moved)
{
    TernMeshBuilder builder = {0};
    tern_mesh_builder_box(&builder, tern_vec3(1, 0, 0), tern_vec3(2, 4, 6));
    assert_near(volume_of(&builder), 48, 1e-4);
    assert_point(tern_mesh_builder_data(&builder).bounds.min, 0, -2, -3);
    assert_point(builder.normals.items[0], -1, 0, 0);
    assert_point(builder.normals.items[23], 0, 0, 1);

    tern_mesh_builder_clear(&builder);
    builder.position = tern_vec3(0, 10, 0);
    builder.rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_PI / 2); // +X becomes -Z.
    tern_mesh_builder_box(&builder, tern_vec3(1, 0, 0), tern_vec3(2, 4, 6));
    assert_near(volume_of(&builder), 48, 1e-4);
    assert_point(tern_mesh_builder_data(&builder).bounds.min, -3, 8, -2);
    assert_point(tern_mesh_builder_data(&builder).bounds.max, 3, 12, 0);
    tern_mesh_builder_free(&builder);
}

TEST(a_lathe_makes_a_prism_or_a_part_of_one)
{
    const TernVec2 can[] = {{0, 0}, {2, 0}, {2, 3}, {0, 3}};
    TernMeshBuilder builder = {0};
    for (uint32_t i = 0; i < 4; i++) {
        const double sides = i / 2 ? 5 : 32;
        tern_mesh_builder_clear(&builder);
        tern_mesh_builder_lathe(&builder,
                                &(TernLatheDesc){.outline = can, .count = 4, .sides = 5 * (i / 2), .faceted = i % 2});
        assert_near(volume_of(&builder), sides / 2 * 4 * sin(2 * pi / sides) * 3, 1e-4);
    }
    // Its open sides pass through the origin, so they add no volume.
    tern_mesh_builder_clear(&builder);
    tern_mesh_builder_lathe(
        &builder, &(TernLatheDesc){.outline = can, .count = 4, .sides = 8, .from = TERN_PI / 2, .sweep = TERN_PI / 2});
    assert_near(volume_of(&builder), 4 * sin(pi / 4) * 3, 1e-4);
    assert_point(tern_mesh_builder_data(&builder).bounds.min, -2, 0, -2);
    assert_point(tern_mesh_builder_data(&builder).bounds.max, 0, 3, 0);
    tern_mesh_builder_free(&builder);
}

TEST(a_bend_is_sharp_past_the_crease)
{
    const TernVec2 shoulder[] = {{2, 0}, {2, 1}, {1, 2}}; // It bends by 45 degrees.
    TernMeshBuilder builder = {0};
    tern_mesh_builder_lathe(&builder, &(TernLatheDesc){.outline = shoulder, .count = 3});
    assert_point(builder.positions.items[1], 2, 1, 0);
    assert_point(builder.normals.items[1], 1, 0, 0);
    tern_mesh_builder_clear(&builder);
    tern_mesh_builder_lathe(&builder, &(TernLatheDesc){.outline = shoulder, .count = 3, .crease = TERN_DEGREES(50)});
    assert_point(builder.normals.items[1], cos(pi / 8), sin(pi / 8), 0);
    tern_mesh_builder_free(&builder);
}

TEST(a_mesh_has_only_the_arrays_and_the_faces_that_it_needs)
{
    const TernVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, line[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    TernMeshBuilder builder = {0};
    tern_mesh_builder_face(&builder, line, 3);
    tern_mesh_builder_face(&builder, corners, 2);
    tern_mesh_builder_face(&builder, corners, 3);
    TernMeshData mesh = tern_mesh_builder_data(&builder);
    assert_true(mesh.vertex_count == 3 && !mesh.colors && !mesh.uvs[0] && !mesh.uvs[1]);

    builder.color = (TernColor){0, 0, 0, 1};
    builder.uv[1] = tern_vec2(3, 4);
    tern_mesh_builder_face(&builder, corners, 3);
    builder.color = (TernColor){0};
    builder.uv[1] = tern_vec2(0, 0);
    tern_mesh_builder_face(&builder, corners, 3);
    mesh = tern_mesh_builder_data(&builder);
    for (uint32_t i = 0; i < 9; i++) {
        assert_true(mesh.colors[i].r == (i / 3 == 1 ? 0 : 1) && mesh.colors[i].a == 1);
        assert_true(mesh.uvs[0][i].y == 0 && mesh.uvs[1][i].y == (i / 3 == 1 ? 4 : 0));
    }
    tern_mesh_builder_free(&builder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_turned_and_then_moved),
        cmocka_unit_test(a_lathe_makes_a_prism_or_a_part_of_one),
        cmocka_unit_test(a_bend_is_sharp_past_the_crease),
        cmocka_unit_test(a_mesh_has_only_the_arrays_and_the_faces_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
