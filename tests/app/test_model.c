// Random games against a serial model. TERN_TEST_SEEDS says how many.
#include "plan.h"

#include <stdlib.h>

enum {
    TICKS = 6
};

static void check_seed(uint64_t seed)
{
    static const int threads[] = {1, 2, 3, 8};
    static Plan plan;
    Summary expected[TICKS], actual[TICKS];
    plan_make(&plan, seed);
    play_model(&plan, TICKS, expected);
    uint64_t first = 0;
    // The last run is under `check`. Handles and the order of rows, which the model lacks, show in the hash.
    for (size_t run = 0; run <= 2 * TERN_COUNT(threads); run++) {
        const TernAppDesc desc = {.threads = threads[(run / 2 + run / 8) % 4], .shuffle = run % 2, .check = run == 8};
        const uint64_t hash = play_app(&plan, desc, (run + seed) % 3 == 0, TICKS, actual);
        first = run ? first : hash;
        for (int tick = 0; tick < TICKS; tick++) {
            if (memcmp(&actual[tick], &expected[tick], sizeof(Summary)) != 0) {
                fail_msg("seed %d, run %zu: tick %d differs from the model", (int)seed, run, tick + 1);
            }
        }
        if (hash != first) {
            fail_msg("seed %d, run %zu: the hashes differ from the first run's", (int)seed, run);
        }
    }
}

TEST(random_games_match_a_serial_model_on_any_threads)
{
    const char *asked = getenv("TERN_TEST_SEEDS");
    const uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 40;
    assert_true(seeds > 0);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        check_seed(seed);
    }
}

int test_model(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_match_a_serial_model_on_any_threads),
    };
    return cmocka_run_group_tests_name("model", tests, NULL, NULL);
}
