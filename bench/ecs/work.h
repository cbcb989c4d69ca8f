// The data and arithmetic of the group `ecs`. Every contender uses these, so that only the storage differs.
#ifndef BENCH_ECS_WORK_H
#define BENCH_ECS_WORK_H

#include "bench.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Position {
    float x, y, z;
} Position;

typedef struct Velocity {
    float x, y, z;
} Velocity;

typedef struct Mass {
    float kilograms;
} Mass;

typedef struct Local {
    TernAffine matrix;
} Local;

typedef struct Global {
    TernAffine matrix;
} Global;

enum {
    TAG_COUNT = 8, // Entity i has tag b if bit b of i is set.
    TAG_SETS = 1 << TAG_COUNT,
    TREE_SIZE = 100,
    TICKS_IN_A_LAP = 20, // Of `empty_system`, whose one tick is too short to time.
};

// For rows that leave the world ready for another lap.
static inline int laps(const BenchRun *run)
{
    return run->checking ? 3 : 10;
}

// Cheap to make, so that making them is no part of a figure, and different for each entity.
static inline Position position_at(size_t i)
{
    return TERN_LITERAL(Position){(float)(int32_t)i, 2.0f, 3.0f};
}

static inline Velocity velocity_at(size_t i)
{
    return TERN_LITERAL(Velocity){0.5f, (float)(int32_t)i, -1.0f};
}

static inline Mass mass_at(size_t i)
{
    return TERN_LITERAL(Mass){(float)(int32_t)i};
}

static inline Local local_at(size_t i)
{
    const TernQuat turn = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), (float)(i % 61) * 0.1f);
    const TernVec3 place = tern_vec3((float)(i % 1009), 1, (float)(i % TREE_SIZE));
    return TERN_LITERAL(Local){tern_affine_from_trs(place, turn, tern_vec3(1, 1, 1))};
}

// Not for a root, which is every TREE_SIZE-th entity.
static inline size_t parent_of(size_t i)
{
    return i - i % TREE_SIZE + (i % TREE_SIZE - 1) / 3;
}

static inline void advance(Position *p, const Velocity *v)
{
    p->x += v->x;
    p->y += v->y;
    p->z += v->z;
}

static inline void compose(Global *out, const Global *above, const Local *local)
{
    out->matrix = tern_affine_mul(&above->matrix, &local->matrix);
}

static inline float settle(float x)
{
    for (int i = 0; i < 200; i++) {
        x = x * 0.999f + 0.5f;
    }
    return x;
}

// A result is the sum of one of these for each entity, so the order of storage does not matter.
static inline uint64_t digest_body(const Position *p, const Velocity *v)
{
    return tern_hash_bytes(p, sizeof *p, tern_hash_bytes(v, sizeof *v, 0));
}

static inline uint64_t digest_mass(const Position *p, const Mass *m)
{
    return tern_hash_bytes(p, sizeof *p, tern_hash_bytes(m, sizeof *m, 0));
}

static inline uint64_t digest_global(size_t i, const Global *global)
{
    return tern_hash_bytes(global, sizeof *global, i);
}

// What `get_random` adds up inside its lap: one load.
static inline uint64_t digest_quickly(const Position *p)
{
    uint32_t bits;
    memcpy(&bits, &p->x, sizeof bits);
    return bits;
}

// Free these with tern_free.
Position *make_positions(size_t count);
Velocity *make_velocities(size_t count);
// The same permutation for the same count.
void shuffle(void *items, size_t count, size_t size);

// How many bytes Tern's snapshot of `count` bodies holds.
size_t snapshot_bytes(size_t count);

BenchContender ours_iterate, ours_iterate_fragmented, ours_create, ours_create_bulk, ours_create_deferred, ours_destroy,
    ours_add_remove, ours_toggle, ours_get_random, ours_hierarchy, ours_bytes, ours_empty_system,
    ours_empty_system_2_threads, ours_threads, ours_snapshot, ours_hash;
BenchContender entt_iterate, entt_iterate_fragmented, entt_create, entt_create_bulk, entt_destroy, entt_add_remove,
    entt_get_random, entt_hierarchy, entt_bytes;
BenchContender floor_iterate, floor_iterate_fragmented, floor_create, floor_create_bulk, floor_destroy,
    floor_add_remove, floor_toggle, floor_get_random, floor_hierarchy, floor_bytes, floor_empty_system, floor_threads,
    floor_snapshot, floor_hash;

#ifdef __cplusplus
}
#endif

#endif
