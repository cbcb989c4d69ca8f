// OpenAL Soft's wave writer stands in for a card: it takes samples in real time, so the streaming thread must keep up.
#include "support/scratch.h"
#include "support/wav.h"

#include <sys/stat.h>
#include <tern/tern.h>
#include <time.h>
#include <unistd.h>

enum {
    RATE = 44100,
    FRAMES = 3 * RATE / 2, // More than a stream's buffers hold.
};

static TernApp *start_with_a_card(void)
{
    put_text("alsoft.conf", "drivers=wave\nfrequency=44100\nchannels=stereo\nsample-type=float32\nhrtf=false\n"
                            "output-limiter=false\n[wave]\nfile=heard.wav\n");
    setenv("ALSOFT_CONF", "alsoft.conf", 1);
    setenv("ALSOFT_DRIVERS", "wave", 1);
    TernText file = wav_of_sines(RATE, FRAMES, 600, 600);
    put_file("theme.wav", file.items, file.count);
    put_file("other.wav", file.items, file.count);
    tern_array_free(&file);

    TernApp *app = tern_app_create_bare(&(TernAppDesc){.threads = 1});
    assert_true(tern_app_add_feature(app, tern_scene_feature(), NULL) &&
                tern_app_add_feature(app, tern_interpolation_feature(), NULL) &&
                tern_app_add_feature(app, tern_audio_feature(), NULL) && tern_app_start(app));
    return app;
}

// Gives the other threads time.
static const TernAudioStatus *after_a_frame(TernApp *app, double dt)
{
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    assert_true(tern_app_frame(app, dt));
    return tern_resource(tern_app_world(app), TernAudioStatus);
}

static void wait_until_open_is(TernApp *app, bool open)
{
    for (int frames = 0; after_a_frame(app, 0.1)->open != open; frames++) {
        assert_true(frames < 5000);
    }
}

TEST(an_effect_starts_when_its_file_has_loaded)
{
    TernApp *app = start_with_a_card();
    tern_play_sound(tern_app_world(app), "theme.wav");
    const TernAudioStatus *status = after_a_frame(app, 0);
    for (int frames = 0; status->heard == 0; frames++) {
        assert_true(status->unheard == 1 && frames < 5000);
        status = after_a_frame(app, 0);
    }
    assert_int_equal(status->heard, 1);
    tern_app_destroy(app);
}

// The writer reports its device as gone when the disk is full, and finds none while its file is a folder.
TEST(a_new_card_plays_what_is_wanted_by_then)
{
    TernApp *app = start_with_a_card();
    TernWorld *world = tern_app_world(app);
    assert_int_equal(symlink("/dev/full", "heard.wav"), 0);
    for (int channel = 0; channel < 3; channel++) {
        tern_play_track(world, "theme.wav", .loop = true, .channel = channel);
    }
    tern_spawn(world, (TernSoundLoop));
    assert_true(after_a_frame(app, 0)->open);
    assert_true(unlink("heard.wav") == 0 && mkdir("heard.wav", 0700) == 0);
    wait_until_open_is(app, false);

    tern_play_track(world, "other.wav", .loop = true, .channel = 1);
    tern_track_stop(world, 2);
    tern_play_track(world, "other.wav", .channel = 3);
    assert_false(after_a_frame(app, 0)->open);
    assert_int_equal(rmdir("heard.wav"), 0);
    wait_until_open_is(app, true);

    const TernAudioStatus *status = after_a_frame(app, 0);
    assert_int_equal(status->heard, 1);
    assert_int_equal(status->tracks[0].id, tern_asset(world, "theme.wav").id);
    assert_int_equal(status->tracks[1].id, tern_asset(world, "other.wav").id);
    assert_int_equal(status->tracks[2].id, 0);
    assert_int_equal(status->tracks[3].id, 0);
    tern_app_destroy(app);
}

TEST(a_track_has_no_gap_while_a_frame_stalls)
{
    TernApp *app = start_with_a_card();
    TernWorld *world = tern_app_world(app);
    tern_play_track(world, "theme.wav");
    int stalls = 0;
    while (tern_app_frame(app, 0) && tern_resource(world, TernAudioStatus)->tracks[0].id && stalls < 300) {
        nanosleep(stalls++ ? &(struct timespec){.tv_nsec = 100000000} : &(struct timespec){1, 600000000}, NULL);
    }
    tern_app_destroy(app);

    TernSoundData *heard = tern_sound_data_load(NULL, "heard.wav");
    assert_non_null(heard);
    float *left = tern_alloc(heard->frames * sizeof *left);
    size_t first = 0, end = 0;
    for (size_t i = 0; i < heard->frames; i++) {
        left[i] = (float)heard->samples[2 * i] / 32768;
        end = fabsf(left[i]) > 1e-3f ? i + 1 : end;
        first = end ? first : i + 1;
    }
    assert_near((double)(end - first), FRAMES, 2);
    assert_near(worst_break(left + first, 1, end - first, 600.0 / RATE), 0, 3e-4);
    tern_free(left);
    tern_sound_data_destroy(heard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_effect_starts_when_its_file_has_loaded),
        scratch_test(a_new_card_plays_what_is_wanted_by_then),
        scratch_test(a_track_has_no_gap_while_a_frame_stalls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
