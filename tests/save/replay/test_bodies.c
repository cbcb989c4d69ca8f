// A replay of rigid bodies, whose keyframes must hold the solver's own state.
#include "rig.h"

#include <tern/physics.h>
#include <tern/scene.h>

TERN_SYSTEM(toss, commands(world), res(TernInput, input), random(random))
{
    if (tern_action(input, "jump").pressed) {
        const TernVec3 position = {tern_random_range(random, -0.6f, 0.6f), 2, tern_action(input, "walk").value};
        tern_spawn(world, (TernTransform, .position = position), (TernCollider), (TernBody, .velocity = {0, -4, 0}));
    }
}

static TernApp *game_with_bodies(const char *flags)
{
    TernApp *app = new_game(flags);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_physics_feature(), NULL);
    tern_spawn(tern_app_world(app), (TernCollider, .size = {20, 1, 20}));
    tern_add_system(app, toss);
    return app;
}

TEST(a_growing_pile_is_the_same_from_every_keyframe)
{
    uint64_t hashes[TICKS + 1];
    record(game_with_bodies("--threads 1"), 120, hashes);
    TernApp *app = game_with_bodies("--threads 3");
    assert_ok(tern_app_start(app) && tern_replay_play(app, NULL, "a.replay"));
    for (uint64_t goal = 119; goal < 120; goal -= 30) {
        assert_ok(tern_replay_seek(app, goal));
        assert_int_equal(hash_of(app), hashes[goal]);
    }
    assert_ok(tern_replay_seek(app, 0));
    run_ticks(app, 120);
    assert_int_equal(hash_of(app), hashes[120]);
    assert_true(status_of(app)->verified);
    tern_app_destroy(app);
}

int test_bodies(void)
{
    const struct CMUnitTest tests[] = {scratch_test(a_growing_pile_is_the_same_from_every_keyframe)};
    return cmocka_run_group_tests_name("bodies", tests, NULL, NULL);
}
