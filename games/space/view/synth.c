#include "synth.h"

enum {
    RATE = 22050,
    OVERLAP = 2048, // The frames over which a loop's end fades into its start.
};

static float filter_share(float hertz)
{
    return 1 - tern_exp(-TERN_TAU * hertz / RATE);
}

static void synthesise(const SpaceSoundRecipe *recipe, float *samples, size_t count)
{
    TernRandom random = {.key = tern_hash_text(recipe->name)};
    const float below = filter_share(recipe->floor);
    float first = 0, second = 0, low = 0, crack = 0, share = 0;
    for (size_t i = 0; i < count; i++) {
        const float seconds = (float)i / RATE, done = seconds / recipe->seconds;
        share = i % 32 ? share : filter_share(recipe->from * tern_pow(recipe->to / recipe->from, tern_sqrt(done)));
        const float noise = tern_random_range(&random, -1, 1);
        first += (noise - first) * share;
        second += (first - second) * share;
        low += (second - low) * below;
        crack = tern_random_float(&random) < recipe->crackle / RATE ? tern_random_float(&random) : crack * 0.982f;
        samples[i] = (second - low) / tern_sqrt(share) + 0.55f * crack * noise;
        if (recipe->attack > 0) {
            const float thump = tern_sin(TERN_TAU * recipe->thump * seconds * (1 - 0.3f * done)) * tern_exp(-7 * done);
            samples[i] =
                (samples[i] + 0.8f * thump) * tern_min(seconds / recipe->attack, 1) * (1 - done) * tern_exp(-3 * done);
        }
    }
}

TernAsset space_synthesise(const TernWorld *world, const SpaceSoundRecipe *recipe)
{
    const size_t frames = (size_t)(recipe->seconds * RATE), spare = recipe->attack > 0 ? 0 : OVERLAP;
    float *samples = tern_alloc((frames + spare) * sizeof *samples);
    synthesise(recipe, samples, frames + spare);
    tern_samples_loop(samples, frames, spare);
    const float peak = tern_samples_peak(samples, frames);
    int16_t *whole = tern_alloc(frames * sizeof *whole);
    for (size_t i = 0; i < frames; i++) {
        whole[i] = (int16_t)(samples[i] / peak * 30000);
    }
    const TernAsset asset = tern_asset_from_sound(world, recipe->name, &(TernSoundData){{RATE, 1}, frames, whole});
    tern_free(whole);
    tern_free(samples);
    return asset;
}
