// The functions in double precision, against the C library's in long double.
#include "support/test.h"

static void check_close(double got, long double exact, double at)
{
    const double spacing = nextafter(fabs((double)exact), INFINITY) - fabs((double)exact);
    if (!(fabsl(got - exact) <= 4 * spacing)) {
        fail_msg("at %a: %a is not within four units in the last place of %La", at, got, exact);
    }
}

// Of either sign, with its exponent spread evenly from `low` to `high`.
static double any_number(TernRandom *random, int low, int high)
{
    const double mantissa = 1 + (double)(tern_random_bits(random) >> 12) * 0x1p-52;
    const int exponent = low + (int)tern_random_below(random, (uint32_t)(high - low));
    return ldexp(tern_random_below(random, 2) ? mantissa : -mantissa, exponent);
}

TEST(each_function_is_within_four_units_in_the_last_place)
{
    TernRandom random = {.key = 1};
    for (int i = 0; i < 100000; i++) {
        const double angle = i % 4 ? any_number(&random, -30, 19) : i * (TERN_DPI / 8);
        check_close(tern_dsin(angle), sinl(angle), angle);
        check_close(tern_dcos(angle), cosl(angle), angle);
        const double y = any_number(&random, -8, 8), x = any_number(&random, -8, 8);
        check_close(tern_datan2(y, x), atan2l(y, x), y / x);
        const double power = any_number(&random, -20, 9);
        check_close(tern_dexp(power), expl(power), power);
        const double positive = i % 2 ? fabs(any_number(&random, -1070, 1020)) : 1 + any_number(&random, -50, -1);
        check_close(tern_dln(positive), logl(positive), positive);
    }
    assert_near(tern_dsin(1e9), (double)sinl(1e9L), 0x1p-23);
}

static void check_same(double got, double expected)
{
    assert_true(isnan(expected) ? isnan(got) : got == expected && !signbit(got) == !signbit(expected));
}

TEST(zeros_infinities_and_nan_are_treated_as_in_c)
{
    static const double specials[] = {0.0, -0.0, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < TERN_COUNT(specials); i++) {
        const double x = specials[i];
        check_same(tern_dsin(x), sin(x));
        check_same(tern_dcos(x), cos(x));
        check_same(tern_dexp(x), exp(x));
        check_same(tern_dln(x), log(x));
        check_same(tern_datan2(x, -1), atan2(x, -1));
        for (size_t k = 0; k < TERN_COUNT(specials); k++) {
            check_same(tern_datan2(x, specials[k]), atan2(x, specials[k]));
        }
    }
    check_same(tern_dln(-1), NAN);
    check_same(tern_dexp(710), INFINITY);
    check_same(tern_dexp(-800), 0);
}

TEST(rotations_compose_and_undo_to_the_precision_of_a_double)
{
    const TernDQuat about_z = tern_dquat_from_axis_angle(tern_dvec3(0, 0, 1), TERN_DPI / 2);
    const TernDQuat both = tern_dquat_mul(tern_dquat_from_axis_angle(tern_dvec3(1, 0, 0), TERN_DPI / 2), about_z);
    const TernDVec3 far = {4e8, 0, 0}, turned = tern_dquat_rotate(both, far);
    assert_near(tern_dvec3_distance(turned, tern_dvec3(0, 0, 4e8)), 0, 1e-6);
    assert_near(tern_dvec3_distance(tern_dquat_rotate(tern_dquat_inverse(both), turned), far), 0, 1e-6);
    assert_near(tern_dvec3_length(tern_dquat_rotate(tern_dquat_from_quat(tern_quat_from_dquat(about_z)), far)), 4e8,
                1e-6);
    assert_near(tern_dvec3_cross(tern_dvec3(1, 0, 0), tern_dvec3(0, 1, 0)).z, 1, 0);
    assert_near(tern_dvec3_length(tern_dvec3_normalize(tern_dvec3(0, 0, 0))), 0, 0);
    assert_near(tern_dclamp(NAN, 1, 2), 1, 0);
}

__attribute__((noinline)) static void split(const TernDVec3 *point, TernVec3 parts[2])
{
    parts[0] = tern_vec3_from_dvec3(*point);
    parts[1] = tern_vec3_from_dvec3(tern_dvec3_sub(*point, tern_dvec3_from_vec3(parts[0])));
}

TEST(a_vector_that_has_been_floats_has_lost_its_low_bits)
{
    const volatile double large = 16777216; // From here floats are 2 apart.
    const TernDVec3 point = {large + 0.25, large + 0.5, large + 0.75};
    TernVec3 parts[2];
    split(&point, parts);
    assert_near(parts[1].x, 0.25, 0);
    assert_near(parts[1].y, 0.5, 0);
    assert_near(parts[1].z, 0.75, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_function_is_within_four_units_in_the_last_place),
        cmocka_unit_test(zeros_infinities_and_nan_are_treated_as_in_c),
        cmocka_unit_test(rotations_compose_and_undo_to_the_precision_of_a_double),
        cmocka_unit_test(a_vector_that_has_been_floats_has_lost_its_low_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
