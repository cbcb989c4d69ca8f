// Guessing, going back, keeping time, and what frames and files see of it.
#include "rig.h"

#define FLAGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static TernWorld *world_of(const Peer *peer)
{
    return tern_app_world(peer->app);
}

static const TernPlayer *player_at(const Peer *peer, uint32_t player)
{
    return &tern_resource(world_of(peer), TernPlayers)->at[player];
}

static void fire(Peer *peer)
{
    act(peer, "fire", 1);
    act(peer, "fire", 0);
}

// Returns the state that it ends in, with tern_error() set if that is a failure.
static TernReplay play_through(const char *path, uint64_t *hash)
{
    TernApp *app = create_game(&(TernAppDesc){.threads = 1});
    assert_true(tern_app_start(app) && tern_replay_play(app, NULL, path));
    const TernReplay *replay = tern_resource(tern_app_world(app), TernReplay);
    while (replay->state == TERN_REPLAY_PLAYING && tern_app_step(app)) {
    }
    const TernReplay last = *replay;
    *hash = tern_world_hash(tern_app_world(app));
    tern_app_destroy(app);
    return last;
}

static void play_at_random(Rig *rig, int frames, uint32_t *fired)
{
    for (int frame = 0; frame < frames; frame++) {
        for (uint32_t seat = 0; seat < WALKERS; seat++) {
            Peer *peer = &rig->peers[seat];
            if (peer->app && tern_random_below(&rig->random, 4) == 0) {
                act(peer, "x", tern_random_range(&rig->random, -1, 1));
            }
            if (peer->app && fired && rig->now % 23 == seat * 5) {
                fire(peer);
                fired[seat]++;
            }
        }
        rig_run(rig, 1);
    }
}

TEST(four_players_end_alike_over_a_bad_link)
{
    Rig rig;
    rig_open(&rig, 6, FLAGS("--ticks", "500"));
    rig.jitter = 3;
    rig.loss = 0.1f;
    rig_add(&rig, 1, 2, FLAGS("--ticks", "500", "--record", "one.replay"));
    rig_add(&rig, 2, 3, FLAGS("--ticks", "500", "--input-delay", "3"));
    rig_connect(&rig, 1);
    rig_connect(&rig, 2);
    play_at_random(&rig, 150, NULL);
    rig_add(&rig, 3, 1, FLAGS("--ticks", "500"));
    rig_connect(&rig, 3);
    rig.peers[2].cut = true;
    play_at_random(&rig, 30, NULL);
    rig_tell_host(&rig, 2, TERN_SESSION_AWAY);
    play_at_random(&rig, 60, NULL);
    assert_int_equal(player_at(&rig.peers[1], 2)->state, TERN_PLAYER_AWAY);
    assert_int_equal(rig.peers[2].status->state, TERN_ROLLBACK_WAITING);
    rig.peers[2].cut = false;
    rig_tell_host(&rig, 2, TERN_SESSION_RETURNED);
    play_at_random(&rig, 320, NULL);

    const uint64_t hash = tern_world_hash(world_of(&rig.peers[0]));
    for (uint32_t seat = 0; seat < WALKERS; seat++) {
        assert_int_equal(tick_of(&rig.peers[seat]), 500);
        assert_int_equal(tern_world_hash(world_of(&rig.peers[seat])), hash);
        assert_int_equal(rig.peers[seat].status->player, seat);
        assert_int_equal(rig.peers[seat].status->mismatch, 0);
        assert_true(seat == TERN_HOST || rig.peers[seat].status->rollbacks > 50);
        assert_true(place_of(&rig.peers[0], seat) != 0);
    }
    assert_string_equal(player_at(&rig.peers[3], 2)->name, "Guest 2");
    assert_string_equal(rig.log.items, "");
    rig_close(&rig);
    uint64_t replayed = 0;
    const TernReplay replay = play_through("one.replay", &replayed);
    assert_true(replay.state == TERN_REPLAY_ENDED && replay.verified);
    assert_int_equal(replay.length, 500);
    assert_int_equal(replayed, hash);
}

TEST(each_press_counts_once_and_frames_see_it_once)
{
    Rig rig;
    rig_open(&rig, 5, NULL);
    rig.jitter = 4;
    rig.loss = 0.25f;
    rig_connect(&rig, 1);
    rig_connect(&rig, 2);
    rig_run(&rig, 90);
    uint32_t fired[WALKERS] = {0};
    play_at_random(&rig, 400, fired);
    rig_run(&rig, 60);
    for (uint32_t seat = 0; seat < 3; seat++) {
        const Peer *peer = &rig.peers[seat];
        const Seen *seen = tern_resource(world_of(peer), Seen);
        for (uint32_t player = 0; player < 3; player++) {
            assert_int_equal(tern_get(world_of(peer), walker_of(peer, player), Walker)->shots, fired[player]);
            assert_int_equal(seen->shots[player], fired[player]);
        }
        assert_int_equal(seen->sounds, fired[0] + fired[1] + fired[2]);
    }
    rig_close(&rig);
}

TERN_QUERY(Dressed, entity(id), read(Dress, dress));

TEST(a_guessed_entity_keeps_what_frames_gave_it)
{
    Rig rig;
    rig_open(&rig, 6, NULL);
    rig_connect(&rig, 1);
    rig_run(&rig, 90);
    Peer *client = &rig.peers[1];
    fire(client);
    for (int frame = 0; frame < 40; frame++) {
        if (frame % 3 == 0) {
            act(&rig.peers[0], "x", (float)frame / 40);
        }
        rig_run(&rig, 1);
    }
    assert_true(client->status->rollbacks > 8);
    assert_int_equal(tern_resource(world_of(client), Seen)->dressed, 1);
    assert_int_equal(tern_resource(world_of(client), Seen)->removed, 0);
    TernQuery *dressed = tern_query(world_of(client), Dressed);
    assert_int_equal(tern_query_count(dressed), 1);
    tern_each (Dressed, row, dressed) {
        assert_true(tern_entity_equal(tern_parent(world_of(client), row.dress->child), row.id));
    }
    rig_close(&rig);
}

TEST(an_entity_that_takes_a_guessed_ones_handle_does_not_get_its_looks)
{
    Rig rig;
    rig_open(&rig, 6, NULL);
    rig_connect(&rig, 1);
    rig_run(&rig, 90);
    TernWorld *world = world_of(&rig.peers[1]);
    TernQuery *dressed = tern_query(world, Dressed);
    act(&rig.peers[0], "fire", -1);
    fire(&rig.peers[1]);
    rig_run(&rig, 2);
    TernEntity first = {0}, child = {0};
    tern_each (Dressed, row, dressed) {
        first = row.id;
        child = row.dress->child;
    }
    rig_run(&rig, 30);
    assert_true(tern_alive(world, first) && !tern_has(world, first, Shell));
    assert_false(tern_has(world, first, Dress) || tern_alive(world, child));
    assert_int_equal(tern_query_count(dressed), 1);
    rig_close(&rig);
}

TEST(a_client_keeps_just_ahead_with_a_clock_that_drifts)
{
    const double speeds[] = {1, 1.02, 0.98};
    for (size_t i = 0; i < TERN_COUNT(speeds); i++) {
        Rig rig;
        rig_open(&rig, 6, NULL);
        rig_connect(&rig, 1);
        Peer *client = &rig.peers[1];
        client->speed = speeds[i];
        rig_run(&rig, 150);
        const uint64_t rollbacks = client->status->rollbacks;
        for (int frame = 0; frame < 300; frame++) {
            act(client, "x", (float)(frame % 3) - 1);
            rig_run(&rig, 1);
            // The round trip, and a margin of a few ticks.
            assert_in_range(client->status->predicted, 12, 16);
        }
        // So every change was in time for the tick in which the client had used it.
        assert_int_equal(client->status->rollbacks, rollbacks);
        rig_close(&rig);
    }
}

TEST(own_actions_show_at_once_or_after_the_delay)
{
    Rig rig;
    rig_open(&rig, 6, NULL);
    rig_add(&rig, 2, 1, FLAGS("--input-delay", "4"));
    rig_connect(&rig, 1);
    rig_connect(&rig, 2);
    rig_run(&rig, 150);
    const uint64_t from[] = {0, tick_of(&rig.peers[1]), tick_of(&rig.peers[2]) + 4};
    act(&rig.peers[1], "x", 1);
    act(&rig.peers[2], "x", 1);
    for (int frame = 0; frame < 40; frame++) {
        rig_run(&rig, 1);
        for (uint32_t seat = 1; seat < 3; seat++) {
            const uint64_t tick = tick_of(&rig.peers[seat]);
            assert_near(place_of(&rig.peers[seat], seat), PACE * (float)(TERN_MAX(tick, from[seat]) - from[seat]), 0);
        }
    }
    assert_in_range(rig.peers[1].status->predicted - rig.peers[2].status->predicted, 3, 5);
    rig_close(&rig);
}

TEST(both_sides_outlive_a_stall)
{
    Rig rig;
    rig_open(&rig, 3, NULL);
    rig_connect(&rig, 1);
    rig_run(&rig, 60);
    Peer *host = &rig.peers[0], *client = &rig.peers[1];
    host->frozen = true;
    rig_run(&rig, 180);
    assert_int_equal(client->status->state, TERN_ROLLBACK_WAITING);
    assert_int_equal(tick_of(client), tick_of(host) + MAX_PREDICTION);
    host->frozen = false;
    rig_run(&rig, 150);
    assert_int_equal(client->status->state, TERN_ROLLBACK_PLAYING);
    assert_in_range(client->status->predicted, 6, 10);

    const uint64_t before = tick_of(host);
    client->frozen = true;
    rig_run(&rig, 240);
    assert_int_equal(tick_of(host), before + 240);
    client->frozen = false;
    rig_run(&rig, 90);
    assert_in_range(tick_of(client) - tick_of(host), 3, 7);
    assert_int_equal(client->status->mismatch, 0);
    rig_close(&rig);
}

TEST(a_player_who_leaves_lets_go_and_the_game_can_be_full)
{
    Rig rig;
    rig_open(&rig, 2, NULL);
    rig_connect(&rig, 1);
    rig_connect(&rig, WALKERS);
    assert_int_equal(rig.peers[WALKERS].dropped, TERN_NET_FULL);
    Peer *host = &rig.peers[0], *client = &rig.peers[1];
    act(client, "x", 1);
    rig_run(&rig, 40);
    const float place = place_of(host, 1);
    assert_true(place > 0);
    rig_tell_host(&rig, 1, TERN_SESSION_LEFT);
    rig_run(&rig, 20);
    assert_near(place_of(host, 1), place, 0);
    assert_int_equal(player_at(host, 1)->state, TERN_PLAYER_NONE);

    // The client goes on alone from the last tick that the host told it of.
    tern_rollback_hear(client->rollback, &(TernSessionEvent){.kind = TERN_SESSION_ENDED});
    rig_run(&rig, 1);
    assert_int_equal(tick_of(client), 40);
    rig_run(&rig, 5);
    assert_int_equal(client->status->state, TERN_ROLLBACK_OFFLINE);
    assert_int_equal(tick_of(client), 45);
    assert_near(place_of(client, 1), place, 0);
    rig_close(&rig);
}

TEST(a_correction_is_drawn_smoothly)
{
    Rig rig;
    rig_open(&rig, 6, NULL);
    tern_app_add_feature(rig_add(&rig, 1, 1, NULL), tern_interpolation_feature(), NULL);
    rig_connect(&rig, 1);
    rig_run(&rig, 90);
    const Peer *client = &rig.peers[1];
    const TernDrawn *drawn = tern_resource(world_of(client), TernDrawn);
    const TernEntity walker = walker_of(client, 0);
    act(&rig.peers[0], "x", 1);
    float shown = 0, place = 0, longest_shown = 0, longest = 0;
    for (int frame = 0; frame < 70; frame++) {
        rig_run(&rig, 1);
        const float now = tern_drawn_transform(drawn, walker).m[0][3];
        assert_near(tern_drawn_root(drawn, walker, tern_get(world_of(client), walker, TernTransform)).position.x, now,
                    1e-5);
        assert_true(now >= shown);
        longest_shown = tern_max(longest_shown, now - shown);
        longest = tern_max(longest, place_of(client, 0) - place);
        shown = now;
        place = place_of(client, 0);
    }
    // The news is a round trip old. A frame makes up 1 - exp(-1/60 / 0.08) of the jump, which is under a fifth.
    assert_true(longest >= 12 * PACE);
    assert_true(longest_shown < longest / 5 + 1.1f * PACE);
    assert_near(shown, place - PACE / 2, PACE / 2 + 1e-3);
    rig_close(&rig);
}

TERN_SYSTEM(stray, write(Walker, walker), res(TernTime, time))
{
    walker->shots += time->tick == 1400;
}

// It comes after the rolling replays have forgotten their start.
TEST(a_mismatch_names_its_tick_and_leaves_both_replays)
{
    Rig rig;
    rig_open(&rig, 2, NULL);
    tern_add_system(rig_add(&rig, 1, 1, NULL), stray);
    rig_connect(&rig, 1);
    rig_run(&rig, 1300);
    rig_connect(&rig, 2);
    play_at_random(&rig, 140, NULL);
    assert_int_equal(rig.peers[0].status->mismatch, 1400);
    assert_int_equal(rig.peers[1].status->mismatch, 1400);
    assert_contains(rig.peers[1].why, "went apart at tick 1400");
    assert_contains(rig.log.items,
                    "tick 1400 gave another result for player 1; this side's replay is ./tick-1400-host.replay");
    assert_true(rig.peers[2].status->state == TERN_ROLLBACK_PLAYING && !rig.peers[2].dropped);
    uint64_t hash = 0;
    const TernReplay good = play_through("tick-1400-host.replay", &hash);
    assert_true(good.state == TERN_REPLAY_ENDED && good.verified);
    assert_in_range(good.length, 800, 810);
    assert_int_equal(play_through("tick-1400-player-1.replay", &hash).state, TERN_REPLAY_FAILED);
    assert_contains(rig.log.items, "tick 1400 differs from the recording in Walker");
    rig_close(&rig);
}

TERN_SYSTEM(quit_far_out, world(world), read(TernTransform, transform), with(Walker))
{
    if (transform->position.x > 25 * PACE) {
        tern_quit(world, 0);
    }
}

TEST(a_guess_cannot_quit)
{
    Rig rig;
    rig_open(&rig, 6, NULL);
    tern_add_system(rig_add(&rig, 1, 1, NULL), quit_far_out);
    rig_connect(&rig, 1);
    rig_run(&rig, 90);
    act(&rig.peers[0], "x", 1);
    rig_run(&rig, 20);
    act(&rig.peers[0], "x", 0);
    float farthest = 0;
    for (int frame = 0; frame < 30; frame++) {
        rig_run(&rig, 1);
        farthest = tern_max(farthest, place_of(&rig.peers[1], 0));
    }
    assert_true(farthest > 25 * PACE && tern_app_running(rig.peers[1].app));
    assert_near(place_of(&rig.peers[1], 0), 20 * PACE, 0);
    rig_close(&rig);
}

TERN_SYSTEM(move_on, commands(world), res(TernTime, time))
{
    if (time->tick == 130) {
        tern_enter_scenario(world, NULL);
    }
}

TERN_SYSTEM(ask_for_other, commands(world), res(TernTime, time))
{
    if (time->tick == 60) {
        tern_enter_scenario(world, "other");
    }
}

TEST(clients_follow_scenarios_and_the_hosts_loads)
{
    Rig rig;
    rig_open(&rig, 4, NULL);
    Peer *host = &rig.peers[0], *client = &rig.peers[1];
    tern_add_system(host->app, ask_for_other, .stage = TERN_FRAME_UPDATE);
    tern_add_system(host->app, move_on);
    tern_add_system(rig_add(&rig, 1, 1, NULL), move_on);
    rig_connect(&rig, 1);
    rig_run(&rig, 20);
    TernSnapshot *early = tern_snapshot_create();
    tern_snapshot_take(early, world_of(host));
    play_at_random(&rig, 80, NULL);
    assert_string_equal(tern_app_scenario(client->app), "other");
    play_at_random(&rig, 70, NULL);
    assert_null(tern_app_scenario(client->app));
    assert_in_range(client->status->predicted, 8, 12);

    assert_true(tern_app_restore(host->app, early));
    rig_run(&rig, 30);
    assert_in_range(tick_of(client), 50, 60);
    assert_string_equal(rig.log.items, "");
    assert_false(client->dropped);
    tern_snapshot_destroy(early);
    rig_close(&rig);
}

int run_timeline_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(four_players_end_alike_over_a_bad_link),
        scratch_test(each_press_counts_once_and_frames_see_it_once),
        scratch_test(a_guessed_entity_keeps_what_frames_gave_it),
        scratch_test(an_entity_that_takes_a_guessed_ones_handle_does_not_get_its_looks),
        scratch_test(a_client_keeps_just_ahead_with_a_clock_that_drifts),
        scratch_test(own_actions_show_at_once_or_after_the_delay),
        scratch_test(both_sides_outlive_a_stall),
        scratch_test(a_player_who_leaves_lets_go_and_the_game_can_be_full),
        scratch_test(a_correction_is_drawn_smoothly),
        scratch_test(a_mismatch_names_its_tick_and_leaves_both_replays),
        scratch_test(a_guess_cannot_quit),
        scratch_test(clients_follow_scenarios_and_the_hosts_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
