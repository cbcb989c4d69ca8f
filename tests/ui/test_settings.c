// The settings: their pages, their effects and their file.
#include "rig.h"
#include "support/seeds.h"

#include <math.h>
#include <string.h>

static void title_menu(void)
{
    tern_ui_panel(ui);
    tern_ui_settings(ui);
    form.backs += tern_ui_back(ui);
    tern_ui_end(ui);
}

static void restart(const char *path)
{
    close_app();
    open_app(path);
}

UI_TEST(a_change_on_a_page_takes_effect_and_outlasts_the_run)
{
    restart("földer/settings.yaml");
    resource(TernRenderSettings)->quality = TERN_QUALITY_HIGH;
    show(title_menu);
    assert_false(tern_files_find(NULL, "földer", NULL));
    click("Settings");
    click("Quality");
    assert_int_equal(resource(TernRenderSettings)->quality, TERN_QUALITY_LOW);
    click("Restore defaults");
    click("Restore");
    assert_int_equal(resource(TernRenderSettings)->quality, TERN_QUALITY_HIGH);

    click("Sound");
    click("Music");
    for (int i = 0; i < 10; i++) {
        tap(TERN_KEY_LEFT);
    }
    assert_near(resource(TernMixer)->groups[TERN_GROUP_MUSIC], 0.5 * 0.5, 1e-6);
    click("Language");
    click("العربية");
    assert_true(bounds("Graphics").x > bounds("Sound").x);
    click("Accessibility");
    click("Text size");
    assert_near(resource(TernHud)->size.y, 720 / 1.25, 0.01);
    tap(TERN_KEY_ESCAPE);
    assert_false(tern_ui_settings_are_open(ui) || form.backs);

    restart("földer/settings.yaml");
    frames(1);
    assert_near(resource(TernMixer)->groups[TERN_GROUP_MUSIC], 0.25, 1e-6);
    assert_near(resource(TernHud)->zoom, 1.25, 0);
    assert_string_equal(resource(TernSettings)->language, "ar");
}

// "jump" has the first row, and Space is its first cell.
UI_TEST(rebinding_to_a_key_in_use_swaps_the_two)
{
    tern_ui_open_settings(ui, TERN_PAGE_CONTROLS);
    frames(2);
    assert_true(bounds("Quick save").y > bounds("Jump").y);
    click("Space");
    tap(TERN_KEY_ESCAPE);
    assert_true(tern_ui_settings_are_open(ui));
    tap(TERN_KEY_ENTER);
    tap(TERN_KEY_F5);
    assert_near(bounds("F5").y, bounds("Space").y - ROW - GAP, 0.01);
    tap(TERN_KEY_ESCAPE);
    set_control(TERN_KEY_F5, 1);
    frames(2);
    assert_true(tern_frame_action(resource(TernControls), 0, "jump").down);
    assert_false(tern_frame_action(resource(TernControls), 0, "quick_save").down);
}

UI_TEST(a_slider_scales_the_games_own_level)
{
    resource(TernMixer)->groups[TERN_GROUP_MUSIC] = resource(TernControls)->rumble = 0.4f;
    static const float shares[] = {0.5f, 0, 1};
    for (size_t i = 0; i < TERN_COUNT(shares); i++) {
        resource(TernSettings)->volumes[TERN_GROUP_MUSIC] = resource(TernSettings)->rumble = shares[i];
        frames(1);
        assert_near(resource(TernMixer)->groups[TERN_GROUP_MUSIC], 0.4f * shares[i] * shares[i], 1e-6);
        assert_near(resource(TernControls)->rumble, 0.4f * shares[i], 1e-6);
    }
}

UI_TEST(restoring_the_controls_is_for_every_player)
{
    tern_controls_bind(resource(TernControls), &(TernBinding){.action = "jump", .control = TERN_KEY_J, .player = 1});
    tern_ui_open_settings(ui, TERN_PAGE_CONTROLS);
    frames(2);
    click("J");
    tap(TERN_KEY_K);
    assert_true(bounds("K").width > 0);
    click("Restore defaults");
    click("Restore");
    assert_near(tern_ui_bounds(ui, "K").width, 0, 0);
    assert_true(bounds("J").width > 0);
}

static TernCameraView view_of(TernEntity camera)
{
    return tern_drawn_view(resource(TernDrawn), camera, &TERN_VALUE(TernCamera, .fov_y = 1), 1);
}

UI_TEST(accessibility_changes_the_view_and_the_subtitles)
{
    TernWorld *world = tern_app_world(app);
    const TernEntity camera = tern_spawn(world, (TernCamera));
    frames(1);
    tern_send(world, (TernShake, .angle = 0.1f, .seconds = 1));
    tern_send(world, (TernSubtitle, .text = "Hello", .seconds = 0.5f));
    frames(1);
    const float turned = acosf(view_of(camera).to_world.m[2][2]);
    assert_true(turned > 0.01f && turned < 0.1f * sqrtf(2));
    assert_true(bounds("Hello").y > 600);
    frames(32);
    assert_near(tern_ui_bounds(ui, "Hello").width, 0, 0);

    resource(TernSettings)->field_of_view = 1.2f;
    resource(TernSettings)->shake = resource(TernSettings)->subtitles = false;
    tern_send(world, (TernSubtitle, .text = "Hello"));
    frames(1);
    assert_near(view_of(camera).projection.m[5], 1 / tan(0.6), 1e-5);
    assert_near(view_of(camera).to_world.m[0][2], 0, 0);
    assert_near(tern_ui_bounds(ui, "Hello").width, 0, 0);
}

UI_TEST(a_file_of_version_1_loads)
{
    size_t size = 0;
    void *bytes = tern_files_read(NULL, UI_FIXTURES "/version1.settings.yaml", 4096, &size);
    put_file("old.yaml", bytes, size);
    keep_seed_for("settings", bytes, size);
    tern_free(bytes);
    restart("old.yaml");
    show(title_menu);
    const TernSettings *settings = resource(TernSettings);
    const TernRenderSettings *render = resource(TernRenderSettings);
    assert_true(settings->fullscreen && !settings->vsync && settings->width == 1600 && settings->height == 900);
    assert_true(!settings->subtitles && resource(TernDrawn)->no_shake && resource(TernDrawn)->field_of_view == 1.25f);
    assert_true(render->quality == TERN_QUALITY_MEDIUM && render->fxaa == TERN_ON && render->samples == 1);
    assert_true(render->shadows == TERN_OFF && render->ambient_occlusion == TERN_ON && render->bloom == TERN_UNSET);
    assert_true(resource(TernMixer)->volume == 0.25f && resource(TernMixer)->groups[TERN_GROUP_INTERFACE] == 0);
    assert_true(resource(TernHud)->zoom == 1.5f && resource(TernControls)->rumble == 0.5f);
    // In German, "Settings" is "Einstellungen": the click finds it by its source text.
    click("Settings");
    assert_near(bounds("Restore defaults").width,
                tern_text_measure(resource(TernHud), "Zurücksetzen", NULL).x + 2 * INSET, 0.01);
}

UI_TEST(a_bad_file_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"version: 2\n", "bad.yaml:1:10: the settings are version 2"},
        {"settings:\n  text_size: 90\n", "bad.yaml:2:14: text_size must be from 0.5 to 2"},
        {"settings:\n  width: -1\n", "bad.yaml:2:10: width must be from 0 to 16384"},
        {"settings:\n  shake: perhaps\n", "bad.yaml:2:10: "},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        put_text("bad.yaml", cases[i][0]);
        restart("bad.yaml");
        assert_false(tern_app_start(app));
        if (!strstr(tern_error(), cases[i][1])) {
            fail_msg("%s", tern_error());
        }
    }
}

int run_settings_tests(void)
{
    const struct CMUnitTest tests[] = {
        ui_test(a_change_on_a_page_takes_effect_and_outlasts_the_run),
        ui_test(rebinding_to_a_key_in_use_swaps_the_two),
        ui_test(a_slider_scales_the_games_own_level),
        ui_test(restoring_the_controls_is_for_every_player),
        ui_test(accessibility_changes_the_view_and_the_subtitles),
        ui_test(a_file_of_version_1_loads),
        ui_test(a_bad_file_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
