// Tracks and feeds.
#include "io/packers.h"
#include "rig.h"

static void put_loops(void)
{
    put_sines("300.wav", 147, 300, 300);
    put_sines("900.wav", 49, 900, 900);
    put_sines("1500.wav", 147, 1500, 1500);
}

static size_t sounding_frames(void)
{
    size_t first = 0, last = 0;
    for (size_t i = 0; i < rig.frames; i++) {
        last = fabsf(rig.samples[2 * i]) > 1e-3f ? i + 1 : last;
        first = last ? first : i + 1;
    }
    return last ? last - first : 0;
}

TEST(ambience_changes_without_overlap_while_music_plays_on)
{
    put_loops();
    tern_play_track(rig.world, "1500.wav", .loop = true, .volume = 0.5f);
    tern_play_track(rig.world, "300.wav", .loop = true, .channel = 1, .fade_out = 0.5f);
    hear(3);
    tern_play_track(rig.world, "900.wav", .loop = true, .channel = 1, .fade_in = 0.5f);
    for (int window = 0; window < 24; window++) {
        const double time = (window + 0.5) / 20;
        hear(3);
        assert_near(level(LEFT, 300), 0.5 * fmax(1 - time / 0.5, 0), 0.02);
        assert_near(level(LEFT, 900), 0.5 * fmin(fmax(time / 0.5 - 1, 0), 1), 0.02);
        assert_true(fmin(level(LEFT, 300), level(LEFT, 900)) < 1e-3);
        assert_near(level(LEFT, 1500), 0.25, 0.002);
    }
    tern_play_track(rig.world, "300.wav", .loop = true, .channel = 1, .fade_in = 0.5f, .cross_fade = true);
    hear(14);
    hear(2);
    assert_near(level(LEFT, 300), 0.25, 0.02);
    assert_near(level(LEFT, 900), 0.25, 0.02);
    tern_track_stop(rig.world, 1);
    hear(33);
    hear(3);
    assert_near(peak(), 0.25, 0.002);
    assert_true(status()->tracks[0].id == tern_asset(rig.world, "1500.wav").id && !status()->tracks[1].id);
}

TEST(a_track_loops_without_a_gap_and_goes_on_when_asked_for_again)
{
    put_sines("loop.wav", 6300, 700, 700);
    tern_play_track(rig.world, "loop.wav", .loop = true);
    hear(1);
    tern_play_track(rig.world, "loop.wav", .loop = true);
    hear(100);
    assert_near(level(LEFT, 700), 0.5, 0.002);
    assert_near(worst_break(rig.samples, 2, rig.frames, 700.0 / RATE), 0, 2e-4);
}

TEST(a_track_begins_part_of_the_way_in)
{
    put_sines("second.wav", RATE, 700, 700);
    tern_play_track(rig.world, "second.wav", .start = 0.75f);
    hear(60);
    assert_near((double)sounding_frames(), RATE / 4.0, 100);
    tern_play_track(rig.world, "second.wav", .start = 5);
    hear(10);
    assert_int_equal(sounding_frames(), 0);
    tern_play_track(rig.world, "second.wav", .start = 5, .loop = true);
    settle(10);
    assert_near(level(LEFT, 700), 0.5, 0.01);
}

TEST(a_discs_track_plays_to_its_end_with_no_further_frame)
{
    TernText volume = {0}, image = {0}, sound = wav_of_sines(RATE, 66150, 600, 900);
    pack_iso(&volume, (Packed[]){{.path = "README.;1", "hello"}, {0}});
    pack_sectors(&image, &volume, RAW, 16);
    put_file("game.bin", image.items, image.count);
    // 112 sectors of 588 frames.
    put_file("music.bin", sound.items + 44, 112 * (size_t)RAW);
    tern_array_free(&volume);
    tern_array_free(&image);
    tern_array_free(&sound);
    put_text("game.cue", "FILE \"game.bin\" BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n"
                         "FILE \"music.bin\" BINARY\nTRACK 02 AUDIO\nINDEX 01 00:00:00\n");
    assert_ok(tern_files_mount_archive(tern_asset_files(rig.world), &(TernArchiveDesc){.path = "game.cue"}));
    tern_play_track(rig.world, "cdda/track02.wav");
    assert_ok(tern_app_frame(rig.app, 0));
    tern_audio_render(rig.world, rig.samples, rig.frames = 2 * (size_t)RATE);
    assert_near((double)sounding_frames(), 112 * 588, 2);
    assert_near(worst_break(rig.samples + 200, 2, 65000, 600.0 / RATE), 0, 2e-4);
    assert_near(amplitude_at(rig.samples + RIGHT, 2, 65000, 900.0 / RATE), 0.5, 0.002);
    hear(1);
    assert_false(status()->tracks[0].id);
}

TEST(a_track_component_comes_back_with_a_snapshot)
{
    put_loops();
    const TernEntity room = tern_spawn(rig.world, (TernTrack, .asset = tern_asset(rig.world, "300.wav"), .loop = true,
                                                   .fade_out = 0, .group = TERN_GROUP_AMBIENCE));
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, rig.world);
    hear(1);
    tern_edit(rig.world, room, TernTrack)->asset = tern_asset(rig.world, "900.wav");
    settle(3);
    assert_near(pitch(), 900, 0.5);
    assert_ok(tern_app_restore(rig.app, snapshot));
    tern_snapshot_destroy(snapshot);
    mixer()->groups[TERN_GROUP_AMBIENCE] = 0.5f;
    settle(3);
    assert_near(level(LEFT, 300), 0.25, 0.002);
    for (int paused = 1; paused >= 0; paused--) {
        tern_edit_resource(rig.world, TernFrame)->paused = paused;
        settle(3);
        assert_near(peak(), paused ? 0 : 0.25, 0.002);
    }
    tern_despawn(rig.world, room);
    settle(1);
    assert_true(peak() < 1e-6);
}

TEST(a_missing_track_is_named_once_and_a_games_own_sound_is_a_track_too)
{
    for (int i = 0; i < 3; i++) {
        tern_play_track(rig.world, "gone.ogg", .loop = true);
        hear(2);
    }
    assert_contains(rig.log, "gone.ogg: ");
    assert_string_equal(strchr(rig.log, '\n'), "\n");
    tern_asset_from_tone(rig.world, "own", &(TernTone){600, .hold = 1});
    tern_play_track(rig.world, "own");
    hear(20);
    assert_near((double)sounding_frames(), 0.2 * RATE, 10);
}

// A format whose files all hold a tenth of a second at 1,000 Hz, given a few frames at a time.
static void *open_beep(const TernFiles *files, const char *path, TernSoundFormat *format)
{
    (void)files;
    *format = (TernSoundFormat){RATE, 1};
    return strstr(path, ".beep") || tern_set_error("it is no beep") ? TERN_NEW(size_t) : NULL;
}

static bool read_beep(void *file, int16_t *samples, size_t frames, size_t *got)
{
    size_t *next = file;
    *got = TERN_MIN(TERN_MIN(frames, 4410 - *next), (size_t)100);
    for (size_t i = 0; i < *got; i++) {
        samples[i] = (int16_t)(16384 * sin(TWO_PI * 1000 * (double)(*next)++ / RATE));
    }
    return true;
}

TEST(an_added_decoder_reads_effects_and_tracks)
{
    put_text("a.beep", "?");
    put_text("a.txt", "?");
    assert_ok(tern_add_sound_decoder(rig.world, &(TernSoundDecoder){open_beep, read_beep, .close = tern_free}));
    const TernSoundData *sound = tern_asset_sound(rig.world, tern_asset(rig.world, "a.beep"));
    assert_true(sound && sound->frames == 4410);
    assert_null(tern_asset_sound(rig.world, tern_asset(rig.world, "a.txt")));
    assert_string_equal(tern_error(), "a.txt: it is no beep");
    put_text("b.beep", "?");
    tern_play_track(rig.world, "b.beep", .loop = true);
    settle(30);
    assert_near(pitch(), 1000, 0.5);
    assert_near(worst_break(rig.samples, 2, rig.frames, 1000.0 / RATE), 0, 2e-4);
}

TEST(a_feed_tells_how_much_has_been_heard)
{
    TernText file = wav_of_sines(RATE, 4410, 600, 900);
    int16_t tenth[2 * 4410];
    memcpy(tenth, file.items + 44, sizeof tenth);
    tern_array_free(&file);
    assert_null(tern_sound_feed_open(rig.world, (TernSoundFormat){RATE, 6}, TERN_GROUP_MUSIC));
    TernSoundFeed *feed = tern_sound_feed_open(rig.world, (TernSoundFormat){RATE, 2}, TERN_GROUP_MUSIC);
    assert_true(feed && tern_sound_feed_write(feed, tenth, 4410) && tern_sound_feed_write(feed, tenth, 4410));
    hear(9);
    assert_near(tern_sound_feed_heard(feed), 0.15, 1e-3);
    assert_near(level(RIGHT, 900), 0.5, 0.002);
    tern_sound_feed_pause(feed, true);
    settle(3);
    assert_true(peak() < 1e-6);
    assert_near(tern_sound_feed_heard(feed), 0.15, 1e-3);
    tern_sound_feed_pause(feed, false);
    hear(12);
    assert_near(tern_sound_feed_heard(feed), 0.2, 1e-9);

    // After it has run dry, only what is new plays.
    assert_true(tern_sound_feed_write(feed, tenth, 4410) && tern_sound_feed_write(feed, tenth, 4410));
    hear(3);
    assert_near(tern_sound_feed_heard(feed), 0.25, 1e-3);
    hear(15);
    assert_near((double)sounding_frames(), 0.15 * RATE, 3);
    int writes = 0;
    while (writes < 1000 && tern_sound_feed_write(feed, tenth, 10)) {
        writes++;
    }
    assert_int_equal(writes, 256);
    rig_begin(NULL);
    tern_sound_feed_close(feed);
}

int run_track_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(ambience_changes_without_overlap_while_music_plays_on),
        rig_test(a_track_loops_without_a_gap_and_goes_on_when_asked_for_again),
        rig_test(a_track_begins_part_of_the_way_in),
        rig_test(a_discs_track_plays_to_its_end_with_no_further_frame),
        rig_test(a_track_component_comes_back_with_a_snapshot),
        rig_test(a_missing_track_is_named_once_and_a_games_own_sound_is_a_track_too),
        rig_test(an_added_decoder_reads_effects_and_tracks),
        rig_test(a_feed_tells_how_much_has_been_heard),
    };
    return cmocka_run_group_tests_name("tracks", tests, NULL, NULL);
}
