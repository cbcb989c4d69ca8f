// `--check`.
#include "program.h"
#include "support/scratch.h"

TERN_COMPONENT(Body, (int, mass), (int, speed));

// From the third tick on, it gives another number each time.
static int hidden(const TernTime *time)
{
    static int calls;
    return time->tick < 3 ? 0 : ++calls;
}

TERN_SYSTEM(into_component, write(Body, body), res(TernTime, time))
{
    body->speed = hidden(time);
}

TERN_SYSTEM(into_resource, write_res(Score, score), res(TernTime, time))
{
    score->value = hidden(time);
}

TERN_SYSTEM(into_event, world(world), send(Hit), res(TernTime, time))
{
    tern_send(world, (Hit, .value = hidden(time)));
}

TERN_SYSTEM(into_spawn, commands(world), res(TernTime, time))
{
    tern_spawn(world, (Number, .value = hidden(time)));
}

TERN_SYSTEM(into_whether_to_spawn, commands(world), res(TernTime, time))
{
    if (hidden(time) % 2) {
        tern_spawn(world, (Enemy));
    }
}

TERN_SYSTEM(into_local, local(Other, kept), res(TernTime, time))
{
    kept->value = hidden(time);
}

TERN_SYSTEM(into_world, write_world(world))
{
    tern_set_resource(world, (Score, .value = hidden(tern_resource(world, TernTime))));
}

TERN_CONDITION(into_answer, res(TernTime, time))
{
    return hidden(time) % 2;
}

static void set_hidden_score(TernWorld *world, const void *data)
{
    (void)data;
    tern_set_resource(world, (Score, .value = hidden(tern_resource(world, TernTime))));
}

TERN_SYSTEM(into_deferred_call, commands(world))
{
    tern_defer(world, set_hidden_score, NULL, 0);
}

// Whatever went wrong before it, this passes on.
TERN_SYSTEM(innocent, write(Body, body), res(Score, score), receive(Hit, hits, count))
{
    body->mass += body->speed + score->value + (count ? hits[0].value : 0);
}

static Outcome check(TernSystemFunction *suspect, const TernSystemOptions *options)
{
    TernApp *app = app_with_flags("--check --headless --ticks 5 --threads 2");
    tern_spawn(tern_app_world(app), (Body));
    tern_set_resource(tern_app_world(app), (Score));
    tern_add_pipeline(app, .name = "data");
    tern_add_system(app, innocent);
    assert_ok(tern_app_add_system(app, suspect, options));
    tern_add_system(app, innocent);
    return run_app(app);
}

TEST(check_names_the_system_and_field_that_a_static_reaches)
{
    const struct {
        TernSystemFunction *system;
        TernSystemOptions options;
        const char *message;
    } rows[] = {
        {into_component, {0}, "System into_component wrote different values to Body.speed"},
        {into_resource, {0}, "System into_resource wrote different values to Score.value"},
        {into_event, {0}, "System into_event wrote different values to Hit.value"},
        {into_spawn, {0}, "System into_spawn wrote different values to Number.value"},
        {into_whether_to_spawn, {0}, "System into_whether_to_spawn differed in the entities that it spawned"},
        {into_local, {0}, "System into_local wrote different values to Other.value"},
        {into_world, {0}, "System into_world wrote different values to Score.value"},
        {innocent,
         {.when = into_answer, .name = "fire"},
         "System into_answer (condition 1 of fire) differed in its answer"},
        {into_answer, {.decides = "data"}, "System into_answer differed in its answer"},
        {into_deferred_call, {0}, "look at the functions given to tern_defer"},
    };
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        const Outcome outcome = check(rows[i].system, &rows[i].options);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.log, "--check: tick 3 gave two results");
        assert_contains(outcome.log, rows[i].message);
        assert_contains(outcome.log, "static variable");
    }
}

TERN_SYSTEM(shimmer, read(Body, body), write(Glow, glow))
{
    note("shimmer");
    glow->value = hidden(&(TernTime){.tick = 3});
}

TERN_SYSTEM(sparkle, commands(world))
{
    tern_spawn(world, (Glow, .value = hidden(&(TernTime){.tick = 3})));
}

TERN_SYSTEM(shoot, world(world), send(Hit))
{
    tern_send(world, (Hit, .value = 1));
}

TERN_SYSTEM(roll, commands(world), random(random), local(Other, sum))
{
    sum->value += (int)tern_random_below(random, 100);
    tern_spawn(world, (Body, .speed = sum->value));
}

TERN_SYSTEM(extend, write_world(world), res(TernTime, time))
{
    if (time->tick == 2) {
        TernApp *app = tern_world_app(world);
        tern_add_stage(app, .name = "Extra");
        tern_add_system(app, roll, .stage = "Extra");
        tern_post(app, (Hit, .value = 50));
    }
}

static Outcome run_sound_game(const char *flags)
{
    TernApp *app = app_with_flags(flags);
    tern_spawn(tern_app_world(app), (Body), (Glow));
    tern_set_resource(tern_app_world(app), (Score));
    tern_add_system(app, roll);
    tern_add_system(app, shimmer);
    tern_add_system(app, innocent);
    tern_add_system(app, extend);
    tern_add_system(app, sparkle, .presentation = true);
    tern_add_system(app, sparkle, .stage = TERN_FRAME_UPDATE);
    tern_add_system(app, shoot, .stage = TERN_FRAME_PRESENT, .when = on_odd_ticks);
    return run_app(app);
}

TEST(check_passes_a_sound_game_with_presentation_and_changes_nothing)
{
    char hash[32];
    snprintf(hash, sizeof hash, "%s", run_sound_game("--headless --ticks 4 --hash").output);
    const Outcome checked = run_sound_game("--headless --ticks 4 --hash --check");
    assert_string_equal(checked.log, "");
    assert_int_equal(checked.status, 0);
    assert_int_equal(strlen(hash), 17);
    assert_string_equal(checked.output, hash);
    assert_journal("shimmer shimmer shimmer shimmer");
}

int test_check(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(check_names_the_system_and_field_that_a_static_reaches),
        scratch_test(check_passes_a_sound_game_with_presentation_and_changes_nothing),
    };
    return cmocka_run_group_tests_name("check", tests, NULL, NULL);
}
