#include "noise.h"

// A lane for each corner of one of a cell's faces.
typedef float Corners __attribute__((vector_size(16)));
typedef int32_t SignedCorners __attribute__((vector_size(16)));
typedef uint32_t CornerBits __attribute__((vector_size(16)));

static inline uint32_t high_bits(uint64_t seed, int64_t i, int64_t j, int64_t k)
{
    return (uint32_t)(space_cell_bits(seed, i, j, k) >> 32);
}

static inline Corners top_byte(CornerBits bits)
{
    return __builtin_convertvector((SignedCorners)bits >> 24, Corners);
}

// A random slope through each corner of the face at `i`, at an offset from it.
__attribute__((always_inline)) static inline Corners face(uint64_t seed, int64_t i, int64_t j, int64_t k, float x,
                                                          Corners y, Corners z)
{
    const CornerBits bits = {high_bits(seed, i, j, k), high_bits(seed, i, j + 1, k), high_bits(seed, i, j, k + 1),
                             high_bits(seed, i, j + 1, k + 1)};
    return top_byte(bits) * x + top_byte(bits << 8) * y + top_byte(bits << 16) * z;
}

static inline float fade(float t)
{
    return t * t * t * (10 + t * (6 * t - 15));
}

__attribute__((always_inline)) static inline double noise_at(uint64_t seed, TernDVec3 point)
{
    const int64_t i = space_floor(point.x), j = space_floor(point.y), k = space_floor(point.z);
    const float x = (float)(point.x - (double)i), y = (float)(point.y - (double)j), z = (float)(point.z - (double)k);
    const Corners ys = y - (Corners){0, 1, 0, 1}, zs = z - (Corners){0, 0, 1, 1};
    const Corners a = face(seed, i, j, k, x, ys, zs), b = face(seed, i + 1, j, k, x - 1, ys, zs);
    const Corners rows = a + (b - a) * fade(x);
    const float near = rows[0] + (rows[1] - rows[0]) * fade(y), far = rows[2] + (rows[3] - rows[2]) * fade(y);
    return tern_dclamp((double)(near + (far - near) * fade(z)) * (1.0 / 96), -1, 1);
}

double space_noise(uint64_t seed, TernDVec3 point)
{
    return noise_at(seed, point);
}

static inline TernDVec3 next_octave(TernDVec3 point)
{
    // Twice the rotation whose rows are (2, 3, 6), (3, -6, 2) and (6, 2, -3) over 7.
    const TernDVec3 p = tern_dvec3_scale(point, 2.0 / 7);
    return tern_dvec3(3 * p.x - 6 * p.y + 2 * p.z + 0.37, 6 * p.x + 2 * p.y - 3 * p.z + 0.71,
                      2 * p.x + 3 * p.y + 6 * p.z + 0.13);
}

TernDVec3 space_next_octave(TernDVec3 point)
{
    return next_octave(point);
}

double space_fractal(uint64_t seed, TernDVec3 point, int octaves, double gain)
{
    double sum = 0, height = 1;
    for (int i = 0; i < octaves; i++) {
        point = next_octave(point);
        sum += height * noise_at(seed + (uint64_t)i, point);
        height *= gain;
    }
    return sum;
}
