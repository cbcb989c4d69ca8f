#include "fixtures.h"

static TernEntity spawn_under(TernWorld *world, TernEntity parent)
{
    return tern_spawn(world, (Number), (TernParent, .entity = parent));
}

static void assert_children(const TernWorld *world, TernEntity parent, const TernEntity *children, size_t count)
{
    TernEntity child = tern_first_child(world, parent);
    for (size_t i = 0; i < count; i++, child = tern_next_sibling(world, child)) {
        assert_entity_equal(child, children[i]);
        assert_entity_equal(tern_parent(world, child), parent);
        assert_entity_equal(tern_get(world, child, TernParent)->entity, parent);
    }
    assert_entity_null(child);
}

WORLD_TEST(every_way_to_give_a_parent_appends_a_child)
{
    const TernEntity root = tern_spawn(world);
    TernEntity children[5] = {spawn_under(world, root), tern_spawn(world), tern_spawn(world)};
    assert_true(tern_set_parent(world, children[1], root));
    assert_true(tern_set(world, children[2], (TernParent, .entity = root)));
    tern_spawn_many(world, 2, &(TernValue){TERN_TYPE(TernParent), (TernParent[]){{root}, {root}}}, 1, children + 3);
    assert_children(world, root, children, 5);
    assert_entity_null(tern_parent(world, root));

    assert_true(tern_set_parent(world, children[0], root));
    assert_entity_equal(tern_next_sibling(world, children[4]), children[0]);
}

WORLD_TEST(a_walk_below_an_entity_goes_depth_first_and_stays_below_it)
{
    const TernEntity root = tern_spawn(world), top = spawn_under(world, root), first = spawn_under(world, top);
    const TernEntity second = spawn_under(world, top), grandchild = spawn_under(world, first);
    spawn_under(world, root);
    assert_entity_equal(tern_next_below(world, top, top), first);
    assert_entity_equal(tern_next_below(world, top, first), grandchild);
    assert_entity_equal(tern_next_below(world, top, grandchild), second);
    assert_entity_null(tern_next_below(world, top, second));
    assert_entity_null(tern_next_below(world, second, second));
}

WORLD_TEST(every_way_to_take_a_parent_away_makes_a_root)
{
    const TernEntity root = tern_spawn(world);
    TernEntity children[5];
    for (int i = 0; i < 5; i++) {
        children[i] = spawn_under(world, root);
    }
    assert_true(tern_set_parent(world, children[0], NO_ENTITY));
    assert_true(tern_remove(world, children[2], TernParent));
    assert_true(tern_set(world, children[4], (TernParent)));
    assert_children(world, root, (TernEntity[]){children[1], children[3]}, 2);
    tern_despawn(world, root);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(tern_alive(world, children[i]), i % 2 == 0);
        assert_entity_null(tern_parent(world, children[i]));
    }
    assert_false(tern_has(world, children[0], TernParent));
    assert_int_equal(tern_hierarchy(world).count, 0);
}

WORLD_TEST(cycles_and_dead_parents_are_refused_and_change_nothing)
{
    const TernEntity a = tern_spawn(world), b = spawn_under(world, a), c = spawn_under(world, b);
    const TernEntity dead = tern_spawn(world);
    tern_despawn(world, dead);
    const uint64_t hash = tern_world_hash(world);
    assert_false(tern_set_parent(world, a, a));
    assert_false(tern_set_parent(world, a, c));
    assert_error_contains("cycle");
    assert_false(tern_set(world, b, (TernParent, .entity = c)));
    assert_false(tern_set_parent(world, c, dead));
    assert_false(tern_set_parent(world, dead, a));
    assert_int_equal(tern_world_hash(world), hash);

    assert_false(tern_alive(world, spawn_under(world, dead)));
    assert_int_equal(tern_world_stats(world).dropped_commands, 1);
    tern_each (Everything, row, tern_query(world, Everything)) {
        tern_set_parent(world, a, c);
    }
    assert_int_equal(tern_world_stats(world).dropped_commands, 1 + 3);
    assert_children(world, a, &b, 1);
    assert_children(world, b, &c, 1);
}

WORLD_TEST(a_chain_a_hundred_thousand_deep_needs_no_stack)
{
    const TernEntity root = tern_spawn(world);
    TernEntity leaf = root, middle = root;
    for (int i = 1; i < 100000; i++) {
        leaf = spawn_under(world, leaf);
        middle = i == 50000 ? leaf : middle;
    }
    assert_false(tern_set_parent(world, root, leaf));
    const TernHierarchy hierarchy = tern_hierarchy(world);
    assert_int_equal(hierarchy.count, 100000);
    assert_entity_equal(hierarchy.entities[99999], leaf);

    TernWorld *other = tern_world_create();
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    tern_snapshot_restore(snapshot, other);
    assert_true(tern_despawn(world, middle));
    assert_int_equal(tern_world_stats(world).entities, 50000);
    assert_true(tern_despawn(world, root));
    tern_world_merge(world, other);
    assert_int_equal(tern_hierarchy(world).count, 100000);
    assert_int_equal(tern_hierarchy(world).tree_count, 1);
    tern_world_destroy(other);
    tern_snapshot_destroy(snapshot);
}

enum {
    FOREST = 300
};

typedef struct Forest {
    TernEntity entities[FOREST];
    int parents[FOREST]; // -1 for a root.
    bool alive[FOREST];
    int death_order[FOREST], deaths;
} Forest;

typedef struct Obituary {
    Forest *forest;
    int node;
} Obituary;

static void note_death(void *value)
{
    const Obituary *obituary = value;
    obituary->forest->death_order[obituary->node] = ++obituary->forest->deaths;
}

TERN_COMPONENT(Mortal, presentation, opaque(Obituary, obituary), destroy(note_death));

static bool descends(const Forest *forest, int node, int ancestor)
{
    while (node >= 0 && node != ancestor) {
        node = forest->parents[node];
    }
    return node >= 0;
}

static void assert_flattened(const TernWorld *world, const Forest *forest)
{
    bool linked[FOREST] = {0};
    for (int i = 0; i < FOREST; i++) {
        if (forest->alive[i] && forest->parents[i] >= 0) {
            linked[i] = linked[forest->parents[i]] = true;
        }
    }
    const TernHierarchy hierarchy = tern_hierarchy(world);
    for (size_t tree = 0; tree < hierarchy.tree_count; tree++) {
        const uint32_t root = hierarchy.trees[tree];
        for (uint32_t i = root; i < hierarchy.trees[tree + 1]; i++) {
            const int node = number_of(world, hierarchy.entities[i]);
            assert_true(node >= 0 && linked[node]);
            linked[node] = false;
            const uint32_t parent = hierarchy.parents[i];
            assert_true(i == root ? parent == TERN_NO_PARENT : parent >= root && parent < i);
            assert_int_equal(i == root ? -1 : number_of(world, hierarchy.entities[parent]), forest->parents[node]);
        }
    }
    assert_int_equal(hierarchy.tree_count ? hierarchy.trees[hierarchy.tree_count] : 0, hierarchy.count);
    assert_memory_equal(linked, (bool[FOREST]){0}, sizeof linked);
}

static void grow(TernWorld *world, Forest *forest, TernRandom *random)
{
    for (int i = 0; i < FOREST; i++) {
        forest->entities[i] = tern_spawn(world, (Number, .value = i), (Mortal, .obituary = {forest, i}));
        forest->parents[i] = -1;
        forest->alive[i] = true;
    }
    for (int i = 0; i < 2 * FOREST; i++) {
        const int child = (int)tern_random_below(random, FOREST), other = (int)tern_random_below(random, FOREST);
        const bool allowed = !descends(forest, other, child);
        if (i % 2) {
            tern_set(world, forest->entities[other], (Target, .entity = forest->entities[child]));
        }
        assert_int_equal(tern_set_parent(world, forest->entities[child], forest->entities[other]), allowed);
        forest->parents[child] = allowed ? other : forest->parents[child];
    }
}

TEST(a_despawn_takes_exactly_the_subtree_children_first)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        TernRandom random = {.key = seed};
        TernWorld *world = tern_world_create();
        Forest forest = {0};
        grow(world, &forest, &random);
        for (int round = 0; round < 40; round++) {
            assert_flattened(world, &forest);
            const int victim = (int)tern_random_below(&random, FOREST);
            assert_int_equal(tern_despawn(world, forest.entities[victim]), forest.alive[victim]);
            for (int i = 0; i < FOREST; i++) {
                const bool dies = forest.alive[i] && descends(&forest, i, victim);
                forest.alive[i] &= !dies;
                assert_int_equal(tern_alive(world, forest.entities[i]), forest.alive[i]);
                assert_true(!dies || i == victim || forest.death_order[i] < forest.death_order[forest.parents[i]]);
            }
        }
        tern_world_destroy(world);
        assert_int_equal(forest.deaths, FOREST);
    }
}

WORLD_TEST(the_version_differs_whenever_the_arrays_do)
{
    const TernEntity root = tern_spawn(world), child = spawn_under(world, root);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    const uint64_t first = tern_hierarchy(world).version;
    assert_int_equal(tern_hierarchy(world).version, first);
    spawn_under(world, child);
    const uint64_t second = tern_hierarchy(world).version;
    assert_int_not_equal(second, first);
    tern_snapshot_restore(snapshot, world);
    assert_int_equal(tern_hierarchy(world).count, 2);
    assert_int_not_equal(tern_hierarchy(world).version, second);
    tern_despawn(world, child);
    assert_int_equal(tern_hierarchy(world).count, 0);
    assert_int_not_equal(tern_hierarchy(world).version, first);
    assert_int_not_equal(tern_hierarchy(world).version, second);
    tern_snapshot_destroy(snapshot);
}

WORLD_TEST(making_a_root_a_root_changes_nothing)
{
    TernEntity entities[2];
    spawn_numbers(world, 2, entities);
    const uint64_t hash = tern_world_hash(world);
    assert_true(tern_set_parent(world, entities[0], NO_ENTITY));
    assert_int_equal(tern_world_hash(world), hash);
}

int test_hierarchy(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_give_a_parent_appends_a_child),
        cmocka_unit_test(a_walk_below_an_entity_goes_depth_first_and_stays_below_it),
        cmocka_unit_test(every_way_to_take_a_parent_away_makes_a_root),
        cmocka_unit_test(cycles_and_dead_parents_are_refused_and_change_nothing),
        cmocka_unit_test(a_chain_a_hundred_thousand_deep_needs_no_stack),
        cmocka_unit_test(a_despawn_takes_exactly_the_subtree_children_first),
        cmocka_unit_test(the_version_differs_whenever_the_arrays_do),
        cmocka_unit_test(making_a_root_a_root_changes_nothing),
    };
    return cmocka_run_group_tests_name("hierarchy", tests, NULL, NULL);
}
