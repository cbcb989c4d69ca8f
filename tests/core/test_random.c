#include "support/test.h"

enum {
    DRAWS = 200000,
    BINS = 100,
};

// With 99 degrees of freedom, chi-squared has mean 99 and deviation 14. These bounds are five deviations out.
static void assert_even(const int counts[BINS])
{
    const double expected = (double)DRAWS / BINS;
    double chi_squared = 0;
    for (int i = 0; i < BINS; i++) {
        chi_squared += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    assert_near(chi_squared, BINS - 1, 5 * sqrt(2 * (BINS - 1)));
}

TEST(a_stream_depends_only_on_its_key_and_its_draws)
{
    TernRandom a = {.key = 42}, other = {.key = 43};
    for (uint64_t i = 0; i < 100; i++) {
        TernRandom resumed = {42, i};
        const uint64_t bits = tern_random_bits(&a);
        assert_int_equal(tern_random_bits(&resumed), bits);
        assert_int_not_equal(tern_random_bits(&other), bits);
    }
    assert_int_equal(a.draws, 100);
}

// SplitMix64 from seed 0 scrambles the multiples of its increment; these are its published first outputs.
TEST(the_scrambler_is_that_of_splitmix64)
{
    const uint64_t outputs[] = {0xe220a8397b1dcdafu, 0x6e789e6aa1b965f4u, 0x06c45d188009454fu};
    for (uint64_t i = 0; i < TERN_COUNT(outputs); i++) {
        assert_int_equal(tern_hash_u64((i + 1) * 0x9e3779b97f4a7c15u), outputs[i]);
    }
}

TEST(a_fork_ignores_what_was_drawn_and_draws_nothing)
{
    TernRandom random = {.key = 7};
    const TernRandom before = tern_random_fork(&random, 3);
    assert_int_equal(random.draws, 0);
    tern_random_bits(&random);
    const TernRandom after = tern_random_fork(&random, 3);
    assert_memory_equal(&before, &after, sizeof before);
}

TEST(forks_of_neighbouring_keys_and_indices_share_no_number)
{
    TernMap seen = {0};
    for (uint64_t key = 0; key < 40; key++) {
        for (uint64_t index = 0; index < 100; index++) {
            TernRandom fork = tern_random_fork(&(TernRandom){.key = key}, index);
            for (int i = 0; i < 10; i++) {
                tern_map_set(&seen, tern_random_bits(&fork), 0);
            }
        }
    }
    assert_int_equal(seen.count, 40 * 100 * 10);
    tern_map_free(&seen);
}

TEST(every_bit_is_fair_even_for_key_zero)
{
    TernRandom random = {0};
    int ones[64] = {0};
    for (int i = 0; i < DRAWS; i++) {
        const uint64_t bits = tern_random_bits(&random);
        for (int bit = 0; bit < 64; bit++) {
            ones[bit] += (int)(bits >> bit & 1);
        }
    }
    for (int bit = 0; bit < 64; bit++) {
        assert_near(ones[bit], DRAWS / 2.0, 5 * sqrt(DRAWS / 4.0));
    }
}

TEST(floats_and_ranges_are_even_and_stay_inside)
{
    TernRandom random = {.key = 1};
    int units[BINS] = {0}, ranged[BINS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        const float unit = tern_random_float(&random);
        const float value = tern_random_range(&random, -30, 70);
        assert_true(unit >= 0 && unit < 1 && value >= -30 && value <= 70);
        units[(int)((double)unit * BINS)]++;
        ranged[(int)((double)value + 30) % BINS]++;
    }
    assert_even(units);
    assert_even(ranged);
}

TEST(successive_draws_and_first_draws_of_forks_are_independent)
{
    TernRandom random = {.key = 2};
    int pairs[BINS] = {0}, forks[BINS] = {0};
    for (uint64_t i = 0; i < DRAWS; i++) {
        const uint32_t first = tern_random_below(&random, 10);
        pairs[first * 10 + tern_random_below(&random, 10)]++;
        TernRandom even = tern_random_fork(&random, 2 * i), odd = tern_random_fork(&random, 2 * i + 1);
        forks[tern_random_below(&even, 10) * 10 + tern_random_below(&odd, 10)]++;
    }
    assert_even(pairs);
    assert_even(forks);
    assert_int_equal(tern_random_below(&random, 1), 0);
}

// In an evenly filled ball, the cube of the radius and the height of the direction are both uniform.
TEST(points_fill_the_ball_evenly)
{
    TernRandom random = {.key = 3};
    int shells[BINS] = {0}, heights[BINS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        const TernVec3 point = tern_random_in_sphere(&random);
        const double radius = sqrt((double)tern_vec3_dot(point, point));
        assert_true(radius <= 1);
        shells[(int)(radius * radius * radius * BINS) % BINS]++;
        heights[(int)((point.z / radius + 1) / 2 * BINS) % BINS]++;
    }
    assert_even(shells);
    assert_even(heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_depends_only_on_its_key_and_its_draws),
        cmocka_unit_test(the_scrambler_is_that_of_splitmix64),
        cmocka_unit_test(a_fork_ignores_what_was_drawn_and_draws_nothing),
        cmocka_unit_test(forks_of_neighbouring_keys_and_indices_share_no_number),
        cmocka_unit_test(every_bit_is_fair_even_for_key_zero),
        cmocka_unit_test(floats_and_ranges_are_even_and_stay_inside),
        cmocka_unit_test(successive_draws_and_first_draws_of_forks_are_independent),
        cmocka_unit_test(points_fill_the_ball_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
