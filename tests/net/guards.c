// Bad datagrams and messages, sent to hosts that each test opens for itself.
#include "rig.h"

#include "net/session/session.h"

TERN_STRUCT(Switch, (bool, on), (float, level));

static Transport *transport_of(const Side *side)
{
    return &side->session->transport;
}

// From the client's own socket, so that only the seal can tell it from the client's.
static void inject(const Side *client, const void *data, size_t size)
{
    tern_transport_send(transport_of(client), transport_of(client)->remote, data, size);
}

static void expect_served(Rig *rig, const Side *client)
{
    const size_t count = count_heard(rig->sides, TERN_SESSION_MESSAGE);
    say(client, TERN_HOST, "still here");
    run_until(rig, count_heard(rig->sides, TERN_SESSION_MESSAGE) > count);
    assert_string_equal(heard(rig->sides, TERN_SESSION_MESSAGE, count)->message.data, "still here");
}

TEST(a_sealed_datagram_opens_once_and_unchanged)
{
    enum {
        COUNT = SEAL_WINDOW + 2,
        SIZE = SEAL_OVERHEAD + 4
    };
    assert_true(tern_net_start_libraries());
    Seal sender = {.send_key = {1}, .receive_key = {2}}, receiver = {.send_key = {2}, .receive_key = {1}};
    static uint8_t datagrams[COUNT][SIZE];
    uint8_t copy[SIZE];
    for (size_t i = 0; i < COUNT; i++) {
        memcpy(datagrams[i] + SEAL_HEADER_SIZE, "text", 4);
        assert_int_equal(tern_seal(&sender, DATAGRAM_DATA, datagrams[i], 4), SIZE);
    }
    for (size_t bit = 0; bit < 8 * (size_t)SIZE; bit++) {
        memcpy(copy, datagrams[0], SIZE);
        copy[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(tern_unseal(&receiver, copy, SIZE));
    }
    assert_false(tern_unseal(&sender, memcpy(copy, datagrams[0], SIZE), SIZE));
    const struct {
        size_t number;
        bool opens;
    } turns[] = {{5, true},  {3, true}, {5, false}, {3, false}, {COUNT - 1, true},
                 {1, false}, {2, true}, {3, false}, {4, true}};
    for (size_t i = 0; i < TERN_COUNT(turns); i++) {
        assert_int_equal(tern_unseal(&receiver, memcpy(copy, datagrams[turns[i].number], SIZE), SIZE), turns[i].opens);
    }
    assert_memory_equal(copy + SEAL_HEADER_SIZE, "text", 4);
}

// A caller that has been challenged.
static Caller challenged(Gate *gate, ENetAddress from, char *secret)
{
    Caller caller = {.secret = secret};
    Handshake answer;
    tern_caller_knock(&caller);
    assert_int_equal(tern_gate_answer(gate, 0, from, &caller.saying, &answer, NULL), GATE_ANSWERED);
    assert_true(answer.size <= caller.saying.size);
    assert_int_equal(tern_caller_hear(&caller, &answer, NULL), CALL_CHALLENGED);
    return caller;
}

RIG_TEST(a_proof_is_good_only_here_now_and_for_new_keys)
{
    Gate gate = {0};
    const ENetAddress here = {1, 1};
    assert_true(tern_gate_open(&gate, rig->code, 0));
    Caller caller = challenged(&gate, here, rig->code);
    const Handshake proof = caller.saying;
    Handshake answer, again;
    Seal first = {0}, second = {0}, theirs;
    assert_int_equal(tern_gate_answer(&gate, 0, (ENetAddress){2, 1}, &proof, &answer, &first), GATE_IGNORED);
    assert_true(gate.exchanges.full_at == 0);
    assert_int_equal(tern_gate_answer(&gate, 0, here, &proof, &answer, &first), GATE_ADMITTED);
    assert_int_equal(tern_gate_answer(&gate, 0, here, &proof, &again, &second), GATE_ADMITTED);
    assert_memory_not_equal(first.receive_key, second.receive_key, NET_KEY_SIZE);

    // A host that does not know the secret cannot make an admission.
    again.admission.fresh[0] ^= 1;
    assert_int_equal(tern_caller_hear(&caller, &again, &theirs), CALL_IGNORED);
    assert_int_equal(tern_caller_hear(&caller, &answer, &theirs), CALL_ADMITTED);
    assert_memory_equal(theirs.send_key, first.receive_key, NET_KEY_SIZE);
    assert_memory_not_equal(theirs.send_key, theirs.receive_key, NET_KEY_SIZE);

    tern_gate_age(&gate, EPOCH_SECONDS);
    tern_gate_age(&gate, 2 * EPOCH_SECONDS);
    assert_int_equal(tern_gate_answer(&gate, 2 * EPOCH_SECONDS, here, &proof, &answer, &first), GATE_IGNORED);
}

RIG_TEST(guesses_and_key_exchanges_are_rationed)
{
    Gate gate = {0};
    char wrong[TERN_JOIN_CODE_SIZE];
    tern_join_code_make(wrong);
    assert_true(tern_gate_open(&gate, rig->code, 0));
    const ENetAddress here = {1, 1};
    Caller guesser = challenged(&gate, here, wrong), friend = challenged(&gate, here, rig->code);
    Handshake answer;
    Seal seal = {0};
    int guesses = 0, exchanges = 0;
    for (int i = 0; i < 100; i++) {
        guesses += tern_gate_answer(&gate, 0, here, &guesser.saying, &answer, &seal) == GATE_WRONG_SECRET;
    }
    assert_in_range(guesses, GUESS_BURST, GUESS_BURST + 1);
    // The right secret gets the same answer, or the answer would still tell right from wrong.
    tern_gate_answer(&gate, 0, here, &friend.saying, &answer, &seal);
    assert_int_equal(tern_caller_hear(&friend, &answer, &seal), CALL_BARRED);
    for (int i = 0; i < 1000; i++) {
        exchanges += tern_gate_answer(&gate, 2 * GUESS_SECONDS, here, &friend.saying, &answer, &seal) == GATE_ADMITTED;
    }
    assert_in_range(exchanges, EXCHANGE_BURST, EXCHANGE_BURST + 1);
}

static void age_knocks(void *user, bool to_host, void *data, size_t size)
{
    (void)user;
    if (size >= sizeof(Opening)) {
        ((Opening *)data)->protocol = to_host ? 0 : 9;
    }
}

RIG_TEST(another_protocol_is_refused_by_name)
{
    const char *address = tern_session_status(host(rig, 0)->session).address;
    rig->link = tern_bad_link_create(&(TernBadLinkDesc){.address = address, .watch = age_knocks});
    const TernSessionEvent event = await(rig, knock(rig, 0), TERN_SESSION_ENDED, 0);
    assert_int_equal(event.reason, TERN_NET_OTHER_PROTOCOL);
    assert_string_equal(event.text, "the host speaks version 9 of the network protocol, and this program version 1");
}

RIG_TEST(forged_and_replayed_datagrams_harm_nobody)
{
    Side *server = host(rig, 0), *client = join(rig, 0);
    const TernMessage once = {.data = "pay", .size = 3, .unreliable = true};
    assert_true(tern_session_send(client->session, &once));
    const uint64_t before = tern_session_status(client->session).bytes_sent;
    tern_session_flush(client->session);
    uint8_t captured[200], noise[5000];
    const size_t size = tern_session_status(client->session).bytes_sent - before;
    assert_in_range(size, SEAL_OVERHEAD, sizeof captured);
    memcpy(captured, transport_of(client)->run.items, size);
    await(rig, server, TERN_SESSION_MESSAGE, 0);

    TernRandom random = {.key = 2};
    for (size_t i = 0; i < 300; i++) {
        for (size_t k = 0; k < sizeof noise; k++) {
            noise[k] = k < SEAL_HEADER_SIZE && i % 2 ? captured[k] : (uint8_t)tern_random_bits(&random);
        }
        noise[0] = (uint8_t)(i % 20);
        noise[4] ^= 1;
        inject(client, noise, i % 50 ? i % 120 : i * 20);
        inject(client, captured, size);
        if (i % 20 == 0) {
            rig_step(rig);
        }
    }
    run_until(rig, tern_session_status(server->session).ignored > 550);
    expect_served(rig, client);
    assert_int_equal(count_heard(server, TERN_SESSION_MESSAGE), 2);
}

// The offender is told, the host knows why, and a bystander plays on.
static void expect_dropped(Rig *rig, const Side *offender, TernNetReason reason)
{
    const Side *server = rig->sides;
    const uint32_t seat = tern_session_status(offender->session).seat;
    assert_int_equal(await(rig, offender, TERN_SESSION_ENDED, 0).reason, reason);
    assert_null(tern_session_peer(server->session, seat));
    assert_int_equal(heard(server, TERN_SESSION_LEFT, count_heard(server, TERN_SESSION_LEFT) - 1)->reason, reason);
    expect_served(rig, &rig->sides[1]);
}

static void send_bytes(const Side *side, const void *bytes, size_t size, bool reliable)
{
    tern_connection_send(transport_of(side)->connections, bytes, size, reliable);
}

RIG_TEST(a_malformed_message_drops_only_its_sender)
{
    tern_session_accept(host(rig, .max_message = 100)->session, Switch);
    join(rig, 0);
    const uint8_t bad[][4] = {{0}, {OP_HELLO}, {OP_WELCOME}, {OP_RAW, 0, 0x80, 0x80}, {OP_MOVE, 9}, {OP_TYPED}};
    for (size_t i = 0; i < TERN_COUNT(bad); i++) {
        const Side *offender = join(rig, 0);
        send_bytes(offender, bad[i], sizeof bad[i], i % 2);
        expect_dropped(rig, offender, TERN_NET_BAD_MESSAGE);
    }
    // A bool of 2, and a float that is infinite. A good message lends its envelope.
    for (size_t i = 0; i < 2; i++) {
        const Side *offender = join(rig, 0);
        assert_true(tern_session_post(offender->session, (Switch, .on = true)));
        Wire *wire = &offender->session->scratch;
        await(rig, rig->sides, TERN_SESSION_MESSAGE, count_heard(rig->sides, TERN_SESSION_MESSAGE));
        memcpy(wire->items + wire->count - 8 + 4 * i, &(uint32_t){i ? 0x7f800000 : 2}, 4);
        send_bytes(offender, wire->items, wire->count, true);
        expect_dropped(rig, offender, TERN_NET_BAD_MESSAGE);
    }

    const Side *offender = join(rig, 0);
    send_bytes(offender, (uint8_t[105]){OP_RAW}, 105, true);
    expect_dropped(rig, offender, TERN_NET_BAD_MESSAGE);
    // The size alone is enough: nothing is set aside for the gigabyte.
    offender = join(rig, 0);
    wire_number(&transport_of(offender)->connections->outgoing, 1 << 30);
    expect_dropped(rig, offender, TERN_NET_BAD_MESSAGE);
    // ENet cuts this one into fragments.
    offender = join(rig, 0);
    transport_of(offender)->enet->maximumPacketSize = 3000;
    ENetPacket *packet = enet_packet_create((uint8_t[3000]){0}, 3000, ENET_PACKET_FLAG_RELIABLE);
    assert_int_equal(enet_peer_send(transport_of(offender)->connections->peer, 0, packet), 0);
    expect_dropped(rig, offender, TERN_NET_BAD_MESSAGE);
}

RIG_TEST(a_flood_drops_its_sender_and_an_honest_burst_is_paced)
{
    static const char bytes[60000];
    host(rig, .max_rate = 1000);
    join(rig, 0);
    const Side *offender = join(rig, 0);
    const TernMessage message = {.data = bytes, .size = 1000, .unreliable = true};
    while (tern_session_send(offender->session, &message) && rig->sides[0].events.count < 10000) {
        rig_step(rig);
    }
    expect_dropped(rig, offender, TERN_NET_FLOODED);

    // More than the two seconds' worth and 128 KiB that may come at once.
    const Side *server = host(rig, .max_rate = 256 << 10);
    const Side *honest = join(rig, .address = tern_session_status(server->session).address);
    for (int i = 0; i < 12; i++) {
        assert_true(tern_session_send(honest->session, &(TernMessage){.data = bytes, .size = sizeof bytes}));
    }
    const uint64_t began = tern_clock_ns();
    await(rig, server, TERN_SESSION_MESSAGE, 0);
    // At half the rate, less a quarter of a second's burst.
    assert_true((double)(tern_clock_ns() - began) * 1e-9 > (60000.0 - NET_CHUNK) / (128 << 10) - 0.26);
    assert_int_equal(count_heard(server, TERN_SESSION_LEFT), 0);
}

RIG_TEST(a_peer_that_takes_nothing_is_dropped_before_memory_runs_out)
{
    static const char bytes[1 << 20];
    Side *server = host(rig, 0);
    join(rig, 0);
    join(rig, 0)->frozen = true;
    int sent = 0;
    while (tern_session_send(server->session, &(TernMessage){.to = 2, .data = bytes, .size = sizeof bytes}) &&
           sent < 20) {
        sent++;
        rig_step(rig);
    }
    assert_in_range(sent, 5, 7);
    assert_int_equal(await(rig, server, TERN_SESSION_LEFT, 0).reason, TERN_NET_TOO_SLOW);
    expect_served(rig, &rig->sides[1]);
}

static void spoil_one(void *user, bool to_host, void *data, size_t size)
{
    int *large = user;
    if (!to_host && size > 1000 && ++*large == 2) {
        ((uint8_t *)data)[100] ^= 1;
    }
}

RIG_TEST(a_sender_runs_only_so_far_ahead_of_a_lost_datagram)
{
    enum {
        SIZE = 6 << 20
    };
    static int large;
    Side *server = host(rig, 0);
    const char *address = tern_session_status(server->session).address;
    rig->link = tern_bad_link_create(&(TernBadLinkDesc){.address = address, .watch = spoil_one, .user = &large});
    Side *client = join(rig, 0);
    // So the first chunks are not sent again while the test runs.
    transport_of(server)->connections->peer->roundTripTime = DEADLINE_SECONDS * 1000;
    void *bytes = tern_alloc(SIZE);
    assert_true(tern_session_send(server->session, &(TernMessage){.to = 1, .data = bytes, .size = SIZE}));
    tern_free(bytes);
    const ENetPeer *peer = transport_of(client)->connections->peer;
    run_until(rig, peer->totalWaitingData > 1 << 20);
    for (int i = 0; i < 100; i++) {
        rig_step(rig);
    }
    // The receiver keeps room for the lost one.
    assert_true(peer->totalWaitingData < 2 << 20);
    assert_int_equal(tern_session_status(client->session).state, TERN_SESSION_ONLINE);
}

// The check symbols and the key are from Python's hashlib.blake2b, and the bytes from docs/net-protocol.md.
RIG_TEST(version_1_of_the_protocol_stays_as_it_is)
{
    uint8_t key[NET_KEY_SIZE];
    assert_true(tern_net_start_libraries());
    assert_true(tern_secret_stretch(key, "7kq2 m9xd 4otb wg6O", (const uint8_t *)"0123456789abcdef"));
    assert_memory_equal(key, "\xe4\xf8\x9e\x7c\xf3\x42\xda\x0e\x9b\x85\xb8\x54\x3c\xe1\xc7\xc9", 16);
    assert_true(NET_PROTOCOL == 1 && sizeof(Opening) == 22 && sizeof(Challenge) == 86 && sizeof(Proof) == 102 &&
                sizeof(Admission) == 72 && SEAL_OVERHEAD == 25);

    Side *server = host(rig, .versions = {{"maps", "2"}}, .dedicated = true);
    Connection stranger = {.state = CONNECTION_OPEN};
    const char hello[] = "\3sixteen bytes...\3Ada\3den\3Fox\1\4maps\0012";
    transport_of(server)->handlers.received(server->session, &stranger,
                                            (Scan){(const uint8_t *)hello, sizeof hello - 1, false}, true);
    const char welcome[] = "\x12\5\1\x11\0\x80\x80\4\x80\x80\x10\3Ada\3den";
    const bool same =
        stranger.outgoing.count == sizeof welcome - 1 && !memcmp(stranger.outgoing.items, welcome, sizeof welcome - 1);
    tern_session_kick(server->session, 1, NULL);
    tern_array_free(&stranger.outgoing);
    assert_true(same);
}

int test_guards(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sealed_datagram_opens_once_and_unchanged),
        rig_test(a_proof_is_good_only_here_now_and_for_new_keys),
        rig_test(guesses_and_key_exchanges_are_rationed),
        rig_test(another_protocol_is_refused_by_name),
        rig_test(forged_and_replayed_datagrams_harm_nobody),
        rig_test(a_malformed_message_drops_only_its_sender),
        rig_test(a_flood_drops_its_sender_and_an_honest_burst_is_paced),
        rig_test(a_peer_that_takes_nothing_is_dropped_before_memory_runs_out),
        rig_test(a_sender_runs_only_so_far_ahead_of_a_lost_datagram),
        rig_test(version_1_of_the_protocol_stays_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
