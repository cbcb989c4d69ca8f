// Events and changes between systems, ticks and frames.
#include "fixtures.h"

TERN_EVENT(Ping, presentation, (int, value));

// A reader of numbered events. `next` is how many it has had in order.
typedef struct Tally {
    int next, wrong;
} Tally;

static bool tally_events(const TernBatch *batch)
{
    Tally *tally = batch->user;
    const TernEvents *events = batch->data[0];
    for (size_t i = 0; i < events->count; i++) {
        tally->wrong += ((const int *)events->items)[i] != tally->next++;
    }
    return false;
}

static bool send_three(const TernBatch *batch)
{
    int *sent = batch->user;
    for (int i = 0; i < 3; i++) {
        tern_send(batch->data[0], (Hit, .value = (*sent)++));
    }
    return false;
}

static void add_reader(TernApp *app, Tally *tally, const char *stage, TernSystemFunction *when)
{
    const TernSystem reader = {"reader", tally_events, tally, .params = {{TERN_PARAM_RECEIVE, .type = TERN_TYPE(Hit)}}};
    assert_ok(tern_app_add_system_desc(app, &reader, &(TernSystemOptions){.stage = stage, .when = when}));
}

static void add_sender(TernApp *app, int *sent, const char *stage, TernSystemFunction *when)
{
    const TernSystem sender = {"sender", send_three, sent,
                               .params = {{.kind = TERN_PARAM_WORLD}, {TERN_PARAM_SEND, .type = TERN_TYPE(Hit)}}};
    assert_ok(tern_app_add_system_desc(app, &sender, &(TernSystemOptions){.stage = stage, .when = when}));
}

TERN_CONDITION(is_sending, res(Score, score))
{
    return score->value == 0;
}

static void check_delivery(const char *sender_stage, const int *ticks_per_frame, size_t pattern)
{
    static const char *const stages[] = {TERN_FRAME_INPUT, TERN_FIRST, TERN_LAST, TERN_FRAME_UPDATE,
                                         TERN_FRAME_PRESENT};
    TernApp *app = new_app();
    Tally tallies[TERN_COUNT(stages) + 1] = {{0}};
    int sent = 0, ticks = 0;
    for (size_t i = 0; i < TERN_COUNT(stages); i++) {
        add_reader(app, &tallies[i], stages[i], NULL);
    }
    add_reader(app, &tallies[TERN_COUNT(stages)], TERN_UPDATE, on_odd_ticks);
    add_sender(app, &sent, sender_stage, is_sending);
    tern_set_resource(tern_app_world(app), (Score));
    for (size_t frame = 0; frame < 60; frame++) {
        ticks += ticks_per_frame[frame % pattern];
        assert_ok(tern_app_frame(app, ticks_per_frame[frame % pattern] / 60.0));
    }
    assert_int_equal(sent, 3 * (strcmp(sender_stage, TERN_UPDATE) == 0 ? ticks : 60));
    tern_set_resource(tern_app_world(app), (Score, .value = 1));
    assert_ok(tern_app_frame(app, 2 / 60.0));
    assert_ok(tern_app_frame(app, 0));
    for (size_t i = 0; i < TERN_COUNT(tallies); i++) {
        assert_int_equal(tallies[i].next, sent);
        assert_int_equal(tallies[i].wrong, 0);
    }
    assert_int_equal(tern_world_stats(tern_app_world(app)).events, 0);
    tern_app_destroy(app);
}

TEST(each_reader_gets_each_event_once_and_in_order_at_any_ticks_a_frame)
{
    static const char *const senders[] = {TERN_UPDATE, TERN_FRAME_INPUT, TERN_FRAME_DRAW};
    static const int ticks[] = {0, 1, 5, 0, 0, 5, 1};
    for (size_t i = 0; i < TERN_COUNT(senders); i++) {
        for (size_t k = 0; k < 3; k++) {
            check_delivery(senders[i], &ticks[k], 1);
        }
        check_delivery(senders[i], ticks, TERN_COUNT(ticks));
    }
}

TERN_SYSTEM(flood, world(world), send(Hit), local(Score, sent))
{
    for (int i = 0; i < 500; i++) {
        tern_send(world, (Hit, .value = sent->value++));
    }
}

TEST(a_paused_reader_holds_bounded_memory_and_costs_other_readers_nothing)
{
    TernApp *app = app_with((TernAppDesc){.threads = 1});
    Tally paused = {0}, frames = {0}, steady = {0};
    tern_add_system(app, flood);
    add_reader(app, &paused, TERN_LAST, never);
    add_reader(app, &frames, TERN_FRAME_DRAW, NULL);
    add_reader(app, &steady, TERN_LAST, NULL);
    run_ticks(app, 2 * TERN_EVENT_PATIENCE);
    const size_t bytes = bytes_in_use();
    run_ticks(app, 4 * TERN_EVENT_PATIENCE);
    assert_int_equal(bytes_in_use(), bytes);
    const int sent = 6 * TERN_EVENT_PATIENCE * 500;
    assert_int_equal(steady.next, sent);
    assert_int_equal(steady.wrong, 0);
    const TernWorldStats stats = tern_world_stats(tern_app_world(app));
    assert_int_equal(stats.events, 2 * TERN_EVENT_BACKLOG);
    assert_int_equal(stats.dropped_events, 2 * (sent - TERN_EVENT_BACKLOG));
    tern_app_destroy(app);
}

TERN_EVENT(Bulk, (char, bytes, 65536));

TERN_SYSTEM(send_bulk, world(world), send(Bulk))
{
    tern_event_send(world, (TernValue){TERN_TYPE(Bulk), NULL});
}

TEST(what_frames_send_to_a_paused_simulation_is_bounded)
{
    TernApp *app = app_with((TernAppDesc){.threads = 1});
    tern_add_system(app, send_bulk, .stage = TERN_FRAME_UPDATE);
    tern_edit_resource(tern_app_world(app), TernFrame)->paused = true;
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(tern_app_frame(app, 1 / 60.0));
    }
    run_ticks(app, 1);
    const size_t kept = tern_app_last_input(app).count;
    assert_in_range(kept, 250, (16 << 20) / sizeof(Bulk));
    assert_int_equal(tern_world_stats(tern_app_world(app)).dropped_events, 300 - kept);
    tern_app_destroy(app);
}

TERN_SYSTEM(send_ping, world(world), send(Ping), res(TernTime, time))
{
    tern_send(world, (Ping, .value = (int)time->tick));
}

TERN_SYSTEM(note_pings, receive(Ping, pings, count))
{
    for (size_t i = 0; i < count; i++) {
        note("%d", pings[i].value);
    }
}

TEST(a_tick_reaches_a_frame_once_even_when_it_is_rehearsed)
{
    TernApp *app = app_with((TernAppDesc){.threads = 2, .check = true});
    tern_add_system(app, send_ping);
    tern_add_system(app, note_pings, .stage = TERN_FRAME_UPDATE);
    assert_ok(tern_app_frame(app, 3 / 60.0));
    assert_ok(tern_app_frame(app, 0));
    assert_journal("1 2 3");
    tern_app_destroy(app);
}

// Watching. Tick t writes entity t, and takes Number from entity TICKS + t, by removal or by despawning in turn.

enum {
    TICKS = 90
};

typedef struct Watched {
    TernEntity entities[2 * TICKS + 1];
    int changes[2 * TICKS + 1], removals[2 * TICKS + 1];
} Watched;

static Watched watched;

TERN_SYSTEM(disturb, commands(world), write_lookup(Number), res(TernTime, time))
{
    if (time->tick > TICKS) {
        return;
    }
    tern_edit(world, watched.entities[time->tick], Number)->value = 1;
    if (time->tick % 2) {
        tern_remove(world, watched.entities[TICKS + time->tick], Number);
    } else {
        tern_despawn(world, watched.entities[TICKS + time->tick]);
    }
}

TERN_SYSTEM(watch_changes, changed(Number), read(Number, number), read(Other, index))
{
    watched.changes[index->value] += number->value;
}

TERN_SYSTEM(watch_removals, removed(Number, gone, count))
{
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < TERN_COUNT(watched.entities); k++) {
            watched.removals[k] += tern_entity_equal(gone[i], watched.entities[k]);
        }
    }
}

TERN_CONDITION(third_tick, res(TernTime, time))
{
    return time->tick % 3 == 0;
}

TERN_CONDITION(third_frame, res(TernFrame, frame))
{
    return frame->index % 3 == 0;
}

TEST(a_watcher_learns_of_every_change_and_removal_wherever_it_runs)
{
    const TernSystemOptions places[] = {
        {.before = {"disturb"}},
        {.after = {"disturb"}},
        {.stage = TERN_FIRST},
        {.stage = TERN_LAST},
        {.before = {"disturb"}, .when = third_tick},
        {.after = {"disturb"}, .when = third_tick},
        {.stage = TERN_FRAME_INPUT},
        {.stage = TERN_FRAME_DRAW, .when = third_frame},
        {.before = {"disturb"}, .presentation = true},
    };
    for (size_t place = 0; place < TERN_COUNT(places); place++) {
        TernApp *app = new_app();
        watched = (Watched){0};
        for (int i = 0; i <= 2 * TICKS; i++) {
            watched.entities[i] = tern_spawn(tern_app_world(app), (Number), (Other, .value = i));
        }
        tern_add_system(app, disturb);
        assert_ok(tern_app_add_system(app, watch_changes, &places[place]));
        assert_ok(tern_app_add_system(app, watch_removals, &places[place]));
        for (int frame = 0; frame < TICKS + 4; frame++) {
            assert_ok(tern_app_frame(app, 1 / 60.0));
        }
        for (int i = 0; i <= 2 * TICKS; i++) {
            assert_int_equal(watched.changes[i], i >= 1 && i <= TICKS);
            assert_int_equal(watched.removals[i], i > TICKS);
        }
        tern_app_destroy(app);
    }
}

TERN_SYSTEM(spawn_numbered, commands(world), res(TernTime, time))
{
    tern_spawn(world, (Number, .value = (int)time->tick));
}

TERN_SYSTEM(note_added, added(Number), read(Number, number))
{
    note("%d", number->value);
}

APP_TEST(a_watcher_that_comes_late_sees_what_is_there_and_then_each_addition_once)
{
    tern_add_system(app, spawn_numbered);
    run_ticks(app, 2);
    tern_add_system(app, note_added);
    run_ticks(app, 3);
    assert_journal("1 2 3 4");
}

int test_events(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reader_gets_each_event_once_and_in_order_at_any_ticks_a_frame),
        cmocka_unit_test(a_paused_reader_holds_bounded_memory_and_costs_other_readers_nothing),
        cmocka_unit_test(what_frames_send_to_a_paused_simulation_is_bounded),
        cmocka_unit_test(a_tick_reaches_a_frame_once_even_when_it_is_rehearsed),
        cmocka_unit_test(a_watcher_learns_of_every_change_and_removal_wherever_it_runs),
        cmocka_unit_test(a_watcher_that_comes_late_sees_what_is_there_and_then_each_addition_once),
    };
    return cmocka_run_group_tests_name("events", tests, NULL, NULL);
}
