#include "support/test.h"

#include <stdlib.h>
#include <tern/asset.h>

static const double pi = 3.14159265358979323846;

typedef struct Measures {
    double area, volume;
    int open_edges, euler; // Of the surface with equal positions welded; euler is V - E + F.
} Measures;

static uint64_t position_key(TernVec3 p)
{
    const float plain[] = {p.x + 0.0f, p.y + 0.0f, p.z + 0.0f}; // -0 becomes 0.
    return tern_hash_bytes(plain, sizeof plain, 0);
}

static void check_corner(const TernMeshData *mesh, const uint32_t *triangle, int corner, TernVec3 face)
{
    const uint32_t v = triangle[corner];
    const TernVec3 normal = mesh->normals[v], tangent = {mesh->tangents[v].x, mesh->tangents[v].y, mesh->tangents[v].z};
    assert_near(tern_vec3_length(normal), 1, 1e-5);
    assert_near(tern_vec3_length(tangent), 1, 1e-5);
    assert_near(tern_vec3_dot(normal, tangent), 0, 1e-5);
    assert_true(tern_vec3_dot(normal, face) > 0);
    const TernVec2 *uv = mesh->uvs[0];
    assert_true(uv[v].x >= 0 && uv[v].x <= 1 && uv[v].y >= 0 && uv[v].y <= 1);

    // With v running down, an image that is not mirrored winds clockwise.
    const TernVec3 e1 = tern_vec3_sub(mesh->positions[triangle[1]], mesh->positions[triangle[0]]);
    const TernVec3 e2 = tern_vec3_sub(mesh->positions[triangle[2]], mesh->positions[triangle[0]]);
    const float u1 = uv[triangle[1]].x - uv[triangle[0]].x, v1 = uv[triangle[1]].y - uv[triangle[0]].y;
    const float u2 = uv[triangle[2]].x - uv[triangle[0]].x, v2 = uv[triangle[2]].y - uv[triangle[0]].y;
    assert_true(u1 * v2 - u2 * v1 < 0);
    const TernVec3 along_u = tern_vec3_sub(tern_vec3_scale(e2, v1), tern_vec3_scale(e1, v2));
    assert_true(tern_vec3_dot(along_u, tangent) > 0 && mesh->tangents[v].w == 1);
}

// Also checks each corner, and frees the mesh.
static Measures measure(TernMeshData *mesh, TernVec3 size)
{
    Measures m = {0};
    TernMap corners = {0}, edges = {0};
    for (uint32_t t = 0; t < mesh->index_count; t += 3) {
        const uint32_t *v = mesh->indices + t;
        const TernVec3 p[3] = {mesh->positions[v[0]], mesh->positions[v[1]], mesh->positions[v[2]]};
        const TernVec3 face = tern_vec3_cross(tern_vec3_sub(p[1], p[0]), tern_vec3_sub(p[2], p[0]));
        m.area += tern_vec3_length(face) / 2.0;
        m.volume += tern_vec3_dot(p[0], face) / 6.0;
        for (int i = 0; i < 3; i++) {
            check_corner(mesh, v, i, face);
            const uint64_t from = position_key(p[i]), to = position_key(p[(i + 1) % 3]);
            tern_map_set(&corners, from, 0);
            assert_false(tern_map_get(&edges, tern_hash_combine(from, to), NULL));
            m.open_edges += tern_map_get(&edges, tern_hash_combine(to, from), NULL) ? -1 : 1;
            tern_map_set(&edges, tern_hash_combine(from, to), 0);
        }
    }
    m.euler = (int)corners.count - ((int)edges.count + m.open_edges) / 2 + (int)mesh->index_count / 3;
    if (size.x > 0) {
        assert_near(tern_vec3_length(tern_vec3_sub(tern_bounds_size(mesh->bounds), size)), 0, 1e-5);
        assert_near(tern_vec3_length(tern_bounds_center(mesh->bounds)), 0, 1e-5);
    }
    tern_map_free(&corners);
    tern_map_free(&edges);
    tern_mesh_data_destroy(mesh);
    return m;
}

static void expect_solid(Measures m, double area, double volume, double tolerance)
{
    assert_int_equal(m.open_edges, 0);
    assert_int_equal(m.euler, 2);
    assert_near(m.area / area, 1, tolerance);
    assert_near(m.volume / volume, 1, tolerance);
}

static const TernVec3 any_size = {0, 0, 0};

TEST(a_cube_is_a_box_at_any_detail)
{
    for (uint32_t detail = 0; detail <= 7; detail++) {
        TernMeshData *mesh = tern_mesh_data_cube(tern_vec3(1, 2, 3), detail);
        assert_int_equal(mesh->index_count / 3, detail ? 12 * detail * detail : 12);
        expect_solid(measure(mesh, tern_vec3(1, 2, 3)), 22, 6, 1e-5);
    }
}

TEST(a_plane_faces_up_and_passes_16_bit_indices)
{
    TernMeshData *mesh = tern_mesh_data_plane((TernVec2){2, 5}, 300);
    assert_int_equal(mesh->vertex_count, 301 * 301);
    assert_true(mesh->normals[0].y == 1);
    const Measures m = measure(mesh, tern_vec3(2, 0, 5));
    assert_near(m.area, 10, 1e-4);
    assert_int_equal(m.open_edges, 4 * 300);
    assert_int_equal(m.euler, 1);
}

TEST(cylinders_and_cones_are_prisms_and_pyramids)
{
    const double r = 1.5, h = 4;
    for (uint32_t n = 3; n <= 40; n++) {
        const double base = n * r * r * sin(2 * pi / n) / 2, around = 2 * n * r * sin(pi / n);
        const TernVec3 size = n % 4 ? any_size : tern_vec3(3, 4, 3);
        expect_solid(measure(tern_mesh_data_cylinder(1.5f, 4, n), size), 2 * base + around * h, base * h, 1e-5);
        const double slant = hypot(h, r * cos(pi / n));
        expect_solid(measure(tern_mesh_data_cone(1.5f, 4, n), size), base + around * slant / 2, base * h / 3, 1e-5);
    }
}

TEST(a_cone_has_the_normals_of_its_slope)
{
    TernMeshData *mesh = tern_mesh_data_cone(3, 4, 0);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        assert_true(mesh->normals[v].y == -1 || fabsf(mesh->normals[v].y - 0.6f) < 1e-6f);
    }
    tern_mesh_data_destroy(mesh);
}

// With n segments, inscribed faces lose less than half of (2 pi / n) squared of the area and of the volume.
TEST(spheres_and_capsules_approach_their_formulas)
{
    const uint32_t details[] = {3, 4, 5, 9, 32, 128};
    for (size_t i = 0; i < TERN_COUNT(details); i++) {
        const uint32_t n = details[i];
        const double r = 2, side = 3, error = pow(2 * pi / n, 2) / 2;
        expect_solid(measure(tern_mesh_data_sphere(2, n), n % 4 ? any_size : tern_vec3(4, 4, 4)), 4 * pi * r * r,
                     4 * pi * r * r * r / 3, error);
        expect_solid(measure(tern_mesh_data_capsule(2, 7, n), n % 4 ? any_size : tern_vec3(4, 7, 4)),
                     2 * pi * r * (2 * r + side), pi * r * r * (4 * r / 3 + side), error);
    }
}

TEST(a_capsule_lies_one_radius_from_its_axis_along_its_normals)
{
    const uint32_t details[] = {0, 1024};
    for (size_t i = 0; i < TERN_COUNT(details); i++) {
        TernMeshData *mesh = tern_mesh_data_capsule(0.5f, 3, details[i]);
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            const TernVec3 core = tern_vec3_add_scaled(mesh->positions[v], mesh->normals[v], -0.5f);
            assert_near(fabsf(core.x) + fabsf(fabsf(core.y) - 1) + fabsf(core.z), 0, 1e-6);
        }
        tern_mesh_data_destroy(mesh);
    }
}

TEST(a_flat_shaded_octahedron_has_diagonal_normals)
{
    TernMeshData *smooth = tern_mesh_data_sphere(1, 4);
    TernMeshData *flat = tern_mesh_data_flat_shaded(smooth);
    assert_int_equal(flat->vertex_count, 24);
    assert_null(flat->tangents);
    for (uint32_t v = 0; v < 24; v++) {
        const TernVec3 *p = flat->positions + v / 3 * 3;
        const TernVec3 diagonal = tern_vec3_scale(tern_vec3_add(p[0], tern_vec3_add(p[1], p[2])), 1 / sqrtf(3));
        assert_near(tern_vec3_length(tern_vec3_sub(flat->normals[v], diagonal)), 0, 1e-6);
        assert_true(flat->uvs[0][flat->indices[v]].x == smooth->uvs[0][smooth->indices[v]].x);
    }
    tern_mesh_data_destroy(flat);
    tern_mesh_data_destroy(smooth);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_is_a_box_at_any_detail),
        cmocka_unit_test(a_plane_faces_up_and_passes_16_bit_indices),
        cmocka_unit_test(cylinders_and_cones_are_prisms_and_pyramids),
        cmocka_unit_test(a_cone_has_the_normals_of_its_slope),
        cmocka_unit_test(spheres_and_capsules_approach_their_formulas),
        cmocka_unit_test(a_capsule_lies_one_radius_from_its_axis_along_its_normals),
        cmocka_unit_test(a_flat_shaded_octahedron_has_diagonal_normals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
