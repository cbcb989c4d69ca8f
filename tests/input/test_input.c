// From controls in frames to actions in ticks.
#include "rig.h"

INPUT_TEST(a_held_key_is_pressed_once_and_released_once)
{
    tern_bind(app, "act", TERN_KEY_SPACE);
    frame(app, 1);
    set(app, TERN_KEY_SPACE, 1);
    frame(app, 2);
    set(app, TERN_KEY_SPACE, 1);
    set(app, TERN_KEY_A, 1);
    frame(app, 1);
    set(app, TERN_KEY_SPACE, 0);
    frame(app, 2);
    assert_journal("0 1+ 1 1 0- 0");
}

INPUT_TEST(a_press_shorter_than_a_tick_is_seen_exactly_once)
{
    tern_bind(app, "act", TERN_KEY_SPACE);
    set(app, TERN_KEY_SPACE, 1);
    set(app, TERN_KEY_SPACE, 0);
    frame(app, 5);
    assert_journal("0+- 0 0 0 0");

    set(app, TERN_KEY_SPACE, 1);
    frame(app, 0.25);
    set(app, TERN_KEY_SPACE, 0);
    for (int i = 0; i < 7; i++) {
        frame(app, 0.25);
    }
    assert_journal("0+- 0");
}

INPUT_TEST(keys_add_up_to_an_axis_from_minus_one_to_one)
{
    tern_bind(app, "act", TERN_KEY_A, .scale = -1);
    tern_bind(app, "act", TERN_KEY_D);
    tern_bind(app, "act", TERN_KEY_RIGHT, .scale = 0.5f);
    static const int presses[][2] = {{TERN_KEY_A, 1}, {TERN_KEY_RIGHT, 1}, {TERN_KEY_D, 1},
                                     {TERN_KEY_A, 0}, {TERN_KEY_RIGHT, 0}, {TERN_KEY_A, 1}};
    for (size_t i = 0; i < TERN_COUNT(presses); i++) {
        set(app, presses[i][0], (float)presses[i][1]);
        frame(app, 1);
    }
    assert_journal("-1+ -0.5 0.5 1 1 0-");
}

INPUT_TEST(mouse_motion_adds_up_into_one_tick_and_is_then_gone)
{
    tern_bind(app, "act", TERN_MOUSE_MOTION_X, .scale = 0.5f);
    set(app, TERN_MOUSE_MOTION_X, 4);
    set(app, TERN_MOUSE_MOTION_X, 4);
    frame(app, 0.5);
    assert_near(tern_resource(world, TernControls)->value[TERN_MOUSE_MOTION_X], 8, 0);
    set(app, TERN_MOUSE_MOTION_X, -2);
    set(app, TERN_MOUSE_MOTION_Y, 100);
    frame(app, 2.5);
    assert_near(tern_resource(world, TernControls)->value[TERN_MOUSE_MOTION_X], -2, 0);
    assert_journal("3+ 0 0");
}

INPUT_TEST(motion_adds_to_a_held_key_of_the_same_action)
{
    tern_bind(app, "act", TERN_KEY_RIGHT);
    tern_bind(app, "act", TERN_MOUSE_MOTION_X);
    set(app, TERN_KEY_RIGHT, 1);
    frame(app, 1);
    set(app, TERN_MOUSE_MOTION_X, 5);
    frame(app, 2);
    assert_journal("1+ 6 1");
}

INPUT_TEST(the_pointer_keeps_its_place)
{
    tern_bind(app, "act", TERN_MOUSE_POINTER_X);
    set(app, TERN_MOUSE_POINTER_X, 100);
    set(app, TERN_MOUSE_POINTER_X, 320);
    frame(app, 2);
    assert_journal("320+ 320");
}

INPUT_TEST(what_is_done_in_a_pause_reaches_frames_but_no_tick)
{
    tern_bind(app, "act", TERN_MOUSE_LEFT);
    tern_bind(app, "act", TERN_MOUSE_MOTION_X);
    tern_edit_resource(world, TernFrame)->paused = true;
    set(app, TERN_MOUSE_MOTION_X, 300);
    set(app, TERN_MOUSE_LEFT, 1);
    set(app, TERN_MOUSE_LEFT, 0);
    frame(app, 1);
    assert_true(controls->pressed[TERN_MOUSE_LEFT] && controls->released[TERN_MOUSE_LEFT]);
    frame(app, 1);
    assert_false(controls->pressed[TERN_MOUSE_LEFT] || controls->released[TERN_MOUSE_LEFT]);
    tern_edit_resource(world, TernFrame)->paused = false;
    frame(app, 1);
    assert_journal("0");
}

INPUT_TEST(after_a_pause_actions_are_as_the_keys_are_held)
{
    tern_bind(app, "act", TERN_KEY_W);
    for (int held = 1; held >= 0; held--) {
        tern_edit_resource(world, TernFrame)->paused = true;
        set(app, TERN_KEY_W, (float)held);
        frame(app, 3);
        tern_edit_resource(world, TernFrame)->paused = false;
        frame(app, 2);
    }
    assert_journal("1+ 1 0- 0");
}

INPUT_TEST(no_key_sticks_after_a_restore)
{
    tern_bind(app, "act", TERN_KEY_W);
    set(app, TERN_KEY_W, 1);
    frame(app, 1);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    set(app, TERN_KEY_W, 0);
    frame(app, 1);
    assert_ok(tern_app_restore(app, snapshot));
    tern_snapshot_destroy(snapshot);
    frame(app, 2);
    assert_journal("1+ 0- 0- 0");
}

// Rollback restores often, and sends the local player's records as those of some other player.
INPUT_TEST(a_release_is_sent_whatever_a_restore_brought_back)
{
    tern_bind(app, "act", TERN_KEY_W);
    frame(app, 1);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    for (int held = 1; held >= 0; held--) {
        set(app, TERN_KEY_W, (float)held);
        frame(app, 0);
        assert_ok(tern_app_restore(app, snapshot));
        const TernInputRecord record = tern_app_take_input(app);
        assert_int_equal(record.count, 1);
        assert_near(((const TernActionChange *)record.events[0].data)->value, held, 0);
    }
    tern_snapshot_destroy(snapshot);
}

INPUT_TEST(a_tick_gets_few_changes_however_many_events_there_were)
{
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "act", TERN_MOUSE_MOTION_X);
    for (int i = 0; i < 1001; i++) {
        set(app, TERN_KEY_W, i % 2 == 0);
        set(app, TERN_MOUSE_MOTION_X, 1);
    }
    frame(app, 1);
    assert_int_equal(tern_app_last_input(app).count, 4);
    assert_journal("1002+-");
}

INPUT_TEST(a_steady_frame_allocates_nothing)
{
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "act", TERN_PAD_LEFT_X);
    size_t before = 0;
    for (int i = 0; i < 200; i++) {
        before = i == 100 ? allocation_count() : before;
        set(app, TERN_KEY_W, (float)(i % 2));
        set(app, TERN_PAD_LEFT_X, (float)(i % 10) / 10);
        frame(app, 1);
    }
    assert_int_equal(allocation_count(), before);
}

INPUT_TEST(binding_and_unbinding_take_a_held_key_into_account)
{
    set(app, TERN_KEY_W, 1);
    frame(app, 1);
    tern_bind(app, "act", TERN_KEY_W);
    frame(app, 1);
    tern_bind(app, "act", TERN_KEY_W, .scale = 0.25f);
    frame(app, 1);
    tern_controls_unbind(tern_controls(app), "act");
    frame(app, 1);
    tern_bind(app, "act", TERN_KEY_W);
    frame(app, 1);
    assert_ok(tern_app_remove_feature(app, "controls"));
    frame(app, 1);
    assert_journal("0 1+ 0.25 0- 1+ 0-");
}

INPUT_TEST(each_player_has_actions_of_their_own)
{
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "act", TERN_KEY_UP, .player = 1);
    set(app, TERN_KEY_UP, 1);
    frame(app, 1);
    assert_journal("0");
    assert_true(tern_player_action(tern_resource(world, TernInput), 1, "act").pressed);
    assert_false(tern_player_action(tern_resource(world, TernInput), 1, "other").down);
}

INPUT_TEST(nonsense_from_a_device_or_a_record_is_ignored)
{
    tern_bind(app, "act", TERN_KEY_W);
    set(app, -1, 1);
    set(app, TERN_CONTROL_COUNT, 1);
    set(app, TERN_KEY_W, NAN);
    tern_post(app, (TernActionChange, .action = tern_hash_text("act"), .value = INFINITY));
    frame(app, 1);
    assert_near(tern_resource(world, TernControls)->value[TERN_KEY_W], 0, 0);
    set(app, TERN_KEY_W, 1);
    frame(app, 1);
    for (uint64_t action = 0; action < 2 * TERN_MAX_ACTIONS; action++) {
        tern_post(app, (TernActionChange, .action = action, .value = 1));
    }
    frame(app, 1);
    assert_int_equal(tern_resource(world, TernInput)->count, TERN_MAX_ACTIONS);
    assert_journal("0 1+ 1");
}

INPUT_TEST(a_server_without_controls_follows_the_input_record)
{
    TernApp *server = tern_app_create_bare(&(TernAppDesc){.threads = 1, .simulation_only = true});
    tern_app_add_feature(server, tern_input_feature(), NULL);
    tern_app_add_feature(server, tern_controls_feature(), NULL);
    tern_add_system(server, note_action);
    tern_bind(server, "act", TERN_KEY_W);
    tern_bind(app, "act", TERN_KEY_W);
    for (int tick = 0; tick < 3; tick++) {
        set(app, TERN_KEY_W, tick < 2);
        frame(app, 1);
        assert_ok(tern_app_step_with(server, tern_app_last_input(app)));
        assert_int_equal(tern_world_hash(tern_app_world(server)), tern_world_hash(world));
    }
    assert_journal("1+ 1+ 1 1 0- 0-");
    tern_app_destroy(server);
}

int test_input(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_key_is_pressed_once_and_released_once),
        cmocka_unit_test(a_press_shorter_than_a_tick_is_seen_exactly_once),
        cmocka_unit_test(keys_add_up_to_an_axis_from_minus_one_to_one),
        cmocka_unit_test(mouse_motion_adds_up_into_one_tick_and_is_then_gone),
        cmocka_unit_test(motion_adds_to_a_held_key_of_the_same_action),
        cmocka_unit_test(the_pointer_keeps_its_place),
        cmocka_unit_test(what_is_done_in_a_pause_reaches_frames_but_no_tick),
        cmocka_unit_test(after_a_pause_actions_are_as_the_keys_are_held),
        cmocka_unit_test(no_key_sticks_after_a_restore),
        cmocka_unit_test(a_release_is_sent_whatever_a_restore_brought_back),
        cmocka_unit_test(a_tick_gets_few_changes_however_many_events_there_were),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(binding_and_unbinding_take_a_held_key_into_account),
        cmocka_unit_test(each_player_has_actions_of_their_own),
        cmocka_unit_test(nonsense_from_a_device_or_a_record_is_ignored),
        cmocka_unit_test(a_server_without_controls_follows_the_input_record),
    };
    return cmocka_run_group_tests_name("input", tests, NULL, NULL);
}
