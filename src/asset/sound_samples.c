// The last steps of a sound that a game synthesises itself.
#include <tern/asset/sound.h>

void tern_samples_loop(float *samples, size_t count, size_t overlap)
{
    TERN_ASSERT(overlap <= count, "a loop of %zu samples cannot overlap by %zu", count, overlap);
    for (size_t i = 0; i < overlap; i++) {
        const float part = (float)i / (float)overlap;
        samples[i] = samples[i] * tern_sqrt(part) + samples[count + i] * tern_sqrt(1 - part);
    }
}

float tern_samples_peak(const float *samples, size_t count)
{
    float peak = 1e-6f;
    for (size_t i = 0; i < count; i++) {
        peak = tern_max(peak, tern_abs(samples[i]));
    }
    return peak;
}
