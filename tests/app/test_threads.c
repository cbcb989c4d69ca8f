// What may overlap, what does, and what never does.
#include "fixtures.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

static void nap(long microseconds)
{
    nanosleep(&(struct timespec){0, microseconds * 1000}, NULL);
}

// Each user of the data stays long enough for another to join it, and notes whether one did.
typedef struct Room {
    atomic_int readers, writers, shared, intrusions;
} Room;

static bool stay_reading(const TernBatch *batch)
{
    Room *room = batch->user;
    room->shared += room->readers++ > 0;
    room->intrusions += room->writers > 0;
    nap(500);
    room->readers--;
    return false;
}

static bool stay_writing(const TernBatch *batch)
{
    Room *room = batch->user;
    room->intrusions += room->writers++ > 0 || room->readers > 0;
    nap(500);
    room->writers--;
    return false;
}

static void check_overlap(TernParam read, TernParam write, bool shuffle)
{
    TernApp *app = app_with((TernAppDesc){.threads = 4, .shuffle = shuffle});
    tern_spawn(tern_app_world(app), (Number));
    tern_set_resource(tern_app_world(app), (Number));
    Room room = {0};
    for (const char *role = "rrwwrr"; *role; role++) {
        const TernSystem user = {"user", *role == 'r' ? stay_reading : stay_writing, &room,
                                 .params = {*role == 'r' ? read : write}};
        assert_ok(tern_app_add_system_desc(app, &user, NULL));
    }
    // The first tick measures, so only later ones show what the scheduler has decided.
    run_ticks(app, 2);
    room.shared = 0;
    for (int tick = 0; tick < 5 || (!room.shared && tick < 2000); tick++) {
        run_ticks(app, 1);
    }
    assert_true(room.shared > 0);
    assert_int_equal(room.intrusions, 0);
    tern_app_destroy(app);
}

TEST(two_readers_overlap_and_a_writer_never_does)
{
    static const TernParamKind pairs[][2] = {
        {TERN_PARAM_READ, TERN_PARAM_WRITE},
        {TERN_PARAM_LOOKUP, TERN_PARAM_WRITE_LOOKUP},
        {TERN_PARAM_RES, TERN_PARAM_WRITE_RES},
        {TERN_PARAM_RECEIVE, TERN_PARAM_SEND},
        {TERN_PARAM_READ, TERN_PARAM_WRITE_ENTITIES},
        {TERN_PARAM_READ_WORLD, TERN_PARAM_WRITE_RES},
        {TERN_PARAM_READ_WORLD, TERN_PARAM_WRITE_WORLD},
    };
    for (size_t i = 0; i < 2 * TERN_COUNT(pairs); i++) {
        TernParam params[2];
        for (int k = 0; k < 2; k++) {
            const TernParamKind kind = pairs[i / 2][k];
            params[k] = (TernParam){kind, .type = kind < TERN_PARAM_WORLD ? TERN_TYPE(Number) : NULL};
        }
        check_overlap(params[0], params[1], i % 2);
    }
}

typedef struct Visits {
    pthread_t driver;
    atomic_int inside, shared, elsewhere;
} Visits;

static bool visit_slowly(const TernBatch *batch)
{
    Visits *visits = batch->user;
    visits->shared += visits->inside++ > 0;
    visits->elsewhere += !pthread_equal(pthread_self(), visits->driver);
    for (size_t i = 0; i < batch->count; i++) {
        ((Number *)batch->data[0])[i].value++;
    }
    nap(200);
    visits->inside--;
    return false;
}

// Runs a slow system over many rows for some ticks, or until two of its slices have met if they should.
static void run_large_system(Visits *visits, TernSystemOptions options, bool until_shared)
{
    TernApp *app = app_with((TernAppDesc){.threads = 2});
    TernEntity entities[2048];
    tern_spawn_many(tern_app_world(app), TERN_COUNT(entities), &(TernValue){TERN_TYPE(Number), NULL}, 1, entities);
    const TernSystem large = {"large", visit_slowly, visits, .params = {{TERN_PARAM_WRITE, .type = TERN_TYPE(Number)}}};
    visits->driver = pthread_self();
    assert_ok(tern_app_add_system_desc(app, &large, &options));
    run_ticks(app, 2);
    visits->shared = 0;
    int ticks = 2;
    for (; ticks < 10 || (until_shared && !visits->shared && ticks < 2000); ticks++) {
        run_ticks(app, 1);
    }
    for (size_t i = 0; i < TERN_COUNT(entities); i++) {
        assert_int_equal(tern_get(tern_app_world(app), entities[i], Number)->value, ticks);
    }
    tern_app_destroy(app);
}

TEST(a_large_system_runs_on_two_threads_at_once_unless_told_not_to)
{
    Visits split = {0}, serial = {0}, pinned = {0};
    run_large_system(&split, (TernSystemOptions){0}, true);
    assert_true(split.shared > 0 && split.elsewhere > 0);
    run_large_system(&serial, (TernSystemOptions){.serial = true}, false);
    assert_int_equal(serial.shared, 0);
    run_large_system(&pinned, (TernSystemOptions){.main_thread = true}, false);
    assert_int_equal(pinned.elsewhere, 0);
}

TERN_SYSTEM(add_one, write(Number, number), random(random))
{
    nap(tern_random_below(random, 8) ? 0 : 100);
    number->value += 1;
}

TERN_SYSTEM(twice, write(Number, number), random(random))
{
    nap(tern_random_below(random, 8) ? 0 : 100);
    number->value *= 2;
}

TEST(two_unordered_writers_give_one_result_in_a_thousand_runs)
{
    for (int run = 0; run < 1000; run++) {
        TernApp *app = app_with((TernAppDesc){.threads = 1 + run % 8, .shuffle = run / 8 % 2, .seed = (uint64_t)run});
        const TernEntity entity = tern_spawn(tern_app_world(app), (Number, .value = 3));
        tern_add_system(app, add_one);
        tern_add_system(app, twice);
        run_ticks(app, 1);
        assert_int_equal(tern_get(tern_app_world(app), entity, Number)->value, (3 + 1) * 2);
        char *report = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
        assert_string_equal(report, "add_one runs before twice only by registration, and they conflict over Number\n");
        tern_free(report);
        tern_app_destroy(app);
    }
}

TERN_RESOURCE(Latest, (TernEntity, entity));

TERN_SYSTEM(spawn_and_tell, commands(world), write_res(Latest, latest))
{
    latest->entity = tern_spawn(world, (Enemy));
}

TERN_SYSTEM(despawn_latest, commands(world), res(Latest, latest))
{
    tern_despawn(world, latest->entity);
}

TEST(commands_apply_in_the_order_that_systems_ran_in)
{
    for (int threads = 1; threads <= 8; threads++) {
        TernApp *app = app_with((TernAppDesc){.threads = threads, .shuffle = true});
        TernWorld *world = tern_app_world(app);
        tern_set_resource(world, (Latest));
        tern_add_system(app, despawn_latest, .after = {TERN_LABEL(spawn_and_tell)});
        tern_add_system(app, spawn_and_tell);
        for (int tick = 0; tick < 125; tick++) {
            run_ticks(app, 1);
            assert_false(tern_entity_is_null(tern_resource(world, Latest)->entity));
            assert_false(tern_alive(world, tern_resource(world, Latest)->entity));
        }
        assert_int_equal(entity_count(app), 0);
        assert_int_equal(tern_world_stats(world).dropped_commands, 0);
        tern_app_destroy(app);
    }
}

int test_threads(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_readers_overlap_and_a_writer_never_does),
        cmocka_unit_test(a_large_system_runs_on_two_threads_at_once_unless_told_not_to),
        cmocka_unit_test(two_unordered_writers_give_one_result_in_a_thousand_runs),
        cmocka_unit_test(commands_apply_in_the_order_that_systems_ran_in),
    };
    return cmocka_run_group_tests_name("threads", tests, NULL, NULL);
}
