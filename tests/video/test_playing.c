// Time, sound, skipping, ticks and bad files. Nothing is drawn.
#include "rig.h"
#include "support/wav.h"

#include <tern/audio.h>

enum {
    SOUND_RATE = 48000,
    STEP = SOUND_RATE / RATE
};

// 1 kHz for 50 ms at the start of every half second from 0.5 s on.
static double beeps(double seconds)
{
    return seconds >= 0.5 && fmod(seconds, 0.5) < 0.05 ? 0.5 * sin(2 * TERN_PI * 1000 * seconds) : 0;
}

static double tone(double seconds)
{
    return 0.5 * sin(2 * TERN_PI * 441 * seconds);
}

static void press(Rig *rig, TernControl control)
{
    for (int down = 1; down >= 0; down--) {
        tern_send(rig->world, (TernControlEvent, .control = control, .value = (float)down));
        rig_frames(rig, 1);
    }
}

static void expect_length(Rig *rig, const char *path, double expected)
{
    double seconds = 0;
    tern_play_film(rig->world, path);
    const TernFilmEnd end = rig_finish(rig, &seconds);
    assert_string_equal(rig->log, "");
    assert_int_equal(end, TERN_FILM_FINISHED);
    assert_near(seconds, expected, 1.1 / RATE);
}

static void expect_failure(Rig *rig, const char *path, const char *cause)
{
    const int skips = rig->skips;
    tern_play_film(rig->world, path);
    assert_int_equal(rig_finish(rig, NULL), TERN_FILM_FAILED);
    assert_int_equal(rig->skips, skips + 1);
    assert_contains(rig->log, path);
    assert_contains(rig->log, cause);
    assert_contains(rig->log, "the film is skipped");
    assert_int_equal(rig->films->showing.id, 0);
}

TEST(with_no_sound_card_a_film_lasts_as_long_as_its_longer_track)
{
    make_film((FilmDesc){"reordered.mp4", "mpeg4", .frames = 12, .quantiser = 2});
    make_film((FilmDesc){"late start.ts", "mpeg2video", .frames = 20, .rate = 25, .quantiser = 2});
    make_film((FilmDesc){"short.mkv", .frames = 15, .sound_codec = "flac", .sound_seconds = 0.4, .wave = tone});
    make_film((FilmDesc){"long.avi", .frames = 5, .sound_codec = "pcm_s16le", .sound_seconds = 2.5, .wave = tone});
    make_rpl("FMV/CAFÉ.RPL");
    Rig *rig = rig_open((TernAppDesc){0});
    expect_length(rig, "reordered.mp4", 1.2);
    expect_length(rig, "late start.ts", 0.8);
    expect_length(rig, "short.mkv", 1.5);
    expect_length(rig, "long.avi", 2.5);
    expect_length(rig, "fmv/cafÉ.rpl", 0.3);
    rig_close(rig);
}

TEST(a_film_plays_from_an_archive)
{
    make_film((FilmDesc){"a.mp4", "mpeg4", .frames = 6, .sound_codec = "aac", .sound_seconds = 0.5, .wave = tone});
    size_t size = 0;
    void *bytes = tern_files_read(NULL, "a.mp4", 1 << 20, &size);
    assert_true(tern_zip_save("films.zip", &(TernZipEntry){"intro.mp4", bytes, size}, 1));
    tern_free(bytes);
    Rig *rig = rig_open((TernAppDesc){0});
    assert_true(tern_files_mount_archive(tern_asset_files(rig->world), &(TernArchiveDesc){"films.zip", .at = "films"}));
    expect_length(rig, "films/intro.mp4", 0.6);
    rig_close(rig);
}

// Plays for `frames`, with a card that takes `step` samples in each. Gives the worst gap between a beep's place in the
// film and the film's clock when that beep is heard, and counts the beeps.
static double worst_beep(Rig *rig, int frames, int step, int *count)
{
    double worst = 0;
    for (int frame = 0, quiet = SOUND_RATE; frame < frames; frame++) {
        float samples[2 * STEP][2];
        rig_frames(rig, 1);
        tern_audio_render(rig->world, samples[0], (size_t)step);
        for (int i = 0; i < step; i++) {
            const bool loud = fabsf(samples[i][0]) > 0.1f;
            if (loud && quiet > SOUND_RATE / 10) {
                const double clock = rig->films->seconds + (double)i / SOUND_RATE;
                worst = fmax(worst, fabs(clock - 0.5 * round(clock / 0.5)));
                ++*count;
            }
            quiet = loud ? 0 : quiet + 1;
        }
    }
    return worst;
}

TEST(sound_is_in_step_even_on_a_card_whose_clock_is_off)
{
    make_film((FilmDesc){"aac.mp4", "mpeg4", .frames = 23, .sound_codec = "aac", .sound_seconds = 2.3, .wave = beeps});
    make_film((FilmDesc){"late.mkv", .frames = 23, .sound_codec = "flac", .sound_start = 0.3, .sound_seconds = 2,
                         .wave = beeps});
    // Left to the frames' clock, a card that is 5% off would be 100 ms out by the last beep.
    const struct {
        const char *path;
        int step;
    } runs[] = {{"aac.mp4", STEP}, {"late.mkv", STEP}, {"aac.mp4", STEP * 105 / 100}, {"aac.mp4", STEP * 95 / 100}};
    for (size_t i = 0; i < TERN_COUNT(runs); i++) {
        Rig *rig = rig_open((TernAppDesc){0});
        assert_true(tern_audio_capture(rig->world, SOUND_RATE));
        tern_play_film(rig->world, runs[i].path);
        int count = 0;
        const double worst = worst_beep(rig, 250, runs[i].step, &count);
        print_message("%s, %d samples a frame: %.1f ms apart\n", runs[i].path, runs[i].step, worst * 1000);
        assert_int_equal(count, 4);
        assert_near(worst, 0, 0.010);
        assert_int_equal(rig->endings->count, 1);
        rig_close(rig);
    }
}

TEST(sound_stays_in_step_through_a_pause_a_hitch_and_a_loop)
{
    make_film((FilmDesc){"a.mkv", .frames = 15, .sound_codec = "flac", .sound_seconds = 1.2, .wave = beeps});
    Rig *rig = rig_open((TernAppDesc){0});
    assert_true(tern_audio_capture(rig->world, SOUND_RATE));
    tern_play_film(rig->world, "a.mkv", .loop = true);
    int count = 0;
    assert_near(worst_beep(rig, 41, STEP, &count), 0, 0.010);
    tern_edit_resource(rig->world, TernFilms)->paused = true;
    worst_beep(rig, 60, STEP, &count);
    assert_int_equal(count, 0);
    assert_near(rig->films->seconds, 0.4, 0.011);
    tern_edit_resource(rig->world, TernFilms)->paused = false;
    assert_near(worst_beep(rig, 80, STEP, &count), 0, 0.010);
    assert_int_equal(count, 2);

    // The card runs dry during a frame of 0.7 s, which ends at 1.9 s. Beeps follow at 2, 2.5, 3.5 and 4 s.
    for (int i = 1; i < 70; i++) {
        float samples[STEP][2];
        tern_audio_render(rig->world, samples[0], STEP);
    }
    assert_true(tern_app_frame(rig->app, 0.69));
    count = 0;
    assert_near(worst_beep(rig, 240, STEP, &count), 0, 0.010);
    assert_int_equal(count, 4);
    assert_int_equal(rig->endings->count, 0);
    rig_close(rig);
}

static double level_after(Rig *rig, int frames)
{
    float samples[STEP][2] = {{0}};
    for (int i = 0; i < frames; i++) {
        rig_frames(rig, 1);
        tern_audio_render(rig->world, samples[0], STEP);
    }
    return samples[STEP - 1][0];
}

TEST(an_rpl_film_is_heard_unless_it_is_muted_or_skipped)
{
    make_rpl("a.rpl");
    Rig *rig = rig_open((TernAppDesc){0});
    assert_true(tern_audio_capture(rig->world, SOUND_RATE));
    tern_play_film(rig->world, "a.rpl");
    assert_near(level_after(rig, 10), 0.5, 0.02);
    press(rig, TERN_KEY_ESCAPE);
    assert_near(level_after(rig, 5), 0, 0.001);
    tern_play_film(rig->world, "a.rpl", .muted = true);
    assert_near(level_after(rig, 10), 0, 0.001);
    rig_close(rig);
}

TEST(a_stuck_sound_card_does_not_hold_a_film)
{
    make_film((FilmDesc){"a.mkv", .frames = 20, .sound_codec = "flac", .sound_seconds = 2, .wave = tone});
    Rig *rig = rig_open((TernAppDesc){0});
    assert_true(tern_audio_capture(rig->world, SOUND_RATE));
    tern_play_film(rig->world, "a.mkv");
    double seconds = 0;
    assert_int_equal(rig_finish(rig, &seconds), TERN_FILM_FINISHED);
    assert_near(seconds, 2, 0.26);
    rig_close(rig);
}

TEST(sounds_in_other_formats_are_read)
{
    make_film((FilmDesc){"a.flac", .sound_codec = "flac", .sound_seconds = 0.5, .wave = tone});
    make_film((FilmDesc){"silent.mkv", .frames = 1});
    Rig *rig = rig_open((TernAppDesc){0});
    const TernSoundData *sound = tern_asset_sound(rig->world, tern_asset(rig->world, "a.flac"));
    assert_non_null(sound);
    assert_int_equal(sound->format.rate, 44100);
    assert_int_equal(sound->format.channels, 1);
    assert_int_equal(sound->frames, 22050);
    for (size_t i = 0; i < sound->frames; i++) {
        assert_int_equal(sound->samples[i], lround(tone((double)i / 44100) * 32767));
    }
    assert_null(tern_asset_sound(rig->world, tern_asset(rig->world, "silent.mkv")));
    assert_error_contains("silent.mkv: it has no sound");
    rig_close(rig);
}

// The file is a sine of 441 Hz that ends after 88 cycles, so its loop is one too.
TEST(other_formats_play_as_effects_and_as_looping_tracks)
{
    enum {
        FRAMES = 8800,
        CARD_STEP = 44100 / RATE,
        STEPS = 70
    };
    static float heard[STEPS * CARD_STEP][2];
    make_film((FilmDesc){"a.flac", .sound_codec = "flac", .sound_seconds = FRAMES / 44100.0, .wave = tone});
    for (int as_track = 0; as_track < 2; as_track++) {
        Rig *rig = rig_open((TernAppDesc){0});
        assert_true(tern_audio_capture(rig->world, 44100));
        rig_frames(rig, 1);
        as_track ? tern_play_track(rig->world, "a.flac", .loop = true) : tern_play_sound(rig->world, "a.flac");
        for (size_t i = 0; i < STEPS; i++) {
            rig_frames(rig, 1);
            tern_audio_render(rig->world, heard[i * CARD_STEP], CARD_STEP);
        }
        // Mono is shared between two speakers.
        assert_true(amplitude_at(heard[2000], 2, 4000, 0.01) > 0.25);
        assert_true((amplitude_at(heard[3 * FRAMES], 2, 4000, 0.01) > 0.25) == as_track);
        assert_near(worst_break(heard[2000], 2, as_track ? 3 * FRAMES : 4000, 0.01), 0, 3e-4);
        assert_string_equal(rig->log, "");
        rig_close(rig);
    }
}

TERN_RESOURCE(Jumps, (int, count));

TERN_SYSTEM(count_jumps, res(TernInput, input), write_res(Jumps, jumps))
{
    jumps->count += tern_action(input, "jump").pressed;
}

TEST(films_queue_and_a_key_skips_one_without_reaching_the_game)
{
    make_film((FilmDesc){"a.mkv", .frames = 20});
    make_film((FilmDesc){"b.mkv", .frames = 5});
    Rig *rig = rig_open((TernAppDesc){0});
    tern_bind(rig->app, "jump", TERN_KEY_SPACE);
    tern_set_resource(rig->world, (Jumps));
    tern_add_system(rig->app, count_jumps);
    tern_play_film(rig->world, "a.mkv");
    tern_play_film(rig->world, "b.mkv", .unskippable = true);
    tern_play_film(rig->world, "a.mkv");
    rig_frames(rig, 5);
    assert_int_equal(rig->films->showing.id, tern_asset(rig->world, "a.mkv").id);
    press(rig, TERN_KEY_SPACE);
    assert_int_equal(rig->endings->count, 1);
    assert_int_equal(rig->endings->ends[0], TERN_FILM_SKIPPED);
    assert_int_equal(rig->films->showing.id, tern_asset(rig->world, "b.mkv").id);
    press(rig, TERN_KEY_SPACE);
    assert_int_equal(rig_finish(rig, NULL), TERN_FILM_FINISHED);
    assert_int_equal(rig->films->showing.id, 0);
    assert_int_equal(tern_resource(rig->world, Jumps)->count, 0);
    press(rig, TERN_KEY_SPACE);
    assert_int_equal(tern_resource(rig->world, Jumps)->count, 1);
    rig_close(rig);
}

TEST(scripts_play_and_stop_films)
{
    make_film((FilmDesc){"a.mkv", .frames = 20});
    Rig *rig = rig_open((TernAppDesc){0});
    TernAsset file = tern_asset(rig->world, "a.mkv"), none = {0};
    assert_false(tern_app_function(rig->app, "film.play")->call(rig->world, (TernArgumentSlot[8]){[1] = {&none, 1}}));
    assert_true(tern_app_function(rig->app, "film.play")->call(rig->world, (TernArgumentSlot[8]){[1] = {&file, 1}}));
    rig_frames(rig, 2);
    assert_int_equal(rig->films->showing.id, file.id);
    assert_true(tern_app_function(rig->app, "film.stop")->call(rig->world, (TernArgumentSlot[8]){{0}}));
    assert_int_equal(rig_finish(rig, NULL), TERN_FILM_SKIPPED);
    char *pairs = tern_app_report(rig->app, TERN_REPORT_AMBIGUITIES);
    assert_string_equal(pairs, "");
    tern_free(pairs);
    rig_close(rig);
}

TERN_SYSTEM(start_cutscene, world(world), res(TernTime, time), send(TernFilmRequest))
{
    if (time->tick == 3) {
        tern_play_film(world, "a.mkv");
    }
}

static Rig *open_cutscene(TernAppDesc desc)
{
    Rig *rig = rig_open(desc);
    tern_add_system(rig->app, start_cutscene);
    return rig;
}

TEST(a_tick_learns_of_a_film_only_from_the_record)
{
    make_film((FilmDesc){"a.mkv", .frames = 20});
    Rig *rig = open_cutscene((TernAppDesc){.check = true});
    assert_true(tern_record_start(rig->app, &(TernRecordDesc){.path = "run.replay"}));
    rig_frames(rig, 20);
    press(rig, TERN_PAD_START);
    rig_frames(rig, 18);
    const Endings recorded = *rig->endings;
    const uint64_t hash = tern_world_hash(rig->world);
    assert_int_equal(recorded.count, 1);
    rig_close(rig);

    // With the film, on a server, and with the film missing.
    for (int run = 0; run < 3; run++) {
        assert_true(run < 2 || unlink("a.mkv") == 0);
        rig = open_cutscene((TernAppDesc){.simulation_only = run == 1});
        assert_true(tern_replay_play(rig->app, NULL, "run.replay"));
        rig_frames(rig, 40);
        assert_int_equal(rig->endings->count, 1);
        assert_int_equal(rig->endings->ticks[0], recorded.ticks[0]);
        assert_int_equal(tern_world_hash(rig->world), hash);
        assert_true(run == 1 || rig->films->showing.id == 0);
        rig_close(rig);
    }

    rig = open_cutscene((TernAppDesc){.simulation_only = true});
    assert_int_equal(rig_finish(rig, NULL), TERN_FILM_SKIPPED);
    rig_close(rig);
}

static TernColor8 noise(int frame, int x, int y)
{
    return TERN_RGB((uint32_t)tern_hash_u64((uint64_t)frame << 32 | (uint64_t)(x << 16 | y)));
}

static void spoil(const char *path, bool cut)
{
    size_t size = 0;
    char *bytes = tern_files_read(NULL, path, 1 << 20, &size);
    memset(bytes + size / 4, 0, cut ? 0 : size / 2);
    put_file(path, bytes, cut ? size / 2 : size);
    tern_free(bytes);
}

TEST(a_damaged_film_is_skipped_with_a_message)
{
    put_text("empty.mp4", "");
    put_text("words", "This is not a film.\n");
    make_film((FilmDesc){"cut.mkv", .frames = 20, .paint = noise});
    make_film((FilmDesc){"cut.mp4", "mpeg4", .frames = 20, .quantiser = 2, .paint = noise});
    make_film((FilmDesc){"holed.mov", "mpeg4", .frames = 40, .quantiser = 2, .paint = noise});
    make_film((FilmDesc){"wide.mkv", .frames = 1, .width = 4098, .height = 2});
    make_film((FilmDesc){"song.flac", .sound_codec = "flac", .sound_seconds = 0.1, .wave = tone});
    make_film((FilmDesc){"good.mkv", .frames = 2});
    make_rpl("cut.rpl");
    spoil("cut.mkv", true);
    spoil("cut.mp4", true);
    spoil("cut.rpl", true);
    spoil("holed.mov", false);

    Rig *rig = rig_open((TernAppDesc){0});
    expect_failure(rig, "missing.mp4", "no such file");
    expect_failure(rig, "empty.mp4", "");
    expect_failure(rig, "words", "no format that FFmpeg knows");
    expect_failure(rig, "cut.mkv", "its header promises 2.0 s");
    expect_failure(rig, "cut.mp4", "its header is damaged");
    expect_failure(rig, "cut.rpl", "cut short");
    expect_failure(rig, "holed.mov", " s: too many of its packets are damaged");
    expect_failure(rig, "wide.mkv", "4098 by 2, and the limit is 4096");
    expect_failure(rig, "song.flac", "it has no pictures");
    rig->log[0] = '\0';
    expect_length(rig, "good.mkv", 0.2);
    rig_close(rig);
}

TEST(a_file_cannot_name_another)
{
    make_film((FilmDesc){"inner.ts", "mpeg2video", .frames = 20, .rate = 25});
    put_text("list.mp4", "ffconcat version 1.0\nfile inner.ts\n");
    put_text("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:0.2,\ninner.ts\n#EXT-X-ENDLIST\n");
    Rig *rig = rig_open((TernAppDesc){0});
    expect_length(rig, "inner.ts", 0.8);
    expect_failure(rig, "list.mp4", "the format 'concat' is refused");
    expect_failure(rig, "list.m3u8", "the format 'hls' is refused");
    expect_failure(rig, "concat:inner.ts", "no such file");
    assert_null(tern_asset_sound(rig->world, tern_asset(rig->world, "list.mp4")));
    assert_error_contains("'concat' is refused");
    rig_close(rig);
}

TEST(one_film_too_many_fails)
{
    make_film((FilmDesc){"a.mkv", .frames = 5});
    Rig *rig = rig_open((TernAppDesc){0});
    for (int i = 0; i <= TERN_MAX_FILMS; i++) {
        tern_play_film(rig->world, "a.mkv", .texture = {(uint64_t)(100 + i)});
    }
    assert_int_equal(rig_finish(rig, NULL), TERN_FILM_FAILED);
    assert_int_equal(rig->endings->count, 1);
    assert_contains(rig->log, "32 films already play");
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(with_no_sound_card_a_film_lasts_as_long_as_its_longer_track),
        scratch_test(a_film_plays_from_an_archive),
        scratch_test(sound_is_in_step_even_on_a_card_whose_clock_is_off),
        scratch_test(sound_stays_in_step_through_a_pause_a_hitch_and_a_loop),
        scratch_test(an_rpl_film_is_heard_unless_it_is_muted_or_skipped),
        scratch_test(a_stuck_sound_card_does_not_hold_a_film),
        scratch_test(sounds_in_other_formats_are_read),
        scratch_test(other_formats_play_as_effects_and_as_looping_tracks),
        scratch_test(films_queue_and_a_key_skips_one_without_reaching_the_game),
        scratch_test(scripts_play_and_stop_films),
        scratch_test(a_tick_learns_of_a_film_only_from_the_record),
        scratch_test(a_damaged_film_is_skipped_with_a_message),
        scratch_test(a_file_cannot_name_another),
        scratch_test(one_film_too_many_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
