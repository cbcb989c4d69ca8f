// Motion, pauses, and ticks that run again.
#include "rig.h"

TERN_COMPONENT(Motion, (TernVec3, velocity));
TERN_RESOURCE(Cue, (uint64_t, tick), (int, count));

TERN_SYSTEM(drift, write(TernTransform, t), read(Motion, motion), res(TernTime, time))
{
    t->position = tern_vec3_add_scaled(t->position, motion->velocity, time->dt);
}

// Each cue lasts 2 s.
TERN_SYSTEM(ring, world(world), res(TernTime, time), res(Cue, cue), send(TernSoundRequest))
{
    for (int i = 0; i < cue->count && time->tick == cue->tick; i++) {
        tern_play_tone(world, .frequency = 600, .seconds = 2, .hold = 2);
    }
}

static void begin(uint64_t tick, int count, bool check)
{
    rig_begin(&(TernAppDesc){.threads = 1, .headless = true, .check = check});
    tern_set_resource(rig.world, (Cue, .tick = tick, .count = count));
    assert_ok(tern_add_system(rig.app, drift) && tern_add_system(rig.app, ring) && tern_app_start(rig.app));
}

static void step(int ticks)
{
    while (ticks-- > 0) {
        assert_ok(tern_app_step(rig.app));
    }
}

TEST(doppler_follows_the_speed_between_source_and_listener)
{
    begin(0, 0, false);
    const TernEntity ears = tern_spawn(rig.world, (TernListener), (Motion));
    const TernEntity car = tern_spawn(rig.world, (TernTransform, .position = {0, 0, -100}), (Motion),
                                      HUM(1000, .sound.radius = 300, .sound.range = 900));
    static const float speeds[][2] = {{0, 34.3f}, {0, -34.3f}, {7000, 7000}};
    for (size_t i = 0; i < TERN_COUNT(speeds); i++) {
        tern_set(rig.world, ears, (Motion, .velocity = {0, 0, speeds[i][0]}));
        tern_set(rig.world, car, (Motion, .velocity = {0, 0, speeds[i][1]}));
        hear(24);
        hear(3);
        assert_near(pitch(), 1000.0 * 343 / (343 - speeds[i][1] + speeds[i][0]), 1);
    }
}

TEST(teleports_cuts_and_origin_shifts_bend_no_pitch)
{
    begin(0, 0, false);
    const TernEntity ears = tern_spawn(rig.world, (TernListener), (TernTransform, .position = {1000, 0, 0}));
    const TernEntity cart = tern_spawn(rig.world, (TernTransform, .position = {1000, 0, -10}));
    const TernEntity hum = tern_spawn(rig.world, (TernTransform), HUM(1000, .sound.radius = 30));
    tern_set_parent(rig.world, hum, cart);
    hear(2);
    for (int jump = 0; jump < 3; jump++) {
        // The last is too long to need announcing.
        tern_edit(rig.world, jump == 1 ? ears : cart, TernTransform)->position.z += jump == 2 ? -15 : 1;
        if (jump < 2) {
            tern_teleport(rig.world, jump == 1 ? ears : cart);
        }
        hear(2);
        assert_near(pitch(), 1000, 0.5);
    }
    tern_despawn(rig.world, hum);
    tern_sound_play_at(rig.world, tern_vec3(1000, 0, -3), &TERN_VALUE(TernSound, .tone = {600, 2, .hold = 2}));
    settle(3);
    const double before = loudness(600);
    tern_sound_play_at(rig.world, tern_vec3(1000, 0, -3), &TERN_VALUE(TernSound, .tone = {900, 2, .hold = 2}));
    tern_edit(rig.world, ears, TernTransform)->position.x = 0;
    tern_send(rig.world, (TernOriginShift, .offset = {1000, 0, 0}));
    tern_sound_play_at(rig.world, tern_vec3(0, 0, -3), &TERN_VALUE(TernSound, .tone = {1200, 2, .hold = 2}));
    hear(6);
    assert_true(before > 0.1);
    for (int hertz = 600; hertz <= 1200; hertz += 300) {
        assert_near(loudness(hertz) / before, 1, 0.01);
    }
}

TEST(a_pause_holds_the_games_sounds_where_they_are)
{
    begin(1, 1, false);
    tern_spawn(rig.world, HUM(300, .sound.group = TERN_GROUP_MUSIC, .sound.volume = 0.5f));
    hear(60);
    tern_edit_resource(rig.world, TernFrame)->paused = true;
    tern_sound_play(rig.world, &TERN_VALUE(TernSound, .tone = {900, 0.1f, .hold = 1}, .volume = 0.5f));
    settle(3);
    assert_true(loudness(600) < 1e-3 && loudness(300) > 0.1 && loudness(900) > 0.1);
    mixer()->paused = true;
    settle(90);
    assert_true(peak() < 1e-6);
    mixer()->paused = tern_edit_resource(rig.world, TernFrame)->paused = false;
    // One of its two seconds is left.
    hear(56);
    hear(3);
    assert_true(loudness(600) > 0.3);
    settle(3);
    assert_true(loudness(600) < 1e-3);
}

TEST(a_checked_tick_plays_once_and_sound_changes_no_hash)
{
    begin(3, 1, true);
    hear(6);
    assert_int_equal(status()->heard, 1);
    TernApp *server = tern_app_create_bare(&(TernAppDesc){.threads = 1, .simulation_only = true});
    tern_set_resource(tern_app_world(server), (Cue, .tick = 3, .count = 1));
    assert_ok(tern_app_add_feature(server, tern_scene_feature(), NULL) &&
              tern_app_add_feature(server, tern_audio_feature(), NULL) && tern_add_system(server, drift) &&
              tern_add_system(server, ring));
    for (uint64_t tick = 0; tick < tern_resource(rig.world, TernTime)->tick; tick++) {
        assert_ok(tern_app_step(server));
    }
    assert_int_equal(tern_world_hash(tern_app_world(server)), tern_world_hash(rig.world));
    tern_app_destroy(server);
}

TEST(a_rollback_plays_only_what_is_new)
{
    begin(3, 2, false);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, rig.world);
    step(4);
    for (int round = 0; round < 5; round++) {
        assert_ok(tern_app_restore(rig.app, snapshot));
        // A late input turns out to have made a third.
        tern_edit_resource(rig.world, Cue)->count = round < 3 ? 2 : 3;
        step(4 + round);
        hear(1);
        assert_int_equal(status()->heard, round < 3 ? 2 : 3);
    }
    tern_snapshot_destroy(snapshot);
}

TEST(after_a_rewind_a_sound_stops_and_is_heard_when_it_happens_again)
{
    begin(30, 1, false);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, rig.world);
    hear(40);
    assert_int_equal(status()->heard, 1);
    assert_ok(tern_app_restore(rig.app, snapshot));
    tern_snapshot_destroy(snapshot);
    settle(20);
    assert_true(peak() < 1e-6);
    hear(20);
    assert_int_equal(status()->heard, 1);
}

TEST(a_seek_is_silent_about_the_ticks_that_it_skips)
{
    begin(30, 1, false);
    assert_ok(tern_record_start(rig.app, &(TernRecordDesc){.path = "a.replay"}));
    step(100);
    assert_ok(tern_record_stop(rig.app));
    begin(30, 1, false);
    assert_ok(tern_replay_play(rig.app, NULL, "a.replay") && tern_replay_seek(rig.app, 60));
    hear(5);
    assert_true(peak() < 1e-6);
    assert_ok(tern_replay_seek(rig.app, 25));
    hear(10);
    assert_int_equal(status()->heard, 1);
}

TEST(scripts_have_the_calls_and_their_mistakes_are_errors)
{
    TernTone tone = {.frequency = 600, .hold = 1};
    TernArgumentSlot slots[TERN_MAX_ARGUMENTS] = {[1] = {&tone, 1}};
    assert_ok(tern_app_function(rig.app, "sound.play_tone")->call(rig.world, slots));
    settle(3);
    assert_near(pitch(), 600, 0.5);
    slots[1].items = &(int){8};
    assert_false(tern_app_function(rig.app, "sound.stop_track")->call(rig.world, slots));
    assert_error_contains("there is no channel 8");
}

int run_time_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(doppler_follows_the_speed_between_source_and_listener),
        rig_test(teleports_cuts_and_origin_shifts_bend_no_pitch),
        rig_test(a_pause_holds_the_games_sounds_where_they_are),
        rig_test(a_checked_tick_plays_once_and_sound_changes_no_hash),
        rig_test(a_rollback_plays_only_what_is_new),
        rig_test(after_a_rewind_a_sound_stops_and_is_heard_when_it_happens_again),
        rig_test(a_seek_is_silent_about_the_ticks_that_it_skips),
        rig_test(scripts_have_the_calls_and_their_mistakes_are_errors),
    };
    return cmocka_run_group_tests_name("time", tests, NULL, NULL);
}
