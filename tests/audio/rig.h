// An app whose sound is captured, and what was heard last.
#ifndef TERN_TESTS_AUDIO_RIG_H
#define TERN_TESTS_AUDIO_RIG_H

#include "support/scratch.h"
#include "support/wav.h"

#include <stdatomic.h>
#include <tern/tern.h>

#define assert_ok(call) ((call) ? (void)0 : (print_error("%s\n", tern_error()), _fail(__FILE__, __LINE__)))
// A steady sine, with more fields of TernSoundLoop.
#define HUM(hertz, ...) (TernSoundLoop, .sound.tone.frequency = (hertz), __VA_ARGS__)

enum {
    RATE = 44100,
    TICK_FRAMES = RATE / 60,
    LEFT = 0,
    RIGHT = 1,
};

typedef struct Rig {
    TernApp *app;
    TernWorld *world;
    float samples[2 * 2 * RATE];
    size_t frames;
    char log[1024];
    atomic_size_t allocations;
} Rig;

extern Rig rig;

// Replaces the app. `desc` may be null.
void rig_begin(const TernAppDesc *desc);
int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_setup, rig_teardown)

// Runs frames of a tick each, and keeps their sound.
void hear(int ticks);
// The same after two frames, in which changes settle.
void settle(int ticks);
// Of what was kept.
double level(int side, double hertz);
// The root of both sides' squares.
double loudness(double hertz);
double pitch(void);
// Of both sides.
double peak(void);
const TernAudioStatus *status(void);
TernMixer *mixer(void);
void put_sines(const char *path, size_t frames, double left, double right);

int run_effect_tests(void);
int run_time_tests(void);
int run_track_tests(void);

#endif
