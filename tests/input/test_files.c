// Bindings and scripts as files.
#include "app/program.h"
#include "rig.h"
#include "support/scratch.h"
#include "support/seeds.h"

static void put_yaml(const char *path, const char *text)
{
    put_text(path, text);
    keep_seed_for(strstr(text, "indings") ? "bindings" : "script", text, strlen(text));
}

static TernApp *flagged_app(const char *flags)
{
    return with_input(app_with_flags(flags));
}

// A byte order mark, Windows line ends and capitals, under a name that is not ASCII.
static const char *retyped(const char *path, bool capitals)
{
    TernText text = {0};
    tern_text_append(&text, "\xEF\xBB\xBF# Mine\r\n\r\n");
    const char *clean = read_text(path);
    for (const char *c = clean; *c; c++) {
        const bool key = capitals && *c >= 'a' && *c <= 'z' && c > clean && (c[-1] == '{' || c[-1] == '\n');
        tern_text_append(&text, "%s%c", *c == '\n' ? " \r" : "", key ? *c - 'a' + 'A' : *c);
    }
    put_yaml("Stéphane ♻.yaml", text.items);
    tern_array_free(&text);
    return "Stéphane ♻.yaml";
}

TEST(version_1_bindings_read_the_same_however_they_were_typed)
{
    const char *paths[] = {FIXTURES "/version1.bindings.yaml", retyped(FIXTURES "/version1.bindings.yaml", true)};
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        TernApp *app = flagged_app("--headless");
        assert_ok(tern_controls_bind_file(tern_controls(app), NULL, paths[i]));
        size_t count = 0;
        const TernBinding *b = tern_controls_bindings(tern_controls(app), &count);
        assert_int_equal(count, 7);
        assert_true(strcmp(b[0].action, "jump") == 0 && b[0].control == TERN_KEY_SPACE && b[0].scale == 1);
        assert_true(b[1].control == TERN_KEY_A && b[1].scale == -1 && strcmp(b[1].set, "keys") == 0);
        assert_true(b[2].control == TERN_PAD_RIGHT_Y && b[2].dead_zone == 0.25f && b[2].inverted && b[2].player == 1);
        assert_true(b[3].control == TERN_PAD_RIGHT_TRIGGER && b[3].threshold == 0.5f);
        assert_true(b[4].control == TERN_KEY_C && b[4].with[0] == TERN_KEY_CONTROL && b[4].with[1] == TERN_KEY_SHIFT);
        assert_true(b[4].toggle && strcmp(b[5].context, "menu") == 0 && b[5].frame_only);
        assert_int_equal(b[6].control, TERN_NO_CONTROL);
        tern_app_destroy(app);
    }
}

INPUT_TEST(bad_bindings_are_refused_by_place_and_cause_and_bind_nothing)
{
    static const char *const cases[][3] = {
        {"{action: a, control: Spcae}", "3:26", "did you mean \"Space\""},
        {"{action: a, contrl: A}", "3:17", "did you mean \"control\""},
        {"{action: a}", "3:5", "needs a control"},
        {"{control: A}", "3:5", "needs the name of an action"},
        {"{action: a, control: A+B+C+D}", "3:26", "at most 3"},
        {"{action: a, control: Pad Left X+A}", "3:5", "is an axis"},
        {"{action: a, control: A, dead_zone: 15}", "3:5", "dead zone is below 1"},
        {"{action: a, control: A, scale: .nan}", "3:5", "the scale must be"},
        {"{action: a, control: A, player: 32}", "3:37", "31"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        char *text = tern_text_format("bindings:\n  - {action: act, control: W}\n  - %s\n", cases[i][0]);
        put_yaml("keys.yaml", text);
        tern_free(text);
        assert_refused(tern_controls_bind_file(controls, NULL, "keys.yaml"), "keys.yaml:", cases[i][1], cases[i][2]);
    }
    put_yaml("keys.yaml", "version: 2\nkeys: []\n");
    assert_refused(tern_controls_bind_file(controls, NULL, "keys.yaml"), "keys.yaml:1:10", "version 2");
    TernText many = {0};
    for (int i = 0; i <= 4096; i++) {
        tern_text_append(&many, "%s- {action: act, control: W}\n", i ? "" : "bindings:\n");
    }
    put_text("keys.yaml", many.items);
    tern_array_free(&many);
    assert_refused(tern_controls_bind_file(controls, NULL, "keys.yaml"), "4097 bindings, and the limit is 4096");
    tap(app, TERN_KEY_W);
    assert_journal("0");
}

#define USER_FILE "tern/bindings.yaml"

static TernApp *players_app(TernControl default_for_fire)
{
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_CONFIG_HOME", folder, 1);
    TernApp *app = flagged_app("");
    tern_bind(app, "act", TERN_KEY_SPACE);
    tern_bind(app, "fire", default_for_fire);
    assert_ok(tern_app_start(app));
    return app;
}

TEST(a_players_change_is_there_in_the_next_run_and_other_actions_follow_new_defaults)
{
    TernApp *app = players_app(TERN_KEY_F);
    const TernBinding chord = {.control = 104, .with = {TERN_KEY_ALT}, .scale = 0.1f, .inverted = true, .toggle = true};
    tern_controls_change(tern_controls(app), 0, &chord);
    frame(app, 0);
    assert_contains(read_text(USER_FILE), "Alt+Scancode 104");
    tern_app_destroy(app);

    app = players_app(TERN_KEY_G);
    tap(app, TERN_KEY_SPACE);
    set(app, TERN_KEY_LEFT_ALT, 1);
    tap(app, 104);
    tap(app, TERN_KEY_G);
    assert_true(action_of(app, 0, "fire").pressed);
    assert_journal("0 -0.1+ -0.1");
    tern_app_destroy(app);
}

TEST(a_players_file_may_have_an_action_in_capitals)
{
    put_text(USER_FILE, "bindings: [{action: ACT, control: j}]");
    TernApp *app = players_app(TERN_KEY_F);
    tap(app, TERN_KEY_SPACE);
    tap(app, TERN_KEY_J);
    assert_journal("0 0+-");
    tern_app_destroy(app);
}

TEST(a_damaged_settings_file_gives_the_defaults_and_is_not_lost)
{
    put_text(USER_FILE, "bindings:\n  - {action: act, control: Spcae}\n");
    catch_log();
    TernApp *app = players_app(TERN_KEY_F);
    assert_contains(caught_log(), USER_FILE ":2:28");
    tap(app, TERN_KEY_SPACE);
    assert_journal("0+-");
    tern_controls_change(tern_controls(app), 0, &(TernBinding){.control = TERN_KEY_J});
    tern_app_destroy(app);
    assert_contains(read_text(USER_FILE ".unread"), "Spcae");
    assert_int_equal(run_app(flagged_app("--headless --ticks 1 --bindings " USER_FILE ".unread")).status, 1);
}

TEST(a_version_1_script_drives_ticks_at_any_frame_rate_and_without_devices)
{
    const char *paths[] = {FIXTURES "/version1.input.yaml", retyped(FIXTURES "/version1.input.yaml", false)};
    for (int run = 0; run < 4; run++) {
        TernApp *app = flagged_app(run == 3 ? "--simulation-only" : "--headless");
        assert_ok(tern_input_load_script(app, NULL, paths[run % 2]));
        while (tern_app_running(app)) {
            frame(app, 0.3 + 2.1 * run);
        }
        assert_journal("0 1+ 1 0- 0+- -0.5+ 1.75 -0.5");
        assert_near(action_of(app, 1, "act").value, 0.25, 0);
        tern_app_destroy(app);
    }
}

TERN_SYSTEM(pause_on_menu, res(TernControls, controls), write_res(TernFrame, frame))
{
    frame->paused ^= tern_frame_action(controls, 0, "menu").pressed;
}

TEST(a_script_works_a_menu_by_frames_and_warns_of_a_misspelt_action)
{
    put_yaml("s.yaml", "[{frame: 6, tap: menu}, {frame: 3, tap: menu}, {frame: 7, quit: yes}, {tick: 1, tap: mneu}]");
    TernApp *app = flagged_app("--headless --input s.yaml");
    tern_bind(app, "menu", TERN_KEY_ESCAPE, .frame_only = true);
    tern_add_system(app, pause_on_menu, .stage = TERN_FRAME_INPUT, .after = {"controls"});
    const Outcome outcome = run_app(app);
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.log, "\"mneu\"; did you mean \"menu\"");
    // The first frame has no length, and three are paused, so ticks run in frames 2, 6 and 7.
    assert_journal("0 0 0");
}

TEST(a_bad_script_ends_the_program_with_place_and_cause)
{
    static const char *const cases[][3] = {
        {"- {tick: 1, hodl: a}", "s.yaml:1:13", "did you mean \"hold\""},
        {"- {hold: a}", "s.yaml:1:3", "either a tick or a frame"},
        {"- {tick: 0, hold: a}", "s.yaml:1:10", "from 1"},
        {"- {tick: 1, hold: {a: .inf}}", "s.yaml:1:23", "finite"},
        {"- {tick: 1, release: {a: 1}}", "s.yaml:1:22", "no values"},
        {"- {version: 2}", "s.yaml:1:13", "version 2"},
        {"tick: 1", "s.yaml:1:1", "list"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        put_yaml("s.yaml", cases[i][0]);
        const Outcome outcome = run_app(flagged_app("--headless --ticks 1 --input s.yaml"));
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.log, cases[i][1]);
        assert_contains(outcome.log, cases[i][2]);
    }
    assert_contains(run_app(flagged_app("--headless --ticks 1 --input none.yaml")).log, "none.yaml");
    put_yaml("s.yaml", "");
    assert_contains(run_app(flagged_app("--headless --ticks 1 --input s.yaml")).log, "s.yaml holds nothing to do");
}

int test_files(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(version_1_bindings_read_the_same_however_they_were_typed),
        scratch_test(bad_bindings_are_refused_by_place_and_cause_and_bind_nothing),
        scratch_test(a_players_change_is_there_in_the_next_run_and_other_actions_follow_new_defaults),
        scratch_test(a_players_file_may_have_an_action_in_capitals),
        scratch_test(a_damaged_settings_file_gives_the_defaults_and_is_not_lost),
        scratch_test(a_version_1_script_drives_ticks_at_any_frame_rate_and_without_devices),
        scratch_test(a_script_works_a_menu_by_frames_and_warns_of_a_misspelt_action),
        scratch_test(a_bad_script_ends_the_program_with_place_and_cause),
    };
    return cmocka_run_group_tests_name("input files", tests, NULL, NULL);
}
