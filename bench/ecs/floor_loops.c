// The floor of the rows about going through data: loops over plain arrays, a call loop and bare threads.
#include "work.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// gcc vectorises at -O2 only loops of a known length over `restrict` pointers.
enum {
    BLOCK = 16
};

// The floor gets the same wide vectors and prefetching that TERN_SYSTEM gives a game.
#if defined __x86_64__ && defined __GLIBC__ && !defined __SANITIZE_THREAD__ && !defined __clang__
#define WIDEST __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST
#endif

WIDEST static void advance_all(Position *restrict p, const Velocity *restrict v, size_t count)
{
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        for (size_t ahead = 2048; ahead < 2048 + BLOCK * sizeof *p; ahead += 64) {
            __builtin_prefetch((const void *)((uintptr_t)(p + done) + ahead));
            __builtin_prefetch((const void *)((uintptr_t)(v + done) + ahead));
        }
        for (size_t lane = 0; lane < BLOCK; lane++) {
            advance(&p[done + lane], &v[done + lane]);
        }
    }
    for (; done < count; done++) {
        advance(&p[done], &v[done]);
    }
}

typedef struct Columns {
    Position *positions;
    Velocity *velocities;
    size_t count;
} Columns;

// Entities `first`, `first + stride` and so on, below `end`.
static Columns make_columns(size_t first, size_t stride, size_t end)
{
    const size_t count = (end + stride - 1 - first) / stride;
    const Columns columns = {tern_realloc_aligned(NULL, 0, count * sizeof(Position), 64),
                             tern_realloc_aligned(NULL, 0, count * sizeof(Velocity), 64), count};
    for (size_t i = 0; i < count; i++) {
        columns.positions[i] = position_at(first + i * stride);
        columns.velocities[i] = velocity_at(first + i * stride);
    }
    return columns;
}

static uint64_t digest_columns(Columns columns)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < columns.count; i++) {
        sum += digest_body(&columns.positions[i], &columns.velocities[i]);
    }
    return sum;
}

static bool finish(BenchRun *run, Columns columns)
{
    run->result += digest_columns(columns);
    tern_free_aligned(columns.positions);
    tern_free_aligned(columns.velocities);
    return true;
}

static bool iterate_sets(BenchRun *run, size_t set_count)
{
    Columns sets[TAG_SETS];
    for (size_t set = 0; set < set_count; set++) {
        sets[set] = make_columns(set, set_count, run->count);
    }
    for (int lap = 0; lap < laps(run); lap++) {
        bench_begin(run);
        for (size_t set = 0; set < set_count; set++) {
            advance_all(sets[set].positions, sets[set].velocities, sets[set].count);
        }
        bench_end(run);
    }
    for (size_t set = 0; set < set_count; set++) {
        finish(run, sets[set]);
    }
    return true;
}

bool floor_iterate(BenchRun *run)
{
    return iterate_sets(run, 1);
}

bool floor_iterate_fragmented(BenchRun *run)
{
    return iterate_sets(run, TAG_SETS);
}

bool floor_hierarchy(BenchRun *run)
{
    const size_t count = run->count;
    Local *locals = tern_realloc_aligned(NULL, 0, count * sizeof *locals, 64);
    Global *globals = tern_realloc_aligned(NULL, 0, count * sizeof *globals, 64);
    uint32_t *parents = tern_alloc(count * sizeof *parents);
    for (size_t i = 0; i < count; i++) {
        locals[i] = local_at(i);
        globals[i] = (Global){0};
        parents[i] = i % TREE_SIZE == 0 ? UINT32_MAX : (uint32_t)parent_of(i);
    }
    for (int lap = 0; lap < laps(run); lap++) {
        bench_begin(run);
        for (size_t i = 0; i < count; i++) {
            if (parents[i] == UINT32_MAX) {
                globals[i].matrix = locals[i].matrix;
            } else {
                compose(&globals[i], &globals[parents[i]], &locals[i]);
            }
        }
        bench_end(run);
    }
    for (size_t i = 0; i < count; i++) {
        run->result += digest_global(i, &globals[i]);
    }
    tern_free(parents);
    tern_free_aligned(globals);
    tern_free_aligned(locals);
    return true;
}

static void count_call(uint64_t *calls)
{
    ++*calls;
}

bool floor_empty_system(BenchRun *run)
{
    const size_t count = run->count;
    run->passes = TICKS_IN_A_LAP;
    uint64_t *calls = tern_alloc(count * sizeof *calls);
    struct {
        void (*function)(uint64_t *);
        uint64_t *user;
    } *systems = tern_alloc(count * sizeof *systems);
    for (size_t i = 0; i < count; i++) {
        systems[i].function = count_call;
        systems[i].user = &calls[i];
    }
    for (int lap = 0; lap < laps(run); lap++) {
        bench_begin(run);
        for (int tick = 0; tick < TICKS_IN_A_LAP; tick++) {
            for (size_t i = 0; i < count; i++) {
                systems[i].function(systems[i].user);
            }
        }
        bench_end(run);
    }
    run->result = tern_hash_bytes(calls, count * sizeof *calls, 0);
    tern_free(systems);
    tern_free(calls);
    return true;
}

WIDEST static void settle_all(float *restrict levels, size_t count)
{
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        for (size_t lane = 0; lane < BLOCK; lane++) {
            levels[done + lane] = settle(levels[done + lane]);
        }
    }
    for (; done < count; done++) {
        levels[done] = settle(levels[done]);
    }
}

// A thread that never sleeps, so that a lap pays nothing to start or wake it.
typedef struct Helper {
    float *levels;
    size_t count;
    int laps;
    atomic_int begun, ended;
} Helper;

static void await(const atomic_int *counter, int value)
{
    while (atomic_load(counter) < value) {
        sched_yield();
    }
}

static void *help(void *user)
{
    Helper *helper = user;
    for (int lap = 1; lap <= helper->laps; lap++) {
        await(&helper->begun, lap);
        settle_all(helper->levels, helper->count);
        atomic_store(&helper->ended, lap);
    }
    return NULL;
}

bool floor_threads(BenchRun *run)
{
    float *levels = tern_alloc(run->count * sizeof *levels);
    for (size_t i = 0; i < run->count; i++) {
        levels[i] = (float)i;
    }
    const size_t half = run->count / 2 / BLOCK * BLOCK;
    Helper helper = {.levels = levels + half, .count = run->count - half, .laps = laps(run)};
    pthread_t thread;
    if (pthread_create(&thread, NULL, help, &helper) != 0) {
        tern_free(levels);
        return tern_set_error("cannot start a thread");
    }
    for (int lap = 1; lap <= helper.laps; lap++) {
        bench_begin(run);
        atomic_store(&helper.begun, lap);
        settle_all(levels, half);
        await(&helper.ended, lap);
        bench_end(run);
    }
    pthread_join(thread, NULL);
    for (size_t i = 0; i < run->count; i++) {
        run->result += tern_hash_bytes(&levels[i], sizeof(float), 0);
    }
    tern_free(levels);
    return true;
}

// The two columns at the front of a block of bytes.
static Columns columns_in(void *block, size_t count)
{
    return (Columns){block, (Velocity *)((Position *)block + count), count};
}

bool floor_snapshot(BenchRun *run)
{
    const size_t size = snapshot_bytes(run->count);
    TERN_ASSERT(size >= run->count * (sizeof(Position) + sizeof(Velocity)), "%zu bytes cannot hold the bodies", size);
    void *block = tern_realloc_aligned(NULL, 0, size, 64), *copy = tern_realloc_aligned(NULL, 0, size, 64);
    memset(block, 1, size);
    const Columns columns = columns_in(block, run->count);
    for (size_t i = 0; i < run->count; i++) {
        columns.positions[i] = position_at(i);
        columns.velocities[i] = velocity_at(i);
    }
    for (int lap = 0; lap < laps(run); lap++) {
        advance_all(columns.positions, columns.velocities, columns.count);
        bench_begin(run);
        memcpy(copy, block, size);
        bench_end(run);
    }
    run->result = digest_columns(columns_in(copy, run->count));
    tern_free_aligned(copy);
    tern_free_aligned(block);
    return true;
}

static uint64_t hash_columns(Columns columns, const uint64_t *handles)
{
    uint64_t hash = tern_hash_bytes(handles, columns.count * sizeof *handles, 0);
    hash = tern_hash_bytes(columns.positions, columns.count * sizeof(Position), hash);
    return tern_hash_bytes(columns.velocities, columns.count * sizeof(Velocity), hash);
}

bool floor_hash(BenchRun *run)
{
    const Columns columns = make_columns(0, 1, run->count);
    uint64_t *handles = tern_alloc(run->count * sizeof *handles);
    for (size_t i = 0; i < run->count; i++) {
        handles[i] = i;
    }
    for (int lap = 0; lap < laps(run); lap++) {
        advance_all(columns.positions, columns.velocities, columns.count);
        const uint64_t before = hash_columns(columns, handles);
        columns.velocities[run->count - 1].z += 1;
        bench_begin(run);
        const uint64_t after = hash_columns(columns, handles);
        bench_end(run);
        run->result += after != before;
    }
    tern_free(handles);
    return finish(run, columns);
}
