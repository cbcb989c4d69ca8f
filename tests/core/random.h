// Repeatable random inputs.
#ifndef TERN_TESTS_CORE_RANDOM_H
#define TERN_TESTS_CORE_RANDOM_H

#include <tern/core.h>

static inline TernVec3 random_vec3(TernRandom *random, float low, float high)
{
    const float x = tern_random_range(random, low, high), y = tern_random_range(random, low, high);
    return tern_vec3(x, y, tern_random_range(random, low, high));
}

static inline TernQuat random_quat(TernRandom *random)
{
    const TernVec3 v = random_vec3(random, -1, 1);
    return tern_quat_normalize((TernQuat){v.x, v.y, v.z, tern_random_range(random, -1, 1)});
}

#endif
