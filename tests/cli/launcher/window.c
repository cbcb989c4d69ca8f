// The real `tern` and its real games in a window, driven by xdotool. Run it under xvfb-run.
#include "cli/run.h"
#include "support/drop.h"

#include <signal.h>
#include <time.h>

static pid_t launcher, manager;

static bool shell(const char *line)
{
    return system(line) == 0; // NOLINT(cert-env33-c): the test's own commands.
}

static void await(const char *line)
{
    for (const uint64_t since = tern_clock_ns(); !shell(line);) {
        if (tern_clock_ns() - since > 200000000000u) {
            shell("cat err home/.cache/tern/logs/*");
            fail_msg("never true: %s", line);
        }
        nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    }
}

#define ACTIVE(title) "[ \"$(xdotool getactivewindow getwindowname 2>/dev/null)\" = '" title "' ]"
// Without a delay, a key that is pressed twice would count as held.
#define KEYS(names) assert_true(shell("xdotool key --delay 60 " names))
#define LOGGED(words) "grep -q '" words "' err"
#define STALE_PICTURE "home/.cache/tern/pictures/0000000000000000-9.png"
#define LAUNCHER_IS_AWAY "! xdotool search --onlyvisible --name '^Tern$' >/dev/null"

static int open_launcher(void **state)
{
    char here[2048], home[sizeof here + 8];
    if (enter_scratch(state) != 0 || !getcwd(here, sizeof here)) {
        return -1;
    }
    snprintf(home, sizeof home, "%s/home", here);
    setenv("HOME", home, 1);
    put_text("home/.config/tern/settings.yaml", "settings: {width: 480, height: 360}");
    put_text(STALE_PICTURE, "");
    manager = START("openbox");
    await("xdotool get_desktop >/dev/null 2>&1");
    launcher = START(TERN_COMMAND, "--size", "480x360");
    await(ACTIVE("Tern"));
    await("[ ! -e " STALE_PICTURE " ]"); // It has shown a frame by the time it has read the library.
    return 0;
}

static int close_launcher(void **state)
{
    int status = -1;
    kill(launcher, SIGTERM);
    waitpid(launcher, &status, 0);
    kill(manager, SIGTERM);
    waitpid(manager, NULL, 0);
    return leave_scratch(state) | status;
}

TEST(a_game_starts_with_a_changed_setting_and_the_launcher_comes_back)
{
    KEYS("shift+Tab shift+Tab Return Down Return"); // Settings, Full screen.
    await("grep -q 'fullscreen: true' home/.config/tern/settings.yaml");
    await("xdotool getactivewindow getwindowgeometry | grep -q 640x400");
    KEYS("Escape Tab Tab Tab Tab Return"); // Quit, and three cards.
    await(ACTIVE("Gems in Lua"));
    await(LAUNCHER_IS_AWAY);
    await("xdotool getactivewindow getwindowgeometry | grep -q 640x400");
    KEYS("alt+F4");
    await(ACTIVE("Tern"));
    await(LOGGED("Gems has ended"));

    KEYS("Return");
    await(ACTIVE("Gems in Lua"));
    assert_true(shell("kill -SEGV $(xdotool getactivewindow getwindowpid)"));
    await(ACTIVE("Tern"));
    await(LOGGED("Gems crashed"));
}

TEST(a_dropped_game_is_imported_gets_a_picture_and_plays)
{
    assert_true(shell("'" TOMB_COMMAND "' build 'my game' >/dev/null && xdotool getactivewindow >window"));
    char here[2048], uri[sizeof here + 32], id[32];
    take_file("window", id, sizeof id);
    snprintf(uri, sizeof uri, "file://%s/my%%20game\r\n", getcwd(here, sizeof here));
    drop_on(strtoul(id, NULL, 10), uri);
    await(LOGGED("imported "));
    await("cp home/.cache/tern/pictures/*-1.png picture.png 2>/dev/null");
    const Picture picture = look_at_picture("picture.png");
    assert_true(picture.width == 480 && picture.covered > 480 * 270 / 2);

    KEYS("Escape Return"); // Closes the report, and opens the game's levels.
    await("ls home/.cache/tern/pictures/*-2.png >/dev/null 2>&1");
    KEYS("Down Return");
    await(ACTIVE("Tern Tomb"));
    await(LAUNCHER_IS_AWAY);
    await("tr '\\0' ' ' </proc/$(xdotool getactivewindow getwindowpid)/cmdline | grep -q 'games/tern --level 1 '");
    KEYS("alt+F4");
    await(ACTIVE("Tern"));
    await(LOGGED(" has ended"));
}

int run_window_tests(void)
{
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_game_starts_with_a_changed_setting_and_the_launcher_comes_back, open_launcher,
                                        close_launcher),
        cmocka_unit_test_setup_teardown(a_dropped_game_is_imported_gets_a_picture_and_plays, open_launcher,
                                        close_launcher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
