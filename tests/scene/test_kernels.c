// Vector kernels against their scalar twins.
#include "rig.h"

#include "render/surfaces/cull.h"
#include "scene/compose.h"
#define LANES 4
#include "scene/lanes.h"

static void check_widths(bool blend)
{
    TernRandom random = {.key = 7};
    for (int round = 0; round < 200; round++) {
        TernTransform from[COMPOSE_MAX], to[COMPOSE_MAX];
        TernAffine matrices[COMPOSE_MAX], expected[COMPOSE_MAX];
        Composition work = {.count = COMPOSE_MAX, .blend = blend, .back = tern_random_float(&random)};
        for (size_t i = 0; i < COMPOSE_MAX; i++) {
            from[i] = random_transform(&random);
            to[i] = i == 5 ? (TernTransform){0} : random_transform(&random);
            work.from[i] = &from[i], work.to[i] = &to[i], work.matrices[i] = &matrices[i];
        }
        tern_compose_scalar(&work, 0);
        memcpy(expected, matrices, sizeof expected);
        for (int wide = 0; wide <= tern_has_avx2(); wide++) {
            memset(matrices, 0xff, sizeof matrices);
            assert_int_equal(wide ? tern_compose_by_8(&work) : tern_compose_by_4(&work), COMPOSE_MAX);
            assert_memory_equal(matrices, expected, sizeof expected);
        }
    }
}

TEST(every_width_composes_the_scalar_bits)
{
    check_widths(false);
}

TEST(every_width_blends_the_scalar_bits)
{
    check_widths(true);
}

TEST(multiplying_by_rows_gives_the_scalar_bits)
{
    TernRandom random = {.key = 8};
    for (int i = 0; i < 1000; i++) {
        const TernTransform a = random_transform(&random), b = random_transform(&random);
        const TernAffine parent = tern_transform_matrix(&a);
        TernAffine child = tern_transform_matrix(&b);
        const TernAffine expected = tern_affine_mul(&parent, &child);
        compose_with_parent(&parent, &child, &child);
        assert_memory_equal(&child, &expected, sizeof child);
    }
}

TEST(a_blend_takes_the_shorter_arc)
{
    // -q is the same rotation as q, so half way from none to a quarter turn is an eighth either way.
    const TernQuat q = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_PI / 2);
    const TernTransform from = TERN_VALUE(TernTransform);
    const TernTransform to = TERN_VALUE(TernTransform, .rotation = {-q.x, -q.y, -q.z, -q.w});
    TernAffine matrix;
    Composition work = {.blend = true, .back = 0.5f};
    compose_add(&work, &from, &to, &matrix);
    tern_compose(&work);
    assert_at(tern_affine_point(&matrix, tern_vec3(1, 0, 0)), sqrt(0.5), 0, -sqrt(0.5));
}

static bool a_corner_shows(const TernMat4 *projection, TernVec3 eye, const TernAffine *matrix, const Box *box)
{
    bool shows = false;
    for (int c = 0; c < 8; c++) {
        float corner[3];
        for (int k = 0; k < 3; k++) {
            corner[k] = box->center[k] + (c >> k & 1 ? box->half[k] : -box->half[k]);
        }
        const TernVec3 p = tern_vec3_sub(tern_affine_point(matrix, tern_vec3(corner[0], corner[1], corner[2])), eye);
        const TernVec4 clip = tern_mat4_transform(projection, tern_vec4(p.x, p.y, p.z, 1));
        shows |= fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w && fabsf(clip.z) < clip.w;
    }
    return shows;
}

TEST(every_width_culls_alike_and_never_what_shows)
{
    enum {
        COUNT = 2048
    };
    static TernAffine matrices[COUNT];
    static Box boxes[COUNT];
    const void *matrix_list[COUNT], *box_list[COUNT];
    int32_t expected[COUNT], results[COUNT];
    const TernMat4 projection = tern_mat4_perspective(1, 1.5f, 0.5f, 9);
    const CullView view = {tern_frustum_from_matrix(&projection), {1, 2, 3}};
    TernRandom random = {.key = 9};
    size_t culled = 0, showing = 0;
    for (size_t i = 0; i < COUNT; i++) {
        TernTransform t = random_transform(&random);
        // The first few are all in view, which the kernels do a shorter way.
        t.position = i < 64 ? tern_vec3_add(t.position, tern_vec3(1, 2, -3)) : tern_vec3_scale(t.position, 12);
        t.scale.x *= i % 3 ? 2 : -2;
        matrices[i] = tern_transform_matrix(&t);
        matrices[i].m[0][1] += 0.7f;
        boxes[i] = (Box){{0.3f, -0.6f, 0.5f}, {0.2f, tern_random_float(&random), 0.4f}};
        matrix_list[i] = &matrices[i], box_list[i] = &boxes[i];
        expected[i] = tern_cull_one(&view, &matrices[i], &boxes[i]);
        const bool shows = a_corner_shows(&projection, view.eye, &matrices[i], &boxes[i]);
        assert_true(!shows || expected[i] & CULL_VISIBLE);
        assert_int_equal(expected[i] & CULL_MIRRORED, i % 3 == 0);
        showing += shows;
        culled += !(expected[i] & CULL_VISIBLE);
    }
    assert_true(showing > COUNT / 50 && culled > COUNT / 2);
    for (int wide = 0; wide <= tern_has_avx2(); wide++) {
        memset(results, 0xff, sizeof results);
        const Culling work = {&view, COUNT, matrix_list, box_list, NULL, results};
        assert_int_equal(wide ? tern_cull_by_8(&work) : tern_cull_by_4(&work), COUNT);
        assert_memory_equal(results, expected, sizeof expected);
        const Culling one_box = {&view, COUNT, matrix_list, NULL, boxes, results};
        assert_int_equal(wide ? tern_cull_by_8(&one_box) : tern_cull_by_4(&one_box), COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            assert_int_equal(results[i], tern_cull_one(&view, &matrices[i], boxes));
        }
    }
}

int run_kernel_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_composes_the_scalar_bits),
        cmocka_unit_test(every_width_blends_the_scalar_bits),
        cmocka_unit_test(multiplying_by_rows_gives_the_scalar_bits),
        cmocka_unit_test(a_blend_takes_the_shorter_arc),
        cmocka_unit_test(every_width_culls_alike_and_never_what_shows),
    };
    return cmocka_run_group_tests_name("kernels", tests, NULL, NULL);
}
