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

static TernVec2 slope_at(uint64_t seed, int x, int y)
{
    const uint64_t bits = space_cell_bits(seed, wrap(x), wrap(y), 0);
    return tern_vec2((float)(int8_t)(bits >> 56), (float)(int8_t)(bits >> 48));
}

// One row of noise that tiles, with hills `width` texels apart, which is a power of two.
static void noise_row(float *row, uint64_t seed, int y, int width)
{
    const uint64_t of_width = space_cell_bits(seed, width, 0, 0);
    const int shift = (int)(of_width >> 55);
    y = wrap(y + (int)(of_width >> 40 & 511));
    const int top = y & -width;
    const float step = 1 / (float)width, v = (float)(y - top) * step, down = v * v * (3 - 2 * v);
    TernVec2 b = slope_at(of_width, 0, top), d = slope_at(of_width, 0, top + width);
    for (int left = 0; left < SIDE; left += width) {
        const TernVec2 a = b, c = d;
        b = slope_at(of_width, left + width, top);
        d = slope_at(of_width, left + width, top + width);
        for (int x = 0; x < width; x++) {
            const float u = (float)x * step, across = u * u * (3 - 2 * u);
            const float upper = tern_lerp(a.x * u + a.y * v, b.x * (u - 1) + b.y * v, across);
            const float lower = tern_lerp(c.x * u + c.y * (v - 1), d.x * (u - 1) + d.y * (v - 1), across);
            row[wrap(left + x - shift)] = tern_lerp(upper, lower, down) / 96;
        }
    }
}

static uint8_t to_byte(float value)
{
    return (uint8_t)tern_clamp(128 + 127 * value, 0, 255);
}

static void fill_noise(void *user, TernSlice rows)
{
    Grain *grain = user;
    for (int y = (int)rows.begin; y < (int)rows.end; y++) {
        float *height = grain->heights[y], *fine = grain->fine[y], coarse[SIDE] = {0}, noise[SIDE], other[SIDE];
        for (int width = 2; width <= 128; width *= 2) {
            const float size = (float)width, root = tern_sqrt(size);
            noise_row(noise, 1, y, width);
            for (int x = 0; x < SIDE; x++) {
                coarse[x] += 0.09f * noise[x] * root;
            }
            if (width > 32) {
                continue;
            }
            noise_row(other, 2, y, width);
            for (int x = 0; x < SIDE; x++) {
                const float bump = grain->cratered ? 0.04f * noise[x]
                                   : width < 8     ? 0.4f * noise[x]
                                                   : -0.42f * tern_abs(noise[x]);
                height[x] += bump * size;
                fine[x] += 0.32f * other[x] * tern_sqrt(root);
            }
        }
        for (int x = 0; x < SIDE; x++) {
            fine[x] *= grain->cratered ? 0.45f : 1;
            grain->pixels[y][x].a = to_byte(coarse[x]);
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
