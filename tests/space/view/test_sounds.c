#include "studio.h"

enum {
    RATE = 24000,
    TICK_FRAMES = RATE / SPACE_RATE,
};

typedef struct Heard {
    double level; // The root of the mean square.
    double hertz; // The same of the frequency: that of the slope, over the level.
} Heard;

static Studio open_ears(void)
{
    // Nothing has been heard yet, so no device is open.
    const Studio studio = studio_open(&space_sounds_feature);
    assert_true(tern_audio_capture(studio.world, RATE));
    return studio;
}

static Heard hear(const Studio *studio, int ticks)
{
    double squares = 0, slopes = 0;
    for (int tick = 0; tick < ticks; tick++) {
        float samples[TICK_FRAMES][2];
        run_frames(studio->app, 1);
        tern_audio_render(studio->world, samples[0], TICK_FRAMES);
        for (size_t i = 1; i < TICK_FRAMES; i++) {
            assert_true(fabsf(samples[i][0]) < 1);
            squares += pow(samples[i][0], 2);
            slopes += pow(samples[i][0] - samples[i - 1][0], 2);
        }
    }
    return (Heard){sqrt(squares / (ticks * TICK_FRAMES)), RATE / (2 * TERN_DPI) * sqrt(slopes / (squares + 1e-30))};
}

static Heard settle(const Studio *studio)
{
    hear(studio, 25);
    return hear(studio, 60);
}

TEST(the_roar_follows_the_output_and_thins_with_the_air)
{
    const Studio studio = open_ears();
    assert_true(settle(&studio).level < 1e-4);
    tern_edit(studio.world, studio.engine, SpaceThruster)->output = 0.5f;
    const Heard half = settle(&studio);
    tern_edit(studio.world, studio.engine, SpaceThruster)->output = 1;
    const Heard full = settle(&studio);
    assert_true(full.level > 0.05);
    assert_near(half.level / full.level, 0.5, 0.1);
    // Only the hull carries it, and only the low notes.
    studio_go(&studio, SPACE_EARTH, 0, 2e5);
    const Heard vacuum = settle(&studio);
    assert_true(vacuum.level > 0.01 && vacuum.level < 0.7 * full.level && vacuum.hertz < 0.5 * full.hertz);
    tern_edit_resource(studio.world, SpacePilot)->craft = (TernEntity){0};
    assert_true(settle(&studio).level < 1e-4);
    tern_app_destroy(studio.app);
}

TEST(rcs_hisses_and_wind_grows_with_the_pressure)
{
    const Studio studio = open_ears();
    const TernEntity nozzle =
        tern_spawn(studio.world, (SpaceRcs), (SpaceThruster, .output = 1), (SpaceFitting, .craft = studio.craft));
    const Heard hiss = settle(&studio);
    assert_true(hiss.level > 0.005 && hiss.hertz > 2500);
    tern_despawn(studio.world, nozzle);
    double last = 0;
    for (int i = 0; i < 3; i++) {
        tern_edit(studio.world, studio.craft, SpaceCraft)->pressure = 300 * powf(10, (float)i);
        const Heard wind = settle(&studio);
        assert_true(wind.level > 1.5 * last + 1e-3);
        last = wind.level;
    }
    tern_app_destroy(studio.app);
}

TEST(every_happening_is_heard_and_dies_away_but_none_crosses_a_vacuum)
{
    const Studio studio = open_ears();
    for (SpaceHappening what = SPACE_IGNITION; what <= SPACE_EXPLOSION; what++) {
        tern_send(studio.world, (SpaceEffect, .what = what, .position = {50, 0, 0}, .speed = 6));
        assert_true(hear(&studio, 15).level > 0.02);
        hear(&studio, 190);
        assert_true(hear(&studio, 2).level < 1e-4);
    }
    studio_go(&studio, SPACE_MOON, 0, 2e4);
    tern_send(studio.world, (SpaceEffect, .what = SPACE_EXPLOSION, .position = {50, 0, 0}));
    assert_true(hear(&studio, 15).level < 1e-4);
    tern_app_destroy(studio.app);
}

int run_sound_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_roar_follows_the_output_and_thins_with_the_air),
        cmocka_unit_test(rcs_hisses_and_wind_grows_with_the_pressure),
        cmocka_unit_test(every_happening_is_heard_and_dies_away_but_none_crosses_a_vacuum),
    };
    return cmocka_run_group_tests_name("sounds", tests, NULL, NULL);
}
