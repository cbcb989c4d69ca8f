// OpenAL Soft's wave writer stands in for a card: it takes samples in real time, so the streaming thread must keep up.
#include "support/scratch.h"
#include "support/wav.h"

#include <tern/tern.h>
#include <time.h>

enum {
    RATE = 44100,
    FRAMES = 3 * RATE / 2, // More than a stream's buffers hold.
};

TEST(a_track_has_no_gap_while_a_frame_stalls)
{
    put_text("alsoft.conf", "drivers=wave\nfrequency=44100\nchannels=stereo\nsample-type=float32\nhrtf=false\n"
                            "output-limiter=false\n[wave]\nfile=heard.wav\n");
    setenv("ALSOFT_CONF", "alsoft.conf", 1);
    setenv("ALSOFT_DRIVERS", "wave", 1);
    TernText file = wav_of_sines(RATE, FRAMES, 600, 600);
    put_file("theme.wav", file.items, file.count);
    tern_array_free(&file);

    TernApp *app = tern_app_create_bare(&(TernAppDesc){.threads = 1});
    TernWorld *world = tern_app_world(app);
    assert_true(tern_app_add_feature(app, tern_scene_feature(), NULL) &&
                tern_app_add_feature(app, tern_interpolation_feature(), NULL) &&
                tern_app_add_feature(app, tern_audio_feature(), NULL) && tern_app_start(app));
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
    const struct CMUnitTest tests[] = {scratch_test(a_track_has_no_gap_while_a_frame_stalls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
