// The instances of many entities that go to one bucket.
#include "collect.h"

#define LANES 4
#include "scene/lanes.h"

enum {
    WRITE_AHEAD = 24 // Instances whose memory is fetched before they are written.
};

bool tern_crowd_write(const CullView *view, const TernAffine *const *matrices, const TernModel *models, size_t count,
                      Instance *instances)
{
    typedef float Row __attribute__((vector_size(16), aligned(4), may_alias));
    const TernVec3 eye = view->eye;
    Lanes low = (Lanes){0} + __FLT_MAX__, high = -low;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const Row *from = (const Row *)matrices[i];
        const Lanes x = from[0] - (Row){0, 0, 0, eye.x}, y = from[1] - (Row){0, 0, 0, eye.y},
                    z = from[2] - (Row){0, 0, 0, eye.z};
        const Lanes origin = LANES_SHUFFLE(LANES_SHUFFLE(x, y, 3, 3, 7, 7), z, 0, 2, 7, 7);
        low = lanes_min(origin, low);
        high = lanes_max(origin, high);
        __builtin_prefetch((const void *)((uintptr_t)&instances[i] + WRITE_AHEAD * sizeof *instances), 1);
        Row *to = (Row *)&instances[i].matrix;
        to[0] = x, to[1] = y, to[2] = z;
        instances[i].tint = models[i].tint;
    }
    bool inside = true;
    for (size_t p = 0; p < TERN_COUNT(view->frustum.planes); p++) {
        const TernVec4 n = view->frustum.planes[p];
        inside &=
            n.x * (n.x > 0 ? low : high)[0] + n.y * (n.y > 0 ? low : high)[1] + n.z * (n.z > 0 ? low : high)[2] + n.w >
            0;
    }
    return inside;
}
