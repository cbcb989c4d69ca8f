#include "rig.h"
#include "support/allocations.h"

Rig rig;

static void keep_message(void *user, TernLogLevel log_level, const char *message)
{
    (void)user, (void)log_level;
    const size_t length = strlen(rig.log);
    (void)snprintf(rig.log + length, sizeof rig.log - length, "%s\n", message);
}

void rig_begin(const TernAppDesc *desc)
{
    tern_app_destroy(rig.app);
    rig.log[0] = 0;
    rig.app = tern_app_create_bare(desc ? desc : &(TernAppDesc){.threads = 1, .headless = true});
    rig.world = tern_app_world(rig.app);
    assert_ok(tern_app_add_feature(rig.app, tern_scene_feature(), NULL) &&
              tern_app_add_feature(rig.app, tern_replay_feature(), NULL) &&
              tern_app_add_feature(rig.app, tern_interpolation_feature(), NULL) &&
              tern_app_add_feature(rig.app, tern_audio_feature(), NULL));
    assert_ok((desc && !desc->headless) || tern_audio_capture(rig.world, RATE));
}

int rig_setup(void **state)
{
    rig_begin(NULL);
    return enter_scratch(state) || !tern_app_start(rig.app);
}

int rig_teardown(void **state)
{
    tern_app_destroy(rig.app);
    rig.app = NULL;
    return leave_scratch(state);
}

void hear(int ticks)
{
    for (rig.frames = 0; ticks-- > 0; rig.frames += TICK_FRAMES) {
        assert_ok(tern_app_frame(rig.app, 1.0 / 60));
        tern_audio_render(rig.world, rig.samples + 2 * rig.frames, TICK_FRAMES);
    }
}

void settle(int ticks)
{
    hear(2);
    hear(ticks);
}

double level(int side, double hertz)
{
    return amplitude_at(rig.samples + side, 2, rig.frames, hertz / RATE);
}

double loudness(double hertz)
{
    return hypot(level(LEFT, hertz), level(RIGHT, hertz));
}

double pitch(void)
{
    return frequency_of(rig.samples, 2, rig.frames) * RATE;
}

double peak(void)
{
    double most = 0;
    for (size_t i = 0; i < 2 * rig.frames; i++) {
        assert_true(isfinite(rig.samples[i]));
        most = fmax(most, fabsf(rig.samples[i]));
    }
    return most;
}

const TernAudioStatus *status(void)
{
    return tern_resource(rig.world, TernAudioStatus);
}

TernMixer *mixer(void)
{
    return tern_edit_resource(rig.world, TernMixer);
}

void put_sines(const char *path, size_t frames, double left, double right)
{
    TernText file = wav_of_sines(RATE, frames, left, right);
    put_file(path, file.items, file.count);
    tern_array_free(&file);
}

int main(void)
{
    // With no file to write, this driver has no device: no test reaches a real card.
    setenv("ALSOFT_DRIVERS", "wave", 1);
    count_allocations(&rig.allocations);
    tern_log_set_sink((TernLogSink){.write = keep_message});
    return run_effect_tests() + run_time_tests() + run_track_tests() != 0;
}
