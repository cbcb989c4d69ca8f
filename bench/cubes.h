// The `cubes` row: a grid of moving, tinted, unlit cubes, all in view. On both sides a lap starts from world matrices
// that have just been worked out. Tern then culls, sorts, draws, tone-maps and presents.
#ifndef BENCH_CUBES_H
#define BENCH_CUBES_H

#include "bench.h"

bool cubes_tern(BenchRun *run);
bool cubes_floor(BenchRun *run);

// The result is the sum of the picture's bytes; a few pixels on edges may differ.
#define CUBES_ROW                                                                                                    \
    {                                                                                                                \
        .name = "cubes", .unit = BENCH_MS_PER_FRAME, .clock = BENCH_PROCESS_CPU, .count = 10000, .tern = cubes_tern, \
        .floor = cubes_floor, .target = 5, .against = BENCH_FLOOR, .tolerance = 10000                                \
    }

#endif
