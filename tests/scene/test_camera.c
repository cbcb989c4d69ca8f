#include "rig.h"

static TernCameraView view_from(TernCamera camera, TernTransform transform)
{
    const TernAffine matrix = tern_transform_matrix(&transform);
    return tern_camera_view(&camera, &matrix, 2);
}

TEST(a_camera_faces_its_minus_z_whatever_its_scale)
{
    TernTransform t = TERN_VALUE(TernTransform, .position = {1, 2, 3}, .scale = {-5, 2, 7});
    tern_rotate_y(&t, TERN_PI / 2);
    const TernCameraView view = view_from(TERN_VALUE(TernCamera), t);
    const TernRay ray = tern_camera_ray(&view, tern_vec2(0.5f, 0.5f));
    assert_at(ray.origin, 1, 2, 3);
    assert_at(ray.direction, -1, 0, 0);
    assert_near(tern_affine_determinant(&view.to_world), 1, 1e-5);
}

TEST(the_origin_can_be_looked_at_even_from_straight_above)
{
    const TernCameraView view =
        view_from(TERN_VALUE(TernCamera, .look_at = {0, 0, 0}), TERN_VALUE(TernTransform, .position = {0, 4, 0}));
    assert_at(tern_camera_ray(&view, tern_vec2(0.5f, 0.5f)).direction, 0, -1, 0);
}

TEST(perspective_follows_the_field_of_view)
{
    const TernCameraView view = view_from(TERN_VALUE(TernCamera, .fov_y = TERN_PI / 2), TERN_VALUE(TernTransform));
    assert_at(tern_camera_ray(&view, tern_vec2(0, 0)).direction, -2 / sqrt(6), 1 / sqrt(6), -1 / sqrt(6));
    TernVec2 point;
    assert_true(tern_camera_project(&view, tern_vec3(4, 2, -4), &point));
    assert_near(point.x, 0.75, 1e-6);
    assert_near(point.y, 0.25, 1e-6);
    assert_false(tern_camera_project(&view, tern_vec3(0, 0, 1), &point));
}

TEST(orthographic_rays_are_parallel)
{
    const TernCameraView view = view_from(TERN_VALUE(TernCamera, .orthographic_height = 10), TERN_VALUE(TernTransform));
    const TernRay ray = tern_camera_ray(&view, tern_vec2(1, 1));
    assert_at(ray.origin, 10, -5, 0);
    assert_at(ray.direction, 0, 0, -1);
    TernVec2 point;
    assert_true(tern_camera_project(&view, tern_vec3(5, 0, -99), &point));
    assert_near(point.x, 0.75, 1e-6);
}

TEST(senseless_settings_still_give_numbers)
{
    const TernCameraView view = view_from((TernCamera){0}, (TernTransform){0});
    for (int i = 0; i < 16; i++) {
        assert_true(isfinite(view.projection.m[i]) && isfinite(view.to_world.m[i % 3][i % 4]));
    }
}

int run_camera_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_faces_its_minus_z_whatever_its_scale),
        cmocka_unit_test(the_origin_can_be_looked_at_even_from_straight_above),
        cmocka_unit_test(perspective_follows_the_field_of_view),
        cmocka_unit_test(orthographic_rays_are_parallel),
        cmocka_unit_test(senseless_settings_still_give_numbers),
    };
    return cmocka_run_group_tests_name("camera", tests, NULL, NULL);
}
