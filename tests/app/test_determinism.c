// One result on any threads, at any frame rate, with or without presentation.
#include "fixtures.h"

TERN_COMPONENT(Mass, (float, value));
TERN_RESOURCE(Total, (float, mass), (uint32_t, count));
TERN_RESOURCE(Least, (float, mass));
TERN_RESOURCE(Most, (float, mass));
TERN_RESOURCE(Dice, (uint32_t, faces, 6));

enum {
    BODIES = 3000
};

TERN_SYSTEM(weigh, read(Mass, mass), sum(Total, total), minimum(Least, least), maximum(Most, most))
{
    total->mass += mass->value;
    total->count++;
    least->mass = tern_min(least->mass, mass->value);
    most->mass = tern_max(most->mass, mass->value);
}

TERN_SYSTEM(throw_dice, write(Number, number), random(random), sum(Dice, dice))
{
    number->value = (int)tern_random_below(random, 6);
    dice->faces[number->value]++;
}

static void add_slice(void *user, TernSlice slice)
{
    for (size_t i = slice.begin; i < slice.end; i++) {
        ((float *)user)[slice.index] += 1.0f / (float)(i + 1);
    }
}

TERN_SYSTEM(add_plain_array, world(world), write_res(Mass, mass))
{
    float parts[BODIES / 100] = {0};
    tern_parallel_for(world, BODIES, 100, add_slice, parts);
    mass->value = 0;
    for (size_t i = 0; i < TERN_COUNT(parts); i++) {
        mass->value += parts[i];
    }
}

static void check_totals(const TernWorld *world)
{
    const double harmonic = log(BODIES) + 0.5772156649 + 0.5 / BODIES;
    assert_near(tern_resource(world, Total)->mass, harmonic, 1e-4);
    assert_near(tern_resource(world, Mass)->value, harmonic, 1e-4);
    assert_int_equal(tern_resource(world, Total)->count, BODIES);
    assert_near(tern_resource(world, Least)->mass, 1.0f / BODIES, 0);
    assert_near(tern_resource(world, Most)->mass, 1, 0);
    for (int face = 0; face < 6; face++) {
        assert_near(tern_resource(world, Dice)->faces[face], BODIES / 6.0, 5 * sqrt(BODIES * 5 / 36.0));
    }
}

TEST(sums_minima_random_numbers_and_parallel_loops_give_the_same_bits_on_any_threads)
{
    static const int threads[] = {1, 2, 3, 8};
    uint64_t first = 0;
    for (size_t i = 0; i < 2 * TERN_COUNT(threads); i++) {
        TernApp *app = app_with((TernAppDesc){.threads = threads[i / 2], .shuffle = i % 2});
        TernWorld *world = tern_app_world(app);
        for (int body = 1; body <= BODIES; body++) {
            const TernEntity entity = tern_spawn(world, (Mass, .value = 1.0f / (float)body), (Number));
            if (body % 7 == 0) {
                tern_set(world, entity, (Enemy));
            }
        }
        tern_set_resource(world, (Mass));
        tern_add_system(app, weigh);
        tern_add_system(app, throw_dice);
        tern_add_system(app, add_plain_array);
        uint64_t hash = 0;
        for (int tick = 0; tick < 4; tick++) {
            const Dice before = *tern_resource(world, Dice);
            run_ticks(app, 1);
            check_totals(world);
            assert_memory_not_equal(tern_resource(world, Dice), &before, sizeof before);
            hash = tern_hash_combine(hash, tern_world_hash(world));
        }
        first = i ? first : hash;
        assert_int_equal(hash, first);
        tern_app_destroy(app);
    }
}

// A game whose result depends on the order of its systems, on handles, on rows and on change marks.

TERN_SYSTEM(drift, write(Number, number), random(random))
{
    number->value += (int)tern_random_below(random, 100);
}

TERN_SYSTEM(fold, write(Number, number))
{
    number->value = number->value * 3 % 1009;
}

TERN_SYSTEM(breed, entity(id), read(Number, number), commands(world), send(Hit))
{
    if (number->value % 20 == 0) {
        tern_spawn(world, (Number, .value = (int)id.index));
    } else if (number->value % 20 == 1) {
        tern_despawn(world, id);
    } else if (number->value % 20 == 2) {
        tern_set(world, id, (Other, .value = number->value));
        tern_send(world, (Hit, .value = number->value));
    }
}

TERN_SYSTEM(react, changed(Other), write(Number, number))
{
    number->value++;
}

TERN_SYSTEM(keep_score, receive(Hit, hits, count), write_res(Score, score))
{
    for (size_t i = 0; i < count; i++) {
        score->value = (score->value * 7 + hits[i].value) % 10007;
    }
}

TERN_SYSTEM(dress, entity(id), added(Number), commands(world), random(random))
{
    if (tern_random_below(random, 2)) {
        tern_set(world, id, (Glow));
    }
}

TERN_SYSTEM(shine, changed(Number), read(Number, number), write(Glow, glow))
{
    glow->value = number->value;
}

TERN_SYSTEM(spark, receive(Hit, hits, count), removed(Other, gone, lost), commands(world), write_res(Screen, screen))
{
    screen->value += (int)(count + lost);
    tern_spawn(world, (Number), (Other), (Glow));
}

static bool set_up_effects(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (Screen));
    tern_spawn(tern_app_world(app), (Number));
    return tern_add_system(app, spark, .stage = TERN_STARTUP) && tern_add_system(app, dress, .before = {"drift"}) &&
           tern_add_system(app, shine, .after = {"drift"}, .before = {"fold"}) &&
           tern_add_system(app, spark, .after = {"breed"}) && tern_add_system(app, spark, .loop = "settle") &&
           tern_add_system(app, shine, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, spark, .stage = TERN_FRAME_DRAW);
}

typedef struct Game {
    TernAppDesc desc;
    int frame_rate;
    uint64_t hash;
    int drawn;
} Game;

// It plays for half a second. It may run on any thread, so it asserts nothing; the hash is 0 after a failure.
static void play(void *user)
{
    Game *game = user;
    TernApp *app = tern_app_create_bare(&game->desc);
    TernWorld *world = tern_app_world(app);
    tern_app_add_feature(app, &(TernFeature){.name = "effects", .setup = set_up_effects, .presentation = true}, NULL);
    tern_set_resource(world, (Score));
    for (int i = 0; i < 600; i++) {
        tern_spawn(world, (Number, .value = i));
    }
    tern_add_loop(app, .name = "settle");
    tern_add_system(app, react, .loop = "settle");
    tern_add_system(app, keep_score);
    tern_add_system(app, drift);
    tern_add_system(app, fold);
    tern_add_system(app, breed);
    bool fine = true;
    for (int frame = 0; frame < game->frame_rate / 2; frame++) {
        fine &= tern_app_frame(app, 1.0 / game->frame_rate);
    }
    game->hash = fine && tern_resource(world, TernTime)->tick == 30 ? tern_world_hash(world) : 0;
    game->drawn = tern_resource(world, Screen) ? tern_resource(world, Screen)->value : 0;
    tern_app_destroy(app);
}

TEST(the_hash_is_the_same_at_any_frame_rate_and_with_presentation_left_out)
{
    Game server = {{.threads = 1, .simulation_only = true}, .frame_rate = 60};
    play(&server);
    assert_int_not_equal(server.hash, 0);
    assert_int_equal(server.drawn, 0);
    static const int rates[] = {12, 30, 60, 144};
    for (size_t i = 0; i < TERN_COUNT(rates); i++) {
        Game game = {{.threads = 1 + (int)i, .shuffle = i % 2, .check = i == 2}, .frame_rate = rates[i]};
        play(&game);
        assert_int_equal(game.hash, server.hash);
        assert_true(game.drawn > 0);
    }
}

TEST(two_apps_run_side_by_side_as_each_does_alone)
{
    Game together[2], alone[2];
    TernTask *tasks[2];
    for (int i = 0; i < 2; i++) {
        together[i] = alone[i] = (Game){{.threads = 2, .shuffle = true, .seed = (uint64_t)i}, .frame_rate = 60};
        tasks[i] = tern_task_start(play, &together[i]);
    }
    tern_task_finish(tasks[0]);
    tern_task_finish(tasks[1]);
    for (int i = 0; i < 2; i++) {
        play(&alone[i]);
        assert_int_equal(together[i].hash, alone[i].hash);
    }
    assert_int_not_equal(alone[0].hash, alone[1].hash);
}

int test_determinism(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_minima_random_numbers_and_parallel_loops_give_the_same_bits_on_any_threads),
        cmocka_unit_test(the_hash_is_the_same_at_any_frame_rate_and_with_presentation_left_out),
        cmocka_unit_test(two_apps_run_side_by_side_as_each_does_alone),
    };
    return cmocka_run_group_tests_name("determinism", tests, NULL, NULL);
}
