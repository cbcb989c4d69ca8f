/// Random numbers that depend only on a key and on how many were drawn. Not for secrets.
#ifndef TERN_CORE_RANDOM_H
#define TERN_CORE_RANDOM_H

#include <tern/core/containers.h>
#include <tern/core/math.h>

/// A stream of numbers. Any key will do: `TernRandom random = {.key = 42};`
typedef struct TernRandom {
    uint64_t key, draws;
} TernRandom;

/// A separate stream for each `index`, whatever has been drawn from `random`.
TERN_INLINE TernRandom tern_random_fork(const TernRandom *random, uint64_t index)
{
    return TERN_LITERAL(TernRandom){tern_hash_combine(random->key, index), 0};
}

/// One draw, as 64 even bits.
TERN_INLINE uint64_t tern_random_bits(TernRandom *random)
{
    return tern_hash_u64(random->key ^ (++random->draws * 0xd1342543de82ef95u));
}

/// From 0 up to, but not including, 1.
TERN_INLINE float tern_random_float(TernRandom *random)
{
    return (float)(int32_t)(tern_random_bits(random) >> 40) * (1.0f / 16777216.0f);
}

/// Evenly from `low` to `high`, which only rounding can reach.
TERN_INLINE float tern_random_range(TernRandom *random, float low, float high)
{
    return tern_lerp(low, high, tern_random_float(random));
}

/// From 0 to `count` - 1.
TERN_INLINE uint32_t tern_random_below(TernRandom *random, uint32_t count)
{
    return (uint32_t)((tern_random_bits(random) >> 32) * count >> 32);
}

/// A point spread evenly through the unit ball. C does not fix the order in which arguments and initialisers are
/// worked out, so draw one number per statement, as this does, and never several in one call or one pair of braces.
TERN_INLINE TernVec3 tern_random_in_sphere(TernRandom *random)
{
    TernVec3 point;
    do {
        point.x = tern_random_range(random, -1.0f, 1.0f);
        point.y = tern_random_range(random, -1.0f, 1.0f);
        point.z = tern_random_range(random, -1.0f, 1.0f);
    } while (tern_vec3_dot(point, point) > 1.0f);
    return point;
}

#endif
