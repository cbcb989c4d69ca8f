// What a workload needs from the benchmark. docs/performance.md gives the method.
//
// A row has up to three contenders. Each is one function that sets up, times one or more laps, leaves a checksum of
// what it computed, and frees everything. To add a group, define a BenchGroup and list it in main.c.
#ifndef BENCH_H
#define BENCH_H

#include <tern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum BenchUnit {
    BENCH_NS_PER_ENTITY,
    BENCH_NS_PER_SYSTEM,
    BENCH_BYTES_PER_ENTITY,
    BENCH_MS_PER_FRAME, // From here on, all are milliseconds for the whole count.
    BENCH_MS_PER_LOAD,
    BENCH_MS_PER_TICK,
} BenchUnit;

typedef enum BenchClock {
    BENCH_PROCESS_CPU, // Counts every thread, so that work cannot hide on another.
    BENCH_THREAD_CPU,
    BENCH_WALL,
} BenchClock;

typedef enum BenchSide {
    BENCH_TERN,
    BENCH_PEER,
    BENCH_FLOOR,
    BENCH_SIDES,
} BenchSide;

typedef struct BenchRun {
    size_t count;  // Items to work on: the row's count or a part of it.
    bool checking; // Only the result matters, so a few laps are enough.
    int passes;    // How often a lap does the row's work: 1, unless the contender sets more because once is too short.
    uint64_t result; // Set by the contender, and compared with the others'.
    double traffic;  // Set by a server: the bytes that it sends each client in a second.

    // The harness's own. The figures are those of the best lap, in the row's unit, and infinite until there is one.
    const struct BenchRow *row;
    double figure, full_frame;
    uint64_t started, banked;
    double longest, total; // Of the laps that bench_end_step ended.
    size_t steps;
} BenchRun;

// Returns false, with tern_error() saying why, if it cannot run on this machine. It is then left out with a note.
typedef bool BenchContender(BenchRun *run);

typedef struct BenchRow {
    const char *name;
    BenchUnit unit;
    BenchClock clock;
    size_t count;
    BenchContender *tern, *peer, *floor; // The last two may be null.
    const char *peer_name;
    double target;      // Unless it is 0, Tern's figure should be at most this multiple...
    BenchSide against;  // ...of this side's.
    uint64_t tolerance; // How far results may differ, where rasterising keeps them from being equal.
    double limit;       // Unless it is 0, the row is made of steps, and Tern's longest should take at most this.
} BenchRow;

typedef struct BenchGroup {
    const char *name;
    const BenchRow *rows;
    size_t row_count;
} BenchGroup;

// A lap runs from bench_begin to bench_end, less any time between bench_pause and bench_resume.
void bench_begin(BenchRun *run);
void bench_pause(BenchRun *run);
void bench_resume(BenchRun *run);
void bench_end(BenchRun *run);
// Ends a lap that counts for the "full frame" figure, which is reported beside the row's own.
void bench_end_full_frame(BenchRun *run);

// Ends one of a run of laps that differ. The row's figure is the longest, and their mean is reported beside it.
void bench_end_step(BenchRun *run);

// A lap of a row in bytes: how much the heap in use grew. The first returns false if the C library cannot tell.
bool bench_begin_heap(BenchRun *run);
void bench_end_heap(BenchRun *run);

#ifdef __cplusplus
}
#endif

#endif
