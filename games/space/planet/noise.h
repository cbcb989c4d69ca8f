// Seeded noise, with the same bits on every machine.
#ifndef SPACE_PLANET_NOISE_H
#define SPACE_PLANET_NOISE_H

#include <tern/core.h>

/// Rounds down a number that is known to be small, without the C library's call.
static inline int64_t space_floor(double x)
{
    const int64_t whole = (int64_t)x;
    return whole - (x < (double)whole);
}

/// 64 random bits for one cell of a lattice.
static inline uint64_t space_cell_bits(uint64_t seed, int64_t x, int64_t y, int64_t z)
{
    uint64_t bits = seed + (uint64_t)x * 0x9e3779b97f4a7c15u + (uint64_t)y * 0xc2b2ae3d27d4eb4fu +
                    (uint64_t)z * 0x165667b19e3779f9u;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93u;
    return bits ^ (bits >> 29);
}

/// 0 at `from` and 1 at `to`, with a level start and end. `to` may be the smaller.
static inline double space_ease(double from, double to, double x)
{
    const double t = tern_dclamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline double space_mix(double a, double b, double t)
{
    return a + (b - a) * t;
}

/// Smooth hills about 1 apart, between -1 and 1 and mostly within a half. No part of `point` is larger than 1e15.
double space_noise(uint64_t seed, TernDVec3 point);
/// The sum of `octaves` of it, the first with hills a half apart, each further one twice as fine as the last and `gain`
/// times as high.
double space_fractal(uint64_t seed, TernDVec3 point, int octaves, double gain);
/// Where the next octave looks: twice as far out, and turned so that the lattices do not line up.
TernDVec3 space_next_octave(TernDVec3 point);

#endif
