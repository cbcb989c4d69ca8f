// Our levels' sounds, each a few layers of filtered noise and tones.
#include "../arms/arms.h"
#include "../explorer/explorer.h"
#include "cast.h"
#include "kit.h"

#include <tern/asset/sound.h>

enum {
    RATE = 22050,
    /// The ids that the game's code asks for.
    REFUSAL = 2,
    SCREAM = 30,
    SPLASH = 33,
    BREATH = 36,
    BUBBLES = 37,
    UNDER_WATER = 60,
    FLOOD = 81,
    MENU_TURN = 108,
    MENU_CHOOSE,
    MENU_OPEN = 111,
    MENU_CLOSE,
    MENU_COMPASS,
    MENU_GUNS,
    MENU_PAGE,
    MEDIPACK,
    FLAME = 150,
    DART,
    SECRET = 173,
};

typedef enum Source {
    HISS,  ///< Noise in a band about the pitch.
    TONE,  ///< A sine.
    VOICE, ///< A buzz through a mouth's resonance.
    DROPS, ///< Chance chirps about the pitch, `flutter` to a second.
} Source;

typedef struct Layer {
    Source source;
    float level;
    float from, to;      ///< The pitch at its start and at the sound's end, in hertz.
    float attack, decay; ///< In seconds. With no decay it holds.
    float flutter;       ///< How often in a second its level changes by chance.
    float delay;
} Layer;

typedef struct Recipe {
    int id;
    float seconds, volume;
    int takes; ///< 0 for a loop.
    Layer layers[5];
} Recipe;

// clang-format off
static const Recipe RECIPES[] = {
    {TOMB_NOISE_STEP, 0.16f, 0.45f, 4, {{HISS, 0.5f, 1500, 700, 0.002f, 0.028f, 300, 0}, {TONE, 0.8f, 130, 60, 0.002f, 0.025f, 0, 0}}},
    {TOMB_NOISE_CLOTH, 0.35f, 0.3f, 2, {{HISS, 1, 2600, 1500, 0.08f, 0.08f, 50, 0}}},
    {TOMB_NOISE_SLIDE, 0.4f, 0.45f, 2, {{HISS, 1, 1300, 1100, 0.05f, 0, 120, 0}, {HISS, 0.8f, 250, 250, 0.05f, 0, 40, 0}}},
    {TOMB_NOISE_LAND, 0.3f, 0.7f, 2, {{TONE, 1, 110, 40, 0.002f, 0.05f, 0, 0}, {HISS, 0.5f, 1200, 400, 0.002f, 0.05f, 200, 0.015f}}},
    {TOMB_NOISE_JUMP, 0.25f, 0.4f, 2, {{HISS, 0.8f, 900, 2200, 0.03f, 0.06f, 0, 0}, {VOICE, 0.3f, 260, 300, 0.02f, 0.04f, 0, 0}}},
    {TOMB_NOISE_GRAB, 0.2f, 0.55f, 2, {{HISS, 1, 1900, 900, 0.001f, 0.02f, 0, 0}, {HISS, 0.7f, 1500, 900, 0.001f, 0.025f, 0, 0.04f}}},
    {TOMB_NOISE_STROKE, 0.7f, 0.4f, 2, {{HISS, 1, 500, 1100, 0.15f, 0.16f, 30, 0}, {DROPS, 0.3f, 700, 900, 0.1f, 0.3f, 25, 0}}},
    {TOMB_NOISE_DOOR, 1.2f, 0.9f, 1, {{HISS, 1, 110, 150, 0.08f, 0, 30, 0}, {HISS, 0.35f, 1400, 1700, 0.05f, 0, 45, 0}, {VOICE, 0.12f, 70, 110, 0.2f, 0, 14, 0}}},
    {TOMB_NOISE_LEVER, 0.5f, 0.75f, 1, {{HISS, 0.5f, 2000, 1500, 0.01f, 0.1f, 70, 0}, {TONE, 1, 170, 110, 0.001f, 0.05f, 0, 0.2f}, {TONE, 0.3f, 1130, 1120, 0.001f, 0.06f, 0, 0.2f}}},
    {TOMB_NOISE_GRIND, 0.8f, 0.75f, 2, {{HISS, 1, 130, 120, 0.1f, 0, 35, 0}, {HISS, 0.4f, 650, 560, 0.1f, 0, 90, 0}}},
    {TOMB_NOISE_CRUMBLE, 1.1f, 0.85f, 1, {{HISS, 1, 180, 90, 0.02f, 0.5f, 25, 0}, {HISS, 0.7f, 1800, 900, 0.005f, 0.35f, 60, 0}}},
    {TOMB_NOISE_LOCK, 0.35f, 0.6f, 1, {{TONE, 0.6f, 2100, 2080, 0.001f, 0.02f, 0, 0}, {TONE, 1, 780, 760, 0.001f, 0.035f, 0, 0.13f}, {HISS, 0.5f, 3000, 3000, 0.001f, 0.01f, 0, 0.13f}}},
    {TOMB_NOISE_BUMP, 0.25f, 0.6f, 1, {{TONE, 1, 120, 55, 0.002f, 0.05f, 0, 0}, {VOICE, 0.35f, 240, 170, 0.02f, 0.06f, 0, 0.02f}}},
    {TOMB_NOISE_HURT, 0.35f, 0.65f, 2, {{VOICE, 1, 340, 210, 0.02f, 0.1f, 0, 0}, {HISS, 0.25f, 1500, 1100, 0.02f, 0.12f, 0, 0}}},
    {TOMB_NOISE_THUD, 0.7f, 1, 1, {{TONE, 1, 75, 30, 0.003f, 0.16f, 0, 0}, {HISS, 0.7f, 400, 100, 0.002f, 0.13f, 50, 0}}},
    {REFUSAL, 0.45f, 0.5f, 1, {{VOICE, 1, 270, 260, 0.02f, 0.05f, 0, 0}, {VOICE, 1, 220, 190, 0.02f, 0.07f, 0, 0.2f}}},
    {SCREAM, 1.5f, 0.6f, 1, {{VOICE, 1, 640, 430, 0.08f, 0.9f, 0, 0}, {HISS, 0.2f, 2200, 1600, 0.08f, 0.9f, 0, 0}}},
    {SPLASH, 1.2f, 0.9f, 1, {{HISS, 1, 2800, 900, 0.01f, 0.25f, 70, 0}, {TONE, 0.6f, 150, 50, 0.005f, 0.1f, 0, 0}, {DROPS, 0.4f, 900, 1300, 0.15f, 0.45f, 35, 0.1f}}},
    {BREATH, 0.7f, 0.45f, 1, {{HISS, 1, 1100, 1900, 0.25f, 0.13f, 0, 0}}},
    {BUBBLES, 0.6f, 0.35f, 3, {{DROPS, 1, 450, 800, 0.02f, 0.3f, 22, 0}}},
    {SECRET, 2.6f, 0.8f, 1, {{TONE, 1, 587.3f, 587.3f, 0.004f, 0.55f, 0, 0}, {TONE, 0.9f, 740, 740, 0.004f, 0.55f, 0, 0.16f}, {TONE, 0.8f, 880, 880, 0.004f, 0.55f, 0, 0.32f},
                             {TONE, 0.7f, 1318.5f, 1318.5f, 0.004f, 0.5f, 0, 0.48f}, {TONE, 0.9f, 1174.7f, 1174.7f, 0.004f, 0.6f, 0, 0.8f}}},
    {TOMB_SFX_DRAW, 0.25f, 0.45f, 1, {{HISS, 0.7f, 1400, 3000, 0.04f, 0.04f, 80, 0}, {TONE, 0.5f, 1900, 1850, 0.001f, 0.012f, 0, 0.13f}}},
    {TOMB_SFX_HOLSTER, 0.25f, 0.4f, 1, {{HISS, 0.7f, 2600, 900, 0.04f, 0.05f, 80, 0}, {TONE, 0.6f, 210, 120, 0.001f, 0.02f, 0, 0.12f}}},
    {TOMB_SFX_PISTOLS, 0.45f, 0.75f, 2, {{HISS, 1, 2600, 900, 0, 0.022f, 0, 0}, {TONE, 0.9f, 190, 20, 0, 0.035f, 0, 0}, {HISS, 0.22f, 700, 300, 0.01f, 0.13f, 0, 0.03f}}},
    {TOMB_SFX_MAGNUMS, 0.6f, 0.9f, 1, {{HISS, 1, 1900, 500, 0, 0.035f, 0, 0}, {TONE, 1, 135, 20, 0, 0.06f, 0, 0}, {HISS, 0.3f, 500, 200, 0.01f, 0.18f, 0, 0.03f}}},
    {TOMB_SFX_UZIS, 0.16f, 0.65f, 2, {{HISS, 1, 3000, 1500, 0, 0.018f, 0, 0}, {TONE, 0.8f, 240, 90, 0, 0.025f, 0, 0}}},
    {TOMB_SFX_SHOTGUN, 0.9f, 1, 1, {{HISS, 1, 1500, 300, 0, 0.07f, 0, 0}, {TONE, 1.2f, 100, 10, 0, 0.09f, 0, 0}, {HISS, 0.45f, 320, 110, 0.01f, 0.26f, 20, 0.04f}}},
    {TOMB_SFX_PUMP, 0.35f, 0.55f, 1, {{HISS, 1, 1300, 2200, 0.03f, 0.015f, 0, 0}, {HISS, 1, 2400, 1500, 0.02f, 0.012f, 0, 0.16f}, {TONE, 0.5f, 620, 600, 0, 0.02f, 0, 0.18f}}},
    {TOMB_SFX_BULLET_ON_STONE, 0.3f, 0.35f, 2, {{HISS, 1, 3200, 2500, 0, 0.012f, 0, 0}, {TONE, 0.3f, 3100, 1300, 0.01f, 0.08f, 0, 0}}},
    {TOMB_SFX_EMPTY, 0.1f, 0.45f, 1, {{HISS, 1, 3000, 3000, 0, 0.005f, 0, 0}, {TONE, 0.6f, 1500, 1450, 0, 0.012f, 0, 0}}},
    {TOMB_NOISE_YELP, 0.35f, 0.7f, 2, {{VOICE, 1, 900, 420, 0.02f, 0.1f, 0, 0}, {TONE, 0.4f, 1350, 700, 0.02f, 0.09f, 0, 0}}},
    {TOMB_NOISE_GROWL, 0.7f, 0.65f, 2, {{VOICE, 1, 95, 72, 0.1f, 0.4f, 45, 0}, {HISS, 0.6f, 320, 240, 0.1f, 0.4f, 38, 0}}},
    {TOMB_NOISE_HOWL, 1.9f, 0.6f, 1, {{TONE, 1, 430, 520, 0.35f, 1.2f, 0, 0}, {VOICE, 0.3f, 430, 520, 0.35f, 1, 6, 0}}},
    {TOMB_NOISE_SNAP, 0.18f, 0.7f, 1, {{HISS, 1, 2400, 1200, 0, 0.01f, 0, 0}, {VOICE, 0.6f, 260, 130, 0.005f, 0.05f, 60, 0}}},
    {TOMB_NOISE_PAWS, 0.14f, 0.35f, 2, {{TONE, 1, 120, 70, 0.002f, 0.02f, 0, 0}, {HISS, 0.5f, 900, 600, 0.002f, 0.018f, 0, 0.05f}}},
    {TOMB_NOISE_WINGS, 0.16f, 0.35f, 2, {{HISS, 1, 350, 900, 0.04f, 0.025f, 0, 0}}},
    {TOMB_NOISE_SQUEAK, 0.16f, 0.35f, 2, {{TONE, 1, 4300, 2600, 0.005f, 0.025f, 0, 0}, {TONE, 0.7f, 4800, 3300, 0.005f, 0.02f, 0, 0.08f}}},
    {TOMB_NOISE_SWISH, 0.55f, 0.6f, 1, {{HISS, 1, 500, 1700, 0.22f, 0.08f, 0, 0}, {TONE, 0.08f, 2300, 2150, 0.22f, 0.12f, 0, 0}}},
    {TOMB_NOISE_CLANG, 0.8f, 0.9f, 1, {{TONE, 1, 95, 45, 0, 0.09f, 0, 0}, {HISS, 0.8f, 2200, 900, 0, 0.03f, 0, 0}, {TONE, 0.35f, 523, 521, 0, 0.2f, 0, 0}, {TONE, 0.25f, 1391, 1388, 0, 0.14f, 0, 0}}},
    {TOMB_NOISE_ROLL, 1, 1, 1, {{HISS, 1, 75, 70, 0.06f, 0, 14, 0}, {HISS, 0.25f, 520, 480, 0.06f, 0, 50, 0}}},
    {TOMB_NOISE_CRY, 0.5f, 0.4f, 1, {{TONE, 1, 3300, 1700, 0.03f, 0.18f, 0, 0}, {VOICE, 0.8f, 1650, 850, 0.03f, 0.2f, 90, 0}}},
    {DART, 0.2f, 0.5f, 1, {{HISS, 1, 900, 3200, 0.004f, 0.045f, 0, 0}, {TONE, 0.5f, 330, 160, 0, 0.015f, 0, 0}}},
    {MEDIPACK, 0.7f, 0.5f, 1, {{HISS, 0.7f, 2200, 3200, 0.02f, 0.05f, 160, 0}, {HISS, 0.6f, 1500, 800, 0.15f, 0.14f, 0, 0.2f}}},
    {MENU_TURN, 0.12f, 0.3f, 1, {{TONE, 1, 880, 860, 0.001f, 0.02f, 0, 0}, {HISS, 0.3f, 2000, 2000, 0, 0.008f, 0, 0}}},
    {MENU_CHOOSE, 0.4f, 0.35f, 1, {{TONE, 1, 587.3f, 587.3f, 0.002f, 0.07f, 0, 0}, {TONE, 1, 880, 880, 0.002f, 0.09f, 0, 0.07f}}},
    {MENU_OPEN, 0.35f, 0.3f, 1, {{HISS, 1, 500, 2200, 0.15f, 0.07f, 0, 0}}},
    {MENU_CLOSE, 0.35f, 0.3f, 1, {{HISS, 1, 2200, 500, 0.08f, 0.09f, 0, 0}}},
    {MENU_COMPASS, 0.3f, 0.35f, 1, {{HISS, 1, 3000, 3000, 0, 0.006f, 0, 0}, {TONE, 0.5f, 2350, 2350, 0, 0.07f, 0, 0}}},
    {MENU_GUNS, 0.2f, 0.4f, 1, {{HISS, 1, 2000, 2000, 0, 0.01f, 0, 0}, {TONE, 0.8f, 950, 930, 0, 0.02f, 0, 0.08f}}},
    {MENU_PAGE, 0.25f, 0.3f, 1, {{HISS, 1, 1800, 3400, 0.1f, 0.04f, 110, 0}}},
    {FLAME, 1.2f, 0.7f, 0, {{HISS, 1, 160, 160, 0, 0, 14, 0}, {HISS, 0.3f, 2400, 2400, 0, 0, 120, 0}}},
    {UNDER_WATER, 2.5f, 0.5f, 0, {{HISS, 1, 110, 110, 0, 0, 2, 0}, {DROPS, 0.06f, 300, 300, 0, 0, 5, 0}}},
    {FLOOD, 1.5f, 0.9f, 0, {{HISS, 1, 300, 300, 0, 0, 12, 0}, {HISS, 0.6f, 1800, 1800, 0, 0, 40, 0}, {DROPS, 0.2f, 600, 600, 0, 0, 30, 0}}},
    {TOMB_KIT_WIND, 4, 0.5f, 0, {{HISS, 1, 330, 330, 0, 0, 0.9f, 0}, {HISS, 0.4f, 720, 720, 0, 0, 0.7f, 0}}},
    {TOMB_KIT_LAPPING, 3.5f, 0.6f, 0, {{HISS, 0.5f, 480, 480, 0, 0, 2.5f, 0}, {DROPS, 0.5f, 1250, 1250, 0, 0, 2.2f, 0}}},
    {TOMB_KIT_FIRE, 2.5f, 0.55f, 0, {{HISS, 1, 120, 120, 0, 0, 9, 0}, {HISS, 0.2f, 3200, 3200, 0, 0, 160, 0}}},
    {TOMB_KIT_SURF, 4, 0.9f, 0, {{HISS, 1, 260, 260, 0, 0, 0.6f, 0}, {HISS, 0.7f, 1700, 1700, 0, 0, 0.8f, 0}}},
};
// clang-format on

/// A layer as it sounds.
typedef struct Player {
    TernRandom random;
    float phase, low, band;
    float flutter_phase, level_from, level_to;
    float drop_level, drop_pitch;
} Player;

/// A two-pole filter's band about `pitch`.
static float resonate(Player *player, float input, float pitch, float damping)
{
    const float step = TERN_TAU * pitch / RATE * 0.9f;
    player->low += step * player->band;
    player->band += step * (input - player->low - damping * player->band);
    return player->band;
}

static float advance(Player *player, float pitch)
{
    player->phase = tern_fract(player->phase + pitch / RATE);
    return player->phase;
}

static float drip(Player *player, float pitch, float rate)
{
    if (tern_random_float(&player->random) < rate / RATE) {
        player->drop_level = 1;
        player->drop_pitch = tern_random_range(&player->random, 0.6f, 1.4f);
    }
    player->drop_level = player->drop_level > 1e-4f ? player->drop_level * 0.998f : 0;
    return player->drop_level *
           tern_sin(TERN_TAU * advance(player, pitch * player->drop_pitch * (1.6f - 0.6f * player->drop_level)));
}

static float flutter(Player *player, float rate)
{
    player->flutter_phase += rate / RATE;
    if (player->flutter_phase >= 1) {
        const float chance = tern_random_float(&player->random);
        player->flutter_phase -= 1;
        player->level_from = player->level_to;
        player->level_to = 0.2f + 1.3f * chance * chance;
    }
    return tern_lerp(player->level_from, player->level_to, player->flutter_phase);
}

static float next_sample(Player *player, const Layer *layer, float pitch)
{
    switch (layer->source) {
    case HISS: {
        const float white = tern_random_range(&player->random, -1, 1) * tern_sqrt(3000 / pitch);
        return resonate(player, white, pitch, 0.9f) * flutter(player, layer->flutter);
    }
    case TONE:
        return tern_sin(TERN_TAU * advance(player, pitch));
    case VOICE:
        return 0.6f * resonate(player, 2 * advance(player, pitch) - 1, 850, 0.3f) * flutter(player, layer->flutter);
    case DROPS:
        return drip(player, pitch, layer->flutter);
    }
    return 0;
}

static void add_layer(float *samples, int length, const Layer *layer, uint64_t seed)
{
    Player player = {.random = {.key = seed}, .level_from = 1, .level_to = 1};
    const int start = (int)(layer->delay * RATE);
    const float fall = layer->decay > 0 ? tern_exp(-1 / (layer->decay * RATE)) : 1;
    float level = layer->level;
    for (int i = start; i < length; i++) {
        const float time = (float)(i - start) / RATE,
                    pitch = tern_lerp(layer->from, layer->to, (float)(i - start) / (float)(length - start));
        level *= time < layer->attack ? 1 : fall;
        samples[i] += level * (time < layer->attack ? time / layer->attack : 1) * next_sample(&player, layer, pitch);
    }
}

/// A loop's overhang fades into its start, and anything else fades out.
static void make_take(float *take, int length, const Recipe *recipe, uint64_t seed)
{
    const int fade = length / 5, made = recipe->takes ? length : length + fade;
    float *samples = tern_alloc((size_t)made * sizeof *samples);
    for (size_t i = 0; i < TERN_COUNT(recipe->layers) && recipe->layers[i].level > 0; i++) {
        add_layer(samples, made, &recipe->layers[i], tern_hash_combine(seed, i));
    }
    for (int i = 0; recipe->takes && i < fade; i++) {
        samples[length - 1 - i] *= (float)i / (float)fade;
    }
    tern_samples_loop(samples, (size_t)length, (size_t)(made - length));
    const float peak = tern_samples_peak(samples, (size_t)length);
    // The level's own volume shortens a sound's reach, so quiet ones are recorded quietly.
    for (int i = 0; i < length; i++) {
        take[i] = samples[i] * 0.9f * recipe->volume / peak;
    }
    tern_free(samples);
}

static bool is_in(TombSoundSet set, int id)
{
    if (set == TOMB_SOUNDS_OF_THE_SHORE) {
        return id == TOMB_NOISE_STEP || id == TOMB_NOISE_CRY || id == TOMB_KIT_SURF;
    }
    return set == TOMB_SOUNDS_OF_LEVELS || id == REFUSAL || (id >= MENU_TURN && id <= MENU_PAGE);
}

void tomb_kit_record(const TombKit *kit, TombSoundSet set)
{
    for (const Recipe *recipe = RECIPES; recipe < RECIPES + TERN_COUNT(RECIPES); recipe++) {
        if (!is_in(set, recipe->id)) {
            continue;
        }
        const int length = (int)(recipe->seconds * RATE), count = TERN_MAX(recipe->takes, 1);
        float *samples = tern_alloc((size_t)(length * count) * sizeof *samples);
        for (int take = 0; take < count; take++) {
            make_take(samples + take * length, length, recipe, tern_hash_combine((uint64_t)recipe->id, (uint64_t)take));
        }
        const TombSoundDesc desc = {.samples = samples,
                                    .length = length,
                                    .count = count,
                                    .rate = RATE,
                                    .loop = !recipe->takes,
                                    .vary = count > 1};
        tomb_build_sound(kit->builder, recipe->id, &desc);
        tern_free(samples);
    }
}
