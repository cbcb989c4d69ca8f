// The controls, the menus, quick-save and rewind.
#include "rig.h"
#include "space/hud/prompts.h"

TEST(no_two_default_controls_clash_and_prompts_follow_the_device)
{
    play("launch");
    const TernControls *controls = resource(TernControls);
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t other = tern_controls_conflict(controls, &bindings[i], 0);
        if (other != TERN_NO_BINDING) {
            fail_msg("%s and %s share a control", bindings[i].action, bindings[other].action);
        }
    }
    assert_string_equal(space_control_name(controls, "yaw", false).text, "A / D");
    assert_string_equal(space_control_name(controls, "-pitch", true).text, "L stick ↑");
    assert_string_equal(space_control_name(controls, "rewind", true).text, "B + D-pad ←");
    assert_false(tern_control_is_pad((TernControl)controls->last_control));

    set_control(TERN_PAD_LEFT_TRIGGER, 1);
    set_control(TERN_PAD_LEFT_Y, 1);
    frames(10);
    assert_true(tern_control_is_pad((TernControl)controls->last_control));
    const float throttle = readings().controls->throttle;
    assert_true(throttle < 0.95f && readings().controls->stick.x == -1);
    set_control(TERN_PAD_LEFT_TRIGGER, 0);
    set_control(TERN_PAD_LEFT_Y, 0);
    set_control(TERN_PAD_EAST, 1);
    set_control(TERN_PAD_LEFT_X, 1);
    tap(TERN_PAD_NORTH);
    assert_true(readings().controls->shift.x == 1 && readings().controls->stick.z == 0);
    assert_true(resource(SpaceScreen)->hidden && !shows("RCS"));
    assert_int_equal(readings().controls->hold, SPACE_HOLD_STEADY);
}

TEST(the_title_starts_a_flight_and_the_pause_stops_it)
{
    play("menu");
    tap(TERN_KEY_ESCAPE);
    assert_false(shows("Resume"));
    tap(TERN_KEY_ENTER);
    assert_string_equal(tern_app_scenario(app), "launch");
    assert_true(readings().flight->clamped && readings().craft->stage == 0);
    tap(TERN_KEY_SPACE);
    tap(TERN_KEY_PERIOD);
    tap(TERN_KEY_PERIOD);
    uint64_t before = tick();
    frames(10);
    assert_int_equal(tick(), before + 40);

    tap(TERN_PAD_START);
    before = tick();
    click("Controls");
    click("Map");
    click("Change controls");
    assert_true(tern_ui_settings_are_open(resource(TernUi)));
    click("Back");
    assert_true(!tern_ui_settings_are_open(resource(TernUi)) && shows("Change controls"));
    tap(TERN_KEY_ESCAPE);
    assert_int_equal(tick(), before);
    tap(TERN_KEY_ESCAPE);
    assert_true(tick() > before && !shows("Resume"));
    assert_int_equal(readings().craft->stage, 1);
    tap(TERN_KEY_ESCAPE);
    click("Restart");
    frames(1);
    assert_true(readings().flight->clamped && resource(TernFrame)->speed == 1);
}

TEST(a_quick_save_comes_back_in_another_scenario)
{
    play("orbit");
    tap(TERN_KEY_F9);
    assert_string_equal(resource(TernNotices)->lines[0].text, "There is no quick-save yet");
    set_control(TERN_KEY_F5, 1);
    frames(1);
    const uint64_t saved = hash();
    set_control(TERN_KEY_F5, 0);
    frames(1);
    assert_string_equal(resource(TernNotices)->lines[0].text, "Quick-saved");
    tap(TERN_KEY_ESCAPE);
    click("Scenarios");
    click("Lander");
    assert_int_equal(readings().flight->body, SPACE_MOON);
    set_control(TERN_KEY_F9, 1);
    frames(1);
    assert_true(hash() == saved);
    set_control(TERN_KEY_F9, 0);

    char *path = tern_user_path(TERN_USER_SAVES, "Tern Space", "quick.yaml");
    put_text(path, "[");
    tern_free(path);
    tap(TERN_KEY_F9);
    assert_contains(resource(TernNotices)->lines[0].text, "quick.yaml:");
    assert_int_equal(readings().flight->body, SPACE_EARTH);
}

static uint64_t hashes[4096];

static void keep_hash(void)
{
    const uint64_t at = tick() % TERN_COUNT(hashes);
    hashes[at] = tick() % 12 || hashes[at] ? hashes[at] : hash();
}

TEST(a_crash_offers_the_way_back)
{
    play("lander");
    after_frame = keep_hash;
    tap(TERN_KEY_X);
    frames(1700);
    tap(TERN_KEY_PERIOD);
    while (!shows("Go back 10 seconds")) {
        assert_true(tick() < 4000);
        frames(1);
    }
    const uint64_t crash = resource(SpacePilot)->crash_tick;
    click("Go back 10 seconds");
    assert_in_range(tick(), crash - 600 - 12, crash - 600 + 2);
    assert_true(resource(SpacePilot)->crash_tick == 0 && readings().height > 100);
    assert_int_equal(resource(SpacePilot)->warp, 0);

    set_control(TERN_KEY_BACKSPACE, 1);
    frames(30);
    assert_in_range(tick(), crash - 800, crash - 690);
    assert_true(hash() == hashes[tick()]);
    set_control(TERN_KEY_BACKSPACE, 0);
    while (!shows("Keep watching")) {
        assert_true(tick() < 4000);
        frames(1);
    }
    click("Keep watching");
    tap(TERN_KEY_F5);
    assert_contains(resource(TernNotices)->lines[0].text, "Not saved");
    assert_false(shows("Keep watching") || resource(TernFrame)->paused);
}

static TernApp *twin;

static void follow(void)
{
    assert_int_equal(resource(TernFrame)->ticks, 1);
    assert_true(tern_app_step_with(twin, tern_app_last_input(app)));
    assert_true(hash() == tern_world_hash(tern_app_world(twin)));
}

TEST(the_game_is_the_same_without_its_hud)
{
    app = open_game("orbit", true);
    twin = open_game("orbit", false);
    after_frame = follow;
    frames(2);
    click("Retrograde");
    click("RCS");
    assert_true(readings().controls->hold == SPACE_HOLD_RETROGRADE && readings().controls->rcs);
    tap(TERN_KEY_M);
    click("Set course for the Moon");
    tap(TERN_KEY_L);
    tap(TERN_KEY_Z);
    frames(20);
    assert_true(readings().craft->thrust > 0 && readings().maneuver);
    tap(TERN_KEY_DELETE);
    assert_null(readings().maneuver);
    tern_app_destroy(twin);
}

int run_menu_tests(void)
{
    const struct CMUnitTest tests[] = {
        hud_test(no_two_default_controls_clash_and_prompts_follow_the_device),
        hud_test(the_title_starts_a_flight_and_the_pause_stops_it),
        hud_test(a_quick_save_comes_back_in_another_scenario),
        hud_test(a_crash_offers_the_way_back),
        hud_test(the_game_is_the_same_without_its_hud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
