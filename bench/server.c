// The group `server`: a dedicated server's thread, with 64 clients on 127.0.0.1 and entities that all move and turn in
// every tick. The clients are whole apps that move a stick in every tick. They run on the same thread with the clock
// paused, in bursts of up to eight ticks, so that they acknowledge at different times. The floor is the game alone.
#include "bench.h"

#include <tern/input/actions.h>
#include <tern/net/replication.h>
#include <tern/scene/transform.h>

enum {
    CLIENTS = 64,
    RATE = 60,
    SECONDS = 2,
    MAX_BURST = 8,
    SETTLING_TICKS = 30,
    JOIN_SECONDS = 60,
};

static const float MILLIMETRE = 0.001f;

TERN_COMPONENT(Circling, (float, speed));
TERN_RESOURCE(Course, (bool, running));
TERN_QUERY(Circlers, read(TernTransform, transform), with(Circling));

TERN_SYSTEM(circle, write(TernTransform, transform), read(Circling, circling), res(Course, course), res(TernTime, time))
{
    if (course->running) {
        tern_rotate_y(transform, time->dt);
        tern_translate(transform, tern_vec3_scale(tern_transform_forward(transform), circling->speed * time->dt));
        transform->position.y += time->dt;
    }
}

typedef struct Scene {
    TernApp *server, *clients[CLIENTS];
    size_t client_count;
    uint64_t tick;
    BenchRun *timed; // Null outside a lap.
} Scene;

static TernNet *net_of(TernApp *app)
{
    return tern_edit_resource(tern_app_world(app), TernNet);
}

static TernSessionStatus status_of(TernApp *app)
{
    return tern_session_status(net_of(app)->session);
}

static TernApp *create_game(bool online, float precision)
{
    static const TernNetDesc net = {{.max_peers = CLIENTS, .timeout = JOIN_SECONDS, .dedicated = true, .quiet = true},
                                    true};
    TernApp *app = tern_app_create(&(TernAppDesc){.threads = 1, .simulation_only = true});
    tern_set_resource(tern_app_world(app), (Course));
    tern_add_system(app, circle);
    if (online) {
        tern_app_add_feature(app, tern_net_feature(), &net);
        tern_app_add_feature(app, tern_replication_feature(), NULL);
        tern_replicate(app, TernTransform, .precision = precision);
        tern_replicate(app, Circling);
    }
    return app;
}

static bool run_ticks(Scene *scene, int ticks)
{
    bool good = true;
    for (int i = 0; good && i < ticks; i++) {
        if (scene->timed) {
            bench_resume(scene->timed);
        }
        good = tern_app_frame(scene->server, 1.0 / RATE);
        if (scene->timed) {
            bench_pause(scene->timed);
        }
        scene->tick++;
        for (size_t k = 0; k < scene->client_count; k++) {
            const size_t burst = 1 + k % MAX_BURST;
            for (size_t n = 0; scene->tick % burst == 0 && n < burst; n++) {
                tern_post(scene->clients[k], (TernActionChange, .action = 1, .value = (float)(scene->tick + n)));
                good &= tern_app_step(scene->clients[k]);
            }
        }
    }
    return good;
}

static bool gather_clients(Scene *scene, size_t count, float precision)
{
    bool good = tern_net_host(net_of(scene->server), &(TernSessionDesc){.address = "127.0.0.1:0"});
    const TernSessionDesc desc = {.address = status_of(scene->server).address,
                                  .secret = net_of(scene->server)->join_code};
    for (; good && scene->client_count < count; scene->client_count++) {
        TernApp *client = scene->clients[scene->client_count] = create_game(true, precision);
        good = tern_app_start(client) && tern_net_join(net_of(client), &desc);
    }
    for (size_t i = 0; good && i < count; i++) {
        while (good && status_of(scene->clients[i]).state == TERN_SESSION_JOINING) {
            good = run_ticks(scene, 1);
        }
        good = good && (status_of(scene->clients[i]).state == TERN_SESSION_ONLINE ||
                        tern_set_error("%s", status_of(scene->clients[i]).text));
    }
    return good;
}

// In whole millimetres, so that a rounded copy gives the same.
static uint64_t sum_of_places(TernApp *app)
{
    uint64_t sum = 0;
    TernQuery *query = tern_query(tern_app_world(app), Circlers);
    tern_each (Circlers, row, query) {
        const double millimetres = ((double)row.transform->position.x) / MILLIMETRE;
        sum += tern_hash_u64((uint64_t)(int64_t)(millimetres + (millimetres < 0 ? -0.5 : 0.5)));
    }
    tern_query_destroy(query);
    return sum;
}

static bool run_laps(Scene *scene, BenchRun *run)
{
    const uint64_t before = scene->client_count ? status_of(scene->server).bytes_sent : 0;
    bool good = true;
    run->passes = RATE;
    scene->timed = run;
    for (int second = 0; good && second < SECONDS; second++) {
        bench_begin(run);
        good = run_ticks(scene, RATE);
        bench_resume(run);
        bench_end_step(run);
    }
    scene->timed = NULL;
    if (scene->client_count) {
        run->traffic = (double)(status_of(scene->server).bytes_sent - before) / SECONDS / (double)scene->client_count;
    }
    return good;
}

static bool serve(BenchRun *run, size_t clients, float precision)
{
    Scene scene = {.server = create_game(clients, precision)};
    TernWorld *world = tern_app_world(scene.server);
    bool good =
        tern_app_start(scene.server) && (!clients || gather_clients(&scene, run->checking ? 3 : clients, precision));
    TernRandom random = {.key = 1};
    for (size_t i = 0; i < run->count; i++) {
        const TernVec3 position = tern_vec3_scale(tern_random_in_sphere(&random), 200);
        const TernQuat rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), (float)i);
        tern_spawn(world, (TernReplicated), (TernTransform, .position = position, .rotation = rotation),
                   (Circling, .speed = (float)(2 + i % 7)));
    }
    good = good && run_ticks(&scene, SETTLING_TICKS);
    tern_set_resource(world, (Course, .running = true));
    good = good && run_laps(&scene, run);
    tern_set_resource(world, (Course));
    good = good && run_ticks(&scene, SETTLING_TICKS);
    // Any client that differs spoils the result.
    const uint64_t own = run->result = sum_of_places(scene.server);
    for (size_t i = 0; i < scene.client_count; i++) {
        run->result += sum_of_places(scene.clients[i]) != own;
    }
    tern_app_destroy(scene.server);
    for (size_t i = 0; i < scene.client_count; i++) {
        tern_app_destroy(scene.clients[i]);
    }
    return good;
}

static bool rounded(BenchRun *run)
{
    return serve(run, CLIENTS, MILLIMETRE);
}

static bool exact(BenchRun *run)
{
    return serve(run, CLIENTS, 0);
}

static bool alone(BenchRun *run)
{
    return serve(run, 0, 0);
}

// A quarter of a core is a quarter of each tick.
#define ROW(row_name, contender)                                                                                      \
    {                                                                                                                 \
        .name = (row_name), .unit = BENCH_MS_PER_TICK, .clock = BENCH_THREAD_CPU, .count = 1000, .tern = (contender), \
        .floor = alone, .against = BENCH_FLOOR, .limit = 1000.0 / RATE / 4                                            \
    }

static const BenchRow ROWS[] = {ROW("server_rounded", rounded), ROW("server_exact", exact)};

const BenchGroup SERVER_GROUP = {"server", ROWS, TERN_COUNT(ROWS)};
