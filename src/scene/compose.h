// Turning transforms into matrices, many at a time.
#ifndef TERN_SCENE_COMPOSE_H
#define TERN_SCENE_COMPOSE_H

#include <string.h>
#include <tern/scene.h>

enum {
    COMPOSE_MAX = 64
};

// Work for a kernel. Each pointer is to a TernTransform, or for `matrices` to a TernAffine.
typedef struct Composition {
    size_t count;
    bool blend; // Go `back` of the way from `to` toward `from`, and normalise the rotation.
    float back;
    const void *from[COMPOSE_MAX], *to[COMPOSE_MAX];
    void *matrices[COMPOSE_MAX];
} Composition;

// Does the work with the widest kernel that the processor has, and empties the list.
void tern_compose(Composition *work);

// The kernels return how many items they did: all whole vectors. The scalar twin does the items from `first` on.
size_t tern_compose_by_4(const Composition *work);
size_t tern_compose_by_8(const Composition *work);
void tern_compose_scalar(const Composition *work, size_t first);

// Keeps the zero quaternion from dividing by zero; any real rotation's length swallows it.
#define COMPOSE_TINY 1e-30f

static inline void compose_add(Composition *work, const TernTransform *from, const TernTransform *to,
                               TernAffine *matrix)
{
    work->from[work->count] = from;
    work->to[work->count] = to;
    work->matrices[work->count] = matrix;
    if (++work->count == COMPOSE_MAX) {
        tern_compose(work);
    }
}

// tern_affine_mul, a row at a time. `out` may be `child`.
static inline void compose_with_parent(const TernAffine *parent, const TernAffine *child, TernAffine *out)
{
    typedef float Row __attribute__((vector_size(16), aligned(4), may_alias));
    const Row x = *(const Row *)child->m[0], y = *(const Row *)child->m[1], z = *(const Row *)child->m[2];
#pragma GCC unroll 3
    for (int r = 0; r < 3; r++) {
        const float *p = parent->m[r];
        *(Row *)out->m[r] = p[0] * x + p[1] * y + p[2] * z + (Row){0, 0, 0, p[3]};
    }
}

#endif
