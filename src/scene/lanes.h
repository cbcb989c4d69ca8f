// Vectors of LANES floats, for kernels that are compiled once for each width. Define LANES as 4 or 8 first.
// Kernels add, multiply and divide in the order that their scalar twins do, so every width gives the same bits.
#ifndef TERN_SCENE_LANES_H
#define TERN_SCENE_LANES_H

#include "core/pool.h"

#include <string.h>
#include <tern/core.h>

#if LANES == 8 && defined __x86_64__
#define LANES_TARGET __attribute__((target("avx2")))
#else
#define LANES_TARGET
#endif
#define LANES_INLINE static inline __attribute__((always_inline, unused)) LANES_TARGET

typedef float Lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t LaneMask __attribute__((vector_size(4 * LANES)));
typedef float Quad __attribute__((vector_size(16)));

// Four numbers of each lane.
typedef struct Lanes4 {
    Lanes x, y, z, w;
} Lanes4;

#ifdef __clang__
#define LANES_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANES_PICK(a, b, ...) __builtin_shuffle(a, b, (LaneMask){__VA_ARGS__})
#endif

// Picks within each group of four: 0 to 3 from `a`, 4 to 7 from `b`.
#if LANES == 4
#define LANES_SHUFFLE(a, b, i, j, k, l) LANES_PICK(a, b, i, j, k, l)
#else
#define LANES_LOW(i) ((i) + (i) / 4 * 4)
#define LANES_SHUFFLE(a, b, i, j, k, l)                                                                          \
    LANES_PICK(a, b, LANES_LOW(i), LANES_LOW(j), LANES_LOW(k), LANES_LOW(l), LANES_LOW(i) + 4, LANES_LOW(j) + 4, \
               LANES_LOW(k) + 4, LANES_LOW(l) + 4)
#endif

#if LANES == 8 && defined __x86_64__
#include <immintrin.h>
#elif defined __x86_64__
#include <xmmintrin.h>
#endif

LANES_INLINE Lanes4 lanes_transpose(Lanes4 v)
{
    const Lanes a = LANES_SHUFFLE(v.x, v.y, 0, 4, 1, 5), b = LANES_SHUFFLE(v.z, v.w, 0, 4, 1, 5);
    const Lanes c = LANES_SHUFFLE(v.x, v.y, 2, 6, 3, 7), d = LANES_SHUFFLE(v.z, v.w, 2, 6, 3, 7);
    return (Lanes4){LANES_SHUFFLE(a, b, 0, 1, 4, 5), LANES_SHUFFLE(a, b, 2, 3, 6, 7), LANES_SHUFFLE(c, d, 0, 1, 4, 5),
                    LANES_SHUFFLE(c, d, 2, 3, 6, 7)};
}

LANES_INLINE Lanes lanes_load_row(const void *const *items, size_t offset)
{
#if LANES == 8 && defined __x86_64__
    return _mm256_loadu2_m128((const float *)items[4] + offset, (const float *)items[0] + offset);
#else
    Lanes row;
    for (size_t group = 0; group < LANES; group += 4) {
        memcpy((float *)&row + group, (const float *)items[group] + offset, sizeof(Quad));
    }
    return row;
#endif
}

LANES_INLINE void lanes_store_row(void *const *items, size_t offset, Lanes row)
{
#if LANES == 8 && defined __x86_64__
    _mm256_storeu2_m128((float *)items[4] + offset, (float *)items[0] + offset, row);
#else
    for (size_t group = 0; group < LANES; group += 4) {
        memcpy((float *)items[group] + offset, (const float *)&row + group, sizeof(Quad));
    }
#endif
}

// The four floats from number `offset` on, of each of LANES items.
LANES_INLINE Lanes4 lanes_gather(const void *const *items, size_t offset)
{
    return lanes_transpose((Lanes4){lanes_load_row(items, offset), lanes_load_row(items + 1, offset),
                                    lanes_load_row(items + 2, offset), lanes_load_row(items + 3, offset)});
}

LANES_INLINE void lanes_scatter(void *const *items, size_t offset, Lanes4 values)
{
    const Lanes4 rows = lanes_transpose(values);
    lanes_store_row(items, offset, rows.x);
    lanes_store_row(items + 1, offset, rows.y);
    lanes_store_row(items + 2, offset, rows.z);
    lanes_store_row(items + 3, offset, rows.w);
}

LANES_INLINE bool lanes_all(LaneMask mask)
{
#if LANES == 8 && defined __x86_64__
    return _mm256_movemask_ps((Lanes)mask) == 255;
#else
    int32_t all = -1;
    for (size_t lane = 0; lane < LANES; lane++) {
        all &= mask[lane];
    }
    return all != 0;
#endif
}

// These two give `b` where either is not a number.
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b)
{
#if LANES == 8 && defined __x86_64__
    return _mm256_min_ps(a, b);
#elif defined __x86_64__
    return _mm_min_ps(a, b);
#else
    return (Lanes)(((a < b) & (LaneMask)a) | (~(a < b) & (LaneMask)b));
#endif
}

LANES_INLINE Lanes lanes_max(Lanes a, Lanes b)
{
#if LANES == 8 && defined __x86_64__
    return _mm256_max_ps(a, b);
#elif defined __x86_64__
    return _mm_max_ps(a, b);
#else
    return (Lanes)(((a > b) & (LaneMask)a) | (~(a > b) & (LaneMask)b));
#endif
}

LANES_INLINE Lanes lanes_abs(Lanes v)
{
    return (Lanes)((LaneMask)v & INT32_MAX);
}

#endif
