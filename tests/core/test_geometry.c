#include "core/vectors.h"

static const TernBounds box = {{-1, -2, -3}, {1, 2, 3}};

TEST(bounds_grow_from_empty)
{
    TernBounds b = tern_bounds_empty();
    assert_true(tern_bounds_is_empty(b) && !tern_bounds_overlaps(b, box) && !tern_bounds_contains(b, V(0, 0, 0)));
    b = tern_bounds_add(b, V(1, 2, 3));
    assert_true(!tern_bounds_is_empty(b) && tern_bounds_overlaps(b, box));
    b = tern_bounds_merge(tern_bounds_add(b, V(3, -2, 4)), tern_bounds_empty());
    assert_vec3(tern_bounds_center(b), V(2, 0, 3.5f), 0);
    assert_vec3(tern_bounds_size(b), V(2, 4, 1), 0);
    assert_false(tern_bounds_overlaps(box, (TernBounds){{0, 0, 3.5f}, {1, 1, 4}}));
}

TEST(transformed_bounds_are_those_of_the_eight_corners)
{
    TernRandom random = {.key = 1};
    for (int i = 0; i < 200; i++) {
        const TernVec3 position = random_vec3(&random, -9, 9), scale = random_vec3(&random, -3, 3);
        const TernAffine a = tern_affine_from_trs(position, random_quat(&random), scale);
        TernBounds expected = tern_bounds_empty();
        for (int corner = 0; corner < 8; corner++) {
            expected = tern_bounds_add(
                expected, tern_affine_point(&a, V(corner & 1 ? 1 : 4, corner & 2 ? -2 : 5, corner & 4 ? 3 : 6)));
        }
        const TernBounds actual = tern_bounds_transform((TernBounds){{1, -2, 3}, {4, 5, 6}}, &a);
        assert_vec3(actual.min, expected.min, 0);
        assert_vec3(actual.max, expected.max, 0);
        assert_true(tern_bounds_is_empty(tern_bounds_transform(tern_bounds_empty(), &a)));
    }
}

TEST(a_frustum_measures_true_distances_to_its_planes)
{
    const TernMat4 lens = tern_mat4_perspective(TERN_PI / 2, 1, 1, 100);
    const TernFrustum frustum = tern_frustum_from_matrix(&lens);
    // Each point is two metres outside one plane.
    const float side = 10 + 2 * sqrtf(2);
    const TernVec3 outside[] = {{side, 0, -10},  {-side, 0, -10}, {0, side, -10},
                                {0, -side, -10}, {0, 0, 1},       {0, 0, -102}};
    for (size_t i = 0; i < TERN_COUNT(outside); i++) {
        assert_true(tern_frustum_touches_sphere(&frustum, outside[i], 2.01f));
        assert_false(tern_frustum_touches_sphere(&frustum, outside[i], 1.99f));
    }
}

TEST(an_infinite_far_plane_excludes_nothing)
{
    const TernMat4 lens = tern_mat4_perspective(1, 1, 0.1f, INFINITY);
    const TernFrustum frustum = tern_frustum_from_matrix(&lens);
    assert_true(tern_frustum_touches_sphere(&frustum, V(0, 0, -1e30f), 0));
    assert_false(tern_frustum_touches_sphere(&frustum, V(0, 0, 2), 1));
}

TEST(rays_against_boxes)
{
    float t = -1;
    assert_true(tern_ray_hits_bounds((TernRay){{5, 0, 0}, {-2, 0, 0}}, box, &t) && t == 2);
    assert_true(tern_ray_hits_bounds((TernRay){{-5, -5, -5}, {1, 1, 1}}, box, &t) && t == 4);
    assert_true(tern_ray_hits_bounds((TernRay){{0, 0, 0}, {0, 1, 0}}, box, &t) && t == 0);
    assert_true(tern_ray_hits_bounds((TernRay){{1, 2, -9}, {0, -0.0f, 1}}, box, &t) && t == 6);
    assert_false(tern_ray_hits_bounds((TernRay){{5, 0, 0}, {1, 0, 0}}, box, &t));
    assert_false(tern_ray_hits_bounds((TernRay){{5, 0, 0}, {-1, 1, 0}}, box, &t));
    assert_false(tern_ray_hits_bounds((TernRay){{5, 0, 0}, {0, 0, 0}}, box, &t));
    assert_false(tern_ray_hits_bounds((TernRay){{5, 0, 0}, {NAN, 0, 0}}, box, &t));
    assert_false(tern_ray_hits_bounds((TernRay){{0, 0, 0}, {1, 1, 1}}, tern_bounds_empty(), &t));
    assert_true(t == 6);
}

TEST(rays_against_spheres)
{
    float t = -1;
    assert_true(tern_ray_hits_sphere((TernRay){{0, 3, 0}, {2, 0, 0}}, V(10, 0, 0), 5, &t) && t == 3);
    assert_true(tern_ray_hits_sphere((TernRay){{9, 0, 0}, {1, 0, 0}}, V(10, 0, 0), 5, &t) && t == 0);
    assert_false(tern_ray_hits_sphere((TernRay){{0, 3, 0}, {-1, 0, 0}}, V(10, 0, 0), 5, NULL));
    assert_false(tern_ray_hits_sphere((TernRay){{0, 3, 0}, {0, 0, 0}}, V(10, 0, 0), 5, NULL));
    assert_true(tern_ray_hits_sphere((TernRay){{0, 0.09f, 0}, {1, 0, 0}}, V(1e5f, 0, 0), 0.1f, NULL));
    assert_false(tern_ray_hits_sphere((TernRay){{0, 0.11f, 0}, {1, 0, 0}}, V(1e5f, 0, 0), 0.1f, NULL));
}

TEST(rays_against_planes_and_triangles)
{
    float t = -1;
    const TernRay down = {{1, 5, 1}, {0, -2, 0}};
    assert_true(tern_ray_hits_plane(down, V(7, 1, 7), V(0, -3, 0), &t));
    assert_vec3(tern_ray_at(down, t), V(1, 1, 1), 0);
    assert_false(tern_ray_hits_plane(down, V(0, 6, 0), V(0, 1, 0), &t) ||
                 tern_ray_hits_plane(down, V(0, 0, 0), V(1, 0, 0), &t));
    assert_true(tern_ray_hits_triangle(down, V(0, 0, 0), V(3, 0, 0), V(0, 0, 3), &t) && t == 2.5f);
    assert_true(tern_ray_hits_triangle(down, V(0, 0, 0), V(0, 0, 3), V(3, 0, 0), NULL));
    assert_false(tern_ray_hits_triangle(down, V(0, 0, 0), V(1.9f, 0, 0), V(0, 0, 1.9f), NULL));
    assert_false(tern_ray_hits_triangle(down, V(0, 9, 0), V(3, 9, 0), V(0, 9, 3), NULL));
    assert_false(tern_ray_hits_triangle(down, V(0, 0, 0), V(1, 0, 1), V(2, 0, 2), NULL));
}

TEST(no_ray_slips_between_two_triangles)
{
    TernRandom random = {.key = 2};
    const TernVec3 a = {-1.1f, 0.1f, -0.7f}, b = {1.3f, -0.2f, 0.9f}, left = {-1, 0, 1}, right = {1, 0, -1};
    for (int i = 0; i < 5000; i++) {
        const TernVec3 origin = tern_vec3_add(random_vec3(&random, -1, 1), V(0, 5, 0));
        const TernRay ray = {origin,
                             tern_vec3_sub(tern_vec3_lerp(a, b, tern_random_range(&random, 0.1f, 0.9f)), origin)};
        assert_true(tern_ray_hits_triangle(ray, a, b, left, NULL) || tern_ray_hits_triangle(ray, b, a, right, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_grow_from_empty),
        cmocka_unit_test(transformed_bounds_are_those_of_the_eight_corners),
        cmocka_unit_test(a_frustum_measures_true_distances_to_its_planes),
        cmocka_unit_test(an_infinite_far_plane_excludes_nothing),
        cmocka_unit_test(rays_against_boxes),
        cmocka_unit_test(rays_against_spheres),
        cmocka_unit_test(rays_against_planes_and_triangles),
        cmocka_unit_test(no_ray_slips_between_two_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
