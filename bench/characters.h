// The `characters` row: walking robots of 19 joints and two meshes, each at its own point of the clip, all in view. A
// lap moves their clips on by a sixtieth of a second, poses them on one thread, and draws them skinned and unlit.
#ifndef BENCH_CHARACTERS_H
#define BENCH_CHARACTERS_H

#include "bench.h"

bool characters_tern(BenchRun *run);
bool characters_floor(BenchRun *run);

// The result is a sum over the pixels that robots cover, which depends on where they are; a few on edges may differ.
#define CHARACTERS_ROW                                                                                              \
    {                                                                                                               \
        .name = "characters", .unit = BENCH_MS_PER_FRAME, .clock = BENCH_PROCESS_CPU, .count = 1000,                \
        .tern = characters_tern, .floor = characters_floor, .target = 1.5, .against = BENCH_FLOOR, .tolerance = 100 \
    }

#endif
