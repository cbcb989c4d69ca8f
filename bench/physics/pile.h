// A pile of one-metre boxes that never sleep, as Tern and as bare Jolt run it.
#ifndef BENCH_PHYSICS_PILE_H
#define BENCH_PHYSICS_PILE_H

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Pile Pile;

typedef struct PileKind {
    // Null, with tern_error() set, if it cannot run here.
    Pile *(*create)(size_t boxes, int threads);
    void (*destroy)(Pile *pile);
    void (*tick)(Pile *pile);
    // There are two slots.
    void (*save)(Pile *pile, int slot);
    void (*restore)(Pile *pile, int slot);
    TernVec3 (*position)(Pile *pile, size_t box);
} PileKind;

extern const PileKind TERN_PILE, JOLT_PILE;

// In layers of ten by ten, each a little askew, above a floor whose top is at zero.
static inline TernVec3 pile_start(size_t box)
{
    const size_t column = box % 10, row = box / 10 % 10, layer = box / 100;
    return tern_vec3(1.1f * (float)column + 0.3f * (float)(layer % 3), 0.6f + 1.2f * (float)layer,
                     1.1f * (float)row + 0.2f * (float)(layer % 4));
}

#ifdef __cplusplus
}
#endif

#endif
