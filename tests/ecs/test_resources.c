#include "fixtures.h"

static void count_release(void *value)
{
    ++**(int **)value;
}

TERN_RESOURCE(Device, service, opaque(int *, releases), destroy(count_release));
TERN_COMPONENT(Voice, presentation, opaque(int *, releases), destroy(count_release));
TERN_ALIAS(WaveTimer, float);
TERN_ALIAS(BossHealth, Health);

WORLD_TEST(a_resource_is_set_added_removed_and_counted)
{
    assert_null(tern_resource(world, Score));
    assert_null(tern_edit_resource(world, Score));
    assert_false(tern_remove_resource(world, Score));
    assert_true(tern_add_resource(world, (Score, .points = 1)));
    assert_false(tern_add_resource(world, (Score, .points = 2)));
    assert_int_equal(tern_resource(world, Score)->points, 1);
    tern_set_resource(world, (Score, .points = 3));
    tern_edit_resource(world, Score)->points++;
    tern_resource_set(world, (TernValue){TERN_TYPE(Health), NULL});
    assert_int_equal(tern_resource(world, Health)->points, 100);
    assert_int_equal(tern_world_stats(world).resources, 2);

    Score taken = {0};
    assert_true(tern_resource_remove(world, TERN_TYPE(Score), &taken));
    assert_int_equal(taken.points, 4);
    assert_null(tern_resource(world, Score));
    assert_int_equal(tern_world_stats(world).resources, 1);
    tern_resource_clear(world);
    assert_null(tern_resource(world, Health));
    assert_int_equal(tern_world_stats(world).resources, 0);
}

WORLD_TEST(a_removed_resource_hands_over_its_lists_or_frees_them)
{
    tern_set_resource(world, (Name, .text = tern_string(world, "first")));
    tern_set_resource(world, (Name, .text = tern_string(world, "second")));
    Name taken = {0};
    assert_true(tern_resource_remove(world, TERN_TYPE(Name), &taken));
    assert_string_equal(tern_string_get(world, taken.text), "second");
    assert_int_equal(tern_world_stats(world).lists, 1);
    tern_set_resource(world, copy(Name, taken));
    assert_true(tern_remove_resource(world, Name));
    assert_int_equal(tern_world_stats(world).lists, 0);
}

WORLD_TEST(a_resource_stays_at_its_address)
{
    tern_set_resource(world, (Score, .points = 1));
    const Score *score = tern_resource(world, Score);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    for (int i = 0; i < 300; i++) {
        char name[24];
        snprintf(name, sizeof name, "Filler%d", i);
        tern_resource_set(world, (TernValue){tern_pp_type_declare(&(TernType){.name = name, .alignment = 1}), NULL});
    }
    tern_set_resource(world, (Score, .points = 2));
    assert_ptr_equal(tern_resource(world, Score), score);
    tern_snapshot_restore(snapshot, world);
    assert_ptr_equal(tern_resource(world, Score), score);
    assert_int_equal(score->points, 1);
    assert_int_equal(tern_world_stats(world).resources, 1);
    tern_snapshot_destroy(snapshot);
}

WORLD_TEST(aliases_components_and_resources_of_one_type_are_kept_apart)
{
    tern_set_resource(world, copy(WaveTimer, 2.5f));
    tern_resource_set(world, (TernValue){TERN_TYPE(BossHealth), NULL});
    assert_true(*tern_resource(world, WaveTimer) == 2.5f);
    assert_int_equal(tern_resource(world, BossHealth)->points, 100);
    assert_null(tern_resource(world, Health));

    const TernEntity entity = tern_spawn(world, (Health, .points = 1), copy(BossHealth, (Health){2, 0}));
    assert_int_equal(tern_get(world, entity, Health)->points, 1);
    assert_int_equal(tern_get(world, entity, BossHealth)->points, 2);
    assert_int_equal(tern_resource(world, BossHealth)->points, 100);
}

TEST(a_destroy_function_runs_once_for_each_value_that_is_dropped)
{
    int releases = 0;
    TernWorld *world = tern_world_create();
    tern_set_resource(world, (Device, .releases = &releases));
    tern_set_resource(world, (Device, .releases = &releases));
    assert_int_equal(releases, 1);
    Device taken = {0};
    tern_resource_remove(world, TERN_TYPE(Device), &taken);
    tern_set_resource(world, copy(Device, taken));
    assert_int_equal(releases, 1);

    TernEntity entities[4];
    for (int i = 0; i < 4; i++) {
        entities[i] = tern_spawn(world, (Voice, .releases = &releases));
    }
    tern_set(world, entities[0], (Enemy));
    assert_int_equal(releases, 1);
    tern_despawn(world, entities[0]);
    tern_remove(world, entities[1], Voice);
    tern_set(world, entities[2], (Voice, .releases = &releases));
    assert_false(tern_set(world, entities[0], (Voice, .releases = &releases)));
    assert_int_equal(releases, 5);
    tern_world_destroy(world);
    assert_int_equal(releases, 8);
}

TEST(a_restore_keeps_services_and_the_presentation_of_survivors)
{
    int releases = 0;
    TernWorld *world = tern_world_create();
    const TernEntity survivor = tern_spawn(world, (Number));
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    tern_set_resource(world, (Device, .releases = &releases));
    tern_set(world, survivor, (Voice, .releases = &releases), (Enemy));
    tern_spawn(world, (Voice, .releases = &releases));

    tern_snapshot_restore(snapshot, world);
    assert_int_equal(releases, 1);
    assert_non_null(tern_resource(world, Device));
    assert_true(tern_has(world, survivor, Voice) && !tern_has(world, survivor, Enemy));
    assert_false(tern_has(world, tern_spawn(world), Voice));
    tern_world_destroy(world);
    assert_int_equal(releases, 3);
    tern_snapshot_destroy(snapshot);
}

int test_resources(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resource_is_set_added_removed_and_counted),
        cmocka_unit_test(a_removed_resource_hands_over_its_lists_or_frees_them),
        cmocka_unit_test(a_resource_stays_at_its_address),
        cmocka_unit_test(aliases_components_and_resources_of_one_type_are_kept_apart),
        cmocka_unit_test(a_destroy_function_runs_once_for_each_value_that_is_dropped),
        cmocka_unit_test(a_restore_keeps_services_and_the_presentation_of_survivors),
    };
    return cmocka_run_group_tests_name("resources", tests, NULL, NULL);
}
