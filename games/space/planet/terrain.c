// Decides how fine each body's ground is drawn, and places it.
#include "terrain.h"

#include "../view/view.h"
#include "ground.h"
#include "paint.h"
#include "stream.h"

#include <tern/render.h>

#define SMALLEST_SHOWN 2e-4 // Radians from a body's centre to its edge.
#define LOW_DETAIL 0.3      // Of the further reach, at the lowest quality.
#define FASTEST_FLIGHT 20e3 // Metres in a simulated second.

enum {
    CHUNKS_A_FRAME = 14,
    CHUNKS_BESIDE_TILES = 1, // In a frame whose ticks have made colliders.
    BUILDERS = 2,
    COARSEST_LIMIT = 2, // The level that is kept up at any speed.
};

// In edge lengths, by level. The horizon leaves few of the large chunks, and they show coasts and mountains.
static const double more_reach[] = {12,  9,   6.5, 4.5, 3.2, 2.6, 2.2, 1.9, 1.7, 1.5,
                                    1.3, 1.1, 0.9, 0.7, 0.6, 0.5, 0.4, 0.3, 0.3};

typedef struct Planet {
    SpaceStream *stream; // Null if it has no ground.
    SpaceShape shape;
    TernEntity root;
    SpacePaint paint;
    TernDVec3 eye;     // In the surface space, a frame ago.
    double speed;      // Of that, in metres each real second.
    int finest;        // That can keep up with it.
    SpaceViewer aimed; // At last.
} Planet;

typedef struct Planets {
    Planet all[SPACE_MAX_BODIES];
    TernJobs *jobs;
    int64_t now;   // A frame ago.
    double stride; // The moments of the last frame that had any.
    uint64_t restores;
    bool begun;
} Planets;

// What holds for every body in one frame.
typedef struct Sight {
    const SpaceUniverse *universe;
    const TernFrame *frame;
    TernVec3 eye;
    double seconds; // That were simulated since the last.
    bool fine, first, kept, wireframe;
    int budget;
} Sight;

static void destroy_planets(void *value)
{
    Planets *planets = *(Planets **)value;
    for (size_t i = 0; i < SPACE_MAX_BODIES; i++) {
        space_stream_destroy(planets->all[i].stream, NULL);
    }
    tern_jobs_destroy(planets->jobs);
    tern_free(planets);
}

TERN_RESOURCE(SpacePlanets, presentation, destroy(destroy_planets), opaque(Planets *, planets));

static void close_planet(Planet *planet, TernWorld *world)
{
    if (planet->stream) {
        space_stream_destroy(planet->stream, world);
        tern_despawn(world, planet->root);
    }
    *planet = (Planet){0};
}

static void open_planet(Planets *planets, TernWorld *world, uint32_t body, const SpaceShape *shape)
{
    Planet *planet = &planets->all[body];
    planet->shape = *shape;
    planet->finest = SPACE_MAX_LEVEL;
    space_paint_init(&planet->paint, world, body, shape->landscape);
    planet->root = tern_spawn(world, (TernTransform), (TernHidden),
                              (TernRenderState, .shader = planet->paint.shader, .layers = SPACE_LAYER_FLIGHT));
    planet->stream = space_stream_create(&(SpaceStreamDesc){*shape, body, planet->root, planets->jobs});
}

// Chunks that the eye would pass before they could be built are not worth building.
static void follow_speed(Planet *planet, double speed, double dt)
{
    // One fast frame is no speed.
    const double passed = TERN_MIN(speed, planet->speed) * (0.15 + 6 * TERN_MIN(dt, 0.2)) / planet->shape.radius;
    planet->speed = speed;
    while (planet->finest > COARSEST_LIMIT && space_level_edge(planet->finest) < passed / 1.5) {
        planet->finest--;
    }
    while (planet->finest < SPACE_MAX_LEVEL && space_level_edge(planet->finest + 1) > passed * 1.5) {
        planet->finest++;
    }
}

static double to_horizon(double height)
{
    return tern_dsqrt(height * (2 + height));
}

static SpaceViewer viewer_of(const Planet *planet, bool fine)
{
    const SpaceShape *shape = &planet->shape;
    const TernDVec3 up = tern_dvec3_normalize(planet->eye);
    const double altitude = tern_dvec3_length(planet->eye) - shape->radius;
    const double height = tern_dabs(altitude - space_over_sea(shape, space_ground_height(shape, up)));
    SpaceViewer viewer = {.point = tern_dvec3_scale(up, 1 + height / shape->radius),
                          .finest = space_finest_level(shape->radius),
                          .horizon = to_horizon(TERN_MAX(altitude, height) / shape->radius) +
                                     to_horizon(0.5 * shape->relief / shape->radius)};
    for (size_t i = 0; i < TERN_COUNT(more_reach); i++) {
        viewer.more_reach[i] = more_reach[i] * (fine ? 1 : LOW_DETAIL);
    }
    return viewer;
}

static bool is_new(const SpaceViewer *viewer, const SpaceViewer *old)
{
    const double scale = TERN_MAX(tern_dvec3_length(viewer->point) - 1, 2 * space_level_edge(viewer->finest));
    return viewer->finest != old->finest || viewer->more_reach[0] != old->more_reach[0] ||
           tern_dvec3_distance(viewer->point, old->point) > 0.08 * scale;
}

static void stream_planet(Planet *planet, TernWorld *world, Sight *sight, TernDVec3 eye)
{
    const double moved = tern_dvec3_distance(eye, planet->eye), dt = sight->frame->dt;
    planet->eye = eye;
    SpaceViewer viewer = viewer_of(planet, sight->fine);
    // After a load or any other jump, a short wait is better than seconds with no ground.
    const double height = (tern_dvec3_length(viewer.point) - 1) * planet->shape.radius;
    const bool jumped = moved > 8 * height + FASTEST_FLIGHT * sight->seconds;
    const bool waits = jumped || sight->kept || sight->first;
    if (waits) {
        space_stream_finish(planet->stream, world);
    } else {
        follow_speed(planet, dt > 0 ? moved / dt : planet->speed, dt);
        viewer.finest = TERN_MIN(viewer.finest, planet->finest);
        space_stream_step(planet->stream, world, &sight->budget);
    }
    if (!space_stream_stats(planet->stream).busy && is_new(&viewer, &planet->aimed)) {
        planet->aimed = viewer;
        space_stream_aim(planet->stream, &viewer);
    }
    if (waits) {
        space_stream_finish(planet->stream, world);
    }
}

// Returns whether it shows.
static bool update_planet(Planets *planets, TernWorld *world, Sight *sight, uint32_t index)
{
    Planet *planet = &planets->all[index];
    const SpaceBody *body = space_body(sight->universe, index);
    const bool exists = index < space_body_count(sight->universe) && space_has_ground(&body->shape);
    if (!exists || !space_same_shape(&planet->shape, &body->shape)) {
        close_planet(planet, world);
    }
    if (!exists) {
        return false;
    }
    if (!planet->stream) {
        open_planet(planets, world, index, &body->shape);
    }
    const SpacePose pose = space_drawn_pose(sight->universe, index, sight->frame->alpha);
    const TernDVec3 from_centre = tern_dvec3_sub(tern_dvec3_from_vec3(sight->eye), pose.position);
    const bool shows = body->shape.radius > SMALLEST_SHOWN * tern_dvec3_length(from_centre);
    tern_entity_enable(world, planet->root, TERN_TYPE(TernHidden), !shows);
    if (shows) {
        stream_planet(planet, world, sight, tern_dquat_rotate(tern_dquat_inverse(pose.rotation), from_centre));
        space_paint_aim(&planet->paint, body, &pose, sight->eye);
        // Only culling uses it.
        *tern_edit(world, planet->root, TernTransform) =
            (TernTransform){tern_vec3_from_dvec3(pose.position), tern_quat_from_dquat(pose.rotation), {1, 1, 1}};
        TernRenderState *state = tern_edit(world, planet->root, TernRenderState);
        state->wireframe = sight->wireframe ? TERN_ON : TERN_UNSET;
        state->cast_shadows = sight->fine ? TERN_ON : TERN_OFF;
    }
    return shows;
}

// Before the first frame is drawn, nothing says what the default quality comes to.
static bool is_fine(const TernWorld *world, bool headless)
{
    const TernRenderSettings *settings = tern_resource(world, TernRenderSettings);
    const TernRenderStats *stats = tern_resource(world, TernRenderStats);
    const TernQuality quality = settings && settings->quality ? settings->quality
                                : stats                       ? stats->passes.quality
                                                              : TERN_QUALITY_LOW;
    return quality == TERN_QUALITY_AUTO ? headless : quality != TERN_QUALITY_LOW;
}

TERN_QUERY(NewTiles, added(SpaceGroundTile));

TERN_SYSTEM(stream_terrain, write_world(world), query(NewTiles, new_tiles))
{
    const TernOptions *options = tern_resource(world, TernOptions);
    const TernRenderSettings *settings = tern_resource(world, TernRenderSettings);
    const TernFrame *frame = tern_resource(world, TernFrame);
    const SpaceView *view = tern_resource(world, SpaceView);
    const bool is_kept = frame->last && options->screenshot;
    if (options->headless && !is_kept && !(settings && settings->offscreen)) {
        return;
    }
    Planets *planets = tern_resource(world, SpacePlanets)->planets;
    SpaceTerrain *terrain = tern_edit_resource(world, SpaceTerrain);
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    const uint64_t restores = tern_world_stats(world).restores;
    const double moments = restores == planets->restores ? (double)universe->now - (double)planets->now : 0;
    // Frames are drawn between ticks, so they may still be covering those of the last.
    Sight sight = {.universe = universe,
                   .frame = frame,
                   .eye = view->eye,
                   .seconds = (TERN_MAX(moments, 0) + planets->stride + 1) / SPACE_RATE,
                   .fine = is_fine(world, options->headless),
                   .first = !planets->begun,
                   .kept = is_kept,
                   .wireframe = terrain->wireframe,
                   .budget = tern_query_count(new_tiles) ? CHUNKS_BESIDE_TILES : CHUNKS_A_FRAME};
    planets->stride = moments > 0 || restores != planets->restores ? TERN_MAX(moments, 0) : planets->stride;
    planets->now = universe->now;
    planets->restores = restores;
    planets->begun = true;
    *terrain = (SpaceTerrain){.wireframe = terrain->wireframe, .settled = true};
    for (uint32_t i = 0; i < SPACE_MAX_BODIES; i++) {
        if (update_planet(planets, world, &sight, i)) {
            const SpaceStreamStats stats = space_stream_stats(planets->all[i].stream);
            terrain->settled &= !stats.busy;
            terrain->chunks += stats.chunks;
            terrain->triangles += stats.triangles;
            terrain->finest_level = TERN_MAX(terrain->finest_level, stats.finest_level);
        }
    }
}

TERN_SYSTEM(close_terrain, write_world(world))
{
    Planets *planets = tern_resource(world, SpacePlanets)->planets;
    for (size_t i = 0; i < SPACE_MAX_BODIES; i++) {
        close_planet(&planets->all[i], world);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    Planets *planets = TERN_NEW(Planets);
    planets->jobs = tern_jobs_create(BUILDERS);
    tern_set_resource(tern_app_world(app), (SpacePlanets, .planets = planets));
    tern_set_resource(tern_app_world(app), (SpaceTerrain));
    return tern_add_system(app, stream_terrain, .stage = TERN_FRAME_UPDATE, .after = {SPACE_CAMERA}) &&
           tern_add_system(app, close_terrain, .stage = TERN_TEARDOWN);
}

const TernFeature space_terrain_feature = {
    .name = "terrain", .setup = setup, .needs = {"universe", "view"}, .presentation = true};
