#include "noise.h"

// A random slope through a corner of the lattice, at an offset from it.
static inline float corner(uint64_t bits, float x, float y, float z)
{
    return (float)(int8_t)(bits >> 56) * x + (float)(int8_t)(bits >> 48) * y + (float)(int8_t)(bits >> 40) * z;
}

static inline float fade(float t)
{
    return t * t * t * (10 + t * (6 * t - 15));
}

double space_noise(uint64_t seed, TernDVec3 point)
{
    const int64_t i = space_floor(point.x), j = space_floor(point.y), k = space_floor(point.z);
    const float x = (float)(point.x - (double)i), y = (float)(point.y - (double)j), z = (float)(point.z - (double)k);
    const float along = fade(x);
    float rows[4];
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        const int dj = row & 1, dk = row >> 1;
        const float a = corner(space_cell_bits(seed, i, j + dj, k + dk), x, y - (float)dj, z - (float)dk);
        const float b = corner(space_cell_bits(seed, i + 1, j + dj, k + dk), x - 1, y - (float)dj, z - (float)dk);
        rows[row] = a + (b - a) * along;
    }
    const float near = rows[0] + (rows[1] - rows[0]) * fade(y), far = rows[2] + (rows[3] - rows[2]) * fade(y);
    return tern_dclamp((double)(near + (far - near) * fade(z)) * (1.0 / 96), -1, 1);
}

TernDVec3 space_next_octave(TernDVec3 point)
{
    // Twice the rotation whose rows are (2, 3, 6), (3, -6, 2) and (6, 2, -3) over 7.
    const TernDVec3 p = tern_dvec3_scale(point, 2.0 / 7);
    return tern_dvec3(3 * p.x - 6 * p.y + 2 * p.z + 0.37, 6 * p.x + 2 * p.y - 3 * p.z + 0.71,
                      2 * p.x + 3 * p.y + 6 * p.z + 0.13);
}

double space_fractal(uint64_t seed, TernDVec3 point, int octaves, double gain)
{
    double sum = 0, height = 1;
    for (int i = 0; i < octaves; i++) {
        point = space_next_octave(point);
        sum += height * space_noise(seed + (uint64_t)i, point);
        height *= gain;
    }
    return sum;
}
