// Lara's rules, with our own explorer's animations and, if TERN_TEST_LEVELS names their folder, with a community
// level's. The argument "long" runs only the random keys, at full length.
#include "suites.h"

#include "tomb/explorer/explorer.h"

#include <stdio.h>

static Cast explorer, community;

static int cast_explorer(void **state)
{
    *state = &explorer;
    return 0;
}

static int cast_community(void **state)
{
    *state = &community;
    return 0;
}

/// With our props beside whatever `borrowed` has.
static TombLevelData *gather_models(const TombLevelData *borrowed)
{
    TombBuilder *builder = tomb_builder_create();
    if (borrowed) {
        tomb_build_borrow(builder, borrowed);
    } else {
        tomb_add_explorer(builder);
    }
    tomb_add_props(builder);
    return tomb_builder_finish(builder);
}

TEST(a_community_level_lends_its_animations)
{
    TombPlay play = tomb_play_community("opentomb-heavy1.phd");
    assert_true(play.tomb.data->animations.count >= 160);
    community.models = gather_models(play.tomb.data);
    tomb_play_end(&play);
}

int main(int argc, char **argv)
{
    bool long_run = argc > 1 && strcmp(argv[1], "long") == 0;
    int ticks = long_run ? 100000 : 4000;
    explorer.models = gather_models(NULL);
    const struct CMUnitTest loan[] = {cmocka_unit_test(a_community_level_lends_its_animations)};
    int failed = cmocka_run_group_tests(loan, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        const char *group = i ? "community" : "explorer";
        CMFixtureFunction cast = i ? cast_community : cast_explorer;
        printf("With the %s's animations:\n", group);
        if (!long_run) {
            failed += test_moves(group, cast);
            failed += test_ledges(group, cast);
            failed += test_swimming(group, cast);
            failed += test_using(group, cast);
        }
        failed += test_rubble(group, cast, ticks);
    }
    failed += test_levels(ticks);
    tomb_level_destroy(explorer.models);
    tomb_level_destroy(community.models);
    return failed != 0;
}
