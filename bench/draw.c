// The `draw` group: the processor's time to submit a frame, with the full frame beside it.
#include "draw.h"

#include "characters.h"
#include "cubes.h"
#include "particles.h"
#include "sprites.h"

#include <epoxy/gl.h>

unsigned bench_use_program(const char *vertex, const char *fragment)
{
    const GLuint program = glCreateProgram();
    char log[1024] = "";
    GLint good = 0;
    for (size_t i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){"#version 330 core\n", i ? fragment : vertex}, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &good);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        TERN_ASSERT(good, "a floor's shader does not compile: %s", log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &good);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    TERN_ASSERT(good, "a floor's shaders do not link: %s", log);
    glUseProgram(program);
    return program;
}

void bench_bind_target(int width, int height)
{
    GLuint framebuffer = 0, texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, width, height);
}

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
    CHARACTERS_ROW,
    PARTICLES_ROW,
};

const BenchGroup DRAW_GROUP = {"draw", ROWS, TERN_COUNT(ROWS)};
