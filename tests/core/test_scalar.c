// The reference is the C library in double precision, whose own error is far below a float's last place.
#include "core/vectors.h"
#include "support/expect_panic.h"

#include <float.h>

// One float in STRIDE is tried. A prime reaches every exponent with varied digits.
#ifndef STRIDE
#define STRIDE 40009
#endif
#define WORST_ULPS 0.55

static const float special[] = {
    0,       FLT_TRUE_MIN, FLT_MIN, 0.25f,    0.5f, 0.99999994f, 1,   1.0000001f,     2,       3,           TERN_PI / 2,
    TERN_PI, 88.7f,        104,     127.999f, 128,  149,         150, 0x1.fffffep19f, 0x1p20f, 0xffffffp0f, 0x1p24f,
    FLT_MAX, INFINITY,     NAN};

static float signed_special(size_t index)
{
    return index % 2 ? -special[index / 2] : special[index / 2];
}

static float from_bits(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static void check(const char *name, float a, float b, float actual, double expected)
{
    bool good;
    if (isnan(expected)) {
        good = isnan(actual);
    } else if (expected == 0 || isinf((float)expected)) {
        good = actual == (float)expected && !signbit(actual) == !signbit(expected);
    } else {
        good = fabs(actual - expected) <= WORST_ULPS * ldexp(1, TERN_MAX(ilogb(expected), -126) - 23);
    }
    if (!good) {
        fail_msg("%s(%a, %a) is %a, not %a", name, a, b, actual, expected);
    }
}

static void sweep(const char *name, float (*ours)(float), double (*reference)(double))
{
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += STRIDE) {
        const float x = from_bits((uint32_t)bits);
        check(name, x, 0, ours(x), reference(x));
    }
    for (size_t i = 0; i < 2 * TERN_COUNT(special); i++) {
        check(name, signed_special(i), 0, ours(signed_special(i)), reference(signed_special(i)));
    }
}

static double clamped_asin(double x)
{
    return asin(x > 1 ? 1 : x < -1 ? -1 : x);
}

static double clamped_acos(double x)
{
    return acos(x > 1 ? 1 : x < -1 ? -1 : x);
}

TEST(sine_cosine_and_tangent)
{
    sweep("sin", tern_sin, sin);
    sweep("cos", tern_cos, cos);
    sweep("tan", tern_tan, tan);
}

TEST(angles_next_to_quarter_turns_keep_their_precision)
{
    for (uint64_t quarters = 1; quarters < UINT64_C(1) << 32; quarters += 1 + quarters / 4000) {
        const float x = (float)((double)quarters * (PI / 2));
        const TernVec2 both = tern_vec2_from_angle(x);
        check("cos", x, 0, both.x, cos((double)x));
        check("sin", x, 0, both.y, sin((double)x));
        check("tan", x, 0, tern_tan(x), tan((double)x));
        assert_true(both.x == tern_cos(x) && both.y == tern_sin(x));
    }
}

TEST(inverse_trigonometry)
{
    sweep("asin", tern_asin, clamped_asin);
    sweep("acos", tern_acos, clamped_acos);
    sweep("atan", tern_atan, atan);
}

TEST(exponentials_and_logarithms)
{
    sweep("exp", tern_exp, exp);
    sweep("exp2", tern_exp2, exp2);
    sweep("ln", tern_ln, log);
    sweep("log2", tern_log2, log2);
}

static void check_pair(float a, float b)
{
    check("atan2", a, b, tern_atan2(a, b), atan2((double)a, (double)b));
    check("pow", a, b, tern_pow(a, b), pow((double)a, (double)b));
}

TEST(atan2_and_pow)
{
    for (size_t i = 0; i < 2 * TERN_COUNT(special); i++) {
        for (size_t j = 0; j < 2 * TERN_COUNT(special); j++) {
            check_pair(signed_special(i), signed_special(j));
        }
    }
    TernRandom random = {.key = 1};
    for (uint32_t i = 0; i < UINT32_MAX / STRIDE; i++) {
        const uint64_t bits = tern_random_bits(&random);
        const TernVec3 v = random_vec3(&random, -4, 4);
        check_pair(from_bits((uint32_t)bits), from_bits((uint32_t)(bits >> 32)));
        check_pair(v.x, v.y);
        check_pair(v.x, roundf(v.y * 8));
        // Exponents that carry the result to the ends of the range, where the logarithm's error counts most.
        check_pair(fabsf(v.x), v.z * 38 / log2f(fabsf(v.x)));
    }
}

TEST(exact_powers_are_exact)
{
    for (int n = -149; n < 128; n++) {
        assert_true(tern_exp2((float)n) == ldexpf(1, n) && tern_log2(ldexpf(1, n)) == (float)n);
    }
    for (int n = -200; n <= 200; n++) {
        assert_true(tern_pow((float)n, 2) == (float)(n * n) && tern_pow((float)n, 3) == (float)(n * n * n));
    }
}

TEST(rounding_and_easing)
{
    assert_true(tern_floor(-1.5f) == -2 && tern_ceil(-1.5f) == -1 && tern_round(-2.5f) == -3);
    assert_true(tern_fract(-0.25f) == 0.75f && tern_fract(-1e-20f) < 1 && tern_fract(7) == 0);
    assert_true(tern_sign(-3) == -1 && tern_sign(0) == 0 && tern_sign(0.1f) == 1);
    assert_true(tern_clamp(5, 0, 2) == 2 && tern_clamp(-5, 0, 2) == 0 && tern_lerp(2, 6, 0.25f) == 3);
    assert_true(tern_inverse_lerp(2, 6, 3) == 0.25f && tern_inverse_lerp(2, 2, 3) == 0);
    assert_near(tern_smoothstep(2, 6, 3), 3 * 0.25 * 0.25 - 2 * 0.25 * 0.25 * 0.25, 0);
    assert_true(tern_smoothstep(2, 6, 1) == 0 && tern_smoothstep(2, 6, 9) == 1 && tern_smoothstep(6, 2, 1) == 1);
    assert_true(tern_smoothstep(2, 2, 1) == 0 && tern_smoothstep(2, 2, 2) == 1);
    assert_true(tern_move_toward(1, 5, 3) == 4 && tern_move_toward(1, -5, 3) == -2);
    assert_true(tern_move_toward(1, 1.1f, 3) == 1.1f);
}

TEST(wrapping_stays_inside_and_moves_by_whole_spans)
{
    assert_true(tern_wrap(370, 0, 360) == 10 && tern_wrap(-10, 0, 360) == 350 && tern_wrap(360, 0, 360) == 0);
    assert_true(tern_wrap(-1e-30f, 0, 1) == 0 && isnan(tern_wrap(INFINITY, 0, 1)));
    // 2^100 leaves 1 when divided by 3.
    assert_true(tern_wrap(0x1p100f, 5, 8) == 7);
    TernRandom random = {.key = 2};
    for (int i = 0; i < 10000; i++) {
        const TernVec3 v = random_vec3(&random, -100, 100);
        const float low = v.x, high = low + 0.5f + fabsf(v.y), x = v.z * 50, wrapped = tern_wrap(x, low, high);
        assert_true(low <= wrapped && wrapped < high);
        assert_near(remainder((double)x - wrapped, (double)high - low), 0, 2e-5);
    }
    assert_true(tern_wrap_int(-1, 0, 5) == 4 && tern_wrap_int(5, 0, 5) == 0 && tern_wrap_int(-7, -2, 3) == -2);
    assert_int_equal(tern_wrap_int(INT32_MAX, INT32_MIN, INT32_MAX), INT32_MIN);
}

static void wrap_into_nothing(void)
{
    tern_wrap(0, 1, 1);
}

TEST(wrapping_needs_a_span)
{
    assert_panics(wrap_into_nothing, "low must be below high");
}

TEST(angles_take_the_short_way_round)
{
    assert_true(tern_angle_wrap(TERN_PI) == -TERN_PI && tern_angle_wrap(1) == 1);
    assert_near(tern_angle_wrap(TERN_DEGREES(730)), PI / 18, 2e-6);
    assert_near(tern_angle_delta(TERN_DEGREES(170), TERN_DEGREES(-170)), PI / 9, 1e-6);
    assert_near(tern_angle_lerp(TERN_DEGREES(170), TERN_DEGREES(-170), 0.75f), -175 * PI / 180, 1e-6);
    assert_near(tern_angle_move_toward(-3, 3, 0.2f), 2 * PI - 3.2, 1e-6);
    assert_true(tern_angle_move_toward(-3, 3, 0.5f) == 3);
}

TEST(intervals)
{
    const TernInterval a = {1, 3}, b = {3, 7}, apart = {5, 6}, empty = {100, -50};
    assert_true(tern_interval_contains(a, 1) && tern_interval_contains(a, 3) && !tern_interval_contains(a, 3.5f));
    assert_true(tern_interval_overlaps(a, b) && !tern_interval_overlaps(a, apart) && !tern_interval_overlaps(a, empty));
    const TernInterval both = tern_interval_intersect(b, apart), all = tern_interval_merge(a, apart);
    assert_true(both.min == 5 && both.max == 6 && all.min == 1 && all.max == 6);
    assert_true(tern_interval_merge((TernInterval){9, 8}, a).max == 3 && tern_interval_merge(a, empty).min == 1);
    assert_true(tern_interval_remap(a, b, 2) == 5 && tern_interval_remap(a, b, 4) == 9);
}

TEST(srgb_follows_the_standard_and_every_byte_survives_a_round_trip)
{
    for (int i = 0; i < 256; i++) {
        const double v = i / 255.0, linear = v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
        assert_near(tern_srgb_to_linear((float)v), linear, 3e-7);
        assert_near(tern_linear_to_srgb((float)linear), v, 3e-7);
        const TernColor8 before = {(uint8_t)i, (uint8_t)(255 - i), (uint8_t)(i * 7), (uint8_t)(i * 3)};
        const TernColor8 after = tern_color_pack(tern_color_to_srgb(tern_color_to_linear(tern_color_unpack(before))));
        assert_memory_equal(&after, &before, sizeof before);
    }
    assert_true(tern_srgb_to_linear(1) == 1 && tern_linear_to_srgb(1) == 1);
    assert_true(tern_color_to_linear((TernColor){.a = 0.5f}).a == 0.5f);
}

static void assert_color(TernColor color, float r, float g, float b)
{
    assert_vec3(V(color.r, color.g, color.b), V(r, g, b), 1e-6);
    assert_true(color.a == 1);
}

TEST(colours_from_hex_and_hsv)
{
    assert_color(tern_color_from_hex(0xff3300), 1, 0.2f, 0);
    const TernVec3 wheel[] = {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 1}};
    for (int i = 0; i < 6; i++) {
        assert_color(tern_color_from_hsv((float)i / 6, 1, 1), wheel[i].x, wheel[i].y, wheel[i].z);
    }
    assert_color(tern_color_from_hsv(-1 + 1.0f / 8, 0.5f, 0.8f), 0.8f, 0.7f, 0.4f);
    assert_color(tern_color_lerp(tern_color_from_hex(0), tern_color_from_hex(0xff00ff), 0.25f), 0.25f, 0, 0.25f);
    const TernColor8 packed = tern_color_pack((TernColor){-1, 2, NAN, 0.5f});
    assert_memory_equal(&packed, &((TernColor8){0, 255, 0, 128}), sizeof packed);
    const TernColor8 faded = tern_color8_fade((TernColor8){1, 2, 3, 200}, 0.25f);
    assert_memory_equal(&faded, &((TernColor8){1, 2, 3, 50}), sizeof faded);
    assert_true(tern_color8_fade(faded, 9).a == 50 && tern_color8_fade(faded, -1).a == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_cosine_and_tangent),
        cmocka_unit_test(angles_next_to_quarter_turns_keep_their_precision),
        cmocka_unit_test(inverse_trigonometry),
        cmocka_unit_test(exponentials_and_logarithms),
        cmocka_unit_test(atan2_and_pow),
        cmocka_unit_test(exact_powers_are_exact),
        cmocka_unit_test(rounding_and_easing),
        cmocka_unit_test(wrapping_stays_inside_and_moves_by_whole_spans),
        cmocka_unit_test(wrapping_needs_a_span),
        cmocka_unit_test(angles_take_the_short_way_round),
        cmocka_unit_test(intervals),
        cmocka_unit_test(srgb_follows_the_standard_and_every_byte_survives_a_round_trip),
        cmocka_unit_test(colours_from_hex_and_hsv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
