// Hosts and clients as apps of one process, each stepped in turn.
#include "meadow.h"
#include "rig.h"

#include "net/replication/replication.h"

#include <poll.h>

static TernNet *net_of(TernApp *app)
{
    return tern_edit_resource(tern_app_world(app), TernNet);
}

static TernSessionStatus status_of(TernApp *app)
{
    return tern_session_status(net_of(app)->session);
}

static void step(Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        for (size_t k = 0; k < rig->app_count; k++) {
            if (!tern_app_step(rig->apps[k])) {
                fail_msg("%s", tern_error());
            }
        }
        poll(NULL, 0, rig->link ? 1 : 0);
    }
}

#define tick_until(rig, condition) repeat_until(condition, (step((rig), 1), poll(NULL, 0, 1)))

static TernApp *add_app(Rig *rig, TernAppDesc desc)
{
    const TernNetDesc net = {{.secret = rig->code, .timeout = DEADLINE_SECONDS}, .keep_running = true};
    TernApp *app = rig->apps[rig->app_count++] = meadow_create(desc, &net);
    assert_true(tern_app_start(app));
    return app;
}

static TernWorld *add_host(Rig *rig, TernAppDesc desc)
{
    TernApp *app = add_app(rig, desc);
    assert_true(tern_net_host(net_of(app), &(TernSessionDesc){.address = "127.0.0.1:0", .dedicated = true}));
    return tern_app_world(app);
}

static TernEntity pawn_of(TernWorld *world, uint32_t seat)
{
    TernEntity found = {0};
    TernQuery *query = tern_query(world, Pawns);
    tern_each (Pawns, row, query) {
        found = row.replicated->owner == seat ? row.entity : found;
    }
    tern_query_destroy(query);
    return found;
}

static TernWorld *join_host(Rig *rig, TernApp *app)
{
    const char *address = rig->link ? tern_bad_link_address(rig->link) : status_of(rig->apps[0]).address;
    assert_true(tern_net_join(net_of(app), &(TernSessionDesc){.address = address}));
    TernWorld *world = tern_app_world(app);
    tick_until(rig, status_of(app).seat && tern_alive(world, pawn_of(world, status_of(app).seat)));
    return world;
}

static TernWorld *add_client(Rig *rig)
{
    return join_host(rig, add_app(rig, (TernAppDesc){0}));
}

static void spoil_link(Rig *rig)
{
    const TernLinkFaults faults = {.delay = 0.002f, .loss = 0.2f, .doubling = 0.1f, .reordering = 0.1f, .seed = 3};
    rig->link = tern_bad_link_create(&(TernBadLinkDesc){status_of(rig->apps[0]).address, faults, NULL, NULL});
}

// With a negative number, it counts them in the index.
static TernEntity sheep_of(TernWorld *world, int number)
{
    TernEntity found = {0};
    TernQuery *query = tern_query(world, Flock);
    tern_each (Flock, row, query) {
        found = row.sheep->number == number ? row.entity : found;
        found.index += number < 0;
    }
    tern_query_destroy(query);
    return found;
}

static float x_of(const TernWorld *world, TernEntity entity)
{
    assert_true(tern_has(world, entity, TernTransform));
    return tern_get(world, entity, TernTransform)->position.x;
}

RIG_TEST(spawns_changes_and_despawns_arrive)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0});
    const TernEntity local = tern_spawn(server, (TernTransform));
    const TernEntity ewe = tern_spawn(server, (Sheep, .number = 1, .wool = 0.1), (Hidden, .number = 5));
    const TernEntity lamb = tern_spawn(server, (Sheep, .number = 2), (TernParent, .entity = ewe));
    const Memory memories[] = {{lamb, tern_string(server, "b\xc3\xa4\xc3\xa4")}, {.of = local}};
    tern_set(server, ewe,
             (Diary, .friend = lamb, .memories = tern_list_of(server, Memory, memories, 2), .title = "Dear"));

    // What the client made for itself makes way.
    TernApp *app = add_app(rig, (TernAppDesc){0});
    const TernEntity own = tern_spawn(tern_app_world(app), (Sheep, .number = 9));
    TernWorld *client = join_host(rig, app);
    assert_false(tern_alive(client, own));
    const TernEntity ewe_here = sheep_of(client, 1), lamb_here = sheep_of(client, 2);
    const Diary *diary = tern_get(client, ewe_here, Diary);
    assert_non_null(diary);
    assert_true(tern_get(client, ewe_here, Sheep)->wool == 0.1 && !tern_has(client, ewe_here, Hidden));
    assert_true(tern_entity_equal(tern_parent(client, lamb_here), ewe_here) &&
                tern_entity_equal(diary->friend, lamb_here));
    assert_string_equal(diary->title, "Dear");
    assert_int_equal(tern_list_count(&diary->memories), 2);
    const Memory *copies = tern_list_items(client, &diary->memories);
    assert_string_equal(tern_string_get(client, copies[0].said), "b\xc3\xa4\xc3\xa4");
    assert_true(tern_entity_equal(copies[0].of, lamb_here) && tern_entity_is_null(copies[1].of));

    tern_disable(server, ewe, Diary);
    tern_edit(server, lamb, Sheep)->shorn = true;
    tick_until(rig, tern_get(client, lamb_here, Sheep)->shorn);
    assert_false(tern_has(client, ewe_here, Diary));
    tern_set_parent(server, lamb, (TernEntity){0});
    tern_despawn(server, ewe);
    tick_until(rig, !tern_alive(client, ewe_here));
    assert_true(tern_alive(client, lamb_here));

    tern_net_leave(net_of(app));
    step(rig, 3);
    assert_false(tern_alive(client, lamb_here) || tern_resource(client, TernRoster)->client);
    assert_true(tern_alive(client, pawn_of(client, TERN_HOST)));
}

RIG_TEST(motion_is_even_between_updates_and_a_teleport_is_not)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0}), *client = add_client(rig);
    const TernEntity sheep = tern_spawn(server, (Sheep, .number = 1, .speed = 0.125f), (TernTransform));
    step(rig, 60);
    const TernEntity copy = sheep_of(client, 1);
    for (int i = 0; i < 30; i++) {
        const TernTransform before = *tern_get(client, copy, TernTransform);
        step(rig, 1);
        const TernQuat now = tern_get(client, copy, TernTransform)->rotation;
        assert_near(x_of(client, copy) - before.position.x, 0.125, 1e-5);
        assert_near(2 * acos(fabs((double)now.y * before.rotation.y + (double)now.w * before.rotation.w)), 0.125, 2e-3);
    }
    // Three updates of three ticks, give or take the clock's slack.
    assert_near((x_of(server, sheep) - x_of(client, copy)) / 0.125, 9, 2);

    tern_edit(server, sheep, TernTransform)->position.x = 1000;
    tern_teleport(server, sheep);
    for (int i = 0; i < 20; i++) {
        step(rig, 1);
        assert_true(x_of(client, copy) < 20 || x_of(client, copy) >= 1000);
    }
    assert_true(x_of(client, copy) > 1000);
}

RIG_TEST(only_what_changes_is_sent)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0});
    for (int i = 0; i < 500; i++) {
        tern_spawn(server, (Sheep, .number = i, .wool = i / 3.0), (TernTransform, .position = {(float)i, 2, 3}));
    }
    TernWorld *client = add_client(rig);
    tick_until(rig, sheep_of(client, -1).index == 500);
    step(rig, 12);
    tern_edit(server, sheep_of(server, 7), Sheep)->speed = 0.01f;
    const uint64_t began = tern_clock_ns(), before = status_of(rig->apps[0]).bytes_sent;
    step(rig, 60);
    // Twenty updates of one sheep, where all would take over 20,000 bytes each, and the transport's signs of life.
    assert_true(status_of(rig->apps[0]).bytes_sent - before < 20 * 100 + 200 + (tern_clock_ns() - began) / 1000000);
    assert_true(x_of(client, sheep_of(client, 7)) > 7.4f);
}

// Whether each of the host's sheep has a copy with the same place, bytes and friend, and there are no others.
static bool flocks_agree(TernWorld *server, TernWorld *client)
{
    bool same = sheep_of(server, -1).index == sheep_of(client, -1).index;
    TernQuery *query = tern_query(server, Flock);
    tern_each (Flock, row, query) {
        const TernEntity copy = same ? sheep_of(client, row.sheep->number) : (TernEntity){0};
        const Diary *diary = tern_get(server, row.entity, Diary), *theirs = tern_get(client, copy, Diary);
        same = theirs && x_of(server, row.entity) == x_of(client, copy) &&
               diary->bytes.list.count == theirs->bytes.list.count;
        if (same && diary->bytes.list.count) {
            same = !memcmp(tern_list_items(server, &diary->bytes), tern_list_items(client, &theirs->bytes),
                           diary->bytes.list.count);
        }
        const Sheep *friend = tern_get(server, diary->friend, Sheep);
        same = same && (friend ? tern_entity_equal(theirs->friend, sheep_of(client, friend->number))
                               : !tern_alive(client, theirs->friend));
    }
    tern_query_destroy(query);
    return same;
}

static void churn(TernWorld *world, TernRandom *random, TernEntity *flock, uint32_t size, int *number)
{
    TernEntity *sheep = &flock[tern_random_below(random, size)];
    const uint32_t choice = tern_random_below(random, 8);
    if (!tern_alive(world, *sheep)) {
        *sheep = tern_spawn(world, (Sheep, .number = ++*number), (TernTransform), (Diary));
    } else if (choice == 0) {
        tern_despawn(world, *sheep);
    } else if (choice < 3) {
        tern_edit(world, *sheep, Diary)->friend = flock[tern_random_below(random, size)];
    } else if (choice == 3) {
        // Some take more than a datagram.
        Diary *diary = tern_edit(world, *sheep, Diary);
        tern_list_clear(world, &diary->bytes, uint8_t);
        for (uint32_t left = tern_random_below(random, 40) * tern_random_below(random, 60); left; left--) {
            tern_list_push(world, &diary->bytes, (uint8_t)tern_random_bits(random));
        }
    } else {
        tern_edit(world, *sheep, TernTransform)->position.x = (float)tern_random_below(random, 1000) / 8;
    }
}

RIG_TEST(a_changing_world_comes_right_over_a_bad_link)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0});
    spoil_link(rig);
    TernWorld *early = add_client(rig), *late = NULL;
    TernEntity flock[80] = {0};
    TernRandom random = {.key = 1};
    for (int tick = 0, number = 0; tick < 400; tick++) {
        for (int i = 0; i < 6; i++) {
            churn(server, &random, flock, TERN_COUNT(flock), &number);
        }
        step(rig, 1);
        late = tick == 150 ? add_client(rig) : late;
        if (tick == 250) {
            tern_session_reconnect(net_of(rig->apps[1])->session);
        }
    }
    tick_until(rig, flocks_agree(server, early) && flocks_agree(server, late));
    assert_true(sheep_of(server, -1).index > 40);
    assert_int_equal(tern_resource(server, Heard)->changes[TERN_SEAT_LEFT], 0);
}

static void press(TernWorld *world, const char *action, float value)
{
    tern_post(tern_world_app(world), (TernActionChange, .action = tern_hash_text(action), .value = value));
}

RIG_TEST(actions_move_only_the_players_own_pawn)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0}), *first = add_client(rig), *second = add_client(rig);
    press(second, "east", 1);
    tern_post(rig->apps[2], (TernActionChange, .action = tern_hash_text("east"), .player = 1, .value = 1));
    tick_until(rig, tern_alive(first, pawn_of(first, 2)) && x_of(first, pawn_of(first, 2)) > 3);
    assert_true(x_of(server, pawn_of(server, 1)) == 0);
    assert_true(tern_player_action(tern_resource(second, TernInput), 2, "east").down);

    // A key that is let go while the connection is down does not stay held.
    tern_session_reconnect(net_of(rig->apps[2])->session);
    press(second, "east", 0);
    press(second, "north", 1);
    tick_until(rig, tern_player_action(tern_resource(server, TernInput), 2, "north").down);
    assert_false(tern_player_action(tern_resource(server, TernInput), 2, "east").down);

    for (char name[] = "a"; name[0] <= 'z'; name[0]++) {
        press(second, name, 1);
    }
    tick_until(rig, tern_resource(server, TernInput)->count > 1);
    assert_int_equal(tern_resource(server, TernInput)->count, 16);

    const TernEntity kept = tern_spawn(server, (TernReplicated, .owner = 2, .outlives_owner = true));
    tern_net_leave(net_of(rig->apps[2]));
    tick_until(rig,
               !tern_alive(first, pawn_of(first, 2)) && tern_list_count(&tern_resource(first, TernRoster)->seats) == 1);
    assert_int_equal(tern_resource(server, TernInput)->count, 0);
    assert_int_equal(tern_get(server, kept, TernReplicated)->owner, TERN_HOST);
}

RIG_TEST(no_action_of_a_client_can_overflow)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0}), *client = add_client(rig);
    const TernInput *input = tern_resource(server, TernInput);
    press(client, "north", 3e38f);
    tick_until(rig, tern_player_action(input, 1, "north").down);
    assert_near(tern_player_action(input, 1, "north").value, 1e6, 0);

    // Held and fleeting, two such would sum to infinity, and its direction would be no number.
    uint8_t change[sizeof(uint64_t) + sizeof(float) + 1] = {0};
    memcpy(change + sizeof(uint64_t), &(float){3e38f}, sizeof(float));
    tern_session_send_own(net_of(rig->apps[1])->session,
                          &(TernMessage){.tag = TAG_ACTIONS, .data = change, .size = sizeof change});
    tick_until(rig, status_of(rig->apps[1]).state == TERN_SESSION_OFFLINE);
    assert_int_equal(status_of(rig->apps[1]).reason, TERN_NET_BAD_MESSAGE);
}

static float gaze_of(TernWorld *world, uint32_t seat)
{
    const Gaze *gaze = tern_get(world, pawn_of(world, seat), Gaze);
    return gaze ? gaze->angle : NAN;
}

RIG_TEST(a_client_changes_only_what_it_owns)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0}), *first = add_client(rig), *second = add_client(rig);
    const TernEntity mine = pawn_of(second, 2), theirs = pawn_of(second, 1);
    tern_set(second, mine, (Gaze, .angle = 2, .at = theirs), (TernTransform, .position = {9, 9, 9}));
    // It takes itself for the owner, so it sends this one too.
    tern_set(second, theirs, (Gaze, .angle = 7), (TernReplicated, .owner = 2));
    tick_until(rig, gaze_of(first, 2) == 2);
    step(rig, 12);
    assert_true(tern_entity_equal(tern_get(server, pawn_of(server, 2), Gaze)->at, pawn_of(server, 1)));
    assert_true(gaze_of(server, 1) == 0 && x_of(server, pawn_of(server, 2)) == 0);

    // The host's older copy does not drag the owner back, but a teleport overrules it.
    for (int i = 1; i <= 30; i++) {
        tern_edit(second, mine, Gaze)->angle = (float)i;
        step(rig, 1);
        assert_true(tern_get(second, mine, Gaze)->angle == (float)i);
    }
    tick_until(rig, tern_list_count(&tern_get(server, pawn_of(server, 2), TernReplica)->glides));
    tern_post(rig->apps[0], (Startle, .pawn = pawn_of(server, 2)));
    tick_until(rig, tern_get(second, mine, Gaze)->angle == -1);
    step(rig, 12);
    assert_true(gaze_of(server, 2) == -1);

    for (int i = 0; i < 24; i++) {
        tern_edit(second, mine, Gaze)->angle = i % 2 ? 3e38f : -3e38f;
        step(rig, 1);
        assert_true(isfinite(gaze_of(server, 2)));
    }

    // Type 1 is the transform, which no client may write.
    const uint8_t forged[] = {1, 0, 0, 1, 0};
    tern_session_send_own(net_of(rig->apps[2])->session, &(TernMessage){.tag = TAG_OWNED, .data = forged, .size = 5});
    tick_until(rig, status_of(rig->apps[2]).state == TERN_SESSION_OFFLINE);
    assert_int_equal(status_of(rig->apps[2]).reason, TERN_NET_BAD_MESSAGE);
    assert_int_equal(status_of(rig->apps[1]).state, TERN_SESSION_ONLINE);
}

RIG_TEST(events_cross_once_with_their_sender_and_entities)
{
    TernWorld *server = add_host(rig, (TernAppDesc){.check = true}), *first = add_client(rig);
    TernWorld *second = join_host(rig, add_app(rig, (TernAppDesc){.check = true}));
    tern_post(rig->apps[2], (Whistle, .from = 1, .tune = 42, .at = pawn_of(second, 1)));
    tick_until(rig, tern_resource(second, Heard)->bleats);
    step(rig, 20);
    const Heard *at_host = tern_resource(server, Heard), *at_client = tern_resource(second, Heard);
    assert_true(at_host->whistles == 1 && at_host->whistle.from == 2 && at_client->bleats == 1);
    assert_true(tern_entity_equal(at_host->whistle.at, pawn_of(server, 1)));
    assert_true(tern_alive(second, at_client->bleat.by) &&
                tern_entity_equal(at_client->bleat.by, sheep_of(second, 42)));
    assert_int_equal(tern_resource(first, Heard)->bleats, 0);
}

static void expect_replay(Rig *rig, TernApp *recorder, const char *path)
{
    const uint64_t hash = tern_world_hash(tern_app_world(recorder));
    assert_true(tern_record_stop(recorder));
    TernApp *player = add_app(rig, (TernAppDesc){0});
    rig->app_count--;
    assert_true(tern_replay_play(player, NULL, path));
    const uint64_t breaks = tern_world_stats(tern_app_world(player)).restores;
    for (uint64_t left = tern_resource(tern_app_world(player), TernReplay)->length; left; left--) {
        assert_true(tern_app_step(player));
    }
    assert_int_equal(tern_world_hash(tern_app_world(player)), hash);
    // So no snapshot had to stand in for what the network did.
    assert_int_equal(tern_world_stats(tern_app_world(player)).restores, breaks);
    tern_app_destroy(player);
    rig->apps[rig->app_count] = NULL;
}

RIG_TEST(a_replay_of_either_side_needs_no_network)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0});
    tern_spawn(server, (Sheep, .number = 1, .speed = 0.1f), (TernTransform));
    TernApp *app = add_app(rig, (TernAppDesc){0});
    assert_true(tern_record_start(rig->apps[0], &(TernRecordDesc){.path = "host.replay"}));
    assert_true(tern_record_start(app, &(TernRecordDesc){.path = "client.replay"}));
    spoil_link(rig);
    TernWorld *client = join_host(rig, app);
    press(client, "east", 0.25f);
    tern_post(app, (Whistle, .tune = 2));
    tick_until(rig, tern_resource(client, Heard)->bleats && x_of(client, pawn_of(client, 1)) > 5);
    expect_replay(rig, rig->apps[0], "host.replay");
    expect_replay(rig, app, "client.replay");
}

RIG_TEST(a_load_on_either_side_comes_right)
{
    TernWorld *server = add_host(rig, (TernAppDesc){0}), *client = add_client(rig);
    const TernEntity sheep = tern_spawn(server, (Sheep, .number = 1));
    tick_until(rig, tern_alive(client, sheep_of(client, 1)));
    assert_true(tern_save(rig->apps[0], "host.yaml") && tern_save(rig->apps[1], "client.yaml"));
    tern_despawn(server, sheep);
    tern_spawn(server, (Sheep, .number = 2));
    tick_until(rig, tern_alive(client, sheep_of(client, 2)));

    assert_true(tern_load(rig->apps[1], "client.yaml"));
    tick_until(rig, tern_alive(client, sheep_of(client, 2)) && sheep_of(client, -1).index == 1);
    assert_true(tern_load(rig->apps[0], "host.yaml"));
    tick_until(rig, tern_alive(client, sheep_of(client, 1)) && sheep_of(client, -1).index == 1);
    assert_true(tern_alive(client, pawn_of(client, 1)));
}

// Each frame's events are those that came since the one before, and none of the engine's own.
RIG_TEST(frames_get_each_event_once)
{
    add_host(rig, (TernAppDesc){0});
    tern_net_accept(rig->apps[0], Hidden);
    add_client(rig);
    const TernNet *net = net_of(rig->apps[0]);
    assert_true(tern_app_frame(rig->apps[0], 0));
    assert_true(net->event_count == 1 && net->events[0].kind == TERN_SESSION_JOINED);
    assert_true(tern_session_post(net_of(rig->apps[1])->session, (Hidden, .number = 5)));
    tick_until(rig, tern_app_frame(rig->apps[0], 0) && net->event_count);
    step(rig, 3);
    assert_true(net->event_count == 1 && tern_message_as(&net->events[0].message, Hidden)->number == 5);
    assert_true(tern_app_frame(rig->apps[0], 0) && net->event_count == 0);
}

RIG_TEST(entities_take_turns_past_the_rate)
{
    // Under a block in each update.
    const TernNetDesc net = {{.secret = rig->code, .timeout = DEADLINE_SECONDS}, .keep_running = true};
    for (; rig->app_count < 2; rig->app_count++) {
        TernApp *app = rig->apps[rig->app_count] = tern_app_create_bare(&(TernAppDesc){.threads = 1, .headless = true});
        tern_app_add_feature(app, tern_net_feature(), &net);
        tern_app_add_feature(app, tern_replication_feature(), &(TernReplicationDesc){.max_rate = 600});
        assert_true(tern_replicate(app, Sheep) && tern_app_start(app));
    }
    TernWorld *server = tern_app_world(rig->apps[0]), *client = tern_app_world(rig->apps[1]);
    for (int i = 0; i < 160; i++) {
        tern_spawn(server, (Sheep, .number = i));
    }
    assert_true(tern_net_host(net_of(rig->apps[0]), &(TernSessionDesc){.address = "127.0.0.1:0"}));
    assert_true(tern_net_join(net_of(rig->apps[1]), &(TernSessionDesc){.address = status_of(rig->apps[0]).address}));
    int ticks = 0;
    // The first block never rests, and must not keep the others waiting.
    tick_until(rig, (tern_edit(server, sheep_of(server, 0), Sheep)->wool = ++ticks, sheep_of(client, -1).index == 160));
    assert_true(ticks >= 9 * 3);
}

TERN_COMPONENT(Pointer, presentation, (int, unused));

RIG_TEST(mistakes_are_named)
{
    TernApp *app = rig->apps[MAX_APPS - 1] = meadow_create((TernAppDesc){0}, NULL);
    tern_replicate(app, Pointer);
    tern_replicate(app, Sheep);
    tern_replicate(app, Memory, .from_owner = true);
    tern_replicate_event(app, Hidden, .seat = "number");
    assert_false(tern_app_start(app));
    assert_error_contains("cannot replicate Pointer: it must be a struct of the simulation's");
    assert_error_contains("cannot replicate Sheep: it is replicated already");
    assert_error_contains("Memory cannot be sent like this: it has a list or a string");
    assert_error_contains("it has no uint32_t field \"number\"");

    add_host(rig, (TernAppDesc){0});
    assert_false(tern_replicate(rig->apps[0], Hidden));
    assert_error_contains("a session has started");
    TernApp *other = add_app(rig, (TernAppDesc){0});
    assert_true(tern_replicate(other, Hidden));
    assert_true(tern_net_join(net_of(other), &(TernSessionDesc){.address = status_of(rig->apps[0]).address}));
    tick_until(rig, status_of(other).state == TERN_SESSION_OFFLINE);
    assert_contains(status_of(other).text, "the host's version of \"replicated types\"");
}

// The bytes follow from the format that delta.c describes.
TEST(a_delta_holds_runs_of_differences)
{
    uint32_t before[] = {5, 6, 7, 8}, after[] = {5, 7, 5, 8, 300};
    BlockState base = {.words = {before, 4, 4}}, changed = {.words = {after, 5, 5}}, read = {0};
    for (size_t i = 1; i < BLOCK_SIZE; i++) {
        base.ends[i] = 4;
        changed.ends[i] = i == 1 ? 4 : 5;
    }
    // Records 1 and 2 changed, and 2 grew. In 1: last run, skip 1, then +1 and -2. In 2: one word, last run, +300.
    const uint8_t expected[] = {6, 4, 0x80 | 1 << 3 | 2, 2, 3, 1, 0x81, 0x80 | 600 % 128, 600 / 128};
    Wire wire = {0};
    tern_delta_wire(&wire, &base, &changed);
    assert_int_equal(wire.count, sizeof expected);
    assert_memory_equal(wire.items, expected, sizeof expected);
    assert_true(tern_delta_scan(&(Scan){expected, sizeof expected, false}, &base, &read));
    assert_memory_equal(read.words.items, after, sizeof after);
    for (size_t size = 0; size < sizeof expected; size++) {
        assert_false(tern_delta_scan(&(Scan){expected, size, false}, &base, &read));
    }
    assert_false(tern_delta_scan(&(Scan){(const uint8_t[]){2, 0, 0x80 | 4 << 3 | 1, 2}, 4, false}, &base, &read));
    tern_array_free(&wire);
    tern_array_free(&read.words);
}

int test_replication(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(spawns_changes_and_despawns_arrive),
        rig_test(motion_is_even_between_updates_and_a_teleport_is_not),
        rig_test(only_what_changes_is_sent),
        rig_test(a_changing_world_comes_right_over_a_bad_link),
        rig_test(actions_move_only_the_players_own_pawn),
        rig_test(no_action_of_a_client_can_overflow),
        rig_test(a_client_changes_only_what_it_owns),
        rig_test(events_cross_once_with_their_sender_and_entities),
        rig_test(a_replay_of_either_side_needs_no_network),
        rig_test(a_load_on_either_side_comes_right),
        rig_test(frames_get_each_event_once),
        rig_test(entities_take_turns_past_the_rate),
        rig_test(mistakes_are_named),
        cmocka_unit_test(a_delta_holds_runs_of_differences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
