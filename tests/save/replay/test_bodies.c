// Replays and saves of rigid bodies, which must hold the solver's own state.
#include "rig.h"

#include <math.h>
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

TERN_SYSTEM(open_fair, commands(world))
{
    tern_spawn_scene(world, tern_asset(world, "fair.yaml"));
}

TERN_SYSTEM(send_rider, commands(world), res(TernInput, input), res(TernTime, time))
{
    if (tern_action(input, "jump").pressed && time->tick % 20 == 0) {
        tern_spawn_prefab(world, tern_asset(world, "rider.yaml"), (TernTransform, .position = {0.3f, 3, 0.1f}));
    }
}

TERN_SYSTEM(change_gait, write(TernAnimation, animation), without(TernAnimationLayer), res(TernTime, time))
{
    tern_animation_play_blend(animation, time->tick % 50 < 25 ? "WalkForward" : "Walk", "Run", 0.3f, 0.3f);
}

static bool set_up_fair(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, open_fair, .stage = TERN_STARTUP) && tern_add_system(app, send_rider) &&
           tern_add_system(app, change_gait);
}

static TernApp *game_at_the_fair(const char *flags)
{
    static const TernFeature fair = {.name = "fair", .setup = set_up_fair};
    TernApp *app = game_with_bodies(flags);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    tern_add_scenario(app, "fair", &fair);
    assert_ok(tern_files_mount_folder(tern_asset_files(tern_app_world(app)), "", EXAMPLES));
    return app;
}

static void put_fair(void)
{
    put_text("rider.yaml", "entities:\n"
                           "  - name: rider\n"
                           "    TernCharacter: {walk: [1, 0, 0.5]}\n"
                           "    children:\n"
                           "      - TernModel: {asset: robot.glb}\n"
                           "        TernAnimation: {clip: Idle}\n"
                           "        children:\n"
                           "          - {TernAnimationLayer: {joint: ArmR}, TernAnimation: {clip: Wave}}\n"
                           "          - {TernAttachment: {joint: HandL}, TernModel: {asset: TERN_SPHERE}}\n");
    put_text("fair.yaml", "entities:\n"
                          "  - {name: swing, TernTransform: {position: [2, 2, 0]}, TernBody: {}, TernCollider: {}}\n"
                          "  - TernJoint: {kind: hinge, body: swing, anchor: [-1, 0, 0], axis: [0, 0, 1]}\n"
                          "  - {TernTransform: {position: [0, 1, 0]}, TernCollider: {size: 3, sensor: true}}\n"
                          "  - {TernTransform: {position: [-3, 2, 0]}, TernBody: {}, TernCollider: {},\n"
                          "     TernModel: {asset: TERN_CONE}}\n"
                          "  - {TernTransform: {position: [5, 0.5, 5]}, TernModel: {asset: robot.glb},\n"
                          "     TernRootMotion: {}}\n"
                          "  - {prefab: rider.yaml, TernTransform: {position: [-2, 2, 2]}}\n");
}

enum {
    FAIR_TICKS = 90
};

// Leaves a replay, and a save after every tenth tick, named by its number.
static void run_fair(uint64_t *hashes)
{
    put_fair();
    TernApp *app = game_at_the_fair("--threads 1");
    assert_ok(tern_record_start(app, &(TernRecordDesc){.path = "new/a.replay", .keyframe_seconds = 0.25f}));
    for (int tick = 1; tick <= FAIR_TICKS; tick++) {
        if (tick == 8) {
            tern_enter_scenario(tern_app_world(app), "fair");
        }
        play_by_hand(app, tick, tick, hashes);
        assert_ok(tick % 10 || tern_save(app, (char[]){(char)('0' + tick / 10), '\0'}));
    }
    assert_true(tern_alive(tern_app_world(app), tern_find_named(tern_app_world(app), (TernEntity){0}, "rider")));
    tern_app_destroy(app);
}

TEST(prefabs_joints_characters_and_animation_go_on_the_same_from_a_save_or_a_keyframe)
{
    uint64_t hashes[FAIR_TICKS + 1], later[FAIR_TICKS + 1];
    run_fair(hashes);
    catch_log();
    TernApp *used = game_at_the_fair("--threads 1");
    for (int from = 70; from > 0; from -= 20) {
        TernApp *fresh = game_at_the_fair("--threads 2");
        for (int i = 0; i < 2; i++) {
            assert_ok(tern_load(i ? used : fresh, (char[]){(char)('0' + from / 10), '\0'}));
            play_by_hand(i ? used : fresh, from + 1, from + 20, later);
            assert_memory_equal(later + from + 1, hashes + from + 1, 20 * sizeof *later);
        }
        tern_app_destroy(fresh);
    }
    assert_ok(tern_replay_play(used, NULL, "new/a.replay"));
    for (int goal = FAIR_TICKS - 1; goal > 0; goal -= 17) {
        assert_ok(tern_replay_seek(used, (uint64_t)goal));
        assert_int_equal(hash_of(used), hashes[goal]);
    }
    tern_app_destroy(used);
    assert_string_equal(caught_log(), "");
}

// The file is the fair 13 ticks after it opened. Never write it anew: it shows that the engine's own components and
// the solver's state outlive later versions. The second round is as after a change of that state's layout.
TEST(a_version_1_save_of_the_engines_components_goes_on_with_or_without_the_solvers_state)
{
    size_t size = 0;
    char *text = tern_files_read(NULL, FIXTURES "/version1.fair.yaml", 1 << 20, &size);
    char *layout = strstr(text, "state(physics): \"01") + strlen("state(physics): \"");
    put_fair();
    for (int round = 0; round < 2; round++, *layout = '7') {
        TernApp *app = game_at_the_fair("--threads 1");
        catch_log();
        assert_ok(tern_load_text(app, "fair", text, size));
        run_ticks(app, 7);
        assert_string_equal(caught_log(), "");
        const TernWorld *world = tern_app_world(app);
        const TernEntity cone = {5, 1}, arm = {9, 1}, swing = tern_find_named(world, (TernEntity){0}, "swing");
        assert_near(tern_get(world, cone, TernBody)->velocity.y, -9.81 * 20 / 60, 1e-3);
        assert_near(tern_get(world, arm, TernAnimation)->time, 20.0 / 60, 1e-5);
        const TernVec3 place = tern_get(world, swing, TernTransform)->position;
        assert_near(tern_vec3_distance(place, tern_vec3(1, 2, 0)), 1, 0.01);
        // A cube of side 1 on an arm of 1 turns by g t² / 2 / (1 + 1 / 6) while the angle is small.
        assert_near(2 - place.y, sin(9.81 / 9 / 2 / (1 + 1.0 / 6)), 0.03);
        tern_app_destroy(app);
    }
    tern_free(text);
}

int test_bodies(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_growing_pile_is_the_same_from_every_keyframe),
        scratch_test(prefabs_joints_characters_and_animation_go_on_the_same_from_a_save_or_a_keyframe),
        scratch_test(a_version_1_save_of_the_engines_components_goes_on_with_or_without_the_solvers_state),
    };
    return cmocka_run_group_tests_name("bodies", tests, NULL, NULL);
}
