// A real window under a window manager, driven by xdotool. The program starts an X server of its own, so that it never
// types into a person's desktop.
#include "support/drop.h"

#include <epoxy/glx.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <tern/gfx.h>
#include <tern/input.h>
#include <tern/platform/feature.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static TernWindow *window;
static pid_t manager;
static const char *own_program;

static pid_t start(const char *const *arguments)
{
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ), 0);
    return child;
}

static bool succeeds(const char *const *arguments)
{
    int status = 0;
    return waitpid(start(arguments), &status, 0) > 0 && status == 0;
}

#define xdotool(...) assert_true(succeeds((const char *[]){"xdotool", __VA_ARGS__, NULL}))
#define OUR_WINDOW "search", "--name", "^Tern test"

static void pause_unless_late(uint64_t since)
{
    assert_true(tern_clock_ns() - since < 30000000000u);
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

// Later events of the same poll are kept for the next call.
static TernWindowEvent wait_for(TernWindowEventKind kind)
{
    static size_t next;
    for (const uint64_t since = tern_clock_ns();; next = 0) {
        size_t count = 0;
        const TernWindowEvent *events = tern_window_events(window, &count);
        while (next < count) {
            if (events[next++].kind == kind) {
                return events[next - 1];
            }
        }
        pause_unless_late(since);
        tern_window_poll(window);
    }
}

static void wait_for_size(int width, int height)
{
    while (tern_window_size(window).width != width || tern_window_size(window).height != height) {
        wait_for(TERN_WINDOW_RESIZED);
    }
}

static int open_desktop(void **state)
{
    (void)state;
    manager = start((const char *[]){"openbox", NULL});
    for (const uint64_t since = tern_clock_ns(); !succeeds((const char *[]){"xdotool", "get_desktop", NULL});) {
        pause_unless_late(since);
    }
    window = tern_window_create(&(TernWindowDesc){.title = "Tern test", .width = 320, .height = 200});
    assert_non_null(window);
    wait_for(TERN_WINDOW_FOCUS_GAINED);
    return 0;
}

static int close_desktop(void **state)
{
    (void)state;
    tern_window_destroy(window);
    kill(manager, SIGTERM);
    return waitpid(manager, NULL, 0) == manager ? 0 : -1;
}

TEST(there_is_a_display_and_the_title_reaches_it)
{
    assert_true(tern_display_available() && !tern_window_is_offscreen(window));
    tern_window_set_title(window, "Tern test: renamed ♻");
    assert_string_equal(tern_window_title(window), "Tern test: renamed ♻");
    tern_window_poll(window);
    xdotool("search", "--name", "renamed");
}

TEST(keys_arrive_as_usb_usages_and_as_text)
{
    xdotool("keydown", "a");
    assert_int_equal(wait_for(TERN_WINDOW_KEY_DOWN).code, 4);
    assert_true(tern_window_key_down(window, TERN_KEY_A) && tern_window_key_pressed(window, TERN_KEY_A));
    const TernWindowEvent text = wait_for(TERN_WINDOW_TEXT);
    assert_string_equal(text.text, "a");
    xdotool("keyup", "a");
    assert_int_equal(wait_for(TERN_WINDOW_KEY_UP).code, 4);
    assert_false(tern_window_key_down(window, TERN_KEY_A) || tern_window_key_pressed(window, TERN_KEY_A));
}

TEST(the_mouse_moves_clicks_and_scrolls)
{
    xdotool(OUR_WINDOW, "mousemove", "--window", "%1", "30", "40");
    while (tern_window_mouse_position(window).x != 30) {
        wait_for(TERN_WINDOW_MOUSE_MOTION);
    }
    const char *const x_buttons[] = {"1", "2", "3", "8", "9"};
    for (int i = 0; i < 5; i++) {
        xdotool("mousedown", x_buttons[i]);
        const TernWindowEvent down = wait_for(TERN_WINDOW_BUTTON_DOWN);
        assert_true(down.code == i + 1 && down.position.x == 30 && down.position.y == 40);
        assert_true(tern_window_button_down(window, i + 1) && tern_window_button_pressed(window, TERN_MOUSE_LEFT + i));
        xdotool("mouseup", x_buttons[i]);
        assert_int_equal(wait_for(TERN_WINDOW_BUTTON_UP).code, i + 1);
    }
    xdotool("click", "4");
    assert_near(wait_for(TERN_WINDOW_MOUSE_WHEEL).delta.y, 1, 0);
}

TEST(a_captured_mouse_moves_past_the_edge)
{
    assert_true(tern_window_set_mouse_captured(window, true) && tern_window_mouse_captured(window));
    tern_window_poll(window);
    for (float moved = 0; moved < 1000;) {
        xdotool("mousemove_relative", "100", "0");
        moved += wait_for(TERN_WINDOW_MOUSE_MOTION).delta.x;
    }
    assert_true(tern_window_set_mouse_captured(window, false));
}

// Without either extension GLX has no way to wait for the screen.
static int interval_in_the_driver(void)
{
    Display *display = glXGetCurrentDisplay();
    unsigned interval = 0;
    assert_non_null(display);
    if (epoxy_has_glx_extension(display, 0, "GLX_EXT_swap_control")) {
        glXQueryDrawable(display, glXGetCurrentDrawable(), GLX_SWAP_INTERVAL_EXT, &interval);
    } else if (epoxy_has_glx_extension(display, 0, "GLX_MESA_swap_control")) {
        interval = (unsigned)glXGetSwapIntervalMESA();
    }
    return (int)interval;
}

TEST(the_swap_interval_is_the_one_that_the_driver_reports)
{
    assert_int_equal(tern_window_swap_interval(window), interval_in_the_driver());
    for (int interval = 2; interval >= 0; interval--) {
        const bool granted = tern_window_set_swap_interval(window, interval);
        assert_int_equal(granted, interval_in_the_driver() == interval);
        assert_int_equal(tern_window_swap_interval(window), interval_in_the_driver());
        if (!granted) {
            assert_error_contains("refuses a swap interval");
        }
    }
}

// Whether the X server shows exactly this much red, and as much blue below it. Xvfb keeps its screen in a file that
// ends with the pixels.
static bool screen_shows(size_t half)
{
    static uint32_t pixels[800 * 600];
    FILE *file = fopen("Xvfb_screen0", "rb");
    assert_true(file && fseek(file, -(long)sizeof pixels, SEEK_END) == 0 && fread(pixels, sizeof pixels, 1, file) == 1);
    fclose(file);
    size_t red = 0, blue = 0;
    for (size_t i = 0; i < TERN_COUNT(pixels); i++) {
        red += (pixels[i] & 0xFFFFFF) == 0xFF0000 && blue == 0;
        blue += (pixels[i] & 0xFFFFFF) == 0x0000FF;
    }
    return red == half && blue == half;
}

static void check_picture(TernGfx *gfx, int width, int height)
{
    wait_for_size(width, height);
    const TernRect top = {0, 0, (float)width, (float)height / 2};
    for (const uint64_t since = tern_clock_ns(); !screen_shows((size_t)(width * height / 2));) {
        assert_true(tern_gfx_clear(gfx, (TernColor){0, 0, 1, 1}));
        assert_true(tern_gfx_clear_parts(gfx, &(TernClear){TERN_CLEAR_COLOR, {1, 0, 0, 1}, .area = &top}));
        assert_true(tern_gfx_present(gfx));
        assert_int_equal(tern_gfx_last_frame_stats(gfx).driver_errors, 0);
        pause_unless_late(since);
    }
}

TEST(the_picture_follows_resizing_full_screen_and_a_lost_context)
{
    TernGfx *gfx = tern_gfx_create(&(TernGfxDesc){.window = window, .samples = 4, .srgb = true, .debug = true});
    assert_non_null(gfx);
    check_picture(gfx, 320, 200);
    xdotool(OUR_WINDOW, "windowsize", "400", "260");
    check_picture(gfx, 400, 260);
    assert_true(tern_window_set_fullscreen(window, true) && tern_window_fullscreen(window));
    check_picture(gfx, 800, 600);
    assert_true(tern_window_set_fullscreen(window, false) && !tern_window_fullscreen(window));
    check_picture(gfx, 400, 260);
    assert_true(tern_window_set_size(window, 200, 100));
    tern_gfx_simulate_loss(gfx);
    assert_false(tern_gfx_present(gfx));
    check_picture(gfx, 200, 100);
    tern_gfx_destroy(gfx);
}

static char typed[64];

TERN_SYSTEM(take_text, receive(TernTextEvent, events, count))
{
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(typed);
        snprintf(typed + length, sizeof typed - length, "%s",
                 events[i].key == TERN_KEY_BACKSPACE ? "<" : events[i].text);
    }
}

TERN_RESOURCE(Seen, (int, jumps), (int, saves), (int, ends), (float, turned));

TERN_SYSTEM(watch_actions, write_res(Seen, seen), res(TernInput, input))
{
    seen->jumps += tern_action(input, "jump").pressed;
    seen->saves += tern_action(input, "save").pressed;
    seen->ends += tern_action(input, "end").pressed;
    seen->turned += tern_action(input, "turn").value;
}

// F1 comes after all that was sent before it.
static Seen catch_up(TernApp *app)
{
    xdotool("key", "F1");
    Seen *seen = tern_edit_resource(tern_app_world(app), Seen);
    for (const uint64_t since = tern_clock_ns(); !seen->ends; pause_unless_late(since)) {
        assert_true(tern_app_frame(app, 3.0 / 60));
    }
    const Seen result = *seen;
    *seen = (Seen){0};
    return result;
}

// It is headless only so that it opens no second window, and leaves the user's settings alone.
static TernApp *app_in_window(void)
{
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.threads = 1, .headless = true});
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    tern_app_add_feature(app, tern_platform_feature(), NULL);
    tern_edit_resource(tern_app_world(app), TernDisplay)->window = window;
    tern_set_resource(tern_app_world(app), (Seen));
    tern_add_system(app, watch_actions);
    tern_add_system(app, take_text, .stage = TERN_FRAME_INPUT, .after = {"controls"});
    tern_bind(app, "jump", TERN_KEY_S);
    tern_bind(app, "save", TERN_KEY_S, .with = {TERN_KEY_CONTROL});
    tern_bind(app, "end", TERN_KEY_F1);
    tern_bind(app, "turn", TERN_MOUSE_MOTION_X, .inverted = true);
    catch_up(app);
    return app;
}

TEST(real_keys_drive_actions_type_text_and_rebind)
{
    TernApp *app = app_in_window();
    TernControls *controls = tern_controls(app);
    xdotool("key", "--delay", "0", "s");
    assert_int_equal(catch_up(app).jumps, 1);
    xdotool("key", "ctrl+s");
    const Seen seen = catch_up(app);
    assert_true(seen.jumps == 0 && seen.saves == 1 && !typed[0]);

    controls->text_entry = true;
    catch_up(app);
    xdotool("key", "s", "shift+o", "BackSpace", "exclam");
    assert_int_equal(catch_up(app).jumps, 0);
    assert_string_equal(typed, "sO<!");
    controls->text_entry = false;

    size_t count = 0;
    TernBinding binding = tern_controls_bindings(controls, &count)[0];
    tern_controls_listen(controls, &binding);
    xdotool("key", "shift+j");
    for (const uint64_t since = tern_clock_ns(); tern_controls_heard(controls, &binding) != TERN_LISTEN_HEARD;) {
        pause_unless_late(since);
        assert_true(tern_app_frame(app, 0));
    }
    tern_controls_change(controls, 0, &binding);
    const TernBindingLabel label = tern_controls_label(controls, &binding);
    assert_string_equal(label.text, "Shift+J");
    xdotool("key", "s", "j");
    assert_int_equal(catch_up(app).jumps, 0);
    xdotool("key", "shift+j");
    assert_int_equal(catch_up(app).jumps, 1);
    tern_app_destroy(app);
}

TEST(the_controls_capture_the_mouse)
{
    TernApp *app = app_in_window();
    tern_controls(app)->capture_mouse = true;
    catch_up(app);
    assert_true(tern_window_mouse_captured(window));
    for (int i = 0; i < 3; i++) {
        xdotool("mousemove_relative", "150", "0");
        assert_near(catch_up(app).turned, -150, 0);
    }
    tern_controls(app)->capture_mouse = false;
    catch_up(app);
    assert_false(tern_window_mouse_captured(window));
    tern_app_destroy(app);
}

TEST(the_clipboard_keeps_text)
{
    assert_true(tern_window_set_clipboard(window, "Grüße ♻"));
    char *text = tern_window_clipboard(window);
    assert_string_equal(text, "Grüße ♻");
    tern_free(text);
}

TEST(dropped_files_arrive_one_by_one_with_their_names_decoded)
{
    char id[32];
    snprintf(id, sizeof id, "%lu", glXGetCurrentDrawable());
    const pid_t source = start((const char *[]){own_program, "--drop", id, NULL});
    assert_string_equal(wait_for(TERN_WINDOW_FILE_DROPPED).path, "/games/Gr\u00fcne H\u00f6hle.phd");
    assert_string_equal(wait_for(TERN_WINDOW_FILE_DROPPED).path, "/games/100%");
    int status = -1;
    assert_int_equal(waitpid(source, &status, 0), source);
    assert_int_equal(status, 0);
}

TEST(waiting_ends_at_an_event_and_leaves_it_for_the_poll)
{
    const pid_t typist = start((const char *[]){"xdotool", "sleep", "0.1", "key", "F7", NULL});
    do {
        tern_window_wait(window, 1000); // Longer than the test may take.
        tern_window_poll(window);
    } while (!tern_window_key_pressed(window, TERN_KEY_F7));
    assert_int_equal(waitpid(typist, NULL, 0), typist);
}

TEST(a_window_leaves_the_desktop_and_comes_back_with_the_focus)
{
    tern_window_set_visible(window, false);
    wait_for(TERN_WINDOW_FOCUS_LOST);
    assert_false(succeeds((const char *[]){"xdotool", "search", "--onlyvisible", "--name", "^Tern test", NULL}));
    tern_window_set_visible(window, true);
    wait_for(TERN_WINDOW_FOCUS_GAINED);
    xdotool("search", "--onlyvisible", "--name", "^Tern test");
}

TEST(losing_focus_releases_keys_and_closing_quits)
{
    xdotool("keydown", "Left");
    assert_int_equal(wait_for(TERN_WINDOW_KEY_DOWN).code, TERN_KEY_LEFT);
    TernWindow *other = tern_window_create(&(TernWindowDesc){.title = "Other", .width = 50, .height = 50});
    wait_for(TERN_WINDOW_FOCUS_LOST);
    assert_false(tern_window_key_down(window, TERN_KEY_LEFT));
    xdotool("keyup", "Left");
    tern_window_destroy(other);
    wait_for(TERN_WINDOW_FOCUS_GAINED);
    xdotool("key", "alt+F4");
    wait_for(TERN_WINDOW_QUIT);
}

int main(int argc, char **argv)
{
    if (argc == 1) {
#ifdef XVFB_RUN
        setenv("SDL_VIDEODRIVER", "x11", 1);
        execl(XVFB_RUN, XVFB_RUN, "-a", "-s", "-screen 0 800x600x24 -noreset -nocursor -fbdir .", argv[0], "--inside",
              NULL);
        return 1;
#else
        print_message("skipped: %s needs xvfb-run, xdotool and openbox\n", argv[0]);
        return 0;
#endif
    }
    if (argc == 3 && strcmp(argv[1], "--drop") == 0) {
        drop_on(strtoul(argv[2], NULL, 10), "file:///games/Gr%C3%BCne%20H%C3%B6hle.phd\r\nfile:///games/100%25\r\n");
        return 0;
    }
    own_program = argv[0];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_a_display_and_the_title_reaches_it),
        cmocka_unit_test(keys_arrive_as_usb_usages_and_as_text),
        cmocka_unit_test(the_mouse_moves_clicks_and_scrolls),
        cmocka_unit_test(a_captured_mouse_moves_past_the_edge),
        cmocka_unit_test(the_swap_interval_is_the_one_that_the_driver_reports),
        cmocka_unit_test(the_picture_follows_resizing_full_screen_and_a_lost_context),
        cmocka_unit_test(real_keys_drive_actions_type_text_and_rebind),
        cmocka_unit_test(the_controls_capture_the_mouse),
        cmocka_unit_test(the_clipboard_keeps_text),
        cmocka_unit_test(dropped_files_arrive_one_by_one_with_their_names_decoded),
        cmocka_unit_test(waiting_ends_at_an_event_and_leaves_it_for_the_poll),
        cmocka_unit_test(a_window_leaves_the_desktop_and_comes_back_with_the_focus),
        cmocka_unit_test(losing_focus_releases_keys_and_closing_quits),
    };
    return strcmp(argv[1], "--inside") == 0 ? cmocka_run_group_tests(tests, open_desktop, close_desktop) : 2;
}
