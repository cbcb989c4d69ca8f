// The synthesiser.
#include "sound.h"

#include <math.h>

enum {
    RATE = 44100,
    NOISE_STEPS = 8, // In a cycle.
};

static const double LN_2 = 0.6931471805599453;

// Zero and NaN give the default.
static float within(float value, float fallback, float low, float high)
{
    return value == 0 || isnan(value) ? fallback : tern_clamp(value, low, high);
}

// What turns a jump from -1 to 1 at phase 0 into a curve two samples wide, which keeps it from aliasing.
static float rounding(float phase, float step)
{
    const float after = 1 - phase / step, before = 1 - (1 - phase) / step;
    return after > 0 ? -after * after : before > 0 ? before * before : 0;
}

static float wave_at(TernWave wave, float phase, float step)
{
    const float opposite = tern_fract(phase + 0.5f);
    switch (wave) {
    case TERN_WAVE_TRIANGLE:
        return 1 - 4 * tern_abs(tern_fract(phase + 0.25f) - 0.5f);
    case TERN_WAVE_SQUARE:
        return (phase < 0.5f ? 1.0f : -1.0f) + rounding(phase, step) - rounding(opposite, step);
    case TERN_WAVE_SAW:
        return 2 * opposite - 1 - rounding(opposite, step);
    default:
        return tern_sin(2 * TERN_PI * phase);
    }
}

static float noise_level(uint64_t step, uint64_t period)
{
    return tern_random_range(&(TernRandom){.draws = step % period}, -1, 1);
}

static float noise_at(double cycles, uint64_t period)
{
    const double steps = cycles * NOISE_STEPS;
    const uint64_t step = (uint64_t)steps;
    return tern_lerp(noise_level(step, period), noise_level(step + 1, period), (float)(steps - (double)step));
}

// The cycles that a second at 1 Hz holds, when it slides by so many octaves: (e^x - 1) / x, by its series, which
// gives the same bits everywhere.
static double stretch_of(double slide)
{
    double sum = 1;
    for (int n = 48; n >= 2; n--) {
        sum = 1 + sum * slide * LN_2 / n;
    }
    return sum;
}

TernSoundData *tern_sound_data_from_tone(const TernTone *tone, bool loop)
{
    const float seconds = within(tone->seconds, 0.2f, 0.005f, 10);
    const float attack = within(tone->attack, 0.002f, 0.002f, seconds - 0.002f);
    const float release = tern_max(seconds - attack - within(tone->hold, 0, 0, seconds), 0.002f);
    const float noise = tone->wave == TERN_WAVE_NOISE ? 1 : within(tone->noise, 0, 0, 1);
    const double slide = within(tone->slide, 0, -10, 10);
    double step = (double)within(tone->frequency, 440, 10, 20000) / RATE, length = (double)seconds * RATE;
    uint64_t period = UINT64_MAX;
    if (loop) {
        // A whole number of cycles in a whole number of frames.
        const double stretch = stretch_of(slide), cycles = fmax(round(step * stretch * length), 1);
        length = fmin(round(cycles / (step * stretch)), 10.0 * RATE);
        step = cycles / (stretch * length);
        period = (uint64_t)cycles * NOISE_STEPS;
    }
    const size_t frames = (size_t)lround(length);
    const double octaves = slide / (double)frames, growth = 1 + octaves * LN_2 * stretch_of(octaves);
    int16_t *samples = NULL;
    TernSoundData *sound = tern_sound_data_create((TernSoundFormat){RATE, 1}, frames, &samples);
    double cycles = 0;
    step *= stretch_of(octaves);
    for (size_t i = 0; i < frames; i++) {
        const float time = (float)i / RATE, phase = (float)(cycles - floor(cycles));
        const float level = loop ? 1 : tern_clamp(tern_min(time / attack, (seconds - time) / release), 0, 1);
        const float pure = noise < 1 && step < 0.5 ? wave_at(tone->wave, phase, (float)step) : 0;
        const float value = noise > 0 ? tern_lerp(pure, noise_at(cycles, period), noise) : pure;
        samples[i] = (int16_t)tern_round(16384 * level * value);
        cycles += step;
        step *= growth;
    }
    return sound;
}
