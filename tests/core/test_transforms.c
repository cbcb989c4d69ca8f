#include "core/vectors.h"

enum {
    TRIALS = 500
};

TEST(two_and_four_dimensional_vectors)
{
    const TernVec2 a = {3, 4}, b = {-1, 2};
    const TernVec2 results[] = {tern_vec2_add(a, b),
                                tern_vec2_sub(a, b),
                                tern_vec2_mul(a, b),
                                tern_vec2_min(a, b),
                                tern_vec2_max(a, b),
                                tern_vec2_lerp(a, b, 0.5f),
                                tern_vec2_clamp_length(a, 2.5f),
                                tern_vec2_clamp_length(a, 9),
                                tern_vec2_reflect(a, tern_vec2(0, 1)),
                                tern_vec2_move_toward(tern_vec2(0, 0), a, 2.5f),
                                tern_vec2_normalize(tern_vec2(0, 0))};
    const TernVec2 expected[] = {{2, 6},    {4, 2}, {-3, 8}, {-1, 2},   {3, 4}, {1, 3},
                                 {1.5f, 2}, {3, 4}, {3, -4}, {1.5f, 2}, {0, 0}};
    assert_memory_equal(results, expected, sizeof expected);
    assert_true(tern_vec2_dot(a, b) == 5 && tern_vec2_cross(a, b) == 10 && tern_vec2_length(a) == 5);
    const TernVec2 turned = tern_vec2_rotate(a, TERN_PI / 2);
    assert_vec3(V(turned.x, turned.y, 0), V(-4, 3, 0), 1e-6);

    const TernVec4 p = {1, 2, 3, 4}, q = {2, -2, 2, -2};
    const TernVec4 results4[] = {tern_vec4_add(p, q), tern_vec4_mul(p, q), tern_vec4_lerp(p, q, 0.5f),
                                 tern_vec4_normalize(q)};
    const TernVec4 expected4[] = {{3, 0, 5, 2}, {2, -4, 6, -8}, {1.5f, 0, 2.5f, 1}, {0.5f, -0.5f, 0.5f, -0.5f}};
    assert_memory_equal(results4, expected4, sizeof expected4);
    assert_true(tern_vec4_dot(p, q) == -4);
}

TEST(three_dimensional_vectors)
{
    const TernVec3 a = {1, 2, 2}, b = {3, 5, 8};
    assert_vec3(tern_vec3_cross(a, b), V(6, -2, -1), 0);
    assert_vec3(tern_vec3_mul(a, b), V(3, 10, 16), 0);
    assert_true(tern_vec3_dot(a, b) == 29 && tern_vec3_length(a) == 3 && tern_vec3_distance(a, b) == 7);
    assert_vec3(tern_vec3_normalize(V(0, 0, 0)), V(0, 0, 0), 0);
    assert_vec3(tern_vec3_clamp_length(a, 1.5f), V(0.5f, 1, 1), 0);
    assert_vec3(tern_vec3_move_toward(a, b, 3.5f), V(2, 3.5f, 5), 0);
    assert_vec3(tern_vec3_move_toward(a, b, 100), b, 0);
    assert_vec3(tern_vec3_move_toward(a, a, 0), a, 0);
    assert_vec3(tern_vec3_reflect(b, V(0, 1, 0)), V(3, -5, 8), 0);
    assert_near(tern_vec3_angle(a, b), acos(29 / (3 * sqrt(98))), 1e-7);
}

TEST(rotation_follows_rodrigues_formula_and_composes_right_to_left)
{
    assert_vec3(tern_quat_rotate(tern_quat_from_axis_angle(V(0, 0, 1), TERN_PI / 2), V(1, 0, 0)), V(0, 1, 0), 1e-6);
    TernRandom random = {.key = 1};
    for (int i = 0; i < TRIALS; i++) {
        const TernVec3 k = tern_vec3_normalize(random_vec3(&random, -1, 1)), v = random_vec3(&random, -1, 1);
        const float angle = tern_random_range(&random, -7, 7);
        TernVec3 expected = tern_vec3_add_scaled(tern_vec3_scale(v, cosf(angle)), tern_vec3_cross(k, v), sinf(angle));
        expected = tern_vec3_add_scaled(expected, k, tern_vec3_dot(k, v) * (1 - cosf(angle)));
        const TernQuat q = tern_quat_from_axis_angle(k, angle), then = random_quat(&random);
        assert_vec3(tern_quat_rotate(q, v), expected, 2e-6);
        assert_vec3(tern_quat_rotate(tern_quat_mul(then, q), v), tern_quat_rotate(then, expected), 3e-6);
        assert_vec3(tern_quat_rotate(tern_quat_inverse(q), expected), v, 2e-6);
        assert_near(tern_quat_angle(then, tern_quat_mul(q, then)), fabs(remainder(angle, 2 * PI)), 2e-6);
    }
    assert_rotation(tern_quat_normalize((TernQuat){0}), tern_quat_identity(), 0);
}

TEST(interpolation_takes_the_shorter_arc_at_constant_speed)
{
    TernRandom random = {.key = 2};
    for (int i = 0; i < TRIALS; i++) {
        const TernVec3 axis = tern_vec3_normalize(random_vec3(&random, -1, 1));
        const float angle = 3.1f * powf(tern_random_range(&random, 0, 1), 4), t = tern_random_range(&random, 0, 1);
        const TernQuat a = random_quat(&random);
        const TernQuat b = tern_quat_mul(tern_quat_from_axis_angle(axis, i % 2 ? angle : angle - TERN_TAU), a);
        assert_rotation(tern_quat_slerp(a, b, t), tern_quat_mul(tern_quat_from_axis_angle(axis, angle * t), a), 1e-6);
        assert_rotation(tern_quat_nlerp(a, b, 0.5f), tern_quat_mul(tern_quat_from_axis_angle(axis, angle / 2), a),
                        1e-6);
        assert_rotation(tern_quat_slerp(a, a, t), a, 1e-6);
    }
}

TEST(euler_angles_are_roll_then_pitch_then_yaw)
{
    TernRandom random = {.key = 3};
    for (int i = 0; i < TRIALS; i++) {
        TernVec3 e = random_vec3(&random, -3.1f, 3.1f);
        e.x = i % 5 ? e.x * 0.48f : copysignf(TERN_PI / 2, e.x);
        const TernQuat q = tern_quat_from_euler(e);
        assert_vec3(tern_quat_rotate(q, V(0, 0, -1)), V(-sinf(e.y) * cosf(e.x), sinf(e.x), -cosf(e.y) * cosf(e.x)),
                    1e-6);
        assert_near(tern_quat_rotate(q, V(1, 0, 0)).y, sinf(e.z) * cosf(e.x), 1e-6);
        const TernVec3 back = tern_quat_to_euler(q);
        assert_rotation(tern_quat_from_euler(back), q, 2e-6);
        assert_vec3(back, i % 5 ? e : V(e.x, back.y, 0), 1e-5);
    }
}

TEST(between_turns_the_least_even_for_opposite_directions)
{
    TernRandom random = {.key = 4};
    for (int i = 0; i < TRIALS; i++) {
        const TernVec3 from = random_vec3(&random, -5, 5), other = random_vec3(&random, -5, 5);
        const TernVec3 targets[] = {other, from, tern_vec3_scale(from, -3),
                                    tern_vec3_add_scaled(tern_vec3_scale(from, -1), other, powf(10, (float)(-i % 9)))};
        for (size_t j = 0; j < TERN_COUNT(targets); j++) {
            const TernQuat q = tern_quat_between(from, targets[j]);
            assert_vec3(tern_quat_rotate(q, tern_vec3_normalize(from)), tern_vec3_normalize(targets[j]), 3e-6);
            assert_near(tern_quat_angle(tern_quat_identity(), q), tern_vec3_angle(from, targets[j]), 2e-6);
        }
    }
    assert_rotation(tern_quat_between(V(0, 0, 0), V(1, 0, 0)), tern_quat_identity(), 0);
}

TEST(look_points_minus_z_forward_and_stays_level)
{
    TernRandom random = {.key = 5};
    for (int i = 0; i < TRIALS; i++) {
        const TernVec3 forward = random_vec3(&random, -5, 5);
        const TernQuat q = tern_quat_look(forward, V(0, 2, 0));
        assert_vec3(tern_quat_rotate(q, V(0, 0, -1)), tern_vec3_normalize(forward), 1e-6);
        assert_near(tern_quat_rotate(q, V(1, 0, 0)).y, 0, 1e-6);
        assert_true(tern_quat_rotate(q, V(0, 1, 0)).y > 0);
        assert_vec3(tern_quat_rotate(tern_quat_look(forward, forward), V(0, 0, -1)), tern_vec3_normalize(forward),
                    1e-6);
    }
    assert_rotation(tern_quat_look(V(0, -1, 0), V(0, 1, 0)), tern_quat_from_axis_angle(V(1, 0, 0), -TERN_PI / 2), 1e-6);
    assert_rotation(tern_quat_look(V(0, 0, 0), V(0, 0, 0)), tern_quat_identity(), 0);
}

static TernAffine random_affine(TernRandom *random)
{
    const TernVec3 position = random_vec3(random, -5, 5), scale = random_vec3(random, 0.5f, 2);
    return tern_affine_from_trs(position, random_quat(random), scale);
}

TEST(an_affine_scales_rotates_moves_and_inverts)
{
    TernRandom random = {.key = 6};
    for (int i = 0; i < TRIALS; i++) {
        const TernVec3 position = random_vec3(&random, -5, 5), scale = random_vec3(&random, -2, 2),
                       p = random_vec3(&random, -1, 1);
        const TernQuat q = random_quat(&random);
        const TernAffine a = tern_affine_from_trs(position, q, scale), b = random_affine(&random),
                         c = random_affine(&random);
        assert_vec3(tern_affine_point(&a, p), tern_vec3_add(tern_quat_rotate(q, tern_vec3_mul(scale, p)), position),
                    3e-6);
        assert_near(tern_affine_determinant(&a), scale.x * scale.y * scale.z, 1e-5);
        const TernAffine sheared = tern_affine_mul(&b, &c), inverse = tern_affine_inverse(&sheared);
        assert_vec3(tern_affine_point(&sheared, p), tern_affine_point(&b, tern_affine_point(&c, p)), 1e-5);
        assert_vec3(tern_affine_point(&inverse, tern_affine_point(&sheared, p)), p, 2e-5);
    }
}

TEST(only_a_flat_transform_has_no_inverse)
{
    const TernAffine tiny = tern_affine_from_trs(V(0, 0, 0), tern_quat_identity(), V(0x1p-70f, 0x1p-70f, 0x1p-70f));
    assert_true(tern_affine_inverse(&tiny).m[1][1] == 0x1p70f);
    const TernAffine flat = tern_affine_from_trs(V(1, 2, 3), tern_quat_identity(), V(1, 0, 1));
    const TernMat4 flat4 = tern_mat4_from_affine(&flat), none4 = tern_mat4_inverse(&flat4);
    const TernAffine none = tern_affine_inverse(&flat);
    assert_memory_equal(&none, &(TernAffine){0}, sizeof none);
    assert_memory_equal(&none4, &(TernMat4){0}, sizeof none4);
}

TEST(decomposing_survives_mirrors_and_zero_scales)
{
    TernRandom random = {.key = 7};
    for (int i = 0; i < TRIALS; i++) {
        TernVec3 scale = tern_vec3_mul(random_vec3(&random, -2, 2), V(i % 3 != 0, i % 4 != 0, i % 5 != 0)), position;
        TernQuat rotation = random_quat(&random);
        const TernAffine a = tern_affine_from_trs(V(1, 2, 3), rotation, scale);
        tern_affine_to_trs(&a, &position, &rotation, &scale);
        assert_true(scale.y >= 0 && scale.z >= 0);
        const TernAffine again = tern_affine_from_trs(position, rotation, scale);
        for (int j = 0; j < 12; j++) {
            assert_near(again.m[j / 4][j % 4], a.m[j / 4][j % 4], 5e-6);
        }
    }
}

static TernVec3 project(const TernMat4 *m, TernVec3 p)
{
    const TernVec4 clip = tern_mat4_transform(m, tern_vec4(p.x, p.y, p.z, 1));
    return V(clip.x / clip.w, clip.y / clip.w, clip.z / clip.w);
}

TEST(matrices_are_column_major_and_invert)
{
    TernRandom random = {.key = 8};
    for (int i = 0; i < TRIALS; i++) {
        const TernAffine a = random_affine(&random);
        TernMat4 m = tern_mat4_from_affine(&a);
        assert_vec3(V(m.m[12], m.m[13], m.m[14]), tern_affine_position(&a), 0);
        assert_vec3(project(&m, V(1, 2, 3)), tern_affine_point(&a, V(1, 2, 3)), 0);
        const TernAffine back = tern_affine_from_mat4(&m);
        assert_memory_equal(&back, &a, sizeof a);
        for (int j = 0; j < 16; j++) {
            m.m[j] = tern_random_range(&random, -1, 1) + (j % 5 ? 0.0f : 4.0f);
        }
        const TernMat4 inverse = tern_mat4_inverse(&m), product = tern_mat4_mul(&m, &inverse);
        for (int j = 0; j < 16; j++) {
            assert_near(product.m[j], j % 5 == 0, 1e-6);
            assert_near(tern_mat4_identity().m[j], j % 5 == 0, 0);
        }
    }
}

TEST(projections_take_the_view_to_the_clip_cube)
{
    const TernMat4 lens = tern_mat4_perspective(TERN_PI / 2, 2, 1, 10),
                   endless = tern_mat4_perspective(TERN_PI / 2, 2, 1, INFINITY);
    assert_vec3(project(&lens, V(2, 1, -1)), V(1, 1, -1), 1e-6);
    assert_vec3(project(&lens, V(-20, 10, -10)), V(-1, 1, 1), 1e-6);
    assert_vec3(project(&endless, V(2, 1, -1)), V(1, 1, -1), 1e-6);
    assert_vec3(project(&endless, V(0, 0, -1e9f)), V(0, 0, 1), 1e-6);
    const TernMat4 box = tern_mat4_orthographic(1, 5, -2, 6, 3, 7);
    assert_vec3(project(&box, V(1, -2, -3)), V(-1, -1, -1), 0);
    assert_vec3(project(&box, V(5, 6, -7)), V(1, 1, 1), 0);
    const TernMat4 view = tern_mat4_look_at(V(5, 1, 0), V(0, 1, 0), V(0, 1, 0)), both = tern_mat4_mul(&lens, &view);
    assert_vec3(project(&view, V(0, 2, -3)), V(3, 1, -5), 1e-5);
    assert_vec3(project(&both, V(4, 2, -2)), V(1, 1, -1), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_and_four_dimensional_vectors),
        cmocka_unit_test(three_dimensional_vectors),
        cmocka_unit_test(rotation_follows_rodrigues_formula_and_composes_right_to_left),
        cmocka_unit_test(interpolation_takes_the_shorter_arc_at_constant_speed),
        cmocka_unit_test(euler_angles_are_roll_then_pitch_then_yaw),
        cmocka_unit_test(between_turns_the_least_even_for_opposite_directions),
        cmocka_unit_test(look_points_minus_z_forward_and_stays_level),
        cmocka_unit_test(an_affine_scales_rotates_moves_and_inverts),
        cmocka_unit_test(only_a_flat_transform_has_no_inverse),
        cmocka_unit_test(decomposing_survives_mirrors_and_zero_scales),
        cmocka_unit_test(matrices_are_column_major_and_invert),
        cmocka_unit_test(projections_take_the_view_to_the_clip_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
