// What the rows of the `draw` group share.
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

// For a floor: compiles two shaders as GLSL 3.30 and uses them. Returns the program, which goes with the context.
unsigned bench_use_program(const char *vertex, const char *fragment);
// For a floor: binds an RGBA8 target with no depth, and its viewport.
void bench_bind_target(int width, int height);

#endif
