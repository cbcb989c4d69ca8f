// Sessions as a game uses them.
#include "rig.h"

#include "support/scratch.h"

TERN_ENUM(Mood, CALM, (CROSS, 7));
TERN_STRUCT(Note, (char, text, 16), (float, weight), (Mood, mood), (bool, urgent), (int16_t, marks, 3));
TERN_STRUCT(Unheard, (int, number));

static const char *text_of(TernSessionEvent event)
{
    return event.message.data;
}

RIG_TEST(players_meet_by_name_and_hear_who_leaves)
{
    Side *server = host(rig, .name = "Hanna");
    Side *ada = join(rig, .name = "Ada"), *nameless = join(rig, 0);
    assert_string_equal(await(rig, ada, TERN_SESSION_JOINED, 0).peer.name, "Ada");
    assert_string_equal(await(rig, ada, TERN_SESSION_JOINED, 1).peer.name, "Hanna");
    assert_string_equal(await(rig, ada, TERN_SESSION_JOINED, 2).peer.name, "Player 2");
    assert_int_equal(tern_session_status(nameless->session).seat, 2);

    side_leave(ada);
    assert_int_equal(await(rig, server, TERN_SESSION_LEFT, 0).reason, TERN_NET_LEFT);
    assert_string_equal(await(rig, nameless, TERN_SESSION_LEFT, 0).peer.name, "Ada");
    assert_null(tern_session_peer(nameless->session, 1));
    assert_int_equal(tern_session_status(join(rig, 0)->session).seat, 1);
    assert_contains(rig->log.items, "\"Ada\" joined in seat 1 from 127.0.0.1:");
    assert_contains(rig->log.items, "\"Ada\" left seat 1: the player left (1 of 16)");

    tern_session_kick(server->session, 2, "no running");
    assert_string_equal(await(rig, nameless, TERN_SESSION_ENDED, 0).text, "no running");
    side_leave(server);
    assert_int_equal(await(rig, &rig->sides[3], TERN_SESSION_ENDED, 0).reason, TERN_NET_CLOSED);
}

RIG_TEST(a_name_cannot_forge_a_line_of_the_log)
{
    Side *server = host(rig, .dedicated = true);
    join(rig, .name = "a\nb\x1b[2J\xff\xe2\x80\xa8"
                      "Zo\xc3\xab");
    assert_string_equal(tern_session_peer(server->session, 1)->name, "a?b?[2J??Zo\xc3\xab");
    // Fifteen characters of three bytes fit, and the sixteenth is not cut in half.
    char name[61] = "";
    for (size_t i = 0; i < 20; i++) {
        memcpy(name + 3 * i, "\xe7\x8b\x90", 4);
    }
    join(rig, .name = name);
    assert_int_equal(strlen(tern_session_peer(server->session, 2)->name), 45);
    assert_null(tern_session_peer(server->session, TERN_HOST));
}

static void expect_refusal(Rig *rig, const Side *side, TernNetReason reason, const char *text)
{
    const TernSessionEvent event = await(rig, side, TERN_SESSION_ENDED, 0);
    assert_string_equal(event.text, text);
    assert_int_equal(event.reason, reason);
    assert_int_equal(tern_session_status(side->session).state, TERN_SESSION_OFFLINE);
    assert_int_equal(side->events.count, 1);
}

RIG_TEST(each_refusal_has_its_own_message)
{
#define SAME .versions = { {"levels", "2"}, {"physics", "Jolt"} }
    Side *server = host(rig, SAME, .max_peers = 2, .max_in_room = 1);
    char other[TERN_JOIN_CODE_SIZE];
    tern_join_code_make(other);
    expect_refusal(rig, knock(rig, SAME, .secret = other), TERN_NET_WRONG_SECRET, "the join code or password is wrong");
    expect_refusal(rig, knock(rig, SAME, .game = "Owl"), TERN_NET_OTHER_GAME,
                   "the host runs the game \"Fox\", not \"Owl\"");
    expect_refusal(rig, knock(rig, .versions = {{"levels", "1"}, {"physics", "Jolt"}}), TERN_NET_OTHER_VERSION,
                   "the host's version of \"levels\" is \"2\", not \"1\"");
    expect_refusal(rig, knock(rig, .versions = {{"physics", "Bullet"}, {"levels", "2"}}), TERN_NET_OTHER_PHYSICS,
                   "the host's physics library is \"Jolt\", not \"Bullet\"");
    join(rig, SAME, .room = "den");
    expect_refusal(rig, knock(rig, SAME, .room = "den"), TERN_NET_FULL, "the room \"den\" is full: it takes 1");
    join(rig, SAME);
    expect_refusal(rig, knock(rig, SAME, .room = "attic"), TERN_NET_FULL, "the server is full: it takes 2");
#undef SAME
    assert_int_equal(count_heard(server, TERN_SESSION_JOINED), 3);
    assert_null(strstr(rig->log.items, other));

    server->frozen = true;
    const TernSessionEvent event = await(rig, knock(rig, .timeout = 0.05f), TERN_SESSION_ENDED, 0);
    assert_int_equal(event.reason, TERN_NET_NO_ANSWER);
    assert_contains(event.text, "no answer from 127.0.0.1:");
}

RIG_TEST(a_password_must_be_exact_and_a_code_need_not)
{
    host(rig, 0);
    char sloppy[TERN_JOIN_CODE_SIZE];
    for (size_t i = 0; i < sizeof sloppy; i++) {
        const char c = rig->code[i], *like = c ? strchr("-01", c) : NULL;
        sloppy[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
        if (like) {
            sloppy[i] = c == '-' ? ' ' : "Ol"[c - '0'];
        }
    }
    join(rig, .secret = sloppy);

    const char *address = tern_session_status(host(rig, .secret = "open sesame")->session).address;
    join(rig, .address = address, .secret = "open sesame");
    const Side *wrong = knock(rig, .address = address, .secret = "Open sesame");
    assert_int_equal(await(rig, wrong, TERN_SESSION_ENDED, 0).reason, TERN_NET_WRONG_SECRET);
    assert_null(strstr(rig->log.items, "sesame"));
}

RIG_TEST(a_relay_keeps_rooms_apart)
{
    Side *server = host(rig, .dedicated = true);
    server->relays = true;
    Side *a = join(rig, .room = "caves"), *b = join(rig, .room = "caves"), *c = join(rig, .room = "city");
    say(a, 3, "through the wall");
    say(a, TERN_EVERYONE, "hello");
    const TernSessionEvent hello = await(rig, b, TERN_SESSION_MESSAGE, 0);
    assert_string_equal(text_of(hello), "hello");
    assert_int_equal(hello.message.from, 1);
    assert_true(tern_session_send(server->session,
                                  &(TernMessage){.to = TERN_EVERYONE, .room = "city", .data = "news", .size = 4}));
    assert_string_equal(text_of(await(rig, c, TERN_SESSION_MESSAGE, 0)), "news");
    assert_null(tern_session_peer(c->session, 1));

    assert_false(tern_session_move(b->session, 1, "city"));
    assert_true(tern_session_move(b->session, 2, "city"));
    assert_string_equal(await(rig, b, TERN_SESSION_MOVED, 0).peer.room, "city");
    assert_int_equal(await(rig, a, TERN_SESSION_LEFT, 0).reason, TERN_NET_OTHER_ROOM);
    assert_int_equal(await(rig, c, TERN_SESSION_JOINED, 1).peer.seat, 2);
    // Last words arrive before the news that their sender has left.
    say(b, 3, "bye");
    side_leave(b);
    assert_string_equal(text_of(await(rig, c, TERN_SESSION_MESSAGE, 1)), "bye");
    await(rig, c, TERN_SESSION_LEFT, 0);
    assert_int_equal(count_heard(a, TERN_SESSION_MESSAGE), 0);
}

RIG_TEST(typed_messages_arrive_as_they_were_sent)
{
    Side *server = host(rig, 0), *client = join(rig, 0);
    tern_session_accept(server->session, Note);
    assert_true(tern_session_post(client->session, (Unheard, .number = 1)));
    assert_true(tern_session_post(client->session, (Note, "hi\0stale", 1.5f, CROSS, true, {1, -2, 3}), .tag = 9));
    const TernMessage message = await(rig, server, TERN_SESSION_MESSAGE, 0).message;
    const Note *note = tern_message_as(&message, Note);
    assert_non_null(note);
    assert_null(tern_message_as(&message, Unheard));
    assert_memory_equal(note->text, (char[16]){"hi"}, 16);
    assert_true(note->weight == 1.5f && note->mood == CROSS && note->urgent && note->marks[1] == -2 &&
                message.tag == 9);
    assert_int_equal(tern_session_status(server->session).ignored, 1);

    assert_false(tern_session_post(client->session, (Note, .weight = NAN)));
    assert_error_contains("Note.weight: it is not a finite number");
    assert_false(tern_session_post(client->session, (Note, .mood = 3)));
    assert_error_contains("Note.mood: 3 is no Mood");
    static const char large[(64 << 10) + 1];
    assert_false(tern_session_send(client->session, &(TernMessage){.data = large, .size = sizeof large}));
    assert_error_contains("a reliable one has at most 65536");
    assert_false(tern_session_send(client->session, &(TernMessage){.data = large, .size = 1201, .unreliable = true}));
    assert_true(tern_session_send(client->session, &(TernMessage){.data = large, .size = 1200, .unreliable = true}));
    assert_true(tern_session_send(client->session, &(TernMessage){0}));
    await(rig, server, TERN_SESSION_MESSAGE, 2);
}

RIG_TEST(a_bad_link_loses_only_what_is_unreliable)
{
    enum {
        COUNT = 400,
        LARGE = 200000
    };
    Side *server = host(rig, 0);
    Side *client =
        join(rig, .faults = {.delay = 0.005f, .loss = 0.1f, .doubling = 0.2f, .reordering = 0.1f, .seed = 1});
    uint8_t *large = tern_alloc(LARGE);
    for (size_t i = 0; i < LARGE; i++) {
        large[i] = (uint8_t)(i * i >> 3);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        tern_session_send(server->session, &(TernMessage){.to = 1, .data = &i, .size = sizeof i, .unreliable = i % 2});
        rig_step(rig);
    }
    assert_true(tern_session_send(server->session, &(TernMessage){.to = 1, .data = large, .size = LARGE}));
    size_t last = 0;
    while (await(rig, client, TERN_SESSION_MESSAGE, last).message.size != LARGE) {
        last++;
    }
    assert_memory_equal(heard(client, TERN_SESSION_MESSAGE, last)->message.data, large, LARGE);
    tern_free(large);

    bool seen[COUNT] = {0};
    uint32_t next = 0, unreliable = 0;
    for (size_t i = 0; i < last; i++) {
        const TernMessage *message = &heard(client, TERN_SESSION_MESSAGE, i)->message;
        const uint32_t number = *(const uint32_t *)message->data;
        assert_true(number < COUNT && !seen[number] && (message->unreliable || number == next));
        seen[number] = true;
        next += message->unreliable ? 0 : 2;
        unreliable += message->unreliable;
    }
    assert_int_equal(next, COUNT);
    // 200 trials at 0.9 have a mean of 180 and a deviation of 4.2.
    assert_in_range(unreliable, 155, 199);
    assert_true(tern_session_status(client->session).ignored > 0);
}

RIG_TEST(a_lost_player_returns_to_the_same_seat)
{
    Side *server = host(rig, .patience = DEADLINE_SECONDS), *other = join(rig, 0);
    Side *ada = join(rig, .name = "Ada", .room = "", .ticket = "only mine");
    tern_session_reconnect(ada->session);
    assert_false(tern_session_send(ada->session, &(TernMessage){0}));
    assert_int_equal(await(rig, ada, TERN_SESSION_RETURNED, 0).peer.seat, 2);
    assert_true(await(rig, other, TERN_SESSION_AWAY, 0).peer.away);
    assert_false(await(rig, other, TERN_SESSION_RETURNED, 0).peer.away);
    say(ada, TERN_HOST, "back");
    assert_string_equal(text_of(await(rig, server, TERN_SESSION_MESSAGE, 0)), "back");

    // A name takes nobody's seat, and a ticket does.
    assert_int_equal(tern_session_status(join(rig, .name = "Ada")->session).seat, 3);
    assert_int_equal(tern_session_status(join(rig, .ticket = "only mine")->session).seat, 2);
    assert_int_equal(await(rig, ada, TERN_SESSION_ENDED, 0).reason, TERN_NET_REPLACED);
    assert_int_equal(count_heard(server, TERN_SESSION_LEFT), 0);
}

RIG_TEST(a_pulled_cable_is_noticed_on_both_sides)
{
    Side *server = host(rig, .timeout = 0.6f, .patience = DEADLINE_SECONDS);
    rig->link = tern_bad_link_create(&(TernBadLinkDesc){.address = tern_session_status(server->session).address});
    Side *patient = join(rig, .timeout = 1, .patience = DEADLINE_SECONDS),
         *hasty = join(rig, .timeout = 1, .patience = -1);
    tern_bad_link_set(rig->link, (TernLinkFaults){.loss = 1});
    await(rig, server, TERN_SESSION_AWAY, 1);
    await(rig, patient, TERN_SESSION_AWAY, 0);
    assert_string_equal(await(rig, hasty, TERN_SESSION_ENDED, 0).text, "the connection was lost");
    tern_bad_link_set(rig->link, (TernLinkFaults){0});
    assert_int_equal(await(rig, server, TERN_SESSION_RETURNED, 0).peer.seat, 1);
    assert_true(tern_session_peer(server->session, 2)->away);
}

RIG_TEST(a_seat_is_kept_only_so_long)
{
    Side *server = host(rig, .timeout = 0.6f, .patience = 0.1f);
    Side *client = join(rig, 0);
    await(rig, client, TERN_SESSION_JOINED, 1);
    client->frozen = true;
    assert_int_equal(await(rig, server, TERN_SESSION_LEFT, 0).reason, TERN_NET_TIMED_OUT);
    assert_non_null(heard(server, TERN_SESSION_AWAY, 0));
    // It finds its seat gone, and joins anew.
    client->frozen = false;
    tern_session_reconnect(client->session);
    assert_int_equal(await(rig, client, TERN_SESSION_JOINED, 2).peer.seat, 1);
    assert_int_equal(count_heard(client, TERN_SESSION_RETURNED), 0);
}

RIG_TEST(bad_addresses_and_faults_are_explained)
{
    const char *const cases[][2] = {
        {"7777", "HOST:PORT"},
        {"127.0.0.1:", "HOST:PORT"},
        {"127.0.0.1:0", "from 1 to 65535"},
        {"[::1]:7777", "IPv6"},
        {"127.0.0.1:65536", "from 1 to 65535"},
        {"127.0.0.1:99999999999999999999", "65535"},
        {rig->code, "HOST:PORT"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_null(tern_session_join(&(TernSessionDesc){.address = cases[i][0], .secret = rig->code}));
        assert_error_contains(cases[i][1]);
        assert_null(strstr(tern_error(), rig->code));
    }
    assert_null(tern_session_host(&(TernSessionDesc){.address = "127.0.0.1:0"}));
    assert_error_contains("needs a secret");
    const char *taken = tern_session_status(host(rig, 0)->session).address;
    assert_null(tern_session_host(&(TernSessionDesc){.address = taken, .secret = rig->code}));
    assert_error_contains("cannot listen on 127.0.0.1:");

    TernLinkFaults faults;
    assert_true(tern_link_faults_parse("delay=50ms, loss=2.5%,seed=7", &faults));
    assert_true(faults.delay == 0.05f && faults.loss == 0.025f && faults.seed == 7 && faults.jitter == 0);
    assert_false(tern_link_faults_parse("loss=101", &faults));
    assert_error_contains("\"loss=101\": it takes a number from 0 to 100%");
    assert_false(tern_link_faults_parse("lag=5", &faults));
    assert_error_contains("\"lag=5\" is none of");
}

static void expect_secret(const char *bytes, size_t size, const char *expected)
{
    put_file("cl\xc3\xa9", bytes, size);
    char *secret = tern_secret_load("cl\xc3\xa9", true);
    assert_string_equal(secret ? secret : tern_error(), expected);
    tern_free(secret);
}

RIG_TEST(a_secret_comes_from_an_ordinary_file)
{
    (void)rig;
    expect_secret("two words", 9, "two words");
    expect_secret("\xef\xbb\xbf two words \r\nmore\r\n", 22, "two words");
    expect_secret("\xff\xfeo\0k\0\r\0\n\0", 10, "ok");
    expect_secret("\nlate", 5, "cl\xc3\xa9: the first line is empty");
    char large[5000];
    memset(large, 'x', sizeof large);
    expect_secret(large, 1025, "cl\xc3\xa9: a secret has at most 1024 bytes");
    expect_secret(large, sizeof large, "cl\xc3\xa9: a secret's file has at most 4096 bytes");
    assert_null(tern_secret_load("missing", false));
    assert_error_contains("missing: ");

    char *made = tern_secret_load("new", true), *again = tern_secret_load("new", true);
    struct stat about;
    assert_true(made && again && stat("new", &about) == 0);
    assert_string_equal(made, again);
    assert_int_equal(strlen(made), TERN_JOIN_CODE_SIZE - 1);
    assert_int_equal(about.st_mode & 0777, 0600);
    tern_free(made);
    tern_free(again);
}

int test_sessions(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(players_meet_by_name_and_hear_who_leaves),
        rig_test(a_name_cannot_forge_a_line_of_the_log),
        rig_test(each_refusal_has_its_own_message),
        rig_test(a_password_must_be_exact_and_a_code_need_not),
        rig_test(a_relay_keeps_rooms_apart),
        rig_test(typed_messages_arrive_as_they_were_sent),
        rig_test(a_bad_link_loses_only_what_is_unreliable),
        rig_test(a_lost_player_returns_to_the_same_seat),
        rig_test(a_pulled_cable_is_noticed_on_both_sides),
        rig_test(a_seat_is_kept_only_so_long),
        rig_test(bad_addresses_and_faults_are_explained),
        rig_test(a_secret_comes_from_an_ordinary_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
