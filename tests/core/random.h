// Repeatable random inputs.
#ifndef TERN_TESTS_CORE_RANDOM_H
#define TERN_TESTS_CORE_RANDOM_H

#include <tern/core.h>

static inline uint64_t random_bits(uint64_t *seed)
{
    return tern_hash_u64(*seed += 0x9e3779b97f4a7c15u);
}

static inline float random_float(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)(random_bits(seed) >> 40) * 0x1p-24f;
}

static inline TernVec3 random_vec3(uint64_t *seed, float low, float high)
{
    const float x = random_float(seed, low, high), y = random_float(seed, low, high);
    return tern_vec3(x, y, random_float(seed, low, high));
}

static inline TernQuat random_quat(uint64_t *seed)
{
    const TernVec3 v = random_vec3(seed, -1, 1);
    return tern_quat_normalize((TernQuat){v.x, v.y, v.z, random_float(seed, -1, 1)});
}

#endif
