// The `particles` row: a steady fountain of small additive dots, all in view. A lap ages and moves them by a sixtieth
// of a second, replaces those that died, and draws them.
#ifndef BENCH_PARTICLES_H
#define BENCH_PARTICLES_H

#include "bench.h"

bool particles_tern(BenchRun *run);
bool particles_floor(BenchRun *run);

// The result is the picture's light for each particle, about 1,000. The two sides draw different random numbers.
#define PARTICLES_ROW                                                                                          \
    {                                                                                                          \
        .name = "particles", .unit = BENCH_MS_PER_FRAME, .clock = BENCH_PROCESS_CPU, .count = 100000,          \
        .tern = particles_tern, .floor = particles_floor, .target = 2, .against = BENCH_FLOOR, .tolerance = 30 \
    }

#endif
