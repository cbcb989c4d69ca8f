#include "characters.h"

#include "draw.h"

#include <epoxy/gl.h>
#include <tern/tern.h>

extern const TernEmbeddedFile bench_models[];

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    COLUMNS = 60,
    WALK = 1, // The clip.
};

#define EYE_Z 40.0f
#define VIEW_HEIGHT 36.0f
#define Z_NEAR 1.0f
#define Z_FAR 100.0f

// Seen from the side, where a pose shows most.
static TernTransform robot_at(size_t index)
{
    const size_t row = index / COLUMNS;
    return TERN_VALUE(TernTransform, .position = {(float)(index % COLUMNS) - 29.5f, 2 * (float)row - 17, 0},
                      .rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_PI / 2));
}

static float start_time(size_t index)
{
    return (float)(index * 37 % 100) * 0.007f;
}

// The background is pure blue, which nothing on the robot is.
static uint64_t sum_and_free(TernColor8 *pixels)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        sum += pixels[i].r == 0 && pixels[i].b > 200 ? 0 : 1 + i % WIDTH % 8;
    }
    tern_free(pixels);
    return sum;
}

// Tern.

static void draw_app(void *app)
{
    TERN_ASSERT(tern_app_frame(app, 1.0 / 60), "%s", tern_error());
}

bool characters_tern(BenchRun *run)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.width = WIDTH, .height = HEIGHT, .threads = 1, .headless = true});
    TernWorld *world = tern_app_world(app);
    tern_files_mount_embedded(tern_asset_files(world), "", bench_models);
    tern_set_resource(world, (TernRenderSettings, .quality = TERN_QUALITY_LOW, .offscreen = true));
    tern_spawn(world, (TernTransform, .position = {0, 0, EYE_Z}),
               (TernCamera, .orthographic_height = VIEW_HEIGHT, .z_near = Z_NEAR, .z_far = Z_FAR,
                .background = {0, 0, 255, 255}));
    const TernAsset robot = tern_asset(world, "robot.glb");
    for (size_t i = 0; i < run->count; i++) {
        tern_spawn(world, (TernModel, .asset = robot, .unlit = true), copy(TernTransform, robot_at(i)),
                   (TernAnimation, .clip = "Walk", .time = start_time(i)));
    }
    // A frame that ends just on a tick shows the tick before, so this one puts both sides at the same time.
    const bool draws = tern_app_frame(app, 1.0 / 60);
    if (draws) {
        bench_time_frames(run, (BenchFrames){NULL, draw_app, app});
        TERN_ASSERT(tern_resource(world, TernRenderStats)->drawn == run->count, "some robots are out of view");
        TernGfx *gfx = tern_resource(world, TernCanvas)->gfx;
        TernColor8 *pixels = tern_alloc(sizeof *pixels * WIDTH * HEIGHT);
        tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof *pixels * WIDTH * HEIGHT);
        run->result = sum_and_free(pixels);
    }
    tern_app_destroy(app);
    return draws;
}

// The floor: a plain loop that samples one clip with <tern/asset.h>, one upload, and an instanced draw for each mesh.
// It does not blend, interpolate, send events, morph or cull.

typedef struct Floor {
    size_t count;
    uint64_t frame;
    TernModelData *model;
    TernPoseData *pose;
    TernAffine *matrices; // For each robot, its place and then its joints.
    size_t stride;
    GLuint arrays[2];
} Floor;

static void use_program(size_t stride)
{
    const GLuint program =
        bench_use_program("layout(location = 0) in vec4 position; layout(location = 1) in vec4 joints; layout(location "
                          "= 2) in vec4 weights;"
                          "uniform mat4 to_clip; uniform int stride; uniform samplerBuffer rows;"
                          "mat3x4 matrix(int i) { int at = 3 * (gl_InstanceID * stride + i);"
                          "  return mat3x4(texelFetch(rows, at), texelFetch(rows, at + 1), texelFetch(rows, at + 2)); }"
                          "void main() { vec3 sum = vec3(0.0);"
                          "  for (int i = 0; i < 4; i++) sum += position * matrix(1 + int(joints[i])) * weights[i];"
                          "  gl_Position = to_clip * vec4(vec4(sum, 1.0) * matrix(0), 1.0); }",
                          "out vec4 pixel; void main() { pixel = vec4(1.0); }");
    // Upside down, as Tern stores its pictures, so that pixels on an edge fall to the same side.
    const float x = VIEW_HEIGHT / 2 * WIDTH / HEIGHT, y = VIEW_HEIGHT / 2;
    const TernMat4 to_clip = tern_mat4_orthographic(-x, x, y, -y, Z_NEAR - EYE_Z, Z_FAR - EYE_Z);
    glFrontFace(GL_CW);
    glEnable(GL_CULL_FACE);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, to_clip.m);
    glUniform1i(glGetUniformLocation(program, "stride"), (GLint)stride);
}

static void add_buffer(GLenum target, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    if (target == GL_TEXTURE_BUFFER) {
        glTexBuffer(target, GL_RGBA32F, buffer);
    }
}

static GLuint upload_mesh(const TernMeshData *mesh)
{
    const struct {
        const void *data;
        GLint width;
        GLenum type;
        size_t size;
    } attributes[] = {{mesh->positions, 3, GL_FLOAT, 12},
                      {mesh->joints, 4, GL_UNSIGNED_SHORT, 8},
                      {mesh->joint_weights, 4, GL_FLOAT, 16}};
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    add_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    for (GLuint i = 0; i < TERN_COUNT(attributes); i++) {
        add_buffer(GL_ARRAY_BUFFER, attributes[i].data, mesh->vertex_count * attributes[i].size);
        glVertexAttribPointer(i, attributes[i].width, attributes[i].type, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(i);
    }
    return array;
}

static void draw_floor(void *user)
{
    Floor *floor = user;
    const TernModelData *model = floor->model;
    const float seconds = (float)++floor->frame / 60, duration = model->clips[WALK].duration;
    for (size_t i = 0; i < floor->count; i++) {
        const float time = start_time(i) + seconds;
        tern_pose_data_sample(floor->pose, model, WALK, time - duration * (float)(int)(time / duration));
        tern_pose_data_update(floor->pose, model);
        tern_pose_data_joints(floor->pose, model->skins, floor->matrices + i * floor->stride + 1);
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(floor->count * floor->stride * sizeof(TernAffine)), floor->matrices,
                 GL_STREAM_DRAW);
    for (size_t i = 0; i < TERN_COUNT(floor->arrays); i++) {
        glBindVertexArray(floor->arrays[i]);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)model->meshes[i].index_count, GL_UNSIGNED_INT, NULL,
                                (GLsizei)floor->count);
    }
    glFlush();
}

// Destroying the context frees every GL object.
bool characters_floor(BenchRun *run)
{
    TernWindow *window =
        tern_window_create(&(TernWindowDesc){.width = WIDTH, .height = HEIGHT, .hidden = true, .no_vsync = true});
    if (!window) {
        return false;
    }
    TernModelData *model = tern_model_data_parse(NULL, "robot.glb", bench_models[0].data, bench_models[0].size, NULL);
    TERN_ASSERT(model && model->mesh_count == 2, "the robot is not as the floor expects");
    const size_t stride = model->skins->joint_count + 1;
    Floor floor = {run->count,
                   0,
                   model,
                   tern_pose_data_create(model),
                   tern_alloc(run->count * stride * sizeof(TernAffine)),
                   stride,
                   {upload_mesh(&model->meshes[0]), upload_mesh(&model->meshes[1])}};
    for (size_t i = 0; i < run->count; i++) {
        const TernTransform place = robot_at(i);
        floor.matrices[i * stride] = tern_transform_matrix(&place);
    }
    use_program(stride);
    bench_bind_target(WIDTH, HEIGHT);
    glClearColor(0, 0, 1, 1);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    add_buffer(GL_TEXTURE_BUFFER, floor.matrices, run->count * stride * sizeof(TernAffine));
    bench_time_frames(run, (BenchFrames){NULL, draw_floor, &floor});
    TernColor8 *pixels = tern_alloc(sizeof *pixels * WIDTH * HEIGHT);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    run->result = sum_and_free(pixels);
    tern_free(floor.matrices);
    tern_pose_data_destroy(floor.pose);
    tern_model_data_destroy(model);
    tern_window_destroy(window);
    return true;
}
