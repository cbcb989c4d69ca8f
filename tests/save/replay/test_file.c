// A replay's file: its size, its first version, and what crashes, damage and full disks do to it.
#include "rig.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

TERN_QUERY(Walkers, read(Walker, walker));

static Walker walker_of(TernApp *app)
{
    Walker walker = {0};
    tern_each (Walkers, row, tern_query(tern_app_world(app), Walkers)) {
        walker = *row.walker;
    }
    return walker;
}

// In tick t of its 100, "walk" was t / 4. Every tenth had a jump and a payment of t, in gold in tick 50. The town was
// entered before tick 41, with a new start, and there are keyframes after 30 and 70 ticks.
TEST(a_version_1_file_plays_although_an_event_has_changed_its_fields)
{
    size_of(FIXTURES "/version1.replay");
    for (uint64_t from = 0; from < 100; from += 75) {
        TernApp *app = new_game("");
        assert_ok(tern_app_start(app) && tern_replay_play(app, NULL, FIXTURES "/version1.replay"));
        assert_ok(tern_replay_seek(app, from));
        run_ticks(app, 100 - (int)from);
        assert_int_equal(status_of(app)->state, TERN_REPLAY_ENDED);
        assert_int_equal(status_of(app)->verified, strcmp(tern_app_version(app, "engine"), "1") == 0);
        assert_near(walker_of(app).x, 100 * 101 / 2.0 / 4, 0);
        assert_int_equal(walker_of(app).jumps, 10);
        assert_int_equal(tern_resource(tern_app_world(app), Purse)->gold, 550 + 99 * 50);
        assert_int_equal(tern_resource(tern_app_world(app), Purse)->rent, 60);
        tern_app_destroy(app);
    }
}

TEST(a_minute_with_a_stick_that_never_rests_takes_under_a_sixtieth_of_6_megabytes)
{
    TernApp *app = new_game("");
    assert_ok(tern_record_start(app, &(TernRecordDesc){.path = "a.replay", .keyframe_seconds = -1}));
    for (int tick = 1; tick <= 3600; tick++) {
        post_action(app, "walk", sinf((float)tick / 37));
        post_action(app, "turn", cosf((float)tick / 53));
        if (tick % 15 == 0) {
            post_action(app, "jump", (float)(tick % 2));
        }
        assert_ok(tern_app_step(app));
    }
    tern_app_destroy(app);
    print_message("%zu bytes\n", size_of("a.replay"));
    assert_in_range(size_of("a.replay"), 3600, 6000000 / 60);
    assert_int_equal(run_app(new_game("--replay a.replay")).status, 0);
}

TEST(more_sources_of_events_than_a_chunk_remembers_all_arrive)
{
    TernApp *app = new_game("--record a.replay");
    for (uint32_t tick = 0; tick < 3; tick++) {
        for (uint32_t i = 0; i < 100; i++) {
            tern_post(app, (TernActionChange, .action = tern_hash_u64(i), .player = i % 3, .value = (float)(i * tick)));
            tern_post(app, (Payment, .amount = (int)i));
        }
        assert_ok(tern_app_step(app));
    }
    const uint64_t hash = hash_of(app);
    tern_app_destroy(app);
    assert_int_equal(strtoull(run_app(new_game("--replay a.replay --hash")).output, NULL, 16), hash);
}

TERN_SYSTEM(crash, res(Purse, purse))
{
    if (purse->gold < 0) {
        raise(SIGKILL);
    }
}

TEST(a_killed_game_leaves_every_tick_and_the_input_that_killed_it)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        TernApp *app = new_game("--threads 1 --record a.replay");
        tern_add_system(app, crash, .stage = TERN_LAST);
        play_by_hand(app, 1, 99, NULL);
        tern_post(app, (Payment, .amount = -1000));
        tern_app_step(app);
        _exit(0);
    }
    int status = 0;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    TernApp *app = new_game("--replay a.replay");
    catch_log();
    run_ticks(app, 100);
    assert_contains(caught_log(), "as by a crash; it holds 100 ticks");
    assert_int_equal(tern_resource(tern_app_world(app), Purse)->gold, 450 - 1000);
    assert_false(tern_app_running(app));
    tern_app_destroy(app);
}

static bool play_bytes(TernApp *app, const char *bytes, size_t size)
{
    const TernEmbeddedFile table[] = {{"b.replay", bytes, size}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    const bool playing = tern_replay_play(app, files, "b.replay");
    tern_files_destroy(files);
    return playing;
}

TEST(a_file_cut_anywhere_plays_its_whole_chunks_or_is_refused)
{
    uint64_t hashes[TICKS + 1];
    record(new_game(""), 70, hashes);
    size_t size = 0;
    char *bytes = bytes_of("a.replay", &size);
    TernApp *app = new_game("--threads 1");
    assert_ok(tern_app_start(app));
    uint64_t length = 0;
    for (size_t cut = size % 29; cut <= size; cut += 29) {
        catch_log();
        if (play_bytes(app, bytes, cut)) {
            assert_true(status_of(app)->length >= length && status_of(app)->length <= length + 30);
            length = status_of(app)->length;
            assert_ok(tern_replay_seek(app, length));
            assert_int_equal(hash_of(app), hashes[length]);
        } else {
            assert_refused(length != 0, "b.replay: at byte", "cut off");
        }
        caught_log();
    }
    assert_int_equal(length, 70);
    tern_free(bytes);
    tern_app_destroy(app);
}

TEST(a_damaged_file_is_refused_by_its_place_and_the_world_stays)
{
    record(new_game(""), 20, NULL);
    size_t size = 0;
    char *bytes = bytes_of("a.replay", &size);
    TernApp *app = new_game("--threads 1");
    play_by_hand(app, 1, 3, NULL);
    const uint64_t hash = hash_of(app);
    // Without its last chunk it is only unfinished.
    for (size_t i = 0; i < size - 16; i += 5) {
        bytes[i] ^= 0x10;
        const char *cause = i < 8 ? "not a replay" : i < 12 ? "reads version 1" : "";
        assert_refused(play_bytes(app, bytes, size), "b.replay: ", "at byte", cause);
        bytes[i] ^= 0x10;
    }
    assert_refused(tern_replay_play(app, NULL, "none.replay"), "none.replay");
    assert_int_equal(truncate("a.replay", (off_t)1 << 31), 0);
    assert_refused(tern_replay_play(app, NULL, "a.replay"), "a.replay", "limit");
    assert_int_equal(hash_of(app), hash);
    tern_free(bytes);
    tern_app_destroy(app);
}

TEST(a_full_disk_ends_the_recording_and_not_the_game)
{
    assert_contains(run_app(new_game("--ticks 1 --record nowhere/a.replay")).log, "nowhere/a.replay: cannot write");
    struct rlimit old;
    getrlimit(RLIMIT_FSIZE, &old);
    signal(SIGXFSZ, SIG_IGN);
    TernApp *app = new_game("--record a.replay");
    play_by_hand(app, 1, 130, NULL);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){size_of("a.replay") + 10, old.rlim_max});
    catch_log();
    play_by_hand(app, 131, TICKS, NULL);
    setrlimit(RLIMIT_FSIZE, &old);
    assert_contains(caught_log(), "a.replay: cannot write");
    assert_false(status_of(app)->recording);
    tern_quit(tern_app_world(app), 0);
    assert_int_equal(run_app(app).status, 1);
    assert_contains(run_app(new_game("--replay a.replay")).log, "120 ticks, and none differs");
}

TEST(a_run_of_no_ticks_and_a_recording_of_a_replay_play)
{
    assert_int_equal(run_app(new_game("--ticks 0 --record a.replay")).status, 0);
    assert_contains(run_app(new_game("--replay a.replay")).log, "0 ticks, and none differs");
    uint64_t hashes[TICKS + 1];
    record(new_game(""), 50, hashes);
    assert_int_equal(run_app(new_game("--replay a.replay --seek 45 --record Späť.replay")).status, 0);
    const Outcome outcome = run_app(new_game("--replay Späť.replay --hash"));
    assert_contains(outcome.log, " 5 ticks, and none differs");
    assert_int_equal(strtoull(outcome.output, NULL, 16), hashes[50]);
}

int test_file(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_version_1_file_plays_although_an_event_has_changed_its_fields),
        scratch_test(a_minute_with_a_stick_that_never_rests_takes_under_a_sixtieth_of_6_megabytes),
        scratch_test(more_sources_of_events_than_a_chunk_remembers_all_arrive),
        scratch_test(a_killed_game_leaves_every_tick_and_the_input_that_killed_it),
        scratch_test(a_file_cut_anywhere_plays_its_whole_chunks_or_is_refused),
        scratch_test(a_damaged_file_is_refused_by_its_place_and_the_world_stays),
        scratch_test(a_full_disk_ends_the_recording_and_not_the_game),
        scratch_test(a_run_of_no_ticks_and_a_recording_of_a_replay_play),
    };
    return cmocka_run_group_tests_name("file", tests, NULL, NULL);
}
