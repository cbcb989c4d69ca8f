#include "noise.h"

enum {
    SIZE = SPACE_NOISE_SIZE,
    TEXELS = SIZE * SIZE,
};

// Adds gradient noise of `cells` a side. Folded, it has round heaps with creases between them.
static void add_octave(float *field, int cells, float weight, bool folded, uint64_t seed)
{
    const int step = SIZE / cells;
    TernVec2 *slopes = tern_alloc((size_t)cells * (size_t)cells * sizeof *slopes);
    for (int i = 0; i < cells * cells; i++) {
        const uint64_t bits = tern_hash_u64(tern_hash_combine(seed, (uint64_t)i));
        slopes[i] = tern_vec2((float)(bits & 255) / 127.5f - 1, (float)(bits >> 8 & 255) / 127.5f - 1);
    }
    // Each octave's grid is moved, so that their lines do not add up.
    const int left = (int)(tern_hash_u64(seed) % SIZE), top = (int)(tern_hash_u64(~seed) % SIZE);
    for (int cell = 0; cell < cells * cells; cell++) {
        const int x0 = cell % cells, y0 = cell / cells, x1 = (x0 + 1) % cells, y1 = (y0 + 1) % cells;
        const TernVec2 a = slopes[y0 * cells + x0], b = slopes[y0 * cells + x1];
        const TernVec2 c = slopes[y1 * cells + x0], d = slopes[y1 * cells + x1];
        for (int y = 0; y < step; y++) {
            const float v = ((float)y + 0.5f) / (float)step, down = v * v * (3 - 2 * v);
            float *row = field + (size_t)((y0 * step + y + top) & (SIZE - 1)) * SIZE;
            for (int x = 0; x < step; x++) {
                const float u = ((float)x + 0.5f) / (float)step, across = u * u * (3 - 2 * u);
                const float upper = tern_lerp(a.x * u + a.y * v, b.x * (u - 1) + b.y * v, across);
                const float lower = tern_lerp(c.x * u + c.y * (v - 1), d.x * (u - 1) + d.y * (v - 1), across);
                const float value = tern_lerp(upper, lower, down);
                row[(x0 * step + x + left) & (SIZE - 1)] += weight * (folded ? 1.6f * tern_abs(value) - 0.27f : value);
            }
        }
    }
    tern_free(slopes);
}

// From `cells` to `finest` a side. Octaves from `folded` cells on are folded.
static float *fractal(int cells, int finest, float falloff, int folded, uint64_t seed)
{
    float *field = tern_alloc(TEXELS * sizeof *field);
    for (size_t i = 0; i < TEXELS; i++) {
        field[i] = 0;
    }
    float weight = 0.55f;
    for (; cells <= finest; cells *= 2) {
        add_octave(field, cells, weight, cells >= folded, tern_hash_combine(seed, (uint64_t)cells));
        weight *= falloff;
    }
    return field;
}

static float sample(const float *field, float x, float y)
{
    const int left = (int)tern_floor(x), top = (int)tern_floor(y);
    const float *a = field + (size_t)(top & (SIZE - 1)) * SIZE, *b = field + (size_t)((top + 1) & (SIZE - 1)) * SIZE;
    const int x0 = left & (SIZE - 1), x1 = (left + 1) & (SIZE - 1);
    return tern_lerp(tern_lerp(a[x0], a[x1], tern_fract(x)), tern_lerp(b[x0], b[x1], tern_fract(x)), tern_fract(y));
}

static uint8_t byte_of(float value)
{
    return (uint8_t)(tern_clamp(0.5f + value, 0, 1) * 255 + 0.5f);
}

TernColor8 *space_noise_image(void)
{
    float *plain = fractal(8, 256, 0.66f, SIZE, 1), *heaped = fractal(16, 256, 0.55f, 32, 2);
    float *smooth = fractal(8, 16, 0.4f, SIZE, 3);
    TernColor8 *pixels = tern_alloc(TEXELS * sizeof *pixels);
    for (int i = 0; i < TEXELS; i++) {
        // Carried along the contours of the smooth field, as wind is along isobars.
        const int column = i % SIZE, row = i / SIZE;
        const float x = (float)column, y = (float)row;
        const float east = sample(smooth, x, y + 4) - sample(smooth, x, y - 4);
        const float south = sample(smooth, x - 4, y) - sample(smooth, x + 4, y);
        const float swirled = sample(plain, x + 200 + east * 150, y + 100 + south * 110);
        pixels[i] = (TernColor8){byte_of(swirled), byte_of(plain[i]), byte_of(heaped[i]), byte_of(smooth[i] * 1.4f)};
    }
    tern_free(plain);
    tern_free(heaped);
    tern_free(smooth);
    return pixels;
}
