// The group `ecs` in Tern, written as a game would write it.
#include "work.h"

#include <tern/app.h>

TERN_REFLECT(Position, (float, x), (float, y), (float, z));
TERN_REFLECT(Velocity, (float, x), (float, y), (float, z));
TERN_REFLECT(Mass, (float, kilograms));
TERN_REFLECT(Local, (TernAffine, matrix));
TERN_REFLECT(Global, (TernAffine, matrix));
TERN_COMPONENT(Level, (float, x));
TERN_RESOURCE(Order, (uint64_t, count));
TERN_TAG(Tag0);
TERN_TAG(Tag1);
TERN_TAG(Tag2);
TERN_TAG(Tag3);
TERN_TAG(Tag4);
TERN_TAG(Tag5);
TERN_TAG(Tag6);
TERN_TAG(Tag7);

TERN_QUERY(Bodies, read(Position, p), read(Velocity, v));
TERN_QUERY(Masses, read(Position, p), read(Mass, m));
TERN_QUERY(Levels, read(Level, level));

static TernApp *create_app(int threads)
{
    return tern_app_create_bare(&(TernAppDesc){.threads = threads, .headless = true});
}

static void start(TernApp *app)
{
    TERN_ASSERT(tern_app_start(app), "%s", tern_error());
}

static void step(TernApp *app)
{
    TERN_ASSERT(tern_app_step(app), "%s", tern_error());
}

static void time_ticks(BenchRun *run, TernApp *app)
{
    start(app);
    for (int lap = 0; lap < laps(run); lap++) {
        bench_begin(run);
        step(app);
        bench_end(run);
    }
}

static inline TernEntity spawn_body(TernWorld *world, size_t i)
{
    return tern_spawn(world, copy(Position, position_at(i)), copy(Velocity, velocity_at(i)));
}

static void spawn_bodies(TernWorld *world, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        spawn_body(world, i);
    }
}

static TernEntity *spawn_and_keep_bodies(TernWorld *world, size_t count)
{
    TernEntity *entities = tern_alloc(count * sizeof *entities);
    for (size_t i = 0; i < count; i++) {
        entities[i] = spawn_body(world, i);
    }
    return entities;
}

static uint64_t digest_bodies(TernWorld *world)
{
    uint64_t sum = 0;
    TernQuery *query = tern_query(world, Bodies);
    tern_each (Bodies, body, query) {
        sum += digest_body(body.p, body.v);
    }
    tern_query_destroy(query);
    return sum;
}

static uint64_t digest_masses(TernWorld *world)
{
    uint64_t sum = 0;
    TernQuery *query = tern_query(world, Masses);
    tern_each (Masses, body, query) {
        sum += digest_mass(body.p, body.m);
    }
    tern_query_destroy(query);
    return sum;
}

static bool finish_world(BenchRun *run, TernWorld *world)
{
    run->result += digest_bodies(world);
    tern_world_destroy(world);
    return true;
}

static bool finish_app(BenchRun *run, TernApp *app)
{
    run->result += digest_bodies(tern_app_world(app));
    tern_app_destroy(app);
    return true;
}

TERN_SYSTEM(move, write(Position, p), read(Velocity, v))
{
    advance(p, v);
}

static TernApp *create_moving_app(size_t count)
{
    TernApp *app = create_app(1);
    tern_add_system(app, move);
    spawn_bodies(tern_app_world(app), count);
    return app;
}

bool ours_iterate(BenchRun *run)
{
    TernApp *app = create_moving_app(run->count);
    time_ticks(run, app);
    return finish_app(run, app);
}

bool ours_iterate_fragmented(BenchRun *run)
{
    const TernType *tags[TAG_COUNT] = {TERN_TYPE(Tag0), TERN_TYPE(Tag1), TERN_TYPE(Tag2), TERN_TYPE(Tag3),
                                       TERN_TYPE(Tag4), TERN_TYPE(Tag5), TERN_TYPE(Tag6), TERN_TYPE(Tag7)};
    TernApp *app = create_moving_app(0);
    for (size_t i = 0; i < run->count; i++) {
        const Position position = position_at(i);
        const Velocity velocity = velocity_at(i);
        TernValue values[2 + TAG_COUNT] = {{TERN_TYPE(Position), &position}, {TERN_TYPE(Velocity), &velocity}};
        size_t count = 2;
        for (int tag = 0; tag < TAG_COUNT; tag++) {
            if (i >> tag & 1) {
                values[count++].type = tags[tag];
            }
        }
        tern_entity_spawn(tern_app_world(app), values, count);
    }
    time_ticks(run, app);
    return finish_app(run, app);
}

bool ours_create(BenchRun *run)
{
    TernWorld *world = tern_world_create();
    bench_begin(run);
    spawn_bodies(world, run->count);
    bench_end(run);
    return finish_world(run, world);
}

bool ours_create_bulk(BenchRun *run)
{
    Position *positions = make_positions(run->count);
    Velocity *velocities = make_velocities(run->count);
    TernEntity *entities = tern_alloc(run->count * sizeof *entities);
    memset(entities, 0xff, run->count * sizeof *entities);
    TernWorld *world = tern_world_create();
    bench_begin(run);
    const TernValue columns[] = {{TERN_TYPE(Position), positions}, {TERN_TYPE(Velocity), velocities}};
    tern_spawn_many(world, run->count, columns, TERN_COUNT(columns), entities);
    bench_end(run);
    tern_free(entities);
    tern_free(velocities);
    tern_free(positions);
    return finish_world(run, world);
}

TERN_SYSTEM(fill_order, commands(world), res(Order, order))
{
    spawn_bodies(world, order->count);
}

bool ours_create_deferred(BenchRun *run)
{
    TernApp *app = create_app(1);
    tern_set_resource(tern_app_world(app), (Order, .count = run->count));
    tern_add_system(app, fill_order);
    start(app);
    bench_begin(run);
    step(app);
    bench_end(run);
    return finish_app(run, app);
}

bool ours_destroy(BenchRun *run)
{
    const size_t count = run->count;
    TernWorld *world = tern_world_create();
    TernEntity *entities = spawn_and_keep_bodies(world, count);
    bench_begin(run);
    for (size_t i = 0; i < count; i++) {
        tern_despawn(world, entities[i]);
    }
    bench_end(run);
    for (size_t i = 0; i < count; i++) {
        run->result += !tern_alive(world, entities[i]);
    }
    tern_free(entities);
    return finish_world(run, world);
}

bool ours_add_remove(BenchRun *run)
{
    const size_t count = run->count;
    TernWorld *world = tern_world_create();
    TernEntity *entities = spawn_and_keep_bodies(world, count);
    bench_begin(run);
    for (size_t i = 0; i < count; i++) {
        tern_set(world, entities[i], copy(Mass, mass_at(i)));
    }
    bench_pause(run);
    run->result = digest_masses(world);
    bench_resume(run);
    for (size_t i = 0; i < count; i++) {
        tern_remove(world, entities[i], Mass);
    }
    bench_end(run);
    run->result -= 2 * digest_masses(world);
    tern_free(entities);
    return finish_world(run, world);
}

// It goes through the two states of add_remove in the other order, and so has the same result.
bool ours_toggle(BenchRun *run)
{
    const size_t count = run->count;
    TernWorld *world = tern_world_create();
    TernEntity *entities = tern_alloc(count * sizeof *entities);
    for (size_t i = 0; i < count; i++) {
        entities[i] =
            tern_spawn(world, copy(Position, position_at(i)), copy(Velocity, velocity_at(i)), copy(Mass, mass_at(i)));
    }
    bench_begin(run);
    for (size_t i = 0; i < count; i++) {
        tern_disable(world, entities[i], Mass);
    }
    bench_pause(run);
    run->result -= 2 * digest_masses(world);
    bench_resume(run);
    for (size_t i = 0; i < count; i++) {
        tern_enable(world, entities[i], Mass);
    }
    bench_end(run);
    run->result += digest_masses(world);
    tern_free(entities);
    return finish_world(run, world);
}

bool ours_get_random(BenchRun *run)
{
    const size_t count = run->count;
    TernWorld *world = tern_world_create();
    TernEntity *entities = spawn_and_keep_bodies(world, count);
    shuffle(entities, count, sizeof *entities);
    for (int lap = 0; lap < laps(run); lap++) {
        uint64_t sum = 0;
        bench_begin(run);
        for (size_t i = 0; i < count; i++) {
            const Position *p = tern_get(world, entities[i], Position);
            sum += p ? digest_quickly(p) : 0;
        }
        bench_end(run);
        run->result += sum;
    }
    tern_free(entities);
    return finish_world(run, world);
}

TERN_SYSTEM(propagate, world(world), lookup(Local), write_lookup(Global))
{
    const TernHierarchy all = tern_hierarchy(world);
    const Local *const *locals = tern_hierarchy_get(world, Local);
    Global *const *globals = tern_hierarchy_edit(world, Global);
    for (size_t i = 0; i < all.count; i++) {
        if (all.parents[i] == TERN_NO_PARENT) {
            globals[i]->matrix = locals[i]->matrix;
        } else {
            compose(globals[i], globals[all.parents[i]], locals[i]);
        }
    }
}

bool ours_hierarchy(BenchRun *run)
{
    TernApp *app = create_app(1);
    tern_add_system(app, propagate);
    TernWorld *world = tern_app_world(app);
    TernEntity *entities = tern_alloc(run->count * sizeof *entities);
    for (size_t i = 0; i < run->count; i++) {
        entities[i] = tern_spawn(world, copy(Local, local_at(i)), (Global));
        if (i % TREE_SIZE != 0) {
            tern_set_parent(world, entities[i], entities[parent_of(i)]);
        }
    }
    time_ticks(run, app);
    for (size_t i = 0; i < run->count; i++) {
        run->result += digest_global(i, tern_get(world, entities[i], Global));
    }
    tern_free(entities);
    return finish_app(run, app);
}

bool ours_bytes(BenchRun *run)
{
    if (!bench_begin_heap(run)) {
        return false;
    }
    TernWorld *world = tern_world_create();
    spawn_bodies(world, run->count);
    bench_end_heap(run);
    return finish_world(run, world);
}

static bool count_call(const TernBatch *batch)
{
    ++*(uint64_t *)batch->user;
    return true;
}

static bool run_empty_systems(BenchRun *run, int threads)
{
    TernApp *app = create_app(threads);
    run->passes = TICKS_IN_A_LAP;
    uint64_t *calls = tern_alloc(run->count * sizeof *calls);
    for (size_t i = 0; i < run->count; i++) {
        tern_app_add_system_desc(app, &(TernSystem){.name = "empty", .run = count_call, .user = &calls[i]}, NULL);
    }
    start(app);
    for (int lap = 0; lap < laps(run); lap++) {
        bench_begin(run);
        for (int tick = 0; tick < TICKS_IN_A_LAP; tick++) {
            step(app);
        }
        bench_end(run);
    }
    tern_app_destroy(app);
    run->result = tern_hash_bytes(calls, run->count * sizeof *calls, 0);
    tern_free(calls);
    return true;
}

bool ours_empty_system(BenchRun *run)
{
    return run_empty_systems(run, 1);
}

bool ours_empty_system_2_threads(BenchRun *run)
{
    return run_empty_systems(run, 2);
}

TERN_SYSTEM(settle_levels, write(Level, level))
{
    level->x = settle(level->x);
}

bool ours_threads(BenchRun *run)
{
    TernApp *app = create_app(2);
    tern_add_system(app, settle_levels);
    TernWorld *world = tern_app_world(app);
    for (size_t i = 0; i < run->count; i++) {
        tern_spawn(world, (Level, .x = (float)i));
    }
    time_ticks(run, app);
    TernQuery *query = tern_query(world, Levels);
    tern_each (Levels, row, query) {
        run->result += tern_hash_bytes(&row.level->x, sizeof(float), 0);
    }
    return finish_app(run, app);
}

size_t snapshot_bytes(size_t count)
{
    TernApp *app = create_moving_app(count);
    step(app);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, tern_app_world(app));
    const size_t size = tern_snapshot_size(snapshot);
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(app);
    return size;
}

bool ours_snapshot(BenchRun *run)
{
    TernApp *app = create_moving_app(run->count);
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int lap = 0; lap < laps(run); lap++) {
        step(app);
        bench_begin(run);
        tern_snapshot_take(snapshot, tern_app_world(app));
        bench_end(run);
    }
    tern_app_destroy(app);
    TernWorld *restored = tern_world_create();
    tern_snapshot_restore(snapshot, restored);
    tern_snapshot_destroy(snapshot);
    return finish_world(run, restored);
}

// The two hashes are different numbers. The result counts the laps in which nudging one float changed the hash.
bool ours_hash(BenchRun *run)
{
    TernApp *app = create_moving_app(run->count - 1);
    TernWorld *world = tern_app_world(app);
    const TernEntity last = spawn_body(world, run->count - 1);
    for (int lap = 0; lap < laps(run); lap++) {
        step(app);
        Velocity *nudged = tern_edit(world, last, Velocity);
        const uint64_t before = tern_world_hash(world);
        nudged->z += 1;
        bench_begin(run);
        const uint64_t after = tern_world_hash(world);
        bench_end(run);
        run->result += after != before;
    }
    return finish_app(run, app);
}
