// Comparisons for the maths tests.
#ifndef TERN_TESTS_CORE_VECTORS_H
#define TERN_TESTS_CORE_VECTORS_H

#include "core/random.h"
#include "support/test.h"

#define PI 3.14159265358979323846
#define V tern_vec3
#define assert_vec3(actual, expected, tolerance) check_vec3((actual), (expected), (tolerance), __FILE__, __LINE__)
// A quaternion and its negative are the same rotation.
#define assert_rotation(actual, expected, tolerance) \
    check_rotation((actual), (expected), (tolerance), __FILE__, __LINE__)

static inline void check_vec3(TernVec3 actual, TernVec3 expected, double tolerance, const char *file, int line)
{
    check_near(actual.x, expected.x, tolerance, file, line);
    check_near(actual.y, expected.y, tolerance, file, line);
    check_near(actual.z, expected.z, tolerance, file, line);
}

static inline void check_rotation(TernQuat a, TernQuat b, double tolerance, const char *file, int line)
{
    const float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0f : 1.0f;
    check_vec3(V(a.x, a.y, a.z), V(b.x * sign, b.y * sign, b.z * sign), tolerance, file, line);
    check_near(a.w, b.w * sign, tolerance, file, line);
}

#endif
