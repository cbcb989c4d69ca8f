// The clocks of ticks and frames.
#include "fixtures.h"

static uint64_t tick_of(TernApp *app)
{
    return tern_resource(tern_app_world(app), TernTime)->tick;
}

TERN_SYSTEM(note_tick, res(TernTime, time))
{
    note("%d", (int)time->tick);
}

TEST(time_advances_in_first_under_a_public_label)
{
    TernApp *app = app_with((TernAppDesc){.threads = 1, .tick_rate = 50});
    tern_add_system(app, note_tick, .stage = TERN_FIRST, .after = {"time"});
    tern_add_system(app, note_tick, .stage = TERN_FIRST, .before = {"time"});
    run_ticks(app, 2);
    assert_journal("0 1 1 2");
    const TernTime *time = tern_resource(tern_app_world(app), TernTime);
    assert_near(time->seconds, 2 / 50.0, 0);
    assert_near(time->dt, 1 / 50.0, 1e-9);
    tern_app_destroy(app);
}

TERN_SYSTEM(note_frame, world(world), res(TernFrame, frame))
{
    note("%d:%s%s", (int)frame->index, frame->dt == 0 ? "zero" : "some", frame->last ? ":last" : "");
    if (frame->index == 2) {
        tern_quit(world, 0);
    }
}

TEST(no_time_passes_in_the_first_frame)
{
    for (int headless = 0; headless < 2; headless++) {
        TernApp *app = app_with((TernAppDesc){.threads = 1, .headless = headless});
        tern_add_system(app, note_frame, .stage = TERN_FRAME_INPUT);
        assert_int_equal(tern_app_run(app), 0);
        assert_journal("1:zero 2:some");
    }
}

TEST(a_second_holds_the_same_ticks_at_any_frame_rate)
{
    static const int rates[] = {10, 30, 59, 60, 61, 144, 1000};
    for (size_t i = 0; i < TERN_COUNT(rates); i++) {
        TernApp *app = app_with((TernAppDesc){.threads = 1});
        for (int frame = 1; frame <= 3 * rates[i]; frame++) {
            assert_ok(tern_app_frame(app, 1.0 / rates[i]));
            assert_int_equal(tick_of(app), frame * 60 / rates[i]);
            assert_near(tern_resource(tern_app_world(app), TernFrame)->alpha, frame * 60 % rates[i] / (double)rates[i],
                        1e-5);
        }
        tern_app_destroy(app);
    }
}

TEST(a_long_frame_runs_only_so_many_ticks_and_owes_none)
{
    TernApp *app = app_with((TernAppDesc){.threads = 1, .max_catch_up = 3});
    assert_ok(tern_app_frame(app, 1e12));
    assert_int_equal(tern_resource(tern_app_world(app), TernFrame)->ticks, 3);
    assert_ok(tern_app_frame(app, 0) && tern_app_frame(app, -5) && tern_app_frame(app, NAN));
    assert_int_equal(tick_of(app), 3);
    assert_ok(tern_app_frame(app, 1 / 60.0));
    assert_int_equal(tick_of(app), 4);
    tern_app_destroy(app);
}

APP_TEST(pause_stops_ticks_but_not_frames_and_speed_scales_them)
{
    TernFrame *frame = tern_edit_resource(world, TernFrame);
    mark(app, "tick");
    mark(app, "draw", .stage = TERN_FRAME_DRAW);
    frame->paused = true;
    assert_ok(tern_app_frame(app, 1));
    frame->paused = false;
    assert_ok(tern_app_frame(app, 1 / 60.0));
    assert_journal("draw tick draw");
    frame->speed = 2;
    assert_ok(tern_app_frame(app, 1 / 60.0));
    frame->speed = 0.5f;
    assert_ok(tern_app_frame(app, 1 / 60.0) && tern_app_frame(app, 1 / 60.0));
    assert_journal("tick tick draw draw tick draw");
}

int test_clock(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_advances_in_first_under_a_public_label),
        cmocka_unit_test(no_time_passes_in_the_first_frame),
        cmocka_unit_test(a_second_holds_the_same_ticks_at_any_frame_rate),
        cmocka_unit_test(a_long_frame_runs_only_so_many_ticks_and_owes_none),
        cmocka_unit_test(pause_stops_ticks_but_not_frames_and_speed_scales_them),
    };
    return cmocka_run_group_tests_name("clock", tests, NULL, NULL);
}
