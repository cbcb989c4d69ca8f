#include "fixtures.h"

TERN_COMPONENT(Squad, (TernEntity, leaders, 2), list(Target, members));

enum {
    COUNT = 500
};

// Number i targets number i + 1, and is a child of number i / 10.
static void fill(void *user)
{
    TernWorld *world = user;
    TernEntity entities[COUNT];
    const TernEntity dead = tern_spawn(world);
    spawn_numbers(world, COUNT, entities);
    tern_despawn(world, dead);
    for (int i = COUNT - 1; i > 0; i--) {
        tern_set(world, entities[i - 1], (Target, .entity = entities[i]));
        tern_set_parent(world, entities[i], entities[i / 10]);
    }
    const Target members[] = {{entities[7]}, {dead}};
    tern_set(world, entities[0], (Name, .text = tern_string(world, "level")), (Enemy),
             (Squad, .leaders = {dead, entities[3]}, .members = tern_list_of(world, Target, members, 2)));
    tern_disable(world, entities[0], Enemy);
    tern_set_resource(world, (Score));
}

static void assert_filled(TernWorld *world)
{
    int seen = 0;
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        const int i = row.number->value;
        seen++;
        assert_true(i == COUNT - 1 || number_of(world, tern_get(world, row.id, Target)->entity) == i + 1);
        assert_int_equal(number_of(world, tern_parent(world, row.id)), i ? i / 10 : -1);
        assert_int_equal(number_of(world, tern_next_sibling(world, row.id)), i > 1 && i % 10 ? i - 1 : -1);
        if (i == 0) {
            const Squad *squad = tern_get(world, row.id, Squad);
            assert_entity_null(squad->leaders[0]);
            assert_int_equal(number_of(world, squad->leaders[1]), 3);
            assert_int_equal(number_of(world, tern_list_items(world, &squad->members)[0].entity), 7);
            assert_entity_null(tern_list_items(world, &squad->members)[1].entity);
            assert_string_equal(tern_string_get(world, tern_get(world, row.id, Name)->text), "level");
            assert_true(tern_has(world, row.id, Enemy) && !tern_enabled(world, row.id, Enemy));
        }
    }
    assert_int_equal(seen, COUNT);
}

WORLD_TEST(a_merge_moves_entities_with_their_handles_lists_and_hierarchy)
{
    TernEntity residents[100];
    tern_spawn_many(world, 100, &(TernValue){TERN_TYPE(Health), NULL}, 1, residents);
    tern_despawn_many(world, residents, 50);
    TernWorld *level = tern_world_create();
    fill(level);
    tern_world_merge(world, level);

    assert_int_equal(tern_world_stats(level).entities, 0);
    assert_int_equal(tern_world_stats(level).lists, 0);
    assert_non_null(tern_resource(level, Score));
    tern_world_destroy(level);
    assert_null(tern_resource(world, Score));
    assert_int_equal(tern_world_stats(world).entities, COUNT + 50);
    assert_true(tern_has(world, residents[99], Health));
    assert_filled(world);
}

TERN_QUERY(Added, added(Number));

WORLD_TEST(merged_entities_count_as_added_and_their_world_can_be_filled_again)
{
    TernQuery *added = tern_query(world, Added);
    TernWorld *level = tern_world_create();
    for (int round = 0; round < 3; round++) {
        walk_order(added);
        fill(level);
        tern_world_merge(world, level);
        assert_int_equal(tern_query_count(added), COUNT);
        assert_filled(world);
        tern_despawn_all(world, Squad);
    }
    tern_world_destroy(level);
}

TEST(worlds_filled_in_the_background_merge_as_one_filled_in_place)
{
    uint64_t hashes[2];
    for (int background = 0; background < 2; background++) {
        TernWorld *world = tern_world_create(), *level = tern_world_create();
        TernTask *task = background ? tern_task_start(fill, level) : NULL;
        for (int i = 0; i < 1000; i++) {
            tern_despawn(world, tern_spawn(world, (Name, .text = tern_string(world, "busy"))));
        }
        if (!background) {
            fill(level);
        }
        tern_task_finish(task);
        tern_world_merge(world, level);
        hashes[background] = tern_world_hash(world);
        assert_filled(world);
        tern_world_destroy(level);
        tern_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void count_release(void *value)
{
    ++**(int **)value;
}

TERN_COMPONENT(Banner, presentation, opaque(int *, releases), (TernString, text), (TernEntity, pole),
               destroy(count_release));

WORLD_TEST(a_merge_takes_presentation_components_along)
{
    int releases = 0;
    TernWorld *level = tern_world_create();
    TernEntity entities[3];
    spawn_numbers(level, 3, entities);
    tern_set(level, entities[1],
             (Banner, .releases = &releases, .text = tern_string(level, "ahoy"), .pole = entities[2]));
    tern_disable(level, entities[1], Banner);
    tern_spawn(world, (Enemy));
    tern_world_merge(world, level);
    assert_int_equal(tern_world_stats(level).lists, 0);
    tern_world_destroy(level);
    assert_int_equal(releases, 0);
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        const Banner *banner = tern_get(world, row.id, Banner);
        assert_int_equal(banner != NULL, row.number->value == 1);
        assert_false(tern_enabled(world, row.id, Banner));
        assert_true(!banner || number_of(world, banner->pole) == 2);
        assert_true(!banner || strcmp(tern_string_get(world, banner->text), "ahoy") == 0);
    }
    tern_despawn_all(world, Number);
    assert_int_equal(releases, 1);
}

int test_merge(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merge_moves_entities_with_their_handles_lists_and_hierarchy),
        cmocka_unit_test(merged_entities_count_as_added_and_their_world_can_be_filled_again),
        cmocka_unit_test(worlds_filled_in_the_background_merge_as_one_filled_in_place),
        cmocka_unit_test(a_merge_takes_presentation_components_along),
    };
    return cmocka_run_group_tests_name("merge", tests, NULL, NULL);
}
