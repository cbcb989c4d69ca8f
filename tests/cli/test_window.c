// `tern view` in a real window, driven by xdotool. Run it under xvfb-run.
#include "run.h"

#include <signal.h>

static void xdotool_line(const char *const *line)
{
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("xdotool.log", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        execvp(line[0], (char *const *)line);
        _exit(127);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

#define XDOTOOL(...) xdotool_line((const char *[]){"timeout", "60", "xdotool", __VA_ARGS__, NULL})
#define WINDOW "search", "--sync", "--onlyvisible", "--name", "card.glb - Tern viewer"

static pid_t start_viewer(void)
{
    put_card("card.glb", "");
    const pid_t viewer =
        START(TERN_COMMAND, "view", "card.glb", "--size", "600x200", "--ticks", "36000", "--screenshot", "shot.png");
    XDOTOOL(WINDOW);
    return viewer;
}

static void enter_window(void)
{
    XDOTOOL(WINDOW, "windowfocus", "--sync", "mousemove", "--window", "%1", "30", "100");
}

static pid_t open_viewer(void)
{
    const pid_t viewer = start_viewer();
    enter_window();
    return viewer;
}

static Picture escape(pid_t viewer)
{
    XDOTOOL("key", "Escape");
    assert_string_equal(finish(viewer, 0).err, "");
    return look_at_picture("shot.png");
}

static Picture untouched(void)
{
    RUN(0, "view", "card.glb", "--size", "600x200", "--ticks", "1", "--screenshot", "home.png");
    return look_at_picture("home.png");
}

#define DRAG(button, distance) "mousedown", button, "mousemove_relative", distance, "0", "mouseup", button

TEST(dragging_turns_the_model_round)
{
    // As on the slowest machine, it finds the focus and the whole drag waiting for one frame.
    const pid_t viewer = start_viewer();
    assert_int_equal(kill(viewer, SIGSTOP), 0);
    assert_int_equal(waitpid(viewer, NULL, WUNTRACED), viewer);
    XDOTOOL("search", "--maxdepth", "0", "", "windowfocus", "--sync"); // The root window.
    enter_window();
    XDOTOOL(DRAG("1", "524")); // Half a turn.
    assert_int_equal(kill(viewer, SIGCONT), 0);
    const Picture picture = escape(viewer);
    assert_true(picture.green > 5000 && picture.red == 0);
}

TEST(the_wheel_zooms_and_a_right_drag_pans)
{
    pid_t viewer = open_viewer();
    XDOTOOL("click", "--repeat", "5", "--delay", "20", "5");
    const Picture far = escape(viewer), home = untouched();
    // Five notches double the distance.
    assert_near((double)far.red / (double)home.red, 0.25, 0.03);
    viewer = open_viewer();
    XDOTOOL(DRAG("3", "100"));
    // What is 2.5 away follows the pointer; the triangle's centroid lies 0.16 behind that.
    assert_near(escape(viewer).center_x, home.center_x + 100 * 2.5 / 2.66, 3);
}

TEST(keys_zoom_and_frame_the_model_again)
{
    pid_t viewer = open_viewer();
    XDOTOOL("keydown", "minus", "sleep", "0.7", "keyup", "minus");
    const Picture far = escape(viewer), home = untouched();
    assert_in_range(far.red, 1, home.red - 1);
    viewer = open_viewer();
    XDOTOOL("keydown", "Left", "sleep", "0.5", "keyup", "Left", "key", "f");
    assert_true(escape(viewer).hash == home.hash);
}

#define AWAIT_TITLE(title) XDOTOOL("search", "--sync", "--name", title)

TEST(keys_switch_and_pause_animations_and_the_title_names_them)
{
    put_turning_card("card.glb");
    const pid_t viewer =
        START(TERN_COMMAND, "view", "card.glb", "--size", "200x200", "--ticks", "3600", "--screenshot", "shot.png");
    XDOTOOL(WINDOW, "windowfocus", "--sync", "key", "n");
    AWAIT_TITLE("^Turn .2 of 3. - card.glb");
    XDOTOOL("key", "0");
    AWAIT_TITLE("^at rest");
    XDOTOOL("key", "b", "key", "space");
    AWAIT_TITLE("^Back .3 of 3, paused");
    XDOTOOL("sleep", "0.5");
    const Picture picture = escape(viewer);
    assert_true(picture.green > 500 && picture.red == 0);
}

TEST(the_picture_follows_the_window_and_a_request_to_close_ends_well)
{
    const pid_t viewer = open_viewer();
    XDOTOOL(WINDOW, "windowsize", "--sync", "300", "400", "sleep", "0.5");
    assert_int_equal(kill(viewer, SIGTERM), 0);
    finish(viewer, 0);
    const Picture picture = look_at_picture("shot.png");
    assert_true(picture.width == 300 && picture.height == 400 && picture.red > 5000);
}

// With MSAA, the pixels along an edge are neither the card's red nor the background.
TEST(a_software_renderer_draws_a_window_at_low_quality_and_a_headless_run_at_high)
{
    put_card("card.glb", "");
    finish(START("env", "LIBGL_ALWAYS_SOFTWARE=1", TERN_COMMAND, "view", "card.glb", "--size", "200x200", "--ticks",
                 "1", "--screenshot", "low.png"),
           0);
    RUN(0, "view", "card.glb", "--size", "200x200", "--headless", "--screenshot", "high.png");
    const Picture low = look_at_picture("low.png"), high = look_at_picture("high.png");
    assert_true(low.covered > 1000 && low.covered == low.pure_red);
    assert_true(high.pure_red > 1000 && high.covered > high.pure_red);
}

TEST(a_window_without_opengl_is_status_1)
{
    put_card("card.glb", "");
    const pid_t viewer = START("env", "MESA_GL_VERSION_OVERRIDE=2.1", TERN_COMMAND, "view", "card.glb", "--ticks", "5");
    assert_contains(finish(viewer, 1).err, "OpenGL");
}

int main(int argc, char **argv)
{
    setenv("SDL_VIDEODRIVER", "x11", 1);
    // SDL takes a click that it reads within 10 ms of the focus for the one that gave the focus, and drops it.
    setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", 0);
    const struct CMUnitTest tests[] = {
        scratch_test(dragging_turns_the_model_round),
        scratch_test(the_wheel_zooms_and_a_right_drag_pans),
        scratch_test(keys_zoom_and_frame_the_model_again),
        scratch_test(keys_switch_and_pause_animations_and_the_title_names_them),
        scratch_test(the_picture_follows_the_window_and_a_request_to_close_ends_well),
        scratch_test(a_software_renderer_draws_a_window_at_low_quality_and_a_headless_run_at_high),
        scratch_test(a_window_without_opengl_is_status_1),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
