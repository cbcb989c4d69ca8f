// Chords, sticks, contexts, sets, players and rebinding.
#include "rig.h"

INPUT_TEST(a_chord_needs_its_modifier_and_wins_over_the_plain_key)
{
    tern_bind(app, "act", TERN_KEY_S, .with = {TERN_KEY_CONTROL});
    tern_bind(app, "back", TERN_KEY_S);
    tap(app, TERN_KEY_S);
    assert_true(action_of(app, 0, "back").pressed);
    step(app, TERN_KEY_RIGHT_CONTROL, 1);
    step(app, TERN_KEY_S, 1);
    assert_false(action_of(app, 0, "back").pressed);
    step(app, TERN_KEY_RIGHT_CONTROL, 0);
    assert_false(action_of(app, 0, "back").down);
    assert_journal("0 0 1+ 0-");
}

INPUT_TEST(a_modifier_that_no_chord_names_is_no_obstacle)
{
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "sprint", TERN_KEY_SHIFT);
    set(app, TERN_KEY_LEFT_SHIFT, 1);
    step(app, TERN_KEY_W, 1);
    assert_true(action_of(app, 0, "sprint").down);
    assert_journal("1+");
}

INPUT_TEST(a_dead_zone_is_round_and_the_rest_of_the_travel_is_stretched)
{
    tern_bind(app, "x", TERN_PAD_LEFT_X, .dead_zone = 0.2f);
    tern_bind(app, "y", TERN_PAD_LEFT_Y, .dead_zone = 0.2f, .inverted = true);
    tern_bind(app, "raw", TERN_PAD_LEFT_X, .dead_zone = -1);
    step(app, TERN_PAD_LEFT_X, 0.18f);
    assert_false(action_of(app, 0, "x").down);
    assert_near(action_of(app, 0, "raw").value, 0.18, 1e-6);

    // A 3-4-5 triangle with a travel of 0.3, which is an eighth of the way from 0.2 to 1.
    step(app, TERN_PAD_LEFT_Y, 0.24f);
    assert_near(action_of(app, 0, "x").value, 0.6 / 8, 1e-6);
    assert_near(action_of(app, 0, "y").value, -0.8 / 8, 1e-6);

    set(app, TERN_PAD_LEFT_X, 1);
    step(app, TERN_PAD_LEFT_Y, 1);
    assert_near(action_of(app, 0, "x").value, sqrt(0.5), 1e-6);
}

INPUT_TEST(two_keys_are_no_faster_than_one)
{
    tern_bind(app, "x", TERN_KEY_D);
    tern_bind(app, "y", TERN_KEY_W);
    set(app, TERN_KEY_D, 1);
    step(app, TERN_KEY_W, 1);
    const TernVec2 direction = tern_action_direction(tern_resource(world, TernInput), 0, "x", "y");
    assert_near(direction.x, sqrt(0.5), 1e-6);
    assert_near(direction.y, sqrt(0.5), 1e-6);
}

INPUT_TEST(a_stick_as_directions_and_a_trigger_as_a_button_do_not_rattle)
{
    tern_bind(app, "act", TERN_PAD_LEFT_STICK_DOWN);
    tern_bind(app, "act", TERN_PAD_RIGHT_TRIGGER, .threshold = 0.5f);
    static const float travel[] = {0.45f, 0.55f, 0.45f, 0.55f, 0.3f};
    for (size_t i = 0; i < TERN_COUNT(travel); i++) {
        step(app, TERN_PAD_LEFT_Y, -travel[i]);
    }
    step(app, TERN_PAD_LEFT_Y, 1);
    assert_journal("0 1+ 1 1 0- 0");
    for (size_t i = 0; i < TERN_COUNT(travel); i++) {
        step(app, TERN_PAD_RIGHT_TRIGGER, travel[i]);
    }
    assert_journal("0 1+ 1 1 0-");
}

INPUT_TEST(a_toggle_holds_until_the_next_press)
{
    tern_bind(app, "act", TERN_KEY_C, .toggle = true);
    tap(app, TERN_KEY_C);
    frame(app, 1);
    step(app, TERN_KEY_C, 1);
    step(app, TERN_KEY_C, 0);
    tap(app, TERN_KEY_C);
    tern_controls_change(controls, 0, &(TernBinding){.control = TERN_KEY_C});
    frame(app, 1);
    assert_journal("1+ 1 0- 0 1+ 0-");
}

INPUT_TEST(sets_merge_and_each_can_be_switched_off)
{
    tern_bind(app, "act", TERN_KEY_W, .set = "letters");
    tern_bind(app, "act", TERN_KEY_UP, .set = "arrows");
    tern_bind(app, "act", TERN_PAD_UP);
    step(app, TERN_KEY_W, 1);
    step(app, TERN_PAD_UP, 1);
    step(app, TERN_KEY_W, 0);
    step(app, TERN_PAD_UP, 0);
    step(app, TERN_KEY_UP, 1);
    tern_controls_enable_set(controls, "arrows", false);
    frame(app, 1);
    tap(app, TERN_KEY_W);
    assert_journal("1+ 1 1 0- 1+ 0- 0+-");
}

INPUT_TEST(a_menu_hides_its_own_controls_or_all_of_the_game)
{
    tern_bind(app, "act", TERN_KEY_SPACE);
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "choose", TERN_KEY_SPACE, .context = "menu", .frame_only = true);
    tern_enter_context(controls, "menu");
    tap(app, TERN_KEY_SPACE);
    assert_true(tern_frame_action(controls, 0, "choose").pressed);
    assert_int_equal(tern_app_last_input(app).count, 0);
    step(app, TERN_KEY_W, 1);
    tern_enter_context(controls, "menu", .exclusive = true);
    frame(app, 1);
    assert_true(tern_controls_in_context(controls, 0, "menu"));
    tern_leave_context(controls, "menu");
    frame(app, 1);
    assert_journal("0 1+ 0- 1+");
}

INPUT_TEST(the_press_that_closes_a_menu_does_nothing_in_the_game)
{
    tern_bind(app, "act", TERN_PAD_SOUTH);
    tern_bind(app, "choose", TERN_PAD_SOUTH, .context = "menu");
    tern_enter_context(controls, "menu");
    step(app, TERN_PAD_SOUTH, 1);
    tern_leave_context(controls, "menu");
    frame(app, 1);
    step(app, TERN_PAD_SOUTH, 0);
    step(app, TERN_PAD_SOUTH, 1);
    assert_journal("0 0 0 1+");
}

INPUT_TEST(one_player_may_be_in_a_menu_while_another_plays)
{
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "act", TERN_KEY_UP, .player = 1);
    tern_enter_context(controls, "menu", .players = 1u << 1, .exclusive = true);
    set(app, TERN_KEY_UP, 1);
    step(app, TERN_KEY_W, 1);
    assert_false(action_of(app, 1, "act").down);
    assert_journal("1+");
}

INPUT_TEST(pads_are_dealt_to_players_and_unplugging_lets_go)
{
    tern_bind(app, "act", TERN_PAD_SOUTH);
    tern_bind(app, "act", TERN_PAD_SOUTH, .player = 1);
    set_on(app, 0, TERN_PAD_CONNECTED, 1);
    set_on(app, 1, TERN_PAD_CONNECTED, 1);
    set_on(app, 1, TERN_PAD_SOUTH, 1);
    frame(app, 1);
    assert_true(action_of(app, 1, "act").pressed);
    step(app, TERN_PAD_SOUTH, 1);
    step(app, TERN_PAD_CONNECTED, 0);
    assert_true(action_of(app, 1, "act").down && controls->released[TERN_PAD_CONNECTED]);
    step(app, TERN_PAD_CONNECTED, 1);
    assert_int_equal(controls->pads[0].player, 0);
    tern_controls_assign_pad(controls, 1, 0);
    frame(app, 1);
    assert_true(action_of(app, 1, "act").released);
    assert_journal("0 1+ 0- 0 1+");
}

INPUT_TEST(keys_that_are_typed_drive_no_action)
{
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "act", TERN_KEY_ESCAPE);
    controls->text_entry = true;
    tap(app, TERN_KEY_ESCAPE);
    step(app, TERN_KEY_W, 1);
    controls->text_entry = false;
    step(app, TERN_KEY_W, 0);
    step(app, TERN_KEY_W, 1);
    assert_journal("0+- 0 0 1+");
}

INPUT_TEST(a_notch_of_the_wheel_is_a_tap)
{
    tern_bind(app, "act", TERN_MOUSE_WHEEL_UP);
    step(app, TERN_MOUSE_WHEEL_Y, 0.5f);
    step(app, TERN_MOUSE_WHEEL_Y, 0.5f);
    step(app, TERN_MOUSE_WHEEL_Y, -1);
    assert_journal("0 0+- 0");
}

static TernBinding in_force(const TernControls *controls, size_t index)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    assert_true(index < count);
    return bindings[index];
}

static TernBinding listen_for(TernControls *controls, size_t index)
{
    const TernBinding binding = in_force(controls, index);
    tern_controls_listen(controls, &binding);
    return binding;
}

INPUT_TEST(a_settings_page_hears_a_chord_finds_its_conflict_and_resets)
{
    tern_bind(app, "act", TERN_KEY_SPACE);
    tern_bind(app, "save", TERN_KEY_S, .with = {TERN_KEY_CONTROL});
    TernBinding binding = listen_for(controls, 0);
    tap(app, TERN_PAD_SOUTH);
    step(app, TERN_MOUSE_MOTION_X, 100);
    step(app, TERN_KEY_LEFT_CONTROL, 1);
    assert_int_equal(tern_controls_heard(controls, &binding), TERN_LISTEN_WAITING);
    step(app, TERN_KEY_S, 1);
    assert_int_equal(tern_controls_heard(controls, &binding), TERN_LISTEN_HEARD);
    assert_int_equal(tern_controls_heard(controls, &binding), TERN_LISTEN_IDLE);
    const TernBindingLabel label = tern_controls_label(controls, &binding);
    assert_string_equal(label.text, "Control+S");
    assert_int_equal(tern_controls_conflict(controls, &binding, 0), 1);
    assert_false(action_of(app, 0, "save").pressed);

    tern_controls_change(controls, 1, &(TernBinding){0});
    tern_controls_change(controls, 0, &binding);
    assert_int_equal(tern_controls_conflict(controls, &binding, 0), TERN_NO_BINDING);
    frame(app, 1);
    step(app, TERN_KEY_S, 0);
    tap(app, TERN_KEY_SPACE);
    tap(app, TERN_KEY_S);
    tern_controls_reset(controls, 0, NULL);
    tap(app, TERN_KEY_SPACE);
    assert_int_equal(in_force(controls, 1).control, TERN_KEY_S);
    assert_journal("0 0 0 0 0 0 0 0+- 0+-");
}

INPUT_TEST(listening_takes_a_lone_modifier_a_direction_or_an_axis_and_escape_cancels)
{
    tern_bind(app, "act", TERN_KEY_SPACE);
    tern_bind(app, "act", TERN_PAD_SOUTH);
    tern_bind(app, "turn", TERN_PAD_LEFT_X);
    tern_bind(app, "menu", TERN_KEY_ESCAPE);
    static const struct {
        size_t index;
        TernControl moved, heard;
    } cases[] = {{0, TERN_KEY_LEFT_SHIFT, TERN_KEY_LEFT_SHIFT},
                 {0, TERN_MOUSE_RIGHT, TERN_MOUSE_RIGHT},
                 {1, TERN_PAD_RIGHT_Y, TERN_PAD_RIGHT_STICK_UP},
                 {1, TERN_PAD_LEFT_TRIGGER, TERN_PAD_LEFT_TRIGGER},
                 {2, TERN_PAD_RIGHT_Y, TERN_PAD_RIGHT_Y}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TernBinding binding = listen_for(controls, cases[i].index);
        step(app, TERN_PAD_RIGHT_X, 0.2f);
        tap(app, (int)cases[i].moved);
        assert_int_equal(tern_controls_heard(controls, &binding), TERN_LISTEN_HEARD);
        assert_int_equal(binding.control, cases[i].heard);
        assert_int_equal(binding.with[0], TERN_NO_CONTROL);
    }
    TernBinding binding = listen_for(controls, 0);
    tap(app, TERN_KEY_ESCAPE);
    assert_int_equal(tern_controls_heard(controls, &binding), TERN_LISTEN_CANCELLED);
    assert_false(action_of(app, 0, "menu").pressed);
}

TEST(every_name_finds_its_control)
{
    for (int control = 0; control < TERN_CONTROL_COUNT; control++) {
        const char *name = tern_control_name((TernControl)control);
        assert_true(!name || (int)tern_control_find(name) == control);
    }
    // The numbers are those of the USB HID usage tables.
    assert_int_equal(tern_control_find("left_SHIFT"), 0xE1);
    assert_int_equal(tern_control_find("F12"), 0x45);
    assert_int_equal(tern_control_find("Numpad Period"), 0x63);
    assert_int_equal(tern_control_find("scancode 104"), 104);
    assert_int_equal(tern_control_find("Pad Right Stick Up"), TERN_PAD_RIGHT_STICK_UP);
    assert_int_equal(tern_control_find("Pad Touchpad"), TERN_PAD_TOUCHPAD);
    assert_int_equal(tern_control_find(""), TERN_NO_CONTROL);
}

INPUT_TEST(a_prompt_follows_the_last_device_and_the_players_changes)
{
    tern_bind(app, "act", TERN_PAD_SOUTH);
    tern_bind(app, "act", TERN_KEY_W);
    tern_bind(app, "type", TERN_KEY_T);
    assert_string_equal(tern_controls_prompt(controls, 0, "act").text, "W");
    tap(app, TERN_PAD_NORTH);
    assert_string_equal(tern_controls_prompt(controls, 0, "act").text, "A");
    assert_string_equal(tern_controls_prompt(controls, 0, "type").text, "");
    assert_string_equal(tern_controls_prompt(controls, 1, "act").text, "");
    assert_string_equal(tern_controls_prompt(NULL, 0, "act").text, "");
    tap(app, TERN_MOUSE_LEFT);
    tern_controls_change(controls, 1, &(TernBinding){.action = "act", .control = TERN_KEY_E});
    assert_string_equal(tern_controls_prompt(controls, 0, "act").text, "E");
    size_t count = 0;
    assert_int_equal(tern_controls_defaults(controls, &count)[1].control, TERN_KEY_W);
    assert_int_equal(count, 3);
}

int test_bindings(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chord_needs_its_modifier_and_wins_over_the_plain_key),
        cmocka_unit_test(a_modifier_that_no_chord_names_is_no_obstacle),
        cmocka_unit_test(a_dead_zone_is_round_and_the_rest_of_the_travel_is_stretched),
        cmocka_unit_test(two_keys_are_no_faster_than_one),
        cmocka_unit_test(a_stick_as_directions_and_a_trigger_as_a_button_do_not_rattle),
        cmocka_unit_test(a_toggle_holds_until_the_next_press),
        cmocka_unit_test(sets_merge_and_each_can_be_switched_off),
        cmocka_unit_test(a_menu_hides_its_own_controls_or_all_of_the_game),
        cmocka_unit_test(the_press_that_closes_a_menu_does_nothing_in_the_game),
        cmocka_unit_test(one_player_may_be_in_a_menu_while_another_plays),
        cmocka_unit_test(pads_are_dealt_to_players_and_unplugging_lets_go),
        cmocka_unit_test(keys_that_are_typed_drive_no_action),
        cmocka_unit_test(a_notch_of_the_wheel_is_a_tap),
        cmocka_unit_test(a_settings_page_hears_a_chord_finds_its_conflict_and_resets),
        cmocka_unit_test(listening_takes_a_lone_modifier_a_direction_or_an_axis_and_escape_cancels),
        cmocka_unit_test(every_name_finds_its_control),
        cmocka_unit_test(a_prompt_follows_the_last_device_and_the_players_changes),
    };
    return cmocka_run_group_tests_name("bindings", tests, NULL, NULL);
}
