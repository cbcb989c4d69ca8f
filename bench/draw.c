// The `draw` group: the processor's time to submit a frame, with the full frame beside it.
#include "cubes.h"
#include "sprites.h"

static const BenchRow ROWS[] = {
    SPRITES_ROW,
    CUBES_ROW,
};

const BenchGroup DRAW_GROUP = {"draw", ROWS, TERN_COUNT(ROWS)};
