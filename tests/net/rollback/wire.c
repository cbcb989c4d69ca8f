// The messages, byte by byte as docs/net-protocol.md gives them, and what bad ones do.
#include "rig.h"

#define ONE 0x00, 0x00, 0x80, 0x3f // As a float.
#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

TEST(version_1_input_moves_only_the_senders_walker)
{
    Rig rig;
    rig_open(&rig, 1, NULL);
    rig_tell_host(&rig, 2, TERN_SESSION_JOINED);
    rig.peers[2].cut = true;
    rig_run(&rig, 1);
    // Epoch 1; changes 0 and 1: "x" is 1 from tick 10, and 1 more in tick 15 alone. It comes three times.
    for (int i = 0; i < 3; i++) {
        rig_inject(&rig, 2, TERN_HOST, TAG_INPUT, BYTES(1, 0, 0, 0, 2, 10, 0, 0, ONE, 5, 1, ONE));
        rig_run(&rig, 10);
    }
    for (uint32_t player = 0; player < WALKERS; player++) {
        assert_near(place_of(&rig.peers[0], player), player == 2 ? (31 - 9 + 1) * PACE : 0, 0);
    }
    rig_close(&rig);
}

TEST(a_version_1_record_is_read)
{
    const Vocabulary vocabulary = {{11, 22}, 2};
    TernArena arena = {0};
    TickRecord record;
    // 1 + ((action 1 * 16 + player 3) * 2 + not fleeting) * 2 + from a client = 78.
    Input input = tern_wire_input("record", BYTES(0x78, 0x56, 0x34, 0x12, 1, 78, ONE));
    assert_true(tern_tick_record_read(&input, &vocabulary, &arena, &record));
    const TernActionChange *change = record.input.events[0].data;
    assert_true(record.hash == 0x12345678 && record.input.count == 1 && record.taken[3] == 1);
    assert_true(change->action == 22 && change->player == 3 && change->value == 1 && !change->fleeting);
    tern_arena_free(&arena);
}

typedef struct Bad {
    uint8_t tag;
    const uint8_t *bytes;
    size_t size;
    const char *why;
} Bad;

static void expect_drops(const Bad *cases, size_t count, bool to_host)
{
    for (size_t i = 0; i < count; i++) {
        Rig rig;
        rig_open(&rig, 1, NULL);
        rig_connect(&rig, 1);
        rig_connect(&rig, 2);
        rig_run(&rig, 10);
        rig_inject(&rig, to_host, !to_host, cases[i].tag, cases[i].bytes, cases[i].size);
        act(&rig.peers[2], "x", 1);
        rig_run(&rig, 10);
        assert_int_equal(rig.peers[1].dropped, TERN_NET_BAD_MESSAGE);
        assert_contains(rig.peers[1].why, cases[i].why);
        assert_true(!rig.peers[2].dropped && place_of(&rig.peers[0], 2) > 0 && tick_of(&rig.peers[0]) == 20);
        rig_close(&rig);
    }
}

TEST(bad_input_drops_only_its_sender)
{
    const Bad cases[] = {
        {TAG_INPUT, NULL, 0, "at byte 0: the data ends too soon"},
        {TAG_INPUT, BYTES(1, 0, 0, 0, 1, 0, 0, 4, ONE), "the code of an action is 4, and may be at most 3"},
        {TAG_INPUT, BYTES(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0xc0, 0x7f), "within a million"},
        {TAG_INPUT, BYTES(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0x7f), "within a million"},
        {TAG_INPUT, BYTES(1, 0, 0, 0, 0x81, 1, 0), "may be at most 128"},
        {TAG_INPUT, BYTES(1, 0, 0, 99, 0, 0), "skips from change 2 to 99"},
        {TAG_INPUT, BYTES(1, 0, 0, 0, 0, 0, 0), "bytes after its end"},
        {TAG_RECORDS, BYTES(1, 11, 0, 0), "only a host may send this"},
    };
    expect_drops(cases, TERN_COUNT(cases), true);
}

TEST(a_client_leaves_a_host_that_talks_nonsense)
{
    const Bad cases[] = {
        {TAG_WELCOME, BYTES(9, 0, 16), "the player is 16"},
        {TAG_WELCOME, BYTES(9, 0, 1, 'n', 'o'), "the host's snapshot"},
        {TAG_RECORDS, BYTES(1, 11, 0, 0, 0), "a record is empty"},
        {TAG_RECORDS, BYTES(1, 11, 0, 0, 5, 0, 0, 0, 0, 99), "do not fit"},
        {TAG_RECORDS, BYTES(1, 11, 0, 0, 10, 0, 0, 0, 0, 1, 6, ONE), "never sent"},
        {TAG_INPUT, BYTES(1), "only a client may send this"},
    };
    expect_drops(cases, TERN_COUNT(cases), false);
}

TEST(a_client_leaves_a_host_whose_snapshot_lacks_what_the_engine_needs)
{
    const TernType *const needs[] = {TERN_TYPE(TernTime), TERN_TYPE(TernInput), TERN_TYPE(TernPlayers)};
    for (size_t i = 0; i < TERN_COUNT(needs); i++) {
        Rig rig;
        rig_open(&rig, 1, NULL);
        rig_connect(&rig, 1);
        rig_run(&rig, 10);
        rig.peers[0].frozen = true;
        TernWorld *world = tern_app_world(rig.peers[0].app);
        assert_true(tern_resource_remove(world, needs[i], NULL));
        TernSnapshot *snapshot = tern_snapshot_create();
        tern_snapshot_take(snapshot, world);
        Welcome welcome = {.epoch = 2, .step = 10, .player = 1};
        welcome.snapshot = tern_snapshot_encode(snapshot, &welcome.size);
        Bytes bytes = {0};
        tern_welcome_write(&welcome, &bytes);
        rig_inject(&rig, TERN_HOST, 1, TAG_WELCOME, bytes.items, bytes.count);
        rig_run(&rig, 3);
        assert_contains(rig.peers[1].why, needs[i]->name);
        assert_non_null(tern_resource_get(tern_app_world(rig.peers[1].app), needs[i]));
        tern_array_free(&bytes);
        tern_free((void *)welcome.snapshot);
        tern_snapshot_destroy(snapshot);
        rig_close(&rig);
    }
}

TEST(a_flood_of_changes_costs_each_tick_at_most_64)
{
    Rig rig;
    rig_open(&rig, 1, NULL);
    rig_tell_host(&rig, 1, TERN_SESSION_JOINED);
    rig.peers[1].cut = true;
    rig_run(&rig, 1);
    InputMessage message = {.epoch = 1, .count = MOST_CHANGES};
    for (size_t i = 0; i < MOST_CHANGES; i++) {
        message.changes[i] = (Change){.value = 1, .fleeting = true};
    }
    for (; !rig.peers[1].dropped; message.first += MOST_CHANGES) {
        assert_true(message.first <= MOST_PENDING + MOST_CHANGES);
        Bytes bytes = {0};
        tern_input_message_write(&message, &bytes);
        rig_inject(&rig, 1, TERN_HOST, TAG_INPUT, bytes.items, bytes.count);
        tern_array_free(&bytes);
        if (message.first == 0) {
            rig_run(&rig, 1);
            assert_near(place_of(&rig.peers[0], 1), 64 * PACE, 0);
        }
    }
    rig_close(&rig);
}

static int welcomes;

static void count_welcomes(void *user, const TernMessage *message)
{
    (void)user;
    welcomes += message->tag == TAG_WELCOME;
}

TEST(joining_over_and_over_costs_two_snapshots_a_second_and_eight_lines)
{
    Rig rig;
    rig_open(&rig, 1, NULL);
    rig.peers[0].rollback->outlet.send = count_welcomes;
    for (int tick = 0; tick < 300; tick++) {
        rig_tell_host(&rig, 1, TERN_SESSION_JOINED);
        rig_run(&rig, 1);
        rig_inject(&rig, 1, TERN_HOST, TAG_MISMATCH, BYTES(1));
        rig_tell_host(&rig, 1, TERN_SESSION_LEFT);
    }
    assert_in_range(welcomes, 16 + 2 * 5 - 1, 16 + 2 * 5);
    int lines = 0;
    for (const char *at = rig.log.items; (at = strstr(at, "gave another result")); at++) {
        lines++;
    }
    assert_int_equal(lines, 8);

    // Whoever comes next waits half a second at most.
    welcomes = 0;
    rig_tell_host(&rig, 2, TERN_SESSION_JOINED);
    rig_run(&rig, 31);
    assert_int_equal(welcomes, 1);
    rig_close(&rig);
}

TEST(a_client_whose_report_of_a_mismatch_is_lost_leaves_when_it_returns)
{
    Rig rig;
    rig_open(&rig, 1, NULL);
    rig_connect(&rig, 1);
    rig_run(&rig, 10);
    rig.peers[1].cut = true;
    // Empty records for steps 11 and 12, whose hashes are 0.
    rig_inject(&rig, TERN_HOST, 1, TAG_RECORDS, BYTES(1, 11, 0, 0, 5, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0));
    rig_run(&rig, 10);
    assert_true(rig.peers[1].status->mismatch == 11 && !rig.peers[1].dropped);
    rig.peers[1].cut = false;
    rig_tell_host(&rig, 1, TERN_SESSION_RETURNED);
    rig_run(&rig, 5);
    assert_contains(rig.peers[1].why, "went apart at tick 11");
    rig_close(&rig);
}

TEST(a_client_says_what_it_cannot_send)
{
    Rig rig;
    rig_open(&rig, 1, NULL);
    rig_connect(&rig, 1);
    rig_run(&rig, 10);
    tern_post(rig.peers[1].app, (TernActionChange, .action = tern_hash_text("x"), .player = 2, .value = 1));
    tern_post(rig.peers[1].app, (TernPlayerChange, .player = 0));
    rig_run(&rig, 20);
    assert_near(place_of(&rig.peers[0], 1) + place_of(&rig.peers[0], 2), 0, 0);
    assert_int_equal(tern_resource(tern_app_world(rig.peers[0].app), TernPlayers)->at[0].state, TERN_PLAYER_PRESENT);
    assert_contains(rig.log.items, "a TernActionChange was left out");
    rig_close(&rig);
}

TEST(a_bad_description_is_explained)
{
    const TernRollbackDesc many = {.actions = {"a", "b", "c", "d", "e", "f", "g", "h", "i"}, .players = 16};
    const TernRollbackDesc *const descs[] = {NULL, &(TernRollbackDesc){.actions = {"a"}, .players = -1}, &many};
    const char *const errors[] = {"names the actions", "players may be up to 16", "16 players with 9 actions"};
    for (size_t i = 0; i < TERN_COUNT(descs); i++) {
        TernApp *app = tern_app_create_bare(&(TernAppDesc){.threads = 1});
        tern_app_add_feature(app, tern_input_feature(), NULL);
        tern_app_add_feature(app, tern_rollback_feature(), descs[i]);
        assert_false(tern_app_start(app));
        assert_error_contains(errors[i]);
        tern_app_destroy(app);
    }
}

int run_wire_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(version_1_input_moves_only_the_senders_walker),
        scratch_test(a_version_1_record_is_read),
        scratch_test(bad_input_drops_only_its_sender),
        scratch_test(a_client_leaves_a_host_that_talks_nonsense),
        scratch_test(a_client_leaves_a_host_whose_snapshot_lacks_what_the_engine_needs),
        scratch_test(a_flood_of_changes_costs_each_tick_at_most_64),
        scratch_test(joining_over_and_over_costs_two_snapshots_a_second_and_eight_lines),
        scratch_test(a_client_whose_report_of_a_mismatch_is_lost_leaves_when_it_returns),
        scratch_test(a_client_says_what_it_cannot_send),
        scratch_test(a_bad_description_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
