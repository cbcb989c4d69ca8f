// The `sprites` row: tinted 8 by 8 sprites, one call each of the simplest form, blended onto 1280 by 720 pixels.
#ifndef BENCH_SPRITES_H
#define BENCH_SPRITES_H

#include "bench.h"

bool sprites_tern(BenchRun *run);
bool sprites_sdl(BenchRun *run);
bool sprites_floor(BenchRun *run);

// The result is the sum of the picture's colour bytes, each weighted by its place.
#define SPRITES_ROW                                                                                             \
    {                                                                                                           \
        .name = "sprites", .unit = BENCH_MS_PER_FRAME, .clock = BENCH_PROCESS_CPU, .count = 100000,             \
        .tern = sprites_tern, .peer = sprites_sdl, .floor = sprites_floor, .peer_name = "SDL2", .target = 0.12, \
        .against = BENCH_PEER                                                                                   \
    }

#endif
