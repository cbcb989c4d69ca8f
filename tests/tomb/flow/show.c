// What is heard, on a captured device, and films.
#include "rig.h"

#include "support/wav.h"
#include "tomb/show/notices.h"
#include "tomb/show/show.h"
#include "tomb/world/sounds.h"

#include <tern/audio.h>
#include <tern/save/game.h>
#include <tern/video.h>

enum {
    RATE = 12000,
    TICK_FRAMES = RATE / TOMB_TICK_RATE,
    KEPT_TICKS = 3,
};

static float samples[2 * KEPT_TICKS * TICK_FRAMES];

TERN_RESOURCE(Asked, presentation, (int32_t, sounds, TOMB_SOUND_IDS));

TERN_SYSTEM(count_sounds, write_res(Asked, asked), receive(TombSound, sounds, count))
{
    for (size_t i = 0; i < count; i++) {
        asked->sounds[sounds[i].id] += !sounds[i].stop;
    }
}

static void begin_shown(int32_t level, bool video)
{
    TernApp *app = tern_app_create(
        &(TernAppDesc){.title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .headless = true});
#ifdef TOMB_HAS_VIDEO
    assert_ok(!video || tern_app_add_feature(app, tern_video_feature(), NULL));
#else
    (void)video;
#endif
    assert_ok(tern_app_add_feature(app, &tomb_show_feature, NULL));
    tern_set_resource(tern_app_world(app), (Asked));
    tern_add_system(app, count_sounds, .stage = TERN_FRAME_PREPARE);
    assert_ok(tern_audio_capture(tern_app_world(app), RATE));
    begin_in(app, &(TombGameDesc){.game = "game", .level = level});
}

// Keeps the last KEPT_TICKS.
static void hear(int ticks)
{
    for (int i = ticks - 1; i >= 0; i--) {
        assert_ok(tern_app_frame(rig.play.app, 1.0 / TOMB_TICK_RATE));
        tern_audio_render(rig.play.world, samples + 2 * TICK_FRAMES * (KEPT_TICKS - 1 - i % KEPT_TICKS), TICK_FRAMES);
    }
}

static double level_of(double hertz)
{
    return amplitude_at(samples, 2, KEPT_TICKS * TICK_FRAMES, hertz / RATE);
}

// A second of the first note, and two of the second, at half of full scale.
static void put_notes(const char *path, double first, double second)
{
    TernText wav = wav_header(1, 2, RATE, 16, 3 * RATE * 4);
    for (int i = 0; i < 3 * RATE; i++) {
        const int16_t sample = (int16_t)(16384 * sin(TWO_PI * (i < RATE ? first : second) * i / RATE));
        put_little(&wav, (uint64_t)(uint16_t)sample * 0x10001, 4);
    }
    put_file(path, wav.items, wav.count);
    tern_array_free(&wav);
}

static void ask(TombAsk what)
{
    tern_post(rig.play.app, (TombFlowRequest, .ask = what));
}

TEST(ambience_fades_in_and_a_cue_plays_over_it_and_goes_on_after_a_load)
{
    put_game("game");
    put_notes("game/music/Track57.wav", 300, 300);
    put_notes("game/music/003.WAV", 600, 900);
    put_notes("game/other/rain.wav", 1200, 1200);
    begin_shown(1, false);
    hear(16);
    assert_near(level_of(300), 0.5 * 0.5, 0.04);
    hear(20);
    assert_near(level_of(300), 0.5, 0.03);
    place_her(tomb_point(5632, 0, 2560));
    hear(10);
    assert_near(level_of(600), 0.5 * 0.5, 0.03);
    assert_near(level_of(300), 0.5, 0.03);
    assert_int_equal(tern_resource(rig.play.world, Asked)->sounds[173], 1);
    hear(30);
    assert_ok(tern_save(rig.play.app, "save.yaml"));

    begin_shown(2, false);
    hear(5);
    assert_near(level_of(1200), 0.5, 0.03);
    assert_ok(tern_load(rig.play.app, "save.yaml"));
    hear(6);
    assert_near(level_of(900), 0.5 * 0.5, 0.03);
    assert_near(level_of(600), 0, 0.01);
    hear(50);
    assert_near(level_of(300), 0.5, 0.03);
    assert_near(level_of(900) + level_of(1200), 0, 0.01);
    assert_int_equal(tern_resource(rig.play.world, Asked)->sounds[173], 0);
    assert_string_equal(rig.log, "");
}

TEST(a_cutscenes_track_keeps_its_time_through_a_pause_and_ends_with_a_skip)
{
    put_game("game");
    put_notes("game/MUSIC/23.wav", 600, 900);
    begin_shown(1, false);
    ask(TOMB_ASK_SKIP_LEVEL);
    hear(20);
    tern_edit_resource(rig.play.world, TernFrame)->paused = true;
    hear(30);
    assert_near(level_of(600), 0, 0.01);
    tern_edit_resource(rig.play.world, TernFrame)->paused = false;
    hear(6);
    assert_near(level_of(600), 0.5, 0.03);
    hear(12);
    assert_near(level_of(900), 0.5, 0.03);
    ask(TOMB_ASK_SKIP);
    hear(15);
    assert_int_equal(flow()->phase, TOMB_AT_STATISTICS);
    assert_near(level_of(900), 0, 0.01);
}

TEST(missing_films_and_music_are_skipped_with_one_notice)
{
    put_game("game");
    begin_shown(0, true);
    hear(6);
    assert_int_equal(flow()->phase, TOMB_AT_TITLE);
    assert_contains(tern_resource(rig.play.world, TernNotices)->lines[0].text, "Missing films and music");
    ask(TOMB_ASK_NEW_GAME);
    hear(6);
    place_her(tomb_point(5632, 0, 2560));
    hear(3);
    assert_int_equal(tern_resource(rig.play.world, Asked)->sounds[10], 1);
    assert_contains(rig.log, "game/FMV/LOGO.RPL: no such file");
    assert_int_equal(rig.logged, 1);
}

TEST(a_notice_hides_no_other_and_is_not_shown_twice)
{
    put_game("game");
    begin_shown(0, false);
    hear(6);
    tomb_notify(rig.play.world, "One");
    tomb_notify(rig.play.world, "Two");
    tomb_notify(rig.play.world, "One");
    const TernNotice *lines = tern_resource(rig.play.world, TernNotices)->lines;
    assert_string_equal(lines[0].text, "One");
    assert_string_equal(lines[1].text, "Two");
    assert_contains(lines[2].text, "Missing films and music");
    // The short ones are over after three seconds, and make way first.
    hear(3 * TOMB_TICK_RATE);
    tomb_notify(rig.play.world, "Three");
    lines = tern_resource(rig.play.world, TernNotices)->lines;
    assert_true(lines[0].seconds > 0 && lines[1].seconds <= 0 && lines[2].seconds > 0);
    assert_contains(lines[2].text, "Missing films and music");
}

// As the format's description has it: ten pictures of 16 by 16 a second, and no sound.
static void put_film(const char *path, int frames)
{
    static const uint8_t frame[16] = {4, 0, 0x80, 0, 16, 0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255};
    static const char head[] = "ARMovie\n\n\n\n124\n16\n16\n16\n10.0\n0\n0\n0\n0\n1\n%04d\n0\n0\n%06zu\n0\n0\n0\n";
    const size_t start = (size_t)snprintf(NULL, 0, head, 0, (size_t)0);
    TernText film = {0};
    tern_text_append(&film, head, frames - 1, start + sizeof frame * (size_t)frames);
    for (int i = 0; i < frames; i++) {
        put_bytes(&film, frame, sizeof frame);
    }
    for (size_t i = 0; i < (size_t)frames; i++) {
        tern_text_append(&film, "%zu,16;0\n", start + sizeof frame * i);
    }
    tern_text_append(&film, "\n");
    put_file(path, film.items, film.count);
    tern_array_free(&film);
}

TEST(without_the_video_library_a_film_counts_as_missing)
{
    put_game("game");
    put_film("game/fmv/logo.rpl", 10);
    begin_shown(0, false);
    hear(6);
    assert_int_equal(flow()->phase, TOMB_AT_TITLE);
    assert_contains(rig.log, "LOGO.RPL: this program was built without FFmpeg");
}

TEST(a_film_lasts_its_length_unless_it_is_skipped_and_comes_back_with_a_save)
{
#ifndef TOMB_HAS_VIDEO
    skip();
#endif
    put_game("game");
    put_film("game/fmv/logo.avi", 10);
    put_film("game/fmv/intro.rpl", 100);
    put_notes("game/MUSIC/2.wav", 300, 300);
    put_notes("game/MUSIC/57.wav", 600, 600);
    begin_shown(0, true);
    hear(28);
    assert_true(flow()->phase == TOMB_IN_FILM && flow()->step == 0);
    hear(10);
    assert_int_equal(flow()->phase, TOMB_AT_TITLE);
    const TernFilms *films = tern_resource(rig.play.world, TernFilms);
    ask(TOMB_ASK_NEW_GAME);
    hear(5);
    assert_ok(tern_save(rig.play.app, "save.yaml"));
    for (int pass = 0; pass < 2; pass++) {
        hear(5);
        assert_contains(tern_asset_name(rig.play.world, films->showing), "game/FMV/INTRO.RPL");
        ask(TOMB_ASK_SKIP);
        hear(5);
        assert_true(flow()->phase == TOMB_IN_LEVEL && !films->showing.id);
        assert_ok(tern_load(rig.play.app, "save.yaml"));
    }
    assert_string_equal(rig.log, "");
}

int test_show(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(ambience_fades_in_and_a_cue_plays_over_it_and_goes_on_after_a_load),
        rig_test(a_cutscenes_track_keeps_its_time_through_a_pause_and_ends_with_a_skip),
        rig_test(a_notice_hides_no_other_and_is_not_shown_twice),
        rig_test(missing_films_and_music_are_skipped_with_one_notice),
        rig_test(without_the_video_library_a_film_counts_as_missing),
        rig_test(a_film_lasts_its_length_unless_it_is_skipped_and_comes_back_with_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
