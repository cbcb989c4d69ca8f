// The group `terrain`: the main thread's time in each frame of a descent in Tern Space, from orbit to the ground. The
// frames are whole, with ticks and uploads, but the camera does not see the ground's layer, so nothing is rasterised.
// The floor is the same frames with no terrain.
#include "bench.h"

#include "space/planet/ground.h"
#include "space/planet/terrain.h"
#include "space/view/view.h"

#include <math.h>
#include <tern/physics.h>
#include <tern/render.h>
#include <time.h>

#define START_HEIGHT 200e3
#define LAST_HEIGHT 3.0
#define LAST_SPEED 20.0 // Over the ground, in metres a second.
#define SHIFT_DISTANCE 500.0

enum {
    FRAMES = 600
};

TERN_SYSTEM(stand_still, write_res(SpaceView, view))
{
    view->steered = true;
}

static bool set_up_view(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    const TernEntity camera = tern_spawn(world, (TernCamera, .background = {0, 0, 0, 255}, .layers = SPACE_LAYER_MAP));
    tern_set_resource(world, (SpaceView, .camera = camera));
    return tern_add_system(app, stand_still, .stage = TERN_FRAME_UPDATE, .labels = {SPACE_CAMERA});
}

static const TernFeature blind_view = {.name = "view", .setup = set_up_view, .presentation = true};

// In the surface space. The height falls by the same factor in each frame, on a path at 45 degrees that levels out.
static TernDVec3 path_at(const SpaceShape *shape, size_t frame)
{
    const double height = LAST_HEIGHT + START_HEIGHT * pow(0.1 / START_HEIGHT, (double)frame / FRAMES);
    const double north = height + LAST_SPEED * (FRAMES - (double)frame) / SPACE_RATE;
    const TernDVec3 up = tern_dvec3_normalize(tern_dvec3(shape->radius, -25e3, north));
    return tern_dvec3_scale(up, shape->radius + space_over_sea(shape, space_ground_height(shape, up)) + height);
}

static TernVec3 in_world(const SpaceBody *body, TernDVec3 point)
{
    return tern_vec3_from_dvec3(tern_dvec3_add(body->pose.position, tern_dquat_rotate(body->pose.rotation, point)));
}

static void move(TernWorld *world, TernEntity craft, uint32_t index, size_t frame)
{
    SpaceUniverse *universe = tern_edit_resource(world, SpaceUniverse);
    const SpaceBody *body = &universe->bodies[index];
    const TernDVec3 point = path_at(&body->shape, frame);
    space_universe_advance(universe, 1);
    if (universe->frame.body != index || tern_vec3_length(in_world(body, point)) > SHIFT_DISTANCE) {
        space_frame_place(universe, index, point);
    }
    const TernVec3 position = in_world(body, point), next = in_world(body, path_at(&body->shape, frame + 1));
    tern_edit(world, craft, TernTransform)->position = tern_edit_resource(world, SpaceView)->eye = position;
    tern_edit(world, craft, TernBody)->velocity = tern_vec3_scale(tern_vec3_sub(next, position), SPACE_RATE);
}

// Workers get the time that they would in a game.
static void wait_until(uint64_t nanoseconds)
{
    const uint64_t now = tern_clock_ns();
    if (now < nanoseconds) {
        nanosleep(&(struct timespec){0, (long)(nanoseconds - now)}, NULL);
    }
}

static bool descend(BenchRun *run, uint32_t body, bool with_terrain)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true, .width = 16, .height = 16});
    TernWorld *world = tern_app_world(app);
    const TernFeature *const features[] = {&space_universe_feature, &blind_view, &space_ground_feature,
                                           &space_terrain_feature};
    for (size_t i = 0; i < (with_terrain ? TERN_COUNT(features) : 2); i++) {
        tern_app_add_feature(app, features[i], NULL);
    }
    // The most chunks, and none of the passes.
    tern_set_resource(world, (TernRenderSettings, .quality = TERN_QUALITY_MEDIUM, .hdr = TERN_OFF, .bloom = TERN_OFF,
                              .fxaa = TERN_OFF, .offscreen = true));
    const TernEntity craft = tern_spawn(world, (TernBody, .gravity_scale = 0), (SpaceNeedsGround, .radius = 10));
    bool good = tern_app_start(app);
    for (size_t first = FRAMES - run->count, frame = first; good && frame <= FRAMES; frame++) {
        const uint64_t began = tern_clock_ns();
        move(world, craft, body, frame);
        bench_begin(run);
        good = tern_app_frame(app, 1.0 / SPACE_RATE);
        // The first frame loads the scenario.
        if (frame > first) {
            bench_end_step(run);
        }
        wait_until(began + 1000000000 / SPACE_RATE);
    }
    if (good && with_terrain && tern_resource(world, SpaceTerrain)->finest_level < 16) {
        good = tern_set_error("the terrain did not keep up");
    }
    tern_app_destroy(app);
    return good;
}

static bool to_earth(BenchRun *run)
{
    return descend(run, SPACE_EARTH, true);
}

static bool to_moon(BenchRun *run)
{
    return descend(run, SPACE_MOON, true);
}

static bool without_terrain(BenchRun *run)
{
    return descend(run, SPACE_MOON, false);
}

#define ROW(row_name, contender)                                                                    \
    {                                                                                               \
        .name = (row_name), .unit = BENCH_MS_PER_FRAME, .clock = BENCH_THREAD_CPU, .count = FRAMES, \
        .tern = (contender), .floor = without_terrain, .against = BENCH_FLOOR, .limit = 2           \
    }

static const BenchRow ROWS[] = {ROW("descent_earth", to_earth), ROW("descent_moon", to_moon)};

const BenchGroup TERRAIN_GROUP = {"terrain", ROWS, TERN_COUNT(ROWS)};
