// Builds WAV files from the format's specification, and measures samples.
#ifndef TERN_TESTS_WAV_H
#define TERN_TESTS_WAV_H

#include "test.h"

#define TWO_PI 6.283185307179586

static inline void put_bytes(TernText *out, const void *bytes, size_t size)
{
    const size_t at = out->count;
    tern_array_resize(out, at + size);
    memcpy(out->items + at, bytes, size);
}

static inline void put_little(TernText *out, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        tern_array_push(out, (char)(number >> 8 * i));
    }
}

// The 44 bytes before the samples.
static inline TernText wav_header(unsigned encoding, unsigned channels, unsigned rate, unsigned bits, size_t size)
{
    const uint64_t stride = channels * bits / 8;
    const uint64_t fields[][2] = {{16, 4},     {encoding, 2}, {channels, 2}, {rate, 4}, {rate * stride, 4},
                                  {stride, 2}, {bits, 2}};
    TernText out = {0};
    put_bytes(&out, "RIFF", 4);
    put_little(&out, 36 + size, 4);
    put_bytes(&out, "WAVEfmt ", 8);
    for (size_t i = 0; i < TERN_COUNT(fields); i++) {
        put_little(&out, fields[i][0], fields[i][1]);
    }
    put_bytes(&out, "data", 4);
    put_little(&out, size, 4);
    return out;
}

// Stereo sines at half of full scale. A frequency of 0 is silence.
static inline TernText wav_of_sines(unsigned rate, size_t frames, double left, double right)
{
    TernText out = wav_header(1, 2, rate, 16, frames * 4);
    for (size_t i = 0; i < 2 * frames; i++) {
        const size_t frame = i / 2;
        put_little(&out, (uint64_t)lround(16384 * sin(TWO_PI * (i % 2 ? right : left) * (double)frame / rate)), 2);
    }
    return out;
}

// The amplitude of one frequency, in cycles a sample, under a Hann window.
static inline double amplitude_at(const float *samples, size_t stride, size_t count, double frequency)
{
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = samples[i * stride] * (1 - cos(TWO_PI * (double)i / (double)count));
        real += value * cos(TWO_PI * frequency * (double)i);
        imaginary += value * sin(TWO_PI * frequency * (double)i);
    }
    return 2 * hypot(real, imaginary) / (double)count;
}

// In cycles a sample, from the first and the last rise through zero.
static inline double frequency_of(const float *samples, size_t stride, size_t count)
{
    double first = 0, last = 0, rises = 0;
    for (size_t i = 1; i < count; i++) {
        const double before = samples[(i - 1) * stride], after = samples[i * stride];
        if (before < 0 && after >= 0) {
            last = (double)i - after / (after - before);
            first = rises++ == 0 ? last : first;
        }
    }
    return rises > 1 ? (rises - 1) / (last - first) : 0;
}

// A pure sine obeys x[n+1] = 2 cos(w) x[n] - x[n-1], which a lost or doubled sample breaks. Gives the worst breach.
static inline double worst_break(const float *samples, size_t stride, size_t count, double frequency)
{
    double worst = 0;
    for (size_t i = 2; i < count; i++) {
        const double expected = 2 * cos(TWO_PI * frequency) * samples[(i - 1) * stride] - samples[(i - 2) * stride];
        worst = fmax(worst, fabs(samples[i * stride] - expected));
    }
    return worst;
}

#endif
