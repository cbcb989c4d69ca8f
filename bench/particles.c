#include "particles.h"

#include "draw.h"

#include <epoxy/gl.h>
#include <tern/tern.h>

// One metre is one pixel.
enum {
    WIDTH = 1280,
    HEIGHT = 720,
    RATE = 60,
    LIFETIME = 2,
    SPEED = 60,
    GRAVITY = -40,
    SIZE = 4,
    GREY = 64,
};

#define STEP (1.0f / RATE)
#define SPREAD 0.5f
static const TernVec3 EXTENT = {1000, 500, 100};

// A dot covers a third of its disc, and is half faded on average.
static uint64_t light_and_free(TernColor8 *pixels, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        sum += pixels[i].r;
    }
    tern_free(pixels);
    return (uint64_t)(1000 * sum / (double)count / (TERN_PI * SIZE * SIZE / 12 * GREY / 2));
}

static void draw_app(void *app)
{
    TERN_ASSERT(tern_app_frame(app, STEP), "%s", tern_error());
}

bool particles_tern(BenchRun *run)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.width = WIDTH, .height = HEIGHT, .threads = 1, .headless = true});
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (TernRenderSettings, .quality = TERN_QUALITY_LOW, .offscreen = true));
    tern_spawn(world, (TernTransform, .position = {0, 0, 500}),
               (TernCamera, .orthographic_height = HEIGHT, .background = {0, 0, 0, 255}));
    tern_spawn(world, (TernEmitter, .rate = (float)run->count / LIFETIME, .age = LIFETIME, .lifetime = {LIFETIME, 0},
                       .shape = TERN_EMIT_BOX, .extent = EXTENT, .spread = SPREAD, .speed = {SPEED, 0},
                       .gravity = {0, GRAVITY, 0}, .size = {SIZE, 0}, .additive = true,
                       .colors = {{0, {GREY, GREY, GREY, 255}}, {1, {GREY, GREY, GREY, 0}}}));
    const bool draws = tern_app_frame(app, 0);
    if (draws) {
        bench_time_frames(run, (BenchFrames){NULL, draw_app, app});
        TernGfx *gfx = tern_resource(world, TernCanvas)->gfx;
        TernColor8 *pixels = tern_alloc(sizeof *pixels * WIDTH * HEIGHT);
        tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof *pixels * WIDTH * HEIGHT);
        run->result = light_and_free(pixels, run->count);
    }
    tern_app_destroy(app);
    return draws;
}

// The floor: a fixed ring of particles that all live equally long, of which only place and age are uploaded.

typedef struct Floor {
    size_t count, steps, born;
    TernVec4 *places, *velocities; // `w` is the age, and its rate.
    TernRandom random;
} Floor;

static void bear(Floor *floor, size_t index)
{
    float r[5];
    for (size_t i = 0; i < TERN_COUNT(r); i++) {
        r[i] = tern_random_float(&floor->random) - 0.5f;
    }
    floor->places[index] = tern_vec4(r[0] * EXTENT.x, r[1] * EXTENT.y, r[2] * EXTENT.z, 0);
    floor->velocities[index] = tern_vec4(r[3] * 2 * SPREAD * SPEED, SPEED, r[4] * 2 * SPREAD * SPEED, 1);
}

static void step_floor(Floor *floor)
{
    TernVec4 *restrict places = floor->places, *restrict velocities = floor->velocities;
    for (size_t i = 0; i < floor->count; i++) {
        velocities[i] = tern_vec4_add(velocities[i], tern_vec4(0, GRAVITY * STEP, 0, 0));
        places[i] = tern_vec4_add_scaled(places[i], velocities[i], STEP);
    }
    for (floor->steps++; floor->born < floor->steps * floor->count / LIFETIME / RATE; floor->born++) {
        bear(floor, floor->born % floor->count);
    }
}

static void draw_floor(void *user)
{
    Floor *floor = user;
    step_floor(floor);
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(floor->count * sizeof(TernVec4)), floor->places, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)floor->count);
    glFlush();
}

static void bind_floor(void)
{
    bench_use_program("layout(location = 0) in vec4 place; out vec2 uv; out float light;"
                      "void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;"
                      "light = (1.0 - place.w / 2.0) * 64.0 / 255.0;"
                      "gl_Position = vec4((place.xy + 2.0 * uv) / vec2(640.0, 360.0), 0.0, 1.0); }",
                      "in vec2 uv; in float light; out vec4 pixel;"
                      "void main() { float in_ = max(1.0 - dot(uv, uv), 0.0); pixel = vec4(in_ * in_ * light); }");
    GLuint array = 0, buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glVertexAttribDivisor(0, 1);
    glEnableVertexAttribArray(0);
    bench_bind_target(WIDTH, HEIGHT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
}

// Destroying the context frees every GL object.
bool particles_floor(BenchRun *run)
{
    TernWindow *window =
        tern_window_create(&(TernWindowDesc){.width = WIDTH, .height = HEIGHT, .hidden = true, .no_vsync = true});
    if (!window) {
        return false;
    }
    bind_floor();
    Floor floor = {.count = run->count,
                   .places = tern_alloc(run->count * sizeof(TernVec4)),
                   .velocities = tern_alloc(run->count * sizeof(TernVec4))};
    for (size_t i = 0; i < run->count; i++) {
        bear(&floor, i);
    }
    for (int i = 0; i < LIFETIME * RATE; i++) {
        step_floor(&floor);
    }
    bench_time_frames(run, (BenchFrames){NULL, draw_floor, &floor});
    TernColor8 *pixels = tern_alloc(sizeof *pixels * WIDTH * HEIGHT);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    run->result = light_and_free(pixels, run->count);
    tern_free(floor.places);
    tern_free(floor.velocities);
    tern_window_destroy(window);
    return true;
}
