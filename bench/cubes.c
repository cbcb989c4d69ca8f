#include "cubes.h"

#include "draw.h"

#include <epoxy/gl.h>
#include <tern/tern.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    COLUMNS = 125,
};

#define EYE_Z 100.0f
#define FOV 0.8f
#define Z_NEAR 1.0f
#define Z_FAR 200.0f

static TernTransform cube_at(size_t index, uint64_t frame)
{
    const size_t row = index / COLUMNS;
    const float sway = (float)((index + frame) % 8) / 16;
    return TERN_VALUE(TernTransform, .position = {(float)(index % COLUMNS) - 62 + sway, (float)row - 39.5f, sway},
                      .rotation = tern_quat_from_axis_angle(tern_vec3(0, 0.6f, 0.8f), sway),
                      .scale = {0.5f, 0.5f, 0.5f});
}

static TernColor8 tint_at(size_t index)
{
    return (TernColor8){(uint8_t)(index * 7), (uint8_t)(index / 40), (uint8_t)(255 - index % 200), 255};
}

static uint64_t sum_and_free(TernColor8 *pixels)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        sum += (uint64_t)pixels[i].r + pixels[i].g + pixels[i].b;
    }
    tern_free(pixels);
    return sum;
}

// Tern.

TERN_COMPONENT(Cube, (uint32_t, index));

TERN_SYSTEM(sway, write(TernTransform, transform), read(Cube, cube), res(TernTime, time))
{
    *transform = cube_at(cube->index, time->tick);
}

static void step_app(void *app)
{
    TERN_ASSERT(tern_app_step(app), "%s", tern_error());
}

static void draw_app(void *app)
{
    TERN_ASSERT(tern_app_frame(app, 0), "%s", tern_error());
}

TERN_RESOURCE(Stopwatch, presentation, opaque(BenchRun *, run));

TERN_SYSTEM(start_lap, res(Stopwatch, stopwatch))
{
    bench_begin(stopwatch->run);
}

bool cubes_tern(BenchRun *run)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.width = WIDTH, .height = HEIGHT, .threads = 1, .headless = true});
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (TernRenderSettings, .quality = TERN_QUALITY_LOW, .hdr = TERN_ON, .offscreen = true));
    tern_spawn(world, (TernTransform, .position = {0, 0, EYE_Z}),
               (TernCamera, .fov_y = FOV, .z_near = Z_NEAR, .z_far = Z_FAR, .background = {0, 0, 0, 255}));
    for (size_t i = 0; i < run->count; i++) {
        tern_spawn(world, (TernModel, .asset = TERN_CUBE, .tint = tint_at(i), .unlit = true),
                   (Cube, .index = (uint32_t)i));
    }
    tern_set_resource(world, (Stopwatch, .run = run));
    tern_add_system(app, sway);
    tern_add_system(app, start_lap, .stage = TERN_FRAME_DRAW, .before = {"draw_scene"}, .main_thread = true);
    const bool draws = tern_app_frame(app, 0);
    if (draws) {
        bench_time_frames(run, (BenchFrames){step_app, draw_app, app});
        // Frames that take no time show the tick before the last.
        step_app(app);
        draw_app(app);
        TERN_ASSERT(tern_resource(world, TernRenderStats)->drawn == run->count, "some cubes are out of view");
        TernGfx *gfx = tern_resource(world, TernCanvas)->gfx;
        TernColor8 *pixels = tern_alloc(sizeof *pixels * WIDTH * HEIGHT);
        tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof *pixels * WIDTH * HEIGHT);
        run->result = sum_and_free(pixels);
    }
    tern_app_destroy(app);
    return draws;
}

// The floor: finished matrices in an array, one upload and one instanced draw.

typedef struct Instance {
    TernAffine matrix;
    TernColor8 tint;
} Instance;

typedef struct Floor {
    size_t count;
    uint64_t frame;
    Instance *instances;
    GLsizei index_count;
} Floor;

static void use_program(void)
{
    const GLuint program = bench_use_program(
        "layout(location = 0) in vec4 position; layout(location = 1) in mat3x4 rows; layout(location = 4) in vec4 tint;"
        "uniform mat4 to_clip; flat out vec4 color;"
        "void main() { gl_Position = to_clip * vec4(position * rows, 1.0); color = tint; }",
        "flat in vec4 color; out vec4 pixel; void main() { pixel = color; }");
    // Upside down, as Tern stores its pictures, so that pixels on an edge fall to the same side.
    TernMat4 projection = tern_mat4_perspective(FOV, (float)WIDTH / HEIGHT, Z_NEAR, Z_FAR);
    projection.m[5] = -projection.m[5];
    glFrontFace(GL_CW);
    const TernMat4 view = tern_mat4_look_at(tern_vec3(0, 0, EYE_Z), tern_vec3(0, 0, 0), tern_vec3(0, 1, 0));
    const TernMat4 to_clip = tern_mat4_mul(&projection, &view);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, to_clip.m);
}

static void bind_target(void)
{
    GLuint framebuffer = 0, buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (size_t i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  buffers[i]);
    }
    glViewport(0, 0, WIDTH, HEIGHT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

// Leaves the buffer of instances bound, and returns the number of indices.
static GLsizei bind_cube(void)
{
    TernMeshData *cube = tern_mesh_data_cube(tern_vec3(1, 1, 1), 0);
    const GLsizei count = (GLsizei)cube->index_count;
    GLuint array = 0, buffers[3];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(3, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)count * 4, cube->indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)cube->vertex_count * 12, cube->positions, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[2]);
    for (GLuint i = 1; i <= 4; i++) {
        glVertexAttribPointer(i, 4, i < 4 ? GL_FLOAT : GL_UNSIGNED_BYTE, i == 4, sizeof(Instance),
                              (const void *)((uintptr_t)(i - 1) * 16));
        glVertexAttribDivisor(i, 1);
        glEnableVertexAttribArray(i);
    }
    tern_mesh_data_destroy(cube);
    return count;
}

static void move_floor(void *user)
{
    Floor *floor = user;
    floor->frame++;
    for (size_t i = 0; i < floor->count; i++) {
        const TernTransform transform = cube_at(i, floor->frame);
        floor->instances[i] = (Instance){tern_transform_matrix(&transform), tint_at(i)};
    }
}

static void draw_floor(void *user)
{
    const Floor *floor = user;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(floor->count * sizeof(Instance)), floor->instances, GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, floor->index_count, GL_UNSIGNED_INT, NULL, (GLsizei)floor->count);
    glFlush();
}

// Destroying the context frees every GL object.
bool cubes_floor(BenchRun *run)
{
    TernWindow *window =
        tern_window_create(&(TernWindowDesc){.width = WIDTH, .height = HEIGHT, .hidden = true, .no_vsync = true});
    if (!window) {
        return false;
    }
    use_program();
    bind_target();
    Floor floor = {run->count, 0, tern_alloc(run->count * sizeof(Instance)), bind_cube()};
    bench_time_frames(run, (BenchFrames){move_floor, draw_floor, &floor});
    TernColor8 *pixels = tern_alloc(sizeof *pixels * WIDTH * HEIGHT);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    run->result = sum_and_free(pixels);
    tern_free(floor.instances);
    tern_window_destroy(window);
    return true;
}
