#include "grain.h"

#include "noise.h"

enum {
    SIDE = 512,
    CRATER_COUNT = 1500,
};

// Heights are in texels.
typedef struct Grain {
    bool cratered;
    float heights[SIDE][SIDE], fine[SIDE][SIDE];
    TernColor8 pixels[SIDE][SIDE];
} Grain;

static int wrap(int i)
{
    return i & (SIDE - 1);
}

// With hills `width` texels apart, which is a power of two.
static float tiling_noise(uint64_t seed, int x, int y, int width)
{
    const uint64_t of_width = space_cell_bits(seed, width, 0, 0);
    x = wrap(x + (int)(of_width >> 55));
    y = wrap(y + (int)(of_width >> 40 & 511));
    const float u = (float)(x & (width - 1)) / (float)width, v = (float)(y & (width - 1)) / (float)width;
    float corners[4];
    for (int i = 0; i < 4; i++) {
        const uint64_t bits =
            space_cell_bits(of_width, wrap((x & -width) + (i & 1) * width), wrap((y & -width) + (i >> 1) * width), 0);
        corners[i] =
            (float)(int8_t)(bits >> 56) * (u - (float)(i & 1)) + (float)(int8_t)(bits >> 48) * (v - (float)(i >> 1));
    }
    const float across = u * u * (3 - 2 * u), down = v * v * (3 - 2 * v);
    return tern_lerp(tern_lerp(corners[0], corners[1], across), tern_lerp(corners[2], corners[3], across), down) / 96;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)tern_clamp(128 + 127 * value, 0, 255);
}

static void fill_noise(void *user, TernSlice rows)
{
    Grain *grain = user;
    for (int y = (int)rows.begin; y < (int)rows.end; y++) {
        for (int x = 0; x < SIDE; x++) {
            float height = 0, fine = 0, coarse = 0;
            for (int width = 2; width <= 128; width *= 2) {
                const float noise = tiling_noise(1, x, y, width), size = (float)width;
                const float bump = grain->cratered ? 0.04f * noise
                                   : width < 8     ? 0.4f * noise
                                                   : -0.42f * tern_abs(noise);
                height += width <= 32 ? bump * size : 0;
                fine += width <= 32 ? 0.32f * tiling_noise(2, x, y, width) * tern_sqrt(tern_sqrt(size)) : 0;
                coarse += 0.09f * noise * tern_sqrt(size);
            }
            grain->heights[y][x] = height;
            grain->fine[y][x] = grain->cratered ? 0.45f * fine : fine;
            grain->pixels[y][x].a = to_byte(coarse);
        }
    }
}

// Most are small, and most are old.
static void add_crater(Grain *grain, TernRandom *random)
{
    const float radius = 2.2f / tern_sqrt(tern_random_range(random, 0.016f, 1)), youth = tern_random_float(random);
    const int middle_x = (int)tern_random_below(random, SIDE), reach = (int)(2 * radius);
    const int middle_y = (int)tern_random_below(random, SIDE);
    const float fresh = youth * youth * youth * youth;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            const float out = tern_sqrt((float)(x * x + y * y)) / radius, left = tern_max(2 - out, 0);
            const float profile = tern_min(out * out - 0.8f, 0.2f * left * left * left);
            grain->heights[wrap(middle_y + y)][wrap(middle_x + x)] += radius * (0.05f + 0.42f * fresh) * profile;
            grain->fine[wrap(middle_y + y)][wrap(middle_x + x)] += 0.8f * fresh * fresh * tern_min(left * left, 1);
        }
    }
}

static void fill_slopes(Grain *grain)
{
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            TernColor8 *pixel = &grain->pixels[y][x];
            pixel->r = to_byte((grain->heights[y][wrap(x + 1)] - grain->heights[y][wrap(x - 1)]) / 2);
            pixel->g = to_byte((grain->heights[wrap(y + 1)][x] - grain->heights[wrap(y - 1)][x]) / 2);
            pixel->b = to_byte(grain->fine[y][x]);
        }
    }
}

TernAsset space_grain(const TernWorld *world, SpaceLandscape landscape)
{
    const bool cratered = landscape == SPACE_LANDSCAPE_CRATERS;
    const char *name = cratered ? "terrain grain of craters" : "terrain grain of continents";
    const TernAsset asset = tern_asset(world, name);
    if (tern_asset_state(world, asset, TERN_ASSET_IMAGE) == TERN_ASSET_READY) {
        return asset;
    }
    Grain *grain = TERN_NEW(Grain);
    grain->cratered = cratered;
    tern_parallel_for(world, SIDE, 16, fill_noise, grain);
    TernRandom random = {.key = 1};
    for (int i = 0; cratered && i < CRATER_COUNT; i++) {
        add_crater(grain, &random);
    }
    fill_slopes(grain);
    tern_asset_from_image(world, name, &(TernImageData){.width = SIDE, .height = SIDE, .pixels = grain->pixels[0]});
    tern_free(grain);
    return asset;
}
