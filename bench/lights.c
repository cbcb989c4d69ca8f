// The `lights` group: whole frames of a sunlit yard, since the cost of a lamp lies in its pixels. Half of the lamps are
// spot lights. Those in reach light a pool 4 m wide. Of the others, two in three are in view, high in the air or under
// the ground, and the rest are behind the camera.
#include "bench.h"

#include <epoxy/gl.h>
#include <tern/tern.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    LAMPS = 512,
    FEW_LAMPS = 8,
    CRATES = 64,
};

// Any number of them lie evenly over the yard.
static TernVec3 spot(size_t index, float height)
{
    const float x = (float)index * 0.7548777f, z = (float)index * 0.5698403f;
    return tern_vec3(40 * (x - tern_floor(x)) - 20, height, 40 * (z - tern_floor(z)) - 28);
}

static void add_lamp(TernWorld *world, size_t index, TernVec3 position)
{
    const TernColor8 color = {(uint8_t)(index * 67), (uint8_t)(255 - index * 29), 160, 255};
    const TernEntity lamp = tern_spawn(world, (TernTransform, .position = position));
    if (index % 2) {
        tern_set(world, lamp,
                 (TernSpotLight, .direction = {0, -1, 0}, .color = color, .intensity = 1, .range = 2.2f,
                  .outer_angle = 1.1f));
    } else {
        tern_set(world, lamp, (TernPointLight, .color = color, .intensity = 1, .range = 2.2f));
    }
}

static void build_yard(TernWorld *world, size_t in_reach, size_t out_of_reach)
{
    tern_spawn(world, (TernTransform, .position = {0, 14, 18}), (TernCamera, .look_at = {0, 0, -4}));
    tern_spawn(world, (TernSun, .intensity = 0.3f));
    tern_spawn(world, (TernModel, .asset = TERN_PLANE), (TernTransform, .scale = {400, 1, 400}));
    for (size_t i = 0; i < CRATES; i++) {
        tern_spawn(world, (TernModel, .asset = TERN_CUBE), (TernTransform, .position = spot(1000 + i, 0.5f)));
    }
    for (size_t i = 0; i < in_reach; i++) {
        add_lamp(world, i, spot(i, 1));
    }
    for (size_t i = 0; i < out_of_reach; i++) {
        const TernVec3 shifts[] = {{0, 7, 0}, {0, -6, 0}, {0, 1, 60}};
        add_lamp(world, i, tern_vec3_add(spot(i, 0), shifts[i % 3]));
    }
}

// The result is the sum of the picture's bytes.
static bool time_yard(BenchRun *run, size_t in_reach, size_t out_of_reach)
{
    const int width = run->checking ? WIDTH / 8 : WIDTH, height = run->checking ? HEIGHT / 8 : HEIGHT;
    TernApp *app = tern_app_create(&(TernAppDesc){.width = width, .height = height, .threads = 1, .headless = true});
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (TernRenderSettings, .quality = TERN_QUALITY_LOW, .offscreen = true));
    build_yard(world, in_reach, out_of_reach);
    bool draws = tern_app_frame(app, 0);
    for (int lap = 0; draws && lap < (run->checking ? 1 : 8); lap++) {
        glFinish();
        bench_begin(run);
        draws = tern_app_frame(app, 0);
        glFinish();
        bench_end(run);
    }
    if (draws) {
        TernGfx *gfx = tern_resource(world, TernCanvas)->gfx;
        const size_t size = (size_t)width * (size_t)height * 4;
        uint8_t *bytes = tern_alloc(size);
        tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, bytes, size);
        for (size_t i = 0; i < size; i++) {
            run->result += bytes[i];
        }
        tern_free(bytes);
    }
    tern_app_destroy(app);
    return draws;
}

static bool all_in_reach(BenchRun *run)
{
    return time_yard(run, run->count, 0);
}

static bool few_among_all(BenchRun *run)
{
    return time_yard(run, FEW_LAMPS, run->count);
}

static bool few_alone(BenchRun *run)
{
    return time_yard(run, FEW_LAMPS, 0);
}

static bool none_in_reach(BenchRun *run)
{
    return time_yard(run, 0, run->count);
}

static bool no_lamps(BenchRun *run)
{
    return time_yard(run, 0, 0);
}

#define ROW(...)                                                                                                   \
    {                                                                                                              \
        .unit = BENCH_MS_PER_FRAME, .clock = BENCH_PROCESS_CPU, .count = LAMPS, .against = BENCH_PEER, __VA_ARGS__ \
    }

static const BenchRow ROWS[] = {
    ROW(.name = "lights_out_of_reach", .tern = few_among_all, .peer = few_alone, .peer_name = "8 lamps", .target = 1.1),
    // The two use different shaders, which may round a few bytes differently.
    ROW(.name = "lights_none_in_reach", .tern = none_in_reach, .peer = no_lamps, .peer_name = "no lamps", .target = 1.1,
        .tolerance = 100),
    // The two pictures differ.
    ROW(.name = "lights_in_reach", .tern = all_in_reach, .peer = no_lamps, .peer_name = "no lamps",
        .tolerance = UINT64_MAX),
};

const BenchGroup LIGHTS_GROUP = {"lights", ROWS, TERN_COUNT(ROWS)};
