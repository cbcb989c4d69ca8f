// The `draw` group: the processor's time to submit a frame, with the full frame beside it.
#include "draw.h"

#include "cubes.h"
#include "sprites.h"

#include <epoxy/gl.h>

static void move(BenchFrames frames)
{
    if (frames.move) {
        frames.move(frames.user);
    }
}

// Draws are dropped inside the driver while a conditional render waits on a query that saw nothing.
void bench_time_frames(BenchRun *run, BenchFrames frames)
{
    move(frames);
    frames.draw(frames.user);
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    glFinish();
    glBeginConditionalRender(query, GL_QUERY_WAIT);
    for (int lap = 0; lap < (run->checking ? 2 : 60); lap++) {
        move(frames);
        bench_begin(run);
        frames.draw(frames.user);
        bench_end(run);
        glFinish();
    }
    glEndConditionalRender();
    glDeleteQueries(1, &query);
    for (int lap = 0; lap < 2; lap++) {
        move(frames);
        bench_begin(run);
        frames.draw(frames.user);
        glFinish();
        bench_end_full_frame(run);
    }
}

static const BenchRow ROWS[] = {
    SPRITES_ROW,
    CUBES_ROW,
};

const BenchGroup DRAW_GROUP = {"draw", ROWS, TERN_COUNT(ROWS)};
