// Scenarios, the input record, and rewinding across both.
#include "fixtures.h"

static bool set_up_place(TernApp *app, const void *argument)
{
    return mark(app, "enter", .stage = TERN_STARTUP) && mark(app, argument) &&
           mark(app, "leave", .stage = TERN_TEARDOWN);
}

static const TernFeature place = {.name = "place", .setup = set_up_place, .provides = {"ground"}};
static const TernFeature walker = {.name = "walker", .needs = {"ground"}};

APP_TEST(scenarios_switch_before_a_tick_while_the_rest_lives_on)
{
    tern_add_scenario(app, "one", &walker, (&place, "cave"));
    tern_add_scenario(app, "two", (&place, "beach"));
    mark(app, "app", .stage = TERN_LAST);
    tern_enter_scenario(world, "one");
    run_ticks(app, 1);
    assert_string_equal(tern_app_scenario(app), "one");
    tern_enter_scenario(world, "two");
    assert_journal("enter cave app");
    run_ticks(app, 1);
    assert_journal("leave enter beach app");
    assert_null(tern_app_provider(app, "walker"));
    tern_enter_scenario(world, "two");
    run_ticks(app, 1);
    assert_journal("leave enter beach app");
    tern_enter_scenario(world, NULL);
    run_ticks(app, 1);
    assert_journal("leave app");
    assert_null(tern_app_scenario(app));
}

APP_TEST(a_need_is_met_by_the_scenario_first_and_then_by_the_app)
{
    tern_app_add_feature(app, &(TernFeature){.name = "floor", .provides = {"ground"}}, NULL);
    tern_add_scenario(app, "own", &walker, (&place, "cave"));
    tern_add_scenario(app, "borrowed", &walker);
    tern_enter_scenario(world, "own");
    run_ticks(app, 1);
    assert_string_equal(tern_app_provider(app, "ground"), "place");
    assert_refused(tern_app_remove_feature(app, "place"), "\"walker\" needs \"place\"");
    tern_enter_scenario(world, "borrowed");
    run_ticks(app, 1);
    assert_string_equal(tern_app_provider(app, "ground"), "floor");
    assert_refused(tern_app_remove_feature(app, "floor"), "\"walker\" needs \"floor\"");
}

APP_TEST(the_app_cannot_lean_on_a_scenario_unless_it_keeps_the_feature)
{
    tern_add_scenario(app, "one", &walker, (&place, "cave"));
    tern_enter_scenario(world, "one");
    run_ticks(app, 1);
    assert_refused(tern_app_add_feature(app, &(TernFeature){.name = "map", .needs = {"ground"}}, NULL),
                   "\"map\" needs \"ground\", which goes when the scenario does");
    assert_ok(tern_app_add_feature(app, &walker, NULL));
    tern_enter_scenario(world, NULL);
    run_ticks(app, 1);
    assert_journal("enter cave cave");
    assert_refused(tern_app_remove_feature(app, "place"), "\"walker\" needs \"place\"");
}

APP_TEST(an_unknown_scenario_is_named_beside_the_known_ones)
{
    tern_add_scenario(app, "one", &walker);
    tern_add_scenario(app, "two", &walker);
    tern_enter_scenario(world, "three");
    assert_refused(tern_app_start(app), "there is no scenario \"three\"; there are: one, two");
}

TEST(a_scenario_that_cannot_be_entered_tears_down_only_what_had_started)
{
    TernApp *app = new_app();
    mark(app, "end", .stage = TERN_TEARDOWN);
    const TernFeature diver = {.name = "diver", .needs = {"water"}};
    tern_add_scenario(app, "dry", (&place, "cave"), &diver);
    tern_enter_scenario(tern_app_world(app), "dry");
    assert_refused(tern_app_step(app), "cannot enter scenario \"dry\"", "\"diver\" needs \"water\"");
    tern_app_destroy(app);
    assert_journal("end");
}

// A game with every kind of state: entities that come and go, locals, unread events, change marks and random numbers.

TERN_RESOURCE(Trail, (uint64_t, handles));

TERN_SYSTEM(hatch, commands(world), receive(Hit, hits, count), write_res(Trail, trail), local(Score, hatched))
{
    for (size_t i = 0; i < count; i++) {
        const TernEntity egg = tern_spawn(world, (Number, .value = hits[i].value + hatched->value++));
        trail->handles = tern_hash_combine(trail->handles, tern_entity_bits(egg));
    }
}

TERN_SYSTEM(wander, entity(id), read(Number, number), commands(world), random(random), send(Hit))
{
    const uint32_t luck = tern_random_below(random, 12);
    if (luck == 0) {
        tern_despawn(world, id);
    } else if (luck == 1) {
        tern_send(world, (Hit, .value = number->value % 100));
    } else if (luck == 2) {
        tern_set(world, id, (Other, .value = number->value));
    }
}

TERN_SYSTEM(follow, changed(Other), write(Number, number))
{
    number->value++;
}

TERN_SYSTEM(populate, commands(world))
{
    for (int i = 0; i < 300; i++) {
        tern_spawn(world, (Number, .value = i));
    }
}

static bool set_up_level(TernApp *app, const void *argument)
{
    tern_set_resource(tern_app_world(app), (Score, .value = *(const int *)argument));
    return tern_add_system(app, populate, .stage = TERN_STARTUP) &&
           tern_add_system(app, follow, .when = on_odd_ticks) && tern_add_system(app, hatch, .when = on_odd_ticks) &&
           tern_add_system(app, wander);
}

TERN_SYSTEM(finish_level, commands(world), res(TernTime, time))
{
    if (time->tick == 12) {
        tern_enter_scenario(world, "second");
    }
}

TERN_SYSTEM(play, commands(world), send(Hit), res(TernFrame, frame))
{
    tern_send(world, (Hit, .value = (int)frame->index));
    if (frame->index == 24) {
        tern_enter_scenario(world, "first");
    }
}

static TernApp *new_game(void)
{
    static const TernFeature caves = {.name = "caves", .setup = set_up_level};
    static const TernFeature hills = {.name = "hills", .setup = set_up_level};
    static const int one = 1, two = 2;
    TernApp *app = new_app();
    tern_set_resource(tern_app_world(app), (Trail));
    tern_add_scenario(app, "first", (&caves, &one));
    tern_add_scenario(app, "second", (&hills, &two));
    tern_add_system(app, finish_level);
    tern_add_system(app, play, .stage = TERN_FRAME_INPUT);
    tern_enter_scenario(tern_app_world(app), "first");
    return app;
}

enum {
    TICKS = 32
};

typedef struct Recording {
    TernArena arena;
    struct {
        TernInputRecord input;
        TernSnapshot *before;
        uint64_t hash, handles;
    } ticks[TICKS];
} Recording;

static void record_game(TernApp *app, Recording *recording)
{
    TernWorld *world = tern_app_world(app);
    assert_ok(tern_app_start(app));
    for (int tick = 0; tick < TICKS; tick++) {
        tern_snapshot_take(recording->ticks[tick].before = tern_snapshot_create(), world);
        assert_ok(tern_app_frame(app, 1 / 60.0));
        assert_int_equal(score_of(app), tick >= 12 && tick < 23 ? 2 : 1);
        const TernInputRecord input = tern_app_last_input(app);
        TernValue *events = tern_arena_copy(&recording->arena, input.events, input.count * sizeof *events);
        for (size_t i = 0; i < input.count; i++) {
            events[i].data = tern_arena_copy(&recording->arena, events[i].data, events[i].type->size);
        }
        recording->ticks[tick].input = (TernInputRecord){events, input.count};
        recording->ticks[tick].hash = tern_world_hash(world);
        recording->ticks[tick].handles = tern_resource(world, Trail)->handles;
    }
}

static void check_replay(TernApp *app, const Recording *recording, int from)
{
    assert_ok(tern_app_restore(app, recording->ticks[from].before));
    for (int tick = from; tick < TICKS; tick++) {
        assert_ok(tern_app_step_with(app, recording->ticks[tick].input));
        assert_int_equal(tern_resource(tern_app_world(app), Trail)->handles, recording->ticks[tick].handles);
        assert_int_equal(tern_world_hash(tern_app_world(app)), recording->ticks[tick].hash);
    }
}

TEST(after_a_restore_the_same_input_gives_the_same_handles_and_hashes_across_scenarios)
{
    TernApp *app = new_game();
    Recording recording = {0};
    record_game(app, &recording);
    for (int from = TICKS; from-- > 0;) {
        check_replay(app, &recording, from);
    }
    for (int from = 0; from < TICKS; from += 5) {
        TernApp *other = new_game();
        check_replay(other, &recording, from);
        tern_app_destroy(other);
    }

    // Other input must show, or the hashes above prove nothing.
    assert_ok(tern_app_restore(app, recording.ticks[4].before));
    assert_ok(tern_app_step_with(app, (TernInputRecord){0}));
    assert_int_not_equal(tern_world_hash(tern_app_world(app)), recording.ticks[4].hash);

    for (int tick = 0; tick < TICKS; tick++) {
        tern_snapshot_destroy(recording.ticks[tick].before);
    }
    tern_arena_free(&recording.arena);
    tern_app_destroy(app);
}

APP_TEST(a_snapshot_of_another_game_is_refused)
{
    TernSnapshot *snapshot = tern_snapshot_create();
    TernApp *other = new_game();
    run_ticks(other, 1);
    tern_snapshot_take(snapshot, tern_app_world(other));
    tern_app_destroy(other);
    assert_refused(tern_app_restore(app, snapshot), "the scenario \"first\", and there is none");
    TernWorld *plain = tern_world_create();
    tern_snapshot_take(snapshot, plain);
    tern_world_destroy(plain);
    assert_refused(tern_app_restore(app, snapshot), "not of an app's world");
    tern_snapshot_destroy(snapshot);
    run_ticks(app, 1);
}

TERN_SYSTEM(note_hits, receive(Hit, hits, count))
{
    for (size_t i = 0; i < count; i++) {
        note("%d", hits[i].value);
    }
}

APP_TEST(posted_events_wait_while_a_given_record_runs)
{
    tern_add_system(app, note_hits);
    tern_post(app, (Hit, .value = 1));
    assert_ok(tern_app_step_with(app, (TernInputRecord){&(TernValue){TERN_TYPE(Hit), &(Hit){2}}, 1}));
    assert_ok(tern_app_step_with(app, tern_app_last_input(app)));
    run_ticks(app, 2);
    assert_journal("2 2 1");
}

int test_scenarios(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenarios_switch_before_a_tick_while_the_rest_lives_on),
        cmocka_unit_test(a_need_is_met_by_the_scenario_first_and_then_by_the_app),
        cmocka_unit_test(the_app_cannot_lean_on_a_scenario_unless_it_keeps_the_feature),
        cmocka_unit_test(an_unknown_scenario_is_named_beside_the_known_ones),
        cmocka_unit_test(a_scenario_that_cannot_be_entered_tears_down_only_what_had_started),
        cmocka_unit_test(after_a_restore_the_same_input_gives_the_same_handles_and_hashes_across_scenarios),
        cmocka_unit_test(a_snapshot_of_another_game_is_refused),
        cmocka_unit_test(posted_events_wait_while_a_given_record_runs),
    };
    return cmocka_run_group_tests_name("scenarios", tests, NULL, NULL);
}
