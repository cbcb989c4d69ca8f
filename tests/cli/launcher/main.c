// The launcher with no window, worked as a player would. Tomb's importer is the real one; what would draw is a script.
// With the argument `window` it runs the tests of window.c instead.
#include "support/scratch.h"

#include "launcher/folder.h"
#include "launcher/launcher.h"

#include <tern/tern.h>
#include <time.h>

#define LIBRARY "home/.local/share/tern-tomb/"
#define PICTURES "home/.cache/tern/pictures"

int run_window_tests(void);

static TernApp *app;
static char here[2048], said[16384];

static void keep_message(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    snprintf(said + strlen(said), sizeof said - strlen(said), "%s\n", message);
}

static void put_program(const char *name, const char *body)
{
    char path[64], text[1024];
    snprintf(path, sizeof path, "bin/%s", name);
    snprintf(text, sizeof text, "#!/bin/sh\n%s\n", body);
    put_text(path, text);
    assert_int_equal(chmod(path, 0755), 0);
}

// `rest` plays it, with the arguments noted in the file "calls".
static void put_tomb(const char *rest)
{
    char body[900];
    snprintf(body, sizeof body, "[ \"$1\" = import ] && exec '" TOMB_COMMAND "' \"$@\"\necho \"$*\" >>calls\n%s", rest);
    put_program("tern-tomb", body);
}

static const char *text_of(const char *path)
{
    static char text[8192];
    char *bytes = tern_files_read(NULL, path, sizeof text - 1, NULL);
    snprintf(text, sizeof text, "%s", bytes ? bytes : "");
    tern_free(bytes);
    return text;
}

static size_t count_in(const char *folder)
{
    TernFileList *list = tern_files_list(NULL, folder, 0);
    const size_t count = list ? list->count : 0;
    tern_free(list);
    return count;
}

static void frames(int count)
{
    for (int i = 0; i < count; i++) {
        if (!tern_app_frame(app, 0)) {
            fail_msg("%s", tern_error());
        }
    }
}

#define UNTIL(condition)                                          \
    for (const uint64_t since = tern_clock_ns(); !(condition);) { \
        assert_true(tern_clock_ns() - since < 120000000000u);     \
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL); \
        frames(1);                                                \
    }

static void settle(void)
{
    do {
        UNTIL(!launcher_is_busy(tern_app_world(app)))
        frames(2);
    } while (launcher_is_busy(tern_app_world(app)));
}

static void open_launcher(int width, int height)
{
    tern_app_destroy(app);
    app = tern_app_create(&(TernAppDesc){.width = width, .height = height, .headless = true, .threads = 1});
    assert_true(tern_app_add_feature(app, &launcher_feature, "bin"));
    settle();
}

static TernRect bounds(const char *text)
{
    return tern_ui_bounds(tern_resource(tern_app_world(app), TernUi), text);
}

#define shows(text) (bounds(text).width > 0)

static void set_control(int control, float value)
{
    tern_send(tern_app_world(app), (TernControlEvent, .control = control, .value = value));
}

static void tap(int control)
{
    set_control(control, 1);
    set_control(control, 0);
    frames(2);
}

static void click(const char *text)
{
    const TernRect rect = bounds(text);
    if (rect.width <= 0) {
        fail_msg("there is no \"%s\"", text);
    }
    const float scale = tern_resource(tern_app_world(app), TernHud)->window_scale;
    set_control(TERN_MOUSE_POINTER_X, (rect.x + rect.width / 2) * scale);
    set_control(TERN_MOUSE_POINTER_Y, (rect.y + rect.height / 2) * scale);
    tap(TERN_MOUSE_LEFT);
}

static void type_text(const char *text)
{
    TernTextEvent event = {0};
    snprintf(event.text, sizeof event.text, "%s", text);
    tern_send(tern_app_world(app), copy(TernTextEvent, event));
    settle();
}

static int set_up(void **state)
{
    const int failed = enter_scratch(state) || !getcwd(here, sizeof here);
    char home[sizeof here + 8];
    snprintf(home, sizeof home, "%s/home", here);
    setenv("HOME", home, 1);
    said[0] = '\0';
    put_text("home/Downloads/notes.txt", "");
    put_tomb("");
    return failed;
}

static int tear_down(void **state)
{
    tern_app_destroy(app);
    app = NULL;
    return leave_scratch(state);
}

#define launcher_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

TEST(every_device_starts_what_its_card_shows)
{
    put_program("tern-space", "echo space >>calls");
    put_program("tern", "echo \"$1 $2\" >>calls");
    put_program("tern-play", "grep -c 'Gems in Lua' \"$1\" >>calls");
    open_launcher(0, 0);
    tap(TERN_KEY_ENTER);
    settle();
    tap(TERN_PAD_DOWN);
    tap(TERN_PAD_RIGHT);
    tap(TERN_PAD_SOUTH);
    settle();
    click("gems");
    settle();
    assert_string_equal(text_of("calls"), "space\ndemo arena\n1\n");
    assert_false(shows("Close"));
    tap(TERN_KEY_ESCAPE);
    assert_true(tern_app_running(app));
    tap(TERN_KEY_ENTER);
    assert_false(tern_app_running(app));
}

TEST(a_game_gets_the_settings_and_its_changes_come_back)
{
    put_program("tern-space",
                "[ \"$1\" = --settings ] && cp \"$2\" given && sed -i 's/volume: 1.*/volume: 0.25/' \"$2\"");
    open_launcher(0, 0);
    click("Settings");
    click("Full screen");
    click("Back");
    click("space");
    settle();
    assert_contains(text_of("given"), "fullscreen: true");
    const TernSettings *settings = tern_resource(tern_app_world(app), TernSettings);
    assert_true(settings->fullscreen && settings->volume == 0.25f);
    assert_int_equal(count_in("home/.cache/tern"), 1); // The logs.
}

TEST(a_game_that_fails_crashes_or_is_missing_is_told_of)
{
    put_program("tern-space", "echo chatter; echo 'tern: error: moon.yaml:3: no such planet' >&2; exit 1");
    put_program("tern", "kill -KILL $$");
    open_launcher(0, 0);
    const char *const cases[][3] = {
        {"space", "Tern Space failed", "failed: moon.yaml:3: no such planet\n\nAll that it printed is in /"},
        {"swarm", "Swarm crashed", "It was ended by signal 9"},
        {"gems", "Gems cannot start", "cannot start bin/tern-play: No such file"}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        click(cases[i][0]);
        settle();
        assert_true(shows(cases[i][1]));
        assert_contains(said, cases[i][2]);
        tap(TERN_PAD_EAST);
        assert_false(shows("Close"));
    }
    assert_contains(said, "/home/.cache/tern/logs/space.log");
    assert_contains(text_of("home/.cache/tern/logs/space.log"), "chatter\ntern: error");
}

static void put_picture(const char *path)
{
    put_text(path, "");
    assert_true(tern_image_data_save_png(&(TernImageData){1, 1, &(TernColor8){9, 9, 9, 255}, NULL}, path));
}

TEST(the_chooser_imports_a_pack_which_tomb_then_remembers)
{
    put_picture("home/Downloads/Größe/00112233445566778899AABBCCDDEEFF/(0--8)(0--8).png");
    put_text("home/Downloads/Bad.ZIP", "no archive");
    put_text("home/Downloads/.hidden.zip", "");
    open_launcher(0, 0);
    tap(TERN_KEY_UP);
    tap(TERN_KEY_ENTER);
    settle();
    assert_true(shows("▸  Größe/") && !shows("◇  notes.txt") && !shows("◆  .hidden.zip    0.0 kB"));
    click("◆  Bad.ZIP    0.1 kB");
    settle();
    assert_true(shows("Nothing was imported"));
    assert_contains(said, "Downloads/Bad.ZIP: cannot mount: it is not a zip");
    click("Close");

    click("Texture pack");
    click("Import a pack…");
    settle();
    tap(TERN_PAD_SOUTH);
    settle();
    click("Import this folder");
    settle();
    assert_true(shows("Imported") && shows("Größe: 1 texture"));
    click("Use this pack");
    settle();
    assert_contains(text_of("home/.config/tern-tomb/pack.yaml"), "größe");
    click("Texture pack");
    assert_true(shows("●  Größe  (1 texture)"));
    click("○  The levels' own textures");
    settle();
    assert_true(shows("●  The levels' own textures"));
    assert_null(strstr(text_of("home/.config/tern-tomb/pack.yaml"), "größe"));
}

TEST(typing_a_path_narrows_the_list_and_a_bad_folder_is_named)
{
    put_text("home/Downloads/deep/\xff odd.phd", "");
    assert_int_equal(symlink("loop", "home/Downloads/loop"), 0);
    open_launcher(0, 0);
    tap(TERN_KEY_UP);
    tap(TERN_KEY_ENTER);
    settle();
    tap(TERN_KEY_UP);
    tap(TERN_KEY_UP);
    tern_send(tern_app_world(app), (TernTextEvent, .key = TERN_KEY_END));
    type_text("NO");
    assert_true(shows("◇  notes.txt") && !shows("▸  deep/"));
    type_text("/../loop/");
    assert_true(shows("This folder cannot be read: {cause}"));
    type_text("../deep/");
    assert_true(shows("◆  \xff odd.phd    0.0 kB"));
    tap(TERN_PAD_NORTH);
    settle();
    assert_true(shows("▸  deep/"));
}

TEST(a_large_folder_is_read_whole_and_in_order)
{
    mkdir("many", 0777);
    for (int i = 0; i < 1000; i++) {
        char path[32];
        snprintf(path, sizeof path, "many/%c%03d.phd", i % 2 ? 'A' : 'a', 999 - i);
        put_text(path, "");
    }
    mkdir("many/zoo", 0777);
    mkfifo("many/pipe.zip", 0666);
    open_launcher(0, 0);
    Folder *folder = folder_read("many");
    UNTIL(folder_is_read(folder))
    assert_int_equal(folder->items.count, 1001);
    assert_string_equal(folder->items.items[0].name, "zoo");
    for (size_t i = 0; i < 1000; i++) {
        assert_int_equal(strtol(folder->items.items[i + 1].name + 1, NULL, 10), i);
    }
    folder_destroy(folder);
}

TEST(an_import_shows_its_progress_and_cancel_ends_the_whole_queue)
{
    put_program("tern-tomb", "[ \"$2\" = --list ] && exec echo '{\"imported\": []}'\n"
                             "trap 'echo cleared >>calls; exit 1' TERM; echo \"$2\" >>calls\n"
                             "printf ' 10%%  first\\n 42%%  LEVEL1.PHD\\n 9' >&2; while :; do sleep 0.05; done");
    open_launcher(0, 0);
    launcher_import(tern_app_world(app), "-one.zip");
    launcher_import(tern_app_world(app), "two.zip");
    UNTIL(shows("LEVEL1.PHD"))
    assert_true(shows("Still waiting: {n}"));
    tap(TERN_KEY_ESCAPE);
    settle();
    assert_string_equal(text_of("calls"), "./-one.zip\ncleared\n");
    assert_false(shows("Close") || shows("Cancel"));
}

static size_t count_calls(const char *words)
{
    size_t count = 0;
    for (const char *at = text_of("calls"); (at = strstr(at, words)) != NULL; at++) {
        count++;
    }
    return count;
}

TEST(levels_get_pictures_that_are_cached_mended_and_dropped)
{
    put_text(LIBRARY "games/info/import.yaml", "{version: 1, kind: custom, title: Keep, levels: 2}");
    put_picture("shot.png");
    put_tomb("for last; do :; done\ncase \"$*\" in *--levels) printf '1\\tGate\\n2\\tHall\\n';;\n"
             "*'--level 2 --headless'*) exit 1;; *--screenshot*) cp shot.png \"$last\";; esac");
    open_launcher(1280, 1280);
    assert_true(count_calls("/games/info --level 1 --headless") == 1 && count_in(PICTURES) == 1);
    click("tomb/info");
    settle();
    assert_true(shows("Gate") && count_calls("--level 2 --headless") == 1 && count_in(PICTURES) == 1);
    click("Hall");
    settle();
    assert_int_equal(count_calls("/games/info --level 2 --settings"), 1);

    open_launcher(0, 0);
    assert_int_equal(count_calls("--level 1 --headless"), 1);
    TernFileList *list = tern_files_list(NULL, PICTURES, 0);
    char *path = tern_path_join(PICTURES, list->entries[0].path);
    put_text(path, "damaged");
    open_launcher(0, 0);
    assert_true(count_calls("--level 1 --headless") == 2 && text_of(path)[1] == 'P');
    remove_tree(LIBRARY "games/info");
    open_launcher(0, 0);
    assert_int_equal(count_in(PICTURES), 0);
    tern_free(path);
    tern_free(list);
}

TEST(cards_and_buttons_stay_inside_windows_of_any_size_in_any_language)
{
    put_program("tern-tomb", "echo '{\"imported\": []}'");
    const int sizes[][2] = {{400, 700}, {640, 360}, {3840, 2160}, {3440, 900}};
    const char *const languages[] = {"de", "ar", "fr", "es"}, *const things[] = {"space", "gems", "ui", "Settings",
                                                                                 "Quit"};
    for (size_t i = 0; i < TERN_COUNT(sizes); i++) {
        open_launcher(sizes[i][0], sizes[i][1]);
        TernSettings *settings = tern_edit_resource(tern_app_world(app), TernSettings);
        snprintf(settings->language, sizeof settings->language, "%s", languages[i]);
        frames(3);
        const TernHud *hud = tern_resource(tern_app_world(app), TernHud);
        assert_true(hud->scale > 0.79f);
        for (size_t k = 0; k < TERN_COUNT(things); k++) {
            const TernRect rect = bounds(things[k]);
            assert_true(rect.width > 40 && rect.x >= 0 && rect.x + rect.width <= hud->size.x);
        }
    }
    assert_string_equal(said, "");
}

int main(int argc, char **argv)
{
    static const char *const unset[] = {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "WINEPREFIX", "LANGUAGE"};
    for (size_t i = 0; i < TERN_COUNT(unset); i++) {
        unsetenv(unset[i]);
    }
    setenv("LC_ALL", "C", 1);
    if (argc > 1 && strcmp(argv[1], "window") == 0) {
        return run_window_tests();
    }
    tern_log_set_sink((TernLogSink){.write = keep_message});
    const struct CMUnitTest tests[] = {
        launcher_test(every_device_starts_what_its_card_shows),
        launcher_test(a_game_gets_the_settings_and_its_changes_come_back),
        launcher_test(a_game_that_fails_crashes_or_is_missing_is_told_of),
        launcher_test(the_chooser_imports_a_pack_which_tomb_then_remembers),
        launcher_test(typing_a_path_narrows_the_list_and_a_bad_folder_is_named),
        launcher_test(a_large_folder_is_read_whole_and_in_order),
        launcher_test(an_import_shows_its_progress_and_cancel_ends_the_whole_queue),
        launcher_test(levels_get_pictures_that_are_cached_mended_and_dropped),
        launcher_test(cards_and_buttons_stay_inside_windows_of_any_size_in_any_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
