#include "core/vectors.h"

#define assert_is(Type, expression, expected) \
    assert_true(_Generic((expression), Type : (expression).value == (expected), default : false))
#define assert_is3(Type, expression, expected) \
    (assert_true(_Generic((expression), Type : true, default : false)), assert_vec3((expression).value, (expected), 0))

static const TernDuration two_seconds = {2};
static const TernVelocity speed = {12};
static const TernVelocity3 velocity = {{2, 4, 4}};

TEST(a_quantity_is_only_its_value)
{
    assert_int_equal(sizeof(TernLength), sizeof(float));
    assert_int_equal(sizeof(TernLength3), sizeof(TernVec3));
}

TEST(products_and_quotients_have_the_declared_types)
{
    assert_is(TernAcceleration, tern_unit_div(speed, two_seconds), 6);
    assert_is(TernDuration, tern_unit_div(speed, (TernAcceleration){3}), 4);
    assert_is(TernLength, tern_unit_mul(speed, two_seconds), 24);
    assert_is(TernLength, tern_unit_mul(two_seconds, speed), 24);
    assert_is(TernAngle, tern_unit_mul((TernAngularVelocity){0.5f}, two_seconds), 1);
    assert_is3(TernLength3, tern_unit_mul(velocity, two_seconds), V(4, 8, 8));
    assert_is3(TernLength3, tern_unit_mul(two_seconds, velocity), V(4, 8, 8));
    assert_is3(TernAcceleration3, tern_unit_div(velocity, two_seconds), V(1, 2, 2));
}

TEST(quantities_of_one_type_combine)
{
    TernVelocity slow = {3};
    assert_is(TernVelocity, tern_unit_add(speed, slow), 15);
    assert_is(TernVelocity, tern_unit_sub(slow, speed), -9);
    assert_is(TernVelocity, tern_unit_scale(speed, 0.5f), 6);
    assert_true(tern_unit_ratio(speed, slow) == 4 && tern_unit_less(slow, speed) && !tern_unit_less(speed, speed));
    assert_is3(TernVelocity3, tern_unit_sub(tern_unit_add(velocity, velocity), tern_unit_scale(velocity, 5)),
               V(-6, -12, -12));
    assert_is(TernVelocity, tern_unit_magnitude(TernVelocity, velocity), 6);
}

TEST(arguments_are_evaluated_once)
{
    const TernVelocity speeds[] = {{1}, {2}};
    const TernDuration times[] = {{3}, {4}};
    int i = 0, j = 0, k = 0;
    const TernLength sum = tern_unit_add(tern_unit_mul(speeds[i++], times[j++]), (TernLength){(float)k++});
    assert_true(sum.value == 3 && i == 1 && j == 1 && k == 1);
}

TERN_QUANTITY(Mass);
TERN_QUANTITY(Force);
TERN_QUANTITY(Energy);
TERN_QUANTITY(Area);
#define TERN_GAME_PRODUCTS (Force, Mass, TernAcceleration)(Energy, Force, TernLength)(Area, TernLength, TernLength)

TEST(a_game_adds_its_own_products_and_squares)
{
    const Force3 push = tern_unit_mul((Mass){10}, tern_unit_div(velocity, two_seconds));
    const TernLength3 path = {{1, 0, 2}};
    assert_vec3(push.value, V(10, 20, 20), 0);
    assert_is(Energy, tern_unit_dot(push, path), 50);
    assert_is(Mass, tern_unit_div((Force){8}, (TernAcceleration){2}), 4);
    assert_is(Area, tern_unit_mul((TernLength){3}, (TernLength){4}), 12);
    assert_is(Area, tern_unit_dot(path, path), 5);
    assert_is(TernLength, tern_unit_div((Area){12}, (TernLength){4}), 3);
}

TERN_STRUCT(Probe, (Mass, mass), (TernVelocity3, velocity));

TEST(a_quantity_is_a_reflected_field)
{
    const TernField *field = tern_type_field(TERN_TYPE(Probe), "velocity");
    assert_string_equal(field->type->name, "TernVelocity3");
    assert_int_equal(field->offset, offsetof(Probe, velocity));
    assert_ptr_equal(tern_type_field(field->type, "value")->type, TERN_TYPE(TernVec3));
    assert_ptr_equal(tern_type_field(TERN_TYPE(Probe), "mass")->type, TERN_TYPE(Mass));
}

TERN_WHOLE_QUANTITY(Steps);
TERN_WHOLE_QUANTITY(Pace);
TERN_WHOLE_QUANTITY(Turns);
#undef TERN_GAME_PRODUCTS
#define TERN_GAME_PRODUCTS (Steps, Pace, Turns)

TEST(whole_quantities_are_exact_past_the_reach_of_floats)
{
    const Pace pace = {16777217};
    const Steps3 at = {.y = tern_unit_mul(pace, (Turns){3})};
    assert_int_equal(tern_unit_add(at.y, (Steps){1}).value, 50331652);
    assert_int_equal(tern_unit_sub(at.x, tern_unit_scale(at.y, 2)).value, -100663302);
    const Turns turns = tern_unit_div((Steps){-7}, (Pace){2});
    assert_int_equal(turns.value, -3);
    assert_true(tern_unit_less(at.x, at.y));
    assert_int_equal(tern_unit_add((Steps){INT32_MAX}, (Steps){1}).value, INT32_MIN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quantity_is_only_its_value),
        cmocka_unit_test(products_and_quotients_have_the_declared_types),
        cmocka_unit_test(quantities_of_one_type_combine),
        cmocka_unit_test(arguments_are_evaluated_once),
        cmocka_unit_test(a_game_adds_its_own_products_and_squares),
        cmocka_unit_test(a_quantity_is_a_reflected_field),
        cmocka_unit_test(whole_quantities_are_exact_past_the_reach_of_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
