// The window with no display.
#include "support/test.h"

#include <epoxy/gl.h>
#include <signal.h>
#include <stdlib.h>
#include <tern/platform.h>

static void count_warning(void *user, TernLogLevel level, const char *message)
{
    *(int *)user += level == TERN_LOG_WARNING && strstr(message, "no display");
}

TEST(a_window_falls_back_to_an_offscreen_core_context_and_says_so)
{
    int warnings = 0;
    const TernLogSink old = tern_log_set_sink((TernLogSink){.write = count_warning, .user = &warnings});
    assert_false(tern_display_available());
    tern_window_destroy(tern_window_create(&(TernWindowDesc){.hidden = true}));
    TernWindow *window = tern_window_create(NULL);
    tern_log_set_sink(old);
    assert_non_null(window);
    assert_int_equal(warnings, 1);
    assert_true(tern_window_is_offscreen(window));
    assert_false(tern_display_available());

    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    assert_true(epoxy_gl_version() >= 33 && profile == GL_CONTEXT_CORE_PROFILE_BIT);
    assert_string_equal(tern_window_title(window), "Tern");
    assert_memory_equal((TernWindowSize[]){tern_window_size(window)}, (&(TernWindowSize){1280, 720, 1280, 720}),
                        sizeof(TernWindowSize));
    assert_near(tern_window_dpi_scale(window), 1, 0);
    assert_false(tern_window_set_fullscreen(window, true));
    assert_error_contains("no display");
    tern_window_destroy(window);
}

TEST(bad_values_are_refused)
{
    assert_null(tern_window_create(&(TernWindowDesc){.width = -5}));
    assert_error_contains("-5 by 720");
    TernWindow *window = tern_window_create(&(TernWindowDesc){.hidden = true});
    assert_non_null(window);
    assert_false(tern_window_set_size(window, 16385, 1));
    assert_error_contains("from 1 to 16384");
    assert_false(tern_window_set_swap_interval(window, -2));
    assert_false(tern_window_key_down(window, -1) || tern_window_key_down(window, 9999) ||
                 tern_window_button_down(window, 9999));
    tern_window_destroy(window);
}

TEST(a_resize_reaches_only_its_own_window)
{
    TernWindow *a = tern_window_create(&(TernWindowDesc){.hidden = true});
    TernWindow *b = tern_window_create(&(TernWindowDesc){.hidden = true});
    assert_true(a && b && tern_window_set_size(b, 300, 200) && tern_window_poll(a) && tern_window_poll(b));
    size_t count = 0;
    tern_window_events(a, &count);
    assert_int_equal(count, 0);
    const TernWindowEvent *events = tern_window_events(b, &count);
    assert_true(count == 1 && events[0].kind == TERN_WINDOW_RESIZED && events[0].size.pixel_width == 300);
    tern_window_destroy(a);
    tern_window_destroy(b);
}

TEST(a_request_to_end_the_process_is_a_quit_event)
{
    TernWindow *window = tern_window_create(&(TernWindowDesc){.hidden = true});
    const uint64_t start = tern_clock_ns();
    assert_true(window && tern_window_poll(window));
    assert_near(tern_window_frame_time(window), 0, 0);
    raise(SIGTERM);
    assert_false(tern_window_poll(window));
    const double seconds = tern_window_frame_time(window);
    assert_true(seconds > 0 && seconds <= (double)(tern_clock_ns() - start) * 1.001e-9);
    assert_true(tern_window_poll(window));
    tern_window_destroy(window);
}

int main(void)
{
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_falls_back_to_an_offscreen_core_context_and_says_so),
        cmocka_unit_test(bad_values_are_refused),
        cmocka_unit_test(a_resize_reaches_only_its_own_window),
        cmocka_unit_test(a_request_to_end_the_process_is_a_quit_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
