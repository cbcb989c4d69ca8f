// Which boxes a camera can see.
#ifndef TERN_RENDER_CULL_H
#define TERN_RENDER_CULL_H

#include "models.h"

enum {
    CULL_MIRRORED = 1,
    CULL_VISIBLE = 2,
};

typedef struct CullView {
    TernFrustum frustum; // Around the origin.
    TernVec3 eye;
} CullView;

typedef struct Culling {
    const CullView *view;
    size_t count;
    const void *const *matrices; // Each is a TernAffine.
    const void *const *boxes;    // Each is a Box in its matrix's space. Null if all have `box`.
    const Box *box;
    int32_t *results; // CULL_ bits.
} Culling;

// Uses the widest kernel that the processor has.
void tern_cull(const Culling *work);
// One box: the scalar twin. A box that is not a number is not visible.
int32_t tern_cull_one(const CullView *view, const TernAffine *matrix, const Box *box);
// These return how many they did: all whole vectors.
size_t tern_cull_by_4(const Culling *work);
size_t tern_cull_by_8(const Culling *work);

#endif
