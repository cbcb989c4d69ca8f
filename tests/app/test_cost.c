// What many small systems cost, as counts.
#include "app/app.h"
#include "fixtures.h"

#undef NONE // TERN_SYSTEM uses the word.

static bool count_strays(const TernBatch *batch)
{
    if (tern_jobs_thread_index() != 0) {
        atomic_fetch_add((atomic_size_t *)batch->user, 1);
    }
    return false;
}

// Every `writers`th system writes the resource that the others read. Zero is none.
static TernApp *crowded_app(size_t count, size_t writers, int threads, atomic_size_t *strays)
{
    TernApp *app = app_with((TernAppDesc){.threads = threads});
    tern_set_resource(tern_app_world(app), (Score));
    for (size_t i = 0; i < count; i++) {
        const TernParamKind kind = writers && i % writers == 0 ? TERN_PARAM_WRITE_RES : TERN_PARAM_RES;
        const TernSystem system = {"trivial", count_strays, strays, .params = {{kind, .type = TERN_TYPE(Score)}}};
        assert_ok(tern_app_add_system_desc(app, &system, NULL));
    }
    assert_ok(tern_app_start(app));
    return app;
}

static size_t waits_in_tick(const TernApp *app)
{
    const Program *program = &app->schedule.programs[PHASE_TICK];
    size_t waits = 0;
    for (size_t i = 0; i < program->count; i++) {
        for (size_t k = 0; k < program->items[i].node_count; k++) {
            waits += program->items[i].nodes[k].before_count;
        }
    }
    return waits;
}

TEST(edges_grow_linearly_with_the_number_of_systems)
{
    static const size_t counts[] = {1000, 6000}, writers[] = {0, 1, 2, 100};
    for (size_t i = 0; i < TERN_COUNT(counts) * TERN_COUNT(writers); i++) {
        const size_t count = counts[i / TERN_COUNT(writers)], every = writers[i % TERN_COUNT(writers)];
        TernApp *app = crowded_app(count, every, 1, NULL);
        // Each waits for the last writer, and each reader is waited for by the next.
        assert_in_range(waits_in_tick(app), every ? count - 1 : 0, every ? 2 * count : 0);
        // Each lies between the two ends of its stage.
        assert_in_range(app->schedule.graph.edges.count, 2 * count, 2 * count + 100);
        tern_app_destroy(app);
    }
}

TEST(trivial_systems_stay_on_the_calling_thread_once_measured)
{
    static const size_t counts[] = {1000, 6000};
    for (size_t i = 0; i < TERN_COUNT(counts); i++) {
        atomic_size_t strays = 0;
        TernApp *app = crowded_app(counts[i], 0, 4, &strays);
        run_ticks(app, 5);
        strays = 0;
        run_ticks(app, 100);
        // One that the system interrupts while it is measured looks heavy for a tick.
        assert_in_range(strays, 0, 100 * counts[i] / 1000);
        tern_app_destroy(app);
    }
}

TERN_SYSTEM(replace, entity(id), with(Number), commands(world), send(Hit))
{
    tern_despawn(world, id);
    tern_spawn(world, (Number));
    tern_send(world, (Hit));
}

TERN_SYSTEM(count_hits, receive(Hit, hits, count), write_res(Score, score))
{
    score->value += (int)count;
}

TERN_SYSTEM(shoot, world(world), send(Hit))
{
    tern_send(world, (Hit));
}

TEST(a_steady_frame_allocates_nothing)
{
    for (int threads = 1; threads <= 2; threads++) {
        TernApp *app = app_with((TernAppDesc){.threads = threads});
        tern_set_resource(tern_app_world(app), (Score));
        tern_spawn_many(tern_app_world(app), 1000, &(TernValue){TERN_TYPE(Number), NULL}, 1, NULL);
        tern_add_system(app, replace);
        tern_add_system(app, count_hits);
        tern_add_system(app, shoot, .stage = TERN_FRAME_INPUT);
        size_t allocations = 0;
        for (int frame = 0; frame < 100; frame++) {
            allocations = frame == 20 ? allocation_count() : allocations;
            assert_ok(tern_app_frame(app, 1 / 60.0));
        }
        assert_int_equal(allocation_count(), allocations);
        assert_int_equal(score_of(app), 100 * 1001);
        tern_app_destroy(app);
    }
}

int test_cost(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_grow_linearly_with_the_number_of_systems),
        cmocka_unit_test(trivial_systems_stay_on_the_calling_thread_once_measured),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests_name("cost", tests, NULL, NULL);
}
