// Debug lines on screen.
#include "effects.h"

// Through the middles of a row of pixels.
static void rule(TernWorld *world, int row, float z, TernPen pen)
{
    const float y = 1 - ((float)row + 0.5f) * PIXEL;
    tern_debug_line(world, tern_vec3(-2, y, z), tern_vec3(2, y, z), pen);
}

RIG_TEST(lines_have_their_colour_and_hide_behind_surfaces_unless_on_top)
{
    unlit_box(rig, tern_vec3(0, 0, -0.5f), tern_vec3(1, 2, 1), TERN_RGB(0x000080));
    rule(rig->world, 10, -0.5f, TERN_PEN(0xf08000));
    rule(rig->world, 20, -0.5f, TERN_PEN(0xf08000, .on_top = true));
    rule(rig->world, 30, 0, TERN_PEN(0xf08000));
    rule(rig->world, 40, 1, TERN_PEN(0xf08000, .layers = 2));
    tern_edit(rig->world, rig->camera, TernCamera)->layers = 1;
    rig_frame(rig, 0);
    for (int y = 0; y < SIDE; y++) {
        const TernColor8 line = TERN_RGB(0xf08000), box = TERN_RGB(0x000080), black = TERN_RGB(0);
        assert_memory_equal(&rig->pixels[y][4], y == 10 || y == 20 || y == 30 ? &line : &black, 4);
        assert_memory_equal(&rig->pixels[y][32], y == 20 || y == 30 ? &line : &box, 4);
    }
}

TERN_SYSTEM(rule_each_tick, world(world), send(TernDebugLine), res(TernTime, time))
{
    rule(world, (int)time->tick, 0, TERN_PEN(0xffffff));
    if (time->tick == 2) {
        rule(world, 50, 0, TERN_PEN(0xffffff, .seconds = 0.35f));
    }
}

RIG_TEST(a_line_lasts_its_frame_its_tick_or_its_seconds)
{
    static const double frames[] = {0.11, 0.02, 0.3, 0, 0.1, 0.1};
    tern_add_system(rig->app, rule_each_tick);
    for (size_t i = 0; i < TERN_COUNT(frames); i++) {
        if (i == 2) {
            rule(rig->world, 60, 0, TERN_PEN(0xffffff));
        }
        rig_frame(rig, frames[i]);
        const int tick = (int)tern_resource(rig->world, TernTime)->tick;
        for (int y = 0; y < SIDE; y++) {
            const bool shows = y == tick || (y == 50 && tick >= 2 && tick <= 5) || (y == 60 && i == 2);
            assert_int_equal(rig->pixels[y][32].r, shows ? 255 : 0);
        }
    }
    assert_int_equal(tern_resource(rig->world, TernTime)->tick, 6);
}

RIG_TEST(a_line_from_behind_the_eye_shows_whole_on_a_floor)
{
    unlit_box(rig, tern_vec3(0, -0.5f, 0), tern_vec3(40, 1, 40), TERN_RGB(0x000080));
    for (int infinite = 0; infinite < 2; infinite++) {
        tern_set(rig->world, rig->camera, (TernTransform, .position = {0, 2, 0}),
                 (TernCamera, .look_at = {0, 0, -4}, .background = {0, 0, 0, 255}, .infinite_depth = infinite));
        tern_debug_line(rig->world, tern_vec3(0.3f, 0, 10), tern_vec3(0.3f, 0, -15), TERN_PEN(0xff0000));
        rig_frame(rig, 0);
        for (int y = 16; y < SIDE; y++) {
            int count = 0;
            for (int x = 0; x < SIDE; x++) {
                count += rig->pixels[y][x].r == 255;
            }
            assert_int_equal(count, 1);
        }
    }
}

int run_line_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(lines_have_their_colour_and_hide_behind_surfaces_unless_on_top),
        low_quality_test(lines_have_their_colour_and_hide_behind_surfaces_unless_on_top),
        low_quality_test(a_line_lasts_its_frame_its_tick_or_its_seconds),
        low_quality_test(a_line_from_behind_the_eye_shows_whole_on_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
