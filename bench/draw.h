// The timing loop that the rows of the `draw` group share.
#ifndef BENCH_DRAW_H
#define BENCH_DRAW_H

#include "bench.h"

typedef struct BenchFrames {
    void (*move)(void *user); // Not timed. May be null.
    void (*draw)(void *user);
    void *user;
} BenchFrames;

// Times the submission of many frames that the driver drops, then two full frames. Needs a current context.
void bench_time_frames(BenchRun *run, BenchFrames frames);

#endif
