// What systems take, and what that declares.
#include "fixtures.h"
#include "support/expect_panic.h"

TERN_SYSTEM(add_one, write_res(Score, score))
{
    score->value++;
}

TERN_SYSTEM(note_score, res(Score, score))
{
    note("%d", score->value);
}

TERN_SYSTEM(note_optional_score, optional_res(Score, score))
{
    note("%d", score ? score->value : -1);
}

static bool do_nothing(const TernBatch *batch)
{
    (void)batch;
    return false;
}

#define TYPED(name, Type) ((TernParam){.kind = TERN_PARAM_##name, .type = TERN_TYPE(Type)})
#define WHOLE(name) ((TernParam){.kind = TERN_PARAM_##name})

// Whether two systems with these parameters conflict, which must not depend on which comes first.
static bool conflict(TernParam a, TernParam b)
{
    bool found[2];
    for (int swapped = 0; swapped < 2; swapped++) {
        TernApp *app = app_with((TernAppDesc){.threads = 1});
        assert_ok(tern_app_add_system_desc(app, &(TernSystem){"a", do_nothing, .params = {swapped ? b : a}}, NULL));
        assert_ok(tern_app_add_system_desc(app, &(TernSystem){"b", do_nothing, .params = {swapped ? a : b}}, NULL));
        char *report = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
        found[swapped] = strstr(report, "a runs before b") != NULL;
        tern_free(report);
        tern_app_destroy(app);
    }
    assert_int_equal(found[0], found[1]);
    return found[0];
}

APP_TEST(a_changed_resource_is_seen_by_later_systems_and_ticks)
{
    tern_set_resource(world, (Score, .value = 10));
    tern_add_system(app, note_score);
    tern_add_system(app, add_one);
    tern_add_system(app, note_score);
    run_ticks(app, 2);
    assert_journal("10 11 11 12");
}

APP_TEST(a_missing_resource_is_named_before_the_first_tick)
{
    mark(app, "first", .stage = TERN_FIRST);
    tern_add_system(app, add_one);
    assert_refused(tern_app_step(app), "system add_one needs the resource Score", "optional_res");
    assert_journal("");
}

TERN_CONDITION(has_won, res(Score, score))
{
    return score->value > 9;
}

APP_TEST(the_missing_resource_of_a_condition_is_named_before_the_first_tick)
{
    mark(app, "cheer", .when = has_won);
    assert_refused(tern_app_start(app), "has_won", "cheer", "needs the resource Score");
}

TERN_SYSTEM(make_score, commands(world))
{
    tern_set_resource(world, (Score, .value = 7));
}

APP_TEST(a_startup_system_may_supply_a_resource)
{
    tern_add_system(app, note_score);
    tern_add_system(app, make_score, .stage = TERN_STARTUP);
    run_ticks(app, 1);
    assert_journal("7");
}

APP_TEST(a_resource_that_goes_missing_fails_the_tick_that_needs_it)
{
    tern_set_resource(world, (Score));
    tern_add_system(app, add_one, .when = on_odd_ticks);
    run_ticks(app, 1);
    tern_remove_resource(world, Score);
    run_ticks(app, 1);
    assert_refused(tern_app_step(app), "system add_one needs the resource Score");
    assert_false(tern_app_running(app));
}

APP_TEST(an_optional_resource_is_null_when_absent_and_conflicts_all_the_same)
{
    tern_add_system(app, note_optional_score);
    run_ticks(app, 1);
    tern_set_resource(world, (Score, .value = 4));
    run_ticks(app, 1);
    tern_remove_resource(world, Score);
    run_ticks(app, 1);
    assert_journal("-1 4 -1");
    assert_true(conflict(TYPED(OPTIONAL_RES, Score), TYPED(WRITE_OPTIONAL_RES, Score)));
}

TERN_SYSTEM(count_runs, local(Score, ones), local(Score, tens))
{
    note("%d", ++ones->value + (tens->value += 10));
}

APP_TEST(a_local_lasts_and_belongs_to_one_registration)
{
    tern_add_system(app, count_runs, .stage = TERN_PRE_UPDATE);
    tern_add_system(app, count_runs, .when = on_odd_ticks);
    run_ticks(app, 3);
    assert_journal("11 11 22 33 22");
    assert_null(tern_resource(world, Score));
    assert_false(conflict(TYPED(LOCAL, Score), TYPED(LOCAL, Score)));
    assert_false(conflict(TYPED(LOCAL, Score), TYPED(WRITE_RES, Score)));
}

#define TERN_DEFAULTS_Fuel (.litres = 50)
TERN_STRUCT(Fuel, (int, litres));

static void copy_score(TernWorld *world, void *local)
{
    note("init");
    ((Fuel *)local)->litres += tern_resource(world, Score)->value;
}

TERN_SYSTEM(note_fuel, local(Fuel, plain), local(Fuel, built, copy_score))
{
    note("%d/%d", plain->litres, built->litres);
}

APP_TEST(a_local_starts_at_its_defaults_or_is_built_once_before_startup)
{
    tern_add_system(app, note_fuel);
    tern_add_system(app, add_one, .stage = TERN_STARTUP);
    tern_set_resource(world, (Score, .value = 3));
    run_ticks(app, 1);
    mark(app, "new", .stage = TERN_LAST);
    run_ticks(app, 1);
    assert_journal("init 50/53 50/53 new");
}

TERN_SYSTEM(sum_filtered, read(Number, number), with(Enemy), without(Other), sum(Score, total))
{
    total->value += number->value;
}

APP_TEST(a_system_visits_exactly_what_its_filters_match)
{
    tern_spawn(world, (Number, .value = 1));
    tern_spawn(world, (Number, .value = 2), (Enemy));
    tern_spawn(world, (Number, .value = 4), (Enemy), (Other));
    tern_spawn(world, (Number, .value = 8), (Enemy), (Fuel));
    tern_spawn(world, (Enemy));
    tern_disable(world, tern_spawn(world, (Number, .value = 16), (Enemy), (Other)), Other);
    tern_add_system(app, sum_filtered);
    run_ticks(app, 1);
    assert_int_equal(score_of(app), 2 + 8 + 16);
    assert_false(conflict(TYPED(WITHOUT, Other), TYPED(WRITE, Other)));
    assert_false(conflict(TYPED(WITH, Other), TYPED(WRITE, Other)));
}

TERN_SYSTEM(write_and_look, write(Number, number), lookup(Number))
{
}

TERN_SYSTEM(only_read, read(Number, number))
{
}

APP_TEST(only_a_write_makes_a_conflict_and_reading_too_does_not_lessen_it)
{
    assert_false(conflict(TYPED(READ, Number), TYPED(READ, Number)));
    assert_false(conflict(TYPED(WRITE, Number), TYPED(WRITE, Other)));
    assert_false(conflict(TYPED(RECEIVE, Hit), TYPED(RECEIVE, Hit)));
    assert_true(conflict(TYPED(READ, Number), TYPED(WRITE, Number)));
    assert_true(conflict(TYPED(LOOKUP, Number), TYPED(WRITE_OPTIONAL, Number)));
    assert_true(conflict(TYPED(CHANGED, Number), TYPED(WRITE_LOOKUP, Number)));
    assert_true(conflict(TYPED(SEND, Hit), TYPED(RECEIVE, Hit)));
    assert_true(conflict(TYPED(SUM, Score), TYPED(RES, Score)));
    tern_add_system(app, write_and_look);
    tern_add_system(app, only_read);
    char *report = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
    assert_contains(report, "write_and_look runs before only_read");
    tern_free(report);
}

TERN_SYSTEM(add_resource_to_component, write(Number, own), res(Number, shared))
{
    own->value += shared->value;
}

APP_TEST(a_type_is_apart_as_a_resource_and_as_a_component)
{
    assert_false(conflict(TYPED(WRITE, Number), TYPED(WRITE_RES, Number)));
    const TernEntity entity = tern_spawn(world, (Number, .value = 1));
    tern_set_resource(world, (Number, .value = 10));
    tern_add_system(app, add_resource_to_component);
    run_ticks(app, 2);
    assert_int_equal(tern_get(world, entity, Number)->value, 21);
    assert_int_equal(tern_resource(world, Number)->value, 10);
}

TEST(whole_world_access_conflicts_with_what_it_covers)
{
    const TernParam parts[] = {TYPED(READ, Number), TYPED(WRITE, Number), TYPED(RES, Score), TYPED(WRITE_RES, Score)};
    const struct {
        TernParam whole;
        bool conflicts[4];
    } rows[] = {
        {WHOLE(READ_ENTITIES), {0, 1, 0, 0}},  {WHOLE(WRITE_ENTITIES), {1, 1, 0, 0}},
        {WHOLE(READ_RESOURCES), {0, 0, 0, 1}}, {WHOLE(WRITE_RESOURCES), {0, 0, 1, 1}},
        {WHOLE(READ_WORLD), {0, 1, 0, 1}},     {WHOLE(WRITE_WORLD), {1, 1, 1, 1}},
        {WHOLE(COMMANDS), {0, 0, 0, 0}},
    };
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        for (size_t k = 0; k < TERN_COUNT(parts); k++) {
            assert_int_equal(conflict(rows[i].whole, parts[k]), rows[i].conflicts[k]);
        }
    }
    assert_false(conflict(WHOLE(READ_WORLD), WHOLE(READ_WORLD)));
    assert_false(conflict(WHOLE(WRITE_ENTITIES), WHOLE(WRITE_RESOURCES)));
    assert_true(conflict(WHOLE(READ_WORLD), WHOLE(WRITE_ENTITIES)));
}

TERN_SYSTEM(spawn_later, commands(world))
{
    note("%d", tern_alive(world, tern_spawn(world, (Enemy))));
}

TERN_SYSTEM(spawn_at_once, write_world(world))
{
    note("%zu", tern_world_stats(world).entities);
    note("%d", tern_alive(world, tern_spawn(world, (Enemy))));
}

APP_TEST(a_system_with_the_whole_world_sees_earlier_commands_and_acts_at_once)
{
    tern_add_system(app, spawn_later);
    tern_add_system(app, spawn_at_once);
    run_ticks(app, 1);
    assert_journal("0 1 1");
}

TERN_QUERY(Foes, read(Other, power), with(Enemy));

TERN_SYSTEM(add_up_foes, count(count), write(Number, numbers), query(Foes, foes))
{
    tern_each (Foes, foe, foes) {
        for (size_t i = 0; i < count; i++) {
            numbers[i].value += foe.power->value;
        }
    }
}

APP_TEST(a_system_walks_a_second_set_over_whole_columns)
{
    TernEntity heroes[300];
    tern_spawn_many(world, TERN_COUNT(heroes), &(TernValue){TERN_TYPE(Number), NULL}, 1, heroes);
    tern_spawn(world, (Other, .value = 3), (Enemy));
    tern_spawn(world, (Other, .value = 4), (Enemy));
    tern_spawn(world, (Other, .value = 100));
    tern_add_system(app, add_up_foes);
    run_ticks(app, 1);
    for (size_t i = 0; i < TERN_COUNT(heroes); i++) {
        assert_int_equal(tern_get(world, heroes[i], Number)->value, 7);
    }
}

TERN_SYSTEM(peek, entity(self), with(Number), world(world))
{
    note("%d", tern_get(world, self, Number)->value);
}

TERN_SYSTEM(peek_at_resource, read_entities(world))
{
    note("%d", tern_resource(world, Score) != NULL);
}

TERN_SYSTEM(poke, entity(self), with(Number), read_world(world))
{
    tern_edit(world, self, Number)->value++;
}

TERN_SYSTEM(shout, world(world))
{
    tern_send(world, (Hit));
}

TERN_SYSTEM(breed, world(world))
{
    tern_spawn(world, (Enemy));
}

static TernSystemFunction *offender;

static void run_offender(void)
{
    TernApp *app = app_with((TernAppDesc){.threads = 1});
    tern_spawn(tern_app_world(app), (Number));
    tern_add_system(app, offender);
    tern_app_step(app);
}

TEST(undeclared_access_aborts_and_names_the_parameter)
{
    const struct {
        TernSystemFunction *system;
        const char *message;
    } rows[] = {
        {peek, "system peek reads Number without declaring it; add the parameter lookup(Number)"},
        {peek_at_resource, "add the parameter res(Score, name)"},
        {poke, "add the parameter write_lookup(Number)"},
        {shout, "add the parameter send(Hit)"},
        {breed, "add the parameter commands(w)"},
    };
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        offender = rows[i].system;
        assert_panics(run_offender, rows[i].message);
    }
}

int test_params(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_resource_is_seen_by_later_systems_and_ticks),
        cmocka_unit_test(a_missing_resource_is_named_before_the_first_tick),
        cmocka_unit_test(the_missing_resource_of_a_condition_is_named_before_the_first_tick),
        cmocka_unit_test(a_startup_system_may_supply_a_resource),
        cmocka_unit_test(a_resource_that_goes_missing_fails_the_tick_that_needs_it),
        cmocka_unit_test(an_optional_resource_is_null_when_absent_and_conflicts_all_the_same),
        cmocka_unit_test(a_local_lasts_and_belongs_to_one_registration),
        cmocka_unit_test(a_local_starts_at_its_defaults_or_is_built_once_before_startup),
        cmocka_unit_test(a_system_visits_exactly_what_its_filters_match),
        cmocka_unit_test(only_a_write_makes_a_conflict_and_reading_too_does_not_lessen_it),
        cmocka_unit_test(a_type_is_apart_as_a_resource_and_as_a_component),
        cmocka_unit_test(whole_world_access_conflicts_with_what_it_covers),
        cmocka_unit_test(a_system_with_the_whole_world_sees_earlier_commands_and_acts_at_once),
        cmocka_unit_test(a_system_walks_a_second_set_over_whole_columns),
        cmocka_unit_test(undeclared_access_aborts_and_names_the_parameter),
    };
    return cmocka_run_group_tests_name("params", tests, NULL, NULL);
}
